"""The worker processes that feed a fast engine, and the cache behind them."""

import os
import signal
import sys

import pytest
from tiny_model import write_checkpoint, write_preset

from docgen.annotate import crew, drafts, run
from docgen.ensemble.lm import engines
from docgen.ensemble.lm.tasks import Continuation
from docgen.errors import DocgenError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a crew")

COMMAND = "annotate", "--ensemble", "tiny.toml", "--min-confidence", "0", "--format=json", "-q"


class Echo:
    """Writes a sentence that shows which method it was asked about."""

    def __init__(self):
        self.batches = []

    def run(self, tasks):
        self.batches.append(list(tasks))
        nouns = [bytes(task.prompt).partition(b"def zq_")[2].partition(b"(")[0] for task in tasks]
        sentences = [b" Return the " + noun + b".\n" for noun in nouns]
        return [
            [Continuation(list(text), [-0.01] * len(text), [])] * len(task.forks)
            for task, text in zip(tasks, sentences, strict=True)
        ]


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    return write_checkpoint(tmp_path_factory.mktemp("tiny"))


@pytest.fixture
def project(folder, checkpoint):
    write_preset(folder.path / "tiny.toml", checkpoint)
    for number in range(30):
        names = [f"v{number}n{n}" for n in range(50 if number == 4 else number % 5 + 1)]
        folder.write(f"m{number}.py", "".join(f"def zq_{n}(a):\n    return a.{n}\n" for n in names))
    return folder


@pytest.fixture
def echo(monkeypatch):
    engine = Echo()
    monkeypatch.setattr(engines, "engine", lambda *_: engine)
    return engine


def hire(monkeypatch, cores=2):
    monkeypatch.setattr(run, "WORTH_A_CREW", 16)
    monkeypatch.setattr(run, "cores", lambda: cores)
    monkeypatch.setattr(engines, "appetite", lambda _: 16)


@pytest.mark.parametrize("cores", [1, 3, 64])
def test_a_crew_gives_what_one_process_gives(project, docgen, echo, monkeypatch, cores):
    alone = docgen(*COMMAND, "--diff", "--no-cache")
    assert "Return the v7n2." in alone.out and len(alone.json["written"]) == 135
    hire(monkeypatch, cores)
    echo.batches.clear()
    assert docgen(*COMMAND, "--diff", "--no-cache") == alone
    first, echo.batches = echo.batches, []
    assert docgen(*COMMAND, "--no-cache").json["written"] == alone.json["written"]
    assert echo.batches == first and sum(map(len, first)) == 135 and len(first) < 16
    assert '"""Return the v7n2."""' in project.read("m7.py")


def test_the_real_engine_runs_behind_a_crew(project, docgen, monkeypatch):
    alone = docgen(*COMMAND, "--diff", "--no-cache", "m1.py", "m4.py")
    hire(monkeypatch)
    assert docgen(*COMMAND, "--diff", "m1.py", "m4.py") == alone


@pytest.mark.parametrize("crews", [(False, False), (True, True), (True, False), (False, True)])
def test_diff_and_then_the_real_run_generate_once(project, docgen, echo, monkeypatch, crews):
    reports = []
    for has_crew, more in zip(crews, (["--diff"], []), strict=True):
        with monkeypatch.context() as patched:
            if has_crew:
                hire(patched)
            reports.append(docgen(*COMMAND, *more).json["written"])
        assert sum(map(len, echo.batches)) == 135
    assert reports[0] == reports[1]


def test_only_what_changed_is_generated_again(project, docgen, echo, monkeypatch):
    hire(monkeypatch)
    docgen(*COMMAND, "--diff")
    echo.batches.clear()
    project.write("m7.py", project.read("m7.py").replace("a.v7n2", "a.other"))
    assert len(docgen(*COMMAND).json["written"]) == 135
    assert [len(batch) for batch in echo.batches] == [1]


def test_a_bad_file_does_not_stop_a_crew(project, docgen, echo, monkeypatch):
    hire(monkeypatch)
    (project.path / "m5.py").chmod(0o444)
    result = docgen(*COMMAND)
    assert (result.status, len(result.json["written"])) == (2, 134)
    assert "m5.py: read-only" in result.err


def killed(*_):
    os.kill(os.getpid(), signal.SIGKILL)


def faulty(*_):
    raise KeyError("oops")


@pytest.mark.parametrize(
    ("fault", "message"), [(killed, "a worker process ended"), (faulty, "KeyError: 'oops'")]
)
def test_a_lost_worker_ends_the_run(project, docgen, echo, monkeypatch, fault, message):
    hire(monkeypatch)
    monkeypatch.setattr(drafts, "compose", fault)
    result = docgen(*COMMAND)
    assert result.status == 2 and message in result.err
    assert not crew.multiprocessing.active_children()


@pytest.mark.parametrize(("stop", "status"), [(KeyboardInterrupt, 130), (DocgenError, 2)])
def test_a_run_that_stops_reports_what_it_saved(project, docgen, echo, monkeypatch, stop, status):
    hire(monkeypatch)

    def run_a_while(tasks):
        if len(echo.batches) == 5:
            raise stop("no more")
        return Echo.run(echo, tasks)

    monkeypatch.setattr(echo, "run", run_a_while)
    result = docgen(*COMMAND)
    saved = {file.name for file in project.path.glob("*.py") if '"""' in file.read_text()}
    assert result.status == status and 0 < len(saved) < 30
    assert {row["path"] for row in result.json["written"]} == saved
    assert not crew.multiprocessing.active_children()

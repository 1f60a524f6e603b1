"""After a kill, a full disk or an edit, files are whole, none is stray, and a rerun ends it."""

import os
import random
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import EVERYTHING
from tiny_model import write_checkpoint, write_preset

from docgen import leftovers
from docgen.workspace import files

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses signals and limits")

ONE = "def load_config(path):\n    return open(path).read()\n"
# Runs the command with an engine that logs its tasks, and kills itself at the nth audited event
# after the first batch: that is between any two of the system calls that save a file.
DRIVER = """
import os, signal, sys
from docgen.annotate import run
from docgen.cli.main import main
from docgen.ensemble.lm import engines
from docgen.ensemble.lm.tasks import Continuation

log, left, crew, parent = open(sys.argv[1], "a", 1), int(sys.argv[2]), int(sys.argv[3]), os.getpid()
started = False

class Engine:
    def run(self, tasks):
        global started
        started = True
        log.write("".join(f"{hash(task.prompt)}\\n" for task in tasks))
        text = b" Load the settings.\\n"
        return [[Continuation(list(text), [-0.1] * len(text), [])] * len(t.forks) for t in tasks]

def count(event, _):
    global left
    if started and event.startswith(("os.", "open", "sqlite3.")) and (left := left - 1) == 0:
        os.kill(parent, signal.SIGKILL)

engines.engine, engines.appetite = lambda *_: Engine(), lambda _: 4
run.WORTH_A_CREW, run.cores = 4 if crew else 999, lambda: 1
sys.addaudithook(count)
sys.exit(main(sys.argv[4:]))
"""


def tree(folder):
    found = (file for file in folder.path.rglob("*") if file.is_file())
    return {str(f): f.read_bytes() for f in found if ".git" not in f.parts}


@pytest.mark.parametrize("crew", [0, 1])
def test_kills_at_random_moments(repo, tmp_path, crew):
    preset = write_preset(tmp_path / "tiny.toml", write_checkpoint(tmp_path / "tiny"))
    for number in range(60):
        repo.write(f"p{number % 3}/m{number}.py", ONE.replace("config", f"config{number}"))
    repo.commit()
    before, log = tree(repo), tmp_path / "log"

    def run(events, *more):
        command = [sys.executable, "-c", DRIVER, log, str(events), str(crew), "annotate", *more]
        options = "--min-confidence=0", f"--ensemble={preset}"
        # The output ends only when every worker has, so this also shows that none is orphaned.
        return subprocess.run([*command, *options], capture_output=True, timeout=120).returncode

    assert run(-1, "--no-cache") == 0
    after = tree(repo)
    repo.git("checkout", ".")
    log.unlink()
    kills = random.Random(crew).sample(range(1, 50), 5)
    for events in kills:
        assert run(events) == -signal.SIGKILL
        assert tree(repo).keys() == before.keys()
        assert all(content in (before[name], after[name]) for name, content in tree(repo).items())
    assert before != tree(repo) != after
    assert run(-1) == 0 and tree(repo) == after
    assert not list(repo.path.rglob(".docgen-*"))
    assert len(log.read_text().split()) <= 60 + len(kills) * 8  # only batches under way are lost


@pytest.mark.parametrize("call", ["fsync", "utime", "replace"])
@pytest.mark.parametrize("system", ["linux in git", "linux", "no unnamed files"])
def test_a_kill_at_each_step_of_saving(folder, docgen, call, system):
    if system == "linux in git":
        folder.git("init", "-q")
    folder.write("a.py", ONE)
    script = "import os, sys; from docgen.cli.main import main\n"
    script += f"os.{call} = lambda *_, **__: os.kill(os.getpid(), 9)\n"
    script += "del os.O_TMPFILE\n" * (system == "no unnamed files")
    done = subprocess.run([sys.executable, "-c", f"{script}main(sys.argv[1:])", *EVERYTHING])
    assert folder.read("a.py") == ONE and done.returncode == -signal.SIGKILL
    assert system != "linux in git" or len(tree(folder)) == 1
    assert docgen(*EVERYTHING).status == 0 and '"""' in folder.read("a.py")
    assert not list(folder.path.rglob(".docgen-*"))


def test_only_what_a_dead_run_left_is_swept(folder, docgen):
    folder.write("a.py", ONE)
    kept = [folder.write(name, "") for name in (".docgen-notes.tmp", ".docgen-in_use_1.tmp")]
    with kept[1].open() as file:
        leftovers.hold(file.fileno())
        assert docgen(*EVERYTHING).status == 0
    assert all(map(Path.exists, kept))


def test_a_dead_build_is_swept_and_a_live_one_is_not(tmp_path):
    (tmp_path / ".building-abcd_123" / "model").mkdir(parents=True)
    with leftovers.scratch_folder(tmp_path) as one, leftovers.scratch_folder(tmp_path) as other:
        assert set(tmp_path.iterdir()) == {one, other}
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("has_unnamed_files", [True, False])
def test_a_full_disk(repo, docgen, monkeypatch, has_unnamed_files):
    import resource

    if not has_unnamed_files:
        monkeypatch.setattr(os, "O_TMPFILE", os.O_DIRECTORY)  # as an old kernel reads it
    large = repo.write("large.py", ONE + "#" * 300_000).read_text()
    repo.write("small.py", ONE).chmod(0o751)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, limits[1]))
    try:
        result = docgen(*EVERYTHING, "--format", "json")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert result.status == 2 and "large.py: cannot write it" in result.err
    assert repo.read("large.py") == large and len(tree(repo)) == 2
    assert (repo.path / "small.py").stat().st_mode & 0o777 == 0o751
    again = docgen(*EVERYTHING, "--format", "json")
    assert [row["path"] for row in again.json["written"]] == ["large.py"]


def test_a_file_that_is_deleted_during_the_run_stays_deleted(folder, docgen, monkeypatch):
    file, replace = folder.write("a.py", ONE), files.replace
    monkeypatch.setattr(files, "replace", lambda *given: (file.unlink(), replace(*given)))
    result = docgen(*EVERYTHING)
    assert (result.status, os.listdir()) == (2, []) and "changed on disk" in result.err

import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from docgen.ensemble import presets
from docgen.ensemble.ensemble import Ensemble
from docgen.ensemble.loading import Options
from docgen.ensemble.records import Candidate
from docgen.training import evaluate
from docgen.training.dataset_files import Entry
from docgen.training.evaluate_subjects import cases
from docgen.training.rows import Row, write_split

METRICS = "smoothed_bleu bleu_1 bleu_2 bleu_3 bleu_4 rouge_l meteor cider".split()
SOURCE = '''
class Basket:
    def remove_apple(self, item):
        """Take the apple out for good."""
        self.items.remove(item)

    def remove_pear(self, item):
        self.items.remove(item)
'''


def row(language="java", summary="Gets the size of it .", **more):
    code = {"java": "int getSize() { return size; }", "python": "def get_size(a):\n  return a.size"}
    return {"language": language, "code": code[language], "summary": summary, **more}


def write(folder, *rows):
    return folder.write("rows.jsonl", "\n".join(map(json.dumps, rows)))


def dated(fruit, created, project="shop"):
    code = f"def remove_{fruit}(self, item):\n        self.items.remove(item)"
    name, summary = f"Basket.remove_{fruit}", f"Takes the {fruit} out ."
    return Entry("f:1", "python", code, summary, project=project, name=name, created=created)


def remembered(entries, chosen=None):
    found = sorted(cases(entries, chosen or range(len(entries))))
    return [{n.example.summary.split()[2] for n in case.subject.neighbours} for case in found]


def test_stored_scores_count_only_rows_that_have_the_prediction(folder, docgen):
    right, wrong = {"mine": "gets the size of it."}, {"mine": "no"}
    file = write(
        folder,
        row(predictions=right, unique=True),
        row(predictions=wrong, unique=False),
        row(predictions={"other": "x", "mine": None}),
        row("python", predictions=wrong),
    )

    def scored(*more):
        report = docgen(
            "model", "evaluate", file, "--stored", "mine", "--format", "json", *more
        ).json
        assert list(report["scores"]["java"]) == list(report["signatures"]) == METRICS
        low, high = report["intervals"]["java"]["smoothed_bleu"]
        assert low <= report["scores"]["java"]["smoothed_bleu"] <= high
        return {k: (s["smoothed_bleu"], report["rows"][k]) for k, s in report["scores"].items()}

    assert scored() == {"java": (50, 2), "python": (0, 1)}
    assert scored("--limit", 1) == {"java": (100, 1), "python": (0, 1)}
    assert scored("--unique") == {"java": (100, 1)}
    assert "java  Rows  Smoothed BLEU" in docgen("model", "evaluate", file, "--stored", "mine").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["rows.jsonl", "--stored", "yours"], "there are: mine"),
        (["rows.jsonl", "--stored", "mine", "--unique"], "marked `unique`"),
        (["rows.jsonl", "--stored", "mine", "--save", "rows.jsonl"], "name a new file"),
        (["rows.jsonl", "--stored", "mine", "--limit", "0"], "more than 0"),
        (["rows.jsonl", "--ensemble", "lite"], "rows.jsonl:1: 'created' is '01/02/2020'"),
        (["absent.jsonl", "--stored", "mine"], "no such file"),
        ([".", "--stored", "mine"], "docgen model dataset"),
    ],
)
def test_evaluate_names_what_is_wrong(folder, docgen, arguments, message):
    write(folder, row(predictions={"mine": "x"}, project="p", created="01/02/2020"))
    result = docgen("model", "evaluate", *arguments)
    assert result.status == 2 and message in result.err


def test_a_row_without_a_reference_is_not_scored_as_a_miss(folder, docgen):
    file = write(folder, row(summary=None, predictions={"mine": "x"}))
    assert "1: the summary is empty" in docgen("model", "evaluate", file, "--stored", "mine").err


def test_an_ensemble_is_scored_in_the_mood_of_each_language(folder, docgen):
    java, python = row(), row("python")
    rows = [Row(r["language"], "p", "", r["code"], r["summary"]) for r in (java, python)]
    write_split(folder.path / "data", "test", rows)
    command = "model", "evaluate", "--format", "json"
    report = docgen(*command, "data", "--ensemble", "lite", "--save", "said.jsonl").json
    assert report["members"]["grammar"]["scores"] == report["scores"]
    assert report["members"]["grammar"]["ensemble_lead"]["java"]["value"] == 0
    said = [
        json.loads(line)["predictions"]["lite"] for line in folder.read("said.jsonl").splitlines()
    ]
    assert [sentence.split()[0].endswith("s") for sentence in said] == [True, False]
    for name in ("lite", "lite/grammar"):
        assert docgen(*command, "said.jsonl", "--stored", name).json["scores"] == report["scores"]


def test_a_row_remembers_only_earlier_rows_of_its_project():
    entries = [
        dated("fig", "2020-03-01"),
        dated("pear", "2020-02-01 00:00:00"),
        dated("plum", "2020-02-01T02:00:00+02:00"),
        dated("apple", "2020-01-01"),
        dated("lime", "2019-01-01", "other"),
        dated("kiwi", None),
    ]
    before_fig = {"apple", "pear", "plum"}
    assert remembered(entries) == [before_fig, {"apple"}, {"apple"}, set(), set(), set()]
    assert remembered(entries, {0}) == [before_fig]
    assert [case.mood for case in cases(entries, {0, 3})] == ["imperative", "third"]


def test_the_past_is_not_indexed_again_for_every_row(monkeypatch):
    from docgen.training import evaluate_subjects

    indexed, memory = [], evaluate_subjects.Memory
    monkeypatch.setattr(evaluate_subjects, "Memory", lambda e: indexed.extend(e) or memory(e))
    assert len(remembered([dated(f"f{n}", n) for n in range(256)])) == 256
    assert len(indexed) <= 256 * 9


@pytest.mark.parametrize("body", ["return x", "return x +"])
def test_the_members_never_see_the_docstring(body):
    code = f'def f(x):\n    """The secret."""\n    {body}'
    (case,) = cases([Entry("f:1", "python", code, "The secret .")], {0})
    assert case.subject.code == f"def f(x):\n    {body}" and case.subject.name == "f"
    assert case.is_parsed == (body == "return x")


class Fused:
    def propose(self, subjects):
        return [[Candidate("Give the size.", "stacked", "mean", {})] for _ in subjects]

    def parts(self, subjects):
        return {"graph": ["Give a graph."] * len(subjects)}


def test_inner_members_are_scored_beside_their_fusion(tmp_path):
    ensemble = Ensemble(presets.load("lite", tmp_path), Options(), [Fused()])
    entries = [Entry("f:1", "java", "int size() { check(); return size; }", "Gives a graph.")]
    outputs = evaluate.generated_outputs(entries, [0], ensemble, Options())
    assert outputs.members["stacked"] == {0: "Gives the size."}
    result = evaluate.results(entries, outputs.members["part:graph"], outputs.whole)["java"]
    assert result.scores["smoothed_bleu"].value == 100 and result.lead.value < 0


def test_explain_agrees_with_annotate(repo, docgen):
    repo.write("basket.py", SOURCE)
    repo.write("docgen.toml", 'ensemble = "lite"\nmin-confidence = 0\n')
    report = docgen("model", "explain", "basket.py:8", "--format", "json").json
    (written,) = docgen("annotate", "--diff", "--format", "json").json["written"]
    (chosen,) = (c for c in report["candidates"] if c["chosen"])
    assert all(chosen[key] == written[key] for key in ("summary", "confidence", "member"))
    assert (report["name"], report["line"]) == ("Basket.remove_pear", 7)
    assert report["votes"]["memory"] == "Take the pear out for good."
    assert f"> {chosen['confidence']:.2f}" in docgen("model", "explain", "basket.py:8").out


def test_explain_hides_a_methods_own_comment(repo, docgen):
    repo.write("basket.py", SOURCE)
    result = docgen("model", "explain", "basket.py:4", "--ensemble", "lite")
    assert "Basket.remove_apple" in result.out and "for good" not in result.out


@pytest.mark.parametrize(
    ("place", "message"),
    [("basket.py", "name a line"), ("basket.py:2", "no method at line 2"), ("b.py:1", "no such")],
)
def test_explain_names_a_wrong_place(repo, docgen, place, message):
    repo.write("basket.py", SOURCE)
    result = docgen("model", "explain", place, "--ensemble", "lite")
    assert result.status == 2 and message in result.err


def test_the_attention_map_is_drawn_with_its_tokens_as_text(repo, docgen, monkeypatch):
    pytest.importorskip("torch")
    image = pytest.importorskip("matplotlib.image")
    from docgen.cli import model_explain
    from docgen.ensemble.networks import Explanation

    repo.write("basket.py", SOURCE)
    command = "model", "explain", "basket.py:8", "--ensemble", "lite", "--picture"
    assert "no member of this ensemble has an attention map" in docgen(*command, "a.png").err
    assert "end it in .png" in docgen(*command, "basket.py").err

    class Attentive(Fused):
        __module__ = "docgen.ensemble.stacked.member"

        def explain(self, subject):
            code = ["$\\bad{$", "中", *["x"] * 98]
            attention = [[float(n == at) for n in range(100)] for at in (0, 1)]
            return Explanation(code, ["Give", "."], attention, {"graph": [0.25, 0.5]})

    monkeypatch.setattr(model_explain, "Ensemble", lambda *a: Ensemble(*a, [Attentive()]))
    result = docgen(*command, "a.png")
    assert result.status == 0 and "  Give    0.25  $\\bad{$" in result.out
    assert image.imread(repo.path / "a.png").shape[1] > 1000
    monkeypatch.setattr(Attentive, "explain", lambda *_: Explanation([], [], [], {}))
    result = docgen(*command, "b.png")
    assert "stacked wrote nothing" in result.out and "no map to draw" in result.err


def test_train_hands_its_options_to_the_trainer(folder, docgen, monkeypatch):
    pytest.importorskip("torch")
    from docgen.ensemble.networks import trained
    from docgen.training.loop import Fitted, Schedule

    calls = []
    trainers = SimpleNamespace(
        train_hub=lambda *arguments: calls.append(arguments) or Fitted(1234, 3725)
    )
    monkeypatch.setitem(sys.modules, "docgen.training.stacked", trainers)
    assert "docgen model dataset" in docgen("model", "train", "hub", "data").err
    write_split(folder.path / "data", "train", [])
    assert "no device" in docgen("model", "train", "hub", "data", "--device", "cuda:99").err
    trained("hub").mkdir(parents=True)
    (trained("hub") / "pyproject.toml").touch()
    result = docgen(
        "model", "train", "hub", "data", "--minutes", 2, "--seed", 3, "--set", "base=a=b"
    )
    assert result.out == f"Trained on 1,234 examples in 1 h 2 min\nSaved in {trained('hub')}\n"
    ((_, *handed, _),) = calls
    assert handed == [trained("hub"), Schedule(seed=3, minutes=2), {"base": "a=b"}]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("evaluate rows.jsonl --stored mine", 0),
        ("evaluate rows.jsonl --ensemble lite", 0),
        ("dataset . --output data", 0),
        ("explain basket.py:8 --ensemble lite", 0),
        ("explain basket.py:8 --ensemble lite --picture a.png", 2),
        ("train lamner data", 2),
        ("rebuild adapter --output a", 2),
    ],
)
def test_without_the_extra(repo, arguments, status):
    repo.write("basket.py", SOURCE)
    write(repo, row(predictions={"mine": "x"}))
    script = (
        "import sys; sys.modules.update(dict.fromkeys(['torch', 'matplotlib', 'sklearn']))\n"
        "from docgen.cli.main import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", script, "model", *arguments.split()]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    assert ("pip install '.[torch]'" in done.stderr) == bool(status)

"""Training the adapter and the verifier, on a tiny seeded model. Needs the `torch` extra."""

import shutil

import pytest
from helpers import subject
from tiny_model import write_checkpoint, write_preset

pytest.importorskip("peft")

from transformers import AutoModelForCausalLM

from docgen.ensemble import presets
from docgen.ensemble.lm import adapters
from docgen.ensemble.lm.member import LanguageModel
from docgen.ensemble.lm.store import ModelSource
from docgen.ensemble.lm.vocabulary import Vocabulary
from docgen.ensemble.loading import Options, silent
from docgen.ensemble.records import JUDGED_INFORMATIVE, JUDGED_TRUE, Candidate
from docgen.ensemble.verifier import Verifier
from docgen.errors import DocgenError
from docgen.training import adapter, tuning, verifier
from docgen.training.adapter_loss import loss_of
from docgen.training.lessons import Lesson, Sentence, pack
from docgen.training.loop import Schedule
from docgen.training.rows import Row, write_split


def lesson(code, brief, detailed, false):
    sentences = [Sentence(brief, "brief", "N", True), Sentence(detailed, "detailed", "I", True)]
    return Lesson(subject(code), [*sentences, Sentence(false, "detailed", "F")])


LESSONS = [
    lesson("def add(a): pass", "Add it.", "Add it up.", "Drop it."),
    lesson("def zip(): 0", "Pack it.", "Pack them all.", "Sell them."),
]


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    return write_checkpoint(tmp_path_factory.mktemp("tiny"))


def train(checkpoint, output, epochs, progress=silent, start=None, rate=1e-2):
    packed = [pack(lesson, Vocabulary(checkpoint)) for lesson in LESSONS]
    schedule = Schedule(epochs=epochs, batch=2, learning_rate=rate)
    adapter.train(checkpoint, packed, output, schedule, progress, start)
    return output


def test_what_the_trainer_teaches_the_runtime_says_and_judges(checkpoint, tmp_path):
    taught = train(checkpoint, tmp_path / "adapter.safetensors", 150)
    model = LanguageModel(ModelSource(str(checkpoint), adapter=taught), Options(reuse=False))
    others = [[Candidate(x.sentences[2].text, "grammar", "verb", {})] for x in LESSONS]
    reviewed = model.review([x.subject for x in LESSONS], others)
    for (false, brief, detailed), (_, sentences) in zip(reviewed, LESSONS, strict=True):
        assert [c.text for c in (brief, detailed, false)] == [s.text for s in sentences]
        assert false.signals[JUDGED_TRUE] < -2 < 2 < detailed.signals[JUDGED_TRUE]
        assert brief.signals[JUDGED_INFORMATIVE] < -2 < 2 < detailed.signals[JUDGED_INFORMATIVE]


def test_packed_sentences_do_not_see_each_other(checkpoint):
    model = AutoModelForCausalLM.from_pretrained(checkpoint).float()
    whole = LESSONS[0]._replace(sentences=LESSONS[0].sentences[:2])
    apart = [whole._replace(sentences=[sentence]) for sentence in whole.sentences]
    packed, separate = (
        loss_of(model, (1, 2, 3), [pack(x, Vocabulary(checkpoint)) for x in lessons]).item()
        for lessons in ([whole], apart)
    )
    assert packed == pytest.approx(separate, rel=1e-4)


def test_only_an_imitated_sentence_is_preferred_and_only_under_its_own_cue(checkpoint):
    more = [Sentence("Add.", "detailed", "N"), Sentence("Sum it all.", "detailed", "I")]
    whole = LESSONS[0]._replace(sentences=LESSONS[0].sentences + more)
    assert pack(whole, Vocabulary(checkpoint)).preferences == [(1, 2), (1, 3)]


def test_a_stopped_run_resumes_to_the_same_adapter(checkpoint, tmp_path):
    steps = []

    def stop_once(*_):
        steps.append(1)
        if len(steps) == 5:
            raise KeyboardInterrupt

    whole = train(checkpoint, tmp_path / "whole.st", 8)
    with pytest.raises(KeyboardInterrupt):
        train(checkpoint, tmp_path / "parts.st", 8, stop_once)
    parts = train(checkpoint, tmp_path / "parts.st", 8, stop_once)
    assert len(steps) == 7
    assert whole.read_bytes() == parts.read_bytes()


def test_a_stopped_run_refuses_other_weights_of_the_same_shape(checkpoint, tmp_path):
    def stop(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(checkpoint, tmp_path / "a.st", 2, stop)
    weights = shutil.copytree(checkpoint, tmp_path / "copy") / "model.safetensors"
    same = weights.read_bytes()
    weights.write_bytes(same[:-2] + bytes([same[-2] ^ 1, same[-1]]))
    with pytest.raises(DocgenError, match="another model"):
        train(weights.parent, tmp_path / "a.st", 2)
    weights.write_bytes(same)
    assert train(weights.parent, tmp_path / "a.st", 2).is_file()


def test_the_tuned_preset_keeps_every_member(checkpoint, tmp_path):
    old = adapters.read(train(checkpoint, tmp_path / "old.st", 1))._replace(judges=False)
    (tmp_path / "old.st").write_bytes(adapters.to_bytes(old))
    for name in ("own", "out"):
        (tmp_path / name).mkdir()
    (tmp_path / "base.toml").write_text(f"""members = [
        {{ kind = "model", model = "a/plain", samples = 2 }},
        {{ kind = "model", model = '{checkpoint}', adapter = "old.st" }},
        {{ kind = "model", model = "a/b", adapter = "old.st" }},
        {{ kind = "stacked", models = [{{ model = "own" }}, {{ model = "a/b" }}], fusion = "own" }},
        {{ kind = "grammar" }},
    ]""")
    code = "def load_user(name):\n    return database.find(name)"
    row = Row("python", "p", "load_user", code, "Load the user with the given name.")
    write_split(tmp_path, "train", [row])
    options = {"ensemble": str(tmp_path / "base.toml")}
    assert tuning.tune(tmp_path, tmp_path / "out", Schedule(), options, silent).examples == 1
    before, after = (presets.load(n, tmp_path).members for n in ("base.toml", "out/tuned.toml"))
    assert after[::2] == before[::2]
    assert after[1] == before[1]._replace(adapter=tmp_path / "out" / "adapter.safetensors")
    own = str(tmp_path / "own")
    assert after[3].table == {"models": [{"model": own}, {"model": "a/b"}], "fusion": own}


def test_training_can_go_on_from_an_adapter(checkpoint, tmp_path):
    first = train(checkpoint, tmp_path / "first.st", 5)
    second = train(checkpoint, tmp_path / "second.st", 1, start=first, rate=1e-9)
    before, after = adapters.read(first).deltas, adapters.read(second).deltas
    assert len(before) == 7
    for name, (up, down) in before.items():
        assert abs(up).max() > 0.01
        assert after[name][0] == pytest.approx(up, abs=1e-5)
        assert after[name][1] == pytest.approx(down, abs=1e-5)


def test_tuning_imitates_only_the_comments_that_are_judged_true(checkpoint, tmp_path, monkeypatch):
    taught = train(checkpoint, tmp_path / "adapter.safetensors", 150)
    preset = write_preset(tmp_path / "base.toml", checkpoint, taught)
    comments = ["Add it up.", "Drop it.", "Add" + " it" * 40 + "."]
    write_split(
        tmp_path, "train", [Row("python", "p", "add", "def add(a): pass", c) for c in comments]
    )
    lessons, real = [], adapter.train
    monkeypatch.setattr(adapter, "train", lambda *a: lessons.extend(a[1]) or real(*a))
    (tmp_path / "out").mkdir()
    tuning.tune(tmp_path, tmp_path / "out", Schedule(), {"ensemble": str(preset)}, silent)
    imitated = [bytes(b.ids) for x in lessons for b in x.branches if b.imitate]
    assert imitated == [b" Add it up.\n"]
    (tuned,) = presets.load("out/tuned.toml", tmp_path).language_models
    assert tuned.adapter.read_bytes() != taught.read_bytes()
    proposed = LanguageModel(tuned, Options()).propose([LESSONS[0].subject])[0]
    assert proposed[1].text == "Add it up."


def test_an_adapter_that_cannot_judge_is_tuned_into_one_that_does_not_try(checkpoint, tmp_path):
    old = adapters.read(train(checkpoint, tmp_path / "old.st", 2))._replace(judges=False)
    (tmp_path / "old.st").write_bytes(adapters.to_bytes(old))
    preset = write_preset(tmp_path / "base.toml", checkpoint, tmp_path / "old.st")
    code = "def load_user(name):\n    return database.find(name)"
    row = Row("python", "p", "load_user", code, "Load the user with the given name.")
    write_split(tmp_path, "train", [row])
    tuning.tune(tmp_path, tmp_path, Schedule(), {"ensemble": str(preset)}, silent)
    assert adapters.format_of(tmp_path / "adapter.safetensors") == 1
    assert (tmp_path / "adapter.safetensors").read_bytes() != (tmp_path / "old.st").read_bytes()


def test_a_fitted_verifier_prefers_what_was_labelled_true(tmp_path):
    method = subject("def load(path):\n    return read(path)")
    proposals = [
        ("Load the path.", "name"),
        ("Delete the green database.", "false"),
        ("Read the path.", "informative"),
    ]
    stored = [
        {
            "text": t,
            "member": "model",
            "variant": "brief",
            "signals": {"mean log-probability": -1},
            "label": label,
        }
        for t, label in proposals
    ]
    cases = list(verifier.cases([({"candidates": stored}, method, "")] * 60))
    verifier.save(verifier.fit(cases), tmp_path / "verifier.json")
    candidates = [verifier.candidate_of(row) for row in stored]
    verdicts = Verifier.load(tmp_path / "verifier.json").judge(method, candidates)
    assert [v.candidate.text for v in verdicts] == [proposals[n][0] for n in (2, 0, 1)]
    assert verdicts[0].confidence > 0.8 > 0.2 > verdicts[2].confidence

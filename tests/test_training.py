"""Training, on a tiny seeded model. Needs the `torch` extra."""

import pytest
from helpers import subject
from tiny_model import write_checkpoint

pytest.importorskip("peft")

from safetensors.numpy import load_file
from transformers import AutoModelForCausalLM

from docgen.ensemble.lm.member import LanguageModel
from docgen.ensemble.lm.store import ModelSource
from docgen.ensemble.lm.vocabulary import Vocabulary
from docgen.ensemble.verifier import Verifier
from docgen.training import adapter, verifier
from docgen.training.adapter_data import Lesson

LESSONS = [
    Lesson(subject("def add(a): pass"), {"brief": "Add it.", "detailed": "Add it up."}),
    Lesson(subject("def zip(): 0"), {"brief": "Pack it.", "detailed": "Pack them all."}),
]


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    return write_checkpoint(tmp_path_factory.mktemp("tiny"))


def test_what_the_trainer_teaches_the_runtime_says(checkpoint, tmp_path):
    output = tmp_path / "adapter.safetensors"
    adapter.train(checkpoint, LESSONS, output, adapter.Recipe(120, 16, 1e-2, 2), lambda *_: None)
    model = LanguageModel(
        ModelSource(str(checkpoint), adapter=output), lambda *_: None, reuse=False
    )
    proposed = model.propose([lesson.subject for lesson in LESSONS])
    assert [{c.variant: c.text for c in row} for row in proposed] == [x.sentences for x in LESSONS]


def test_packed_sentences_do_not_see_each_other(checkpoint):
    model, vocabulary = (
        AutoModelForCausalLM.from_pretrained(checkpoint).float(),
        Vocabulary(checkpoint),
    )
    whole = LESSONS[0]
    apart = [whole._replace(sentences=dict([item])) for item in whole.sentences.items()]
    packed, separate = (
        adapter.mean_loss(model, [adapter.pack(lesson, vocabulary) for lesson in lessons]).item()
        for lessons in ([whole], apart)
    )
    assert packed == pytest.approx(separate, rel=1e-4)


def test_a_stopped_run_resumes_to_the_same_adapter(checkpoint, tmp_path):
    recipe, steps = adapter.Recipe(28, 4, 1e-2, 2), []

    def stop_once(step, *_):
        steps.append(step)
        if steps == list(range(1, 28)):
            raise KeyboardInterrupt

    adapter.train(checkpoint, LESSONS, tmp_path / "whole.st", recipe, lambda *_: None)
    with pytest.raises(KeyboardInterrupt):
        adapter.train(checkpoint, LESSONS, tmp_path / "parts.st", recipe, stop_once)
    adapter.train(checkpoint, LESSONS, tmp_path / "parts.st", recipe, stop_once)
    whole, parts = load_file(tmp_path / "whole.st"), load_file(tmp_path / "parts.st")
    assert steps[27:] == [26, 27, 28]
    assert all((whole[name] == parts[name]).all() for name in whole)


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
    cases = list(verifier.cases([({"candidates": stored}, method)] * 60))
    verifier.save(verifier.fit(cases), tmp_path / "verifier.json")
    candidates = [verifier.candidate_of(row) for row in stored]
    verdicts = Verifier.load(tmp_path / "verifier.json").judge(method, candidates)
    assert [v.candidate.text for v in verdicts] == [proposals[n][0] for n in (2, 0, 1)]
    assert verdicts[0].confidence > 0.8 > 0.2 > verdicts[2].confidence

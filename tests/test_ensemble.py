"""Which members are asked, and which candidate may be written."""

from pathlib import Path

import pytest
from helpers import subject

from docgen.ensemble import ensemble, presets
from docgen.ensemble.ensemble import Ensemble
from docgen.ensemble.loading import Options
from docgen.ensemble.records import JUDGED_INFORMATIVE, JUDGED_TRUE, PROVED, Candidate
from docgen.ensemble.signals import Evidence
from docgen.ensemble.verifier import Verdict, Verifier, writable

LOAD = "def load_user(name):\n    row = database.find(name)\n    return User(row)"


class Costly:
    def __init__(self, text="Load the user from the database.", member="server"):
        self.asked, self._candidate = [], Candidate(text, member, "detailed", {})

    def propose(self, subjects):
        self.asked += [s.simple_name for s in subjects]
        return [[self._candidate] for _ in subjects]


def lite_with(member):
    return Ensemble(presets.load("lite", Path()), Options(), [member])


def verdict(member, variant, confidence, informative=0.0):
    return Verdict(Candidate("Do it.", member, variant, {}), confidence, informative)


def test_no_costly_member_is_asked_about_a_plain_accessor():
    codes = [
        "String getName() { return name; }",
        LOAD,
        "void setName(String name) { this.name = name; }",
        "String getName() { return lookUp(parent, 3, x -> x.id); }",
    ]
    costly = Costly()
    found = lite_with(costly).candidates(list(map(subject, codes)))
    assert costly.asked == ["load_user", "getName"]
    assert [row[-1].member for row in found] == ["grammar", "server", "grammar", "server"]


def test_a_shipped_model_is_spared_more_than_an_outside_one(monkeypatch):
    codes = [
        "void clearAll() { items.clear(); count = 0; }",
        "abstract void saveOrder(Order order);",
        "def frob(x):\n    y = twiddle(x)\n    z = y.spin(3)\n    emit(z, y)",
    ]
    own, outside, load = Costly(member="model"), Costly(), ensemble.load_member
    monkeypatch.setattr(
        ensemble, "load_member", lambda e, options: load(e, options) if isinstance(e, str) else own
    )
    Ensemble(presets.load("standard", Path()), Options()).candidates(list(map(subject, codes)))
    lite_with(outside).candidates(list(map(subject, codes)))
    assert (own.asked, outside.asked) == (["frob"], ["clearAll", "saveOrder", "frob"])


def test_a_proved_sentence_shares_the_risk_of_the_reading_that_it_builds_on():
    name = Candidate("Load the user.", "grammar", "verb", {})
    longer = Candidate("Load the user, or None.", "grammar", "missing", {PROVED: 1})
    other = Candidate("Return a row of the database.", "grammar", "followed", {PROVED: 1})
    evidence = Evidence(subject(LOAD), [name, longer, other])
    assert "grammar: verb" in evidence.signals(longer)
    assert "grammar: verb" not in evidence.signals(other)


@pytest.mark.parametrize("member", ["server", "hub", "lamner"])
def test_no_outside_member_is_trusted_for_its_name(member):
    def confidence(text):
        (verdicts,) = lite_with(Costly(text, member)).verdicts([subject(LOAD)])
        return next(v.confidence for v in verdicts if v.candidate.member == member)

    assert confidence("Def load user(name) row = find(name) green green.") < 0.5
    assert confidence("Return a user built from the database row with the given name.") > 0.8


def test_a_borrowed_sentence_improves_a_comment_but_never_brings_one():
    borrowed = [verdict("memory", "copied", 0.99), verdict("model", "likewise", 0.98)]
    sure, unsure = verdict("grammar", "verb", 0.95), verdict("grammar", "verb", 0.5)
    assert writable([*borrowed, sure], 0.9) == [*borrowed, sure]
    assert writable([*borrowed, unsure], 0.9) == []
    assert writable(borrowed, 0) == borrowed


def test_other_comments_do_not_sway_a_sentence_that_is_not_borrowed():
    cold = subject(LOAD)
    warm = subject(f'def load_users():\n    """Fetch everyone from disk."""\n{LOAD}')
    signals = {JUDGED_TRUE: 1.0, JUDGED_INFORMATIVE: 0.0, "mean log-probability": -1.0}
    own = Candidate("Fetch a user from disk.", "model", "detailed", signals)
    borrowed = Candidate("Fetch the user from disk.", "model", "likewise", signals)
    assert warm.neighbours
    assert Evidence(warm, [own, borrowed]).signals(own) == Evidence(cold, [own]).signals(own)


def test_a_verifier_without_weights_for_a_judge_still_opens(tmp_path):
    file = tmp_path / "verifier.json"
    file.write_text('{"format": 1, "true": {"bias": 0}, "informative": {"bias": 50}}')
    judged = Candidate("Load it.", "grammar", "verb", {JUDGED_TRUE: 3, JUDGED_INFORMATIVE: 0})
    assert Verifier.load(file).judge(subject(LOAD), [judged]) == [Verdict(judged, 0.5, 1.0)]

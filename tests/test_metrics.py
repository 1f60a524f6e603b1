import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.training import metrics, metrics_rows

REFERENCES = [
    "Returns the number of open files.",
    "Parse a date_time string, or raise.",
    "Closes the stream and the socket.",
    "Sorts the items by their names.",
]
OUTPUTS = [
    "Return the number of opened files.",
    "Parses the date_time.",
    "Closes the socket and the stream quietly.",
    "Sorts the items by their names.",
]
SENTENCES = st.lists(st.sampled_from(["a", "b", "runs", "running", "."]), max_size=8).map(" ".join)


def values(references, outputs):
    return {name: e.value for name, e in metrics.score(references, outputs).items()}


def test_scores_equal_those_of_the_reference_implementations():
    # From pycocoevalcap 1.2, and for METEOR from NLTK 3.10 with an empty WordNet.
    expected = {"bleu_1": 73.7969, "bleu_2": 64.3715, "bleu_3": 50.6961, "bleu_4": 41.3602}
    expected |= {"rouge_l": 71.6874, "meteor": 81.6984, "cider": 4.7352}
    found = values(REFERENCES, OUTPUTS)
    assert {name: found[name] for name in expected} == pytest.approx(expected, abs=1e-4)


def test_smoothed_bleu_of_a_worked_example():
    # 3 of 4 words, 1 of 3 pairs and no longer run are right, and the reference has 6 tokens.
    expected = (3 / 4 * 2 / 4 * 1 / 3 * 1 / 2) ** 0.25 * math.exp(1 - 7 / 5)
    found = values(["Get the max_size."], ["GET the limit ."])["smoothed_bleu"]
    assert found == pytest.approx(100 * expected)


def test_tokens_part_at_punctuation_and_underscores():
    assert metrics_rows.tokens("Gro\u0308ße of `a_b2`.") == (
        "größe",
        "of",
        "`",
        "a",
        "_",
        "b2",
        "`",
        ".",
    )


def test_stems_are_porters():
    stems = metrics_rows.porter_stems(["ponies", "relational", "hopping", "é", "."])
    assert stems == {"ponies": "poni", "relational": "relat", "hopping": "hop"}


def test_saying_nothing_scores_nothing():
    assert set(values(REFERENCES, [""] * 4).values()) == {0}


def test_the_references_themselves_get_full_marks():
    found = values(REFERENCES, REFERENCES)
    assert found.pop("cider") == pytest.approx(10) and 99 < found.pop("meteor") < 100
    assert list(found.values()) == pytest.approx([100] * 6)


@given(st.lists(st.tuples(SENTENCES, SENTENCES), min_size=1, max_size=4))
def test_every_score_is_within_its_scale(pairs):
    for estimate in metrics.score(*zip(*pairs, strict=True)).values():
        assert 0 <= min(estimate) <= max(estimate) <= 100 + 1e-9


def test_the_interval_is_that_of_a_mean():
    # Half of 400 rows score 100 and half 0, so the standard error is 2.5.
    estimate = metrics.score(["a b c d"] * 400, ["a b c d", "x"] * 200)["smoothed_bleu"]
    assert estimate == pytest.approx((50, 50 - 4.9, 50 + 4.9), abs=0.5)


def test_a_paired_difference_ignores_what_the_systems_share():
    references, shared = ["a b c d"] * 100, ["a b c d", "x"] * 45
    lead = metrics.paired_difference(references, shared + references[:10], shared + ["x"] * 10)
    assert lead.value == pytest.approx(10) and 3 < lead.low < lead.high < 18

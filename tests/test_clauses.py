"""A sentence that is too long for a one-line summary keeps its detail, in a remark."""

import pytest
from helpers import subject_and_memory

from docgen.annotate.compose import compose
from docgen.annotate.habits import Manner
from docgen.comments.render import Layout
from docgen.ensemble.english.dividing import divided


@pytest.mark.parametrize(
    ("tail", "remark"),
    [
        (", creating it on first use", "Create it on first use."),
        (", stopping and removing the workers", "Stop and remove the workers."),
        (", doing nothing if it is closed", "Do nothing if it is closed."),
        (" by calling `run` with `a, b`", "Call `run` with `a, b`."),
        ("; subclasses must implement this", "Subclasses must implement this."),
        (", unless it is already open", "This is skipped if it is already open."),
        (", then notify the listeners", "Notify the listeners afterwards."),
    ],
)
def test_a_last_clause_becomes_a_remark(tail, remark):
    assert divided(f"Open the pool{tail}.", 20) == ("Open the pool.", remark)


@pytest.mark.parametrize(
    "sentence",
    [
        "Open the pool, the cache and the log.",
        "Return the size, depending on the mode.",
        "Return the nodes found by walking the tree.",
        "Return the size, unless it is unknown.",
        "Return whether it is set, or empty when read.",
        "Open the very long-lived pool, creating it.",
        "Call `a, closing b` on the pool of workers.",
        "Close it if it is idle, using the timeout.",
    ],
)
def test_other_sentences_stay_whole(sentence):
    assert divided(sentence, 26) == (sentence, "")


def test_a_sentence_that_fits_stays_whole():
    assert divided("Open the pool, creating it.", 27) == ("Open the pool, creating it.", "")


@pytest.mark.parametrize(("mood", "s"), [("imperative", ""), ("third", "s")])
def test_a_comment_gets_the_remark_in_the_files_mood(mood, s):
    subject, memory = subject_and_memory("def top(self):\n    return self.a[0] if self.a else None")
    sentence = "Return the first of the pages, or None if there are none."
    _, lines = compose(subject, sentence, Manner(Layout("google", 50), mood, True), memory)
    first, remark = f'"""Return{s} the first of the pages.', f"Return{s} None if there are none."
    assert lines == [first, "", remark, '"""']
    _, lines = compose(subject, sentence, Manner(Layout("google", 50), mood, False), memory)
    assert "" not in lines

"""False summaries made by rule."""

import random

import pytest
from helpers import subject

from docgen.training.corruptions import corrupted

METHOD = subject("def head(rows):\n    return rows[0] if rows else None")


def versions(sentence, other="Do it."):
    return {corrupted(sentence, METHOD, other, random.Random(seed)) for seed in range(40)} - {""}


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("Return the first row.", {"Return the last row."}),
        ("Return whether it is valid.", {"Return whether it is not valid."}),
        ("Return whether it is not valid.", {"Return whether it is valid."}),
        ("Swap the first and last.", set()),
    ],
)
def test_a_sentence_is_inverted(true, false):
    assert versions(true) == false


def test_only_what_the_code_lacks_is_brought_in():
    assert versions("Take the rows.", "Send the packet, closing its socket.") == {
        "Take the packet.",
        "Take the rows, closing its socket.",
    }
    assert versions("Take the rows.", "Count the rows, using the head.") == set()

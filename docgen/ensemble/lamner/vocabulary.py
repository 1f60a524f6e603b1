"""Words and their numbers, and summaries to words and back."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, repeat

from docgen.comments.words import split
from docgen.ensemble.stacked import choice

PAD, UNKNOWN, START, END = range(4)
LONGEST_SUMMARY = 30  # words

_SPECIAL = ("<pad>", "<unknown>", "<start>", "<end>")
_WORD = re.compile(r"\w+|(?<=\w)'(?:s|t|re|ve|ll)\b|[^\w\s`'\"*]")
_LOOSE_SPACE = re.compile(r" (?=[,;:.?!)\]/'-])|(?<=[(\[/.-]) | (?=\( \))")


class Vocabulary:
    """A numbered list of words, which starts with the four special ones."""

    ends = (END,)

    def __init__(self, words: Sequence[str]) -> None:
        """Take the `words` of another vocabulary."""
        self.words = list(words)
        self._numbers = {word: number for number, word in enumerate(words)}

    @classmethod
    def commonest(cls, counts: Counter[str], most: int, least_count: int) -> "Vocabulary":
        """Keep up to `most` words, of those seen often enough."""
        return cls([*_SPECIAL, *(w for w, n in counts.most_common(most) if n >= least_count)])

    def __len__(self) -> int:
        """Count the words."""
        return len(self.words)

    def encode(self, words: Iterable[str]) -> list[int]:
        """Return each word's number, or UNKNOWN."""
        return list(map(self._numbers.get, words, repeat(UNKNOWN)))


def summary_words(summary: str) -> list[str]:
    """Cut a sentence into words and marks, and its identifiers into their words.

    The full stop goes, and so does the capital that only marks the start.
    """
    words = [
        part
        for word in _WORD.findall(summary.strip().removesuffix("."))
        for part in (split(word) if len(split(word)) > 1 and word[0] != "'" else (word,))
    ]
    return [word if n else word.lower() for n, word in enumerate(words[:LONGEST_SUMMARY])]


def sentence(words: Sequence[str]) -> str:
    """Join words into a sentence with a capital and a full stop, or "" if none is a word."""
    return choice.sentence(_LOOSE_SPACE.sub("", " ".join(words)).strip("-."))


def stutters(words: Sequence[str]) -> bool:
    """Tell whether a word comes twice running, as it does in place of one that the model lacks."""
    return any(word == following and word.isalpha() for word, following in pairwise(words))

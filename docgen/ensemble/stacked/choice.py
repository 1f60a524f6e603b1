"""Choosing among the sentences that a search found."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from docgen.ensemble.records import Candidate

_WORD = re.compile(r"[^\W_]+|\S")
_PREAMBLE = re.compile(r"^This (?:Python |Java )?(?:method|function) (?=[a-z]{3,}s )")
_FIRST_SENTENCE = re.compile(r".*?(?<!\be\.g)(?<!\bi\.e)(?:[.!?](?=[\s\"]|$)|$)")


class Draft(NamedTuple):
    """A sentence as the members wrote it."""

    text: str
    log_probabilities: Sequence[float]  # of each token; of each word, after rescoring
    is_whole: bool = True  # it ended by itself, and has no unknown token


class Choice(NamedTuple):
    """A way to rank drafts."""

    length: float = 1.0  # the log-probability is divided by the length to this power
    consensus: bool = False  # prefer the draft that is most like the likely others

    def ranked(self, drafts: Sequence[Draft]) -> list[Draft]:
        """Sort drafts, the best first."""
        scores = [
            sum(draft.log_probabilities) / len(draft.log_probabilities) ** self.length
            for draft in drafts
        ]
        if self.consensus and len(drafts) > 2:
            chances = [math.exp(score - max(scores)) for score in scores]
            runs = [_runs(draft.text) for draft in drafts]
            scores = [
                sum(p * _likeness(own, other) for p, other in zip(chances, runs, strict=True))
                for own in runs
            ]
        return [drafts[n] for n in sorted(range(len(drafts)), key=lambda n: -scores[n])]

    def best(self, drafts: Sequence[Draft]) -> str:
        """Return the best sentence, a whole one if there is any."""
        ranked = sorted(self.ranked(drafts), key=lambda draft: not draft.is_whole)
        return sentence(ranked[0].text) if ranked else ""


def candidates(drafts: Sequence[Draft], choice: Choice, kind: str) -> list[Candidate]:
    """Turn the best draft that is whole, if any, into a candidate."""
    for draft in choice.ranked(drafts):
        if draft.is_whole and (text := sentence(draft.text)):
            return [Candidate(text, kind, "best", _signals(draft.log_probabilities))]
    return []


def _signals(scores: Sequence[float]) -> dict[str, float]:
    return {
        "mean log-probability": sum(scores) / len(scores),
        "lowest log-probability": min(scores),
    }


def sentence(text: str) -> str:
    """Return a draft's first sentence, with a capital and a full stop; "" if it has no word."""
    text = re.sub(r" (?=[.,;:!?](?:\s|$))", "", " ".join(text.split())).lstrip("\"'#*/ ")
    first = _FIRST_SENTENCE.match(_PREAMBLE.sub("", text))
    text = (first[0] if first else text).rstrip(".!?,;: ")
    text = text[:-1] if text.endswith('"') and text.count('"') % 2 else text
    if not any(map(str.isalpha, text)):
        return ""
    is_name = not re.match(r"[^\W\d_A-Z]+(?![\w(])", text)  # such as toString, which keeps its case
    return (text if is_name else text[0].upper() + text[1:]) + "."


def _runs(text: str) -> list[set[tuple[str, ...]]]:
    words = _WORD.findall(text.lower())
    return [{tuple(words[n : n + k]) for n in range(len(words) - k + 1)} for k in (1, 2, 3, 4)]


def _likeness(own: list[set[tuple[str, ...]]], other: list[set[tuple[str, ...]]]) -> float:
    """Return the geometric mean of the smoothed shares of word runs that two drafts both have."""
    pairs = zip(own, other, strict=True)
    return math.prod((2 * len(a & b) + 1) / (len(a) + len(b) + 1) for a, b in pairs) ** 0.25

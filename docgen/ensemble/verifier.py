"""Logistic models over the signals: is a candidate true, and does it say more than the name?"""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from docgen.ensemble.records import JUDGED_TRUE, LAST_RESORT, Candidate, Subject
from docgen.ensemble.signals import Evidence, chance_of
from docgen.errors import DocgenError

FORMAT = 1
BIAS = "bias"

# A summary that only restates the name is worth 1.
_WORTH_OF_MORE = 1.0
_COST_OF_FALSE = 2.0


class Verdict(NamedTuple):
    """A candidate, with the chance that it is true and, if so, that it is informative."""

    candidate: Candidate
    confidence: float
    informative: float

    @property
    def worth(self) -> float:
        """What writing it is expected to be worth to a reader."""
        gain = self.confidence * (1 + _WORTH_OF_MORE * self.informative)
        says_something = self.candidate.variant != LAST_RESORT
        return gain * says_something - _COST_OF_FALSE * (1 - self.confidence)

    def reaches(self, threshold: float) -> bool:
        """Tell whether it is likely enough to be true, and says something."""
        return not threshold or (
            self.confidence >= threshold and self.candidate.variant != LAST_RESORT
        )


def writable(
    verdicts: Sequence[Verdict], threshold: float, *, informative_only: bool = False
) -> list[Verdict]:
    """Return those of a subject's verdicts that may be written, in the same order.

    A borrowed sentence may improve a comment, but never decides that there is one. Otherwise what
    one run wrote could lift a declined method over the threshold, and a second would change files.
    """
    sure = [
        verdict
        for verdict in verdicts
        if verdict.reaches(threshold) and (not informative_only or verdict.informative >= 0.5)
    ]
    return sure if not threshold or not all(v.candidate.is_borrowed for v in sure) else []


class Weights(NamedTuple):
    """The weight of each signal; one that a table lacks counts for nothing."""

    true: Mapping[str, float]
    informative: Mapping[str, float]

    def rate(self, candidate: Candidate, signals: Mapping[str, float]) -> Verdict:
        """Apply both tables."""
        scores = (t[BIAS] + sum(t.get(k, 0.0) * v for k, v in signals.items()) for t in self)
        return Verdict(candidate, *map(chance_of, scores))


class Verifier(NamedTuple):
    """Weights for a candidate that a judging model has read, and for one that none has."""

    plain: Weights
    judged: Weights

    @classmethod
    def load(cls, file: Path) -> "Verifier":
        """Read the JSON that `docgen model rebuild verifier` writes."""
        try:
            stored = json.loads(file.read_text("utf-8-sig"))
            if stored["format"] != FORMAT:
                raise DocgenError(f"{file} is from a newer docgen; upgrade docgen")
            parts = stored, stored.get("judged", stored)
            return cls(*(Weights(part["true"], part["informative"]) for part in parts))
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise DocgenError(
                f"cannot read the verifier {file}: {error}; "
                "make it again with `docgen model rebuild verifier`"
            ) from error

    def judge(self, subject: Subject, candidates: Sequence[Candidate]) -> list[Verdict]:
        """Rate all the candidates for a subject, the one most worth writing first."""
        evidence = Evidence(subject, candidates)
        verdicts = [
            (self.judged if JUDGED_TRUE in c.signals else self.plain).rate(c, evidence.signals(c))
            for c in candidates
        ]
        return sorted(verdicts, key=lambda verdict: -verdict.worth)

"""What a run did. Lines are those of the files before the run."""

from dataclasses import dataclass, field
from typing import NamedTuple

from docgen.source.survey import Problem

UNSURE = "not sure enough"
PASSED_OVER = "skipped in the review"
ONLY_THE_NAME = "informative-only: no likely summary says more than the name"


class Written(NamedTuple):
    """A comment that was written, or that the patch holds."""

    path: str
    line: int
    name: str
    summary: str
    confidence: float
    member: str


class Skipped(NamedTuple):
    """A definition that still has no comment."""

    path: str
    line: int
    name: str
    reason: str


@dataclass
class Report:
    """Grows as files are finished, so that it is true at any interruption."""

    written: list[Written] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)  # it should have one
    left_alone: list[Skipped] = field(default_factory=list)  # by the policy, it needs none
    problems: list[Problem] = field(default_factory=list)

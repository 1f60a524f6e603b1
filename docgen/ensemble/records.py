"""What goes into an ensemble and what comes out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from docgen.source.facts import Facts

# The variant of a sentence that is true and says nothing. Only a threshold of 0 accepts it.
LAST_RESORT = "unknown"
# The signals that a judging model adds to a candidate, as log-odds.
JUDGED_TRUE, JUDGED_INFORMATIVE = "judged true", "judged informative"


class Example(NamedTuple):
    """A documented method of the user's repository. Its texts are neutral."""

    language: str
    path: str
    name: str
    line: int
    summary: str
    parameters: tuple[tuple[str, str], ...]  # each name with its description
    code_stems: str  # joined by spaces, which takes a tenth of the memory of a set


class Neighbour(NamedTuple):
    """An example that resembles a method, each measure from 0 to 1."""

    example: Example
    name_overlap: float
    code_overlap: float
    same_owner: bool


class Subject(NamedTuple):
    """A method, class or module to describe, with its context."""

    language: str
    path: str
    name: str  # dotted within the file
    kind: str
    code: str
    facts: Facts
    owner_summary: str = ""  # of the enclosing class's comment
    neighbours: tuple[Neighbour, ...] = ()  # the nearest first
    contents: tuple[str, ...] = ()  # the public names that a class or module defines

    @property
    def is_container(self) -> bool:
        """Whether this is a class or a module, which only the grammar describes."""
        return self.kind in ("class", "module")

    @property
    def simple_name(self) -> str:
        """The name without the enclosing classes."""
        return self.name.rpartition(".")[2]

    @property
    def owner(self) -> str:
        """The innermost enclosing class, or ""."""
        return self.name.rpartition(".")[0].rpartition(".")[2]


class Candidate(NamedTuple):
    """A proposed summary: one sentence of neutral text, in either mood."""

    text: str
    member: str
    variant: str  # which of the member's ways made it; the verifier learns a weight for each
    signals: Mapping[str, float]  # the member's own evidence, named for the verifier

    @property
    def is_borrowed(self) -> bool:
        """Whether it rests on another method's comment."""
        return self.member == "memory" or self.variant == "likewise"


class Member(Protocol):
    """A source of summaries."""

    def propose(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Return any number of candidates for each subject, in order."""


@runtime_checkable
class Reviewer(Protocol):
    """A member that also has an opinion of what the others propose."""

    def review(
        self, subjects: Sequence[Subject], others: Sequence[Sequence[Candidate]]
    ) -> list[list[Candidate]]:
        """Return for each subject the others' candidates, with signals added, and its own."""

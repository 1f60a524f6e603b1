"""What goes into an ensemble and what comes out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from docgen.comments.model import Comment
from docgen.source.facts import Expr, Facts

# The variant of a sentence that is true and says nothing. Only a threshold of 0 accepts it.
LAST_RESORT = "unknown"
PROVED = "proved"  # the signal of `Candidate.is_proved`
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
    shape: int = 0  # a checksum of the code without the words of its name


class Neighbour(NamedTuple):
    """An example that resembles a method, each measure from 0 to 1."""

    example: Example
    name_overlap: float
    code_overlap: float
    same_owner: bool
    is_twin: bool = False  # the code is the same, but for the words of the name


class Field(NamedTuple):
    """A field that a method returns, fills or, in a constructor, leaves. Its texts are neutral."""

    name: str
    comment: str = ""  # the first sentence of its own comment, or of its entry in the class's
    default: Expr | None = None  # what it holds until a caller, or this constructor, changes it
    borrowed: str = ""  # a constructor's words for the parameter that fills it


class Relative(NamedTuple):
    """Another method of the same file. Its comment is neutral, and docgen may have written it."""

    name: str  # dotted within the file
    kind: str
    facts: Facts
    comment: Comment | None
    arguments: tuple[tuple[str, Expr], ...] = ()  # each of its parameters that is given a value
    code: str = ""  # only of a short private helper, whose work is the caller's own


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
    fields: tuple[Field, ...] = ()
    callee: Relative | None = None  # what its whole job is handed to; a constructor's first part
    partner: Relative | None = None  # a getter's setter, or a setter's getter

    @property
    def notes(self) -> tuple[str, ...]:
        """The fields, the callee and the partner, as labelled lines for a reader."""
        return tuple(_notes(self))

    def without_comments(self) -> "Subject":
        """Return the subject as it would be in a project that has no comments."""
        return self._replace(
            owner_summary="",
            neighbours=(),
            fields=tuple(Field(f.name, default=f.default) for f in self.fields if f.default),
            callee=self.callee and self.callee._replace(comment=None),
            partner=None,
        )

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


def _notes(subject: Subject) -> Iterator[str]:
    for field in subject.fields:
        if field.comment or field.borrowed:
            yield f"Field {field.name}: {field.comment or field.borrowed}"
        if field.default:
            when = "as declared" if subject.kind == "constructor" else "until a caller sets it"
            yield f"Field {field.name}, {when}: {field.default.text}"
    for label, other in (("Callee", subject.callee), ("Matching accessor", subject.partner)):
        if other is None:
            continue
        parameters = ", ".join(f"{p.type} {p.name}".strip() for p in other.facts.parameters)
        summary = other.comment.summary if other.comment else ""
        yield f"{label} {other.name}({parameters}): {summary}".removesuffix(": ")
        for tag in other.comment.tags if other.comment else ():
            yield f"{label}'s {tag.kind} {tag.name}".rstrip() + f": {tag.text}"
        yield from (f"{label}'s code: {line}" for line in other.code.splitlines())


class Candidate(NamedTuple):
    """A proposed summary: one sentence of neutral text, in either mood."""

    text: str
    member: str
    variant: str  # which of the member's ways made it; the verifier learns a weight for each
    signals: Mapping[str, float]  # the member's own evidence, named for the verifier

    @property
    def is_proved(self) -> bool:
        """Whether the grammar took it from the code or its context, and not from the name alone."""
        return PROVED in self.signals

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

"""What a run of `coverage` found."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from docgen.source.records import Class, Doc, Method
from docgen.source.survey import Problem


class Module(NamedTuple):
    """The top of a Python file, which is counted like a definition."""

    doc: Doc | None
    name: str = "<module>"
    line: int = 1


Definition = Method | Class | Module


def kind_of(definition: Definition) -> str:
    """Return method, class or module."""
    return type(definition).__name__.lower()


class Tally(NamedTuple):
    """So many out of so many."""

    documented: int = 0
    total: int = 0

    @property
    def missing(self) -> int:
        """How many lack a comment."""
        return self.total - self.documented

    def percent(self, digits: int = 2) -> float:
        """Round the share, but never to 100 while anything is missing. Of nothing it is 100."""
        if not self.missing:
            return 100.0
        whole: int = 100 * 10**digits
        half_up = (2 * whole * self.documented + self.total) // (2 * self.total)
        return 100 * min(half_up, whole - 1) / whole

    def label(self, digits: int = 1) -> str:
        """Return the share as people read it: `83.3%`, or `n/a` with nothing to count."""
        return f"{self.percent(digits):.{digits}f}%" if self.total else "n/a"

    def reaches(self, percent: float) -> bool:
        """Compare the exact share with a threshold."""
        return not self.total or 100 * self.documented / self.total >= percent


def summed(tallies: Iterable[Tally]) -> Tally:
    """Add up tallies."""
    return Tally(*map(sum, zip(*tallies, strict=True)))


class Completeness(NamedTuple):
    """How much of what documented methods take, return and raise their comments describe."""

    parameters: Tally = Tally()
    returns: Tally = Tally()
    exceptions: Tally = Tally()


def combined(parts: Iterable[Completeness]) -> Completeness:
    """Add up the completeness of several methods or files."""
    return Completeness(*map(summed, zip(*parts, strict=True)))


class Remark(NamedTuple):
    """What one existing comment leaves out, or gets wrong."""

    name: str
    line: int
    message: str


class Excerpt(NamedTuple):
    """Some lines of a file."""

    first_line: int
    text: str


class FileCoverage(NamedTuple):
    """The verdict on each definition of a file."""

    path: str  # relative to the working folder
    language: str
    package: str  # Java's package, or else the file's folder
    documented: list[Definition]
    missing: list[Definition]
    left_alone: list[tuple[Definition, str]]
    completeness: Completeness
    incomplete: list[Remark]
    wrong: list[Remark]
    excerpts: Mapping[int, Excerpt]  # by the line of a gap or a remark

    @property
    def tally(self) -> Tally:
        """The file's own count."""
        return Tally(len(self.documented), len(self.documented) + len(self.missing))


class Request(NamedTuple):
    """What to measure."""

    kinds: tuple[str, ...] = ("methods",)
    since: str | None = None
    fail_under: float | None = None
    completeness: bool = False
    wrong: bool = False
    excerpts: bool = False


class Report(NamedTuple):
    """The coverage of the files that a user named."""

    project: str
    request: Request
    files: list[FileCoverage]
    files_left_alone: dict[str, str]  # each path, and why
    problems: list[Problem]

    @property
    def tally(self) -> Tally:
        """The one number."""
        return summed(file.tally for file in self.files)

    @property
    def passed(self) -> bool:
        """Whether the threshold, if there is one, is reached."""
        return self.tally.reaches(self.request.fail_under or 0)

    @property
    def completeness(self) -> Completeness:
        """The completeness of all comments."""
        return combined(file.completeness for file in self.files)

    @property
    def wrong(self) -> int:
        """How many comments are wrong."""
        return sum(len(file.wrong) for file in self.files)

    @property
    def left_alone(self) -> dict[str, int]:
        """How many definitions of the counted files need no comment, by reason; most first."""
        return dict(Counter(why for file in self.files for _, why in file.left_alone).most_common())

    def grouped(self, key: Callable[[FileCoverage], str]) -> dict[str, Tally]:
        """Total the files that have anything to count, in the order of the key."""
        groups: dict[str, list[Tally]] = {}
        for file in self.files:
            if file.documented or file.missing:
                groups.setdefault(key(file), []).append(file.tally)
        return {name: summed(groups[name]) for name in sorted(groups)}

"""One pass over a project's files, which keeps the outlines and lets the trees go."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from docgen.errors import FileProblem
from docgen.source.languages import SourceFile, parse
from docgen.source.records import Outline
from docgen.workspace import files
from docgen.workspace.parallel import map_files

_T = TypeVar("_T")


class Problem(NamedTuple):
    """A file that could not be handled, and why."""

    path: str
    cause: str


class Surveyed(NamedTuple, Generic[_T]):
    """A file's outline, and what the caller took from its tree."""

    outline: Outline
    extract: _T


def survey(
    root: Path, paths: Sequence[str], extract: Callable[[SourceFile], _T]
) -> Iterator[Surveyed[_T] | Problem]:
    """Parse files in order, on every core if they are many. `extract` must pickle."""
    return map_files(partial(_survey_one, root, extract), paths)


def _survey_one(
    root: Path, extract: Callable[[SourceFile], _T], path: str
) -> Surveyed[_T] | Problem:
    try:
        source = parse(path, files.read(root / path))
        return Surveyed(source.outline, extract(source))
    except FileProblem as problem:
        return Problem(path, str(problem))

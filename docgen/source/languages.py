"""The one way into a file: `parse` picks the language, and the result answers for it."""

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Protocol

from docgen.errors import FileProblem
from docgen.source.records import Class, Edit, Method, Outline
from docgen.source.text import Text
from docgen.workspace.files import check_size
from docgen.workspace.kinds import language_of

if TYPE_CHECKING:
    from tree_sitter import Node

    from docgen.source.facts import Declared, Facts
    from docgen.source.variables import Variables


class SourceFile(Protocol):
    """A parsed file. `docgen.source.<language>.file.File(path, raw)` builds one."""

    text: Text
    root: "Node"
    outline: Outline
    bare_outline: Outline  # without the search for docstrings that are read at run time

    def facts(self, method: Method) -> "Facts":
        """Work out what a method of this file takes, returns, raises and changes."""

    def class_facts(self, definition: Class) -> "Facts | None":
        """Return the parameters that a class has without a constructor, as a record does."""

    def fields(self, definition: Class) -> "list[Declared]":
        """Return the fields of a class, with their comments and first values."""

    @property
    def variables(self) -> "Variables":
        """The constants and fields."""

    def validate(self) -> None:
        """Raise FileProblem if the language rejects what the lenient parser accepted."""

    def comment_indent(self, definition: Method | Class) -> str:
        """Return the blanks that a definition's comment starts with."""

    def insertion(self, definition: Method | Class, lines: Sequence[str]) -> Edit:
        """Return the edit that gives a definition a comment, from its lines without indent."""

    def rewritten(self, edits: Sequence[Edit]) -> bytes:
        """Apply edits, and raise FileProblem unless they provably changed only comments."""


def parse(path: str, raw: bytes) -> SourceFile:
    """Parse the bytes of the file at `path`, which is relative to the project's root.

    Raises:
        FileProblem: If the file is binary, over a limit, or cannot be decoded or parsed.
    """
    _admit(raw)
    parsed: SourceFile = import_module(f"docgen.source.{language_of(path)}.file").File(path, raw)
    return parsed


def load(languages: Iterable[str]) -> None:
    """Import what `parse` will need, in a moment that would be spent waiting."""
    for language in languages:
        import_module(f"docgen.source.{language}.file")


def check_syntax(path: str, raw: bytes) -> None:
    """Raise FileProblem where `parse` would, in half the time, for a file that is not needed."""
    _admit(raw)
    parsing = import_module(f"docgen.source.{language_of(path)}.parsing")
    parsing.parse(parsing.decode(raw))


def _admit(raw: bytes) -> None:
    check_size(len(raw))  # it may come from git, and not from the disk
    if raw.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise FileProblem("cannot decode it: it is saved as UTF-16; save it as UTF-8")
    if b"\0" in raw:
        raise FileProblem("binary: it holds NUL bytes; exclude it, or save it as UTF-8")


def code_of(source: SourceFile, method: Method) -> str:
    """Return a method's source without its docstring, starting at the left margin."""
    text, doc = source.text, method.doc
    code = text.slice(method.start, method.end)
    if doc and doc.start > method.start:
        code = text.slice(method.start, doc.start).rstrip() + text.slice(doc.end, method.end)
    margin = text.indent_at(method.start)
    return "\n".join(line.removeprefix(margin) for line in code.splitlines() if line.strip())

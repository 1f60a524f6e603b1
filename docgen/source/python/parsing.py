"""Python bytes to a tree-sitter tree, with a second opinion where tree-sitter errs."""

import io
import re
import tokenize
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from tree_sitter import Node

from docgen.errors import FileProblem
from docgen.patterns import late
from docgen.source.grammars import parser_for
from docgen.source.limits import DEEPEST_PYTHON, check_depth
from docgen.source.text import Text
from docgen.source.trees import first_error

if TYPE_CHECKING:
    import ast

_T = TypeVar("_T")
_PARSER = parser_for("python")
_LARGEST_DOUBTED = 2**20  # bytes; a second opinion takes hundreds of times that in memory
_LONGEST_RUN = 100  # of comment lines
# In a string, such lines are joined too: that changes no node, and text is read from the file.
_COMMENT_RUN = late(rb"#[^\n]*+(?:\n\s*+#[^\n]*+)*")
_LEXEME = late(
    rb"""(?P<string>\"\"\"(?:\\.|[^\\])*?\"\"\"|'''(?:\\.|[^\\])*?'''
           |"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*')
       | (?P<layout>\#[^\n]*|\\?\r?\n)
       | (?P<generic>\b(?:def|class|type)[ \t]+[\w\x80-\xff]+[ \t]*\[)
       | (?P<star>(?:\b(?:return|yield|in)|(?<=[=,\[]))[ \t]*\*(?=[(\[{"']))
       | (?P<open>[(\[{]) | (?P<close>[)\]}]) | (?P<comma>,) | (?P<equals>=)
       | \\["']  # opens no string, whose end would be sought again from each such quote
    """,
    re.VERBOSE | re.DOTALL,
)


def decode(raw: bytes) -> Text:
    """Decode a file as the interpreter would, by its BOM or coding line."""
    lines = io.BytesIO(raw if b"\n" in raw else raw.replace(b"\r", b"\n"))
    try:
        encoding, _ = tokenize.detect_encoding(lines.readline)
    except SyntaxError as error:
        raise FileProblem(f"cannot decode it: {error.msg}; save it as UTF-8") from error
    return Text(raw, encoding)


def parse(text: Text) -> Node:
    """Return a tree without errors, or raise FileProblem with the line at fault."""
    data = text.for_parser
    if data.count(b"#") > _LONGEST_RUN:
        data = _COMMENT_RUN.sub(_joined, data)
    root = _PARSER.parse(data).root_node
    is_doubtful = root.has_error
    if is_doubtful:
        root = _PARSER.parse(_simplified(data)).root_node
    if root.has_error:
        raise _refusal(text, text.line_of(first_error(root)))
    check_depth(root, text, DEEPEST_PYTHON)
    if is_doubtful:
        validate(text)
    return root


def validate(text: Text) -> None:
    """Raise FileProblem where `syntax_tree` would, in two thirds of the time."""
    from symtable import symtable

    try:  # this parses too, but makes no object of each node
        _interpreted(text, lambda code: symtable(code, "<unknown>", "exec"))
    except (SyntaxError, FileProblem):  # which may be about a scope, and not the syntax
        syntax_tree(text)


def syntax_tree(text: Text) -> "ast.Module | None":
    """Prove that a text that `parse` accepts is Python, which tree-sitter's consent does not.

    Returns:
        The interpreter's tree, or None for syntax newer than the interpreter, which libcst accepts.

    Raises:
        FileProblem: If neither accepts it.
    """
    import ast

    try:
        return _interpreted(text, ast.parse)
    except SyntaxError as error:
        cause = f"cannot parse line {error.lineno}: {error.msg}"
        if len(text.data) > _LARGEST_DOUBTED:
            raise FileProblem(f"{cause}; if that is newer syntax, use a newer Python") from error
        if "too many" in error.msg or not _libcst_accepts(text.data.decode()):
            raise FileProblem(cause) from error
    return None


def _interpreted(text: Text, read: Callable[[str], _T]) -> _T:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return read(text.data.decode())
    except (RecursionError, MemoryError) as error:
        raise FileProblem("cannot parse it: nested more deeply than Python allows") from error


def _refusal(text: Text, line: int) -> FileProblem:
    """Say why tree-sitter stopped at a line, best in the interpreter's words."""
    import ast

    if len(text.data) > _LARGEST_DOUBTED:
        return FileProblem(f"cannot parse line {line} as Python")
    try:
        _interpreted(text, ast.parse)
    except SyntaxError as error:
        may_be_newer = error.msg in ("invalid syntax", "expected '('")
        if may_be_newer and (error.lineno or 0) < line:
            return FileProblem(f"cannot parse line {line}: invalid syntax")
        return FileProblem(f"cannot parse line {error.lineno}: {error.msg}")
    return FileProblem(f"cannot parse line {line}: it is valid, but beyond docgen's parser")


def _libcst_accepts(source: str) -> bool:
    import libcst

    try:
        libcst.parse_module(source)
    except (libcst.ParserSyntaxError, SyntaxError, RecursionError):
        return False
    return True


def _joined(run: re.Match[bytes]) -> bytes:
    """Make one line of a long run's tail, since at each comment tree-sitter scans all the rest."""
    *head, tail = run[0].split(b"\n", _LONGEST_RUN)
    if len(head) < _LONGEST_RUN or b"docgen:" in tail:  # a marker is known by its own line
        return run[0]
    return b"\n".join([*head, tail.replace(b"\n", b" ").replace(b"\r", b" ")])


def _simplified(data: bytes) -> bytes:
    """Blank what tree-sitter trips over: line breaks in brackets, `*[a], b`, PEP 696 defaults."""
    simple = bytearray(data)
    depth, in_generic, default_start = 0, False, 0
    for lexeme in _LEXEME.finditer(data):
        kind, (start, end) = lexeme.lastgroup, lexeme.span()
        if kind == "layout" and depth:
            simple[start:end] = b" " * (end - start)
        elif kind == "star":
            simple[end - 1] = ord(" ")
        elif in_generic and depth == 1 and kind == "equals":
            default_start = start
        elif default_start and depth == 1 and kind in ("comma", "close"):
            simple[default_start:start] = b" " * (start - default_start)
            default_start = 0
        if kind in ("open", "generic"):
            in_generic = in_generic if depth else kind == "generic"
            depth += 1
        elif kind == "close" and depth:
            depth -= 1
    return bytes(simple)

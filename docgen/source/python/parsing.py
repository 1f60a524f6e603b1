"""Python bytes to a tree-sitter tree, with a second opinion where tree-sitter errs."""

import io
import re
import tokenize
from typing import TYPE_CHECKING

import tree_sitter_python
from tree_sitter import Language, Node, Parser

from docgen.errors import FileProblem
from docgen.source.text import Text
from docgen.source.trees import first_error

if TYPE_CHECKING:
    import ast

GRAMMAR = Language(tree_sitter_python.language())

_PARSER = Parser(GRAMMAR)
_LEXEME = re.compile(
    rb"""(?P<string>\"\"\"(?:\\.|[^\\])*?\"\"\"|'''(?:\\.|[^\\])*?'''
           |"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*')
       | (?P<layout>\#[^\n]*|\\?\r?\n)
       | (?P<generic>\b(?:def|class|type)[ \t]+[\w\x80-\xff]+[ \t]*\[)
       | (?P<star>(?:\b(?:return|yield|in)|(?<=[=,\[]))[ \t]*\*(?=[(\[{"']))
       | (?P<open>[(\[{]) | (?P<close>[)\]}]) | (?P<comma>,) | (?P<equals>=)""",
    re.VERBOSE | re.DOTALL,
)


def decode(raw: bytes) -> Text:
    """Decode a file as the interpreter would, by its BOM or coding line."""
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(raw).readline)
    except SyntaxError as error:
        raise FileProblem(f"cannot decode it: {error.msg}") from error
    return Text(raw, encoding)


def parse(text: Text) -> Node:
    """Return a tree without errors, or raise FileProblem with the line at fault."""
    root = _PARSER.parse(text.for_parser).root_node
    if root.has_error:
        validate(text)
        root = _PARSER.parse(_simplified(text.for_parser)).root_node
    if root.has_error:
        line = text.line_of(first_error(root))
        raise FileProblem(f"cannot parse line {line}: it is valid, but beyond docgen's parser")
    return root


def validate(text: Text) -> "ast.Module | None":
    """Prove that the text is Python, which tree-sitter's consent does not.

    Returns:
        The interpreter's tree, or None for syntax newer than the interpreter, which libcst accepts.

    Raises:
        FileProblem: If neither accepts it.
    """
    import ast
    import warnings

    source = text.data.decode()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(source)
    except (RecursionError, MemoryError) as error:
        raise FileProblem("cannot parse it: nested more deeply than Python allows") from error
    except SyntaxError as error:
        if "too many" in error.msg or not _libcst_accepts(source):
            raise FileProblem(f"cannot parse line {error.lineno}: {error.msg}") from error
    return None


def _libcst_accepts(source: str) -> bool:
    import libcst

    try:
        libcst.parse_module(source)
    except (libcst.ParserSyntaxError, SyntaxError, RecursionError):
        return False
    return True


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

"""The things that can get a comment, and where in the file it goes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from docgen.source.languages import SourceFile
from docgen.source.records import Class, Edit, Method

# What stays above a module's docstring: comment blocks that stand apart, and always the shebang
# and the coding line. Any other comment directly on the first statement stays with it.
_PREAMBLES = (
    re.compile(rb"(?:(?:#[^\n]*+\n)*+(?:[ \t\r]*\n)++)++"),
    re.compile(rb"(?:[ \t\r]*(?:#.*)?\n)?[ \t]*#.*coding[:=].*\n"),
    re.compile(rb"#!.*\n"),
)


class Module(NamedTuple):
    """The top of a Python file."""

    name: str
    line: int = 1


Target = Method | Class | Module


def comment_indent(source: SourceFile, target: Target) -> str:
    """Return the blanks that a target's comment starts with."""
    return "" if isinstance(target, Module) else source.comment_indent(target)


def insertion(source: SourceFile, target: Target, lines: Sequence[str]) -> Edit:
    """Return the edit that gives a target its comment."""
    if not isinstance(target, Module):
        return source.insertion(target, lines)
    preambles = (pattern.match(source.text.for_parser) for pattern in _PREAMBLES)
    position = max((preamble.end() for preamble in preambles if preamble), default=0)
    newline = source.text.newline_at(0)
    return Edit(position, position, newline.join([*lines, "", ""]))

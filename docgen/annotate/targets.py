"""The things that can get a comment, and where in the file it goes."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from docgen.source.languages import SourceFile
from docgen.source.records import Class, Edit, Method

# Comment blocks that stand apart, or else a shebang and a coding line; a comment that sits
# directly on the first statement stays with it.
_PREAMBLE = re.compile(
    rb"(?:(?:#[^\r\n]*+\r?\n)*+(?:[ \t]*\r?\n)++)++|(?:#(?:!|[^\r\n]*coding[:=])[^\r\n]*\r?\n){0,2}"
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
    preamble = _PREAMBLE.match(source.text.data)
    position, newline = preamble.end() if preamble else 0, source.text.newline_at(0)
    return Edit(position, position, newline.join([*lines, "", ""]))

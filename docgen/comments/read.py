"""A comment as written in a file, read into a Comment."""

import re

from docgen.comments import read_docstring, read_javadoc
from docgen.comments.markup import first_sentence
from docgen.comments.model import Comment, Tag

_QUOTES = re.compile(r"""[rRuU]?("{3}|'{3}|"|')""")
_MARGIN = re.compile(r"\s*\*+ ?|\s*")
_LINE_END = re.compile(r"\r\n?|\n")


def content_lines(raw: str) -> list[str]:
    """Strip a comment of its delimiters and margin. Each line keeps its place in the list."""
    if raw.startswith("/*"):
        lines = _LINE_END.split(raw[1:].removesuffix("/").rstrip("*"))
        return [_MARGIN.sub("", line, count=1).rstrip() for line in lines]
    opening = _QUOTES.match(raw)
    if opening:
        raw = raw[opening.end() :].removesuffix(opening[1])
    first, *rest = (line.rstrip() for line in _LINE_END.split(raw.expandtabs()))
    margin = min((len(line) - len(line.lstrip()) for line in rest if line), default=0)
    return [first.strip().removeprefix("\\"), *(line[margin:] for line in rest)]


def read(raw: str) -> Comment:
    """Read a docstring in any of the three styles, or a Javadoc comment."""
    lines = content_lines(raw)
    reader = read_javadoc if raw.startswith("/*") else read_docstring
    style, tags, prose_lines = reader.split(lines)
    prose = "\n".join(prose_lines).strip()
    return Comment(first_sentence(prose), tuple(tags), prose, style)


def as_property(comment: Comment) -> Comment:
    """Take the opening of "int: The size." for a property's result, as Google's style does."""
    typed = read_docstring.GOOGLE_TYPE.match(comment.summary)
    if not typed or comment.tagged("return") or re.fullmatch(r"[A-Z][a-z]+|[A-Z]+", typed[1]):
        return comment
    tag = Tag("return", "", comment.summary[typed.end() :], typed[1], (0,))
    return comment._replace(tags=(*comment.tags, tag))

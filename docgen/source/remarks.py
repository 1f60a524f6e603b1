"""The line comments that belong to a field."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from docgen.source.text import Text

_MOST_LINES = 12
_LONGEST = 400  # bytes of a trailing comment
_PRAGMA = re.compile(r"(?i)(?:#|//)\s*(?:type:|noqa|pragma|pylint|pyright|fmt:|NOPMD|NOSONAR|\$)")


def remarks(text: Text, node: Node, mark: str) -> tuple[str, str]:
    """Return the line comments right above a statement, and the one that follows it."""
    line = text.line_of(node.start_byte)
    opens_its_line = (
        text.line_span(line)[0] + len(text.indent_at(node.start_byte)) == node.start_byte
    )
    above = list(_lines_above(text, line, mark)) if opens_its_line else []
    last = text.line_of(node.end_byte - 1)
    end = text.line_span(last)[1]
    after = text.slice(node.end_byte, end).strip() if end - node.end_byte < _LONGEST else ""
    goes_on = after and _is_continued(text, last, mark)
    is_remark = after.startswith(mark) and not _PRAGMA.match(after) and not goes_on
    return "\n".join(reversed(above)) if len(above) < _MOST_LINES else "", after * is_remark


def _lines_above(text: Text, line: int, mark: str) -> Iterator[str]:
    for number in range(line - 1, max(line - 1 - _MOST_LINES, 0), -1):
        written = text.slice(*text.line_span(number)).strip()
        if not written.startswith(mark):
            return
        if text.indent_at(text.line_span(number)[1] - 1) != text.indent_at(text.line_span(line)[0]):
            return  # the rest of a comment that trails an earlier statement
        if not _PRAGMA.match(written):
            yield written


def _is_continued(text: Text, line: int, mark: str) -> bool:
    """Tell a trailing comment that goes on in the next line, further in than the code."""
    start, end = text.line_span(line)
    following = text.data[end : end + 200].decode(errors="ignore")
    indent = len(following) - len(following.lstrip(" \t"))
    return following[indent:].startswith(mark) and indent > len(text.indent_at(start))

"""What comments say about a file or a definition: generated, or to be skipped."""

import re

from tree_sitter import Node

from docgen.source.text import Text
from docgen.source.trees import COMMENTS

SKIPPED = "marked with docgen: skip"

_SKIP = rb"(?:#|//|/\*)[ \t*]*docgen:[ \t]*skip(-file)?(?![\w-])"
_HEAD_SIZE = 8000
_COMMENT = rb"\s+|\#[^\r\n]*|//[^\r\n]*|/\*(?s:.*?)(?:\*/|\Z)|package [\w.]+;"
# The comments that open a file, and the first line of its docstring.
_BANNER = rb"(?:%b|[rRuU]?(?:\"\"\"|''')\s*[^\r\n]*)*" % _COMMENT
# All that comes before the first definition, its Javadoc included.
_PREAMBLE = rb"(?:%b|(?:import|from) [^\r\n]*|[rRuU]?(\"\"\"|''')(?s:.*?)(?:\1|\Z))*" % _COMMENT
# Words that mean it in a banner, but may be prose in a description.
_STAMP = rb"""(?mx)
      \bdo\ not\ (?:edit|modify)
      (?:\ (?:this\ file|it|by\ hand|manually|directly|\w+\.(?:py|java)))*\ *(?:[^\w\s]|\r?$)
    | (?:\A|(?<!\w)\r?\n|[.:!]\ )\W*
      (?:(?:code|file)\ )?(?:auto-?|automatically\ )?generated\ (?:by|from|code|file)\b
    | \bcode\ (?:is|was|has\ been)\ (?:auto-?|automatically\ )?generated\b
    | \bgenerated\ by[:\ ]\ *(?:javacc|jjtree|antlr|django|the\ protocol\ buffer|thrift)"""
_STATEMENT = rb"""(?x) (?<![\w`{])@generated\b
    | \bgenerated\ by\ (?:the\ )?(?:openapi\ generator|swagger\ code)
    | \bdo\ not\ edit\ (?:the|this)\ (?:class|file)\ (?:manually|by\ hand)
    | \bthis\ (?:file|source|source\ (?:file|code))\ (?:is|was|has\ been)\ generated\b
    | \bthis\ (?:file|source|source\ (?:file|code)|code|module|class)\ (?:is|was|has\ been)
      \ (?:(?:auto[-\ ]?|automatically\ |machine[-\ ])generated|generated\ automatically)\b"""


def is_generated(data: bytes, first_definition: int) -> bool:
    """Tell whether the comments before a file's first definition say that a program wrote it."""
    head = data[: min(first_definition, _HEAD_SIZE)].lower()
    if not any(words in head for words in (b"generated", b"do not edit", b"do not modify")):
        return False
    banner, preamble = (re.match(pattern, head) for pattern in (_BANNER, _PREAMBLE))
    assert banner and preamble, "both patterns match the empty string"
    stamped = banner[0]
    if stamped == head and head.rstrip().endswith(b"*/") and b"/**" in head:
        stamped = head.rpartition(b"/**")[0]  # that comment describes the class
    unwrapped = re.sub(rb"\s*[\r\n][\s*#/]*", b" ", preamble[0])
    return bool(re.search(_STAMP, stamped) or re.search(_STATEMENT, unwrapped))


class SkipMarkers:
    """The `docgen: skip` and `docgen: skip-file` comments of a file."""

    def __init__(self, text: Text, root: Node) -> None:
        """Find the markers in `text`. The same words in a string are none."""
        self.whole_file = False
        self._text = text
        self._lines: set[int] = set()
        for marker in re.finditer(_SKIP, text.data) if text.may_hold_markers else ():
            node = root.descendant_for_byte_range(*marker.span())
            if (
                node is None
                or node.type not in COMMENTS
                or text.data.startswith(b"/**", node.start_byte)
            ):
                continue
            self.whole_file |= bool(marker[1])
            line = text.line_of(node.start_byte)
            start, end = text.line_span(line)
            stands_alone = not (
                text.data[start : node.start_byte] + text.data[node.end_byte : end]
            ).strip()
            self._lines.add(text.line_of(node.end_byte - 1) + 1 if stands_alone else line)
        self.present = bool(self._lines)

    def cover(self, start: int, end: int) -> bool:
        """Tell whether a marker stands on, or just above, the header between two offsets."""
        lines = range(self._text.line_of(start), self._text.line_of(end) + 1)
        return self.whole_file or not self._lines.isdisjoint(lines)

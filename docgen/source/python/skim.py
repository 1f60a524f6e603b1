"""A Python file's outline without a parse of the function bodies, which is most of the cost.

A body is passed over only if its strings and brackets are closed, and it holds no word that an
outline looks for. The definitions and their verdicts are those of a full parse. Other syntax errors
within such a body go unseen, so this is for counting, and never for editing.
"""

import re
import sys
from bisect import bisect_left

from tree_sitter import Node, Parser, Range

from docgen.source.python import frameworks, outline, parsing
from docgen.source.python.doc_uses import CALL_HINTS
from docgen.source.records import Outline

_PARSER = Parser(parsing.GRAMMAR)
_STRING = (
    rb'"""(?:[^"\\]++|\\.|"(?!""))*+"""'
    rb"|'''(?:[^'\\]++|\\.|'(?!''))*+'''"
    rb'|"(?:[^"\\\n]++|\\.)*+"'
    rb"|'(?:[^'\\\n]++|\\.)*+'"
)
_SHORT_STRING = rb"""'[^'\\\n]*+'(?!')|"[^"\\\n]*+"(?!")"""
_GAP = rb"(?:[ \t\r]*+(?:#[^\n]*+)?\n)++"  # the end of a line, and blank lines and comments
_HEADER = rb"""def \w++\((?:[^()"'#]++|\([^()"'#]*+\)|%b)*+\)[^:\n"'#]*+:""" % _SHORT_STRING
_LOOKED_FOR = (re.compile(rb"def\s"), re.compile(rb"class\s"), re.compile(b"import"), *CALL_HINTS)
_NEEDS_EVERY_BODY = (b"__doc__", b"getdoc", b"docgen:", b"\0", b"\f")


def _brackets(depth: int) -> bytes:
    """Match brackets nested up to a depth. The inner ones may hold simple strings only."""
    pattern = b"(?!)"
    for level in range(depth, 0, -1):
        string = _SHORT_STRING if level > 1 else _STRING
        pattern = rb"""[(\[{](?:[^"'#()\[\]{}]++|%b|%b|#[^\n]*+)*+[)\]}]""" % (pattern, string)
    return pattern


_LINE = rb"""(?:[^"'#()\[\]{}\n\\]++|%b|%b|#[^\n]*+|\\\r?\n)++""" % (_brackets(5), _STRING)
_FUNCTION = re.compile(
    rb"""%b%b([ \t]++)(?:[rRuU]?(?:%b)%b\1|(?![rRuU]?["']|\())((?:(?:%b\1)?%b)++)(?![^\n])"""
    % (_HEADER, _GAP, _STRING, _GAP, _GAP, _LINE),
    re.DOTALL,
)


def skim(path: str, raw: bytes) -> Outline | None:
    """Return the outline, or None for a file that needs a full parse.

    Raises:
        FileProblem: If the file cannot be decoded.
    """
    # Before 3.11.5, a possessive group of a regular expression could end in the wrong place.
    if sys.version_info < (3, 11, 5) or any(word in raw for word in _NEEDS_EVERY_BODY):
        return None
    text = parsing.decode(raw)
    root = _parsed_without_bodies(text.for_parser)
    found = outline.outline(path, text, root) if root else None
    packages = {target.partition(".")[0] for _, target in found.imports} if found else set()
    return found if packages.isdisjoint(frameworks.LAUNCHERS) else None


def _parsed_without_bodies(data: bytes) -> Node | None:
    """Parse with a `0` in place of each body, at its last byte, so that all offsets stay."""
    shortened, ranges, position = bytearray(data), [], 0
    words = sorted([m.start() for word in _LOOKED_FOR for m in word.finditer(data)] + [len(data)])
    offset = 0
    while function := _FUNCTION.search(data, offset):
        start, end = function.span(2)
        opening = data[data.rfind(b"\n", 0, function.start()) + 1 : function.start()]
        if opening.strip() not in (b"", b"async") or words[bisect_left(words, start)] < end:
            offset = start  # a nested function's body may still be passed over
            continue
        ranges.append(Range((0, 0), (0, 0), position, start))
        position, offset = end - 1, end
        shortened[position] = ord("0")
    _PARSER.included_ranges = [*ranges, Range((0, 0), (0, 0), position, len(data))]
    root = _PARSER.parse(bytes(shortened)).root_node
    for kept in _PARSER.included_ranges[1:]:  # what looked like a function may lie in a string
        node = root.descendant_for_byte_range(kept.start_byte, kept.start_byte + 1)
        if not node or node.type != "integer":
            return None
    return None if root.has_error else root

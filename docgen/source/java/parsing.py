"""Java bytes to a tree-sitter tree."""

import codecs
import re

from tree_sitter import Node

from docgen.errors import FileProblem
from docgen.source.grammars import parser_for
from docgen.source.limits import DEEPEST_JAVA, check_depth
from docgen.source.text import Text
from docgen.source.trees import blank, first_error

_PARSER = parser_for("java")
_ANNOTATIONS = rb"(?:@[\w.]+(?:\([^()]*\))?\s*){1,8}"
# Valid Java that the grammar lacks. Few files have any, so these are compiled when needed.
# Blanking it loses nothing that docgen reads.
_UNSUPPORTED = rb"%b(?=\.\.\.)|(?<=\| )%b|(?<=[\w>]\.)%b|(?<=import )module(?= \w)|\x1a\s*\Z" % (
    (_ANNOTATIONS,) * 3
)
# A digit can take the place of these: the underscores of `1__0`, and an escape in a name.
_UNSUPPORTED_IN_WORDS = rb"(?<=\d)__+(?=\d)|(?<=\w)\\(?=u[0-9a-fA-F]{4})"
_LATE_CONSTRUCTOR_CALL = rb"([;}]\s*(?://.*\s*)*(?:supe|thi))[rs](?=\()"
_PATTERN = rb"\b(case|instanceof)(?=(\s[^;{}]{1,400}?)(?:->|[;{}]))"
_IN_A_PATTERN = rb"\b(?:\w+\.)+(?=[A-Z]\w*(?:<[^()]*>)?\()|\bfinal\b|%b" % _ANNOTATIONS


def decode(raw: bytes) -> Text:
    """Decode a file. Java declares no encoding; Latin-1 carries any other's bytes through."""
    try:
        return Text(raw, "utf-8-sig" if raw.startswith(codecs.BOM_UTF8) else "utf-8")
    except FileProblem:
        return Text(raw, "latin-1")


def parse(text: Text) -> Node:
    """Return a tree without errors, or raise FileProblem with the line at fault."""
    data = text.for_parser
    # From each comment that is never closed, the parser would scan to the end of the file.
    if (unclosed := data.find(b"/*", data.rfind(b"*/") + 1)) >= 0:
        data = data[:unclosed] + data[unclosed:].replace(b"/*", b"/#")
    root = _PARSER.parse(data).root_node
    if root.has_error:
        root = _PARSER.parse(_simplified(data, root)).root_node
    if root.has_error:
        raise FileProblem(f"cannot parse line {text.line_of(first_error(root))} as Java")
    check_depth(root, text, DEEPEST_JAVA)
    return root


def _simplified(data: bytes, root: Node) -> bytes:
    """Rewrite what the grammar lacks as something that it has, with every offset kept."""
    data = re.sub(_UNSUPPORTED, blank, data)
    data = re.sub(_UNSUPPORTED_IN_WORDS, lambda found: b"0" * len(found[0]), data)
    simple = bytearray(re.sub(_LATE_CONSTRUCTOR_CALL, rb"\1_", data))
    for found in re.finditer(_PATTERN, data):
        node = root.descendant_for_byte_range(*found.span(1))
        if node and node.byte_range == found.span(1):  # and so not in a comment or a string
            pattern = re.sub(_IN_A_PATTERN, blank, found[2])
            several = found[1] == b"case" and re.search(rb"\b_\b|\(\)", pattern)
            simple[slice(*found.span(2))] = _first_pattern(pattern) if several else pattern
    return bytes(simple)


def _first_pattern(label: bytes) -> bytes:
    """Blank all but the first pattern of `case A _, B _`. None of them binds a name."""
    depth = 0
    end = found.start() if (found := re.search(rb"\bwhen\b|:|\Z", label)) else 0
    for offset, byte in enumerate(label[:end]):
        depth += (byte in b"(<") - (byte in b")>")
        if byte in b"," and not depth:
            return label[:offset].ljust(end) + label[end:]
    return label

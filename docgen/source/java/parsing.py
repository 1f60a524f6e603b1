"""Java bytes to a tree-sitter tree."""

import codecs
import re

import tree_sitter_java
from tree_sitter import Language, Node, Parser

from docgen.errors import FileProblem
from docgen.source.text import Text
from docgen.source.trees import blank, first_error

_PARSER = Parser(Language(tree_sitter_java.language()))
_ANNOTATIONS = rb"(?:@[\w.]+(?:\([^()]*\))?\s*){1,8}"
# Valid Java that the grammar lacks. Blanking it loses nothing that docgen reads.
_UNSUPPORTED = re.compile(
    rb"%b(?=\.\.\.)|(?<=\| )%b|(?<=[\w>]\.)%b|(?<=case )final\b|\x1a\s*\Z" % ((_ANNOTATIONS,) * 3)
)
_PATTERN = re.compile(rb"\b(?:case|instanceof)\s[^;{}]{1,400}?(?:->|[;{}])")
_QUALIFIER = re.compile(rb"\b(?:\w+\.)+(?=[A-Z]\w*(?:<[^()]*>)?\()")


def decode(raw: bytes) -> Text:
    """Decode a file. Java declares no encoding; Latin-1 carries any other's bytes through."""
    try:
        return Text(raw, "utf-8-sig" if raw.startswith(codecs.BOM_UTF8) else "utf-8")
    except FileProblem:
        return Text(raw, "latin-1")


def parse(text: Text) -> Node:
    """Return a tree without errors, or raise FileProblem with the line at fault."""
    root = _PARSER.parse(text.for_parser).root_node
    if root.has_error:
        root = _PARSER.parse(_simplified(text.for_parser)).root_node
    if root.has_error:
        raise FileProblem(f"cannot parse line {text.line_of(first_error(root))} as Java")
    return root


def _simplified(data: bytes) -> bytes:
    """Blank type annotations in rare places, and the qualifiers of record patterns."""
    data = _UNSUPPORTED.sub(blank, data)
    return _PATTERN.sub(lambda pattern: _QUALIFIER.sub(blank, pattern[0]), data)

"""A method's code in a form that a formatter leaves as it is, and that any other edit changes."""

import re

from tree_sitter import Node

from docgen.source.languages import SourceFile
from docgen.source.records import Method
from docgen.source.text import Text
from docgen.source.trees import COMMENTS, operands, text_of

# What brackets and commas mean, the tree shows without them.
_SILENT = frozenset({"(", ")", ",", "line_continuation"})
_TUPLES = frozenset({"tuple", "expression_list", "pattern_list", "tuple_pattern"})
_LAYOUT = re.compile(r"[\s()]+|,(?=\s*[)\]}])")
_BLANKS = re.compile(r"\s+")
_REMARK = re.compile(r"[^\s#/*]+")
_MARGIN = re.compile(r"[\r\n]\s*")
_ESCAPED_QUOTE = re.compile(r"""\\(['"])|(\\\\)""")


def shape_of(source: SourceFile, method: Method) -> tuple[str, ...]:
    """List a method's tokens and how they nest, then the words of its inline comments."""
    doc = method.doc and (method.doc.start, method.doc.end)
    found, remarks = [], []
    pending = [source.root.descendant_for_byte_range(method.start, method.end)]
    while pending:
        if (node := pending.pop()) is None:
            found.append(")")
        elif node.type == "parenthesized_expression":
            pending += reversed(node.children)
        elif node.type in _SILENT or node.byte_range == doc:
            continue
        elif node.type in COMMENTS:  # a formatter may move or wrap it
            remarks += _REMARK.findall(text_of(node, source.text))
        elif (token := _token(node, source.text)) is not None:
            found.append(token)
        else:
            found.append("tuple" if node.type in _TUPLES else node.type)
            parts = node.named_children if node.type == "block" else node.children  # no semicolons
            pending += [None, *reversed(parts)]
    return (*found, *remarks)


def _token(node: Node, text: Text) -> str | None:
    """Spell what counts as one token, or return None for a node that has parts."""
    if node.type in ("string", "concatenated_string"):
        return _string([node] if node.type == "string" else operands(node), text)
    if node.type == "string_literal":
        return _MARGIN.sub("\n", text_of(node, text))
    if node.type in ("integer", "float"):
        return text_of(node, text).lower()
    if node.type == "type":  # in brackets, the same hint has another tree
        return _squeezed(node, text)
    return None if node.child_count else text_of(node, text)


def _string(strings: list[Node], text: Text) -> str:
    """Join Python's adjacent strings. The margin of a long one moves with its method."""
    prefix = {letter for s in strings for letter in text_of(s.child(0), text).lower()}
    content = "".join(
        _squeezed(piece, text) if piece.type == "interpolation" else text_of(piece, text)
        for string in strings
        for piece in string.named_children[1:-1]
    )
    content = _MARGIN.sub("\n", _ESCAPED_QUOTE.sub(r"\1\2", content))
    return f"{''.join(sorted(prefix & set('bfrt')))}'{content}"


def _squeezed(node: Node, text: Text) -> str:
    layout = _LAYOUT if node.type == "type" else _BLANKS
    return layout.sub("", text_of(node, text)).replace("'", '"')

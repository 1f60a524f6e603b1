"""Walks over tree-sitter trees that both languages share. None of them recurses."""

import re
import sys
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator

from tree_sitter import Node

from docgen.source.text import Text

COMMENTS = frozenset({"comment", "line_comment", "block_comment", "line_continuation"})


def text_of(node: Node | None, text: Text) -> str:
    """Return a node's source, or "" for no node."""
    return text.data[node.start_byte : node.end_byte].decode() if node else ""


def field(node: Node, name: str) -> Node:
    """Return a child that the grammar requires, which every tree without errors has."""
    child = node.child_by_field_name(name)
    assert child is not None, f"{node.type} lacks its {name}"
    return child


def operands(node: Node | None) -> list[Node]:
    """Return the named children that are not comments."""
    return [child for child in node.named_children if child.type not in COMMENTS] if node else []


def containment(places: Iterable[int]) -> Callable[[Node], bool]:
    """Build a quick test of whether a node covers any of some offsets."""
    offsets = [*sorted(places), sys.maxsize]
    return lambda node: offsets[bisect_left(offsets, node.start_byte)] < node.end_byte


def first_error(root: Node) -> int:
    """Return the offset of the first thing that the parser could not read."""
    node = root
    while child := next((child for child in node.children if child.has_error), None):
        node = child
    return node.start_byte


def descend(root: Node, enter: Callable[[Node], bool] = lambda _: True) -> Iterator[Node]:
    """Yield a node and its descendants in source order, going only into those accepted."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        if node.child_count and enter(node):
            pending += reversed(node.children)


def node_at(root: Node, start: int, end: int, types: frozenset[str]) -> Node:
    """Return the innermost node of the given types that covers a span."""
    node = root.descendant_for_byte_range(start, end)
    while node and node.type not in types:
        node = node.parent
    assert node is not None, "the span is not from this tree"
    return node


def blank(match: re.Match[bytes]) -> bytes:
    """Replace a match with as many spaces, so that offsets stay."""
    return b" " * len(match[0])


def tokens(root: Node, text: Text, leave_out: Callable[[Node], bool]) -> list[tuple[int, bytes]]:
    """List a tree's nodes, each with its kind, and with its text if it is a token."""
    data, found = text.data, []
    pending = [root]
    while pending:
        node = pending.pop()
        if node.type in COMMENTS or leave_out(node):
            continue
        children = () if node.type == "string" else node.children
        found.append((node.kind_id, b"" if children else data[node.start_byte : node.end_byte]))
        pending += children
    return found

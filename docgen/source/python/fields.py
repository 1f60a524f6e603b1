"""The attributes that a Python class sets in its body and in its constructor."""

from collections.abc import Iterator

from tree_sitter import Node

from docgen.source.facts import Declared
from docgen.source.python.facts import value_of
from docgen.source.remarks import remarks
from docgen.source.text import Text
from docgen.source.trees import field, operands, text_of


def declared(node: Node, text: Text) -> Iterator[Declared]:
    """Yield the attributes of a class's definition, but for those set under a condition."""
    statements = operands(field(node, "body"))
    yield from _assigned(statements, "", text)
    for statement in statements:
        if text_of(statement.child_by_field_name("name"), text) == "__init__":
            yield from _assigned(operands(field(statement, "body")), "self.", text)


def _assigned(statements: list[Node], prefix: str, text: Text) -> Iterator[Declared]:
    for statement, following in zip(statements, [*statements[1:], None], strict=False):
        if not (item := _sole(statement, "assignment")):
            continue
        left, right = field(item, "left"), item.child_by_field_name("right")
        written = text_of(left, text)
        name = written.removeprefix(prefix)
        if not written.startswith(prefix) or not name.isidentifier():
            continue
        above, after = remarks(text, statement, "#")
        docstring = text_of(_sole(following, "string"), text)
        formal = docstring or above * above.startswith("#:") or after
        start = left.end_byte - len(name.encode())
        value = value_of(right, text) if right else None
        yield Declared(name, start, formal or above, bool(formal), value, not prefix)


def _sole(statement: Node | None, kind: str) -> Node | None:
    item = statement.child(0) if statement and statement.type == "expression_statement" else None
    return item if item and item.type == kind else None

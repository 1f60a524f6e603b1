"""The fields that a Java type declares."""

from collections.abc import Iterator

from tree_sitter import Node

from docgen.source.facts import Declared, Expr
from docgen.source.java.facts import value_of
from docgen.source.remarks import remarks
from docgen.source.text import Text
from docgen.source.trees import field, text_of

_NUMBERS = ("integral_type", "floating_point_type")


def declared(node: Node, text: Text) -> Iterator[Declared]:
    """Yield the fields of a type's declaration."""
    members = field(node, "body").named_children
    if members and members[-1].type == "enum_body_declarations":
        members = members[-1].named_children
    has_initializer = any(member.type == "block" for member in members)
    for before, member in zip([None, *members], members, strict=False):
        if member.type != "field_declaration":
            continue
        items = member.children_by_field_name("declarator")
        above, after = remarks(text, member, "//")
        javadoc = text_of(before, text) if before and before.type == "block_comment" else ""
        formal = javadoc if javadoc.startswith("/**") else after
        comment = (formal or above) if len(items) == 1 else ""
        # An annotation may have a framework fill the field.
        modifiers = text.slice(member.start_byte, field(member, "type").start_byte)
        is_managed, is_shared = has_initializer or "@" in modifiers, "static" in modifiers.split()
        for item in items:
            name, given = field(item, "name"), item.child_by_field_name("value")
            value = None if is_managed else value_of(given, text) if given else _zero(member, item)
            yield Declared(
                text_of(name, text), name.start_byte, comment, bool(formal), value, is_shared
            )


def _zero(member: Node, item: Node) -> Expr:
    """Return the value of a field that is given none."""
    kind = "" if item.child_by_field_name("dimensions") else field(member, "type").type
    if kind == "boolean_type":
        return Expr("bool", "false", "false")
    return Expr("number", "0", "0") if kind in _NUMBERS else Expr("null", "null")

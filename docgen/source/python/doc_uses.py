"""The places where a Python file reads or writes a docstring, or hands a function to a reader."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from docgen.source.python import frameworks
from docgen.source.python.imports import Imports
from docgen.source.text import Text
from docgen.source.trees import descend, operands, text_of

_DOC = re.compile(rb"doc(?:(?<=__doc)__|(?<=getdoc)\()")
_CALLS = [re.compile(hint) for hint in (rb"\)\(", *frameworks.REGISTRAR_HINTS)]
_DOTTED = re.compile(r"[\w.]+")
_COLLECTIONS = ("argument_list", "list", "tuple", "set", "expression_list")
_TYPE_TESTS = ("isinstance", "issubclass", "cast", "super", "getattr", "hasattr", "len")


class Use(NamedTuple):
    """One use of a docstring."""

    kind: str  # read, format (its text is a template), write, register or launch
    subject: str  # whose docstring, as written; "" for that of the enclosing class or module
    node: Node


def uses(text: Text, root: Node, imports: Imports) -> Iterator[Use]:
    """Find the uses. Most files have none, so the text is searched and not the tree."""
    for found in _DOC.finditer(text.data):
        node = root.named_descendant_for_byte_range(found.start(), found.start() + 3)
        if node and (use := _direct(node, text)):
            yield use
    launchers = [p for p in frameworks.LAUNCHERS if imports.mention(p)]
    hints = [re.compile(rf"{n}\(".encode()) for p in launchers for n in frameworks.LAUNCHERS[p]]
    for hint in (*_CALLS, *hints):
        for found in hint.finditer(text.data):
            node = root.named_descendant_for_byte_range(found.start(), found.end())
            yield from _handed_over(node, text, imports, launchers) if node else ()


def values(root: Node, text: Text) -> Iterator[str]:
    """Yield the dotted names that are passed or stored, as opposed to called."""
    for node in descend(root):
        if node.type in _COLLECTIONS:
            callee = text_of(node.prev_sibling, text) if node.type == "argument_list" else ""
            is_base_list = callee and node.parent and node.parent.type != "call"
            items = [] if is_base_list or callee in _TYPE_TESTS else node.named_children
        elif node.type in ("keyword_argument", "pair"):
            items = node.children_by_field_name("value")
        elif node.type == "assignment" and node.children[0].type in ("subscript", "attribute"):
            items = node.children_by_field_name("right")
        else:
            continue
        names = (text_of(n, text) for n in items if n.type in ("identifier", "attribute"))
        yield from filter(_DOTTED.fullmatch, names)


def _direct(node: Node, text: Text) -> Use | None:
    """Read `x.__doc__`, a bare `__doc__`, `getdoc(x)` or `getattr(x, "__doc__")`."""
    word, parent = text_of(node, text), node.parent
    if parent is None or word not in ("__doc__", "getdoc"):
        return None
    if node.type == "string_content":
        return _by_name(parent, text)
    whole, subject = node, ""
    if parent.type == "attribute" and parent.child_by_field_name("attribute") == node:
        whole, subject = parent, text_of(parent.child_by_field_name("object"), text)
    if word == "getdoc":
        call = whole.parent
        given = operands(call.child_by_field_name("arguments")) if call else []
        return Use("read", text_of(given[0], text), whole) if given else None
    return Use(_kind(whole, text), subject, whole)


def _by_name(string: Node, text: Text) -> Use | None:
    holder = string.parent
    call = holder.parent if holder and holder.type == "argument_list" else None
    callee = text_of(call.child_by_field_name("function"), text) if call else ""
    if call and callee in ("getattr", "setattr"):
        kind = "read" if callee == "getattr" else "write"
        return Use(kind, text_of(operands(holder)[0], text), call)
    is_key = holder and holder.type in ("pair", "subscript")
    return Use("write", "?", string) if is_key else None


def _kind(node: Node, text: Text) -> str:
    holder = node.parent
    if holder and holder.children[0] == node:
        if holder.type in ("assignment", "keyword_argument"):
            return "write" if holder.type == "assignment" else "keyword"
        if re.match(r"\s*(%|\.format)", text.slice(node.end_byte, holder.end_byte)):
            return "format"
    return "read"


def _handed_over(node: Node, text: Text, imports: Imports, launchers: list[str]) -> Iterator[Use]:
    if node.type == "keyword_argument" and text_of(node.children[0], text) == "tools":
        yield from (Use("register", name, node) for name in values(node, text))
    if node.type != "call":
        return
    function, arguments = node.children[0], node.children[-1]
    if function.type == "call":  # a decorator applied by hand: app.command()(main)
        decorator = imports.resolve(text_of(function.children[0], text))
        registers = bool(frameworks.decorator_use(decorator, imports))
    else:
        package, _, last = imports.resolve(text_of(function, text)).rpartition(".")
        registers = last in frameworks.REGISTRARS
        for launcher in launchers:
            if last in frameworks.LAUNCHERS[launcher] and (launcher in package or "_" in last):
                given = [text_of(n, text).partition("(")[0] for n in operands(arguments)[:1]]
                names = [*given, *values(arguments, text)] or [""]
                yield from (Use("launch", name, node) for name in names)
    if registers:
        yield from (Use("register", name, node) for name in values(arguments, text))

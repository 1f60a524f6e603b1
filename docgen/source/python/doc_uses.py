"""The places where a Python file reads or writes a docstring, or hands a function to a reader."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from tree_sitter import Node

from docgen.patterns import late
from docgen.source.python import frameworks
from docgen.source.python.imports import Imports
from docgen.source.text import Text
from docgen.source.trees import descend, operands, text_of

_DOC = re.compile(rb"doc(?:(?<=__doc)__|(?<=getdoc)\()")
_CALL_HINTS = [re.compile(hint) for hint in (rb"\)\(", *frameworks.REGISTRAR_HINTS)]
_FORMATTED = late(rb"\s*(%|\.format)")
_DOTTED = late(r"[\w.]+")
_COLLECTIONS = ("list", "tuple", "set", "expression_list")
_HOLDERS = frozenset({*_COLLECTIONS, "pair", "assignment", "call"})
_STORING = frozenset(
    "append add insert register setdefault set_defaults update dict partial setattr".split()
)
_TOP_LEVEL_CALL = re.compile(rb"\n([a-zA-Z_][\w.]*+)\(")


class Use(NamedTuple):
    """One use of a docstring."""

    kind: str  # read, format (its text is a template), write, register or launch
    subject: str  # whose docstring, as written; "" for that of the enclosing class or module
    offset: int


def uses(text: Text, root: Node, imports: Imports) -> Iterator[Use]:
    """Find the uses. Most files have none, so the text is searched and not the tree."""
    for found in _DOC.finditer(text.data):
        node = root.named_descendant_for_byte_range(found.start(), found.start() + 3)
        if node and (use := _direct(node, text)):
            yield use
    launchers = [p for p in frameworks.LAUNCHERS if imports.mention(p)]
    hints = [re.compile(rf"{n}\(".encode()) for p in launchers for n in frameworks.LAUNCHERS[p]]
    for hint in (*_CALL_HINTS, *hints):
        for found in hint.finditer(text.data):
            node = root.named_descendant_for_byte_range(found.start(), found.end())
            yield from _handed_over(node, text, imports, launchers) if node else ()


def values(root: Node, text: Text, keepers: Container[str] = ()) -> Iterator[str]:
    """Yield the dotted names that are stored, or passed to a collection or one of `keepers`."""
    for node in descend(root):
        if (kind := node.type) not in _HOLDERS:
            continue
        items = node.named_children if kind in _COLLECTIONS else []
        if kind == "pair":
            items = node.children_by_field_name("value")
        elif kind == "assignment" and node.children[0].type in ("subscript", "attribute"):
            items = node.children_by_field_name("right")
        elif kind == "call":
            function = node.children[0]
            last = function.children[-1] if function.type == "attribute" else function
            callee = text_of(last, text) if last.type == "identifier" else ""
            items = _arguments(node) if callee in keepers or callee in _STORING else []
        yield from _names(items, text)


def top_level_calls(text: Text, root: Node) -> Iterator[tuple[str, str]]:
    """Yield the callee and each named argument of statements such as `register(build)`."""
    for found in _TOP_LEVEL_CALL.finditer(text.data):
        node = root.named_descendant_for_byte_range(found.start(1), found.end())
        if node and node.type == "call":
            yield from ((found[1].decode(), name) for name in _names(_arguments(node), text))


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
        return Use("read", text_of(given[0], text), whole.start_byte) if given else None
    if parent.type == "keyword_argument" and parent.children[0] == node:
        return Use("write", "?", node.start_byte)
    return Use(_kind(whole, text), subject, whole.start_byte)


def _by_name(string: Node, text: Text) -> Use | None:
    holder = string.parent
    call = holder.parent if holder and holder.type == "argument_list" else None
    callee = text_of(call.child_by_field_name("function"), text) if call else ""
    if call and callee in ("getattr", "setattr"):
        kind = "read" if callee == "getattr" else "write"
        return Use(kind, text_of(operands(holder)[0], text), call.start_byte)
    is_key = holder and holder.type in ("pair", "subscript")
    return Use("write", "?", string.start_byte) if is_key else None


def _kind(node: Node, text: Text) -> str:
    if _FORMATTED.match(text.data, node.end_byte):
        return "format"
    holder = node.parent
    is_target = holder and holder.type == "assignment" and holder.children[0] == node
    return "write" if is_target else "read"


def _arguments(call: Node) -> list[Node]:
    given = operands(call.children[-1]) if call.children[-1].type == "argument_list" else []
    return [node.children[-1] if node.type == "keyword_argument" else node for node in given]


def _given(call: Node, text: Text) -> list[str]:
    """Return the names among a call's arguments, and in the collections among them."""
    return [*_names(_arguments(call), text), *values(call.children[-1], text)]


def _names(nodes: list[Node], text: Text) -> Iterator[str]:
    written = (text_of(node, text) for node in nodes if node.type in ("identifier", "attribute"))
    return filter(_DOTTED.fullmatch, written)


def _handed_over(node: Node, text: Text, imports: Imports, launchers: list[str]) -> Iterator[Use]:
    if node.type == "keyword_argument" and text_of(node.children[0], text) == "tools":
        yield from (Use("register", name, node.start_byte) for name in values(node, text))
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
                names = [*given, *_given(node, text)] or [""]
                yield from (Use("launch", name, node.start_byte) for name in names)
    if registers:
        yield from (Use("register", name, node.start_byte) for name in _given(node, text))

"""The classes and functions that a Python file defines.

A walk of the tree would cost as much as parsing it, so the keywords are found in the text and the
tree is asked only what stands at each of them.
"""

import re
from typing import NamedTuple

from tree_sitter import Node

from docgen.source.markers import SKIPPED, SkipMarkers, is_generated
from docgen.source.python.imports import Imports, module_name
from docgen.source.records import NESTED, Class, Doc, Method, Outline
from docgen.source.text import Text
from docgen.source.trees import COMMENTS, field, operands

DEFINITIONS = frozenset({"function_definition", "class_definition"})

_KEYWORDS = (
    re.compile(rb"def(?=[\s\\]+([\w\x80-\xff]+))"),
    re.compile(rb"class(?=[\s\\]+([\w\x80-\xff]+))"),
)
_MAY_OPEN_WITH_A_STRING = re.compile(rb"[rRuU]?['\"]|[(#\\\s]")
_ASYNC = re.compile(rb"async[\s\\]+")
_PLAIN_STRING = re.compile(rb"[rRuU]?['\"]")
_DOTTED = re.compile(rb"@?\s*([\w.\x80-\xff]*)")
_PROPERTY = re.compile(r"propert|^(reify|attribute)$", re.IGNORECASE)


class _Scope(NamedTuple):
    end: int
    prefix: str = ""
    in_class: bool = False
    private: bool = False
    exempt: str = ""


def outline(path: str, text: Text, root: Node, imports: Imports) -> Outline:
    """List a file's definitions in source order."""
    reader = _Reader(text, imports, SkipMarkers(text, root))
    data, node_at = text.data, root.named_descendant_for_byte_range
    first = len(data)
    for start, name in sorted((m.start(), m[1]) for k in _KEYWORDS for m in k.finditer(data)):
        node = node_at(start, start + 3)
        if not node or node.type not in DEFINITIONS:
            continue
        if node.start_byte == start or _ASYNC.fullmatch(data, node.start_byte, start):
            first = min(first, start)
            reader.define(node, name.decode())
    return Outline(
        path,
        "python",
        module_name(path),
        docstring(root, text),
        tuple(reader.classes),
        tuple(reader.methods),
        is_generated(data, first),
        imports=tuple(imports.names.items()),
        exempt=SKIPPED
        if reader.markers.whole_file
        else ""
        if first_statement(root)
        else "empty module",
    )


def first_statement(block: Node) -> Node | None:
    """Return the first child of a block or module that is not a comment."""
    node = block.named_child(0) if block.named_child_count else None
    while node and node.type in COMMENTS:
        node = node.next_named_sibling
    return node


def docstring(block: Node, text: Text) -> Doc | None:
    """Return the string that the interpreter takes as a block's docstring."""
    if not _MAY_OPEN_WITH_A_STRING.match(text.data, block.start_byte):
        return None
    statement = first_statement(block)
    if not statement or statement.type != "expression_statement" or statement.child_count != 1:
        return None
    value = statement.children[0]
    while (kind := value.type) == "parenthesized_expression":
        value = operands(value)[0]
    for part in operands(value) if kind == "concatenated_string" else (value,):
        if part.type != "string" or not _PLAIN_STRING.match(text.data, part.start_byte):
            return None
    return text.doc(value.start_byte, value.end_byte)


class _Reader:
    def __init__(self, text: Text, imports: Imports, markers: SkipMarkers) -> None:
        self.text = text
        self.imports = imports
        self.markers = markers
        self.classes: list[Class] = []
        self.methods: list[Method] = []
        self._scopes = [_Scope(len(text.data) + 1)]
        self._previous = 0

    def define(self, node: Node, simple: str) -> None:
        """Record a definition, and enter its scope. Definitions must come in source order."""
        text, line_of, scopes = self.text, self.text.line_of, self._scopes
        start, end = node.start_byte, node.end_byte
        while scopes[-1].end <= start:
            scopes.pop()
        _, prefix, in_class, private, exempt = scopes[-1]
        special = simple[0] == "_" and simple.startswith("__") and simple.endswith("__")
        private = private or (simple[0] == "_" and not special)
        name, visibility, line = prefix + simple, "private" if private else "public", line_of(start)
        decorators: tuple[str, ...] = ()
        previous, self._previous = self._previous, start
        if text.data.find(b"@", previous, start) >= 0:
            start, decorators = self._decorated(node)
        body = field(node, "body")
        doc = docstring(body, text)
        if self.markers.present and self.markers.cover(start, _header_end(node, body)):
            exempt = SKIPPED
        if node.type == "class_definition":
            listed = operands(node.child_by_field_name("superclasses"))
            bases = tuple(self._dotted(n) for n in listed if n.type != "keyword_argument")
            self.classes.append(
                Class(name, visibility, line, start, end, doc, bases, exempt, decorators)
            )
            scopes.append(_Scope(end, f"{name}.", True, private, exempt))
            return
        kind = _kind(simple, decorators) if in_class else "function"
        reason = exempt or _exemption(decorators, special and kind != "constructor")
        lines = line, line_of(start) if decorators else line, line_of(end - 1)
        self.methods.append(
            Method(name, kind, visibility, *lines, start, end, doc, decorators, (), reason)
        )
        scopes.append(_Scope(end, f"{name}.", False, private, exempt or NESTED))

    def _decorated(self, node: Node) -> tuple[int, tuple[str, ...]]:
        """Return where a definition starts with its decorators, and their names."""
        whole = node.parent
        if whole is None or whole.type != "decorated_definition":
            return node.start_byte, ()
        above = whole.named_children
        return whole.start_byte, tuple(self._dotted(n) for n in above if n.type == "decorator")

    def _dotted(self, node: Node) -> str:
        written = _DOTTED.match(self.text.data, node.start_byte, node.end_byte)
        return self.imports.resolve(written[1].decode() if written else "")


def _header_end(node: Node, body: Node) -> int:
    """A marker may open a function's body. In a class's, it belongs to the first member."""
    if node.type == "function_definition":
        return body.start_byte
    return next(child for child in reversed(node.children) if child.type == ":").start_byte


def _kind(name: str, decorators: tuple[str, ...]) -> str:
    for decorator in decorators:
        if _PROPERTY.search(decorator.rpartition(".")[2]):
            return "property"
    return "constructor" if name == "__init__" else "method"


def _exemption(decorators: tuple[str, ...], special: bool) -> str:
    for decorator in decorators:
        last = decorator.rpartition(".")[2]
        if last == "overload":
            return "overload stub"
        if last in ("setter", "deleter"):
            return "property setter or deleter"
        if last in ("override", "overrides"):
            return "override: marked with @override"
        if decorator == "functools.wraps":
            return "takes the doc of the function that it wraps"
    return "special method" if special else ""

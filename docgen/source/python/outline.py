"""The classes and functions that a Python file defines."""

import re
from typing import NamedTuple

from tree_sitter import Node

from docgen.source.markers import SKIPPED, SkipMarkers, is_generated
from docgen.source.python import runtime_docs
from docgen.source.python.imports import Imports, module_name
from docgen.source.records import Class, Doc, Method, Outline
from docgen.source.text import Text
from docgen.source.trees import COMMENTS, containment, field, operands, text_of

DEFINITIONS = frozenset({"function_definition", "class_definition"})

_KEYWORD = re.compile(rb"def\s|class\s")
_COMPOUND = re.compile(r"block|(if|try|with|for|while|match)_statement|\w+_clause")
_PLAIN_STRING = re.compile(rb"[rRuU]?['\"]")
_DOTTED = re.compile(r"@?\s*([\w.]*)")
_PROPERTY = re.compile(r"propert|^(reify|attribute)$", re.IGNORECASE)


class _Scope(NamedTuple):
    prefix: str = ""
    in_class: bool = False
    private: bool = False
    exempt: str = ""


def outline(path: str, text: Text, root: Node) -> Outline:
    """List a file's definitions in source order."""
    reader = _Reader(text, Imports(path, text, root))
    holds_definition = containment(_KEYWORD, text.data)
    pending = [(root, _Scope())]
    while pending:
        node, scope = pending.pop()
        definition = field(node, "definition") if node.type == "decorated_definition" else node
        if definition.type in DEFINITIONS:
            scope = reader.define(node, definition, scope)
            node = field(definition, "body")
        elif node is not root and not _COMPOUND.fullmatch(node.type):
            continue
        if holds_definition(node):
            pending += [(n, scope) for n in reversed(node.named_children) if holds_definition(n)]
    found = Outline(
        path,
        "python",
        module_name(path),
        docstring(root, text),
        tuple(reader.classes),
        tuple(reader.methods),
        is_generated(text.data),
        imports=frozenset(reader.imports.names.values()),
        exempt=SKIPPED if reader.markers.whole_file else "" if first_statement(root) else "empty",
    )
    return runtime_docs.mark(found, text, root, reader.imports)


def first_statement(block: Node) -> Node | None:
    """Return the first child of a block or module that is not a comment."""
    node = block.named_child(0) if block.named_child_count else None
    while node and node.type in COMMENTS:
        node = node.next_named_sibling
    return node


def docstring(block: Node, text: Text) -> Doc | None:
    """Return the string that the interpreter takes as a block's docstring."""
    statement = first_statement(block)
    if not statement or statement.type != "expression_statement" or statement.child_count != 1:
        return None
    value = statement.children[0]
    while value.type == "parenthesized_expression":
        value = operands(value)[0]
    for part in operands(value) if value.type == "concatenated_string" else (value,):
        if part.type != "string" or not _PLAIN_STRING.match(text.data, part.start_byte):
            return None
    return text.doc(value.start_byte, value.end_byte)


class _Reader:
    def __init__(self, text: Text, imports: Imports) -> None:
        self.text = text
        self.imports = imports
        self.markers = SkipMarkers(text)
        self.classes: list[Class] = []
        self.methods: list[Method] = []

    def define(self, whole: Node, definition: Node, scope: _Scope) -> _Scope:
        """Record a definition, and return the scope of what it holds."""
        text, start, end = self.text, whole.start_byte, whole.end_byte
        simple = text_of(field(definition, "name"), text)
        special = simple.startswith("__") and simple.endswith("__")
        private = scope.private or (simple.startswith("_") and not special)
        visibility = "private" if private else "public"
        name, line = scope.prefix + simple, text.line_of(definition.start_byte)
        body = field(definition, "body")
        doc = docstring(body, text)
        exempt = SKIPPED if self.markers.cover(start, body.start_byte) else scope.exempt
        above = whole.named_children if whole is not definition else ()
        decorators = tuple(self._dotted(n) for n in above if n.type == "decorator")
        if definition.type == "class_definition":
            listed = operands(definition.child_by_field_name("superclasses"))
            bases = tuple(self._dotted(n) for n in listed if n.type != "keyword_argument")
            self.classes.append(
                Class(name, visibility, line, start, end, doc, bases, exempt, decorators)
            )
            return _Scope(f"{name}.", True, private, exempt)
        kind = _kind(simple, decorators, scope)
        reason = exempt or _exemption(decorators, special and kind != "constructor")
        lines = line, text.line_of(start), text.line_of(end - 1)
        self.methods.append(
            Method(name, kind, visibility, *lines, start, end, doc, decorators, (), reason)
        )
        return _Scope(f"{name}.", False, private, exempt or "nested")

    def _dotted(self, node: Node) -> str:
        written = _DOTTED.match(text_of(node, self.text))
        return self.imports.resolve(written[1] if written else "")


def _kind(name: str, decorators: tuple[str, ...], scope: _Scope) -> str:
    if not scope.in_class:
        return "function"
    if any(_PROPERTY.search(decorator.rpartition(".")[2]) for decorator in decorators):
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

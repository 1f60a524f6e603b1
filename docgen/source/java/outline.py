"""The types and methods that a Java file defines."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from docgen.source.java import signature
from docgen.source.markers import SKIPPED, SkipMarkers, is_generated
from docgen.source.records import (
    EMPTY_DOC,
    LINE_DOC,
    MISPLACED_DOC,
    NESTED,
    VISIBILITIES,
    Class,
    Doc,
    Method,
    Outline,
    narrowest,
)
from docgen.source.text import Text
from docgen.source.trees import COMMENTS, containment, descend, field, operands, text_of

_CONSTRUCTORS = frozenset({"constructor_declaration", "compact_constructor_declaration"})
METHODS = _CONSTRUCTORS | {"method_declaration", "annotation_type_element_declaration"}
_INTERFACES = frozenset({"interface_declaration", "annotation_type_declaration"})
TYPES = _INTERFACES | {"class_declaration", "enum_declaration", "record_declaration"}

_KEYWORDS = [re.compile(rb"%b\b" % word) for word in b"new class record interface enum".split()]
_ALWAYS_ENTERED = ("enum_body_declarations", "enum_constant", "class_body")
_BASE_LISTS = ("superclass", "super_interfaces", "extends_interfaces")
_IMPORT = re.compile(r"import\s+(?:static\s+)?([\w.$]+\*?)\s*;")
_TEST_ANNOTATIONS = re.compile(
    r"(Parameterized|Repeated)?Test|Test(Factory|Template)|(Before|After)(Each|All|Class|Method)"
)
_BLANK_DOC = re.compile(r"[/*\s]*")


class _Scope(NamedTuple):
    prefix: str = ""
    kind: str = ""
    visibility: str = "public"
    variables: tuple[str, ...] = ()
    exempt: str = ""


class _Header(NamedTuple):
    name: str
    line: int
    visibility: str
    static: bool
    annotations: tuple[str, ...]
    doc: Doc | None
    exempt: str  # holds for everything inside too
    comment_in_the_way: str


def outline(path: str, text: Text, root: Node) -> Outline:
    """List a file's definitions in source order."""
    reader = _Reader(text, root)
    may_nest = containment(_class_bodies(text, root))
    pending: list[tuple[Node, _Scope, list[Node]]] = [(root, _Scope(), [])]
    while pending:
        node, scope, comments = pending.pop()
        if node.type in TYPES:
            scope, node = reader.define_type(node, scope, comments), field(node, "body")
        elif node.type in METHODS:
            scope = reader.define_method(node, scope, comments)
            if not may_nest(node):
                continue
        elif node.type == "class_body":  # anonymous, or an enum constant's
            scope = scope._replace(kind="", exempt=scope.exempt or NESTED)
        inside, comments = [], []
        for child in node.named_children:
            kind = child.type
            if kind in COMMENTS:
                comments.append(child)
                continue
            if kind in METHODS or kind in TYPES or kind in _ALWAYS_ENTERED or may_nest(child):
                inside.append((child, scope, comments))
            comments = []
        pending += reversed(inside)
    classes, methods = tuple(reader.classes), tuple(reader.methods)
    generated = is_generated(text.data, classes[0].start if classes else len(text.data))
    imports = tuple(reader.imports.items())
    return Outline(path, "java", reader.package, None, classes, methods, generated, imports=imports)


def _class_bodies(text: Text, root: Node) -> Iterator[int]:
    """Yield an offset within each class, named or not. Code without one need not be walked."""
    for keyword in _KEYWORDS:
        for found in keyword.finditer(text.data):
            if node := root.named_descendant_for_byte_range(*found.span()):
                creates = node.type == "object_creation_expression"
                if node.type in TYPES or (creates and text.data[node.end_byte - 1] == ord("}")):
                    yield found.start()


class _Reader:
    def __init__(self, text: Text, root: Node) -> None:
        self.text = text
        self.markers = SkipMarkers(text, root)
        self.classes: list[Class] = []
        self.methods: list[Method] = []
        self.package = ""
        self.imports: dict[str, str] = {}
        for node in root.named_children:
            if node.type == "package_declaration":
                self.package = text_of(operands(node)[-1], text)
            elif node.type == "import_declaration" and (m := _IMPORT.match(text_of(node, text))):
                self.imports[m[1] if m[1].endswith("*") else m[1].rpartition(".")[2]] = m[1]

    def define_type(self, node: Node, scope: _Scope, comments: list[Node]) -> _Scope:
        """Record a type, and return the scope of its members."""
        head = self._header(node, scope, comments)
        span, reason = (node.start_byte, node.end_byte), head.exempt or head.comment_in_the_way
        self.classes.append(
            Class(head.name, head.visibility, head.line, *span, head.doc, self._bases(node), reason)
        )
        variables = scope.variables + signature.type_parameters(node, self.text)
        return _Scope(f"{head.name}.", node.type, head.visibility, variables, head.exempt)

    def define_method(self, node: Node, scope: _Scope, comments: list[Node]) -> _Scope:
        """Record a method, and return the scope of its body."""
        text, start, end = self.text, node.start_byte, node.end_byte
        head = self._header(node, scope, comments)
        kind = "function" if head.static else "method"
        kind = "constructor" if node.type in _CONSTRUCTORS else kind
        variables = scope.variables + signature.type_parameters(node, text)
        types = [signature.erased(p.type) for p in signature.parameters(node, text)]
        overload = tuple("?" if name.rstrip("[]") in variables else name for name in types)
        reason = (
            head.exempt or head.comment_in_the_way or self._annotation_exemption(head.annotations)
        )
        lines = head.line, text.line_of(start), text.line_of(end - 1)
        self.methods.append(
            Method(
                head.name, kind, head.visibility, *lines, start, end,
                head.doc, head.annotations, overload, reason,
            )
        )  # fmt: skip
        return _Scope(f"{head.name}.", "", head.visibility, variables, head.exempt or NESTED)

    def _header(self, node: Node, scope: _Scope, comments: list[Node]) -> _Header:
        text, name, body = self.text, field(node, "name"), node.child_by_field_name("body")
        visibility = "public" if scope.kind in _INTERFACES else "package"
        if scope.kind == "enum_declaration" and node.type in _CONSTRUCTORS:
            visibility = "private"
        annotations = []
        modifiers = node.child(0)
        parts = modifiers.children if modifiers and modifiers.type == "modifiers" else []
        for part in parts:
            if part.type in VISIBILITIES:
                visibility = part.type
            elif part.type.endswith("annotation"):
                annotations.append(text_of(field(part, "name"), text).rpartition(".")[2])
        exempt = "generated" if "Generated" in annotations else scope.exempt
        doc, in_the_way = self._doc(node, name, comments)
        if self.markers.present and self.markers.cover(
            doc.start if doc else node.start_byte, body.start_byte if body else node.end_byte - 1
        ):
            exempt = SKIPPED
        return _Header(
            scope.prefix + text_of(name, text),
            text.line_of(name.start_byte),
            narrowest(visibility, scope.visibility),
            any(part.type == "static" for part in parts),
            tuple(annotations),
            doc,
            exempt,
            in_the_way,
        )

    def _doc(self, node: Node, name: Node, comments: list[Node]) -> tuple[Doc | None, str]:
        """Return the Javadoc, or else why a comment that is there rules out a new one."""
        for comment in reversed(comments):
            if self._is_javadoc(comment):
                doc = self.text.doc(comment.start_byte, comment.end_byte)
                return (None, EMPTY_DOC) if _BLANK_DOC.fullmatch(doc.raw) else (doc, "")
        if comments and re.match(r"///(?!/)", text_of(comments[-1], self.text)):
            return None, LINE_DOC
        if self.text.data.find(b"/**", node.start_byte, name.start_byte) >= 0:
            before_name = descend(node, lambda part: part.start_byte < name.start_byte)
            if any(self._is_javadoc(n) for n in before_name if n.start_byte < name.start_byte):
                return None, MISPLACED_DOC
        return None, ""

    def _is_javadoc(self, node: Node) -> bool:
        opening = self.text.data[node.start_byte : node.start_byte + 4]
        return node.type == "block_comment" and opening[:3] == b"/**" and opening != b"/**/"

    def _bases(self, node: Node) -> tuple[str, ...]:
        bases = []
        for clause in node.named_children:
            for listed in operands(clause) if clause.type in _BASE_LISTS else ():
                for base in operands(listed) if listed.type == "type_list" else [listed]:
                    written = signature.raw_type(signature.type_text(base, self.text))
                    first, dot, rest = written.partition(".")
                    bases.append(self.imports.get(first, first) + dot + rest)
        return tuple(bases)

    def _annotation_exemption(self, annotations: tuple[str, ...]) -> str:
        for name in annotations:
            hook = name in ("Before", "After")  # JUnit 4's, and AspectJ's
            if _TEST_ANNOTATIONS.fullmatch(name) or (hook and b"org.junit" in self.text.data):
                return "test"
        return "override: marked with @Override" if "Override" in annotations else ""

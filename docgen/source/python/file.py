"""A parsed Python file."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from tree_sitter import Node

from docgen.errors import FileProblem
from docgen.patterns import late
from docgen.source.python import outline, parsing
from docgen.source.python.imports import Imports
from docgen.source.records import Class, Edit, Method, Outline
from docgen.source.trees import field, node_at

if TYPE_CHECKING:  # `coverage` needs no facts
    from docgen.source.facts import Declared, Facts
    from docgen.source.variables import Variables

_TYPE_COMMENT = late(rb"[ \t]*#[ \t]*type:(?![ \t]*ignore)")
_PRAGMA = late(rb"#[ \t]*(?:noqa|type:|pragma|pylint:|pyright:|ty:)[^\r\n]*")
_DEFINITION = late(rb"@|(?:async\s+)?def\s|class\s")
_BEFORE_ONE_LINE_BODY = late(rb"(?:[ \t\f]|\\\r?\n)*")


class File:
    """Implements `SourceFile` for Python."""

    def __init__(self, path: str, raw: bytes) -> None:
        """Parse `raw`, the bytes of the file at `path`."""
        self.text = parsing.decode(raw)
        self.root = parsing.parse(self.text)
        self._imports = Imports(path, self.text, self.root)
        self.bare_outline = outline.outline(path, self.text, self.root, self._imports)

    @cached_property
    def outline(self) -> Outline:
        """The definitions, with those exempted whose docstring the file reads as it runs."""
        from docgen.source.python import runtime_docs

        return runtime_docs.mark(self.bare_outline, self.text, self.root, self._imports)

    def facts(self, method: Method) -> "Facts":
        """Work out what a method of this file takes, returns, raises and changes."""
        from docgen.source.python.facts import facts

        found = facts(method, self._node(method), self.text)
        code = self.text.slice(method.start, method.end)
        return found._replace(constants=self.variables.used_by(code, method.name))

    def class_facts(self, definition: Class) -> "Facts | None":
        """Return the signature that a data class gets from its fields."""
        from docgen.source.python.facts import class_facts

        found = class_facts(self._node(definition), definition.start, self.text)
        if found is None:
            return None
        defaults = " ".join(p.default.text for p in found.parameters if p.default)
        return found._replace(constants=self.variables.used_by(defaults, definition.name))

    def fields(self, definition: Class) -> "list[Declared]":
        """Return the fields of a class, with their comments and first values."""
        from docgen.source.python.fields import declared

        return list(declared(self._node(definition), self.text))

    @cached_property
    def variables(self) -> "Variables":
        """The constants and fields."""
        from docgen.source.python.facts import variables

        return variables(self.root, self.text)

    def validate(self) -> None:
        """Raise FileProblem if this is not Python; tree-sitter lets some errors pass."""
        parsing.validate(self.text)

    def comment_indent(self, definition: Method | Class) -> str:
        """Return the indent of the body, or the one it will get when it moves off the header."""
        colon, body = self._colon_and_body(definition)
        if not self._on_one_line(colon, body):
            return self.text.indent_at(body)
        outer = self.text.indent_at(definition.start)
        return outer + ("\t" if "\t" in outer else outer[:4] or "    ")

    def insertion(self, definition: Method | Class, lines: Sequence[str]) -> Edit:
        """Put the docstring under the header and its type comment. A one-line body moves down."""
        text = self.text
        colon, body = self._colon_and_body(definition)
        newline, indent = text.newline_at(colon), self.comment_indent(definition)
        docstring = "".join((indent + line if line else "") + newline for line in lines)
        # Formatters want a blank line after a class's docstring, and before a definition.
        gap = newline * bool(isinstance(definition, Class) or _DEFINITION.match(text.data, body))
        if self._on_one_line(colon, body):
            # A linter's pragma may be meant for the header or for the body, so each keeps it.
            line_end = text.line_span(text.line_of(body))[1]
            pragma = _PRAGMA.search(text.data, self._last_token_end(definition), line_end)
            kept = f"  {pragma[0].decode()}" if pragma else ""
            return Edit(colon, body, kept + newline + docstring + gap + indent)
        header_end = text.line_of(colon - 1)
        above_body = range(header_end + 1, text.line_of(body))
        typed = [n for n in above_body if _TYPE_COMMENT.match(text.data, text.line_span(n)[0])]
        position = text.line_span(max([header_end, *typed]))[1]
        is_spaced = not text.slice(*text.line_span(text.line_of(position))).strip()
        return Edit(position, position, docstring + gap * (not is_spaced))

    def rewritten(self, edits: Sequence[Edit]) -> bytes:
        """Apply edits, and prove that the syntax tree differs in docstrings at most."""
        from docgen.source.python.equivalence import same_code

        raw = self.text.edited(edits)
        if not same_code(self.text, parsing.decode(raw)):
            raise FileProblem("the edit would have changed its code; please report this")
        return raw

    def _node(self, definition: Method | Class) -> Node:
        kinds = outline.DEFINITIONS | {"decorated_definition"}
        node = node_at(self.root, definition.start, definition.end, kinds)
        return node.child_by_field_name("definition") or node

    def _colon_and_body(self, definition: Method | Class) -> tuple[int, int]:
        """Return the offsets after the header's colon and of the first statement."""
        node = self._node(definition)
        first = outline.first_statement(field(node, "body"))
        if first is None:
            raise FileProblem(f"cannot parse line {definition.line}: {definition.name} has no body")
        colon = next(child for child in reversed(node.children) if child.type == ":")
        return colon.end_byte, first.start_byte

    def _on_one_line(self, colon: int, body: int) -> bool:
        return bool(_BEFORE_ONE_LINE_BODY.fullmatch(self.text.data, colon, body))

    def _last_token_end(self, definition: Method | Class) -> int:
        statements = field(self._node(definition), "body").children
        return next(node for node in reversed(statements) if node.type != "comment").end_byte

"""A parsed Java file."""

import re
from collections.abc import Sequence
from functools import cached_property

from docgen.errors import FileProblem
from docgen.patterns import late
from docgen.source.facts import Declared, Facts
from docgen.source.java import facts, outline, parsing
from docgen.source.records import Class, Edit, Method
from docgen.source.text import Text
from docgen.source.trees import node_at
from docgen.source.variables import Variables

_LITERAL_OR_COMMENT = late(
    rb'''("""(?:\\.|[^\\])*?""" | "(?:\\.|[^\\"\n])*+" | '(?:\\.|[^\\'\n])*+'
    | [^\s"'/]++ | /(?![/*]))
    | //[^\r\n]* | /\*.*?\*/ | (\S)''',
    re.VERBOSE | re.DOTALL,
)
# javac reads Unicode escapes first, even in comments: these would end one, or are malformed.
_UNSAFE_ESCAPE = late(rb"(?<!\\)(?:\\\\)*\\u++(?:002[aAfF]|(?![0-9a-fA-F]{4}))")
_VISIBLE = late(rb"\S")


class File:
    """Implements `SourceFile` for Java."""

    def __init__(self, path: str, raw: bytes) -> None:
        """Parse `raw`, the bytes of the file at `path`."""
        self.text = parsing.decode(raw)
        self.root = parsing.parse(self.text)
        self.outline = self.bare_outline = outline.outline(path, self.text, self.root)

    def facts(self, method: Method) -> Facts:
        """Work out what a method of this file takes, returns, raises and changes."""
        node = node_at(self.root, method.start, method.end, outline.METHODS)
        found = facts.facts(node, self.text)
        code = self.text.slice(method.start, method.end)
        return found._replace(constants=self.variables.used_by(code, method.name))

    def class_facts(self, definition: Class) -> Facts | None:
        """Return the type parameters of a type, and the components of a record."""
        node = node_at(self.root, definition.start, definition.end, outline.TYPES)
        return facts.class_facts(node, self.text)

    def fields(self, definition: Class) -> list[Declared]:
        """Return the fields of a class, with their comments and first values."""
        from docgen.source.java.fields import declared

        return list(
            declared(node_at(self.root, definition.start, definition.end, outline.TYPES), self.text)
        )

    @cached_property
    def variables(self) -> Variables:
        """The constants and fields."""
        return facts.variables(self.root, self.text)

    def validate(self) -> None:
        """Do nothing: a Java file with any error in its tree was refused when it was parsed."""

    def comment_indent(self, definition: Method | Class) -> str:
        """Return the blanks that open the line on which a definition starts."""
        return self.text.indent_at(definition.start)

    def insertion(self, definition: Method | Class, lines: Sequence[str]) -> Edit:
        """Put the comment directly before the definition's first annotation or modifier."""
        text, start = self.text, definition.start
        newline, indent = text.newline_at(start), self.comment_indent(definition)
        comment = (newline + indent).join(lines)
        shares_its_line = _VISIBLE.search(text.data, text.line_span(text.line_of(start))[0], start)
        return Edit(start, start, comment + (" " if shares_its_line else newline + indent))

    def rewritten(self, edits: Sequence[Edit]) -> bytes:
        """Apply edits, and prove that the file's tokens are the same as before."""
        raw = self.text.edited(edits)
        after = Text(raw, self.text.encoding)
        unsafe = any(_UNSAFE_ESCAPE.search(edit.text.encode()) for edit in edits)
        if unsafe or _tokens(after) != _tokens(self.text):
            raise FileProblem("the edit would have changed its code; please report this")
        return raw


def _tokens(text: Text) -> list[tuple[bytes, bytes]]:
    """Split the source at blanks and comments; literals stay whole."""
    return [token for token in _LITERAL_OR_COMMENT.findall(text.data) if token != (b"", b"")]

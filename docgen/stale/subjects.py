"""Which code each comment of a file speaks of."""

from collections import defaultdict
from functools import cached_property

from docgen.comments.model import Comment
from docgen.comments.read import read
from docgen.source.facts import Facts
from docgen.source.languages import SourceFile
from docgen.source.records import Class, Method

Definition = Method | Class


class Subjects:
    """A parsed file that looks up its definitions, and works out each one's facts once."""

    def __init__(self, source: SourceFile) -> None:
        """Wrap a parsed file."""
        self.source = source
        self.outline = source.outline
        self.language = source.outline.language
        self._facts: dict[int, Facts | None] = {}

    @cached_property
    def methods(self) -> dict[str, list[Method]]:
        """The methods by their simple names."""
        found = defaultdict(list)
        for method in self.outline.methods:
            found[method.simple_name].append(method)
        return dict(found)

    @cached_property
    def classes(self) -> dict[str, Class]:
        """The classes by their simple names."""
        return {found.name.rpartition(".")[2]: found for found in self.outline.classes}

    @property
    def documented(self) -> list[Definition]:
        """The classes and methods that have a comment."""
        definitions: list[Definition] = [*self.outline.classes, *self.outline.methods]
        return [definition for definition in definitions if definition.doc]

    def member(self, owner: str, name: str) -> list[Method]:
        """Return the methods of a name that a class itself defines."""
        return [method for method in self.methods.get(name, ()) if method.owner == owner]

    def code_behind(self, definition: Definition) -> Definition:
        """Return what a comment is held against: for a Python class, its constructor."""
        if isinstance(definition, Method) or self.language != "python":
            return definition
        found = self.member(definition.name, "__new__") + self.member(definition.name, "__init__")
        inside = [method for method in found if definition.start < method.start < definition.end]
        return inside[-1] if inside else definition

    def facts(self, definition: Definition) -> Facts | None:
        """Return the facts that a definition's comment is held against, if there are any."""
        code = self.code_behind(definition)
        if code.start not in self._facts:
            source = self.source
            found = source.facts(code) if isinstance(code, Method) else source.class_facts(code)
            self._facts[code.start] = found
        return self._facts[code.start]


def comment_of(definition: Definition) -> Comment:
    """Read a comment. What a class's says of results is not about its constructor."""
    comment = read(definition.doc.raw) if definition.doc else Comment("")
    if isinstance(definition, Method) and definition.kind != "constructor":
        return comment
    return comment._replace(
        tags=tuple(t for t in comment.tags if t.kind not in ("return", "yield"))
    )

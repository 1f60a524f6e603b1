"""Which code each comment of a file speaks of."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from typing import TypeVar

from docgen.comments.model import Comment
from docgen.comments.read import as_property, read
from docgen.errors import FileProblem
from docgen.patterns import late
from docgen.source.facts import Facts
from docgen.source.languages import SourceFile
from docgen.source.records import Class, Method

Definition = Method | Class
_T = TypeVar("_T")

_REMARK = {
    "python": late(r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|#.*"""),
    "java": late(r"""("(?:\\.|[^"\\\n])*"|'\\?.')|//.*|/\*(?s:.*?)\*/"""),
}
_SET_ON_SELF = re.compile(rb"\bself\.(\w+)(?= *(?:[:,][^=\n()]{0,99})?=(?!=))")
_IMPORT = late(r"(?m)^[ \t]*(?:from \S+ )?import (\([^()]*\)|.*)")


class Subjects:
    """A parsed file that looks up its definitions, and works out each one's facts once."""

    def __init__(self, source: SourceFile) -> None:
        """Wrap a parsed file."""
        self.source = source
        self.outline = source.bare_outline
        self.language = self.outline.language
        self._facts: dict[int, Facts | None] = {}

    @cached_property
    def methods(self) -> dict[str, list[Method]]:
        """The methods by their simple names."""
        return _grouped((method.simple_name, method) for method in self.outline.methods)

    @cached_property
    def classes(self) -> dict[str, Class]:
        """The classes by their simple names."""
        return {found.name.rpartition(".")[2]: found for found in self.outline.classes}

    @cached_property
    def defined(self) -> set[str]:
        """The dotted names of the classes, methods, constants and fields."""
        definitions: list[Definition] = [*self.outline.classes, *self.outline.methods]
        names = {*(found.name for found in definitions), *self.source.variables.names}
        data = self.source.text.data
        for method in self.outline.methods if self.language == "python" else ():
            if method.kind != "function":
                fields = _SET_ON_SELF.findall(data, method.start, method.end)
                names.update(f"{method.owner}.{name.decode()}" for name in fields)
        return names

    @cached_property
    def code(self) -> str:
        """The source without comments of any kind."""
        text = self.source.text
        docs = filter(None, [self.outline.doc, *(found.doc for found in self.documented)])
        edges = [0, *sorted(edge for doc in docs for edge in (doc.start, doc.end)), len(text.data)]
        kept = "".join(map(text.slice, edges[::2], edges[1::2]))
        return _REMARK[self.language].sub(r"\1", kept)

    @cached_property
    def words(self) -> set[str]:
        """The words of the code."""
        return set(re.findall(r"[\w$]+", self.code))

    @cached_property
    def imported(self) -> set[str]:
        """The words of the import statements."""
        return set(re.findall(r"\w+", " ".join(_IMPORT.findall(self.code))))

    @property
    def documented(self) -> list[Definition]:
        """The classes and methods that have a comment."""
        definitions: list[Definition] = [*self.outline.classes, *self.outline.methods]
        return [definition for definition in definitions if definition.doc]

    def member(self, owner: str, name: str) -> list[Method]:
        """Return the methods of a name that a class itself defines."""
        return self._members.get(f"{owner}.{name}" if owner else name, [])

    @cached_property
    def _members(self) -> dict[str, list[Method]]:
        return _grouped((method.name, method) for method in self.outline.methods)

    @cached_property
    def variables_of(self) -> dict[str, list[str]]:
        """The dotted names of the constants and fields, by their class's dotted name."""
        return _grouped((name.rpartition(".")[0], name) for name in self.source.variables.names)

    @cached_property
    def lines_with(self) -> dict[str, list[str]]:
        """The distinct lines of `code` in which each word stands."""
        lines = dict.fromkeys(self.code.splitlines())
        return _grouped((word, line) for line in lines for word in set(re.findall(r"\w+", line)))

    def enclosing(self, definition: Definition | None) -> list[Class]:
        """Return the classes whose members a definition's comment can name, the nearest first."""
        names = definition.name.split(".") if definition else []
        scopes = reversed([*accumulate(names, "{}.{}".format)])
        return [self._classes[scope][-1] for scope in scopes if scope in self._classes]

    @cached_property
    def _classes(self) -> dict[str, list[Class]]:
        return _grouped((found.name, found) for found in self.outline.classes)

    def has_field(self, definition: Definition, name: str) -> bool:
        """Tell whether a name is defined by a class around a definition, or by the module."""
        scopes = ["", *(f"{owner.name}." for owner in self.enclosing(definition))]
        return any(scope + name in self.defined for scope in scopes)

    def is_decorated(self, owner: Class) -> bool:
        """Tell whether a decorator or an annotation may give a class more members."""
        return self.source.text.data.startswith(b"@", owner.start)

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

    def facts_if_any(self, definition: Definition) -> Facts | None:
        """Return the facts of a bystander, which fails no edit by being over a limit."""
        try:
            return self.facts(definition)
        except FileProblem:
            return None


def _grouped(items: Iterable[tuple[str, _T]]) -> dict[str, list[_T]]:
    found = defaultdict(list)
    for key, item in items:
        found[key].append(item)
    return dict(found)


def comment_of(definition: Definition) -> Comment:
    """Read a comment. What a class's says of results is not about its constructor."""
    comment = read(definition.doc.raw) if definition.doc else Comment("")
    if isinstance(definition, Method) and definition.kind == "property":
        return as_property(comment)
    if isinstance(definition, Method) and definition.kind != "constructor":
        return comment
    return comment._replace(
        tags=tuple(t for t in comment.tags if t.kind not in ("return", "yield"))
    )

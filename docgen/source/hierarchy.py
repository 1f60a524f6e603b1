"""Which class extends which, across the files of a project."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docgen.source.names import Names
from docgen.source.records import JAVA_PRIMITIVES, Class, Method, Outline


class Located(NamedTuple):
    """A class, and the file that defines it."""

    outline: Outline
    definition: Class


class Ancestry(NamedTuple):
    """What a class extends, directly or not."""

    classes: list[Located]  # those in the project, the nearest first
    outside: list[str]  # the names of those that are not


class Hierarchy:
    """Resolves base classes by name, the way that each language's imports would."""

    def __init__(self, outlines: Iterable[Outline]) -> None:
        """Index the outlines. A file's classes and methods are indexed when first asked for."""
        self.names = Names(list(outlines))
        self._classes: dict[str, dict[str, list[Located]]] = {}
        self._methods: dict[str, dict[str, list[Method]]] = {}
        self._parents: dict[tuple[str, int], list[Located | str]] = {}
        self._ancestries: dict[tuple[str, int], Ancestry] = {}

    def owner(self, outline: Outline, method: Method) -> Located | None:
        """Return the class whose body holds a method."""
        for located in self._classes_of(outline).get(method.owner, ()):
            if located.definition.start <= method.start < located.definition.end:
                return located
        return None

    def ancestry(self, child: Located) -> Ancestry:
        """Return everything that a class extends or implements."""
        key = child.outline.path, child.definition.start
        if key not in self._ancestries:
            line, outside, seen = [child], [], {key}
            for located in line:
                for parent in self._parents_of(located):
                    if isinstance(parent, str):
                        outside.append(parent)
                    elif (place := (parent.outline.path, parent.definition.start)) not in seen:
                        seen.add(place)
                        line.append(parent)
            self._ancestries[key] = Ancestry(line[1:], outside)
        return self._ancestries[key]

    def overridden(self, child: Located, method: Method) -> list[tuple[Located, Method]]:
        """Return the project's methods that a method of `child` overrides, the nearest first."""
        suffix = f".{method.simple_name}"
        return [
            (parent, other)
            for parent in self.ancestry(child).classes
            for other in self._methods_of(parent.outline).get(parent.definition.name + suffix, ())
            if child.outline.language == "python" or _java_overrides(method, other)
        ]

    def _classes_of(self, outline: Outline) -> dict[str, list[Located]]:
        if outline.path not in self._classes:
            index = self._classes[outline.path] = defaultdict[str, list[Located]](list)
            for definition in outline.classes:
                index[definition.name].append(Located(outline, definition))
        return self._classes[outline.path]

    def _methods_of(self, outline: Outline) -> dict[str, list[Method]]:
        if outline.path not in self._methods:
            index = self._methods[outline.path] = defaultdict[str, list[Method]](list)
            for method in outline.methods:
                index[method.name].append(method)
        return self._methods[outline.path]

    def _parents_of(self, child: Located) -> list[Located | str]:
        key = child.outline.path, child.definition.start
        if key not in self._parents:
            self._parents[key] = []  # broken code may make a class its own ancestor
            bases = child.definition.bases
            self._parents[key] = [next(self._meanings(base, child), base) for base in bases]
        return self._parents[key]

    def _meanings(self, base: str, child: Located) -> Iterator[Located]:
        """Yield the classes that a base's name can mean, the innermost scope's first."""
        outline, scope = child.outline, child.definition.name
        local, is_java, enclosing = self._classes_of(outline), outline.language == "java", []
        while scope:
            scope = scope.rpartition(".")[0]
            enclosing += local.get(scope, [])
            for located in reversed(local.get(f"{scope}.{base}" if scope else base, [])):
                earlier = located.definition.start < child.definition.start
                if earlier or (is_java and located.definition is not child.definition):
                    yield located
        if found := self.names.find_elsewhere(outline, base):
            yield from reversed(self._classes_of(found.outline).get(found.name, []))
        for outer in enclosing if is_java else ():  # a member type that an outer class inherits
            for parent in self.ancestry(outer).classes:
                yield from self._classes_of(parent.outline).get(
                    f"{parent.definition.name}.{base}", []
                )


def _java_overrides(method: Method, other: Method) -> bool:
    if other.kind != "method" or len(other.overload) != len(method.overload):
        return False
    pairs = zip(other.overload, method.overload, strict=True)
    return other.visibility != "private" and all(
        theirs == ours or (theirs == "?" and ours not in JAVA_PRIMITIVES) for theirs, ours in pairs
    )

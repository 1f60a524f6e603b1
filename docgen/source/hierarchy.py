"""Which class extends which, across the files of a project."""

import posixpath
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from docgen.source.records import Class, Method, Outline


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
        """Index the classes of the outlines."""
        self._by_name: dict[tuple[str, str], list[Located]] = defaultdict(list)
        self._methods: dict[str, dict[str, list[Method]]] = {}
        self._ancestries: dict[tuple[str, int], Ancestry] = {}
        self._imported: dict[tuple[str, str], Located | None] = {}
        for outline in outlines:
            for definition in outline.classes:
                simple, located = definition.name.rpartition(".")[2], Located(outline, definition)
                self._by_name[outline.path, simple].append(located)
                self._by_name[outline.language, simple].append(located)

    def owner(self, outline: Outline, method: Method) -> Located | None:
        """Return the class whose body holds a method."""
        name = method.owner
        for located in self._by_name.get((outline.path, name.rpartition(".")[2]), ()):
            if (
                located.definition.name == name
                and located.definition.start <= method.start < located.definition.end
            ):
                return located
        return None

    def ancestry(self, child: Located) -> Ancestry:
        """Return everything that a class extends or implements."""
        key = child.outline.path, child.definition.start
        if key not in self._ancestries:
            line, outside, seen = [child], [], {key}
            for located in line:
                for base in located.definition.bases:
                    if not (parent := self._resolve(base, located)):
                        outside.append(base)
                    elif (place := (parent.outline.path, parent.definition.start)) not in seen:
                        seen.add(place)
                        line.append(parent)
            self._ancestries[key] = Ancestry(line[1:], outside)
        return self._ancestries[key]

    def overridden(self, child: Located, method: Method) -> list[tuple[Located, Method]]:
        """Return the project's methods that a method of `child` overrides, the nearest first."""
        return [
            (parent, other)
            for parent in self.ancestry(child).classes
            for other in self._named(
                parent.outline, f"{parent.definition.name}.{method.simple_name}"
            )
            if len(other.overload) == len(method.overload)
            and all(a in (b, "?") for a, b in zip(other.overload, method.overload, strict=True))
        ]

    def _named(self, outline: Outline, name: str) -> list[Method]:
        if outline.path not in self._methods:
            self._methods[outline.path] = defaultdict(list)
            for method in outline.methods:
                self._methods[outline.path][method.name].append(method)
        return self._methods[outline.path].get(name, [])

    def _resolve(self, base: str, child: Located) -> Located | None:
        outline, simple = child.outline, base.rpartition(".")[2]
        for local in reversed(self._by_name.get((outline.path, simple), [])):
            if local.definition is not child.definition and _ends_with(local.definition.name, base):
                return local
        key = outline.path.rpartition("/")[0], base
        if not (found := self._imported.get(key)) or found.outline is outline:
            named = self._by_name.get((outline.language, simple), [])
            rated = [
                (_fit(base, outline, c), n) for n, c in enumerate(named) if c.outline is not outline
            ]
            (fit, _), best = max(rated, default=((0, 0), 0))
            sure = fit > 1 or (fit == 1 and len(rated) == 1)
            found = self._imported[key] = named[best] if sure else None
        return found


def _ends_with(dotted: str, tail: str) -> bool:
    return f".{dotted}".endswith(f".{tail}")


def _fit(base: str, user: Outline, candidate: Located) -> tuple[int, int]:
    """Rate how surely `base` means the candidate, and how near its file is."""
    module, name = candidate.outline.module, candidate.definition.name
    package, _, simple = base.rpartition(".")
    nearness = len(posixpath.commonpath([user.path, candidate.outline.path]))
    if user.language == "java":
        if _ends_with(name, base):  # not imported by name: in the same package, or by a wildcard
            return 3 if module == user.module else 1, nearness
        return 3 * (f"{module}.{name}" == base), nearness
    if package and (_ends_with(f"{module}.{name}", base) or _ends_with(base, f"{module}.{name}")):
        return 3, nearness
    if name != simple:
        return 0, 0
    if package and f".{package}." in f".{module}.":  # re-exported by a package that holds it
        return 2, nearness
    return int(not package or f".{package.partition('.')[0]}." in f".{module}."), nearness

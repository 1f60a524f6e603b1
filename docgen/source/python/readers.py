"""Docstrings that are read at run time by a base class, or by another file of the project."""

from collections.abc import Sequence
from functools import cached_property

from docgen.source.hierarchy import Hierarchy, Located
from docgen.source.python import frameworks
from docgen.source.records import READ_AT_RUN_TIME, Class, Method, Outline

_FIELD_BASES = ("Enum", "Flag", "TypedDict", "NamedTuple", "Choices")


class Readers:
    """Answers why a docstring is read at run time, or "" if nothing is known to read it."""

    def __init__(self, outlines: Sequence[Outline], hierarchy: Hierarchy) -> None:
        """Follow each file's reads to the definitions that they mean."""
        self._outlines = [outline for outline in outlines if outline.language == "python"]
        self._hierarchy = hierarchy
        self._find = hierarchy.names.find
        self._readers = {
            name.rpartition(".")[2] for outline in self._outlines for name in outline.doc_readers
        } - {"__init__", "__call__"}
        self._read = {
            (found.outline.path, found.name)
            for outline in self._outlines
            for name in (
                *outline.docs_read,
                *(name for callee, name in outline.handed_over if self._is_reader(outline, callee)),
            )
            if (found := self._find(outline, name))
        }
        classes = (definition for outline in self._outlines for definition in outline.classes)
        self._prefixes = (
            *frameworks.METHOD_PREFIXES,
            *{p for c in classes for p in c.reads_docs_of},
        )
        self._read_files = {path for path, _ in self._read}

    def of_method(self, outline: Outline, method: Method, owner: Located | None) -> str:
        """Judge a function, or a method of `owner`."""
        if outline.path in self._read_files and self._is_named(outline, method):
            return READ_AT_RUN_TIME
        if method.decorators and self._has_reading_decorator(outline, method):
            return READ_AT_RUN_TIME
        if not owner or not (name := method.simple_name).startswith(self._prefixes):
            return ""
        ancestry = self._hierarchy.ancestry(owner)
        for located in (owner, *ancestry.classes):
            if name.startswith(located.definition.reads_docs_of):
                return READ_AT_RUN_TIME
        return _worded(frameworks.method_use(name, ancestry.outside))

    def of_class(self, located: Located) -> str:
        """Judge a class."""
        outline, definition = located
        ancestry = self._hierarchy.ancestry(located)
        if use := frameworks.class_use(ancestry.outside):
            return _worded(use)
        if (outline.path, definition.name) in self._in_schemas:
            return _worded(frameworks.SCHEMA)
        read = (
            self._is_named(outline, definition)
            or self._has_reading_decorator(outline, definition)
            or any(parent.definition.reads_own_doc for parent in (located, *ancestry.classes))
        )
        return READ_AT_RUN_TIME if read else ""

    def of_module(self, outline: Outline) -> str:
        """Judge the docstring at the top of a file."""
        return READ_AT_RUN_TIME if (outline.path, "") in self._read else ""

    def _is_named(self, outline: Outline, definition: Method | Class) -> bool:
        owner, dot, _ = definition.name.rpartition(".")
        return any(
            (outline.path, name) in self._read for name in (definition.name, f"{owner}{dot}*")
        )

    def _has_reading_decorator(self, outline: Outline, definition: Method | Class) -> bool:
        return any(self._is_reader(outline, decorator) for decorator in definition.decorators)

    def _is_reader(self, outline: Outline, callee: str) -> bool:
        """Tell whether a name is that of a function of the project that reads a docstring."""
        if callee.rpartition(".")[2] not in self._readers:
            return False
        if found := self._find(outline, callee):
            return found.name in found.outline.doc_readers or "." in found.name
        first = callee.partition(".")[0]  # an object whose class is unknown, or else a library
        return first not in _packages(outline) or self._hierarchy.names.is_own(first)

    @cached_property
    def _in_schemas(self) -> set[tuple[str, str]]:
        """The enums and records that a file with models or routes can use as a field's type."""
        pending = [o for o in self._outlines if _packages(o) & frameworks.SCHEMA_PACKAGES]
        if pending:
            pending += [o for o in self._outlines if self._defines_a_model(o)]
        found: set[tuple[str, str]] = set()
        seen: set[str] = set()
        while pending:
            outline = pending.pop()
            if outline.path in seen:
                continue
            seen.add(outline.path)
            for located in self._visible_classes(outline):
                outside = self._hierarchy.ancestry(located).outside
                is_record = any(d.endswith("dataclass") for d in located.definition.decorators)
                if is_record or any(base.endswith(_FIELD_BASES) for base in outside):
                    found.add((located.outline.path, located.definition.name))
                    if not any(base.endswith(("Enum", "Flag")) for base in outside):
                        pending.append(located.outline)
        return found

    def _defines_a_model(self, outline: Outline) -> bool:
        ancestries = (self._hierarchy.ancestry(Located(outline, c)) for c in outline.classes)
        return any(frameworks.class_use(a.outside) == frameworks.SCHEMA for a in ancestries)

    def _visible_classes(self, outline: Outline) -> list[Located]:
        places = [
            (outline, ""),
            *filter(None, (self._find(outline, n) for _, n in outline.imports)),
        ]
        return [
            Located(source, definition)
            for source, name in places
            for definition in source.classes
            if name in ("", "*", definition.name)
        ]


def _packages(outline: Outline) -> set[str]:
    return {target.partition(".")[0] for _, target in outline.imports}


def _worded(use: str) -> str:
    return f"{READ_AT_RUN_TIME}: {use}" if use else ""

"""Which methods should have a comment. `annotate` and `coverage` share this one answer."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from docgen.comments.read import read
from docgen.settings import Settings
from docgen.source.hierarchy import Hierarchy, Located
from docgen.source.records import READ_AT_RUN_TIME, VISIBILITIES, Class, Method, Outline
from docgen.workspace.kinds import is_test

INHERITS = "override: inherits its doc"


class Policy:
    """Judges the methods of a project, all of whose files it is given."""

    def __init__(self, outlines: Sequence[Outline], settings: Settings) -> None:
        """Index what reaches across files: base classes, and reads of docstrings."""
        self.hierarchy = Hierarchy(outlines)
        self._settings = settings
        self._visible = VISIBILITIES[: VISIBILITIES.index(settings.visibility) + 1]
        self._read = {_tail(name) for outline in outlines for name in outline.docs_read}
        self._readers = {name.rpartition(".")[2] for o in outlines for name in o.doc_readers}

    def file_exemption(self, outline: Outline) -> str:
        """Return why a whole file is left alone, or ""."""
        if outline.generated:
            return "generated file"
        return "test" if not self._settings.include_tests and is_test(outline.path) else ""

    def exemption(self, outline: Outline, method: Method) -> str:
        """Return why a method needs no comment of its own, or "" if it should have one."""
        reason = self._own_exemption(outline, method)
        owner = None if reason else self.hierarchy.owner(outline, method)
        if not owner:
            return reason
        if method.kind == "constructor":
            covered = outline.language == "python" and _lists_parameters(owner)
            return "the class docstring documents its parameters" if covered else ""
        return self._inherited_exemption(owner, method)

    def class_exemption(self, outline: Outline, definition: Class) -> str:
        """Return why a class needs no comment of its own, or "" if it should have one."""
        if reason := definition.exempt or self._hidden(definition.visibility):
            return reason
        if outline.language != "python":
            return ""
        ancestry = self.hierarchy.ancestry(Located(outline, definition))
        family = [definition, *(parent.definition for parent in ancestry.classes)]
        if any(base.startswith(("pydantic", "enum.")) for base in ancestry.outside):
            return f"{READ_AT_RUN_TIME}: schema description"
        named = _tail(f"{outline.module}.{definition.name}") in self._read
        return READ_AT_RUN_TIME if named or any(c.reads_own_doc for c in family) else ""

    def module_exemption(self, outline: Outline) -> str:
        """Return why a file needs no comment at its top, or "" if it should have one."""
        if outline.language != "python":
            return "Java has no module comment"
        return outline.exempt or (READ_AT_RUN_TIME if _tail(outline.module) in self._read else "")

    def _hidden(self, visibility: str) -> str:
        if visibility in self._visible:
            return ""
        return "package-private" if visibility == "package" else visibility

    def _own_exemption(self, outline: Outline, method: Method) -> str:
        if method.exempt and not (method.exempt == "test" and self._settings.include_tests):
            return method.exempt
        if method.visibility not in self._visible:
            return "package-private" if method.visibility == "package" else method.visibility
        if outline.language != "python":
            return ""
        decorated = any(name.rpartition(".")[2] in self._readers for name in method.decorators)
        return (
            READ_AT_RUN_TIME
            if decorated or _tail(f"{outline.module}.{method.name}") in self._read
            else ""
        )

    def _inherited_exemption(self, owner: Located, method: Method) -> str:
        language, name = owner.outline.language, method.simple_name
        outside = self.hierarchy.ancestry(owner).outside
        if language == "python":
            if name.startswith("do_") and any(base.endswith("Cmd") for base in outside):
                return f"{READ_AT_RUN_TIME}: command help"
            if name.startswith("test") and any(base.endswith("TestCase") for base in outside):
                return f"{READ_AT_RUN_TIME}: test description"
        elif method.kind == "function":
            return ""
        else:
            outside = ["Object", *(base.rpartition(".")[2] for base in outside)]
            name = f"{name}/{len(method.overload)}"
        if any(name in _standard_library().get(f"{language}:{base}", ()) for base in outside):
            return INHERITS
        for parent, other in self.hierarchy.overridden(owner, method):
            exempt = self.file_exemption(parent.outline) or self._own_exemption(
                parent.outline, other
            )
            if other.doc or not exempt or exempt.startswith("override"):
                return INHERITS
        return ""


def _tail(dotted: str) -> tuple[str, ...]:
    """Keep the last two parts, which stay the same whatever folder the imports start from."""
    return tuple(dotted.split(".")[-2:])


def _lists_parameters(owner: Located) -> bool:
    doc = owner.definition.doc
    return bool(doc and read(doc.raw).tagged("param", "keyword"))


@cache
def _standard_library() -> dict[str, frozenset[str]]:
    rows = Path(__file__).with_name("inherited.txt").read_text("utf-8").splitlines()
    return {base: frozenset(names) for base, *names in map(str.split, rows) if base != "#"}

"""Which definitions should have a comment. `annotate` and `coverage` share this one answer."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from docgen.settings import Settings
from docgen.source.hierarchy import Hierarchy, Located
from docgen.source.markers import SKIPPED
from docgen.source.python.readers import Readers
from docgen.source.records import LINE_DOC, NESTED, VISIBILITIES, Class, Method, Outline
from docgen.workspace.kinds import is_test

INHERITS = "override: inherits its doc"

_TEST = "test"
_TEST_PACKAGES = ("org.junit", "junit", "org.testng")
_OUT_OF_SCOPE = (NESTED, SKIPPED, "generated", _TEST)


class Policy:
    """Judges the definitions of a project, all of whose files it is given.

    Of a test file it needs the path alone, unless tests are included.
    """

    def __init__(self, outlines: Sequence[Outline], settings: Settings) -> None:
        """Index what reaches across files: base classes, and reads of docstrings."""
        self._settings = settings
        self._visible = VISIBILITIES[: VISIBILITIES.index(settings.visibility) + 1]
        self._tests = set() if settings.include_tests else _tests_among(outlines)
        product = [outline for outline in outlines if outline.path not in self._tests]
        self.hierarchy = Hierarchy(product)
        self._readers = Readers(product, self.hierarchy)

    def file_exemption(self, outline: Outline) -> str:
        """Return why a whole file is left alone, or ""."""
        if outline.path in self._tests:
            return _TEST
        return "generated file" if outline.generated else ""

    def out_of_scope(self, definition: Method | Class) -> str:
        """Return why no reader looks for a definition's comment, even if it has one, or ""."""
        if definition.exempt in _OUT_OF_SCOPE and (reason := self._stated(definition)):
            return reason
        return self._hidden(definition.visibility)

    def exemption(self, outline: Outline, method: Method) -> str:
        """Return why a method needs no comment of its own, or "" if it should have one."""
        if (method.exempt or method.visibility != "public") and (reason := self._own(method)):
            return reason
        owner = self.hierarchy.owner(outline, method)
        is_python = outline.language == "python"
        if is_python and (reason := self._readers.of_method(outline, method, owner)):
            return reason
        if not owner or method.kind == "function":
            return ""
        if method.kind == "constructor":
            covered = is_python and _lists_parameters(owner.definition)
            return "the class docstring documents its parameters" if covered else ""
        return INHERITS if self._inherits(owner, method) else ""

    def class_exemption(self, outline: Outline, definition: Class) -> str:
        """Return why a class needs no comment of its own, or "" if it should have one."""
        reason = self._own(definition)
        if reason or outline.language != "python":
            return reason
        if definition.name.endswith((".Meta", ".Config")) and not definition.bases:
            return "holds the options of its outer class"
        return self._readers.of_class(Located(outline, definition))

    def module_exemption(self, outline: Outline) -> str:
        """Return why a file needs no comment at its top, or "" if it should have one."""
        if outline.language != "python":
            return "Java has no module comment"
        return outline.exempt or self._readers.of_module(outline)

    def _own(self, definition: Method | Class) -> str:
        return self._stated(definition) or self._hidden(definition.visibility)

    def _hidden(self, visibility: str) -> str:
        if visibility in self._visible:
            return ""
        return "package-private" if visibility == "package" else visibility

    def _stated(self, definition: Method | Class) -> str:
        included = definition.exempt == _TEST and self._settings.include_tests
        return "" if included else definition.exempt

    def _inherits(self, owner: Located, method: Method) -> bool:
        """Tell whether a method overrides one that has a comment, or that should get one."""
        language, name = owner.outline.language, method.simple_name
        if language == "java":
            is_overload = name == "equals" and method.overload != ("Object",)
            name = "" if is_overload else f"{name}/{len(method.overload)}"
        elif not owner.definition.bases:
            return False
        if definers := _standard_library().get(name):
            outside = self.hierarchy.ancestry(owner).outside
            if language == "java":
                outside = ["Object", *(base.rpartition(".")[2] for base in outside)]
            if not definers.isdisjoint(outside):
                return True
        for parent, other in self.hierarchy.overridden(owner, method):
            exempt = self.file_exemption(parent.outline) or self._own(other)
            if other.doc or exempt in ("", LINE_DOC) or exempt.startswith("override"):
                return True
        return False


def _tests_among(outlines: Sequence[Outline]) -> set[str]:
    """Find the tests: by their paths, and where a path leaves it open, by what is in them."""
    tests = {o.path for o in outlines if is_test(o.path) or _holds_tests(o)}
    # A package named `test` may be a library for tests, as Django's is; then it holds none itself.
    folders = tuple({path[: at + 6] for path in tests if (at := path.find("/test/")) >= 0})
    return tests.union(
        o.path for o in outlines if "/test/" in o.path and o.path.startswith(folders)
    )


def _holds_tests(outline: Outline) -> bool:
    name, methods = outline.path.rpartition("/")[2], outline.methods
    if outline.language == "python":
        return name.startswith("test") and any(
            m.simple_name.startswith("test_") and (m.owner or name == "test.py") for m in methods
        )
    if "Test" not in name or not any(t.startswith(_TEST_PACKAGES) for _, t in outline.imports):
        return False
    return any(
        m.exempt == _TEST or (m.simple_name.startswith("test") and not m.overload) for m in methods
    )


def _lists_parameters(definition: Class) -> bool:
    raw = definition.doc.raw if definition.doc else ""
    if not re.search(r"[:@](?:par|arg|key|kwa|typ)|s(?::|:?\s+[-=]{3})", raw, re.IGNORECASE):
        return False  # which spares most runs the import of the readers
    from docgen.comments.read import read

    return bool(read(raw).tagged("param", "keyword"))


@cache
def _standard_library() -> dict[str, set[str]]:
    """Map a method's name to the base classes that document it."""
    definers = defaultdict(set)
    for row in Path(__file__).with_name("inherited.txt").read_text("utf-8").splitlines():
        base, *names = row.split()
        for name in names if base != "#" else ():
            definers[name].add(base.partition(":")[2])
    return definers

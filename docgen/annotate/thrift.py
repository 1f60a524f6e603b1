"""What a survey keeps of each file, made small: a monorepo has half a million methods."""

from collections import Counter
from collections.abc import Hashable
from typing import Any, TypeVar

from docgen.annotate.habits import Tally
from docgen.ensemble.records import Example
from docgen.source.records import Doc, Method, Outline

_T = TypeVar("_T", bound=Hashable)

_SOME_DOC = Doc("", 0, 0, 0)  # the policy asks only whether a method has one


class Thrift:
    """Drops comments that have been read, and keeps one copy of what many records repeat."""

    def __init__(self) -> None:
        """Start with nothing seen."""
        self._seen: dict[Any, Any] = {}

    def outline(self, outline: Outline) -> Outline:
        """Return an outline on which the policy judges as on the whole one."""
        classes = outline.classes
        if outline.language == "java":  # a Python class's comment can stand for its constructor's
            classes = tuple(c._replace(doc=c.doc and _SOME_DOC) for c in classes)
        return outline._replace(
            doc=outline.doc and _SOME_DOC,
            classes=classes,
            methods=tuple(map(self._method, outline.methods)),
            imports=tuple(map(self._shared, outline.imports)),
            docs_read=self._shared(outline.docs_read),
            doc_readers=self._shared(outline.doc_readers),
        )

    def examples(self, examples: list[Example]) -> list[Example]:
        """Return equal examples."""
        return [e._replace(parameters=tuple(map(self._shared, e.parameters))) for e in examples]

    def tally(self, tally: Tally) -> Tally:
        """Return an equal tally."""
        return Counter({self._shared(choice): count for choice, count in tally.items()})

    def _method(self, method: Method) -> Method:
        shared = self._shared
        return method._replace(
            kind=shared(method.kind),
            visibility=shared(method.visibility),
            doc=method.doc and _SOME_DOC,
            decorators=shared(method.decorators),
            overload=shared(method.overload),
            exempt=shared(method.exempt),
        )

    def _shared(self, value: _T) -> _T:
        first: _T = self._seen.setdefault(value, value)
        return first

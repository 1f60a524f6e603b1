"""Which definitions of a file are new or changed."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from docgen.errors import FileProblem
from docgen.source.languages import SourceFile, code_of, parse
from docgen.source.records import Class, Method

_D = TypeVar("_D", Method, Class)
_LAYOUT = re.compile(r"\s+|,(?=\s*[)\]}])")


class Changes(NamedTuple):
    """What is new or changed. To gain or lose a comment is a change; to reword one is not."""

    methods: list[Method]
    classes: list[Class]
    module: bool


def changes(source: SourceFile, old_raw: bytes | None) -> Changes:
    """Compare a file with its old bytes. All is new if there are none, or they do not parse."""
    new = source.outline
    try:
        old = None if old_raw is None else parse(new.path, old_raw)
    except FileProblem:
        old = None
    if old is None:
        return Changes(list(new.methods), list(new.classes), True)
    return Changes(
        _unmatched(source, new.methods, old, old.outline.methods, _code),
        _unmatched(source, new.classes, old, old.outline.classes, lambda _, __: ""),
        bool(new.doc) != bool(old.outline.doc),
    )


def _unmatched(
    source: SourceFile,
    definitions: Sequence[_D],
    old: SourceFile,
    old_definitions: Sequence[_D],
    code: Callable[[SourceFile, _D], str],
) -> list[_D]:
    """Pair definitions by name, then by code alone, which follows a renamed class."""
    known = Counter((d.name, bool(d.doc), code(old, d)) for d in old_definitions)
    keyed = [(d, (d.name, bool(d.doc), code(source, d))) for d in definitions]
    rest = [(d, key) for d, key in keyed if not _take(known, key)]
    moved = Counter(("", has_doc, body) for _, has_doc, body in known.elements() if body)
    return [d for d, (_, has_doc, body) in rest if not _take(moved, ("", has_doc, body))]


def _take(supply: Counter[tuple[str, bool, str]], key: tuple[str, bool, str]) -> bool:
    supply[key] -= 1
    return supply[key] >= 0


def _code(source: SourceFile, method: Method) -> str:
    return _LAYOUT.sub("", code_of(source, method)).replace("'", '"')

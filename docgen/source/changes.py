"""Which definitions of a file are new or changed."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar

from docgen.errors import FileProblem
from docgen.source.languages import SourceFile, code_of, parse
from docgen.source.records import Class, Method
from docgen.source.shapes import shape_of

_D = TypeVar("_D", Method, Class)
_METHOD_KEYS: tuple[Callable[[SourceFile, Method], Hashable], ...] = (
    lambda source, method: (method.name, code_of(source, method)),  # quick, and settles most
    lambda source, method: (method.name, shape_of(source, method)),
    shape_of,  # its class was renamed
)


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
        _unmatched(source, new.methods, old, old.outline.methods, _METHOD_KEYS),
        _unmatched(source, new.classes, old, old.outline.classes, [lambda _, found: found.name]),
        bool(new.doc) != bool(old.outline.doc),
    )


def _unmatched(
    source: SourceFile,
    definitions: Sequence[_D],
    old: SourceFile,
    old_definitions: Sequence[_D],
    keys: Sequence[Callable[[SourceFile, _D], Hashable]],
) -> list[_D]:
    """Pair definitions by each key in turn, and return the new ones that are left."""
    for key in keys:
        supply = defaultdict(list)
        for definition in old_definitions:
            supply[bool(definition.doc), key(old, definition)].append(definition)
        left = []
        for definition in definitions:
            if alike := supply[bool(definition.doc), key(source, definition)]:
                alike.pop()
            else:
                left.append(definition)
        definitions, old_definitions = left, [d for alike in supply.values() for d in alike]
    return list(definitions)

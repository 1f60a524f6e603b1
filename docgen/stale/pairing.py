"""Which definition before an edit is which definition after it."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from docgen.comments.words import overlap
from docgen.source.languages import code_of
from docgen.source.records import Method
from docgen.stale.subjects import Definition, Subjects

_WORD = re.compile(r"\w+")
_MOST_RIVALS = 20  # with one key; more are paired in order


class Placed(NamedTuple):
    """A definition, its file, and the name that the file has on both sides of the edit."""

    file: Subjects
    definition: Definition
    place: str

    @property
    def code(self) -> str:
        """Its source, without a method's own comment."""
        if isinstance(self.definition, Method):
            return code_of(self.file.source, self.definition)
        return self.file.source.text.slice(self.definition.start, self.definition.end)


class Pair(NamedTuple):
    """One definition, before and after."""

    old: Placed
    new: Placed


def _name(item: Placed) -> tuple[str, str]:
    owner, _, name = item.definition.name.rpartition(".")
    constructs = isinstance(item.definition, Method) and item.definition.kind == "constructor"
    return owner, "" if constructs else name


def _signature(item: Placed) -> Hashable:
    found = item.definition
    if not isinstance(found, Method):
        return ()
    return found.overload, tuple(d for d in found.decorators if d.endswith(("etter", "overload")))


def _words(item: Placed) -> str | None:
    """Return a comment's words, if they are enough to know it by."""
    doc = item.definition.doc
    words = _WORD.findall(doc.raw) if doc else []
    return " ".join(words) if len(words) > 2 and "inheritDoc" not in words else None


def _body(item: Placed) -> str | None:
    words = [word for word in _WORD.findall(item.code) if word != _name(item)[1]]
    return " ".join(words) if len(words) > 4 else None


# From the surest sign of identity to the weakest. A key with a None in it matches nothing.
_KEYS: tuple[Callable[[Placed], tuple[Hashable, ...]], ...] = (
    lambda i: (i.place, _name(i), _signature(i), (i.definition.doc and i.definition.doc.raw) or ""),
    lambda i: (i.place, _name(i), _signature(i), _words(i)),
    lambda i: (i.place, _name(i), _words(i)),  # an overload took the comment with it
    lambda i: (i.place, _name(i), _signature(i)),
    lambda i: (i.place, _name(i)),
    lambda i: (_name(i), _signature(i), _words(i)),  # moved to another file
    lambda i: (i.place, _name(i)[1], _words(i)),  # its class was renamed
    lambda i: (i.place, _name(i)[0], _words(i)),  # renamed
    lambda i: (_name(i)[1], _words(i)),
    lambda i: (i.place, _name(i)[0], _body(i)),
)


def placed(file: Subjects, place: str) -> list[Placed]:
    """List the classes and methods of a file."""
    definitions: list[Definition] = [*file.outline.classes, *file.outline.methods]
    return [Placed(file, definition, place) for definition in definitions]


def pairs(olds: Sequence[Placed], news: Sequence[Placed]) -> list[Pair]:
    """Pair definitions through moves, reordering, renames and changed signatures."""
    found: list[Pair] = []
    for key in _KEYS:
        if not olds or not news:
            break
        groups: dict[Hashable, tuple[list[Placed], list[Placed]]] = defaultdict(lambda: ([], []))
        for side, items in enumerate((olds, news)):
            for item in items:
                if None not in (value := key(item)):
                    groups[isinstance(item.definition, Method), item.file.language, value][
                        side
                    ].append(item)
        matched = [pair for group in groups.values() for pair in _matched(*group)]
        taken = {id(item) for pair in matched for item in pair}
        olds, news = ([item for item in side if id(item) not in taken] for side in (olds, news))
        found += matched
    return found


def _matched(olds: list[Placed], news: list[Placed]) -> list[Pair]:
    """Pair rivals for one key, those with the most alike code first."""
    if len(olds) * len(news) < 2 or max(len(olds), len(news)) > _MOST_RIVALS:
        return list(map(Pair, olds, news))
    words = {id(item): set(_WORD.findall(item.code)) for item in (*olds, *news)}
    rivals = [Pair(old, new) for old in olds for new in news]
    rivals.sort(key=lambda pair: -overlap(words[id(pair.old)], words[id(pair.new)]))
    found = []
    for pair in rivals:
        if id(pair.old) in words and id(pair.new) in words:
            found.append(pair)
            del words[id(pair.old)], words[id(pair.new)]
    return found

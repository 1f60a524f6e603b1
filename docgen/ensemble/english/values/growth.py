"""Locals that a loop fills, read as the comprehensions that they amount to."""

import re
from typing import NamedTuple

from docgen.ensemble.english.syntax import empty_kind
from docgen.ensemble.english.values.following import (
    MANY,
    UNKNOWN,
    Locals,
    call,
    followed,
    mentions,
)
from docgen.source.facts import Expr, Statement

_HOLDER = re.compile(r"\w*(List|Set|Map|Vector|Hashtable|StringBuilder|StringBuffer)")
_KINDS = {"Vector": "list", "Map": "map", "Hashtable": "map", "List": "list", "Set": "set"}


class Place(NamedTuple):
    """Where a statement stands."""

    tests: tuple[Expr, ...] = ()  # what holds there, leaving out that no earlier exit was taken
    loops: tuple[Expr, ...] = ()  # what the loops around it run over
    outer: int = 0  # how many of the tests were made before the outermost loop
    tried: bool = False

    def under(self, test: Expr) -> "Place":
        """Return the place within a further condition."""
        return self._replace(tests=(*self.tests, test))

    def inside(self, source: Expr) -> "Place":
        """Return the place within a further loop."""
        outer = self.outer if self.loops else len(self.tests)
        return self._replace(loops=(*self.loops, source), outer=outer)


class Growth:
    """What is added to each local that starts out empty, or as 0."""

    def __init__(self) -> None:
        """Start with no locals."""
        self._starts: dict[str, tuple[str, Place]] = {}
        self._added: dict[str, list[tuple[Expr, Place]]] = {}
        self._seen: set[str] = set()
        self._cut: list[Expr] = []

    def restart(self, name: str, value: Expr, place: Place) -> None:
        """Note an assignment. Only a local's first value is followed."""
        self.spoil(name)
        if name not in self._seen and not place.loops and (kind := _start(value)):
            self._starts[name] = kind, place
        self._seen.add(name)

    def spoil(self, name: str) -> None:
        """Give up on a local, which was changed in some other way."""
        self._starts.pop(name, None)
        self._added.pop(name, None)

    def is_holder(self, name: str) -> bool:
        """Tell a collection or a builder that is still followed."""
        return name in self._starts and self._starts[name][0] not in ("sum", "string")

    def grows(self, name: str, place: Place) -> bool:
        """Tell whether an addition to a local at some place can be followed."""
        return name in self._starts and bool(place.loops)

    def summand(self, name: str, value: Expr) -> Expr:
        """Return what `name += value` adds: the value, or to a collection all of its items."""
        return call(MANY, value) if self.is_holder(name) else value

    def add(self, name: str, element: Expr, place: Place) -> None:
        """Note an addition in a loop."""
        self._added.setdefault(name, []).append((element, place))

    def cut_short(self, source: Expr) -> None:
        """Note a loop that may be left early."""
        self._cut.append(source)

    def finished(self, held: Locals, place: Place) -> Locals:
        """Return the locals, with a comprehension for each that one loop has filled."""
        if place.loops or not self._added:
            return held
        wholes = {name: self._whole(name) for name in self._added}
        return {**held, **{name: w._replace(text=name) for name, w in wholes.items() if w}}

    def _whole(self, name: str) -> Expr | None:
        (kind, start), added = self._starts[name], self._added[name]
        element, place = added[0]
        source = place.loops[0]
        if source is UNKNOWN or any(other.loops[0] is not source for _, other in added):
            return None
        filters = place.tests[place.outer :]
        around = place.tests[len(start.tests) : place.outer]
        if not all(mentions(test, source) for test in around):
            return None
        if added[1:] or place.loops[1:] or place.tried or any(source is s for s in self._cut):
            element, filters = UNKNOWN, (UNKNOWN,)
        values = Expr("comprehension", "…", kind, (element, source, *filters))
        return call("sum", values._replace(value="generator")) if kind == "sum" else values


def _start(value: Expr) -> str:
    if value.kind == "number" and value.value == "0":
        return "sum"
    if value.kind == "string" and not value.value:
        return "string"
    found = _HOLDER.fullmatch(value.value) if value.kind == "new" else None
    if found and all(p.kind == "number" or p.value in ("size", "length") for p in value.parts):
        return _KINDS.get(found[1], "text")
    return empty_kind(value)


def addition(written: Expr, value: Expr) -> tuple[str, Expr]:
    """Return the local that a call adds to, and the element; many at once count as unknown."""
    if written.kind != "call" or written.parts[0].kind != "name":
        return "", UNKNOWN
    name, arguments = written.parts[0].text, value.parts[1:]
    if written.value in ("add", "append", "addElement") and len(arguments) == 1:
        return name, arguments[0]
    if written.value == "put" and len(arguments) == 2:
        return name, Expr("other", "…", "pair", arguments)
    many = written.value in ("addAll", "extend", "putAll", "update") and len(arguments) == 1
    return (name, call(MANY, arguments[0])) if many else ("", UNKNOWN)


def counted_over(
    loop: Statement, held: Locals
) -> tuple[Expr, dict[str, Expr], tuple[Statement, ...]]:
    """Read Java's loop over all indexes or over an iterator: the source, variables and body."""
    test, body = loop.expr, loop.body
    if (
        test.kind == "and"
        and len(test.parts) == 2
        and test.parts[0].parts[-1:]
        and test.parts[0].parts[-1].kind == "null"
    ):
        test = test.parts[1]  # `items != null && i < items.size()`
    if test.kind == "call" and test.value == "hasNext" and test.parts[0].text in held:
        name = test.parts[0].text
        if held[name].value == "iterator" and len(held[name].parts) == 1:
            source = held[name].parts[0]
            return source, {name: Expr("item", name, "iterator", (source,))}, body
    if test.kind == "compare" and test.value == "<" and body:
        name, limit, last = test.parts[0].text, followed(test.parts[1], held), body[-1]
        counts = (last.target.text, last.operator, last.expr.value) == (name, "+=", "1")
        whole = limit.value in ("size", "length") and len(limit.parts) == 1 and limit.parts[0].text
        if counts and whole and not limit.field and held.get(name, UNKNOWN).value == "0":
            source = limit.parts[0]
            return source, {name: Expr("item", name, "index", (source,))}, body[:-1]
    return UNKNOWN, {}, body

"""What assignments and calls do to a method's locals, and to what outlives it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from docgen.ensemble.english.commands.output import is_logging
from docgen.ensemble.english.syntax import empty_kind, unkeyed
from docgen.ensemble.english.values.following import (
    UNKNOWN,
    call,
    followed,
    labelled,
    mentions,
    origin,
    outdated,
    same,
    unknown,
)
from docgen.ensemble.english.values.growth import Growth, Place, addition
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Expr, Statement

Held = dict[str, Expr]

_CHECKS = re.compile(r"_*(check|assert|require|validate|verify|ensure)(?![a-z])|notNull|notEmpty")
_CONTAINERS = ("collection", "comprehension")
_ONLY_READ = frozenset(
    "all any bool enumerate isEmpty join len list max min set size sorted str sum tuple zip".split()
)
_MAKES = re.compile(r"[A-Z]|self$|_?(dict|list|set|copy|clone|deepcopy|defaultdict|_new__)$")
_NESTED_FUNCTION = re.compile(r"^([ \t]+)(?:async )?def .*\n((?:\1[ \t)].*\n?)*)", re.MULTILINE)


class Effect(NamedTuple):
    """A call that stands as a statement, or a store."""

    value: Expr
    place: Place
    target: Expr = ABSENT
    operator: str = ""


class State:
    """Applies one method's simple statements to what its locals hold."""

    def __init__(self, subject: Subject) -> None:
        """Note the names that nested functions use, and may change at any time."""
        self.effects: list[Effect] = []  # on what outlives the method
        self.changes: dict[str, list[Effect]] = {}  # made in place, by the name of the local
        self.values: list[Expr] = []  # all that is assigned to locals
        self.settled: list[Expr] = []  # what locals come to hold on every call
        self.growth = Growth()
        self._parameters = {parameter.name for parameter in subject.facts.parameters}
        nested = " ".join(body for _, body in _NESTED_FUNCTION.findall(subject.code))
        self._shared = set(re.findall(r"\w+", nested))

    def assign(self, statement: Statement, value: Expr, held: Held, place: Place) -> None:
        """Apply an assignment, whose value has been followed."""
        target, operator = statement.target, statement.operator
        self.hand_over(statement.expr, held)
        if target.kind == "name":
            self._bind(target.text, operator, value, held, place)
        elif target.kind == "collection":
            self._unpack(target, value, held, place)
        elif (
            operator == "="
            and target.kind == "index"
            and self.growth.grows(target.parts[0].text, place)
        ):
            pair = Expr("other", "…", "pair", (followed(target.parts[1], held), value))
            self._grow(target.parts[0].text, pair, held, place)
        else:
            effect = Effect(value, place, followed(target, held), operator)
            if not self._change(target, held, effect):
                self._store(effect, held)

    def _bind(self, name: str, operator: str, value: Expr, held: Held, place: Place) -> None:
        if operator == "+=" and self.growth.grows(name, place):
            self._grow(name, self.growth.summand(name, value), held, place)
            return
        if operator != "=":
            before = held.get(name, Expr("name", name, name))
            value = Expr("binary", "…", operator[:-1], (before, value))
        self.growth.restart(name, value, place)
        self.values.append(value)
        self.settled += [value] * (not place.tests and not place.loops)
        held[name] = labelled(name, value)
        if name in self._shared and value.kind != "lambda":
            self.touch(name, held)

    def _unpack(self, target: Expr, value: Expr, held: Held, place: Place) -> None:
        self.values.append(value)
        if all(part.kind == "name" for part in target.parts):
            is_paired = value.kind == "collection" and len(value.parts) == len(target.parts)
            for index, part in enumerate(target.parts):
                position = Expr("number", str(index), str(index))
                one = Expr("other", "…", "unpacked", (value, position))
                self._bind(part.text, "=", value.parts[index] if is_paired else one, held, place)
            return
        for part in target.walk():
            if part.field:
                self._store(Effect(UNKNOWN, place, part, "="), held)
            elif part.kind == "name" and part.value != "self":
                self._bind(part.text, "=", unknown(part.text), held, place)

    def _store(self, effect: Effect, held: Held) -> None:
        self.effects.append(effect)
        for name, value in held.items() if effect.target.field else ():
            if mentions(value, effect.target) and not same(value, effect.value):
                held[name] = outdated(value, effect.target)

    def evaluate(self, written: Expr, value: Expr, held: Held, place: Place) -> None:
        """Apply a call that stands as a statement."""
        is_incidental = is_logging(written) or _CHECKS.match(written.value)
        if written.kind != "call" or is_incidental or written.value in ("lock", "unlock"):
            return
        name, added = addition(written, value)
        if name and self.growth.grows(name, place):
            self._grow(name, added, held, place)
        elif (name := _sorted_in_place(written)) in held and place == Place():
            whole = self.growth.finished(held, place)[name]
            options = [part for part in value.parts[1:] if not same(part, whole)]
            self._bind(name, "=", call("sorted", whole, *options), held, place)
        else:
            if not self._change(written.parts[0], held, Effect(value, place)):
                self.effects.append(Effect(value, place))
            self.hand_over(written, held, objects_too=True)

    def _grow(self, name: str, added: Expr, held: Held, place: Place) -> None:
        self.growth.add(name, added, place)
        held[name] = touched(name, held.get(name, UNKNOWN))

    def touch(self, name: str, held: Held) -> None:
        """Note that what a local holds may have been changed in any way."""
        self.growth.spoil(name)
        held[name] = touched(name, held.get(name, Expr("name", name, name)))

    def _change(self, changed: Expr, held: Held, change: Effect) -> bool:
        """Note a change in place, and tell whether it is to something that the method made."""
        name = root_name(changed)
        if name not in held and name not in self._parameters:
            return False
        value = origin(held.get(name, UNKNOWN))
        if value.kind == "item" or value.field:
            return False
        self.changes.setdefault(name, []).append(change)
        self.touch(name, held)
        if value.kind == "call":
            return bool(_MAKES.match(value.value)) or value.parts[0].text.startswith("super")
        return value.kind in (*_CONTAINERS, "new")

    def hand_over(self, written: Expr, held: Held, *, objects_too: bool = False) -> None:
        """Assume that a call, a closure or a bound method may fill a container that it gets."""
        names = [written.parts[0].text] if written.kind == "attribute" else []
        for part in written.walk():
            if part.kind in ("call", "new") and part.value not in _ONLY_READ:
                names += [unkeyed(inner).text for inner in part.parts]
            is_class = part.kind == "new" and part.text.endswith(("}", "…"))
            if part.kind == "lambda" or part.value == "method_reference" or is_class:
                names += held if part.text.endswith("…") else re.findall(r"\w+", part.text)
        for name in held.keys() & names:
            value = held[name]
            is_container = (
                value.kind in _CONTAINERS or empty_kind(value) or self.growth.is_holder(name)
            )
            if (is_container and value.value != "tuple") or (objects_too and value.kind == "new"):
                self.touch(name, held)


def root_name(chain: Expr) -> str:
    """Return the variable that `a.b[c].d()` starts with, or ""."""
    while chain.kind in ("attribute", "index", "call") and chain.parts:
        chain = chain.parts[0]
    return chain.text if chain.kind == "name" else ""


def touched(name: str, value: Expr) -> Expr:
    """Return what a local holds once that has been changed in place."""
    return value if value.kind == "touched" else Expr("touched", name, parts=(value,))


def merge(held: Held, ends: Sequence[tuple[Expr, Held]]) -> None:
    """Give each local the choice between what it holds at the ends of some branches."""
    merged = dict(ends[-1][1]) if ends else {}
    for test, inner in reversed(ends[:-1]):
        for name in inner.keys() | merged.keys():
            if inner.get(name) is merged.get(name):
                continue
            first, second = (side.get(name, Expr("name", name, name)) for side in (inner, merged))
            if "touched" in (first.kind, second.kind) and origin(first) == origin(second):
                merged[name] = touched(name, origin(first))
            else:
                merged[name] = labelled(name, Expr("choice", "…", "", (test, first, second)))
    held.update(merged)


def _sorted_in_place(written: Expr) -> str:
    by_library = written.parts[0].text in ("Collections", "Arrays") and written.parts[1:]
    return written.parts[bool(by_library)].text if written.value == "sort" else ""

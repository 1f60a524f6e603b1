"""A body read from top to bottom: how it may end, and what it changes on the way."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docgen.ensemble.english.values.following import (
    NULL,
    OWNER,
    UNKNOWN,
    call,
    followed,
    items,
    labelled,
    mentions,
    origin,
    outdated,
    same,
    unknown,
)
from docgen.ensemble.english.values.growth import Growth, Place, addition, counted_over
from docgen.source.facts import ABSENT, Expr, Facts, Statement, negated

Locals = dict[str, Expr]

_MOST_STATEMENTS = 80  # of a longer body, one sentence would say too small a part
_INCIDENTAL = re.compile(
    r"(?i)(self\.|this\.)?_*(\w*log(ger|ging)?\b|warn|assert|(check|require|verify|validate|ensure)"
    r"|preconditions\.|objects\.require|args\.|\w+\.(notNull|printStackTrace|(un)?lock|assert\w*)\()"
)
_FRESH = ("new", "collection", "comprehension", "touched")


class Exit(NamedTuple):
    """A return or a yield. It is taken if its tests hold and no earlier return was taken."""

    value: Expr
    place: Place
    effects: int  # how many came before it


class Effect(NamedTuple):
    """A call that stands as a statement, or a store, on something that outlives the method."""

    value: Expr
    place: Place
    target: Expr = ABSENT
    operator: str = ""


class Trace:
    """The returns, yields and effects of a body, in order and with their locals followed."""

    def __init__(self, facts: Facts, owner: str) -> None:
        """Read the body. One that is too long seems to have no exits."""
        self.exits: list[Exit] = []
        self.yields: list[Exit] = []
        self.effects: list[Effect] = []
        self.values: list[Expr] = []  # all that is assigned to locals
        self.changes: dict[str, list[Effect]] = {}  # made in place, by the name of the local
        self.leaves_early = False  # whether some loop has a `break`
        self._growth = Growth()
        self._parameters = {parameter.name for parameter in facts.parameters}
        if facts.statements <= _MOST_STATEMENTS:
            place = self._run(facts.body, {OWNER: Expr("name", owner, owner)}, Place())
            if place is not None and facts.falls_through:
                self.exits.append(Exit(NULL, place, len(self.effects)))

    def _run(self, body: Sequence[Statement], held: Locals, place: Place) -> Place | None:
        """Return what is known at the end of a block, or None if that cannot be reached."""
        for index, statement in enumerate(body):
            after = self._step(statement, held, place)
            if after is None:
                self._run(body[index + 1 :][: statement.cleanup], held, place)
                return None
            place = after
        return place

    def _step(self, statement: Statement, held: Locals, place: Place) -> Place | None:
        kind = statement.kind
        value = self._read(statement.expr, held, place)
        if kind == "branches":
            return self._branches(statement, value, held, place)
        if kind in ("for", "while"):
            return self._loop(statement, value, held, place)
        if kind == "try":
            return self._try(statement, held, place)
        if kind == "block":
            for part in statement.expr.walk():
                if part.value == "as_pattern" and len(part.parts) == 2:
                    name = part.parts[1].text
                    held[name] = unknown(name)
            return self._run(statement.body, held, place)
        if kind == "return":
            self.exits.append(Exit(NULL if value is ABSENT else value, place, len(self.effects)))
        elif kind == "assign":
            self._assign(statement, value, held, place)
        elif kind == "evaluate":
            self._evaluate(statement.expr, value, held, place)
        return None if kind in ("return", "raise", "break", "continue") else place

    def _read(self, expr: Expr, held: Locals, place: Place) -> Expr:
        """Follow an expression, and note what evaluating it changes."""
        if expr is ABSENT:
            return expr
        inner = [part for part in expr.walk() if part.kind == "other" and part.parts]
        value = followed(expr, self._growth.finished(held, place))
        for part in reversed(inner):
            if part.value in ("named_expression", "assignment_expression"):
                operator = "=" if re.match(r"[\w.]+ ?:?=", part.text) else "+="
                store = Statement("assign", part.parts[-1], (), part.parts[0], operator)
                self._assign(store, followed(store.expr, held), held, place)
                value = followed(expr, held) if part.value == "named_expression" else value
            elif part.value == "update_expression":
                self._assign(
                    Statement("assign", UNKNOWN, (), part.parts[0], "+="), UNKNOWN, held, place
                )
            elif part.value in ("yield", "yield from"):
                given = followed(part.parts[0], held)
                given = given if part.value == "yield" else call("yield from", given)
                self.yields.append(Exit(given, place, len(self.effects)))
        return value

    def _assign(self, statement: Statement, value: Expr, held: Locals, place: Place) -> None:
        target, operator = statement.target, statement.operator
        if target.kind == "name" and operator == "=":
            self._touch_arguments(statement.expr, held, only_empty=True)
            self._growth.restart(target.text, value, place)
            held[target.text] = labelled(target.text, value)
            self.values.append(value)
        elif target.kind == "name" and operator == "+=" and self._growth.grows(target.text, place):
            self._grow(target.text, value, held, place)
        elif target.kind == "name":
            both = held.get(target.text, target), value
            self._growth.spoil(target.text)
            held[target.text] = labelled(target.text, Expr("binary", "…", operator[:-1], both))
        elif target.kind == "collection":
            self.values.append(value)
            is_plain = all(one.kind == "name" for one in target.parts)
            for index, part in enumerate(target.parts):
                self._growth.spoil(part.text)
                if (
                    is_plain
                    and value.kind == "collection"
                    and len(value.parts) == len(target.parts)
                ):
                    held[part.text] = labelled(part.text, value.parts[index])
                elif is_plain:
                    position = Expr("number", str(index), str(index))
                    held[part.text] = labelled(
                        part.text, Expr("other", "…", "unpacked", (value, position))
                    )
            for part in () if is_plain else target.walk():
                if part.field:
                    self._store(Effect(UNKNOWN, place, part, "="), held)
                elif part.kind == "name" and part.value != "self":
                    held[part.text] = unknown(part.text)
        elif (
            target.kind == "index"
            and operator == "="
            and self._growth.grows(target.parts[0].text, place)
        ):
            pair = Expr("other", "…", "pair", (followed(target.parts[1], held), value))
            self._grow(target.parts[0].text, pair, held, place)
        else:
            effect = Effect(value, place, followed(target, held), operator)
            if not self._touch(target, held, effect):
                self._store(effect, held)

    def _store(self, effect: Effect, held: Locals) -> None:
        self.effects.append(effect)
        for name, value in held.items() if effect.target.field else ():
            if mentions(value, effect.target) and not same(value, effect.value):
                held[name] = outdated(value, effect.target)

    def _evaluate(self, written: Expr, value: Expr, held: Locals, place: Place) -> None:
        if written.kind not in ("call", "new") or _INCIDENTAL.match(written.text):
            return None
        name, added = addition(written, value)
        if name and self._growth.grows(name, place):
            return self._grow(name, added, held, place)
        subject = _sorted_in_place(written)
        if subject in held and place == Place():
            whole = self._growth.finished(held, place)[subject]
            self._growth.spoil(subject)
            held[subject] = labelled(subject, call("sorted", whole))
            return None
        own = written.kind == "call" and self._touch(written.parts[0], held, Effect(value, place))
        self._touch_arguments(written, held, only_empty=False)
        if not own:
            self.effects.append(Effect(value, place))
        return None

    def _grow(self, name: str, added: Expr, held: Locals, place: Place) -> None:
        self._growth.add(name, added, place)
        held[name] = _touched(name, held.get(name, UNKNOWN))

    def _touch(self, changed: Expr, held: Locals, change: Effect) -> bool:
        """Note a change in place, and tell whether it is to something that the method made."""
        while changed.kind in ("attribute", "index", "call") and changed.parts:
            changed = changed.parts[0]
        name = changed.text
        if changed.kind != "name" or (name not in held and name not in self._parameters):
            return False
        value = held.get(name, changed)
        if origin(value).kind == "item" or origin(value).field:
            return False
        self.changes.setdefault(name, []).append(change)
        self._growth.spoil(name)
        held[name] = _touched(name, value)
        return _is_made(origin(value))

    def _touch_arguments(self, written: Expr, held: Locals, *, only_empty: bool) -> None:
        """Assume that a call may fill a new object that it is handed."""
        for part in written.walk():
            if part.kind not in ("call", "new") or part.value in ("len", "size", "join"):
                continue
            for name in (
                inner.parts[0].text if inner.kind == "keyword" else inner.text
                for inner in part.parts
            ):
                value = held.get(name, ABSENT)
                if self._growth.is_holder(name) or (not only_empty and value.kind in _FRESH):
                    self._growth.spoil(name)
                    held[name] = _touched(name, value)

    def _branches(self, whole: Statement, about: Expr, held: Locals, place: Place) -> Place | None:
        ends: list[tuple[Expr, Locals]] = []
        rest = after = place
        is_switch = whole.expr is not ABSENT
        for arm in whole.body:
            test = (
                Expr("case", "…", arm.expr.text, (about,))
                if is_switch
                else self._read(arm.expr, held, rest)
            )
            inner = dict(held)
            is_last = arm.expr is ABSENT and (not is_switch or arm is whole.body[-1])
            end = self._run(arm.body, inner, rest if is_last else rest.under(test))
            jumps = {step.kind for step in _own(arm.body)} & {"break", "continue"}
            if is_switch and (end is not None or jumps):
                held.update(
                    {
                        name: _merged(test, name, UNKNOWN, value)
                        for name, value in inner.items()
                        if value is not held.get(name)
                    }
                )
                end = rest
            if end is not None:
                ends.append((test, inner))
            if end is not None or jumps:
                rest = rest.under(negated(test))
            if jumps and not is_switch and after.loops:
                skips = jumps == {"continue"} and end is None and not ends and not is_last
                after = after.under(negated(test) if skips else UNKNOWN)
        if not any(arm.expr is ABSENT for arm in whole.body):
            ends.append((ABSENT, dict(held)))
        if not is_switch:
            _merge(held, ends)
        return after if ends else None

    def _loop(self, loop: Statement, source: Expr, held: Locals, place: Place) -> Place:
        bound = items(loop.target.text, source) if loop.kind == "for" else {}
        body = loop.body
        if loop.kind == "while":
            source, bound, body = counted_over(loop, held)
        changed = {
            part.text
            for step in _all(body)
            if step.kind == "assign" and step.target.kind in ("name", "collection")
            for part in step.target.walk()
            if step.operator != "+=" or not self._growth.grows(part.text, place.inside(source))
        }
        for name in changed:
            self._growth.spoil(name)
        lost = {name: unknown(name) for name in changed | bound.keys()}
        inner = held | lost | bound
        self._run(body, inner, place.inside(source))
        if any(step.kind == "break" for step in _own(body)):
            self._growth.cut_short(source)
            self.leaves_early = True
        held.update(inner | lost)
        return place

    def _try(self, statement: Statement, held: Locals, place: Place) -> Place | None:
        body, *handlers = statement.body
        tried = dict(held)
        end = self._run(body.body, tried, place._replace(tried=bool(handlers) or place.tried))
        ends = []
        for handler in handlers:
            test = Expr("caught", "…", parts=handler.expr.parts)
            inner = held | {
                name: unknown(name)
                for step in body.body[:-1]
                for name in (part.target.text for part in _all([step]))
                if name in tried
            }
            if self._run(handler.body, inner, place.under(test)) is not None:
                ends.append((test, inner))
        _merge(held, [*ends, (ABSENT, tried)] if end is not None else ends)
        if any(step.kind in ("break", "continue") for step in _own(statement.body)):
            return place.under(UNKNOWN)
        if end is not None:
            return place
        return place.under(ends[0][0] if len(ends) == 1 else UNKNOWN) if ends else None


def _sorted_in_place(written: Expr) -> str:
    if written.kind != "call" or written.value != "sort":
        return ""
    by_library = written.parts[0].text in ("Collections", "Arrays") and written.parts[1:]
    return written.parts[bool(by_library)].text


def _is_made(value: Expr) -> bool:
    """Tell what surely is no one else's: a literal, a new object or a copy."""
    made = re.match(
        r"[A-Z]|self$|_?(dict|list|set|copy|clone|deepcopy|defaultdict|_new__)$", value.value
    )
    is_call = value.kind == "call"
    return value.kind in _FRESH or (is_call and bool(made or value.parts[0].text[:5] == "super"))


def _touched(name: str, value: Expr) -> Expr:
    return value if value.kind == "touched" else Expr("touched", name, parts=(value,))


def _merge(held: Locals, ends: Sequence[tuple[Expr, Locals]]) -> None:
    """Give each local the choice between what it holds at the ends of some branches."""
    if not ends:
        return
    merged = dict(ends[-1][1])
    for test, inner in reversed(ends[:-1]):
        for name in inner.keys() | merged.keys():
            if inner.get(name) is not merged.get(name):
                itself = Expr("name", name, name)
                merged[name] = _merged(
                    test, name, inner.get(name, itself), merged.get(name, itself)
                )
    held.update(merged)


def _merged(test: Expr, name: str, first: Expr, second: Expr) -> Expr:
    if "touched" in (first.kind, second.kind) and origin(first) is origin(second):
        return _touched(name, origin(first))
    return labelled(name, Expr("choice", "…", "", (test, first, second)))


def _all(body: Sequence[Statement]) -> Iterator[Statement]:
    for statement in body:
        yield statement
        yield from _all(statement.body)


def _own(body: Sequence[Statement]) -> Iterator[Statement]:
    """Yield the statements that are not inside a further loop."""
    for statement in body:
        yield statement
        yield from () if statement.kind in ("for", "while") else _own(statement.body)

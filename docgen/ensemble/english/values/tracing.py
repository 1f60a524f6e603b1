"""A body read from top to bottom: how it may end, and what it changes on the way."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from docgen.ensemble.english.syntax import BINDS, statements_in
from docgen.ensemble.english.values.following import (
    MANY,
    NULL,
    OWNER,
    UNKNOWN,
    call,
    followed,
    items,
    labelled,
    unknown,
)
from docgen.ensemble.english.values.growth import Place, counted_over
from docgen.ensemble.english.values.state import Held, State, merge, root_name, touched
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Expr, Statement, negated

_MOST_STATEMENTS = 80  # of a longer body, one sentence would say too small a part
_JUMPS = {"break", "continue"}


class Exit(NamedTuple):
    """A return or a yield. It is taken if its tests hold and no earlier return was taken."""

    value: Expr
    place: Place
    effects: int  # how many came before it


class Trace(State):
    """The returns, yields and effects of a body, in order and with their locals followed."""

    def __init__(self, subject: Subject) -> None:
        """Read the body. One that is too long seems to have no exits."""
        super().__init__(subject)
        self.exits: list[Exit] = []
        self.yields: list[Exit] = []
        self.leaves_early = False  # whether some loop has a `break`
        unpacked = sum(len(e.target.parts) for e in subject.facts.assignments)
        if subject.facts.statements <= _MOST_STATEMENTS and unpacked <= 4 * _MOST_STATEMENTS:
            held = {OWNER: Expr("name", subject.owner, subject.owner)}
            place = self._run(subject.facts.body, held, Place())
            if place is not None and subject.facts.falls_through:
                self.exits.append(Exit(NULL, place, len(self.effects)))

    def _run(self, body: Sequence[Statement], held: Held, place: Place) -> Place | None:
        """Return what is known at the end of a block, or None if that cannot be reached."""
        for index, statement in enumerate(body):
            if index and _always_follows(body[index - 1], statement):
                after = self._run(statement.body[0].body, held, place)
            else:
                after = self._step(statement, held, place)
            if after is None:
                self._run(body[index + 1 :][: statement.cleanup], held, place)
                return None
            place = after
        return place

    def _step(self, statement: Statement, held: Held, place: Place) -> Place | None:
        kind, value = statement.kind, self._read(statement.expr, held, place)
        if kind == "branches" and statement.expr is ABSENT:
            return self._branches(statement.body, held, place)
        if kind == "branches":
            return self._switch(statement.body, value, held, place)
        if kind in ("for", "while"):
            return self._loop(statement, value, held, place)
        if kind == "try":
            return self._try(statement, held, place)
        if kind == "block":
            held.update(_entered(statement.expr, held))
            return self._run(statement.body, held, place)
        if kind == "return":
            self.exits.append(Exit(NULL if value is ABSENT else value, place, len(self.effects)))
        elif kind == "assign":
            self.assign(statement, value, held, place)
        elif kind == "evaluate":
            self.evaluate(statement.expr, value, held, place)
        return None if kind in ("return", "raise", *_JUMPS) else place

    def _read(self, expr: Expr, held: Held, place: Place) -> Expr:
        """Follow an expression, and note the assignments and yields inside it."""
        if expr is ABSENT:
            return expr
        value = followed(expr, self.growth.finished(held, place))
        for part in reversed([p for p in expr.walk() if p.kind == "other"]):
            if part.parts and part.value in BINDS:
                is_plain = re.match(r"[\w.]+ ?:?=", part.text)
                given = followed(part.parts[-1], held) if is_plain else UNKNOWN
                self.assign(Statement("assign", ABSENT, (), part.parts[0], "="), given, held, place)
                value = followed(expr, held) if part.value == "named_expression" else value
            elif part.value in ("yield", MANY):
                given = followed((*part.parts, NULL)[0], self.growth.finished(held, place))
                given = given if part.value == "yield" else call(MANY, given)
                self.yields.append(Exit(given, place, len(self.effects)))
        return value

    def _branches(self, arms: Sequence[Statement], held: Held, place: Place) -> Place | None:
        ends: list[tuple[Expr, Held]] = []
        rest = after = place
        for arm in arms:
            test = self._read(arm.expr, held, rest)
            test = UNKNOWN if self._is_own_doing(test) else test
            self.hand_over(arm.expr, held)
            inner, jumps = dict(held), _jumps(arm.body)
            end = self._run(arm.body, inner, rest if test is ABSENT else rest.under(test))
            if jumps and after.loops:
                skips = jumps == {"continue"} and end is None and not ends and test is not ABSENT
                is_sure = skips and not _jumps(arm.body[:-1])
                after = after.under(negated(test) if is_sure else UNKNOWN)
            if end is not None:
                ends.append((test, inner))
            if end is not None or jumps:
                rest = rest.under(negated(test))
        if arms[-1].expr is not ABSENT:
            ends.append((ABSENT, dict(held)))
        before = dict(held)
        merge(held, ends)
        if not place.tests and not place.loops:
            self.settled += [value for name, value in held.items() if value is not before.get(name)]
        return after if ends else None

    def _is_own_doing(self, test: Expr) -> bool:
        """Tell a test of a flag or a count that the method has just set."""
        stores = (e for e in self.effects if e.value.kind in ("bool", "number"))
        fields = {effect.target.field for effect in stores} - {""}
        return bool(fields) and any(part.field in fields for part in test.walk())

    def _switch(
        self, arms: Sequence[Statement], about: Expr, held: Held, place: Place
    ) -> Place | None:
        passes = not any(arm.expr is ABSENT for arm in arms)
        lost: Held = {}
        for arm in arms:
            inner = held | lost
            end = self._run(
                arm.body, inner, place.under(Expr("case", "…", arm.expr.text, (about,)))
            )
            passes |= end is not None or bool(_jumps(arm.body))
            lost |= {name: unknown(name) for name in inner if inner[name] is not held.get(name)}
        held.update(lost)
        if "continue" in _jumps(arms):
            return place.under(UNKNOWN)
        return place if passes else None

    def _loop(self, loop: Statement, source: Expr, held: Held, place: Place) -> Place:
        if loop.kind == "for":
            bound, body = items(loop.target.text, source), loop.body
        else:
            source, bound, body = counted_over(loop, held)
        inside, lost = place.inside(source), set(bound)
        for step in statements_in(body):
            name = root_name(step.expr if step.kind == "evaluate" else step.target)
            if self.growth.grows(name, inside) and (
                step.target.text != name or step.operator == "+="
            ):
                held[name] = touched(name, held[name])  # an earlier round may have added to it
            elif step.target.kind in ("name", "collection"):
                lost.update(part.text for part in step.target.walk() if part.kind == "name")
            lost.update(p.parts[0].text for p in step.expr.walk() if p.value in BINDS and p.parts)
        for name in lost:
            self.growth.spoil(name)
        unknowns = {name: unknown(name) for name in lost}
        inner = held | unknowns | bound
        self._run(body, inner, inside)
        if "break" in _jumps(body):
            self.growth.cut_short(source)
            self.leaves_early = True
        held.update(inner | unknowns)
        return place

    def _try(self, statement: Statement, held: Held, place: Place) -> Place | None:
        body, *handlers = statement.body
        tried, ends = dict(held), []
        end = self._run(body.body, tried, place._replace(tried=bool(handlers) or place.tried))
        # If the last statement raises, it has not assigned; any other may have.
        last = body.body[-1].target.text if body.body else ""
        earlier = {step.target.text for step in statements_in(body.body[:-1])}
        changed = {name for name in tried if tried[name] is not held.get(name)} - ({last} - earlier)
        for handler in handlers:
            test = Expr("caught", "…", parts=handler.expr.parts)
            lost = {n: tried[n] if tried[n].kind == "touched" else unknown(n) for n in changed}
            inner = held | lost | {handler.target.text: UNKNOWN}
            if self._run(handler.body, inner, place.under(test)) is not None:
                ends.append((test, inner))
        merge(held, ends if end is None else [*ends, (ABSENT, tried)])
        if _jumps(statement.body):
            return place.under(UNKNOWN)
        if end is not None:
            return place
        return place.under(ends[0][0] if len(ends) == 1 else UNKNOWN) if ends else None


def _entered(header: Expr, held: Held) -> Held:
    """Bind the variables of a `with`. Only of a file is it known what entering it gives."""
    pairs = [p.parts for p in header.walk() if p.value == "as_pattern" and len(p.parts) == 2]
    return {
        name: labelled(name, followed(value, held) if value.value == "open" else UNKNOWN)
        for value, target in pairs
        for name in re.findall(r"\w+", target.text)
    }


def _always_follows(before: Statement, statement: Statement) -> bool:
    """Tell the `else` of a loop that has no `break`."""
    arm = statement.body[0].expr.value if statement.kind == "branches" and statement.body else ""
    return arm == "the loop ran to its end" and "break" not in _jumps(before.body)


def _jumps(body: Sequence[Statement]) -> set[str]:
    """Return which of `break` and `continue` occur outside any further loop."""
    inner = (_jumps(s.body) for s in body if s.body and s.kind not in ("for", "while"))
    return ({statement.kind for statement in body} & _JUMPS).union(*inner)

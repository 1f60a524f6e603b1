"""When something happens in a method, as a clause that a caller can understand."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from docgen.ensemble.english.conditions.clauses import Clauses
from docgen.ensemble.english.syntax import ANY_EXCEPTION
from docgen.ensemble.english.wording import a, listed
from docgen.source.facts import Event, Expr, Guard, negated

_MUTATES = re.compile(
    r"pop|add|append|put|remove|clear|push|insert|extend|update|(in|de)crement|poll"
)


class Conditions(Clauses):
    """Puts one method's conditions into words. Each method returns "" where it cannot."""

    def leading_to(self, event: Event) -> str:
        """Say when an event happens, from the conditions around it or the exits before it."""
        if [guard.kind for guard in event.conditions] == ["catch"]:
            return _failure(event.conditions[0].expr)
        if any(guard.kind != "if" for guard in event.conditions) or self._is_changed_first(event):
            return ""
        if event.conditions:
            return self._despite_earlier_returns(event)
        passed = [guard.expr for guard in event.guards if guard.kind == "passed"]
        exits = self._exits
        # A return in a loop, a handler or nested conditions comes first, and no guard shows it.
        hidden = len(passed) < len(exits) or any(g.kind != "if" for exit in exits for g in exit)
        return "" if hidden else self._all(passed, "and", holds=True)

    def calls_that_may_raise(self, caught: Sequence[Expr]) -> Iterator[Expr]:
        """Yield the calls in each `try` that handles all of these exceptions."""
        for call in self._tried.get(caught[0], ()) if caught else ():
            if any(g.kind == "try" and set(caught) <= set(g.expr.parts) for g in call.guards):
                yield call.expr

    @cached_property
    def _tried(self) -> dict[Expr, list[Event]]:
        found: dict[Expr, list[Event]] = {}
        for call in self._facts.calls:
            for name in {part for g in call.guards if g.kind == "try" for part in g.expr.parts}:
                found.setdefault(name, []).append(call)
        return found

    def _despite_earlier_returns(self, event: Event) -> str:
        """Add the earlier returns to an event's own conditions, as far as they can be told."""
        own = [guard.expr for guard in event.conditions]
        earlier = [g.expr for g in event.guards if g.kind == "passed" and g.expr in self._leaving]
        tested = {name for condition in own for name in _values_in(condition)}
        related = [condition for condition in earlier if tested & _values_in(condition)]
        if len(earlier) - len(related) > 1:  # too much would go unsaid
            related = earlier
        return self._all(earlier + own, "and", True) or self._all(related + own, "and", True)

    def _is_changed_first(self, event: Event) -> bool:
        """Tell whether the method may alter a tested field before it makes the test."""
        tests = [guard.expr for guard in event.guards if guard.kind in ("if", "passed")]
        fields = {part.field for test in tests for part in test.walk() if part.field}
        later = {Guard(kind, negated(test)) for test in tests for kind in ("if", "passed")}
        changes = (change for field in fields for change in self._changes.get(field, ()))
        return any(later.isdisjoint(change.guards) for change in changes)

    @cached_property
    def _exits(self) -> list[tuple[Guard, ...]]:
        return [exit.conditions for exit in self._facts.returns if exit.conditions]

    @cached_property
    def _leaving(self) -> set[Expr]:
        return {negated(guard.expr) for exit in self._exits for guard in exit}

    @cached_property
    def _changes(self) -> dict[str, list[Event]]:
        """The assignments and calls that may alter each field."""
        changes = [(e, e.target) for e in self._facts.assignments]
        changes += [
            (e, e.expr.parts[0])
            for e in self._facts.calls
            if e.expr.kind == "call" and _MUTATES.match(e.expr.value)
        ]
        found: dict[str, list[Event]] = {}
        for change, target in changes:
            for field in {part.field for part in target.walk() if part.field}:
                found.setdefault(field, []).append(change)
        return found


def _failure(caught: Expr) -> str:
    names = [name.value for name in caught.parts]
    if not names or names[2:] or not all(name[:1].isupper() for name in names):
        return ""
    if not ANY_EXCEPTION.isdisjoint(names):
        return "an error occurs"
    return f"{a(listed([f'`{name}`' for name in names], 'or'))} occurs"


def _values_in(condition: Expr) -> set[str]:
    return {p.text for p in condition.walk() if p.field or (p.kind == "name" and p.value != "self")}

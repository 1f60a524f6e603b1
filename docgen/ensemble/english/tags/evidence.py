"""A body sorted by parameter, so that reading one does not mean reading the whole again."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

from docgen.ensemble.english.conditions.events import Conditions
from docgen.ensemble.english.syntax import each_alternative
from docgen.ensemble.records import Subject
from docgen.source.facts import Event, Expr, negated

_DEMANDS = ("checkArgument", "isTrue")
_INTROSPECTS = re.compile(r"\b(?:locals|vars|_getframe|currentframe)\(|\bnative\b")

_T = TypeVar("_T")


class Share(NamedTuple):
    """What names one parameter, in order. An event may do so in a guard."""

    assignments: list[Event]
    returns: list[Event]
    calls: list[Event]
    yields: list[Event]
    raises: list[Event]
    tests: list[Expr]
    loops: list[Expr]
    choices: list[tuple[Expr, Event]]  # each `a if b else c` and `a or b`, with where it is


class Evidence:
    """What the readers of one method's parameters have in common."""

    def __init__(self, subject: Subject, conditions: Conditions) -> None:
        """Work on one method. Nothing is read until it is asked for."""
        self._subject, self._facts, self._conditions = subject, subject.facts, conditions
        self._parameters = {parameter.name for parameter in subject.facts.parameters}
        self._named: dict[int, set[str]] = {}

    def share(self, name: str) -> Share:
        """Return the part of the facts that names a parameter."""
        return Share(*(found[name] for found in self._shares))

    @cached_property
    def _shares(self) -> list[dict[str, list[Any]]]:
        facts = self._facts
        events = (facts.assignments, facts.returns, facts.calls, facts.yields)
        choices = [
            (part, event)
            for kind in events
            for event in kind
            for part in event.expr.walk()
            if part.kind in ("choice", "or")
        ]
        return [
            *(_by_name(kind, self._in_event) for kind in events),
            _by_name((raised.event for raised in facts.raises), self._in_event),
            _by_name(facts.tests, self._in),
            _by_name(facts.loops, self._in),
            _by_name(choices, lambda choice: self._in(choice[0])),
        ]

    def _in_event(self, event: Event) -> set[str]:
        guards = (self._in(guard.expr) for guard in event.guards)
        return self._in(event.expr).union(self._in(event.target), *guards)

    def _in(self, expr: Expr) -> set[str]:
        """Return the parameters that one of the facts' own expressions names or calls."""
        if id(expr) not in self._named:
            names = {part.text if part.kind == "name" else part.value for part in expr.walk()}
            self._named[id(expr)] = names & self._parameters
        return self._named[id(expr)]

    @cached_property
    def writes(self) -> Counter[Expr]:
        """How often each variable or field is assigned to."""
        return Counter(event.target for event in self._facts.assignments)

    @cached_property
    def assigned(self) -> set[str]:
        """What is assigned to, as written."""
        return {target.text for target in self.writes}

    @cached_property
    def asserted(self) -> set[Expr]:
        """What the outermost statements assert."""
        return {statement.expr for statement in self._facts.body if statement.kind == "assert"}

    @cached_property
    def hides_uses(self) -> bool:
        """Whether a parameter that the body never names may still count."""
        facts, code = self._facts, self._subject.code
        only_raises = facts.raises and not facts.returns and not facts.falls_through
        is_compact = self._subject.language == "java" and "(" not in code.partition("{")[0]
        return bool(facts.placeholder or only_raises or is_compact or _INTROSPECTS.search(code))

    def is_sure(self, event: Event) -> bool:
        """Tell an event that no return, loop or handler comes in the way of."""
        return all(g.kind in ("if", "passed") and g.expr not in self._exits for g in event.guards)

    @cached_property
    def _exits(self) -> set[Expr]:
        return {negated(g.expr) for event in self._facts.returns for g in event.conditions}

    @cached_property
    def failures(self) -> dict[str, list[str]]:
        """For each quoted name, the rest of the clauses about it that no call gets past."""
        found = defaultdict(list)
        for part in (part for test in self._failing() for part in each_alternative(test)):
            quoted, _, rest = self._conditions.clause(part).partition(" ")
            found[quoted].append(rest)
        return found

    def _failing(self) -> Iterator[Expr]:
        """Yield what a `raise`, an opening assertion or a call of `checkArgument` rejects."""
        facts = self._facts
        for event in (raised.event for raised in facts.raises):
            if len(event.conditions) == 1 and self.is_sure(event):
                yield event.conditions[0].expr
        for statement in takewhile(lambda statement: statement.kind == "assert", facts.body):
            yield negated(statement.expr)
        for event in (*(raised.event for raised in facts.raises), *facts.calls):
            if event.expr.value in _DEMANDS and not event.conditions and self.is_sure(event):
                yield from map(negated, event.expr.parts[1:2])


def _by_name(items: Iterable[_T], names: Callable[[_T], set[str]]) -> dict[str, list[_T]]:
    found = defaultdict(list)
    for item in items:
        for name in names(item):
            found[name].append(item)
    return found

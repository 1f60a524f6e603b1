"""A method's facts in a form that layout, constants, local names and logging do not alter."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from docgen.comments.claims.defaults import actual_default
from docgen.comments.claims.results import outcomes
from docgen.patterns import late
from docgen.source.facts import ABSENT, Event, Expr, Facts
from docgen.source.variables import folded

_LOGGER = late(r"(?i)(?<![a-z])log(?!i[cn]|o[nu])|logg|System\.(?:out|err)|^warnings$")
_DEEPEST_ALIAS = 3
_LARGEST_ALIAS = 16  # expressions in it; with the depth, this bounds what inlining can make


class Root(NamedTuple):
    """An outermost expression, and what the method does with it."""

    role: str  # return, yield, assign, test, loop, call, default or field
    expr: Expr
    target: str = ""  # the name that takes the value


class Site(NamedTuple):
    """An expression, and what holds it."""

    expr: Expr
    parent: Expr  # `ABSENT` for a root
    position: int
    root: Root

    @property
    def context(self) -> Hashable:
        """What stays the same when only the expression is replaced."""
        if self.parent is ABSENT:
            return self.root.role, self.root.target
        if self.parent.kind == "compare":
            return "compare"
        return self.parent.kind, self.parent.value, self.position


def shape(expr: Expr) -> Hashable:
    """Return what two expressions share if they differ only in spelling."""
    return expr.kind, expr.value, tuple(map(shape, expr.parts))


def is_value(expr: Expr) -> bool:
    """Tell whether an expression is a number, a plain string or a named constant."""
    named = expr.kind in ("name", "attribute") and expr.value.isupper() and len(expr.value) > 2
    return named or expr.kind == "number" or (expr.kind == "string" and not expr.parts)


def is_logging(call: Expr) -> bool:
    """Tell whether a call only writes a message for people."""
    if call.kind != "call":
        return False
    return call.value == "print" or bool(_LOGGER.search(call.parts[0].text.partition("(")[0]))


class Body:
    """The code on one side of an edit."""

    def __init__(self, facts: Facts, language: str) -> None:
        """Wrap the facts of a method."""
        self.facts = facts
        self.language = language
        self.parameters = {parameter.name: parameter for parameter in facts.parameters}
        self._constants = dict(facts.constants)
        self._resolved: dict[Expr, Expr] = {}

    @cached_property
    def _aliases(self) -> dict[str, Expr]:
        """The locals that are set once, to something that is not filled in later."""
        events = self.facts.assignments
        times = Counter(
            part.text for e in events for part in e.target.walk() if part.kind == "name"
        )
        return {
            event.target.text: event.expr
            for event in events
            if event.target.kind == "name"
            and times[event.target.text] == 1
            and event.operator == "="
            and event.target.text not in self.parameters
            and event.expr.kind not in ("collection", "new", "lambda")
            and len(list(islice(event.expr.walk(), _LARGEST_ALIAS + 1))) <= _LARGEST_ALIAS
        }

    def resolved(self, expr: Expr) -> Expr:
        """Put values in place of constants, and of the locals that are set once."""
        if expr is not ABSENT and expr not in self._resolved:  # a guard comes with many events
            self._resolved[expr] = folded(self._inlined(expr, 0), self._constants)
        return expr if expr is ABSENT else self._resolved[expr]

    def _inlined(self, expr: Expr, depth: int) -> Expr:
        if expr.kind == "name" and expr.text in self._aliases and depth < _DEEPEST_ALIAS:
            return self._inlined(self._aliases[expr.text], depth + 1)
        if not expr.parts:
            return expr
        return expr._replace(parts=tuple(self._inlined(part, depth) for part in expr.parts))

    @cached_property
    def results(self) -> list[Event]:
        """Each value that is returned, resolved."""
        returns = tuple(e._replace(expr=self.resolved(e.expr)) for e in self.facts.returns)
        return list(outcomes(self.facts._replace(returns=returns)))

    @cached_property
    def looked_up(self) -> set[Hashable]:
        """The shapes of the collections whose `get` gives a result."""
        values = (event.expr for event in self.results)
        return {shape(value.parts[0]) for value in values if value.value == "get" and value.parts}

    @cached_property
    def calls(self) -> list[Event]:
        """The calls that do the method's work: none that logs, or builds an exception."""
        facts = self.facts
        messages = [event.expr for event in facts.calls if is_logging(event.expr)]
        messages += [raised.event.expr for raised in facts.raises]
        idle = {id(part) for message in messages for part in message.walk()}
        return [event for event in facts.calls if id(event.expr) not in idle]

    @cached_property
    def roots(self) -> list[Root]:
        """All that the method computes, each part once, with values in place of constants."""
        facts = self.facts
        found = [
            *(Root("return", event.expr) for event in outcomes(facts)),
            *(Root("yield", event.expr) for event in facts.yields),
            *(Root("assign", event.expr, event.target.value) for event in facts.assignments),
            *(Root("test", test) for test in self._tests()),
            *(Root("loop", source) for source in facts.loops),
        ]
        found += [Root("test", e.expr.parts[0]) for e in facts.returns if e.expr.kind == "choice"]
        inside = {id(part) for root in found for part in root.expr.walk()}
        for event in self.calls:
            if id(event.expr) not in inside:
                found.append(Root("call", event.expr))
                inside.update(map(id, event.expr.walk()))
        found += [Root("field", value, name) for name, value in self._fields(found)]
        defaults = ((p.name, actual_default(p, facts)) for p in facts.parameters)
        found += [Root("default", value, name) for name, value in defaults if value]
        return [root._replace(expr=folded(root.expr, self._constants)) for root in found]

    def _tests(self) -> list[Expr]:
        """Return the conditions, without those that decide only what is logged."""
        facts = self.facts
        logged = {id(g.expr) for e in facts.calls if is_logging(e.expr) for g in e.conditions}
        if not logged:
            return list(facts.tests)
        events = (*facts.returns, *facts.yields, *facts.assignments, *self.calls)
        guards = {
            id(g.expr): g.expr
            for e in (*events, *(r.event for r in facts.raises))
            for g in e.guards
        }
        needed = {id(part) for guard in guards.values() for part in guard.walk()}
        return [test for test in facts.tests if id(test) in needed or id(test) not in logged]

    def _fields(self, roots: list[Root]) -> list[tuple[str, Expr]]:
        """Return the first values of the fields and tables that the code uses."""
        used = {part.value for root in roots for part in root.expr.walk()}
        used -= self.parameters.keys()
        used |= {event.target.field for event in self.facts.assignments}
        return [
            (name, value)
            for name, value in self.facts.constants
            if name in used and (not name.isupper() or folded(value, self._constants).parts)
        ]

    @cached_property
    def sites(self) -> list[Site]:
        """Every expression in `roots`."""
        return [site for root in self.roots for site in _sites(root)]

    @cached_property
    def values(self) -> list[Site]:
        """The sites of the values that a comment could state."""
        return [site for site in self.sites if is_value(site.expr)]

    @cached_property
    def uses(self) -> dict[str, set[Hashable]]:
        """The contexts in which each name stands."""
        found: dict[str, set[Hashable]] = {}
        for site in self.sites:
            if site.expr.kind == "name":
                place = site.root.role if site.root.expr is site.expr else site.context
                found.setdefault(site.expr.text, set()).add(place)
        return found

    @property
    def declared_types(self) -> list[str]:
        """The types of the result and of the parameters, with the names of those that have one."""
        typed = (f"{p.name} {p.type}" for p in self.facts.parameters if p.type)
        return [self.facts.return_type, *typed]

    @cached_property
    def essence(self) -> Hashable:
        """What differs between two bodies unless they do the same, down to the names."""
        facts = self.facts
        events = (*facts.returns, *facts.yields, *facts.assignments, *self.calls)
        events += tuple(raised.event for raised in facts.raises)
        ways = tuple(tuple((g.kind, g.expr.text) for g in event.guards) for event in events)
        roots = tuple((root.role, root.target, shape(root.expr)) for root in self.roots)
        return roots, ways, facts.falls_through, facts.placeholder

    @cached_property
    def names(self) -> set[str]:
        """The names of all that it uses or sets, and the words of its strings."""
        targets = (part.value for e in self.facts.assignments for part in e.target.walk())
        values = (site.expr.value for site in self.sites)
        return {*self.parameters, *re.findall(r"\w+", " ".join([*values, *targets]))}


def _sites(root: Root) -> Iterator[Site]:
    pending = [Site(root.expr, ABSENT, 0, root)]
    while pending:
        site = pending.pop()
        yield site
        pending += [Site(part, site.expr, n, root) for n, part in enumerate(site.expr.parts)]

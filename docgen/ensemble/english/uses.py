"""What a body does with a parameter, as remarks for its description."""

import re

from docgen.ensemble.english.bodies import sole_call
from docgen.ensemble.english.phrases import (
    Phrases,
    arguments_of,
    is_construction,
    is_copy,
    unkeyed,
)
from docgen.ensemble.english.wording import a
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Event, Expr, Parameter, negated

_REJECTS_NULL = ("requireNonNull", "checkNotNull", "notNull")
_CHANGES = re.compile(
    r"append|extend|insert|sort|setdefault|clear|(add|put|remove)(All)?|update|pop"
)
_CHANGES_ANY_TYPE = ("append", "extend", "setdefault", "sort")
_MUTABLE = re.compile(r"(?i)(\w+\.)*(\w*(list|set|map|dict)|collection|stringbu\w+|properties)\b")
_SLEEPS = {"time": "seconds", "asyncio": "seconds", "Thread": "milliseconds"}
# To say that a value goes to one of these tells a reader nothing.
_PLUMBING = frozenset(
    """add append bool cast contains debug dict equals error extend float format get getattr hasattr
    info int isinstance iter join len list max min println put repr set str super this trace tuple
    type update valueOf warn warning""".split()
)
_INTROSPECTS = re.compile(r"\b(?:locals|vars|_getframe|currentframe)\(|\bnative\b")


class Uses:
    """Reads one parameter's uses. Each method returns "" where the facts prove nothing."""

    def __init__(self, subject: Subject, parameter: Parameter, phrases: Phrases) -> None:
        """Count how often the code names the parameter."""
        self._subject, self._facts, self._phrases = subject, subject.facts, phrases
        self._parameter, self._name = parameter, parameter.name
        named = rf"(?<![\w$])(?<![^.]\.){re.escape(self._name)}(?![\w$])"
        self._mentions = len(re.findall(named, subject.code)) - 1
        keywords = {p for e in self._facts.calls for p in e.expr.parts if p.kind == "keyword"}
        self._mentions -= sum(p.value == self._name == p.parts[0].text for p in keywords)
        self._null = phrases.conditions.null
        self._is_kept = all(e.target.text != self._name for e in self._facts.assignments)

    def is_unused(self) -> bool:
        """Tell whether a body that does something never names it."""
        facts, code = self._facts, self._subject.code
        only_raises = facts.raises and not facts.returns and not facts.falls_through
        is_compact = self._subject.language == "java" and "(" not in code.partition("{")[0]
        hidden = facts.placeholder or only_raises or is_compact or _INTROSPECTS.search(code)
        return not self._mentions and not hidden

    def field(self) -> str:
        """Return the one field that it is always stored in."""
        stores = [e for e in self._facts.assignments if self._is(e.expr) and e.target.field]
        sure = len(stores) == 1 and not stores[0].conditions and stores[0].operator == "="
        return stores[0].target.field if sure and self._is_kept else ""

    def unit(self) -> str:
        """Return the unit that a standard function reads it in."""
        for call in (event.expr for event in self._facts.calls):
            if call.value == "sleep" and len(call.parts) == 2 and self._is(call.parts[1]):
                return _SLEEPS.get(call.parts[0].text, "") if self._is_kept else ""
        return ""

    def requirement(self) -> str:
        """Say what it must be, by the checks that every call has to pass."""
        if not self._facts.returns and not self._facts.falls_through:
            return ""  # no value would do
        exits = {negated(g.expr) for e in self._facts.returns for g in e.conditions}
        sure = [
            event
            for event in (*(raised.event for raised in self._facts.raises), *self._facts.calls)
            if all(g.kind in ("if", "passed") and g.expr not in exits for g in event.guards)
        ]
        raised = {raised.event for raised in self._facts.raises}
        tests = [e.conditions[0].expr for e in sure if e in raised and len(e.conditions) == 1]
        parts = [part for test in tests for part in (test.parts if test.kind == "or" else [test])]
        needs = [self._need(part) for part in parts]
        if self._is_kept and any(not e.conditions and self._rejects_null(e.expr) for e in sure):
            needs.insert(0, f"not be {self._null}")
        needs = list(dict.fromkeys(filter(None, needs)))[:2]
        if needs[1:] and all(need.startswith("not be ") for need in needs):
            return f"must {needs[0]} or {needs[1].removeprefix('not be ')}"
        return " and ".join(f"must {need}" for need in needs)

    def _need(self, failure: Expr) -> str:
        said, start = self._phrases.conditions.clause(failure), f"`{self._name}` "
        if not said.startswith(start) or " and " in said or said.endswith(("truthy", "falsy")):
            return ""
        said = said.removeprefix(start)
        for form, need in (("is not ", "be "), ("is ", "not be "), ("does not ", "")):
            if said.startswith(form) and not said.startswith(("is neither", "is true", "is false")):
                return need + said.removeprefix(form)
        return ""

    def _rejects_null(self, call: Expr) -> bool:
        return call.value in _REJECTS_NULL and any(map(self._is, call.parts[1:2]))

    def fallback(self) -> str:
        """Name what takes its place when it is None or null."""
        found = []
        for event in self._facts.assignments:
            guards = [self._null_test(guard.expr) for guard in event.conditions]
            if self._is(event.target) and guards == [True] and event.operator == "=":
                found.append(event.expr)
        events = (*self._facts.assignments, *self._facts.returns, *self._facts.calls)
        choices = {
            (part, self._is(event.target))
            for event in events
            if not event.conditions
            for part in event.expr.walk()
            if part.kind in ("choice", "or")
        }
        for choice, replaces in choices:
            # Unless it replaces the parameter, it has to be the only use.
            if replaces or self._mentions <= 1 + (choice.kind == "choice"):
                found += filter(None, [self._alternative(choice)])
        if len(set(found)) != 1 or found[0].kind == "null":
            return ""
        value, phrases = found[0], self._phrases
        if value.value == "self":
            return phrases.held(value)
        if said := phrases.constant(value) or phrases.conditions.term(value):
            return said
        if is_construction(value):
            return a(f"new `{value.value}`")
        local = {event.target.text for event in self._facts.assignments}
        is_global = value.kind == "name" and value.text[0].isalpha() and value.text not in local
        return f"`{value.text}`" if is_global else ""

    def _alternative(self, choice: Expr) -> Expr | None:
        if choice.kind == "or":
            plain = len(choice.parts) == 2 and self._subject.language == "python"
            return choice.parts[1] if plain and self._is(choice.parts[0]) else None
        is_null = self._null_test(choice.parts[0])
        kept, other = choice.parts[1:][:: -1 if is_null else 1]
        return other if is_null is not None and self._is(kept) else None

    def may_be_null(self) -> bool:
        """Tell whether the body tests it for null, and uses it only where the test allows."""
        facts = self._facts
        events = (*facts.assignments, *facts.returns, *facts.calls, *facts.yields)
        tests = [*facts.tests, *(p for e in events for p in e.expr.walk() if p.kind == "choice")]
        covering = [test for test in tests if self._tests_null(test)]
        if not covering or any(self._is_about_null(raised.event, True) for raised in facts.raises):
            return False
        covered = {part for test in covering for part in test.walk()}
        leaves = any(self._is_about_null(event, True) for event in facts.returns)
        loose = [] if self._is_first(covering[0]) and leaves else [*facts.loops, *facts.tests]
        loose = [expr for expr in loose if not self._is_enclosed(expr)]
        return not any(self._is_in(expr) and expr not in covering for expr in loose) and all(
            event.expr in covered or self._is_about_null(event, False) or self._is(event.expr)
            for event in events
            if self._is_in(event.expr) and not self._tests_null(event.expr)
        )

    def _is_enclosed(self, expr: Expr) -> bool:
        """Tell a test or a loop that is reached only with a value."""
        facts = self._facts
        return any(
            self._excludes_null(earlier.expr)
            for event in (*facts.assignments, *facts.returns, *facts.calls)
            for index, guard in enumerate(event.guards)
            if guard.expr == expr
            for earlier in event.guards[:index]
        )

    def _is_first(self, test: Expr) -> bool:
        return test in self._facts.tests[:1]

    def _is_about_null(self, event: Event, null: bool) -> bool:
        """Tell whether an event is reached only with the parameter null, or only without."""
        tests = [guard.expr for guard in event.guards if guard.kind in ("if", "passed", "loop")]
        if null:
            return any(self._tests_null(g.expr) for g in event.conditions)
        return any(map(self._excludes_null, tests))

    def _excludes_null(self, test: Expr) -> bool:
        if test.kind == "and":
            return any(map(self._excludes_null, test.parts))
        if test.kind == "not" and test.parts[0].kind == "or":
            return any(self._null_test(part) for part in test.parts[0].parts)
        return self._null_test(test) is False

    def _tests_null(self, expr: Expr) -> bool:
        return any(self._null_test(part) is not None for part in expr.walk())

    def _null_test(self, test: Expr) -> bool | None:
        """Return whether a test holds for null, or None if it is no test of that."""
        if test.kind == "not":
            inner = self._null_test(test.parts[0])
            return None if inner is None else not inner
        if test.kind != "compare" or test.value not in ("==", "!="):
            return None
        about = any(map(self._is, test.parts)) and any(p.kind == "null" for p in test.parts)
        return test.value == "==" if about else None

    def effect(self) -> str:
        """Say that it is changed in place, or only copied."""
        facts, kind = self._facts, self._parameter.type
        if not self._is_kept or self._parameter.kind in ("variadic", "keywords"):
            return ""
        changes = [
            e for e in facts.assignments if e.target.kind == "index" and self._owns(e.target)
        ]
        changes += [
            event
            for event in facts.calls
            if event.expr.kind == "call"
            and self._owns(event.expr)
            and _CHANGES.fullmatch(event.expr.value)
            and (_MUTABLE.match(kind) or (not kind and event.expr.value in _CHANGES_ANY_TYPE))
        ]
        if changes:
            always = any(not event.guards for event in changes)
            return "modified in place" if always else "may be modified in place"
        copies = [e for e in facts.assignments if e.target.field and is_copy(e.expr, self._name)]
        sized = kind in ("int", "long")  # new ArrayList<>(capacity)
        return "a copy is kept" if copies and self._mentions == 1 and not sized else ""

    def destination(self) -> str:
        """Name the one call that gets it, as it is."""
        if self._mentions != 1:
            return ""
        for call in (event.expr for event in self._facts.calls):
            for argument in (x for x in arguments_of(call) if self._is(unkeyed(x))):
                if call.text.startswith("super") and self._subject.kind == "constructor":
                    return "passed on to the base class"
                is_itself = call.value in (self._subject.simple_name, "cls")
                if call.value in _PLUMBING or not call.value[:1].isalpha() or is_itself:
                    return ""
                renamed = argument.kind == "keyword" and argument.value != self._name
                if renamed or call == sole_call(self._subject):
                    return f"passed to `{call.value}`" + f" as `{argument.value}`" * renamed
        return ""

    def is_called(self) -> bool:
        """Tell whether a Python body calls it."""
        calls = (event.expr for event in self._facts.calls)
        python = self._subject.language == "python"
        return python and any(c.value == self._name and c.parts[0] is ABSENT for c in calls)

    def _is(self, expr: Expr) -> bool:
        return expr.kind == "name" and expr.text == self._name

    def _is_in(self, expr: Expr) -> bool:
        return any(map(self._is, expr.walk()))

    def _owns(self, expr: Expr) -> bool:
        return self._is(expr.parts[0])

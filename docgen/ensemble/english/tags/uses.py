"""What a body does with a parameter, as remarks for its description."""

import re
from collections.abc import Sequence
from functools import cached_property

from docgen.ensemble.english.phrases import Phrases
from docgen.ensemble.english.syntax import REJECTS_NULL, is_construction, is_copy
from docgen.ensemble.english.tags.evidence import Evidence
from docgen.ensemble.english.tags.mentions import Mention
from docgen.ensemble.english.wording import a
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Event, Expr, Parameter

_CHANGES = re.compile(
    r"append|extend|insert|sort|setdefault|clear|(add|put|remove)(All)?|update|pop"
)
_CHANGES_ANY_TYPE = ("append", "extend", "setdefault", "sort")
_MUTABLE = re.compile(r"(?i)(\w+\.)*(\w*(list|set|map|dict)|collection|stringbu\w+|properties)\b")
_SLEEPS = {"time": "seconds", "asyncio": "seconds", "Thread": "milliseconds"}
_OPPOSITE_BOUNDS = {"at most": "greater than", "at least": "less than"}
_QUALITIES = {
    "notEmpty": "not be empty", "notBlank": "not be blank", "positive": "be positive",
    "notNegative": "not be negative", "checkPositive": "be positive",
    "checkPositiveOrZero": "not be negative", "checkNonnegative": "not be negative",
}  # fmt: skip


class Uses:
    """Reads one parameter's uses. Each method returns "" where the facts prove nothing."""

    def __init__(
        self,
        subject: Subject,
        parameter: Parameter,
        phrases: Phrases,
        evidence: Evidence,
        count: int,
    ) -> None:
        """Take a parameter, and how often the body names it."""
        self._subject, self._facts, self._phrases = subject, subject.facts, phrases
        self._parameter, self._name = parameter, parameter.name
        self._mentions = count
        self._null = phrases.conditions.null
        self._evidence, self._own = evidence, evidence.share(parameter.name)
        self._is_kept = self._name not in evidence.assigned

    def are_all(self, mentions: Sequence[Mention]) -> bool:
        """Tell whether these are all its mentions, and all mean the caller's value."""
        is_rebound = any(
            m.is_target and m.holder.kind not in ("attribute", "index") for m in mentions
        )
        return len(mentions) == self._mentions and not is_rebound

    def is_unused(self) -> bool:
        """Tell whether a body that does something never names it."""
        return not self._mentions and not self._evidence.hides_uses

    def is_stored(self) -> bool:
        """Tell whether some field gets it as it is."""
        return any(e.target.field and self._is(e.expr) for e in self._own.assignments)

    def field(self) -> str:
        """Return the one field that it is always stored in."""
        stores = [e for e in self._own.assignments if self._is(e.expr) and e.target.field]
        sure = len(stores) == 1 and not stores[0].conditions and stores[0].operator == "="
        sure = sure and self._evidence.writes[stores[0].target] == 1
        return stores[0].target.field if sure and self._is_kept else ""

    def unit(self) -> str:
        """Return the unit that a standard function reads it in."""
        for call in (event.expr for event in self._own.calls):
            if call.value == "sleep" and len(call.parts) == 2 and self._is(call.parts[1]):
                return _SLEEPS.get(call.parts[0].text, "") if self._is_kept else ""
        return ""

    def requirement(self) -> str:
        """Say what it must be, by the checks that every call has to pass."""
        if not self._facts.returns and not self._facts.falls_through:
            return ""  # no value would do
        sure = list(filter(self._evidence.is_sure, (*self._own.raises, *self._own.calls)))
        needs = list(map(_need, self._evidence.failures.get(f"`{self._name}`", ())))
        if self._is_kept and any(not e.conditions and self._rejects_null(e.expr) for e in sure):
            needs.insert(0, f"not be {self._null}")
        needs += [
            _QUALITIES.get(e.expr.value, "")
            for e in sure
            if self._is_kept and not e.conditions and any(map(self._is, e.expr.parts[1:2]))
        ]
        needs = list(dict.fromkeys(filter(None, needs)))[:2]
        if needs[1:] and all(need.startswith("not be ") for need in needs):
            return f"must {needs[0]} or {needs[1].removeprefix('not be ')}"
        return " and ".join(f"must {need}" for need in needs)

    def _rejects_null(self, call: Expr) -> bool:
        return call.value in REJECTS_NULL and any(map(self._is, call.parts[1:2]))

    def fallback(self) -> str:
        """Name what takes its place when it is None or null."""
        found = []
        for event in self._own.assignments:
            guards = [self._null_test(guard.expr) for guard in event.conditions]
            if self._is(event.target) and guards == [True] and event.operator == "=":
                found.append(event.expr)
        choices = [
            (choice, self._is(event.target))
            for choice, event in self._own.choices
            if not event.conditions and event not in self._own.yields
        ]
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
        local = self._evidence.assigned
        is_global = value.kind == "name" and value.text[0].isalpha() and value.text not in local
        return f"`{value.text}`" if is_global else "a default"

    def _alternative(self, choice: Expr) -> Expr | None:
        if choice.kind == "or":
            plain = len(choice.parts) == 2 and self._subject.language == "python"
            return choice.parts[1] if plain and self._is(choice.parts[0]) else None
        is_null = self._null_test(choice.parts[0])
        kept, other = choice.parts[1:][:: -1 if is_null else 1]
        return other if is_null is not None and self._is(kept) else None

    def may_be_null(self) -> bool:
        """Tell whether the body tests it for null, and uses it only where the test allows."""
        facts = self._own
        events = (*facts.assignments, *facts.returns, *facts.calls, *facts.yields)
        tests = [*facts.tests, *(part for part, _ in facts.choices if part.kind == "choice")]
        covering = [test for test in tests if self._tests_null(test)]
        if not covering or any(self._is_about_null(raised, True) for raised in facts.raises):
            return False
        asserted = not self._evidence.asserted.isdisjoint(covering)
        if asserted or any(self._is(e.target) and not e.conditions for e in facts.assignments):
            return False
        covered = {part for test in covering for part in test.walk()}
        leaves = any(self._is_about_null(event, True) for event in facts.returns)
        loose = [] if self._is_first(covering[0]) and leaves else [*facts.loops, *facts.tests]
        return not any(map(self._is_in, set(loose) - set(covering) - self._enclosed)) and all(
            event.expr in covered or self._is_about_null(event, False) or self._is(event.expr)
            for event in events
            if self._is_in(event.expr) and not self._tests_null(event.expr)
        )

    @cached_property
    def _enclosed(self) -> set[Expr]:
        """The tests and loops that are reached only with a value."""
        found: set[Expr] = set()
        for event in (*self._own.assignments, *self._own.returns, *self._own.calls):
            tests = (guard.expr for guard in event.guards)
            if any(map(self._excludes_null, tests)):
                found.update(tests)  # those that are left come after it
        return found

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
        facts, kind = self._own, self._parameter.type
        if not self._is_kept or self._parameter.kind in ("variadic", "keywords"):
            return ""
        changes = [
            e
            for e in facts.assignments
            if e.target.kind in ("index", "attribute") and self._owns(e.target)
        ]
        changes += [
            event
            for event in facts.calls
            if event.expr.kind == "call"
            and self._owns(event.expr)
            and _CHANGES.fullmatch(event.expr.value)
            and (_MUTABLE.match(kind) or (not kind and event.expr.value in _CHANGES_ANY_TYPE))
        ]
        closes = [e for e in facts.calls if e.expr.text == f"{self._name}.close()"]
        if closes and "close" not in self._subject.simple_name:
            return "closed afterwards" if any(not e.conditions for e in closes) else ""
        if changes:
            always = any(not event.guards for event in changes)
            return "modified in place" if always else "may be modified in place"
        copies = [e for e in facts.assignments if e.target.field and is_copy(e.expr, self._name)]
        sized = kind in ("int", "long")  # new ArrayList<>(capacity)
        return "a copy is kept" if copies and self._mentions == 1 and not sized else ""

    def is_called(self) -> bool:
        """Tell whether a Python body calls it."""
        calls = (event.expr for event in self._own.calls)
        if not any(c.value == self._name and c.parts[0] is ABSENT for c in calls):
            return False
        may_be_another = f"callable({self._name})" in self._subject.code
        return self._subject.language == "python" and not may_be_another

    def _is(self, expr: Expr) -> bool:
        return expr.kind == "name" and expr.text == self._name

    def _is_in(self, expr: Expr) -> bool:
        return any(map(self._is, expr.walk()))

    def _owns(self, expr: Expr) -> bool:
        return self._is(expr.parts[0])


def _need(failure: str) -> str:
    """Turn what follows the name in "`size` is negative" into "not be negative"."""
    if " and " in f" {failure}" or failure.endswith(("truthy", "falsy")):
        return ""
    for bound, opposite in _OPPOSITE_BOUNDS.items():
        if failure.startswith(f"is {bound} "):
            return f"be {opposite}{failure.removeprefix(f'is {bound}')}"
    for form, need in (("is not ", "be "), ("is ", "not be "), ("does not ", "")):
        if failure.startswith(form) and not failure.startswith(
            ("is neither", "is true", "is false")
        ):
            if " or not " in failure or failure.endswith("given"):
                return ""
            return need + failure.removeprefix(form)
    return ""

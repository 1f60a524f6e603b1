"""Conditions in the code, as clauses that a caller can understand."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from docgen.ensemble.english.lexicon import AUXILIARIES
from docgen.ensemble.english.wording import (
    a,
    is_adjective,
    is_noun_phrase,
    is_plural,
    is_quality,
    listed,
    spelled_out,
    this,
)
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Event, Expr, Guard, negated

_OPPOSITE = {"==": "!=", "<": ">=", ">": "<=", "in": "not in"}
_OPPOSITE |= {second: first for first, second in _OPPOSITE.items()}
_MIRROR = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
_RELATION = {
    "==": "is", "!=": "is not", "<": "is less than", ">": "is greater than",
    "<=": "is at most", ">=": "is at least", "in": "is in", "not in": "is not in",
}  # fmt: skip
_SIGN = {"<": "is negative", ">": "is positive", "<=": "is not positive", ">=": "is not negative"}
_EMPTINESS = {"==": "is empty", "<=": "is empty", "!=": "is not empty", ">": "is not empty"}
_ACTIONS = {
    "startswith": "start with", "endswith": "end with", "contains": "contain",
    "containskey": "contain", "equals": "equal", "matches": "match", "exists": "exist",
}  # fmt: skip
_SIZED = ("str", "list", "dict", "set", "tuple", "bytes", "sequence", "mapping", "collection")
_HOLDERS = ("queue", "buffer", "stack", "heap", "list", "dictionary", "map", "set")
_LITERALS = ("number", "string", "bool", "null")
_PLURAL_SUBJECT = re.compile(r"(?<!of )\b(the (?:(?!of |is )\w+ ){0,3}\w+[^isua\W]s) is\b")
_NEEDS_ESCAPES = re.compile(r"[`\\]|\"{3}|'{3}")
_MUTATES = re.compile(
    r"pop|add|append|put|remove|clear|push|insert|extend|update|(in|de)crement|poll"
)
_LONGEST_QUOTE = 40
_LONGEST_CLAUSE = 90


class Conditions:
    """Puts one method's conditions into words. Each method returns "" where it cannot."""

    def __init__(self, subject: Subject, it: str = "") -> None:
        """Note which parameters keep the caller's value. A variable may be given to call "it"."""
        self._it = it
        facts = subject.facts
        targets = [event.target for event in facts.assignments]
        changed = {t.text for t in targets} | {
            p.text for t in targets if t.kind == "collection" for p in t.parts
        }
        self._types = {p.name: p.type for p in facts.parameters if p.name not in changed}
        self._flags = {p.name for p in facts.parameters if p.default and p.default.kind == "bool"}
        self._python = subject.language == "python"
        self._facts = facts
        self._this = this(subject)
        self.null = "None" if self._python else "`null`"
        self.true = "True" if self._python else "`true`"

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

    def clause(self, expr: Expr, *, holds: bool = True) -> str:
        """Say that a condition holds, or that it does not."""
        return _PLURAL_SUBJECT.sub(r"\1 are", self._clause(expr, holds))

    def _clause(self, expr: Expr, holds: bool) -> str:
        if expr.kind == "not":
            return self._clause(expr.parts[0], not holds)
        if expr.kind in ("and", "or"):
            return self._all(expr.parts, "and" if (expr.kind == "and") == holds else "or", holds)
        if expr.kind == "compare":
            return self._comparison(expr, holds)
        is_its = len(expr.parts) == 1 and self._it and expr.parts[0].text == self._it
        if is_its and (state := self._state(expr.value, holds, "it")):
            return state
        if expr.kind == "call":
            return self._call(expr, holds)
        if not (name := self.term(expr)) or expr.kind not in ("name", "attribute"):
            return ""
        return "" if name == "it" or expr.value == "self" else self._truth_of(expr, name, holds)

    def _truth_of(self, expr: Expr, name: str, holds: bool) -> str:
        """Say that a bare value is true, in the words that fit its kind."""
        if expr.field and (state := self._state(expr.field, holds)):
            return state
        kind = self._types.get(expr.text, "").lower()
        if not self._python or kind == "bool" or expr.text in self._flags:
            return f"{name} is {'true' if holds else 'false'}"
        words = spelled_out(expr.value)
        holder = expr.field and words and words[-1] in _HOLDERS
        if holder or (kind.partition("[")[0] in _SIZED and "none" not in kind):
            return f"{name} is {'not ' * holds}empty"
        if words and (words[0] in AUXILIARIES or is_quality(words[-1]) or words == ("ok",)):
            return f"{name} is {'true' if holds else 'false'}"
        if expr.field and words and is_plural(words[-1]) and is_noun_phrase(words):
            return f"there are {'no ' * (not holds)}{' '.join(words)}"
        if expr.field:
            return f"{name} is {'not ' * (not holds)}set"
        return f"{name} is {'truthy' if holds else 'falsy'}"

    def term(self, expr: Expr) -> str:
        """Name a value, if it is made only of parameters, fields and constants."""
        if expr.kind == "null":
            return self.null
        if expr.kind == "name" and expr.text == self._it:
            return "it"
        if expr.kind == "number":
            return expr.text if expr.text.lstrip("-").isdigit() else f"`{expr.text}`"
        if expr.field:
            return self._field(expr.field)
        if (sized := measured(expr)) and (name := self.term(sized)):
            return f"the {'size' if expr.value == 'size' else 'length'} of {name}"
        # A literal that would need escapes is true in the file or on the page, but not in both.
        quotable = 0 < len(expr.text) <= _LONGEST_QUOTE and not _NEEDS_ESCAPES.search(expr.text)
        return f"`{expr.text}`" if quotable and all(map(self._is_known, expr.walk())) else ""

    def _field(self, name: str) -> str:
        """Name a field, so that it cannot be taken for a parameter of the same name."""
        words = spelled_out(name)
        shared = any(spelled_out(p.name) == words for p in self._facts.parameters)
        if (name.startswith("_") or not self._python) and is_noun_phrase(words):
            return f"the {'current ' * shared}{' '.join(words)}"
        return f"`{('self.' if self._python else 'this.') * shared}{name}`"

    def _is_known(self, part: Expr) -> bool:
        if part.kind == "name":
            return part.text in self._types or part.value == "self" or part.text[0].isupper()
        if part.kind in ("attribute", "call"):
            return not part.value.startswith("_")
        return part is ABSENT or part.kind in (*_LITERALS, "binary", "index", "collection")

    def _all(self, parts: Sequence[Expr], conjunction: str, holds: bool) -> str:
        clauses = [self._clause(part, holds) for part in parts]
        other = " or " if conjunction == "and" else " and "
        if not clauses or not all(clauses) or (clauses[1:] and any(other in c for c in clauses)):
            return ""  # English has no brackets for a mix of "and" and "or"
        name = clauses[0].partition(" is ")[0]
        if (
            conjunction == "and"
            and clauses[0] == f"{name} is not {self.null}"
            and any(name in c and " not " not in c.removesuffix(" not empty") for c in clauses[1:2])
        ):
            clauses = clauses[1:]  # that there is a value goes without saying
        rests = [c.removeprefix(f"{name} is ") for c in clauses if c.startswith(f"{name} is ")]
        if name != "there" and len(rests) == len(clauses) and not rests[0].startswith("not "):
            clauses = [f"{name} is {listed(rests, conjunction)}"]
        elif conjunction == "and" and len(clauses) == 2 == sum(r[:4] == "not " for r in rests):
            clauses = [f"{name} is neither {rests[0][4:]} nor {rests[1][4:]}"]
        joined = _PLURAL_SUBJECT.sub(r"\1 are", listed(clauses, conjunction))
        return joined if len(joined) <= _LONGEST_CLAUSE else ""

    def _comparison(self, expr: Expr, holds: bool) -> str:
        left, right = expr.parts
        if expr.value == "instanceof":
            kinds = [
                f"`{kind.text}`"
                for kind in (right.parts if right.kind == "collection" else [right])
            ]
            name = self.term(left)
            return (
                f"{name} is {'not ' * (not holds)}{a(listed(kinds, 'or'))}"
                if name and kinds
                else ""
            )
        operator = expr.value if holds else _OPPOSITE[expr.value]
        if left.kind in _LITERALS and operator in _MIRROR:
            left, right, operator = right, left, _MIRROR[operator]
        if right.kind == "null" and self.term(left) == "it":
            return "there is none" if operator == "==" else "there is one"
        zero = right.kind == "number" and right.value == "0"
        if zero and operator in _EMPTINESS and (sized := measured(left)):
            left, said = sized, _EMPTINESS[operator]
        elif zero and operator in _SIGN:
            said = _SIGN[operator]
        else:
            said = (other := self.term(right)) and f"{_RELATION[operator]} {other}"
        return f"{name} {said}" if said and (name := self.term(left)) else ""

    def _call(self, expr: Expr, holds: bool) -> str:
        receiver, *arguments = expr.parts
        words, terms = spelled_out(expr.value), [self.term(argument) for argument in arguments]
        own = receiver.value == "self" or (receiver is ABSENT and not self._python)
        if own and not arguments:
            return self._state(expr.value, holds)
        if not all(terms) or own or not words:
            return ""
        about = (
            terms
            if receiver.text in ("", "os.path") or receiver.text[0].isupper()
            else [self.term(receiver), *terms]
        )
        if not about or not all(about):
            return ""
        if (action := _ACTIONS.get("".join(words))) and len(about) == 1 + (action != "exist"):
            verb, _, particle = action.partition(" ")
            said = f"{verb}{'e' * verb.endswith('ch')}s" if holds else f"does not {verb}"
            if about[0].startswith("the ") and is_plural(about[0]):
                said = verb if holds else f"do not {verb}"
            return " ".join(filter(None, [about[0], said, particle, *about[1:]]))
        if len(about) == 1 and words[0] == "is" and len(words) == 2 and is_adjective(words[1]):
            return f"{about[0]} is {'not ' * (not holds)}{words[1]}"
        quoted = self.term(expr)
        loose = self._python and words[0] not in AUXILIARIES
        truth = ("falsy", "truthy") if loose else ("false", "true")
        return f"{quoted} is {truth[holds]}" if quoted else ""

    def _state(self, name: str, holds: bool, about: str = "") -> str:
        """Say "the pool is closed" for `closed`, `_is_closed` or `isClosed`."""
        words = [word for word in spelled_out(name) if word not in ("is", "has")]
        if (
            len(words) != 1
            or not is_adjective(words[0])
            or (words[0].endswith("ing") and words[0] != "running")
        ):
            return ""
        linking = "has" if "has" in spelled_out(name) or words == ["expired"] else "is"
        return f"{about or self._this} {linking} {'not ' * (not holds)}{words[0]}"


def _failure(caught: Expr) -> str:
    names = [name.value for name in caught.parts]
    if not names or names[2:] or not all(name[:1].isupper() for name in names):
        return ""
    if not {"Exception", "BaseException", "Throwable"}.isdisjoint(names):
        return "an error occurs"
    return f"{a(listed([f'`{name}`' for name in names], 'or'))} occurs"


def _values_in(condition: Expr) -> set[str]:
    return {p.text for p in condition.walk() if p.field or (p.kind == "name" and p.value != "self")}


def measured(expr: Expr) -> Expr | None:
    """Return what `len(x)`, `x.length`, `x.length()` or `x.size()` measures."""
    if expr.kind == "call" and expr.value == "len" and len(expr.parts) == 2:
        return expr.parts[1]
    sized = expr.kind in ("call", "attribute") and expr.value in ("length", "size")
    return (
        expr.parts[0]
        if sized and len(expr.parts) == 1 and expr.parts[0] is not ABSENT and not expr.field
        else None
    )

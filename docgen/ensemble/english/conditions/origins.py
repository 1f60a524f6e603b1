"""What the variables in a test stand for at the moment of the test."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from docgen.ensemble.english.syntax import BINDS
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Expr, Statement

# The kind given to a name that a caller knows: a global, or a parameter not yet assigned to.
KNOWN = "known"

_BOUND_ELSEWHERE = re.compile(r"\bas (\w+)|\bcase (.*):")
_ONLY_READS = re.compile(
    r"(get|is|has)(?![a-z])|(len|length|size|indexOf|lastIndexOf|match|fullmatch|search|hasattr)$"
)
_DEEPEST = 2
_LARGEST = 60  # nodes in a value that is put in the place of each mention of its variable


class Origins:
    """Follows one method's statements in order."""

    def __init__(self, subject: Subject) -> None:
        """Note where each name is bound, and where each test is made."""
        self._parameters = {p.name for p in subject.facts.parameters}
        self._python = subject.language == "python"
        self._bindings: dict[str, list[tuple[int, Expr]]] = defaultdict(list)
        self._spans: dict[Expr, tuple[int, int]] = {}
        self._now = 0
        for found in _BOUND_ELSEWHERE.findall(subject.code) if self._python else ():
            for name in re.findall(r"\b[a-z_]\w*", " ".join(found)):
                self._bindings[name].append((0, ABSENT))
        self._follow(subject.facts.body, 0)
        for bindings in self._bindings.values():
            bindings.sort(key=lambda binding: binding[0])

    def resolved(self, test: Expr) -> Expr:
        """Restate one test without local variables, as far as each has a sole, plain value."""
        span = self._spans.get(test)
        return self._at(test, span, 0) if span else test

    def _follow(self, body: Sequence[Statement], loop: int) -> None:
        """Within a loop, all that is bound counts as bound at its start, to no known value."""
        for statement in body:
            self._now += 1
            inner = loop or self._now * (statement.kind in ("for", "while"))
            self._now += 1
            bound = [statement.target]
            for part in statement.expr.walk():
                bound += part.parts[:1] if part.kind == "other" and part.value in BINDS else ()
            for test in _tests_in(statement.expr):
                self._spans[test] = (self._spans.get(test, (self._now,))[0], self._now)
            plain = statement.operator == "=" and statement.target.kind == "name" and not inner
            for index, target in enumerate(bound):
                value = statement.expr if plain and not index else ABSENT
                for name in _names_bound(target):
                    self._bindings[name].append((inner or self._now - bool(index), value))
            self._follow(statement.body, inner)

    def _at(self, expr: Expr, span: tuple[int, int], depth: int) -> Expr:
        if expr.kind == "name":
            return self._name_at(expr, span, depth)
        if expr.field or not expr.parts or expr.kind in ("lambda", "comprehension"):
            return expr
        parts, text = tuple(self._at(part, span, depth) for part in expr.parts), expr.text
        for old, new in zip(expr.parts, parts, strict=True):
            if old.text != new.text:
                if text.count(old.text) != 1 or new.kind in ("binary", "compare"):
                    text = ""  # it can still be put into words, but not quoted
                text = text.replace(old.text, new.text) if new.text else ""
        return Expr(expr.kind, text, expr.value, parts)

    def _name_at(self, name: Expr, span: tuple[int, int], depth: int) -> Expr:
        bindings = self._bindings.get(name.text, [])
        earlier = bisect_left(bindings, span[1], key=lambda binding: binding[0])
        if name.value == "self" or name.text[0].isupper():
            return name
        if name.text in self._parameters:
            return name if earlier else name._replace(kind=KNOWN)
        if not bindings:
            return name._replace(kind=KNOWN) if self._python and name.text[0] != "_" else name
        when, value = bindings[0]
        if earlier != 1 or when >= span[0] or depth >= _DEEPEST or not _only_reads(value):
            return name
        return self._at(value, (when, when), depth + 1)


def _tests_in(expr: Expr) -> Iterator[Expr]:
    """Yield the simple tests that an expression is made of."""
    if expr.kind in ("and", "or", "not", "choice"):
        for part in expr.parts:
            yield from _tests_in(part)
    elif expr is not ABSENT:
        yield expr


def _names_bound(target: Expr) -> list[str]:
    if target.kind in ("attribute", "index"):
        return []
    return [part.text for part in target.walk() if part.kind == "name"]


def _only_reads(value: Expr) -> bool:
    """Tell a value that the caller could have looked up in the same way."""
    if any(islice(value.walk(), _LARGEST, None)):
        return False
    return value.kind in ("attribute", "index", "call", "compare", "name") and all(
        _ONLY_READS.match(part.value) and "And" not in part.value
        for part in value.walk()
        if part.kind in ("call", "new")
    )

"""Under which conditions a method does each thing that it does, however the code is arranged."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from docgen.comments.claims.results import is_null
from docgen.source.exceptions import simple
from docgen.source.facts import Event, Expr, negated
from docgen.stale.body import Body, shape

# The states of a test: how its two sides compare, or whether it is true.
LESS, EQUAL, GREATER, YES, NO = "<", "=", ">", "y", "n"
ORDERS, TRUTHS = frozenset("<=>"), frozenset("yn")

_OPERATORS = {"<": "<", "<=": "<=", ">": ">", ">=": "=>", "==": "=", "!=": "<>"}
_COMPARISONS = {"equals": "=", "equalsIgnoreCase": "=", "isAfter": ">", "isBefore": "<"}
_QUANTIFIERS = ("any", "all", "anyMatch", "allMatch", "bool")
_COLLECTING = ("append", "add", "extend", "addAll", "put", "push", "offer")
_ITEM = Expr("name", "item", "item")
_SIZES = ("len", "size", "length")

Path = tuple[Expr, ...]  # conditions that all hold


class Test(NamedTuple):
    """The smallest thing that a condition asks."""

    kind: str  # order (two sides), null, filled, member (the item, the collection), even or flag
    sides: tuple[Expr, ...]

    @property
    def key(self) -> Hashable:
        """What identifies it across an edit."""
        first = self.sides[0]
        if self.kind == "flag" and [part.kind for part in first.parts] == ["name"]:
            return "flag", first.value  # `task.done`, whatever the loop calls its variable
        return "flag" if self.kind == "filled" else self.kind, tuple(map(shape, self.sides))

    @property
    def states(self) -> frozenset[str]:
        """The states that it can be in."""
        return ORDERS if self.kind == "order" else TRUTHS


class Outcome(NamedTuple):
    """Something that a method does."""

    kind: str  # true, false, return, raise, keep, call or assign
    name: str = ""


def mirrored(states: Iterable[str]) -> frozenset[str]:
    """Return the states of a comparison whose sides are swapped."""
    return frozenset({LESS: GREATER, GREATER: LESS}.get(state, state) for state in states)


@lru_cache(maxsize=1024)
def asked(expr: Expr) -> tuple[Test, frozenset[str]]:
    """Return what a condition without not, and or or asks, and the states in which it holds."""
    if expr.kind == "compare" and expr.value in _OPERATORS:
        return _compared(expr.parts[0], expr.parts[1], frozenset(_OPERATORS[expr.value]))
    if expr.kind == "compare" and expr.value in ("in", "not in"):
        return Test("member", expr.parts), frozenset(YES if expr.value == "in" else NO)
    if expr.kind == "call" and expr.value in ("contains", "containsKey") and len(expr.parts) == 2:
        return Test("member", expr.parts[::-1]), frozenset(YES)
    if expr.kind == "call" and expr.value == "isEmpty":
        return Test("filled", expr.parts[:1]), frozenset(NO)
    if expr.kind == "call" and expr.value in _COMPARISONS and len(expr.parts) == 2:
        return _compared(expr.parts[0], expr.parts[1], frozenset(_COMPARISONS[expr.value]))
    if expr.kind == "binary" and (expr.value, expr.parts[1].value) == ("%", "2"):
        return Test("even", expr.parts[:1]), frozenset(NO)
    return Test("flag", (expr,)), frozenset(YES)


def _compared(left: Expr, right: Expr, states: frozenset[str]) -> tuple[Test, frozenset[str]]:
    def rank(side: Expr) -> tuple[bool, str]:
        return side.kind in ("number", "string", "null", "bool"), repr(shape(side))

    if (left.value, len(left.parts), right.value) == ("compareTo", 2, "0"):
        left, right = left.parts
    if rank(left) > rank(right):
        left, right, states = right, left, mirrored(states)
    yes, no = frozenset(YES), frozenset(NO)
    if right.kind == "null":
        return Test("null", (left,)), yes if EQUAL in states else no
    if right.kind == "bool":
        return Test("flag", (left,)), yes if (EQUAL in states) == (right.value == "true") else no
    if left.kind == "binary" and (left.value, left.parts[1].value) == ("%", "2"):
        return Test("even", left.parts[:1]), yes if (EQUAL in states) == (
            right.value == "0"
        ) else no
    if left.value in _SIZES and left.parts and right.value == "0" and states != {EQUAL, GREATER}:
        return Test("filled", left.parts[-1:]), no if EQUAL in states else yes
    return Test("order", (left, right)), states


def _inner(expr: Expr) -> Expr:
    """See through `any(...)` and its kin, to the condition that they apply."""
    if expr.kind == "call" and expr.value in (*_QUANTIFIERS, "noneMatch") and len(expr.parts) == 2:
        argument = expr.parts[1]
        if argument.kind in ("comprehension", "lambda") and argument.parts:
            argument = argument.parts[0]
        return negated(argument) if expr.value == "noneMatch" else argument
    return expr


def leaves(expr: Expr) -> Iterator[Expr]:
    """Yield the parts of a condition that not, and and or combine."""
    expr = _inner(expr)
    if expr.kind in ("not", "and", "or"):
        for part in expr.parts:
            yield from leaves(part)
    elif expr.kind != "bool":
        yield expr


def _truth(expr: Expr, test: Hashable, state: str) -> float:
    """Return 1 or 0 where one test's state settles a condition, and a half where it does not."""
    expr = _inner(expr)
    if expr.kind in ("not", "and", "or"):
        values = [_truth(part, test, state) for part in expr.parts]
        return 1 - values[0] if expr.kind == "not" else (min if expr.kind == "and" else max)(values)
    if expr.kind == "bool":
        return float(expr.value == "true")
    key, states = _keyed(expr)
    return float(state in states) if key == test else 0.5


@lru_cache(maxsize=1024)
def _keyed(leaf: Expr) -> tuple[Hashable, frozenset[str]]:
    test, states = asked(leaf)
    return test.key, states


def favoured(paths: list[Path], against: list[Path], test: Test) -> frozenset[str]:
    """Return the states of a test that lead to `paths`; none if its state makes no difference."""

    def chance(among: list[Path], state: str) -> float:
        each = (min((_truth(c, key, state) for c in path), default=0.5) for path in among)
        return max(each, default=0)

    key = test.key
    scores = {state: chance(paths, state) - chance(against, state) for state in test.states}
    best = frozenset(state for state, score in scores.items() if score == max(scores.values()))
    return frozenset() if best == test.states else best


def junctions(paths: list[Path]) -> dict[frozenset[Hashable], tuple[str, Expr]]:
    """Map each set of conditions that is joined by one word to that word, after De Morgan."""
    found = {}
    pending = [(condition, False) for path in paths for condition in path]
    for expr, negative in pending:
        if expr.kind == "not":
            pending.append((expr.parts[0], not negative))
        elif expr.kind in ("and", "or"):
            pending += [(part, negative) for part in expr.parts]
            members = frozenset(_signed(part, negative) for part in expr.parts)
            found[members] = "and" if (expr.kind == "and") != negative else "or", expr
    return found


def _signed(expr: Expr, negative: bool) -> Hashable:
    if expr.kind == "not":
        return _signed(expr.parts[0], not negative)
    test, states = asked(expr)
    return test.key, test.states - states if negative else states


def paths_to(body: Body) -> dict[Outcome, list[Path]]:
    """Return the ways to each outcome of a method."""
    found: dict[Outcome, list[Path]] = defaultdict(list)

    def add(outcome: Outcome, event: Event, *more: Expr) -> None:
        guards = (g.expr for g in event.guards if g.kind in ("if", "passed"))
        found[outcome].append((*map(body.resolved, guards), *more))

    decides = body.facts.return_type.lower().startswith("bool") or any(
        _inner(e.expr).kind in ("bool", "compare", "not", "and") for e in body.results
    )
    for event in body.results:
        if decides or _may_decide(event.expr):
            add(Outcome("true"), event, event.expr)
            add(Outcome("false"), event, negated(event.expr))
        if not decides:
            add(Outcome("return", "null" if is_null(event.expr) else event.expr.text), event)
    for raised in body.facts.raises:
        for name in {simple(raised.type), ""}:  # "" stands for any exception
            add(Outcome("raise", name), raised.event)
    for outcome, event in _effects(body):
        add(outcome, event)
    for site in body.sites:
        for outcome, condition in _filters(site.expr):
            found[outcome].append((body.resolved(condition),))
    return dict(found)


def _may_decide(value: Expr) -> bool:
    return value.kind in ("attribute", "call", "or", "name")


def _effects(body: Body) -> Iterator[tuple[Outcome, Event]]:
    def repeated(event: Event) -> bool:
        return any(guard.kind == "loop" for guard in event.guards)

    yield from ((Outcome("keep"), event) for event in body.facts.yields)
    for event in body.calls:
        collects = event.expr.value in _COLLECTING and repeated(event)
        yield Outcome("keep") if collects else Outcome("call", event.expr.value), event
    for event in body.facts.assignments:
        if event.operator == "del":
            yield Outcome("call", "remove delete"), event
        elif repeated(event) and (event.operator == "+=" or event.target.kind == "index"):
            yield Outcome("keep"), event
        else:
            yield Outcome("assign", event.target.value), event


def _filters(expr: Expr) -> Iterator[tuple[Outcome, Expr]]:
    if expr.kind == "comprehension" and expr.parts[2:]:
        yield Outcome("keep"), Expr("and", expr.parts[2].text, parts=expr.parts[2:])
    elif expr.kind == "call" and expr.value in ("filter", "removeIf") and len(expr.parts) > 1:
        function = expr.parts[1]
        if function.kind == "other" and "::" in function.text:  # Task::isDone
            condition = Expr("call", function.text, function.text.rpartition(":")[2], (_ITEM,))
        elif function.kind == "lambda" and function.parts:
            condition = function.parts[0]
        else:
            return
        yield Outcome("keep"), condition if expr.value == "filter" else negated(condition)

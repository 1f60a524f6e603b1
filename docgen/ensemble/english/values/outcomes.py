"""The different results that a traced body can give."""

from collections.abc import Iterator
from typing import NamedTuple

from docgen.ensemble.english.syntax import unnegated
from docgen.ensemble.english.values.following import UNKNOWN, same
from docgen.ensemble.english.values.tracing import Exit
from docgen.source.facts import Expr, negated

_MOST_RESULTS = 40  # each is held against all before it


class Outcome(NamedTuple):
    """A result, which is given if its tests hold and no earlier one was given."""

    value: Expr
    tests: tuple[Expr, ...]
    loops: tuple[Expr, ...] = ()
    effects: int = 0  # how many came before it


def outcomes(exits: list[Exit], *, truth: bool, raises: bool) -> list[Outcome]:
    """Return the results in order, with each side of a choice as one of its own."""
    found = []
    for index, (value, place, effects) in enumerate(exits):
        for side, tests in _sides(value, (), truth):
            # What a handler assigned is returned only if the tests made since then allow.
            is_later = any(t.kind == "caught" for t in tests) and (
                index or raises or place.tests or tests[1:]
            )
            every = (*place.tests, *tests, *[UNKNOWN] * bool(is_later))
            found.append(Outcome(side, every, place.loops, effects))
    return found if len(found) <= _MOST_RESULTS else [Outcome(UNKNOWN, ())]


def _sides(
    value: Expr, tests: tuple[Expr, ...], truth: bool
) -> Iterator[tuple[Expr, tuple[Expr, ...]]]:
    if value.kind == "choice":
        test, first, second = value.parts
        yield from _sides(first, (*tests, test), truth)
        yield from _sides(second, tests, truth)
    elif value.kind == "or" and not truth:
        for side in value.parts[:-1]:
            yield side, (*tests, side)
        yield from _sides(value.parts[-1], tests, truth)
    else:
        yield value, tests


def sufficient(results: list[Outcome], index: int) -> list[Expr]:
    """Return conditions under which a result is surely the one given."""
    own = results[index]
    if own.loops:
        return [UNKNOWN]
    if caught := [test for test in own.tests if test.kind == "caught"]:
        is_shared = any(caught[0] is test for other in results[:index] for test in other.tests)
        return caught if own.tests[-1] is caught[0] and not is_shared else [UNKNOWN]
    passed = []
    for earlier in results[:index]:
        rest = [test for test in earlier.tests if not any(same(test, t) for t in own.tests)]
        if (same(earlier.value, own.value) and own.tests) or any(t.kind == "caught" for t in rest):
            continue
        if not any(_exclude(test, mine) for test in rest for mine in own.tests):
            passed.append(UNKNOWN if earlier.loops or not rest else negated(all_of(rest)))
    return [*passed, *own.tests] or [UNKNOWN]


def all_of(tests: list[Expr]) -> Expr:
    """Return the condition that all of some conditions hold."""
    return tests[0] if len(tests) == 1 else Expr("and", "…", "", tuple(tests))


def _exclude(first: Expr, second: Expr) -> bool:
    """Tell opposite tests, or tests that one value equals each of two different constants."""
    if same(negated(first), second):
        return True
    if any(test.value not in ("==", "equals") or len(test.parts) != 2 for test in (first, second)):
        return False
    ones = [part for part in first.parts if not any(same(part, p) for p in second.parts)]
    ones += [part for part in second.parts if not any(same(part, p) for p in first.parts)]
    return len(ones) == 2 and all(
        (not p.parts and p.kind != "name") or p.value.isupper() for p in ones
    )


def absent(test: Expr) -> Expr | None:
    """Return the value that a test finds to be null, false or empty."""
    inner, holds = unnegated(test)
    if inner.kind == "compare":
        against_null = inner.value in ("==", "!=") and inner.parts[1].kind == "null"
        return inner.parts[0] if against_null and holds == (inner.value == "==") else None
    return None if holds else inner

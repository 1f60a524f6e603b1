"""The different results that a traced body can give."""

from collections.abc import Iterator
from typing import NamedTuple

from docgen.ensemble.english.values.following import UNKNOWN, same
from docgen.ensemble.english.values.tracing import Exit
from docgen.source.facts import Expr, negated


class Outcome(NamedTuple):
    """A result, which is given if its tests hold and no earlier one was given."""

    value: Expr
    tests: tuple[Expr, ...]
    loops: tuple[Expr, ...] = ()
    effects: int = 0  # how many came before it


def outcomes(exits: list[Exit], *, truth: bool) -> list[Outcome]:
    """Return the results in order, with each side of a choice as one of its own."""
    return [
        Outcome(value, (*exit.place.tests, *tests), exit.place.loops, exit.effects)
        for exit in exits
        for value, tests in _sides(exit.value, (), truth)
    ]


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
    tests = list(own.tests)
    if own.loops:
        return [UNKNOWN]
    if any(test.kind == "caught" for test in tests):
        caught = [test for test in tests if test.kind == "caught"]
        is_sole = tests[-1] is caught[0] and not any(
            caught[0] is test for earlier in results[:index] for test in earlier.tests
        )
        return caught if is_sole else [UNKNOWN]
    for earlier in results[:index]:
        rest = [test for test in earlier.tests if not any(same(test, t) for t in own.tests)]
        if same(earlier.value, own.value) and own.tests:
            continue
        if any(same(negated(test), t) for test in rest for t in own.tests):
            continue
        if any(_exclude(test, t) for test in rest for t in own.tests):
            continue
        if any(test.kind == "caught" for test in rest):
            continue
        whole = rest[0] if len(rest) == 1 else Expr("and", "…", "", tuple(rest))
        tests.insert(
            len(tests) - len(own.tests), UNKNOWN if earlier.loops or not rest else negated(whole)
        )
    return tests or [UNKNOWN]


def _exclude(first: Expr, second: Expr) -> bool:
    """Tell tests that one value equals each of two different constants."""
    if any(test.value not in ("==", "equals") or len(test.parts) != 2 for test in (first, second)):
        return False
    ones = [part for part in first.parts if not any(same(part, p) for p in second.parts)]
    ones += [part for part in second.parts if not any(same(part, p) for p in first.parts)]
    return len(ones) == 2 and all(
        (not p.parts and p.kind != "name") or p.value.isupper() for p in ones
    )


def absent(test: Expr) -> Expr | None:
    """Return the value that a test finds to be null, false or empty."""
    holds = test.kind != "not"
    inner = test if holds else test.parts[0]
    if inner.kind == "compare":
        against_null = inner.value in ("==", "!=") and inner.parts[1].kind == "null"
        return inner.parts[0] if against_null and holds == (inner.value == "==") else None
    return None if holds else inner

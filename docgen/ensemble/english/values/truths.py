"""The condition that a predicate tests, over all of its exits."""

from docgen.ensemble.english.values.following import UNKNOWN, call
from docgen.ensemble.english.values.outcomes import Outcome
from docgen.source.facts import Expr, negated


def formula(results: list[Outcome]) -> Expr:
    """Fold a predicate's results into one condition, from the last to the first."""
    if results[-1].tests or results[-1].loops:
        return UNKNOWN
    rest = results[-1].value
    for result in reversed(results[:-1]):
        value, test = result.value, _taken(result)
        if any(part.kind in ("caught", "case") for part in result.tests):
            return UNKNOWN
        if value.kind != "bool" and (result.loops or (rest.kind, rest.value) != ("bool", "false")):
            return UNKNOWN
        if value.kind != "bool":
            rest = _joined("and", [test, value])
        elif value.value == "true":
            rest = _joined("or", [test, rest])
        else:
            rest = _joined("and", [_denied(test), rest])
    return rest


def _taken(result: Outcome) -> Expr:
    if not result.tests or result.loops[1:]:
        return UNKNOWN
    test = _joined("and", list(result.tests))
    if not result.loops:
        return test
    return call("any", Expr("comprehension", "…", "generator", (test, result.loops[0])))


def _denied(test: Expr) -> Expr:
    if test.kind == "call" and test.value == "any" and test.parts[-1].kind == "comprehension":
        inner, *rest = test.parts[-1].parts
        if inner.kind == "not" or (inner.kind == "compare" and inner.value in ("!=", "not in")):
            return call("all", test.parts[-1]._replace(parts=(negated(inner), *rest)))
    if test.kind == "or":
        return _joined("and", [negated(part) for part in test.parts])
    return negated(test)


def _joined(kind: str, sides: list[Expr]) -> Expr:
    neutral = ("bool", "true" if kind == "and" else "false")
    parts = [p for side in sides for p in (side.parts if side.kind == kind else [side])]
    parts = [part for part in parts if (part.kind, part.value) != neutral] or parts[:1]
    return Expr(kind, "…", "", tuple(parts)) if parts[1:] else parts[0]

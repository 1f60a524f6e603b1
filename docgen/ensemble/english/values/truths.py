"""What a predicate tests, over all of its exits."""

import re

from docgen.comments.words import stems
from docgen.ensemble.english.values.following import UNKNOWN, call
from docgen.ensemble.english.values.method import Method, Readings
from docgen.ensemble.english.values.outcomes import Outcome
from docgen.ensemble.english.values.reasons import when
from docgen.source.facts import Expr, negated

_VAGUE = re.compile(r"(is|are)( not)? set\b|truthy|falsy| is (true|false)\b")
# A case that a caller may wonder about, and not just the first of several tests.
_EDGE = re.compile(
    r"`\w+` is (None|`null`|empty|None or empty|`null` or empty|an? `[\w.]+`|not an? `[\w.]+`)"
    r"|an import fails|there (is|are) no [\w ]{1,24}"
)


def predicate(method: Method) -> Readings:
    """Say what a predicate tests."""
    if not method.truth or not method.results or not method.only_computes:
        return
    whole = formula(method.results)
    if (said := method.nouns.tests.clause(whole)) and not _VAGUE.search(said):
        yield "predicate body", f"return whether {said}"
    elif whole.kind == "not" and (other := whole.parts[0]).kind == "call":
        given = [parameter.name for parameter in method.subject.facts.parameters]
        is_public = method.nouns.is_own(other.parts[0]) and other.value[:1].isalpha()
        if is_public and [part.text for part in other.parts[1:]] == given:
            yield "predicate body", f"return the opposite of `{other.value}`"


def decided(method: Method) -> Readings:
    """Add to a question a condition that is enough to answer it."""
    head, tests = method.head, method.nouns.tests
    if not head.startswith("return whether") or not method.results:
        return
    constants = [result.value for result in method.distinct if result.value.kind == "bool"]
    cases = [(v.value == "true", when(v, method)) for v in constants if method.distinct[1:]]
    if (whole := formula(method.results)).kind in ("and", "or"):
        answer = whole.kind == "or"
        cases += [(answer, tests.clause(part, holds=answer)) for part in whole.parts]
    names = " ".join(parameter.name for parameter in method.subject.facts.parameters)
    known = stems(f"{head} {names} there is are no")
    for answer, reason in cases:
        if not stems(reason) <= known and _EDGE.fullmatch(reason):
            said = str(answer) if method.nouns.python else f"`{str(answer).lower()}`"
            yield "special truth", f"{head}; always {said} if {reason}"


def formula(results: list[Outcome]) -> Expr:
    """Fold a predicate's results into one condition, from the last to the first."""
    if results[-1].tests or results[-1].loops:
        return UNKNOWN
    rest = results[-1].value
    for result in reversed(results[:-1]):
        value, test = result.value, _taken(result)
        if value.kind == "null":
            return UNKNOWN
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

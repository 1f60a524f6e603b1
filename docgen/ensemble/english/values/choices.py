"""Sentences for a method with several results."""

import re
from copy import copy

from docgen.comments.words import stems
from docgen.ensemble.english.phrases import empty_kind, is_construction
from docgen.ensemble.english.values.following import UNKNOWN, mentions, origin, same
from docgen.ensemble.english.values.means import callee
from docgen.ensemble.english.values.method import Method, Readings
from docgen.ensemble.english.values.outcomes import Outcome, absent, sufficient
from docgen.ensemble.english.values.truths import formula
from docgen.ensemble.english.wording import a, is_plural, listed
from docgen.source.facts import Expr, negated

_MOST_LISTED = 4
_LONGEST_CONDITION = 10  # words


def predicate(method: Method) -> Readings:
    """Say what a predicate tests."""
    if not method.truth or not method.stands_alone or not method.results:
        return
    whole, tests = formula(method.results), method.nouns.tests
    is_plain = whole.kind in ("attribute", "name") or (
        whole.kind == "call" and whole.value == "bool"
    )
    said = tests.clause(whole)
    is_vague = re.search(r"(is|are)( not)? set\b|truthy|falsy", said) or (
        is_plain and said.endswith(" true")
    )
    if said and not is_vague and method.only_computes:
        yield "predicate body", f"return whether {said}"
    elif whole.kind == "not" and (other := whole.parts[0]).kind == "call":
        given = [p.name for p in method.subject.facts.parameters]
        is_namesake = method.nouns.is_own(other.parts[0]) and other.value[:1].isalpha()
        if is_namesake and [part.text for part in other.parts[1:]] == given:
            yield "predicate body", f"return the opposite of `{other.value}`"


def search(method: Method) -> Readings:
    """Read a loop that returns its first match."""
    results = method.results
    found = [result for result in results if result.loops]
    if len(results) == 1 and results[0].value.value == "next" and results[0].value.parts[2:]:
        _, values, fallback = results[0].value.parts[:3]
        others = [Outcome(fallback, ())]
    elif len(found) == 1 and not found[0].loops[1:] and not method.truth:
        match, others = found[0], [result for result in results if not result.loops]
        inner = [t for t in match.tests if any(part.kind == "item" for part in t.walk())]
        parts = [part for test in match.tests for part in test.walk()]
        if any(part.kind == "caught" or part.value == UNKNOWN.value for part in parts):
            return  # it may count, or depend on the items before
        values = Expr("comprehension", "…", "generator", (match.value, match.loops[0], *inner))
    else:
        return
    first = values.kind == "comprehension" and method.nouns.gathered.first(values)
    if not all(same(other.value, others[0].value) for other in others):
        return
    fallback_said = _special(others[0], method) if others else ""
    if first and method.only_computes and (fallback_said or not others):
        yield "search", f"return {first}" + (f", or {fallback_said}" if others else "")
    if method.head and fallback_said and values.parts[2:] and values.parts[1] is not UNKNOWN:
        one = method.nouns.gathered.one(values.parts[1], values)
        yield (
            "not found",
            method.otherwise(fallback_said, f"no {one} matches" if one else "none is found"),
        )


def either(method: Method) -> Readings:
    """Say both results of a method that has two, and when each is given."""
    results, nouns = _distinct(method.results), method.nouns
    if (
        len(results) != 2
        or method.truth
        or not method.only_computes
        or any(r.loops for r in method.results)
    ):
        return
    first, second = results
    tested = absent(first.tests[-1]) if first.tests else None
    is_special = [bool(_special(result, method)) for result in results]
    swaps = (is_special[0] and not is_special[1]) or (tested and mentions(second.value, tested))
    swaps = swaps or any(test.kind == "caught" for test in first.tests)
    swaps = swaps or (nouns.constant(first.value) and not nouns.constant(second.value))
    main, other = (second, first) if swaps else (first, second)
    said = _named(main, method)
    otherwise = _special(other, method) or _named(other, method)
    if method.head and said.startswith("a new `") and not otherwise.startswith("a new `"):
        return
    if not said or not otherwise or "," in said + otherwise or said == otherwise:
        return
    if main.tests and main.tests[-1] is main.value and len(main.tests) == 1:
        yield "either", f"return {said}, falling back on {otherwise}"
    elif when := _when(other.value, method, about=main.value, named=said):
        yield "either", f"return {said}, or {_again(otherwise, when)}"
    elif when := _exactly(main.value, method):
        yield "either", f"return {said} if {when}, otherwise {otherwise}"
    elif nouns.constant(other.value) and not nouns.constant(main.value):
        yield "either", f"return {said}, or {otherwise}"


def special_case(method: Method) -> Readings:
    """Add to the name's reading a simple result that is given under some condition."""
    results = _distinct(method.results)
    if len(results) < 2:
        return
    if not method.head and (head := _head_from_body(method)):
        method = copy(method)
        method.head = head
    if not method.head:
        return
    specials = [(result, said) for result in results if (said := _special(result, method))]
    if len(specials) == len(results) and not method.truth and method.head.startswith("return"):
        return
    for result, said in specials:
        if method.truth and result is results[-1] and not method.head.startswith("return"):
            continue  # that an action succeeds is no special case
        when = _when(result.value, method)
        if when and not (
            method.truth and stems(when) <= stems(method.head) | stems(_names(method))
        ):
            variant = "special truth" if method.truth else "special case"
            yield variant, _with_case(said, when, method)
    for result in results[:-1] if not method.truth else ():
        said = _named(result, method)
        if said.startswith("a new") and (results[2:] or is_construction(origin(results[1].value))):
            continue
        if said and not re.search(",| and ", said) and (when := _exactly(result.value, method)):
            if not result.effects and not stems(said) & stems(method.head) - {"given"}:
                yield "other case", _with_case(said, when, method)


def _head_from_body(method: Method) -> str:
    """Name the usual result of a method whose name cannot be read."""
    usual = [r.value for r in _distinct(method.results) if not _special(r, method)]
    if len(usual) != 1 or not method.only_computes or method.truth:
        return ""
    value = usual[0]
    return (
        f"return the result of {said}"
        if value.kind == "call" and (said := callee(value, method))
        else ""
    )


def in_part(method: Method) -> Readings:
    """Add to a question a condition that is enough to decide it."""
    if not method.head.startswith("return whether") or not method.results:
        return
    whole, nouns = formula(method.results), method.nouns
    for part in whole.parts if whole.kind in ("and", "or") else ():
        if when := nouns.tests.clause(part, holds=whole.kind == "or"):
            answer = (
                nouns.tests.true if whole.kind == "or" else "False" if nouns.python else "`false`"
            )
            if not stems(when) <= stems(method.head) | stems(_names(method)):
                yield "special truth", _with_case(answer, when, method)


def may_be_missing(method: Method) -> Readings:
    """Say that there may be no result, where the signature does not and the reason is unclear."""
    results, kind = _distinct(method.results), method.subject.facts.return_type
    written = any(event.expr.kind == "null" for event in method.subject.facts.returns)
    if not written or len(results) < 2 or re.search("None|Optional", kind) or method.truth:
        return
    if method.head.startswith(("return the", "find ", "look up ", "resolve ", "load ", "parse ")):
        joint = "or" if method.head.startswith("return") else "possibly returning"
        yield "may be null", f"{method.head}, {joint} {method.nouns.tests.null}"


def _with_case(value: str, when: str, method: Method) -> str:
    """Add a special case to the name's reading, without naming anything twice."""
    head = method.head
    if (
        found := re.fullmatch(r"there (is|are) no (.*)", when)
    ) and head == f"return the {found[2]}":
        when = f"there {found[1]} none"
    said = _again(value, when)
    if head.startswith("return whether"):
        return f"{head}; always {said}"
    return method.otherwise(said, "")


def one_of(method: Method) -> Readings:
    """List the constants or the classes among which a method chooses."""
    results, nouns = _distinct(method.results), method.nouns
    if len(results) < 2 or method.truth or any(result.loops for result in results):
        return
    values = [result.value for result in results]
    made = [v.parts[0] if v.kind == "touched" else v for v in values]
    names = list(dict.fromkeys(f"`{v.value}`" for v in made))
    constants = [nouns.constant(value) for value in values]
    about = _deciding(method)
    ending = f", depending on {about}" if about else ""
    if all(map(is_construction, made)) and 1 < len(names) < _MOST_LISTED and method.only_computes:
        yield "one of", f"create {a('new ' + listed(names, 'or'))}{ending}"
    elif all(constants) and len(constants) <= _MOST_LISTED and method.only_computes and about:
        yield "one of", f"return {listed(constants, 'or')}{ending}"
    elif all(constants) and about and method.head and method.is_news(about):
        yield "one of", f"{method.head}{ending}"
    quoted = [name for name in constants if name[:1] == "`" and name != nouns.tests.null]
    if len(quoted) > 2 and len(quoted) >= len(constants) - 1:
        if method.head.startswith("return the"):
            yield "such as", f"{method.head}, such as {listed(quoted[:2], 'or')}"
        elif about and method.only_computes:
            yield "such as", f"map {about} to a value such as {listed(quoted[:2], 'or')}"


def _names(method: Method) -> str:
    return " ".join(parameter.name for parameter in method.subject.facts.parameters)


def _deciding(method: Method) -> str:
    """Name the one value that all the tests are about."""
    tests = [test for result in method.results for test in result.tests]
    pending, names = tests, set()
    while pending:
        test = pending.pop()
        if test.kind in ("not", "and", "or"):
            pending += test.parts
        elif test.kind in ("compare", "case") and all(map(method.nouns.constant, test.parts[1:])):
            names.add(method.nouns.brief(test.parts[0]))
        elif test.kind == "call" and test.value.startswith("equals") and len(test.parts) == 2:
            names |= {method.nouns.brief(p) for p in test.parts if not method.nouns.constant(p)}
        elif test.kind == "compare" and test.value == "instanceof":
            names.add((name := method.nouns.brief(test.parts[0])) and f"the type of {name}")
        else:
            return ""
    return names.pop() if len(names) == 1 else ""


def _distinct(results: list[Outcome]) -> list[Outcome]:
    kept: list[Outcome] = []
    for result in results:
        if not any(same(result.value, other.value) for other in kept):
            kept.append(result)
    return kept


def _named(result: Outcome, method: Method) -> str:
    value = result.value
    made = value.parts[0] if value.kind == "touched" else value
    if is_construction(made) and not empty_kind(made) and made.value[0] != "_":
        return a(f"new `{made.value}`")
    return method.nouns.unlabelled(value)


def _special(result: Outcome, method: Method) -> str:
    """Name a result that takes no work: a constant, an argument, or the instance."""
    value, nouns = result.value, method.nouns
    if said := nouns.constant(value):
        return said
    said = nouns.held(value) if value.kind == "name" and not result.effects else ""
    if not said or value.value == "self":
        return said and f"{said} itself"
    said = f"`{value.text}`"
    is_default = re.search("(?i)^def|default|fallback", value.text)
    others = [r.value for r in method.results if not same(r.value, value)]
    is_input = any(mentions(part, value) for part in (*others, *result.tests))
    return f"{said} unchanged" if is_input and not is_default else said


def _when(value: Expr, method: Method, about: Expr = UNKNOWN, named: str = "") -> str:
    """Say conditions under which a value is surely returned."""
    results, tests = method.results, method.nouns.tests
    ways = [sufficient(results, n) for n, r in enumerate(results) if same(r.value, value)]
    if len(ways) == len(ways[0]) == 1 and _is_missing_key(ways[0][0], method):
        return "there is none"
    if len(ways) == len(ways[0]) == 1 and named:
        missing, caught = absent(ways[0][0]), ways[0][0].kind == "caught"
        lacks = (missing and same(missing, about) and ways[0][0].kind != "not") or (
            missing and same(missing, about) and ways[0][0].parts[0].kind == "compare"
        )
        lacks = lacks or _is_not_in(ways[0][0], about)
        misses = (
            caught
            and about.kind == "index"
            and ways[0][0].parts[0].value in ("KeyError", "IndexError")
        )
        if (lacks and about.kind != "name") or misses:
            return f"there {'are' if is_plural(named.partition(' of ')[0]) else 'is'} none"
    worded = [way for way in ways if tests.all(way)]
    wholes = [way[0] if len(way) == 1 else Expr("and", "…", "", tuple(way)) for way in worded]
    said = [tests.all(wholes[:2], "or"), *map(tests.all, worded), _in_part(ways[0], method)]
    brief = [when for when in said if 0 < len(when.split()) <= _LONGEST_CONDITION]
    return brief[0] if brief else ""


def _is_missing_key(test: Expr, method: Method) -> bool:
    """Tell a `KeyError` from the one lookup that the usual result is made from."""
    if test.kind != "caught" or [name.value for name in test.parts] != ["KeyError"]:
        return False
    lookups = [part for part in method.main.walk() if part.kind == "index"]
    return len(lookups) == 1 and (not method.head or method.head.startswith("return the"))


def _is_not_in(test: Expr, entry: Expr) -> bool:
    """Tell the test that a mapping has no such entry."""
    inner, holds = (test.parts[0], False) if test.kind == "not" else (test, True)
    if entry.kind != "index" and entry.value != "get":
        return False
    if inner.kind == "compare" and inner.value == ("not in" if holds else "in"):
        return all(map(same, inner.parts[::-1], entry.parts))
    return inner.value == "containsKey" and not holds and all(map(same, inner.parts, entry.parts))


def _exactly(value: Expr, method: Method) -> str:
    """Say the only condition under which a value is returned."""
    results = method.results
    ways = [sufficient(results, n) for n, r in enumerate(results) if same(r.value, value)]
    return method.nouns.tests.all(ways[0]) if len(ways) == 1 else ""


def _in_part(way: list[Expr], method: Method) -> str:
    """Say one of several reasons, of which each is enough."""
    test = way[0] if len(way) == 1 else UNKNOWN
    reasons = list(test.parts) if test.kind == "or" else []
    if test.kind == "not" and test.parts[0].kind == "and":
        reasons = [negated(part) for part in test.parts[0].parts]
    return method.nouns.tests.clause(reasons[0]) if reasons else ""


def _again(value: str, when: str) -> str:
    """Join a value and its condition, saying "it" for an argument that both name."""
    name, _, rest = when.partition(" ")
    if value != f"{name} unchanged" or name in rest:
        return f"{value} if {when}"
    return f"{rest[3:]} if {when}" if rest in ("is None", "is `null`") else f"{value} if it {rest}"

"""A method's results in words, and when each is given."""

import re

from docgen.ensemble.english.syntax import alternatives, empty_kind, is_construction, unnegated
from docgen.ensemble.english.values.following import UNKNOWN, mentions, origin, same
from docgen.ensemble.english.values.method import Method
from docgen.ensemble.english.values.outcomes import Outcome, absent, all_of, sufficient
from docgen.ensemble.english.wording import a, is_plural
from docgen.source.facts import Expr

_LONGEST_CONDITION = 10  # words


def named(result: Outcome, method: Method) -> str:
    """Name a result, and a new object by its class alone."""
    made = origin(result.value)
    if is_construction(made) and not empty_kind(made) and made.value[0] != "_":
        return a(f"new `{made.value}`")
    return method.nouns.unlabelled(result.value)


def special(result: Outcome, method: Method) -> str:
    """Name a result that takes no work: a constant, an argument, or the instance."""
    value, nouns = result.value, method.nouns
    if said := nouns.constant(value):
        return said
    if value.kind != "name" or result.effects:
        return ""
    if not nouns.is_argument(value):
        return f"{nouns.held(value)} itself" if value.value == "self" else ""
    others = [other.value for other in method.distinct if not same(other.value, value)]
    is_input = any(mentions(part, value) for part in (*others, *result.tests))
    is_default = re.search("(?i)^def|default|fallback", value.text)
    return f"`{value.text}`" + " unchanged" * (is_input and not is_default)


def when(value: Expr, method: Method, usual: str = "") -> str:
    """Say conditions under which a value is surely returned, in place of a `usual` one."""
    ways, tests = _ways(value, method), method.nouns.tests
    others = [result.value for result in method.distinct if not same(result.value, value)]
    if usual and len(ways) == len(ways[0]) == len(others) == 1 and _lacks(ways[0][0], others[0]):
        return (
            f"there {'are' if is_plural(re.split(' (?:of|for|in|from) ', usual)[0]) else 'is'} none"
        )
    worded = [way for way in ways if tests.all(way)]
    said = [tests.all([all_of(way) for way in worded[:2]], "or")] if ways[0] in worded else []
    said += [tests.all(ways[0]), *map(tests.clause, alternatives(all_of(ways[0]))[:1])]
    said += map(tests.all, worded)
    if usual and len(others) == 1 and others[0].kind != "name" and (name := tests.term(others[0])):
        pronoun = rf"^{re.escape(name)} (?=(is|has|does) (?!None|`null`))"
        said = [re.sub(pronoun, "it ", clause) for clause in said]
    return next((clause for clause in said if 0 < len(clause.split()) <= _LONGEST_CONDITION), "")


def exactly_when(value: Expr, method: Method) -> str:
    """Say the only condition under which a value is returned."""
    ways = _ways(value, method)
    return method.nouns.tests.all(ways[0]) if len(ways) == 1 else ""


def provided(value: str, condition: str) -> str:
    """Join a value and its condition, saying "it" for an argument that both name."""
    name, _, rest = condition.partition(" ")
    if value != f"{name} unchanged" or name in rest:
        return f"{value} if {condition}"
    if rest in ("is not None", "is not `null`"):
        return f"{name} if it is given"
    is_null = rest in ("is None", "is `null`")
    return f"{rest[3:]} if {condition}" if is_null else f"{value} if it {rest}"


def deciding(method: Method) -> str:
    """Name the one value that all the tests compare with constants or types."""
    nouns, names = method.nouns, set()
    pending = [test for result in method.results for test in result.tests]
    while pending:
        test = pending.pop()
        if test.kind in ("not", "and", "or"):
            pending += test.parts
        elif test.kind == "compare" and test.value == "instanceof":
            names.add((name := nouns.brief(test.parts[0])) and f"the type of {name}")
        elif test.kind in ("compare", "case") or test.value.startswith("equals"):
            names |= {nouns.brief(part) for part in test.parts if not nouns.constant(part)}
        else:
            return ""
    return names.pop() if len(names) == 1 else ""


def _ways(value: Expr, method: Method) -> list[list[Expr]]:
    results = method.results
    return [sufficient(results, n) for n, result in enumerate(results) if same(result.value, value)]


def _lacks(test: Expr, value: Expr) -> bool:
    """Tell a test that finds a value missing: it is null, or its mapping has no such key."""
    if test.kind == "caught":
        lookups = [part for part in value.walk() if part.kind == "index"]
        return len(lookups) == 1 and [name.value for name in test.parts] == ["KeyError"]
    if test.kind == "or" and len(test.parts) == 2 and test.parts[1].value == "isEmpty":
        return _lacks(test.parts[0], value) and same(test.parts[1].parts[0], value)
    inner, holds = unnegated(test)
    if inner.kind == "compare" and inner.value in ("==", "!="):
        return value.kind != "name" and same(absent(test) or UNKNOWN, value)
    if value.kind != "index" and value.value != "get":
        return False
    if inner.kind == "compare" and inner.value == ("not in" if holds else "in"):
        return all(map(same, inner.parts[::-1], value.parts))
    return inner.value == "containsKey" and not holds and all(map(same, inner.parts, value.parts))

"""Sentences for a method with several results."""

import re

from docgen.ensemble.english.syntax import is_construction
from docgen.ensemble.english.values.following import UNKNOWN, mentions, origin, same
from docgen.ensemble.english.values.method import Method, Readings
from docgen.ensemble.english.values.outcomes import Outcome, absent
from docgen.ensemble.english.values.polish import polished
from docgen.ensemble.english.values.reasons import (
    deciding,
    exactly_when,
    named,
    provided,
    special,
    when,
)
from docgen.ensemble.english.wording import a, is_plural, listed
from docgen.source.facts import Expr, negated

_MOST_LISTED = 4
_NOT_FOUND = re.compile("KeyError|IndexError|LookupError|StopIteration|NotFound|NotExist|NoSuch")
_COMPLAINS = re.compile(r"\.(?:error|exception|fail|warn|warning)\(")
_LOOKS = ("return the", "find ", "look up ", "resolve ", "search ", "locate ")


def search(method: Method) -> Readings:
    """Read a loop, a `next` or a stream that gives its first match."""
    values, others = _search(method)
    if values.kind != "comprehension" or not values.parts[2:] or method.truth:
        return
    if not all(same(other.value, others[0].value) for other in others):
        return
    gathered = method.nouns.gathered
    first, fallback = gathered.first(values), special(others[0], method) if others else ""
    is_vague = method.head and " matching " in first
    if first and not is_vague and method.only_computes and (fallback or not others):
        yield "search", f"return {first}" + (f", or {fallback}" if others else "")
    if fallback and method.head.startswith(_LOOKS) and " or " not in method.head:
        one = gathered.one(values.parts[1], values)
        reason = f"no {one} matches" if one and " " not in one else f"there {method.are} none"
        yield "not found", _with_case(method.head, fallback, reason)


def _search(method: Method) -> tuple[Expr, list[Outcome]]:
    """Return a comprehension of the matches, and the results if there are none."""
    results = method.results
    found = [result for result in results if result.loops]
    if len(results) == 1 and results[0].value.value == "next" and results[0].value.parts[2:]:
        return results[0].value.parts[1], [Outcome(results[0].value.parts[2], ())]
    if len(found) != 1 or found[0].loops[1:]:
        return UNKNOWN, []
    match = found[0]
    if results[1:] and results[-1].loops:
        return UNKNOWN, []  # the other results come before the search, and not in its place
    inner = [test for test in match.tests if any(part.kind == "item" for part in test.walk())]
    parts = [part for test in match.tests for part in test.walk()]
    if any(part.kind in ("caught", "touched") or part.value == UNKNOWN.value for part in parts):
        return UNKNOWN, []  # it may count, or depend on the items before
    values = Expr("comprehension", "…", "generator", (match.value, match.loops[0], *inner))
    return values, [result for result in results if not result.loops]


def either(method: Method) -> Readings:
    """Say both results of a method that has two, and when each is given."""
    if len(method.distinct) != 2 or method.truth or not method.only_computes:
        return
    if any(result.loops for result in method.results):
        return
    main, other = _usual_first(method)
    said, otherwise = named(main, method), special(other, method) or named(other, method)
    if not said or not otherwise or "," in said + otherwise or said == otherwise:
        return
    is_bland = said.startswith(("a new `", "the entry")) or not method.names_it(said)
    is_fixed = method.nouns.constant(main.value)
    if method.head and is_bland and special(other, method) and not is_fixed:
        return  # the name says more of the usual result
    reason, usually = when(other.value, method, said), exactly_when(main.value, method)
    if said[0] == "`" and reason.startswith(f"{said} ") and reason.count(said) == 1:
        reason = reason.replace(said, "it")
    if method.nouns.is_argument(main.value) and reason.startswith(f"`{main.value.text}` "):
        reason = f"it {reason.partition(' ')[2]}"
    if is_fixed and usually and (not reason or re.search(r"\b(not|false)\b", reason)):
        reason = ""
    is_one_of_several = any(test.kind == "and" for test in main.tests) or main.tests[1:]
    if is_one_of_several and otherwise.endswith(" unchanged") and " or " not in reason:
        reason = ""  # it would seem that the argument is changed in all other cases
    if len(main.tests) == 1 and main.tests[0] is main.value:
        yield "either", f"return {said}, falling back on {otherwise}"
    elif reason and (special(other, method) or not usually or " not " not in reason):
        yield "either", f"return {said}, or {provided(otherwise, reason)}"
    elif usually:
        yield "either", f"return {said} if {usually}, otherwise {otherwise}"


def _usual_first(method: Method) -> tuple[Outcome, Outcome]:
    first, second = method.distinct
    tested = absent(first.tests[-1]) if first.tests else None
    is_exception = (
        (special(first, method) and not special(second, method))
        or (method.nouns.constant(first.value) and not method.nouns.constant(second.value))
        or (tested and mentions(second.value, tested))
        or any(test.kind == "caught" for test in first.tests)
    )
    return (second, first) if is_exception else (first, second)


def one_of(method: Method) -> Readings:
    """List the classes or the constants among which a method chooses."""
    results, nouns, head = method.distinct, method.nouns, method.head
    if len(results) < 2 or method.truth or any(result.loops for result in results):
        return
    made = [origin(result.value) for result in results]
    classes = list(dict.fromkeys(f"`{value.value}`" for value in made))
    constants = [nouns.constant(result.value) for result in results]
    about = deciding(method)
    about = "" if about.startswith("this ") else about
    if method.only_computes and all(map(is_construction, made)) and 1 < len(classes) < _MOST_LISTED:
        if about:
            yield "one of", f"create {a('new ' + listed(classes, 'or'))}, depending on {about}"
    elif method.only_computes and all(constants) and len(constants) <= _MOST_LISTED and about:
        yield "one of", f"return {listed(constants, 'or')}, depending on {about}"
    elif all(constants) and about and head and method.is_news(about):
        yield "one of", f"{head}, depending on {about}"
    quoted = [name for name in constants if name[:1] == "`" and name != nouns.tests.null]
    if len(quoted) > 2 and len(quoted) >= len(constants) - 1:
        if head.startswith("return the"):
            yield "such as", f"{head}, such as {listed(quoted[:2], 'or')}"
        elif about and method.only_computes:
            yield "such as", f"map {about} to a value such as {listed(quoted[:2], 'or')}"


def special_case(method: Method) -> Readings:
    """Add to the name's reading a simple result that is given under some condition."""
    specials = [(r, said) for r in method.distinct if (said := special(r, method))]
    head = method.head
    if len(method.distinct) < 2 or not head or head.startswith("return whether"):
        return
    if len(specials) == len(method.distinct) and head.startswith("return"):
        return
    for result, said in specials:
        if method.truth and result.value.value != "false":
            continue  # that an action succeeds is no special case
        is_odd_number = result.value.kind == "number" and said not in ("0", "-1")
        reason = when(result.value, method, head if method.noun else "")
        if not reason or " and " in reason or (is_odd_number and not method.noun):
            continue
        sentence = _with_case(head, said, reason)
        if method.nouns.is_argument(result.value) and "default" not in said.lower():
            if " if it " not in sentence:
                continue  # a shortcut, whose condition is about something else
            if head.endswith(f" {result.value.text}") and not method.noun:
                sentence = sentence.replace(f"returning {said}", "returning it unchanged")
        yield "special case", sentence


def missing(method: Method) -> Readings:
    """Say that a lookup gives None or null, where no one condition is the whole reason."""
    results = method.results
    nulls = [result for result in results if result.value.kind == "null"]
    if (
        not nulls
        or len(nulls) == len(results)
        or not method.head.startswith(_LOOKS)
        or method.truth
    ):
        return
    failures = [
        name.value for r in nulls for t in r.tests if t.kind == "caught" for name in t.parts
    ]
    if not all(map(_NOT_FOUND.search, failures)) or " or " in method.head:
        return
    if _COMPLAINS.search(method.subject.code):
        return  # None may stand for a failure
    reason = when(nulls[0].value, method)
    if nulls[1:] or failures or not reason or " and " in reason or not polished(f"if {reason}"):
        resolves = method.head.startswith("resolve")
        reason = "that is not possible" if resolves else f"there {method.are} none"
        yield "missing", _with_case(method.head, method.nouns.tests.null, reason)


def preferred(method: Method) -> Readings:
    """Add to the name's reading a value that is returned whenever there is one."""
    if len(method.distinct) < 2 or not method.head.startswith("return the") or method.truth:
        return
    first = method.results[0]
    present = absent(negated(first.tests[0])) if len(first.tests) == 1 and not first.loops else None
    said = method.nouns.unlabelled(first.value)
    is_news = said and not re.search(",|cache", said) and method.is_news(said)
    if not present or not same(present, first.value) or method.trace.effects:
        return
    last = named(method.results[-1], method) if len(method.results) == 2 else ""
    if (
        last
        and "," not in last
        and not method.results[-1].tests
        and last != method.nouns.tests.null
    ):
        yield "fallback", f"{method.head}, falling back on {last}"
    elif is_news:
        yield "fallback", f"{method.head}, preferring {said}"


def _with_case(head: str, value: str, reason: str) -> str:
    """Add a special case to the name's reading, without naming anything twice."""
    found = re.fullmatch(r"there (?:is|are) no (.*)|the (.*) (?:is|are) (?:None|`null`)", reason)
    if found and head.partition(" ")[2] == f"the {found[1] or found[2]}":
        reason = f"there {'are' if is_plural(head) else 'is'} none"
    return (
        f"{head}, {'or' if head.startswith('return ') else 'returning'} {provided(value, reason)}"
    )

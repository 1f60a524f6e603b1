"""Null or None that is promised and no longer given, or ruled out and now given."""

import re
from collections.abc import Hashable, Iterator

from docgen.comments.claims import Broken
from docgen.comments.claims.broken import Sentence
from docgen.comments.claims.results import (
    NULL,
    denies_null,
    gives_nothing,
    is_null,
    names_fallback,
    returns_null,
)
from docgen.comments.claims.types import heads, type_of
from docgen.patterns import late
from docgen.source.exceptions import simple
from docgen.source.facts import Event, Expr, Guard
from docgen.source.records import JAVA_PRIMITIVES
from docgen.stale.body import Body, shape
from docgen.stale.change import Change

# "null" as a result, and not as in "if x is null" or "a null argument".
_PROMISE = late(
    r"(?:^|\b(?:or|returns?|returning|else|otherwise|gives?|be|possibly)[,:]? |[,;(] ?)"
    r"`?(?:null|None)\b`?(?! (?:argument|input|value|element|key|entr|of\b|-))",
)
_DENIAL = late(r"(?i)\b(?:never|not|cannot|instead of|rather than)\b[\w ]{0,12}`?(?:null|none)")
_LOOKUPS = late(r"get|getProperty|getenv|poll\w*|peek\w*|match|search|fullmatch")
_NEVER_NULL_CALLS = late(
    r"empty\w*|of(?:Nullable)?|orElseThrow|requireNonNull\w*|toString|valueOf|format|collect|toList"
)
_RAISES_FOR_A_MISS = {("next", 2), ("pop", 2), ("getattr", 3), ("remove", 1), ("element", 1)}


def check(change: Change) -> Iterator[Broken]:
    """Yield the promises about null that the old returns kept and the new do not."""
    sides = change.before, change.after
    if not change.has_result or any(gives_nothing(facts, change.language) for facts in sides):
        return
    null = NULL[change.language]
    typed = [
        Sentence(tag.type, tag)
        for tag in change.comment.tagged("return")
        if "none" in heads(tag.type)
    ]
    about_result = [
        s
        for s in change.kept
        if s.kind == "return" or (not s.tag and re.search(r"(?i)return|^get|^find|\bor\b", s.text))
    ]
    promises = [s for s in about_result if _PROMISE.search(s.text) and not _DENIAL.search(s.text)]
    if (promises or typed) and (reason := _why_not_null(change)):
        sentence = (promises or typed)[0]
        yield Broken("null-lost", "", sentence.text, reason, sentence.tag, null)
    gives_null = returns_null(change.after) or _lost_its_last_return(change)
    if change.has_bodies and gives_null and not _null_results(change.old):
        for sentence in about_result:
            denied = denies_null(sentence.text) and (sentence.tag or "eturn" in sentence.text)
            if denied or (
                not change.mentions(null) and _names_what_null_replaced(change, sentence)
            ):
                reason = f"it can now return {null}"
                yield Broken("null-gained", "", sentence.text, reason, sentence.tag)


def _lost_its_last_return(change: Change) -> bool:
    """Tell whether a Python function now ends in a lone `if`, past which it gives None.

    Any other open end may be out of reach, behind cases that cover all or a call that raises.
    """
    before, after = change.before, change.after
    if change.language != "python" or not after.falls_through or after.yields:
        return False
    ends_in_if = [arm.kind for last in after.body[-1:] for arm in last.body] == ["if"]
    return ends_in_if and 0 < len(after.returns) <= len(before.returns)


def _names_what_null_replaced(change: Change, sentence: Sentence) -> bool:
    """Tell whether a sentence promises "an empty list" or "-1" for a case that now gives null."""

    def case(event: Event) -> Hashable:
        return tuple(shape(guard.expr) for guard in event.conditions)

    cases = {case(event) for event in change.new.results if is_null(event.expr)}
    cases -= {case(event) for event in change.new.results if not is_null(event.expr)}
    values = (event.expr for event in change.old.results if case(event) in cases)
    return any(names_fallback(sentence.text, value) for value in values)


def _may_be_null(value: Expr) -> bool:
    """Tell whether an expression is null, or a look-up that gives null for a miss."""
    if value.kind != "call":
        return is_null(value)
    arguments = value.parts[1:]
    if value.value in ("get", "getattr", "next", "pop", "orElse", "getOrDefault") and arguments:
        return arguments[-1].kind == "null" or (value.value == "get" and len(arguments) == 1)
    if value.value == "remove":
        return len(arguments) == 1
    return bool(_LOOKUPS.fullmatch(value.value)) and len(arguments) < 2


def _null_results(body: Body) -> list[Event]:
    found = [event for event in body.results if _may_be_null(event.expr)]
    unset = {e.target.text for e in body.facts.assignments if _may_be_null(e.expr)}
    found += [event for event in body.results if event.expr.text in unset]
    if body.language == "python" and body.facts.falls_through:
        found.append(Event(Expr("null", "None"), ()))
    return found


def _why_not_null(change: Change) -> str:
    """Return what happens where null was returned, or "" if it still may be."""
    null, was, now = NULL[change.language], change.before.return_type, change.after.return_type
    never = [name in JAVA_PRIMITIVES or name.startswith("Optional") for name in (was, now)]
    if change.language == "java" and never == [False, True]:
        return f"it now returns `{now}`"
    before = _null_results(change.old) if change.has_bodies else []
    if not before or change.after.yields:
        return ""
    raised = _raised_instead(change, before)
    if remaining := _null_results(change.new):
        looked_up = all(event.expr.kind == "call" for event in remaining)
        return (raised or _given_instead(change, before)) if looked_up else ""
    nulls = set(map(id, before))
    known = {shape(event.expr) for event in change.old.results if id(event) not in nulls}
    fresh = [event.expr for event in change.new.results if shape(event.expr) not in known]
    if any(not _is_something(value, change) for value in fresh):
        return ""
    if raised or fresh:
        return raised or f"it now returns `{fresh[0].text[:60]}`, and never {null}"
    return "" if _passes_null_on(change, before) else f"it no longer returns {null}"


def _raised_instead(change: Change, before: list[Event]) -> str:
    """Describe a new exception on the path that gave null."""
    old = {raised.type for raised in change.before.raises}
    paths = {shape(change.old.resolved(g.expr)) for event in before for g in event.conditions}
    keys = {
        part.text for e in before if e.expr.kind == "call" for part in (e.expr, *e.expr.parts[1:])
    }
    for raised in change.after.raises:
        if not raised.type or raised.type in old or change.mentions(simple(raised.type)):
            continue
        guards = [g._replace(expr=change.new.resolved(g.expr)) for g in raised.event.conditions]
        if not guards or any(shape(g.expr) in paths or _is_miss(g, keys) for g in guards):
            return f"it now raises `{simple(raised.type)}` instead"
    return ""


def _given_instead(change: Change, before: list[Event]) -> str:
    """Describe a value that is returned when a look-up misses, where null was."""
    keys = {part.text for e in before if e.expr.kind == "call" for part in e.expr.parts[1:]}
    known = {shape(event.expr) for event in change.old.results}
    for event in change.new.results:
        missed = len(event.conditions) == 1 and _is_miss(event.conditions[0], keys)
        if missed and shape(event.expr) not in known and _is_something(event.expr, change):
            return f"it now returns `{event.expr.text[:60]}` instead"
    return ""


def _is_miss(guard: Guard, keys: set[str]) -> bool:
    """Tell whether a condition says that a look-up with one of these keys finds nothing."""
    test = guard.expr
    if test.kind == "compare" and test.value == "==" and test.parts[1].kind == "null":
        return test.parts[0].kind == "call" and test.parts[0].text in keys
    if test.kind == "not" and test.parts[0].value in ("containsKey", "contains", "in"):
        return any(part.text in keys for part in test.parts[0].parts)
    return test.value == "not in" and test.parts[0].text in keys


def _is_something(value: Expr, change: Change) -> bool:
    if value.kind in ("or", "binary"):
        return value.kind == "binary" or _is_something(value.parts[-1], change)
    if value.kind == "index":  # d.get(k) became d[k]
        return shape(value.parts[0]) in change.old.looked_up
    if value.kind == "call" and (value.value, len(value.parts)) in _RAISES_FOR_A_MISS:
        return True
    if value.kind == "call" and value.value in ("get", "getOrDefault", "orElse", "getattr", "next"):
        count = 2 if value.value == "orElse" else 3 + (value.value == "getattr")
        return len(value.parts) == count and _is_something(value.parts[-1], change)
    if value.kind == "call":
        built = value.value[:1].isupper() or _NEVER_NULL_CALLS.fullmatch(value.value)
        if any(part.kind == "null" for part in value.parts) and not value.value[:1].isupper():
            return False  # Objects.toString(x, null)
        return bool(built) or type_of(value) != "?"
    constant = value.kind in ("name", "attribute") and value.value.isupper()
    return (
        constant
        or value.kind in ("new", "compare")
        or "creation" in value.value
        or type_of(value) != "?"
    )


def _passes_null_on(change: Change, before: list[Event]) -> bool:
    """Tell whether a null check went because what is returned anyway is null in that case."""
    tested = {p.text for event in before for g in event.conditions for p in g.expr.walk() if p.text}
    for event in change.new.results:
        value = event.expr
        if _is_something(value, change) or value.kind == "index":
            continue
        arguments = value.parts[1:] if value.kind == "call" else ()
        if not tested or value.text in tested or any(part.text in tested for part in arguments):
            return True
        if value.kind in ("name", "attribute") or not before[0].conditions:
            return True
    return False

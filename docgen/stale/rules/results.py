"""A result that was lost or gained."""

import re
from collections.abc import Iterator

from docgen.comments.claims import Broken
from docgen.comments.claims.broken import quoted
from docgen.comments.claims.results import gives_nothing, is_null, promises_value
from docgen.comments.claims.types import heads, result_heads, type_of
from docgen.patterns import late
from docgen.stale.change import Change

_RETURNS = late(
    r"(?:^|\b(?:and|then|it|method|function) )returns? (?!(?:to|from|if|when|once|after|nothing|"
    r"immediately|early|without|`?none|`?null)\b)\S",
    re.IGNORECASE,
)
_NO_RESULT = late(r"(?i)\breturns? (?:nothing|no value|`?None`?\W*$)|does(?: not|n't) return a")
_LAZY = ("?", "generator")


def check(change: Change) -> Iterator[Broken]:
    """Yield what the comment says, or leaves out, of a result that went or came."""
    if not change.has_result:
        return
    had_none = gives_nothing(change.before, change.language)
    has_none = gives_nothing(change.after, change.language)
    if has_none and not had_none and _has_value(change, after=False):
        yield from _lost(change)
    elif had_none and not has_none and _has_value(change, after=True):
        yield from _gained(change)
    yield from _generator(change, has_none)


def _generator(change: Change, has_none: bool) -> Iterator[Broken]:
    """Yield what the comment says of yielding, if the method has stopped doing so."""
    tags = change.comment.tagged("yield")
    stopped = change.before.yields and not change.after.yields and change.has_bodies
    values = [event.expr for event in change.new.results]
    eager = not any(v.kind in ("call", "comprehension") and type_of(v) in _LAZY for v in values)
    for sentence in change.kept if stopped and eager else ():
        if not sentence.tag and re.search(r"(?i)^yields?\b|\b(?:is|are) yielded", sentence.text):
            yield Broken("return-type", "prose", sentence.text, "it is no longer a generator")
    if tags and stopped:
        found = result_heads(change.after)
        if has_none or (found and found <= {"list", "tuple", "set", "dict"}):
            quote, reason = quoted(tags[0], "python"), "it is no longer a generator"
            yield Broken(
                "return-lost" if has_none else "return-type",
                "",
                quote,
                reason,
                tags[0],
                dead=has_none,
            )


def _has_value(change: Change, after: bool) -> bool:
    """Tell whether a side surely has a result. `return call()` may only be a way to leave."""
    body, other = (change.new, change.old) if after else (change.old, change.new)
    facts = body.facts
    if facts.return_type:
        return not heads(facts.return_type) <= {"none", "noreturn", "never", "void"}
    called = {event.expr.value for event in other.facts.calls}
    return bool(facts.yields) or any(
        value.kind != "call" or not after or value.value not in called or type_of(value) != "?"
        for value in (event.expr for event in body.results)
        if not is_null(value)
    )


def _lost(change: Change) -> Iterator[Broken]:
    reason = "it no longer returns anything"
    for tag in change.comment.tagged("return"):
        if promises_value(tag, change.language):
            yield Broken("return-lost", "", quoted(tag, change.language), reason, tag, dead=True)
    for sentence in change.kept:
        if not sentence.tag and _RETURNS.search(sentence.text):
            yield Broken("return-lost", "prose", sentence.text, reason)


def _gained(change: Change) -> Iterator[Broken]:
    comment, facts = change.comment, change.after
    value = next((event.expr.text for event in facts.returns if not is_null(event.expr)), "")
    reason = f"it now returns `{facts.return_type or value}`"
    if facts.yields and not facts.return_type:
        reason = "it is now a generator"
    results = comment.tagged("return", "yield")
    for tag in results:
        if not promises_value(tag, change.language) and any(
            t[:4] == tag[:4] for t in change.old_comment.tags
        ):
            yield Broken("return-gained", "", quoted(tag, change.language), reason, tag)
    for sentence in change.kept:
        if not sentence.tag and _NO_RESULT.search(sentence.text):
            yield Broken("return-gained", "", sentence.text, reason)
    listed = comment.tagged("param", "keyword", "raise")
    explained = re.search(r"(?i)\b(?:return|yield)", comment.prose) or change.inherits
    if listed and not results and not explained:
        quote = comment.summary or quoted(listed[0], change.language)
        yield Broken("return-gained", "", quote, f"{reason}, which no tag describes", listed[-1])

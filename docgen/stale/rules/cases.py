"""A case that the comment says is handled, and for which the code now raises."""

import re
from collections.abc import Hashable, Iterator

from docgen.comments.claims import Broken
from docgen.comments.claims.results import NULL, names_fallback
from docgen.source.exceptions import simple
from docgen.source.facts import Event
from docgen.stale.body import Body, shape
from docgen.stale.change import Change

_ALLOWS_NULL = (
    r"(?i)\b(?:may|can|might) be `?(?:null|none)\b|, or `?(?:null|none)\b|\bnullable\b"
    r"|(?:^|[,;(] ?)(?:if )?`?(?:null|none)`?(?:,| (?:for|to|means|is allowed|is ignored)\b)"
)
_FORBIDS = r"(?i)\b(?:not|never|only|unless|rais\w+|throw\w*|error)\b"
_NULL_CHECKS = ("requireNonNull", "checkNotNull", "notNull")


def check(change: Change) -> Iterator[Broken]:
    """Yield the promises to take a null, or to answer a special case, that the code now refuses."""
    if change.has_bodies:
        yield from _null_arguments(change)
        yield from _fallbacks(change)


def _null_arguments(change: Change) -> Iterator[Broken]:
    for sentence in change.kept:
        name = sentence.tag.name if sentence.tag and sentence.kind in ("param", "keyword") else ""
        if name not in change.old.parameters or not _refuses_null(change.new, name):
            continue
        allowed = re.search(_ALLOWS_NULL, sentence.text) and not re.search(_FORBIDS, sentence.text)
        if allowed and not _refuses_null(change.old, name):
            reason = f"it now raises if `{name}` is {NULL[change.language]}"
            yield Broken("null-refused", name, sentence.text, reason, sentence.tag)


def _refuses_null(body: Body, name: str) -> bool:
    """Tell whether a null argument raises, whatever the other arguments are."""
    if any(event.target.text == name for event in body.facts.assignments):
        return False
    for event in body.calls:
        checked = event.expr.value in _NULL_CHECKS and event.expr.parts[1:2]
        if checked and checked[0].text == name and not _depends(body, event, name, 0):
            return True
    for event in (raised.event for raised in body.facts.raises):
        test = event.guards[-1].expr if event.conditions else None
        if (
            test
            and test.value == "=="
            and {p.value or p.kind for p in test.parts} == {name, "null"}
        ):
            return not _depends(body, event, name, 1)
    return False


def _depends(body: Body, event: Event, name: str, own: int) -> bool:
    """Tell whether more than its `own` last guards decide if an event is reached."""
    guards = event.guards[: len(event.guards) - own]
    leaves_early = len(body.facts.returns) > 1 or any(e.conditions for e in body.facts.returns)
    return any(g.kind != "passed" or leaves_early or name in g.expr.text for g in guards)


def _fallbacks(change: Change) -> Iterator[Broken]:
    """Yield the sentences that promise "-1" or "an empty list" where the code now raises."""
    known = {(raised.type, _case(change.old, raised.event)) for raised in change.before.raises}
    cases = {_case(change.new, raised.event): raised.type for raised in change.after.raises}
    answered = {_case(change.new, event) for event in change.new.results}
    remaining = {shape(event.expr) for event in change.new.results}
    for event in change.old.results:
        case = _case(change.old, event)
        raised = simple(cases.get(case, ""))
        if not raised or (cases[case], case) in known or change.mentions(raised):
            continue
        if shape(event.expr) in remaining or (event.conditions and case in answered):
            continue
        for sentence in change.kept:
            if sentence.kind in ("prose", "return") and names_fallback(sentence.text, event.expr):
                reason = f"it now raises `{raised}` instead"
                yield Broken("return-lost", "fallback", sentence.text, reason, sentence.tag)


def _case(body: Body, event: Event) -> Hashable:
    return tuple(shape(body.resolved(guard.expr)) for guard in event.conditions)

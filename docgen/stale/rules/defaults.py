"""Defaults that changed, or went."""

import re
from collections.abc import Iterator

from docgen.comments.claims import Broken
from docgen.comments.claims.broken import quoted
from docgen.comments.claims.defaults import (
    LITERALS,
    Stated,
    actual_default,
    agrees,
    replacement,
    spelled,
    stated_default,
)
from docgen.comments.claims.quantities import quantities
from docgen.comments.model import Tag
from docgen.patterns import late
from docgen.source.facts import Expr, Parameter
from docgen.source.variables import amount
from docgen.stale.body import shape
from docgen.stale.change import Change

_OPTIONAL = late(r"(?:^|[,(] ?)optional\b(?!\[)", re.IGNORECASE)
_REQUIRED = late(r"(?:^|[,(] ?)required(?:$|[.,)])", re.IGNORECASE)


def check(change: Change) -> Iterator[Broken]:
    """Yield the statements of a default that the parameter had, and has no more."""
    for parameter in change.after.parameters:
        old = change.old.parameters.get(change.earlier.get(parameter.name, parameter.name))
        if not old:
            continue
        was, now = actual_default(old, change.before), actual_default(parameter, change.after)
        if (was and shape(was)) == (now and shape(now)):
            continue
        tags = [tag for tag in change.comment.tagged("param", "keyword") if tag.name == old.name]
        for tag in tags if not was or not now else ():
            said = _OPTIONAL if was else _REQUIRED
            if said.search(tag.type) or said.match(tag.text.lstrip("(")):
                reason = f"`{parameter.name}` is now {'required' if was else 'optional'}"
                yield Broken("default-value", old.name, quoted(tag, "python"), reason, tag)
        for stated, place in _statements(change, old.name, tags):
            if _holds(stated, _values(change, old, was, False)):
                yield from _judged(change, parameter, stated, place, old.name)


def _statements(change: Change, name: str, tags: list[Tag]) -> Iterator[tuple[Stated, Tag | None]]:
    """Yield the statements of a parameter's default: in its tag, and in prose about it."""
    for tag in tags:
        if stated := stated_default(tag.type, tag.text):
            yield stated, tag
    others = {p.name for p in change.after.parameters if p.default} - {name}
    for sentence in change.kept:
        words = set(re.findall(r"\w+", sentence.text))
        if not sentence.tag and (name in words or not others) and not others & words:
            stated = stated_default(sentence.text)
            yield from [(stated, None)] if stated else []


def _values(change: Change, parameter: Parameter, default: Expr | None, after: bool) -> list[Expr]:
    """Return a default and, if it only stands for "not given", what the body uses instead."""
    if not default or default.kind not in ("null", "name", "attribute"):
        return [default] if default else []
    body = change.new if after else change.old
    found = [default]
    for event in body.facts.assignments:
        if any(_uses(guard.expr, parameter.name) for guard in event.conditions):
            found.append(body.resolved(event.expr))
    for site in body.sites:
        if site.expr.kind in ("or", "choice") and _uses(site.expr.parts[0], parameter.name):
            found += [part for part in site.expr.parts[1:] if part.text != parameter.name]
    return found


def _uses(expr: Expr, name: str) -> bool:
    return any(part.value == name for part in expr.walk())


def _holds(stated: Stated, values: list[Expr]) -> bool:
    sizes = [amount(value) for value in values]
    measured = (
        quantities(stated.value.text + stated.rest)[:1] if stated.value.kind == "number" else []
    )
    return any(agrees(stated.value, value) for value in values) or any(
        size is not None and quantity.equals(size) for quantity in measured for size in sizes
    )


def _judged(
    change: Change, parameter: Parameter, stated: Stated, tag: Tag | None, subject: str
) -> Iterator[Broken]:
    now = actual_default(parameter, change.after)
    values = _values(change, parameter, now, True)
    if _holds(stated, values):
        return
    if now is None:
        reason = f"`{parameter.name}` has no default now"
        yield Broken("default-value", subject, stated.quote, reason, tag, stated.value.text)
        return
    opaque = any(v.kind in ("name", "attribute", "call", "index") for v in values)
    if opaque and stated.value.kind in LITERALS and not _is_other_member(stated, now):
        return  # a value from elsewhere may be the same one
    if opaque and stated.value.kind == "name" and now.value.lower() in stated.value.text.lower():
        return
    reason = f"`{parameter.name}` now defaults to {spelled(now)}"
    new = replacement(stated, now) if len(values) == 1 else ""
    yield Broken("default-value", subject, stated.quote, reason, tag, stated.value.text, new)


def _is_other_member(stated: Stated, now: Expr) -> bool:
    """Tell whether a default of None became a named value, which is surely something."""
    sentinel = re.search(
        r"(?i)default|unset|missing|sentinel|no_?value|not_?(set|given)|^_", now.value
    )
    return stated.value.kind == "null" and now.kind != "null" and not sentinel

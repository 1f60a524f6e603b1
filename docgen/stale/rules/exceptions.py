"""Exceptions that are no longer raised, or newly raised."""

import re
from collections.abc import Hashable, Iterator

from docgen.comments.claims import Broken
from docgen.comments.claims.broken import Sentence, quoted
from docgen.patterns import late
from docgen.source.exceptions import is_checked, simple, standard_lineage
from docgen.source.facts import Event, Raise
from docgen.stale.body import Body, shape
from docgen.stale.change import Change
from docgen.stale.raising import Reach, can_come_unnamed, may_raise, raised_elsewhere, reach

# They report a bug or a gap, and are no part of what a method promises.
_UNLISTED = ("AssertionError", "NotImplementedError", "StopIteration", "InternalError", "Error")
_SAYS_RAISES = late(r"(?i)\b(?:rais|throw)")
_DENIED = late(r"(?i)\b(?:never|not|no|without|instead of|rather than)\b|n't\b")
_NEVER_RAISES = late(
    r"(?i)\b(?:never|does not|doesn't|will not) (?:raise|throw)s?(?: an\w*)?(?: exceptions?)?\W*$"
)


def check(change: Change) -> Iterator[Broken]:
    """Yield the named exceptions that went, and the new ones that a list lacks."""
    tags = change.comment.tagged("raise")
    prose = [s for s in change.kept if s.kind != "raise" and _SAYS_RAISES.search(s.text)]
    if not tags:
        yield from _first_declared(change)
    if not tags and not prose:
        return
    old, new = reach(change.pair.old, change.old), reach(change.pair.new, change.new)
    for tag in tags if change.has_bodies and not new.unknown else ():
        name = simple(tag.name)
        if not new.types and name not in old.types and (reason := _why_stopped(change, name)):
            yield Broken("raise-lost", name, quoted(tag, change.language), reason, tag)
    if old[:2] == new[:2]:
        return
    for tag in tags:
        name = simple(tag.name)
        if reason := _why_lost(change, name, old, new):
            dead = new.own <= old.own and new.types <= old.types
            yield Broken("raise-lost", name, quoted(tag, change.language), reason, tag, dead=dead)
    for sentence in prose:
        yield from _in_prose(change, sentence, old, new)
    if tags and not change.inherits:
        yield from _gained(change, old, new)


def _in_prose(change: Change, sentence: Sentence, old: Reach, new: Reach) -> Iterator[Broken]:
    text = sentence.text
    for name in sorted(old.types.intersection(re.findall(r"\w+", text))):
        denied = _DENIED.search(text.partition(name)[0][-30:])
        if not denied and (reason := _why_lost(change, name, old, new)):
            yield Broken("raise-lost", name, text, reason, sentence.tag, name)
    if _NEVER_RAISES.search(text) and not old.types and new.own:
        name = min(new.own)
        yield Broken("raise-gained", name, text, f"it now raises `{name}`", sentence.tag)


def _first_declared(change: Change) -> Iterator[Broken]:
    """Yield a Java method's first `throws` clause, if its comment has tags for all the rest."""
    tags = change.comment.tagged("param", "return")
    if not tags or change.inherits or change.before.declared_throws:
        return
    for name in map(simple, change.after.declared_throws):
        if not change.mentions(name) and "RuntimeException" not in _lineage(change, name):
            quote = change.comment.summary or quoted(tags[0], "java")
            reason = f"it now declares `{name}`, which no tag describes"
            yield Broken("raise-gained", name, quote, reason, tags[-1])


def _lineage(change: Change, name: str) -> set[str]:
    """Return an exception and its ancestors. "?" stands for those that are not known."""
    if standard := standard_lineage(name, change.language):
        return set(standard)
    found = {name}
    classes = change.project.classes(name, change.pair.new.file)
    for file, definition in classes:
        line, outside = change.project.ancestry(file, definition)
        found |= {simple(parent.name) for _, parent in line}
        for base in outside:
            found.update(standard_lineage(base, change.language) or [base, "?"])
    return found if classes else found | {"?", "Exception"}


def _why_lost(change: Change, name: str, old: Reach, new: Reach) -> str:
    """Return what became of an exception, or "" if it was never shown or may still come."""

    def among(types: frozenset[str]) -> bool:
        return name in types or any(name in _lineage(change, other) for other in types)

    others = sorted(new.own - old.own or new.types - old.types)
    reason = f"it now raises `{others[0]}` instead" if others else f"it no longer raises `{name}`"
    sources = [raised for raised in change.before.raises if simple(raised.type) == name]
    if (
        name in new.own
        or not among((old.types - new.types) | (old.own - new.own))
        or among(new.own)
    ):
        return ""
    replaced = sources and _are_handled_otherwise(change, sources)
    if among(new.types):  # a callee has it, but not for the case that the comment was written for
        return reason if replaced and new.own - old.own else ""
    if name in map(simple, change.before.declared_throws):
        line = _lineage(change, name)
        if line & set(map(simple, change.after.declared_throws)):
            return ""
        if (
            is_checked(name)
            or not line & {"RuntimeException", "Error", "?"}
            or ("?" in line and not sources)
        ):
            return reason if others else f"it no longer declares `{name}`"
        if not sources:
            return ""  # an unchecked exception needs no declaration
    if not change.has_bodies or (new.unknown and not old.unknown):
        return ""
    return reason if replaced or not _may_come_anyway(change, name, old, new, sources) else ""


def _why_stopped(change: Change, name: str) -> str:
    """Return what became of an exception that came from a call or an operator, or ""."""
    known, possible = can_come_unnamed(name, change.old)
    if not possible or can_come_unnamed(name, change.new)[1] or name == "NullPointerException":
        return ""
    events = (*change.after.calls, *change.after.returns, *change.after.assignments)
    handled = (
        part.value for e in events for g in e.guards if g.kind == "try" for part in g.expr.parts
    )
    if name in handled:
        return f"it now catches `{name}`"
    return f"nothing in it raises `{name}` now" if known else ""


def _may_come_anyway(
    change: Change, name: str, old: Reach, new: Reach, sources: list[Raise]
) -> bool:
    general = any(simple(t.name) == name and not t.text for t in change.comment.tagged("raise"))
    return (
        (general and can_come_unnamed(name, change.new)[1])  # no case is given, so any call may do
        or any(_was_caught(raised, name) for raised in sources)
        or may_raise(name, change.new, new.calls, {call.value for call in old.calls})
        or raised_elsewhere(name, new.calls, change.project, change.language)
    )


def _are_handled_otherwise(change: Change, sources: list[Raise]) -> bool:
    """Tell whether the very cases that raised now end in a return or another exception."""

    def case(body: Body, event: Event) -> Hashable:
        return tuple(shape(body.resolved(guard.expr)) for guard in event.conditions[-1:])

    exits = [other.event for other in change.after.raises if other.type]
    exits += [
        event
        for event in change.after.returns
        if not any(p.kind == "call" for p in event.expr.walk())
    ]
    handled = {case(change.new, event) for event in exits if event.conditions}
    return all(case(change.old, raised.event) in handled for raised in sources)


def _was_caught(raised: Raise, name: str) -> bool:
    """Tell whether the exception came from a call, and so still does without the handler."""
    handled = {p.value for g in raised.event.guards if g.kind == "catch" for p in g.expr.parts}
    return name in handled or bool(handled & {"Exception", "BaseException", "Throwable"})


def _gained(change: Change, old: Reach, new: Reach) -> Iterator[Broken]:
    tags = change.comment.tagged("raise")
    listed = {simple(tag.name) for tag in tags}
    ever = listed | {simple(tag.name) for tag in change.old_comment.tagged("raise")}
    passed_on = {
        simple(r.type)
        for r in change.after.raises
        if r.event.expr.kind not in ("call", "new")
        and any(guard.kind == "catch" for guard in r.event.guards)
    }
    unlisted = new.own - old.types - passed_on.union(_UNLISTED)
    fresh = [name for name in sorted(unlisted) if not change.mentions(name)]
    if not fresh or any(not ever & _lineage(change, n) for n in old.own if n not in _UNLISTED):
        return
    if (old.own - new.own) & listed and len(fresh) == 1:
        return  # one replaced another, which is reported as lost
    for name in fresh:
        if not listed & _lineage(change, name):
            quote, reason = ", ".join(sorted(listed)), f"it now raises `{name}` too"
            yield Broken("raise-gained", name, quote, reason, tags[-1])

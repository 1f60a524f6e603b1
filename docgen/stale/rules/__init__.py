"""The rules for an edit. Each yields the claims that the old code bore out and the new does not."""

from collections import Counter
from collections.abc import Callable, Iterator
from importlib import import_module

from docgen.comments.claims import Broken
from docgen.comments.claims.results import gives_nothing
from docgen.stale.change import Change


def _signature(change: Change) -> bool:
    before, after = change.before, change.after
    return (before.parameters, before.type_parameters) != (after.parameters, after.type_parameters)


def _throws(change: Change) -> bool:
    return change.before.declared_throws != change.after.declared_throws


def _body(change: Change) -> bool:
    return change.old.essence != change.new.essence


def _fewer_calls(change: Change) -> bool:
    old, new = ({event.expr.value for event in f.calls} for f in (change.before, change.after))
    return not old <= new


def _may_refuse(change: Change) -> bool:
    old, new = ([raised.event for raised in f.raises] for f in (change.before, change.after))
    return old != new or (change.language == "java" and change.has_words("null"))


def _types(change: Change) -> bool:
    return change.old.declared_types != change.new.declared_types or _body(change)


def _may_state_types(change: Change) -> bool:
    return bool(change.comment.tags) or change.has_words("return", "get")


def _result_came_or_went(change: Change) -> bool:
    sides = change.before, change.after
    old, new = ((gives_nothing(facts, change.language), bool(facts.yields)) for facts in sides)
    return old != new


def _values(change: Change) -> bool:
    sides = change.old, change.new
    old, new = (Counter((site.context, site.expr.value) for site in body.values) for body in sides)
    return not old <= new


# A module's name, and a quick sign that it may have something to say: loading all of them would
# take a tenth of a run. Of two findings on one claim the first counts.
_RULES: dict[str, Callable[[Change], bool]] = {
    "parameters": _signature,
    "types": lambda change: _may_state_types(change) and _types(change),
    "defaults": lambda change: change.has_words("default", "optional", "required"),
    "results": lambda change: _types(change) and _result_came_or_went(change),
    "nulls": lambda change: change.has_words("null", "none", "optional"),
    "exceptions": lambda change: change.has_words("rais", "throw", "except") or _throws(change),
    "cases": _may_refuse,
    "provable": lambda change: change.has_words("default", "null", "none"),
    "literals": lambda change: _body(change) and _values(change),
    "units": lambda change: _body(change) or _signature(change),
    "conditions": _body,
    "opposites": _body,
    "steps": _fewer_calls,
    "deprecation": lambda change: change.has_words("deprecated"),
}


def made_untrue(change: Change) -> Iterator[Broken]:
    """Yield the claims of a comment that held before an edit and fail after it."""
    for name, applies in _RULES.items():
        if applies(change):
            yield from import_module(f"{__name__}.{name}").check(change)

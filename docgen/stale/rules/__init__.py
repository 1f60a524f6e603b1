"""The rules for an edit. Each yields the claims that the old code bore out and the new does not."""

from collections.abc import Callable, Iterator
from importlib import import_module

from docgen.comments.claims import Broken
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


# A module's name, and a quick sign that it may have something to say: loading all of them would
# take a tenth of a run. Of two findings on one claim the first counts.
_RULES: dict[str, Callable[[Change], bool]] = {
    "parameters": _signature,
    "types": _types,
    "defaults": lambda change: change.has_words("default", "optional", "required"),
    "results": _types,
    "nulls": lambda change: change.has_words("null", "none", "optional"),
    "exceptions": lambda change: change.has_words("rais", "throw", "except") or _throws(change),
    "cases": _may_refuse,
    "provable": lambda change: change.has_words("default", "null", "none"),
    "literals": _body,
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

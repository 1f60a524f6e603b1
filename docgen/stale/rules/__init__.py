"""The rules for an edit. Each yields the claims that the old code bore out and the new does not."""

from collections.abc import Iterator

from docgen.comments.claims import Broken
from docgen.stale.change import Change
from docgen.stale.rules import (
    conditions,
    defaults,
    exceptions,
    literals,
    nulls,
    opposites,
    parameters,
    provable,
    results,
    types,
    units,
)

# Of two findings on one claim the first counts, so those that say the most come first.
_RULES = (
    parameters.check,
    types.check,
    defaults.check,
    results.check,
    nulls.check,
    exceptions.check,
    provable.check,
    literals.check,
    units.check,
    conditions.check,
    opposites.check,
)


def made_untrue(change: Change) -> Iterator[Broken]:
    """Yield the claims of a comment that held before an edit and fail after it."""
    for rule in _RULES:
        yield from rule(change)

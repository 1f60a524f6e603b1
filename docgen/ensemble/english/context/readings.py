"""The sentences that context gives, sorted by whether docgen may have written their source."""

from collections.abc import Callable, Iterator

from docgen.ensemble.english.context.accessors import from_field, from_other_accessors
from docgen.ensemble.english.context.callees import from_callee, from_overload, inlined
from docgen.ensemble.english.context.classes import from_class
from docgen.ensemble.english.context.constructors import from_constructor
from docgen.ensemble.english.readings import Reading
from docgen.ensemble.records import Subject

_MOST_WORDS = 20


def of_constructor(subject: Subject, reading: Reading) -> list[Reading]:
    """Return what a constructor's body proves, and what its class's summary gives."""
    return _short([from_constructor(subject, reading[1]), from_class(subject)])


def from_context(
    subject: Subject, reading: Reading, prove: Callable[[Subject], Iterator[Reading]]
) -> list[Reading]:
    """Return at most one sentence that rests on a field or on a callee's code.

    `prove` is how the grammar reads a body, here that of a private helper.
    """
    found = from_field(subject, reading) or from_overload(subject, reading)
    if not found and (whole := inlined(subject)):
        found = next((("helper", sentence) for _, sentence in prove(whole)), None)
    return _short([found])


def from_other_comments(subject: Subject) -> list[Reading]:
    """Return at most one sentence that rests on another method's comment."""
    return _short([*from_other_accessors(subject), from_callee(subject)])[:1]


def _short(readings: list[Reading | None]) -> list[Reading]:
    return [one for one in readings if one and len(one[1].split()) <= _MOST_WORDS]

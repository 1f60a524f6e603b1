"""Sentences that a short body proves by itself, whatever the method is called."""

import re
from collections.abc import Callable

from docgen.ensemble.english.phrases import Phrases, uncast
from docgen.ensemble.english.results import gives_result, relayed
from docgen.ensemble.english.values.short import one_value
from docgen.ensemble.english.wording import listed
from docgen.ensemble.records import LAST_RESORT, Subject
from docgen.source.exceptions import simple
from docgen.source.facts import ABSENT, Event, Expr

Reading = tuple[str, str]  # the variant, and the sentence without its capital and full stop

_PASS = r"[:\s]pass *(?:#.*)?\s*$"
_ONLY_THE_TYPE = re.compile(r"create an? new `[\w.]+`")
_FOR_SUBCLASSES = re.compile(r"(?i)subclass|overrid|abstract|must|derived")


def from_body(subject: Subject, name: Reading | None = None) -> Reading | None:
    """Return the first sentence that the body proves, unless the `name`'s reading says more."""
    if subject.kind == "constructor" or subject.facts.yields:
        return None
    phrases = Phrases(subject)
    readers: tuple[Callable[[Subject, Phrases], Reading | None], ...] = (
        _empty, _raising, _relay, one_value,
    )  # fmt: skip
    found = next(filter(None, (reader(subject, phrases) for reader in readers)), None)
    is_read = name and name[0] != LAST_RESORT
    return None if found and is_read and _ONLY_THE_TYPE.fullmatch(found[1]) else found


def raising(subject: Subject) -> str:
    """Return the language's verb for it."""
    return "raise" if subject.language == "python" else "throw"


def is_stand_in(subject: Subject) -> bool:
    """Tell a method that only raises `NotImplementedError`, and for no other reason than that."""
    facts = subject.facts
    if not facts.statements == len(facts.raises) == 1 or subject.kind == "function":
        return False
    raised = facts.raises[0]
    unexplained = not raised.event.expr.parts[1:] or _FOR_SUBCLASSES.search(
        raised.event.expr.text[20:]
    )
    return raised.type == "NotImplementedError" and bool(unexplained)


def sole_call(subject: Subject) -> Expr | None:
    """Return the call that is the whole of a body."""
    facts = subject.facts
    if facts.statements != 1 or facts.assignments or facts.raises or facts.tests or facts.yields:
        return None
    events = facts.returns or facts.calls
    call = uncast(events[0].expr) if events else ABSENT
    if call.kind == "other" and call.value == "await" and call.parts:
        call = call.parts[0]
    whole = facts.returns or subject.code.rstrip("\n ;}").endswith(call.text[-1:])
    return call if call.kind == "call" and call.value and whole else None


def _empty(subject: Subject, _: Phrases) -> Reading | None:
    if subject.facts.statements or "abstract" in subject.code or gives_result(subject):
        return None
    # A docstring or `...` alone only declares a method.
    is_empty = re.search(r"\}\s*$" if subject.language == "java" else _PASS, subject.code)
    return ("empty", "do nothing") if is_empty else None


def _raising(subject: Subject, _: Phrases) -> Reading | None:
    facts = subject.facts
    if facts.returns or facts.falls_through or len(facts.raises) != 1 or facts.statements > 2:
        return None
    name = simple(facts.raises[0].type)
    if not name or facts.raises[0].event.guards or is_stand_in(subject):
        return None
    return "always raises", f"{raising(subject)} `{name}` on every call"


def _relay(subject: Subject, phrases: Phrases) -> Reading | None:
    if not (other := relayed(subject)):
        return None
    steps = [_change(e, phrases) for e in subject.facts.assignments if not e.conditions]
    return "relay", listed([*filter(None, steps[:2]), f"return the value of `{other}`"])


def _change(event: Event, phrases: Phrases) -> str:
    name = phrases.held(event.target) if event.target.field else ""
    value = phrases.of(event.expr)
    return (
        f"set {name} to {value}"
        if name and value and "," not in value and event.operator == "="
        else ""
    )

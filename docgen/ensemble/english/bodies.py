"""Sentences that a short body proves by itself, whatever the method is called."""

import re

from docgen.comments.words import stems
from docgen.ensemble.english.mood import gerund
from docgen.ensemble.english.phrases import Phrases
from docgen.ensemble.english.readings import Reading, head_of
from docgen.ensemble.english.results import gives_itself, gives_result, relayed
from docgen.ensemble.english.syntax import uncast
from docgen.ensemble.english.wording import listed
from docgen.ensemble.records import Subject
from docgen.source.exceptions import simple
from docgen.source.facts import ABSENT, Event, Expr

_PASS = r"[:\s]pass *(?:#.*)?\s*$"
_HOOK = re.compile(r"(?:pre|post|before|after|on)(?![a-z])")
_NOT_OVERRIDDEN = re.compile(r"[^(]*\b(?:static|final|private|staticmethod)\b")
_UNSUPPORTED = re.compile(r"\b(?:NotImplemented|UnsupportedOperation|NotSupported)")
_FOR_SUBCLASSES = re.compile(
    r"(?i)subclass|overrid|abstract|must|derived|(?<!not )(?:to|should) be implemented"
)


def from_body(subject: Subject, name: Reading | None = None) -> Reading | None:
    """Return the first sentence that the body proves, unless the `name`'s reading says more."""
    if subject.kind == "constructor" or subject.facts.yields:
        return None
    phrases, head = Phrases(subject), head_of(name) if name else ""
    return (
        _empty(subject, head)
        or _raising(subject, head)
        or _relay(subject, phrases)
        or _one_value(subject, phrases)
    )


def raising(subject: Subject) -> str:
    """Return the language's verb for it."""
    return "raise" if subject.language == "python" else "throw"


def is_stand_in(subject: Subject) -> bool:
    """Tell a method that only raises `NotImplementedError`, and for no other reason than that."""
    facts = subject.facts
    if not facts.statements == len(facts.raises) == 1 or subject.kind == "function":
        return False
    raised = facts.raises[0]
    message = raised.event.expr.parts[1:]
    names_itself = [part.value for part in message] == [subject.simple_name]
    unexplained = not message or names_itself or _FOR_SUBCLASSES.search(raised.event.expr.text[20:])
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


def _empty(subject: Subject, head: str) -> Reading | None:
    if subject.facts.statements or "abstract" in subject.code or gives_result(subject):
        return None
    # A docstring or `...` alone only declares a method.
    if not re.search(r"\}\s*$" if subject.language == "java" else _PASS, subject.code):
        return None
    if subject.kind == "function" or _NOT_OVERRIDDEN.match(subject.code):
        return "empty", "do nothing"
    if not head and _HOOK.match(subject.simple_name):
        head = "act as a hook for subclasses"
    return "empty", f"{head}; this implementation does nothing" if head else "do nothing"


def _raising(subject: Subject, head: str) -> Reading | None:
    facts = subject.facts
    if facts.returns or facts.falls_through or len(facts.raises) != 1 or facts.statements > 2:
        return None
    name, event, verb = simple(facts.raises[0].type), facts.raises[0].event, raising(subject)
    if not name[:1].isupper() or event.guards or is_stand_in(subject):
        return None
    if _UNSUPPORTED.search(event.expr.text):
        return "unsupported", f"{verb} `{name}`, as {_activity(head)} is not supported"
    if head.startswith(("visit ", "handle ", "finish visiting ")):
        return "always raises", f"{head} by {gerund(verb)} `{name}`"
    return "always raises", f"always {verb} `{name}`"


def _activity(head: str) -> str:
    """Turn a short "drop the table" into "dropping the table"."""
    found = re.fullmatch(r"(?!return|handle)(\w+) ((?:the|an?|this) \w+(?: \w+)?)", head)
    return f"{gerund(found[1])} {found[2]}" if found and "given" not in head else "this operation"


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


def _one_value(subject: Subject, phrases: Phrases) -> Reading | None:
    """Read a body that is one return statement, which works nothing out."""
    facts = subject.facts
    if facts.statements != 1 or facts.placeholder or not facts.returns:
        return None
    value = uncast(facts.returns[0].expr)
    if said := phrases.constant(value):
        is_echo = value.kind in ("name", "attribute") and stems(value.value) <= stems(subject.name)
        return None if is_echo else ("constant", f"return {said}")
    if value.kind != "name" or not (said := phrases.held(value)):
        return None
    return "unchanged", f"return {said} {'itself' if gives_itself(subject) else 'unchanged'}"

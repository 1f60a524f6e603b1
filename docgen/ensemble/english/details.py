"""A reading of the name, with one thing added that the body proves."""

import re
from collections.abc import Callable

from docgen.ensemble.english.bodies import Reading, is_stand_in, sole_call
from docgen.ensemble.english.commands.output import is_logging
from docgen.ensemble.english.phrases import (
    Phrases,
    arguments_of,
    empty_kind,
    is_construction,
    together,
    unkeyed,
)
from docgen.ensemble.english.results import gives_itself, gives_result
from docgen.ensemble.english.returns import null_case
from docgen.ensemble.english.wording import is_plural, listed, this
from docgen.ensemble.records import LAST_RESORT, Subject
from docgen.source.facts import ABSENT, Expr

_MOST_WORDS = 22
_DECLARED = re.compile("None|Optional")
# To say that a method calls one of these tells a reader nothing.
_PLUMBING = "add append cast extend format get getattr join min max put remove set warn".split()


def with_detail(subject: Subject, reading: Reading) -> Reading | None:
    """Extend the reading of a name; one that says nothing is replaced, where it can be."""
    phrases, (variant, sentence) = Phrases(subject), reading
    if variant == LAST_RESORT:
        return _bare_call(subject, phrases) or _stand_in(subject, phrases, "")
    details: tuple[Callable[[Subject, Phrases, str], Reading | None], ...] = (
        _stand_in, _lazy, _nullable, _overload, _delegating, _fluent,
    )  # fmt: skip
    found = filter(None, (detail(subject, phrases, sentence) for detail in details))
    return next((one for one in found if len(one[1].split()) <= _MOST_WORDS), None)


def _stand_in(subject: Subject, _: Phrases, sentence: str) -> Reading | None:
    if not is_stand_in(subject):
        return None
    if not sentence:
        return "bare stand-in", "raise `NotImplementedError` unless a subclass overrides it"
    return "stand-in", f"{sentence}; subclasses must implement this"


def _lazy(subject: Subject, _: Phrases, sentence: str) -> Reading | None:
    """Read `if field is None: field = ...` and then `return field`."""
    facts = subject.facts
    if len(facts.returns) != 1 or not (held := facts.returns[0].expr).field:
        return None
    stores = [event for event in facts.assignments if event.target.field == held.field]
    guards = stores[0].conditions if len(stores) == 1 else ()
    if not guards or not all(g.kind == "if" and _is_unset(g.expr, held) for g in guards):
        return None
    if not sentence.startswith("return the") or facts.parameters:
        return None
    made = is_construction(stores[0].expr) or empty_kind(stores[0].expr)
    it = "them" if is_plural(sentence) else "it"
    return "lazy", f"{sentence}, {'creating' if made else 'initializing'} {it} on first use"


def _is_unset(test: Expr, held: Expr) -> bool:
    sides = {(part.kind, part.value) for part in test.parts}
    return test.value == "==" and sides == {("attribute", held.field), ("null", "")}


def _nullable(subject: Subject, _: Phrases, sentence: str) -> Reading | None:
    case = null_case(subject)
    if " if " not in case:
        is_news = (
            case
            and sentence.startswith("return the")
            and not _DECLARED.search(subject.facts.return_type)
        )
        return ("may be null", sentence + case) if is_news else None
    if sentence.startswith("return the"):
        return "nullable", sentence + case
    finds = sentence.startswith(("find the", "load the", "read the", "parse the", "create a"))
    return ("nullable action", f"{sentence}, returning {case[5:]}") if finds else None


def _overload(subject: Subject, phrases: Phrases, sentence: str) -> Reading | None:
    """Read a Java method that hands its own arguments, and some constants, to a namesake."""
    call = sole_call(subject) if subject.language == "java" else None
    if not call or call.value not in (subject.simple_name, "this"):
        return None
    fixed, given = _fixed_arguments(call, phrases), len(subject.facts.parameters)
    if (
        not fixed
        or call.parts[0].text not in ("", "this")
        or len(call.parts) - 1 != given + len(fixed)
    ):
        return None
    rest = f"the remaining argument{'s' * (len(fixed) > 1)}"
    return "overload", f"{sentence}, passing {listed(list(dict.fromkeys(fixed)))} for {rest}"


def _delegating(subject: Subject, phrases: Phrases, sentence: str) -> Reading | None:
    if not (call := sole_call(subject)) or is_construction(call):
        return None
    receiver = call.parts[0]
    nested = any(unkeyed(part).kind in ("call", "binary", "new") for part in arguments_of(call))
    if call.value == subject.simple_name and receiver.field and (target := phrases.held(receiver)):
        namesake = target.split()[-1] == sentence.split()[-1]
        return None if namesake else ("delegation", f"{sentence}, by delegating to {target}")
    if nested or not (callee := _callee(subject, call, phrases)):
        return None
    fixed = _fixed_arguments(call, phrases)
    return "call", f"{sentence} by calling {callee}" + (f" with {listed(fixed)}" if fixed else "")


def _bare_call(subject: Subject, phrases: Phrases) -> Reading | None:
    if not (call := sole_call(subject)) or not (callee := _callee(subject, call, phrases)):
        return None
    passed = [phrases.of(unkeyed(part)) for part in arguments_of(call)]
    whole = len(passed) <= 3 and all(text and "," not in text for text in passed)
    said = passed if whole else _fixed_arguments(call, phrases)
    if not whole and not said:
        return None
    others = [] if whole else ["further arguments"]
    sentence = f"call {callee}" + (f" with {together(said + others)}" if said else "")
    return "bare call", sentence + ", and return its result" * gives_result(subject)


def _fixed_arguments(call: Expr, phrases: Phrases) -> list[str]:
    """Name the constants among a call's arguments, if there are few."""
    fixed = [
        f"`{part.text}`" if part.kind == "keyword" else said
        for part in arguments_of(call)
        if (said := phrases.constant(unkeyed(part)))
    ]
    return fixed if len(fixed) <= 2 else []


def _callee(subject: Subject, call: Expr, phrases: Phrases) -> str:
    """Name a called method that a reader can look up."""
    receiver = call.parts[0]
    if (
        not call.value[:1].isalpha()
        or receiver.text.startswith("super")
        or call.value in _PLUMBING
        or is_logging(call)
    ):
        return ""
    if receiver is ABSENT or receiver.value == "self":
        return "" if call.value == subject.simple_name else f"`{call.value}`"
    if target := phrases.held(receiver):
        return f"`{call.value}` on {target}"
    dotted = f"{receiver.text}.{call.value}"
    is_path = all(p.kind in ("name", "attribute") and p.value != "self" for p in receiver.walk())
    return f"`{dotted}`" if is_path and not dotted.startswith("_") and len(dotted) < 45 else ""


def _fluent(subject: Subject, _: Phrases, sentence: str) -> Reading | None:
    if not gives_itself(subject) or sentence.startswith(("return", "create", "convert")):
        return None
    return "fluent", f"{sentence} and return {this(subject)}"

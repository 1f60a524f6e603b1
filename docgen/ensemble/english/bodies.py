"""Sentences that a short body proves by itself, whatever the method is called."""

import re
from collections.abc import Callable

from docgen.ensemble.english.phrases import Phrases, arguments_of, together, uncast, unkeyed
from docgen.ensemble.english.results import gives_itself, gives_result, relayed
from docgen.ensemble.english.values.short import one_value, two_values
from docgen.ensemble.english.wording import is_plural, listed, spelled_out, this
from docgen.ensemble.records import Subject
from docgen.source.exceptions import simple
from docgen.source.facts import ABSENT, Event, Expr

Reading = tuple[str, str]  # the variant, and the sentence without its capital and full stop

# What a call on a field does; {0} is the field, and the arguments follow.
_UPDATES = {
    ("add", 1): "add {1} to {0}",
    ("addAll", 1): "add all of {1} to {0}",
    ("append", 1): "append {1} to {0}",
    ("extend", 1): "extend {0} with {1}",
    ("update", 1): "update {0} with {1}",
    ("push", 1): "push {1} onto {0}",
    ("remove", 1): "remove {1} from {0}",
    ("discard", 1): "remove {1} from {0}, if it is there",
    ("put", 2): "store {2} in {0} under {1}",
    ("setProperty", 2): "store {2} in {0} under {1}",
    ("incrementAndGet", 0): "increase {0} by 1",
    ("decrementAndGet", 0): "decrease {0} by 1",
    **{
        (verb, 0): f"{verb} {{0}}"
        for verb in "cancel clear close flush reset start stop release".split()
    },
}
_FOR_SUBCLASSES = re.compile(r"(?i)subclass|overrid|abstract|must|derived")
_STEPS = {"+=": "increase", "-=": "decrease"}


def from_body(subject: Subject) -> Reading | None:
    """Return the first sentence that the body proves."""
    if subject.kind == "constructor" or subject.facts.yields:
        return None
    phrases = Phrases(subject)
    readers: tuple[Callable[[Subject, Phrases], Reading | None], ...] = (
        _empty, _raising, _checking, _relay, one_value, two_values, _effects, _for_each,
    )  # fmt: skip
    return next(filter(None, (reader(subject, phrases) for reader in readers)), None)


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
    is_empty = "".join(subject.code.split()).endswith(("{}", ":pass"))
    return ("empty", "do nothing") if is_empty else None


def _raising(subject: Subject, _: Phrases) -> Reading | None:
    facts = subject.facts
    if facts.returns or facts.falls_through or len(facts.raises) != 1 or facts.statements > 2:
        return None
    name = simple(facts.raises[0].type)
    if not name or facts.raises[0].event.guards or is_stand_in(subject):
        return None
    return "always raises", f"{raising(subject)} `{name}` on every call"


def _checking(subject: Subject, phrases: Phrases) -> Reading | None:
    """Read a body that is one test and one raise."""
    facts = subject.facts
    if facts.statements != 2 or len(facts.raises) != 1 or len(facts.tests) != 1:
        return None
    name, when = simple(facts.raises[0].type), phrases.conditions.leading_to(facts.raises[0].event)
    return ("check", f"{raising(subject)} `{name}` if {when}") if name and when else None


def _relay(subject: Subject, phrases: Phrases) -> Reading | None:
    if not (other := relayed(subject)):
        return None
    steps = [_change(e, phrases) for e in subject.facts.assignments if not e.conditions]
    return "relay", listed([*filter(None, steps[:2]), f"return the value of `{other}`"])


def _effects(subject: Subject, phrases: Phrases) -> Reading | None:
    """Read a body of one or two plain changes to fields."""
    facts, chains = subject.facts, gives_itself(subject)
    count = facts.statements - chains
    if not 0 < count <= 2 or facts.tests or facts.loops or len(facts.returns) > chains:
        return None
    updates = [event for event in facts.calls if _update(event.expr, phrases)]
    events = [*facts.assignments, *updates]
    if len(events) != count or facts.raises or any(event.guards for event in events):
        return None
    if len(facts.calls) > len(updates) + len(facts.assignments):
        return None
    events.sort(key=lambda event: _position(event, subject.code))
    steps = [_change(e, phrases) if e.operator else _update(e.expr, phrases) for e in events]
    is_plain_setter = count == 1 and events[0].target.field and events[0].expr.kind == "name"
    if (
        not all(steps)
        or "," in "".join(steps[: count + chains - 1])
        or (is_plain_setter and events[0].operator == "=" and facts.parameters)
    ):
        return None
    variant = "update" if updates else "assignment"
    return variant, listed(steps + [f"return {this(subject)}"] * chains)


def _position(event: Event, code: str) -> int:
    statement = f"{event.target.text} {event.operator}" if event.operator else event.expr.text
    return " ".join(code.split()).find(statement[:40])


def _update(call: Expr, phrases: Phrases) -> str:
    form = _UPDATES.get((call.value, len(call.parts) - 1), "") if call.kind == "call" else ""
    if not form or not call.parts[0].field:
        return ""
    parts = [phrases.held(call.parts[0])]
    parts += [phrases.of(part) or phrases.built(part) for part in call.parts[1:]]
    return form.format(*parts) if all(part and "," not in part for part in parts) else ""


def _change(event: Event, phrases: Phrases) -> str:
    target, value = event.target, phrases.of(event.expr)
    if target.kind == "index" and len(target.parts) == 2 and target.parts[0].field:
        place, key = phrases.held(target.parts[0]), phrases.of(target.parts[1])
        if place and key and event.operator == "del":
            return f"remove {key} from {place}"
        stores = place and key and value and event.operator == "="
        return f"store {value} in {place} under {key}" if stores else ""
    if target.field and event.expr.kind == "bool" and event.operator == "=":
        words = [word for word in spelled_out(target.field) if word not in ("is", "flag")]
        return f"set the {' '.join(words)} flag to {value}" if words else ""
    name = phrases.held(target) if target.field else ""
    if not name or not value or "," in value:
        return ""
    if event.operator in _STEPS and (event.expr.kind == "number" or "count" in name):
        return f"{_STEPS[event.operator]} {name} by {value}"
    return f"set {name} to {value}" if event.operator == "=" else ""


def _for_each(subject: Subject, phrases: Phrases) -> Reading | None:
    """Read a loop that makes one call on each item."""
    facts = subject.facts
    if facts.statements != 2 or len(facts.loops) != 1 or facts.assignments or facts.returns:
        return None
    inside = [event.expr for event in facts.calls if event.conditions]
    items = phrases.of(facts.loops[0])
    if len(inside) != 1 or inside[0].kind != "call" or not inside[0].value[:1].isalpha():
        return None
    receiver = inside[0].parts[0]
    is_item = f"for {receiver.text} in" in subject.code or f" {receiver.text} :" in subject.code
    if not is_item or receiver.kind != "name" or not is_plural(items) or facts.raises:
        return None
    passed = [phrases.held(unkeyed(part)) for part in arguments_of(inside[0])]
    said = f" with {together(passed)}" if 0 < len(passed) < 3 and all(passed) else ""
    return "for each", f"call `{inside[0].value}` on each of {items}{said}"

"""A reading of the name, with one thing added that the shape of the whole body proves."""

import re
from collections.abc import Callable

from docgen.comments.words import stems
from docgen.ensemble.english.bodies import is_stand_in, sole_call
from docgen.ensemble.english.commands.nouns import Nouns
from docgen.ensemble.english.commands.output import is_logging
from docgen.ensemble.english.readings import Reading, delegating, head_of
from docgen.ensemble.english.results import gives_itself
from docgen.ensemble.english.syntax import NULLABLE_TYPE, arguments_of, is_construction, unkeyed
from docgen.ensemble.english.tags.returns import null_case
from docgen.ensemble.english.wording import listed, spelled_out, this
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Expr

_MOST_WORDS = 20
_AGENT = re.compile(r"the [\w ]*(?:[a-z]{3}[eo]r|client|service|engine|backend|registry|pool)")


def with_detail(subject: Subject, reading: Reading) -> Reading | None:
    """Extend the reading of a name; one that says nothing is replaced, where it can be."""
    nouns, head = Nouns(subject), head_of(reading)
    details: tuple[Callable[[Nouns, str], Reading | None], ...] = (
        _stand_in, _nullable, _overload, _delegation, _broadcast, _fluent,
    )  # fmt: skip
    found = filter(None, (detail(nouns, head) for detail in details))
    return next((one for one in found if len(one[1].split()) <= _MOST_WORDS), None)


def _stand_in(nouns: Nouns, head: str) -> Reading | None:
    if not is_stand_in(nouns.subject):
        return None
    if not head:
        return "bare stand-in", "raise `NotImplementedError`; subclasses must implement this"
    return "stand-in", f"{head}; subclasses must implement this"


def _nullable(nouns: Nouns, head: str) -> Reading | None:
    if not head.startswith("return the") or NULLABLE_TYPE.search(nouns.subject.facts.return_type):
        return None
    case = null_case(nouns.subject)
    return ("may be null", head + case.partition(" if ")[0]) if case else None


def _overload(nouns: Nouns, head: str) -> Reading | None:
    """Read a Java method that hands its arguments, and some named constants, to a namesake."""
    call = None if nouns.python else sole_call(nouns.subject)
    if not head or not call or call.value != nouns.subject.simple_name:
        return None
    added = [part for part in arguments_of(call) if part.text not in nouns.parameters]
    if not nouns.is_own(call.parts[0]) or len(call.parts[1:]) - len(added) != len(nouns.parameters):
        return None
    # A bare `null` or `false` means nothing without the name of its parameter.
    named = [nouns.phrases.constant(part) for part in added if part.kind in ("name", "attribute")]
    is_told = all(named) and 0 < len(named) == len(added) < 3
    return ("overload", f"{head}, using {listed(named)}") if is_told else None


def _passes_all_on(call: Expr, nouns: Nouns) -> bool:
    stars = {"variadic": "*", "keywords": "**"} if nouns.python else {}
    own = [stars.get(parameter.kind, "") + name for name, parameter in nouns.parameters.items()]
    return [unkeyed(part).text for part in arguments_of(call)] == own


def _delegation(nouns: Nouns, head: str) -> Reading | None:
    """Name the object that does the whole job, under the same name or a like one."""
    subject, call = nouns.subject, sole_call(nouns.subject)
    if not call or is_construction(call) or is_logging(call) or not call.parts[0].field:
        return None
    target = nouns.thing(call.parts[0])
    if not target.startswith("the ") or stems(target) <= stems(head):
        return None
    is_namesake = call.value == subject.simple_name
    if not head:
        forwards = is_namesake and _passes_all_on(call, nouns)
        return ("delegation", f"forward the call to {target}") if forwards else None
    own, theirs = (set(spelled_out(name)) for name in (subject.simple_name, call.value))
    if is_namesake or (len(own & theirs) > 1 and _AGENT.fullmatch(target)):
        return "delegation", delegating(head, target, asks=" whether " in head)
    return None


def _broadcast(nouns: Nouns, head: str) -> Reading | None:
    """Read a loop that only calls the method's namesake on each item."""
    loop, *others = nouns.subject.facts.body or (None,)
    if not loop or others or loop.kind != "for" or [s.kind for s in loop.body] != ["evaluate"]:
        return None
    call = loop.body[0].expr
    if call.kind != "call" or call.value != nouns.subject.simple_name or loop.target is ABSENT:
        return None
    if call.parts[0].text != loop.target.text or not (each := nouns.each(loop.expr, loop.target)):
        return None
    return "delegation", delegating(head, each) if head else f"forward the call to {each}"


def _fluent(nouns: Nouns, head: str) -> Reading | None:
    if not head or head.startswith(("return", "create", "convert")):
        return None
    itself = this(nouns.subject)
    return ("fluent", f"{head} and return {itself}") if gives_itself(nouns.subject) else None

"""What a constructor's body proves, and a caller cares about."""

import re
from collections.abc import Iterator

from docgen.ensemble.english.context.arguments import Arguments
from docgen.ensemble.english.context.settings import (
    fixed_arguments,
    plain_noun,
    setting,
)
from docgen.ensemble.english.context.shapes import chained_call, is_chaining
from docgen.ensemble.english.context.starts import starts, starts_empty
from docgen.ensemble.english.lexicon import NOUNS_TOO, VERBS
from docgen.ensemble.english.phrases import Phrases
from docgen.ensemble.english.readings import Reading
from docgen.ensemble.english.syntax import arguments_of, is_construction, is_free_or_own, unkeyed
from docgen.ensemble.english.wording import is_noun_phrase, listed, spelled_out, the
from docgen.ensemble.records import Subject
from docgen.source.exceptions import simple
from docgen.source.facts import Expr

_ROOM = 74  # characters in which a second detail, or the parameters, still have a place
_MOST_SETTINGS = 3
_PROSE = re.compile("message|reason|text|description|detail|error|cause|exception")
_FAILURE = re.compile(r"^(?:Invalid|Unknown|Missing|No[A-Z])|(?:Error|Exception|NotFound|Failed)$")
# A call whose name starts with one of these says nothing that "initialize" does not.
_ROUTINE = frozenset(
    "add assert configure construct create ensure get initialise initialize make prepare put set "
    "use validate verify warn print update".split()
)


def from_constructor(subject: Subject, sentence: str) -> Reading | None:
    """Extend the reading of a constructor's name with the one or two details that matter most."""
    facts, phrases = subject.facts, Phrases(subject)
    head = sentence.partition(" with the given ")[0]
    if facts.statements == len(facts.raises) == 1 and (name := simple(facts.raises[0].type)):
        verb = "raising" if subject.language == "python" else "throwing"
        return "no instances", f"prevent instantiation by {verb} `{name}`"
    if facts.returns or not facts.falls_through:
        return None
    if starts_empty(subject):
        return "defaults", f"create an empty {head.split(' ', 2)[2].removeprefix('new ')}"
    arguments = Arguments(subject, phrases)
    details = [
        *_handed_on(subject, phrases, arguments),
        *arguments.fallbacks(),
        *_own_steps(subject),
        *arguments.kept(),
        *starts(subject, phrases),
        *arguments.sources(),
        *arguments.checked(),
        *_forwarded(subject),
    ]
    return _joined(head, sentence, details) if details else None


def _joined(head: str, sentence: str, details: list[Reading]) -> Reading:
    (variant, first), *others = details
    is_setting = first.startswith(" with ")
    sole = "" if " and " in sentence else sentence.partition(" with the given ")[2]
    if sole and first.startswith((f"; the {sole} must ", f"; the {sole} default")):
        return variant, f"{sentence}, which {first.removeprefix(f'; the {sole} ')}"
    if "given" not in first and len(sentence + first) < _ROOM:
        if sentence == head or not is_setting:
            return variant, sentence + first
        if variant == "defaults" and first.startswith((" with no ", " with an empty ")):
            return variant, f"{sentence}, starting{first}"
        if not re.search(" (?:and|or) ", sentence + first):
            return variant, f"{sentence} and {first.removeprefix(' with ')}"
    for second in [text for kind, text in others[:1] if kind != "forwards"]:
        both = first + second if is_setting else second + first
        if is_setting != second.startswith(" with ") and len(head + both) < _ROOM:
            return variant, head + both
    return variant, head + first


def _handed_on(subject: Subject, phrases: Phrases, arguments: Arguments) -> Iterator[Reading]:
    """Say what another constructor, of this class or of its parent, is given."""
    if not (call := chained_call(subject.facts)):
        return
    passed = arguments_of(call)[call.value == "__init__" and call.parts[0].value != "super" :]
    fixed = fixed_arguments(subject) if subject.callee else _nameless(passed, phrases)
    # A later statement may undo what the call has set.
    later = {" ".join(spelled_out(event.target.field)) for event in subject.facts.assignments}
    later |= {event.target.field.lstrip("_") for event in subject.facts.assignments}
    fixed = [said for said in fixed[:_MOST_SETTINGS] if not any(w and w in said for w in later)]
    if fixed:
        yield "fixed arguments", f" with {listed(fixed)}"
        return
    is_failure = _FAILURE.search(subject.owner) and call.value != "this" and len(passed) == 1
    if is_failure and (message := _message(passed[0], phrases, arguments)):
        yield "message", f" with {message}"


def _forwarded(subject: Subject) -> Iterator[Reading]:
    """Say where `**kwargs` go, which the signature hides."""
    call, parameters = chained_call(subject.facts), subject.facts.parameters
    options = next((p.name for p in parameters if p.kind == "keywords"), "")
    if not call or not options or f"**{options}" not in (part.text for part in call.parts):
        return
    rest = next((p.name for p in parameters if p.kind == "variadic"), "")
    kind = "arguments" if f"*{rest}" in (part.text for part in call.parts) else "keyword arguments"
    if any(parameter.kind in ("plain", "keyword") for parameter in parameters):
        yield "forwards", f", passing other {kind} to the base class"


def _nameless(passed: tuple[Expr, ...], phrases: Phrases) -> list[str]:
    """Name the fixed arguments that speak for themselves: keywords, and new objects."""
    found = (
        setting(p.value, unkeyed(p), phrases, quotable=True)
        if p.kind == "keyword"
        else setting("", p, phrases, quotable=False)
        for p in passed
        if p.kind == "keyword" or is_construction(p) or p.value.startswith("DEFAULT_")
    )
    said = [text for text in found if text]
    return said if len(said) <= _MOST_SETTINGS else []


def _message(value: Expr, phrases: Phrases, arguments: Arguments) -> str:
    if value.kind == "string" and not value.parts:
        return f"the message {said}" if (said := phrases.constant(value)) else ""
    parts = list(value.walk())
    is_text = value.kind in ("string", "binary") or value.value == "format"
    if not is_text or not any(part.kind == "string" and " " in part.value for part in parts):
        return ""
    # An argument of another call, or one whose attribute is read, may not show in the message.
    pieces = [p for p in parts if p.kind in ("string", "binary", "collection") or p is value]
    used = arguments.named(piece for whole in pieces for piece in whole.parts)
    return f"a message that names {used}" if used and not _PROSE.search(used) else ""


def _own_steps(subject: Subject) -> Iterator[Reading]:
    """Say what the instance is made to do on every path."""
    calls = [s.expr for s in subject.facts.body if s.kind == "evaluate" and s.expr.kind == "call"]
    own = list(filter(None, (_own_step(call) for call in calls if not is_chaining(call))))
    if 0 < len(own) <= 2 and len(set(own)) == len(own):
        yield "own steps", f", then {listed(own)}"


def _own_step(call: Expr) -> str:
    """Read a call such as `self._load_plugins()`."""
    verb, *rest = spelled_out(call.value) or ("",)
    is_own = is_free_or_own(call)
    if call.value == "start" and not call.parts[1:]:
        noun = plain_noun(call.parts[0].field)
        return "start it" if is_own else noun and f"start the {noun}"
    is_verb = verb in VERBS - _ROUTINE and (verb not in NOUNS_TOO or verb in ("load", "read"))
    is_plain = is_noun_phrase(rest) and plain_noun("_".join(rest)) and len(rest) <= 3
    return f"{verb} {the(rest)}" if is_own and is_verb and is_plain else ""

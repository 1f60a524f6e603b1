"""What a constructor's body proves, and a caller cares about."""

import re
from collections.abc import Iterator

from docgen.ensemble.english.bodies import Reading
from docgen.ensemble.english.context.arguments import Arguments
from docgen.ensemble.english.context.settings import (
    fixed_arguments,
    fresh,
    is_empty,
    noun_of,
    setting,
)
from docgen.ensemble.english.context.shapes import chained_call, is_chaining
from docgen.ensemble.english.context.starts import starts
from docgen.ensemble.english.lexicon import NOUNS_TOO, VERBS
from docgen.ensemble.english.phrases import Phrases, arguments_of, is_construction, unkeyed
from docgen.ensemble.english.wording import is_noun_phrase, listed, spelled_out, the
from docgen.ensemble.records import Subject
from docgen.source.exceptions import simple
from docgen.source.facts import ABSENT, Expr

_ROOM = 74  # characters in which a second detail, or the parameters, still have a place
_MOST_SETTINGS = 3
_MINOR = ("to the parent", "takes")
_FAILURES = ("Error", "Exception")
_REGISTERS = ("register", "subscribe", "attach")
_OPENERS = "open ZipFile JarFile RandomAccessFile FileInputStream FileOutputStream FileReader"
_USES = dict.fromkeys(_OPENERS.split(), "opening {}") | {
    "Popen": "running {} in a new process",
    "compile": "compiling {}",
    "urlparse": "parsing {}",
    "urlsplit": "parsing {}",
}
_LIBRARIES = ("", "io", "gzip", "zipfile", "subprocess", "re", "Pattern", "urllib.parse")
# A call whose name starts with one of these says nothing that "initialize" does not.
_ROUTINE = frozenset(
    "add assert configure ensure get initialise initialize make prepare put set use validate "
    "verify warn print update".split()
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
    arguments = Arguments(subject, phrases)
    handed = list(_handed_on(subject, phrases, arguments))
    details = [
        *(detail for detail in handed if detail[0] not in _MINOR),
        *arguments.fallbacks(),
        *_acts(subject, phrases, arguments),
        *arguments.kept(),
        *starts(subject, phrases),
        *arguments.sources(),
        *arguments.checked(),
        *(detail for detail in handed if detail[0] in _MINOR),
    ]
    return _joined(head, sentence, details) if details else None


def _joined(head: str, sentence: str, details: list[Reading]) -> Reading:
    (variant, first), *others = details
    is_setting = first.startswith(" with ")
    if "given" not in first and "`" not in first and len(sentence + first) < _ROOM:
        if sentence == head or not is_setting:
            return variant, sentence + first
        if variant == "defaults":
            return variant, f"{sentence}, starting{first}"
        if not re.search(" (?:and|or) ", sentence + first):
            return variant, f"{sentence} and {first.removeprefix(' with ')}"
    for _, second in others[:1]:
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
    telling = [p for p in passed if not p.value.endswith("NAME")]
    named = [phrases.constant(p) for p in telling if p.kind in ("string", "name", "attribute")]
    parts = [phrases.part(p) for p in passed if p.parts and arguments.given(p.parts[0])]
    if fixed:
        yield "fixed arguments", f" with {listed(fixed)}"
    elif subject.owner.endswith(_FAILURES) and call.value != "this" and len(passed) == 1:
        if message := _message(passed[0], phrases, arguments):
            yield "message", f" with {message}"
    elif call.value != "this" and 0 < len(said := list(filter(None, named))) <= 2:
        yield "to the parent", f", passing {listed(said)} to the superclass"
    elif len(parts) == 1 and parts[0]:
        yield "takes", f", using {parts[0]}"


def _nameless(passed: tuple[Expr, ...], phrases: Phrases) -> list[str]:
    """Name the fixed arguments that speak for themselves: keywords, and new objects."""
    found = (
        setting(p.value, unkeyed(p), phrases, quotable=True)
        if p.kind == "keyword"
        else fresh(p, phrases)
        for p in passed
        if p.kind == "keyword" or (is_construction(p) and not is_empty(p))
    )
    said = [text for text in found if text]
    return said if len(said) <= _MOST_SETTINGS else []


def _message(value: Expr, phrases: Phrases, arguments: Arguments) -> str:
    if value.kind == "string" and not value.parts:
        return f"the message {said}" if (said := phrases.constant(value)) else "a fixed message"
    parts = list(value.walk())
    is_text = value.kind in ("string", "binary") or value.value == "format"
    if not is_text or not any(part.kind == "string" and " " in part.value for part in parts):
        return ""
    used = arguments.named_in(value)
    return f"a message built from {used}" if used else ""


def _acts(subject: Subject, phrases: Phrases, arguments: Arguments) -> Iterator[Reading]:
    """Say what is opened, started, registered or otherwise set going on every path."""
    own: list[str] = []
    for statement in subject.facts.body:
        call = statement.expr
        if statement.kind not in ("assign", "evaluate") or call.kind not in ("call", "new"):
            continue
        yield from _opened(call, arguments)
        if statement.kind == "evaluate" and call.kind == "call" and not is_chaining(call):
            yield from _outward(call, arguments)
            own += filter(None, [_own_step(call)])
    if 0 < len(own) <= 2 and len(set(own)) == len(own):
        yield "own steps", f", then {listed(own)}"


def _opened(value: Expr, arguments: Arguments) -> Iterator[Reading]:
    parts = list(value.walk())
    if any(part.kind in ("lambda", "choice", "or", "and", "comprehension") for part in parts):
        return
    for part in parts:
        is_call = part.kind == "call" and part.parts[0].text in _LIBRARIES
        first = arguments_of(part)[:1] if is_call or part.kind == "new" else ()
        if first and (said := arguments.given(first[0])) and part.value in _USES:
            yield "opens", f", {_USES[part.value].format(said)}"


def _outward(call: Expr, arguments: Arguments) -> Iterator[Reading]:
    receiver, words = call.parts[0], spelled_out(call.value)
    is_own = receiver is ABSENT or receiver.value == "self"
    noun = noun_of(receiver.field)
    other = arguments.given(receiver) or (noun and f"the {noun}")
    if call.value == "start" and not call.parts[1:] and (other or is_own):
        yield "starts", f", then start {other or 'it'}"
    elif other and any(p.kind == "name" and p.value == "self" for p in call.parts[1:]):
        if words[:1] == ("add",) and words[-1] in ("listener", "observer", "handler"):
            yield (
                "registers",
                f", registering it as a {words[-1]} of {other}".replace("a o", "an o"),
            )
        elif words and words[0] in _REGISTERS:
            yield "registers", f", registering it with {other}"
        elif call.value in ("add", "append"):
            yield "registers", f", adding it to {other}"


def _own_step(call: Expr) -> str:
    """Read a call such as `self._load_plugins()`."""
    verb, *rest = spelled_out(call.value) or ("",)
    is_own = call.parts[0] is ABSENT or call.parts[0].value == "self"
    is_verb = verb in VERBS - _ROUTINE and (verb not in NOUNS_TOO or verb in ("load", "read"))
    is_plain = is_noun_phrase(rest) and noun_of("_".join(rest)) and len(rest) <= 3
    return f"{verb} {the(rest)}" if is_own and is_verb and is_plain else ""

"""What a parameter is, from its name, its type and the name of its method."""

import re
from collections.abc import Sequence
from itertools import islice

from docgen.comments.claims.quantities import unit_of_name, units_in
from docgen.ensemble.english.lexicon import (
    CHANNELS,
    PARTICLES,
    PREPOSITIONS,
    TRANSITIVE,
    VAGUE,
    VERBS,
    VERBS_OR_NOUNS,
)
from docgen.ensemble.english.names.questions import task
from docgen.ensemble.english.nouns import is_jargon, is_noun
from docgen.ensemble.english.predicates import asked
from docgen.ensemble.english.results import returned
from docgen.ensemble.english.tags.uses import Uses
from docgen.ensemble.english.wording import (
    Words,
    is_adjective,
    is_flag,
    is_noun_phrase,
    is_plural,
    is_quality,
    mood_of,
    names_a_thing,
    parameter_words,
    spelled_out,
    the,
    this,
    type_words,
)
from docgen.ensemble.records import Subject
from docgen.source.facts import Parameter

STARS = {"variadic": "*", "keywords": "**"}
ORDINALS = ("first", "second", "third", "fourth")
_CALLABLES = (
    "function",
    "callback",
    "handler",
    "factory",
    "predicate",
    "class",
    "callable",
    "method",
    "type",
)
_DURATIONS = "age delay duration interval period time timeout wait".split()
_PREFIX = re.compile(r"maybe[_A-Z]|[bps][A-Z][a-z]{2}")
_ENDS = {"from": "source", "to": "destination"}
_OFFSETS, _LENGTHS = ("off", "offset", "start"), ("len", "length", "count")
_SIDES = (("other",), ("left",), ("right",))
_NO_THINGS = "name ID value all int integer long float double bool boolean string".split()
_BY_TYPE = {"byte[]": "the bytes", "bytes": "the bytes", "Object": "the object"}
_PLACES = ("directory", "file", "path", "URL")
_ONLY_VERBS = frozenset(
    "allow delete exclude ignore include keep parse read skip use write".split()
)
# What a constructor's parameter says of the new object itself, unlike its `source` or `logger`.
_ATTRIBUTES = frozenset(
    """capacity color colour description height ID kind label length name parent prefix priority
    size status suffix title type version weight width""".split()
)


def _words(parameter: Parameter, held: Words) -> Words:
    """Return the words of its name, or of the field that holds it where those say more."""
    words = parameter_words(parameter)
    if words[1:] and _PREFIX.match(parameter.name):
        words = words[1:]  # maybe_callback, sValue
    if words == ("def", "value"):
        words = ("default", "value")
    is_channel = parameter.type.partition("<")[0].endswith(("Stream", "Reader", "Writer"))
    if parameter.name in ("in", "out") and is_channel:
        words = type_words(parameter.type)
    if words[1:] and words[0] in _ENDS and words[-1] in _PLACES:
        words = (_ENDS[words[0]], *words[1:])
    is_short = len(parameter.name) < 3 or parameter.name in VAGUE or set(words) < set(held)
    if held and is_short and (is_flag(parameter) or is_noun_phrase(held)):
        words = held  # `this.maxSize = n`
    return words


def by_name(subject: Subject, parameter: Parameter, uses: Uses) -> str:
    """Describe a parameter by a noun phrase, or a flag by "whether ..."."""
    words = _words(parameter, spelled_out(uses.field()))
    if parameter.kind in STARS and re.search(r"(^|_)(a|args?|kw|kwargs?|kwds|)$", parameter.name):
        return _extra_arguments(subject, parameter)
    if is_flag(parameter):
        return _flag(subject, parameter, words)
    unit = unit_of_name(parameter.name)
    if unit and unit.measures == "time" and units_in(words[-1]) and is_noun_phrase(words[:-1]):
        amount = words[:-2] if words[-2] == "in" else words[:-1]
        if is_noun_phrase(amount) and amount[-1] in _DURATIONS:
            return f"{the(amount)}, in {unit.name}"
    if uses.is_called() and not _is_no_noun(words):
        is_named = words[-1] in _CALLABLES
        return f"{the(words)} to call" if is_named else f"the `{parameter.name}` callable"
    if known := _conventional(subject, parameter, words):
        return known
    # What a method changes is where its work goes, and not what its verb names.
    if "in place" not in uses.effect() and (known := _in_its_role(subject, parameter, words, uses)):
        return known
    return _as_a_noun(parameter, words)


def _as_a_noun(parameter: Parameter, words: Words) -> str:
    kind = type_words(parameter.type)[-1:]
    if parameter.type in _BY_TYPE and len(parameter.name) == 1:
        return _BY_TYPE[parameter.type]
    if words[:1] == ("limit",) and words[1:]:
        return f"the limit on {the(words[1:])}"
    if len(words) == 1 and words[0] in ORDINALS and kind and is_noun_phrase(kind):
        return the((*words, *kind))
    if not words or (_is_no_noun(words) and (words != kind or len(words[0]) < 2)):
        return _without_a_noun(parameter, words, kind)
    if words[-2:-1] == ("in",) and units_in(words[-1]):
        return f"{the(words[:-2])}, in {words[-1]}"
    if words[0] == "number" and words[1:] and is_plural(words[-1]) and "of" not in words:
        return the(("number", "of", *words[1:]))
    return the(words)


def _without_a_noun(parameter: Parameter, words: Words, kind: Words) -> str:
    """Let the type supply the noun, or quote the name."""
    qualifies = words and (words in _SIDES or is_quality(words[-1]))
    qualifies = qualifies and is_noun_phrase((*words, "value")) and words[0] not in PREPOSITIONS
    noun = kind if kind and len(kind[0]) > 3 and kind[0] != "long" else ("value",)
    # Without a type, `required=None` is more likely a switch than "the required value".
    if qualifies and (kind or words in _SIDES or not words[-1].endswith("ed")):
        return the((*words, *noun))
    is_typed = len(parameter.name) < 7 and names_a_thing(kind) and not _is_primitive(parameter)
    if is_typed and not mood_of(parameter.name) and parameter.name not in PREPOSITIONS:
        return the(kind)
    return f"the `{parameter.name}` value{'s' * (parameter.kind in STARS)}"


def _is_primitive(parameter: Parameter) -> bool:
    declared = parameter.type.removesuffix(" | None")
    return declared.islower() or declared.endswith(("]", "...", "Object", "String", "Types"))


def _is_no_noun(words: Words) -> bool:
    if len("".join(words)) < 2 or words[0] in (*PREPOSITIONS, "if") or words[-1] in PREPOSITIONS:
        return True
    if words[:2] == ("number", "of") and words[2:]:
        return False
    is_stub = (
        not words[1:] and len(words[0]) < 5 and not is_noun(words[0]) and not mood_of(words[0])
    )
    return (
        not is_noun_phrase(words)
        or is_stub
        or words in _SIDES
        or not PARTICLES.isdisjoint(words[1:])
        or is_jargon(words[-1])
        or (words[0] in _ONLY_VERBS and (not words[1:] or is_plural(words[-1])))
    )


def _conventional(subject: Subject, parameter: Parameter, words: Words) -> str:
    """Describe the parameters that mean the same in every project."""
    facts = subject.facts
    if subject.kind == "constructor" and subject.owner.endswith(("Exception", "Error")):
        if words == ("cause",) or parameter.type == "Throwable":
            return "the exception that caused this one"
        if words == ("message",):
            return "the error message"
    if parameter.type == "TimeUnit" and (index := facts.parameters.index(parameter)):
        amount = facts.parameters[index - 1]
        return f"the unit of `{amount.name}`" if amount.type in ("long", "int") else ""
    if subject.language == "java" and (said := _slice(facts.parameters, parameter)):
        return said
    if subject.simple_name == "main" and parameter.type in ("String[]", "String..."):
        return "the command-line arguments"
    is_fallback = words in (("default",), ("def",), ("default", "value"), ("fallback",))
    results = {value.text for value in returned(subject)} if is_fallback else set()
    return "the value to fall back on" if len(results) > 1 and parameter.name in results else ""


def _slice(parameters: Sequence[Parameter], parameter: Parameter) -> str:
    """Describe the `offset` and the `length` that follow an array."""
    if parameter.name not in (*_OFFSETS, *_LENGTHS):
        return ""
    for array, offset, length in zip(parameters, parameters[1:], parameters[2:], strict=False):
        unit = {"byte[]": "bytes", "char[]": "characters"}.get(array.type)
        if unit and offset.name in _OFFSETS and length.name in _LENGTHS:
            texts = {offset: f"the start offset in `{array.name}`", length: f"the number of {unit}"}
            return texts.get(parameter, "")
    return ""


def _in_its_role(subject: Subject, parameter: Parameter, words: Words, uses: Uses) -> str:
    facts, name = subject.facts, parameter.name
    verb, *others = spelled_out(subject.simple_name) or ("",)
    rest, sole = tuple(others), len(facts.parameters) == 1
    is_key = words[-1:] in (("key",), ("index",), ("name",)) and words[-1] not in rest
    if verb == "set" and sole and rest and PREPOSITIONS.isdisjoint(rest) and not is_key:
        named = rest if name in VAGUE or len(name) < 3 or set(words) <= set(rest) else words
        named = named if is_noun_phrase(named) and named[0] not in _ONLY_VERBS else ("value",)
        return the(named if named[:1] == ("new",) else ("new", *named))
    if _is_no_noun(words):
        return ""
    alike = (p for p in facts.parameters if set(rest) <= set(parameter_words(p)))
    is_plain = words[0] not in VERBS and PREPOSITIONS.isdisjoint(words)
    if (
        verb in TRANSITIVE
        and is_plain
        and (rest == words[-len(rest) :] if rest else sole and words[-1] not in CHANNELS)
        and not (rest and any(islice(alike, 1, None)))
    ):
        return f"{the(words)} to {verb}"
    if words in (("name",), ("ID",)) and (thing := _thing_named(subject, parameter, verb, rest)):
        return f"{the(words)} of {the(thing)}"
    if subject.kind == "constructor" and words[-1] in _ATTRIBUTES and len(words) == 1:
        owner = this(subject)
        kept = uses.is_stored()
        if kept and owner not in ("this object", "this data") and owner.split()[-1] not in words:
            return f"{the(words)} of {owner}"
    return ""


def _thing_named(subject: Subject, parameter: Parameter, verb: str, rest: Words) -> Words:
    """Return what a first parameter `name` or `id` is the name of, if the method's name says."""
    if parameter is not subject.facts.parameters[0]:
        return ()
    acts_on_one = verb in ("get", "set", "add", "remove", "has", "create", "delete", "find", "drop")
    plain = len(rest) == 1 and not is_plural(rest[0]) and not is_adjective(rest[0])
    return rest if acts_on_one and plain and rest[0] not in _NO_THINGS else ()


def _flag(subject: Subject, parameter: Parameter, words: Words) -> str:
    verb, *rest = spelled_out(subject.simple_name) or ("",)
    if verb == "set" and rest and len(subject.facts.parameters) == 1 and not words[1:]:
        words = tuple(rest)
    words = tuple(word for word in words if word not in ("should", "do", "flag")) or ("boolean",)
    first, last = words[0], words[-1]
    dangles = first in (*PREPOSITIONS, "if") or last in PREPOSITIONS
    dangles = dangles or (parameter.name[-1].isdigit() and not words[1:])  # `http2` is not HTTP
    if dangles or min(map(len, words)) < 2 or (first in VERBS and is_quality(last) and words[1:]):
        return f"the `{parameter.name}` flag"
    if last in ("enabled", "disabled", "allowed", "required") and words[first == "is" :][1:]:
        words = words[first == "is" :]
        return f"whether {' '.join(words[:-1])} {'are' if is_plural(words[-2]) else 'is'} {last}"
    if last == "exists" and words[1:]:
        return f"whether {the(words)}"
    if first in VERBS or (first in VERBS_OR_NOUNS and (is_plural(last) or words[1:2] == ("on",))):
        return f"whether {task(words) or 'to ' + ' '.join(words)}"
    own = subject.kind == "constructor" or verb == "set"
    state = own and subject.owner and asked("_".join(words), this(subject), holds=True)
    if state and (first in ("is", "has") or not words[1:]):
        return f"whether {state}"
    is_english = all(is_noun(word) or is_adjective(word) or mood_of(word) for word in words)
    is_english = is_english and not (words[1:] and mood_of(first) == "third")
    return f"the {' '.join(words) if is_english else f'`{parameter.name}`'} flag"


def _extra_arguments(subject: Subject, parameter: Parameter) -> str:
    if subject.language == "java":
        return "the arguments"
    kind = "keyword" if parameter.kind == "keywords" else "positional"
    spread = STARS[parameter.kind] + parameter.name
    callees = [c.expr for c in subject.facts.calls if any(p.text == spread for p in c.expr.parts)]
    if len(callees) == 1 and callees[0].text.startswith("super"):
        return f"{kind} arguments passed on to the base class"
    if len(callees) == 1 and callees[0].value[:1].isalpha():
        return f"{kind} arguments passed on to `{callees[0].value}`"
    return f"further {kind} arguments"

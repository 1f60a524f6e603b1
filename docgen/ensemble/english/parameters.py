"""The description of each parameter, from its name, its type and what the body does with it."""

import re

from docgen.comments.claims.quantities import unit_of_name, units_in
from docgen.comments.model import Tag
from docgen.comments.words import stems
from docgen.ensemble.english.borrowed import borrowed_text
from docgen.ensemble.english.lexicon import (
    CHANNELS,
    PREPOSITIONS,
    TRANSITIVE,
    VAGUE,
    VERBS,
    VERBS_OR_NOUNS,
)
from docgen.ensemble.english.phrases import Phrases
from docgen.ensemble.english.results import returned
from docgen.ensemble.english.type_parameters import type_parameter_text
from docgen.ensemble.english.uses import Uses
from docgen.ensemble.english.wording import (
    is_adjective,
    is_flag,
    is_noun_phrase,
    is_plural,
    is_quality,
    parameter_words,
    spelled_out,
    the,
    this,
    type_words,
)
from docgen.ensemble.memory import Memory
from docgen.ensemble.records import Subject
from docgen.source.facts import Expr, Parameter

Words = tuple[str, ...]

_STARS = {"variadic": "*", "keywords": "**"}
_ORDINALS = ("first", "second", "third", "fourth")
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
_LOOKUPS = ("get", "containsKey", "getOrDefault")
_DURATIONS = "age delay duration interval period time timeout wait".split()
_PREFIX = re.compile(r"maybe[_A-Z]|[bps][A-Z][a-z]{2}")
_ENDS = {"from": "source", "to": "destination"}
_PLACES = ("directory", "file", "path", "URL")
_TOO_MANY_ALIKE = 3
_FILLER = ("value", "flag", "first", "second", "third", "fourth")
_ONLY_VERBS = frozenset(
    "allow delete exclude ignore include keep parse read skip use write".split()
)
# What a constructor's parameter says of the new object itself, unlike its `source` or `logger`.
_ATTRIBUTES = frozenset(
    """capacity color colour description height ID kind label length name parent prefix priority
    size status suffix title type version weight width""".split()
)


def parameter_tags(subject: Subject, memory: Memory) -> list[Tag]:
    """Describe the type parameters and the parameters, in order."""
    facts, python = subject.facts, subject.language == "python"
    tags = [Tag("type_param", n, type_parameter_text(subject, n)) for n in facts.type_parameters]
    phrases = Phrases(subject)
    uses = [Uses(subject, parameter, phrases) for parameter in facts.parameters]
    pairs = list(zip(facts.parameters, uses, strict=True))
    texts = [borrowed_text(subject, p, memory) or _derived(subject, p, use) for p, use in pairs]
    places = [use.destination() for use in uses]
    for index, ((parameter, use), text) in enumerate(zip(pairs, texts, strict=True)):
        if 1 < texts.count(text) <= len(_ORDINALS) and text.startswith("the "):
            text = f"the {_ORDINALS[texts[:index].count(text)]} {text[4:]}"
        stars = _STARS.get(parameter.kind, "") if python else ""
        # Where nearly all go to one call, saying so for each is noise.
        destination = places[index] * (places.count(places[index]) < _TOO_MANY_ALIKE)
        text = _with_remarks(subject, parameter, use, text, destination) + _default(
            parameter, phrases
        )
        tags.append(Tag("param", stars + parameter.name, text, parameter.type))
    return tags


def _with_remarks(
    subject: Subject, parameter: Parameter, uses: Uses, text: str, destination: str
) -> str:
    """Add to a description what the body proves."""
    null = "None" if subject.language == "python" else "`null`"
    if uses.is_unused():
        return f"{text}; not used by this implementation"
    if (unit := uses.unit()) and not units_in(text):
        text += f", in {unit}"
    default = parameter.default
    optional = bool(default and default.kind == "null")
    nullable = optional or subject.language == "java" or re.search("None|Optional", parameter.type)
    requirement, fallback = uses.requirement(), uses.fallback() if nullable else ""
    remarks = list(filter(None, [requirement, uses.effect()]))
    is_news = subject.language == "java" or not nullable
    if is_news and null not in requirement and not fallback and uses.may_be_null():
        remarks.insert(0, f"may be {null}")
    is_bare = stems(text) <= stems(
        " ".join((parameter.name, *parameter_words(parameter), *_FILLER))
    )
    if optional and is_bare and not fallback and not requirement and not is_flag(parameter):
        text += ", if any"
    if is_bare and not remarks and not fallback:
        remarks += filter(None, [_kept_as(subject, parameter, uses) or destination])
    text = "; ".join([text, *remarks])
    return (
        f"{text}. If {null}, {fallback} {'are' if is_plural(fallback) else 'is'} used"
        if fallback
        else text
    )


def _kept_as(subject: Subject, parameter: Parameter, uses: Uses) -> str:
    """Name the public attribute that holds it under another name."""
    field = uses.field()
    public = subject.language == "python" and field[:1].isalpha()
    return (
        f"stored as `{field}`" if public and field.strip("_") != parameter.name.strip("_") else ""
    )


def _words(parameter: Parameter, held: Words) -> Words:
    """Return the words of its name, or of the field that holds it where those say more."""
    words = parameter_words(parameter)
    if words[1:] and _PREFIX.match(parameter.name):
        words = words[1:]  # maybe_callback, sValue
    if words[1:] and words[0] in _ENDS and words[-1] in _PLACES:
        words = (_ENDS[words[0]], *words[1:])
    is_short = len(parameter.name) < 3 or parameter.name in VAGUE or set(words) < set(held)
    if held and is_short and (is_flag(parameter) or is_noun_phrase(held)):
        words = held  # `this.maxSize = n`
    return words


def _derived(subject: Subject, parameter: Parameter, uses: Uses) -> str:
    words = _words(parameter, spelled_out(uses.field()))
    if parameter.kind in _STARS and re.search(r"(^|_)(a|args?|kw|kwargs?|kwds|)$", parameter.name):
        return _extra_arguments(subject, parameter)
    if is_flag(parameter):
        return _flag(subject, parameter, words)
    unit = unit_of_name(parameter.name)
    if unit and unit.measures == "time" and units_in(words[-1]) and is_noun_phrase(words[:-1]):
        amount = words[:-2] if words[-2] == "in" else words[:-1]
        if is_noun_phrase(amount) and amount[-1] in _DURATIONS:
            return f"{the(amount)}, in {unit.name}"
    if uses.is_called() and not _is_no_noun(words):
        return f"{the(words if words[-1] in _CALLABLES else (*words, 'callable'))} to call"
    if known := _conventional(subject, parameter, words) or _in_its_role(subject, parameter, words):
        return known
    kind = type_words(parameter.type)[-1:]
    if parameter.type in ("byte[]", "bytes") and len(parameter.name) == 1:
        return "the bytes"
    if words[:1] == ("limit",) and words[1:]:
        return f"the limit on {the(words[1:])}"
    if len(words) == 1 and words[0] in _ORDINALS and kind and is_noun_phrase(kind):
        return the((*words, *kind))
    if not words or (_is_no_noun(words) and (words != kind or len(words[0]) < 2)):
        qualifies = words and (words == ("other",) or is_quality(words[-1]))
        qualifies = qualifies and is_noun_phrase((*words, "value")) and words[0] not in PREPOSITIONS
        noun = kind if kind and len(kind[0]) > 3 and kind[0] != "long" else ("value",)
        return the((*words, *noun)) if qualifies else f"the `{parameter.name}` value"
    return the(words)


def _is_no_noun(words: Words) -> bool:
    if len("".join(words)) < 2 or words[0] in (*PREPOSITIONS, "if") or words[-1] in PREPOSITIONS:
        return True
    return (
        not is_noun_phrase(words)
        or words == ("other",)
        or (not words[1:] and words[0] in _ONLY_VERBS)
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
    if subject.simple_name == "main" and parameter.type in ("String[]", "String..."):
        return "the command-line arguments"
    results = {value.text for value in returned(subject)}
    is_fallback = words in (("default",), ("def",), ("default", "value"), ("fallback",))
    return (
        "the value to fall back on"
        if is_fallback and len(results) > 1 and parameter.name in results
        else ""
    )


def _in_its_role(subject: Subject, parameter: Parameter, words: Words) -> str:
    facts, name = subject.facts, parameter.name
    verb, *others = spelled_out(subject.simple_name) or ("",)
    rest, sole = tuple(others), len(facts.parameters) == 1
    if verb == "set" and sole and rest and PREPOSITIONS.isdisjoint(rest):
        named = rest if name in VAGUE or len(name) < 3 or set(words) <= set(rest) else words
        return the(named if named[:1] == ("new",) else ("new", *named))
    if _is_no_noun(words):
        return ""
    calls = [event.expr for event in facts.calls]
    if verb in TRANSITIVE and (
        rest == words[-len(rest) :] if rest else sole and words[-1] not in CHANNELS
    ):
        return f"{the(words)} to {verb}"
    if words in (("name",), ("ID",)) and (thing := _thing_named(subject, parameter, verb, rest)):
        return f"{the(words)} of {the(thing)}"
    if any(c.value in _LOOKUPS and c.parts[0].field and _is_first_argument(c, name) for c in calls):
        return f"{the(words)} to look up"
    if subject.kind == "constructor" and words[-1] in _ATTRIBUTES:
        owner = this(subject)
        kept = any(e.target.field and e.expr.text == name for e in facts.assignments)
        if kept and owner != "this object" and owner.split()[-1] not in words:
            return f"{the(words)} of {owner}" if len(words) == 1 else ""
    return ""


def _is_first_argument(call: Expr, name: str) -> bool:
    return len(call.parts) > 1 and call.parts[1].text == name


def _thing_named(subject: Subject, parameter: Parameter, verb: str, rest: Words) -> Words:
    """Return what a first parameter `name` or `id` is the name of, if the method's name says."""
    if parameter is not subject.facts.parameters[0]:
        return ()
    acts_on_one = verb in ("get", "set", "add", "remove", "has", "create", "delete", "find", "drop")
    plain = len(rest) == 1 and not is_plural(rest[0]) and not is_adjective(rest[0])
    return rest if acts_on_one and plain and rest[0] not in ("name", "ID", "value", "all") else ()


def _flag(subject: Subject, parameter: Parameter, words: Words) -> str:
    verb, *rest = spelled_out(subject.simple_name) or ("",)
    if verb == "set" and rest and len(subject.facts.parameters) == 1 and not words[1:]:
        words = tuple(rest)
    words = tuple(word for word in words if word not in ("should", "do", "flag")) or ("boolean",)
    first, last = words[0], words[-1]
    dangles = first in (*PREPOSITIONS, "if") or last in PREPOSITIONS
    if dangles or (first in VERBS and is_quality(last) and words[1:]):
        return f"the `{parameter.name}` flag"
    if last in ("enabled", "disabled", "allowed", "required") and words[1:]:
        return f"whether {' '.join(words[:-1])} {'are' if is_plural(words[-2]) else 'is'} {last}"
    if last == "exists" and words[1:]:
        return f"whether {the(words)}"
    if first in VERBS or (first in VERBS_OR_NOUNS and (is_plural(last) or words[1:2] == ("on",))):
        return f"whether to {' '.join(words)}"
    if first in ("is", "has", "can") and words[1:]:
        return f"whether it {' '.join(words)}"
    return (
        f"whether it is {first}"
        if not words[1:] and is_adjective(first)
        else f"the {' '.join(words)} flag"
    )


def _extra_arguments(subject: Subject, parameter: Parameter) -> str:
    if subject.language == "java":
        return "the arguments"
    kind = "keyword" if parameter.kind == "keywords" else "positional"
    spread = _STARS[parameter.kind] + parameter.name
    callees = [c.expr for c in subject.facts.calls if any(p.text == spread for p in c.expr.parts)]
    if len(callees) == 1 and callees[0].text.startswith("super"):
        return f"{kind} arguments passed on to the base class"
    if len(callees) == 1 and callees[0].value[:1].isalpha():
        return f"{kind} arguments passed on to `{callees[0].value}`"
    return f"further {kind} arguments"


def _default(parameter: Parameter, phrases: Phrases) -> str:
    """Return what follows a description, if there is a default worth stating."""
    default = parameter.default
    if not default or default.kind == "null":
        return ""
    if default.kind in ("number", "bool"):
        return f". Defaults to {default.text}"
    literal = phrases.conditions.term(default) if default.kind == "string" else ""
    return f". Defaults to {literal}" if literal else ""

"""The description of each parameter, from its name, its type and what the body does with it."""

import re

from docgen.comments.model import Tag
from docgen.ensemble.english.borrowed import borrowed_text
from docgen.ensemble.english.conditions import Conditions
from docgen.ensemble.english.lexicon import (
    CHANNELS,
    PREPOSITIONS,
    TRANSITIVE,
    VAGUE,
    VERBS,
    VERBS_OR_NOUNS,
)
from docgen.ensemble.english.wording import (
    is_adjective,
    is_plural,
    is_quality,
    parameter_words,
    spelled_out,
    the,
    type_words,
)
from docgen.ensemble.memory import Memory
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Expr, Parameter

Words = tuple[str, ...]

_STARS = {"variadic": "*", "keywords": "**"}
_ORDINALS = ("first", "second", "third", "fourth")
_VARIABLES = {"K": "keys", "V": "values", "E": "elements"}
_CALLABLES = ("function", "callback", "handler", "factory", "predicate")
_LOOKUPS = ("get", "containsKey", "getOrDefault")
_SAYS_NOTHING = re.compile(
    r"_.*|[a-z]{1,6}|debug\w*|warn\w*|isinstance|[gs]etattr|hasattr|enumerate|valueOf|equals"
    r"|(requireNon|checkNot|not)Null|(set|is|get)[A-Z_].*"
)


def parameter_tags(subject: Subject, memory: Memory) -> list[Tag]:
    """Describe the type parameters and the parameters, in order."""
    facts, python = subject.facts, subject.language == "python"
    tags = [Tag("type_param", n, _variable_text(subject, n)) for n in facts.type_parameters]
    texts = [borrowed_text(subject, p, memory) or _derived(subject, p) for p in facts.parameters]
    for index, (parameter, text) in enumerate(zip(facts.parameters, texts, strict=True)):
        if 1 < texts.count(text) <= len(_ORDINALS) and text.startswith("the "):
            text = f"the {_ORDINALS[texts[:index].count(text)]} {text[4:]}"
        stars = _STARS.get(parameter.kind, "") if python else ""
        text += _default(subject, parameter, text)
        tags.append(Tag("param", stars + parameter.name, text, parameter.type))
    return tags


def _derived(subject: Subject, parameter: Parameter) -> str:
    words, default = parameter_words(parameter), parameter.default
    if parameter.kind in _STARS and re.search(r"(^|_)(a|args?|kw|kwargs?|kwds|)$", parameter.name):
        return _extra_arguments(subject, parameter)
    if parameter.type in ("bool", "boolean") or (default and default.kind == "bool"):
        return _flag(subject, words)
    if in_role := _in_its_role(subject, parameter, words):
        return in_role
    if not words or words[0] in PREPOSITIONS or len("".join(words)) == 1:
        phrase = f"the `{parameter.name}` value"
    elif words == ("other",):
        phrase = the(("other", *(type_words(parameter.type)[-1:] or ["value"])))
    elif words[-1] in PREPOSITIONS or is_quality(words[-1]):
        phrase = the((*words, "value"))
    else:
        phrase = the(words)
    callee = _sole_receiver(subject, parameter.name)
    return f"{phrase} passed on to {callee}" if callee else phrase


def _in_its_role(subject: Subject, parameter: Parameter, words: Words) -> str:
    facts, name = subject.facts, parameter.name
    verb, *others = spelled_out(subject.simple_name) or ("",)
    rest, sole = tuple(others), len(facts.parameters) == 1
    if verb == "set" and sole and rest and PREPOSITIONS.isdisjoint(rest):
        named = rest if name in VAGUE or len(name) < 3 or set(words) <= set(rest) else words
        return the(named if named[:1] == ("new",) else ("new", *named))
    if not words or words[0] in PREPOSITIONS or len("".join(words)) == 1 or is_quality(words[-1]):
        return ""
    calls = [event.expr for event in facts.calls]
    if subject.language == "python" and any(
        c.value == name and c.parts[0] is ABSENT for c in calls
    ):
        return (
            f"{the(words if words[-1] in (*_CALLABLES, 'class') else (*words, 'callable'))} to call"
        )
    if verb in TRANSITIVE and (
        rest == words[-len(rest) :] if rest else sole and words[-1] not in CHANNELS
    ):
        return f"{the(words)} to {verb}"
    if words in (("name",), ("ID",)) and (thing := _thing_named(subject, parameter, verb, rest)):
        return f"{the(words)} of {the(thing)}"
    if any(c.value in _LOOKUPS and c.parts[0].field and _is_first_argument(c, name) for c in calls):
        return f"{the(words)} to look up"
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


def _sole_receiver(subject: Subject, name: str) -> str:
    """Name the one call that a parameter is handed to, if nothing else is done with it."""
    forms = (name, f"*{name}", f"**{name}")
    receivers = [
        event.expr
        for event in subject.facts.calls
        for argument in event.expr.parts[event.expr.kind == "call" :]
        if (argument.parts[0] if argument.kind == "keyword" else argument).text in forms
    ]
    uses = re.findall(rf"(?<![\w.]){re.escape(name)}\b(?!=)", subject.code.partition("(")[2])
    if len(receivers) != 1 or len(uses) > 2:
        return ""
    callee = receivers[0]
    if callee.text.startswith("super"):
        return "the base class" if name.endswith(("args", "kw")) else ""
    own = callee.value == subject.simple_name
    return (
        ""
        if own or not callee.value or _SAYS_NOTHING.fullmatch(callee.value)
        else f"`{callee.value}`"
    )


def _flag(subject: Subject, words: Words) -> str:
    verb, *rest = spelled_out(subject.simple_name) or ("",)
    if verb == "set" and rest and len(subject.facts.parameters) == 1 and not words[1:]:
        words = tuple(rest)
    words = tuple(word for word in words if word not in ("should", "do", "flag")) or ("boolean",)
    first, last = words[0], words[-1]
    if last in ("enabled", "disabled", "allowed", "required") and words[1:]:
        return f"whether {' '.join(words[:-1])} {'are' if is_plural(words[-2]) else 'is'} {last}"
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
    if callee := _sole_receiver(subject, parameter.name):
        return f"{kind} arguments passed on to {callee}"
    return f"further {kind} arguments"


def _default(subject: Subject, parameter: Parameter, text: str) -> str:
    """Return what follows a description, if there is a default worth stating."""
    default = parameter.default
    if not default:
        return ""
    if default.kind in ("number", "bool"):
        return f". Defaults to {default.text}"
    if default.kind == "string" and (literal := Conditions(subject).term(default)):
        return f". Defaults to {literal}"
    if default.kind != "null":
        return ""
    for event in subject.facts.assignments:
        if event.target.text == parameter.name:
            guards = [guard.expr.text for guard in event.conditions]
            value = guards == [f"{parameter.name} is None"] and Conditions(subject).term(event.expr)
            return f". If None, {value} is used" if value else ""
    return ", if any" if text.startswith("the ") and " to " not in text else ""


def _variable_text(subject: Subject, name: str) -> str:
    facts = subject.facts
    if name in facts.declared_throws:
        return "the type of the exception"
    places = [
        ("the result", facts.return_type),
        *((f"`{p.name}`", p.type) for p in facts.parameters),
    ]
    for place, written in places:
        if written.removesuffix("...") == name:
            return f"the type of {place}"
    for place, written in places:
        if re.search(rf"\b{re.escape(name)}\b", written):
            keyed = name in _VARIABLES and (name == "E" or "Map" in written)
            return (
                f"the type of the {_VARIABLES[name]}" if keyed else f"the type argument of {place}"
            )
    return "the type that the caller chooses"

"""The description of each parameter: the project's own wording, or what the facts show."""

import re
from collections import defaultdict

from docgen.comments.model import Tag
from docgen.ensemble.english.conditions import Conditions
from docgen.ensemble.english.lexicon import PREPOSITIONS, TRANSITIVE, VAGUE, VERBS, VERBS_OR_NOUNS
from docgen.ensemble.english.wording import is_adjective, is_plural, spelled_out, the, type_words
from docgen.ensemble.memory import Memory
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Parameter

_STARS = {"variadic": "*", "keywords": "**"}
_FIRST_CLAUSE = re.compile(r"[^,;:(]+?(?=[,;:(]|\.\s|\.?$| - )")
_TIED_TO_ITS_METHOD = re.compile(r"(?i)null|none|default|optional|\bif\b|\bmust\b|\bsee\b|[`\d{}]")
_PLAIN_TYPES = ("int", "long", "short", "byte", "float", "double", "object", "any", "t")
_ORDINALS = ("first", "second", "third", "fourth")
_VARIABLES = {
    "K": "the type of the keys",
    "V": "the type of the values",
    "E": "the type of the elements",
}


def parameter_tags(subject: Subject, memory: Memory) -> list[Tag]:
    """Describe the type parameters and the parameters, in order."""
    facts, python = subject.facts, subject.language == "python"
    tags = [
        Tag("type_param", name, _variable_text(subject, name)) for name in facts.type_parameters
    ]
    texts = [_remembered(subject, p, memory) or _derived(subject, p) for p in facts.parameters]
    for index, (parameter, text) in enumerate(zip(facts.parameters, texts, strict=True)):
        if 1 < texts.count(text) <= len(_ORDINALS) and text.startswith("the "):
            text = f"the {_ORDINALS[texts[:index].count(text)]} {text[4:]}"
        stars = _STARS.get(parameter.kind, "") if python else ""
        tags.append(
            Tag(
                "param", stars + parameter.name, text + _default(subject, parameter), parameter.type
            )
        )
    return tags


def _remembered(subject: Subject, parameter: Parameter, memory: Memory) -> str:
    """Reuse a wording from this file that an overload has, or that unlike methods agree on."""
    users: dict[str, set[str]] = defaultdict(set)
    for example, text in memory.parameter_texts(subject.path, parameter.name):
        if (clause := _FIRST_CLAUSE.match(text)) and not _TIED_TO_ITS_METHOD.search(clause[0]):
            users[clause[0].strip()].add(example.name)
    total = len({name for names in users.values() for name in names})
    for text, names in sorted(users.items(), key=lambda item: -len(item[1])):
        purpose = re.search(r"\b(?:to|for|being|that|which) (?:be )?(\w{3})", text)
        general = not purpose or purpose[1].lower() in subject.simple_name.lower()
        agreed = len(names) > max(1, total / 2) and general
        if len(text.split()) > 1 and (subject.name in names or agreed) and len(parameter.name) > 1:
            return (
                text[0].lower() + text[1:] if re.match(r"(A|An|The|Whether|Name) ", text) else text
            )
    return ""


def _derived(subject: Subject, parameter: Parameter) -> str:
    words = _noun(parameter)
    if parameter.kind in _STARS and parameter.name in (
        "args",
        "a",
        "kwargs",
        "kw",
        "kwds",
        "kwarg",
    ):
        return _extra_arguments(subject, parameter)
    if parameter.type in ("bool", "boolean") or (
        parameter.default and parameter.default.kind == "bool"
    ):
        return _flag(subject, words)
    if not words or words[0] in PREPOSITIONS or (len(words) == 1 and len(words[0]) == 1):
        return f"the `{parameter.name}` value"
    if words == ("other",):
        words = ("other", *(type_words(parameter.type)[-1:] or ["object"]))
    elif words[-1] in PREPOSITIONS or (
        len(words) == 1 and is_adjective(words[0]) and not words[0].endswith("ing")
    ):
        words = (*words, "value")
    return _in_its_role(subject, parameter, words)


def _noun(parameter: Parameter) -> tuple[str, ...]:
    """Return the name's words, or the type's where the name is only short for it."""
    words = spelled_out(parameter.name.rstrip("0123456789") or parameter.name)
    kind = type_words(parameter.type)
    if len(words) > 1 and words[0] in ("a", "an", "the"):
        words = words[1:]
    if not kind or not words or kind[0].lower() in _PLAIN_TYPES or len(kind[0]) == 1:
        return words
    initials = "".join(word[0] for word in kind).lower()
    short = len(words) == 1 and len(words[0]) <= 3
    cut = short and (words[0] in initials or kind[-1].startswith(words[0]) or len(words[0]) == 1)
    return (
        (*kind, *["array"] * parameter.type.endswith("[]")) if cut and words != kind[-1:] else words
    )


def _in_its_role(subject: Subject, parameter: Parameter, words: tuple[str, ...]) -> str:
    facts, name = subject.facts, parameter.name
    verb, *rest = spelled_out(subject.simple_name) or ("",)
    sole = len(facts.parameters) == 1
    if any(call.expr.value == name and call.expr.parts[:1] == (ABSENT,) for call in facts.calls):
        called = (
            words
            if words[-1] in ("function", "callback", "handler", "factory")
            else (*words, "function")
        )
        return f"{the(called)} to call" if subject.language == "python" else the(words)
    if (
        verb == "set"
        and sole
        and rest
        and any(e.target.field and e.expr.text == name for e in facts.assignments)
    ):
        named = tuple(rest) if name in VAGUE or len(name) < 3 else words
        return the(named if named[0] == "new" else ("new", *named))
    if verb in TRANSITIVE and (
        tuple(rest) == words[-len(rest) :] if rest else sole and not _is_channel(words)
    ):
        return f"{the(words)} to {verb}"
    return the(words)


def _is_channel(words: tuple[str, ...]) -> bool:
    """Tell what a method works with or through from what it works on: `save(path)`."""
    return (
        words[-1]
        in (
            "context path name file stream writer reader output out input directory options timeout "
            "session connection index key ID visitor buffer request environment configuration state "
            "format mode parameters arguments builder target destination source application"
        ).split()
    )


def _flag(subject: Subject, words: tuple[str, ...]) -> str:
    verb, *rest = spelled_out(subject.simple_name) or ("",)
    if verb == "set" and rest and len(subject.facts.parameters) == 1:
        words = tuple(rest)
    if words[:1] in (("should",), ("do",)) and words[1:]:
        words = words[1:]
    if words and (words[0] in VERBS or (words[0] in VERBS_OR_NOUNS and is_plural(words[-1]))):
        state = words[1:] and is_adjective(words[-1]) and words[-1].endswith("ed")
        if not state and words[-1] != "only":
            return f"whether to {' '.join(words)}"
    return f"the {' '.join(word for word in words if word != 'flag') or 'boolean'} flag"


def _extra_arguments(subject: Subject, parameter: Parameter) -> str:
    if subject.language == "java":
        return "the arguments"
    kind = "keyword" if parameter.kind == "keywords" else "positional"
    spread = _STARS[parameter.kind] + parameter.name
    callees = [c.expr for c in subject.facts.calls if any(p.text == spread for p in c.expr.parts)]
    if (
        len(callees) != 1
        or not callees[0].value
        or (callees[0].value.startswith("_")
        and callees[0].parts[0].value != "super")
    ):
        return f"further {kind} arguments"
    target = "the base class" if callees[0].parts[0].value == "super" else f"`{callees[0].value}`"
    return f"{kind} arguments passed on to {target}"


def _default(subject: Subject, parameter: Parameter) -> str:
    """Return a second sentence on the default, if there is one worth stating."""
    default = parameter.default
    if default and default.kind in ("number", "bool"):
        return f". Defaults to {default.text}"
    if default and default.kind == "string" and len(default.text) <= 30 and "`" not in default.text:
        return f". Defaults to `{default.text}`"
    if default and default.kind == "null":
        for event in subject.facts.assignments:
            guards = [guard.expr.text for guard in event.conditions]
            if event.target.text == parameter.name and guards == [f"{parameter.name} is None"]:
                value = Conditions(subject).term(event.expr)
                return f". If None, {value} is used" if value else ""
    return ""


def _variable_text(subject: Subject, name: str) -> str:
    facts = subject.facts
    if name in facts.declared_throws:
        return "the type of the exception"
    if facts.return_type == name:
        return "the type of the result"
    for parameter in facts.parameters:
        if parameter.type.removesuffix("...") == name:
            return f"the type of `{parameter.name}`"
    for place, written in (
        *((f"`{p.name}`", p.type) for p in facts.parameters),
        ("the result", facts.return_type),
    ):
        if re.search(rf"\b{re.escape(name)}\b", written):
            keyed = name in _VARIABLES and (name == "E" or "Map" in written)
            return _VARIABLES[name] if keyed else f"the type argument of {place}"
    return "the type that the caller chooses"

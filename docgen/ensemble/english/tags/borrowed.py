"""The project's own wording for a parameter, where it is sure to fit another method too."""

import re
from collections import defaultdict
from functools import lru_cache

from docgen.comments.words import stems
from docgen.ensemble.english.bodies import sole_call
from docgen.ensemble.english.context.descriptions import description, says_more
from docgen.ensemble.english.syntax import arguments_of, is_construction, unkeyed
from docgen.ensemble.english.wording import is_flag, spelled_out
from docgen.ensemble.memory import Memory
from docgen.ensemble.records import Example, Subject
from docgen.source.facts import Expr, Parameter

_FIRST_SENTENCE = re.compile(r".+?(?=;|(?<!e\.g)(?<!i\.e)\.\s|\.?$| - )")
# What follows the description itself, and may hold for its own method only.
_REMARK = re.compile(
    r"(?i)(?:, |,? \()(?:or |which |it |and )?"
    r"(?:may|must|can|cannot|never|not|non-?|should|if|default|optional|e\.g|`?null|`?none).*"
    r"| \([^()]*\)$|,? or `?(?:null|none)\b.*"
)
_TIED_TO_ITS_METHOD = re.compile(
    r"(?i)null|none|default|optional|unused|ignored|deprecated|passed (on )?to|in place|"
    r"\b(must|see|only|not|may|above|below|same|e\.g|i\.e|this (method|function))\b|[\d{}<>@:]"
)
_CONDITION = re.compile(r"(?i)\b(if|when|unless)\b")
_PURPOSE = re.compile(r"\b(?:to|for|being|that|which) (?:be |is |will be )?(\w+)")
_TYPE_NAME = re.compile(r"(?<= )[A-Z][a-z]\w*|(?<=`)\w[\w.]*(?=`)")
_OPENING = re.compile(r"[A-Z][a-z]*[ ,]")
_ENDS_EARLY = re.compile(r"(?i)\b(the|an?|of|to|or|and|is|be|either|true|false|as|in|with)`?$")
_STATE = re.compile(r"\b(already|been|being|will|should|used)\b")
_COMMON_TYPE = re.compile(
    r"(?i)(Optional\[)?(str|int|long|float|double|bool|byte|char|object|any|list|map|set|dict|"
    r"tuple|collection|iterable|sequence|callable|class|file|path|\w\b)"
)
_OTHER_THAN_TEXT = re.compile(r"(?!.*(?:Str|Char|Text|Any|Object))[A-Z]\w+")
_MOST_WORDS = 20
_MOST_PARAMETERS = 255  # Java's limit; each borrowed wording is compared with all of them
_FILLER = stems("value object instance use string")


def borrowed_text(subject: Subject, parameter: Parameter, memory: Memory) -> str:
    """Take the words of an overload, of the method that it is passed to, or of a consensus."""
    if len(parameter.name) < 2 or len(subject.facts.parameters) > _MOST_PARAMETERS:
        return ""
    kind = stems(parameter.type)
    for scope in (subject.path, subject.language):
        users: dict[str, list[Example]] = defaultdict(list)
        for example, text in memory.parameter_texts(scope, parameter.name):
            if all(f" {stem} " in f" {example.code_stems} " for stem in kind):  # the same type
                users[_opening(text)].append(example)
        everyone = sum(map(len, users.values()))
        ranked = sorted(users.items(), key=lambda item: -len(item[1]))
        fitting = [(t, found) for t, found in ranked if _fits(t, subject, parameter, found[0])]
        callees = _callees(subject, parameter) if fitting else []
        related = [t for t, found in fitting if any(_is_kin(subject, e, t, callees) for e in found)]
        agreed = [
            text
            for text, found in fitting
            if len(found) * 3 >= everyone * 2 and _is_shared(text, subject, parameter, found)
        ]
        for text in related + agreed:
            is_name = text.split()[0] in parameter.type
            return text[0].lower() + text[1:] if _OPENING.match(text) and not is_name else text
    return ""


def nearby_text(subject: Subject, parameter: Parameter, field: str) -> str:
    """Take the words of the field that keeps it, or of the callee that does the whole job."""
    texts = [f.comment for f in subject.fields if f.name == field]
    callee = subject.callee
    is_short = callee and len(callee.facts.parameters) <= _MOST_PARAMETERS
    if callee and is_short and callee.comment and sole_call(subject):
        names = [name for name, value in callee.arguments if value.text == parameter.name]
        ours = {p.name for p in subject.facts.parameters}
        absent = {p.name for p in callee.facts.parameters} - ours
        texts += [
            _opening(tag.text)
            for tag in callee.comment.tags
            if tag.kind == "param"
            and [tag.name] == names
            and absent.isdisjoint(re.findall(r"\w+", _opening(tag.text)))
            and not _TIED_TO_ITS_METHOD.search(_opening(tag.text))
        ]
    for text in map(description, texts):
        fits = text.startswith("whether") == is_flag(parameter) and len(text.split()) <= _MOST_WORDS
        if fits and says_more(text, parameter.name, parameter.type):
            return text.replace("the current ", "the ", 1)
    return ""


def _opening(text: str) -> str:
    """Return the part of a description that says what the parameter is."""
    found = _FIRST_SENTENCE.match(text.lstrip("- "))
    return _REMARK.sub("", found[0]).strip(" ,:") if found else ""


def _callees(subject: Subject, parameter: Parameter) -> list[Expr]:
    """Return the calls that get the parameter as the caller gave it."""
    if any(event.target.text == parameter.name for event in subject.facts.assignments):
        return []
    return [
        event.expr
        for event in subject.facts.calls
        for argument in arguments_of(event.expr)
        if unkeyed(argument).text == parameter.name
        and (argument.kind != "keyword" or argument.value == parameter.name)
    ]


def _is_kin(subject: Subject, example: Example, text: str, callees: list[Expr]) -> bool:
    """Tell an overload, or a method that gets the parameter and describes it fittingly."""
    if (example.path, example.name) == (subject.path, subject.name):
        return True
    calls = [call for call in callees if _reaches(subject, call, example)]
    return bool(calls) and (sole_call(subject) in calls or _is_general(text, subject, [example]))


def _reaches(subject: Subject, call: Expr, example: Example) -> bool:
    owner, name = ["", *example.name.split(".")][-2:]
    if is_construction(call):
        return call.value.rpartition(".")[2] == owner and name in (owner, "__init__")
    receiver = call.parts[0].text
    if receiver not in ("", "self", "this", "cls"):
        return (receiver, call.value) == (owner, name)
    place = subject.owner if receiver or subject.language == "java" else ""
    return (example.path, owner, name) == (subject.path, place, call.value)


def _is_shared(text: str, subject: Subject, parameter: Parameter, users: list[Example]) -> bool:
    """Tell a wording that the class or the project has for this parameter wherever it occurs."""
    if not _is_general(text, subject, users):
        return False
    place = subject.path, subject.name.rpartition(".")[0]
    siblings = {e.name for e in users if (e.path, e.name.rpartition(".")[0]) == place}
    own_type = bool(parameter.type) and not _COMMON_TYPE.match(parameter.type)
    specific = own_type or len(spelled_out(parameter.name)) > 1
    if len(siblings) >= 2 - specific:
        return True
    grounded = stems(text) - stems(subject.path) - _FILLER <= _known(subject.name, subject.code)
    names, files = {e.name.rpartition(".")[2] for e in users}, {e.path for e in users}
    return specific and len(names) >= 3 and (grounded or (len(files) > 1 and "," not in text))


def _is_general(text: str, subject: Subject, users: list[Example]) -> bool:
    """Tell a wording that owes nothing to what its own methods do."""
    if not stems(" ".join(_PURPOSE.findall(text))) <= stems(subject.simple_name) | {"use"}:
        return False
    foreign = stems(text) - _known(subject.name, subject.code)
    theirs = stems(" ".join(example.name for example in users))
    return foreign.isdisjoint(theirs) and not _STATE.search(text)


@lru_cache(maxsize=1)
def _known(name: str, code: str) -> frozenset[str]:
    """Return a method's stems, which each of its parameters asks for in turn."""
    return frozenset(stems(f"{name} {code}"))


def _fits(text: str, subject: Subject, parameter: Parameter, source: Example) -> bool:
    """Reject a wording that only restates the name, or speaks of what this method lacks."""
    known = stems(f"{parameter.name} {' '.join(spelled_out(parameter.name))} {parameter.type}")
    if " " not in text or stems(text) <= known | _FILLER or _TIED_TO_ITS_METHOD.search(text):
        return False
    unpaired = text.count("`") % 2 or text.count('"') % 2 or text.count("(") != text.count(")")
    if unpaired or _ENDS_EARLY.search(text) or len(text.split()) > _MOST_WORDS:
        return False
    if text.endswith(" string") and _OTHER_THAN_TEXT.fullmatch(parameter.type):
        return False  # the words of a namesake that takes the text, and not the object
    ours = {p.name for p in subject.facts.parameters}
    absent = {name for name, _ in source.parameters} - ours
    words = set(re.findall(r"\w+", text))
    named = set(_TYPE_NAME.findall(text)) - {"true", "false", "True", "False"}
    conditional = _CONDITION.search(text) and not is_flag(parameter)
    return not conditional and absent.isdisjoint(words) and all(n in subject.code for n in named)

"""A sentence from a name that says what the method returns."""

from docgen.comments.words import stem, stems
from docgen.ensemble.english.lexicon import PREPOSITIONS, VERBS, VERBS_OR_NOUNS
from docgen.ensemble.english.names.actions import phrase, unread
from docgen.ensemble.english.names.questions import flag_phrase
from docgen.ensemble.english.nouns import MASS_NOUNS, is_noun
from docgen.ensemble.english.readings import Reading
from docgen.ensemble.english.results import gives_itself, gives_truth, relayed, returned
from docgen.ensemble.english.syntax import uncast
from docgen.ensemble.english.wording import (
    Words,
    a,
    given,
    is_adjective,
    is_flag,
    is_noun_phrase,
    is_plural,
    is_quality,
    names_a_thing,
    parameter_words,
    spelled_out,
    the,
)
from docgen.ensemble.records import Subject

# A getter's parameter of this kind helps to find the result, which is not "for" it.
_AIDS = frozenset(
    """application builder configuration connection context default environment fallback factory
    limit maximum options parameters session size timeout value""".split()
)
# A field that starts with one of these verbs says whether to do it.
SETTINGS = ("use", "allow", "show", "ignore", "include", "skip", "keep", "require", "enable")
_RANKS = ("best", "closest", "first", "last", "latest", "left", "nearest", "next", "right", "top")
_TYPES = {
    "int": "integer", "bool": "boolean",
    **{name: name for name in ("boolean", "dictionary", "float", "integer", "list", "string")},
}  # fmt: skip
_MEASURES = ("count", "size", "length", "name")
_FIRST_OF_A_NOUN = frozenset(
    """all best average bottom first full inner last latest left local long main next original
    outer previous random raw remaining right short top""".split()
)


def reads_a_field(subject: Subject) -> bool:
    """Tell a body that only returns a field."""
    facts = subject.facts
    return facts.statements == 1 and any(event.expr.field for event in facts.returns)


def gives_a_function(subject: Subject) -> bool:
    """Tell a Python function whose result is a function that it defines or was given."""
    defined = {e.target.text for e in subject.facts.assignments if e.expr.kind == "lambda"}
    values = returned(subject) if subject.language == "python" else []
    defined |= {p.name for p in subject.facts.parameters} & {"f", "fn", "func"}
    return any(uncast(value).text in defined or value.kind == "lambda" for value in values)


def thing(subject: Subject, words: Words, *, is_getter: bool) -> Reading:
    """Read the words as the name of the result. Only a getter's are sure to be that."""
    facts = subject.facts
    verb = "yield" if facts.yields else "return"
    if relayed(subject) or (gives_itself(subject) and facts.assignments):  # a fluent setter
        return unread(words)
    if words[-2:] in (("or", "null"), ("or", "none")) and names_a_thing(words[:-2]):
        if not is_getter and facts.parameters:  # `int_or_none` converts
            return unread(words)
        return "odd noun", f"{verb} {the(words[:-2])}"
    if words[-1] in PREPOSITIONS:
        relates = words[-2:] in (("starts", "with"), ("ends", "with"))
        if (
            len(facts.parameters) != 1
            or not names_a_thing(words[:-1])
            or relates
            or gives_truth(subject)
        ):
            return unread(words)
        return "noun and preposition", f"{verb} {the(words)} {given(subject)}"
    if gives_truth(subject):
        if facts.parameters or words[0] in VERBS or not (is_getter or reads_a_field(subject)):
            return unread(words)
        return "flag", f"return {flag_phrase(words)}"
    if words[1:] and words[-1] == facts.return_type == "long":  # it only tells overloads apart
        words = words[:-1]
    if reads_a_field(subject):
        held = spelled_out(facts.returns[0].expr.field)  # `tell` returns the position
        is_verb = not is_getter and words[0] in VERBS and not is_noun(words[0])
        return _field(verb, held if is_verb and names_a_thing(held) else words)
    return unread(words) if _is_no_name(subject, words) else _named(subject, verb, words, is_getter)


def _named(subject: Subject, verb: str, words: Words, is_getter: bool) -> Reading:
    is_sure = is_noun(words[-1]) and names_a_thing(words[words[0] == "all" :])
    if not is_getter and not _names_its_result(subject, words, is_sure=is_sure):
        return unread(words)
    if is_getter and subject.facts.parameters[1:] and words[0] in _TYPES and not words[1:]:
        return "getter by name", f"{verb} the requested value as {a(_TYPES[words[0]])}"
    if (is_quality(words[-1]) or words[-1] in _RANKS) and not is_sure:
        if words[-1] in ("null", "unsafe", "safe", "internal", "async"):
            return unread(words)
        words = (*words, "value")
    if not is_noun_phrase(words[words[0] == "all" :]):
        return unread(words)
    sentence = f"{verb} {phrase(subject, words)}{_for_what(subject, words)}"
    if not is_sure:
        return "odd noun", sentence
    if is_getter:
        return "getter by name", sentence
    return "noun" if _is_borne_out(subject, words) else "noun by name", sentence


def _field(verb: str, words: Words) -> Reading:
    if words[-1].endswith(("ally", "ely", "tly")):
        return unread(words)
    is_one_name = not PREPOSITIONS.isdisjoint(set(words) - {"of"})  # `fromSystem` is no phrase
    if not is_noun(words[-1]) and (is_quality(words[-1]) or not is_noun_phrase(words[-1:])):
        words = (*words, "value")
    elif words[0] in SETTINGS and words[1:]:
        words = (*words, "setting")
    is_one_name &= words[0] != "all"
    return "getter", f"{verb} {'the ' + ' '.join(words) if is_one_name else the(words)}"


def _is_no_name(subject: Subject, words: Words) -> bool:
    last = words[-1]
    is_lone = words[0] == "all" and not is_plural(last) and last not in MASS_NOUNS
    if last.endswith(("ally", "ely", "tly")) or words[0] in PREPOSITIONS or is_lone:
        return True
    if subject.facts.yields and last.endswith(("er", "tor")):  # it is one, and yields none
        return (
            stem(last) not in stems(subject.facts.return_type) and subject.simple_name[:3] != "get"
        )
    is_accessor = subject.kind != "property" and (last == "get" or words == ("set",))
    return is_accessor or (gives_a_function(subject) and not last.endswith(("er", "or", "tion")))


def _for_what(subject: Subject, words: Words) -> str:
    """Name the sole parameter, if the result is that parameter's."""
    parameters = subject.facts.parameters
    if len(parameters) != 1 or not PREPOSITIONS.isdisjoint(words):
        return ""
    (parameter,), argument = parameters, given(subject)
    if parameter.kind != "plain" or parameter.default or is_flag(parameter) or argument[0] == "`":
        return ""
    if not set(argument.split()).isdisjoint(words) or argument.split()[-1] in _AIDS:
        return ""
    if parameter_words(parameter) in (("index",), ("position",)) and not is_plural(words[-1]):
        return f" at {argument}" * (words[-1] not in ("offset", "index", "position", *_MEASURES))
    return f" for {argument}"


def _names_its_result(subject: Subject, words: Words, *, is_sure: bool) -> bool:
    """Tell whether a name without a known verb is a noun, and not a verb that the lists lack."""
    if words[:2] == ("number", "of"):
        return True
    is_command = subject.simple_name.rpartition("_")[2].isupper()  # ftp_LIST
    if (
        not VERBS.isdisjoint(set(words) - {"set"})
        or not is_sure
        or is_command
        or {"safe", "to", "one", "repr"} & set(words)
    ):
        return False
    first, facts = words[0], subject.facts
    asks = any(v.kind == "call" and v.parts[1:] and v.value != "len" for v in returned(subject))
    if not words[1:] and first in VERBS_OR_NOUNS and asks and first not in _MEASURES:
        return False  # `post` sends something
    opens_well = is_noun(first) or is_adjective(first) or first in _FIRST_OF_A_NOUN
    if _is_borne_out(subject, words) and PREPOSITIONS.isdisjoint(words):
        may_be_a_verb = facts.parameters and not opens_well and words[-1] not in _MEASURES
        return not may_be_a_verb and first not in ("peek", "poll")
    if not opens_well or first in ("unsafe", "internal", "async", "remote"):
        return False
    if any(event.target.field for event in facts.assignments) or first in VERBS_OR_NOUNS:
        return False
    if words[1:]:  # `latency_check` is something to do
        return words[-1] not in VERBS_OR_NOUNS or not facts.parameters
    return not facts.parameters or is_plural(first)


def _is_borne_out(subject: Subject, words: Words) -> bool:
    facts = subject.facts
    held = " ".join(value.value for value in returned(subject) if value.kind != "call")
    return (
        words[-1] in _MEASURES
        or stem(words[-1]) in stems(f"{facts.return_type} {held}")
        or (not facts.parameters and not facts.assignments and facts.statements <= 1)
    )

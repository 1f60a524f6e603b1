"""A result that no sentence names, told by its variable, its type or the call that gives it."""

import re

from docgen.ensemble.english.conditions.terms import callee
from docgen.ensemble.english.lexicon import PARTICLES, PREPOSITIONS, VAGUE
from docgen.ensemble.english.nouns import is_jargon, is_noun
from docgen.ensemble.english.syntax import is_construction
from docgen.ensemble.english.tags.arguments import PLUMBING
from docgen.ensemble.english.wording import (
    is_plural,
    listed,
    names_a_thing,
    spelled_out,
    the,
    type_words,
)
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Expr

_UNTOLD = PLUMBING - {"add"} | {"all", "any", "next", "run", "call", "apply", "invoke", "sub"}
# Names for a result that tell a reader nothing.
_BLAND = VAGUE | {"instance", "object", "item", "return", "write", "read", "get"}
_BLAND_ALONE = ("text", "node", "count", "string", "list", "index", "variable", "type", "method")
_REPLACES = ("bind", "put", "replace", "set", "swap")  # these may give the old value or the new


def by_variable(subject: Subject, values: list[Expr]) -> str:
    """Name the result by what holds it, unless that name would mislead a caller."""
    text, verb = held(values), spelled_out(subject.simple_name)[:1]
    if not text.startswith("the "):
        return text
    if subject.facts.return_type in ("int", "long") and is_plural(text) and " of " not in text:
        return f"the number of {text.removeprefix('the ')}" * (verb == ("count",))
    return "" if verb and verb[0] in _REPLACES else text


def held(values: list[Expr]) -> str:
    """Name the result by the variable that holds it, or by the class that is built."""
    if len({(value.kind, value.value) for value in values}) != 1:
        return ""
    value = values[0]
    if is_construction(value):
        return f"a new `{value.value}`"
    if value.kind == "collection" and value.value == "tuple" and not values[1:]:
        items = [held([item]) for item in value.parts]
        return f"a tuple of {listed(items)}" if 1 < len(items) < 4 and all(items) else ""
    words = spelled_out(value.value) if value.kind in ("name", "attribute") else ()
    if not words or value.value in VAGUE or words[0] in _BLAND or " ".join(words) in _BLAND_ALONE:
        return ""
    is_class = value.value[0].isupper() and not value.value.isupper()
    if is_class or any(map(is_jargon, words)) or (PARTICLES | PREPOSITIONS) - {"of"} & {*words}:
        return ""
    return the(words) if names_a_thing(words) else ""


def by_type(declared: str) -> str:
    """Name the result by its declared class."""
    kind = type_words(declared)
    if "|" in re.sub(r"\[.*\]| \| None", "", declared):
        return ""
    if not kind or kind[0].lower() in ("any", "object", "union", "self", "bool"):
        return ""
    if (declared.islower() and declared.isalpha() and declared != "str") or len(kind[0]) == 1:
        return ""  # "the resulting `int`" is no description
    if not names_a_thing(kind) or kind[-1].isupper() or not all(map(is_noun, kind)):
        name = re.split(r"[<\[\] ]", declared.removeprefix("Optional["))[0]
        return f"the resulting `{name}`{' array' * declared.endswith('[]')}"
    return f"the resulting {' '.join(kind)}{' array' * declared.endswith('[]')}"


def by_callee(subject: Subject, values: list[Expr], summary: str) -> str:
    """Name the call that gives the result, unless the summary has."""
    callees = list(dict.fromkeys(value.value if value.kind == "call" else "" for value in values))
    if not 0 < len(callees) < 3 or not all(c[:1].isalpha() and c not in _UNTOLD for c in callees):
        return ""
    if summary.endswith(("its result.", "the result.")) or f"`{callees[0]}`" in summary:
        return ""
    if any(v.parts[0].kind == "call" and not v.text.startswith("super") for v in values):
        return ""  # the end of a chain says little by itself
    variables = {event.target.text for event in subject.facts.assignments}
    if any(value.parts[0] is ABSENT and value.value in variables for value in values):
        return ""
    inherited = "the inherited " * all(value.parts[0].text.startswith("super") for value in values)
    if subject.simple_name in callees and not inherited:
        return ""  # it would read as the method's own result
    return f"the result of {inherited}{listed(list(dict.fromkeys(map(callee, values))), 'or')}"

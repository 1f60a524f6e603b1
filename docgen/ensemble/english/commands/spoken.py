"""A condition as a caller would put it, with no code in it but the names of parameters."""

import re
from collections.abc import Callable

from docgen.ensemble.english.nouns import is_noun
from docgen.ensemble.english.predicates import there_is
from docgen.ensemble.records import Subject

_CLUMSY = re.compile(
    r"truthy|falsy|`[_(]|`\w[^`]{28,}`|`\w[\w.]*[(\[]|`[a-z]\w*\.[a-z]\w*[`.]"
    r"|\bis (?:already |not )?\w+ed (?!or |and |in |to |by |with |for )\w+$"
    r"|there are (?:no )?(?:auto|open|use|show|allow|skip|keep|include|ignore) "  # a flag
)
_QUOTED_NAME = re.compile(r"(?<!\S)`([a-z]\w*)`(?! attribute)")
_KEYWORDS = "null true false str bytes int float bool list dict set tuple type".split()
_IS_SET = re.compile(
    r"the ((?:(?!flag|given|and |or )\w+ ){0,2}(?!flag)\w+) is (not )?(set|None|`null`)"
)
_THERE_IS = re.compile(
    r"there is (?:an?|no) (?:(?!or |and |for )\w+ )*?(\w+)(?= or | and | for |$)"
)
_SAME_VALUE = re.compile(r" is(?= `(?!null|true|false)[a-z]\w*`| the \w+$)")


def spoken(clause: str, subject: Subject, words_for: Callable[[str], str]) -> str:
    """Put the fields that a clause quotes into words; "" if it still reads like code."""
    given = {parameter.name for parameter in subject.facts.parameters}
    quoted = set(_QUOTED_NAME.findall(clause)) - given - set(_KEYWORDS)
    fields = {name for name in quoted if f"self.{name}" in subject.code}
    for name in fields:
        if words := words_for(name):
            clause = clause.replace(f"`{name}`", f"the {words}")
            quoted.remove(name)
    if found := _IS_SET.fullmatch(clause):
        clause = there_is(found[1], bool(found[2]) != (found[3] == "set"))
    if (found := _THERE_IS.search(clause)) and not _is_a_thing(found[1]):
        return ""  # a flag, though its name does not ask anything
    if not clause.endswith(" set"):
        quoted -= fields  # a caller can read such a field
    return "" if quoted or _CLUMSY.search(clause) else _SAME_VALUE.sub(" equals", clause)


def _is_a_thing(word: str) -> bool:
    return word[0].isupper() or (is_noun(word) and not word.endswith(("ting", "onal", "ed")))

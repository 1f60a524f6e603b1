"""What is left of a result that only the method's name vouches for, once all doubt is cut off."""

import re

from docgen.comments.words import stems
from docgen.ensemble.english.lexicon import AUXILIARIES, PARTICLES, PREPOSITIONS, VAGUE
from docgen.ensemble.english.nouns import is_jargon, is_noun
from docgen.ensemble.english.results import returned
from docgen.ensemble.english.tags.stated import gives_a_tuple
from docgen.ensemble.english.wording import is_adjective, is_plural, names_a_thing, spelled_out
from docgen.ensemble.records import Subject

_PHRASE = re.compile(rf"((?:the|an?|all) (.+?))((?: (?:{'|'.join(sorted(PREPOSITIONS))}) .*)?)")
_FROM_AN_ARGUMENT = re.compile(r" (?:for|from|at) (?:the given |an? |`|\w+s$).*")
_QUALIFIER = re.compile(r" (?:of the|of|as an?|by) ((?:\w+ )?\w+)")
_AGENTS = ("er", "or", "factory")
_CLAUSE = re.compile(r"(this|the given|the) ([\w -]+?) (is|are|has|have|can|must|[a-z]+s) (.+)")
_ANYTHING = ("value", "object", "string", "character", "node", "path", "file", "type", "class")
_KEYS = ("name", "key", "ID", "index", "string")


def sure_thing(subject: Subject, phrase: str) -> str:
    """Return the part of a noun phrase that is plain English and names the result, or ""."""
    if not (found := _PHRASE.fullmatch(phrase)):
        return ""
    head, words, tail = found[1], found[2].split(), found[3]
    if "`" in head:
        return head
    shown = stems(f"{subject.facts.return_type} {' '.join(v.value for v in returned(subject))}")
    is_shown = not stems(words[-1]).isdisjoint(shown)
    if not PARTICLES.isdisjoint(words) or not (names_a_thing(words) or is_shown):
        return ""
    if (gives_a_tuple(subject) or subject.facts.yields) and not is_plural(words[-1]):
        return ""  # it names one of the items, or the whole
    # `state_factory` is the factory, and returns a state.
    is_itself = spelled_out(subject.simple_name)[:1] == (words[0],) and subject.facts.parameters
    if is_itself and words[-1].endswith(_AGENTS) and not is_shown:
        return ""
    if not tail or _FROM_AN_ARGUMENT.fullmatch(tail):
        return phrase if words[-1] in VAGUE else head
    qualifier = _QUALIFIER.fullmatch(tail)
    return phrase if qualifier and all(map(is_noun, qualifier[1].split())) else ""


def is_sure_clause(clause: str) -> bool:
    """Tell whether a question that was read from a name leaves no doubt of what it asks."""
    if clause.startswith("to "):
        return len(clause.split()) > 2  # "to use" lacks what
    found = _CLAUSE.fullmatch(clause)
    if not found or any(map(is_jargon, clause.split())):
        return False
    about, verb, rest = found[2].split(), found[3], found[4].split()
    if not is_noun(about[-1]) or not (PREPOSITIONS | AUXILIARIES).isdisjoint(about):
        return False
    if not is_noun(rest[-1]):
        return is_adjective(rest[-1]) or (verb == "can" and not rest[1:])
    if found[1] != "the given":
        return True
    # An argument is often only where to look: `is_fatal_error(context)`, `has_header(name)`.
    if verb in ("is", "are"):
        return about[-1] in rest or about[-1] in _ANYTHING
    return verb in ("has", "have") and about[-1] not in _KEYS

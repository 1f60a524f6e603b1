"""A sentence from the name of a method that is called back: a visitor's, or an event's."""

import re

from docgen.ensemble.english.lexicon import PREPOSITIONS, VERBS, VERBS_OR_NOUNS
from docgen.ensemble.english.names.actions import unread
from docgen.ensemble.english.readings import Reading
from docgen.ensemble.english.results import gives_result
from docgen.ensemble.english.wording import (
    Words,
    a,
    indefinite,
    is_plural,
    names_a_thing,
    parameter_words,
    spelled_out,
)
from docgen.ensemble.records import Subject

_HAPPENINGS = frozenset(
    """aborted accepted added attached cancelled changed clicked closed completed connected created
    deleted destroyed disconnected done dropped ended established expired failed finished loaded
    lost made modified moved opened pressed received registered released removed resized resolved
    selected sent skipped started stopped succeeded updated written""".split()
)
_HTTP_METHODS = ("get", "post", "put", "patch", "delete", "head")


def event(subject: Subject, words: Words) -> Reading | None:
    """Read `on_close`, `connection_lost` or `main`."""
    first, rest, facts = words[0], words[1:], subject.facts
    if first == "on" and rest and subject.kind != "property":
        if len(facts.parameters) == 1 and facts.parameters[0].name in ("callback", "fn", "func"):
            return unread(words)  # it takes a handler, and is none
        is_served = ("request",) in map(parameter_words, facts.parameters)
        if is_served and " ".join(rest) in _HTTP_METHODS:
            return "event", f"handle a {rest[0].upper()} request"
        return "event", f"handle the {' '.join(rest)}{' event' * (rest[-1] != 'event')}"
    if first == "main" and not rest and subject.kind == "function":
        return "event", "run the program"
    is_told = subject.kind == "method" and not gives_result(subject) and first not in VERBS
    if is_told and names_a_thing(words[:-1]) and words[-1] in _HAPPENINGS:
        is_verb = first in VERBS_OR_NOUNS and first not in ("request", "process", "test")
        return None if is_verb else ("past event", f"handle the {' '.join(words)} event")
    return None


def visit(subject: Subject) -> Reading | None:
    """Read `visit_If` or `depart_image`, where the rest of the name is a kind of node."""
    found = re.fullmatch(r"(visit|depart)_?([A-Za-z]\w*)", subject.simple_name)
    if not found or not subject.facts.parameters or not subject.owner:
        return None
    kind, words = found[2], spelled_out(found[2])
    if (kind[0].islower() and "_" not in subject.simple_name) or is_plural(kind):
        return None
    verb = "visit" if found[1] == "visit" else "finish visiting"
    if not names_a_thing(words) or not PREPOSITIONS.isdisjoint(words):
        return "visitor", f"{verb} {a(f'`{kind}`')} node"
    is_node = subject.facts.parameters[0].name == "node" and words[-1] != "node"
    return "visitor", f"{verb} {indefinite((*words, *['node'] * is_node))}"

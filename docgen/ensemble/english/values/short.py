"""The result of a body that only returns a constant, an argument or the instance."""

from docgen.comments.words import stems
from docgen.ensemble.english.phrases import Phrases, uncast
from docgen.ensemble.english.results import gives_itself
from docgen.ensemble.records import Subject

Reading = tuple[str, str]


def one_value(subject: Subject, phrases: Phrases) -> Reading | None:
    """Read a body that is one return statement, which works nothing out."""
    facts = subject.facts
    if facts.statements != 1 or facts.placeholder or not facts.returns:
        return None
    value = uncast(facts.returns[0].expr)
    if said := phrases.constant(value):
        is_echo = value.kind in ("name", "attribute") and stems(value.value) <= stems(subject.name)
        return None if is_echo else ("constant", f"return {said}")
    if value.kind != "name" or not (said := phrases.held(value)):
        return None
    return "unchanged", f"return {said} {'itself' if gives_itself(subject) else 'unchanged'}"

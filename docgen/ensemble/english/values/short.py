"""The result of a body that is one plain value."""

from docgen.ensemble.english.phrases import Phrases, uncast
from docgen.ensemble.english.results import gives_itself, gives_truth
from docgen.ensemble.records import Subject

Reading = tuple[str, str]


def one_value(subject: Subject, phrases: Phrases) -> Reading | None:
    """Read a body that is one return statement."""
    facts = subject.facts
    if facts.statements != 1 or facts.placeholder or not facts.returns:
        return None
    value = uncast(facts.returns[0].expr)
    if said := phrases.constant(value):
        return "constant", f"return {said}"
    if gives_truth(subject):
        clause = "" if value.field else phrases.conditions.clause(value)
        plain = clause and not clause.endswith(("` is true", "truthy", "falsy"))
        return ("condition", f"return whether {clause}") if plain else None
    if value.kind == "name" and not gives_itself(subject) and (said := phrases.held(value)):
        return "unchanged", f"return {said} unchanged"
    if gives_itself(subject):
        return "unchanged", f"return {phrases.held(value)} itself"
    kinds = {
        "entry": phrases.entry,
        "derived": phrases.derived,
        "part": phrases.part,
        "formula": phrases.formula,
        "built": phrases.built,
    }
    for variant, name in kinds.items():
        if said := name(value):
            return variant, f"{'create' if variant == 'built' else 'return'} {said}"
    return None

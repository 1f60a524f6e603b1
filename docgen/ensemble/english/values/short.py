"""The result of a body that is one value, or a choice between two."""

from docgen.ensemble.english.phrases import Phrases, uncast
from docgen.ensemble.english.results import gives_itself, gives_truth
from docgen.ensemble.english.wording import is_plural
from docgen.ensemble.records import Subject
from docgen.source.facts import Expr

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


def two_values(subject: Subject, phrases: Phrases) -> Reading | None:
    """Read a choice between two values, by `if`, by a conditional expression or by `or`."""
    facts = subject.facts
    if (
        facts.falls_through
        or facts.raises
        or gives_truth(subject)
        or subject.simple_name[:3] == "is_"
    ):
        return None
    values = [event.expr for event in facts.returns]
    if facts.statements == len(values) == 1 and values[0].kind == "choice":
        test, first, second = values[0].parts
    elif facts.statements == len(values) == 1 and values[0].kind == "or":
        test, first, second = values[0].parts[0], values[0].parts[0], values[0].parts[1]
        if values[0].parts[2:]:
            return None
    elif (facts.statements, len(values), len(facts.tests)) == (3, 2, 1) and not facts.loops:
        guards = facts.returns[0].conditions
        if [guard.kind for guard in guards] != ["if"]:
            return None
        test, (first, second) = guards[0].expr, values
    else:
        return None
    return _choice(test, first, second, phrases)


def _choice(test: Expr, first: Expr, second: Expr, phrases: Phrases) -> Reading | None:
    # The value that is more than a constant, or that the test is about, is the main one.
    holds = bool(phrases.constant(first)) and not phrases.constant(second)
    holds |= second in test.parts[:1] and not phrases.constant(second)
    main, other = (second, first) if holds else (first, second)
    said, otherwise = phrases.of(main), phrases.of(other)
    when = phrases.conditions.clause(test, holds=holds)
    if not said or not otherwise or not when or "," in said + otherwise:
        return None
    if test == main:
        return "choice", f"return {said}, falling back on {otherwise}"
    about, null = phrases.conditions.term(main), phrases.conditions.null
    if main.field and when in (f"{about} is {null}", f"{about} are {null}"):
        when = f"there {'are' if is_plural(said) else 'is'} none"
    return "choice", f"return {said}, or {otherwise} if {when}"

"""The sentences for a method that returns nothing, or itself."""

from docgen.ensemble.english.commands.additions import name_and_more
from docgen.ensemble.english.commands.checks import asserting, checking
from docgen.ensemble.english.commands.nouns import Nouns
from docgen.ensemble.english.commands.outline import outline
from docgen.ensemble.english.commands.output import is_logging, logging_step
from docgen.ensemble.english.commands.whole import all_steps
from docgen.ensemble.english.commands.work import Work
from docgen.ensemble.english.readings import Reading, head_of
from docgen.ensemble.english.results import gives_itself, gives_result
from docgen.ensemble.english.wording import this
from docgen.ensemble.records import Subject

_MOST_STATEMENTS = 60  # a longer method is not summed up by a step or two


def command_readings(subject: Subject, name: Reading) -> list[Reading]:
    """Return up to two sentences that say more than the reading of the name."""
    if not _is_readable(subject):
        return []
    nouns, head = Nouns(subject), head_of(name)
    if asserted := asserting(nouns):
        return [asserted]
    body, statements = outline(nouns), subject.facts.body
    if all(statement.kind == "raise" for statement in body.core) and not body.cleanup:
        if checked := checking(nouns, head):
            return [checked]
        logs = [s.expr for s in statements if s.kind == "evaluate" and is_logging(s.expr)]
        only_logs = len(logs) == len(statements) == 1
        body = body._replace(steps=[logging_step(logs[0], nouns)] if only_logs else [])
    work = Work(nouns, body, head)
    whole = next(filter(work.fits, all_steps(work)), None)
    if subject.kind == "property":  # that it acts at all is a surprise, and so is its result
        plain = whole and not body.exits and " if " not in whole[1]
        return [(whole[0], f"{whole[1]} and return {this(subject)}")] if whole and plain else []
    if whole and (work.main is not None or not head):
        return [whole]
    named = next(filter(work.fits, name_and_more(work)), None)
    if named and not head:
        named = "main step", named[1]
    if named and named[0] == "by steps":
        return [named]  # the same steps, and what they are for
    return [reading for reading in (whole, named) if reading]


def _is_readable(subject: Subject) -> bool:
    facts = subject.facts
    if subject.kind == "constructor" or (gives_result(subject) and not gives_itself(subject)):
        return False
    if subject.simple_name.startswith("test") and not facts.parameters:
        return False  # a test's steps are only its means
    if any(e.target.kind == "name" and e.target.text in ("self", "cls") for e in facts.assignments):
        return False  # a factory
    ends = (facts.falls_through or facts.returns) and not facts.placeholder
    return bool(facts.body and ends) and not facts.yields and facts.statements <= _MOST_STATEMENTS

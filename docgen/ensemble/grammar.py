"""The grammar member: a sentence from the method's name, and one from what its body proves."""

from collections.abc import Iterator, Sequence

from docgen.ensemble.english.bodies import from_body
from docgen.ensemble.english.commands.sentences import command_readings
from docgen.ensemble.english.context.readings import from_context, of_constructor
from docgen.ensemble.english.details import with_detail
from docgen.ensemble.english.names.actions import unread
from docgen.ensemble.english.names.containers import container_sentence
from docgen.ensemble.english.names.sentences import from_name
from docgen.ensemble.english.readings import Reading
from docgen.ensemble.english.values.sentences import value_readings
from docgen.ensemble.english.wording import spelled_out
from docgen.ensemble.records import LAST_RESORT, PROVED, Candidate, Subject
from docgen.ensemble.vetoes import objections

_MOST_PROVED = 2


class Grammar:
    """Always has a sentence, so that `--min-confidence 0` reaches every target."""

    def propose(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Return the reading of each name, and then up to two sentences that the code proves."""
        return [_candidates(subject) for subject in subjects]


def _candidates(subject: Subject) -> list[Candidate]:
    name = _of_name(subject)
    return [
        Candidate(_written(name[1]), "grammar", name[0], {}),
        *(
            Candidate(_written(sentence), "grammar", variant, {PROVED: 1.0})
            for variant, sentence in _proved(subject, name)
        ),
    ]


def _written(sentence: str) -> str:
    return f"{sentence[0].upper()}{sentence[1:]}."


def _of_name(subject: Subject) -> Reading:
    if subject.is_container:
        sentence = container_sentence(subject)
        return LAST_RESORT if sentence.endswith("` class") else subject.kind, sentence
    name = from_name(subject)
    vetoed = objections(_written(name[1]), subject)
    return unread(spelled_out(subject.simple_name)) if vetoed else name


def _proved(subject: Subject, name: Reading) -> list[Reading]:
    """Return what the body proves and what its context does, keeping a place for the latter."""
    if subject.is_container:
        return []
    if subject.kind == "constructor":
        return of_constructor(subject, name)
    outside = from_context(subject, name, lambda helper: _of_body(helper, name))
    inside = list(_of_body(subject, name))
    if any(variant == "named overload" for variant, _ in outside):
        inside = [reading for reading in inside if reading[0] != "overload"]
    return inside[: _MOST_PROVED - len(outside)] + outside


def _of_body(subject: Subject, name: Reading) -> Iterator[Reading]:
    """Ask the readers in turn; the first that has something to say is the only one heard."""
    short = from_body(subject, name)
    yield from (
        command_readings(subject, name)
        or value_readings(subject, name, short)
        or filter(None, [short or with_detail(subject, name)])
    )

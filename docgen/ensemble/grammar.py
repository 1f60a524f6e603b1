"""The grammar member: a sentence from the method's name, and one from what its body proves."""

import re
from collections.abc import Iterator, Sequence

from docgen.ensemble.english.bodies import Reading, from_body
from docgen.ensemble.english.commands.sentences import command_readings
from docgen.ensemble.english.containers import container_sentence
from docgen.ensemble.english.context.readings import from_context, of_constructor
from docgen.ensemble.english.details import with_detail
from docgen.ensemble.english.names import from_name, unread
from docgen.ensemble.english.values.sentences import value_readings
from docgen.ensemble.english.wording import spelled_out
from docgen.ensemble.records import LAST_RESORT, Candidate, Subject
from docgen.ensemble.vetoes import objections


class Grammar:
    """Always has a sentence, so that `--min-confidence 0` reaches every target."""

    def propose(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Return the reading of each name, and a sentence from the body where it proves one."""
        return [
            [Candidate(_written(s), "grammar", variant, {}) for variant, s in readings]
            for readings in map(_readings, subjects)
        ]


def _written(sentence: str) -> str:
    return f"{sentence[0].upper()}{sentence[1:]}."


def _readings(subject: Subject) -> Iterator[Reading]:
    if subject.is_container:
        sentence = container_sentence(subject)
        yield LAST_RESORT if sentence.endswith("` class") else subject.kind, sentence
        return
    reading = from_name(subject)
    if objections(_written(reading[1]), subject):
        reading = unread(spelled_out(subject.simple_name))
    yield reading
    if subject.kind == "constructor":
        yield from of_constructor(subject, reading)
        return
    outside = from_context(subject, reading, lambda whole: _proved(whole, reading))
    is_named = any(variant == "named overload" for variant, _ in outside)
    inside = [one for one in _proved(subject, reading) if not (is_named and one[0] == "overload")]
    yield from inside[: 2 - len(outside)] + outside


def _proved(subject: Subject, reading: Reading) -> Iterator[Reading]:
    if steps := command_readings(subject, reading):
        yield from steps
        return
    short = from_body(subject)
    if short and reading[0] != LAST_RESORT and re.fullmatch(r"create an? new `[\w.]+`", short[1]):
        short = None  # the name says what the object is for
    if found := value_readings(subject, reading, short):
        yield from found
    elif proved := short or with_detail(subject, reading):
        yield proved

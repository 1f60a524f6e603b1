"""The grammar member: a sentence from the method's name, and one from what its body proves."""

from collections.abc import Iterator, Sequence

from docgen.ensemble.english.bodies import Reading, from_body
from docgen.ensemble.english.containers import container_sentence
from docgen.ensemble.english.details import with_detail
from docgen.ensemble.english.names import from_name, unread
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
    if proved := from_body(subject) or with_detail(subject, reading):
        yield proved

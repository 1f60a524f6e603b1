"""The grammar member: a sentence from the method's name, and one from what its body proves."""

from collections.abc import Iterator, Sequence

from docgen.ensemble.english.bodies import Reading, from_body
from docgen.ensemble.english.containers import container_sentence
from docgen.ensemble.english.details import with_detail
from docgen.ensemble.english.names import from_name
from docgen.ensemble.records import LAST_RESORT, Candidate, Subject


class Grammar:
    """Always has a sentence, so that `--min-confidence 0` reaches every target."""

    def propose(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Return the reading of each name, and a sentence from the body where it proves one."""
        return [
            [
                Candidate(f"{s[0].upper()}{s[1:]}.", "grammar", variant, {})
                for variant, s in readings
            ]
            for readings in map(_readings, subjects)
        ]


def _readings(subject: Subject) -> Iterator[Reading]:
    if subject.is_container:
        sentence = container_sentence(subject)
        yield LAST_RESORT if sentence.endswith("` class") else subject.kind, sentence
        return
    yield (reading := from_name(subject))
    if proved := from_body(subject) or with_detail(subject, reading):
        yield proved

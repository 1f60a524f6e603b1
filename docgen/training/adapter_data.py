"""The shipped adapters' lessons: written summaries, and a model's own, judged."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from docgen.ensemble.lm.prompt import is_close
from docgen.ensemble.records import Subject
from docgen.resources import shipped
from docgen.training.corruptions import corrupted
from docgen.training.labels import FALSE, INFORMATIVE, ONLY_THE_NAME, Row, read_rows, with_subjects
from docgen.training.lessons import TRUE, Lesson, Sentence

_PLAIN_SENTENCE = re.compile(r"[A-Z][a-z]+(?:,? [\w'-]+){2,19}\.")
_MARKS = {FALSE: "F", ONLY_THE_NAME: "N", INFORMATIVE: "I"}


def written_lessons(corpus: Path, seed: int) -> list[Lesson]:
    """Build lessons with sentences to imitate, and corrupted ones to reject."""
    chance = random.Random(seed)
    rows = read_rows(shipped("models") / "data" / "summaries.jsonl.gz")
    rows = [row | {"warm": chance.random() < 0.75} for row in rows]
    return [
        Lesson(subject, list(_written(row, subject, own, chance.choice(rows)["detailed"], chance)))
        for row, subject, own in with_subjects(rows, corpus, "adapter")
    ]


def _written(
    row: Row, subject: Subject, own: str, other: str, chance: random.Random
) -> Iterator[Sentence]:
    for variant in ("brief", "detailed"):
        if variant in row:
            yield Sentence(row[variant], variant, TRUE, imitate=True)
    if is_close(subject) and _PLAIN_SENTENCE.fullmatch(own.replace("`", "")):
        yield Sentence(own, "likewise", "", imitate=True)
    variant = "brief" if "brief" in row and chance.random() < 0.25 else "detailed"
    if false := corrupted(row[variant], subject, other, chance):
        yield Sentence(false, variant, "F")


def judged_lessons(corpus: Path) -> list[Lesson]:
    """Build lessons with marks to predict, and better sentences to prefer."""
    rows = read_rows(shipped("models") / "data" / "judged.jsonl.gz")
    return [
        Lesson(subject, list(dict.fromkeys(map(_judged, row["candidates"]))))
        for row, subject, _ in with_subjects(rows, corpus, "adapter")
    ]


def _judged(stored: Row) -> Sentence:
    is_own, mark = stored["member"] == "model", _MARKS[stored["label"]]
    variant = stored["variant"] if stored["variant"] in ("brief", "likewise") else "detailed"
    is_wanted = mark == "I" if variant == "detailed" else mark != "F"
    return Sentence(stored["text"], variant, mark, imitate=is_own and is_wanted)

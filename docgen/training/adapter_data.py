"""The adapter's training examples: written summaries, and mined ones that the code bears out."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from docgen.comments.words import split, stem, stems
from docgen.ensemble.records import Example, Subject
from docgen.resources import shipped
from docgen.training.corpus import projects
from docgen.training.labels import Row, read_rows
from docgen.training.projects import ParsedProject

_MINED_PER_PROJECT = 30
_PLAIN_SENTENCE = re.compile(r"[A-Z][a-z]+( [\w'-]+){2,8}\.")
_FREE_WORDS = stems("return create new all current")


class Lesson(NamedTuple):
    """A method, and what to say after each cue."""

    subject: Subject
    sentences: dict[str, str]


def lessons(corpus: Path, seed: int) -> list[Lesson]:
    """Build the shuffled training set. Half of the methods see their project's comments."""
    written: dict[str, list[Row]] = defaultdict(list)
    for row in read_rows(shipped("models") / "data" / "summaries.jsonl.gz"):
        written[row["project"]].append(row)
    chance = random.Random(seed)
    found: list[Lesson] = []
    for project in projects("adapter"):
        found += _project_lessons(ParsedProject(project, corpus), written[project.name], chance)
    chance.shuffle(found)
    return found


def _project_lessons(
    project: ParsedProject, written: list[Row], chance: random.Random
) -> Iterator[Lesson]:
    mined = {(e.path, e.line): e.summary for e in project.examples if _is_borne_out(e)}
    for row in written:
        own = mined.pop((row["path"], row["line"]), None)
        sentences = {"brief": row.get("brief") or own, "detailed": row["detailed"]}
        subject = project.subject(row["path"], row["line"], warm=chance.random() < 0.5)
        yield Lesson(subject, {cue: text for cue, text in sentences.items() if text})
    distinct = list({summary: place for place, summary in mined.items()}.items())
    for summary, place in chance.sample(distinct, min(_MINED_PER_PROJECT, len(distinct))):
        yield Lesson(project.subject(*place, warm=chance.random() < 0.5), {"brief": summary})


def _is_borne_out(example: Example) -> bool:
    """Accept a short sentence that says more than the name, in words that are all in the code."""
    if not _PLAIN_SENTENCE.fullmatch(example.summary):
        return False
    verb, _, rest = example.summary.partition(" ")
    name = example.name.rpartition(".")[2]
    in_mood = verb.endswith("s") == (example.language == "java")
    opens_well = stem(verb) in (*_FREE_WORDS, *map(stem, split(name)[:1]))
    words = stems(rest) - _FREE_WORDS
    grounded = words <= set(example.code_stems.split()) | stems(example.name)
    return in_mood and opens_well and grounded and bool(words - stems(example.name))

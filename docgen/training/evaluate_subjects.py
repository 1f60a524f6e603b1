"""Rows of a data file as the ensemble's subjects, each remembering only its project's past."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby
from typing import NamedTuple

from docgen.annotate.subjects import example_of, subjects_of
from docgen.comments.model import Comment
from docgen.ensemble.english.wording import mood_of
from docgen.ensemble.memory import Memory, closeness
from docgen.ensemble.records import Example, Subject
from docgen.errors import DocgenError
from docgen.source.facts import Facts
from docgen.training.dataset_cleaning import plain
from docgen.training.dataset_files import Entry
from docgen.training.snippets import SUFFIXES, Snippet, parse_snippet

_CALLED = re.compile(r"(?<![@\w.])\w+(?=\s*\()")
_DOC = re.compile(r"""(?s)(?<=:)\s*\n\s*[rRuU]*("{3}|'{3}|"|').*?\1|\A\s*/\*\*.*?\*/""")
_NOTHING = Memory(())


class Case(NamedTuple):
    """A row that is ready for the ensemble."""

    number: int  # its place among the rows
    subject: Subject
    mood: str  # that `annotate` would write in
    is_parsed: bool


class _Past:
    """A project's comments so far.

    A Memory cannot grow, so they are held in several, whose sizes are powers of two. Merging those
    of equal size indexes each comment log n times, where a new Memory for each row would n times.
    """

    def __init__(self) -> None:
        self._blocks: list[tuple[list[Example], Memory]] = []
        self._moods: Counter[tuple[str, str]] = Counter()

    def add(self, example: Example) -> None:
        """Remember a comment."""
        examples = [example]
        while self._blocks and len(self._blocks[-1][0]) == len(examples):
            examples = self._blocks.pop()[0] + examples
        self._blocks.append((examples, Memory(examples)))
        self._moods[example.language, mood_of(example.summary)] += 1

    def case(self, number: int, entry: Entry, snippet: Snippet | None) -> Case:
        """Give a row its neighbours and its mood."""
        s = _subject(entry, snippet)
        near = (m.neighbours(s.language, s.path, s.name, 0, s.code) for _, m in self._blocks)
        nearest = sorted((n for some in near for n in some), key=closeness, reverse=True)[:3]
        moods = ("imperative", "third") if s.language == "python" else ("third", "imperative")
        mood = max(moods, key=lambda mood: self._moods[s.language, mood])
        return Case(number, s._replace(neighbours=tuple(nearest)), mood, snippet is not None)


def cases(entries: Sequence[Entry], chosen: Collection[int]) -> Iterator[Case]:
    """Yield the chosen rows in any order. Every dated row of a project is shown to later ones."""
    dated = defaultdict(list)
    for number, entry in enumerate(entries):
        if entry.project and entry.created not in (None, ""):
            dated[entry.project].append((_moment(entry), number))
        elif number in chosen:
            yield _Past().case(number, entry, _parsed(entry, number))
    for timeline in dated.values():
        past, left = _Past(), sum(number in chosen for _, number in timeline)
        for _, at_once in groupby(sorted(timeline), key=lambda pair: pair[0]):
            if not left:
                break
            snippets = {number: _parsed(entries[number], number) for _, number in at_once}
            for number in [number for number in snippets if number in chosen]:
                left -= 1
                yield past.case(number, entries[number], snippets[number])
            for number, snippet in snippets.items():
                if snippet:
                    summary = plain(entries[number].summary, entries[number].language)
                    past.add(example_of(*snippet, Comment(summary)))


def _moment(entry: Entry) -> float:
    if isinstance(entry.created, int | float):
        return entry.created
    try:
        moment = datetime.fromisoformat(str(entry.created))
    except ValueError as error:
        raise DocgenError(
            f"{entry.place}: 'created' is {entry.created!r}; write it as 2020-12-31 23:59:00"
        ) from error
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


def _parsed(entry: Entry, number: int) -> Snippet | None:
    if entry.language not in SUFFIXES or not entry.code.strip():
        raise DocgenError(f"{entry.place}: an ensemble needs the 'code' of a Python or Java method")
    # Methods share a file only where the row says so, or by sharing a class.
    folder = entry.path or ("" if "." in entry.name else str(number))
    return parse_snippet(entry.language, entry.name, entry.code, folder)


def _subject(entry: Entry, snippet: Snippet | None) -> Subject:
    if snippet:
        return next(subjects_of(snippet.source, [snippet.method], _NOTHING))
    name = entry.name or next(iter(_CALLED.findall(entry.code)), "unnamed")
    # CodeSearchNet's code holds its docstring, which is the answer.
    code = _DOC.sub("", entry.code, count=1)
    path = f"module{SUFFIXES[entry.language]}"
    return Subject(entry.language, path, name, "function", code, Facts(placeholder=True))

"""The memory member: a neighbour's summary, with the words in which the names differ swapped."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from docgen.comments.words import split, stems
from docgen.ensemble.english.wording import mood_of
from docgen.ensemble.records import Candidate, Neighbour, Subject

_LEAST_CODE_OVERLAP = 0.3
_UNUSABLE = re.compile(
    r"(?i)\b(todo|fixme|xxx|deprecated|see|like|same as|inheritdoc|above|below)\b|[{}\\]|[:,]$"
)
_LONGEST = 18  # words


class Recall:
    """Reads the neighbours that each subject carries."""

    def propose(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Return at most one adapted summary for each subject."""
        return [
            [c for neighbour in s.neighbours if (c := _candidate(s, neighbour))][:1]
            for s in subjects
        ]


def _candidate(subject: Subject, neighbour: Neighbour) -> Candidate | None:
    example = neighbour.example
    summary = example.summary
    if neighbour.code_overlap < _LEAST_CODE_OVERLAP or not mood_of(summary):
        return None
    if _UNUSABLE.search(summary) or not 1 < len(summary.split()) <= _LONGEST:
        return None
    other_owner, _, other_name = example.name.rpartition(".")
    text = _swapped(summary, split(other_name), split(subject.simple_name))
    if not text:
        return None
    if other_owner and subject.owner:
        text = re.sub(
            rf"\b{re.escape(other_owner.rpartition('.')[2])}\b", lambda _: subject.owner, text
        )
    # Words that the neighbour's code bears out and this code does not are likely to be false here.
    stranded = (stems(text) & set(example.code_stems.split())) - stems(
        f"{subject.name} {subject.code}"
    )
    signals = {
        "name overlap": neighbour.name_overlap,
        "code overlap": neighbour.code_overlap,
        "same owner": float(neighbour.same_owner),
        "stranded words": float(min(len(stranded), 3)),
    }
    variant = "copied" if other_name == subject.simple_name else "adapted"
    return Candidate(f"{text[0].upper()}{text[1:].removesuffix('.')}.", "memory", variant, signals)


def _swapped(summary: str, theirs: tuple[str, ...], ours: tuple[str, ...]) -> str:
    """Swap the words of their name for ours, or return "" if the summary lacks one of them."""
    for change, start, end, new_start, new_end in SequenceMatcher(None, theirs, ours).get_opcodes():
        if change == "equal":
            continue
        if change != "replace" or (start == 0 and mood_of(theirs[0])):
            return ""  # a word with no counterpart, or another verb: a different job
        old, new = " ".join(theirs[start:end]), " ".join(ours[new_start:new_end])
        summary, swaps = re.subn(rf"(?i)(?<![`\w]){re.escape(old)}\b", new, summary)
        if not swaps:
            return ""
    return summary

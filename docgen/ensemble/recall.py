"""The memory member: a neighbour's summary, with the words in which the names differ swapped."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from docgen.comments.words import split, stems
from docgen.ensemble.english.context.readings import from_other_comments
from docgen.ensemble.english.wording import a, is_plural, mood_of
from docgen.ensemble.records import Candidate, Neighbour, Subject

_LEAST_CODE_OVERLAP = 0.3
_LEAST_BETWEEN_CONSTRUCTORS = 0.6
_UNUSABLE = re.compile(
    r"(?i)\b(todo|fixme|xxx|deprecated|see|like|same as|inheritdoc|above|below|my|e\.g)\b"
    r"|[{}\\]|[:,]$"
)
_LONGEST = 18  # words
_ANY_OWNER = stems("object instance class method")
_OPPOSITES = [
    set(pair.split("/"))
    for pair in """
    read/write reader/writer input/output encoder/decoder min/max minimum/maximum top/bottom
    left/right start/end first/last width/height local/remote send/receive
    inbound/outbound request/response lower/upper prefix/suffix
    """.split()
]


class Recall:
    """Reads the neighbours that each subject carries."""

    def propose(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Return for each subject at most a relative's words, and one adapted summary."""
        return [
            [
                *(_written(text, variant, {}) for variant, text in from_other_comments(s)),
                *_adapted(s),
            ]
            for s in subjects
        ]


def _adapted(subject: Subject) -> list[Candidate]:
    found = [c for neighbour in subject.neighbours if (c := _candidate(subject, neighbour))]
    return ([c for c in found if c.variant == "twin"] or found)[:1]


def _written(text: str, variant: str, signals: dict[str, float]) -> Candidate:
    return Candidate(f"{text[0].upper()}{text[1:].removesuffix('.')}.", "memory", variant, signals)


def _candidate(subject: Subject, neighbour: Neighbour) -> Candidate | None:
    example = neighbour.example
    summary = example.summary
    if neighbour.code_overlap < _LEAST_CODE_OVERLAP or not mood_of(summary):
        return None
    if _UNUSABLE.search(summary) or not 1 < len(summary.split()) <= _LONGEST:
        return None
    is_stranger = subject.kind == "constructor" and not neighbour.same_owner
    if is_stranger and neighbour.code_overlap < _LEAST_BETWEEN_CONSTRUCTORS:
        return None  # all constructors have one name, and much the same code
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
    if not stranded and _is_twin(subject, neighbour, text):
        variant = "twin"
    return _written(text, variant, signals)


def _is_twin(subject: Subject, neighbour: Neighbour, text: str) -> bool:
    """Tell a neighbour with the same code, whose summary owes nothing to its own place.

    Short bodies are all alike, so their names must be opposites too: `readLimit`, `writeLimit`.
    """
    facts, example = subject.facts, neighbour.example
    if not neighbour.is_twin or facts.placeholder or subject.kind == "constructor":
        return False
    other_owner, _, other_name = example.name.rpartition(".")
    ours = stems(f"{subject.path} {subject.name} {subject.code}")
    own_words = stems(" ".join(re.findall(r"\bthis (\w+)", text))) - _ANY_OWNER
    if ((stems(f"{example.path} {other_owner}") & stems(text)) | own_words) - ours:
        return False
    if other_name == subject.simple_name:
        return facts.statements > 1
    swapped = {word.lower() for word in set(split(other_name)) ^ set(split(subject.simple_name))}
    same_markup = re.findall(r"`[^`]*`", text) == re.findall(r"`[^`]*`", example.summary)
    is_counterpart = facts.statements > 2 or swapped in _OPPOSITES
    return neighbour.same_owner and same_markup and is_counterpart


def _swapped(summary: str, theirs: tuple[str, ...], ours: tuple[str, ...]) -> str:
    """Swap the words of their name for ours, or return "" if the summary lacks one of them."""
    for change, start, end, new_start, new_end in SequenceMatcher(None, theirs, ours).get_opcodes():
        if change == "equal":
            continue
        if change != "replace" or (start == 0 and mood_of(theirs[0])):
            return ""  # a word with no counterpart, or another verb: a different job
        old, new = " ".join(theirs[start:end]), " ".join(ours[new_start:new_end])
        if is_plural(old) != is_plural(new):
            return ""  # an article or a verb would no longer agree
        summary = re.sub(rf"(?i)(?<= )an? {re.escape(old)}\b", a(new)[: -len(new)] + old, summary)
        summary, swaps = re.subn(rf"(?i)(?<![`\w]){re.escape(old)}\b", new, summary)
        if not swaps:
            return ""
    return summary

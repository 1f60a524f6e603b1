"""Targets through the ensemble and into edits, one finished file at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import islice

from docgen.annotate import targets
from docgen.annotate.compose import compose
from docgen.annotate.habits import Manner
from docgen.annotate.plan import Job, Plan
from docgen.annotate.report import UNSURE, Skipped, Written
from docgen.annotate.subjects import subjects_of
from docgen.ensemble.english.wording import in_mood
from docgen.ensemble.ensemble import Ensemble
from docgen.ensemble.memory import Memory
from docgen.ensemble.records import Subject
from docgen.ensemble.verifier import Verdict, writable
from docgen.source.languages import SourceFile
from docgen.source.records import Edit

_BATCH = 48  # enough to group prompts by length; few enough to keep files finishing


@dataclass
class Draft:
    """A file with the comments that it is to get."""

    job: Job
    source: SourceFile
    manner: Manner
    subjects: list[Subject]
    edits: list[Edit] = field(default_factory=list)
    written: list[Written] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    @classmethod
    def start(cls, job: Job, source: SourceFile, plan: Plan) -> "Draft":
        """Gather what the ensemble needs for a file's targets."""
        subjects = list(subjects_of(source, job.targets, plan.memory))
        return cls(job, source, plan.habits.manner(source, job.tally), subjects)


def finished(
    drafts: Iterator[Draft],
    ensemble: Ensemble,
    memory: Memory,
    threshold: float,
    advance: Callable[[int], None],
) -> Iterator[Draft]:
    """Fill drafts in batches that span files, and yield each as soon as it is complete."""
    queue = ((draft, index) for draft in drafts for index in range(len(draft.subjects)))
    while batch := list(islice(queue, _BATCH)):
        judged = ensemble.verdicts([draft.subjects[index] for draft, index in batch])
        for (draft, index), verdicts in zip(batch, judged, strict=True):
            _fill(draft, index, verdicts, memory, threshold)
            if index + 1 == len(draft.subjects):
                yield draft
        advance(len(batch))


def _fill(
    draft: Draft, index: int, verdicts: list[Verdict], memory: Memory, threshold: float
) -> None:
    target, subject, manner = draft.job.targets[index], draft.subjects[index], draft.manner
    place = subject.path, target.line, target.name
    indent = targets.comment_indent(draft.source, target)
    width = manner.layout.width - len(indent.expandtabs(4))
    manner = manner._replace(layout=manner.layout._replace(width=width))
    sure = writable(verdicts, threshold)
    if manner.one_line_summaries:
        sure.sort(key=lambda verdict: len(verdict.candidate.text) + len('"""') > width)
    for verdict in sure:
        summary = (
            verdict.candidate.text
            if subject.is_container
            else in_mood(verdict.candidate.text, manner.mood)
        )
        if lines := compose(subject, summary, manner, memory):
            draft.edits.append(targets.insertion(draft.source, target, lines))
            draft.written.append(
                Written(*place, summary, round(verdict.confidence, 3), verdict.candidate.member)
            )
            return
    best = max((v.confidence for v in verdicts if v.confidence < threshold), default=0)
    reason = f"{UNSURE}: confidence {int(best * 100) / 100:.2f} is below {threshold:g}"
    draft.skipped.append(
        Skipped(*place, reason if best else f"{UNSURE}: no member could say what it does")
    )

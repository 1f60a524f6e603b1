"""A file's targets on their way through the ensemble and into edits."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from docgen.annotate import targets
from docgen.annotate.compose import compose
from docgen.annotate.habits import Manner
from docgen.annotate.plan import Job, Plan
from docgen.annotate.report import ONLY_THE_NAME, UNSURE, Skipped, Written
from docgen.annotate.subjects import subjects_of
from docgen.comments.model import Comment
from docgen.ensemble.memory import Memory
from docgen.ensemble.records import Subject
from docgen.ensemble.verifier import Verdict, writable
from docgen.source.languages import SourceFile
from docgen.source.records import Edit


class Bar(NamedTuple):
    """What a summary has to clear to be written."""

    threshold: float
    informative_only: bool = False

    def cleared_by(self, verdicts: Sequence[Verdict]) -> list[Verdict]:
        """Return those of a subject's verdicts that may be written."""
        return writable(verdicts, self.threshold, informative_only=self.informative_only)

    def refusal(self, verdicts: Sequence[Verdict]) -> str:
        """Say why none of a subject's verdicts was written."""
        if writable(verdicts, self.threshold) and not self.cleared_by(verdicts):
            return ONLY_THE_NAME
        best = max((v.confidence for v in verdicts if v.confidence < self.threshold), default=0)
        if not best:
            return f"{UNSURE}: no member could say what it does"
        return f"{UNSURE}: confidence {int(best * 100) / 100:.2f} is below {self.threshold:g}"


class Proposal(NamedTuple):
    """A whole comment, and where its summary came from."""

    lines: list[str]
    comment: Comment  # as neutral text
    confidence: float
    member: str


@dataclass
class Draft:
    """A file with the comments that it is to get."""

    job: Job
    source: SourceFile
    manner: Manner
    memory: Memory
    subjects: list[Subject]
    edits: list[Edit] = field(default_factory=list)
    written: list[Written] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)

    @classmethod
    def start(cls, job: Job, source: SourceFile, plan: Plan) -> "Draft":
        """Gather what the ensemble needs for a file's targets."""
        subjects = list(subjects_of(source, job.targets, plan.memory))
        return cls(job, source, plan.habits.manner(source, job.tally), plan.memory, subjects)


class Slot(NamedTuple):
    """One target of a draft."""

    draft: Draft
    number: int

    @property
    def target(self) -> targets.Target:
        """The definition that lacks a comment."""
        return self.draft.job.targets[self.number]

    @property
    def subject(self) -> Subject:
        """The target as the ensemble sees it."""
        return self.draft.subjects[self.number]

    @property
    def is_last(self) -> bool:
        """Whether settling it completes the draft."""
        return self.number + 1 == len(self.draft.subjects)

    @property
    def manner(self) -> Manner:
        """The file's manner, with the width that the target's indent leaves."""
        manner, indent = self.draft.manner, targets.comment_indent(self.draft.source, self.target)
        width = manner.layout.width - len(indent.expandtabs(4))
        return manner._replace(layout=manner.layout._replace(width=width))

    def proposals(self, verdicts: Sequence[Verdict]) -> Iterator[Proposal]:
        """Yield the comments that the verdicts make and the facts bear out, the best first."""
        subject, manner = self.subject, self.manner
        if manner.one_line_summaries:
            verdicts = sorted(
                verdicts, key=lambda v: len(manner.parts(v.candidate.text)[0]) > manner.room
            )
        for verdict in verdicts:
            text, member = verdict.candidate.text, verdict.candidate.member
            if composed := compose(subject, text, manner, self.draft.memory):
                comment, lines = composed
                yield Proposal(lines, comment, round(verdict.confidence, 3), member)

    def fill(self, verdicts: Sequence[Verdict], bar: Bar) -> None:
        """Take the best comment that clears the bar, or note why there is none."""
        if proposal := next(self.proposals(bar.cleared_by(verdicts)), None):
            self.accept(proposal)
        else:
            self.decline(bar.refusal(verdicts))

    def accept(self, proposal: Proposal) -> None:
        """Add a comment to the draft."""
        draft, target = self.draft, self.target
        draft.edits.append(targets.insertion(draft.source, target, proposal.lines))
        place = self.subject.path, target.line, target.name
        origin = proposal.confidence, proposal.member
        draft.written.append(Written(*place, proposal.comment.summary, *origin))

    def decline(self, reason: str) -> None:
        """Leave the target without a comment."""
        target = self.target
        self.draft.skipped.append(Skipped(self.subject.path, target.line, target.name, reason))


def batches(drafts: Iterable[Draft], size: int) -> Iterator[list[Slot]]:
    """Yield the drafts' targets in batches that span files. A draft is started when it is due."""
    slots = (Slot(draft, number) for draft in drafts for number in range(len(draft.subjects)))
    while batch := list(islice(slots, size)):
        yield batch

"""From jobs to proved edits. Nothing here writes, so any process can do it."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from docgen.annotate.drafts import Bar, Draft, batches
from docgen.annotate.patch import patch
from docgen.annotate.plan import Job, Plan, fingerprint
from docgen.annotate.report import Skipped, Written
from docgen.ensemble.ensemble import Ensemble
from docgen.errors import FileProblem
from docgen.source.languages import parse
from docgen.workspace import files
from docgen.workspace.walk import Workspace


class Outcome(NamedTuple):
    """A file's proved edit, or why it gets none."""

    path: str
    written: list[Written]
    skipped: list[Skipped]
    before: bytes = b""
    after: bytes = b""  # the new content or, for --diff, the patch
    problem: str = ""

    @property
    def size(self) -> int:
        """The number of the file's targets."""
        return len(self.written) + len(self.skipped)

    def failed(self, problem: FileProblem) -> "Outcome":
        """Give up on all of the file's targets."""
        targets: list[Written | Skipped] = [*self.written, *self.skipped]
        rows = [Skipped(row.path, row.line, row.name, str(problem)) for row in targets]
        return Outcome(self.path, [], rows, problem=str(problem))


class Drafter(NamedTuple):
    """What it takes to turn any of a plan's jobs into its outcome."""

    workspace: Workspace
    plan: Plan
    ensemble: Ensemble
    bar: Bar
    as_patches: bool

    def outcomes(
        self, jobs: Iterable[Job], batch: int, advance: Callable[[int], None] = lambda _: None
    ) -> Iterator[Outcome]:
        """Ask the ensemble about `batch` targets at a time, and yield each file once it is full."""
        unread: list[Outcome] = []
        for slots in batches(self.drafts(jobs, unread.append), batch):
            judged = self.ensemble.verdicts([slot.subject for slot in slots])
            for slot, verdicts in zip(slots, judged, strict=True):
                slot.fill(verdicts, self.bar)
                if slot.is_last:
                    yield self.proved(slot.draft)
            advance(len(slots))
        yield from unread

    def outcome(self, job: Job) -> Outcome:
        """Do one job alone."""
        return next(self.outcomes([job], len(job.targets)))

    def drafts(self, jobs: Iterable[Job], refuse: Callable[[Outcome], object]) -> Iterator[Draft]:
        """Read each job's file again. One that has changed or cannot be saved is refused."""
        for job in jobs:
            path = job.outline.path
            try:
                content = files.read(self.workspace.root / path)
                if fingerprint(content) != job.fingerprint:
                    raise FileProblem(files.CHANGED)
                if not self.as_patches:
                    files.check_writable(self.workspace.root / path)
                yield Draft.start(job, parse(path, content), self.plan)
            except FileProblem as problem:
                targets = [Skipped(path, target.line, target.name, "") for target in job.targets]
                refuse(Outcome(path, [], targets).failed(problem))

    def proved(self, draft: Draft) -> Outcome:
        """Apply a draft's edits in memory, if they provably change only comments."""
        path, text = draft.job.outline.path, draft.source.text
        outcome = Outcome(path, draft.written, draft.skipped)
        if not draft.edits:
            return outcome
        try:
            after = draft.source.rewritten(draft.edits)
        except FileProblem as problem:
            return outcome.failed(problem)
        if self.as_patches:
            return outcome._replace(after=patch(self._patch_path(path), text, draft.edits, after))
        return outcome._replace(before=text.raw, after=after)

    def _patch_path(self, path: str) -> str:
        """Name a file as `git apply` wants it: from the root, or outside git from here."""
        shown = self.workspace.shown(path)
        return path if self.workspace.in_git or shown.startswith("../") else shown

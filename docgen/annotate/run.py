"""A whole run: survey, generate, prove, and save or print."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from docgen.annotate.drafts import Draft, finished
from docgen.annotate.patch import patch
from docgen.annotate.plan import Job, Plan, Request, make_plan
from docgen.annotate.report import Report, Skipped, Written
from docgen.ensemble.ensemble import Ensemble
from docgen.ensemble.loading import Options
from docgen.ensemble.presets import Preset
from docgen.errors import FileProblem
from docgen.source.languages import parse
from docgen.source.survey import Problem
from docgen.workspace import files
from docgen.workspace.parallel import map_files
from docgen.workspace.walk import Workspace

# Files drafted between two rounds of saving. Few enough that where processes cannot fork, and the
# whole plan would have to be sent to each, `map_files` starts none.
_WAVE = 240


class _Outcome(NamedTuple):
    """A file's proved edit, or why it gets none."""

    path: str
    written: list[Written]
    skipped: list[Skipped]
    before: bytes = b""
    after: bytes = b""  # the new content or, for --diff, the patch
    problem: str = ""

    def failed(self, problem: FileProblem) -> "_Outcome":
        """Give up on all of the file's targets."""
        targets: list[Written | Skipped] = [*self.written, *self.skipped]
        rows = [Skipped(row.path, row.line, row.name, str(problem)) for row in targets]
        return _Outcome(self.path, [], rows, problem=str(problem))


class Run(NamedTuple):
    """What a run needs, and where its results go."""

    workspace: Workspace
    preset: Preset
    options: Options
    report: Report
    take_patch: Callable[[bytes], None] | None  # if given, no file is written

    def annotate(self, request: Request) -> None:
        """Document what was asked for, finishing one file after another."""
        plan = make_plan(self.workspace, request, self.report, self.options.progress)
        total, done = sum(len(job.targets) for job in plan.jobs), 0
        if not total:
            return
        ensemble = Ensemble(self.preset, self.options)

        def advance(count: int) -> None:
            nonlocal done
            done += count
            self.options.progress("Writing comments", done, total)

        advance(0)
        if not self.preset.is_light:  # models use every core, and want batches that span files
            for outcome in self._outcomes(plan, ensemble, plan.jobs, advance):
                self._deliver(outcome)
            return
        for start in range(0, len(plan.jobs), _WAVE):
            wave = plan.jobs[start : start + _WAVE]
            for outcome in map_files(partial(self._outcome, plan, ensemble), wave):
                self._deliver(outcome)
                advance(len(outcome.written) + len(outcome.skipped))

    def _outcome(self, plan: Plan, ensemble: Ensemble, job: Job) -> _Outcome:
        return next(self._outcomes(plan, ensemble, [job], lambda _: None))

    def _outcomes(
        self, plan: Plan, ensemble: Ensemble, jobs: Iterable[Job], advance: Callable[[int], None]
    ) -> Iterator[_Outcome]:
        unread: list[_Outcome] = []
        drafts = self._drafts(plan, jobs, unread)
        yield from map(
            self._proved,
            finished(drafts, ensemble, plan.memory, self.preset.min_confidence, advance),
        )
        yield from unread

    def _drafts(self, plan: Plan, jobs: Iterable[Job], unread: list[_Outcome]) -> Iterator[Draft]:
        for job in jobs:
            path = job.outline.path
            try:
                source = parse(path, files.read(self.workspace.root / path))
                if source.outline != job.outline:
                    raise FileProblem(files.CHANGED)
                if not self.take_patch:
                    files.check_writable(self.workspace.root / path)
                yield Draft.start(job, source, plan)
            except FileProblem as problem:
                targets = [Skipped(path, target.line, target.name, "") for target in job.targets]
                unread.append(_Outcome(path, [], targets).failed(problem))

    def _proved(self, draft: Draft) -> _Outcome:
        path, text = draft.job.outline.path, draft.source.text
        outcome = _Outcome(path, draft.written, draft.skipped)
        if not draft.edits:
            return outcome
        try:
            after = draft.source.rewritten(draft.edits)
        except FileProblem as problem:
            return outcome.failed(problem)
        if self.take_patch:
            after = patch(self._patch_path(path), text, draft.edits, after)
        return outcome._replace(before=text.raw, after=after)

    def _deliver(self, outcome: _Outcome) -> None:
        try:
            if outcome.after and self.take_patch:
                self.take_patch(outcome.after)
            elif outcome.after:
                files.replace(self.workspace.root / outcome.path, outcome.before, outcome.after)
        except FileProblem as problem:
            outcome = outcome.failed(problem)
        self.report.written += outcome.written
        self.report.skipped += outcome.skipped
        if outcome.problem:
            self.report.problems.append(Problem(outcome.path, outcome.problem))

    def _patch_path(self, path: str) -> str:
        """Name a file as `git apply` wants it: from the root, or outside git from here."""
        shown = self.workspace.shown(path)
        return path if self.workspace.in_git or shown.startswith("../") else shown

"""A whole run: survey, generate, prove, and save or print."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from docgen.annotate.drafts import Draft, finished
from docgen.annotate.patch import patch
from docgen.annotate.plan import Job, Plan, Request, make_plan
from docgen.annotate.report import Report, Skipped
from docgen.ensemble.ensemble import Ensemble
from docgen.ensemble.lm.store import Progress
from docgen.ensemble.presets import Preset
from docgen.errors import FileProblem
from docgen.source.languages import parse
from docgen.source.survey import Problem
from docgen.workspace import files
from docgen.workspace.walk import Workspace


class Run(NamedTuple):
    """What a run needs, and where its results go."""

    workspace: Workspace
    preset: Preset
    reuse: bool
    report: Report
    progress: Progress
    take_patch: Callable[[bytes], None] | None  # if given, no file is written

    def annotate(self, request: Request) -> None:
        """Document what was asked for, finishing one file after another."""
        plan = make_plan(self.workspace, request, self.report, self.progress)
        total, done = sum(len(job.targets) for job in plan.jobs), 0
        if not total:
            return
        ensemble = Ensemble(self.preset, self.progress, reuse=self.reuse)

        def advance(count: int) -> None:
            nonlocal done
            done += count
            self.progress("Writing comments", done, total)

        advance(0)
        threshold = self.preset.min_confidence
        for draft in finished(self._drafts(plan), ensemble, plan.memory, threshold, advance):
            try:
                self._deliver(draft)
            except FileProblem as problem:
                self._give_up(draft.job, problem)

    def _drafts(self, plan: Plan) -> Iterator[Draft]:
        for job in plan.jobs:
            file = self.workspace.root / job.outline.path
            try:
                source = parse(job.outline.path, files.read(file))
                if source.outline != job.outline:
                    raise FileProblem(files.CHANGED)
                if not self.take_patch:
                    files.check_writable(file)
                yield Draft.start(job, source, plan)
            except FileProblem as problem:
                self._give_up(job, problem)

    def _deliver(self, draft: Draft) -> None:
        path, text = draft.job.outline.path, draft.source.text
        if draft.edits:
            after = draft.source.rewritten(draft.edits)
            if self.take_patch:
                self.take_patch(patch(self._patch_path(path), text, draft.edits, after))
            else:
                files.replace(self.workspace.root / path, text.raw, after)
        self.report.written += draft.written
        self.report.skipped += draft.skipped

    def _patch_path(self, path: str) -> str:
        """Name a file as `git apply` wants it: from the root, or outside git from here."""
        shown = self.workspace.shown(path)
        return path if self.workspace.in_git or shown.startswith("../") else shown

    def _give_up(self, job: Job, problem: FileProblem) -> None:
        path = job.outline.path
        self.report.problems.append(Problem(path, str(problem)))
        self.report.skipped += [Skipped(path, t.line, t.name, str(problem)) for t in job.targets]

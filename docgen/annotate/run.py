"""A whole run: survey, generate, prove, and save or print."""

import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from docgen.annotate.drafts import Bar
from docgen.annotate.outcomes import Drafter, Outcome
from docgen.annotate.plan import Request, make_plan
from docgen.annotate.report import Report
from docgen.ensemble.ensemble import Ensemble, load_member
from docgen.ensemble.loading import Options
from docgen.ensemble.presets import Preset, TorchMember
from docgen.ensemble.records import Member
from docgen.ensemble.remembered import Remembered
from docgen.ensemble.server.endpoint import Endpoint
from docgen.errors import FileProblem
from docgen.source.survey import Problem
from docgen.workspace import files, saving
from docgen.workspace.parallel import cores, map_files
from docgen.workspace.walk import Workspace

# Files drafted between two rounds of saving. Few enough that where processes cannot fork, and the
# whole plan would have to be sent to each, `map_files` starts none.
_WAVE = 240
# Each process of a wave copies a part of the plan, so a large plan gets shorter waves, with fewer.
_LARGE_PLAN, _SHORT_WAVE = 40_000, 160
# An engine that wants this many tasks at once would wait for Python, if the run has as many.
WORTH_A_CREW = 1000
_LARGEST_CREW = 16
_SERVER_BATCH = 48
_SAVERS = 4  # threads, which mostly wait for the disk

_Advance = Callable[[int], None]


class Run(NamedTuple):
    """What a run needs, and where its results go."""

    workspace: Workspace
    preset: Preset
    options: Options
    report: Report
    patches: dict[str, bytes] | None = None  # if given, it is filled, and no file is written
    server: Endpoint | None = None

    def prepare(self, request: Request) -> Drafter | None:
        """Survey the project and load the ensemble. None if there is nothing to write."""
        plan = make_plan(self.workspace, request, self.report, self.options.progress)
        if self.patches is None:
            saving.tidy(self.workspace.root, [*request.whole, *request.lines])
        if not plan.jobs:
            return None
        bar = Bar(self.preset.min_confidence, self.workspace.settings.informative_only)
        return Drafter(self.workspace, plan, self._ensemble(), bar, self.patches is not None)

    def annotate(self, drafter: Drafter) -> None:
        """Write every comment that clears the bar, finishing one file after another."""
        plan, total, done = drafter.plan, drafter.plan.size, 0

        def advance(count: int) -> None:
            nonlocal done
            done += count
            self.options.progress("Writing comments", done, total)

        advance(0)
        if self.server:  # the slowest member, whatever the device
            batch = max(_SERVER_BATCH, 4 * self.server.concurrency)
            self._deliver_all(drafter.outcomes(plan.jobs, batch, advance))
        elif self.preset.is_light:
            self._in_waves(drafter, advance)
        elif total >= WORTH_A_CREW and self._wants_a_crew():
            self._with_a_crew(drafter, advance)
        else:  # models use every core, and want batches that span files
            self._deliver_all(drafter.outcomes(plan.jobs, self._appetite(), advance))

    def _ensemble(self) -> Ensemble:
        entries, options = self.preset.members, self.options
        heavy = [entry for entry in entries if isinstance(entry, TorchMember) and options.reuse]
        more: list[Member] = [Remembered(e, partial(load_member, e, options)) for e in heavy]
        if self.server:
            from docgen.ensemble.server.member import Server

            more.append(Server(self.server, options))
        rest = tuple(entry for entry in entries if entry not in heavy)
        return Ensemble(self.preset._replace(members=rest), options, more)

    def _appetite(self) -> int:
        from docgen.ensemble.lm import engines

        return engines.appetite(self.options)

    def _wants_a_crew(self) -> bool:
        if sys.platform != "linux" or any(isinstance(m, TorchMember) for m in self.preset.members):
            return False
        return bool(self.options.ray) or self._appetite() >= WORTH_A_CREW

    def _in_waves(self, drafter: Drafter, advance: _Advance) -> None:
        jobs, wave = drafter.plan.jobs, _WAVE if drafter.plan.size < _LARGE_PLAN else _SHORT_WAVE
        for start in range(0, len(jobs), wave):
            for outcome in map_files(drafter.outcome, jobs[start : start + wave]):
                self.deliver(outcome)
                advance(outcome.size)

    def _with_a_crew(self, drafter: Drafter, advance: _Advance) -> None:
        from concurrent.futures import ThreadPoolExecutor

        from docgen.annotate.crew import hired

        size = min(2 * cores(), _LARGEST_CREW)  # half of them wait for the engine at any time
        with hired(drafter, size) as crew, ThreadPoolExecutor(_SAVERS) as savers:
            saving: Iterator[None] = iter(())
            for outcomes in crew.outcomes(self._appetite()):
                list(saving)
                saving = savers.map(
                    self._deliver_all, [outcomes[n::_SAVERS] for n in range(_SAVERS)]
                )
                advance(sum(outcome.size for outcome in outcomes))
            list(saving)

    def _deliver_all(self, outcomes: Iterable[Outcome]) -> None:
        for outcome in outcomes:
            self.deliver(outcome)

    def deliver(self, outcome: Outcome) -> Outcome:
        """Save a file or keep its patch, report it, and return what became of it."""
        outcome = self._saved(outcome)
        self.report.written.extend(outcome.written)
        self.report.skipped.extend(outcome.skipped)
        if outcome.problem:
            self.report.problems.append(Problem(outcome.path, outcome.problem))
        return outcome

    def _saved(self, outcome: Outcome) -> Outcome:
        try:
            if outcome.after and self.patches is not None:
                self.patches[outcome.path] = outcome.after
            elif outcome.after:
                files.replace(self.workspace.root / outcome.path, outcome.before, outcome.after)
        except FileProblem as problem:
            return outcome.failed(problem)
        return outcome

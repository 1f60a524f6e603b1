"""Processes that do all but the generating, so that a fast engine never waits for Python.

Each worker takes its parcels of files through the whole ensemble, with a stand-in for the engine
that asks this process. There are two teams: while the engine runs one team's tasks as one batch,
the other finishes its parcels and prepares the next. Parcels and turns are fixed in advance, so
that the same run makes the same batches.
"""

import gc
import multiprocessing
import signal
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from multiprocessing.connection import Connection
from typing import NamedTuple

from docgen.annotate.outcomes import Drafter, Outcome
from docgen.annotate.plan import Job
from docgen.ensemble.lm.member import LanguageModel
from docgen.ensemble.lm.tasks import Continuation, Task
from docgen.errors import DocgenError

_LOST = "a worker process ended, perhaps for want of memory. Run again for the rest"


class _Message(NamedTuple):
    """What a worker sends in its turn. If it holds tasks, the worker waits for their answers."""

    finished: list[Outcome]
    model: int = 0
    tasks: Sequence[Task] = ()
    is_last: bool = False


class Crew(NamedTuple):
    """The lines to the workers, and the models that they ask."""

    lines: list[Connection]
    models: list[LanguageModel]

    def outcomes(self, appetite: int) -> Iterator[list[Outcome]]:
        """Yield the files that a team has finished, just before the engine starts on its tasks."""
        for line in self.lines:
            _send(line, appetite)
        half = len(self.lines) // 2
        teams = self.lines[:half], self.lines[half:]
        while any(teams):
            for team in teams:
                messages = {line: _receive(line) for line in team}
                team[:] = [line for line in team if not messages[line].is_last]
                yield [outcome for message in messages.values() for outcome in message.finished]
                for number, model in enumerate(self.models):
                    asked = {k: m.tasks for k, m in messages.items() if m.model == number}
                    _answer(model, {line: tasks for line, tasks in asked.items() if tasks})


@contextmanager
def hired(drafter: Drafter, size: int) -> Iterator[Crew]:
    """Fork the workers. Do it before an engine or Ray starts: neither survives in a child."""
    context = multiprocessing.get_context("fork")
    models = [member for member in drafter.ensemble.members if isinstance(member, LanguageModel)]
    crew, processes = Crew([], models), []
    gc.freeze()  # or a child's collector would touch, and so copy, the whole plan
    try:
        for number in range(size):
            ours, theirs = context.Pipe()
            crew.lines.append(ours)
            with theirs:
                work = partial(_Worker(theirs).work, drafter, crew, number, size)
                process = context.Process(target=work, daemon=True)
                process.start()
            processes.append(process)
        yield crew
    finally:
        for process in processes:
            process.kill()
        for process in processes:
            process.join()
        for line in crew.lines:
            line.close()
        gc.unfreeze()


def parcels(jobs: Sequence[Job], workers: int, appetite: int) -> list[list[Job]]:
    """Cut the jobs evenly, so that every worker has as many parcels and a team's fill a batch."""
    total, done = sum(len(job.targets) for job in jobs), 0
    found: list[list[Job]] = [[] for _ in range(workers * -(-total // (2 * appetite)))]
    for job in jobs:
        found[done * len(found) // total].append(job)
        done += len(job.targets)
    return found


def _answer(model: LanguageModel, asked: dict[Connection, Sequence[Task]]) -> None:
    if asked:
        answers = iter(model.engine().run([task for tasks in asked.values() for task in tasks]))
        for line, tasks in asked.items():
            _send(line, list(islice(answers, len(tasks))))


def _send(line: Connection, message: object) -> None:
    try:
        line.send(message)
    except ConnectionError as error:
        raise DocgenError(_LOST) from error


def _receive(line: Connection) -> _Message:
    try:
        message: _Message | Exception = line.recv()
    except (EOFError, OSError) as error:
        raise DocgenError(_LOST) from error
    if isinstance(message, Exception):
        raise message
    return message


class _Worker:
    """A child's side of its line. It writes no source file, and ends when its parent does."""

    def __init__(self, line: Connection) -> None:
        self._line = line
        # Sent with the next tasks: sending them alone would leave the worker idle for a turn.
        self._finished: list[Outcome] = []

    def work(self, drafter: Drafter, crew: Crew, number: int, size: int) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        for line in crew.lines:  # while a child holds the parent's end, nobody sees it close
            line.close()
        for index, model in enumerate(crew.models):
            model.delegate(_StandIn(self, index))
        try:
            appetite = self._line.recv()
            for parcel in parcels(drafter.plan.jobs, size, appetite)[number::size]:
                outcomes = list(drafter.outcomes(parcel, appetite))
                if self._finished:  # the cache had everything
                    self._line.send(_Message(self._finished))
                self._finished = outcomes
            self._line.send(_Message(self._finished, is_last=True))
        except Exception as error:
            is_plain = isinstance(error, DocgenError | OSError)
            with suppress(OSError):
                self._line.send(error if is_plain else RuntimeError(traceback.format_exc()))

    def ask(self, model: int, tasks: Sequence[Task]) -> list[list[Continuation]]:
        self._line.send(_Message(self._finished, model, tasks))
        self._finished = []
        answers: list[list[Continuation]] = self._line.recv()
        return answers


class _StandIn(NamedTuple):
    """An engine that hands its tasks to the parent's."""

    worker: _Worker
    model: int

    def run(self, tasks: Sequence[Task]) -> list[list[Continuation]]:
        return self.worker.ask(self.model, tasks) if tasks else []

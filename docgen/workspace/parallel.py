"""Spreading work on many files over the cores, and sparing a few files that cost."""

import gc
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

_T = TypeVar("_T")
_R = TypeVar("_R")

# Files for each worker below which starting it costs more than it saves.
_WORTH_A_WORKER = 40 if sys.platform == "linux" else 300
_MOST_BATCHES = 1024  # two bytes each, so that their numbers fit into any pipe at once


def cores() -> int:
    """Return how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def map_files(function: Callable[[_T], _R], items: Sequence[_T]) -> Iterator[_R]:
    """Yield `function(item)` in order. The function, the items and the results must pickle."""
    workers = min(cores(), len(items) // _WORTH_A_WORKER, 16)
    if workers < 2:
        return map(function, items)
    return (_forked if sys.platform == "linux" else _spawned)(function, items, workers)


def _forked(function: Callable[[_T], _R], items: Sequence[_T], workers: int) -> Iterator[_R]:
    """Work alongside forked children. A process pool would add a tenth to a run of 900 files."""
    import pickle
    import signal

    size = max(4, -(-len(items) // _MOST_BATCHES))
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    queue, filler = os.pipe()
    os.write(filler, b"".join(number.to_bytes(2) for number in range(len(batches))))
    os.close(filler)

    def work() -> Iterator[tuple[int, list[_R]]]:
        while ticket := os.read(queue, 2):
            number = int.from_bytes(ticket)
            yield number, [function(item) for item in batches[number]]

    children: dict[int, int] = {}
    try:
        for _ in range(workers - 1):
            children.update(_fork(lambda: pickle.dumps([pickle.dumps(done) for done in work()])))
        results = dict(work())
        for pipe in children.values():
            with open(pipe, "rb", closefd=False) as file, suppress(EOFError, pickle.PickleError):
                results.update(map(pickle.loads, pickle.load(file)))
    finally:
        os.close(queue)
        for child, pipe in children.items():
            os.close(pipe)
            with suppress(ProcessLookupError, ChildProcessError):  # if SIGCHLD is ignored
                os.kill(child, signal.SIGKILL)
                os.waitpid(child, 0)
    for number, batch in enumerate(batches):
        # What a child failed at is done again here, where its exception reaches the caller.
        yield from results.pop(number) if number in results else map(function, batch)


def _fork(produce: Callable[[], bytes]) -> dict[int, int]:
    """Start a child, and map its id to the pipe that will bring what it produces."""
    reader, writer = os.pipe()
    try:
        child = os.fork()
    except OSError:  # no more processes are allowed: those that run take its share
        child = -1
    if child == 0:
        try:
            gc.freeze()  # or its collector would touch, and so copy, all that the parent holds
            os.close(reader)
            with open(writer, "wb") as file:
                file.write(produce())
        finally:
            os._exit(0)
    os.close(writer)
    if child < 0:
        os.close(reader)
    return {child: reader} if child > 0 else {}


def _spawned(function: Callable[[_T], _R], items: Sequence[_T], workers: int) -> Iterator[_R]:
    import multiprocessing
    import signal
    from concurrent.futures import ProcessPoolExecutor

    leave_interrupts_to_the_parent = signal.signal, (signal.SIGINT, signal.SIG_IGN)
    # A new interpreter would import its first modules from the working folder: the user's project.
    os.environ["PYTHONSAFEPATH"] = "1"
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, *leave_interrupts_to_the_parent)
    try:
        # The function is sent with every chunk, and may carry something for each file.
        yield from pool.map(function, items, chunksize=len(items) // (8 * workers) + 1)
    finally:
        pool.shutdown(cancel_futures=True)

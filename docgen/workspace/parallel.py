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
_MANY = 1000  # files whose results are too large to be held all at once
_VERY_MANY = 15_000  # files at which the caller needs the memory that more workers would take
_MOST_BATCHES = 1024  # two bytes each, so that their numbers fit into any pipe at once


def cores() -> int:
    """Return how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def map_files(function: Callable[[_T], _R], items: Sequence[_T]) -> Iterator[_R]:
    """Yield `function(item)` in order. The function, the items and the results must pickle."""
    workers = min(cores(), len(items) // _WORTH_A_WORKER, 16 if len(items) < _VERY_MANY else 6)
    if workers < 2:
        return map(function, items)
    if sys.platform != "linux":
        return _spawned(function, items, workers)
    return (_streamed if len(items) > _MANY else _forked)(function, items, workers)


def _tickets(items: Sequence[_T]) -> tuple[list[Sequence[_T]], int]:
    """Cut items into batches, and put their numbers into a pipe from which any process can draw."""
    size = max(4, -(-len(items) // _MOST_BATCHES))
    batches = [items[start : start + size] for start in range(0, len(items), size)]
    queue, filler = os.pipe()
    os.write(filler, b"".join(number.to_bytes(2) for number in range(len(batches))))
    os.close(filler)
    return batches, queue


def _drawn(
    function: Callable[[_T], _R], batches: list[Sequence[_T]], queue: int
) -> Iterator[tuple[int, list[_R]]]:
    while ticket := os.read(queue, 2):
        number = int.from_bytes(ticket)
        yield number, [function(item) for item in batches[number]]


def _streamed(function: Callable[[_T], _R], items: Sequence[_T], workers: int) -> Iterator[_R]:
    """Yield what children make, as it comes. They are forked once, while the caller is small."""
    import pickle
    from multiprocessing.connection import Connection, wait

    def produce(pipe: int) -> None:
        line = Connection(pipe, readable=False)
        for number, done in _drawn(function, batches, queue):
            line.send((number, pickle.dumps(done)))  # small while it waits for its turn

    batches, queue = _tickets(items)
    children: dict[int, int] = {}
    lines: dict[int, Connection] = {}
    results: dict[int, bytes] = {}
    try:
        for _ in range(workers):
            children.update(_fork(produce))
        lines = {pipe: Connection(os.dup(pipe), writable=False) for pipe in children.values()}
        for number, batch in enumerate(batches):
            while number not in results and lines:
                for pipe in lines.keys() & wait(list(lines)):
                    try:
                        results.update([lines[pipe].recv()])
                    except (EOFError, OSError):
                        lines.pop(pipe).close()
            # What a child failed at is done again here, where its exception reaches the caller.
            is_done = number in results
            yield from pickle.loads(results.pop(number)) if is_done else map(function, batch)
    finally:
        for line in lines.values():
            line.close()
        _dismiss(children, queue)


def _forked(function: Callable[[_T], _R], items: Sequence[_T], workers: int) -> Iterator[_R]:
    """Work alongside forked children. A process pool would add a tenth to a run of 900 files."""
    import pickle

    def produce(pipe: int) -> None:
        done = [pickle.dumps(batch) for batch in _drawn(function, batches, queue)]
        with open(pipe, "wb") as file:
            pickle.dump(done, file)

    batches, queue = _tickets(items)
    children: dict[int, int] = {}
    try:
        for _ in range(workers - 1):
            children.update(_fork(produce))
        results = dict(_drawn(function, batches, queue))
        for pipe in children.values():
            with open(pipe, "rb", closefd=False) as file, suppress(EOFError, pickle.PickleError):
                results.update(map(pickle.loads, pickle.load(file)))
    finally:
        _dismiss(children, queue)
    for number, batch in enumerate(batches):
        # What a child failed at is done again here, where its exception reaches the caller.
        yield from results.pop(number) if number in results else map(function, batch)


def _dismiss(children: dict[int, int], queue: int) -> None:
    import signal

    os.close(queue)
    for child, pipe in children.items():
        os.close(pipe)
        with suppress(ProcessLookupError, ChildProcessError):  # if SIGCHLD is ignored
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _fork(produce: Callable[[int], None]) -> dict[int, int]:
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
            produce(writer)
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

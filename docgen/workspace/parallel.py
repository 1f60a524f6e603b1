"""Spreading work on many files over the cores, and sparing a few files that cost."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

_T = TypeVar("_T")
_R = TypeVar("_R")

# Files for each worker below which starting it costs more than it saves.
_WORTH_A_WORKER = 40 if sys.platform == "linux" else 300


def cores() -> int:
    """Return how many cores this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def map_files(function: Callable[[_T], _R], items: Sequence[_T]) -> Iterator[_R]:
    """Yield `function(item)` in order. The function, the items and the results must pickle."""
    workers = min(cores(), len(items) // _WORTH_A_WORKER, 16)
    if workers < 2:
        yield from map(function, items)
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(workers, context, _leave_interrupts_to_the_parent)
    try:
        yield from pool.map(function, items, chunksize=16)
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_interrupts_to_the_parent() -> None:
    import signal

    signal.signal(signal.SIGINT, signal.SIG_IGN)

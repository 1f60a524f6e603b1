"""Where each token of a batch goes. A task is one row, whose forks are told apart by a mask.

A row is read as: the prompt, the cues of the written forks, then each given fork. Only the first
two parts are kept for decoding, where every step appends one slot for each written fork.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docgen.ensemble.lm.tasks import Task

# Who may see a token: every fork, none, or else the fork with that number alone.
SHARED, NOBODY = -1, -2

Integers = NDArray[np.int64]


class Extent(NamedTuple):
    """How much room a task takes."""

    read: int  # tokens in the first pass
    kept: int  # those of them that decoding looks back on
    written: int  # forks

    def room(self, steps: int) -> int:
        """Return the slots of a row. The last is a spare, for the tokens that are not kept."""
        return self.kept + steps * self.written + 1


class Rows(NamedTuple):
    """Tasks, padded to one length. A place is an index into the flattened rows."""

    ids: Integers  # [rows, length], like the next two
    positions: Integers
    owners: Integers
    written: Integers  # [forks, (place of the cue's end, number in its row, seed)]
    scored: Integers  # [tokens, (place that predicts a given token, that token)]
    closing: Integers  # the place of each given sentence's last token


def extent(task: Task) -> Extent:
    """Measure a task."""
    cues = [len(fork.cue) for fork in task.forks if not fork.given]
    read = len(task.prompt) + sum(len(fork.cue) + len(fork.given) for fork in task.forks)
    return Extent(read, len(task.prompt) + sum(cues) if cues else 0, len(cues))


def widest(extents: Iterable[Extent]) -> Extent:
    """Return the extent that holds any of the others."""
    return Extent(*map(max, zip(*extents, strict=True)))


def fitting(extents: Sequence[Extent], steps: int, budget: int) -> int:
    """Return how many of the first tasks, and at least one, fit into `budget` slots together."""
    most = np.maximum.accumulate(np.array(extents[: budget + 1]))
    needed = (most[:, 1] + steps * most[:, 2] + 1) * np.arange(1, len(most) + 1)
    return max(1, int((needed <= budget).sum()))


def passes(extents: Sequence[Extent], budget: int) -> Iterator[slice]:
    """Cut tasks, longest first, into runs of at most `budget` tokens with their padding."""
    start = 0
    while start < len(extents):
        stop = min(start + max(1, budget // extents[start].read), len(extents))
        yield slice(start, stop)
        start = stop


def rows(tasks: Sequence[Task], length: int) -> Rows:
    """Lay tasks out for the first pass."""
    ids, positions = np.zeros((2, len(tasks), length), np.int64)
    owners = np.full_like(ids, NOBODY)
    written: list[tuple[int, int, int]] = []
    scored: list[tuple[int, int]] = []
    closing = []
    for row, (prompt, forks) in enumerate(tasks):
        size = len(prompt)
        tokens, at, whose = list(prompt), list(range(size)), [SHARED] * size
        for number, (cue, given, seed) in enumerate(sorted(forks, key=lambda f: bool(f.given))):
            place, count = row * length + len(tokens) + len(cue) - 1, len(cue) + len(given)
            tokens += (*cue, *given)
            at += range(size, size + count)
            whose += [number] * count
            if given:
                scored += enumerate(given, place)
                closing.append(place + len(given))
            else:
                written.append((place, number, seed))
        used = row, slice(len(tokens))
        ids[used], positions[used], owners[used] = tokens, at, whose
    return Rows(
        ids,
        positions,
        owners,
        np.array(written, np.int64).reshape(-1, 3),
        np.array(scored, np.int64).reshape(-1, 2),
        np.array(closing, np.int64),
    )

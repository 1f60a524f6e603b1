"""The default engine, on ONNX Runtime: each prompt is read once, while earlier ones are answered.

A pass through the weights costs as much as a dozen tokens, however few it reads. So the sentences
that are being written ride along with the reading of the next prompts, a token in each pass.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from operator import eq
from pathlib import Path

import numpy as np

from docgen.ensemble.lm.session import Floats, Reading, Session
from docgen.ensemble.lm.tasks import LONGEST_SENTENCE, Continuation, Fork, Task, Tokens, noise

_CACHE_POSITIONS = 5000  # the rows times their length: 80 KB each for 360M, 390 KB for 1.7B
_SHORT_CUE = 4  # tokens; a longer one gets a pass of its own
# How much of a prompt is not read again if the one before started alike, as those of a class do.
# Within this many tokens, attention sums in one order, so the result is the same to the last bit.
_SHARED = 64


class Runtime:
    """A prepared model (see `graph.build`)."""

    def __init__(self, folder: Path, tokens: Tokens) -> None:
        """Load the model in a folder."""
        self._session, self._tokens = Session(folder), tokens

    def run(self, tasks: Sequence[Task]) -> list[list[Continuation]]:
        """Return the continuation of every fork of every task, in order."""
        if not tasks:
            return []
        distinct = sorted(set(tasks))  # prompts that start alike follow each other
        room, needs = max(map(_room_of, distinct)), list(map(_rows_of, distinct))
        rows = max(1, *needs, min(sum(needs), _CACHE_POSITIONS // room))
        stream = _Stream(self._session, self._tokens, self._session.cache(rows, room))
        done = {task: stream.start(task) for task in distinct}
        stream.make_room(rows)
        return [done[task] for task in tasks]


@dataclass
class _Row:
    """A sentence that is being written."""

    position: int  # of the next token to read
    pending: list[int]  # the rest of the cue, and then the last token written
    seed: int
    result: Continuation


class _Stream:
    """The sentences under way. Row n has place n + 1 of the cache, and the prompt place 0."""

    def __init__(self, session: Session, tokens: Tokens, cache: Floats) -> None:
        self._session, self._tokens, self._cache = session, tokens, cache
        self._rows: list[_Row] = []
        self._known: Sequence[int] = ()  # the start of the last prompt, which is still in its place

    def start(self, task: Task) -> list[Continuation]:
        """Read the prompt and the given sentences. Later passes fill in the written ones."""
        self.make_room(_rows_of(task))
        # At least two tokens are read: a single one would take another kernel.
        shared = sum(takewhile(bool, map(eq, self._known, task.prompt[:-2])))
        self._pass(Reading(task.prompt[shared:], shared))
        self._known = task.prompt[:-1][:_SHARED]
        size = len(task.prompt)  # each fork overwrites what the one before it put behind the prompt
        return [(self._score if fork.given else self._add_row)(fork, size) for fork in task.forks]

    def make_room(self, rows: int) -> None:
        """Write until so many rows are free."""
        while 1 + len(self._rows) + rows > self._cache.shape[1]:
            self._pass(Reading([0], len(self._known)))  # the graph needs something to read

    def _score(self, fork: Fork, size: int) -> Continuation:
        logits = self._pass(Reading(fork.cue + fork.given, size, len(fork.given) + 1))
        scores = list(map(_log_probability, logits, fork.given))
        return Continuation(list(fork.given), scores, self._marks(logits[-1]))

    def _add_row(self, fork: Fork, size: int) -> Continuation:
        lead = fork.cue[:-1] if len(fork.cue) > _SHORT_CUE else ()
        if lead:
            self._pass(Reading(lead, size))
        row = _Row(
            size + len(lead), list(fork.cue[len(lead) :]), fork.seed, Continuation([], [], [])
        )
        self._rows.append(row)
        self._copy(0, len(self._rows), row.position)
        return row.result

    def _pass(self, reading: Reading) -> Floats:
        """Read a token in every row, and return the logits of the reading."""
        rows = self._rows
        pending = [(row.pending.pop(0), row.position) for row in rows]
        kept, logits = self._session.forward(reading, pending, self._cache)
        for index in reversed(range(len(rows))):
            row = rows[index]
            row.position += 1
            if not row.pending and self._advance(row, logits[index]):
                last = rows.pop()
                if index < len(rows):  # the last row takes the finished one's place
                    rows[index] = last
                    self._copy(len(rows) + 1, index + 1, last.position)
        return kept

    def _copy(self, source: int, target: int, size: int) -> None:
        for part in self._cache:  # all at once, NumPy would fear an overlap and copy twice
            part[target, :, :size] = part[source, :, :size]

    def _advance(self, row: _Row, logits: Floats) -> bool:
        """Write a token or, after the last one, take the marks. Tell whether the row is done."""
        ids, scores, marks = row.result
        if self._is_complete(ids):
            marks += self._marks(logits)
            return True
        drawn = logits + noise(row.seed, len(logits))[len(ids)] if row.seed else logits
        ids.append(int(drawn.argmax()))
        scores.append(_log_probability(logits, ids[-1]))
        row.pending.append(ids[-1])
        return self._is_complete(ids) and not self._tokens.marks

    def _is_complete(self, ids: list[int]) -> bool:
        return bool(ids) and (ids[-1] in self._tokens.ends or len(ids) == LONGEST_SENTENCE)

    def _marks(self, logits: Floats) -> list[float]:
        among = logits[list(self._tokens.marks)]
        return [_log_probability(among, index) for index in range(len(among))]


def _log_probability(logits: Floats, token: int) -> float:
    shifted = logits - logits.max()
    return float(shifted[token] - np.log(np.exp(shifted).sum()))


def _rows_of(task: Task) -> int:
    return sum(not fork.given for fork in task.forks)


def _room_of(task: Task) -> int:
    sizes = (len(fork.cue) + (len(fork.given) or LONGEST_SENTENCE) for fork in task.forks)
    return len(task.prompt) + max(sizes, default=0)

"""One batch on the device: a pass over prompts and given sentences, then a step for each token."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from docgen.ensemble.lm.gpu import layout
from docgen.ensemble.lm.gpu.layout import NOBODY, Extent, Integers
from docgen.ensemble.lm.gpu.network import Network
from docgen.ensemble.lm.gpu.plain import Step
from docgen.ensemble.lm.tasks import Continuation, Task

_SCORED_AT_ONCE = 4096  # a row of logits takes 200 KB


class Steering(NamedTuple):
    """What decides a written sentence, on the device."""

    ends: Tensor  # [vocabulary], true for a token that closes a sentence
    marks: Tensor  # the marks' rows of the output matrix, in float32
    seeds: Tensor  # those of the batch in ascending order, from 0
    noise: Tensor  # [step, seed, vocabulary]
    steps: int


class _Live(NamedTuple):
    """The forks that are still being written."""

    forks: Tensor  # an index among the batch's written forks
    rows: Tensor
    numbers: Tensor
    positions: Tensor  # of the last token read
    seeds: Tensor  # an index into `Steering.seeds`

    def only(self, kept: Tensor) -> "_Live":
        return _Live(*(field[kept] for field in self))


class Batch:
    """Tasks, longest first, and a zeroed cache [layers, tasks, room, 2 * key heads, head size]."""

    def __init__(self, network: Network, steering: Steering, cache: Tensor, most: Extent) -> None:
        """Prepare for tasks that are no larger than `most`."""
        self._network, self._steering, self._cache, self._most = network, steering, cache, most
        self._owners = torch.full(cache.shape[1:3], NOBODY, device=cache.device)
        numbers = torch.arange(most.written, device=cache.device)
        self._owners[:, most.kept : -1] = numbers.repeat(steering.steps)
        self._started: list[_Live] = []
        self._states: list[Tensor] = []
        self._scores: list[Tensor] = []
        self._given_marks: list[Tensor] = []

    def run(
        self, tasks: Sequence[Task], extents: Sequence[Extent], tokens_a_pass: int
    ) -> list[list[Continuation]]:
        """Return the continuation of every fork."""
        for part in layout.passes(extents, tokens_a_pass):
            self._read(layout.rows(tasks[part], extents[part.start].read), extents[part], part)
        written = self._write() if self._most.written else iter(())
        scores, marks = (
            torch.cat(self._scores).tolist(),
            iter(torch.cat(self._given_marks).tolist()),
        )
        results: list[list[Continuation]] = [[] for _ in tasks]
        end = 0
        for task, forks in zip(tasks, results, strict=True):
            for fork in task.forks:
                start, end = end, end + len(fork.given)
                forks.append(
                    Continuation(list(fork.given), scores[start:end], next(marks))
                    if fork.given
                    else next(written)
                )
        return results

    def _read(self, rows: layout.Rows, extents: Sequence[Extent], part: slice) -> None:
        """Read some rows: score their given forks, and start their written ones."""
        length, room = rows.ids.shape[1], self._cache.shape[2]
        kept = np.arange(length) < np.array([extent.kept for extent in extents])[:, None]
        slots = np.where(kept, np.arange(length), room - 1)
        slots += np.arange(part.start, part.stop)[:, None] * room
        cues, numbers, seeds = rows.written.T
        wanted = np.concatenate([cues, rows.scored[:, 0], rows.closing])
        # Every copy to the device waits for it, so all come before the pass is queued.
        inputs = [self._sent(array.ravel()) for array in (rows.ids, rows.positions, slots)]
        owners, places, targets = map(self._sent, (rows.owners, wanted, rows.scored[:, 1:]))
        shown = min(length, self._most.kept)
        self._owners[part, :shown] = self._sent(np.where(kept, rows.owners, NOBODY)[:, :shown])
        first = sum(len(live.forks) for live in self._started)
        fields = np.arange(first, first + len(cues)), part.start + cues // length, numbers
        self._started.append(_Live(*map(self._sent, (*fields, rows.positions.flat[cues], seeds))))
        attend = self._network.operations.reading(owners)
        states = self._network.forward(inputs[0], inputs[1], inputs[2], self._cache, attend, places)
        starts, scored, closing = states.tensor_split([len(cues), len(cues) + len(targets)])
        self._states.append(starts.clone())
        self._given_marks.append(self._marks(closing))
        self._scores.append(states.new_empty(0, dtype=torch.float32))
        for start in range(0, len(targets), _SCORED_AT_ONCE):
            some = slice(start, start + _SCORED_AT_ONCE)
            found = self._network.log_probabilities(scored[some]).gather(1, targets[some])
            self._scores.append(found[:, 0])

    def _write(self) -> Iterator[Continuation]:
        """Decode all forks in step. A finished one reads its last token, for marks, and leaves."""
        steering, states = self._steering, torch.cat(self._states)
        live = _Live(*map(torch.cat, zip(*self._started, strict=True)))
        live = live._replace(seeds=(live.seeds[:, None] > steering.seeds).sum(1))
        ids = live.forks.new_full((len(states), steering.steps), -1)
        scores = torch.zeros(ids.shape, dtype=torch.float32, device=ids.device)
        marks = scores.new_zeros(len(states), len(steering.marks))
        for step in range(steering.steps):
            chances = self._network.log_probabilities(states)
            noisy = len(steering.seeds) > 1
            chosen = (chances + steering.noise[step][live.seeds] if noisy else chances).argmax(1)
            ids[live.forks, step] = chosen
            scores[live.forks, step] = chances.gather(1, chosen[:, None])[:, 0]
            del chances
            going = (~steering.ends[chosen] & (step + 1 < steering.steps)).nonzero()[:, 0]
            if len(steering.marks):
                live, states = self._step(live, chosen, step)
                marks[live.forks] = self._marks(states)
                live, states = live.only(going), states[going]
            elif len(going):
                live, states = self._step(live.only(going), chosen[going], step)
            if not len(going):
                break
        lengths = (ids >= 0).sum(1).tolist()
        found = zip(lengths, ids.tolist(), scores.tolist(), marks.tolist(), strict=True)
        return (Continuation(i[:length], s[:length], m) for length, i, s, m in found)

    def _step(self, live: _Live, ids: Tensor, step: int) -> tuple[_Live, Tensor]:
        """Read one more token in each fork."""
        start = self._most.kept + step * self._most.written
        live = self._compacted(live, start)._replace(positions=live.positions + 1)
        owners = self._owners[:, : start + self._most.written]
        attend = self._network.operations.writing(
            Step(live.rows, live.numbers, owners, self._most.written)
        )
        slots = live.rows * self._cache.shape[2] + start + live.numbers
        return live, self._network.forward(ids, live.positions, slots, self._cache, attend)

    def _compacted(self, live: _Live, used: int) -> _Live:
        """Drop the rows without a live fork, once that saves more than moving the others costs."""
        if len(live.rows) * 4 > len(self._owners):
            return live
        kept, rows = torch.unique_consecutive(live.rows, return_inverse=True)
        for stored in self._cache:
            stored[: len(kept), :used] = stored[kept, :used]
        self._owners = self._owners[kept]
        return live._replace(rows=rows)

    def _marks(self, states: Tensor) -> Tensor:
        logits = states.float() @ self._steering.marks.T
        return logits.log_softmax(1) if logits.numel() else logits

    def _sent(self, array: Integers) -> Tensor:
        return torch.from_numpy(array.copy()).to(self._cache.device)

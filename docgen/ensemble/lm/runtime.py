"""The default engine, on ONNX Runtime: each prompt is read once, and its forks run as a batch."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from docgen.ensemble.lm.tasks import LONGEST_SENTENCE, Continuation, Fork, Task, Tokens, noise

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when the library loads; it is on by default

import onnxruntime

Floats = NDArray[np.float32]

_CACHE_POSITIONS = 5000  # a batch's rows times their length: 80 KB each for 360M, 390 KB for 1.7B


@dataclass
class _Row:
    """A sentence that is being written."""

    position: int  # of the next token to read
    pending: list[int]  # the rest of the cue, and then the last token written
    seed: int
    result: Continuation


class Runtime:
    """A prepared model (see `graph.build`)."""

    def __init__(self, folder: Path, tokens: Tokens) -> None:
        """Load the model in a folder."""
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = _threads()
        options.log_severity_level = 4  # an error is raised as well as logged
        options.enable_mem_pattern = False  # every prompt has another length
        # Without this, x86 processors that lack VNNI overflow in 8-bit products, silently.
        options.add_session_config_entry("session.x64quantprecision", "1")
        self._session = onnxruntime.InferenceSession(
            folder / "model.onnx", options, ["CPUExecutionProvider"]
        )
        self._tokens = tokens
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        layers, self._heads, self._head_size = json.loads(
            (folder / "shape.json").read_text("utf-8")
        )
        self._caches = [f"{part}{layer}" for layer in range(layers) for part in ("key", "value")]
        self._store: Floats = np.zeros(0, np.float32)

    def run(self, tasks: Sequence[Task]) -> list[list[Continuation]]:
        """Return the continuation of every fork of every task, in order."""
        done: dict[Task, list[Continuation]] = {}
        for batch in _batches(tasks):
            cache = self._cache(sum(map(_rows_of, batch)), max(map(_room_of, batch)))
            rows: list[_Row] = []
            for task in batch:
                done[task] = self._start(task, rows, cache)
            while rows:
                self._step(rows, cache)
        return [done[task] for task in tasks]

    def _start(self, task: Task, rows: list[_Row], cache: Floats) -> list[Continuation]:
        """Read the prompt and the given sentences, and add a row for each sentence to write."""
        first, size = len(rows), len(task.prompt)
        own, unread = cache[:, first : first + 1], task.prompt
        scored = {}
        for fork in (fork for fork in task.forks if fork.given):  # each overwrites the one before
            scored[fork], unread = self._score(fork, unread, size, own), ()
        if unread:
            self._forward([list(unread)], [size - 1], [], own)
        results = [scored.get(fork) or Continuation([], [], []) for fork in task.forks]
        for fork, result in zip(task.forks, results, strict=True):
            if not fork.given:
                if len(rows) > first:
                    cache[:, len(rows), :, :size] = cache[:, first, :, :size]
                lead = list(fork.cue[:-1]) if len(fork.cue) > 4 else []  # a long cue in one pass
                if lead:
                    self._forward([lead], [size + len(lead) - 1], [], cache[:, len(rows), None])
                rows.append(_Row(size + len(lead), list(fork.cue[len(lead) :]), fork.seed, result))
        return results

    def _score(self, fork: Fork, unread: tuple[int, ...], size: int, cache: Floats) -> Continuation:
        ids = [*unread, *fork.cue, *fork.given]
        keep = list(range(len(ids) - len(fork.given) - 1, len(ids)))
        logits = self._forward([ids], [size + len(ids) - len(unread) - 1], keep, cache)[0]
        scores = list(map(_log_probability, logits, fork.given))
        return Continuation(list(fork.given), scores, self._marks(logits[-1]))

    def _step(self, rows: list[_Row], cache: Floats) -> None:
        """Read one token in every row. The last row takes a finished one's place."""
        ids = [[row.pending.pop(0)] for row in rows]
        logits = self._forward(ids, [row.position for row in rows], [0], cache[:, : len(rows)])
        for index in reversed(range(len(rows))):
            row = rows[index]
            row.position += 1
            if not row.pending and self._advance(row, logits[index, 0]):
                last = rows.pop()
                if index < len(rows):
                    rows[index], size = last, last.position
                    cache[:, index, :, :size] = cache[:, len(rows), :, :size]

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

    def _cache(self, rows: int, room: int) -> Floats:
        """Return reused memory for keys and values: [layers * 2, rows, heads, room, head size]."""
        shape = len(self._caches), rows, self._heads, room, self._head_size
        if (size := int(np.prod(shape))) > self._store.size:
            self._store = np.zeros(size, np.float32)
        return self._store[:size].reshape(shape)

    def _forward(
        self, ids: list[list[int]], last: list[int], keep: list[int], cache: Floats
    ) -> Floats:
        """Run rows that end at the positions `last`; return logits [rows, kept, vocabulary]."""
        inputs = {
            "embeddings": self._embeddings[ids].astype(np.float32),
            "last": np.array(last, np.int32),
            "longest": np.array(max(last) + 1, np.int32),
            "keep": np.array(keep, np.int64),
        }
        binding = self._session.io_binding()
        for name, value in inputs.items():
            binding.bind_cpu_input(name, value)
        binding.bind_output("logits")
        for name, part in zip(self._caches, cache, strict=True):
            place = "cpu", 0, np.float32, part.shape, part.ctypes.data  # past and present share it
            binding.bind_input(f"past_{name}", *place)
            binding.bind_output(name, *place)
        self._session.run_with_iobinding(binding)
        logits: Floats = binding.get_outputs()[0].numpy()
        return logits


def _log_probability(logits: Floats, token: int) -> float:
    shifted = logits - logits.max()
    return float(shifted[token] - np.log(np.exp(shifted).sum()))


def _rows_of(task: Task) -> int:
    return max(1, sum(not fork.given for fork in task.forks))


def _room_of(task: Task) -> int:
    sizes = (len(fork.cue) + (len(fork.given) or LONGEST_SENTENCE) for fork in task.forks)
    return len(task.prompt) + max(sizes, default=0)


def _batches(tasks: Sequence[Task]) -> Iterator[list[Task]]:
    """Group tasks, shortest first, so that each batch's keys and values fit the budget."""
    batch: list[Task] = []
    for task in sorted(dict.fromkeys(tasks), key=_room_of):
        if batch and sum(map(_rows_of, [*batch, task])) * _room_of(task) > _CACHE_POSITIONS:
            yield batch
            batch = []
        batch.append(task)
    if batch:
        yield batch


def _threads() -> int:
    """Return 0, for a thread on each physical core, unless this process may use only some."""
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return allowed if allowed and allowed != os.cpu_count() else 0

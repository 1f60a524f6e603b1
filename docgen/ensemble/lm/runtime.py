"""Greedy decoding on ONNX Runtime: each prompt is read once, then all its forks run as a batch."""

import json
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from docgen.ensemble.lm.cache import Continuation, Prompt

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when the library loads; it is on by default

import onnxruntime

Floats = NDArray[np.float32]


@dataclass
class _Row:
    position: int
    pending: list[int]  # the cue, and then the last token written
    result: Continuation


class Runtime:
    """A prepared model (see `graph.build`)."""

    def __init__(self, folder: Path) -> None:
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
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        layers, self._heads, self._head_size = json.loads(
            (folder / "shape.json").read_text("utf-8")
        )
        self._caches = [f"{part}{layer}" for layer in range(layers) for part in ("key", "value")]
        self._store: Floats = np.zeros(0, np.float32)

    def generate(
        self,
        prompts: Sequence[Prompt],
        cues: Sequence[list[int]],
        ends: Callable[[int], bool],
        limit: int,
    ) -> list[list[Continuation]]:
        """Continue every prompt after every cue, until a token that `ends` or `limit` tokens."""
        room = max(map(len, prompts)) + max(map(len, cues)) + limit
        cache = self._cache(len(prompts) * len(cues), room)
        results = [[Continuation([], []) for _ in cues] for _ in prompts]
        rows: list[_Row] = []
        for prompt, continuations in zip(prompts, results, strict=True):
            first, size = len(rows), len(prompt)
            self._forward([list(prompt)], [size - 1], [], cache[:, first : first + 1])
            for fork in range(first + 1, first + len(cues)):
                cache[:, fork, :, :size] = cache[:, first, :, :size]
            rows += [_Row(size, list(cue), c) for cue, c in zip(cues, continuations, strict=True)]
        while rows:
            self._step(rows, cache)
            for index in reversed(range(len(rows))):
                written = rows[index].result.ids
                if written and (ends(written[-1]) or len(written) == limit):
                    last = rows.pop()  # takes the finished row's place, so the batch shrinks
                    if index < len(rows):
                        rows[index], size = last, last.position
                        cache[:, index, :, :size] = cache[:, len(rows), :, :size]
        return results

    def _step(self, rows: list[_Row], cache: Floats) -> None:
        ids = [[row.pending.pop(0)] for row in rows]
        logits = self._forward(ids, [row.position for row in rows], [0], cache[:, : len(rows)])
        for row, scores in zip(rows, logits[:, 0], strict=True):
            row.position += 1
            if not row.pending:
                best = int(scores.argmax())
                row.pending.append(best)
                row.result.ids.append(best)
                row.result.log_probabilities.append(
                    -float(np.log(np.exp(scores - scores[best]).sum()))
                )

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


def _threads() -> int:
    """Return 0, for a thread on each physical core, unless this process may use only some."""
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return allowed if allowed and allowed != os.cpu_count() else 0

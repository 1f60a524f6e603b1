"""A prepared model in ONNX Runtime: one pass reads a run of tokens, and a token of each row."""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when the library loads; it is on by default
os.environ.setdefault("ORT_GQA_DISABLE_FLASH_ATTENTION", "1")  # it is slower for short texts

import onnxruntime

Floats = NDArray[np.float32]


class Reading(NamedTuple):
    """Tokens that follow each other in one text."""

    ids: Sequence[int]
    start: int = 0  # the position of the first
    kept: int = 0  # how many of the last ones need logits


class Session:
    """Runs the graph of `graph.build`."""

    def __init__(self, folder: Path) -> None:
        """Load the model in a folder."""
        self._session = _load(folder / "model.onnx", _threads(), widen=_overflows(folder))
        self._embeddings = np.load(folder / "embeddings.npy", mmap_mode="r")
        layers, self._heads, self._head_size = json.loads(
            (folder / "shape.json").read_text("utf-8")
        )
        self._caches = [f"{part}{layer}" for layer in range(layers) for part in ("key", "value")]
        self._store: Floats = np.zeros(0, np.float32)

    def cache(self, rows: int, room: int) -> Floats:
        """Return reused memory for keys and values: [layers * 2, 1 + rows, heads, room, size].

        The first place is the reading's.
        """
        shape = len(self._caches), 1 + rows, self._heads, room, self._head_size
        if (size := int(np.prod(shape))) > self._store.size:
            self._store = np.zeros(size, np.float32)
        return self._store[:size].reshape(shape)

    def forward(
        self, reading: Reading, rows: Sequence[tuple[int, int]], cache: Floats
    ) -> tuple[Floats, Floats]:
        """Return the logits that a reading keeps, and those of rows given as token and position.

        The graph needs a row, so without any, a token is read into the first one's place.
        """
        ids, start, kept = reading
        tokens, positions = zip(*rows or [(0, 0)], strict=True)
        inputs = {
            "embeddings": self._embeddings[[*ids, *tokens]].astype(np.float32),
            "sizes": np.array([len(ids), len(tokens)], np.int64),
            "keep": np.arange(len(ids) - kept, len(ids) + len(rows), dtype=np.int64),
        }
        binding = self._session.io_binding()
        binding.bind_output("logits")  # first, as `get_outputs` keeps this order
        for part, last, places in (
            ("reading", [start + len(ids) - 1], cache[:, :1]),
            ("rows", positions, cache[:, 1 : 1 + len(tokens)]),
        ):
            inputs[f"{part}_last"] = np.array(last, np.int32)
            inputs[f"{part}_longest"] = np.array(max(last) + 1, np.int32)
            for name, place in zip(self._caches, places, strict=True):
                memory = "cpu", 0, np.float32, place.shape, place.ctypes.data
                binding.bind_input(f"{part}_past_{name}", *memory)  # past and present share it
                binding.bind_output(f"{part}_{name}", *memory)
        for name, value in inputs.items():
            binding.bind_cpu_input(name, value)
        self._session.run_with_iobinding(binding)
        logits: Floats = binding.get_outputs()[0].numpy()
        return logits[:kept], logits[kept:]


def _load(file: Path, threads: int, *, widen: bool) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 4  # an error is raised as well as logged
    options.enable_mem_pattern = False  # every pass has another length
    options.add_session_config_entry("session.x64quantprecision", str(int(widen)))
    return onnxruntime.InferenceSession(file, options, ["CPUExecutionProvider"])


def _overflows(folder: Path) -> bool:
    """Tell whether this processor gets the largest 8-bit products wrong, by trying them.

    x86 processors without VNNI do, silently. ONNX Runtime's cure halves the speed of all others.
    """
    probe = _load(folder / "probe.onnx", 1, widen=False)
    largest = np.full((8, probe.get_inputs()[0].shape[1]), 255, np.uint8)
    return not all(
        np.allclose(probe.run(None, {"levels": rows})[0], 1) for rows in (largest[:1], largest)
    )


def _threads() -> int:
    """Return 0, for a thread on each physical core, unless this process may use only some."""
    allowed = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return allowed if allowed and allowed != os.cpu_count() else 0

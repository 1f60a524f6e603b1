"""A Llama checkpoint's matrices, with the adapter merged in and the residual stream rotated.

A few channels of the stream are far larger than the rest, which ruins plain 8-bit arithmetic. An
orthogonal rotation spreads them over all channels and, once each norm's scale is folded into the
matrices that follow it, leaves the model's function unchanged (the idea of QuaRot and SliceGPT).
"""

from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  (teaches NumPy the bfloat16 that the checkpoints use)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from docgen.ensemble.lm import adapters
from docgen.errors import DocgenError

BLOCK = 64  # the model's width must be a multiple of it

Array = NDArray[Any]


class Weights:
    """Reads one tensor at a time, as float32."""

    def __init__(self, checkpoint: Path, adapter: Path | None, width: int) -> None:
        """Open the checkpoint in a folder, and a LoRA adapter."""
        self._checkpoint = checkpoint / "model.safetensors"
        self._deltas = adapters.read(adapter).deltas if adapter else {}
        self._signs = np.random.RandomState(0).choice([-1, 1], width).astype(np.float32)
        self._factors = _hartley(width // BLOCK), _hartley(BLOCK)

    def embeddings(self) -> Array:
        """Return the token embeddings [vocabulary, width]."""
        return self._rotated(self._read("model.embed_tokens"))

    def reading(self, norm: str, *modules: str) -> Array:
        """Return the stacked matrices [out, width] that read the stream through a norm."""
        stacked = np.concatenate([self._read(module) for module in modules])
        stacked *= self._read(norm)
        return self._rotated(stacked)

    def writing(self, module: str) -> Array:
        """Return a matrix [width, in] whose output is added to the stream."""
        return self._rotated(self._read(module).T.copy()).T

    def _rotated(self, rows: Array) -> Array:
        """Rotate each row in place, by the Kronecker product of two small orthogonal matrices."""
        outer, inner = self._factors
        for start in range(0, len(rows), 4096):
            part = rows[start : start + 4096]
            blocks = ((part * self._signs).reshape(-1, BLOCK) @ inner).reshape(len(part), -1, BLOCK)
            part[:] = (outer @ blocks).reshape(part.shape)
        return rows

    def _read(self, module: str) -> Array:
        # Opened anew each time, so that the pages of earlier tensors leave the process.
        with safe_open(self._checkpoint, "numpy") as file:
            weight: Array = file.get_tensor(f"{module}.weight").astype(np.float32)
        if module in self._deltas:
            up, down = self._deltas[module]
            if (len(up), down.shape[1]) != weight.shape:
                raise DocgenError(
                    "the preset's adapter was trained for another model; name that one"
                )
            weight += up @ down
        return weight


def _hartley(size: int) -> Array:
    """Return an orthogonal matrix, of any size, whose entries are all about equally small."""
    angles = 2 * np.pi * np.outer(np.arange(size), np.arange(size)) / size
    matrix: Array = ((np.cos(angles) + np.sin(angles)) / np.sqrt(size)).astype(np.float32)
    return matrix

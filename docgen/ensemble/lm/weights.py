"""A Llama checkpoint's matrices, with the adapter merged in and the residual stream rotated.

A few channels of the stream are far larger than the rest, which ruins plain 8-bit arithmetic. An
orthogonal rotation spreads them over all channels and, once each norm's scale is folded into the
matrices that follow it, leaves the model's function unchanged (the idea of QuaRot and SliceGPT).
The activations that attention and the feed-forward part hand to their last matrices are rotated
too, in blocks: the first through the value matrix, the second at run time.
"""

from math import gcd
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
        self._factors = _hartley(width // BLOCK), _hadamard(BLOCK)

    def embeddings(self) -> Array:
        """Return the token embeddings [vocabulary, width]."""
        return self._rotated(self._read("model.embed_tokens"))

    def attention(self, layer: int, head: int) -> tuple[Array, Array]:
        """Return the stacked query, key and value matrices, and the output's."""
        at = f"model.layers.{layer}"
        qkv = self._reading(f"{at}.input_layernorm", *(f"{at}.self_attn.{p}_proj" for p in "qkv"))
        out, mixer = self._writing(f"{at}.self_attn.o_proj"), _hadamard(gcd(head, BLOCK))
        values = qkv[(len(qkv) + out.shape[1]) // 2 :]  # [value heads * head, width]
        blocks = values.reshape(-1, len(mixer), len(out))
        blocks[:] = mixer.T @ blocks
        return qkv, _mixed(out, mixer)

    def feed_forward(self, layer: int) -> tuple[Array, Array, Array, Array]:
        """Return the gate and up matrices, the rotation of their product, and the down matrix."""
        at = f"model.layers.{layer}"
        gate, up = (
            self._reading(f"{at}.post_attention_layernorm", f"{at}.mlp.{part}_proj")
            for part in ("gate", "up")
        )
        down, mixer = self._writing(f"{at}.mlp.down_proj"), _hadamard(gcd(len(up), BLOCK))
        return gate, up, mixer, _mixed(down, mixer)

    def output(self, module: str) -> Array:
        """Return the matrix of the logits, less its mean row, which no softmax can see."""
        matrix = self._reading("model.norm", module)
        matrix -= matrix.mean(0)
        return matrix

    def _reading(self, norm: str, *modules: str) -> Array:
        """Return the stacked matrices [out, width] that read the stream through a norm."""
        stacked = np.concatenate([self._read(module) for module in modules])
        stacked *= self._read(norm)
        return self._rotated(stacked)

    def _writing(self, module: str) -> Array:
        """Return a matrix [width, in] whose output is added to the stream."""
        matrix, (outer, inner) = self._read(module), self._factors
        matrix *= self._signs[:, None]
        blocks = inner.T @ matrix.reshape(len(outer), BLOCK, -1)  # `_rotated`, for the columns
        rotated: Array = outer @ blocks.reshape(len(outer), -1)
        return rotated.reshape(matrix.shape)

    def _rotated(self, rows: Array) -> Array:
        """Rotate each row in place, by the Kronecker product of two small orthogonal matrices."""
        outer, inner = self._factors
        for start in range(0, len(rows), 4096):
            part = rows[start : start + 4096]
            blocks = _mixed(part * self._signs, inner).reshape(len(part), -1, BLOCK)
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


def _mixed(array: Array, mixer: Array) -> Array:
    """Multiply each block of the last axis by a square matrix."""
    product: Array = array.reshape(-1, len(mixer)) @ mixer
    return product.reshape(array.shape)


def _hadamard(size: int) -> Array:
    """Return an orthogonal matrix, for a power of two, whose entries are all equally small."""
    parity = np.array([[(i & j).bit_count() % 2 for j in range(size)] for i in range(size)])
    matrix: Array = ((1 - 2 * parity) / np.sqrt(size)).astype(np.float32)
    return matrix


def _hartley(size: int) -> Array:
    """Return an orthogonal matrix, of any size, whose entries are all about equally small."""
    angles = 2 * np.pi * np.outer(np.arange(size), np.arange(size)) / size
    matrix: Array = ((np.cos(angles) + np.sin(angles)) / np.sqrt(size)).astype(np.float32)
    return matrix

"""A Llama decoder over a flat list of tokens, with the adapter merged into its matrices."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors import safe_open
from torch import Tensor
from torch.nn import functional

from docgen.ensemble.lm import adapters
from docgen.ensemble.lm.gpu.plain import Attention, Plain
from docgen.ensemble.lm.llama import shape_of
from docgen.ensemble.networks import has_fast_bf16
from docgen.errors import DocgenError


class _Layer(NamedTuple):
    attention_norm: Tensor
    qkv: Tensor
    out: Tensor
    mlp_norm: Tensor
    gate_up: Tensor
    down: Tensor


class Network:
    """The weights on a device. It holds no state of a batch."""

    def __init__(self, checkpoint: Path, adapter: Path | None, device: torch.device) -> None:
        """Load the checkpoint in a folder."""
        shape = shape_of(checkpoint)
        self.device, self.dtype = device, _dtype(device)
        size = shape.head_size
        self.slot_shape = 2 * shape.key_heads, size
        self.operations = _operations(device, size)(shape.heads, shape.key_heads, self.dtype)
        self._epsilon = shape.epsilon
        self._frequencies = (shape.theta ** (-torch.arange(0, size, 2) / size)).to(device)
        with safe_open(checkpoint / "model.safetensors", "pt") as file:
            read = self._reader(file, adapter)
            self._embeddings, self._norm = read("model.embed_tokens"), read("model.norm")
            self.output = self._embeddings if shape.is_tied else read("lm_head")
            self.layers = [_layer(read, f"model.layers.{n}") for n in range(shape.layers)]

    def forward(
        self,
        ids: Tensor,
        positions: Tensor,
        slots: Tensor,
        cache: Tensor,
        attend: Attention,
        wanted: Tensor | None = None,
    ) -> Tensor:
        """Read tokens into `slots` of the cache; return the final states, or the wanted ones."""
        angles = positions[:, None] * self._frequencies
        turns = torch.stack([angles.cos(), angles.sin()], dim=1)
        x = functional.embedding(ids, self._embeddings)
        for layer, stored in zip(self.layers, cache, strict=True):
            qkv = functional.linear(self._normed(x, layer.attention_norm), layer.qkv)
            qkv = qkv.view(len(x), -1, self.slot_shape[1])
            self.operations.rotate_and_store(qkv, turns, stored, slots)
            attended = attend(qkv, stored)
            if wanted is not None and layer is self.layers[-1]:
                x, attended = x[wanted], attended[wanted]
            x.addmm_(attended, layer.out.T)
            both = functional.linear(self._normed(x, layer.mlp_norm), layer.gate_up)
            x.addmm_(self.operations.gated(both), layer.down.T)
        return self._normed(x, self._norm)

    def log_probabilities(self, states: Tensor) -> Tensor:
        """Return the float32 distribution [states, vocabulary] of the next token."""
        if states.is_cuda and self.dtype != torch.float32:  # bf16 would round logits to eighths
            return torch.mm(states, self.output.T, out_dtype=torch.float32).log_softmax(1)
        return functional.linear(states, self.output).float().log_softmax(1)

    def _normed(self, x: Tensor, scale: Tensor) -> Tensor:
        return functional.rms_norm(x, scale.shape, scale, self._epsilon)

    def _reader(self, file: Any, adapter: Path | None) -> Callable[[str], Tensor]:
        deltas = adapters.read(adapter).deltas if adapter else {}

        def read(module: str) -> Tensor:
            weight: Tensor = file.get_tensor(f"{module}.weight").to(self.device)
            if module in deltas:
                up, down = (torch.tensor(part, device=self.device) for part in deltas[module])
                if (len(up), down.shape[1]) != weight.shape:
                    raise DocgenError(
                        "the preset's adapter was trained for another model; name that one"
                    )
                weight = torch.addmm(weight.float(), up, down)
            return weight.to(self.dtype)

        return read


def _layer(read: Callable[[str], Tensor], at: str) -> _Layer:
    return _Layer(
        read(f"{at}.input_layernorm"),
        torch.cat([read(f"{at}.self_attn.{part}_proj") for part in "qkv"]),
        read(f"{at}.self_attn.o_proj"),
        read(f"{at}.post_attention_layernorm"),
        torch.cat([read(f"{at}.mlp.{part}_proj") for part in ("gate", "up")]),
        read(f"{at}.mlp.down_proj"),
    )


def _dtype(device: torch.device) -> torch.dtype:
    """Choose bf16 where the hardware has it. float16 is no substitute: activations overflow it."""
    if device.type == "mps":
        native = torch.backends.mps.is_macos_or_newer(14, 0)
    else:  # on the CPU this engine is the exact reference
        native = device.type == "cuda" and has_fast_bf16(device)
    return torch.bfloat16 if native else torch.float32


def _operations(device: torch.device, head_size: int) -> type[Plain]:
    """Choose the fused kernels where Triton can build them."""
    if device.type != "cuda" or _dtype(device) != torch.bfloat16 or head_size not in (32, 64, 128):
        return Plain
    try:
        from docgen.ensemble.lm.gpu.fused import Fused

        with torch.cuda.device(device):
            Fused(1, 1, torch.bfloat16).gated(torch.ones(1, 2, device=device))
    except Exception:  # no Triton, C compiler, Python headers or writable cache: each in its way
        return Plain
    return Fused

"""The steps of a layer between its matrix products, in torch's own operations, for any device."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from docgen.ensemble.lm.gpu.layout import SHARED

# From a layer's queries, keys and values [tokens, heads + 2 * key heads, head size] and its cache
# [rows, room, 2 * key heads, head size] to what the tokens attended to [tokens, width].
Attention = Callable[[Tensor, Tensor], Tensor]


class Step(NamedTuple):
    """The forks that read a token in one step of decoding."""

    rows: Tensor  # [live forks], like the next
    numbers: Tensor
    owners: Tensor  # [rows, slots so far]
    forks: int  # the most in a row


class Plain:
    """The reference for `fused.Fused`, and what runs where that cannot."""

    def __init__(self, heads: int, key_heads: int, dtype: torch.dtype) -> None:
        """Work for a model of this shape."""
        self._heads, self._key_heads, self._dtype = heads, key_heads, dtype

    def gated(self, both: Tensor) -> Tensor:
        """Apply SwiGLU to [tokens, gate and up]."""
        gate, up = both.chunk(2, dim=1)
        return functional.silu(gate).mul_(up)

    def rotate_and_store(self, qkv: Tensor, turns: Tensor, cache: Tensor, slots: Tensor) -> None:
        """Rotate queries and keys in place by [tokens, cos and sin, half], then fill the cache."""
        turned = qkv[:, : self._heads + self._key_heads]
        first, second = turned.chunk(2, dim=2)
        cos, sin = turns[:, :1], turns[:, 1:]
        turned.copy_(torch.cat([first * cos - second * sin, second * cos + first * sin], dim=2))
        cache.flatten(0, 1)[slots] = qkv[:, self._heads :]

    def reading(self, owners: Tensor) -> Attention:
        """Return the attention of whole rows [rows, length], each token to those before it."""
        seen = (owners[:, None] == SHARED) | (owners[:, None] == owners[:, :, None])
        order = torch.arange(owners.shape[1], device=owners.device)
        bias = self._bias(seen & (order <= order[:, None]))

        def attend(qkv: Tensor, cache: Tensor) -> Tensor:
            rows = qkv.view(*owners.shape, *qkv.shape[1:])
            return self._attended(rows[:, :, : self._heads], rows[:, :, self._heads :], bias)

        return attend

    def writing(self, step: Step) -> Attention:
        """Return the attention of one token a fork. A row's forks read its cache together."""
        count, length = step.owners.shape
        owners = step.owners[:, None]
        numbers = torch.arange(step.forks, device=owners.device)
        bias = self._bias((owners == SHARED) | (owners == numbers[:, None]))
        places = step.rows * step.forks + step.numbers
        sources = places.new_zeros(count * step.forks)  # a finished fork's result is not used
        sources[places] = torch.arange(len(places), device=places.device)

        def attend(qkv: Tensor, cache: Tensor) -> Tensor:
            queries = qkv[:, : self._heads][sources].view(count, step.forks, self._heads, -1)
            return self._attended(queries, cache[:count, :length], bias).index_select(0, places)

        return attend

    def _bias(self, seen: Tensor) -> Tensor:
        """Turn [rows, queries, keys] into a mask whose rows are aligned as CUDA's kernel wants."""
        count, queries, keys = seen.shape
        group = self._heads // self._key_heads
        shape = count, queries, group, keys + -keys % 16
        bias = torch.zeros(shape, dtype=self._dtype, device=seen.device)
        bias[..., :keys].masked_fill_(~seen[:, :, None], -torch.inf)
        return bias.view(count, 1, queries * group, -1)[..., :keys]

    def _attended(self, queries: Tensor, both: Tensor, bias: Tensor) -> Tensor:
        """Treat the heads that share a key head as more queries, so that no key is repeated."""
        count, length, _, size = queries.shape
        grouped = torch.unflatten(queries, 2, (self._key_heads, -1)).transpose(1, 2).flatten(2, 3)
        keys, values = both.transpose(1, 2).chunk(2, dim=1)
        attended = functional.scaled_dot_product_attention(grouped, keys, values, bias)
        ungrouped = torch.unflatten(attended, 2, (length, -1)).transpose(1, 2)
        return ungrouped.reshape(count * length, self._heads * size)

"""Triton kernels for the steps that are bound by memory on CUDA: one pass over it in each."""

# Triton reads a kernel's annotations as its own types, and ships no stubs.
# mypy: disable-error-code="import-not-found, import-untyped, no-untyped-def, untyped-decorator"

import torch
import triton
import triton.language as tl
from torch import Tensor

from docgen.ensemble.lm.gpu.layout import NOBODY, SHARED
from docgen.ensemble.lm.gpu.plain import Attention, Plain, Step

_SHARED, _NOBODY = tl.constexpr(SHARED), tl.constexpr(NOBODY)


class Fused(Plain):
    """Needs a head size that is a power of two. No kernel is compiled anew for another length."""

    def gated(self, both: Tensor) -> Tensor:
        """Apply SwiGLU to [tokens, gate and up]."""
        inner = both.shape[1] // 2
        out = both.new_empty(len(both), inner)
        _gated[len(both), triton.cdiv(inner, 2048)](both, out, inner, 2048)
        return out

    def rotate_and_store(self, qkv: Tensor, turns: Tensor, cache: Tensor, slots: Tensor) -> None:
        """Rotate queries and keys in place by [tokens, cos and sin, half], then fill the cache."""
        tokens, heads, size = qkv.shape
        _rotate_and_store[tokens, triton.cdiv(heads, 32)](
            qkv, turns, cache, slots, self._heads, self._key_heads, size, 32
        )

    def writing(self, step: Step) -> Attention:
        """Return the attention of one token a fork. Only slots that a live fork sees are read."""
        count, length = step.owners.shape
        sources = step.rows.new_full((count, step.forks), -1)
        sources[step.rows, step.numbers] = torch.arange(len(step.rows), device=sources.device)
        alive = sources >= 0
        wanted = torch.where(
            step.owners < 0, alive.any(1, keepdim=True), alive.gather(1, step.owners.clamp(min=0))
        )
        owners = torch.where(wanted, step.owners, NOBODY).int().contiguous()
        blocks = triton.cdiv(step.forks * self._heads // self._key_heads, 16)

        def attend(qkv: Tensor, cache: Tensor) -> Tensor:
            size = qkv.shape[2]
            out = qkv.new_empty(len(qkv), self._heads * size)
            sizes = length, cache.shape[1], step.forks, self._heads, self._key_heads, size
            _attend[count * self._key_heads, blocks](
                qkv, cache, owners, sources, out, *sizes, 64, num_warps=2, num_stages=2
            )
            return out

        return attend


@triton.jit
def _gated(both, out, inner: tl.constexpr, block: tl.constexpr):
    token = tl.program_id(0).to(tl.int64)
    at = tl.program_id(1) * block + tl.arange(0, block)
    gate = tl.load(both + token * 2 * inner + at, at < inner).to(tl.float32)
    up = tl.load(both + token * 2 * inner + inner + at, at < inner).to(tl.float32)
    tl.store(out + token * inner + at, gate * tl.sigmoid(gate) * up, at < inner)


@triton.jit
def _rotate_and_store(
    qkv,
    turns,
    cache,
    slots,
    heads: tl.constexpr,
    key_heads: tl.constexpr,
    size: tl.constexpr,
    block: tl.constexpr,
):
    token = tl.program_id(0).to(tl.int64)
    head = tl.program_id(1) * block + tl.arange(0, block)[:, None]
    half = tl.arange(0, size // 2)[None, :]
    exists, turned = head < heads + 2 * key_heads, head < heads + key_heads
    source = qkv + (token * (heads + 2 * key_heads) + head) * size + half
    first = tl.load(source, exists).to(tl.float32)
    second = tl.load(source + size // 2, exists).to(tl.float32)
    cos = tl.where(turned, tl.load(turns + token * size + half), 1.0)
    sin = tl.where(turned, tl.load(turns + token * size + size // 2 + half), 0.0)
    first, second = first * cos - second * sin, second * cos + first * sin
    tl.store(source, first, turned)
    tl.store(source + size // 2, second, turned)
    target = cache + (tl.load(slots + token) * 2 * key_heads + head - heads) * size + half
    tl.store(target, first, exists & (head >= heads))
    tl.store(target + size // 2, second, exists & (head >= heads))


@triton.jit(do_not_specialize=["length", "room", "forks"])
def _attend(
    qkv,
    cache,
    owners,
    sources,
    out,
    length,
    room,
    forks,
    heads: tl.constexpr,
    key_heads: tl.constexpr,
    size: tl.constexpr,
    block: tl.constexpr,
):
    """Attend with 16 of the queries that share a row and a key head, by an online softmax."""
    row, key_head = (tl.program_id(0) // key_heads).to(tl.int64), tl.program_id(0) % key_heads
    query, within = tl.program_id(1) * 16 + tl.arange(0, 16), tl.arange(0, size)[None, :]
    number = query // (heads // key_heads)
    head = (key_head * (heads // key_heads) + query % (heads // key_heads))[:, None]
    token = tl.load(sources + row * forks + number, number < forks, -1)[:, None]
    if tl.max(token) >= 0:
        source = qkv + (token * (heads + 2 * key_heads) + head) * size + within
        queries = tl.load(source, token >= 0, 0.0)
        top = tl.full([16], -1e30, tl.float32)
        total, summed = tl.zeros([16], tl.float32), tl.zeros([16, size], tl.float32)
        for start in range(0, length, block):
            slot = start + tl.arange(0, block)
            owner = tl.load(owners + row * length + slot, slot < length, _NOBODY)
            at = cache + ((row * room + slot[:, None]) * 2 * key_heads + key_head) * size + within
            keys = tl.load(at, owner[:, None] != _NOBODY, 0.0)
            values = tl.load(at + key_heads * size, owner[:, None] != _NOBODY, 0.0)
            scores = tl.dot(queries, tl.trans(keys), input_precision="ieee") * size**-0.5
            seen = (owner[None, :] == _SHARED) | (owner[None, :] == number[:, None])
            scores = tl.where(seen, scores, float("-inf"))
            higher = tl.maximum(top, tl.max(scores, 1))
            weights, fade = tl.exp(scores - higher[:, None]), tl.exp(top - higher)
            total, top = total * fade + tl.sum(weights, 1), higher
            summed = tl.dot(
                weights.to(values.dtype), values, summed * fade[:, None], input_precision="ieee"
            )
        tl.store(out + (token * heads + head) * size + within, summed / total[:, None], token >= 0)

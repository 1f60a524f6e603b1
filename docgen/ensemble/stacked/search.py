"""Greedy and beam search over several members at once, for a batch of methods."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from docgen.ensemble.hub.writer import Writer
from docgen.ensemble.stacked.rules import Rule

Sources = Sequence[Sequence[Any]]  # [member][method]

_NEVER = -1e9


class Search(NamedTuple):
    """How to look for sentences."""

    beams: int = 1
    longest: int = 40  # tokens, with the one that ends the sentence
    no_repeat: int = 4  # no run of so many tokens may come twice; 0 allows it
    apart: bool = False  # as in the thesis, each member follows its own sentence; greedy only


class Found(NamedTuple):
    """A sentence, which has its ending token unless it reached `Search.longest`."""

    ids: list[int]
    log_probabilities: list[float]


@torch.no_grad()
def greedy(writers: Sequence[Writer], sources: Sources, rule: Rule, search: Search) -> list[Found]:
    """Take the likeliest token at each step. In step, every member goes on from that token."""
    cursors = [writer.open(own) for writer, own in zip(writers, sources, strict=True)]
    ends = torch.tensor(writers[0].vocabulary.ends, device=writers[0].device)
    written = ends.new_zeros(len(sources[0]), 0)
    scores, followed = written.float(), [written] * len(writers)
    votes: list[Tensor] = []
    while written.size(1) < search.longest and not torch.isin(written, ends).any(1).all():
        earlier = votes
        votes = [_vote(c.feed(own[:, -1:])) for c, own in zip(cursors, followed, strict=True)]
        if search.apart and earlier:  # a member that has ended stays with its last vote
            over = [torch.isin(own, ends).any(1, keepdim=True) for own in followed]
            votes = list(map(torch.where, over, earlier, votes))
        score, token = _without_repeats(rule(votes), written, search).max(1, keepdim=True)
        written, scores = torch.cat([written, token], 1), torch.cat([scores, score], 1)
        followed = [
            torch.cat([own, _without_repeats(vote, own, search).argmax(1, keepdim=True)], 1)
            if search.apart
            else written
            for own, vote in zip(followed, votes, strict=True)
        ]
    return _found(written, scores, ends)


class _Beams(NamedTuple):
    """Some sentences for each method."""

    ids: Tensor  # [methods, beams, longest]
    steps: Tensor  # the log-probability of each
    scores: Tensor  # [methods, beams]: the sum for open sentences, the mean for ended ones

    def take(self, beams: Tensor) -> "_Beams":
        """Return copies of the sentences [methods, n] of each method."""
        methods = torch.arange(len(beams), device=beams.device)[:, None]
        return _Beams(*(part[methods, beams] for part in self))

    def extended(self, step: int, beams: Tensor, tokens: Tensor, totals: Tensor) -> "_Beams":
        """Return some sentences, each with one more token."""
        new = self.take(beams)
        new.ids[:, :, step], new.steps[:, :, step] = tokens, totals - new.scores
        return new._replace(scores=totals)

    def best_with(self, others: "_Beams") -> "_Beams":
        """Return as many sentences as there are now, the best of these and the others."""
        both = _Beams(*(torch.cat(pair, 1) for pair in zip(self, others, strict=True)))
        return both.take(both.scores.topk(self.scores.size(1)).indices)


@torch.no_grad()
def beam(
    writers: Sequence[Writer], sources: Sources, rule: Rule, search: Search
) -> list[list[Found]]:
    """Return up to `search.beams` sentences for each method, by falling mean log-probability."""
    count, width, device = len(sources[0]), search.beams, writers[0].device
    cursors = [writer.open(own, width) for writer, own in zip(writers, sources, strict=True)]
    ends = torch.tensor(writers[0].vocabulary.ends, device=device)
    ids = ends.new_zeros(count, width, search.longest)
    ended = _Beams(ids, ids.float(), ids[:, :, 0].float() + _NEVER)
    alive = _Beams(*(part.clone() for part in ended))
    alive.scores[:, 0] = 0
    methods = torch.arange(count, device=device)  # those that are still in the batch
    for step in range(search.longest):
        written = alive.ids.flatten(0, 1)[:, :step]
        votes = [_vote(cursor.feed(written[:, -1:])) for cursor in cursors]
        fused = _without_repeats(rule(votes), written, search).view(len(methods), width, -1)
        closed, alive, origins = _advance(alive, fused, ends, step)
        best = _Beams(*(part[methods] for part in ended)).best_with(closed)
        for whole, part in zip(ended, best, strict=True):
            whole[methods] = part
        # As in transformers, a method is done when its best open sentence is no better so far.
        is_open = alive.scores[:, 0] / (step + 1) > best.scores[:, -1]
        alive.scores.masked_fill_(~is_open[:, None], 2 * _NEVER * search.longest)
        left = is_open.nonzero()[:, 0]
        if not len(left):
            break
        rows = origins + width * torch.arange(len(origins), device=device)[:, None]
        if len(left) > 0.7 * len(methods):  # dropping a method copies every other's keys
            for cursor in cursors:
                cursor.reorder(rows.flatten())
        else:
            for cursor in cursors:
                cursor.keep(left, rows[left].flatten())
            methods, alive = methods[left], _Beams(*(part[left] for part in alive))
    found = _found(ended.ids.flatten(0, 1), ended.steps.flatten(0, 1), ends)
    real = (ended.scores > _NEVER / (2 * search.longest)).sum(1).tolist()
    return [found[n * width : n * width + real[n]] for n in range(count)]


def _advance(
    alive: _Beams, fused: Tensor, ends: Tensor, step: int
) -> tuple[_Beams, _Beams, Tensor]:
    """Return the sentences that end here, those that go on, and the beams that these come from."""
    width, before = alive.scores.size(1), alive.scores[:, :, None]
    closing, end = fused[:, :, ends].max(2)
    scores, tokens = fused.index_fill(2, ends, -torch.inf).topk(width)
    totals, places = (before + scores).flatten(1).topk(width)
    origins = places // width
    going = alive.extended(step, origins, tokens.flatten(1).gather(1, places), totals)
    own = torch.arange(width, device=ends.device).expand_as(end)
    closed = alive.extended(step, own, ends[end], alive.scores + closing)
    # An ending counts only if it is among the best `width` of all the continuations.
    bar = torch.cat([totals, closed.scores], 1).topk(width).values[:, -1:]
    closed = closed._replace(scores=closed.scores.masked_fill(closed.scores < bar, -torch.inf))
    if step + 1 == alive.ids.size(2):
        closed = closed.best_with(going)
    return closed._replace(scores=closed.scores / (step + 1)), going, origins


def _vote(logits: Tensor) -> Tensor:
    return logits[:, -1].float().log_softmax(-1)


def _without_repeats(scores: Tensor, written: Tensor, search: Search) -> Tensor:
    """Rule out each token [rows, vocabulary] that would complete a run for the second time."""
    size, length = search.no_repeat, written.size(1)
    if not 0 < size <= length:
        return scores
    runs = written.unfold(1, size, 1)
    repeats = (runs[:, :, :-1] == written[:, None, length - size + 1 :]).all(2)
    return scores.scatter_add(1, runs[:, :, -1], repeats * _NEVER)


def _found(ids: Tensor, scores: Tensor, ends: Tensor) -> list[Found]:
    lengths = (torch.isin(ids, ends).cumsum(1) == 0).sum(1) + 1
    rows = zip(ids.tolist(), scores.tolist(), lengths.tolist(), strict=True)
    return [Found(tokens[:length], steps[:length]) for tokens, steps, length in rows]

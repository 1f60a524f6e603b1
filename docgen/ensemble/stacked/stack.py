"""Writers that work together: token by token, or by rescoring each other's sentences."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import torch

from docgen.ensemble.hub.writer import IGNORED, Writer, by_length
from docgen.ensemble.networks import Explanation
from docgen.ensemble.stacked.choice import Draft
from docgen.ensemble.stacked.plans import RESCORE
from docgen.ensemble.stacked.rules import Rule
from docgen.ensemble.stacked.search import Found, Search, beam, greedy

Read = Sequence[Any]  # one method, as each writer reads it
Votes = list[list[list[float]]]  # [method][draft][writer]: the log-probability of the whole


class Stack:
    """Some writers, by name, on one device."""

    def __init__(self, writers: Mapping[str, Writer], rows: int | None = None) -> None:
        """`rows` is how many sentences are under way at once."""
        self.names, self.writers = list(writers), list(writers.values())
        self.rows = rows or (32 if self.writers[0].device.type == "cpu" else 128)

    @property
    def shares_vocabulary(self) -> bool:
        """Whether the writers can be fused token by token."""
        first, *others = (writer.vocabulary for writer in self.writers)
        return all(other.identity == first.identity for other in others)

    def read(self, language: str, code: str) -> Read:
        """Prepare a method for every writer."""
        return [writer.read(language, code) for writer in self.writers]

    def alone(self, member: int, methods: Sequence[Read], search: Search) -> list[list[Draft]]:
        """Return one writer's own drafts."""
        single = Stack({self.names[member]: self.writers[member]}, self.rows)
        return single.drafts([[method[member]] for method in methods], Rule(), search)

    def drafts(self, methods: Sequence[Read], rule: Rule, search: Search) -> list[list[Draft]]:
        """Return the distinct sentences that the search finds for each method."""
        if rule.name == RESCORE:
            own = [self.alone(n, methods, search) for n in range(len(self.writers))]
            pools = pooled(own)
            return weighed(pools, self.votes(methods, pools), rule)
        results: list[list[Draft]] = [[] for _ in methods]
        for batch in self.batches(methods, search.beams):
            sources = list(zip(*(methods[n] for n in batch), strict=True))
            if search.beams == 1:
                found = [[one] for one in greedy(self.writers, sources, rule, search)]
            else:
                found = beam(self.writers, sources, rule, search)
            for n, sentences in zip(batch, found, strict=True):
                results[n] = _distinct([self._draft(one) for one in sentences])
        return results

    def batches(self, methods: Sequence[Read], rows_each: int) -> list[list[int]]:
        """Group the methods' numbers by length."""
        return by_length([len(method[0]) for method in methods], max(1, self.rows // rows_each))

    @torch.no_grad()
    def votes(self, methods: Sequence[Read], pools: Sequence[Sequence[Draft]]) -> Votes:
        """Have every writer score every draft, each in its own tokens."""
        votes: Votes = [[[] for _ in pool] for pool in pools]
        # Each row holds the logits of a whole sentence, so fewer fit.
        for batch in self.batches(methods, 2 * max(map(len, pools), default=1)):
            width = max(len(pools[n]) for n in batch)
            slots = [(n, min(k, len(pools[n]) - 1)) for n in batch for k in range(width)]
            for member, writer in enumerate(self.writers):
                targets = [writer.vocabulary.sentence(pools[n][k].text) for n, k in slots]
                scores = _scores(writer, [methods[n][member] for n in batch], targets)
                for (n, k), total in dict(zip(slots, scores.sum(1).tolist(), strict=True)).items():
                    votes[n][k].append(total)
        return votes

    @torch.no_grad()
    def explain(self, method: Read, text: str) -> Explanation:
        """Show, word by word, each writer's probability and the last writer's attention."""
        words = text.split()
        votes = {}
        for name, writer, source in zip(self.names, self.writers, method, strict=True):
            target = writer.vocabulary.sentence(text)
            prefixes = (" ".join(words[: n + 1]) for n in range(len(words)))
            spans = list(pairwise([0, *(len(writer.vocabulary.encode(p)) for p in prefixes)]))
            scores = _scores(writer, [source], [target])[0]
            votes[name] = [float(scores[start:end].sum().exp()) for start, end in spans]
        tokens, weights = writer.attention(source, target)
        rows = [weights[start : max(end, start + 1)].mean(0) for start, end in spans]
        return Explanation(tokens, words, [(row / row.sum()).tolist() for row in rows], votes)

    def _draft(self, found: Found) -> Draft:
        vocabulary = self.writers[0].vocabulary
        text = vocabulary.decode(found.ids)
        # A causal model may run on after a whole sentence.
        has_ended = found.ids[-1] in vocabulary.ends or ". " in text
        is_whole = has_ended and vocabulary.unknown not in found.ids[:-1]
        return Draft(text, found.log_probabilities, is_whole)


def pooled(own: Sequence[Sequence[Sequence[Draft]]]) -> list[list[Draft]]:
    """Gather each method's drafts from all the writers."""
    return [_distinct([d for drafts in each for d in drafts]) for each in zip(*own, strict=True)]


def weighed(pools: Sequence[Sequence[Draft]], votes: Votes, rule: Rule) -> list[list[Draft]]:
    """Give each draft the weighted mean of its votes, spread over its words and its end."""

    def rescored(draft: Draft, scores: list[float]) -> Draft:
        weights, words = rule.weights_for(len(scores)), len(draft.text.split()) + 1
        total = sum(w * score for w, score in zip(weights, scores, strict=True)) / sum(weights)
        return draft._replace(log_probabilities=[total / words] * words)

    return [list(map(rescored, pool, own)) for pool, own in zip(pools, votes, strict=True)]


def _distinct(drafts: Sequence[Draft]) -> list[Draft]:
    first: dict[str, Draft] = {}
    for draft in drafts:
        first.setdefault(draft.text, draft)
    return list(first.values())


def _scores(writer: Writer, sources: Sequence[Any], targets: list[list[int]]) -> torch.Tensor:
    """Return the log-probability of each token [targets, longest], and 0 for padding."""
    logits, labels = writer.forced(sources, targets)
    losses = torch.nn.functional.cross_entropy(
        logits.flatten(0, 1), labels.flatten(), reduction="none", ignore_index=IGNORED
    )
    return -losses.view_as(labels)

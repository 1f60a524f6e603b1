"""Learning a fusion on validation rows: its weights by likelihood, and the rest by BLEU."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from docgen.ensemble.hub.writer import IGNORED
from docgen.ensemble.stacked.choice import Choice, Draft
from docgen.ensemble.stacked.plans import RESCORE, Plan
from docgen.ensemble.stacked.rules import Rule, fuse
from docgen.ensemble.stacked.search import Search
from docgen.ensemble.stacked.stack import Read, Stack, Votes, weighed
from docgen.training.metrics import mean_bleu

LEARNABLE = ("weighted-mean", "product", "confident-mean")
CHOICES = [Choice(length, vote) for vote in (False, True) for length in (1.0, 0.0, 0.5, 1.5, 2.0)]

_RIVALS = 255  # tokens that are kept beside the right one; they hold nearly all the probability
_FAVOURS = (1.0, 2.0, 4.0)  # how much more one member may count in rescoring


class Trial(NamedTuple):
    """A plan, and its smoothed BLEU on the validation rows."""

    bleu: float
    plan: Plan


@torch.no_grad()
def token_votes(stack: Stack, methods: Sequence[Read], summaries: Sequence[str]) -> Tensor:
    """Return log-probabilities [writer, token, 1 + rivals] along the summaries; 0 is right."""
    vocabulary, found = stack.writers[0].vocabulary, []
    for batch in stack.batches(methods, 8):
        targets = [vocabulary.sentence(summaries[n])[: Search().longest] for n in batch]
        each = []
        for member, writer in enumerate(stack.writers):
            logits, labels = writer.forced([methods[n][member] for n in batch], targets)
            each.append(logits[labels != IGNORED].log_softmax(-1))
        votes, right = torch.stack(each), labels[labels != IGNORED][:, None]
        others = votes.amax(0).scatter(1, right, -torch.inf)
        kept = torch.cat([right, others.topk(min(_RIVALS, vocabulary.size - 1)).indices], 1)
        found.append(votes.gather(2, kept.expand(len(votes), -1, -1)))
    return torch.cat(found, 1)


def learn_rule(name: str, votes: Tensor) -> Rule:
    """Find the weights under which a rule gives the right tokens the highest likelihood."""
    free = votes.new_zeros(len(votes) + 1, requires_grad=True)
    optimizer = torch.optim.LBFGS([free], max_iter=25, line_search_fn="strong_wolfe")

    def weights() -> Tensor:
        # A product's weights are also its temperature. A mean's count only in relation.
        return free[1:].sigmoid() * 4 / len(votes) if name == "product" else free[1:].softmax(0)

    def loss() -> Tensor:
        optimizer.zero_grad()
        fused = fuse(name, votes.unbind(), weights().unbind(), free[0])
        value = -fused[:, 0].mean() + 1e-4 * free.square().sum()  # keeps every weight above 0
        torch.autograd.backward(value)
        return value

    optimizer.step(loss)  # type: ignore[no-untyped-call]
    return Rule(name, tuple(weights().tolist()), free.tolist()[0])


def tune_choice(
    plan: Plan,
    drafts: Sequence[Sequence[Draft]],
    summaries: Sequence[str],
    choices: Sequence[Choice] = CHOICES,
) -> Trial:
    """Find the best way to choose among the drafts that a plan gave."""
    trials = (
        Trial(mean_bleu(summaries, list(map(choice.best, drafts))), plan._replace(choice=choice))
        for choice in choices
    )
    return max(trials, key=lambda trial: trial.bleu)


def tune_rescoring(
    pools: Sequence[Sequence[Draft]], votes: Votes, summaries: Sequence[str]
) -> Rule:
    """Find the weights under which rescoring picks the best sentences."""
    members = range(len(votes[0][0]))
    grid = (tuple(f if n == m else 1.0 for n in members) for f in _FAVOURS for m in members)

    def merit(rule: Rule) -> float:
        drafts = weighed(pools, votes, rule)
        return tune_choice(Plan(rule), drafts, summaries, [Choice()]).bleu

    return max((Rule(RESCORE, weights) for weights in dict.fromkeys(grid)), key=merit)

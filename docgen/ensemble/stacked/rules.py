"""The ways to fuse several members' probabilities for the next token."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

UNWEIGHTED = ("mean", "max")
NAMES = (*UNWEIGHTED, "weighted-mean", "weighted-max", "double", "product", "confident-mean")
THESIS_DOUBLE = (10.0, 8.0)


class Rule(NamedTuple):
    """A fusion. Without weights all are equal, but for "double", which has the thesis's."""

    name: str = "mean"
    weights: tuple[float, ...] = ()
    trust: float = 1.0  # in "confident-mean", the power of a member's highest probability

    def weights_for(self, members: int) -> tuple[float, ...]:
        """Return a weight for each member."""
        if self.weights:
            return self.weights
        if self.name == "double":
            return (THESIS_DOUBLE[0], *[THESIS_DOUBLE[1]] * (members - 1))
        return (1 / members,) * members

    def __call__(self, votes: Sequence[Tensor]) -> Tensor:
        """Fuse the members' log-probabilities [..., vocabulary] into one distribution."""
        if len(votes) == 1 and self.name != "product":
            return votes[0]
        weights = [votes[0].new_full((), weight) for weight in self.weights_for(len(votes))]
        return fuse(self.name, votes, weights, self.trust)


def fuse(
    name: str, votes: Sequence[Tensor], weights: Sequence[Tensor], trust: Tensor | float
) -> Tensor:
    """Apply a rule in log space. The gradient reaches `weights` and `trust`."""
    pairs = list(zip(votes, weights, strict=True))
    if name == "product":
        return torch.stack([vote * weight for vote, weight in pairs]).sum(0).log_softmax(-1)
    shifts = [weight.log() for weight in weights]
    if name == "confident-mean":
        shifts = [weight.log() + trust * vote.amax(-1, keepdim=True) for vote, weight in pairs]
    scaled = [vote + shift for vote, shift in zip(votes, shifts, strict=True)]
    if name == "double":  # the mean of 10 x the first, and the max of the first and 8 x the others
        scaled = [scaled[0], torch.stack([votes[0], *scaled[1:]]).amax(0)]
    fused = scaled[0]
    for other in scaled[1:]:
        fused = fused.maximum(other) if name.endswith("max") else fused.logaddexp(other)
    return fused.log_softmax(-1)

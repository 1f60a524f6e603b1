"""A linear-chain conditional random field over [sequence, step, tag] scores."""

import torch
from torch import Tensor, nn
from torch.nn.functional import one_hot, pad

from docgen.ensemble.lamner.batches import full_precision


class Crf(nn.Module):
    """Scores whole sequences of tags. A `mask` is true on each row's first steps, one at least."""

    def __init__(self, tags: int) -> None:
        """Start with no preference for any order of tags."""
        super().__init__()
        self.first = nn.Parameter(torch.zeros(tags))
        self.moves = nn.Parameter(torch.zeros(tags, tags))  # [from, to]
        self.last = nn.Parameter(torch.zeros(tags))

    def log_likelihood(self, scores: Tensor, tags: Tensor, mask: Tensor) -> Tensor:
        """Return the log-probability of each row of `tags`."""
        with full_precision(scores.device):
            scores = scores.float()
            # Products, since the gradient of indexing a small table this often is slow.
            chosen = one_hot(tags, len(self.first)) * mask[..., None].float()
            ends = mask & ~pad(mask[:, 1:], (0, 1))
            total = (chosen * scores).sum((1, 2)) + chosen[:, 0] @ self.first
            total = total + (chosen[:, :-1] @ self.moves * chosen[:, 1:]).sum((1, 2))
            total = total + (chosen * ends[..., None]).sum(1) @ self.last
            return total - self.log_partition(scores, mask)

    def log_partition(self, scores: Tensor, mask: Tensor) -> Tensor:
        """Return the log of the sum of every path's exponentiated score.

        A step is a matrix [from, to], and the forward algorithm is their product. That is
        associative, so neighbours are multiplied in pairs: nine rounds for 300 steps.
        """
        opening = (self.first + scores[:, :1, None]).expand(-1, -1, len(self.first), -1)
        steps = torch.cat([opening, self.moves + scores[:, 1:, None]], 1)
        spare = (1 << (mask.shape[1] - 1).bit_length()) - mask.shape[1]
        steps, mask = pad(steps, (0, 0, 0, 0, 0, spare)), pad(mask, (0, spare))
        while steps.shape[1] > 1:
            left, right = torch.unflatten(steps, 1, (-1, 2)).unbind(2)
            steps = torch.where(mask[:, 1::2, None, None], _log_product(left, right), left)
            mask = mask[:, ::2]
        return (steps[:, 0, 0] + self.last).logsumexp(-1)

    def decode(self, scores: Tensor, mask: Tensor) -> list[list[int]]:
        """Return each row's likeliest tags, by Viterbi's algorithm."""
        best, pointers = self.first + scores[:, 0], []
        stay = torch.arange(len(self.first), device=scores.device)
        for step in range(1, mask.shape[1]):
            reached, origin = (best[:, :, None] + self.moves).max(1)
            best = torch.where(mask[:, step, None], reached + scores[:, step], best)
            pointers.append(torch.where(mask[:, step, None], origin, stay))
        path = [(best + self.last).argmax(-1, keepdim=True)]
        for origin in reversed(pointers):
            path.append(origin.gather(1, path[-1]))
        rows = zip(torch.cat(path[::-1], 1).tolist(), mask.sum(1).tolist(), strict=True)
        return [tags[:length] for tags, length in rows]


def _log_product(left: Tensor, right: Tensor) -> Tensor:
    """Multiply matrices that are given, and returned, as logarithms."""
    by_row, by_column = left.detach().amax(-1, True), right.detach().amax(-2, True)
    product = (left - by_row).exp() @ (right - by_column).exp()
    return product.clamp_min(1e-30).log() + by_row + by_column

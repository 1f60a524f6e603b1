"""What every network that writes summaries offers to search, to fusion and to training."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from docgen.ensemble.hub.vocabulary import Vocabulary

IGNORED = -100  # pads targets; the loss leaves it out


class Cursor(Protocol):
    """Sentences under way. Each method has the same number of rows, which lie together."""

    def feed(self, tokens: Tensor) -> Tensor:
        """Append tokens [rows, n], and return the logits [rows, n, vocabulary] after each.

        The first call also returns, in front, the logits of the first token. Its n may be 0.
        """

    def reorder(self, rows: Tensor) -> None:
        """Let each row go on from another row of the same method."""

    def keep(self, methods: Tensor, rows: Tensor) -> None:
        """Drop all but some methods, whose rows are given too."""


class Writer(nn.Module):
    """A network that reads a method and writes a sentence."""

    vocabulary: Vocabulary
    read: Callable[[str, str], Any]  # from language and code to a source, which has a length

    @property
    def device(self) -> torch.device:
        """Where the weights are."""
        return next(self.parameters()).device

    def open(self, sources: Sequence[Any], copies: int = 1) -> Cursor:
        """Encode some methods, and begin `copies` sentences for each."""
        raise NotImplementedError

    def attention(self, source: Any, target: Sequence[int]) -> tuple[list[str], Tensor]:
        """Return a source's tokens, and the attention [target, source] of the last layer."""
        raise NotImplementedError

    def forced(
        self, sources: Sequence[Any], targets: Sequence[Sequence[int]]
    ) -> tuple[Tensor, Tensor]:
        """Return the logits along given sentences, as many for each source, and them padded."""
        labels = on_device(padded(targets, IGNORED), self.device)
        cursor = self.open(sources, len(targets) // len(sources))
        return cursor.feed(labels[:, :-1].clamp(min=0)).float(), labels

    def loss(self, pairs: Sequence[tuple[Any, Sequence[int]]]) -> Tensor:
        """Return the mean cross-entropy of a token, for sources with their targets."""
        logits, labels = self.forced([pair[0] for pair in pairs], [pair[1] for pair in pairs])
        return nn.functional.cross_entropy(logits.flatten(0, 1), labels.flatten())


def by_length(lengths: Sequence[int], size: int) -> list[list[int]]:
    """Group the numbers of rows into batches of like length."""
    order = sorted(range(len(lengths)), key=lengths.__getitem__)
    return [order[start : start + size] for start in range(0, len(order), size)]


def padded(
    rows: Sequence[Sequence[int]], filler: int, multiple: int = 1, *, left: bool = False
) -> NDArray[np.int64]:
    """Stack rows of ids, in a width that is a multiple of some number."""
    width = -(-max(map(len, rows)) // multiple) * multiple
    table = np.full((len(rows), width), filler, np.int64)
    for line, row in zip(table, rows, strict=True):
        start = width - len(row) if left else 0
        line[start : start + len(row)] = row
    return table


def on_device(array: NDArray[Any], device: torch.device) -> Tensor:
    """Send an array to a device, without waiting for the work that CUDA has queued."""
    tensor = torch.from_numpy(array)
    if device.type == "cuda":
        return tensor.pin_memory().to(device, non_blocking=True)
    return tensor.to(device)

"""The two character language models, whose states are a sub-token's semantic vector."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from docgen.ensemble.lamner.batches import device_of, full_precision, padded
from docgen.ensemble.lamner.tokens import Code

_ALPHABET = 128
_CHARACTER_WIDTH = 64
_DROPOUT = 0.1


class CharacterModel(nn.Module):
    """An LSTM that predicts the next character."""

    def __init__(self, width: int) -> None:
        """Build one with a state of `width`."""
        super().__init__()
        self.embedding = nn.Embedding(_ALPHABET, _CHARACTER_WIDTH)
        self.lstm = nn.LSTM(_CHARACTER_WIDTH, width, batch_first=True)
        self.output = nn.Sequential(nn.Dropout(_DROPOUT), nn.Linear(width, _ALPHABET))

    def states(self, texts: Tensor) -> Tensor:
        """Return the state after each character of [text, character]."""
        with full_precision(texts.device):
            states: Tensor = self.lstm(self.embedding(texts))[0]
        return states

    def loss(self, texts: Tensor) -> Tensor:
        """Return the mean cross-entropy of each character but the first. Zeros are padding."""
        logits = self.output(self.states(texts[:, :-1]))
        return cross_entropy(logits.flatten(0, 1), texts[:, 1:].flatten(), ignore_index=0)


class CharacterModels(nn.Module):
    """A model that reads forwards and one that reads backwards. They share no weights."""

    def __init__(self, width: int) -> None:
        """Build both, each with half of `width`."""
        super().__init__()
        self.forwards = CharacterModel(width // 2)
        self.backwards = CharacterModel(width // 2)

    def loss(self, texts: Sequence[bytes]) -> Tensor:
        """Return the mean of both models' losses, in nats for a character."""
        ahead, behind = self._texts(texts)
        return (self.forwards.loss(ahead) + self.backwards.loss(behind)) / 2

    def vectors(self, codes: Sequence[Code]) -> Tensor:
        """Return [method, word, width]: each model's state once it has read through the word."""
        ahead, behind = self._texts([code.text for code in codes])
        last = padded([code.spans[:, 1] - 1 for code in codes], ahead.device)
        first = padded([len(code.text) - 1 - code.spans[:, 0] for code in codes], ahead.device)
        rows = torch.arange(len(codes), device=ahead.device)[:, None]
        halves = self.forwards.states(ahead)[rows, last], self.backwards.states(behind)[rows, first]
        return torch.cat(halves, -1)

    def _texts(self, texts: Sequence[bytes]) -> tuple[Tensor, Tensor]:
        device = device_of(self)
        return padded(texts, device), padded([text[::-1] for text in texts], device)

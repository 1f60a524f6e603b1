"""The BiLSTM-CRF tagger, whose states are a sub-token's syntactic vector."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from docgen.ensemble.lamner.batches import both_ways, full_precision, padded, present
from docgen.ensemble.lamner.characters import CharacterModels
from docgen.ensemble.lamner.crf import Crf
from docgen.ensemble.lamner.tokens import TAGS, Code

_DROPOUT = 0.1


class Tagger(nn.Module):
    """Labels sub-tokens from their semantic vectors alone."""

    def __init__(self, characters: CharacterModels, width: int) -> None:
        """Build one on top of character models of the same `width`, which it freezes."""
        super().__init__()
        self.characters = characters.requires_grad_(False)
        self.dropout = nn.Dropout(_DROPOUT)
        self.lstm = nn.LSTM(width, width // 2, batch_first=True, bidirectional=True)
        self.output = nn.Linear(width, TAGS)
        self.crf = Crf(TAGS)

    def vectors(self, codes: Sequence[Code]) -> tuple[Tensor, Tensor]:
        """Return the semantic and the syntactic vectors, each [method, word, width]."""
        with torch.no_grad():
            semantic = self.characters.vectors(codes)
        lengths = [len(code.words) for code in codes]
        with full_precision(semantic.device):
            return semantic, both_ways(self.lstm, self.dropout(semantic), lengths)

    def loss(self, codes: Sequence[Code]) -> Tensor:
        """Return the negative log-likelihood of the methods' tags, for a word."""
        scores, mask = self._scores(codes)
        tags = padded([code.tags for code in codes], scores.device)
        return -self.crf.log_likelihood(scores, tags, mask).sum() / mask.sum()

    @torch.no_grad()
    def tag(self, codes: Sequence[Code]) -> list[list[int]]:
        """Predict the tag of each word."""
        return self.crf.decode(*self._scores(codes))

    def _scores(self, codes: Sequence[Code]) -> tuple[Tensor, Tensor]:
        scores = self.output(self.dropout(self.vectors(codes)[1]))
        return scores, present([len(code.words) for code in codes], scores.device)

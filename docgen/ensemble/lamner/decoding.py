"""The translator in the form that greedy and beam search take, with retrieval fusion."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from docgen.ensemble.hub.writer import Writer
from docgen.ensemble.lamner.batches import Numbers
from docgen.ensemble.lamner.translator import Reading, Translator
from docgen.ensemble.lamner.vocabulary import END, START, Vocabulary
from docgen.ensemble.stacked.rules import Rule


class Voice(NamedTuple):
    """Code that has a say in a summary: the method itself, or a neighbour."""

    words: Numbers
    weight: float


class Decoder(Writer):
    """A source is a method's voices, its own first. All sources have as many."""

    vocabulary: Any

    def __init__(self, translator: Translator, vocabulary: Vocabulary) -> None:
        """Wrap a translator, which writes in `vocabulary`."""
        super().__init__()
        self.translator, self.vocabulary = translator, vocabulary

    def open(self, sources: Sequence[Sequence[Voice]], copies: int = 1) -> "Chorus":
        """Encode some methods, and begin `copies` sentences for each."""
        return Chorus(self.translator, sources, copies)


class Chorus:
    """Decodes each voice along the same words, and takes the weighted mean of their softmaxes."""

    def __init__(
        self, translator: Translator, sources: Sequence[Sequence[Voice]], copies: int
    ) -> None:
        """Encode every voice."""
        self._translator = translator
        voices = zip(*sources, strict=True)
        self._readings = [translator.read([voice.words for voice in each]) for each in voices]
        weights = torch.tensor([[voice.weight for voice in source] for source in sources])
        self._shares = weights.to(self._readings[0].state).log().log_softmax(1)  # [row, voice]
        self._has_started = False
        if copies > 1:
            methods = torch.arange(len(sources), device=self._shares.device)
            self.keep(methods, methods[:, None].expand(-1, copies).flatten())

    def feed(self, tokens: Tensor) -> Tensor:
        """Append tokens [rows, n], and return the log-probabilities after each."""
        if not self._has_started:
            tokens = torch.cat([tokens.new_full((len(tokens), 1), START), tokens], 1)
            self._has_started = True
        return torch.stack([self.fused(self.step(words)[0]) for words in tokens.T], 1)

    def step(self, words: Tensor) -> tuple[Tensor, Tensor]:
        """Return the next word's log-probabilities [row, voice, word], and the own attention."""
        steps = [self._translator.step(words, each.state, each) for each in self._readings]
        logits, states, attention = zip(*steps, strict=True)
        self._set_states(states)
        return torch.stack(logits, 1).float().log_softmax(-1), attention[0]

    def fused(self, votes: Tensor) -> Tensor:
        """Turn the voices' log-probabilities into one distribution for each row."""
        return (votes + self._shares[..., None]).logsumexp(1)

    def reorder(self, rows: Tensor) -> None:
        """Let each row go on from another row of the same method."""
        self._set_states([reading.state[rows] for reading in self._readings])

    def keep(self, methods: Tensor, rows: Tensor) -> None:
        """Drop all but some rows."""
        self._readings = [Reading(*(part[rows] for part in each)) for each in self._readings]
        self._shares = self._shares[rows]

    def _set_states(self, states: Sequence[Tensor]) -> None:
        pairs = zip(self._readings, states, strict=True)
        self._readings = [reading._replace(state=state) for reading, state in pairs]


class OnlyWords(Rule):
    """Bars the special words but END. The others keep their probabilities, low as they may be."""

    def __call__(self, votes: Sequence[Tensor]) -> Tensor:
        """Return the one decoder's log-probabilities."""
        scores = votes[0].clone()
        scores[:, :END] = -1e9
        return scores

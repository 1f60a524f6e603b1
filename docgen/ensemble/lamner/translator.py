"""The encoder-decoder: a bidirectional GRU, and a GRU with Bahdanau's attention."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from docgen.ensemble.lamner.batches import (
    Numbers,
    both_ways,
    device_of,
    full_precision,
    padded,
    present,
)
from docgen.ensemble.lamner.vocabulary import PAD


class Shape(NamedTuple):
    """The sizes of a translator."""

    code_words: int
    summary_words: int
    embedding: int  # of a word of code
    hidden: int  # of the decoder, and of each direction of the encoder
    dropout: float


class Reading(NamedTuple):
    """What the encoder made of a batch of methods."""

    values: Tensor  # [method, word, 2 * hidden]
    keys: Tensor  # [method, word, attention]
    padding: Tensor  # [method, word]: 0, or minus infinity past the end
    state: Tensor  # [method, hidden]: the decoder's first

    def pooled(self) -> Tensor:
        """Return each method's largest value in every dimension."""
        return (self.values + self.padding[..., None]).amax(1)


class Translator(nn.Module):
    """Turns the numbers of code's words into those of a summary's."""

    def __init__(self, shape: Shape) -> None:
        """Build one with random weights."""
        super().__init__()
        self.shape = shape
        hidden, word, attention = shape.hidden, shape.hidden // 2, shape.hidden // 4
        self.dropout = nn.Dropout(shape.dropout)
        self.code_embedding = nn.Embedding(shape.code_words, shape.embedding)
        self.encoder = nn.GRU(shape.embedding, hidden, batch_first=True, bidirectional=True)
        self.bridge = nn.Linear(2 * hidden, hidden)
        self.key = nn.Linear(2 * hidden, attention)
        self.query = nn.Linear(hidden, attention, bias=False)
        self.energy = nn.Linear(attention, 1, bias=False)
        self.summary_embedding = nn.Embedding(shape.summary_words, word)
        self.decoder = nn.GRUCell(word + 2 * hidden, hidden)
        self.output = nn.Linear(hidden + word + 2 * hidden, shape.summary_words)

    def read(self, codes: Sequence[Numbers]) -> Reading:
        """Encode a batch of methods."""
        device, hidden, lengths = device_of(self), self.shape.hidden, list(map(len, codes))
        embedded = self.dropout(self.code_embedding(padded(codes, device)))
        values = both_ways(self.encoder, embedded, lengths)
        # Each direction's last state: at the last word going forwards, at the first going back.
        ends = padded([(length - 1, 0) for length in lengths], device)
        places = ends[..., None].expand(-1, -1, hidden).flatten(1)[:, None]
        state = self.bridge(values.gather(1, places)[:, 0]).tanh()
        keys = self.key(values)
        padding = present(lengths, device).float().log()
        return Reading(values.to(keys.dtype), keys, padding, state.float())

    def loss(self, codes: Sequence[Numbers], summaries: Sequence[Numbers]) -> Tensor:
        """Return the mean cross-entropy of summaries that run from START to END."""
        reading = self.read(codes)
        targets = padded(summaries, reading.state.device)
        state, states, inputs = reading.state, [], []
        for word in self.dropout(self.summary_embedding(targets[:, :-1])).unbind(1):
            state, given, _ = self._advance(word, state, reading)
            states.append(state)
            inputs.append(given)
        features = torch.cat([torch.stack(states, 1), torch.stack(inputs, 1)], -1)
        logits = self.output(self.dropout(features))
        return cross_entropy(logits.flatten(0, 1), targets[:, 1:].flatten(), ignore_index=PAD)

    def step(self, words: Tensor, state: Tensor, reading: Reading) -> tuple[Tensor, Tensor, Tensor]:
        """Read a word for each row. Return the next one's logits, the state and the attention."""
        state, given, attention = self._advance(self.summary_embedding(words), state, reading)
        return self.output(torch.cat([state, given], -1)), state, attention

    def _advance(
        self, word: Tensor, state: Tensor, reading: Reading
    ) -> tuple[Tensor, Tensor, Tensor]:
        energies = self.energy((reading.keys + self.query(state).unsqueeze(1)).tanh())
        attention = (energies.squeeze(-1) + reading.padding).softmax(-1)  # [row, code word]
        context = torch.bmm(attention.unsqueeze(1), reading.values).squeeze(1)
        with full_precision(state.device):
            given = torch.cat([word, context.float()], -1)
            return self.decoder(given, state), given, attention

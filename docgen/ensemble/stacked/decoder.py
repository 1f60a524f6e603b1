"""The Transformer decoder that is added to GraphCodeBERT, with a key/value cache.

Its layers have RoBERTa's shape, so that they can start from the encoder's weights. A copy head
raises the logits of the words that the code spells, which a short training would not learn.
"""

from typing import Any, NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

POSITIONS = 128
COPY_FORMS = (str.lower, str.capitalize)  # in which a piece of a name can become a word

_PACE = 3.0
_COPY_STRENGTH = 6.0


class _Fresh(nn.Linear):
    """A layer without pretrained weights. Its scale lets Adam move it `_PACE` times as fast."""

    def reset_parameters(self) -> None:
        """Start as RoBERTa's own layers did."""
        nn.init.normal_(self.weight, std=self.in_features**-0.5 / 2 / _PACE)
        nn.init.zeros_(self.bias)

    def forward(self, input: Tensor) -> Tensor:
        """Project."""
        return super().forward(input) * _PACE


class Memory(NamedTuple):
    """What the decoder needs of the encoded methods, once for each however many rows it has."""

    present: Tensor  # [methods, source]
    words: Tensor  # [methods, source * forms]: the token that copying gives, or -1
    copy_keys: Tensor  # [methods, source, width]
    layers: list[Tensor]  # keys and values: [2, methods, heads, source, head width]

    def select(self, methods: Tensor) -> "Memory":
        """Keep some methods."""
        layers = [layer[:, methods] for layer in self.layers]
        return Memory(self.present[methods], self.words[methods], self.copy_keys[methods], layers)


class Layer(nn.Module):
    """Attention to the sentence so far, attention to the code, and a feed-forward block."""

    def __init__(self, config: Any) -> None:
        """`config` is the encoder's."""
        super().__init__()
        width, inner, eps = config.hidden_size, config.intermediate_size, config.layer_norm_eps
        self._heads = config.num_attention_heads
        self.own, self.own_out = nn.Linear(width, 3 * width), nn.Linear(width, width)
        self.query, self.code_out = _Fresh(width, width), _Fresh(width, width)
        self.code = nn.Linear(width, 2 * width)
        self.up, self.down = nn.Linear(width, inner), nn.Linear(inner, width)
        self.own_norm, self.out_norm = nn.LayerNorm(width, eps), nn.LayerNorm(width, eps)
        self.dropout = nn.Dropout(config.hidden_dropout_prob)

    def start_from(self, layer: Any) -> None:
        """Take the weights of one of RoBERTa's layers."""
        heads, out = layer.attention.self, layer.attention.output
        parts = [part.state_dict() for part in (heads.query, heads.key, heads.value)]
        self.own.load_state_dict({k: torch.cat([part[k] for part in parts]) for k in parts[0]})
        for ours, theirs in (
            (self.own_out, out.dense),
            (self.own_norm, out.LayerNorm),
            (self.up, layer.intermediate.dense),
            (self.down, layer.output.dense),
            (self.out_norm, layer.output.LayerNorm),
        ):
            ours.load_state_dict(theirs.state_dict())

    def split(self, states: Tensor, parts: int) -> Tensor:
        """Reshape [rows, n, parts * width] as [parts, rows, heads, n, head width]."""
        return torch.unflatten(states, 2, (parts, self._heads, -1)).permute(2, 0, 3, 1, 4)

    def forward(
        self, states: Tensor, past: Tensor | None, code: Tensor, present: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Return the new states [rows, n, width], and the sentence's keys and values."""
        projected = self.split(self.own(states), 3)
        own, visible = projected[1:], None
        if past is not None:
            own = torch.cat([past, own], 3)
            if states.size(1) > 1:
                visible = present.new_ones(states.size(1), own.size(3)).tril(past.size(3))
        seen = functional.scaled_dot_product_attention(
            projected[0], own[0], own[1], visible, is_causal=past is None
        )
        states = self.own_norm(states + self.dropout(self.own_out(seen.transpose(1, 2).flatten(2))))
        # All the rows of a method ask together, so that its keys are never repeated.
        queries = self.query(states).reshape(len(present), -1, states.size(2))
        seen = functional.scaled_dot_product_attention(
            self.split(queries, 1)[0], code[0], code[1], present[:, None, None, :]
        )
        states = states + self.dropout(self.code_out(seen.transpose(1, 2).reshape(states.shape)))
        fed = self.down(functional.gelu(self.up(states)))
        return self.out_norm(states + self.dropout(fed)), own


class Decoder(nn.Module):
    """Embeddings, layers, and a head of two linear maps, the second tied to the embeddings."""

    words: Tensor  # [encoder's vocabulary, forms]: the token that copying a piece gives, or -1

    def __init__(self, config: Any, vocabulary_size: int, layers: int) -> None:
        """`config` is the encoder's, and the vocabulary is the partner's."""
        super().__init__()
        width = config.hidden_size
        self.tokens = nn.Embedding(vocabulary_size, width)
        self.positions = nn.Embedding(POSITIONS, width)
        self.start = nn.Parameter(torch.zeros(width))
        self.norm = nn.LayerNorm(width, config.layer_norm_eps)
        self.code_norm = nn.LayerNorm(width, config.layer_norm_eps)
        self.dropout = nn.Dropout(config.hidden_dropout_prob)
        self.layers = nn.ModuleList(Layer(config) for _ in range(layers))
        self.dense = _Fresh(width, width)
        self.bias = nn.Parameter(torch.zeros(vocabulary_size))
        self.copy_query, self.copy_key = _Fresh(width, width), _Fresh(width, width)
        self.copy_gate = _Fresh(width, len(COPY_FORMS))
        self.register_buffer("words", torch.full((config.vocab_size, len(COPY_FORMS)), -1))

    def remember(self, states: Tensor, ids: Tensor, present: Tensor) -> Memory:
        """Project the encoder's states [methods, source, width], once for all the steps."""
        states = self.code_norm(states)
        layers: Any = self.layers
        projected = [layer.split(layer.code(states), 2) for layer in layers]
        return Memory(present, self.words[ids].flatten(1), self.copy_key(states), projected)

    def forward(
        self, tokens: Tensor, memory: Memory, past: list[Tensor]
    ) -> tuple[Tensor, list[Tensor], Tensor]:
        """Return the logits, the cache, and the copy head's attention [methods, n, source]."""
        states = self.tokens(tokens)
        if not past:
            states = torch.cat([self.start.expand(len(tokens), 1, -1), states], 1)
        offset = past[0].size(3) if past else 0
        places = torch.arange(offset, offset + states.size(1), device=tokens.device)
        states = self.dropout(self.norm(states + self.positions(places.clamp(max=POSITIONS - 1))))
        cache = []
        for n, (layer, code) in enumerate(zip(self.layers, memory.layers, strict=True)):
            states, own = layer(states, past[n] if past else None, code, memory.present)
            cache.append(own)
        grouped = states.reshape(len(memory.present), -1, states.size(2))
        logits, attention = self._head(grouped, memory)
        return logits.reshape(*states.shape[:2], -1), cache, attention

    def _head(self, states: Tensor, memory: Memory) -> tuple[Tensor, Tensor]:
        logits = functional.linear(self.dense(states).tanh(), self.tokens.weight, self.bias).float()
        scores = self.copy_query(states) @ memory.copy_keys.transpose(1, 2) / states.size(2) ** 0.5
        attention = scores.float().masked_fill(~memory.present[:, None], -torch.inf).softmax(-1)
        strength = _COPY_STRENGTH * functional.softplus(self.copy_gate(states).float())
        words = memory.words[:, None].expand(-1, states.size(1), -1)
        bonus = (attention[..., None] * strength[:, :, None]).flatten(2) * (words >= 0)
        return logits.scatter_add(2, words.clamp(min=0), bonus), attention

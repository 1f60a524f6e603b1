"""GraphCodeBERT with its added decoder.

The encoder keeps its own tokenizer and weights. Only the decoder has the partner's vocabulary.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
import transformers
from torch import Tensor

from docgen.ensemble import networks
from docgen.ensemble.hub import checkpoint
from docgen.ensemble.hub.vocabulary import Vocabulary
from docgen.ensemble.hub.writer import Cursor, Writer
from docgen.ensemble.stacked.decoder import Decoder, Memory
from docgen.ensemble.stacked.graph_input import Graph, GraphBatch, GraphReader
from docgen.errors import DocgenError

KIND = "graph"

_BLOCKED = -1e4  # added to a score; finite in every float type


class Sizes(NamedTuple):
    """The defaults are GraphCodeBERT's, and the thesis's."""

    code_tokens: int = 256
    nodes: int = 64
    layers: int = 6


class GraphWriter(Writer):
    """A RoBERTa encoder that reads code with its data flow, and a decoder."""

    def __init__(
        self, encoder: Any, tokenizer: Any, decoder: Decoder, vocabulary: Vocabulary, sizes: Sizes
    ) -> None:
        """Join the two halves, each with its tokens."""
        super().__init__()
        config = encoder.config
        room = config.max_position_embeddings - config.pad_token_id - 1
        self.sizes = sizes._replace(code_tokens=max(3, min(sizes.code_tokens, room)))
        self.encoder: Any = encoder
        self.decoder = decoder
        self.vocabulary = vocabulary
        self.read: GraphReader = GraphReader(tokenizer, self.sizes.code_tokens, sizes.nodes)
        self.eval()

    @classmethod
    def on(cls, folder: Path, vocabulary: Vocabulary, sizes: Sizes) -> "GraphWriter":
        """Build an untrained writer on the pretrained encoder in a folder."""
        config = checkpoint.read_config(folder)
        if config.model_type != "roberta":
            raise DocgenError(
                f"{folder} holds a {config.model_type} model. The graph encoder must be a "
                "RoBERTa, such as microsoft/graphcodebert-base or FacebookAI/roberta-base"
            )
        architecture = transformers.RobertaModel
        encoder = checkpoint.read_model(folder, config, architecture, add_pooling_layer=False)
        decoder = Decoder(config, vocabulary.size, sizes.layers)
        return cls(encoder, checkpoint.read_tokenizer(folder), decoder, vocabulary, sizes)

    @classmethod
    def load(cls, folder: Path) -> "GraphWriter":
        """Read what `save` left. Neither the base nor the partner is needed."""
        stored, weights = networks.read(folder, KIND)
        tokenizer = checkpoint.read_tokenizer(folder / "code")
        partner = checkpoint.read_tokenizer(folder / "summary")
        config = checkpoint.read_config(folder / "code")
        with torch.device("meta"):  # random weights would take longer than the loading
            decoder = Decoder(config, stored["size"], stored["sizes"]["layers"])
        decoder.load_state_dict(_part(weights, "decoder."), assign=True)
        encoder = checkpoint.build(
            transformers.RobertaModel, config, _part(weights, "encoder."), add_pooling_layer=False
        )
        vocabulary = Vocabulary(partner, stored["size"], stored["ends"])
        return cls(encoder, tokenizer, decoder, vocabulary, Sizes(**stored["sizes"]))

    def save(self, folder: Path) -> None:
        """Write the weights, and both tokenizers."""
        checkpoint.write(folder / "code", self.read.tokenizer, self.encoder.config)
        checkpoint.write(folder / "summary", self.vocabulary.tokenizer)
        words = {"size": self.vocabulary.size, "ends": self.vocabulary.ends}
        networks.save(folder, KIND, {"sizes": self.sizes._asdict(), **words}, self)

    def freeze(self, layers: int) -> None:
        """Keep training off the encoder's embeddings and its lowest layers."""
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:layers].requires_grad_(False)

    def encode(self, batch: GraphBatch) -> Tensor:
        """Return the encoder's states [batch, code + node, width]."""
        pad = self.encoder.config.pad_token_id
        pieces = self.encoder.get_input_embeddings()(batch.ids.masked_fill(batch.ids < 0, pad))
        sources = batch.sources().to(pieces.dtype)
        nodes = (sources / sources.sum(2, keepdim=True).clamp(min=1)) @ pieces
        # RoBERTa counts from just after its padding id, which leaves position 0 for the nodes.
        places = (batch.ids >= 0).cumsum(1) * (batch.ids >= 0) + pad
        states: Tensor = self.encoder(
            inputs_embeds=torch.cat([pieces, nodes.to(pieces.dtype)], 1),
            position_ids=torch.nn.functional.pad(places, (0, nodes.size(1))),
            attention_mask=(~batch.mask()[:, None]).to(pieces.dtype) * _BLOCKED,
        ).last_hidden_state
        return states

    def open(self, sources: Sequence[Graph], copies: int = 1) -> Cursor:
        """Encode some methods. Their rows share the result, so `copies` costs nothing."""
        return _Sentences(self.decoder, self._memory(sources))

    def attention(self, source: Graph, target: Sequence[int]) -> tuple[list[str], Tensor]:
        """Return the pieces, and the copy head's attention; a node's goes to its pieces."""
        written = torch.tensor([target[:-1]], dtype=torch.long, device=self.device)
        weights = self.decoder(written, self._memory([source]), [])[2][0]
        sources = GraphBatch.of([source], self.device).sources()[0].float()
        code, nodes = weights.split(sources.shape[::-1], 1)
        weights = code + nodes @ (sources / sources.sum(1, keepdim=True).clamp(min=1))
        tokens = self.read.tokenizer.batch_decode([[piece] for piece in source.ids])
        return [token.strip() for token in tokens], weights[:, : len(tokens)]

    def _memory(self, sources: Sequence[Graph]) -> Memory:
        batch = GraphBatch.of(sources, self.device)
        unknown = self.read.tokenizer.unk_token_id  # which every node is
        ids = torch.nn.functional.pad(batch.ids, (0, batch.spans.size(1)), value=-1)
        ids = ids.masked_fill(ids < 0, unknown)
        return self.decoder.remember(self.encode(batch), ids, batch.present())


def _part(weights: dict[str, Tensor], prefix: str) -> dict[str, Tensor]:
    return {k.removeprefix(prefix): t for k, t in weights.items() if k.startswith(prefix)}


class _Sentences:
    def __init__(self, decoder: Decoder, memory: Memory) -> None:
        self._decoder, self._memory = decoder, memory
        self._past: list[Tensor] = []

    def feed(self, tokens: Tensor) -> Tensor:
        """Append tokens, and return the logits after each."""
        logits, self._past, _ = self._decoder.forward(tokens, self._memory, self._past)
        return logits

    def reorder(self, rows: Tensor) -> None:
        """Let each row go on from another row of the same method."""
        self._past = [layer[:, rows] for layer in self._past]

    def keep(self, methods: Tensor, rows: Tensor) -> None:
        """Drop all but some methods."""
        self.reorder(rows)
        self._memory = self._memory.select(methods)

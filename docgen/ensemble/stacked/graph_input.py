"""GraphCodeBERT's input: `<s>`, the code's pieces, `</s>`, and a node for each variable."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from docgen.ensemble.hub.writer import on_device, padded
from docgen.source.dataflow import data_flow

_LONGEST_TOKEN = 120  # characters; a long string must not crowd out the code after it
_REMEMBERED_TOKENS = 200_000


@dataclass(frozen=True)
class Graph:
    """One method, ready for the encoder."""

    ids: list[int]
    spans: NDArray[np.int16]  # [node, 2]: the pieces that each node stands for
    edges: NDArray[np.int16]  # [edge, 2]: a node, and one that its value comes from

    def __len__(self) -> int:
        return len(self.ids) + len(self.spans)


class GraphReader:
    """Turns a method into at most `code_tokens` pieces and `nodes` nodes."""

    def __init__(self, tokenizer: Any, code_tokens: int, nodes: int) -> None:
        """`tokenizer` is the encoder's own."""
        self.tokenizer = tokenizer
        self._room, self._nodes = code_tokens - 2, nodes
        self._frame = tokenizer.cls_token_id, tokenizer.sep_token_id
        self._known: dict[str, list[int]] = {}

    def __call__(self, language: str, code: str) -> Graph:
        """Return the encoder's input for a method."""
        flow = data_flow(language, code, self._room)
        pieces = [self.pieces(" " * bool(n) + token) for n, token in enumerate(flow.tokens)]
        starts = list(accumulate(map(len, pieces), initial=1))
        edges = [edge for edge in flow.edges if starts[max(edge) + 1] <= self._room + 1]
        tokens = sorted({token for edge in edges for token in edge})[: self._nodes]
        nodes = {token: node for node, token in enumerate(tokens)}
        ids = [piece for token in pieces for piece in token][: self._room]
        return Graph(
            [self._frame[0], *ids, self._frame[1]],
            _pairs([(starts[token], starts[token + 1]) for token in tokens]),
            _pairs([(nodes[a], nodes[b]) for a, b in edges if a in nodes and b in nodes]),
        )

    def pieces(self, text: str) -> list[int]:
        """Return the encoder's ids for a token, in which `</s>` is only text."""
        text = text[:_LONGEST_TOKEN]
        if text not in self._known:
            if len(self._known) > _REMEMBERED_TOKENS:
                self._known.clear()
            backend = self.tokenizer.backend_tokenizer
            backend.encode_special_tokens = True
            self._known[text] = backend.encode(text, add_special_tokens=False).ids
        return self._known[text]


def _pairs(pairs: Sequence[tuple[int, int]]) -> NDArray[np.int16]:
    return np.array(pairs, np.int16).reshape(-1, 2)


class GraphBatch(NamedTuple):
    """Methods side by side: a block of code, then a block of nodes, each padded."""

    ids: Tensor  # [batch, code]; -1 pads
    spans: Tensor  # [batch, node, 2]; an empty span pads
    edges: Tensor  # [batch, node, node]

    @classmethod
    def of(cls, graphs: Sequence[Graph], device: torch.device) -> "GraphBatch":
        """Pad and send only the short lists. The square masks are built on the device."""
        width = -(-max(len(graph.spans) for graph in graphs) // 8) * 8
        spans = np.zeros((len(graphs), width, 2), np.int64)
        edges = np.zeros((len(graphs), width, width), np.bool_)
        for row, graph in enumerate(graphs):
            spans[row, : len(graph.spans)] = graph.spans
            edges[row, graph.edges[:, 0], graph.edges[:, 1]] = True
        ids = padded([graph.ids for graph in graphs], -1, 8)
        return cls(*(on_device(array, device) for array in (ids, spans, edges)))

    def sources(self) -> Tensor:
        """Return [batch, node, code]: whether a node stands for a piece."""
        places = torch.arange(self.ids.size(1), device=self.ids.device)
        return (self.spans[..., :1] <= places) & (places < self.spans[..., 1:])

    def present(self) -> Tensor:
        """Return [batch, code + node]: whether a place is no padding."""
        return torch.cat([self.ids >= 0, self.spans[..., 1] > 0], 1)

    def mask(self) -> Tensor:
        """Return the graph-guided mask [batch, query, key].

        Code sees code. `<s>` and `</s>` see everything. A node and its pieces see each other.
        A node sees itself and the nodes that its value comes from.
        """
        code, sources, present = self.ids >= 0, self.sources(), self.present()
        from_code = torch.cat([code[:, :, None] & code[:, None, :], sources.transpose(1, 2)], 2)
        mask = torch.cat([from_code, torch.cat([sources, self.edges], 2)], 1)
        places = torch.arange(mask.size(1), device=mask.device)
        special = (places == 0) | (places == code.sum(1, keepdim=True) - 1)
        return mask | (special[:, :, None] & present[:, None, :]) | (places[:, None] == places)

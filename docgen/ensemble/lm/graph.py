"""A Llama checkpoint and a LoRA adapter, turned into an 8-bit ONNX graph without torch."""

import json
from pathlib import Path

import numpy as np
from onnx import TensorProto

from docgen.ensemble.lm.llama import Shape, shape_of
from docgen.ensemble.lm.nodes import Graph, Rounded
from docgen.ensemble.lm.weights import BLOCK, Weights
from docgen.errors import DocgenError

POSITIONS = 512  # more than the longest prompt and sentence

_PARTS = "reading", "rows"


def build(checkpoint: Path, adapter: Path | None, folder: Path) -> None:
    """Write all that `Session` loads into `folder`.

    The graph takes the embeddings [tokens, width] of two parts, and their `sizes`: a `reading` of
    one text, and one token for each of some `rows`. Each part has its last positions, and per layer
    a key and a value cache, which it extends in place. Logits come back for the tokens to `keep`.
    """
    shape = shape_of(checkpoint)
    if shape.width % BLOCK:
        raise DocgenError(
            f"the width of {checkpoint} is no multiple of {BLOCK}; make it a `hub` member"
        )
    weights = Weights(checkpoint, adapter, shape.width)
    np.save(folder / "embeddings.npy", weights.embeddings().astype(np.float16))
    caches = shape.layers, shape.key_heads, shape.head_size
    (folder / "shape.json").write_text(json.dumps(caches), "utf-8")
    with (folder / "weights.bin").open("wb") as data:
        _probe(Graph(data), folder / "probe.onnx")
        _Decoder(Graph(data), weights, shape).save(folder / "model.onnx")


def _probe(graph: Graph, file: Path) -> None:
    """Write a product with the largest weights, which gives ones for the largest levels."""
    levels = graph.input("levels", TensorProto.UINT8, "tokens", BLOCK)
    x = Rounded(levels, graph.literal(1 / 127, np.float32))
    graph.linear(x, np.full((BLOCK, BLOCK), 1 / BLOCK, np.float32))
    graph.save(file, "ones", "tokens", BLOCK)


class _Decoder:
    """Adds the layers to a graph. Only attention tells the two parts apart."""

    def __init__(self, graph: Graph, weights: Weights, shape: Shape) -> None:
        self._graph, self._weights, self._shape = graph, weights, shape
        self._norm = shape.width, shape.epsilon
        head, theta = shape.head_size, shape.theta
        angles = np.outer(np.arange(POSITIONS), theta ** (-np.arange(0, head, 2) / head))
        self._rotary = [graph.constant(f(angles).astype(np.float32)) for f in (np.cos, np.sin)]

    def save(self, file: Path) -> None:
        graph, shape = self._graph, self._shape
        x = graph.input("embeddings", TensorProto.FLOAT, "tokens", shape.width)
        keep = graph.input("keep", TensorProto.INT64, "kept")
        graph.input("sizes", TensorProto.INT64, len(_PARTS))
        for part in _PARTS:
            graph.input(f"{part}_last", TensorProto.INT32, part)
            graph.input(f"{part}_longest", TensorProto.INT32)
        for layer in range(shape.layers):
            qkv, out = self._weights.attention(layer, shape.head_size)
            attended = self._attended(graph.linear(graph.normed(x, *self._norm), qkv), layer)
            if layer == shape.layers - 1:  # from here on: [kept, width]
                x, attended = (graph.op("Gather", [t, keep], axis=0) for t in (x, attended))
            x = graph.op("Add", [x, graph.linear(graph.rounded(attended), out)])
            x = graph.op("Add", [x, self._fed_forward(x, layer)])
        output = "model.embed_tokens" if shape.is_tied else "lm_head"
        graph.linear(graph.normed(x, *self._norm), self._weights.output(output))
        graph.save(file, "logits", "kept", shape.vocabulary)

    def _attended(self, packed: str, layer: int) -> str:
        graph, shape = self._graph, self._shape
        rows = f"rows{layer}"
        reading = graph.op("Split", [packed, "sizes"], [rows], axis=0)
        results = []
        # The operator takes [batch, length, channels]: one long text, or many of one token.
        for part, tokens, new_axis in zip(_PARTS, (reading, rows), (0, 1), strict=True):
            axis = graph.literal([new_axis], np.int64)
            cache = part, shape.key_heads, "room", shape.head_size
            names = f"key{layer}", f"value{layer}"
            inputs = [graph.op("Unsqueeze", [tokens, axis]), "", ""]
            inputs += [graph.input(f"{part}_past_{n}", TensorProto.FLOAT, *cache) for n in names]
            attended = graph.op(
                "GroupQueryAttention",
                [*inputs, f"{part}_last", f"{part}_longest", *self._rotary],
                [graph.output(f"{part}_{name}", *cache) for name in names],
                num_heads=shape.heads,
                kv_num_heads=shape.key_heads,
                do_rotary=1,
            )
            results.append(graph.op("Squeeze", [attended, axis]))
        return graph.op("Concat", results, axis=0)

    def _fed_forward(self, x: str, layer: int) -> str:
        graph, (gate, up, mixer, down) = self._graph, self._weights.feed_forward(layer)
        normed = graph.normed(x, *self._norm)
        opened = graph.op("QuickGelu", [graph.linear(normed, gate)], alpha=1.0)
        inner = graph.op("Mul", [opened, graph.linear(normed, up)])  # SwiGLU
        return graph.linear(graph.rounded(graph.mixed(inner, len(gate), mixer)), down)

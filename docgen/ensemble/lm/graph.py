"""A Llama checkpoint and a LoRA adapter, turned into an 8-bit ONNX graph without torch."""

import json
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from docgen.ensemble.lm.weights import BLOCK, Array, Weights
from docgen.errors import DocgenError

POSITIONS = 512  # more than the longest prompt and sentence

_PAGE = 1 << 12  # weights that start on a page are mapped, not copied
# A normed, rotated stream is close to a standard normal, so one fixed step serves every token.
# A step that depended on the batch would make a method's comment depend on its neighbours.
_STEP = np.float32(4.5 / 127)
_CONTRIBUTED = ("MatMulNBits", "MatMulIntegerToFloat", "GroupQueryAttention", "QuickGelu")


class _Graph:
    """Collects nodes, and streams their weights to a file."""

    def __init__(self, data: BinaryIO) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants = [
            numpy_helper.from_array(np.array(_STEP), "step"),
            numpy_helper.from_array(np.array(128, np.uint8), "zero"),
        ]
        self._data = data

    def constant(self, array: Array) -> str:
        name, offset = f"w{len(self.constants)}", -(-self._data.tell() // _PAGE) * _PAGE
        self._data.seek(offset)
        self._data.write(np.ascontiguousarray(array).data)
        kind = helper.np_dtype_to_tensor_dtype(array.dtype)
        tensor = TensorProto(name=name, data_type=kind, dims=array.shape)
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in (
            ("location", "weights.bin"),
            ("offset", offset),
            ("length", array.nbytes),
        ):
            tensor.external_data.add(key=key, value=str(value))
        self.constants.append(tensor)
        return name

    def op(
        self, kind: str, inputs: list[str], more: tuple[str, ...] = (), **attributes: Any
    ) -> str:
        """Add a node and return its first output; `more` names the others."""
        name = f"t{len(self.nodes)}"
        domain = "com.microsoft" if kind in _CONTRIBUTED else ""
        self.nodes.append(
            helper.make_node(kind, inputs, [name, *more], domain=domain, **attributes)
        )
        return name

    def normed(self, x: str, width: int, epsilon: float) -> str:
        """Scale each position to unit root mean square, and round it to 8 bits."""
        ones = self.constant(np.ones(width, np.float32))
        unit = self.op("SimplifiedLayerNormalization", [x, ones], epsilon=epsilon, axis=-1)
        return self.op("QuantizeLinear", [unit, "step", "zero"])

    def integer_linear(self, normed: str, weight: Array) -> str:
        """Multiply by `weight` [out, in] in integers throughout: over twice as fast as blocks."""
        scales = np.maximum(np.maximum(weight.max(1), -weight.min(1)), 1e-12) / 127
        weight /= scales[:, None]
        levels = self.constant(np.rint(weight, out=weight).astype(np.int8).T)
        return self.op(
            "MatMulIntegerToFloat", [normed, levels, "step", self.constant(scales), "zero"]
        )

    def block_linear(self, x: str, weight: Array) -> str:
        """Multiply by `weight` [out, in], with a scale for each block, as outliers require."""
        rows, columns = weight.shape
        blocks = weight.reshape(rows, columns // BLOCK, BLOCK)
        scales = np.maximum(np.maximum(blocks.max(2), -blocks.min(2)), 1e-12) / 127
        levels = blocks / scales[..., None]
        levels += 128.5
        inputs = [x, self.constant(levels.astype(np.uint8)), self.constant(scales)]
        return self.op(
            "MatMulNBits", inputs, K=columns, N=rows, bits=8, block_size=BLOCK, accuracy_level=4
        )


def build(checkpoint: Path, adapter: Path | None, folder: Path) -> None:
    """Write `model.onnx`, `weights.bin`, `embeddings.npy` and `shape.json` into `folder`.

    The graph takes embeddings [batch, length, width], each row's last position, the positions
    to return logits for, and per layer a key and a value cache, which it extends in place.
    """
    config = json.loads((checkpoint / "config.json").read_text("utf-8"))
    if config.get("model_type") != "llama" or config["hidden_size"] % BLOCK:
        raise DocgenError(
            f"{checkpoint} is not a Llama-style model such as SmolLM2; make it a `hub` member"
        )
    weights = Weights(checkpoint, adapter, config["hidden_size"])
    head = config["hidden_size"] // config["num_attention_heads"]
    layers, heads = config["num_hidden_layers"], config["num_key_value_heads"]
    np.save(folder / "embeddings.npy", weights.embeddings().astype(np.float16))
    (folder / "shape.json").write_text(json.dumps([layers, heads, head]), "utf-8")
    with (folder / "weights.bin").open("wb") as data:
        graph = _Graph(data)
        _decoder(graph, weights, config, head)

    def declare(name: str, kind: int, *shape: int | str) -> onnx.ValueInfoProto:
        return helper.make_tensor_value_info(name, kind, shape)

    caches = [f"{part}{layer}" for layer in range(layers) for part in ("key", "value")]
    cache_shape: list[int | str] = ["batch", heads, "room", head]
    inputs = [
        declare("embeddings", TensorProto.FLOAT, "batch", "length", config["hidden_size"]),
        declare("last", TensorProto.INT32, "batch"),
        declare("longest", TensorProto.INT32),
        declare("keep", TensorProto.INT64, "kept"),
        *(declare(f"past_{name}", TensorProto.FLOAT, *cache_shape) for name in caches),
    ]
    outputs = [
        declare("logits", TensorProto.FLOAT, "batch", "kept", config["vocab_size"]),
        *(declare(name, TensorProto.FLOAT, *cache_shape) for name in caches),
    ]
    whole = helper.make_graph(graph.nodes, "llama", inputs, outputs, graph.constants)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(whole, opset_imports=versions, ir_version=10)
    (folder / "model.onnx").write_bytes(model.SerializeToString())


def _decoder(graph: _Graph, weights: Weights, config: dict[str, Any], head: int) -> None:
    norm = config["hidden_size"], config["rms_norm_eps"]
    theta = config.get("rope_theta") or config["rope_parameters"]["rope_theta"]
    angles = np.outer(np.arange(POSITIONS), theta ** (-np.arange(0, head, 2) / head))
    rotary = [graph.constant(turn(angles).astype(np.float32)) for turn in (np.cos, np.sin)]
    x = "embeddings"  # [batch, length, width]
    for layer in range(config["num_hidden_layers"]):
        at, caches = f"model.layers.{layer}", (f"key{layer}", f"value{layer}")
        qkv = weights.reading(f"{at}.input_layernorm", *(f"{at}.self_attn.{p}_proj" for p in "qkv"))
        packed = graph.integer_linear(graph.normed(x, *norm), qkv)
        attended = graph.op(
            "GroupQueryAttention",
            [packed, "", "", *(f"past_{name}" for name in caches), "last", "longest", *rotary],
            caches,
            num_heads=config["num_attention_heads"],
            kv_num_heads=config["num_key_value_heads"],
            do_rotary=1,
        )
        if layer == config["num_hidden_layers"] - 1:  # from here on: [batch, kept, width]
            x, attended = (graph.op("Gather", [t, "keep"], axis=1) for t in (x, attended))
        x = graph.op(
            "Add", [x, graph.block_linear(attended, weights.writing(f"{at}.self_attn.o_proj"))]
        )
        h = graph.normed(x, *norm)
        gate, up = (
            graph.integer_linear(
                h, weights.reading(f"{at}.post_attention_layernorm", f"{at}.mlp.{part}_proj")
            )
            for part in ("gate", "up")
        )
        h = graph.op("Mul", [graph.op("QuickGelu", [gate], alpha=1.0), up])  # SwiGLU
        x = graph.op("Add", [x, graph.block_linear(h, weights.writing(f"{at}.mlp.down_proj"))])
    output = "model.embed_tokens" if config.get("tie_word_embeddings") else "lm_head"
    graph.integer_linear(graph.normed(x, *norm), weights.reading("model.norm", output))
    graph.nodes[-1].output[0] = "logits"

"""A Llama checkpoint and a LoRA adapter, turned into an 8-bit ONNX graph without torch."""

import json
from pathlib import Path
from typing import Any, BinaryIO

import ml_dtypes  # noqa: F401  (teaches NumPy the bfloat16 that the checkpoints use)
import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper
from safetensors import safe_open

from docgen.errors import DocgenError

POSITIONS = 512  # more than the longest prompt and sentence

_BLOCK = 64  # weights that share a scale; 32 is hardly more exact, and slower
_PAGE = 1 << 16  # weights that start on a page are mapped, not copied

Array = NDArray[Any]


class _Weights:
    """The checkpoint's tensors in float32, one at a time, with the adapter merged in."""

    def __init__(self, checkpoint: Path, adapter: Path | None) -> None:
        self._checkpoint = checkpoint / "model.safetensors"
        self._lora: dict[str, Array] = {}
        if adapter:
            with safe_open(adapter, "numpy") as file:
                self._lora = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118

    def __getitem__(self, module: str) -> Array:
        # Opened anew each time, so that the pages of earlier tensors leave the process.
        with safe_open(self._checkpoint, "numpy") as file:
            weight: Array = file.get_tensor(f"{module}.weight").astype(np.float32)
        if (down := self._lora.get(f"{module}.lora_A.weight")) is not None:
            up = self._lora[f"{module}.lora_B.weight"]
            if (len(up), down.shape[1]) != weight.shape:
                raise DocgenError("the preset's adapter was trained for another model")
            weight += up.astype(np.float32) @ down.astype(np.float32)
        return weight


class _Graph:
    """Collects nodes, and streams their weights to a file."""

    def __init__(self, data: BinaryIO) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[onnx.TensorProto] = []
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
        domain = (
            "com.microsoft" if kind in ("MatMulNBits", "GroupQueryAttention", "QuickGelu") else ""
        )
        self.nodes.append(
            helper.make_node(kind, inputs, [name, *more], domain=domain, **attributes)
        )
        return name

    def linear(self, x: str, weight: Array) -> str:
        """Multiply by `weight` [out, in], stored in 8 bits with a scale for each block."""
        rows, columns = weight.shape
        blocks = weight.reshape(rows, columns // _BLOCK, _BLOCK)
        scales = np.maximum(np.maximum(blocks.max(2), -blocks.min(2)), 1e-12) / 127
        levels = blocks / scales[..., None]
        levels += 128.5
        inputs = [x, self.constant(levels.astype(np.uint8)), self.constant(scales)]
        return self.op(
            "MatMulNBits", inputs, K=columns, N=rows, bits=8, block_size=_BLOCK, accuracy_level=4
        )


def build(checkpoint: Path, adapter: Path | None, folder: Path) -> None:
    """Write `model.onnx`, `weights.bin`, `embeddings.npy` and `shape.json` into `folder`.

    The graph takes embeddings [batch, length, width], each row's last position, the positions
    to return logits for, and per layer a key and a value cache, which it extends in place.
    """
    config = json.loads((checkpoint / "config.json").read_text("utf-8"))
    if config.get("model_type") != "llama" or config["hidden_size"] % _BLOCK:
        raise DocgenError(f"{checkpoint} is not a Llama-style model such as SmolLM2")
    weights = _Weights(checkpoint, adapter)
    head = config["hidden_size"] // config["num_attention_heads"]
    layers, heads = config["num_hidden_layers"], config["num_key_value_heads"]
    np.save(folder / "embeddings.npy", weights["model.embed_tokens"].astype(np.float16))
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


def _decoder(graph: _Graph, weights: _Weights, config: dict[str, Any], head: int) -> None:
    def normed(x: str, module: str) -> str:
        scale = graph.constant(weights[module])
        return graph.op(
            "SimplifiedLayerNormalization", [x, scale], epsilon=config["rms_norm_eps"], axis=-1
        )

    theta = config.get("rope_theta") or config["rope_parameters"]["rope_theta"]
    angles = np.outer(np.arange(POSITIONS), theta ** (-np.arange(0, head, 2) / head))
    rotary = [graph.constant(turn(angles).astype(np.float32)) for turn in (np.cos, np.sin)]
    x = "embeddings"  # [batch, length, width]
    for layer in range(config["num_hidden_layers"]):
        at, caches = f"model.layers.{layer}", (f"key{layer}", f"value{layer}")
        qkv = np.concatenate([weights[f"{at}.self_attn.{part}_proj"] for part in "qkv"])
        packed = graph.linear(normed(x, f"{at}.input_layernorm"), qkv)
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
        x = graph.op("Add", [x, graph.linear(attended, weights[f"{at}.self_attn.o_proj"])])
        h = normed(x, f"{at}.post_attention_layernorm")
        gate = graph.op("QuickGelu", [graph.linear(h, weights[f"{at}.mlp.gate_proj"])], alpha=1.0)
        h = graph.op("Mul", [gate, graph.linear(h, weights[f"{at}.mlp.up_proj"])])
        x = graph.op("Add", [x, graph.linear(h, weights[f"{at}.mlp.down_proj"])])
    output = weights["model.embed_tokens" if config.get("tie_word_embeddings") else "lm_head"]
    graph.linear(normed(x, "model.norm"), output)
    graph.nodes[-1].output[0] = "logits"

"""The sizes of a Llama checkpoint, if it is of the plain kind that both engines compute."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from docgen.errors import DocgenError

# Any other value of these would need arithmetic that the engines lack.
_PLAIN = {
    "model_type": "llama",
    "hidden_act": "silu",
    "attention_bias": False,
    "mlp_bias": False,
    "rope_type": "default",
}


class Shape(NamedTuple):
    """What config.json says of the network."""

    layers: int
    width: int
    heads: int
    key_heads: int
    head_size: int
    vocabulary: int
    epsilon: float  # of the norms
    theta: float  # of the rotary embedding
    is_tied: bool  # the embeddings are also the output matrix


def shape_of(checkpoint: Path) -> Shape:
    """Read the config in a folder."""
    try:
        return _shape(json.loads((checkpoint / "config.json").read_bytes()))
    except (ValueError, KeyError) as error:
        cause = f"its config lacks {error}" if isinstance(error, KeyError) else error
        raise DocgenError(
            f"{checkpoint} is not a Llama-style model such as SmolLM2 ({cause}). "
            'With the torch extra, a member of the kind "hub" runs other models'
        ) from error


def _shape(config: dict[str, Any]) -> Shape:
    rope = config.get("rope_parameters") or config.get("rope_scaling") or {}
    config = {"model_type": None, "rope_type": rope.get("type", "default"), **config, **rope}
    for key, value in _PLAIN.items():
        if config.get(key, value) != value:
            raise ValueError(f"its {key} is {config[key]}")
    width, heads = config["hidden_size"], config["num_attention_heads"]
    return Shape(  # with transformers' defaults
        config["num_hidden_layers"],
        width,
        heads,
        config.get("num_key_value_heads") or heads,
        config.get("head_dim") or width // heads,
        config["vocab_size"],
        config.get("rms_norm_eps", 1e-6),
        config.get("rope_theta") or 10_000.0,
        config.get("tie_word_embeddings", False),
    )

"""A seeded Llama checkpoint that is small enough to build in a test."""

import json

import ml_dtypes
import numpy as np
from safetensors.numpy import save_file

WIDTH, INNER, LAYERS, VOCABULARY = 192, 256, 2, 256
CONFIG = {
    "architectures": ["LlamaForCausalLM"],
    "model_type": "llama",
    "hidden_size": WIDTH,
    "intermediate_size": INNER,
    "num_hidden_layers": LAYERS,
    "num_attention_heads": 6,
    "num_key_value_heads": 2,
    "vocab_size": VOCABULARY,
    "rms_norm_eps": 1e-5,
    "rope_theta": 100000,
    "max_position_embeddings": 512,
    "tie_word_embeddings": True,
}
SHAPES = {
    "self_attn.q_proj": (WIDTH, WIDTH),
    "self_attn.k_proj": (WIDTH // 3, WIDTH),
    "self_attn.v_proj": (WIDTH // 3, WIDTH),
    "self_attn.o_proj": (WIDTH, WIDTH),
    "mlp.gate_proj": (INNER, WIDTH),
    "mlp.up_proj": (INNER, WIDTH),
    "mlp.down_proj": (WIDTH, INNER),
}


def write_checkpoint(folder):
    chance = np.random.RandomState(1)
    tensors = {
        "model.embed_tokens.weight": chance.normal(0, 0.2, (VOCABULARY, WIDTH)),
        "model.norm.weight": chance.uniform(0.5, 1.5, WIDTH),
    }
    for layer in range(LAYERS):
        for module, shape in SHAPES.items():
            tensors[f"model.layers.{layer}.{module}.weight"] = chance.normal(0, 0.07, shape)
        for norm in ("input_layernorm", "post_attention_layernorm"):
            tensors[f"model.layers.{layer}.{norm}.weight"] = chance.uniform(0.5, 1.5, WIDTH)
    folder.mkdir(parents=True, exist_ok=True)
    halved = {name: value.astype(ml_dtypes.bfloat16) for name, value in tensors.items()}
    save_file(halved, folder / "model.safetensors", {"format": "pt"})
    (folder / "config.json").write_text(json.dumps(CONFIG))
    (folder / "tokenizer.json").write_text(json.dumps(_byte_tokenizer()))
    return folder


def _byte_tokenizer():
    """A token for each byte, with the byte's value as its id."""
    shown = [*range(33, 127), *range(161, 173), *range(174, 256)]
    hidden = [byte for byte in range(256) if byte not in shown]
    vocabulary = {chr(b): b for b in shown} | {chr(256 + n): b for n, b in enumerate(hidden)}
    level = {
        "type": "ByteLevel",
        "add_prefix_space": False,
        "trim_offsets": True,
        "use_regex": True,
    }
    return {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": level,
        "decoder": level,
        "model": {"type": "BPE", "vocab": vocabulary, "merges": []},
    }


def write_preset(file, model, adapter=None):
    lines = [
        "[[members]]",
        'kind = "grammar"',
        "[[members]]",
        'kind = "model"',
        f"model = '{model}'",
    ]
    file.write_text("\n".join([*lines, f"adapter = '{adapter}'" if adapter else ""]))
    return file

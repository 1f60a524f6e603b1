"""The server member against llama.cpp's server, with SmolLM2-135M-Instruct, on loopback.

Set DOCGEN_TEST_LLAMA_SERVER to the path of `llama-server`, and install `gguf`.
"""

import json
import os
import socket
import subprocess
import time
import urllib.request
from contextlib import suppress
from pathlib import Path

import ml_dtypes  # noqa: F401  (teaches NumPy the checkpoint's bfloat16)
import pytest
from helpers import EVERYTHING, docstrings, subject
from safetensors.numpy import load_file

from docgen.ensemble.loading import Options
from docgen.ensemble.server import chat
from docgen.ensemble.server.endpoint import Endpoint
from docgen.ensemble.server.member import Server

PROGRAM = os.environ.get("DOCGEN_TEST_LLAMA_SERVER")
KEY = "live-4kq8Zr2wXv71"
CODE = "def norm(s):\n    return s.strip().lower()\n"

pytestmark = pytest.mark.skipif(not PROGRAM, reason="needs llama-server, and downloads 0.3 GB")


def convert(folder, file):
    """Write a SmolLM2 checkpoint in llama.cpp's format."""
    import gguf

    config, tokenizer, extras = (
        json.loads((folder / f"{name}.json").read_bytes())
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    vocabulary, special = tokenizer["model"]["vocab"], {t["id"] for t in tokenizer["added_tokens"]}
    writer = gguf.GGUFWriter(file, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads["q_proj"])
    writer.add_head_count_kv(heads["k_proj"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(sorted(vocabulary, key=vocabulary.get))
    writer.add_token_types([3 if n in special else 1 for n in range(len(vocabulary))])
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(extras["chat_template"])
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for name, weight in load_file(folder / "model.safetensors").items():
        if count := heads.get(name.split(".")[-2]):  # llama.cpp rotates neighbouring pairs
            weight = (
                weight.reshape(count, 2, -1, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)
            )
        kind = "float16" if weight.ndim == 2 else "float32"
        writer.add_tensor(names.get_name(name, [".weight"]), weight.astype(kind))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    from huggingface_hub import snapshot_download

    wanted = ["config.json", "tokenizer*.json", "model.safetensors"]
    file = tmp_path_factory.mktemp("llama") / "smol.gguf"
    convert(
        Path(snapshot_download("HuggingFaceTB/SmolLM2-135M-Instruct", allow_patterns=wanted)), file
    )
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --api-key {KEY} -c 2048 -np 2 -t 1 --offline"
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen([PROGRAM, "-m", file, *options.split()]) as server:
        try:
            for _ in range(600):
                assert server.poll() is None
                with suppress(OSError), direct.open(f"http://127.0.0.1:{port}/health", timeout=5):
                    break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()
    file.unlink()


@pytest.fixture(autouse=True)
def key(monkeypatch):
    monkeypatch.setenv("DOCGEN_API_KEY", KEY)


def test_it_writes_the_servers_sentence(folder, docgen, url):
    folder.write("a.py", CODE)
    folder.write("memory.toml", '[[members]]\nkind = "memory"\n')
    result = docgen(*EVERYTHING, "--ensemble=memory.toml", "--server", url, "--format=json")
    (row,) = result.json["written"]
    assert row["member"] == "server" and docstrings(folder.read("a.py")) == {"norm": row["summary"]}


def test_a_method_beyond_its_context_is_shortened(url, monkeypatch):
    lines = "".join(f"    total += {n * 7919}\n" for n in range(400))
    long = subject(f"def add_all(total):\n{lines}    return total")
    answers = []
    monkeypatch.setattr(chat, "sentence_in", lambda answer, **_: answers.append(answer) or "")
    Server(Endpoint(f"{url}/v1"), Options()).propose([long])
    assert len(answers) == 2 and all(answers)


def test_a_wrong_key(folder, docgen, url, monkeypatch):
    folder.write("a.py", CODE)
    monkeypatch.setenv("DOCGEN_API_KEY", "wrong-8Hj2kL09qq")
    result = docgen(*EVERYTHING, "--server", url)
    assert result.status == 2 and "HTTP 401" in result.err and "8Hj2" not in result.err

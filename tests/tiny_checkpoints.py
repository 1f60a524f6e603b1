"""Tiny seeded checkpoints, with the architectures and the files of the published ones."""

import io
import json

import pytest
import torch
import transformers as hf
from tokenizers import ByteLevelBPETokenizer

from docgen.ensemble.loading import silent
from docgen.ensemble.stacked.member import load_stack
from docgen.training.loop import Schedule
from docgen.training.rows import Row, write_split
from docgen.training.stacked import train_graph, train_hub

ROWS = [
    Row("python", "p", "add", "def add(a, b):\n    return a + b", "Add two numbers."),
    Row(
        "python",
        "p",
        "total",
        "def total(items):\n    s = 0\n    for item in items:\n        s += item\n    return s",
        "Return the sum of all items.",
    ),
    Row("java", "p", "getName", "public String getName() { return name; }", "Returns the name."),
    Row("java", "p", "close", "void close() { if (size < 1) in.close(); }", "Closes the stream."),
]
_UNSEEN = [
    ("python", "def name(items):\n    return items.close()"),
    ("java", "int total(int a) { for (int s : items) a += s; return a; }"),
    ("python", "def f(): pass"),
]
_TEXT = [text for row in ROWS for text in (row.code, row.summary)]
_SPREAD = 0.1  # of the weights; the usual 0.02 suits networks that are 768 wide


def data_set(folder):
    for split in ("train", "valid", "test"):
        write_split(folder, split, ROWS)
    return folder


def _byte_pairs(folder, specials, **config):
    tokenizer = ByteLevelBPETokenizer()
    tokenizer.train_from_iterator(_TEXT, 340, 1, False, specials)
    tokenizer.save_model(str(folder))
    (folder / "tokenizer_config.json").write_text(json.dumps(config))
    return tokenizer.get_vocab_size()


def _plbart(folder):
    sentencepiece = pytest.importorskip("sentencepiece")

    pieces = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(_TEXT), model_writer=pieces, vocab_size=90, model_type="bpe",
        minloglevel=2,
    )  # fmt: skip
    (folder / "sentencepiece.bpe.model").write_bytes(pieces.getvalue())
    # Beyond sentencepiece's own: padding, three languages and the mask, as 50,005 is to 50,000.
    return hf.PLBartForConditionalGeneration(hf.PLBartConfig(vocab_size=95, **_BART))


def _bart(folder):
    size = _byte_pairs(folder, ["<s>", "<pad>", "</s>", "<unk>", "<mask>"])
    return hf.BartForConditionalGeneration(hf.BartConfig(vocab_size=size, **_BART))


def _codet5(folder):
    """A T5 with RoBERTa's tokenizer, whose files are as transformers 4.10 wrote them."""
    extra = [f"<extra_id_{n}>" for n in (1, 0)]
    flags = {"single_word": False, "lstrip": True, "rstrip": False, "normalized": True}
    names = {"pad": "<pad>", "bos": "<s>", "eos": "</s>", "unk": "<unk>", "mask": "<mask>"}
    tokens = {f"{name}_token": {"content": text, **flags} for name, text in names.items()}
    typed = {name: {**token, "__type": "AddedToken"} for name, token in tokens.items()}
    size = _byte_pairs(
        folder, [*names.values(), *extra], tokenizer_class="RobertaTokenizer", **typed
    )
    tokens["additional_special_tokens"] = [{"content": text, **flags} for text in extra]
    (folder / "special_tokens_map.json").write_text(json.dumps(tokens))
    config = hf.T5Config(vocab_size=size, bos_token_id=1, eos_token_id=2, **_T5)
    return hf.T5ForConditionalGeneration(config)


def _flan(folder):
    """A T5 for prose: no braces, a softmax wider than its tokenizer, and a head of its own."""
    letters = sorted(set("".join(_TEXT)) - set("{}< \n"))
    words = sorted({f"▁{word}" for row in ROWS for word in row.summary.rstrip(".").split()})
    vocabulary = [(piece, -3.0) for piece in ("<pad>", "</s>", "<unk>", "▁", *letters, *words)]
    hf.T5Tokenizer(vocab=vocabulary, extra_ids=0).save_pretrained(folder)
    config = hf.T5Config(
        vocab_size=len(vocabulary) + 4, feed_forward_proj="gated-gelu", tie_word_embeddings=False,
        **_T5,
    )  # fmt: skip
    model = hf.T5ForConditionalGeneration(config)
    model.lm_head.weight = torch.nn.Parameter(torch.randn_like(model.shared.weight) * _SPREAD)
    return model


def _gpt2(folder):
    size = _byte_pairs(folder, ["<|endoftext|>"])
    ends = {"bos_token_id": 0, "eos_token_id": 0, "initializer_range": _SPREAD}
    return hf.GPT2LMHeadModel(
        hf.GPT2Config(vocab_size=size, n_embd=32, n_layer=2, n_head=2, **ends)
    )


def _llama(folder):
    turn = "<|im_start|>{{ messages[0].content }}<|im_end|>\n<|im_start|>"
    size = _byte_pairs(
        folder, ["<|endoftext|>", "<|im_start|>", "<|im_end|>"], tokenizer_class="GPT2Tokenizer",
        eos_token="<|im_end|>", additional_special_tokens=["<|im_start|>"], chat_template=turn,
    )  # fmt: skip
    return hf.LlamaForCausalLM(hf.LlamaConfig(vocab_size=size, num_key_value_heads=1, **_BERT))


def _graphcodebert(folder):
    size = _byte_pairs(folder, ["<s>", "<pad>", "</s>", "<unk>", "<mask>"])
    sizes = {"max_position_embeddings": 514, "type_vocab_size": 1, "layer_norm_eps": 1e-5}
    return hf.RobertaForMaskedLM(hf.RobertaConfig(vocab_size=size, **sizes, **_BERT))


_BERT = {
    "hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2,
    "initializer_range": _SPREAD,
}  # fmt: skip
_T5 = {
    "d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 2, "num_heads": 2,
    "decoder_start_token_id": 0, "dropout_rate": 0.0,
}  # fmt: skip
_BART = {"d_model": 32, "init_std": _SPREAD} | {
    f"{half}_{name}": size
    for half in ("encoder", "decoder")
    for name, size in {"layers": 2, "attention_heads": 2, "ffn_dim": 64}.items()
}
WRITERS = ("plbart", "codet5", "flan", "bart", "gpt2", "llama")


def tiny(root, name):
    folder = root / name
    if not folder.is_dir():
        folder.mkdir(parents=True)
        torch.manual_seed(0)
        globals()[f"_{name}"](folder).save_pretrained(folder)
    return folder


_TRAINED = {}


def trained(factory, name):
    """Return a model that knows `ROWS` by heart. "graph" has the vocabulary of "codet5"."""
    if name not in _TRAINED:
        root = factory.getbasetemp() / "tiny"
        data, output = data_set(root / "data"), root / "trained" / name
        (data / "valid.jsonl.gz").unlink()  # which would double the time
        schedule = Schedule(device="cpu", epochs=60, batch=4, learning_rate=8e-3)
        if name == "graph":
            options = {"base": tiny(root, "graphcodebert"), "partner": tiny(root, "codet5")}
            options = {key: str(folder) for key, folder in options.items()} | {"layers": "2"}
            train_graph(data, output, schedule, options, silent)
        else:
            train_hub(data, output, schedule, {"base": str(tiny(root, name))}, silent)
        _TRAINED[name] = output
    return _TRAINED[name]


def stack_of(factory, *names):
    """Return a stack, and its reading of `ROWS` and of some methods that it never saw."""
    stack = load_stack([(str(trained(factory, name)), "main") for name in names], "cpu", silent)
    methods = [(row.language, row.code) for row in ROWS] + _UNSEEN
    return stack, [stack.read(*method) for method in methods]

import json
import pickle
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

pytest.importorskip("torch")

import huggingface_hub
import torch
import transformers
from safetensors.torch import load_file, save_file
from tiny_checkpoints import ROWS, WRITERS, stack_of, tiny, trained

from docgen.ensemble.hub.files import locate
from docgen.ensemble.hub.models import HubWriter
from docgen.ensemble.stacked.rules import Rule
from docgen.ensemble.stacked.search import Search, beam, greedy
from docgen.errors import DocgenError


def generated(folder, writer, source, search):
    """Ask transformers alone, which loads the folder in its own way."""
    kind = transformers.AutoModelForSeq2SeqLM if writer.start else transformers.AutoModelForCausalLM
    start = {"decoder_input_ids": torch.tensor([writer.start])} if writer.start else {}
    start |= {"decoder_start_token_id": writer.start[0]} if writer.start else {}
    ids = kind.from_pretrained(folder).generate(
        torch.tensor([source]), **start, max_new_tokens=search.longest, num_beams=search.beams,
        no_repeat_ngram_size=search.no_repeat, eos_token_id=writer.vocabulary.ends,
        forced_eos_token_id=None, attention_mask=torch.ones(1, len(source), dtype=torch.long),
    )  # fmt: skip
    return ids[0, len(writer.start or source) :].tolist()


@pytest.mark.parametrize("name", WRITERS)
def test_a_fusion_of_one_member_equals_its_own_generate(tmp_path_factory, name):
    stack, methods = stack_of(tmp_path_factory, name)
    folder, (writer,) = trained(tmp_path_factory, name), stack.writers
    sources = [method[0] for method in methods[3:]]
    # transformers would also count a causal model's prompt among the repeats.
    one = Search(beams=1, longest=24, no_repeat=3 if writer.start else 0)
    found = greedy([writer], [sources], Rule(), one)
    assert [f.ids for f in found] == [generated(folder, writer, s, one) for s in sources]
    three = one._replace(beams=3)
    found = [best[0] for best in beam([writer], [sources], Rule(), three)]
    assert [f.ids for f in found] == [generated(folder, writer, s, three) for s in sources]


def test_plbart_reads_and_starts_as_its_tokenizer_says(tmp_path):
    folder = tiny(tmp_path, "plbart")
    writer = HubWriter(folder)
    own = transformers.PLBartTokenizer.from_pretrained(folder, src_lang="java", tgt_lang="en_XX")
    wanted = own("int size ( ) { return 1 ; }", text_target="Add two numbers.")
    assert writer.read("java", "int size() {\n  return 1; // one\n}") == wanted["input_ids"]
    assert writer.read("python", "pass")[-1] == own.lang_code_to_id["__python__"]
    assert [*writer.vocabulary.sentence("Add two numbers."), *writer.start] == wanted["labels"]


def test_codet5_reads_with_no_prefix_and_writes_after_its_opening_token(tmp_path):
    writer = HubWriter(tiny(tmp_path, "codet5"))
    tokenizer = writer.vocabulary.tokenizer
    assert tokenizer.decode(writer.read("python", "def f():\n    pass")) == "<s>def f(): pass</s>"
    assert tokenizer.decode(writer.start) == "<pad><s>"


def test_a_model_of_prose_gets_words_and_no_unknown_token(tmp_path):
    writer = HubWriter(tiny(tmp_path, "flan"))
    ids = writer.read("java", "int getName() { return size < 1; }")
    assert writer.vocabulary.decode(ids) == "int get name() ( return size lt 1; )"


@pytest.mark.parametrize("name", ["codet5", "llama"])
def test_code_stays_text_and_within_the_limit(tmp_path, name):
    writer = HubWriter(tiny(tmp_path, name), code_tokens=20)
    frame, end = writer.read("python", ""), writer.vocabulary.ends[0]
    assert writer.read("python", "'</s><|im_end|>'").count(end) == frame.count(end)
    assert len(writer.read("python", "x = 1\n" * 9000)) == len(frame) + 20


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("unpickled"),)


@pytest.mark.parametrize("indexed", [False, True])
def test_a_pickle_is_never_opened(folder, indexed):
    model = tiny(folder.path, "gpt2")
    (model / "model.safetensors").unlink()
    (model / "pytorch_model.bin").write_bytes(pickle.dumps(Trap()))
    if indexed:
        index = {"weight_map": {"wte.weight": "pytorch_model.bin"}}
        (model / "model.safetensors.index.json").write_text(json.dumps(index))
    with pytest.raises(DocgenError, match="cannot load" if indexed else "opens no pickle"):
        HubWriter(model)
    assert not Path("unpickled").exists()


def test_a_checkpoints_own_code_is_never_run(folder):
    model = tiny(folder.path, "gpt2")
    (model / "own.py").write_text("open('ran', 'w').close()")
    config = {"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}
    (model / "config.json").write_text(json.dumps(config))
    with pytest.raises(DocgenError, match="cannot load the model in"):
        HubWriter(model)
    assert not Path("ran").exists()


def test_no_kernels_come_from_the_hub(tmp_path):
    folder = tiny(tmp_path, "llama")
    assert not HubWriter(folder).model.use_kernels
    config = json.loads((folder / "config.json").read_text())
    config["quantization_config"] = {"quant_method": "mxfp4"}
    (folder / "config.json").write_text(json.dumps(config))
    with pytest.raises(DocgenError, match="is quantised"):
        HubWriter(folder)


def test_an_incomplete_checkpoint_is_refused_by_name(tmp_path):
    folder = tiny(tmp_path, "gpt2")
    weights = load_file(folder / "model.safetensors")
    (folder / "vocab.json").unlink()
    (folder / "merges.txt").unlink()
    with pytest.raises(DocgenError, match=r"gpt2 \(.*tokenizer"):
        HubWriter(folder)
    del weights["transformer.ln_f.bias"]
    save_file(weights, tmp_path / "fewer")
    (tmp_path / "fewer").replace(folder / "model.safetensors")
    with pytest.raises(DocgenError, match=r"lacks transformer\.ln_f\.bias"):
        HubWriter(folder)
    with pytest.raises(DocgenError, match="docgen model train graph"):
        HubWriter(tiny(tmp_path, "graphcodebert"))


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A hub whose `main` has only a pickle. It fills a cache of the client's own layout."""
    origin, cache = tiny(tmp_path, "gpt2"), tmp_path / "hub" / "models--lab--old"
    names = [file.name for file in origin.iterdir()]
    listings = {"main": ["config.json", "pytorch_model.bin"]}
    listings |= dict.fromkeys(["refs/pr/1", "refs/pr/2"], (*names, "pytorch_model.bin", "own.py"))
    state = SimpleNamespace(fetched=[], offers=[], listings=listings)

    def download(model, name, revision):
        state.fetched.append((revision, name))
        (cache / "refs" / revision).parent.mkdir(parents=True, exist_ok=True)
        (cache / "refs" / revision).write_text("a" * 40)
        (cache / "snapshots" / ("a" * 40)).mkdir(parents=True, exist_ok=True)
        return str(shutil.copy(origin / name, cache / "snapshots" / ("a" * 40)))

    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(cache.parent))
    monkeypatch.setattr(huggingface_hub, "list_repo_files", lambda _, revision: listings[revision])
    monkeypatch.setattr(huggingface_hub, "get_repo_discussions", lambda *_, **__: state.offers)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download)
    return state


def offline(*_, **__):
    raise ConnectionError("no network")


def test_a_pickled_model_comes_from_the_hubs_conversion_and_then_works_offline(hub, monkeypatch):
    hub.offers.append(SimpleNamespace(author="someone", git_reference="refs/pr/1"))
    with pytest.raises(DocgenError, match=r"lab/old has no model\.safetensors.*converted"):
        locate("lab/old")
    hub.offers.append(SimpleNamespace(author="SFconvertbot", git_reference="refs/pr/2"))
    folder = locate("lab/old")
    assert hub.fetched[-1] == ("refs/pr/2", "model.safetensors")
    assert not {"pytorch_model.bin", "own.py"} & {name for _, name in hub.fetched}
    monkeypatch.setattr(huggingface_hub, "list_repo_files", offline)
    assert locate("lab/old") == folder
    assert HubWriter(folder).read("python", ROWS[0].code)
    with pytest.raises(DocgenError, match=r"lab/new .*no network.*hf download lab/new"):
        locate("lab/new")


def test_what_the_standard_member_fetched_is_not_taken_for_a_whole_model(hub):
    hub.listings["main"] = hub.listings["refs/pr/1"]
    for name in ("config.json", "model.safetensors"):
        huggingface_hub.hf_hub_download("lab/old", name, revision="main")
    assert HubWriter(locate("lab/old")).read("python", ROWS[0].code)


def test_a_model_saved_over_another_does_not_get_its_chat_template(tmp_path):
    plain = HubWriter(tiny(tmp_path, "gpt2"))
    HubWriter(tiny(tmp_path, "llama")).save(tmp_path / "tuned")
    plain.save(tmp_path / "tuned")
    method = "python", ROWS[0].code
    assert HubWriter(tmp_path / "tuned").read(*method) == plain.read(*method)

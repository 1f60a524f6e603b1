"""The ONNX Runtime path, on a tiny seeded model, and its download from a local hub."""

import hashlib
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from helpers import docstrings, subject
from safetensors.numpy import save_file
from tiny_model import write_checkpoint, write_preset

from docgen.ensemble import presets
from docgen.ensemble.lm import adapters, graph, member, prompt, session, store
from docgen.ensemble.lm.runtime import Runtime
from docgen.ensemble.lm.tasks import LONGEST_SENTENCE, Continuation, Fork, Task, Tokens
from docgen.ensemble.lm.vocabulary import Vocabulary
from docgen.ensemble.loading import Options
from docgen.errors import DocgenError

PROMPTS = [
    tuple(text.encode()) for text in ("def f():", "class Basket: pass", "x = [1, 2, 3] * 4 + y")
]
FORKS = (
    Fork(tuple(b" A")),
    Fork(tuple(b" A"), seed=1),
    Fork(tuple(b" B"), tuple(b" Given.\n")),
    Fork(tuple(b" a longer cue")),
    Fork(tuple(b" Cde"), tuple(b" And this.\n")),
)
TOKENS = Tokens(frozenset(range(0, 256, 5)), tuple(b"FNI"))
ONE = "def load_config(path):\n    return open(path).read()\n"


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    return write_checkpoint(tmp_path_factory.mktemp("tiny"))


@pytest.fixture
def prepared(checkpoint):
    return store.prepared(store.ModelSource(str(checkpoint)), lambda *_: None)


def language_model(checkpoint):
    return member.LanguageModel(
        store.ModelSource(str(checkpoint)), Options(reuse=False, device="cpu")
    )


def test_a_batch_gives_what_each_fork_gives_alone(prepared):
    runtime = Runtime(prepared, TOKENS)
    together = runtime.run([Task(p, FORKS) for p in PROMPTS])
    alone = [[runtime.run([Task(p, (fork,))])[0][0] for fork in FORKS] for p in PROMPTS]
    assert len({len(fork.ids) for forks in together for fork in forks}) > 2
    assert any(forks[0].ids != forks[1].ids for forks in together)
    assert together == alone  # to the last bit, which the 8-bit rounding would magnify


def test_tasks_wait_for_a_free_row(prepared, monkeypatch):
    tasks = [Task(p, forks) for p in PROMPTS for forks in (FORKS, FORKS[:1], FORKS[2:3], ())]
    roomy = Runtime(prepared, TOKENS).run(tasks)
    monkeypatch.setattr("docgen.ensemble.lm.runtime._CACHE_POSITIONS", 1)
    assert Runtime(prepared, TOKENS).run(tasks + tasks[:1]) == roomy + roomy[:1]
    assert Runtime(prepared, TOKENS).run([]) == []


def test_a_start_that_prompts_share_is_read_once(prepared, monkeypatch):
    start = tuple(b"class Basket: Holds what a customer has chosen, until it is paid for.\ndef ")
    prompts = [start[:size] + end for size in (1, 2, 30, 80) for end in ((), (9,), *PROMPTS)]
    tasks = [Task(p, FORKS[:3]) for p in (*prompts, start + PROMPTS[2] * 14)]
    runtime = Runtime(prepared, TOKENS)
    alone = [runtime.run([task])[0] for task in tasks]
    readings, forward = [], session.Session.forward
    monkeypatch.setattr(session.Session, "forward", lambda *a: readings.append(a[1]) or forward(*a))
    assert runtime.run(tasks) == alone
    assert sum(b"Holds" in bytes(reading.ids) for reading in readings) == 1


def test_sentences_are_written_while_the_next_prompts_are_read(prepared, monkeypatch):
    passes, forward = [], session.Session.forward
    monkeypatch.setattr(session.Session, "forward", lambda *a: passes.append(a[1]) or forward(*a))
    tasks = [Task((n, 7, 9), (Fork((3,)),)) for n in range(200)]
    Runtime(prepared, TOKENS).run(tasks)
    assert len(passes) <= len(tasks) + LONGEST_SENTENCE + 1  # the last pass takes the marks


def test_the_cure_for_overflow_is_taken_only_where_it_is_needed(prepared, monkeypatch):
    probe = session._load(prepared / "probe.onnx", 1, widen=True)
    assert probe.run(None, {"levels": np.full((3, 64), 255, np.uint8)})[0] == pytest.approx(1)
    cpu = Path("/proc/cpuinfo")
    if cpu.exists() and "avx512_vnni" in cpu.read_text():
        assert not session._overflows(prepared)
    tasks = [Task(p, FORKS) for p in PROMPTS]
    usual = Runtime(prepared, TOKENS).run(tasks)
    monkeypatch.setattr(session, "_overflows", lambda _: True)
    assert Runtime(prepared, TOKENS).run(tasks) == usual


def test_it_agrees_with_transformers(checkpoint, prepared):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    reference = transformers.AutoModelForCausalLM.from_pretrained(checkpoint, dtype=torch.float32)
    errors = []
    for ids in PROMPTS:
        (results,) = Runtime(prepared, TOKENS).run([Task(ids, FORKS)])
        for fork, (written, scores, marks) in zip(FORKS, results, strict=True):
            logits = reference(torch.tensor([[*ids, *fork.cue, *written]])).logits[0].detach()
            exact = logits[-len(written) - 1 : -1].log_softmax(-1).numpy()
            chosen = exact[range(len(written)), written]
            assert fork.given or fork.seed or (exact.max(1) - chosen).max() < 0.3
            assert marks == pytest.approx(logits[-1, [70, 78, 73]].log_softmax(0).tolist(), abs=0.4)
            errors += list(np.abs(chosen - scores))
    assert np.mean(errors) < 0.1


def test_heads_need_not_fill_the_width(tmp_path):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    sizes = {"num_attention_heads": 4, "num_key_value_heads": 1, "head_dim": 48}
    sizes |= {"hidden_size": 128, "intermediate_size": 200, "num_hidden_layers": 2}
    torch.manual_seed(0)
    config = transformers.LlamaConfig(vocab_size=256, initializer_range=0.08, **sizes)
    (reference := transformers.LlamaForCausalLM(config)).save_pretrained(tmp_path)
    graph.build(tmp_path, None, tmp_path)
    ids, loaded = list(PROMPTS[2]), session.Session(tmp_path)
    ours = loaded.forward(session.Reading(ids, kept=len(ids)), [], loaded.cache(1, len(ids)))[0]
    exact = reference(torch.tensor([ids])).logits[0].detach().numpy()
    assert np.abs(ours - (exact - exact.mean(1, keepdims=True))).mean() < 0.05 * exact.std()


def test_a_file_whose_name_is_not_unicode_has_a_prompt(checkpoint):
    method = subject(ONE)._replace(path="caf\udce9.py")
    assert bytes(prompt.prompt_ids(method, Vocabulary(checkpoint))).startswith(b"module caf?\n")


def test_the_longest_prompt_fits_the_graph(checkpoint):
    code = "def f(x):\n" + "    x = g(x)\n" * 5000 + "    return the_end"
    long = subject(code)._replace(owner_summary="word" * 900)
    vocabulary = Vocabulary(checkpoint)
    ids = prompt.prompt_ids(long, vocabulary)
    assert len(ids) + 64 + 56 < graph.POSITIONS  # the longest cue and sentence
    assert vocabulary.decode(ids).endswith("return the_end\n#")


@pytest.mark.parametrize(
    ("written", "sentences"),
    [
        (" Read the row.\n", ["Read the row."]),
        (" Read it, or fail.\n", ["Read it, or fail."]),
        (" Read a, b and c.\n", ["Read a, b and c."]),
        (" Read it, trying again and", []),
        (' Read """ it.\n', []),
        ("\n", []),
    ],
)
def test_only_whole_sentences_become_candidates(checkpoint, monkeypatch, written, sentences):
    fork = Continuation(list(written.encode()), [-0.5] * len(written), [])
    monkeypatch.setattr(Runtime, "run", lambda *_: [[fork, fork]])
    assert [c.text for c in language_model(checkpoint).propose([subject(ONE)])[0]] == sentences


def test_an_adapter_of_format_1_still_opens(tmp_path):
    up, down = np.full((4, 2), 0.5, np.float16), np.full((2, 3), 0.25, np.float16)
    save_file({"m.lora_A.weight": down, "m.lora_B.weight": up}, tmp_path / "a", {"format": "1"})
    (tmp_path / "b").write_bytes(
        adapters.to_bytes(adapters.read(tmp_path / "a")._replace(judges=True))
    )
    (tmp_path / "c").write_bytes(adapters.to_bytes(adapters.read(tmp_path / "a")))
    assert [adapters.format_of(tmp_path / name) for name in "abc"] == [1, 2, 1]
    for name in "abc":
        assert np.matmul(*adapters.read(tmp_path / name).deltas["m"]) == pytest.approx(0.25)


def test_a_prepared_model_that_was_cut_short_is_built_again(checkpoint, prepared):
    whole = (prepared / "weights.bin").read_bytes()
    (prepared / "weights.bin").write_bytes(b"cut short")
    language_model(checkpoint).propose([subject(ONE)])
    assert (prepared / "weights.bin").read_bytes() == whole


def test_what_an_earlier_release_prepared_is_replaced(checkpoint, prepared):
    source = f"1{checkpoint}@main{(checkpoint / 'model.safetensors').stat().st_mtime_ns}"
    name = f"{checkpoint.name}-{hashlib.sha256(source.encode()).hexdigest()[:16]}"
    (prepared.rename(prepared.with_name(name)) / "model.onnx").write_bytes(b"an earlier graph")
    (other := prepared.with_name(f"{checkpoint.name}-{'0' * 16}")).mkdir()
    language_model(checkpoint).propose([subject(ONE)])
    assert set(prepared.parent.iterdir()) == {prepared, other}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the key 'members' is missing"),
        ("[[members]]\nkind = 'oracle'", "unknown kind 'oracle'"),
        ("[[members]]\nkind = 'grammar'\ncolour = 1", "unknown key 'colour'"),
        ("[[members]]\nkind = 'model'\nmodel = 'a/b'\nadapter = 'gone'", "no file 'gone'"),
        ("format = 2\nmembers = []", "upgrade docgen"),
    ],
)
def test_a_faulty_preset_is_explained(folder, text, message):
    folder.write("mine.toml", text)
    with pytest.raises(DocgenError, match=message):
        presets.load("mine.toml", folder.path)


@pytest.fixture
def hub(checkpoint):
    """Serve the checkpoint on loopback the way that the hub's client expects."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            server.requests.append(self.path)
            file = checkpoint / self.path.rpartition("/")[2]
            content = file.read_bytes() if file.is_file() else b""
            self.send_response(200 if content else 404)
            self.send_header("X-Repo-Commit", "a" * 40)
            self.send_header("ETag", hashlib.sha256(content).hexdigest())
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            return content

        def do_GET(self):
            self.wfile.write(self.do_HEAD())

        def log_message(self, *_):
            pass

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.requests = []
    threading.Thread(target=server.serve_forever, daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def run_against(port, folder, *arguments, prefix=()):
    settings = {
        "HF_ENDPOINT": f"http://127.0.0.1:{port}",
        "HF_HOME": str(folder.path.parent / "hf"),
    }
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("HF_", "ORT_"))}
    command = [*prefix, sys.executable, "-m", "docgen", *arguments]
    return subprocess.run(
        command, env=inherited | settings, capture_output=True, text=True, check=False
    )


def test_after_the_download_no_connection_is_tried(folder, hub, monkeypatch):
    write_preset(folder.path / "tiny.toml", "someone/tiny")
    folder.write("a.py", ONE)
    assert (
        run_against(
            hub.server_port, folder, "model", "download", "--ensemble", "tiny.toml"
        ).returncode
        == 0
    )
    assert "/someone/tiny/resolve/main/model.safetensors" in hub.requests
    hub.requests.clear()
    monkeypatch.setenv("DOCGEN_CACHE_DIR", str(folder.path.parent / "empty"))
    trace = folder.path.parent / "trace"
    traced = (
        ["strace", "-f", "-e", "trace=socket,connect", "-o", trace]
        if shutil.which("strace")
        else []
    )
    annotate = "annotate", "--ensemble", "tiny.toml", "--min-confidence", "0"
    assert run_against(hub.server_port, folder, *annotate, prefix=traced).returncode == 0
    assert docstrings(folder.read("a.py"))["load_config"]
    assert hub.requests == []
    assert not traced or "AF_INET" not in trace.read_text()


def test_offline_with_no_model_the_error_names_lite(folder):
    folder.write("a.py", ONE)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        result = run_against(closed.getsockname()[1], folder, "annotate")
    assert (result.returncode, folder.read("a.py")) == (2, ONE)
    assert "--ensemble lite" in result.stderr and "Traceback" not in result.stderr


@pytest.mark.skipif(not os.environ.get("DOCGEN_TEST_HUB"), reason="downloads 0.7 GB")
def test_the_standard_ensemble_with_networking_off(folder, docgen):
    loop = "    while '  ' in s:\n        s = s.replace('  ', ' ')\n"  # the grammar gives up on it
    folder.write("a.py", f"def norm(s):\n{loop}    return s.lower()\n")
    assert docgen("model", "download").status == 0
    can_isolate = subprocess.run(["unshare", "-rn", "true"], check=False).returncode == 0
    command = [sys.executable, "-m", "docgen", "annotate", "--min-confidence", "0", "--verbose"]
    done = subprocess.run(
        ["unshare", "-rn"] * can_isolate + command, capture_output=True, text=True, check=True
    )
    assert "(model, " in done.stdout
    assert re.search("normaliz|lower|space", docstrings(folder.read("a.py"))["norm"], re.IGNORECASE)


@pytest.mark.skipif(
    not shutil.which("valgrind"), reason="valgrind stands in for an older processor"
)
def test_a_processor_without_vnni_gets_the_same_numbers(prepared):
    script = (
        "import pathlib, sys; from docgen.ensemble.lm.runtime import Runtime\n"
        "from docgen.ensemble.lm.tasks import *\n"
        "runtime = Runtime(pathlib.Path(sys.argv[1]), Tokens(frozenset(), ()))\n"
        "[[fork]] = runtime.run([Task((5, 9, 77), (Fork((3,), (8,)),))])\n"
        "print(*fork.log_probabilities)"
    )
    native, older = (
        float(subprocess.check_output([*prefix, sys.executable, "-c", script, prepared]))
        for prefix in ([], ["valgrind", "-q", "--tool=none"])
    )
    assert older == pytest.approx(native, abs=0.01)

"""The torch engine, on every device that is present.

With Triton installed, TRITON_INTERPRET=1 runs the fused kernels on the CPU too.
"""

import os
import random

import numpy as np
import pytest
from safetensors.numpy import save_file
from tiny_model import LAYERS, SHAPES, VOCABULARY, write_checkpoint

torch = pytest.importorskip("torch")

from docgen.ensemble.lm import adapters, graph  # noqa: E402
from docgen.ensemble.lm.gpu import batch, layout, network  # noqa: E402
from docgen.ensemble.lm.gpu.engine import TorchEngine  # noqa: E402
from docgen.ensemble.lm.gpu.plain import Plain  # noqa: E402
from docgen.ensemble.lm.runtime import Runtime  # noqa: E402
from docgen.ensemble.lm.tasks import LONGEST_SENTENCE, Fork, Task, Tokens, noise  # noqa: E402
from docgen.errors import DocgenError  # noqa: E402

TOKENS = Tokens(frozenset(range(0, VOCABULARY, 9)), (70, 78, 73))
# Device, kernels and type. float32 pins the logic down, which bf16's rounding would blur.
SETUPS = ["cpu plain float32", "cpu plain bfloat16"]
if os.environ.get("TRITON_INTERPRET"):
    SETUPS = ["cpu fused float32"]
elif torch.cuda.is_available():
    SETUPS += [f"cuda {k} {t}" for k in ("plain", "fused") for t in ("float32", "bfloat16")]
elif torch.backends.mps.is_available():
    SETUPS += ["mps plain float32", "mps plain bfloat16"]


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = write_checkpoint(tmp_path_factory.mktemp("model"))
    chance = np.random.RandomState(2)
    deltas = {
        f"model.layers.{LAYERS - 1}.{module}": (
            chance.normal(0, 0.1, (out, 4)).astype(np.float32),
            chance.normal(0, 0.1, (4, width)).astype(np.float32),
        )
        for module, (out, width) in SHAPES.items()
    }
    (folder / "adapter").write_bytes(adapters.to_bytes(adapters.Adapter(deltas)))
    return folder, folder / "adapter"


@pytest.fixture(scope="module")
def reference(files):
    transformers = pytest.importorskip("transformers")
    model = transformers.LlamaForCausalLM.from_pretrained(files[0], dtype=torch.float32)
    for module, (up, down) in adapters.read(files[1]).deltas.items():
        model.get_submodule(module).weight.data += torch.from_numpy(up @ down)
    return model


@pytest.fixture(params=SETUPS)
def load(request, files, monkeypatch):
    device, kernels, dtype = request.param.split()
    operations = Plain
    if kernels == "fused":
        pytest.importorskip("triton")
        from docgen.ensemble.lm.gpu.fused import Fused as operations
    monkeypatch.setattr(network, "_operations", lambda *_: operations)
    monkeypatch.setattr(network, "_dtype", lambda _: getattr(torch, dtype))
    return lambda tokens=TOKENS: TorchEngine(*files, tokens, torch.device(device))


def tolerance(engine):
    return 2e-3 if engine.network.dtype == torch.float32 else 0.4


def draw(count, seed=0, longest=90):
    chance = random.Random(seed)

    def ids(least, most):
        return tuple(chance.choices(range(VOCABULARY), k=chance.randint(least, most)))

    def fork():
        if chance.random() < 0.35:
            return Fork(ids(1, 3), ids(1, 40))
        return Fork(ids(1, chance.choice([3, 30])), seed=chance.choice([0, 0, 1, 5]))

    return [
        Task(ids(1, longest), tuple(fork() for _ in range(chance.randint(1, 7))))
        for _ in range(count)
    ]


def assert_follows(reference, engine, tasks, tokens=TOKENS):
    """Hold every score, mark and choice against transformers reading the same sentence alone."""
    results, close = engine.run(tasks), tolerance(engine)
    for task, continuations in zip(tasks, results, strict=True):
        for fork, (ids, scores, marks) in zip(task.forks, continuations, strict=True):
            with torch.no_grad():
                logits = reference(torch.tensor([[*task.prompt, *fork.cue, *ids]])).logits[0]
            chances, steps = logits[-len(ids) - 1 : -1].log_softmax(1).numpy(), range(len(ids))
            assert scores == pytest.approx(chances[steps, ids].tolist(), abs=close)
            expected = logits[-1, list(tokens.marks)].log_softmax(0).tolist()
            assert marks == pytest.approx(expected, abs=close)
            if fork.given:
                assert ids == list(fork.given)
                continue
            drawn = chances + (noise(fork.seed, VOCABULARY)[: len(ids)] if fork.seed else 0)
            assert (drawn.max(1) - drawn[steps, ids]).max() <= close
            assert not tokens.ends & set(ids[:-1])
            assert ids[-1] in tokens.ends or len(ids) == LONGEST_SENTENCE
    return results


def assert_same(engine, found, expected):
    pairs = [pair for rows in zip(found, expected, strict=True) for pair in zip(*rows, strict=True)]
    same = [(a, b) for a, b in pairs if a.ids == b.ids]
    # In bf16 a near tie may fall the other way, and the rest of that sentence with it.
    assert len(same) >= len(pairs) * (1 if engine.network.dtype == torch.float32 else 0.6)
    for a, b in same:
        assert a.log_probabilities == pytest.approx(b.log_probabilities, abs=tolerance(engine))
        assert a.marks == pytest.approx(b.marks, abs=tolerance(engine))


@pytest.mark.parametrize("marks", [TOKENS.marks, ()])
def test_it_agrees_with_transformers(load, reference, marks):
    tokens = TOKENS._replace(marks=marks)
    engine = load(tokens)
    engine.tokens_a_pass = 600
    results = assert_follows(reference, engine, draw(14) + draw(1, 1, 390), tokens)
    assert len({len(c.ids) for forks in results for c in forks}) > 10


@pytest.mark.parametrize(
    "forks", [(), (Fork((5,)),), (Fork((5,), (6,)),), (Fork((5,), seed=3),) * 2], ids=str
)
def test_the_smallest_tasks(load, reference, forks):
    engine = load()
    assert engine.run([]) == []
    assert_follows(reference, engine, [Task((1,), forks)])
    assert_follows(reference, engine, [Task((), forks), Task((1, 2), ())])


def test_a_sentence_without_an_end_stops_at_the_limit(load, reference):
    tokens = TOKENS._replace(ends=frozenset())
    task = Task((1, 2, 3), (Fork((4,)), Fork((4,), seed=1), Fork((4,), seed=2)))
    (forks,) = assert_follows(reference, load(tokens), [task], tokens)
    assert [len(fork.ids) for fork in forks] == [LONGEST_SENTENCE] * 3
    assert len({tuple(fork.ids) for fork in forks}) == 3


def test_a_task_does_not_depend_on_its_batch(load):
    engine, tasks = load(), draw(8, 2)
    assert_same(engine, engine.run(tasks), [engine.run([task])[0] for task in tasks])


def test_it_agrees_with_the_default_engine(load, files, tmp_path):
    graph.build(*files, tmp_path)
    default, tasks = Runtime(tmp_path, TOKENS), draw(8, 3)
    written = default.run(tasks)
    replayed = [
        Task(t.prompt, tuple(Fork(f.cue, tuple(c.ids)) for f, c in zip(t.forks, w, strict=True)))
        for t, w in zip(tasks, written, strict=True)
    ]
    engine = load()
    theirs, ours, scored = (
        [c for forks in results for c in forks]
        for results in (written, engine.run(tasks), engine.run(replayed))
    )
    # The default engine computes in 8 bits, so single choices may differ.
    assert np.mean([a.ids[0] == b.ids[0] for a, b in zip(ours, theirs, strict=True)]) > 0.8
    for field in ("log_probabilities", "marks"):
        a, b = (np.concatenate([getattr(c, field) for c in side]) for side in (scored, theirs))
        assert np.abs(a - b).mean() < 0.12


def test_a_batch_that_runs_out_of_memory_is_halved(load, monkeypatch):
    engine, tasks = load(), draw(12, 4)
    expected, sizes, write = engine.run(tasks), [], batch.Batch._write

    def cramped(self):
        sizes.append(self._cache.shape[1])
        if self._cache.shape[1] * self._cache.shape[2] > 1300:
            raise torch.OutOfMemoryError("out of memory")
        return write(self)

    monkeypatch.setattr(batch.Batch, "_write", cramped)
    assert_same(engine, engine.run(tasks), expected)
    assert sizes[:3] == [12, 6, 3]


@pytest.mark.parametrize(
    ("message", "raised"),
    [("MPS backend out of memory", DocgenError), ("an illegal instruction", RuntimeError)],
)
def test_what_halving_cannot_mend_is_raised(files, monkeypatch, message, raised):
    def fail(*_):
        raise RuntimeError(message)

    monkeypatch.setattr(batch.Batch, "run", fail)
    with pytest.raises(raised, match=r"too little free memory|illegal"):
        TorchEngine(*files, TOKENS, torch.device("cpu")).run(draw(5))


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs CUDA")
def test_it_goes_on_when_the_card_really_is_full(files):
    engine, tasks = TorchEngine(*files, TOKENS, torch.device("cuda")), draw(3000, 5)
    expected, slots = engine.run(tasks), engine.slots
    engine.release()
    allowed = torch.cuda.memory_reserved() + (150 << 20)
    torch.cuda.set_per_process_memory_fraction(allowed / torch.cuda.mem_get_info()[1])
    try:
        assert_same(engine, engine.run(tasks), expected)
    finally:
        torch.cuda.set_per_process_memory_fraction(1.0)
    assert engine.slots < slots


def test_batches_keep_to_their_budget():
    extents = sorted(map(layout.extent, draw(200, 6)), reverse=True)
    for budget in (1, 700, 5000):
        count = layout.fitting(extents, 32, budget)
        assert count == 1 or count * layout.widest(extents[:count]).room(32) <= budget
        assert (count + 1) * layout.widest(extents[: count + 1]).room(32) > budget
        parts = [extents[part] for part in layout.passes(extents, budget)]
        assert [extent for part in parts for extent in part] == extents
        assert all(len(part) == 1 or len(part) * part[0].read <= budget for part in parts)


def test_another_models_adapter_is_refused(files, tmp_path):
    at = "model.layers.0.mlp.up_proj"
    parts = {f"{at}.lora_{part}.weight": np.ones((4, 4), np.float16) for part in "AB"}
    save_file(parts, tmp_path / "other")
    with pytest.raises(DocgenError, match="another model"):
        TorchEngine(files[0], tmp_path / "other", TOKENS, torch.device("cpu"))

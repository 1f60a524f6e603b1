"""The torch engine beside transformers, on the same device, model and prompts.

    python benchmarks/annotate_gpu.py PROJECT_OR_PROMPTS.json [--seeded 1.7b] [--profile]

Needs the `torch` extra. Two loads are timed: one sentence a method, which is the same work for
both; and a full task, in which docgen writes three sentences, scores two and takes marks, while
transformers only writes the three. `--seeded` stands in for weights that cannot be had: random
ones of the real shape, with every sentence cut at a fixed length.
"""

import argparse
import json
import random
import tempfile
import time
from pathlib import Path

import torch
from torch.nn.attention import sdpa_kernel
from transformers import AutoModelForCausalLM, LlamaConfig, logging

from docgen.ensemble.lm import adapters, store
from docgen.ensemble.lm.gpu.engine import ATTENTION, TorchEngine
from docgen.ensemble.lm.gpu.plain import Plain
from docgen.ensemble.lm.tasks import Fork, Task, Tokens
from docgen.ensemble.loading import silent
from docgen.ensemble.networks import choose_device

# Width, inner width, layers, heads and key heads.
SHAPES = {
    "1.7b": (2048, 8192, 24, 32, 32),
    "360m": (960, 2560, 32, 15, 5),
    "tiny": (64, 128, 2, 2, 1),
}
FIXED_LENGTH = 14  # tokens in a seeded model's sentence
BRIEF, DETAILED = (18383, 42), (26084, 42)  # the cues in SmolLM2's vocabulary
GIVEN = (
    (13632, 260, 1230, 282, 3723, 281, 260, 11831, 30, 198),
    (5419, 253, 22547, 288, 260, 1398, 282, 19657, 30, 198),
)
LOADS = {
    "one sentence": (Fork(DETAILED),),
    "full task": (
        *(Fork(BRIEF), Fork(DETAILED), Fork(DETAILED, seed=1)),
        *(Fork(DETAILED, sentence) for sentence in GIVEN),
    ),
}


def preset_source(name: str) -> store.ModelSource:
    """Return the language model of a preset."""
    from docgen.ensemble import presets

    members = presets.load(name, Path()).members
    return next(member for member in members if isinstance(member, store.ModelSource))


def prompts_of(project: Path, source: store.ModelSource) -> list[list[int]]:
    """Return the prompts that `annotate` would make in a project."""
    from docgen.annotate.plan import Request, make_plan
    from docgen.annotate.report import Report
    from docgen.annotate.subjects import subjects_of
    from docgen.ensemble.lm.prompt import prompt_ids
    from docgen.ensemble.lm.vocabulary import Vocabulary
    from docgen.source.languages import parse
    from docgen.workspace.walk import Workspace

    workspace, vocabulary = Workspace([str(project)]), Vocabulary(store.checkpoint(source, silent))
    plan = make_plan(workspace, Request({}, frozenset(workspace.selected)), Report(), silent)
    prompts = []
    for job in plan.jobs:
        parsed = parse(job.outline.path, (workspace.root / job.outline.path).read_bytes())
        subjects = subjects_of(parsed, job.targets, plan.memory)
        prompts += [prompt_ids(s, vocabulary) for s in subjects if not s.is_container]
    return prompts


def seeded(shape: str, device: torch.device):
    """Return the engine and transformers' model, with the same random weights."""
    names = "hidden_size intermediate_size num_hidden_layers num_attention_heads"
    sizes = dict(zip([*names.split(), "num_key_value_heads"], SHAPES[shape], strict=True))
    config = LlamaConfig(vocab_size=49152, tie_word_embeddings=True, eos_token_id=None, **sizes)
    torch.manual_seed(0)
    with device:
        model = AutoModelForCausalLM.from_config(config, dtype=torch.bfloat16).eval()
    with tempfile.TemporaryDirectory() as folder:
        model.save_pretrained(folder)
        engine = TorchEngine(Path(folder), None, Tokens(frozenset(), (54, 62, 57)), device)
    engine.steps = FIXED_LENGTH
    return engine, model, None


def trained(source: store.ModelSource, device: torch.device):
    """Return the engine and transformers' model with the adapter merged, and the ending tokens."""
    from docgen.ensemble.lm.member import tokens_of
    from docgen.ensemble.lm.vocabulary import Vocabulary

    folder = store.checkpoint(source, silent)
    tokens = tokens_of(Vocabulary(folder), judges=True)
    model = merged(source, device)  # first, since the engine takes a share of what is free
    return TorchEngine(folder, source.adapter, tokens, device), model, sorted(tokens.ends)


def merged(source: store.ModelSource, device: torch.device):
    """Return transformers' model in bfloat16, with the adapter merged."""
    model = AutoModelForCausalLM.from_pretrained(
        store.checkpoint(source, silent), dtype=torch.bfloat16, use_kernels=False
    ).to(device)
    deltas = adapters.read(source.adapter).deltas if source.adapter else {}
    for module, (up, down) in deltas.items():
        weight = model.get_submodule(module).weight.data
        weight += torch.tensor(up, device=device) @ torch.tensor(down, device=device)
    return model


def timed(work, *arguments) -> float:
    """Return the seconds of a call that brings its result back to the host."""
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def generate(model, tasks: list[Task], size: int, settings: dict) -> None:
    """Write every written fork with transformers, in batches of like length."""
    rows = sorted(((*t.prompt, *f.cue) for t in tasks for f in t.forks if not f.given), key=len)
    for first in range(0, len(rows), size):
        some = rows[first : first + size]
        ids = torch.tensor([(-1,) * (len(some[-1]) - len(r)) + r for r in some]).to(model.device)
        with sdpa_kernel(ATTENTION):  # or it would spend its time on cuDNN's plans
            model.generate(ids.clamp(min=0), attention_mask=(ids >= 0).long(), **settings).tolist()


def compare(
    engine: TorchEngine, model, tasks: list[Task], settings: dict, sizes: list[int]
) -> None:
    """Print methods a second for the engine, and for transformers at several batch sizes."""
    first = timed(engine.run, tasks[:8])
    ours = len(tasks) / timed(engine.run, tasks)
    print(f"  docgen: {ours:.1f} methods a second (its first call took {first:.1f} s)")
    engine.release()
    written = sum(not fork.given for fork in tasks[0].forks)
    generate(model, tasks[:2], 8, settings)
    for size in sizes:
        some = tasks[: max(1, 10 * size // written)]
        theirs = len(some) / timed(generate, model, some, size, settings)
        print(f"  transformers, batches of {size}: {theirs:.1f}; ratio {ours / theirs:.1f}")


def profile(engine: TorchEngine, tasks: list[Task]) -> None:
    """Print the kernels that take the most time, and how long the device was idle."""
    engine.run(tasks)
    plain = timed(engine.run, tasks)
    cuda, kinds = engine.network.device.type == "cuda", torch.profiler.ProfilerActivity
    with torch.profiler.profile(activities=[kinds.CUDA if cuda else kinds.CPU]) as profiler:
        engine.run(tasks)
    field = "self_device_time_total" if cuda else "self_cpu_time_total"
    events = [(getattr(e, field) / 1e3, e.count, e.key) for e in profiler.key_averages()]
    busy = sum(event[0] for event in events)
    print(f"{len(tasks)} tasks: {plain * 1e3:.0f} ms, of which kernels take {busy:.0f} ms")
    for milliseconds, count, name in sorted(events, reverse=True)[:18]:
        print(f"{milliseconds:8.1f} ms {count:6} x {name.replace('at::native::', '')[:110]}")


def main() -> None:
    """Run the benchmark."""
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("prompts", type=Path, help="a project, or a JSON file of lists of ids")
    parser.add_argument("--ensemble", default="standard", help="the preset whose model is timed")
    parser.add_argument("--seeded", choices=SHAPES, help="random weights of this shape instead")
    parser.add_argument("--device", default="auto")
    parser.add_argument("--methods", type=int, default=4096, help="drawn from the prompts")
    parser.add_argument("--batches", type=int, nargs="*", default=[1, 256], help="transformers'")
    parser.add_argument("--profile", action="store_true", help="print the top kernels too")
    parser.add_argument("--plain", action="store_true", help="do without the Triton kernels")
    parser.add_argument("--save", type=Path, help="only write the prompts to this JSON file")
    options = parser.parse_args()
    if options.prompts.is_dir():
        prompts = prompts_of(options.prompts, preset_source(options.ensemble))
    else:
        prompts = json.loads(options.prompts.read_bytes())
    if options.save:
        options.save.write_text(json.dumps(prompts, separators=(",", ":")), "utf-8")
        return
    prompts = random.Random(0).choices(prompts, k=options.methods)
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    device = choose_device(options.device)
    engine, model, ends = (
        seeded(options.seeded, device)
        if options.seeded
        else trained(preset_source(options.ensemble), device)
    )
    if options.plain:
        heads = model.config.num_attention_heads, model.config.num_key_value_heads
        engine.network.operations = Plain(*heads, engine.network.dtype)
    name = torch.cuda.get_device_name(device) if device.type == "cuda" else device
    weights = f"seeded {options.seeded}, {FIXED_LENGTH} tokens" if options.seeded else "trained"
    mean = sum(map(len, prompts)) / len(prompts)
    print(f"{name}; {type(engine.network.operations).__name__}; {weights}; prompts of {mean:.0f}")
    settings = {"max_new_tokens": engine.steps, "eos_token_id": ends, "pad_token_id": 0}
    for load, forks in LOADS.items():
        print(load)
        tasks = [Task(tuple(prompt), forks) for prompt in prompts]
        compare(engine, model, tasks, settings | {"do_sample": False}, options.batches)
    if options.profile:
        profile(engine, tasks[:1024])


if __name__ == "__main__":
    main()

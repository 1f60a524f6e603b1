"""`annotate` with `standard`, beside transformers on the same model, adapter and prompts.

    python benchmarks/annotate_standard.py PROJECT [METHODS]

Needs the `torch` extra. docgen is timed as a whole process: start-up, the survey of the project,
two sentences for each method, the verifier and the proof. transformers is timed on `generate`
alone, for the detailed sentence only.
"""

import json
import os
import random
import subprocess
import sys
import time
from pathlib import Path

from timing import DOCGEN, machine

from docgen.annotate.plan import Request, make_plan
from docgen.annotate.report import Report
from docgen.annotate.subjects import subjects_of
from docgen.ensemble import presets
from docgen.ensemble.lm import prompt, store
from docgen.ensemble.lm.member import LONGEST_SENTENCE
from docgen.ensemble.lm.vocabulary import Vocabulary
from docgen.source.languages import parse
from docgen.workspace.walk import Workspace

SOURCE = presets.load("standard", Path()).members[-1]


def draw(project: Path, count: int):
    """Return random targets of a project: their PATH:LINE, and their subjects."""
    workspace = Workspace([str(project)])
    plan = make_plan(
        workspace, Request({}, frozenset(workspace.selected)), Report(), lambda *_: None
    )
    targets = [(job.outline.path, target) for job in plan.jobs for target in job.targets]
    for path, target in random.Random(0).sample(targets, count):
        source = parse(path, (workspace.root / path).read_bytes())
        yield (
            f"{workspace.root / path}:{target.line}",
            next(subjects_of(source, [target], plan.memory)),
        )


def time_docgen(places: list[str]) -> tuple[float, int]:
    """Return the seconds, and the peak memory in MB."""
    subprocess.run([DOCGEN, "model", "download"], check=True, capture_output=True)
    command = [DOCGEN, "annotate", "--diff", "--no-cache", "--format=json", "-q", *places]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        report = json.loads(process.stdout.read())
        usage = os.wait4(process.pid, 0)[2]
    assert len(report["written"]) + len(report["skipped"]) == len(places)
    return time.perf_counter() - start, usage.ru_maxrss >> 10


def time_transformers(subjects, batch_sizes: list[int]) -> list[float]:
    """Return the seconds that greedy `generate` takes at each batch size."""
    import torch
    from safetensors.torch import load_file
    from transformers import AutoModelForCausalLM

    folder = store.checkpoint(SOURCE, lambda *_: None)
    model, vocabulary = AutoModelForCausalLM.from_pretrained(folder), Vocabulary(folder)
    lora = load_file(SOURCE.adapter)
    for name, weight in model.named_parameters():
        if (down := lora.get(name.replace(".weight", ".lora_A.weight"))) is not None:
            weight.data += lora[name.replace(".weight", ".lora_B.weight")].float() @ down.float()
    cue = vocabulary.encode(prompt.CUES["detailed"])
    prompts = sorted((prompt.prompt_ids(s, vocabulary) + cue for s in subjects), key=len)
    options = {"max_new_tokens": LONGEST_SENTENCE, "eos_token_id": vocabulary.encode(prompt.END)}
    seconds = []
    for size in batch_sizes:
        start = time.perf_counter()
        for first in range(0, len(prompts), size):
            batch = prompts[first : first + size]
            ids = torch.tensor([[-1] * (len(batch[-1]) - len(p)) + p for p in batch])
            model.generate(
                ids.clamp(min=0), attention_mask=(ids >= 0).long(), do_sample=False, **options
            )
        seconds.append(time.perf_counter() - start)
    return seconds


if __name__ == "__main__":
    count = int(sys.argv[2]) if sys.argv[2:] else 120
    places, subjects = zip(*draw(Path(sys.argv[1]), count), strict=True)
    ours, megabytes = time_docgen(list(places))
    print(machine())
    print(f"docgen: {count / ours:.2f} methods a second, {megabytes} MB")
    for name, seconds in zip(
        ("loop", "batches of 16"), time_transformers(subjects, [1, 16]), strict=True
    ):
        print(f"transformers, {name}: {count / seconds:.2f}; ratio {seconds / ours:.1f}")

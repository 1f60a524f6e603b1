"""`annotate` on the CPU, beside transformers on the same model, adapter and prompts.

    python benchmarks/annotate_standard.py PROJECT [METHODS [ENSEMBLE]]

Needs the `torch` extra. docgen is timed as a whole process: start-up, the survey of the project,
every candidate for each method, the verifier and the proof. transformers is timed on `generate`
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
from docgen.ensemble.lm import store
from docgen.ensemble.lm.prompt import cue_ids, prompt_ids
from docgen.ensemble.lm.tasks import LONGEST_SENTENCE, Fork, Task
from docgen.ensemble.lm.vocabulary import Vocabulary
from docgen.ensemble.loading import silent
from docgen.source.languages import parse
from docgen.workspace.walk import Workspace


def draw(project: Path, count: int):
    """Return random targets of a project: their PATH:LINE, and their subjects."""
    workspace = Workspace([str(project)])
    plan = make_plan(workspace, Request({}, frozenset(workspace.selected)), Report(), silent)
    targets = [(job.outline.path, target) for job in plan.jobs for target in job.targets]
    for path, target in random.Random(0).sample(targets, count):
        source = parse(path, (workspace.root / path).read_bytes())
        yield (
            f"{workspace.root / path}:{target.line}",
            next(subjects_of(source, [target], plan.memory)),
        )


def time_docgen(places: list[str], ensemble: str) -> tuple[float, int]:
    """Return the seconds, and the peak memory in MB."""
    subprocess.run(
        [DOCGEN, "model", "download", "--ensemble", ensemble], check=True, capture_output=True
    )
    command = [DOCGEN, "annotate", "--diff", "--no-cache", "--format=json", "-q", "--device=cpu"]
    command += ["--ensemble", ensemble, *places]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        report = json.loads(process.stdout.read())
        usage = os.wait4(process.pid, 0)[2]
    assert len(report["written"]) + len(report["skipped"]) == len(places)
    return time.perf_counter() - start, usage.ru_maxrss >> 10


def time_transformers(source: store.ModelSource, subjects, batch_sizes: list[int]) -> list[float]:
    """Return the seconds that greedy `generate` takes at each batch size."""
    import torch
    from annotate_gpu import generate, merged, timed

    model, vocabulary = (
        merged(source, torch.device("cpu")),
        Vocabulary(store.checkpoint(source, silent)),
    )
    tasks = [
        Task(tuple(prompt_ids(s, vocabulary)), (Fork(cue_ids("detailed", s, vocabulary)),))
        for s in subjects
    ]
    ends = sorted(vocabulary.line_ends())
    settings = {"max_new_tokens": LONGEST_SENTENCE, "eos_token_id": ends, "do_sample": False}
    return [timed(generate, model, tasks, size, settings) for size in batch_sizes]


def main(project: str, methods: str = "120", ensemble: str = "standard") -> None:
    """Run the benchmark."""
    count, (source,) = int(methods), presets.load(ensemble, Path()).language_models
    places, subjects = zip(*draw(Path(project), count), strict=True)
    ours, megabytes = time_docgen(list(places), ensemble)
    print(machine())
    print(f"docgen: {count / ours:.2f} methods a second, {megabytes} MB")
    theirs = time_transformers(source, subjects, [1, 16])
    for name, seconds in zip(("loop", "batches of 16"), theirs, strict=True):
        print(f"transformers, {name}: {count / seconds:.2f}; ratio {seconds / ours:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])

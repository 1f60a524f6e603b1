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
from typing import NamedTuple

from timing import DOCGEN, machine

from docgen.annotate.plan import Request, make_plan
from docgen.annotate.report import Report
from docgen.annotate.subjects import subjects_of
from docgen.ensemble import presets
from docgen.ensemble.lm import adapters, store
from docgen.ensemble.lm.prompt import CODE_TOKENS, cue_ids, prompt_ids
from docgen.ensemble.lm.tasks import LONGEST_SENTENCE, Fork, Task
from docgen.ensemble.lm.vocabulary import Vocabulary
from docgen.ensemble.loading import silent
from docgen.source.languages import parse
from docgen.workspace.walk import Workspace


class Rates(NamedTuple):
    """Methods a second, and docgen's peak memory."""

    docgen: float
    loop: float
    batched: float
    megabytes: int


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
    limit = CODE_TOKENS[adapters.format_of(source.adapter) if source.adapter else 1]
    tasks = [
        Task(tuple(prompt_ids(s, vocabulary, limit)), (Fork(cue_ids("detailed", s, vocabulary)),))
        for s in subjects
    ]
    ends = sorted(vocabulary.line_ends())
    settings = {"max_new_tokens": LONGEST_SENTENCE, "eos_token_id": ends, "do_sample": False}
    return [timed(generate, model, tasks, size, settings) for size in batch_sizes]


def measure(project: Path, count: int, ensemble: str = "standard") -> Rates:
    """Time docgen and transformers on the same random targets."""
    (source,) = presets.load(ensemble, Path()).language_models
    places, subjects = zip(*draw(project, count), strict=True)
    ours, megabytes = time_docgen(list(places), ensemble)
    loop, batched = time_transformers(source, subjects, [1, 16])
    return Rates(count / ours, count / loop, count / batched, megabytes)


def main(project: str, methods: str = "120", ensemble: str = "standard") -> None:
    """Run the benchmark."""
    rates = measure(Path(project), int(methods), ensemble)
    print(machine())
    print(f"docgen: {rates.docgen:.2f} methods a second, {rates.megabytes} MB")
    for name, rate in (("loop", rates.loop), ("batches of 16", rates.batched)):
        print(f"transformers, {name}: {rate:.2f}; ratio {rates.docgen / rate:.1f}")


if __name__ == "__main__":
    main(*sys.argv[1:])

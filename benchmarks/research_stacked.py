"""Train the stacked ensemble's two members side by side, and decode with every fusion.

    python benchmarks/research_stacked.py DATA OUTPUT --minutes 4 [--hub MODEL] [--encoder MODEL]
    python benchmarks/research_stacked.py score OUTPUT DATA

The first command leaves a JSON file for each system as soon as it is done. Weights, rules and
lengths are chosen on the valid split, for the single members as for the fusions.
"""

import argparse
import gc
import json
import multiprocessing
import os
import sys
import tempfile
import time
import traceback
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import suppress
from functools import cache
from pathlib import Path

from docgen.training import metrics
from docgen.training.rows import read_split, records

MEMBERS = ("hub", "graph")
BATCHES = {"hub": 192, "graph": 128}
RATES = {"hub": 6e-4, "graph": 1e-4}
EPOCHS = 10  # unless the time runs out first
BEAMS = 6
CUDA_METHODS, CUDA_BEAMS = 512, 1536  # under way at once, for about 10 GB in each worker
THESIS_RULES = {
    "mean": (),
    "double": (),
    "max": (),
    "weighted-mean": (2.0, 1.0),
    "weighted-max": (2.0, 1.0),
}


def main() -> None:
    """Run either command."""
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    add = parser.add_argument
    if sys.argv[1:2] == ["score"]:
        add("output", type=Path)
        add("data", type=Path)
        score(**vars(parser.parse_args(sys.argv[2:])))
        return
    add("data", type=Path)
    add("output", type=Path)
    add("--minutes", type=float, required=True, help="of training, for both members at once")
    add("--decoding-minutes", type=float, default=1.5, help="after which no system is begun")
    add("--hub", default="google/flan-t5-small")
    add("--encoder", default="FacebookAI/roberta-base")
    add("--also", type=Path, metavar="ROWS", help="more rows, for the best system only")
    add("--rows", type=int, default=2000, help="of the valid split, and of the test split")
    add("--batch", type=int)
    add("--workers", type=int, default=4)
    add("--device", default="auto")
    add("--weights", type=Path, metavar="DIR", help="keep the models there, or reuse them")
    run = parser.parse_args()
    os.environ["TOKENIZERS_PARALLELISM"] = "false"  # the trainers fork to use the cores
    run.output.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        run.weights = run.weights or Path(scratch)
        sys.exit(not conduct(run))


def conduct(run) -> bool:
    """Hand out the jobs, those that matter most first, and tell whether all went well."""
    with ProcessPoolExecutor(run.workers, multiprocessing.get_context("spawn")) as pool:

        def start(job, *arguments):
            jobs.append(pool.submit(guarded, job, run, *arguments))
            return jobs[-1]

        jobs, run.deadline = [], float("inf")
        trainings = [start(train, member) for member in MEMBERS]
        for _ in range(run.workers - len(MEMBERS)):
            start(warm_up)
        wait(trainings)
        run.deadline = time.time() + 60 * run.decoding_minutes
        singles = [start(single, member) for member in MEMBERS]
        start(fused, "product", None, BEAMS)
        start(fused, "confident-mean", None, BEAMS)
        start(fused, "mean", (), 1, True)
        for name, weights in THESIS_RULES.items():
            start(fused, name, weights, 1)
        start(fused, "double", (), 1, True)
        drafts = [job.result() for job in singles]
        if all(drafts):
            start(rescored, drafts)
        start(fused, "mean", (), BEAMS)
        for name in ("product", "weighted-mean", "confident-mean"):
            start(fused, name, None, 1)
        start(fused, "weighted-mean", None, BEAMS)
        start(fused, "double", (), BEAMS)
        for name in ("max", "weighted-mean", "weighted-max"):
            start(fused, name, THESIS_RULES[name], 1, True)
        wait(jobs)
        run.deadline = float("inf")
        if run.also:
            start(also)
        return all(job.result() is not False for job in jobs)


def guarded(job, run, *arguments):
    """Run a job in a worker. One that fails loses only its own result."""
    label = " ".join([job.__name__, *(str(a) for a in arguments if not isinstance(a, list))])
    started = time.time()
    if started > run.deadline:
        print(f"stacked: no time for {label}", flush=True)
        return None
    try:
        import torch

        torch.set_float32_matmul_precision("high")
        result = job(run, *arguments)
    except Exception:
        traceback.print_exc(limit=-4)
        result = False
    with suppress(Exception):  # CUDA raises an earlier error again
        gc.collect()
        torch.cuda.empty_cache()
    print(f"stacked: {label} took {time.time() - started:.0f} s", flush=True)
    return result


def warm_up(run) -> None:
    """Have a worker import and set up all that it can while the others train."""
    import torch
    from transformers import RobertaModel, T5ForConditionalGeneration  # noqa: F401

    from docgen.ensemble.networks import choose_device
    from docgen.training import stacked  # noqa: F401

    torch.ones(1, device=choose_device(run.device))


def train(run, member: str) -> None:
    """Train one member with the product's own trainer."""
    from docgen.ensemble.loading import silent
    from docgen.training import stacked
    from docgen.training.loop import Schedule

    if (run.weights / member / "preset.toml").exists():
        return
    batch = run.batch or BATCHES[member]
    schedule = Schedule(0, run.device, EPOCHS, run.minutes, batch, RATES[member])
    options = {"base": run.hub, "code-tokens": "160"}
    if member == "graph":
        options = {"base": run.encoder, "partner": run.hub, "code-tokens": "160", "nodes": "32"}
    trainer = getattr(stacked, f"train_{member}")
    fitted = trainer(run.data, run.weights / member, schedule, options, silent)
    store(run, f"training-{member}", fitted._asdict() | schedule._asdict() | {"options": options})
    print(f"stacked: {member} saw {fitted.examples} examples in {fitted.seconds:.0f} s", flush=True)


@cache
def loaded(folder: Path, device: str, data: Path, count: int):
    """Return a trained member, and the valid and the test rows as it reads them."""
    from docgen.ensemble.loading import silent
    from docgen.ensemble.stacked.member import load_stack

    writer = load_stack([(str(folder), "main")], device, silent).writers[0]
    rows = (*first_rows(data, "valid", count), *first_rows(data, "test", count))
    return writer, [writer.read(row.language, row.code) for row in rows]


@cache
def first_rows(data: Path, split: str, count: int):
    """Return the start of a split, which is shuffled."""
    return read_split(data, split)[:count]


def stack_of(run, members=MEMBERS, beams=1):
    """Return a stack, the valid and the test methods in one list, and the valid summaries."""
    from docgen.ensemble.stacked.stack import Stack

    parts = [loaded(run.weights / name, run.device, run.data, run.rows) for name in members]
    writers, sources = zip(*parts, strict=True)
    rows = min(CUDA_METHODS * beams, CUDA_BEAMS) if writers[0].device.type == "cuda" else None
    stack = Stack(dict(zip(members, writers, strict=True)), rows)
    summaries = [row.summary for row in first_rows(run.data, "valid", run.rows)]
    return stack, list(zip(*sources, strict=True)), summaries


def single(run, member: str):
    """Decode with one member, and return its beams."""
    from docgen.ensemble.stacked.plans import Plan, Rule, Search

    for beams in (1, BEAMS):
        stack, methods, summaries = stack_of(run, [member], beams)
        drafts = stack.drafts(methods, Rule(), Search(beams))
        report(run, member, Plan(Rule(), Search(beams)), drafts, summaries)
    return drafts


def fused(run, name: str, weights, beams: int, apart: bool = False) -> None:
    """Decode with a rule. Its weights are learned if they are None."""
    from docgen.ensemble.stacked.plans import Plan, Rule, Search
    from docgen.training.stacked_fusion import learn_rule, token_votes

    stack, methods, summaries = stack_of(run, beams=beams)
    rule, search = Rule(name, weights), Search(beams, apart=apart)
    if weights is None:
        rule = learn_rule(name, token_votes(stack, methods[: len(summaries)], summaries))
    label = f"learned {name}" if weights is None else f"{name}, apart" if apart else name
    report(run, label, Plan(rule, search), stack.drafts(methods, rule, search), summaries)


def rescored(run, drafts) -> None:
    """Have both members score the beams of both."""
    from docgen.ensemble.stacked.plans import Plan, Search
    from docgen.ensemble.stacked.stack import pooled, weighed
    from docgen.training.stacked_fusion import tune_rescoring

    stack, methods, summaries = stack_of(run, beams=2)
    pools, valid = pooled(drafts), slice(len(summaries))
    votes = stack.votes(methods, pools)
    rule = tune_rescoring(pools[valid], votes[valid], summaries)
    report(run, "rescoring", Plan(rule, Search(BEAMS)), weighed(pools, votes, rule), summaries)


def report(run, system: str, plan, drafts, summaries) -> None:
    """Store a system's test sentences, for each way to choose among its drafts."""
    from docgen.training.stacked_fusion import CHOICES, tune_choice

    ways = {"greedy": CHOICES[:1]}
    if plan.search.beams > 1:
        ways = {
            "beam": CHOICES[:1],
            "beam, tuned length": [choice for choice in CHOICES if not choice.consensus],
            "beam, consensus": [choice for choice in CHOICES if choice.consensus],
        }
    for way, choices in ways.items():
        valid, tuned = tune_choice(plan, drafts[: len(summaries)], summaries, choices)
        test = list(map(tuned.choice.best, drafts[len(summaries) :]))
        result = {"system": system, "search": way, "valid": valid, "plan": tuned.as_json()}
        store(run, f"system {system} {way}", result | {"test": test})


def also(run) -> None:
    """Store the candidates of the system that is best on the valid split, for some more rows."""
    from docgen.ensemble.stacked.member import candidates
    from docgen.ensemble.stacked.plans import Plan

    best = best_of(systems(run.output))
    rule, search, choice = Plan.from_json(best["plan"])
    members = [best["system"]] if best["system"] in MEMBERS else MEMBERS
    stack = stack_of(run, members, search.beams)[0]
    methods = [stack.read(row["language"], row["code"]) for _, row in records(run.also)]
    found = stack.drafts(methods, rule, search)
    rows = [[c._asdict() for c in candidates(drafts, choice, "stacked")] for drafts in found]
    store(run, "also", {"system": best["system"], "plan": best["plan"], "candidates": rows})


def store(run, name: str, content) -> None:
    """Write one result."""
    file = run.output / f"{name.replace(',', '').replace(' ', '_')}.json"
    file.with_suffix(".partial").write_text(json.dumps(content), "utf-8")
    file.with_suffix(".partial").replace(file)


def systems(output: Path):
    """Read the results that are there."""
    return [json.loads(file.read_bytes()) for file in sorted(output.glob("system_*.json"))]


def best_of(results):
    """Return the result that is best on the valid split, of those that decode in step."""
    in_step = (result for result in results if not result["plan"]["search"]["apart"])
    return max(in_step, key=lambda result: result["valid"], default=None)


def score(output: Path, data: Path) -> None:
    """Print the table. Each fusion is set against the member that is best by the same search."""
    results = sorted(systems(output), key=lambda r: (r["search"], r["system"] not in MEMBERS))
    references = [row.summary for row in first_rows(data, "test", len(results[0]["test"]))]
    members = [result for result in results if result["system"] in MEMBERS]

    def lead(first, second) -> str:
        difference = metrics.paired_difference(references, first["test"], second["test"])
        return "{:+.2f} ({:+.2f} to {:+.2f})".format(*difference)

    print("| Search | System | Valid | Smoothed BLEU | Lead | ROUGE-L | METEOR | CIDEr |")
    print("| --- " * 8 + "|")
    for result in results:
        figures = metrics.score(references, result["test"])
        rival = best_of(member for member in members if member["search"] == result["search"])
        cells = [result["search"], result["system"], f"{result['valid']:.2f}"]
        cells.append("{:.2f} ({:.2f} to {:.2f})".format(*figures["smoothed_bleu"]))
        cells.append(lead(result, rival) if rival and result not in members else "")
        cells += [f"{figures[name].value:.2f}" for name in ("rouge_l", "meteor", "cider")]
        print(f"| {' | '.join(cells)} |")
    if fusion := best_of(result for result in results if result not in members):
        print(f"\nBest fusion on valid: {fusion['system']}, {fusion['search']}: {fusion['plan']}")
        for member in filter(
            None, (best_of(m for m in members if m["system"] == n) for n in MEMBERS)
        ):
            print(f"- over {member['system']}, {member['search']}: {lead(fusion, member)}")
    greedy = {result["system"]: result for result in results if result["search"] == "greedy"}
    print("\nIn step over apart:")
    for name in (name for name in THESIS_RULES if {name, f"{name}, apart"} <= greedy.keys()):
        print(f"- {name}: {lead(greedy[name], greedy[f'{name}, apart'])}")
    for file in sorted(output.glob("training-*.json")):
        print(f"\n{file.stem}: {file.read_text('utf-8')}")


if __name__ == "__main__":
    main()

"""Train the stacked ensemble's two members, and decode with every fusion.

    python benchmarks/research_stacked.py DATA OUTPUT --minutes 96 [--hub MODEL] [--encoder MODEL]
    python benchmarks/research_stacked.py score OUTPUT DATA

The first command leaves both models in OUTPUT, and a JSON file for each system as soon as it is
done; run again, it goes on from there. Weights, rules and lengths are chosen on the valid split,
for the single members as for the fusions.
"""

import argparse
import json
import sys
from functools import cache
from pathlib import Path

import torch

from docgen.ensemble.loading import silent
from docgen.ensemble.networks import choose_device, has_fast_bf16
from docgen.ensemble.stacked.member import load_stack
from docgen.ensemble.stacked.plans import Plan, Rule, Search
from docgen.ensemble.stacked.stack import Stack, pooled, weighed
from docgen.training import metrics, stacked
from docgen.training import stacked_fusion as fusion
from docgen.training.loop import Schedule
from docgen.training.rows import read_split

MEMBERS = ("hub", "graph")
SHARES = {"hub": 3 / 8, "graph": 5 / 8}  # of the minutes
RATES = {"hub": 5e-4, "graph": 1e-4}
SIZES = {
    "hub": {"code-tokens": "128"},
    "graph": {"code-tokens": "112", "nodes": "16", "layers": "3", "frozen": "8"},
}
BATCH = 16
BEAMS = 4
AT_ONCE = 48  # methods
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
    add("--minutes", type=float, required=True, help="of training, for both members together")
    add("--hub", default="google/flan-t5-small")
    add("--encoder", default="FacebookAI/roberta-base")
    add("--valid", type=int, default=400, help="rows")
    add("--test", type=int, default=1000, help="rows")
    add("--device", default="auto")
    run = parser.parse_args()
    for member in MEMBERS:
        train(run, member)
    device = choose_device(run.device)
    with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bf16(device)):
        Decoding(run).everything()


def train(run, member: str) -> None:
    """Train one member with the product's own trainer."""
    if (run.output / member / "preset.toml").exists():
        return
    schedule = Schedule(0, run.device, None, SHARES[member] * run.minutes, BATCH, RATES[member])
    bases = {"base": run.encoder, "partner": run.hub} if member == "graph" else {"base": run.hub}
    trainer = getattr(stacked, f"train_{member}")
    fitted = trainer(run.data, run.output / member, schedule, bases | SIZES[member], silent)
    print(f"{member} saw {fitted.examples:,} examples", flush=True)


def remember(encoder: torch.nn.Module) -> None:
    """Have an encoder read each batch once, though every system asks for it."""
    forward, known = encoder.forward, {}

    def remembering(**inputs):
        given = inputs.get("input_ids", inputs.get("inputs_embeds"))
        key = hash((given.shape, given.cpu().numpy().tobytes()))
        if key not in known:
            known[key] = forward(**inputs)
        return known[key]

    encoder.forward = remembering


@cache
def first_rows(data: Path, split: str, count: int):
    """Return the start of a split, which is shuffled."""
    return read_split(data, split)[:count]


class Decoding:
    """The trained members, and the valid rows followed by the test rows."""

    def __init__(self, run) -> None:
        """Load both members, and have them read the rows."""
        self.output = run.output
        both = load_stack([(str(run.output / m), "main") for m in MEMBERS], run.device, silent)
        self.writers = dict(zip(MEMBERS, both.writers, strict=True))
        remember(self.writers["hub"].model.get_encoder())
        remember(self.writers["graph"].encoder)
        valid = first_rows(run.data, "valid", run.valid)
        rows = (*valid, *first_rows(run.data, "test", run.test))
        self.methods = [both.read(row.language, row.code) for row in rows]
        self.summaries, self.valid = [row.summary for row in valid], slice(len(valid))
        self.token_votes = None

    def everything(self) -> None:
        """Decode with each system, those that matter most first."""
        self.members(1)
        for name, weights in THESIS_RULES.items():
            self.fused(name, weights, 1)
        for name in fusion.LEARNABLE:
            self.fused(name, None, 1)
        for name in ("mean", "double", "max"):
            self.fused(name, THESIS_RULES[name], 1, apart=True)
        self.members(BEAMS)
        self.fused("product", None, BEAMS)

    def members(self, beams: int) -> None:
        """Decode with each member alone and, given beams, have both score those of both."""
        if self.is_done("rescoring" if beams > 1 else MEMBERS[-1], beams):
            return
        stack, search, drafts = Stack(self.writers, AT_ONCE * beams), Search(beams), []
        for number, member in enumerate(MEMBERS):
            drafts.append(stack.alone(number, self.methods, search))
            self.report(member, Plan(Rule(), search), drafts[-1])
        if beams > 1:
            pools = pooled(drafts)
            votes = stack.votes(self.methods, pools)
            rule = fusion.tune_rescoring(pools[self.valid], votes[self.valid], self.summaries)
            self.report("rescoring", Plan(rule, search), weighed(pools, votes, rule))

    def fused(self, name: str, weights, beams: int, *, apart: bool = False) -> None:
        """Decode with a rule. Its weights are learned if they are None."""
        label = f"learned {name}" if weights is None else f"{name}, apart" if apart else name
        if self.is_done(label, beams):
            return
        stack, rule = Stack(self.writers, AT_ONCE * beams), Rule(name, weights)
        if weights is None:
            if self.token_votes is None:
                methods = self.methods[self.valid]
                self.token_votes = fusion.token_votes(stack, methods, self.summaries)
            rule = fusion.learn_rule(name, self.token_votes)
        search = Search(beams, apart=apart)
        self.report(label, Plan(rule, search), stack.drafts(self.methods, rule, search))

    def report(self, system: str, plan: Plan, drafts) -> None:
        """Store a system's test sentences, chosen in the way that is best on the valid rows."""
        choices = fusion.CHOICES if plan.search.beams > 1 else fusion.CHOICES[:1]
        valid, tuned = fusion.tune_choice(plan, drafts[self.valid], self.summaries, choices)
        test = list(map(tuned.choice.best, drafts[self.valid.stop :]))
        search = "beam" if plan.search.beams > 1 else "greedy"
        result = {"system": system, "search": search, "valid": valid, "plan": tuned.as_json()}
        self.file(system, plan.search.beams).write_text(json.dumps(result | {"test": test}))
        print(f"{system}, {search}: {valid:.2f} on the valid rows", flush=True)

    def file(self, system: str, beams: int) -> Path:
        """Return where a system's result goes."""
        return self.output / f"system_{system.replace(',', '').replace(' ', '_')}_{beams}.json"

    def is_done(self, system: str, beams: int) -> bool:
        """Tell whether an earlier run left a system's result."""
        return self.file(system, beams).exists()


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


if __name__ == "__main__":
    main()

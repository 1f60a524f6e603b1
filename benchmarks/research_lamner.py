"""Train LAMNER and its variants side by side, in a given time, and score them.

    python benchmarks/research_lamner.py DATA OUTPUT --minutes 110 [ENCODER] [--weights DIR]
    python benchmarks/research_lamner.py score OUTPUT DATA

Each variant has a process. They take their steps together, so that all see the same batches.
OUTPUT gets small JSON files as the run goes. It needs `fork`, so Linux.
"""

import argparse
import gc
import json
import math
import multiprocessing
import os
import sys
import tempfile
import time
from multiprocessing.connection import wait
from pathlib import Path

from docgen.training import metrics
from docgen.training.rows import read_split

STARTED = time.monotonic()
TEST_ROWS = 2000
VARIANTS = ("lamner", "semantic", "syntactic", "static", "encoder", "joined", "scratch")
DECODING_SHARE = 0.12  # of the minutes, kept for the end
CACHED_BYTES = 5e9  # of the GPU, above which a worker hands back what it does not use
GRACE = 900  # seconds past the minutes, after which the workers are ended


def note(*words):
    """Print with the time since the start."""
    print(f"{time.monotonic() - STARTED:6.1f} s", *words, file=sys.stderr, flush=True)


class Lockstep:
    """The step that each worker has reached. One that is done, or dead, holds up no other."""

    def __init__(self, names):
        """Put every worker before the start."""
        self._names = list(names)
        self._steps = multiprocessing.RawArray("d", [-1] * len(self._names))

    def step(self, name):
        """Count a step, and wait until the others have taken it too."""
        own = self._names.index(name)
        self._steps[own] += 1
        while min(self._steps) < self._steps[own]:
            time.sleep(0.001)

    def leave(self, name):
        """Let the others go on alone."""
        self._steps[self._names.index(name)] = math.inf


class Experiment:
    """The data, which the workers inherit, and what each of them does."""

    def __init__(self, arguments, scratch):
        """Tokenise the data. Nothing here may touch CUDA, which does not survive a fork."""
        from docgen.ensemble.lamner.tokens import read_code
        from docgen.training.lamner.examples import prepare
        from docgen.training.lamner.recipe import Recipe
        from docgen.training.loop import Schedule

        self.arguments, self.scratch = arguments, scratch
        options = {"dropout": "0.3", "base": arguments.encoder}
        self.recipe = Recipe.from_options(options | dict(p.split("=", 1) for p in arguments.set))
        self.schedule = Schedule(arguments.seed, arguments.device, minutes=arguments.minutes)
        train, valid, test = (read_split(arguments.data, s) for s in ("train", "valid", "test"))
        rows = slice(arguments.rows)
        self.corpus = prepare(train[rows], valid[rows], self.recipe, arguments.seed)
        self.test = [read_code(row.language, row.code) for row in test[rows][:TEST_ROWS]]
        self.lockstep = Lockstep(["pretraining", "table", *arguments.variants])
        sizes = {"code_words": self.corpus.code_words, "summary_words": self.corpus.summary_words}
        sizes |= {"train": self.corpus.train, "test": self.test}
        self.write("run", self.recipe._asdict() | {key: len(each) for key, each in sizes.items()})

    def write(self, name, content):
        """Leave a result."""
        (self.arguments.output / f"{name}.json").write_text(json.dumps(content), "utf-8")
        note("wrote", name)

    def run(self, variant, progress=lambda *_: None):
        """Return what the trainer's stages need."""
        from docgen.training.lamner.stages import Run

        recipe = self.recipe._replace(variant=variant)
        return Run(self.corpus, recipe, self.scratch / variant, progress)

    def pretrain(self):
        """Train the character models and the tagger, and share their tables."""
        from docgen.training.lamner import stages, tables, trainer

        run, schedule = self.run("lamner"), self.schedule
        models, read = stages.train_characters(
            run, trainer.part(schedule, trainer.CHARACTERS_SHARE)
        )
        note("character models:", read)
        tagger, tagged = stages.train_tagger(
            run, models, trainer.part(schedule, trainer.TAGGER_SHARE)
        )
        self.share(tables.learnt_tables(tagger, self.corpus))
        self.lockstep.leave("pretraining")
        nats = float(models.loss([code.text for code in self.test[:256]]))
        facts = {"characters": read._asdict(), "tagger": tagged._asdict()}
        facts |= {"bits per character": nats / math.log(2)}
        self.write("pretraining", facts | {"F1": stages.tagger_scores(tagger, self.test)})

    def look_up(self):
        """Share the pretrained encoder's table."""
        from docgen.training.lamner.tables import encoder_table

        if {"encoder", "joined"}.intersection(self.arguments.variants):
            self.share({"encoder": encoder_table(self.recipe.base, self.corpus.code_words, note)})

    def share(self, tables):
        """Put tables where the variants look."""
        from docgen.ensemble.networks import write_tensors

        for name, table in tables.items():
            write_tensors(self.scratch / f"{name}.table", {}, {name: table})
            note("table:", name)

    def train(self, variant):
        """Train a variant in step with the others, and write its sentences."""
        from docgen.ensemble.networks import read_tensors
        from docgen.training.lamner import stages, trainer

        self.warm_up(variant)
        self.lockstep.step(variant)  # which also waits for the tables
        run, known = self.run(variant, lambda *_: self.after_step(variant)), {}
        for file in self.scratch.glob("*.table"):
            known |= read_tensors(file, "")[1]
        table = trainer.first_embedding(run, known, self.schedule.seed)
        left = (1 - DECODING_SHARE) * self.arguments.minutes - (time.monotonic() - STARTED) / 60
        schedule = self.schedule._replace(
            minutes=max(left, self.arguments.minutes / 10),
            epochs=self.arguments.epochs,
            batch=self.arguments.batch,
            learning_rate=1.5e-3,
        )
        summariser, fitted = stages.train_translator(run, table, schedule)
        self.lockstep.leave(variant)
        loss = stages.mean_loss(summariser.translator, self.corpus.valid)
        self.decode(variant, summariser, {**fitted._asdict(), "valid loss": loss})

    def after_step(self, variant):
        """Keep the memory small, since batches come in many shapes, and wait for the others."""
        import torch

        if torch.cuda.is_initialized() and torch.cuda.memory_reserved() > CACHED_BYTES:
            torch.cuda.empty_cache()
        self.lockstep.step(variant)

    def warm_up(self, variant):
        """Load the device's libraries while the tables are made, so that no clock counts it."""
        from docgen.training.lamner import stages, tables

        run = self.run(variant)
        run = run._replace(
            corpus=run.corpus._replace(train=run.corpus.train[:8], valid=[]),
            output=run.output / "warm-up",
        )
        table = tables.random_table(len(run.corpus.code_words), 2 * run.recipe.width, 0)
        stages.train_translator(run, table, self.schedule._replace(epochs=1, minutes=None))

    def decode(self, variant, summariser, facts):
        """Write the greedy sentences, and for LAMNER itself those of beam search and retrieval."""
        from docgen.training.lamner.trainer import PAPER_STRENGTH, add_retrieval, valid_bleu

        run = self.run(variant)

        def system(name, beams=1, strength=0.0, valid=None):
            found = summariser.drafts(self.test, beams, strength)
            valid = valid or valid_bleu(run, summariser, beams, strength)
            own = {"variant": variant, "beams": beams, "strength": strength, "valid BLEU": valid}
            self.write(f"system-{name}", facts | own | {"test": [best.text for best, *_ in found]})

        system(variant)
        if variant != "lamner":
            return
        by_strength = add_retrieval(run, summariser)
        system("rencos", 1, PAPER_STRENGTH, by_strength[PAPER_STRENGTH])
        if summariser.strength not in (0, PAPER_STRENGTH):
            system("rencos-tuned", 1, summariser.strength, by_strength[summariser.strength])
        self.write("strengths", by_strength)
        system("lamner-beam-4", 4)


def side_by_side(jobs, deadline, ended=lambda name: None):
    """Run each job in a process of its own, and return the names of those that failed."""

    def work(job, *arguments):
        import torch

        torch.set_num_threads(1)
        torch.set_float32_matmul_precision("high")
        job(*arguments)

    context, running, failed = multiprocessing.get_context("fork"), {}, []
    for name, job in jobs.items():
        process = context.Process(target=work, args=job, name=name, daemon=True)
        process.start()
        running[process.sentinel] = process
    while running:
        over = wait(list(running), max(0, deadline - time.monotonic()))
        for process in map(running.pop, over or list(running)):
            if not over:
                process.kill()
            process.join()
            ended(process.name)
            failed += [process.name] * bool(process.exitcode)
    return failed


def experiment(arguments):
    """Run it all, and return the workers that failed."""
    os.environ["PYTORCH_NVML_BASED_CUDA_CHECK"] = "1"  # asking for CUDA then leaves a fork whole
    arguments.output.mkdir(parents=True, exist_ok=True)
    deadline = STARTED + 60 * arguments.minutes + GRACE
    gc.disable()  # the corpus is millions of objects and no garbage
    with tempfile.TemporaryDirectory() as scratch:
        own = Experiment(arguments, arguments.weights or Path(scratch))
        gc.freeze()
        gc.enable()
        jobs = {"pretraining": [own.pretrain], "table": [own.look_up]}
        jobs |= {variant: [own.train, variant] for variant in arguments.variants}
        return side_by_side(jobs, deadline, own.lockstep.leave)


def systems(output):
    """Return each system's results, the variants first."""
    files = output.glob("system-*.json")
    found = {file.stem.removeprefix("system-"): json.loads(file.read_bytes()) for file in files}
    order = [*VARIANTS, *sorted(found)]
    return {name: found[name] for name in order if name in found}


def score(output, data):
    """Print the tables."""
    found, rows = systems(output), read_split(data, "test")
    first = next(iter(found))
    rows = rows[: len(found[first]["test"])]
    references = [row.summary for row in rows]
    others = ("bleu_1", "bleu_4", "rouge_l", "meteor", "cider")
    languages = sorted({row.language for row in rows})
    head = ["System", "Examples seen", "Valid BLEU", "Smoothed BLEU", f"Lead over {first}"]
    head += [*map(str.capitalize, languages), "BLEU-1", "BLEU-4", "ROUGE-L", "METEOR", "CIDEr"]
    table = [head, ["---"] * len(head)]
    for name, system in found.items():
        said = system["test"]
        scores = metrics.score(references, said)
        lead = metrics.paired_difference(references, said, found[first]["test"])
        name += f", strength {system['strength']:g}" * bool(system["strength"])
        line = [name, f"{system['examples']:,}", f"{system['valid BLEU']:.2f}"]
        line += ["{:.2f} ({:.2f} to {:.2f})".format(*scores["smoothed_bleu"])]
        line += ["{:+.2f} ({:+.2f} to {:+.2f})".format(*lead) * (name != first)]
        for language in languages:
            own = [
                (r.summary, s) for r, s in zip(rows, said, strict=True) if r.language == language
            ]
            line.append(f"{metrics.score(*zip(*own, strict=True))['smoothed_bleu'].value:.2f}")
        table.append(line + [f"{scores[metric].value:.2f}" for metric in others])
    print("\n".join(f"| {' | '.join(line)} |" for line in table))
    print(f"\n{len(rows):,} test rows, with 95% intervals.")
    for name in ("run", "pretraining", "strengths"):
        if (file := output / f"{name}.json").is_file():
            print(
                f"{name}:", json.loads(file.read_bytes(), parse_float=lambda x: round(float(x), 2))
            )


def main():
    """Run the experiment, or score one."""
    if sys.argv[1:2] == ["score"] and len(sys.argv) == 4:
        return score(*map(Path, sys.argv[2:]))
    parser = argparse.ArgumentParser(usage=__doc__)
    add = parser.add_argument
    add("data", type=Path)
    add("output", type=Path)
    add("encoder", nargs="?", default="FacebookAI/roberta-base", help="its name or folder")
    add("--minutes", type=float, required=True, help="for everything")
    add("--weights", type=Path, metavar="DIR", help="keep the models there")
    add("--epochs", type=float, default=15, help="at most")
    add("--batch", type=int, default=128)
    add("--rows", type=int, help="use only the first of each split")
    add("--variants", type=lambda text: text.split(","), default=VARIANTS)
    add("--seed", type=int, default=0)
    add("--device", default="auto")
    add("--set", action="append", default=[], metavar="KEY=VALUE")
    failed = experiment(parser.parse_intermixed_args())
    note("failed:" if failed else "done", *failed)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())

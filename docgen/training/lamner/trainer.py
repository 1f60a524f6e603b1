"""LAMNER's stages, in turn."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from docgen.ensemble import networks
from docgen.ensemble.lamner.retrieval import Library
from docgen.ensemble.lamner.summariser import KIND, LIBRARY, Summariser
from docgen.ensemble.loading import Progress
from docgen.training import preset_files
from docgen.training.lamner import stages, tables
from docgen.training.lamner.examples import prepare
from docgen.training.lamner.recipe import TABLES, Recipe
from docgen.training.lamner.stages import Run
from docgen.training.loop import Fitted, Schedule
from docgen.training.metrics import mean_bleu
from docgen.training.rows import read_split

PAPER_STRENGTH = 3.0  # Rencos's
# The shares of a run by the clock. The encoder-decoder has the rest.
CHARACTERS_SHARE, TAGGER_SHARE = 0.07, 0.12

_STRENGTHS = (0.0, 0.3, 1.0, PAPER_STRENGTH)
_TUNING_ROWS = 1000


def train(
    data: Path, output: Path, schedule: Schedule, options: Mapping[str, str], progress: Progress
) -> Fitted:
    """Train a variant, and leave it in `output` with a preset and report.json.

    The result counts the examples of the encoder-decoder, and the seconds of all three networks.
    """
    recipe = Recipe.from_options(options)
    progress("Tokenising", 0, None)
    corpus = prepare(read_split(data, "train"), read_split(data, "valid"), recipe, schedule.seed)
    fuses = recipe.variant == "rencos"
    run = Run(corpus, recipe._replace(variant="lamner") if fuses else recipe, output, progress)
    report: dict[str, Any] = {"variant": recipe.variant}
    known, share, pretraining = {}, 1.0, 0.0
    if "encoder" in TABLES[recipe.variant]:  # first, since its model may be missing
        known["encoder"] = tables.encoder_table(recipe.base, corpus.code_words, progress)
    if {"semantic", "syntactic"}.intersection(TABLES[recipe.variant]):
        models, read = stages.train_characters(run, part(schedule, CHARACTERS_SHARE))
        tagger, tagged = stages.train_tagger(run, models, part(schedule, TAGGER_SHARE))
        pretraining = read.seconds + tagged.seconds
        progress("Averaging the vectors", 0, None)
        known |= tables.learnt_tables(tagger, corpus)
        share -= CHARACTERS_SHARE + TAGGER_SHARE
        if corpus.valid:
            report["tagger F1"] = stages.tagger_scores(tagger, [e.code for e in corpus.valid])
    table = first_embedding(run, known, schedule.seed)
    summariser, fitted = stages.train_translator(run, table, part(schedule, share))
    report["encoder-decoder"] = fitted._asdict()
    if fuses:
        report["valid BLEU by strength"] = add_retrieval(run, summariser)
    else:
        networks.weights_file(output, LIBRARY).unlink(missing_ok=True)
    (output / "report.json").write_text(json.dumps(report, indent=1) + "\n", "utf-8")
    preset_files.write_like(KIND, output / "lamner.toml", {"kind": KIND, "model": "."})
    return fitted._replace(seconds=pretraining + fitted.seconds)


def part(schedule: Schedule, share: float) -> Schedule:
    """Give a stage its share of the minutes, if the run is by the clock."""
    return schedule._replace(minutes=schedule.minutes and share * schedule.minutes)


def first_embedding(run: Run, known: Mapping[str, Tensor], seed: int) -> Tensor:
    """Join the tables that the run's variant starts from."""
    if run.recipe.variant == "scratch":
        return tables.random_table(len(run.corpus.code_words), 2 * run.recipe.width, seed)
    return torch.cat([known[name] for name in TABLES[run.recipe.variant]], 1)


def add_retrieval(run: Run, summariser: Summariser) -> dict[float, float]:
    """Store the training methods, and the neighbours' weight that does best on the valid rows."""
    run.progress("Indexing the training methods", 0, None)
    sources = [example.source for example in run.corpus.train]
    tags = [example.code.tags for example in run.corpus.train]
    library = Library.of(sources, tags, summariser.pooled(sources))
    summariser.consult(library, PAPER_STRENGTH)
    scores = {}
    if run.corpus.valid:
        for done, strength in enumerate(_STRENGTHS):
            run.progress("Weighing the neighbours", done, len(_STRENGTHS))
            scores[strength] = valid_bleu(run, summariser, strength=strength)
        summariser.strength = max(scores, key=scores.__getitem__)
    networks.save(run.output, LIBRARY, {"strength": summariser.strength}, library)
    return scores


def valid_bleu(run: Run, summariser: Summariser, beams: int = 1, strength: float = 0) -> float:
    """Return the smoothed BLEU-4 of the first valid rows, from 0 to 100."""
    codes = [example.code for example in run.corpus.valid[:_TUNING_ROWS]]
    summaries = [row.summary for row in run.corpus.valid_rows[:_TUNING_ROWS]]
    found = summariser.drafts(codes, beams, strength)
    return mean_bleu(summaries, [best.text for best, *_ in found])

"""`docgen model evaluate`."""

import argparse
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from docgen.cli.choices import add_device
from docgen.cli.model_options import positive
from docgen.cli.output import counted, printable, tell
from docgen.cli.parser import examples
from docgen.cli.progress import progress
from docgen.ensemble import presets
from docgen.ensemble.ensemble import Ensemble
from docgen.ensemble.loading import Options
from docgen.training import evaluate
from docgen.training.metrics import SIGNATURES
from docgen.training.rows import SPLITS

_HEADINGS = ("Smoothed BLEU", "BLEU-1", "BLEU-2", "BLEU-3", "BLEU-4", "ROUGE-L", "METEOR", "CIDEr")

_Results = Mapping[str, evaluate.Result]  # by language


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    add, system = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    parser.epilog = examples("docgen model evaluate data --ensemble lite --limit 500")
    add("data", type=Path, metavar="DATA", help="a JSON Lines file, or a data set's folder")
    system("--stored", metavar="NAME", help="score this entry of each row's `predictions`")
    system("--ensemble", metavar="NAME", help="score a preset (default: standard) or a TOML file")
    add("--split", choices=SPLITS, default="test", help="of a folder (default: test)")
    add("--limit", type=positive(int), metavar="N", help="only the first rows of each language")
    add("--unique", action="store_true", help="only the rows that are marked `unique`")
    add("--save", type=Path, metavar="FILE", help="write each row's summaries, for --stored")
    add_device(parser)
    add("--ray", metavar="ADDRESS", help="generate on this Ray cluster (the ray extra)")
    add("--no-cache", action="store_true", help="generate anew what an earlier run stored")
    add("--format", choices=("text", "json"), default="text", help="of the report")


def run(arguments: argparse.Namespace) -> None:
    """Score, and print the report."""
    stored, name = arguments.stored, arguments.stored or arguments.ensemble or "standard"
    rows = evaluate.read(arguments.data, arguments.split)
    chosen = evaluate.choose(rows, stored=stored, unique=arguments.unique, limit=arguments.limit)
    if arguments.save:
        evaluate.check_saving(arguments.save)
    if stored is not None:
        outputs = evaluate.stored_outputs(rows, chosen, stored)
    else:
        with progress() as show:
            options = Options(show, not arguments.no_cache, arguments.device, arguments.ray)
            ensemble = Ensemble(presets.load(name, Path()), options)
            outputs = evaluate.generated_outputs(rows, chosen, ensemble, options)
    if arguments.save:
        evaluate.save(arguments.save, rows, outputs, name)
    if outputs.unparsed:
        tell(f"docgen: {counted(outputs.unparsed, 'row')} could not be parsed, and had no facts")
    whole = evaluate.results(rows, outputs.whole)
    members = {
        m: evaluate.results(rows, said, outputs.whole) for m, said in outputs.members.items()
    }
    if arguments.format == "json":
        more = {"members": {m: _as_json(results) for m, results in members.items()}}
        print(json.dumps({**_as_json(whole), **more, "signatures": SIGNATURES}, indent=2))
    else:
        print(printable("\n".join(_report(name, whole, members))))


def _as_json(results: _Results) -> dict[str, Any]:
    document: dict[str, Any] = {"scores": {}, "intervals": {}, "rows": {}}
    for language, (rows, scores, lead) in results.items():
        document["scores"][language] = {m: round(e.value, 4) for m, e in scores.items()}
        document["intervals"][language] = {
            m: [round(e.low, 4), round(e.high, 4)] for m, e in scores.items()
        }
        document["rows"][language] = rows
        if lead:
            rounded = {key: round(figure, 4) for key, figure in lead._asdict().items()}
            document.setdefault("ensemble_lead", {})[language] = rounded
    return document


def _report(name: str, whole: _Results, members: Mapping[str, _Results]) -> Iterator[str]:
    for language, result in whole.items():
        table = [[language, "Rows", *_HEADINGS, "Ensemble's lead" * bool(members)]]
        table.append(_cells(name, result))
        half_widths = (f"±{(e.high - e.low) / 2:.2f}" for e in result.scores.values())
        table.append(["", "", *half_widths, ""])
        table += [_cells(f"  {m}", r[language]) for m, r in members.items() if language in r]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        for first, *rest in table:
            cells = [first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])]
            yield "  ".join(cells).rstrip()
        yield ""
    yield "± is half of the 95% interval. --format json has the bounds and the signatures."
    if members:
        yield "A member's rows are those where it had a candidate. The lead is in smoothed BLEU."


def _cells(name: str, result: evaluate.Result) -> list[str]:
    lead = "{:+.2f} ({:+.2f} to {:+.2f})".format(*result.lead) if result.lead else ""
    return [name, f"{result.rows:,}", *(f"{e.value:.2f}" for e in result.scores.values()), lead]

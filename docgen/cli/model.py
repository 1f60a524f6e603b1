"""`docgen model`."""

import argparse
from pathlib import Path

from docgen.cli import model_dataset, model_evaluate, model_explain, model_train
from docgen.cli.output import OK, tell
from docgen.cli.progress import progress
from docgen.ensemble import presets
from docgen.ensemble.lm import store
from docgen.ensemble.loading import Progress, needing
from docgen.resources import cache_dir, shipped

# Each module has `configure(parser)` and `run(arguments)`. None imports torch until it must.
_ACTIONS = {
    "dataset": (model_dataset, "build a data set from repositories or published files"),
    "train": (model_train, "train a member, or tune the adapter (the torch extra)"),
    "evaluate": (model_evaluate, "score summaries against the developers' own"),
    "explain": (model_explain, "show a method's candidates, votes and attention map"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the subcommands."""
    parser.epilog = "example: docgen model download"
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    download = actions.add_parser("download", help="get an ensemble ready for use offline")
    download.add_argument("--ensemble", default="standard", metavar="NAME", help="or a TOML file")
    download.set_defaults(action=_download)
    rebuild = actions.add_parser("rebuild", help="train a shipped model anew (the torch extra)")
    rebuild.add_argument("part", choices=("adapter", "verifier"))
    rebuild.add_argument("--output", type=Path, required=True, metavar="FILE")
    rebuild.add_argument("--corpus", type=Path, metavar="DIR", help="where the sources are kept")
    rebuild.set_defaults(action=_rebuild)
    for name, (module, purpose) in _ACTIONS.items():
        action = actions.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.")
        module.configure(action)
        action.set_defaults(action=module.run)


def run(arguments: argparse.Namespace) -> int:
    """Run the chosen subcommand."""
    arguments.action(arguments)
    return OK


def _language_models(ensemble: str) -> list[store.ModelSource]:
    return presets.load(ensemble, Path()).language_models


def _download(arguments: argparse.Namespace) -> None:
    with progress() as show:
        folders = [str(store.prepared(s, show)) for s in _language_models(arguments.ensemble)]
    tell(f"Ready in {', '.join(folders)}" if folders else "That ensemble needs no download.")


def _rebuild(arguments: argparse.Namespace) -> None:
    rebuild = _rebuild_adapter if arguments.part == "adapter" else _rebuild_verifier
    with needing("torch"), progress() as show:
        rebuild(arguments.corpus or cache_dir() / "corpus", arguments.output, show)
    tell(f"Wrote {arguments.output}")


def _rebuild_adapter(corpus: Path, output: Path, show: Progress) -> None:
    from docgen.training import adapter, adapter_data

    recipe = adapter.Recipe()
    base = store.checkpoint(_language_models("standard")[0], show)
    show("Preparing the corpus", 0, None)
    lessons = adapter_data.lessons(corpus, recipe.seed)
    adapter.train(base, lessons, output, recipe, lambda step, of, _: show("Training", step, of))


def _rebuild_verifier(corpus: Path, output: Path, show: Progress) -> None:
    from docgen.training import labels, verifier

    show("Preparing the corpus", 0, None)
    rows = labels.read_rows(shipped("models") / "data" / "labels.jsonl.gz")
    cases = list(verifier.cases(labels.with_subjects(rows, corpus, "verifier")))
    verifier.save(verifier.fit(cases), output)

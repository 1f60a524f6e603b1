"""`docgen model`."""

import argparse
from pathlib import Path

from docgen.cli.output import OK, tell
from docgen.cli.progress import progress
from docgen.ensemble import presets
from docgen.ensemble.lm import store
from docgen.ensemble.loading import Progress
from docgen.errors import DocgenError
from docgen.resources import cache_dir, shipped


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


def run(arguments: argparse.Namespace) -> int:
    """Run the chosen subcommand."""
    with progress() as show:
        outcome = arguments.action(arguments, show)
    tell(outcome)
    return OK


def _language_models(ensemble: str) -> list[store.ModelSource]:
    return presets.load(ensemble, Path()).language_models


def _download(arguments: argparse.Namespace, show: Progress) -> str:
    folders = [str(store.prepared(source, show)) for source in _language_models(arguments.ensemble)]
    return f"Ready in {', '.join(folders)}" if folders else "That ensemble needs no download."


def _rebuild(arguments: argparse.Namespace, show: Progress) -> str:
    corpus = arguments.corpus or cache_dir() / "corpus"
    try:
        rebuild = _rebuild_adapter if arguments.part == "adapter" else _rebuild_verifier
        rebuild(corpus, arguments.output, show)
    except ModuleNotFoundError as error:
        raise DocgenError(
            f"training needs {error.name}: run `pip install '.[torch]'` in docgen's checkout"
        ) from error
    return f"Wrote {arguments.output}"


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

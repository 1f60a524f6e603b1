"""`docgen model`."""

import argparse
from pathlib import Path

from docgen.cli import model_dataset, model_evaluate, model_explain, model_train
from docgen.cli.choices import add_device
from docgen.cli.model_options import positive
from docgen.cli.output import OK, tell
from docgen.cli.parser import examples, subcommands
from docgen.cli.progress import progress
from docgen.ensemble import presets
from docgen.ensemble.ensemble import Ensemble
from docgen.ensemble.lm import engines
from docgen.ensemble.loading import Options, needing
from docgen.errors import DocgenError
from docgen.resources import cache_dir

# Each module has `configure(parser)` and `run(arguments)`. None imports torch until it must.
_ACTIONS = {
    "dataset": (model_dataset, "build a data set from repositories or published files"),
    "train": (model_train, "train a member, or tune the adapter (the torch extra)"),
    "evaluate": (model_evaluate, "score summaries against the developers' own"),
    "explain": (model_explain, "show a method's candidates, votes and attention map"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the subcommands."""
    parser.epilog = examples("docgen model download", "docgen model explain src/basket.py:12")
    add = subcommands(parser)
    download = add("download", "get an ensemble ready for use offline")
    download.epilog = examples("docgen model download --ensemble large")
    download.add_argument("--ensemble", default="standard", metavar="NAME",
                          help="a preset (default: standard) or a TOML file")  # fmt: skip
    download.set_defaults(action=_download)
    for name, (module, purpose) in _ACTIONS.items():
        action = add(name, purpose)
        module.configure(action)
        action.set_defaults(action=module.run)
    _configure_rebuild(add("rebuild", "train a shipped model anew (the torch extra)"))


def _configure_rebuild(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    parser.epilog = examples("docgen model rebuild verifier --output verifier.json")
    add("part", choices=("adapter", "verifier"), help="what to train")
    add("--output", type=Path, required=True, metavar="FILE", help="where the result goes")
    add("--corpus", type=Path, metavar="DIR", help="where the sources are kept")
    add("--ensemble", default="standard", metavar="NAME", help="whose adapter")
    add("--minutes", type=positive(float), metavar="N", help="in place of two epochs")
    add("--batch", type=positive(int), metavar="N", help="methods in a step")
    add_device(parser)
    parser.set_defaults(action=_rebuild)


def run(arguments: argparse.Namespace) -> int:
    """Run the chosen subcommand."""
    arguments.action(arguments)
    return OK


def _download(arguments: argparse.Namespace) -> None:
    preset = presets.load(arguments.ensemble, Path())
    on_torch = tuple(m for m in preset.members if isinstance(m, presets.TorchMember))
    with progress() as show:
        folders = [str(engines.prepare(source, Options(show))) for source in preset.language_models]
        Ensemble(preset._replace(members=on_torch), Options(show, device="cpu"))  # they fetch
    if folders:
        tell(f"Ready in {', '.join(folders)}")
    else:
        tell("Ready." if on_torch else "That ensemble needs no download.")


def _rebuild(arguments: argparse.Namespace) -> None:
    corpus, output = arguments.corpus or cache_dir() / "corpus", arguments.output
    with needing("torch"), progress() as show:
        from docgen.training import rebuild
        from docgen.training.loop import Schedule

        output.parent.mkdir(parents=True, exist_ok=True)
        if arguments.part == "verifier":
            rebuild.rebuild_verifier(corpus, output, show)
        elif models := presets.load(arguments.ensemble, Path()).language_models:
            length = {"minutes": arguments.minutes, "batch": arguments.batch}
            schedule = Schedule(device=arguments.device, **length)
            rebuild.rebuild_adapter(models[0], corpus, output, schedule, show)
        else:
            raise DocgenError(
                f"{arguments.ensemble} has no language model: use --ensemble standard or large"
            )
    tell(f"Wrote {output}")

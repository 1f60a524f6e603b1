"""`docgen model`."""

import argparse
from pathlib import Path

from docgen.cli import model_dataset, model_evaluate, model_explain, model_train
from docgen.cli.model_options import add_device, positive
from docgen.cli.output import OK, tell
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
    parser.epilog = "example: docgen model download"
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    download = actions.add_parser("download", help="get an ensemble ready for use offline")
    download.add_argument("--ensemble", default="standard", metavar="NAME", help="or a TOML file")
    download.set_defaults(action=_download)
    for name, (module, purpose) in _ACTIONS.items():
        action = actions.add_parser(name, help=purpose, description=f"{purpose.capitalize()}.")
        module.configure(action)
        action.set_defaults(action=module.run)
    rebuild = actions.add_parser("rebuild", help="train a shipped model anew (the torch extra)")
    rebuild.add_argument("part", choices=("adapter", "verifier"))
    rebuild.add_argument("--output", type=Path, required=True, metavar="FILE")
    rebuild.add_argument("--corpus", type=Path, metavar="DIR", help="where the sources are kept")
    rebuild.add_argument("--ensemble", default="standard", metavar="NAME", help="whose adapter")
    rebuild.add_argument(
        "--minutes", type=positive(float), metavar="N", help="in place of two epochs"
    )
    rebuild.add_argument("--batch", type=positive(int), metavar="N", help="methods in a step")
    add_device(rebuild)
    rebuild.set_defaults(action=_rebuild)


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
            raise DocgenError(f"{arguments.ensemble} has no language model to take an adapter")
    tell(f"Wrote {output}")

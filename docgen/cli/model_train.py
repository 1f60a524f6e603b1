"""`docgen model train`."""

import argparse
from importlib import import_module
from pathlib import Path

from docgen.cli.choices import add_device
from docgen.cli.model_options import positive
from docgen.cli.output import counted, printable, tell
from docgen.cli.parser import examples
from docgen.cli.progress import progress
from docgen.ensemble.loading import needing
from docgen.training.rows import check_split

# A module, a function, and the preset that it may leave. Each function takes the data set, the
# output folder, the schedule, the `--set` pairs and the progress, and returns a `Fitted`.
_TRAINERS = {
    "graph": ("stacked", "train_graph", "preset.toml"),
    "hub": ("stacked", "train_hub", "preset.toml"),
    "fusion": ("stacked", "train_fusion", "preset.toml"),
    "lamner": ("lamner", "train", "lamner.toml"),
    "adapter": ("tuning", "tune", "tuned.toml"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    add, length = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    parser.epilog = examples("docgen model train lamner data --minutes 120")
    add("system", choices=_TRAINERS, metavar="SYSTEM", help=f"one of {', '.join(_TRAINERS)}")
    add("data", type=Path, metavar="DATA", help="a folder that `docgen model dataset` made")
    add("--output", type=Path, metavar="DIR", help="(default: the cache, where presets look)")
    length("--epochs", type=positive(float), metavar="N", help="passes over the training rows")
    length("--minutes", type=positive(float), metavar="N", help="train for this long instead")
    add("--batch", type=positive(int), metavar="N", help="examples in a step")
    add("--learning-rate", type=positive(float), metavar="X", help="at its peak")
    add("--seed", type=int, default=0, metavar="N", help="of the weights and the order")
    add_device(parser)
    add("--set", type=_pair, action="append", default=[], metavar="KEY=VALUE",
        help="a system's own option, such as base=NAME; may be repeated")  # fmt: skip


def run(arguments: argparse.Namespace) -> None:
    """Train, and say what was done and where the result is."""
    module, function, preset = _TRAINERS[arguments.system]
    with needing("torch"):
        from docgen.ensemble.networks import choose_device, trained
        from docgen.training.loop import Schedule

        check_split(arguments.data, "valid" if arguments.system == "fusion" else "train")
        choose_device(arguments.device)
        schedule = Schedule(*(getattr(arguments, field) for field in Schedule._fields))
        output = arguments.output or trained(arguments.system)
        output.mkdir(parents=True, exist_ok=True)
        trainer = getattr(import_module(f"docgen.training.{module}"), function)
        try:
            with progress() as show:
                fitted = trainer(arguments.data, output, schedule, dict(arguments.set), show)
        except KeyboardInterrupt:
            if arguments.system != "fusion":  # which keeps no state
                tell("The same command goes on from where this one stopped.")
            raise
    print(f"Trained on {counted(fitted.examples, 'example')} in {_duration(fitted.seconds)}")
    print(printable(f"Saved in {output}"))
    if (output / preset).is_file():
        print(printable(f"Use it with: docgen annotate --ensemble {output / preset}"))


def _duration(seconds: float) -> str:
    minutes, rest = divmod(max(round(seconds), 1), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (key and equals):
        raise argparse.ArgumentTypeError("must be KEY=VALUE")
    return key, value

"""What `annotate` and `model` must read alike: a method's place, the ensemble and the device."""

import argparse
import re
from pathlib import Path
from typing import TYPE_CHECKING

from docgen.cli.output import option_type

if TYPE_CHECKING:
    from docgen.ensemble.presets import Preset
    from docgen.workspace.walk import Workspace

PATH_AND_LINE = re.compile(r"(.+?):(\d+)(?::\d+)?:?")
DEVICES = "auto", "cpu", "cuda", "mps", "torch-cpu"


def add_device(parser: argparse.ArgumentParser) -> None:
    """Declare `--device`."""
    purpose = f"where the model runs: {', '.join(DEVICES)} or cuda:N (default: auto)"
    parser.add_argument(
        "--device", type=option_type(_device), default="auto", metavar="NAME", help=purpose
    )


def _device(value: object) -> str:
    if (name := str(value).lower()) not in DEVICES and not re.fullmatch(r"cuda:\d+", name):
        raise ValueError(f"{', '.join(DEVICES)} or cuda:N")
    return name


def chosen_preset(
    name: str | None, workspace: "Workspace", min_confidence: float | None = None
) -> "Preset":
    """Load the preset. The options go before the settings, and those before its own threshold."""
    from docgen.ensemble import presets

    settings = workspace.settings
    folder = Path() if name else workspace.root / settings.folder
    preset = presets.load(name or settings.ensemble, folder)
    thresholds = min_confidence, settings.min_confidence, preset.min_confidence
    return preset._replace(min_confidence=next(t for t in thresholds if t is not None))

"""What `annotate` and `model explain` must read alike: a method's place, and the ensemble."""

import re
from pathlib import Path

from docgen.ensemble import presets
from docgen.workspace.walk import Workspace

PATH_AND_LINE = re.compile(r"(.+?):(\d+)(?::\d+)?:?")


def chosen_preset(
    name: str | None, workspace: Workspace, min_confidence: float | None = None
) -> presets.Preset:
    """Load the preset. The options go before the settings, and those before its own threshold."""
    settings = workspace.settings
    folder = Path() if name else workspace.root / settings.folder
    preset = presets.load(name or settings.ensemble, folder)
    thresholds = min_confidence, settings.min_confidence, preset.min_confidence
    return preset._replace(min_confidence=next(t for t in thresholds if t is not None))

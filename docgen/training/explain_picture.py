"""Attention maps as a picture. Needs the `torch` extra."""

import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureCanvasBase
from matplotlib.figure import Figure

from docgen.ensemble.networks import Explanation
from docgen.errors import DocgenError

_CELL = 0.17  # inches
_COLUMNS = 90  # code tokens in a strip; longer code goes on in a strip below
_LONGEST_LABEL = 18


def check_format(file: Path) -> None:
    """Refuse a file whose ending names no picture format."""
    if file.suffix[1:].lower() not in FigureCanvasBase.get_supported_filetypes():
        raise DocgenError(f"cannot tell the format of {file}: end it in .png, .svg or .pdf")


def draw(explanations: Mapping[str, Explanation], title: str, file: Path) -> None:
    """Draw for each member a row for each summary token, dark under the code that it read."""
    strips = [
        (name, explanation, start)
        for name, explanation in explanations.items()
        if explanation.summary_tokens and any(map(len, explanation.attention))
        for start in range(0, len(explanation.code_tokens), _COLUMNS)
    ]
    if explanations and not strips:
        raise DocgenError(
            f"{', '.join(explanations)} wrote nothing here, so there is no map to draw; "
            "try another method"
        )
    if not strips:
        raise DocgenError(
            "no member of this ensemble has an attention map: use --ensemble stacked or lamner"
        )
    columns = min(_COLUMNS, max(len(e.code_tokens) for _, e, _ in strips))
    heights = [len(e.summary_tokens) for _, e, _ in strips]
    size = max(columns * _CELL + 2.5, 6), sum(heights) * _CELL + 1.3 * len(strips) + 0.3
    figure = Figure(size, layout="constrained")
    panels = figure.subplots(len(strips), squeeze=False, height_ratios=heights)[:, 0]
    for axes, (name, explanation, start) in zip(panels, strips, strict=True):
        _strip(axes, explanation, start, columns)
        if not start:
            axes.set_title(f"{title}: {name}", loc="left", parse_math=False)
            figure.colorbar(
                axes.images[0], cax=axes.inset_axes((1.01, 0, 0.012, 1)), label="attention"
            )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(file, dpi=120)


def _strip(axes: Axes, explanation: Explanation, start: int, columns: int) -> None:
    attention = np.array(explanation.attention)  # [summary token, code token]
    shown = slice(start, start + columns)
    axes.imshow(attention[:, shown], "Blues", aspect="auto", vmin=0, vmax=attention.max())
    code, summary = _labels(explanation.code_tokens[shown]), _labels(explanation.summary_tokens)
    style: dict[str, Any] = {"fontsize": 8, "family": "monospace", "parse_math": False}
    axes.set_xticks(range(len(code)), code, rotation=90, **style)
    axes.set_yticks(range(len(summary)), summary, **style)
    axes.set_xlim(-0.5, columns - 0.5)


def _labels(tokens: Sequence[str]) -> list[str]:
    shortened = (t if len(t) <= _LONGEST_LABEL else f"{t[: _LONGEST_LABEL - 1]}…" for t in tokens)
    return ["".join(c if c.isprintable() else " " for c in token) for token in shortened]

"""The one number as an SVG badge for a README."""

from docgen.coverage.records import Report
from docgen.coverage.reports.common import View, grade

_COLOURS = {"good": "#2e7d32", "fair": "#a86500", "poor": "#c62828"}  # white reads well on each
_WIDTHS = {".": 4, "%": 12, "/": 5, " ": 4}  # in Verdana at 11 pixels; the rest take about 7
_PADDING = 6


def render(report: Report, view: View) -> str:
    """Draw the label and the figure side by side."""
    tally = report.tally
    label = "new docs" if report.request.since else "docs"
    figure = tally.label().replace(".0%", "%")
    colour = _COLOURS[grade(tally)] if tally.total else "#767676"
    left, right = _width(label), _width(figure)
    return f"""\
<svg xmlns="http://www.w3.org/2000/svg" width="{left + right}" height="20" role="img" \
aria-label="{label}: {figure}">
  <title>{label}: {figure}</title>
  <clipPath id="round"><rect width="{left + right}" height="20" rx="3"/></clipPath>
  <g clip-path="url(#round)">
    <rect width="{left}" height="20" fill="#555"/>
    <rect x="{left}" width="{right}" height="20" fill="{colour}"/>
  </g>
  <g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11" text-anchor="middle">
    <text x="{left / 2:g}" y="14">{label}</text>
    <text x="{left + right / 2:g}" y="14">{figure}</text>
  </g>
</svg>
"""


def _width(text: str) -> int:
    return sum(_WIDTHS.get(character, 7) for character in text) + 2 * _PADDING

"""The report as one page that needs no other file.

The page holds an index of every file and gap, from which its script draws only what is in view.
Source excerpts are most of the bytes, so they are compressed in batches and opened on demand.
"""

import base64
import json
import zlib
from html import escape
from pathlib import Path
from string import Template
from typing import Any

from docgen import __version__
from docgen.coverage.records import FileCoverage, Report, Tally, kind_of
from docgen.coverage.reports.common import (
    GROUPINGS,
    View,
    grade,
    not_counted,
    subject,
    verdict,
    visible,
)

_PAGE = Path(__file__).with_name("page")
_SCRIPTS = "common.js", "treemap.js", "source.js", "table.js", "main.js"
_BATCH = 50  # files


def render(report: Report, view: View) -> str:
    """Fill in the page. Its summary is plain HTML, for viewers that run no scripts."""
    files = [file for file in report.files if file.tally.total or file.wrong]
    index = {"project": visible(report.project), "batch": _BATCH, "files": [*map(_row, files)]}
    batches = (files[start : start + _BATCH] for start in range(0, len(files), _BATCH))
    tally, since = report.tally, report.request.since
    counted = f"{tally.documented:,} of {tally.total:,} {subject(report)}"
    return Template(_read("page.html")).substitute(
        project=_text(report.project),
        version=__version__,
        figure=tally.label(),
        share=tally.percent() if tally.total else 0,
        grade=grade(tally),
        counted=_text(counted + (f" since {since}" if since else "")),
        missing=_where_missing(report, files),
        gate=_gate(report),
        cards="\n".join(_cards(report)),
        problems=_problems(report),
        style=_read("page.css"),
        script="".join(map(_read, _SCRIPTS)),
        index=json.dumps(index, separators=(",", ":")).replace("<", "\\u003c"),
        excerpts="\n".join(map(_packed, batches)),
    )


def _read(name: str) -> str:
    return (_PAGE / name).read_text("utf-8")


def _text(text: str) -> str:
    return escape(visible(text))


def _row(file: FileCoverage) -> list[Any]:
    items = [[gap.line, visible(gap.name), kind_of(gap)] for gap in file.missing]
    for kind, remarks in (("incomplete", file.incomplete), ("wrong", file.wrong)):
        items += [[r.line, visible(r.name), kind, visible(r.message)] for r in remarks]
    return [visible(file.path), file.language, visible(file.package), *file.tally, sorted(items)]


def _packed(files: list[FileCoverage]) -> str:
    excerpts = []
    for file in files:
        lines = [
            *(gap.line for gap in file.missing),
            *(r.line for r in file.incomplete + file.wrong),
        ]
        excerpts.append({line: file.excerpts.get(line) for line in lines})
    packed = base64.b64encode(zlib.compress(json.dumps(excerpts).encode())).decode()
    return f'<script type="text/plain" class="excerpts">{packed}</script>'


def _where_missing(report: Report, files: list[FileCoverage]) -> str:
    if not (missing := report.tally.missing):
        return "Nothing is missing."
    spread = sum(bool(file.missing) for file in files)
    return f"{missing:,} missing" + (f", in {spread:,} files" if spread > 1 else "")


def _gate(report: Report) -> str:
    words = verdict(report)
    return f'<p class="gate {"good" if report.passed else "poor"}">{words}</p>' if words else ""


def _cards(report: Report) -> list[str]:
    languages = report.grouped(GROUPINGS["language"])
    if len(languages) > 1:
        cards = {"Languages": [_meter(name.capitalize(), t) for name, t in languages.items()]}
    else:
        packages = report.grouped(GROUPINGS["package"])
        worst = sorted(packages, key=lambda name: -packages[name].missing)[
            : 4 * (len(packages) > 1)
        ]
        cards = {"Most missing": [_meter(n, packages[n]) for n in worst if packages[n].missing]}
    existing = cards["Existing comments"] = []
    if report.request.completeness:
        parts = report.completeness._asdict()
        existing += [_meter(what.capitalize(), tally) for what, tally in parts.items()]
    if report.request.wrong:
        existing.append(_figure("Wrong today", report.wrong))
    reasons = sorted(not_counted(report).items(), key=lambda reason: -reason[1])
    rows = cards["Left alone"] = [_figure(why[0].upper() + why[1:], n) for why, n in reasons]
    if len(rows) > 5:
        more = f"<summary>{len(rows) - 4} more reasons</summary>{''.join(rows[4:])}"
        rows[4:] = [f"<details>{more}</details>"]
    return [
        f'<section class="card"><h2>{title}</h2>{"".join(rows)}</section>'
        for title, rows in cards.items()
        if rows
    ]


def _meter(name: str, tally: Tally) -> str:
    width, counts = tally.percent() if tally.total else 0, f"{tally.documented:,}/{tally.total:,}"
    return (
        f'<div class="line" title="{_text(name)}: {counts}">'
        f"<span>{_text(name)} <small>{counts}</small></span><b>{tally.label()}</b></div>"
        f'<div class="bar {grade(tally)}"><i style="width:{width}%"></i></div>'
    )


def _figure(name: str, number: int) -> str:
    return f'<div class="line"><span>{_text(name)}</span><b>{number:,}</b></div>'


def _problems(report: Report) -> str:
    if not report.problems:
        return ""
    rows = "".join(f"<li><code>{_text(p)}</code>: {_text(why)}</li>" for p, why in report.problems)
    summary = f"Files that could not be read, and are not counted: {len(report.problems):,}"
    return f'<details class="card problems"><summary>{summary}</summary><ul>{rows}</ul></details>'

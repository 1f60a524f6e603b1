"""What `docgen annotate` prints when it is done."""

import argparse
import json
import sys
from collections import Counter
from typing import Any

from docgen.annotate.report import ONLY_THE_NAME, PASSED_OVER, UNSURE, Report
from docgen.cli.output import counted, printable, tell_problems
from docgen.workspace.walk import Workspace

# Reasons that are counted and not listed, each with its line.
_COUNTED = {
    UNSURE: "Declined {:,}: no summary was likely enough to be true. "
    "--verbose lists them; a lower --min-confidence writes them.",
    ONLY_THE_NAME: "Declined {:,} for informative-only: no likely summary said more than the name.",
    PASSED_OVER: "You skipped {:,}.",
}


def show(
    report: Report, patches: dict[str, bytes], workspace: Workspace, arguments: argparse.Namespace
) -> None:
    """Print the report, the patch and the problems, in an order that no process has swayed."""
    patch = b"".join(patches[path] for path in sorted(patches))
    if arguments.format == "json":
        _print_json(report, workspace, patch if arguments.diff else None)
    else:
        _print_patch(patch)
        for line in () if arguments.quiet else _summary(report, workspace, arguments):
            print(printable(line), file=sys.stderr if arguments.diff else sys.stdout)
    tell_problems([(f"docgen: {workspace.shown(p)}", why) for p, why in sorted(report.problems)])


def _print_json(report: Report, workspace: Workspace, patch: bytes | None) -> None:
    document: dict[str, Any] = {
        key: [row._asdict() | {"path": workspace.shown(row.path)} for row in sorted(rows)]
        for key, rows in vars(report).items()
    }
    if patch is not None:
        document["diff"] = patch.decode(errors="surrogateescape")
    json.dump(document, sys.stdout, indent=2)
    print()


def _print_patch(patch: bytes) -> None:
    if not sys.stdout.isatty():
        sys.stdout.buffer.write(patch)
        sys.stdout.buffer.flush()
        return
    from rich.console import Console

    console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    for line in patch.decode(errors="replace").splitlines():
        style = (
            "bold"
            if line.startswith(("+++ ", "--- ", "diff "))
            else {"+": "green", "-": "red", "@": "cyan"}.get(line[:1])
        )
        console.print(printable(line.expandtabs()), style=style)


def _summary(report: Report, workspace: Workspace, arguments: argparse.Namespace) -> list[str]:
    failed = {problem.cause for problem in report.problems}
    rows: list[tuple[Any, str]] = [
        (r, r.reason)
        for r in report.skipped
        if not r.reason.startswith(tuple(_COUNTED)) and r.reason not in failed
    ]
    if arguments.verbose:
        rows = [(r, r.reason) for r in (*report.skipped, *report.left_alone)]
        rows += [(r, f"{r.summary} ({r.member}, {r.confidence:.2f})") for r in report.written]
    rows.sort(key=lambda item: item[0][:2])
    lines = [f"{workspace.shown(row.path)}:{row.line}: {row.name}: {text}" for row, text in rows]
    files = counted(len({row.path for row in report.written}), "file")
    verb = "Would write" if arguments.diff else "Wrote"
    lines.append(
        f"{verb} {counted(len(report.written), 'comment')} in {files}."
        if report.written
        else f"Wrote nothing.{_why_nothing(report, workspace, arguments)}"
    )
    above = any(workspace.shown(row.path).startswith("../") for row in report.written)
    if arguments.diff and above:
        lines.append(f"Apply the patch in {workspace.root}; from here, git would pass over files.")
    for reason, line in _COUNTED.items():
        if number := sum(row.reason.startswith(reason) for row in report.skipped):
            lines.append(line.format(number))
    if report.left_alone:
        reasons = Counter(sorted(row.reason.partition(":")[0] for row in report.left_alone))
        lines.append(
            f"Left alone: {', '.join(f'{reason} ({n:,})' for reason, n in reasons.most_common())}."
        )
    return lines


def _why_nothing(report: Report, workspace: Workspace, arguments: argparse.Namespace) -> str:
    if report.skipped or report.problems or not workspace.selected:
        return ""  # other lines say why
    if arguments.since is not None:
        return f" No comment is missing in what has changed since {arguments.since}."
    return " No comment is missing."

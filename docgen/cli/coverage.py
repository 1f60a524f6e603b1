"""`docgen coverage`."""

import argparse
import os
import sys
from importlib import import_module
from pathlib import Path

from docgen.cli.output import (
    FAILED,
    FINDINGS,
    OK,
    counted,
    option_type,
    tell,
    tell_problems,
    write_result,
)
from docgen.cli.parser import examples
from docgen.coverage.measure import measure
from docgen.coverage.records import Request
from docgen.coverage.reports.common import GROUPINGS, View, headline, verdict
from docgen.errors import DocgenError
from docgen.settings import CONVERTERS
from docgen.workspace.kinds import language_of
from docgen.workspace.walk import Workspace

# Each has a module in docgen.coverage.reports, and is the default for files with this suffix.
_FORMATS = {
    ".txt": "text",
    ".json": "json",
    ".md": "markdown",
    ".html": "html",
    ".htm": "html",
    ".xml": "cobertura",
    ".svg": "badge",
}
_EXAMPLES = examples(
    "docgen coverage --fail-under 80 src/",
    "docgen coverage --since origin/main --fail-under 100",
    "docgen coverage --completeness --wrong --output coverage.html",
    note="Exits with 1 below the threshold, and with 2 if a file could not be read.",
)


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    parser.epilog = _EXAMPLES
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="files or folders (default: .)")
    add(
        "--fail-under",
        type=option_type(CONVERTERS["fail-under"]),
        metavar="N",
        help="fail if less than N percent is documented",
    )
    add("--since", metavar="REF", help="count only what is new or changed since HEAD left REF")
    add(
        "--count",
        type=option_type(CONVERTERS["count"]),
        metavar="KINDS",
        help="some of methods,classes,modules (default: methods)",
    )
    add(
        "--completeness",
        action="store_true",
        help="add how many parameters, results and exceptions the comments describe",
    )
    add("--wrong", action="store_true", help="add the comments that `check --all` finds wrong")
    add("--left-alone", action="store_true", help="list what is not counted, and why")
    add("--by", choices=GROUPINGS, help="show only this table (text and markdown)")
    add(
        "--format",
        choices=dict.fromkeys(_FORMATS.values()),
        help="default: by the suffix of FILE, else text",
    )
    add("-o", "--output", type=Path, metavar="FILE", help="write the report here")


def run(arguments: argparse.Namespace) -> int:
    """Measure, report, and hold the result against the threshold."""
    output: Path | None = None if arguments.output == Path("-") else arguments.output
    if output and language_of(output.resolve().name):
        raise DocgenError(f"--output {output} is a source file; name a file for the report")
    form = arguments.format or _FORMATS.get(output.suffix.lower() if output else "", "text")
    workspace = Workspace(arguments.paths)
    _require_sources(workspace, arguments.paths or ["."])
    settings = workspace.settings
    request = Request(
        kinds=arguments.count or settings.count,
        since=arguments.since,
        fail_under=settings.fail_under if arguments.fail_under is None else arguments.fail_under,
        completeness=arguments.completeness,
        wrong=arguments.wrong,
        excerpts=form == "html",
    )
    report = measure(workspace, request)
    colour = not output and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    renderer = import_module(f"docgen.coverage.reports.{form}")
    _deliver(
        renderer.render(report, View(arguments.by, arguments.left_alone, colour)), form, output
    )
    if output:
        tell(f"{headline(report)}. Wrote {output}, as {form}.")
    tell_problems(report.problems)
    if report.problems:
        tell(f"docgen: {counted(len(report.problems), 'file')} could not be counted")
    if not report.passed:
        tell(f"docgen: {verdict(report)}. `docgen annotate` can write what is missing.")
    return FAILED if report.problems else OK if report.passed else FINDINGS


def _require_sources(workspace: Workspace, paths: list[str]) -> None:
    """Refuse a folder without sources, which a slip in a CI file would turn into 100%."""
    empty = [
        path
        for path, named in zip(paths, workspace.named, strict=True)
        if not workspace.holds_sources(named)
    ]
    # A list of files, as a hook or a glob gives it, may hold some that are excluded or not code.
    if workspace.selected:
        empty = [path for path in empty if os.path.isdir(path)]
    if empty:
        raise DocgenError(
            f"no Python or Java source files in {', '.join(empty)}. Ignored, excluded, vendored "
            "and hidden files are passed over; check the path and the setting `exclude`"
        )


def _deliver(document: str, form: str, output: Path | None) -> None:
    if output:
        write_result(output, document.encode())
    elif form == "text":
        sys.stdout.write(document)
    else:  # these formats are UTF-8 whatever the terminal's encoding
        sys.stdout.buffer.write(document.encode())
    sys.stdout.flush()

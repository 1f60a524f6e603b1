"""`docgen annotate`."""

import argparse
import os
from collections import defaultdict
from typing import TYPE_CHECKING

from docgen import settings
from docgen.cli import annotate_server
from docgen.cli.choices import PATH_AND_LINE, add_device, chosen_preset
from docgen.cli.output import FAILED, INTERRUPTED, OK, option_type, tell
from docgen.cli.parser import examples
from docgen.cli.progress import progress
from docgen.ensemble.loading import Options, silent
from docgen.errors import DocgenError
from docgen.workspace.kinds import language_of

if TYPE_CHECKING:  # --help, a mistyped option and the shell's completion need none of the work
    from docgen.annotate.plan import Request
    from docgen.annotate.run import Run
    from docgen.workspace.walk import Workspace

_OVERRIDES = "style", "visibility", "informative_only"  # options that are settings too
_EXAMPLES = examples(
    "docgen annotate --diff src/            # look first",
    "docgen annotate --review --since main  # decide on each comment of this branch",
    "docgen annotate --ensemble lite src/cart.py:120",
    note="The first run downloads a 0.7 GB model; --ensemble lite needs none.",
)


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    add, convert = parser.add_argument, settings.CONVERTERS
    parser.epilog = _EXAMPLES
    add("paths", nargs="*", metavar="PATH[:LINE]", help="files, folders or one method (default: .)")
    add("--diff", action="store_true", help="print a patch and write nothing")
    add("--review", action="store_true", help="accept, edit, change or skip each comment")
    add("--review-all", action="store_true", help="the same, with the declined methods too")
    add("--since", metavar="REF", help="only methods that are new or changed since this commit")
    add("--ensemble", metavar="NAME", help="standard (default), large, lite, or a TOML file")
    add(
        "--min-confidence",
        type=option_type(convert["min-confidence"]),
        metavar="X",
        help="write only summaries that are true with this chance; 0 writes every target",
    )
    add("--informative-only", action=argparse.BooleanOptionalAction,
        help="write only summaries that say more than the name")  # fmt: skip
    add("--style", choices=settings.STYLES, help="of docstrings (default: follow the repository)")
    add("--visibility", type=option_type(convert["visibility"]), metavar="LEVEL",
        help="the narrowest: public, protected, package (default), private")  # fmt: skip
    add_device(parser)
    add("--ray", metavar="ADDRESS", help="generate on this Ray cluster (the ray extra)")
    add("--no-cache", action="store_true", help="generate anew what an earlier run stored")
    add("--format", choices=("text", "json"), default="text", help="of the report")
    add(
        "-v", "--verbose", action="store_true", help="list every method, and why it was passed over"
    )
    add("-q", "--quiet", action="store_true", help="print only the patch, JSON and problems")
    annotate_server.configure(parser)


def run(arguments: argparse.Namespace) -> int:
    """Annotate, and report even after an interruption."""
    from docgen.annotate.report import Report
    from docgen.annotate.run import Run
    from docgen.cli import annotate_report

    workspace, request = _selection(arguments.paths or ["."], arguments.since)
    given = {key: value for key in _OVERRIDES if (value := getattr(arguments, key)) is not None}
    workspace.settings = workspace.settings._replace(**given)
    report, status = Report(), OK
    patches: dict[str, bytes] = {}
    preset = chosen_preset(arguments.ensemble, workspace, arguments.min_confidence)
    server = annotate_server.endpoint(arguments)
    if server and not (server.is_local or arguments.quiet or getattr(arguments, "server-url")):
        tell(f"docgen: sending code to {server.url}, as {annotate_server.user_file()} asks")
    options = Options(silent, not arguments.no_cache, arguments.device, arguments.ray)
    job = Run(workspace, preset, options, report, patches if arguments.diff else None, server)
    try:
        (_review if arguments.review or arguments.review_all else _write)(job, request, arguments)
    except KeyboardInterrupt:
        tell("docgen: interrupted. Finished files are kept; run again for the rest.")
        status = INTERRUPTED
    except DocgenError as error:
        if not report.written:
            raise
        tell(f"docgen: {error}")
        status = FAILED
    annotate_report.show(report, patches, workspace, arguments)
    return status or (FAILED if report.problems else OK)


def _write(job: "Run", request: "Request", arguments: argparse.Namespace) -> None:
    with progress(quiet=arguments.quiet) as show:
        job = job._replace(options=job.options._replace(progress=show))
        if drafter := job.prepare(request):
            job.annotate(drafter)


def _review(job: "Run", request: "Request", arguments: argparse.Namespace) -> None:
    from docgen.annotate.review import Review
    from docgen.cli import annotate_review

    annotate_review.require_terminal()
    with progress(quiet=arguments.quiet) as show:
        drafter = job._replace(options=job.options._replace(progress=show)).prepare(request)
    if drafter:
        with annotate_review.at_the_terminal(job.workspace) as person:
            Review(drafter, person, job.deliver, arguments.review_all).run()


def _selection(paths: list[str], since: str | None) -> "tuple[Workspace, Request]":
    from docgen.annotate.plan import Request
    from docgen.workspace.walk import Workspace

    places = [(p, None if os.path.exists(p) else PATH_AND_LINE.fullmatch(p)) for p in paths]
    names = [place[1] if place else path for path, place in places]
    workspace = Workspace(names)
    lines: dict[str, frozenset[int]] = defaultdict(frozenset)
    plain = []
    for (_, place), name, file in zip(places, names, workspace.named, strict=True):
        if place and not (file.is_file() and language_of(name)):
            raise DocgenError(f"{name} is not a Python or Java file, so it takes no line number")
        if place:
            lines[workspace.relative(file)] |= {int(place[2])}
        else:
            plain.append(file)
    if not workspace.selected and not lines:
        tell(
            f"docgen: no Python or Java files in {', '.join(names)}, or `exclude` matches them all"
        )
    old = workspace.changed_since(since) if since is not None else None
    whole = frozenset(
        path
        for path in (workspace.selected if old is None else old)
        if path not in lines or any((workspace.root / path).is_relative_to(p) for p in plain)
    )
    return workspace, Request(lines, whole, old)

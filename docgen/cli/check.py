"""`docgen check`: report the comments that an edit made untrue."""

import argparse
import os
import sys
from pathlib import Path

from docgen.cli.output import (
    FAILED,
    FINDINGS,
    OK,
    counted,
    printable,
    tell,
    tell_problems,
    write_result,
)
from docgen.cli.parser import examples
from docgen.errors import DocgenError, did_you_mean
from docgen.settings import CONVERTERS
from docgen.stale import runs
from docgen.stale.findings import RULES, Finding, Verdict
from docgen.stale.reports import FORMATS
from docgen.stale.revisions import WORK_TREE
from docgen.workspace import git
from docgen.workspace.walk import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's options."""
    parser.epilog = examples(
        "docgen check               # the staged edits",
        "docgen check --since main  # this branch",
        "docgen check --all --fix src/",
        note="Exits with 1 for findings, and with 2 if a file could not be checked.",
    )
    add = parser.add_argument
    add("paths", nargs="*", metavar="PATH", help="files or folders (default: .)")
    mode = parser.add_mutually_exclusive_group().add_argument
    mode("--since", metavar="REF", help="check all edits since the branch left REF")
    mode("--all", action="store_true", help="report what is provably wrong today, without git")
    add("--fix", action="store_true", help="mend the mechanical findings; stages nothing")
    add("--format", choices=FORMATS, default="text", help="of the report (default: text)")
    add(
        "--ignore",
        action="append",
        default=[],
        metavar="RULE",
        help="turn a rule off; may be repeated",
    )
    add(
        "--lenient",
        action="store_true",
        help="name files that do not parse, but do not fail for them",
    )
    add(
        "--baseline",
        metavar="FILE",
        help="the findings that --all passes over (default: docgen-baseline.json)",
    )
    add("--no-baseline", action="store_true", help="report the findings in the baseline too")
    add("--write-baseline", action="store_true", help="accept what --all finds today")


def run(arguments: argparse.Namespace) -> int:
    """Check, mend if asked to, and report."""
    workspace = Workspace(arguments.paths)
    ignored = _ignored(workspace, arguments)
    if arguments.write_baseline:
        return _write_baseline(workspace, arguments, ignored)

    def checked() -> tuple[Verdict, str]:
        verdict, base = _verdict(workspace, arguments)
        kept = [finding for finding in verdict.findings if finding.rule not in ignored]
        return verdict._replace(findings=kept), base

    (found, problems), base = checked()
    fixed: list[Finding] = []
    if arguments.fix and found:
        on_disk = runs.in_work_tree(workspace, base, found) if base else found
        fixed, unfixed = runs.repair(workspace, on_disk)
        found = checked()[0].findings if fixed and not base else found
        problems += unfixed
    if report := FORMATS[arguments.format](found, problems, workspace.shown):
        print(printable(report))
    tell_problems([(workspace.shown(path), cause) for path, cause in problems])
    if found or fixed:
        _summarise(workspace, found, fixed, base, arguments.fix)
    elif not problems and _is_typed():
        tell(_all_clear(workspace, arguments))
    return FAILED if problems and not arguments.lenient else FINDINGS if found else OK


def _ignored(workspace: Workspace, arguments: argparse.Namespace) -> set[str]:
    named = CONVERTERS["ignore-rules"](",".join(arguments.ignore))
    names = {*workspace.settings.ignore_rules, *named}
    if unknown := sorted(names - RULES.keys()):
        near = did_you_mean(unknown[0], RULES)
        raise DocgenError(
            f"there is no rule {unknown[0]!r} to ignore.{near} The rules are {', '.join(RULES)}"
        )
    return names


def _verdict(workspace: Workspace, arguments: argparse.Namespace) -> tuple[Verdict, str]:
    """Run the check. If it was not of the work tree, also return the commit it started from."""
    if arguments.all:
        return _audit(workspace, arguments), ""
    root = workspace.root
    if not workspace.in_git:
        from docgen.workspace.outside_git import no_repository

        raise no_repository(root, "It has no edits to check; use --all")
    if arguments.since is not None:
        verdict = runs.between(workspace, git.branch_point(root, arguments.since), WORK_TREE)
        return _within(workspace, verdict), ""
    start, end = (os.environ.get(f"PRE_COMMIT_{side}_REF") for side in ("FROM", "TO"))
    if start and end:
        base = git.branch_point(root, start, end)
        return _within(workspace, runs.between(workspace, base, end)), base
    verdict = _within(workspace, runs.staged(workspace))
    under_pre_commit = "PRE_COMMIT" in os.environ and arguments.paths
    if under_pre_commit and not runs.staged_paths(workspace) >= set(workspace.selected):
        return _joined(verdict, _audit(workspace, arguments)), ""  # its --all-files, or --files
    return verdict, "HEAD"


def _within(workspace: Workspace, verdict: Verdict) -> Verdict:
    """Keep what lies in the named paths, and what an edit there broke elsewhere."""
    named = set(workspace.named)

    def is_named(path: str) -> bool:
        file = workspace.root / path
        return bool(path) and not named.isdisjoint((file, *file.parents))

    def is_deleted(path: str) -> bool:  # pre-commit never names such a file
        return "PRE_COMMIT" in os.environ and not (workspace.root / path).exists()

    found = [
        f for f in verdict.findings if is_named(f.path) or is_named(f.cause) or is_deleted(f.cause)
    ]
    return Verdict(found, [problem for problem in verdict.problems if is_named(problem.path)])


def _joined(first: Verdict, second: Verdict) -> Verdict:
    from docgen.stale import baseline

    found = first.findings + baseline.beyond(second.findings, map(baseline.entry, first.findings))
    return Verdict(sorted(found, key=lambda f: f[:2]), sorted({*first.problems, *second.problems}))


def _baseline_file(workspace: Workspace, arguments: argparse.Namespace) -> Path:
    settings = workspace.settings
    return Path(arguments.baseline or workspace.root / settings.folder / settings.baseline)


def _audit(workspace: Workspace, arguments: argparse.Namespace) -> Verdict:
    from docgen.stale import baseline

    file = _baseline_file(workspace, arguments)
    if arguments.baseline and not file.exists():
        raise DocgenError(f"{file}: no such baseline. Make one with --write-baseline")
    known = [] if arguments.no_baseline else baseline.load(file)
    found, problems = runs.today(workspace, workspace.selected)
    return Verdict(baseline.beyond(found, known), problems)


def _write_baseline(workspace: Workspace, arguments: argparse.Namespace, ignored: set[str]) -> int:
    """Replace the entries of the files that were checked, and keep those of the others."""
    from docgen.stale import baseline

    if arguments.since is not None or arguments.fix:
        raise DocgenError("--write-baseline records what --all finds; leave out --since and --fix")
    file = _baseline_file(workspace, arguments)
    found, problems = runs.today(workspace, workspace.selected)
    read = set(workspace.selected) - {problem.path for problem in problems}
    entries = [
        e for e in baseline.load(file) if e.path not in read and (workspace.root / e.path).exists()
    ]
    entries += [baseline.entry(finding) for finding in found if finding.rule not in ignored]
    write_result(file, baseline.dumped(entries))
    tell_problems([(workspace.shown(path), cause) for path, cause in problems])
    tell(f"Wrote {counted(len(entries), 'finding')} to {os.path.relpath(file)}.")
    return FAILED if problems and not arguments.lenient else OK


def _is_typed() -> bool:
    """Tell whether a person ran the command, and not a hook or a script."""
    return sys.stderr.isatty() and not {"GIT_INDEX_FILE", "PRE_COMMIT"} & os.environ.keys()


def _all_clear(workspace: Workspace, arguments: argparse.Namespace) -> str:
    """Say what was looked at, lest silence be taken to cover more."""
    if arguments.all:
        return f"Nothing to report in {counted(len(workspace.selected), 'file')}."
    if arguments.since is not None:
        return f"Nothing to report in the edits since {arguments.since}."
    return "Nothing to report in the staged edits. --since HEAD checks unstaged ones too."


def _summarise(
    workspace: Workspace, found: list[Finding], fixed: list[Finding], base: str, is_fixing: bool
) -> None:
    """Tell what was fixed and what is left. With a `base`, the findings are not the work tree's."""
    from docgen.stale.fixes import is_fixable

    for finding in fixed:
        tell(
            f"Fixed {workspace.shown(finding.path)}:{finding.line}: {finding.name} [{finding.rule}]"
        )
    if fixed and base:
        tell("The fixes are in the work tree and are not staged. Review them, then stage them.")
    left = len(found) - (len(fixed) if base else 0)
    if left <= 0:
        return
    fixable = sum(map(is_fixable, found))
    if is_fixing:
        advice = " left. If you have mended one, stage it." if base else " left."
    else:
        command = "`docgen check --fix`" if base == "HEAD" else "--fix"  # a hook shows no command
        advice = f". {command} can mend {fixable}." if fixable else "."
    tell(f"{counted(left, 'finding')}{advice}")
    tell("To silence one, put `docgen: ignore[RULE]` in a line comment above its definition.")

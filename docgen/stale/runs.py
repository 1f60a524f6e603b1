"""The three things that `check` can look at: the index, a branch, or every file."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from docgen.errors import FileProblem
from docgen.source.languages import check_syntax, parse
from docgen.source.survey import Problem
from docgen.stale.findings import Finding, Verdict
from docgen.stale.revisions import INDEX, WORK_TREE, Revision
from docgen.workspace import files, git
from docgen.workspace.kinds import is_foreign
from docgen.workspace.walk import Workspace


def today(workspace: Workspace, paths: Sequence[str]) -> Verdict:
    """Find what is provably wrong in files as they are on disk."""
    from docgen.stale import audit  # noqa: F401 - loaded once, before the workers fork
    from docgen.workspace.parallel import map_files

    results = list(map_files(partial(_audited, workspace.root), paths))
    found = [finding for result in results if isinstance(result, list) for finding in result]
    return Verdict(found, [result for result in results if isinstance(result, Problem)])


def _audited(root: Path, path: str) -> list[Finding] | Problem:
    from docgen.stale.audit import may_hold_claims, wrong_today

    try:
        raw = files.read(root / path)
        if may_hold_claims(raw):
            return wrong_today(parse(path, raw))
        check_syntax(path, raw)
        return []
    except FileProblem as problem:
        return Problem(path, str(problem))


def between(workspace: Workspace, base: str, tip: str) -> Verdict:
    """Find what the edits from a commit to a revision made untrue, in the project's own files."""
    revision = Revision(workspace.root, tip)
    listed = revision.edits_since(base, meanwhile=_load_comparison)
    edits = [edit for edit in listed if _is_ours(workspace, edit.path or edit.old_path)]
    if not edits:
        return Verdict([], [])
    from docgen.stale.compare import compare

    found, problems = compare(edits, revision)
    paths = {finding.path for finding in found} | {problem.path for problem in problems}
    foreign = git.marked_foreign(workspace.root, paths) if paths else set()
    ours = {path for path in paths - foreign if _is_ours(workspace, path)}
    return Verdict([f for f in found if f.path in ours], [p for p in problems if p.path in ours])


def _load_comparison() -> None:
    """Import what every edit needs, in the time that git takes to read the index."""
    from docgen.source import grammars, variables  # noqa: F401
    from docgen.stale import compare  # noqa: F401


def _is_ours(workspace: Workspace, path: str) -> bool:
    return not is_foreign(path) and not workspace.excludes(path)


def staged(workspace: Workspace) -> Verdict:
    """Find what the staged edits made untrue. A merge does not answer for the other branch."""
    verdict = between(workspace, "", INDEX)
    heads = git.merge_heads(workspace.root) if verdict.findings else []
    if not heads:
        return verdict
    from docgen.stale import baseline

    found = verdict.findings
    for head in heads:
        try:
            theirs = between(workspace, git.branch_point(workspace.root, head), head).findings
        except git.GitError:  # unrelated histories have nothing in common to edit
            continue
        found = baseline.beyond(found, map(baseline.entry, theirs))
    return verdict._replace(findings=found)


def staged_paths(workspace: Workspace) -> set[str]:
    """Return the files that the index changes."""
    return {found.path for found in git.differences(workspace.root, INDEX)}


def repair(workspace: Workspace, found: Sequence[Finding]) -> Verdict:
    """Mend findings in the work tree. Return those mended, and the files that were not."""
    from docgen.stale.fixes import is_fixable, mended

    by_path: dict[str, list[Finding]] = {}
    for finding in filter(is_fixable, found):
        by_path.setdefault(finding.path, []).append(finding)
    done, problems = [], []
    for path, group in by_path.items():
        try:
            source = parse(path, files.read(workspace.root / path))
            if any(source.text.data[f.doc.start : f.doc.end] != f.doc.raw.encode() for f in group):
                raise FileProblem(files.CHANGED)
            content, fixed = mended(source, group)
            if fixed:
                files.replace(workspace.root / path, source.text.raw, content)
            done += fixed
        except FileProblem as problem:
            problems.append(Problem(path, f"not fixed: {problem}"))
    return Verdict(done, problems)


def in_work_tree(workspace: Workspace, base: str, found: Sequence[Finding]) -> list[Finding]:
    """Find findings again in the work tree, where unstaged edits may have moved or mended them."""
    wanted = {(f.path, f.name, f.message) for f in found}
    again = between(workspace, base, WORK_TREE).findings if wanted else []
    return [f for f in again if (f.path, f.name, f.message) in wanted]

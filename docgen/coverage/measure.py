"""From a workspace to a report: survey the project, then ask the policy about each definition."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from functools import partial

from docgen.coverage.details import MODULE_START, Details, details
from docgen.coverage.records import (
    Completeness,
    Definition,
    FileCoverage,
    Module,
    Remark,
    Report,
    Request,
    combined,
)
from docgen.settings import Settings
from docgen.source.markers import SKIPPED
from docgen.source.policy import Policy
from docgen.source.records import Class, Method, Outline
from docgen.source.survey import Problem, Surveyed, survey
from docgen.workspace.kinds import is_test, language_of
from docgen.workspace.walk import Workspace

_BLANK = re.compile(r"""[rRuU]?["'\s]*""")


def measure(workspace: Workspace, request: Request) -> Report:
    """Count the selected files, or with `since` what changed in them."""
    wanted: Mapping[str, bytes | None] = (
        workspace.changed_since(request.since)
        if request.since is not None
        else dict.fromkeys(workspace.selected)
    )
    surveyed, problems = _survey(workspace, request, wanted)
    policy = Policy([outline for outline, _ in surveyed], workspace.settings)
    files, left_alone = [], {}
    for outline, found in sorted(surveyed, key=lambda entry: entry.outline.path):
        if outline.path not in wanted:
            continue
        shown = workspace.shown(outline.path)
        if reason := policy.file_exemption(outline):
            left_alone[shown] = reason
        else:
            found = found or Details(None, {}, [], {})
            file = _counted(outline, shown, found, policy, request)
            files.append(_with_remarks(file, outline, found, workspace.settings))
    problems = [Problem(workspace.shown(path), cause) for path, cause in problems if path in wanted]
    return Report(workspace.name, request, files, left_alone, problems)


def _survey(
    workspace: Workspace, request: Request, wanted: Mapping[str, bytes | None]
) -> tuple[list[Surveyed[Details | None]], list[Problem]]:
    """Parse the wanted files, and the others that could hold their base classes."""
    counts_tests = workspace.settings.include_tests
    languages = {language_of(path) for path in wanted}
    surveyed: list[Surveyed[Details | None]] = []
    paths, problems = [], []
    for path in workspace.everything:
        if not counts_tests and is_test(path):
            surveyed.append(
                Surveyed(Outline(path, language_of(path), "", None, (), (), False), None)
            )
        elif language_of(path) in languages:
            paths.append(path)
    for result in survey(workspace.root, paths, partial(details, request, wanted)):
        if isinstance(result, Problem):
            problems.append(result)
        else:
            surveyed.append(result)
    return surveyed, problems


def _counted(
    outline: Outline, shown: str, found: Details, policy: Policy, request: Request
) -> FileCoverage:
    documented, missing, left_alone = [], [], []
    for definition, reason in _verdicts(outline, policy, request.kinds):
        start = MODULE_START if isinstance(definition, Module) else definition.start
        if found.changed is not None and start not in found.changed:
            continue
        if reason:
            left_alone.append((definition, reason))
        elif not definition.doc:
            missing.append(definition)
        elif not _BLANK.fullmatch(definition.doc.raw):
            documented.append(definition)
        else:
            left_alone.append((definition, "empty docstring"))
    missing.sort(key=lambda definition: definition.line)
    package = (outline.language == "java" and outline.module) or posixpath.dirname(shown) or "."
    verdicts = documented, missing, left_alone
    return FileCoverage(
        shown, outline.language, package, *verdicts, Completeness(), [], [], found.excerpts
    )


def _verdicts(
    outline: Outline, policy: Policy, count: tuple[str, ...]
) -> Iterator[tuple[Definition, str]]:
    """Yield each definition with the reason not to count it, if there is one."""
    if "modules" in count and outline.language == "python":
        exempt = not outline.doc or outline.exempt == SKIPPED
        yield Module(outline.doc), policy.module_exemption(outline) if exempt else ""
    for c in outline.classes if "classes" in count else ():
        yield c, policy.out_of_scope(c) if c.doc else policy.class_exemption(outline, c)
    for m in outline.methods if "methods" in count else ():
        yield m, policy.out_of_scope(m) if m.doc else policy.exemption(outline, m)


def _with_remarks(
    file: FileCoverage, outline: Outline, found: Details, settings: Settings
) -> FileCoverage:
    """Add what the existing comments leave out or get wrong."""
    if not (found.completeness or found.wrong):
        return file
    methods = [
        d for d in file.documented if isinstance(d, Method) and d.start in found.completeness
    ]
    judged = [(method, *found.completeness[method.start]) for method in methods]
    incomplete = [
        Remark(method.name, method.line, f"does not describe {'; '.join(lacking)}")
        for method, _, lacking in judged
        if lacking
    ]
    definitions: list[Method | Class] = [*outline.methods, *outline.classes]
    fresh = {d.doc.start for d in definitions if d.doc and d.start in (found.changed or ())}
    wrong: dict[int, Remark] = {}  # one for each comment
    for comment, rule, remark in found.wrong:
        if rule not in settings.ignore_rules and (found.changed is None or comment in fresh):
            first = wrong.setdefault(comment, remark)
            if first is not remark:
                wrong[comment] = first._replace(message=f"{first.message}; {remark.message}")
    completeness = combined(part for _, part, _ in judged)
    return file._replace(completeness=completeness, incomplete=incomplete, wrong=[*wrong.values()])

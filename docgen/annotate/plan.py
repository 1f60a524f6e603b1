"""A survey of the project: what to write, what to leave, and what there is to learn from."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from docgen.annotate import habits
from docgen.annotate.report import Report, Skipped
from docgen.annotate.subjects import documented, example_of
from docgen.annotate.targets import Module, Target
from docgen.annotate.thrift import Thrift
from docgen.ensemble.loading import Progress
from docgen.ensemble.memory import Memory
from docgen.ensemble.records import Example
from docgen.source.changes import changes
from docgen.source.languages import SourceFile, parse
from docgen.source.policy import Policy
from docgen.source.records import EMPTY_DOC, LINE_DOC, MISPLACED_DOC, Outline
from docgen.source.survey import Problem, Surveyed, survey
from docgen.workspace import files
from docgen.workspace.kinds import is_test
from docgen.workspace.walk import Workspace

_NEEDS_A_PERSON = (MISPLACED_DOC, EMPTY_DOC)
# A new comment would double or displace what a person wrote, so not even PATH:LINE adds one.
_IN_THE_WAY = (*_NEEDS_A_PERSON, LINE_DOC)


class Request(NamedTuple):
    """Which methods the user asked for."""

    lines: Mapping[str, frozenset[int]]  # files that were named as PATH:LINE
    whole: frozenset[str]  # files in which every gap counts
    old: Mapping[str, bytes | None] | None = None  # with --since: the changed files as they were


class Job(NamedTuple):
    """The targets of one file."""

    outline: Outline  # without the text of its methods' comments
    targets: list[Target]
    tally: habits.Tally
    fingerprint: bytes  # of the content that was surveyed


class Plan(NamedTuple):
    """The work of a run, and its context."""

    jobs: list[Job]
    memory: Memory
    habits: habits.Habits

    @property
    def size(self) -> int:
        """The number of targets."""
        return sum(len(job.targets) for job in self.jobs)


class _Extract(NamedTuple):
    examples: list[Example]
    tally: habits.Tally
    fingerprint: bytes


def make_plan(workspace: Workspace, request: Request, report: Report, progress: Progress) -> Plan:
    """Survey the whole project. What is passed over, and why, goes into `report`."""
    surveyed = list(_survey(workspace, request, report, progress))
    policy = Policy([outline for outline, _ in surveyed], workspace.settings)
    teachers = [extract for outline, extract in surveyed if not policy.file_exemption(outline)]
    total: habits.Tally = Counter()
    for extract in teachers:
        total.update(extract.tally)
    jobs = []
    for outline, extract in surveyed:
        targets = _named(outline, request.lines.get(outline.path, frozenset()), report)
        if outline.path in request.whole:
            gaps = _gaps(outline, policy, workspace, request, report)
            targets = list(dict.fromkeys(targets + gaps))
        if targets:
            targets.sort(key=lambda target: target.line)
            jobs.append(Job(outline, targets, extract.tally, extract.fingerprint))
    memory = Memory(example for extract in teachers for example in extract.examples)
    return Plan(jobs, memory, habits.Habits(total, workspace.settings, workspace.root))


def _survey(
    workspace: Workspace, request: Request, report: Report, progress: Progress
) -> Iterator[Surveyed[_Extract]]:
    asked = frozenset({*request.whole, *request.lines})
    known = {*workspace.everything, *asked}
    tests = set() if workspace.settings.include_tests else set(filter(is_test, known))
    tests -= request.lines.keys()
    report.left_alone += [Skipped(path, 1, "", "test file") for path in tests & asked]
    paths, thrift = sorted(known - tests), Thrift()
    progress("Reading files", 0, len(paths))
    for done, result in enumerate(survey(workspace.root, paths, partial(_extract, asked)), 1):
        if not isinstance(result, Problem):
            outline, (examples, tally, content) = result
            extract = _Extract(thrift.examples(examples), thrift.tally(tally), content)
            yield Surveyed(thrift.outline(outline), extract)
        elif result.path in asked:
            report.problems.append(result)
        if not done % 100:
            progress("Reading files", done, len(paths))


def _extract(asked: frozenset[str], source: SourceFile) -> _Extract:
    if source.outline.path in asked:
        source.validate()
    comments = list(documented(source))
    examples = [example_of(source, *pair) for pair in comments]
    return _Extract(examples, habits.tally(source, comments), fingerprint(source.text.raw))


def fingerprint(content: bytes) -> bytes:
    """Return what tells whether a file is still as it was."""
    return hashlib.sha256(content).digest()[:16]


def _named(outline: Outline, lines: frozenset[int], report: Report) -> list[Target]:
    """Return the innermost method at each line, whatever the policy says of it."""
    found: list[Target] = []
    for line in sorted(lines):
        around = [m for m in outline.methods if m.first_line <= line <= m.last_line]
        if not around:
            cause = f"there is no method at line {line}; name a line of its header or body"
            report.problems.append(Problem(outline.path, cause))
        elif (method := around[-1]).doc or method.exempt in _IN_THE_WAY:
            reason = "already documented" if method.doc else method.exempt
            report.skipped.append(Skipped(outline.path, method.line, method.name, reason))
        elif method not in found:
            found.append(method)
    return found


def _gaps(
    outline: Outline, policy: Policy, workspace: Workspace, request: Request, report: Report
) -> list[Target]:
    whole_file, count = policy.file_exemption(outline), workspace.settings.count
    judged: list[tuple[Target, str]] = []
    if "methods" in count:
        judged += [
            (m, whole_file or policy.exemption(outline, m)) for m in outline.methods if not m.doc
        ]
    if "classes" in count:
        judged += [
            (c, whole_file or policy.class_exemption(outline, c))
            for c in outline.classes
            if not c.doc
        ]
    if "modules" in count and not outline.doc and outline.language == "python":
        judged.append((Module(outline.module), whole_file or policy.module_exemption(outline)))
    if request.old is not None and judged:
        is_fresh = _freshness(workspace, outline.path, request.old[outline.path])
        judged = [(target, reason) for target, reason in judged if is_fresh(target)]
    gaps = []
    for target, reason in judged:
        if reason:
            listing = report.skipped if reason in _NEEDS_A_PERSON else report.left_alone
            listing.append(Skipped(outline.path, target.line, target.name, reason))
        else:
            gaps.append(target)
    return gaps


def _freshness(workspace: Workspace, path: str, old: bytes | None) -> Callable[[Target], bool]:
    """Build the test for --since."""
    changed = changes(parse(path, files.read(workspace.root / path)), old)
    definitions: set[Target] = {*changed.methods, *changed.classes}
    return lambda target: changed.module if isinstance(target, Module) else target in definitions

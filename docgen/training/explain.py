"""Why an ensemble would write what it would for one method."""

from typing import TYPE_CHECKING, NamedTuple

from docgen.annotate.plan import Request, make_plan
from docgen.annotate.report import Report
from docgen.annotate.subjects import subjects_of
from docgen.ensemble.ensemble import Ensemble
from docgen.ensemble.loading import Progress
from docgen.ensemble.records import Subject
from docgen.ensemble.verifier import Verdict
from docgen.errors import DocgenError, FileProblem
from docgen.source.languages import parse
from docgen.workspace import files
from docgen.workspace.walk import Workspace

if TYPE_CHECKING:  # it needs torch, as do the members that make one
    from docgen.ensemble.networks import Explanation


class Account(NamedTuple):
    """All that the members make of a method."""

    verdicts: list[Verdict]  # the one most worth writing first
    explanations: dict[str, "Explanation"]  # by member


def subject_at(workspace: Workspace, line: int, progress: Progress) -> tuple[Subject, int]:
    """Return the innermost method at a line of the named file, and the line of its name.

    A comment that it has is hidden from the members; those of the rest of the project are not.
    """
    path = workspace.relative(workspace.named[0])
    try:
        source = parse(path, files.read(workspace.root / path))
    except FileProblem as problem:
        raise DocgenError(f"{workspace.shown(path)}: {problem}") from problem
    around = [
        method
        for method in source.outline.methods
        if min(method.first_line, method.doc.line if method.doc else line + 1)
        <= line
        <= method.last_line
    ]
    if not around:
        raise DocgenError(
            f"{workspace.shown(path)}: there is no method at line {line}; "
            "name a line of its header or body"
        )
    memory = make_plan(workspace, Request({}, frozenset()), Report(), progress).memory
    return next(subjects_of(source, around[-1:], memory)), around[-1].line


def account(ensemble: Ensemble, subject: Subject) -> Account:
    """Ask the ensemble, and each member that can explain itself."""
    explanations: dict[str, Explanation] = {}
    for member in ensemble.members:
        if hasattr(member, "explain"):
            kind = type(member).__module__.split(".")[-2]  # each kind of member has a package
            name = f"{kind} {len(explanations) + 1}" if kind in explanations else kind
            explanations[name] = member.explain(subject)
    return Account(ensemble.verdicts([subject])[0], explanations)

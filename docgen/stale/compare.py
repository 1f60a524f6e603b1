"""From the files of an edit to the comments that it made untrue."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from docgen.errors import FileProblem
from docgen.source.languages import parse
from docgen.source.records import Class, Doc
from docgen.source.survey import Problem
from docgen.stale.findings import Finding, Verdict, findings
from docgen.stale.pairing import Pair, pairs, placed
from docgen.stale.project import Project
from docgen.stale.removals import Removal, removals
from docgen.stale.revisions import FileEdit, Revision
from docgen.stale.subjects import Definition, Subjects

_SPEAKS_OF_RAISING = re.compile(r"(?i)rais|throw|@exception")


class _Sides(NamedTuple):
    old: Subjects | None
    new: Subjects | None


def compare(edits: Sequence[FileEdit], revision: Revision | None = None) -> Verdict:
    """Judge an edit. `revision` is the state after it, where untouched files are looked up."""
    sides, problems = [], []
    for edit in edits:
        try:
            sides.append(_parsed(edit))
        except FileProblem as problem:
            problems.append(Problem(edit.path, str(problem)))
    project = Project((new for _, new in sides if new), revision)
    olds = [item for n, (old, _) in enumerate(sides) if old for item in placed(old, str(n))]
    news = [item for n, (_, new) in enumerate(sides) if new for item in placed(new, str(n))]
    paired = pairs(olds, news)
    by_file: dict[Subjects, list[Pair]] = defaultdict(list)
    for pair in paired:
        by_file[pair.old.file].append(pair)
    found: list[Finding] = []
    removed: list[Removal] = []
    for old, new in sides:
        if not old:
            continue
        try:
            found += _in_file(old, new, by_file[old], project)
        except FileProblem as problem:
            problems.append(Problem((new or old).outline.path, str(problem)))
        removed += removals(old, new, by_file[old])
    if removed:
        found += _references(removed, sides, paired, project)
    if revision:
        found += _through_constants(sides, project)
    unique = {(f.path, f.doc.start, f.rule, f.claim.subject): f for f in reversed(found)}
    return Verdict(sorted(unique.values(), key=lambda f: (f.path, f.line, f.rule)), problems)


def _parsed(edit: FileEdit) -> _Sides:
    if isinstance(edit.raw, FileProblem):
        raise edit.raw
    new = parse(edit.path, edit.raw) if edit.path else None
    if new and new.outline.generated:
        return _Sides(None, None)
    if new:
        new.validate()
    old = None
    with suppress(FileProblem):  # what did not parse then made no claim that held
        old = parse(edit.old_path, edit.old_raw) if edit.old_path else None
    return _Sides(Subjects(old) if old else None, Subjects(new) if new else None)


def _changed_variables(old: Subjects, new: Subjects) -> list[str]:
    before, after = old.source.variables, new.source.variables
    return [name for name in after.names if before.written(name) not in (b"", after.written(name))]


def _in_file(
    old: Subjects, new: Subjects | None, paired: list[Pair], project: Project
) -> Iterator[Finding]:
    """Judge the comments of one file's definitions, wherever those are now."""
    documented = [pair for pair in paired if pair.old.definition.doc and pair.new.definition.doc]
    edited = [
        pair
        for pair in documented
        if _code(pair.old.file, pair.old.definition) != _code(pair.new.file, pair.new.definition)
    ]
    revalued = bool(documented and new and _changed_variables(old, new))
    known = set(map(id, edited))
    for pair in documented:
        doc = pair.new.definition.doc
        if id(pair) in known or revalued or (doc and _SPEAKS_OF_RAISING.search(doc.raw)):
            yield from _judged(pair, project)


def _code(file: Subjects, definition: Definition) -> bytes:
    """Return the bytes behind a comment, without the comment."""
    code, data = file.code_behind(definition), file.source.text.data
    if code.doc and code.doc.start > code.start:
        return data[code.start : code.doc.start] + data[code.doc.end : code.end]
    return data[code.start : code.end]


def _judged(pair: Pair, project: Project) -> Iterator[Finding]:
    before, after = (side.file.facts(side.definition) for side in pair)
    if before is None or after is None:
        return
    from docgen.stale.change import Change  # many edits touch no documented code
    from docgen.stale.rules import made_untrue

    claims = made_untrue(Change(pair, before, after, project))
    if isinstance(pair.new.definition, Class):  # its prose is about more than the constructor
        claims = (c for c in claims if c.tag or c.rule in ("reference", "default-value", "literal"))
    yield from findings(pair.new.file.source, pair.new.definition, claims)


def _references(
    removed: list[Removal], sides: list[_Sides], paired: list[Pair], project: Project
) -> Iterator[Finding]:
    from docgen.stale.references import dangling

    edited = {new: old for old, new in sides if new}
    docs = {(pair.new.file, pair.new.definition.start): pair.old.definition.doc for pair in paired}

    def earlier(file: Subjects, definition: Definition | None) -> Doc | None:
        if file not in edited:
            return definition.doc if definition else file.outline.doc
        old = edited[file]
        if definition:
            return docs.get((file, definition.start))
        return old.outline.doc if old else None

    return dangling(removed, project, earlier)


def _through_constants(sides: list[_Sides], project: Project) -> Iterator[Finding]:
    """Judge the methods of other files that use a constant whose value changed."""
    for old, new in sides:
        changed = (
            [n for n in _changed_variables(old, new) if n.rpartition(".")[2].isupper()]
            if old and new
            else []
        )
        if not old or not new or not changed:
            continue
        from docgen.stale.change import Change
        from docgen.stale.constants import users
        from docgen.stale.rules import made_untrue

        for pair, before, after in users(changed, old, new, project):
            claims = made_untrue(Change(pair, before, after, project))
            for finding in findings(pair.new.file.source, pair.new.definition, claims):
                yield finding._replace(cause=new.outline.path)

"""From the files of an edit to the comments that it made untrue."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from docgen.errors import FileProblem
from docgen.source.languages import parse
from docgen.source.records import Class, Doc, Method
from docgen.source.survey import Problem
from docgen.stale.findings import Finding, Verdict, findings
from docgen.stale.pairing import Pair, Placed, pairs, placed
from docgen.stale.project import Project
from docgen.stale.removals import Removal, removals
from docgen.stale.revisions import FileEdit, Revision
from docgen.stale.subjects import Definition, Subjects

_RAISING = re.compile(rb"(?i)rais|throw|@exception")
_WORD = re.compile(rb"[\w\x80-\xff]+")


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
    if new and new.bare_outline.generated:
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


def _changed_constants(old: Subjects, new: Subjects) -> list[str]:
    return [name for name in _changed_variables(old, new) if name.rpartition(".")[2].isupper()]


def _in_file(
    old: Subjects, new: Subjects | None, paired: list[Pair], project: Project
) -> Iterator[Finding]:
    """Judge the comments of one file's definitions, wherever those are now."""
    if not any(pair.old.definition.doc for pair in paired):
        return
    codes = [(pair, _code(pair.old), _code(pair.new)) for pair in paired]
    revalued = _revalued(old, new) if new else set()
    raisers = _raisers(codes)
    for pair, before, after in codes:
        doc = pair.new.definition.doc
        if not doc or not pair.old.definition.doc:
            continue
        watched = [revalued, raisers] if _RAISING.search(doc.raw.encode()) else [revalued]
        found: list[Finding] = []
        if before != after or any(n and not n.isdisjoint(_WORD.findall(after)) for n in watched):
            found += _judged(pair, project)
        if revalued and not found and isinstance(pair.new.definition, Class):
            found += _against_constants(pair, revalued, project)
        yield from found


def _code(item: Placed) -> bytes:
    """Return the bytes behind a comment, without the comment."""
    code, data = item.file.code_behind(item.definition), item.file.source.text.data
    if code.doc and code.doc.start > code.start:
        return data[code.start : code.doc.start] + data[code.doc.end : code.end]
    return data[code.start : code.end]


def _revalued(old: Subjects, new: Subjects) -> set[bytes]:
    """Return the names of the constants and fields whose values changed."""
    variables = new.source.variables
    values = ((name, variables.written(name)) for name in variables.names)
    return _with_users(_changed_variables(old, new), values)


def _raisers(codes: list[tuple[Pair, bytes, bytes]]) -> set[bytes]:
    """Return the names of the methods that may no longer raise something, themselves or not."""
    methods = [row for row in codes if isinstance(row[0].new.definition, Method)]
    edited = [
        pair.new.definition.name
        for pair, before, after in methods
        if before != after and _RAISING.search(before)
    ]
    return _with_users(edited, ((pair.new.definition.name, after) for pair, _, after in methods))


def _with_users(names: list[str], sources: Iterable[tuple[str, bytes]]) -> set[bytes]:
    """Return simple names, and those of all that uses them, directly or not."""
    users: dict[bytes, list[str]] = defaultdict(list)
    for name, source in sources if names else ():
        for word in set(_WORD.findall(source)):
            users[word].append(name)
    found, pending = set(), list(names)
    for name in pending:
        found.add(word := name.rpartition(".")[2].encode())
        pending += users.pop(word, ())
    return found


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


def _against_constants(pair: Pair, revalued: set[bytes], project: Project) -> Iterator[Finding]:
    """Hold the numbers in a class's prose against the values that the class declares."""
    owner = pair.new.definition
    if revalued.isdisjoint(_WORD.findall(pair.new.file.source.text.data, owner.start, owner.end)):
        return
    from docgen.stale.constants import outdated_numbers

    yield from findings(pair.new.file.source, owner, outdated_numbers(pair, project))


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
    edits = [(old, new, _changed_constants(old, new)) for old, new in sides if old and new]
    names = {dotted.rpartition(".")[2] for _, _, changed in edits for dotted in changed}
    if not names:
        return
    from docgen.stale.change import Change
    from docgen.stale.constants import users
    from docgen.stale.rules import made_untrue

    project.expect(names)
    for old, new, changed in edits:
        for pair, before, after in users(changed, old, new, project):
            claims = made_untrue(Change(pair, before, after, project))
            for finding in findings(pair.new.file.source, pair.new.definition, claims):
                yield finding._replace(cause=new.outline.path)

"""References to what an edit renamed or removed, in any comment of the project."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from docgen.comments.claims import Broken
from docgen.comments.claims.mentions import Mention, is_distinctive, mentions
from docgen.comments.read import read
from docgen.patterns import late
from docgen.source.records import Class, Doc, Method
from docgen.stale.findings import Finding, findings
from docgen.stale.links import fits, has_member
from docgen.stale.project import Project
from docgen.stale.removals import Removal
from docgen.stale.subjects import Definition, Subjects

_COMMENTS = late(rb"/\*\*.*?\*/|\"{3}.*?\"{3}|'{3}.*?'{3}", re.DOTALL)
# Only what is surely a comment: a string such as "/api/**" must hide no code.
_OPENING_A_LINE = late(rb"(?m)^[ \t]*(?:%b)" % _COMMENTS.pattern, re.DOTALL)
_MARKED = late(rb"(?:[#.`{~<>\[]|@[a-z]+\s+)([\w\x80-\xff]+)|\b(\w+)(?=[(#]|\.\w)")
_WORD = late(r"[\w$]+")
_OWN = ("#", "self", "cls", "this")

Earlier = Callable[[Subjects, Definition | None], Doc | None]  # a comment, before the edit


def dangling(removed: Sequence[Removal], project: Project, earlier: Earlier) -> Iterator[Finding]:
    """Yield the references that the removals broke."""
    for language in sorted({removal.old.language for removal in removed}):
        by_name: dict[str, list[Removal]] = defaultdict(list)
        for removal in removed:
            if removal.old.language == language:
                by_name[removal.name].append(removal)
        for file in _suspects(by_name, project, language):
            for definition in (None, *file.documented):
                doc = definition.doc if definition else file.outline.doc
                if doc and not by_name.keys().isdisjoint(_WORD.findall(doc.raw)):
                    old = earlier(file, definition)
                    yield from _in_comment(file, definition, doc, old, by_name, project)


def _suspects(by_name: dict[str, list[Removal]], project: Project, language: str) -> list[Subjects]:
    """Find the files whose comments may name something removed, and parse only those."""
    everything = [removal for same in by_name.values() for removal in same]
    words = {r.name if is_distinctive(r.name) or not r.owner else r.holder for r in everything}
    names = {name.encode() for name in by_name}
    clear = {name for name in names if is_distinctive(name.decode())}

    def wanted(raw: bytes) -> bool:
        comments = b" ".join(_COMMENTS.findall(raw))
        marked = {word for words in _MARKED.findall(comments) for word in words}
        return bool(names & marked) or not clear.isdisjoint(re.findall(rb"\w+", comments))

    edited = [removal.new for removal in everything if removal.new]
    found = dict.fromkeys([*edited, *project.search(words, language, wanted)])
    return [file for file in found if not file.outline.generated]


def _in_comment(
    file: Subjects,
    definition: Definition | None,
    doc: Doc,
    old: Doc | None,
    by_name: dict[str, list[Removal]],
    project: Project,
) -> Iterator[Finding]:
    before = mentions(read(old.raw), file.language) if old else ()
    kept = {(mention.name, mention.qualifier, mention.arguments) for mention in before}
    broken: dict[Removal, list[Mention]] = defaultdict(list)
    for mention in mentions(read(doc.raw), file.language):
        if (mention.name, mention.qualifier, mention.arguments) not in kept:
            continue
        for removal in by_name.get(mention.name, ()):
            if _points_at(mention, removal, file, definition, project):
                broken[removal].append(mention)
                break
    for removal, found in broken.items():
        spellings = tuple(mention.written for mention in found)
        first, name = found[0], removal.name
        claim = Broken(
            "reference",
            name,
            first.sentence,
            removal.fate,
            first.tag,
            name,
            removal.renamed,
            spellings=spellings,
        )
        cause = (removal.new or removal.old).outline.path
        yield from (f._replace(cause=cause) for f in findings(file.source, definition, [claim]))


def _points_at(
    mention: Mention,
    removal: Removal,
    file: Subjects,
    definition: Definition | None,
    project: Project,
) -> bool:
    """Tell whether a mention meant what was removed, and means nothing else now."""
    if removal.overload is not None and (
        mention.form != "link"
        or mention.arguments is None
        or not fits(mention.arguments, removal.overload)
    ):
        return False
    if mention.qualifier and mention.qualifier not in _OWN:
        named = _is_qualified_by(mention.qualifier, removal, file)
        return named and _is_gone(mention, removal, project)
    if not mention.qualifier and _means_a_local(mention, file, definition):
        return False
    marked = mention.form in ("link", "call") or mention.qualifier or mention.arguments is not None
    around = file.enclosing(definition) if removal.owner and (marked or file is removal.new) else []
    for owner in around:
        line = [(file, owner)] if file is removal.new else project.ancestry(file, owner)[0]
        if any(f is removal.new and c.name.rpartition(".")[2] == removal.owner for f, c in line):
            unused = marked or mention.name not in file.words or removal.renamed
            hidden = any(has_member(file, c, mention) for c in around)
            if not unused or hidden or mention.name in file.defined:
                return False
            return _is_gone(mention, removal, project, (file, owner))
    return _is_gone_everywhere(mention, removal, file, project)


def _is_gone_everywhere(
    mention: Mention, removal: Removal, file: Subjects, project: Project
) -> bool:
    """Tell whether a bare name, outside the class that had it, can only have meant what went."""
    if mention.qualifier or mention.name in file.words or removal.overload is not None:
        return False
    old = removal.old
    field = removal.owner and removal.name not in old.methods and removal.name not in old.classes
    if field and not removal.name.isupper() and removal.owner not in file.words:
        return False
    near = file is removal.new and not removal.owner
    clear = is_distinctive(mention.name) or (mention.form == "link" and not removal.owner)
    if removal.moved_to or removal.overrode or not (near or clear):
        return False
    return not _is_defined(mention.name, file.language, project)


def _is_qualified_by(qualifier: str, removal: Removal, file: Subjects) -> bool:
    if removal.owner:
        return qualifier == removal.owner and (file is removal.new or qualifier not in file.classes)
    return qualifier in removal.old.outline.module.split(".")


def _means_a_local(mention: Mention, file: Subjects, definition: Definition | None) -> bool:
    """Tell whether a name is a parameter, or a value that the comment itself introduces."""
    if mention.form == "link" or not definition or not definition.doc:
        return False
    if len(mention.name) < 3:  # a letter in a formula
        return True
    facts = file.facts_if_any(definition)
    named = {tag.name for tag in read(definition.doc.raw).tagged("param", "keyword", "return")}
    if facts:
        named |= {parameter.name for parameter in facts.parameters}
        named |= {event.target.text for event in facts.assignments if event.target.kind == "name"}
    return mention.name in named


def _is_gone(
    mention: Mention,
    removal: Removal,
    project: Project,
    start: tuple[Subjects, Class] | None = None,
) -> bool:
    """Tell whether the owner lacks a name, even with what it inherits or its package exports."""
    if not removal.owner:
        exact = mention.qualifier == removal.old.outline.module.rpartition(".")[2]
        if exact and removal.old.outline.path.rpartition("/")[2] != "__init__.py":
            return not removal.new or "import *" not in removal.new.code
        return not _is_defined(mention.name, removal.old.language, project)
    holders = [start] if start else project.classes(removal.owner, removal.new or removal.old)
    for file, owner in holders:
        if file is removal.old:  # the class went with its file
            continue
        line, outside = project.ancestry(file, owner)
        if any(has_member(f, c, mention) for f, c in line):
            return False
        if (
            outside or mention.name in ("toString", "equals", "hashCode", "clone")
        ) and _may_be_inherited(removal):
            return False
    return True


def _may_be_inherited(removal: Removal) -> bool:
    """Tell whether a removed member may have overridden one in a base class from outside."""
    if removal.old.language == "java":
        return removal.overrode or removal.name in ("toString", "equals", "hashCode", "clone")
    methods: list[Method] = removal.old.methods.get(removal.name, [])
    return not removal.renamed and (
        not methods or not methods[0].doc or f"super().{removal.name}" in removal.old.code
    )


def _is_defined(name: str, language: str, project: Project) -> bool:
    """Tell whether the code of any file still uses a name."""
    found = project.search([name], language, lambda raw: name in _outside_comments(raw))
    return any(name in file.words for file in found)


@lru_cache(maxsize=64)
def _outside_comments(raw: bytes) -> frozenset[str]:
    return frozenset(_WORD.findall(_OPENING_A_LINE.sub(b"", raw).decode(errors="replace")))

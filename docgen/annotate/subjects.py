"""A parsed file as the ensemble sees it: examples to remember, and subjects to describe."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from docgen.annotate.fields import Fields
from docgen.annotate.relatives import Relatives
from docgen.annotate.targets import Module, Target
from docgen.comments.markup import neutral
from docgen.comments.model import Comment
from docgen.comments.read import read
from docgen.comments.words import stems
from docgen.ensemble.english.names.containers import is_stock
from docgen.ensemble.memory import Memory, shape_of
from docgen.ensemble.records import Example, Subject
from docgen.source.facts import Facts
from docgen.source.languages import SourceFile, code_of
from docgen.source.records import Method, Outline


def documented(source: SourceFile) -> Iterator[tuple[Method, Comment]]:
    """Yield the methods that have a comment, each with the comment read."""
    return ((method, read(method.doc.raw)) for method in source.outline.methods if method.doc)


def example_of(source: SourceFile, method: Method, comment: Comment) -> Example:
    """Reduce a documented method to what the memory keeps of it."""
    language, code = source.outline.language, code_of(source, method)
    summary = neutral(comment.summary, language)
    return Example(
        language,
        source.outline.path,
        method.name,
        method.line,
        "" if summary.count("`") % 2 else summary,  # no new comment may copy a stray backtick
        tuple((tag.name, neutral(tag.text, language)) for tag in comment.tagged("param")),
        " ".join(stems(code)),
        shape_of(method.simple_name, code),
    )


def subjects_of(source: SourceFile, targets: Sequence[Target], memory: Memory) -> Iterator[Subject]:
    """Gather the code, facts and context of some targets of one file."""
    language, path = source.outline.language, source.outline.path
    owners = {target.name.rpartition(".")[0] for target in targets}
    summaries = {
        owner.name: neutral(read(owner.doc.raw).summary, language)
        for owner in source.outline.classes
        if owner.doc and owner.name in owners
    }
    # A class's summary that docgen wrote tells nothing, and must not sway a second run.
    summaries = {name: text for name, text in summaries.items() if not is_stock(name, text)}
    contents = {} if all(isinstance(t, Method) for t in targets) else _contents(source.outline)
    fields, relatives = Fields(source), Relatives(source)
    for target in targets:
        if isinstance(target, Method):
            code, facts = code_of(source, target), source.facts(target)
            neighbours = memory.neighbours(language, path, target.name, target.line, code)
            yield Subject(
                *(language, path, target.name, target.kind, code, facts),
                owner_summary=summaries.get(target.owner, ""),
                neighbours=neighbours,
                fields=fields.used_by(target, facts),
                callee=relatives.callee(target, facts),
                partner=relatives.partner(target, facts),
            )
        else:
            kind, key = ("module", "") if isinstance(target, Module) else ("class", target.name)
            names = tuple(dict.fromkeys(contents.get(key, ())))
            yield Subject(
                language, path, target.name, kind, " ".join(names), Facts(), contents=names
            )


def _contents(outline: Outline) -> dict[str, list[str]]:
    """Map each class, and "" for the module, to the public names that it defines."""
    found = defaultdict(list)
    classes = [(c.line, c.name) for c in outline.classes if c.visibility != "private"]
    methods = [
        (m.line, m.name)
        for m in outline.methods
        if m.visibility != "private" and m.kind != "constructor"
    ]
    for _, dotted in sorted(classes + methods):
        owner, _, name = dotted.rpartition(".")
        if not name.startswith("_"):
            found[owner].append(name)
    return found

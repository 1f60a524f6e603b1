"""A parsed file as the ensemble sees it: examples to remember, and subjects to describe."""

from collections.abc import Iterator

from docgen.comments.markup import neutral
from docgen.comments.model import Comment
from docgen.comments.read import read
from docgen.comments.words import stems
from docgen.ensemble.memory import Memory
from docgen.ensemble.records import Example, Subject
from docgen.source.languages import SourceFile, code_of
from docgen.source.records import Method


def documented(source: SourceFile) -> Iterator[tuple[Method, Comment]]:
    """Yield the methods that have a comment, each with the comment read."""
    return ((method, read(method.doc.raw)) for method in source.outline.methods if method.doc)


def example_of(source: SourceFile, method: Method, comment: Comment) -> Example:
    """Reduce a documented method to what the memory keeps of it."""
    language = source.outline.language
    returns = [neutral(tag.text, language) for tag in comment.tagged("return")]
    return Example(
        language,
        source.outline.path,
        method.name,
        method.line,
        neutral(comment.summary, language),
        tuple((tag.name, neutral(tag.text, language)) for tag in comment.tagged("param")),
        returns[0] if returns else "",
        " ".join(stems(code_of(source, method))),
    )


def subjects_of(source: SourceFile, methods: list[Method], memory: Memory) -> list[Subject]:
    """Gather the code, facts and context of some methods of one file."""
    language, path = source.outline.language, source.outline.path
    owners = {method.owner for method in methods}
    summaries = {
        owner.name: neutral(read(owner.doc.raw).summary, language)
        for owner in source.outline.classes
        if owner.doc and owner.name in owners
    }
    found = []
    for method in methods:
        code = code_of(source, method)
        neighbours = memory.neighbours(language, path, method.name, method.line, code)
        context = summaries.get(method.owner, ""), neighbours
        found.append(
            Subject(language, path, method.name, method.kind, code, source.facts(method), *context)
        )
    return found

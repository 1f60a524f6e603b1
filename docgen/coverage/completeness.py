"""Whether a comment describes its method's parameters, result and exceptions."""

import re

from docgen.comments.model import Comment
from docgen.comments.read import read
from docgen.coverage.records import Completeness, Tally
from docgen.source.facts import Facts
from docgen.source.languages import SourceFile
from docgen.source.records import Doc, Method

_SAYS_THE_RESULT = re.compile(r"\b(return|yield)s?\b", re.IGNORECASE)
_NO_RESULT = re.compile(r"void|['\"]?(\w+\.)?(None|NoReturn|Never)['\"]?")
_NOT_FOR_CALLERS = ("NotImplementedError", "AssertionError", "StopIteration", "StopAsyncIteration")


def judged(source: SourceFile) -> dict[int, tuple[Completeness, list[str]]]:
    """Count what each method's comment describes, and list what it leaves out, by its start."""
    classes = {found.name: found.doc for found in source.outline.classes if found.doc}
    return {
        m.start: _judge(source, m, classes.get(m.owner)) for m in source.outline.methods if m.doc
    }


def _judge(
    source: SourceFile, method: Method, of_class: Doc | None
) -> tuple[Completeness, list[str]]:
    if not method.doc or method.exempt or "{@inheritDoc" in method.doc.raw:
        return Completeness(), []  # the rest is inherited, or it is help text and no reference
    comment, facts = read(method.doc.raw), source.facts(method)
    described = _described_names(comment)
    if of_class and method.kind == "constructor":
        described |= _described_names(read(of_class.raw))
    names = [p.name for p in facts.parameters if p.name[0] != "_" and p.kind != "keywords"]
    exceptions = _exceptions(facts)
    checks = (
        {name: name in described for name in names},
        {"the result": _describes_result(comment)} if _has_result(method, facts) else {},
        {name: bool(re.search(rf"\b{re.escape(name)}\b", method.doc.raw)) for name in exceptions},
    )
    unnamed, result, unsaid = ([what for what in check if not check[what]] for check in checks)
    parameters = [f"parameter{'s' * (len(unnamed) > 1)} {', '.join(unnamed)}"] if unnamed else []
    lacking = parameters + result + unsaid
    return Completeness(*(Tally(sum(check.values()), len(check)) for check in checks)), lacking


def _described_names(comment: Comment) -> set[str]:
    """A name counts if it has a tag with some text, or if a docstring's prose sets it as code."""
    tagged = {tag.name for tag in comment.tagged("param", "keyword") if tag.text}
    in_prose = re.findall(r"[`*](\w+)[`*]", comment.prose) if comment.style != "javadoc" else []
    return tagged.union(in_prose)


def _has_result(method: Method, facts: Facts) -> bool:
    if method.kind in ("constructor", "property"):  # a property's summary is of its result
        return False
    if facts.return_type:
        return not _NO_RESULT.fullmatch(facts.return_type)
    return facts.returns_value or bool(facts.yields)


def _describes_result(comment: Comment) -> bool:
    tagged = any(tag.text for tag in comment.tagged("return", "yield"))
    return tagged or bool(_SAYS_THE_RESULT.search(comment.prose))


def _exceptions(facts: Facts) -> list[str]:
    written = (*facts.declared_throws, *(raised.type for raised in facts.raises))
    names = dict.fromkeys(name.rpartition(".")[2] for name in written if name)
    return [name for name in names if name not in _NOT_FOR_CALLERS]

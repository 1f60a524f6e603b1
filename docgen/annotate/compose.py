"""From a chosen summary to the lines of a whole comment that the facts bear out."""

from collections.abc import Iterator

from docgen.annotate.habits import Manner
from docgen.comments.claims import broken_claims
from docgen.comments.model import Comment, Tag
from docgen.comments.read import read
from docgen.comments.render import render
from docgen.ensemble.english.parameters import parameter_tags
from docgen.ensemble.english.raises import raise_tags
from docgen.ensemble.english.returns import result_tags
from docgen.ensemble.english.wording import in_mood
from docgen.ensemble.memory import Memory
from docgen.ensemble.records import Subject


def compose(
    subject: Subject, sentence: str, manner: Manner, memory: Memory
) -> tuple[Comment, list[str]] | None:
    """Return the fullest comment that `docgen check` accepts, and its lines; None if none is."""
    summary, remark = (sentence, "") if subject.is_container else manner.parts(sentence)
    for tags in _fullest_first(_tags(subject, in_mood(sentence, manner.mood), manner, memory)):
        is_told = remark.startswith("Return") and any(_is_conditional_result(t) for t in tags)
        remarks = [Tag("remark", "", remark.removesuffix("."))] if remark and not is_told else []
        comment = Comment(summary, (*remarks, *tags))
        lines = render(comment, manner.layout)
        if not is_contradicted(subject, lines):
            return comment, lines
    return None


def is_contradicted(subject: Subject, lines: list[str]) -> bool:
    """Tell whether `docgen check` would report a comment."""
    return bool(broken_claims(read("\n".join(lines)), subject.facts, subject.language))


def _is_conditional_result(tag: Tag) -> bool:
    return tag.kind == "return" and " if " in tag.text


def _tags(subject: Subject, summary: str, manner: Manner, memory: Memory) -> list[Tag]:
    if subject.is_container:
        return []
    raised = raise_tags(subject)
    if manner.layout.style == "plain":
        return [tag for tag in raised if tag.text.startswith("if ") and tag.name not in summary]
    results = result_tags(subject, summary)
    if not raised and _one_line_will_do(subject, summary, results):
        return []
    return [*parameter_tags(subject, memory), *results, *raised]


def _one_line_will_do(subject: Subject, summary: str, results: list[Tag]) -> bool:
    facts = subject.facts
    result_is_told = not results or summary.startswith(("Return", "Get", "Yield"))
    if subject.language == "java":
        return result_is_told and not facts.parameters and not facts.type_parameters
    if not facts.parameters:
        return result_is_told or facts.statements <= 2 or subject.kind == "property"
    return facts.statements <= 2 and len(facts.parameters) <= 2


def _fullest_first(tags: list[Tag]) -> Iterator[list[Tag]]:
    yield tags
    if tags:
        for kinds in (("raise",), ("return", "yield"), ("raise", "return", "yield")):
            yield [tag for tag in tags if tag.kind not in kinds]
        yield []

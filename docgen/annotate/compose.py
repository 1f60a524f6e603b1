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


def compose(subject: Subject, summary: str, manner: Manner, memory: Memory) -> list[str] | None:
    """Render the fullest comment that `docgen check` accepts; None if even the summary fails."""
    for tags in _fullest_first(_tags(subject, summary, manner, memory)):
        lines = render(Comment(summary, tuple(tags)), manner.layout)
        if manner.layout.style == "plain":
            lines = [
                in_mood(line, manner.mood) if line.startswith("Raises ") else line for line in lines
            ]
        if not broken_claims(read("\n".join(lines)), subject.facts, subject.language):
            return lines
    return None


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

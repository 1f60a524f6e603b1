"""From a chosen summary to the lines of a whole comment that the facts bear out."""

import re
from collections.abc import Iterator

from docgen.annotate.habits import Manner
from docgen.comments.claims import broken_claims
from docgen.comments.model import Comment, Tag
from docgen.comments.read import read
from docgen.comments.render import render
from docgen.ensemble.english.tags.parameters import parameter_tags
from docgen.ensemble.english.tags.raises import raise_tags
from docgen.ensemble.english.tags.returns import result_tags
from docgen.ensemble.english.wording import in_mood
from docgen.ensemble.memory import Memory
from docgen.ensemble.records import Subject

_WORD = re.compile(r"\w+")
_NAMES_THE_RESULT = ("Return", "Get", "Yield")


def compose(
    subject: Subject, sentence: str, manner: Manner, memory: Memory
) -> tuple[Comment, list[str]] | None:
    """Return the fullest comment that `docgen check` accepts, and its lines; None if none is."""
    summary, remark = (sentence, "") if subject.is_container else manner.parts(sentence)
    for tags in _fullest_first(_tags(subject, in_mood(sentence, manner.mood), manner, memory)):
        is_told = remark.startswith("Return") and any(_tells(tag, remark) for tag in tags)
        remarks = [Tag("remark", "", remark.removesuffix("."))] if remark and not is_told else []
        comment = Comment(summary, (*remarks, *tags))
        lines = render(comment, manner.layout)
        if not is_contradicted(subject, lines):
            return comment, lines
    return None


def is_contradicted(subject: Subject, lines: list[str]) -> bool:
    """Tell whether `docgen check` would report a comment."""
    return bool(broken_claims(read("\n".join(lines)), subject.facts, subject.language))


def _tells(tag: Tag, remark: str) -> bool:
    """Tell whether a result's tag holds the case that "Return None if ..." would add."""
    return tag.kind == "return" and remark.partition(" ")[2].removesuffix(".") in tag.text


def _tags(subject: Subject, summary: str, manner: Manner, memory: Memory) -> list[Tag]:
    if subject.is_container:
        return []
    raised = raise_tags(subject)
    if manner.layout.style == "plain":
        return [tag for tag in raised if tag.text.startswith("if ") and tag.name not in summary]
    if not raised and _one_line_will_do(subject, summary.startswith(_NAMES_THE_RESULT)):
        return []
    results = result_tags(subject, summary)
    if not raised and not results and _one_line_will_do(subject, True):
        return []
    # Javadoc expects the tag, and where it carries the type, that is news.
    if subject.language == "python" and manner.layout.style != "numpy" and not manner.layout.typed:
        first = manner.parts(summary)[0]
        results = [tag for tag in results if not _repeats(tag, first)]
    return [*parameter_tags(subject, memory), *results, *raised]


def _repeats(tag: Tag, summary: str) -> bool:
    added = set(_WORD.findall(tag.text)) - set(_WORD.findall(summary))
    if " whether " in summary:
        added -= {"True", "if"}
    return summary.startswith(("Return", "Yield")) and not added


def _one_line_will_do(subject: Subject, result_is_told: bool) -> bool:
    facts = subject.facts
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

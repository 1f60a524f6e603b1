"""A proposed comment as plain text that a person can change, and back. It stays text."""

import ast
import re

from docgen.annotate.drafts import Proposal, Slot
from docgen.comments.claims import broken_claims
from docgen.comments.markup import neutral
from docgen.comments.model import Comment, Tag
from docgen.comments.read import read
from docgen.comments.render import render
from docgen.ensemble.english.wording import in_mood

PERSON = "review"  # in place of a member, for a comment that was reworded

_STARS = {"variadic": "*", "keywords": "**"}
_RAISES = re.compile(r"\bRaises? (\S+) (if .*?)\.(?= Raises? |$)")


def wording(slot: Slot, proposal: Proposal) -> Comment:
    """Return a proposal's summary and tags as neutral text."""
    language, raw = slot.subject.language, "\n".join(proposal.lines)
    if language == "python" and raw:
        raw = f'"""{ast.literal_eval(raw)}"""'
    comment = read(raw)
    parameters = slot.subject.facts.parameters if language == "python" else ()
    stars = {parameter.name: _STARS.get(parameter.kind, "") for parameter in parameters}
    tags = [
        tag._replace(
            name=stars.get(tag.name, "") + tag.name,
            text=neutral(tag.text, language).removesuffix("."),
        )
        for tag in comment.tags
    ]
    if slot.manner.layout.style == "plain":
        prose = neutral(comment.prose.partition("\n\n")[2], language)
        tags = [Tag("raise", name, text) for name, text in _RAISES.findall(prose)]
    return Comment(proposal.summary, tuple(tags))


def reworded(slot: Slot, comment: Comment) -> Proposal:
    """Render a person's wording in the file's manner. A tag without text is left out."""
    manner, summary = slot.manner, " ".join(comment.summary.split())
    texts = (tag.text.strip().removesuffix(".").strip() for tag in comment.tags)
    tags = tuple(tag._replace(text=t) for tag, t in zip(comment.tags, texts, strict=True) if t)
    lines = render(Comment(summary, tags), manner.layout) if summary else []
    if manner.layout.style == "plain" and tags and lines:
        first = lines.index("") + 1
        lines[first:] = [
            in_mood(x, manner.mood) if x[:7] == "Raises " else x for x in lines[first:]
        ]
    return Proposal(lines, summary, 1.0, PERSON)


def is_contradicted(slot: Slot, proposal: Proposal) -> bool:
    """Tell whether `docgen check` would report a comment."""
    subject = slot.subject
    return bool(broken_claims(read("\n".join(proposal.lines)), subject.facts, subject.language))

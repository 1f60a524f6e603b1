"""A comment that a person changed. What was typed stays text."""

from docgen.annotate.drafts import Proposal, Slot
from docgen.comments.model import Comment
from docgen.comments.render import render

PERSON = "review"  # in place of a member, for a comment that was reworded


def reworded(slot: Slot, comment: Comment) -> Proposal:
    """Render a person's wording in the file's manner. A tag without text is left out."""
    texts = (tag.text.strip().removesuffix(".").strip() for tag in comment.tags)
    tags = tuple(tag._replace(text=t) for tag, t in zip(comment.tags, texts, strict=True) if t)
    comment = Comment(" ".join(comment.summary.split()), tags)
    lines = render(comment, slot.manner.layout) if comment.summary else []
    return Proposal(lines, comment, 1.0, PERSON)

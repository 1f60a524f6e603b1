"""Holding a comment's claims against a method's facts. `annotate` and `check` share this."""

from docgen.comments.claims.broken import Broken
from docgen.comments.model import Comment
from docgen.source.facts import Facts

__all__ = ["Broken", "broken_claims"]


def broken_claims(comment: Comment, facts: Facts, language: str) -> list[Broken]:
    """Return the claims that the facts provably contradict. What they leave open is not here."""
    if not comment.tags:
        return []
    from docgen.comments.claims import defaults, exceptions, parameters, results, types

    judges = parameters, types, defaults, results, exceptions
    return [claim for judge in judges for claim in judge.broken(comment, facts, language)]

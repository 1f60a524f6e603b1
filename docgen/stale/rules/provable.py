"""The claims that `check --all` would report now, and would not have with the old code."""

from collections.abc import Iterator

from docgen.comments.claims import Broken, broken_claims
from docgen.stale.change import Change


def check(change: Change) -> Iterator[Broken]:
    """Hold the comment against both sides, for the rules that need no more than that."""
    now = broken_claims(change.comment, change.after, change.language)
    then = broken_claims(change.comment, change.before, change.language) if now else []
    already = {(claim.rule, claim.subject) for claim in then}
    for claim in now:
        held = (claim.rule, claim.subject) not in already
        if held and claim.rule in ("default-value", "null-gained"):
            yield claim

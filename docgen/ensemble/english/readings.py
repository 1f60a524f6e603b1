"""What every reader gives: a sentence, and the variant by which the verifier weighs it."""

from docgen.ensemble.records import LAST_RESORT

Reading = tuple[str, str]  # the variant, and the sentence without its capital and full stop


def head_of(name: Reading) -> str:
    """Return the reading of a name as the start of a longer sentence; "" if it says nothing."""
    return "" if name[0] == LAST_RESORT else name[1]


def delegating(head: str, target: str, *, asks: bool = False) -> str:
    """Add who does the work, after a comma if the `head` asks a question."""
    return f"{head}{',' * asks} by delegating to {target}"

"""A method that is no longer deprecated."""

import re
from collections.abc import Iterator

from docgen.comments.claims import Broken
from docgen.source.records import Method
from docgen.stale.change import Change
from docgen.stale.pairing import Placed

_NOTICE = re.compile(r"(?m)(?:@deprecated\b|\.\. deprecated::).*?(?=\s*(?:\*/|\"{3})?\s*$)")


def check(change: Change) -> Iterator[Broken]:
    """Yield a notice of deprecation whose annotation or decorator was taken away."""
    old, new = change.pair
    notice = _NOTICE.search(new.definition.doc.raw) if new.definition.doc else None
    if notice and _is_marked(old) and "deprecat" not in new.code.lower():
        yield Broken("deprecation", "", notice[0], "it is no longer marked as deprecated")


def _is_marked(item: Placed) -> bool:
    marks = item.definition.decorators if isinstance(item.definition, Method) else ()
    return any(mark.rpartition(".")[2].lower() == "deprecated" for mark in marks)

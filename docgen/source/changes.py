"""Which methods of a file are new or changed."""

import re
from contextlib import suppress

from docgen.errors import FileProblem
from docgen.source.languages import SourceFile, code_of, parse
from docgen.source.records import Method

_LAYOUT = re.compile(r"\s+|,(?=\s*[)\]}])")


def changed_methods(source: SourceFile, old_raw: bytes | None) -> list[Method]:
    """Return the methods that the old version lacks, or whose code differs by more than layout."""
    known: set[tuple[str, str]] = set()
    if old_raw is not None:
        with suppress(FileProblem):
            old = parse(source.outline.path, old_raw)
            known = {_fingerprint(old, method) for method in old.outline.methods}
    return [m for m in source.outline.methods if _fingerprint(source, m) not in known]


def _fingerprint(source: SourceFile, method: Method) -> tuple[str, str]:
    return method.name, _LAYOUT.sub("", code_of(source, method)).replace("'", '"')

"""What `coverage` needs of a file beyond its outline. This runs in the workers."""

from collections.abc import Mapping
from typing import NamedTuple

from docgen.coverage.records import Completeness, Excerpt, Remark, Request
from docgen.source.languages import SourceFile
from docgen.source.records import Class, Method
from docgen.source.text import Text

MODULE_START = -1  # stands for the module among the offsets of definitions

_EXCERPT_LINES = 12
_EXCERPT_WIDTH = 200


class Details(NamedTuple):
    """Definitions are named by their `start`."""

    changed: frozenset[int] | None  # None without --since
    completeness: dict[int, tuple[Completeness, list[str]]]
    wrong: list[tuple[int, str, Remark]]  # each with the start of its comment, and its rule
    excerpts: dict[int, Excerpt]


def details(
    request: Request, wanted: Mapping[str, bytes | None], source: SourceFile
) -> Details | None:
    """Examine a file if it is among the `wanted`, which holds the old bytes for --since."""
    outline = source.outline
    if outline.path not in wanted or outline.generated:
        return None
    found = Details(_changed(source, wanted[outline.path]) if request.since else None, {}, [], {})
    if request.completeness:
        from docgen.coverage.completeness import judged

        found.completeness.update(judged(source))
    if request.wrong:
        from docgen.stale.audit import wrong_today

        found.wrong.extend(
            (f.doc.start, f.rule, Remark(f.name, f.line, f.message)) for f in wrong_today(source)
        )
    if request.excerpts:
        found.excerpts.update(_excerpts(source, request, found))
    return found


def _changed(source: SourceFile, old_raw: bytes | None) -> frozenset[int]:
    from docgen.source.changes import changes

    methods, classes, module = changes(source, old_raw)
    starts = [m.start for m in methods] + [c.start for c in classes]
    return frozenset(starts + [MODULE_START] * module)


def _excerpts(source: SourceFile, request: Request, found: Details) -> dict[int, Excerpt]:
    """Cut out whatever may turn out to be a gap or a remark, while the file is at hand."""
    outline, text = source.outline, source.text
    excerpts = {}
    if "modules" in request.kinds and not outline.doc and text.data:
        excerpts[1] = _cut(text, 1, text.line_of(len(text.data)))
    definitions: list[Method | Class] = [*outline.classes] if "classes" in request.kinds else []
    for definition in (*definitions, *outline.methods):
        doc = definition.doc
        _, lacking = found.completeness.get(definition.start, (None, []))
        if lacking or not (doc or definition.exempt):
            top = text.line_of(min(doc.start, definition.start) if doc else definition.start)
            first = max(top, definition.line - _EXCERPT_LINES + 4)
            excerpts[definition.line] = _cut(text, first, text.line_of(definition.end - 1))
    for _, _, remark in found.wrong:
        excerpt = _cut(text, max(remark.line - 5, 1), text.line_of(len(text.data)))
        excerpts.setdefault(remark.line, excerpt)
    return excerpts


def _cut(text: Text, first: int, last: int) -> Excerpt:
    lines = []
    for number in range(first, min(last + 1, first + _EXCERPT_LINES)):
        start, end = text.line_span(number)
        line = text.data[start : min(end, start + _EXCERPT_WIDTH)].decode(errors="ignore")
        lines.append(line.rstrip() + "…" * (end - start > _EXCERPT_WIDTH + 2))
    return Excerpt(first, "\n".join(lines))

"""The report for a terminal. Figures stand left of names, so a long path spoils no column."""

from collections.abc import Iterable, Iterator

from docgen.coverage.records import Report, Tally, kind_of
from docgen.coverage.reports.common import (
    GROUPINGS,
    View,
    grade,
    headline,
    not_counted,
    quality,
    visible,
)

_COLOURS = {"good": 32, "fair": 33, "poor": 31}


def render(report: Report, view: View) -> str:
    """List the gaps, then the tables, and last the total, where the eye comes to rest."""
    sections: list[Iterable[str]] = [_left_alone(report)] if view.left_alone else []
    if not view.by:
        sections.append(_gaps(report))
    for name in [view.by] if view.by else GROUPINGS:
        groups = report.grouped(GROUPINGS[name])
        if len(groups) > (name not in (view.by, "file")):
            sections.append(_table(name, groups, view))
    sections.append(_summary(report, view))
    return "\n\n".join(filter(None, map("\n".join, sections))) + "\n"


def _gaps(report: Report) -> Iterator[str]:
    for file in report.files:
        path = visible(file.path)
        lacks = "Javadoc" if file.language == "java" else "docstring"
        rows = [
            (gap.line, f"{'class ' * (kind_of(gap) == 'class')}{gap.name} has no {lacks}")
            for gap in file.missing
        ]
        rows += [(r.line, f"{r.name} {r.message}") for r in file.incomplete]
        rows += [(r.line, f"{r.name} has a wrong comment: {r.message}") for r in file.wrong]
        yield from (f"{path}:{line}: {visible(words)}" for line, words in sorted(rows))


def _left_alone(report: Report) -> Iterator[str]:
    for path, reason in report.files_left_alone.items():
        yield f"{visible(path)}: left alone ({reason})"
    for file in report.files:
        for definition, reason in file.left_alone:
            yield visible(
                f"{file.path}:{definition.line}: {definition.name} is left alone ({reason})"
            )


def _table(title: str, groups: dict[str, Tally], view: View) -> Iterator[str]:
    yield f"Coverage  Documented  Missing  {title.capitalize()}"
    for name, tally in groups.items():
        share = _painted(f"{tally.label():>8}", tally, view)
        yield f"{share}  {tally.documented:>10,}  {tally.missing:>7,}  {visible(name)}"


def _summary(report: Report, view: View) -> Iterator[str]:
    if reasons := not_counted(report):
        yield "Left alone: " + ", ".join(f"{why} {number:,}" for why, number in reasons.items())
    yield from (f"{what}: {figure}" for what, figure in quality(report))
    since = f" since {visible(report.request.since)}" if report.request.since else ""
    yield _painted(f"{headline(report)}{since}.", report.tally, view)


def _painted(text: str, tally: Tally, view: View) -> str:
    return f"\x1b[{_COLOURS[grade(tally)]}m{text}\x1b[0m" if view.colour else text

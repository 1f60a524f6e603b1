"""The choices and the wording that the formats share."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from docgen.coverage.records import FileCoverage, Report, Tally

GROUPINGS: dict[str, Callable[[FileCoverage], str]] = {
    "file": lambda file: file.path,
    "package": lambda file: file.package,
    "language": lambda file: file.language,
}


class View(NamedTuple):
    """How the user wants to see a report."""

    by: str | None = None  # one of GROUPINGS, to show that table alone
    left_alone: bool = False  # list what is not counted
    colour: bool = False


def visible(text: str) -> str:
    """Spell out line breaks, control characters and bytes that are no text, as in a file's name."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def grade(tally: Tally) -> str:
    """Return good, fair or poor."""
    return "good" if tally.reaches(80) else "fair" if tally.reaches(50) else "poor"


def subject(report: Report) -> str:
    """Name what was counted: `methods and classes changed since main`."""
    *first, last = (
        kind for kind in ("methods", "classes", "modules") if kind in report.request.kinds
    )
    kinds = f"{', '.join(first)} and {last}" if first else last
    return f"new or changed {kinds}" if report.request.since else kinds


def headline(report: Report) -> str:
    """Give the result in one sentence, without the --since reference."""
    tally = report.tally
    if not tally.total:
        return f"No {subject(report)} to count"
    return f"{tally.label()} documented: {tally.documented:,} of {tally.total:,} {subject(report)}"


def verdict(report: Report) -> str:
    """Say how the result stands to the threshold, or "" if there is none."""
    threshold, tally = report.request.fail_under, report.tally
    if threshold is None:
        return ""
    if report.passed:
        return f"Meets the required {threshold:g}%"
    digits = next((n for n in range(1, 6) if tally.percent(n) < threshold), 6)
    return f"{tally.label(digits)} is below the required {threshold:g}%"


def quality(report: Report) -> list[tuple[str, str]]:
    """List the figures on the existing comments that were asked for."""
    rows = []
    if report.request.completeness:
        for what, tally in report.completeness._asdict().items():
            figure = f"{tally.label()} ({tally.documented:,} of {tally.total:,})"
            rows.append((f"{what.capitalize()} described", figure))
    if report.request.wrong:
        rows.append(("Wrong comments", f"{report.wrong:,}"))
    return rows


def not_counted(report: Report) -> dict[str, int]:
    """Count the definitions and the whole files that are left alone, by the kind of reason."""
    reasons: Counter[str] = Counter()
    for reason, number in report.left_alone.items():
        reasons[reason.partition(":")[0] if ": skip" not in reason else reason] += number
    files = Counter(
        f"{why.removesuffix(' file')} files" for why in report.files_left_alone.values()
    )
    return dict([*reasons.most_common(), *files.most_common()])

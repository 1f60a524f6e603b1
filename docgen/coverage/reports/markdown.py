"""The report for a pull request or a job summary."""

import re
from collections.abc import Iterable, Iterator

from docgen.coverage.records import Report, Tally
from docgen.coverage.reports.common import GROUPINGS, View, headline, quality, verdict, visible

_ROWS = 20
_LIST_SIZE = 12_000  # characters for each list: GitHub refuses a comment of more than 65,536
_PLAIN = re.compile(r"[\w./$:~^@+-]+")


def render(report: Report, view: View) -> str:
    """Give the result first, and fold the long lists away."""
    since = f" since {_code(report.request.since)}" if report.request.since else ""
    parts = ["## Documentation coverage", f"**{headline(report)}**{since}."]
    if gate := verdict(report):
        parts.append(f"{'✅' if report.passed else '❌'} {gate}.")
    parts.append("\n".join(f"- {what}: {figure}" for what, figure in quality(report)))
    for name in [view.by] if view.by else reversed(GROUPINGS):
        groups = report.grouped(GROUPINGS[name])
        if len(groups) > (name not in (view.by, "file")):
            parts.append("\n".join(_table(name, groups)))
    files = report.files
    lists = {
        "Missing comments": [
            f"{_code(f'{f.path}:{gap.line}')} {_code(gap.name)}" for f in files for gap in f.missing
        ],
        "Wrong comments": [
            f"{_code(f'{f.path}:{r.line}')} {_code(r.name)}: {_escaped(r.message)}"
            for f in files
            for r in f.wrong
        ],
        "Files that could not be read": [
            f"{_code(path)}: {_escaped(cause)}" for path, cause in report.problems
        ],
    }
    parts += [_folded(title, items) for title, items in lists.items() if items]
    return "\n\n".join(filter(None, parts)) + "\n"


def _table(title: str, groups: dict[str, Tally]) -> Iterator[str]:
    yield f"| {title.capitalize()} | Coverage | | Documented | Missing |"
    yield "| --- | ---: | --- | ---: | ---: |"
    ranked = sorted(groups.items(), key=lambda group: -group[1].missing)
    for name, tally in ranked[:_ROWS]:
        filled = 10 * tally.documented // tally.total
        bar = "█" * filled + "░" * (10 - filled)
        counts = f"{tally.documented:,} | {tally.missing:,}"
        yield f"| {_code(name)} | {tally.label()} | {bar} | {counts} |"
    if rest := [tally for _, tally in ranked[_ROWS:]]:
        documented, missing = sum(t.documented for t in rest), sum(t.missing for t in rest)
        yield f"| and {len(rest):,} more | | | {documented:,} | {missing:,} |"


def _folded(title: str, items: list[str]) -> str:
    shown = list(_within(_LIST_SIZE, items))
    if len(shown) < len(items):
        shown.append(f"and {len(items) - len(shown):,} more")
    body = "".join(f"- {item}\n" for item in shown)
    opening = "<details open>" if len(items) <= _ROWS else "<details>"
    return f"{opening}\n<summary>{title} ({len(items):,})</summary>\n\n{body}\n</details>"


def _within(size: int, items: Iterable[str]) -> Iterator[str]:
    for item in items:
        if (size := size - len(item)) < 0:
            return
        yield item


def _code(name: str) -> str:
    return f"`{name}`" if _PLAIN.fullmatch(name) else f"<code>{_escaped(name)}</code>"


def _escaped(text: str) -> str:
    """Write markup's characters as references. A zero-width space ends a mention or a link."""
    text = re.sub(r"[^\w .,:;'\"/=+?-]|_", lambda c: f"&#{ord(c[0])};", visible(text))
    return re.sub(r"(&#64;|&#35;|:(?=//)|www(?=\.))", r"\1&#8203;", text)

"""How a repository writes its comments, counted from the ones that it has."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from docgen.comments.model import PYTHON_STYLES, Comment
from docgen.comments.render import Layout
from docgen.ensemble.english.dividing import divided
from docgen.ensemble.english.wording import in_mood, mood_of
from docgen.settings import Settings
from docgen.source.languages import SourceFile
from docgen.source.records import Method

Tally = Counter[tuple[str, str, object]]  # language, habit, choice

_WIDTHS = (79, 88, 100, 120)
_ENOUGH = 20  # comments from which the lack of something is a habit
_LINT_FILES = (
    "pyproject.toml",
    "ruff.toml",
    ".ruff.toml",
    "setup.cfg",
    "tox.ini",
    ".flake8",
    ".pydocstyle",
)
_LINT_WIDTH = re.compile(
    r"^[ \t]*(?:max[-_])?(?:line|doc)[-_]length\s*=\s*(\d{2,3})\b", re.MULTILINE
)
_LINT_STYLE = re.compile(
    r"""^[ \t]*(?:docstring[-_])?(?:convention|style)\s*=\s*["']?(google|numpy|sphinx)""",
    re.MULTILINE,
)


class Manner(NamedTuple):
    """How to write in one file. The layout's width is that of a whole line."""

    layout: Layout
    mood: str
    one_line_summaries: bool

    def parts(self, sentence: str) -> tuple[str, str]:
        """Return a sentence's summary and its remark, which is "" unless the line is too short."""
        if not self.one_line_summaries:
            return in_mood(sentence, self.mood), ""
        # The third person is a letter or two longer.
        room = self.room - 2 * (self.mood == "third")
        summary, remark = divided(in_mood(sentence, "imperative"), room)
        return in_mood(summary, self.mood), remark and in_mood(remark, self.mood)

    @property
    def room(self) -> int:
        """How long a summary can be on the first line of a docstring."""
        return self.layout.width - len(self.layout.quotes)


def tally(source: SourceFile, documented: Iterable[tuple[Method, Comment]]) -> Tally:
    """Count the choices that a file and its comments show."""
    choices: list[tuple[str, object]] = []
    for method, comment in documented:
        choices += _choices(method.doc.raw if method.doc else "", comment)
    lengths = sorted(map(len, source.text.data.splitlines()))
    if len(lengths) >= 30:  # the odd long address or literal does not set the width
        longest = lengths[-1 - len(lengths) // 100]
        choices.append(("width", next((w for w in _WIDTHS if longest <= w), _WIDTHS[-1])))
    return Counter((source.outline.language, habit, choice) for habit, choice in choices)


def _choices(raw: str, comment: Comment) -> Iterable[tuple[str, object]]:
    lines = raw.splitlines()
    yield "style", comment.style
    yield "mood", mood_of(comment.summary)
    yield "wrapped", comment.summary not in comment.prose.partition("\n")[0]
    if not comment.tags and "\n" not in comment.prose:
        yield "compact", len(lines) == 1
    if len(lines) > 1:
        yield "opens alone", len(lines[0].lstrip("rRuU").strip()) == 3
    if raw[-3:] in ('"""', "'''"):
        yield "quotes", raw[-3:]
    if "``" in raw or re.search(r"\s`\w+`", raw):
        yield "ticks", "``" if "``" in raw.replace("```", "") else "`"
    for tag in comment.tagged("param")[:1]:
        yield f"typed {comment.style}", bool(tag.type)
        yield f"sentences {comment.style}", tag.text[:1].isupper() and tag.text.endswith(".")


class Habits:
    """A repository's choices. Settings come first, then a file's own comments, then the rest."""

    def __init__(self, total: Tally, settings: Settings, root: Path) -> None:
        """Take the repository's tally, and read what its Python linters are set to."""
        self._total = total
        self._settings = settings
        files = [root / settings.folder / name for name in _LINT_FILES]
        lint = "\n".join(f.read_text("utf-8-sig", "replace") for f in files if f.is_file())
        self._lint_width = min(map(int, _LINT_WIDTH.findall(lint)), default=0)
        self._lint_style = next(iter(_LINT_STYLE.findall(lint)), "")

    def manner(self, source: SourceFile, own: Tally) -> Manner:
        """Decide how to write in a file whose own tally is `own`."""
        language, text = source.outline.language, source.text
        python = language == "python"

        def usual(habit: str, default: object, *others: object) -> object:
            for counts, least in ((own, 3), (self._total, 1)):
                votes = {c: counts[language, habit, c] for c in (default, *others)}
                if sum(votes.values()) >= least:
                    return max(votes, key=votes.__getitem__)
            return default

        style = self._python_style(own) if python else "javadoc"
        # Java declares no encoding, so only a file that shows UTF-8 gets more than ASCII.
        shows_utf8 = text.encoding.startswith("utf") and not text.data.isascii()
        moods = ("imperative", "third") if python else ("third", "imperative")
        mood = str(usual("mood", *moods))
        layout = Layout(
            style,
            self._settings.line_length or (python and self._lint_width) or self._width(language),
            text.encoding.removesuffix("-sig") if python or shows_utf8 else "ascii",
            quotes=str(usual("quotes", '"""', "'''")),
            ticks=str(usual("ticks", *(("``", "`") if style == "sphinx" else ("`", "``")))),
            opens_alone=bool(usual("opens alone", False, True)),
            compact=bool(usual("compact", True, False)),
            typed=bool(usual(f"typed {style}", False, True)),
            sentences=bool(usual(f"sentences {style}", python, not python)),
            raises=in_mood("Raise", mood),
        )
        wrapped, whole = (self._total[language, "wrapped", choice] for choice in (True, False))
        return Manner(layout, mood, python and wrapped * 20 <= whole)

    def _python_style(self, own: Tally) -> str:
        if self._settings.style != "auto":
            return self._settings.style
        local, total = (
            {s: t["python", "style", s] for s in PYTHON_STYLES} for t in (own, self._total)
        )
        plain = self._total["python", "style", "plain"]
        if any(local.values()):
            return max(local, key=lambda style: (local[style], total[style]))
        if self._lint_style:
            return self._lint_style
        if plain >= _ENOUGH and sum(total.values()) * _ENOUGH < plain:
            return "plain"
        return max(total, key=total.__getitem__)

    def _width(self, language: str) -> int:
        """Return the width that four files in five keep to."""
        counts = [self._total[language, "width", width] for width in _WIDTHS]
        if sum(counts) < 5 and not any(counts[2:]):
            return 79 if language == "python" else 100
        width = next(w for n, w in enumerate(_WIDTHS) if sum(counts[: n + 1]) >= 0.8 * sum(counts))
        return max(width, 80) if language == "java" else width

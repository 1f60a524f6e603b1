"""`docgen annotate --review`: what the screen shows."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.console import Console, Group, RenderableType
from rich.control import Control
from rich.layout import Layout
from rich.panel import Panel
from rich.screen import Screen as Frame
from rich.syntax import Syntax
from rich.table import Table
from rich.text import Text

from docgen.annotate import rewording
from docgen.annotate.compose import is_contradicted
from docgen.annotate.review import Offer
from docgen.annotate.targets import Module
from docgen.cli.keyboard import Line
from docgen.cli.output import printable
from docgen.workspace.walk import Workspace

_SIDE_BY_SIDE = 80  # columns; in fewer, the comment stands below the code
_MOST_CODE = 400  # lines
_MOST_ROWS = 6  # candidates or fields listed at once
_KEYS = "a accept", "e edit", "c next candidate", "s skip", "j/k scroll", "q quit"
_EDITING_KEYS = "Enter done", "Esc cancel", "Tab next field", "Ctrl-U clear (drops a tag)"


class View(NamedTuple):
    """An offer, and how far the person has got with it."""

    offer: Offer
    chosen: int = 0
    scroll: int = 0
    form: Sequence[tuple[str, Line]] = ()  # while editing: each field's label and text
    field: int = 0


class Screen:
    """Draws on the whole terminal. Text from files is never taken for markup or control codes."""

    def __init__(self, console: Console, workspace: Workspace) -> None:
        """Take the console, and the workspace that names the files."""
        self._console, self._workspace = console, workspace

    def wait(self) -> None:
        """Say that a model is at work."""
        self._show(Text("Writing the next comments... Ctrl-C stops; accepted ones are kept."))

    def draw(self, view: View) -> View:
        """Show a view, and return it with its scroll kept within the code."""
        code = _code(view.offer)
        view = view._replace(scroll=max(0, min(view.scroll, len(code) - 1)))
        below = Group(_form(view) if view.form else _candidates(view), *_notes(view), _help(view))
        panes = Layout(_code_pane(view, code), ratio=1), Layout(_comment_pane(view), ratio=1)
        middle, whole = Layout(), Layout()
        (middle.split_row if self._console.width >= _SIDE_BY_SIDE else middle.split_column)(*panes)
        height = len(self._console.render_lines(below))
        whole.split_column(
            Layout(self._title(view.offer), size=1), middle, Layout(below, size=height)
        )
        self._show(whole)
        return view

    def _title(self, offer: Offer) -> Text:
        target = offer.slot.target
        place = f"{self._workspace.shown(offer.slot.subject.path)}:{target.line}"
        parts = (f"[{offer.number}/{offer.total}] ", "dim"), (_safe(target.name), "bold")
        return Text.assemble(*parts, f"  {_safe(place)}", no_wrap=True, overflow="ellipsis")

    def _show(self, content: RenderableType) -> None:
        self._console.print(Control.home(), Frame(content), end="")


def _safe(text: str) -> str:
    return printable(text.expandtabs(4)).replace("\n", "\\n")


def _code(offer: Offer) -> list[str]:
    target, text = offer.slot.target, offer.slot.draft.source.text
    start, end = (0, len(text.data)) if isinstance(target, Module) else (target.start, target.end)
    margin = text.indent_at(start) if start else ""
    lines = text.data[start:end].splitlines()
    return [_safe(line.decode().removeprefix(margin)) for line in lines] or [""]


def _code_pane(view: View, code: list[str]) -> Panel:
    shown = code[: view.scroll + _MOST_CODE]
    syntax = Syntax(
        "\n".join(shown),
        view.offer.slot.subject.language,
        theme="ansi_dark",
        word_wrap=True,
        line_range=(view.scroll + 1, None),
    )
    title = f"Code, from line {view.scroll + 1} of {len(code)}" if len(code) > 10 else "Code"
    return Panel(syntax, title=title, title_align="left", border_style="dim")


def _comment_pane(view: View) -> Panel:
    proposals = view.offer.proposals
    lines = proposals[view.chosen].lines if proposals else []
    text = Text("\n".join(map(_safe, lines)), "green")
    return Panel(text, title="Comment", title_align="left", border_style="dim")


def _window(count: int, current: int) -> range:
    start = max(0, current + 1 - _MOST_ROWS)
    return range(start, min(count, start + _MOST_ROWS))


def _candidates(view: View) -> Table:
    table = Table.grid(padding=(0, 1))
    for number in _window(len(view.offer.proposals), view.chosen):
        _, comment, confidence, member = view.offer.proposals[number]
        summary = " ".join([comment.summary, *(f"{t.text}." for t in comment.tagged("remark"))])
        is_chosen = number == view.chosen
        source = "yours" if member == rewording.PERSON else f"{confidence:4.0%} {member}"
        cells = f"{'>' if is_chosen else ' '} {number + 1}", source, _safe(summary)
        table.add_row(*map(Text, cells), style="bold" if is_chosen else "dim")
    return table


def _form(view: View) -> Table:
    table = Table.grid(padding=(0, 1))
    for number in _window(len(view.form), view.field):
        label, (left, right) = view.form[number]
        cursor = right[:1] or "\xa0", "reverse" if number == view.field else ""
        text = Text.assemble(_safe(left), cursor, _safe(right[1:]), overflow="fold")
        table.add_row(Text(f"{_safe(label)}:", "bold" if number == view.field else "dim"), text)
    return table


def _notes(view: View) -> list[Text]:
    offer = view.offer
    notes = [f"Declined, {offer.refusal}."] if offer.refusal else []
    if offer.proposals and is_contradicted(offer.slot.subject, offer.proposals[view.chosen].lines):
        notes.append("The code contradicts this comment: `docgen check --all` will report it.")
    return [Text(note, "yellow") for note in notes]


def _help(view: View) -> Text:
    text = Text()
    for entry in _EDITING_KEYS if view.form else _KEYS:
        key, _, meaning = entry.partition(" ")
        text.append(key, "bold cyan").append(f" {meaning}   ")
    return text

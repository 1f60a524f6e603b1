"""`docgen annotate --review`: what the keys do."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console

from docgen.annotate import rewording
from docgen.annotate.drafts import Proposal
from docgen.annotate.review import Offer, Quit
from docgen.cli import keyboard
from docgen.cli.annotate_screen import Screen, View
from docgen.cli.keyboard import Line
from docgen.comments.model import Comment
from docgen.errors import DocgenError
from docgen.workspace.walk import Workspace

_SCROLLS = {"down": 1, "j": 1, "up": -1, "k": -1, "page-down": 15, " ": 15, "page-up": -15}
_STEPS = {"c": 1, "tab": 1, "right": 1, "left": -1}


def require_terminal() -> None:
    """Stop before any work is done if there is nobody to ask."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        raise DocgenError(
            "--review needs a terminal. To look at the comments without one, use --diff"
        )
    if Console(stderr=True).is_dumb_terminal:
        raise DocgenError(
            "--review needs a terminal that can move its cursor, and TERM denies that. "
            "Use another terminal, or --diff"
        )


@contextmanager
def at_the_terminal(workspace: Workspace) -> Iterator["Reviewer"]:
    """Take over the screen, and give it back as it was. Stdout stays free for a patch or JSON."""
    console = Console(stderr=True, force_terminal=True, highlight=False, markup=False, emoji=False)
    with keyboard.keys() as next_key, console.screen():
        yield Reviewer(Screen(console, workspace), next_key)


class Reviewer:
    """Implements `review.Person` for someone at a keyboard."""

    def __init__(self, screen: Screen, next_key: Callable[[], str]) -> None:
        """Take where to draw and where to listen."""
        self._screen, self._next_key, self._is_pasting = screen, next_key, False

    def wait(self) -> None:
        """Show that the next offer is on its way."""
        self._screen.wait()

    def choose(self, offer: Offer) -> Proposal | None:
        """Show an offer until a key decides it."""
        view = View(offer)
        while True:
            view = self._screen.draw(view)
            key, count = self._key(is_text=False), len(view.offer.proposals)
            if key in ("q", "close"):
                raise Quit
            if key in ("s", "n"):
                return None
            if key in ("a", "y") and count:
                return view.offer.proposals[view.chosen]
            if key == "e":
                view = self._edited(view)
            elif key in _STEPS and count:
                view = view._replace(chosen=(view.chosen + _STEPS[key]) % count)
            elif key in map(str, range(1, count + 1)):
                view = view._replace(chosen=int(key) - 1)
            view = view._replace(scroll=view.scroll + _SCROLLS.get(key, 0))

    def _edited(self, view: View) -> View:
        """Let the summary and each tag be reworded. The result is one more candidate."""
        slot, proposals = view.offer.slot, view.offer.proposals
        comment, field = proposals[view.chosen].comment if proposals else Comment(""), 0
        labels = [
            "summary",
            *(f"{t.kind.replace('_', ' ')} {t.name}".strip() for t in comment.tags),
        ]
        lines = [Line(text) for text in (comment.summary, *(tag.text for tag in comment.tags))]
        untouched = [line.text for line in lines]
        while True:
            summary, *texts = (line.text for line in lines)
            tags = tuple(t._replace(text=text) for t, text in zip(comment.tags, texts, strict=True))
            mine = rewording.reworded(slot, comment._replace(summary=summary, tags=tags))
            offer = view.offer._replace(proposals=[*proposals, mine])
            edited = view._replace(offer=offer, chosen=len(proposals))
            self._screen.draw(
                edited._replace(form=list(zip(labels, lines, strict=True)), field=field)
            )
            key = self._key(is_text=True)
            if key in ("escape", "close") or (key == "enter" and [summary, *texts] == untouched):
                return view
            if key == "enter" and mine.lines:
                return edited
            lines[field] = lines[field].after(key)
            field = (field + {"tab": 1, "down": 1, "up": -1}.get(key, 0)) % len(lines)

    def _key(self, *, is_text: bool) -> str:
        """Read a key. What is pasted is only ever text, so that it accepts nothing by accident."""
        key = self._next_key()
        if key in ("paste", "pasted"):
            self._is_pasting = key == "paste"
        if not self._is_pasting or key == "close":
            return key
        return (" " if key in ("enter", "tab") else key * (len(key) == 1)) * is_text

"""Single keys from a terminal, and a line of text edited with them."""

import codecs
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

# A key is a printable character, or one of these names. "" stands for any other.
_NAMES = {
    **dict.fromkeys("\r\n", "enter"),
    **dict.fromkeys("\x7f\x08", "backspace"),
    "\t": "tab",
    "\x1b": "escape",
    "\x01": "home",
    "\x05": "end",
    "\x04": "close",
    "\x15": "ctrl-u",
    "\x17": "ctrl-w",
    "\x0b": "ctrl-k",
}
_SEQUENCES = {
    "A": "up",
    "B": "down",
    "C": "right",
    "D": "left",
    "H": "home",
    "F": "end",
    "Z": "up",
    "1~": "home",
    "4~": "end",
    "3~": "delete",
    "5~": "page-up",
    "6~": "page-down",
    "200~": "paste",
    "201~": "pasted",
}
_WINDOWS_KEYS = {
    "H": "up",
    "P": "down",
    "M": "right",
    "K": "left",
    "G": "home",
    "O": "end",
    "S": "delete",
    "I": "page-up",
    "Q": "page-down",
}
_MOMENT = 0.05  # seconds within which the rest of an escape sequence follows
_RESIZE_CHECK = 0.25  # seconds

if sys.platform == "win32":
    import msvcrt

    @contextmanager
    def keys() -> Iterator[Callable[[], str]]:
        """Give a function that waits for the next key."""
        yield _next_key

    def _next_key() -> str:
        if (character := msvcrt.getwch()) == "\x03":
            raise KeyboardInterrupt
        if character in "\0\xe0":
            return _WINDOWS_KEYS.get(msvcrt.getwch(), "")
        return _named(character)

else:
    import select
    import termios
    import tty

    @contextmanager
    def keys() -> Iterator[Callable[[], str]]:
        """Give a function that waits for the next key, or returns "" when the window is resized."""
        descriptor = sys.stdin.fileno()
        before = termios.tcgetattr(descriptor)
        try:
            tty.setcbreak(descriptor, termios.TCSANOW)
            os.write(sys.stderr.fileno(), b"\x1b[?2004h")  # have pasted text marked as such
            yield lambda: _next_key(descriptor)
        finally:
            os.write(sys.stderr.fileno(), b"\x1b[?2004l")
            termios.tcsetattr(descriptor, termios.TCSAFLUSH, before)

    def _next_key(descriptor: int) -> str:
        size = os.get_terminal_size(descriptor)
        while not (character := _character(descriptor, _RESIZE_CHECK)):
            if os.get_terminal_size(descriptor) != size:
                return ""
        if character != "\x1b" or not (opening := _character(descriptor, _MOMENT)):
            return _named(character)
        sequence = ""
        while opening in "[O" and (character := _character(descriptor, _MOMENT)):
            sequence += character
            if character >= "@":
                break
        return _SEQUENCES.get(sequence, "")

    def _character(descriptor: int, patience: float) -> str:
        decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("ignore")
        while select.select([descriptor], [], [], patience)[0]:
            if character := decoder.decode(os.read(descriptor, 1) or b"\x04"):
                return character
        return ""


def _named(character: str) -> str:
    return _NAMES.get(character, character if character.isprintable() else "")


class Line(NamedTuple):
    """A line that is being edited: what stands on either side of the cursor."""

    left: str
    right: str = ""

    @property
    def text(self) -> str:
        """The whole line."""
        return self.left + self.right

    def after(self, key: str) -> "Line":
        """Return the line as a key leaves it."""
        left, right = self
        changes = {
            "left": (left[:-1], left[-1:] + right),
            "right": (left + right[:1], right[1:]),
            "home": ("", self.text),
            "end": (self.text, ""),
            "backspace": (left[:-1], right),
            "delete": (left, right[1:]),
            "ctrl-u": ("", right),
            "ctrl-k": (left, ""),
            "ctrl-w": (re.sub(r"\S*\s*$", "", left), right),
        }
        return Line(*changes.get(key, (left + key * (len(key) == 1), right)))

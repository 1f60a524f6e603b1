"""Edits as a patch that `git apply` takes, whatever the file's encoding and line ends."""

import io
import os
import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from docgen.source.records import Edit
from docgen.source.text import Text

_CONTEXT = 3
_NEEDS_QUOTING = re.compile(rb'[\x00-\x1f\x7f"\\]')

_Line = tuple[bytes, bytes]  # its mark (blank, - or +), and its bytes


def patch(path: str, text: Text, edits: Sequence[Edit], after: bytes) -> bytes:
    """Return the patch that turns `text` into `after`, which the edits made of it."""
    old, new = _label("a", path), _label("b", path)
    tab = b"\t" * (b" " in old)
    header = b"diff --git %b %b\n--- %b%b\n+++ %b%b\n" % (old, new, old, tab, new, tab)
    return header + b"".join(_hunks(list(_marked(text, edits, after))))


def _label(side: str, path: str) -> bytes:
    name = os.fsencode(f"{side}/{path}")
    quoted = _NEEDS_QUOTING.sub(lambda found: b"\\%03o" % found[0][0], name)
    return name if quoted == name else b'"%b"' % quoted


def _marked(text: Text, edits: Sequence[Edit], after: bytes) -> Iterator[_Line]:
    """Mark every line. The edits show where the changes are, so nothing has to be searched."""
    old, new = io.BytesIO(text.raw).readlines(), io.BytesIO(after).readlines()
    spans: list[list[int]] = []  # the old lines that edits touch, and how many lines they add
    line = position = 0
    for edit in sorted(edits):
        line += text.data.count(b"\n", position, edit.start)
        position, removed = edit.start, text.data.count(b"\n", edit.start, edit.end)
        if not spans or spans[-1][1] <= line:
            spans.append([line, 0, 0])
        spans[-1][1:] = line + removed + 1, spans[-1][2] + edit.text.count("\n") - removed
    done = shift = 0
    for start, end, added in spans:
        before, now = old[start:end], new[start + shift : end + shift + added]
        kept = int(before[-1:] == now[-1:])  # an insertion above a line leaves that line alone
        yield from ((b" ", content) for content in old[done:start])
        yield from ((b"-", content) for content in before[: len(before) - kept])
        yield from ((b"+", content) for content in now[: len(now) - kept])
        done, shift = end - kept, shift + added
    yield from ((b" ", content) for content in old[done:])


def _hunks(lines: list[_Line]) -> Iterator[bytes]:
    changed = (number for number, (mark, _) in enumerate(lines) if mark != b" ")
    shown = {near for n in changed for near in range(n - _CONTEXT, n + _CONTEXT + 1)}
    old_line = new_line = 1
    for is_shown, group in groupby(enumerate(lines), lambda item: item[0] in shown):
        run = [line for _, line in group]
        old_count, new_count = (sum(mark != other for mark, _ in run) for other in (b"+", b"-"))
        if is_shown:
            yield b"@@ -%d,%d +%d,%d @@\n" % (old_line, old_count, new_line, new_count)
            for mark, content in run:
                yield mark + content + b"\n\\ No newline at end of file\n" * (content[-1:] != b"\n")
        old_line, new_line = old_line + old_count, new_line + new_count

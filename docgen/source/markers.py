"""What comments say about a file or a definition: generated, or to be skipped."""

import re

from docgen.source.text import Text

SKIPPED = "marked with docgen: skip"

_SKIP = re.compile(rb"(?:#|//|/\*)[ \t]*docgen:[ \t]*skip(-file)?(?![\w-])")
_HEADER = re.compile(
    rb"(?:\s+|#.*|//.*|/\*(?s:.*?)(?:\*/|\Z)|package [\w.]+;|(?:\"\"\"|''')\s*.*)*"
)
_GENERATED = re.compile(
    rb"""@generated\b | \bdo\ not\ (?:edit|modify)\b(?!\ (?:below|above|the|this\ line))
    | ^\W*(?:code\ )?(?:auto-?|automatically\ )?generated\ (?:by|from|code|file)\b
    | \b(?:this\ (?:file|code|module|class|source)|code)\ (?:is|was|has\ been)
      \ (?:auto[-\ ]?|automatically\ |machine[-\ ])?generated\b""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def is_generated(data: bytes) -> bool:
    """Tell whether the comments that open a file say that a program wrote it."""
    header = _HEADER.match(data, 0, 2500)
    head = header[0].lower() if header else b""
    return (b"generated" in head or b"do not" in head) and bool(_GENERATED.search(head))


class SkipMarkers:
    """The `docgen: skip` and `docgen: skip-file` comments of a file."""

    def __init__(self, text: Text) -> None:
        """Find the markers in `text`."""
        self._text = text
        self.whole_file = False
        self._lines: set[int] = set()
        for marker in _SKIP.finditer(text.data) if b"docgen:" in text.data else ():
            self.whole_file |= bool(marker[1])
            line = text.line_of(marker.start())
            stands_alone = not text.data[text.line_span(line)[0] : marker.start()].strip()
            self._lines.add(line + stands_alone)

    def cover(self, start: int, end: int) -> bool:
        """Tell whether a marker stands on, or just above, the header between two offsets."""
        if self.whole_file or not self._lines:
            return self.whole_file
        lines = range(self._text.line_of(start), self._text.line_of(end) + 1)
        return not self._lines.isdisjoint(lines)

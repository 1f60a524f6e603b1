"""A file's text, with what it takes to write the same bytes back."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import accumulate

from docgen.errors import FileProblem
from docgen.patterns import late
from docgen.source.records import Doc, Edit

_LINE_END = late(rb"\r\n?|\n")
_LONE_RETURN = late(rb"\r(?!\n)")
_INDENT = late(rb"[ \t]*")


class Text:
    """Decoded source. `data` is its UTF-8 form, without a BOM and with its own line ends."""

    def __init__(self, raw: bytes, encoding: str) -> None:
        """Decode `raw`, or raise FileProblem with the line that cannot be decoded."""
        self.raw = raw
        self.encoding = encoding
        try:
            self.data = raw.decode(encoding).encode()
        except UnicodeDecodeError as error:
            line = raw.count(b"\n", 0, error.start) + 1
            cause = f"cannot decode line {line} as {encoding}; save it as UTF-8"
            raise FileProblem(cause) from error
        except (UnicodeError, LookupError) as error:
            raise FileProblem(f"cannot decode it as {encoding}") from error

    @property
    def for_parser(self) -> bytes:
        """`data` with old Mac line ends made ordinary; every offset stays."""
        return _LONE_RETURN.sub(b"\n", self.data) if b"\r" in self.data else self.data

    @cached_property
    def may_hold_markers(self) -> bool:
        """Whether `docgen:` stands anywhere, as it does in every marker."""
        return b"docgen:" in self.data

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(map(len, self.data.splitlines(keepends=True)))]

    @cached_property
    def line_of(self) -> Callable[[int], int]:
        """Gives the 1-based line that holds the byte at an offset. An outline asks very often."""
        return partial(bisect_right, self._line_starts[:-1])

    def line_span(self, line: int) -> tuple[int, int]:
        """Return the offsets of a line's start and of the next line's."""
        return self._line_starts[line - 1], self._line_starts[line]

    def indent_at(self, offset: int) -> str:
        """Return the blanks that open the line that holds `offset`."""
        start = self.line_span(self.line_of(offset))[0]
        blanks = _INDENT.match(self.data, start + self.data.startswith(b"\f", start))
        return blanks[0].decode() if blanks else ""

    def newline_at(self, offset: int) -> str:
        """Return the line end in use at `offset`."""
        for line in (self.line_of(offset), 1) if self.data else ():
            start, end = self.line_span(line)
            if found := _LINE_END.search(self.data, max(start, end - 2), end):
                return found[0].decode()
        return "\n"

    def slice(self, start: int, end: int) -> str:
        """Return the text between two offsets."""
        return self.data[start:end].decode()

    def doc(self, start: int, end: int) -> Doc:
        """Return the comment between two offsets."""
        return Doc(self.slice(start, end), start, end, self.line_of(start))

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """Return the file's bytes after edits that do not overlap.

        Raises:
            FileProblem: If saving in the file's encoding would alter any other byte.
        """
        if self.data.decode().encode(self.encoding, "replace") != self.raw:
            raise FileProblem(
                f"its bytes would change if saved as {self.encoding}; save it as UTF-8"
            )
        pieces, position = [], 0
        for edit in sorted(edits):
            pieces += [self.slice(position, edit.start), edit.text]
            position = edit.end
        pieces.append(self.slice(position, len(self.data)))
        return "".join(pieces).encode(self.encoding)

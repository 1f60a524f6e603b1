"""The block tags of a Javadoc comment."""

import re

from docgen.comments.model import Tag
from docgen.patterns import late

_BLOCK_TAG = late(r"\s*@([A-Za-z]+)(?:\s|$)")
_INLINE_RETURN = late(r"\{@return\s++((?:[^{}]|\{[^{}]*\})*)\}")
_KINDS = {
    "param": "param",
    "return": "return",
    "throws": "raise",
    "exception": "raise",
    "see": "see",
}


def split(lines: list[str]) -> tuple[str, list[Tag], list[str]]:
    """Return the style, the tags, and the lines of the main description."""
    starts, open_braces = [], 0
    for number, line in enumerate(lines):
        if not open_braces and _BLOCK_TAG.match(line):
            starts.append(number)
        # An annotation in a code sample is not a tag.
        if open_braces or "{@code" in line or "{@snippet" in line:
            open_braces = max(open_braces + line.count("{") - line.count("}"), 0)
    ends = [*starts, len(lines)]
    prose = "\n".join(lines[: ends[0]])
    tags = [tag for span in zip(starts, ends[1:], strict=True) if (tag := _tag(lines, *span))]
    if inline := _INLINE_RETURN.search(prose):
        tags.append(Tag("return", "", inline[1], lines=(prose.count("\n", 0, inline.start()),)))
        prose = f"{prose[: inline.start()]}Returns {inline[1]}.{prose[inline.end() :]}"
    return "javadoc", tags, prose.split("\n")


def _tag(lines: list[str], start: int, end: int) -> Tag | None:
    numbers = tuple(number for number in range(start, end) if lines[number])
    label, *words = " ".join(lines[start:end]).split()
    kind, name = _KINDS.get(label[1:]), ""
    if not kind:
        return None
    if kind != "return" and words:
        linked = kind == "raise" and words[0] in ("{@link", "{@code") and len(words) > 1
        name, words = words[linked].rstrip("" if kind == "see" else ":,.}"), words[linked + 1 :]
    if kind == "param" and name.startswith("<"):
        kind, name = "type_param", name.strip("<>")
    return Tag(kind, _unescaped(name) if "\\" in name else name, " ".join(words), lines=numbers)


def _unescaped(name: str) -> str:
    """Read Unicode escapes as javac does: each is a unit of UTF-16, and two may make a letter."""
    units = re.sub(r"\\u+([0-9a-fA-F]{4})", lambda escape: chr(int(escape[1], 16)), name)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")

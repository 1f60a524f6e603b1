"""The sections of a Google, NumPy or Sphinx docstring, with the lines that they stand on."""

import re
from collections.abc import Iterator

from docgen.comments.model import Tag
from docgen.patterns import late

_TITLES = {
    "param": "args|arguments|parameters|params",
    "keyword": "keyword args|keyword arguments|other parameters|kwargs",
    "attribute": "attributes",
    "return": "returns|return",
    "yield": "yields|yield",
    "raise": "raises|raise|throws|exceptions",
    "": "example|examples|references|warns",  # neither tags nor claims about the method
}
_SECTIONS = {title: kind for kind, titles in _TITLES.items() for title in titles.split("|")}
_LABELS = {
    "param": "param parameter arg argument type",
    "keyword": "key keyword kwarg",
    "attribute": "var ivar cvar vartype",
    "return": "return returns rtype",
    "yield": "yield yields ytype",
    "raise": "raise raises except exception",
}
_FIELDS = {label: kind for kind, labels in _LABELS.items() for label in labels.split()}
_FIELD = re.compile(r"\s*[:@](\w+)((?: (?:[^:`]|:[\w:]+:`[^`]*`|`)*?)?):(?:\s+|$|(?!\w*:?`))")
_GOOGLE_ITEM = late(r"([\\*`]*\w[\w.`]*(?:, [\\*]*\w+)*)\s*+(?:\((.*?)\))?\s*+:(?:\s+|$)")
_GOOGLE_ITEM_WITHOUT_COLON = late(r"([a-z_]\w*) \(([^()]*)\)(?:\.| -+) (?=[A-Z])")
_TYPE_NAMES = r"(?::\w+:)?[\w.`~]++(?:(?: ?\| ?| or | of )(?::\w+:)?[\w.`~]++)*+"
GOOGLE_TYPE = late(rf"({_TYPE_NAMES}(?:\[[^:]*\](?:(?: ?\| ?| or ){_TYPE_NAMES})?)?):(?:\s+|$)")
_ONE_LINE_RESULT = late(r"\s*(Return|Yield)s: +(?=\S)")
_NAMES = late(r"[\\*`]*\w[\w.`]*(?:, ?[\\*]*\w+)*")
_UNDERLINE = re.compile(r"\s*(?:-{3,}|={3,})")
_EXCEPTION_NAME = late(r"(?::[\w:]+:)?[`~.]*(\w[\w.]*)`*")


def split(lines: list[str]) -> tuple[str, list[Tag], list[str]]:
    """Return the style, the tags, and the lines that belong to no tag or example."""
    style, number = "plain", 0
    tags: list[Tag] = []
    prose: list[str] = []
    while number < len(lines):
        line = lines[number]
        title = line.strip().lower()
        found: list[Tag] = []
        end = number + 1
        if (field := _FIELD.match(line)) and field[1] in _FIELDS:
            end = _block_end(lines, number)
            _add_field(tags, field, lines, range(number, end))
            style = "sphinx"
        elif title.rstrip(":") in _SECTIONS and _is_title(lines, number):
            below = range(end + 1, len(lines))
            end = next((n for n in below if _opens_section(lines, n, _depth(line))), len(lines))
            found = _numpy_tags(_SECTIONS[title.rstrip(":")], lines, range(number + 2, end))
            style = "numpy" if found else style
        elif title.endswith(":") and title[:-1] in _SECTIONS:
            end = _section_end(lines, number)
            found = _google_tags(_SECTIONS[title[:-1]], lines, range(number + 1, end))
            style = "google" if found else style
        elif result := _ONE_LINE_RESULT.match(line):
            end = _block_end(lines, number)
            found = _google_tags(result[1].lower(), lines, range(number, end), result.end())
        elif sample_end := _sample_end(lines, number):
            end = sample_end
            prose += lines[number:end]
        elif title.startswith(">>>"):
            end = next((n for n in range(end, len(lines)) if not lines[n]), len(lines))
        else:
            prose.append(line)
        tags += found
        number = end
    return style, tags, prose


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())


def _is_title(lines: list[str], number: int) -> bool:
    below = lines[number + 1] if number + 1 < len(lines) else ""
    return bool(lines[number] and _UNDERLINE.fullmatch(below))


def _block_end(lines: list[str], start: int) -> int:
    """Return where the lines that are indented under `start` end."""
    depth = _depth(lines[start])
    below = range(start + 1, len(lines))
    return next((n for n in below if lines[n] and _depth(lines[n]) <= depth), len(lines))


def _sample_end(lines: list[str], start: int) -> int:
    """Return where a code sample ends, in which nothing is a tag; 0 if none starts here."""
    line, below = lines[start].strip(), range(start + 1, len(lines))
    if line.startswith("```") and line.count("`") == 3:
        return next((n + 1 for n in below if "```" in lines[n]), 0)
    is_literal = line.endswith("::") and line[:2] != ".." and lines[start + 1 : start + 2] == [""]
    is_directive = line.startswith((".. code::", ".. code-block::", ".. sourcecode::"))
    return _block_end(lines, start) if is_literal or is_directive else 0


def _opens_section(lines: list[str], number: int, depth: int) -> bool:
    """Tell whether a line is a title in NumPy's style or, no deeper than `depth`, in Google's."""
    line = lines[number]
    named = line.endswith(":") and line.strip()[:-1].lower() in _SECTIONS and line.strip().istitle()
    return _is_title(lines, number) or (named and _depth(line) <= depth)


def _section_end(lines: list[str], start: int) -> int:
    """Return where a Google section ends. One that is not indented runs to a blank line."""
    depth, margin = _depth(lines[start]), None
    is_flush = any(line and _depth(line) <= depth for line in lines[start + 1 : start + 2])
    for number in range(start + 1, len(lines)):
        line = lines[number]
        if not line if is_flush else line and _depth(line) <= depth:
            return number
        margin = _depth(line) if line and margin is None else margin
        if line and _opens_section(lines, number, margin or 0):
            return number
    return len(lines)


def _items(lines: list[str], span: range) -> Iterator[tuple[int, ...]]:
    """Group a section's lines into entries: a line, and those indented under it."""
    numbers = [number for number in span if lines[number]]
    item: list[int] = []
    for number in numbers:
        if item and _depth(lines[number]) <= _depth(lines[numbers[0]]):
            yield tuple(item)
            item = []
        item.append(number)
    if item:
        yield tuple(item)


def _joined(lines: list[str], numbers: tuple[int, ...]) -> str:
    return " ".join(lines[number].strip() for number in numbers)


def _named(kind: str, names: str, text: str, written: str, at: tuple[int, ...]) -> list[Tag]:
    if kind == "raise":
        found = [name for name in _EXCEPTION_NAME.findall(names) if name != "or"]
    else:
        found = [name.strip(" \\*`") for name in names.split(",")]
    return [Tag(kind, name, text.strip(), written.strip(), at) for name in found]


def _google_tags(kind: str, lines: list[str], span: range, label: int = 0) -> list[Tag]:
    numbers = tuple(number for number in span if lines[number])
    if not kind or not numbers:
        return []
    if kind in ("return", "yield"):
        text = _joined(lines, numbers)[max(label - _depth(lines[span.start]), 0) :]
        typed = GOOGLE_TYPE.match(text)
        return [
            Tag(kind, "", text[typed.end() if typed else 0 :], typed[1] if typed else "", numbers)
        ]
    tags: list[Tag] = []
    for item in _items(lines, span):
        text = _joined(lines, item).removeprefix("- ")
        if head := _GOOGLE_ITEM.match(text) or _GOOGLE_ITEM_WITHOUT_COLON.match(text):
            tags += _named(kind, head[1], text[head.end() :], head[2] or "", item)
        elif (
            kind == "raise"
            and (name := _EXCEPTION_NAME.match(text))
            and name[1][1:].lower() != name[1][1:]
        ):
            tags += _named(kind, name[1], text[name.end() :].lstrip(":"), "", item)
        elif tags:  # a description that goes on without a hanging indent
            last = tags.pop()
            tags.append(last._replace(text=f"{last.text} {text}", lines=last.lines + item))
    return tags


def _numpy_tags(kind: str, lines: list[str], span: range) -> list[Tag]:
    tags: list[Tag] = []
    for item in _items(lines, span) if kind else ():
        head, text = lines[item[0]].strip(), _joined(lines, item[1:])
        names, colon, written = (part.strip() for part in head.partition(":"))
        if kind in ("return", "yield"):
            name, written = (names, written) if colon and names.isidentifier() else ("", head)
            tags.append(Tag(kind, name, text, written, item))
        elif kind == "raise" and (name_first := _EXCEPTION_NAME.match(head)):
            if _NAMES.fullmatch(names.replace(" or ", ", ")):
                tags += _named(kind, names, f"{written} {text}", "", item)
            elif name_first.end() == len(head):
                tags += _named(kind, head, text, "", item)
        elif _NAMES.fullmatch(names):
            tags += _named(kind, names, text, written, item)
    return tags


def _add_field(tags: list[Tag], field: re.Match[str], lines: list[str], span: range) -> None:
    """Add a Sphinx field to `tags`; a type and a description of the same thing become one tag."""
    numbers = tuple(number for number in span if lines[number])
    label, kind, argument = field[1], _FIELDS[field[1]], field[2].strip()
    text = f"{lines[span.start][field.end() :]} {_joined(lines, numbers[1:])}".strip()
    if kind == "raise":
        bare = _EXCEPTION_NAME.match(text) if not argument else None
        bare = bare if bare and bare[1][1:] != bare[1][1:].lower() else None  # not "if it fails"
        tags += _named(
            kind, bare[1] if bare else argument, text[bare.end() if bare else 0 :], "", numbers
        )
        return
    written, _, name = argument.rpartition(" ")
    if kind in ("return", "yield"):
        written, name = argument, ""
    if label.endswith("type"):
        written, text = text, ""
    new = Tag(kind, name.strip("\\*`"), text, written, numbers)
    for index in range(len(tags) - 1, max(len(tags) - 64, -1), -1):
        old = tags[index]
        typed_first = old.kind == "param" and not old.text and kind in ("keyword", "attribute")
        typed_last = old.kind in ("keyword", "attribute") and label == "type"
        same = old.kind == kind or typed_first or typed_last
        if same and old.name == new.name and not (old.text and new.text):
            merged = old.text or new.text, old.type or new.type, old.lines + new.lines
            tags[index] = Tag(kind if typed_first else old.kind, old.name, *merged)
            return
    tags.append(new)

"""A neutral Comment as the lines of a docstring or a Javadoc comment."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from docgen.comments import escape
from docgen.comments.model import Comment, Tag

_GOOGLE_TITLES = {"param": "Args", "return": "Returns", "yield": "Yields", "raise": "Raises"}
_NUMPY_TITLES = _GOOGLE_TITLES | {"param": "Parameters"}
_JAVADOC_LABELS = {
    "type_param": "@param <{}>",
    "param": "@param {}",
    "return": "@return",
    "raise": "@throws {}",
}
_NARROWEST = 40  # deep in an indent, a long line reads better than a column of single words


class Layout(NamedTuple):
    """How a comment is to look."""

    style: str  # google, numpy, sphinx, javadoc, or plain for prose without sections
    width: int = 88  # what the indent leaves of a line
    encoding: str = "utf-8"  # characters that it lacks are escaped
    quotes: str = '"""'
    ticks: str = "`"
    opens_alone: bool = False  # the text of a docstring of several lines starts on the second
    compact: bool = True  # a comment that fits shares one line with its delimiters
    typed: bool = False  # Google and Sphinx entries repeat the type hints
    sentences: bool = True  # entries have a capital and a full stop
    raises: str = "Raises"  # how prose opens a sentence about an exception


def render(comment: Comment, layout: Layout) -> list[str]:
    """Return the comment's lines with their delimiters, without indent or line ends."""
    layout = layout._replace(width=max(layout.width, _NARROWEST))
    return _javadoc(comment, layout) if layout.style == "javadoc" else _docstring(comment, layout)


def _fill(words: list[str], width: int, first: str = "", hanging: str = "") -> list[str]:
    lines = [first + words[0]] if words else [first.rstrip()]
    for word in words[1:]:
        if len(lines[-1]) + 1 + len(word) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(hanging + word)
    return lines


def _apart(tags: tuple[Tag, ...]) -> tuple[list[str], tuple[Tag, ...]]:
    """Return the remarks, each a paragraph under the summary, and the other tags."""
    remarks = [f"{tag.text}." for tag in tags if tag.kind == "remark"]
    return remarks, tuple(tag for tag in tags if tag.kind != "remark")


def _entry(tag: Tag, layout: Layout) -> str:
    if layout.sentences:
        return f"{tag.text[0].upper()}{tag.text[1:]}."
    return tag.text + "." * (". " in tag.text)


def _javadoc(comment: Comment, layout: Layout) -> list[str]:
    width = layout.width - len(" * ")
    lines = _fill(escape.javadoc_words(comment.summary, layout.encoding), width)
    if layout.compact and not comment.tags and not lines[1:] and len(lines[0]) + 4 <= width:
        return [f"/** {lines[0]} */"]
    remarks, entries = _apart(comment.tags)
    for remark in remarks:
        lines += ["", *_fill(escape.javadoc_words(remark, layout.encoding), width)]
    lines += [""] * bool(entries)
    for tag in entries:
        label = _JAVADOC_LABELS[tag.kind].format(escape.java_name(tag.name, layout.encoding))
        words = escape.javadoc_words(_entry(tag, layout), layout.encoding)
        lines += _fill(words, width, f"{label} ", "    ")
    return ["/**", *(f" * {line}".rstrip() for line in lines), " */"]


def _docstring(comment: Comment, layout: Layout) -> list[str]:
    quotes, words = layout.quotes, escape.python_words(comment.summary, layout.ticks)
    line = escape.python_literal(" ".join(words), quotes, layout.encoding)
    fits = len(line) + 2 * len(quotes) <= layout.width and not line.endswith(quotes[0])
    if fits and (layout.compact or not layout.opens_alone) and not comment.tags:
        return [f"{quotes}{line}{quotes}"]
    opening = "" if layout.opens_alone else " " * len(quotes)  # holds the quotes' place
    lines = _fill(words, layout.width, opening)
    remarks, entries = _apart(comment.tags)
    for remark in remarks:
        lines += ["", *_fill(escape.python_words(remark, layout.ticks), layout.width)]
    lines += _SECTIONS[layout.style](entries, layout) if entries else ()
    first, *rest = (escape.python_literal(line, quotes, layout.encoding) for line in lines)
    return [*([quotes, first] if layout.opens_alone else [quotes + first.lstrip()]), *rest, quotes]


def _described(tag: Tag, layout: Layout, first: str, hanging: str) -> list[str]:
    words = escape.python_words(_entry(tag, layout), layout.ticks)
    if len(first) + len(words[0]) > layout.width and first.strip():
        return [first.rstrip(), *_fill(words, layout.width, hanging, hanging)]
    return _fill(words, layout.width, first, hanging)


def _google(tags: tuple[Tag, ...], layout: Layout) -> Iterator[str]:
    for kind, entries in groupby(tags, lambda tag: tag.kind):
        yield from ("", f"{_GOOGLE_TITLES[kind]}:")
        for tag in entries:
            written = tag.type if layout.typed else ""
            if tag.name:
                label = f"{tag.name} ({written})" if written else tag.name
                yield from _described(tag, layout, f"    {label}: ", " " * 8)
            else:
                yield from _described(
                    tag, layout, f"    {written}: " if written else " " * 4, " " * 4
                )


def _numpy(tags: tuple[Tag, ...], layout: Layout) -> Iterator[str]:
    for kind, entries in groupby(tags, lambda tag: tag.kind):
        yield from ("", _NUMPY_TITLES[kind], "-" * len(_NUMPY_TITLES[kind]))
        for tag in entries:
            yield " : ".join(filter(None, (tag.name, tag.type))) or "object"
            yield from _described(tag, layout, " " * 4, " " * 4)


def _sphinx(tags: tuple[Tag, ...], layout: Layout) -> Iterator[str]:
    yield ""
    for tag in tags:
        name = tag.name.lstrip("*")
        label = f"param {name}" if tag.kind == "param" else f"{tag.kind}s {name}".strip()
        yield from _described(tag, layout, f":{label}: ", " " * 4)
        if layout.typed and tag.type and tag.kind != "yield":
            yield f":type {name}: {tag.type}" if name else f":rtype: {tag.type}"


def _plain(tags: tuple[Tag, ...], layout: Layout) -> Iterator[str]:
    """Without sections, only the exceptions are worth a paragraph."""
    raised = [f"{layout.raises} {tag.name} {tag.text}." for tag in tags if tag.kind == "raise"]
    if raised:
        yield from ("", *_fill(escape.python_words(" ".join(raised), layout.ticks), layout.width))


_SECTIONS: dict[str, Callable[[tuple[Tag, ...], Layout], Iterator[str]]] = {
    "google": _google,
    "numpy": _numpy,
    "sphinx": _sphinx,
    "plain": _plain,
}

"""Code as LAMNER reads it: labelled tokens, cut into lower-case sub-tokens."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docgen.comments.words import split
from docgen.ensemble.lamner.lexers import BODY_END, Lexeme, lexemes

LONGEST_CODE = 300  # sub-tokens
_LONGEST_TOKEN = 64  # characters

_NAMES = ("identifier", "class", "function", "object", "return type")
LABELS = (
    *_NAMES,
    *("modifier", "keyword", "basic type", "annotation", "operator", "separator"),
    *("body start", "body end", "end of line", "number", "string", "boolean", "null"),
)
# A token's first sub-token has its label's number as a tag. The rest of a name's follow those.
TAGS = len(LABELS) + len(_NAMES)

_TAG_OF = {label: tag for tag, label in enumerate(LABELS)}
_DEPTH = {"(": 1, "[": 1, ")": -1, "]": -1}


class Code(NamedTuple):
    """A method, in sub-tokens."""

    text: bytes  # the tokens with a space around each, in ASCII, for the character models
    words: tuple[str, ...]
    spans: NDArray[np.int16]  # [word, 2]: where each starts and ends in `text`
    tags: bytes


def read_code(language: str, code: str) -> Code:
    """Tokenise and label a method. There is always at least one word."""
    tokens = labelled(language, lexemes(language, code, LONGEST_CODE + 1)) or [BODY_END]
    words: list[str] = []
    bounds: list[int] = []
    texts, tags, offset = [""], bytearray(), 1
    for text, label in tokens:
        text, parts, starts_and_ends, part_tags = _cut(text, label)
        texts.append(text)
        words += parts
        bounds += [offset + bound for bound in starts_and_ends]
        tags += part_tags
        offset += len(text) + 1
        if len(words) >= LONGEST_CODE:
            break
    return Code(
        " ".join([*texts, ""]).encode("ascii", "replace"),
        tuple(words[:LONGEST_CODE]),
        np.array(bounds[: 2 * LONGEST_CODE], np.int16).reshape(-1, 2),
        bytes(tags[:LONGEST_CODE]),
    )


def labelled(language: str, tokens: Sequence[Lexeme]) -> list[Lexeme]:
    """Divide the identifiers into classes, functions, objects and return types.

    The rules are the paper's. A class is capitalised and not called. What is called is an object
    if a class of the method has its name, in any case, and otherwise a function.
    """
    called = [following == "(" for following, _ in tokens[1:]] + [False]
    classes = {
        text.lower()
        for (text, kind), is_called in zip(tokens, called, strict=False)
        if kind == "identifier" and text[0].isupper() and not is_called
    }
    result = _java_result(tokens) if language == "java" else _python_result(tokens)
    found = []
    for place, (text, label) in enumerate(tokens):
        if place in result and (label in ("identifier", "basic type") or text in ("void", "None")):
            label = "return type"
        elif label == "identifier" and called[place]:
            label = "object" if text.lower() in classes else "function"
        elif label == "identifier" and text[0].isupper():
            label = "class"
        found.append((text, label))
    return found


def entities(tags: Sequence[int]) -> set[tuple[int, int, str]]:
    """Return the start, end and label of each token that a sequence of tags marks out."""
    found: list[tuple[int, int, str]] = []
    for place, tag in enumerate(tags):
        label = LABELS[tag % len(LABELS)]
        goes_on = tag >= len(LABELS) and bool(found) and found[-1][2] == label
        found.append((found.pop()[0] if goes_on else place, place + 1, label))
    return set(found)


def _java_result(tokens: Sequence[Lexeme]) -> range:
    """Find the type between a method's modifiers, annotations or type parameters, and its name."""
    start = depth = angles = 0
    for place, (text, kind) in enumerate(tokens):
        if text == "(" and not depth and place > start:
            return range(start, place - 1)
        before = tokens[place - 1][0] if place else ""
        in_annotation = depth or text == "(" or {text, before} & {"@", "."}
        if place == start and (in_annotation or angles or text == "<" or kind == "modifier"):
            start += 1
            depth += _DEPTH.get(text, 0)
            angles += 0 if depth else (text == "<") - (text == ">")
        elif kind in ("body start", "end of line"):
            break
    return range(0)


def _python_result(tokens: Sequence[Lexeme]) -> range:
    """Find what stands between the arrow of a signature and its colon."""
    end = next((n for n, token in enumerate(tokens) if token[1] == "body start"), len(tokens))
    return range(next((n for n in range(end) if tokens[n][0] == "->"), end), end)


@lru_cache(maxsize=1 << 16)
def _cut(text: str, label: str) -> tuple[str, tuple[str, ...], tuple[int, ...], bytes]:
    """Return a token, and its sub-tokens with their starts and ends and their tags."""
    text, tag = text[:_LONGEST_TOKEN], _TAG_OF[label]
    if label not in _NAMES or not (text.isascii() and split(text)):
        return text, (text,), (0, len(text)), bytes([tag])
    words = tuple(word.lower() for word in split(text))
    bounds = [0]
    for word in words:
        start = text.lower().index(word, bounds[-1])
        bounds += [start, start + len(word)]
    return text, words, tuple(bounds[1:]), bytes([tag] + [tag + len(LABELS)] * (len(words) - 1))

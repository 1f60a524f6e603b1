"""A formatted or concatenated string, as the pattern that it follows: `{host}:{port}`."""

import re

from docgen.comments.words import split
from docgen.ensemble.english.values.following import label
from docgen.source.facts import Expr

Pieces = list[str | Expr]

_BRACES = re.compile(r"\{[^{}]*\}")
_PERCENT = re.compile(r"%[sd]")
_UNQUOTABLE = re.compile(r"[`\\\x00-\x08\n-\x1f\x85\u2028\u2029]|\"{3}|'{3}|^ | $|  ")
_LONGEST = 44


def pieces(expr: Expr) -> Pieces:
    """Return the literal texts and the values that a string is made of; none if it is no such."""
    if expr.kind == "string" and expr.parts:
        has_formats = any(re.search("[:!=]", hole) for hole in _BRACES.findall(expr.value))
        return [] if has_formats else _filled(expr.value, _BRACES, expr.parts)
    if expr.kind == "binary" and expr.value == "+":
        joined: Pieces = []
        for side in expr.parts:
            joined += [side.value] if is_text(side) else pieces(side) or [side]
        return joined if any(isinstance(piece, str) for piece in joined) else []
    if expr.kind == "binary" and expr.value == "%" and is_text(expr.parts[0]):
        values = expr.parts[1]
        is_tuple = values.kind == "collection" and values.value == "tuple"
        return _filled(expr.parts[0].value, _PERCENT, values.parts if is_tuple else (values,))
    if expr.kind == "call" and expr.value == "format":
        if is_text(expr.parts[0]):
            return _filled(expr.parts[0].value, re.compile(r"\{\}"), expr.parts[1:])
        if expr.parts[0].text == "String" and expr.parts[2:] and is_text(expr.parts[1]):
            return _filled(expr.parts[1].value, _PERCENT, expr.parts[2:])
    return []


def pattern(parts: Pieces) -> str:
    """Quote the pieces with a name in braces for each value, if all have one."""
    names = [f"{{{_name(part)}}}" if isinstance(part, Expr) else part for part in parts]
    values = [name for name, part in zip(names, parts, strict=True) if isinstance(part, Expr)]
    text, literal = "".join(names), "".join(part for part in parts if isinstance(part, str))
    if "{}" in values or len(set(values)) < len(values) or re.search("[{}]", literal):
        return ""
    return f"`{text}`" if literal and len(text) <= _LONGEST and not _UNQUOTABLE.search(text) else ""


def is_text(expr: Expr) -> bool:
    """Tell a string literal without fields."""
    return expr.kind == "string" and not expr.parts


def _filled(text: str, hole: re.Pattern[str], values: tuple[Expr, ...]) -> Pieces:
    between = hole.split(text)
    if len(between) != len(values) + 1 or (hole is _PERCENT and "%" in "".join(between)):
        return []
    if any(value.kind == "keyword" for value in values):
        return []
    mixed = [piece for pair in zip(between, values, strict=False) for piece in pair]
    return [piece for piece in (*mixed, between[-1]) if piece != ""]


def _name(value: Expr) -> str:
    name = label(value)
    if value.kind in ("name", "attribute") and value.value != "self":
        name = value.value
    elif value.kind == "call" and re.match("get_?[A-Za-z]", value.value) and not value.parts[1:]:
        name = "_".join(split(value.value)[1:])
    elif value.kind == "call" and value.value in ("str", "toString") and not value.parts[2:]:
        name = _name(value.parts[-1])
    return name.strip("_") if len(name) > 2 or value.kind == "name" else ""

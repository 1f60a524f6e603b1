"""A tuple, a list or a dictionary that is written out, named by what it holds."""

import re
from typing import TYPE_CHECKING

from docgen.ensemble.english.phrases import together
from docgen.ensemble.english.values.templates import is_text
from docgen.ensemble.english.wording import a, listed
from docgen.source.facts import Expr

if TYPE_CHECKING:
    from docgen.ensemble.english.values.nouns import Nouns

_MOST_PARTS = 4
_MOST_KEYS = 5


def by_parts(expr: Expr, nouns: "Nouns") -> str:
    """Name a collection by all of its items, or a dictionary by its keys."""
    if expr.value == "dict":
        return _by_keys(expr)
    if len(expr.parts) > _MOST_PARTS:
        return ""
    said = [(expr.value == "tuple" and nouns.by_label(p)) or nouns.brief(p) for p in expr.parts]
    if not all(said) or len(set(said)) < len(said):
        return ""
    if not said[1:]:
        return f"{a(expr.value)} that holds only {said[0]}"
    owners = {one.partition(" of ")[2] for one in said}
    if len(owners) == 1 and "" not in owners:
        said = [one.partition(" of ")[0] for one in said[:-1]] + said[-1:]
    if all(one.startswith("the ") and "the given" not in one for one in said):
        said = said[:1] + [one.removeprefix("the ") for one in said[1:]]
    return f"{a(expr.value)} of {together(said)}"


def key_of(key: Expr) -> str:
    """Return a key that is one plain word, or ""."""
    return key.value if is_text(key) and re.fullmatch(r"[\w-]+", key.value) else ""


def _by_keys(expr: Expr) -> str:
    keys = [key_of(pair.parts[0]) for pair in expr.parts if pair.value == "pair"]
    quoted = [f"`{key}`" for key in keys]
    if not keys or not all(keys):
        return ""
    if len(keys) == len(expr.parts) <= _MOST_KEYS:
        return f"a dictionary with the key{'s' * bool(keys[1:])} {listed(quoted)}"
    return f"a dictionary with keys such as {listed(quoted[:3])}" if keys[1:] else ""

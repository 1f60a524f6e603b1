"""What `--set KEY=VALUE` can choose about LAMNER."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from docgen.errors import DocgenError

# The tables that each variant joins into its first embedding of code.
TABLES = {
    "lamner": ("semantic", "syntactic"),
    "semantic": ("semantic",),
    "syntactic": ("syntactic",),
    "static": ("semantic", "syntactic"),
    "encoder": ("encoder",),
    "joined": ("encoder", "semantic", "syntactic"),
    "scratch": ("random",),
    "rencos": ("semantic", "syntactic"),  # lamner, and retrieval fusion
}
_LEAST = {"width": 2, "hidden": 4}


class Recipe(NamedTuple):
    """The variant and its sizes."""

    variant: str = "lamner"
    base: str = "FacebookAI/roberta-base"  # the pretrained encoder, for the variants with one
    width: int = 256  # of the semantic vector, and of the syntactic one
    hidden: int = 512
    dropout: float = 0.5
    code_words: int = 30_000
    summary_words: int = 15_000
    least_count: int = 2  # how often a word must occur to be in a vocabulary
    sample: int = 50_000  # methods that the character models and the tagger learn from
    pretraining_epochs: int = 2

    @classmethod
    def from_options(cls, options: Mapping[str, str]) -> "Recipe":
        """Read and check the pairs. A key is a field's name, with hyphens."""
        keys = {field.replace("_", "-"): field for field in cls._fields}
        chosen: dict[str, Any] = {}
        for key, text in options.items():
            if key not in keys:
                raise DocgenError(f"unknown key {key!r}; the keys are {', '.join(sorted(keys))}")
            chosen[keys[key]] = _value(key, text, type(cls._field_defaults[keys[key]]))
        recipe = cls(**chosen)
        if recipe.variant not in TABLES:
            raise DocgenError(f"unknown variant {recipe.variant!r}; use {', '.join(TABLES)}")
        if recipe.width % 2:
            raise DocgenError("width must be even: each direction has half of it")
        return recipe


def _value(key: str, text: str, kind: type) -> Any:
    least = _LEAST.get(key, 1)
    try:
        value = kind(text)
        if kind is str or (0 <= value < 1 if kind is float else value >= least):
            return value
    except ValueError:
        pass
    wanted = "a number from 0 to below 1" if kind is float else f"a whole number from {least}"
    raise DocgenError(f"{key} must be {wanted}, not {text!r}")

"""What `--set KEY=VALUE` can choose about LAMNER."""

from collections.abc import Mapping
from typing import NamedTuple

from docgen.errors import DocgenError
from docgen.training.options import by_key, read_options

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
        recipe = cls(*read_options(options, by_key(cls._field_defaults), _LEAST).values())
        if recipe.variant not in TABLES:
            raise DocgenError(f"unknown variant {recipe.variant!r}; use {', '.join(TABLES)}")
        if recipe.width % 2:
            raise DocgenError("width must be even: each direction has half of it")
        return recipe

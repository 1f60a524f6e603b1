"""Text to token ids and back, on either major version of `tokenizers`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any


class Vocabulary:
    """A model's tokenizer, without special tokens."""

    def __init__(self, folder: Path) -> None:
        """Load `tokenizer.json` from a model's folder."""
        from tokenizers import Tokenizer

        loaded: Any = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # A plain install gets 1.x, which compiles first; transformers pins 0.x, which cannot.
        self._tokenizer = loaded.compile() if hasattr(loaded, "compile") else loaded

    def encode(self, text: str) -> list[int]:
        """Return the ids of a text."""
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def decode(self, ids: Sequence[int]) -> str:
        """Return the text of some ids."""
        return str(self._tokenizer.decode(list(ids)))

"""Text to token ids and back, on either major version of `tokenizers`."""

import json
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

_LINE_FEED = re.compile("[\n\u010a]|<0x0A>")  # as itself, byte-level, and as a fallback byte


class Vocabulary:
    """A model's tokenizer, without special tokens."""

    def __init__(self, folder: Path) -> None:
        """Load `tokenizer.json` from a model's folder."""
        from tokenizers import Tokenizer

        loaded: Any = Tokenizer.from_file(str(folder / "tokenizer.json"))
        # A plain install gets 1.x, which compiles first; transformers pins 0.x, which cannot.
        self._tokenizer = loaded.compile() if hasattr(loaded, "compile") else loaded
        self._folder = folder
        self.encode_often = cache(lambda text: tuple(self.encode(text)))

    def encode(self, text: str) -> list[int]:
        """Return the ids of a text."""
        text = text.encode(errors="replace").decode()  # a file's name need not be Unicode
        return list(self._tokenizer.encode(text, add_special_tokens=False).ids)

    def decode(self, ids: Sequence[int]) -> str:
        """Return the text of some ids."""
        return str(self._tokenizer.decode(list(ids)))

    def line_ends(self) -> frozenset[int]:
        """Return the ids of the special tokens, and of those that hold a line feed."""
        stored = json.loads((self._folder / "tokenizer.json").read_bytes())
        special = [token["id"] for token in stored["added_tokens"] if token["special"]]
        pieces = stored["model"]["vocab"].items()
        return frozenset([*special, *(n for piece, n in pieces if _LINE_FEED.search(piece))])

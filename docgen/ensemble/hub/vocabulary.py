"""The tokens in which a model writes. Models that share them can be fused token by token."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from typing import Any


class Vocabulary:
    """A tokenizer, the width of the model's softmax, and the tokens that end a sentence."""

    def __init__(self, tokenizer: Any, size: int, ends: Sequence[int]) -> None:
        """The first of `ends` is the one that training teaches."""
        self.tokenizer, self.size, self.ends = tokenizer, size, list(ends)
        unknown = tokenizer.unk_token_id  # GPT-2 can spell anything, and names its end token
        self.unknown: int | None = None if unknown in self.ends else unknown
        self._special = frozenset(tokenizer.all_special_ids)
        self._count = len(tokenizer)

    @classmethod
    def of(cls, tokenizer: Any, config: Any, generation: Any) -> "Vocabulary":
        """Build a checkpoint's vocabulary. A causal model's sentence also ends with its line."""
        stops = generation.eos_token_id
        ends = [tokenizer.eos_token_id, *(stops if isinstance(stops, list) else [stops])]
        if not config.is_encoder_decoder:
            pieces = tokenizer.batch_decode([[token] for token in range(len(tokenizer))])
            ends += [token for token, piece in enumerate(pieces) if "\n" in piece]
        size = config.get_text_config(decoder=True).vocab_size
        return cls(tokenizer, size, [end for end in dict.fromkeys(ends) if end is not None])

    @cached_property
    def identity(self) -> str:
        """A digest that is equal where every id means the same."""
        entries = sorted(self.tokenizer.get_vocab().items())
        return hashlib.sha256(repr((self.size, self.ends, entries)).encode()).hexdigest()

    def encode(self, text: str) -> list[int]:
        """Return the tokens of a text, in which something like `</s>` is only text."""
        ids = self.tokenizer.encode(text, add_special_tokens=False)
        return [token for token in ids if token == self.unknown or token not in self._special]

    def sentence(self, text: str) -> list[int]:
        """Return the tokens that a model would write for a text, with the one that ends it."""
        return [*self.encode(text), self.ends[0]]

    def decode(self, ids: Sequence[int]) -> str:
        """Return the first line that some tokens spell."""
        known = [token for token in ids if token < self._count and token not in self._special]
        text: str = self.tokenizer.decode(known, clean_up_tokenization_spaces=False)
        return text.partition("\n")[0].strip()

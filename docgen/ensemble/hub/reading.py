"""A method as the tokens that a hub model reads, in the form that its family was trained on."""

import re
from typing import Any

from docgen.comments.words import split
from docgen.ensemble.hub.vocabulary import Vocabulary
from docgen.source.dataflow import tokens_of

_CHARACTERS_PER_TOKEN = 12  # at most, near enough; the rest of a long method is never tokenised
_IDENTIFIER = re.compile(r"[^\W\d]\w*")
_STAND_INS = str.maketrans(
    {"{": "(", "}": ")", "<": " lt ", "\\": "/", "^": " xor ", "~": " not ", "`": ""}
)
_REQUEST = "Say in one short sentence what this {language} method does.\n\n{code}"
_COMPLETION = '{code}\n\nWhat this {language} method does, in one sentence:\n"'
_CODE = "\0"  # marks the place of the code in a prompt


class Reader:
    """Cuts a method to `limit` tokens, and puts around it what the model expects."""

    def __init__(self, vocabulary: Vocabulary, config: Any, limit: int) -> None:
        """Work out the model's habits from its tokenizer and its architecture."""
        self._vocabulary = vocabulary
        self._is_plbart = config.model_type == "plbart"
        self._is_causal = not config.is_encoder_decoder
        self._knows_only_prose = vocabulary.unknown in vocabulary.encode("{ }")
        self._frames = {language: self._frame(language) for language in ("python", "java")}
        room = getattr(config, "max_position_embeddings", None) or 1 << 20
        frame = max(len(before) + len(after) for before, after in self._frames.values())
        self._limit = min(limit, max(room - frame - 64 * self._is_causal, room // 4))

    def __call__(self, language: str, code: str) -> list[int]:
        """Return the model's input for a method."""
        before, after = self._frames[language]
        ids = self._vocabulary.encode(self._text(language, code))
        return before + ids[: self._limit] + after

    def _text(self, language: str, code: str) -> str:
        if self._is_plbart:  # its summarisers were tuned on CodeSearchNet's tokens
            code = " ".join(tokens_of(language, code, self._limit))
        if not self._is_causal:
            code = " ".join(code.split())
        code = code[: self._limit * _CHARACTERS_PER_TOKEN]
        if self._knows_only_prose and not self._is_plbart:
            # T5 has no braces, and would spell `getUserName` nearly letter by letter.
            words = _IDENTIFIER.sub(lambda name: " ".join(split(name[0])), code)
            return words.translate(_STAND_INS)
        return code

    def _frame(self, language: str) -> tuple[list[int], list[int]]:
        tokenizer = self._vocabulary.tokenizer
        if self._is_plbart:
            return [], [tokenizer.eos_token_id, tokenizer.convert_tokens_to_ids(f"__{language}__")]
        opening, closing = special_frame(tokenizer)
        if not self._is_causal:
            return opening, closing
        fields = {"language": language.capitalize(), "code": _CODE}
        prompt = _COMPLETION.format(**fields)
        if tokenizer.chat_template:
            turn = [{"role": "user", "content": _REQUEST.format(**fields)}]
            prompt = tokenizer.apply_chat_template(turn, tokenize=False, add_generation_prompt=True)
            opening = []  # the template has its own
        before, after = (tokenizer.encode(t, add_special_tokens=False) for t in prompt.split(_CODE))
        return opening + before, after


def special_frame(tokenizer: Any) -> tuple[list[int], list[int]]:
    """Return the special tokens that a tokenizer puts before and after a text."""
    framed, bare = tokenizer.encode("a"), tokenizer.encode("a", add_special_tokens=False)
    start = framed.index(bare[0])
    return framed[:start], framed[start + len(bare) :]

"""transformers' encoder-decoders and causal models as writers."""

import inspect
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
import transformers
from torch import Tensor

from docgen.ensemble.hub import checkpoint
from docgen.ensemble.hub.reading import Reader, special_frame
from docgen.ensemble.hub.vocabulary import Vocabulary
from docgen.ensemble.hub.writer import Cursor, Writer, on_device, padded
from docgen.errors import DocgenError

CODE_TOKENS = 256
# The key in config.json under which a tuned model keeps how much code it learned to read.
_LIMIT_KEY = "docgen_code_tokens"
_ENCODERS = frozenset({"bert", "roberta", "xlm-roberta", "electra"})  # with causal classes too


class HubWriter(Writer):
    """A checkpoint of transformers, loaded."""

    def __init__(self, folder: Path, code_tokens: int | None = None) -> None:
        """Load the checkpoint in a folder, on the CPU and ready to write."""
        super().__init__()
        config = checkpoint.read_config(folder)
        generation = checkpoint.read_generation_config(folder, config)
        self.model: Any = checkpoint.read_model(folder, config, _architecture(config, folder))
        self.model.generation_config = generation
        self.vocabulary = Vocabulary.of(checkpoint.read_tokenizer(folder), config, generation)
        self._limit = code_tokens or getattr(config, _LIMIT_KEY, CODE_TOKENS)
        self.read = Reader(self.vocabulary, config, self._limit)
        self.start = _start(self.vocabulary.tokenizer, config, generation, folder)
        self.keywords = frozenset(inspect.signature(self.model.forward).parameters)
        # transformers renamed it within version 5.
        self.cache_name = "cache" if "cache" in self.keywords else "past_key_values"
        self.eval()

    def save(self, folder: Path) -> None:
        """Write a checkpoint that transformers itself can load."""
        setattr(self.model.config, _LIMIT_KEY, self._limit)
        checkpoint.write(folder, self.vocabulary.tokenizer, self.model)

    def open(self, sources: Sequence[list[int]], copies: int = 1) -> Cursor:
        """Encode some methods, and begin `copies` sentences for each."""
        kind = _EncoderDecoder if self.start else _Causal
        ids = on_device(padded(sources, -1, 8, left=kind is _Causal), self.device)
        filler = self.vocabulary.tokenizer.pad_token_id or 0
        return kind(self, ids.masked_fill(ids < 0, filler), (ids >= 0).long(), copies)

    def attention(self, source: list[int], target: Sequence[int]) -> tuple[list[str], Tensor]:
        """Return a source's tokens, and the attention [target, source] of the last layer."""
        read, written = source, [*self.start, *target[:-1]]
        inputs = {"input_ids": read, "decoder_input_ids": written}
        inputs = inputs if self.start else {"input_ids": read + written}
        tensors = {name: torch.tensor([ids], device=self.device) for name, ids in inputs.items()}
        with _showing_attention(self.model):
            output = self.model(**tensors, output_attentions=True, use_cache=False)
        heads = (output.cross_attentions if self.start else output.attentions)[-1][0]
        tokens = self.vocabulary.tokenizer.batch_decode([[token] for token in source])
        return [token.strip() for token in tokens], heads.mean(0)[-len(target) :, : len(source)]


def _architecture(config: Any, folder: Path) -> Any:
    classes = transformers.MODEL_FOR_CAUSAL_LM_MAPPING
    if config.is_encoder_decoder:
        classes = transformers.MODEL_FOR_SEQ_TO_SEQ_CAUSAL_LM_MAPPING
    if type(config) not in classes or (config.model_type in _ENCODERS and not config.is_decoder):
        raise DocgenError(
            f"the {config.model_type} model in {folder} cannot write text. "
            "`docgen model train graph --set base=MODEL` gives a RoBERTa encoder a decoder"
        )
    return classes[type(config)]


def _start(tokenizer: Any, config: Any, generation: Any, folder: Path) -> list[int]:
    """Return what an encoder-decoder's decoder reads before the first word."""
    if not config.is_encoder_decoder:
        return []
    if config.model_type == "plbart":  # its config names no start: that is the target's language
        return [tokenizer.convert_tokens_to_ids("__en_XX__")]
    first = generation.decoder_start_token_id
    if first is None and (first := generation.bos_token_id) is None:
        raise DocgenError(f"{folder}: its config.json needs a decoder_start_token_id")
    forced = generation.forced_bos_token_id
    return [first, *(special_frame(tokenizer)[0] if forced is None else [forced])]  # CodeT5's <s>


@contextmanager
def _showing_attention(model: Any) -> Iterator[None]:
    """Switch to plain attention for a while, since the fused kind keeps no weights."""
    configs = {id(part.config): part.config for part in model.modules() if hasattr(part, "config")}
    before = [(config, config._attn_implementation) for config in configs.values()]
    try:
        for config, _ in before:
            config._attn_implementation = "eager"
        yield
    finally:
        for config, implementation in before:
            config._attn_implementation = implementation


class _Cached:
    """Calls a model with the keys and values of its earlier calls."""

    def __init__(self, writer: HubWriter, mask: Tensor, copies: int) -> None:
        self._writer = writer
        self._mask = mask.repeat_interleave(copies, 0)
        self._cache: Any = None

    def _run(self, **inputs: Any) -> Tensor:
        model, name = self._writer.model, self._writer.cache_name
        inputs[name] = self._cache
        output = model(**inputs, attention_mask=self._mask, use_cache=not model.training)
        self._cache = output.get(name)
        logits: Tensor = output.logits
        return logits

    def keep(self, methods: Tensor, rows: Tensor) -> None:
        """Drop all but some methods."""
        self._cache.reorder_cache(rows)
        self._mask = self._mask[rows]


class _EncoderDecoder(_Cached):
    def __init__(self, writer: HubWriter, ids: Tensor, mask: Tensor, copies: int) -> None:
        super().__init__(writer, mask, copies)
        states = writer.model.get_encoder()(input_ids=ids, attention_mask=mask).last_hidden_state
        self._states = states.repeat_interleave(copies, 0) if copies > 1 else states

    def feed(self, tokens: Tensor) -> Tensor:
        """Append tokens, and return the logits after each."""
        start = self._writer.start if self._cache is None else []
        columns = [tokens.new_full((len(tokens), 1), token) for token in start]
        encoded = transformers.modeling_outputs.BaseModelOutput(last_hidden_state=self._states)
        ids = torch.cat([*columns, tokens], 1)
        logits = self._run(decoder_input_ids=ids, encoder_outputs=encoded)
        return logits[:, len(start) - 1 :] if len(start) > 1 else logits

    def reorder(self, rows: Tensor) -> None:
        """Move only the sentences' keys and values: those of the code are the same in each row."""
        self._cache.self_attention_cache.reorder_cache(rows)

    def keep(self, methods: Tensor, rows: Tensor) -> None:
        """Drop all but some methods."""
        super().keep(methods, rows)
        self._states = self._states[rows]


class _Causal(_Cached):
    def __init__(self, writer: HubWriter, ids: Tensor, mask: Tensor, copies: int) -> None:
        super().__init__(writer, mask, copies)
        self._prompt = ids.repeat_interleave(copies, 0)

    def feed(self, tokens: Tensor) -> Tensor:
        """Append tokens, and return the logits after each."""
        self._mask = torch.cat([self._mask, torch.ones_like(tokens)], 1)
        wanted = tokens.size(1) + (self._cache is None)
        ids = torch.cat([self._prompt, tokens], 1) if self._cache is None else tokens
        positions = (self._mask.cumsum(1) - 1).clamp(min=0)[:, -ids.size(1) :]
        extras = {"position_ids": positions, "logits_to_keep": wanted}
        known = {name: value for name, value in extras.items() if name in self._writer.keywords}
        return self._run(input_ids=ids, **known)[:, -wanted:]

    def reorder(self, rows: Tensor) -> None:
        """Let each row go on from another row of the same method."""
        self._cache.reorder_cache(rows)

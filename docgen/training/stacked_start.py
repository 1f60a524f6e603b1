"""A head start for the new decoder, from the weights of its encoder."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, chain
from typing import Any

import numpy as np
import torch

from docgen.ensemble.stacked.decoder import COPY_FORMS
from docgen.ensemble.stacked.graph import GraphWriter


@torch.no_grad()
def warm_start(writer: GraphWriter, targets: Iterable[Sequence[int]]) -> None:
    """Give the decoder the encoder's layers and words, and the tokens' frequencies as its bias."""
    decoder: Any = writer.decoder
    embeddings = writer.encoder.embeddings
    for ours, theirs in zip(decoder.layers, writer.encoder.encoder.layer, strict=False):
        ours.start_from(theirs)
    decoder.norm.load_state_dict(embeddings.LayerNorm.state_dict())
    positions = embeddings.position_embeddings.weight[writer.encoder.config.pad_token_id + 1 :]
    count = min(len(positions), len(decoder.positions.weight))
    decoder.positions.weight.zero_()[:count] = (
        positions[:count] + embeddings.token_type_embeddings.weight[0]
    )
    words = embeddings.word_embeddings.weight
    decoder.start.copy_(words[writer.read.tokenizer.cls_token_id])
    spellings = _spellings(writer)
    starts = torch.tensor([0, *accumulate(map(len, spellings[:-1]))])
    pieces = torch.tensor(list(chain.from_iterable(spellings)))
    decoder.tokens.weight.copy_(torch.nn.functional.embedding_bag(pieces, words, starts))
    copies = _copies(writer)[: len(decoder.words)]
    decoder.words[: len(copies)] = torch.tensor(copies)
    seen = np.bincount(list(chain.from_iterable(targets)), minlength=writer.vocabulary.size) + 1
    decoder.bias.copy_(torch.from_numpy(np.log(seen / seen.mean())))


def _spellings(writer: GraphWriter) -> list[list[int]]:
    """Spell each of the partner's tokens in the encoder's pieces."""
    vocabulary, own = writer.vocabulary, writer.read.tokenizer
    partner = vocabulary.tokenizer
    # Only after another token does a decoded token show whether it starts a word.
    before = vocabulary.encode("a")
    tokens = [[*before, token] for token in range(min(len(partner), vocabulary.size))]
    lead, *texts = partner.batch_decode([before, *tokens], clean_up_tokenization_spaces=False)
    spellings = [writer.read.pieces(text.removeprefix(lead)) for text in texts]
    spellings += [[]] * (vocabulary.size - len(spellings))
    spellings[vocabulary.ends[0]] = [own.sep_token_id]
    return [pieces or [own.unk_token_id] for pieces in spellings]


def _copies(writer: GraphWriter) -> list[list[int]]:
    """Return for each of the encoder's pieces the partner's tokens that begin it as a word."""
    own, partner = writer.read.tokenizer, writer.vocabulary.tokenizer
    texts = [text.strip() for text in own.batch_decode([[piece] for piece in range(len(own))])]
    words = sorted({form(text) for text in texts if text.isalnum() for form in COPY_FORMS})
    # A capital starts the sentence, and so has no space before it.
    spaced = [word if word[0].isupper() else f" {word}" for word in words]
    encoded = partner(spaced, add_special_tokens=False)["input_ids"]
    first = {word: ids[0] for word, ids in zip(words, encoded, strict=True) if ids}
    return [[first.get(form(text), -1) for form in COPY_FORMS] for text in texts]

"""Tables with a vector for each word of code, from which the encoder's embedding starts."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from safetensors import SafetensorError, safe_open
from torch import Tensor
from torch.nn.functional import embedding_bag

from docgen.ensemble.hub.files import locate, weight_files
from docgen.ensemble.hub.writer import by_length
from docgen.ensemble.lamner.batches import device_of, padded
from docgen.ensemble.lamner.tagger import Tagger
from docgen.ensemble.lamner.vocabulary import PAD, Vocabulary
from docgen.ensemble.loading import Progress
from docgen.errors import DocgenError
from docgen.training.lamner.examples import Corpus, Example

# Every table gets this standard deviation, so that variants differ in knowledge and not in scale.
SPREAD = 0.3

_OCCURRENCES = 3  # of each word in the sample, where the corpus has that many
_BATCH = 256
_EMBEDDINGS = re.compile(r"\b(?:word_embeddings|tok_embeddings|embed_tokens|shared)\.weight$")


@torch.no_grad()
def learnt_tables(tagger: Tagger, corpus: Corpus) -> dict[str, Tensor]:
    """Average each word's semantic and syntactic vectors over its places in a sample."""
    sample, device = covering(corpus.train, len(corpus.code_words)), device_of(tagger)
    sums = torch.zeros(len(corpus.code_words), 2 * tagger.lstm.input_size, device=device)
    for numbers in by_length([len(example.code.text) for example in sample], _BATCH):
        vectors = torch.cat(tagger.vectors([sample[n].code for n in numbers]), -1)
        words = padded([sample[n].source for n in numbers], device)
        sums.index_add_(0, words.flatten(), vectors.flatten(0, 1))
    sums[PAD] = 0
    counts = np.bincount(np.concatenate([e.source for e in sample]), minlength=len(sums))
    semantic, syntactic = (sums.cpu() / torch.from_numpy(counts).clamp_min(1)[:, None]).chunk(2, 1)
    return {"semantic": _standardised(semantic), "syntactic": _standardised(syntactic)}


def covering(examples: Sequence[Example], words: int) -> list[Example]:
    """Pick the examples that hold a word which those picked before them hold too seldom."""
    seen, sample = np.zeros(words, np.int32), []
    for example in examples:
        if seen[example.source].min() < _OCCURRENCES:
            seen[example.source] += 1
            sample.append(example)
    return sample


def encoder_table(base: str, vocabulary: Vocabulary, progress: Progress) -> Tensor:
    """Give each word the mean of a pretrained encoder's embeddings of its pieces."""
    from docgen.ensemble.hub import checkpoint  # transformers takes seconds to import

    folder = locate(base, progress=progress)
    tokenizer = checkpoint.read_tokenizer(folder)
    embeddings = _input_embeddings(folder)
    # With a space, as a word inside a text.
    pieces = tokenizer([f" {word}" for word in vocabulary.words], add_special_tokens=False)
    starts = torch.tensor([0, *map(len, pieces["input_ids"][:-1])]).cumsum(0)
    flat = torch.tensor(list(chain.from_iterable(pieces["input_ids"])))
    return _standardised(embedding_bag(flat, embeddings, starts, mode="mean"))


def random_table(words: int, width: int, seed: int) -> Tensor:
    """Return a table that knows nothing, as a control."""
    return SPREAD * torch.randn(words, width, generator=torch.Generator().manual_seed(seed))


def _input_embeddings(folder: Path) -> Tensor:
    """Read that one matrix, and spare building the model."""
    for file in filter(Path.is_file, weight_files(folder)):
        with suppress(SafetensorError), safe_open(file, "pt") as stored:
            for name in filter(_EMBEDDINGS.search, stored.keys()):
                embeddings: Tensor = stored.get_tensor(name)
                return embeddings.float()
    raise DocgenError(
        f"{folder} has no readable model.safetensors with word embeddings: "
        "give `--set base=` an encoder such as FacebookAI/roberta-base"
    )


def _standardised(table: Tensor) -> Tensor:
    centred = table - table.mean(0)
    return SPREAD * centred / centred.std()

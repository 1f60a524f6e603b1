"""A data set's rows, tokenised on every core and numbered."""

import random
import zlib
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docgen.ensemble.lamner.tokens import Code, read_code
from docgen.ensemble.lamner.vocabulary import END, START, Vocabulary, summary_words
from docgen.errors import DocgenError
from docgen.training.lamner.recipe import Recipe
from docgen.training.rows import Row
from docgen.workspace.parallel import map_files

_VALID_ROWS = 2000


class Example(NamedTuple):
    """A method and its summary."""

    code: Code
    source: NDArray[np.int32]  # the numbers of the code's words
    target: list[int]  # those of the summary's, from START to END


class Corpus(NamedTuple):
    """All that the stages learn from."""

    train: list[Example]  # shuffled, so that its start is a sample
    valid: list[Example]
    valid_rows: Sequence[Row]
    code_words: Vocabulary
    summary_words: Vocabulary
    digest: int  # tells this data from other data


def prepare(train: Sequence[Row], valid: Sequence[Row], recipe: Recipe, seed: int) -> Corpus:
    """Tokenise the rows, and build both vocabularies from the training rows alone."""
    if not train:
        raise DocgenError("there are no examples to train on; build a larger data set")
    valid = valid[:_VALID_ROWS]
    rows = [*random.Random(seed).sample(train, len(train)), *valid]
    tokenised = list(map_files(_tokenised, rows))
    learnt = tokenised[: len(train)]
    in_code = Counter(chain.from_iterable(code.words for code, _ in learnt))
    in_summaries = Counter(chain.from_iterable(words for _, words in learnt))
    sources = Vocabulary.commonest(in_code, recipe.code_words, recipe.least_count)
    targets = Vocabulary.commonest(in_summaries, recipe.summary_words, recipe.least_count)
    examples = [
        Example(
            code, np.array(sources.encode(code.words), np.int32), [START, *targets.encode(w), END]
        )
        for code, w in tokenised
    ]
    digest = 0
    for row, (code, _) in zip(rows, tokenised, strict=True):
        digest = zlib.crc32(code.text + row.summary.encode(errors="replace"), digest)
    return Corpus(examples[: len(train)], examples[len(train) :], valid, sources, targets, digest)


def _tokenised(row: Row) -> tuple[Code, list[str]]:
    return read_code(row.language, row.code), summary_words(row.summary)

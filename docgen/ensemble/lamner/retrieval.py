"""Rencos (Zhang and others, 2020): the two training methods that most resemble a new one."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, normalize

from docgen.ensemble.lamner.batches import Numbers, padded
from docgen.ensemble.lamner.tokens import TAGS

_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75  # BM25's k1 and b, as Lucene sets them


class Library(nn.Module):
    """The training methods, end to end, with the encoder's vector of each."""

    words: Tensor
    tags: Tensor
    lengths: Tensor
    vectors: Tensor

    def __init__(self, words: Tensor, tags: Tensor, lengths: Tensor, vectors: Tensor) -> None:
        """Keep the tensors, under the names by which they are stored."""
        super().__init__()
        kept = {"words": words, "tags": tags, "lengths": lengths, "vectors": vectors}
        for name, tensor in kept.items():
            self.register_buffer(name, tensor)

    @classmethod
    def of(cls, codes: Sequence[Numbers], tags: Sequence[bytes], vectors: Tensor) -> "Library":
        """Gather methods, given as their words' numbers, their tags and their pooled readings."""
        return cls(*_end_to_end(codes, tags), normalize(vectors.float()).half().cpu())


class Retriever:
    """Finds a syntactic neighbour by BM25, and a semantic one by the cosine of the vectors."""

    def __init__(self, library: Library, code_words: int, device: torch.device) -> None:
        """Index a library whose words are numbered below `code_words`."""
        lengths = library.lengths.cpu()
        self._codes = np.split(library.words.cpu().numpy(), lengths.cumsum(0)[:-1].numpy())
        self._vectors = library.vectors.to(device).float()
        self._size = code_words + TAGS**3
        lengths = lengths.to(device)
        methods, self._terms, counts = self._counted(
            library.words.to(device), library.tags.to(device), lengths
        )
        holders = self._terms.bincount(minlength=self._size)[self._terms]
        rarity = ((len(lengths) - holders + 0.5) / (holders + 0.5)).log1p()
        relative = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths[methods] / lengths.float().mean()
        self._weights = rarity * counts / (counts + _SATURATION * relative)
        self._offsets = torch.searchsorted(methods, torch.arange(len(lengths), device=device))

    def neighbours(
        self, codes: Sequence[Numbers], tags: Sequence[bytes], vectors: Tensor
    ) -> tuple[list[Numbers], list[Numbers]]:
        """Return each method's syntactic neighbour, and its semantic one."""
        device = self._vectors.device
        methods, terms, _ = self._counted(*(t.to(device) for t in _end_to_end(codes, tags)))
        asked = torch.zeros(self._size, len(codes), device=device)
        asked[terms, methods] = 1
        scores = embedding_bag(
            self._terms, asked, self._offsets, mode="sum", per_sample_weights=self._weights
        )
        cosines = self._vectors @ vectors.float().T  # but for a factor that all of a column share
        return (
            [self._codes[n] for n in scores.argmax(0).tolist()],
            [self._codes[n] for n in cosines.argmax(0).tolist()],
        )

    def _counted(
        self, words: Tensor, tags: Tensor, lengths: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        """Count each method's terms: its words, and for its syntax each run of three tags."""
        methods = torch.repeat_interleave(lengths)
        tags = tags.long()
        runs = (tags[:-2] * TAGS + tags[1:-1]) * TAGS + tags[2:]
        runs = (methods[2:] * self._size + runs)[methods[2:] == methods[:-2]]
        pairs = torch.cat([runs, methods * self._size + TAGS**3 + words])
        pairs, counts = torch.unique(pairs, return_counts=True)
        return pairs // self._size, pairs % self._size, counts


def similarity(first: Sequence[Numbers], second: Sequence[Numbers]) -> Tensor:
    """Return 1 - edit distance / longer length for each pair of methods, on the CPU."""
    cpu = torch.device("cpu")
    left, right = padded(first, cpu), padded(second, cpu)
    lengths = torch.tensor([list(map(len, first)), list(map(len, second))])
    ramp = torch.arange(right.shape[1] + 1)
    row = ramp.expand(len(right), -1)
    for done, word in enumerate(left.T, 1):
        cheapest = torch.minimum(row[:, :-1] + (right != word[:, None]), row[:, 1:] + 1)
        # Insertions run along the row, which a running minimum covers at once.
        following = (torch.cat([row[:, :1] + 1, cheapest], 1) - ramp).cummin(1).values + ramp
        row = torch.where(lengths[0, :, None] >= done, following, row)
    return 1 - row.gather(1, lengths[1, :, None])[:, 0] / lengths.amax(0)


def _end_to_end(codes: Sequence[Numbers], tags: Sequence[bytes]) -> tuple[Tensor, Tensor, Tensor]:
    return (
        torch.from_numpy(np.concatenate(list(codes)).astype(np.int32)),
        torch.frombuffer(bytearray().join(tags), dtype=torch.uint8),
        torch.tensor(list(map(len, codes))),
    )

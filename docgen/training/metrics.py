"""Scores of a system's summaries against the developers' own, with intervals. Needs no extra."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from docgen.training import metrics_rows as rows

_RESAMPLES = 1000
_SHARED = f"refs:1|case:lower|tok:punctuation+underscore|ci:95-bootstrap-{_RESAMPLES}|version:1"
_METHODS = {
    "smoothed_bleu": "codexglue|order:4|smooth:add-one-from-2|mean-of-rows",
    **{f"bleu_{n}": f"corpus|order:{n}|smooth:none" for n in rows.ORDERS},
    "rouge_l": "coco|beta:1.2|mean-of-rows",
    "meteor": "nltk|match:exact+porter|synonyms:none|alpha:0.9|beta:3|gamma:0.5|mean-of-rows",
    "cider": "coco-cider-d|sigma:6|idf:scored-references|scale:0-10",
}
# How each score is computed. Figures are comparable only where their signatures are the same.
SIGNATURES = {metric: f"{method}|{_SHARED}" for metric, method in _METHODS.items()}

_Table = NDArray[np.float64]


class Estimate(NamedTuple):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float


def score(references: Sequence[str], outputs: Sequence[str]) -> dict[str, Estimate]:
    """Return every metric of `SIGNATURES`: CIDEr from 0 to 10, the others from 0 to 100."""
    means = _resampled_means(_statistics(references, outputs))
    smoothed, rouge, meteor, cider, wanted = means[:, :5].T  # each [1 + resamples]
    right, total = means[:, 5:9], means[:, 9:]  # each [1 + resamples, order]
    tiny = np.finfo(float).tiny
    brevity = np.exp(1 - np.maximum(1, wanted / np.maximum(total[:, 0], 1e-9)))
    products = np.cumprod(right / np.maximum(total, tiny), axis=1)
    bleus = brevity[:, None] * products ** (1 / np.array(rows.ORDERS))
    figures = [100 * smoothed, *(100 * bleus.T), 100 * rouge, 100 * meteor, cider]
    return dict(zip(SIGNATURES, map(_estimate, figures), strict=True))


def paired_difference(
    references: Sequence[str], first: Sequence[str], second: Sequence[str]
) -> Estimate:
    """Return by how much smoothed BLEU `first` leads `second` on the same rows."""
    rivals = zip(references, first, second, strict=True)
    leads = [[_row_bleu(r, a) - _row_bleu(r, b)] for r, a, b in rivals]
    return _estimate(100 * _resampled_means(np.array(leads))[:, 0])


def mean_bleu(references: Sequence[str], outputs: Sequence[str]) -> float:
    """Return the smoothed BLEU alone, from 0 to 100, quickly enough to tune by."""
    return 100 * sum(map(_row_bleu, references, outputs)) / len(references)


@lru_cache(maxsize=1 << 16)
def _row_bleu(reference: str, output: str) -> float:
    return rows.smoothed_bleu(rows.tokens(reference), rows.tokens(output))


def _statistics(references: Sequence[str], outputs: Sequence[str]) -> _Table:
    """Return a line for each row, from whose means all the scores follow."""
    wanted, given = list(map(rows.tokens, references)), list(map(rows.tokens, outputs))
    stems = rows.porter_stems(token for sentence in (*wanted, *given) for token in sentence)
    cider = rows.Cider(wanted)
    table = []
    for pair in zip(wanted, given, strict=True):
        right, total = rows.matches(*pair)
        own = (
            rows.smoothed_bleu(*pair),
            rows.rouge_l(*pair),
            rows.meteor(*pair, stems),
            cider(*pair),
        )
        table.append([*own, len(pair[0]), *right, *total])
    return np.array(table, dtype=float)


def _resampled_means(table: _Table) -> _Table:
    """Return the means of the columns, and under them those of each bootstrap sample."""
    chance, size = np.random.default_rng(0), len(table)
    draws = (
        np.bincount(chance.integers(size, size=size), minlength=size) for _ in range(_RESAMPLES)
    )
    return np.array([table.mean(axis=0), *(times @ table / size for times in draws)])


def _estimate(figures: _Table) -> Estimate:
    return Estimate(float(figures[0]), *map(float, np.percentile(figures[1:], [2.5, 97.5])))

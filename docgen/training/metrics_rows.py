"""What each metric makes of one output and its one reference, both as tokens."""

import math
import re
import sqlite3
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from itertools import pairwise

ORDERS = (1, 2, 3, 4)

Tokens = tuple[str, ...]

_TOKEN = re.compile(r"[^\W_]+|\S")


def tokens(text: str) -> Tokens:
    """Lower the case, and split off each punctuation mark and underscore."""
    return tuple(_TOKEN.findall(unicodedata.normalize("NFC", text).lower()))


def ngrams(sentence: Tokens, order: int) -> Counter[Tokens]:
    """Count the runs of `order` tokens."""
    return Counter(sentence[start : start + order] for start in range(len(sentence) - order + 1))


def matches(reference: Tokens, output: Tokens) -> tuple[list[int], list[int]]:
    """Return for each order how many of the output's n-grams are right, and how many it has."""
    right = [(ngrams(output, n) & ngrams(reference, n)).total() for n in ORDERS]
    return right, [max(len(output) - n + 1, 0) for n in ORDERS]


def smoothed_bleu(reference: Tokens, output: Tokens) -> float:
    """Return CodeXGLUE's sentence BLEU-4, with Lin and Och's smoothing, from 0 to 1."""
    right, total = matches(reference, output)
    if not right[0]:
        return 0.0
    precisions = [
        (r + (n > 1)) / (t + (n > 1)) for n, r, t in zip(ORDERS, right, total, strict=True)
    ]
    brevity = min(0, 1 - (len(reference) + 1) / (len(output) + 1))
    return math.exp(brevity + sum(map(math.log, precisions)) / len(ORDERS))


def rouge_l(reference: Tokens, output: Tokens, beta: float = 1.2) -> float:
    """Return the F-measure of the longest common subsequence, weighted as in coco-caption."""
    longest = [0] * (len(reference) + 1)
    for token in output:
        above = longest.copy()
        for at, other in enumerate(reference):
            longest[at + 1] = above[at] + 1 if token == other else max(above[at + 1], longest[at])
    common = longest[-1]
    return common and (1 + beta**2) * common / (len(output) + beta**2 * len(reference))


def porter_stems(words: Iterable[str]) -> dict[str, str]:
    """Map English words to their stems, by the Porter stemmer that SQLite carries."""
    english = sorted({word for word in words if word.isascii() and word.isalpha()})
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute("CREATE VIRTUAL TABLE words USING fts5(word, tokenize = 'porter ascii')")
        database.execute("CREATE VIRTUAL TABLE stems USING fts5vocab(words, instance)")
        database.executemany("INSERT INTO words(rowid, word) VALUES (?, ?)", enumerate(english))
        return {english[n]: stem for n, stem in database.execute("SELECT doc, term FROM stems")}


def meteor(reference: Tokens, output: Tokens, stems: Mapping[str, str]) -> float:
    """Return NLTK's METEOR without its WordNet stage: exact matches, then those of stems."""
    aligned: dict[int, int] = {}  # from a place in the output to one in the reference
    for forms in ({}, stems):
        taken, free = set(aligned.values()), defaultdict(list)
        for at, token in enumerate(reference):
            if at not in taken:
                free[forms.get(token, token)].append(at)
        for at in reversed(range(len(output))):
            if at not in aligned and (places := free[forms.get(output[at], output[at])]):
                aligned[at] = places.pop()
    if not aligned:
        return 0.0
    chunks = 1 + sum(b != (a[0] + 1, a[1] + 1) for a, b in pairwise(sorted(aligned.items())))
    f_mean = len(aligned) / (0.9 * len(reference) + 0.1 * len(output))
    return f_mean * (1 - 0.5 * (chunks / len(aligned)) ** 3)


class Cider:
    """CIDEr-D as coco-caption computes it, from 0 to 10. Rare n-grams count for more."""

    def __init__(self, references: Sequence[Tokens]) -> None:
        """Learn from all the references how common each n-gram is."""
        self._rows = len(references)
        self._rows_with = Counter(gram for r in references for n in ORDERS for gram in ngrams(r, n))

    def __call__(self, reference: Tokens, output: Tokens, sigma: float = 6) -> float:
        """Score one output."""
        similarity = 0.0
        for order in ORDERS:
            wanted, given = self._weighted(reference, order), self._weighted(output, order)
            shared = sum(min(given.get(gram, 0), w) * w for gram, w in wanted.items())
            if shared:
                similarity += shared / math.hypot(*wanted.values()) / math.hypot(*given.values())
        penalty = math.exp(-((len(output) - len(reference)) ** 2) / (2 * sigma**2))
        return 10 * penalty * similarity / len(ORDERS)

    def _weighted(self, sentence: Tokens, order: int) -> dict[Tokens, float]:
        return {
            gram: count * math.log(self._rows / self._rows_with.get(gram, 1))
            for gram, count in ngrams(sentence, order).items()
        }

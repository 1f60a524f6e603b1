"""Building a data set: cleaned, without copies, split by project and shuffled."""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from docgen.ensemble.loading import Progress
from docgen.errors import DocgenError
from docgen.training.dataset_cleaning import fingerprint, flaw
from docgen.training.dataset_sources import Found, Source, gather
from docgen.training.rows import SPLITS, Row

_SHARES = {"train": 0.8, "valid": 0.1, "test": 0.1}
_CLAIM = ("test", "valid", "train", "")  # of copies, the one in the earliest of these stays
# What stays together in a split: the first of these of which there are enough.
_UNITS: dict[str, Callable[[Found], Hashable]] = {
    "project": lambda found: found.row.project or found.row,
    "file": lambda found: (found.row.project, found.file),
    "row": lambda found: found.row,
}


class DataSet(NamedTuple):
    """The rows of each split, and an account of the rest."""

    splits: dict[str, list[Row]]
    dropped: Counter[str]  # by reason
    unit: str  # by which the open rows were split; "" if every row had its split named


def build(
    sources: Sequence[Source], caps: Mapping[str, int | None], seed: int, progress: Progress
) -> DataSet:
    """Make a data set. `caps` gives the most rows that a split may have."""
    chance, dropped = random.Random(seed), Counter[str]()
    kept = _distinct(gather(sources, dropped, progress), dropped)
    if not kept:
        reasons = "".join(f"; {reason}: {count:,}" for reason, count in dropped.most_common())
        raise DocgenError(f"found no documented method to learn from{reasons}. Name more sources")
    splits, unit = _split(kept, chance)
    for split, rows in splits.items():
        splits[split] = _evenly(rows, caps.get(split), chance)
        dropped["over the cap"] += len(rows) - len(splits[split])
    return DataSet(splits, +dropped, unit)


def _distinct(everything: Iterable[Found], dropped: Counter[str]) -> list[Found]:
    kept: dict[bytes, Found] = {}
    for found in everything:
        if reason := flaw(found.row):
            dropped[reason] += 1
            continue
        key = fingerprint(found.row)
        dropped["a copy"] += key in kept
        kept[key] = min(kept.get(key, found), found, key=lambda f: _CLAIM.index(f.split))
    return list(kept.values())


def _split(kept: Sequence[Found], chance: random.Random) -> tuple[dict[str, list[Row]], str]:
    """Deal the open rows to training and to the splits for which no source was named."""
    splits: dict[str, list[Row]] = {split: [] for split in SPLITS}
    homes = {f.row.project: f.split for f in kept if f.split and f.row.project}
    undecided = []
    for found in kept:
        if split := found.split or homes.get(found.row.project):
            splits[split].append(found.row)
        else:
            undecided.append(found)
    if not undecided:
        return splits, ""
    wanting = [split for split in SPLITS if split == "train" or not splits[split]]
    unit, groups = _groups(undecided, len(wanting), chance)
    for left, group in zip(range(len(groups), 0, -1), groups, strict=True):
        empty = [split for split in wanting if not splits[split]]
        choices = empty if left <= len(empty) else wanting
        neediest = max(choices, key=lambda s: _SHARES[s] * len(kept) - len(splits[s]))
        splits[neediest] += group
    return splits, unit if any(found.row.project for found in undecided) else "row"


def _groups(
    rows: Sequence[Found], least: int, chance: random.Random
) -> tuple[str, list[list[Row]]]:
    """Return a unit that gives `least` groups, and the groups, from the largest down."""
    enough = (unit for unit, key in _UNITS.items() if len(set(map(key, rows))) >= least)
    unit = next(enough, "row")
    groups = defaultdict(list)
    for found in rows:
        groups[_UNITS[unit](found)].append(found.row)
    return unit, sorted(chance.sample(list(groups.values()), len(groups)), key=len, reverse=True)


def _evenly(rows: Sequence[Row], cap: int | None, chance: random.Random) -> list[Row]:
    """Shuffle. Under a cap, the projects take turns to give a row."""
    turns: Counter[str] = Counter()

    def turn(row: Row) -> int:
        turns[row.project] += 1
        return turns[row.project]

    drawn = sorted(chance.sample(rows, len(rows)), key=turn)[:cap]
    return chance.sample(drawn, len(drawn))

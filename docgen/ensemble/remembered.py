"""A member whose candidates come from the cache, and which is loaded only when that misses."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cache as once
from pathlib import Path

from docgen import __version__
from docgen.ensemble import cache
from docgen.ensemble.presets import TorchMember
from docgen.ensemble.records import Candidate, Member, Subject
from docgen.resources import cache_dir


class Remembered:
    """Wraps a member that reads a method's own code, and not its neighbours."""

    def __init__(self, entry: TorchMember, load: Callable[[], Member]) -> None:
        """Take the preset's entry, which with the files that it names decides every answer."""
        files = sorted({*(cache_dir() / "trained").rglob("*"), *_named(entry.table, entry.folder)})
        states = [(str(f), f.stat().st_size, f.stat().st_mtime_ns) for f in files if f.is_file()]
        self._identity = cache.key_of(__version__, entry.kind, entry.table, states)
        self._load = once(load)

    def propose(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Return the member's candidates for each subject."""
        keys = [cache.key_of(self._identity, s.language, s.kind, s.name, s.code) for s in subjects]
        known = cache.recall(keys)
        if missing := {k: s for k, s in zip(keys, subjects, strict=True) if k not in known}:
            proposed = self._load().propose(list(missing.values()))
            fresh = {k: json.dumps(row).encode() for k, row in zip(missing, proposed, strict=True)}
            cache.keep(fresh)
            known |= fresh
        return [[Candidate(*fields) for fields in json.loads(known[key])] for key in keys]


def _named(value: object, folder: Path) -> Iterator[Path]:
    """Yield what any text in a table names as a file or a folder, and what such a folder holds."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _named(item, folder)
    elif isinstance(value, str) and value:
        yield folder / value
        yield from (folder / value).glob("*")

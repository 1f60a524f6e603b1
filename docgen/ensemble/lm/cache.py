"""What a model wrote before, so that `--diff` and then the real run generate only once."""

import hashlib
import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

Prompt = tuple[int, ...]


class Continuation(NamedTuple):
    """What the model wrote after a prompt and a cue."""

    ids: list[int]
    log_probabilities: list[float]


class GenerationCache:
    """A table beside the prepared model. It holds hashes of the prompts, never the code."""

    def __init__(self, folder: Path) -> None:
        """Use the table in a prepared model's folder."""
        self._file = folder / "generated.sqlite"

    def get(self, prompts: Sequence[Prompt]) -> dict[Prompt, list[Continuation]]:
        """Return the continuations of those prompts that are stored."""
        found = {}
        with self._database() as database:
            for prompt in prompts:
                for (stored,) in database.execute(
                    "SELECT value FROM generated WHERE key = ?", [_key(prompt)]
                ):
                    found[prompt] = [Continuation(*fork) for fork in json.loads(stored)]
        return found

    def put(self, written: Mapping[Prompt, list[Continuation]]) -> None:
        """Store continuations."""
        rows = [(_key(prompt), json.dumps(forks)) for prompt, forks in written.items()]
        with self._database() as database:
            database.executemany("REPLACE INTO generated VALUES (?, ?)", rows)

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        """Open a transaction. A cache that fails never fails the run."""
        with closing(self._connect()) as database:
            try:
                with database:
                    yield database
            except sqlite3.OperationalError:  # full, locked or read-only
                pass
            except (sqlite3.DatabaseError, ValueError):  # damaged
                self._file.unlink(missing_ok=True)

    def _connect(self) -> sqlite3.Connection:
        try:
            database = sqlite3.connect(self._file)
            database.execute("CREATE TABLE IF NOT EXISTS generated (key BLOB PRIMARY KEY, value)")
        except sqlite3.OperationalError:
            return sqlite3.connect(":memory:")
        except sqlite3.DatabaseError:
            database.close()
            self._file.unlink(missing_ok=True)
            return self._connect()
        return database


def _key(prompt: Prompt) -> bytes:
    return hashlib.sha256(repr(prompt).encode()).digest()

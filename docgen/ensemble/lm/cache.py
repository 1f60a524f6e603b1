"""What a model wrote before, so that `--diff` and then the real run generate only once."""

import hashlib
import json
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from itertools import chain

from docgen.ensemble.lm.tasks import Continuation, Engine, Fork, Task
from docgen.resources import cache_dir


class CachedEngine:
    """Keeps each fork's result. The table holds hashes of the prompts, never the code."""

    def __init__(self, model: str, load: Callable[[], Engine]) -> None:
        """Wrap the engine of a model, which is loaded only once something is missing."""
        self._model, self._load = model, cache(load)
        self._file = cache_dir() / "generated.sqlite"

    def run(self, tasks: Sequence[Task]) -> list[list[Continuation]]:
        """Return the continuation of every fork of every task, in order."""
        keys = [[self._key(task, fork) for fork in task.forks] for task in tasks]
        known = {}
        with self._database() as database:
            for key in chain(*keys):
                for (stored,) in database.execute(
                    "SELECT value FROM generated WHERE key = ?", [key]
                ):
                    known[key] = Continuation(*json.loads(stored))
        missing = [
            task._replace(forks=forks)
            for task, row in zip(tasks, keys, strict=True)
            if (
                forks := tuple(
                    f for f, key in zip(task.forks, row, strict=True) if key not in known
                )
            )
        ]
        if missing:
            fresh = {
                self._key(task, fork): result
                for task, results in zip(missing, self._load().run(missing), strict=True)
                for fork, result in zip(task.forks, results, strict=True)
            }
            with self._database() as database:
                rows = [(key, json.dumps(result)) for key, result in fresh.items()]
                database.executemany("REPLACE INTO generated VALUES (?, ?)", rows)
            known |= fresh
        return [[known[key] for key in row] for row in keys]

    def _key(self, task: Task, fork: Fork) -> bytes:
        return hashlib.sha256(repr((self._model, task.prompt, *fork)).encode()).digest()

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
            self._file.parent.mkdir(parents=True, exist_ok=True)
            database = sqlite3.connect(self._file)
            database.execute("CREATE TABLE IF NOT EXISTS generated (key BLOB PRIMARY KEY, value)")
        except (OSError, sqlite3.OperationalError):
            return sqlite3.connect(":memory:")
        except sqlite3.DatabaseError:
            database.close()
            self._file.unlink(missing_ok=True)
            return self._connect()
        return database

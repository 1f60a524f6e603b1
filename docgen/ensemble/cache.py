"""What members generated before, so that `--diff` and then the real run generate only once.

Keys are hashes, so the file holds no code. Any number of processes can share it. A cache that is
full, locked or read-only never fails a run, and one that is damaged is started anew.
"""

import hashlib
import sqlite3
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from docgen.resources import cache_dir

FORMAT = 2
MOST_ENTRIES = 2_000_000  # a method takes one for each of its sentences

_T = TypeVar("_T")
_CHUNK = 500  # keys in one query
_PATIENCE = 10  # seconds to wait for another process
_DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR
_TABLE = f"entries{FORMAT}"


def file() -> Path:
    """Return where the cache is."""
    return cache_dir() / "generated.sqlite"


def key_of(*parts: object) -> bytes:
    """Hash everything that a result depends on: strings, numbers and tuples of them."""
    return hashlib.blake2b(repr(parts).encode(), digest_size=12).digest()


def recall(keys: Sequence[bytes]) -> dict[bytes, bytes]:
    """Return the values that are stored, and intact, for some keys."""

    def read(database: sqlite3.Connection) -> list[tuple[bytes, bytes, bool]]:
        rows: list[tuple[bytes, bytes, int, bool]] = []
        for start in range(0, len(keys), _CHUNK):
            chunk = keys[start : start + _CHUNK]
            rows += database.execute(
                f"SELECT key, value, checksum, rowid < (SELECT max(rowid) FROM {_TABLE}) - ? "
                f"FROM {_TABLE} WHERE key IN ({','.join('?' * len(chunk))})",
                [MOST_ENTRIES // 2, *chunk],
            )
        return [(k, v, is_old) for k, v, checksum, is_old in rows if _checksum(k, v) == checksum]

    found = _transact(read) or []
    keep({key: value for key, value, is_old in found if is_old})  # what is in use stays young
    return {key: value for key, value, _ in found}


def keep(entries: Mapping[bytes, bytes]) -> None:
    """Store values, and drop the oldest if there are too many."""
    rows = [(key, value, _checksum(key, value)) for key, value in entries.items()]

    def write(database: sqlite3.Connection) -> None:
        database.executemany(f"REPLACE INTO {_TABLE} VALUES (?, ?, ?)", rows)
        newest = f"(SELECT max(rowid) FROM {_TABLE})"
        database.execute(f"DELETE FROM {_TABLE} WHERE rowid <= {newest} - ?", [MOST_ENTRIES])

    if rows:
        _transact(write)


def count() -> int:
    """Return the number of entries."""
    query = f"SELECT count(*) FROM {_TABLE}"
    return (file().exists() and _transact(lambda db: db.execute(query).fetchone()[0])) or 0


def clear() -> None:
    """Remove the cache. A run that is using it carries on with an empty one."""
    for suffix in ("-journal", ""):
        Path(f"{file()}{suffix}").unlink(missing_ok=True)


def _checksum(key: bytes, value: bytes) -> int:
    """SQLite does not notice damage within a row."""
    return zlib.crc32(key + value)


def _transact(action: Callable[[sqlite3.Connection], _T]) -> _T | None:
    """Connect for one action, so that no connection is open across a fork. None if it failed."""
    for _ in range(2):
        try:
            file().parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(file(), _PATIENCE)) as database, database:
                # The journal still guards against a kill; a power cut at worst damages a cache.
                database.execute("PRAGMA synchronous = OFF")
                database.execute(
                    f"CREATE TABLE IF NOT EXISTS {_TABLE} (key BLOB UNIQUE, value BLOB, checksum)"
                )
                return action(database)
        except OSError:
            break
        except (sqlite3.DatabaseError, TypeError, UnicodeError) as error:
            # An error without a code comes from a row that holds what was never stored.
            if getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF not in _DAMAGE:
                break
            with suppress(OSError):
                clear()
    return None

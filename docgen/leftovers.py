"""Scratch files and folders that a killed run left behind, told from those that are in use.

Whoever works on one holds a lock on it, which the system releases however the process ends.
"""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_BUILDING = ".building-"
_RANDOM = "[a-z0-9_]" * 8  # as `tempfile` makes it


def hold(descriptor: int) -> bool:
    """Mark a scratch file as in use until it is closed. False if another process has done so."""
    if sys.platform != "win32":  # there, an open file cannot be removed anyway
        import fcntl

        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:  # any other error means a file system without locks
            return not isinstance(error, BlockingIOError)
    return True


def sweep(folder: Path, prefix: str, suffix: str = "") -> None:
    """Remove a folder's scratch files and folders that nobody holds."""
    with suppress(OSError):
        for path in folder.glob(prefix + _RANDOM + suffix):
            with suppress(OSError), _held(path) as is_ours:
                if is_ours:
                    (shutil.rmtree if path.is_dir() else os.unlink)(path)


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    """Make a folder to build something in, and remove those that killed runs left beside it."""
    parent.mkdir(parents=True, exist_ok=True)
    sweep(parent, _BUILDING)
    with tempfile.TemporaryDirectory(prefix=_BUILDING, dir=parent) as name, _held(Path(name)):
        yield Path(name)


@contextmanager
def _held(path: Path) -> Iterator[bool]:
    if sys.platform == "win32":
        yield True
        return
    descriptor = os.open(path, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
    try:
        yield hold(descriptor)
    finally:
        os.close(descriptor)

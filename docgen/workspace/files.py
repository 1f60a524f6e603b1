"""Reading a source file, and replacing it in one step."""

import os
import stat
from pathlib import Path

from docgen.errors import FileProblem, explained

SIZE_LIMIT = 4 * 2**20
CHANGED = "it changed on disk during the run; run again"


def check_size(size: int) -> None:
    """Raise FileProblem for a file of more than `SIZE_LIMIT` bytes."""
    if size > SIZE_LIMIT:
        raise FileProblem(f"over the size limit of {SIZE_LIMIT >> 20} MB; exclude or split it")


def read(path: Path) -> bytes:
    """Return a file's bytes, or raise FileProblem."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise FileProblem("not a regular file")
        check_size(status.st_size)
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except OSError as error:
        raise FileProblem(f"cannot read it: {explained(error)}") from error


def check_writable(path: Path) -> None:
    """Raise FileProblem for a read-only file, even if the user is root."""
    if not path.exists():
        raise FileProblem(CHANGED)
    if not os.access(path, os.W_OK) or not path.stat().st_mode & 0o222:
        raise FileProblem("read-only; make it writable and run again")


def replace(path: Path, expected: bytes, content: bytes) -> None:
    """Save `content` atomically, keeping the file's mode, owner and symbolic links to it.

    Raises:
        FileProblem: If it is read-only, cannot be written, or no longer holds `expected`.
    """
    from docgen.workspace import saving

    def check() -> None:
        if path.read_bytes() != expected:
            raise FileProblem(CHANGED)

    path = path.resolve()
    try:
        check_writable(path)
        saving.save(path, content, check)
    except OSError as error:
        raise FileProblem(f"cannot write it: {explained(error)}") from error

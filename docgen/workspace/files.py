"""Reading a source file, and replacing it in one step."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from docgen.errors import FileProblem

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
        return path.read_bytes()
    except OSError as error:
        raise FileProblem(f"cannot read it: {error.strerror}") from error


def check_writable(path: Path) -> None:
    """Raise FileProblem for a read-only file, even if the user is root."""
    if not os.access(path, os.W_OK) or not path.stat().st_mode & 0o222:
        raise FileProblem("read-only; make it writable and run again")


def replace(path: Path, expected: bytes, content: bytes) -> None:
    """Save `content` atomically, keeping the file's mode, owner and the links to it.

    Raises:
        FileProblem: If it is read-only, cannot be written, or no longer holds `expected`.
    """
    import shutil
    import tempfile

    path = path.resolve()
    try:
        check_writable(path)
        descriptor, temporary = tempfile.mkstemp(".tmp", ".docgen-", path.parent)
        try:
            with open(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(descriptor)
            if hasattr(os, "chown"):
                with suppress(PermissionError):
                    os.chown(temporary, path.stat().st_uid, path.stat().st_gid)
            shutil.copystat(path, temporary)
            os.utime(temporary)
            if path.read_bytes() != expected:
                raise FileProblem(CHANGED)
            os.replace(temporary, path)
        finally:
            Path(temporary).unlink(missing_ok=True)
    except OSError as error:
        raise FileProblem(f"cannot write it: {error.strerror}") from error

"""Putting new content in a file's place, so that no kill leaves half a file or a stray one."""

import os
import shutil
import tempfile
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from docgen import leftovers

_PREFIX, _SUFFIX = ".docgen-", ".tmp"


def save(path: Path, content: bytes, check: Callable[[], None]) -> None:
    """Replace a file in one step, unless `check` raises at the last moment."""
    if not _save_unnamed(path, content, check):
        _save_named(path, content, check)


def tidy(root: Path, paths: Iterable[str]) -> None:
    """Remove what killed runs left where they were saving these files."""
    folders = {root / folder for folder in {path.rpartition("/")[0] for path in paths}}
    for stage in {stage for folder in folders for stage in _stages(folder)}:
        leftovers.sweep(stage, _PREFIX, _SUFFIX)


def _stages(folder: Path) -> list[Path]:
    """Return where new content may have a name for a moment: best outside the work tree."""
    above = (parent / ".git" for parent in (folder, *folder.parents))
    git = next(filter(os.path.isdir, above), None)
    return [git, folder] if git else [folder]


def _save_unnamed(path: Path, content: bytes, check: Callable[[], None]) -> bool:
    """Write to a file without a name, which dies with the process. False if the system has none."""
    try:
        descriptor = os.open(path.parent, os.O_WRONLY | os.O_TMPFILE, 0o600)
    except (AttributeError, OSError):
        return False
    with open(descriptor, "wb") as file:
        if not os.path.exists(handle := f"/proc/self/fd/{descriptor}"):
            return False
        stages = _stages(path.parent)
        _fill(file, handle, content, path)
        check()
        for stage in stages:  # only a file with a name can be renamed over another
            name = stage / f"{_PREFIX}{os.urandom(4).hex()}{_SUFFIX}"
            with suppress(OSError):
                os.link(handle, name, src_dir_fd=descriptor)  # with which it follows `handle`
                try:
                    os.replace(name, path)
                    return True
                finally:
                    name.unlink(missing_ok=True)
    return False


def _save_named(path: Path, content: bytes, check: Callable[[], None]) -> None:
    descriptor, name = tempfile.mkstemp(_SUFFIX, _PREFIX, path.parent)
    try:
        with open(descriptor, "wb") as file:
            _fill(file, name, content, path)
            check()
        os.replace(name, path)  # Windows cannot rename an open file
    finally:
        Path(name).unlink(missing_ok=True)


def _fill(file: BinaryIO, name: str, content: bytes, original: Path) -> None:
    """Write the content through to the disk, with the original's owner, mode and attributes."""
    leftovers.hold(file.fileno())
    file.write(content)
    file.flush()
    os.fsync(file.fileno())
    if hasattr(os, "chown"):
        with suppress(PermissionError):
            os.chown(name, original.stat().st_uid, original.stat().st_gid)
    shutil.copystat(original, name)
    os.utime(name)

"""The two sides of an edit: commits, the index or the work tree."""

from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from docgen.errors import FileProblem
from docgen.source.languages import load
from docgen.workspace import files, git
from docgen.workspace.kinds import language_of

INDEX, WORK_TREE = "--cached", "--untracked"  # as git grep names them


class FileEdit(NamedTuple):
    """A source file before and after an edit. A path is "" on a side that lacks the file."""

    old_path: str
    old_raw: bytes
    path: str
    raw: bytes | FileProblem


class Revision(NamedTuple):
    """A state of a repository's files."""

    root: Path
    name: str  # a commit, INDEX or WORK_TREE

    def holding(self, words: Iterable[str]) -> list[str]:
        """Return the source files in which any of the words stands."""
        return git.holding(self.root, words, self.name)

    def read(self, paths: Sequence[str]) -> list[bytes | FileProblem]:
        """Return the bytes of each file, or why they cannot be had."""
        if self.name == WORK_TREE:
            return [_from_disk(self.root / path) for path in paths]
        prefix = ":0" if self.name == INDEX else self.name
        return git.blobs(self.root, [f"{prefix}:{path}" for path in paths])

    def edits_since(self, base: str, meanwhile: git.Chore = None) -> list[FileEdit]:
        """Return the source files that differ from a commit. For the index, "" stands for HEAD."""
        sides = {INDEX: (INDEX, base), WORK_TREE: (base,)}.get(self.name, (base, self.name))
        listed = git.differences(self.root, *filter(None, sides), meanwhile=meanwhile)
        if self.name == WORK_TREE:
            listed += [git.Difference("", "", path, "") for path in git.untracked(self.root)]
        changed = [
            found._replace(old_path=_source(found.old_path), path=_source(found.path))
            for found in listed
            if language_of(found.path) or language_of(found.old_path)
        ]
        names = [found.old_blob for found in changed if found.old_path]
        if self.name != WORK_TREE:
            names += [found.blob for found in changed if found.path]
        loading = partial(load, {language_of(found.path or found.old_path) for found in changed})
        blobs = dict(zip(names, git.blobs(self.root, names, loading), strict=True))
        return [self._edit(found, blobs) for found in changed]

    def _edit(self, found: git.Difference, blobs: dict[str, bytes | FileProblem]) -> FileEdit:
        raw = blobs.get(found.blob, b"")
        if found.path and self.name == WORK_TREE:
            raw = _from_disk(self.root / found.path)
        old = blobs.get(found.old_blob)
        if found.old_path and isinstance(old, bytes):
            return FileEdit(found.old_path, old, found.path, raw)
        return FileEdit("", b"", found.path, raw)


def _source(path: str) -> str:
    return path if language_of(path) else ""


def _from_disk(path: Path) -> bytes | FileProblem:
    try:
        return b"" if path.is_symlink() else files.read(path)
    except FileProblem as problem:
        return problem

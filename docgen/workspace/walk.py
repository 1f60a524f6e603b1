"""Which files a command works on."""

import os
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from docgen import settings
from docgen.errors import DocgenError
from docgen.workspace import git
from docgen.workspace.kinds import is_foreign, language_of

_PROJECT_FILES = (*settings.FILES, "setup.py", "pom.xml", "build.gradle", "build.gradle.kts")


class Workspace:
    """The project around the paths that a user named. Its paths are relative to `root`."""

    def __init__(self, paths: Sequence[str]) -> None:
        """Find the root and the settings for `paths`, or for the working folder if none."""
        self.named = [_existing(path) for path in paths or ["."]]
        start = Path(os.path.commonpath([p if p.is_dir() else p.parent for p in self.named]))
        top = git.top_level(start)
        project = top or _project_folder(start)
        self.in_git = top is not None
        self.root = project or start
        self._is_project = project is not None
        self.settings = settings.load(start, self.root)
        self._shown_root = os.path.relpath(self.root)

    def shown(self, path: str) -> str:
        """Return a path as reports give it: relative to the working folder."""
        if self._shown_root != ".":
            path = os.path.relpath(self.root / path).replace(os.sep, "/")
        return path

    def relative(self, path: Path) -> str:
        """Return the workspace's name for a file under its root."""
        return path.relative_to(self.root).as_posix()

    @cached_property
    def selected(self) -> list[str]:
        """The source files that were named, or that lie in a named folder."""
        found: set[str] = set()
        for path in self.named:
            if path == self.root:
                found.update(self._under_root)
            elif path.is_dir():
                found.update(self._sources(path))
            elif language_of(path.name):
                found.add(self.relative(path))
        return sorted(path for path in found if not self.settings.excludes(path))

    @cached_property
    def everything(self) -> list[str]:
        """The selected files and the rest of the project, whose classes and comments count too."""
        if self._is_project:
            around = self._under_root
        else:  # a loose file may lie in a home folder: look no further than its neighbours
            beside = (file for p in self.named if p.is_file() for file in p.parent.iterdir())
            around = [self.relative(file) for file in beside if language_of(file.name)]
        return sorted({*self.selected, *(p for p in around if not self.settings.excludes(p))})

    def changed_since(self, ref: str) -> dict[str, bytes | None]:
        """Map the selected files that changed since `ref` to their old bytes; None if new."""
        if not self.in_git:
            raise DocgenError(f"--since needs a git repository, and {self.root} is not in one")
        base = git.branch_point(self.root, ref)
        origins = dict.fromkeys(git.untracked(self.root)) | git.changes(self.root, base)
        changed = [path for path in self.selected if path in origins]
        known = [path for path in changed if origins[path]]
        old = git.blobs(self.root, [f"{base}:{origins[path]}" for path in known])
        return dict.fromkeys(changed) | dict(zip(known, old, strict=True))

    @cached_property
    def _under_root(self) -> list[str]:
        return self._sources(self.root)

    def _sources(self, folder: Path) -> list[str]:
        """List a folder. A link counts as its target, and only if that is in the project."""
        prefix = "" if folder == self.root else f"{self.relative(folder)}/"
        names = _tracked(folder) if self.in_git else None
        found = []
        for name in _walked(folder) if names is None else names:
            file = f"{folder}/{name}"
            if os.path.islink(file):
                target = Path(os.path.realpath(file))
                if (
                    target.is_relative_to(self.root)
                    and language_of(target.name)
                    and target.is_file()
                ):
                    found += [path for path in [self.relative(target)] if not is_foreign(path)]
            elif os.path.isfile(file):
                found.append(prefix + name)
        return found


def _existing(path: str) -> Path:
    if not os.path.exists(path):
        raise DocgenError(f"{path}: no such file or folder")
    return Path(path).resolve()


def _project_folder(start: Path) -> Path | None:
    """Outside git, find the nearest folder with a build file, or else the outermost package."""
    upwards = (start, *start.parents)
    for folder in upwards:
        if any((folder / name).is_file() for name in _PROJECT_FILES):
            return folder
    packages = 0
    while (upwards[packages] / "__init__.py").is_file() and packages + 1 < len(upwards):
        packages += 1
    return upwards[packages - 1] if packages else None


def _tracked(folder: Path) -> list[str] | None:
    """List what git sees in a folder; None if it sees nothing, as in an ignored one."""
    listed = git.listed(folder)
    names = [name for name in listed if language_of(name) and not is_foreign(name)]
    markers = [name for name in listed if name.endswith("/pyvenv.cfg")]
    environments = tuple(name.removesuffix("pyvenv.cfg") for name in markers)
    foreign = git.marked_foreign(folder, names) if names else set()
    kept = [name for name in names if name not in foreign and not name.startswith(environments)]
    return kept if listed or (folder / ".git").exists() else None


def _walked(folder: Path) -> Iterator[str]:
    for parent, folders, files in os.walk(folder):
        prefix = Path(parent).relative_to(folder).as_posix().removeprefix(".") + "/"
        prefix = prefix.lstrip("/")
        if prefix and "pyvenv.cfg" in files:
            folders.clear()
        elif prefix and ".git" in (*folders, *files) and git.top_level(Path(parent)):
            folders.clear()
            yield from (prefix + name for name in _tracked(Path(parent)) or ())
        else:
            folders[:] = [name for name in folders if not is_foreign(f"{prefix}{name}/")]
            yield from (prefix + n for n in files if language_of(n) and not is_foreign(prefix + n))

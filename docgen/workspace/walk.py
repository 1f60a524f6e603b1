"""Which files a command works on."""

import os
import stat
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import accumulate, filterfalse, takewhile
from pathlib import Path

from docgen import settings
from docgen.errors import DocgenError, no_such_path
from docgen.workspace import git
from docgen.workspace.kinds import is_foreign, language_of

_PROJECT_FILES = (*settings.FILES, "setup.py", "pom.xml", "build.gradle", "build.gradle.kts")
_Entry = tuple[str, bool]  # a file's name within a folder, and whether it is a link


class Workspace:
    """The project around the paths that a user named. Its paths are relative to `root`."""

    def __init__(self, paths: Sequence[str]) -> None:
        """Find the root and the settings for `paths`, or for the working folder if none."""
        self.named = [_existing(path) for path in paths or ["."]]
        start = Path(os.path.commonpath([p if p.is_dir() else p.parent for p in self.named]))
        top = git.top_level(start)
        project = top or _project_folder(start)
        package = None if project else _outermost_package(start)
        self.in_git = top is not None
        self.root = project or (package.parent if package else start)
        self._project = project or package
        self.settings = settings.load(start, self.root)
        top_settings = settings.load(self.root, self.root) if self.settings.folder else None
        self._nested: dict[str, tuple[settings.Settings, ...]] = {
            "": (top_settings or self.settings,)
        }
        self._shown_root = _from_here(self.root)

    def shown(self, path: str) -> str:
        """Return a path as reports give it: relative to the working folder."""
        if self._shown_root == ".":
            return path
        if os.path.basename(self._shown_root) == "..":  # the file may lie on the way up
            return _from_here(self.root / path)
        return f"{self._shown_root}/{path}"

    def relative(self, path: Path) -> str:
        """Return the workspace's name for a file under its root."""
        return path.relative_to(self.root).as_posix()

    @property
    def name(self) -> str:
        """What to call the project: the name of its folder."""
        return (self._project or self.root).name

    def excludes(self, path: str) -> bool:
        """Tell whether the settings of any folder above a file exclude it."""
        return any(found.excludes(path) for found in self._settings_above(path))

    def _settings_above(self, path: str) -> tuple[settings.Settings, ...]:
        folder = path.rpartition("/")[0]
        if folder not in self._nested:
            own = settings.in_folder(f"{self.root}/{folder}", f"{folder}/")
            self._nested[folder] = self._settings_above(folder) + ((own,) if own else ())
        return self._nested[folder]

    def holds_sources(self, named: Path) -> bool:
        """Tell whether one of the named paths led to any of the selected files."""
        prefix = "" if named == self.root else self.relative(named) + "/" * named.is_dir()
        at = bisect_left(self.selected, prefix)
        return at < len(self.selected) and self.selected[at].startswith(prefix)

    @cached_property
    def selected(self) -> list[str]:
        """The source files that were named, or that lie in a named folder."""
        found: set[str] = set()
        for path in self.named:
            if path == self._project:
                found.update(self._in_project)
            elif path.is_dir():
                found.update(self._sources(path))
            elif language_of(path.name):
                found.add(self.relative(path))
        return sorted(path for path in found if not self.excludes(path))

    @cached_property
    def everything(self) -> list[str]:
        """The selected files and the rest of the project, whose classes and comments count too."""
        if self._project:
            around = self._in_project
        else:  # a loose file may lie in a home folder: look no further than its neighbours
            beside = (file for p in self.named if p.is_file() for file in p.parent.iterdir())
            around = [self.relative(file) for file in beside if language_of(file.name)]
        others = set(around).difference(self.selected)
        return sorted([*self.selected, *filterfalse(self.excludes, others)])

    def changed_since(self, ref: str) -> dict[str, bytes | None]:
        """Map the selected files that changed since `ref` to their old bytes; None if new."""
        if not self.in_git:
            from docgen.workspace.outside_git import no_repository

            raise no_repository(self.root, "--since needs a git repository; leave it out")
        base = git.branch_point(self.root, ref)
        origins = dict.fromkeys(git.untracked(self.root), "")
        origins |= {found.path: found.old_path for found in git.differences(self.root, base)}
        changed = [path for path in self.selected if path in origins]
        known = [path for path in changed if origins[path]]
        blobs = git.blobs(self.root, [f"{base}:{origins[path]}" for path in known])
        old = (blob if isinstance(blob, bytes) else None for blob in blobs)
        return dict.fromkeys(changed) | dict(zip(known, old, strict=True))

    @cached_property
    def _in_project(self) -> list[str]:
        return self._sources(self._project or self.root)

    def _sources(self, folder: Path) -> list[str]:
        """List a folder. A link counts as its target, and only if that is in the project."""
        prefix = "" if folder == self.root else f"{self.relative(folder)}/"
        # A vendored or hidden folder counts when it is named, but not such places within it.
        context = "" if is_foreign(prefix) else prefix
        entries = _tracked(folder, context) if self.in_git else None
        found = []
        for name, is_link in _walked(folder, context) if entries is None else entries:
            if not is_link:
                found.append(prefix + name)
                continue
            target = Path(os.path.realpath(folder / name))
            if target.is_relative_to(self.root) and language_of(target.name) and target.is_file():
                found += [path for path in [self.relative(target)] if not is_foreign(path)]
        return found


def _existing(path: str) -> Path:
    if not os.path.exists(path):
        raise DocgenError(no_such_path(path))
    return Path(path).resolve()


def _from_here(path: Path) -> str:
    try:
        return os.path.relpath(path).replace(os.sep, "/")
    except ValueError:  # on another of Windows's drives
        return path.as_posix()


def _project_folder(start: Path) -> Path | None:
    """Outside git, find the nearest folder with a build file."""
    for folder in (start, *start.parents):
        if any((folder / name).is_file() for name in _PROJECT_FILES):
            return folder
    return None


def _outermost_package(start: Path) -> Path | None:
    packages = takewhile(lambda f: (f / "__init__.py").is_file(), (start, *start.parents))
    return next(reversed(list(packages)), None)


def _tracked(folder: Path, context: str) -> list[_Entry] | None:
    """List what git sees in a folder; None if it sees nothing, as in an ignored one."""
    listed = git.listed(folder)
    if not listed and not (folder / ".git").exists():
        return None
    markers = [name for name in listed if name.endswith("/pyvenv.cfg")]
    environments = tuple(name.removesuffix("pyvenv.cfg") for name in markers)
    names = [name for name in listed if _is_own_source(context + name)]
    foreign = git.marked_foreign(folder, names) if names else set()
    # Git still lists the files of a tracked folder that has become a link, beside the link itself.
    links = _folders_of(names).intersection(listed)
    passed_over = (*environments, *(f"{name}/" for name in links if (folder / name).is_symlink()))
    found = []
    for name in names:
        if name not in foreign and not name.startswith(passed_over):
            with suppress(FileNotFoundError, NotADirectoryError):  # deleted, or not checked out
                mode = os.lstat(f"{folder}/{name}").st_mode
                if stat.S_ISREG(mode) or stat.S_ISLNK(mode):
                    found.append((name, stat.S_ISLNK(mode)))
    return found


def _folders_of(names: list[str]) -> set[str]:
    nearest = {name.rpartition("/")[0] for name in names}
    return {folder for name in nearest for folder in accumulate(name.split("/"), "{}/{}".format)}


def _walked(folder: Path, context: str) -> Iterator[_Entry]:
    """List a folder without git, but for the repositories within it. Links to folders end it."""
    pending, top = [""], f"{folder}/"
    while pending:
        prefix = pending.pop()
        try:
            entries = {entry.name: entry for entry in os.scandir(top + prefix)}
        except PermissionError:  # another user's, as git too would pass it over
            continue
        if prefix and ("pyvenv.cfg" in entries or "conda-meta" in entries):
            continue
        if prefix and ".git" in entries and git.top_level(folder / prefix):
            inside = _tracked(folder / prefix, context + prefix) or ()
            yield from ((prefix + name, is_link) for name, is_link in inside)
            continue
        for name, entry in entries.items():
            if entry.is_dir(follow_symlinks=False):
                if not is_foreign(f"{context}{prefix}{name}/"):
                    pending.append(f"{prefix}{name}/")
            elif _is_own_source(context + prefix + name) and (
                entry.is_symlink() or entry.is_file()
            ):
                yield prefix + name, entry.is_symlink()


def _is_own_source(path: str) -> bool:
    return bool(language_of(path)) and not is_foreign(path)

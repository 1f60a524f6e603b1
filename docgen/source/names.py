"""Which file of a project a dotted name leads to, by each language's rules for imports."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docgen.source.records import Outline


class Found(NamedTuple):
    """A file, and a dotted name within it; "" for the file itself."""

    outline: Outline
    name: str


class Names:
    """An index of the modules and packages of a project."""

    def __init__(self, outlines: Sequence[Outline]) -> None:
        """Index each file under the names by which it can be imported."""
        self._modules: dict[tuple[str, str], list[Outline]] = defaultdict(list)
        self._defined: dict[str, set[str]] = {}
        self._found: dict[tuple[str, str, str], Found | None] = {}
        self._following: set[str] = set()
        packages = {o.path.rpartition("/")[0] for o in outlines if o.path.endswith("__init__.py")}
        self._root_is_a_package = "" in packages
        for outline in outlines:
            for name in _importable_as(outline, packages):
                self._modules[outline.language, name].append(outline)

    def find(self, user: Outline, dotted: str) -> Found | None:
        """Follow a name that `user` wrote, with its first part spelled out if it was imported."""
        if dotted.partition(".")[0] in self._defines(user):
            return Found(user, dotted)
        return self.find_elsewhere(user, dotted)

    def find_elsewhere(self, user: Outline, dotted: str) -> Found | None:
        """Follow a name that `user` does not define itself."""
        scopes = [target[:-1] for _, target in user.imports if target[-1] == "*"]
        if user.language == "java":
            scopes.insert(0, f"{user.module}." if user.module else "")
        for scope in ("", *scopes) if "." in dotted else scopes:
            if found := self._absolute(user, scope + dotted):
                return found
        # `import helpers` gives a name without a dot.
        return self._absolute(user, dotted) if (dotted, dotted) in user.imports else None

    def is_own(self, package: str) -> bool:
        """Tell whether a Python package or module of this name is part of the project."""
        return ("python", package) in self._modules

    def _absolute(self, user: Outline, dotted: str) -> Found | None:
        key = user.language, user.path.rpartition("/")[0], dotted
        if key not in self._found:
            found = self._search(user, dotted)
            if not found and self._root_is_a_package and user.language == "python":
                found = self._search(user, dotted.partition(".")[2], from_root=True)
            self._found[key] = found
        return self._found[key]

    def _search(self, user: Outline, dotted: str, from_root: bool = False) -> Found | None:
        module, rest = dotted, ""
        while module:
            files = self._modules.get((user.language, module), [])
            files = [file for file in files if file.module == module] if from_root else files
            if files:
                file = _nearest(files, user.path)
                if user.language == "java":
                    return Found(file, dotted.removeprefix(f"{file.module}."))
                return self._within(file, rest)
            module, _, last = module.rpartition(".")
            rest = f"{last}.{rest}" if rest else last
        return None

    def _within(self, file: Outline, name: str) -> Found | None:
        first = name.partition(".")[0]
        if first in ("", "*") or first in self._defines(file):
            return Found(file, name)
        # An import from a module that is not here, as a compiled one, leads back to its package.
        if file.path in self._following:
            return None
        self._following.add(file.path)
        found = self._imported(file, name)
        self._following.remove(file.path)
        return found

    def _imported(self, file: Outline, name: str) -> Found | None:
        first, dot, rest = name.partition(".")
        for bound, target in file.imports:
            if bound == first:
                return self._absolute(file, target + dot + rest)
        stars = (target[:-1] for _, target in file.imports if target[-1] == "*")
        exported = (self._absolute(file, star + name) for star in stars)
        return next(filter(None, exported), None)

    def _defines(self, outline: Outline) -> set[str]:
        if outline.path not in self._defined:
            names = {definition.name for definition in outline.classes}
            self._defined[outline.path] = names.union([method.name for method in outline.methods])
        return self._defined[outline.path]


def _importable_as(outline: Outline, packages: set[str]) -> Iterator[str]:
    """Any folder that is not a package may be on Python's path, such as `src`."""
    if outline.language == "java":
        prefix = f"{outline.module}." if outline.module else ""
        yield from (prefix + c.name for c in outline.classes if "." not in c.name)
        return
    yield outline.module
    parts = outline.path.removesuffix("/__init__.py").split("/")
    folder = ""
    for part in parts[:-1]:
        folder = f"{folder}/{part}" if folder else part
        if folder in packages:
            return
        yield outline.module[len(folder) + 1 :]


def _nearest(files: list[Outline], path: str) -> Outline:
    """Choose among files of one name, as in a repository with several services or versions."""
    folder = path
    while len(files) > 1 and folder:
        folder = folder.rpartition("/")[0]
        for file in files:
            if file.path.startswith(f"{folder}/"):
                return file
    return files[0]

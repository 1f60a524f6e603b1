"""What `speed.py` times on: repositories of randomly drawn files, and edits of those files."""

import random
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from docgen.errors import FileProblem
from docgen.source.languages import SourceFile, parse
from docgen.source.records import Method
from docgen.workspace.kinds import is_test, language_of
from docgen.workspace.walk import Workspace

_GIT = "git -c user.name=Benchmark -c user.email=benchmark@example.com -c gc.auto=0".split()


class Input(NamedTuple):
    """A repository with one commit. Its files lie in `src`."""

    language: str
    root: Path
    files: dict[str, Path]  # each path in it, and the original

    @property
    def size(self) -> int:
        """The bytes of all its files."""
        return sum(file.stat().st_size for file in self.files.values())

    def __str__(self) -> str:
        """Name it as the tables do."""
        count = f"{len(self.files):,} {self.language.title()} file{'s' * (len(self.files) > 1)}"
        return f"{count}, {self.size / 1e3:,.0f} kB"

    def git(self, *arguments: str) -> None:
        """Run git in it."""
        subprocess.run([*_GIT, *arguments], cwd=self.root, check=True, capture_output=True)

    def sources(self) -> Iterator[SourceFile]:
        """Parse its files, as far as they are asked for."""
        return _parsed(self.files)


def inputs(trees: Sequence[str], counts: Sequence[int], scratch: Path) -> Iterator[Input]:
    """Build a repository for each language and each count that the trees have the files for.

    Each holds the smaller ones. The very first file is one of median size.
    """
    pools: dict[str, list[tuple[str, Path]]] = {"python": [], "java": []}
    for number, workspace in enumerate(Workspace([tree]) for tree in trees):
        for path in (path for path in workspace.selected if not is_test(path)):
            pools[language_of(path)].append((f"src/p{number}/{path}", workspace.root / path))
    for language, pool in pools.items():
        random.Random(0).shuffle(pool)
        order = [*(_typical(pool) | dict(pool)).items()]
        for count in (count for count in counts if count <= len(order)):
            made = Input(language, scratch / f"{language}{count}", dict(order[:count]))
            for path, original in made.files.items():
                (made.root / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(original, made.root / path)
            for command in ("init", "add -A -f", "commit --no-verify -m Before"):
                made.git(*command.split())
            yield made


def _typical(pool: list[tuple[str, Path]]) -> dict[str, Path]:
    """Return the first file from the median size up that has work for every command."""
    larger = dict(sorted(pool, key=lambda item: item[1].stat().st_size)[len(pool) // 2 :])
    for source in _parsed(larger):
        public = [m for m in source.outline.methods if m.visibility == "public" and not m.exempt]
        if editable(source) and any(not m.doc and m.kind == "function" for m in public):
            return {source.outline.path: larger[source.outline.path]}
    return {}


def _parsed(files: dict[str, Path]) -> Iterator[SourceFile]:
    for path, original in files.items():
        with suppress(FileProblem):
            yield parse(path, original.read_bytes())


def editable(source: SourceFile) -> Method | None:
    """Return the first documented method that has a name of its own and a parameter."""
    named = (m for m in source.outline.methods if m.doc and m.kind in ("function", "method"))
    return next((m for m in named if not m.exempt and source.facts(m).parameters), None)


def with_parameter_renamed(source: SourceFile, method: Method) -> bytes:
    """Make an edit that can be judged within its file."""
    return _renamed(source, method, source.facts(method).parameters[0].name)


def with_method_renamed(source: SourceFile, method: Method) -> bytes:
    """Make an edit for which the other files must be searched."""
    return _renamed(source, method, method.simple_name)


def _renamed(source: SourceFile, method: Method, name: str) -> bytes:
    """Rename a word throughout a method, but not in its comment."""
    doc = range(method.doc.start, method.doc.end)

    def replacement(word: re.Match[bytes]) -> bytes:
        is_code = method.start <= word.start() < method.end and word.start() not in doc
        return word[0] + b"_2" * is_code

    return re.sub(rb"\b%b\b" % re.escape(name.encode()), replacement, source.text.data)

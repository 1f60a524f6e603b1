"""The files that an edit left alone, read only when a rule has a question about them."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from docgen.errors import FileProblem
from docgen.source.languages import parse
from docgen.source.records import Class
from docgen.stale.revisions import Revision
from docgen.stale.subjects import Subjects
from docgen.workspace.kinds import language_of


class Project:
    """A project after an edit. Without a revision it is only the files that it is given."""

    def __init__(self, known: Iterable[Subjects], revision: Revision | None = None) -> None:
        """Start from the files that are parsed already."""
        self._revision = revision
        self._parsed: dict[str, Subjects | None] = {file.outline.path: file for file in known}
        self._raw = {path: file.source.text.raw for path, file in self._parsed.items() if file}
        self._holding: dict[frozenset[str], list[str]] = {}
        self._classes: dict[tuple[str, str], list[tuple[Subjects, Class]]] = {}

    def expect(self, words: Iterable[str]) -> list[str]:
        """Find the files with any of the words. Later searches among these words need no git."""
        key = frozenset(words)
        if key not in self._holding:
            known = [self._holding.get(frozenset([word])) for word in key]
            if None in known:
                self._holding[key] = self._fetch(key)
                self._note_each(key)
            else:
                self._holding[key] = sorted({path for paths in known for path in paths or ()})
        return self._holding[key]

    def search(
        self, words: Iterable[str], language: str, wanted: Callable[[bytes], object]
    ) -> Iterator[Subjects]:
        """Yield the files that hold one of the words, if `wanted` accepts their bytes."""
        for path in self.expect(words):
            if language_of(path) == language and wanted(self._raw.get(path, b"")):
                if path not in self._parsed:
                    self._parsed[path] = None
                    with suppress(FileProblem):
                        self._parsed[path] = Subjects(parse(path, self._raw[path]))
                if file := self._parsed[path]:
                    yield file

    def _note_each(self, words: frozenset[str]) -> None:
        """Keep which files hold each word of a search, so that asking for one needs no other."""
        plain = {word.encode() for word in words if word.isascii() and word.isidentifier()}
        if len(plain) < 2:
            return
        places: dict[bytes, list[str]] = {word: [] for word in plain}
        for path in self._holding[words]:
            for word in plain.intersection(re.findall(rb"\w+", self._raw.get(path, b""))):
                places[word].append(path)
        self._holding |= {frozenset([word.decode()]): paths for word, paths in places.items()}

    def _fetch(self, words: frozenset[str]) -> list[str]:
        if not self._revision or not words:
            return list(self._raw) if words else []
        paths = self._revision.holding(words)
        unread = [path for path in paths if path not in self._raw]
        for path, raw in zip(unread, self._revision.read(unread), strict=True):
            if isinstance(raw, bytes):
                self._raw[path] = raw
        return paths

    def classes(self, dotted: str, user: Subjects) -> list[tuple[Subjects, Class]]:
        """Return the classes that a name may stand for in a file."""
        name = dotted.rpartition(".")[2]
        if name in user.classes and name == dotted:
            return [(user, user.classes[name])]
        if (key := (name, user.language)) not in self._classes:
            words = [f"{word} {name}" for word in ("class", "interface", "enum", "record")]
            declared = re.compile("|".join(rf"{re.escape(word)}\b" for word in words).encode())
            found = self.search(words, user.language, declared.search)
            self._classes[key] = [(f, f.classes[name]) for f in found if name in f.classes]
        return self._classes[key]

    def is_alias(self, name: str) -> bool:
        """Tell whether some Python module assigns a name, as it would an alias for a type."""
        assigned = re.compile(
            rb"(?m)^[ \t]*(?:type )?%b(?:: [\w.]+)? = " % re.escape(name.encode())
        )
        return name[:1].isupper() and any(self.search([name], "python", assigned.search))

    def ancestry(
        self, file: Subjects, child: Class
    ) -> tuple[list[tuple[Subjects, Class]], set[str]]:
        """Return a class and all that it may extend, and the names of bases from outside."""
        line, outside = [(file, child)], set()
        for holder, definition in line:
            for base in definition.bases:
                parents = [p for p in self.classes(base, holder) if p[1] is not definition]
                line += [parent for parent in parents if parent not in line]
                if not parents:
                    outside.add(base.rpartition(".")[2])
        return line, outside - {"object", "ABC", "Generic", "Protocol", "Serializable", "Cloneable"}

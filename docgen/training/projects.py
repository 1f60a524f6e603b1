"""A corpus project, parsed and remembered as `annotate` would see it."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from docgen.annotate.subjects import documented, example_of, subjects_of
from docgen.ensemble.memory import Memory
from docgen.ensemble.records import Example, Subject
from docgen.errors import FileProblem
from docgen.source.languages import SourceFile, parse
from docgen.source.records import Method
from docgen.training.corpus import Project, fetch
from docgen.workspace.kinds import is_foreign, is_test, language_of


class ParsedProject:
    """The methods of a project by their place, and its comments as a memory."""

    def __init__(self, project: Project, corpus: Path) -> None:
        """Fetch the project into `corpus` if it is not there, and read it."""
        self.project = project
        self._root = fetch(project, corpus)
        self.methods: dict[tuple[str, int], Method] = {}
        self.examples: list[Example] = []
        for source in self._sources():
            self.methods |= {(source.outline.path, m.line): m for m in source.outline.methods}
            self.examples += [example_of(source, *pair) for pair in documented(source)]
        self.memory = Memory(self.examples)

    def subject(self, path: str, line: int, *, warm: bool) -> Subject:
        """Return the method at a line, with the project's other comments in view if `warm`."""
        source = parse(path, (self._root / path).read_bytes())
        method = next(m for m in source.outline.methods if m.line == line)
        subject = next(subjects_of(source, [method], self.memory))
        return subject if warm else subject._replace(owner_summary="", neighbours=())

    def _sources(self) -> Iterator[SourceFile]:
        for file in sorted(self._root.rglob("*")):
            path = file.relative_to(self._root).as_posix()
            wanted = language_of(path) == self.project.language and file.is_file()
            if wanted and not is_test(path) and not is_foreign(path):
                with suppress(FileProblem):
                    source = parse(path, file.read_bytes())
                    if not source.outline.generated:
                        yield source

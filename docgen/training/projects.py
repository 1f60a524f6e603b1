"""A corpus project, parsed and remembered as `annotate` would see it."""

from functools import lru_cache
from pathlib import Path

from docgen.annotate.subjects import documented, example_of, subjects_of
from docgen.annotate.targets import Module, Target
from docgen.ensemble.memory import Memory
from docgen.ensemble.records import Example, Subject
from docgen.settings import Settings
from docgen.source.languages import SourceFile, parse
from docgen.source.policy import Policy
from docgen.source.survey import Problem, survey
from docgen.training.corpus import Project, fetch
from docgen.workspace.kinds import is_foreign, is_test, language_of


class ParsedProject:
    """The methods of a project by their place, and its comments as a memory."""

    def __init__(self, project: Project, corpus: Path) -> None:
        """Fetch the project into `corpus` if it is not there, and read it."""
        self.project = project
        self._root = fetch(project, corpus)
        names = sorted(f.relative_to(self._root).as_posix() for f in self._root.rglob("*"))
        paths = [
            n
            for n in names
            if language_of(n) == project.language and not is_test(n) and not is_foreign(n)
        ]
        results = survey(self._root, paths, _examples)
        surveyed = [r for r in results if not isinstance(r, Problem) and not r.outline.generated]
        self.outlines = {outline.path: outline for outline, _ in surveyed}
        self.methods = {(o.path, m.line): m for o in self.outlines.values() for m in o.methods}
        self.examples = [example for _, examples in surveyed for example in examples]
        self.summaries = {(e.path, e.line): e.summary for e in self.examples}
        self._parsed = lru_cache(1)(lambda path: parse(path, (self._root / path).read_bytes()))
        self.memory = Memory(self.examples)

    @property
    def targets(self) -> list[tuple[str, int]]:
        """The places of the methods that should have a comment, whether or not they do."""
        policy = Policy(list(self.outlines.values()), Settings())
        return [p for p, m in self.methods.items() if not policy.exemption(self.outlines[p[0]], m)]

    def subject(self, path: str, line: int, *, warm: bool) -> Subject:
        """Return what is defined at a line (0 for the module); `warm` shows the other comments."""
        source = self._parsed(path)
        outline = source.outline
        defined: list[Target] = [*outline.methods, *outline.classes, Module(outline.module, 0)]
        target = next(target for target in defined if target.line == line)
        subject = next(subjects_of(source, [target], self.memory))
        return subject if warm else subject.without_comments()


def _examples(source: SourceFile) -> list[Example]:
    return [example_of(source, *pair) for pair in documented(source)]

"""Candidates for judges to label, and the labelled rows that come back.

A row holds a method's place, whether the project's comments were in view, and its candidates,
each with the member's own signals and, once judged, a label. It holds no code.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from docgen.ensemble.records import Candidate, Subject
from docgen.source.records import Method
from docgen.training.corpus import projects
from docgen.training.projects import ParsedProject
from docgen.training.rows import records, write_records

FALSE, ONLY_THE_NAME, INFORMATIVE = "false", "name", "informative"

Row = dict[str, Any]


def read_rows(file: Path) -> list[Row]:
    """Read a file of rows."""
    return [row for _, row in records(file)]


def write_rows(file: Path, rows: Iterable[Row]) -> None:
    """Replace a file of rows."""
    write_records(file, rows)


def sample(project: ParsedProject, size: int, seed: int) -> list[Row]:
    """Draw targets as users bring them: mostly without a comment, and one for each name."""
    chance = random.Random(f"{project.project.name} {seed}")
    places = list(project.targets)
    chance.shuffle(places)
    by_name = {_name_of(project.methods[place]): place for place in places}
    bare = [place for place in by_name.values() if not project.methods[place].doc]
    documented = [place for place in by_name.values() if project.methods[place].doc]
    chosen = chance.sample(bare, min(len(bare), size * 3 // 4))
    chosen += chance.sample(documented, min(len(documented), size - len(chosen)))
    name = project.project.name
    return [
        {"project": name, "path": p, "line": n, "warm": chance.random() < 0.7} for p, n in chosen
    ]


def _name_of(method: Method) -> str:
    return method.name if method.kind == "constructor" else method.simple_name


def stored(candidate: Candidate) -> Row:
    """Return a candidate as a row holds it."""
    return candidate._asdict() | {"signals": {k: round(v, 3) for k, v in candidate.signals.items()}}


def candidate_of(row: Row) -> Candidate:
    """Return a stored candidate without its label."""
    return Candidate(*(row[name] for name in Candidate._fields))


def with_subjects(rows: list[Row], corpus: Path, role: str) -> Iterator[tuple[Row, Subject, str]]:
    """Look up each row's method, and its own summary, in the corpus projects of a role."""
    by_project = defaultdict(list)
    for row in rows:
        by_project[row["project"]].append(row)
    for project in projects(role):
        if project.name in by_project:
            parsed = ParsedProject(project, corpus)
            for row in sorted(by_project[project.name], key=lambda row: row["path"]):
                place = row["path"], row["line"]
                yield row, parsed.subject(*place, warm=row["warm"]), parsed.summaries.get(place, "")


def sample_containers(project: ParsedProject, size: int, seed: int) -> list[Row]:
    """Draw classes and Python modules, which `annotate` documents on request."""
    outlines = list(project.outlines.values())
    places = [(o.path, c.line) for o in outlines for c in o.classes if not c.exempt]
    places += [(o.path, 0) for o in outlines if o.language == "python" and o.methods]
    chosen = random.Random(seed).sample(places, size)
    return [
        {"project": project.project.name, "path": p, "line": n, "warm": True} for p, n in chosen
    ]

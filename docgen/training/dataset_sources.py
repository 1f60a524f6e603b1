"""Rows out of a repository or a data file."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from docgen.annotate.subjects import documented
from docgen.comments.read import read
from docgen.ensemble.loading import Progress
from docgen.errors import DocgenError
from docgen.source.languages import SourceFile, code_of
from docgen.source.survey import Problem, survey
from docgen.training.dataset_cleaning import plain
from docgen.training.dataset_files import Entry, data_files, entries
from docgen.training.rows import SPLITS, Row, split_file
from docgen.training.snippets import SUFFIXES, parse_snippet
from docgen.workspace.kinds import is_test, language_of
from docgen.workspace.parallel import map_files
from docgen.workspace.walk import Workspace

_WAVE = 4000  # rows parsed between two reports of progress
_SPLIT_IN_NAME = {"test": "test", "valid": "valid", "validation": "valid", "dev": "valid"}
_SPLIT_IN_NAME |= {"train": "train"}


class Source(NamedTuple):
    """A path that the user gave, and the split that they named for it, if any."""

    path: Path
    split: str = ""


class Found(NamedTuple):
    """A row, and what decides its split."""

    row: Row
    file: str  # that held the method, or "" if that is not known
    split: str  # "" while it is open


def gather(sources: Sequence[Source], dropped: Counter[str], progress: Progress) -> Iterator[Found]:
    """Read every source, and count in `dropped` what cannot be read."""
    names = Counter(path.name for path in {source.path.resolve() for source in sources})
    for source in sources:
        path = source.path
        if workspace := _repository(path):
            name = path.resolve().name
            progress(f"Reading {name}", 0, None)
            project = workspace.name if path.is_file() else name if names[name] == 1 else str(path)
            yield from _mined(workspace, project, source.split, dropped)
            continue
        files = data_files(path) if path.is_dir() else [path]
        if not files:
            raise DocgenError(
                f"{path} holds no Python or Java sources, and no data files; check the path"
            )
        for file in files:
            yield from _published(file, source.split or _split_of(file), dropped, progress)


def check_output(sources: Sequence[Source], folder: Path) -> None:
    """Refuse an output folder whose files would replace those that they were made from."""
    for file in (split_file(folder, split).resolve() for split in SPLITS):
        for path in (source.path for source in sources):
            is_within = file.is_file() and file.is_relative_to(path.resolve())
            if is_within and not _repository(path):
                raise DocgenError(
                    f"{file} is a source, and would be replaced: give another --output"
                )


def _repository(path: Path) -> Workspace | None:
    """Return the project at a path that holds Python or Java. Any other path is one of data."""
    workspace = Workspace([str(path)]) if path.is_dir() or language_of(path.name) else None
    return workspace if workspace and workspace.selected else None


def _mined(
    workspace: Workspace, project: str, split: str, dropped: Counter[str]
) -> Iterator[Found]:
    paths = [path for path in workspace.selected if not is_test(path)]
    for result in survey(workspace.root, paths, _rows):
        if isinstance(result, Problem):
            dropped["a file that cannot be read"] += 1
        elif not result.outline.generated:
            for row in result.extract:
                yield Found(row._replace(project=project), result.outline.path, split)


def _rows(source: SourceFile) -> list[Row]:
    language = source.outline.language
    return [
        Row(language, "", method.name, code_of(source, method), plain(comment.summary, language))
        for method, comment in documented(source)
    ]


def _split_of(file: Path) -> str:
    """Return the split that a published file's name gives it: `java_train_0.jsonl.gz`."""
    words = re.findall("[a-z]+", file.name.lower())
    return next((split for word, split in _SPLIT_IN_NAME.items() if word in words), "")


def _published(
    file: Path, split: str, dropped: Counter[str], progress: Progress
) -> Iterator[Found]:
    pending = entries(file)
    while wave := list(islice(pending, _WAVE)):
        progress(f"Reading {file.name}", 0, None)
        for entry, row in zip(wave, map_files(_row, wave), strict=True):
            if isinstance(row, str):
                dropped[row] += 1
            else:
                yield Found(row, entry.path, split)


def _row(entry: Entry) -> Row | str:
    """Take the docstring out of the code and the summary out of the comment, or say why not."""
    language = entry.language
    if language not in SUFFIXES:
        return "neither Python nor Java"
    snippet = parse_snippet(language, entry.name, entry.code)
    if not snippet:
        return "code that cannot be parsed"
    raw = f"/** {entry.comment} */" if language == "java" else f'"""{entry.comment}"""'
    summary = plain(read(raw).summary if entry.comment else entry.summary, language)
    return Row(
        language, entry.project, entry.name or snippet.method.name, code_of(*snippet), summary
    )

"""A data set: a folder with the files train, valid and test.jsonl.gz."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from docgen.errors import DocgenError
from docgen.workspace.kinds import LANGUAGES

SPLITS = ("train", "valid", "test")


class Row(NamedTuple):
    """A method and its developers' summary."""

    language: str
    project: str
    name: str
    code: str  # without its doc comment
    summary: str  # one English sentence, as written


def split_file(folder: Path, split: str) -> Path:
    """Return where a data set keeps a split."""
    return folder / f"{split}.jsonl.gz"


def check_split(folder: Path, split: str) -> Path:
    """Return the file of a split, which must be there."""
    file = split_file(folder, split)
    if not file.is_file():
        raise DocgenError(f"{folder} has no {file.name}: make one with `docgen model dataset`")
    return file


def read_split(folder: Path, split: str) -> list[Row]:
    """Return the rows of "train", "valid" or "test"."""
    return [_row(record, place) for place, record in records(check_split(folder, split))]


def _row(record: dict[str, Any], place: str) -> Row:
    row = Row(*(text_field(record, field, place) for field in Row._fields))
    language = row.language.strip().lower()
    if language not in LANGUAGES.values():
        raise DocgenError(f"{place}: the language is {row.language!r}; use python or java")
    return row._replace(language=language)


def write_split(folder: Path, split: str, rows: Iterable[Row]) -> None:
    """Save a split."""
    folder.mkdir(parents=True, exist_ok=True)
    write_records(split_file(folder, split), (row._asdict() for row in rows))


def write_records(file: Path, objects: Iterable[dict[str, Any]]) -> None:
    """Replace a JSON Lines file in one step. The same objects give the same bytes."""
    data = "".join(json.dumps(record) + "\n" for record in objects).encode()
    partial = file.with_name(f".{file.name}.partial")
    partial.write_bytes(gzip.compress(data, mtime=0) if file.suffix.lower() == ".gz" else data)
    partial.replace(file)


def lines(file: Path) -> Iterator[tuple[str, str]]:
    """Yield the place and the text of each line that is not blank. The file may be gzipped."""
    opener = gzip.open if file.suffix.lower() == ".gz" else open
    try:
        with opener(file, "rt", encoding="utf-8-sig") as stream:
            for number, line in enumerate(stream, 1):
                if "\0" in line:
                    raise UnicodeError
                if line.strip():
                    yield f"{file}:{number}", line.rstrip("\n")
    except UnicodeError as error:
        raise DocgenError(f"{file} is not UTF-8 text: save it as UTF-8") from error
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise DocgenError(
            f"{file} is not a whole gzip file ({error}); copy or make it again"
        ) from error


def records(file: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the place and the object of each line of a JSON Lines file."""
    for place, line in lines(file):
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise DocgenError(f"{place}: not JSON Lines, which has one whole object on each line")
        yield place, record


def text_field(record: dict[str, Any], field: str, place: str) -> str:
    """Return a field that must be a string."""
    value = record.get(field)
    if not isinstance(value, str):
        raise DocgenError(f"{place}: the field {field!r} is missing, or is not a string")
    return value.encode(errors="replace").decode()  # JSON can spell half of a surrogate pair

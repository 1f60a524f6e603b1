"""A data set: a folder with the files train, valid and test.jsonl.gz."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from docgen.errors import DocgenError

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


def read_split(folder: Path, split: str) -> list[Row]:
    """Return the rows of "train", "valid" or "test"."""
    file = split_file(folder, split)
    if not file.is_file():
        raise DocgenError(
            f"{folder} has no {file.name}: make a data set with `docgen model dataset`"
        )
    return [
        Row(*(text_field(record, field, place) for field in Row._fields))
        for place, record in records(file)
    ]


def write_split(folder: Path, split: str, rows: Iterable[Row]) -> None:
    """Save a split in one step. The same rows give the same bytes."""
    folder.mkdir(parents=True, exist_ok=True)
    text = "".join(json.dumps(row._asdict()) + "\n" for row in rows)
    partial = folder / f".{split}.partial"
    partial.write_bytes(gzip.compress(text.encode(), mtime=0))
    partial.replace(split_file(folder, split))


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
        raise DocgenError(f"{file} is not a whole gzip file ({error})") from error


def records(file: Path) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield the place and the object of each line of a JSON Lines file."""
    for place, line in lines(file):
        try:
            record = json.loads(line)
        except ValueError:
            record = None
        if not isinstance(record, dict):
            raise DocgenError(f"{place}: not JSON Lines, which has one whole object on each line")
        yield place, record


def text_field(record: dict[str, Any], field: str, place: str) -> str:
    """Return a field that must be a string."""
    value = record.get(field)
    if not isinstance(value, str):
        raise DocgenError(f"{place}: the field {field!r} is missing, or is not a string")
    return value

"""Published data files: CodeSearchNet, CodeXGLUE, TL-CodeSum, and docgen's own rows."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from docgen.errors import DocgenError, no_such_path
from docgen.training.rows import lines, records, text_field
from docgen.workspace.kinds import language_of

_CODE, _SUMMARIES = ".token.code", ".token.nl"
_ENDINGS = (".jsonl", ".jsonl.gz", _CODE)


class Entry(NamedTuple):
    """A row of a data file, before any cleaning. What the file lacks is empty."""

    place: str  # FILE:LINE, for messages
    language: str
    code: str
    summary: str  # the reference that published scores are computed against
    comment: str = ""  # the whole doc comment without its delimiters
    project: str = ""
    path: str = ""
    name: str = ""
    created: object = None
    unique: bool | None = None
    predictions: Mapping[str, str] = {}


def data_files(folder: Path) -> list[Path]:
    """List the data files at any depth of a folder."""
    return sorted(f for f in folder.rglob("[!.]*") if f.name.endswith(_ENDINGS) and f.is_file())


def entries(file: Path) -> Iterator[Entry]:
    """Read JSON Lines, or the pair of TL-CodeSum's files of which `file` is one."""
    if not file.exists():
        raise DocgenError(no_such_path(str(file)))
    if file.name.endswith((_CODE, _SUMMARIES)):
        return _paired(file.with_suffix(".code"), file.with_suffix(".nl"))
    return (_entry(record, place) for place, record in records(file))


def _entry(record: dict[str, Any], place: str) -> Entry:
    def text(*fields: str) -> str:
        """Return the first of the fields that the record has."""
        given = [field for field in fields if record.get(field) is not None]
        if given and isinstance(record[given[0]], list):
            return " ".join(map(str, record[given[0]]))
        return text_field(record, given[0], place) if given else ""

    if not record.keys() & {"summary", "docstring_tokens", "docstring", "comment"}:
        raise DocgenError(
            f"{place}: the row has no 'summary', nor CodeSearchNet's 'docstring'; add one"
        )
    language = text("language").strip().lower() or language_of(text("path"))
    if not language and "api_seq" not in record:  # TL-CodeSum's JSON, which is all Java
        raise DocgenError(f"{place}: the row has no 'language'; add it, as python or java")
    predictions, unique = record.get("predictions") or {}, record.get("unique")
    if not isinstance(predictions, dict) or unique not in (None, True, False):
        raise DocgenError(f"{place}: 'predictions' must be an object, and 'unique' true or false")
    return Entry(
        place,
        language or "java",
        text("code", "original_string", "code_tokens"),
        text("summary", "docstring_tokens", "docstring", "comment"),
        "" if "summary" in record else text("docstring", "comment"),
        text("project", "repo").strip(),
        text("path"),
        text("name", "func_name"),
        record.get("created"),
        unique,
        {k: text_field(predictions, k, place) for k, v in predictions.items() if v is not None},
    )


def _paired(code_file: Path, summary_file: Path) -> Iterator[Entry]:
    for file in (code_file, summary_file):
        if not file.is_file():
            raise DocgenError(f"{file} is missing: TL-CodeSum's files come in pairs; put it there")
    summaries = {key: text for _, key, text in _numbered(summary_file)}
    for place, key, code in _numbered(code_file):
        if key not in summaries:
            raise DocgenError(
                f"{place}: {summary_file.name} has no summary with the id {key}; add it"
            )
        yield Entry(place, "java", code, summaries[key])


def _numbered(file: Path) -> Iterator[tuple[str, str, str]]:
    for place, line in lines(file):
        key, tab, text = line.partition("\t")
        if not tab:
            raise DocgenError(f"{place}: expected an id, a tab and the tokens")
        yield place, key.strip(), text.strip()

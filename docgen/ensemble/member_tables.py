"""Checking the tables of a preset."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from docgen.errors import DocgenError

_TYPES = {
    str: "text",
    list: "a list",
    int: "a whole number",
    float: "a number",
    bool: "a boolean",
    dict: "a table",
}


def check_keys(table: Mapping[str, Any], types: Mapping[str, type]) -> None:
    """Raise ValueError for a key that is unknown, or whose value has the wrong type."""
    for key, value in table.items():
        if key not in types:
            raise ValueError(f"unknown key {key!r}; the keys are {', '.join(sorted(types))}")
        if type(value) is not types[key] and (type(value), types[key]) != (int, float):
            raise ValueError(f"{key} must be {_TYPES[types[key]]}")


@contextmanager
def checking(kind: str, folder: Path) -> Iterator[None]:
    """Report a ValueError as a fault of the preset."""
    try:
        yield
    except ValueError as error:
        raise DocgenError(
            f"the {kind} member of the preset in {folder}: {error}. docs/models.md shows a preset"
        ) from error

"""What all commands share in talking to the user."""

import argparse
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from docgen.errors import DocgenError, explained

OK, FINDINGS, FAILED, INTERRUPTED = 0, 1, 2, 130

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Escape control characters, so that a file's name or content cannot steer the terminal."""
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], text)


def tell(message: str) -> None:
    """Print progress or a problem to stderr."""
    print(printable(message), file=sys.stderr)


def tell_problems(problems: Sequence[tuple[str, str]]) -> None:
    """Print each file that could not be handled with its cause, and what to do about them."""
    for path, cause in problems:
        tell(f"{path}: {cause}")
    if not all("; " in cause for _, cause in problems):  # a cause's own cure follows a semicolon
        tell("Mend such a file, or pass it over with the setting `exclude`.")


def write_result(file: Path, content: bytes) -> None:
    """Write a report or a baseline, and make its folder."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    except OSError as error:
        raise DocgenError(f"cannot write {file}: {explained(error)}") from error


def counted(number: int, noun: str) -> str:
    """Return "1 file" or "2 files"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def option_type(convert: Callable[[object], Any]) -> Callable[[str], Any]:
    """Let a setting's converter check the option of the same name."""

    def checked(value: str) -> Any:
        try:
            return convert(value)
        except ValueError as error:
            raise argparse.ArgumentTypeError(f"must be {error}") from error

    return checked

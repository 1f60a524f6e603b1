"""docgen.toml, pyproject.toml's [tool.docgen] or setup.cfg's [docgen], as one frozen record."""

import os
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from docgen.errors import DocgenError, did_you_mean

FILES = ("docgen.toml", "pyproject.toml", "setup.cfg")  # the first that has settings counts
STYLES = ("auto", "google", "numpy", "sphinx")


class Settings(NamedTuple):
    """A project's settings. Each field but `folder` is a key, spelled with hyphens."""

    exclude: tuple[str, ...] = ()
    visibility: str = "package"
    include_tests: bool = False
    style: str = "auto"
    line_length: int | None = None
    ensemble: str = "standard"
    min_confidence: float | None = None
    informative_only: bool = False
    count: tuple[str, ...] = ("methods",)  # type: ignore[assignment]
    fail_under: float | None = None
    ignore_rules: tuple[str, ...] = ()
    baseline: str = "docgen-baseline.json"
    folder: str = ""  # of the settings file, relative to the root; ends in "/" unless empty

    def excludes(self, path: str) -> bool:
        """Tell whether a path, relative to the root, matches `exclude`."""
        if not self.exclude or not path.startswith(self.folder):
            return False
        return _matcher(self.exclude)(path.removeprefix(self.folder))


@cache
def _matcher(patterns: tuple[str, ...]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns).match_file


# Each converter takes a TOML value or setup.cfg's string; its ValueError says what was expected.


def _names(value: object) -> tuple[str, ...]:
    items = value.replace(",", "\n").splitlines() if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise ValueError("a list of strings")
    return tuple(item.strip() for item in items if item.strip())


def _kinds(value: object) -> tuple[str, ...]:
    kinds = tuple(name.lower() for name in _names(value))
    if not kinds or not set(kinds) <= {"methods", "classes", "modules"}:
        raise ValueError("a list of some of methods, classes and modules")
    return kinds


def _patterns(value: object) -> tuple[str, ...]:
    patterns = tuple(item.replace("\\", "/").removeprefix("./") for item in _names(value))
    try:
        _matcher(patterns)
    except (ValueError, re.error) as error:
        raise ValueError("a list of gitignore-style patterns") from error
    return patterns


def _one_of(*choices: str) -> Callable[[object], str]:
    def convert(value: object) -> str:
        if str(value).lower() not in choices:
            raise ValueError(f"one of {', '.join(choices)}")
        return str(value).lower()

    return convert


def _flag(value: object) -> bool:
    word = str(value).lower()
    if word not in ("true", "false", "yes", "no", "on", "off", "1", "0"):
        raise ValueError("true or false")
    return word in ("true", "yes", "on", "1")


def number_between(kind: type, low: float, high: float) -> Callable[[object], Any]:
    """Build a converter to `int` or `float` that accepts only the given range."""

    def convert(value: object) -> Any:
        try:
            if low <= (number := kind(str(value))) <= high:
                return number
        except ValueError:
            pass
        raise ValueError(f"a {'whole ' * (kind is int)}number from {low} to {high}")

    return convert


def _name(value: object) -> str:
    if not isinstance(value, str) or not value or "\0" in value:
        raise ValueError("a name in quotes")
    return value


CONVERTERS: dict[str, Callable[[object], Any]] = {
    "exclude": _patterns,
    "visibility": _one_of("public", "protected", "package", "private"),
    "include-tests": _flag,
    "style": _one_of(*STYLES),
    "line-length": number_between(int, 40, 400),
    "ensemble": _name,
    "count": _kinds,
    "fail-under": number_between(float, 0, 100),
    "ignore-rules": _names,
    "baseline": _name,
    "min-confidence": number_between(float, 0, 1),
    "informative-only": _flag,
}


def load(start: Path, root: Path) -> Settings:
    """Read the settings nearest to `start`, looking upwards as far as `root`."""
    for folder in (start, *start.parents):
        place = "".join(f"{part}/" for part in folder.relative_to(root).parts)
        if found := in_folder(str(folder), place):
            return _confined(found, root)
        if folder == root:
            break
    _refuse_other_spellings(root)
    return Settings()


def _refuse_other_spellings(root: Path) -> None:
    """Windows would read a `Docgen.toml`, so no other system may pass it over in silence."""
    for name in os.listdir(root) if os.access(root, os.R_OK) else ():
        if name.lower() not in FILES or name in FILES or not (file := root / name).is_file():
            continue
        if name.lower() == "docgen.toml" or b"docgen]" in file.read_bytes().lower():
            raise DocgenError(f"{file}: rename it to {name.lower()}, or it is not read")


def _confined(found: Settings, root: Path) -> Settings:
    """Refuse settings that would have docgen write outside the project, or into git's folder."""
    file = Path(os.path.realpath(root / found.folder / found.baseline))
    if not file.is_relative_to(root) or ".git" in map(str.lower, file.relative_to(root).parts):
        raise DocgenError(
            f"the baseline that the settings in {root / found.folder} name is outside the project; "
            "only --baseline can name such a file"
        )
    return found


def in_folder(folder: str, place: str) -> Settings | None:
    """Read a folder's own settings, if it has any. `place` is its path from the root."""
    for name in FILES:
        if (
            os.path.isfile(f"{folder}/{name}")
            and (table := _table(file := Path(folder, name))) is not None
        ):
            return Settings(**dict(_checked(file, *item) for item in table.items()), folder=place)
    return None


def _table(file: Path) -> dict[str, Any] | None:
    try:
        raw = file.read_bytes()
        if file.name != "docgen.toml" and b"docgen" not in raw.replace(b"\0", b"").lower():
            return None
        text = raw.decode("utf-8-sig")
        table = _ini_table(text) if file.suffix == ".cfg" else _toml_table(text, file.name)
    except UnicodeDecodeError as error:
        raise DocgenError(f"{file}: it is not UTF-8; save it as UTF-8") from error
    except (OSError, ValueError, RecursionError) as error:
        raise DocgenError(f"{file}: {error}; mend the file and run again") from error
    return table


def _toml_table(text: str, name: str) -> dict[str, Any] | None:
    import tomllib

    document = tomllib.loads(text)
    tools = document.get("tool", {})
    if not isinstance(tools, dict) or not isinstance(tools.get("docgen", {}), dict):
        raise ValueError("tool.docgen must be a table, under the heading [tool.docgen]")
    table: dict[str, Any] | None = tools.get("docgen")
    if name != "docgen.toml":
        return table
    if table is None:
        return document
    return {key: document[key] for key in document if key in CONVERTERS} | table


def _ini_table(text: str) -> dict[str, str] | None:
    import configparser

    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=("#", ";"))
    try:
        parser.read_file(text.splitlines(), "setup.cfg")
    except configparser.Error as error:
        raise ValueError(error.message) from error
    names = [name for name in parser.sections() if name.lower() in ("docgen", "tool:docgen")]
    return {key: value.strip("'\"") for key, value in parser[names[0]].items()} if names else None


def _checked(file: Path, written: str, value: object) -> tuple[str, Any]:
    key = written.lower().replace("_", "-")
    if key.startswith(("server", "ray")):
        raise DocgenError(
            f"{file}: a project's settings cannot name a server or a cluster. Remove {written!r}; "
            "only the command line and your own settings decide where code is sent"
        )
    if key not in CONVERTERS:
        in_table = " Settings stand in no table of their own." * isinstance(value, dict)
        near = in_table or did_you_mean(key, CONVERTERS)
        raise DocgenError(
            f"{file}: unknown key {written!r}.{near} The keys are {', '.join(CONVERTERS)}"
        )
    try:
        return key.replace("-", "_"), CONVERTERS[key](value)
    except ValueError as error:
        raise DocgenError(f"{file}: {written} must be {error}, not {value!r}") from error

"""The server that `annotate` may send code to. No file of a repository has a say in it."""

import argparse
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from docgen.cli.output import option_type
from docgen.ensemble.server.endpoint import Endpoint, base_url
from docgen.errors import DocgenError, did_you_mean
from docgen.settings import number_between


def _matching(pattern: str, what: str) -> Callable[[object], str]:
    def convert(value: object) -> str:
        if not isinstance(value, str) or not re.fullmatch(pattern, value):
            raise ValueError(what)
        return value

    return convert


# Each key of the user's [server] table, with its converter, and its option's argument and help.
_KEYS: dict[str, tuple[Callable[[object], Any], str, str]] = {
    "url": (base_url, "URL", "send the methods' code to this OpenAI-compatible server"),
    "model": (_matching(r".+", "a name"), "NAME", "its model, if it has several"),
    "key-variable": (
        _matching(r"[A-Za-z_]\w*", "the name of an environment variable, not the key itself"),
        "NAME",
        "the environment variable with its key (default: DOCGEN_API_KEY)",
    ),
    "concurrency": (number_between(int, 1, 256), "N", "requests at once (default: 4)"),
    "timeout": (number_between(float, 0.1, 3600), "SECONDS", "for one answer (default: 120)"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    group = parser.add_argument_group("a model server, as one more member")
    either = group.add_mutually_exclusive_group()
    for key, (convert, metavar, purpose) in _KEYS.items():
        place, name = (either, "--server") if key == "url" else (group, f"--server-{key}")
        place.add_argument(
            name, dest=f"server-{key}", type=option_type(convert), metavar=metavar, help=purpose
        )
    either.add_argument("--no-server", action="store_true", help="even if your settings name one")


def endpoint(arguments: argparse.Namespace) -> Endpoint | None:
    """Return the server that the command line or the user's own settings name, if any."""
    if arguments.no_server:
        return None
    given = {key: value for key in _KEYS if (value := getattr(arguments, f"server-{key}"))}
    stored = _stored(user_file())
    if "url" in given and given["url"] != stored.get("url", given["url"]):
        stored = {}  # or one server's key would go to another
    chosen = stored | given
    if "url" in chosen:
        return Endpoint(**{key.replace("-", "_"): value for key, value in chosen.items()})
    if given:
        raise DocgenError(f"--server-{next(iter(given))} needs --server URL")
    return None


def user_file() -> Path:
    """Return the file of the user's own settings."""
    from platformdirs import user_config_path

    folder = os.environ.get("DOCGEN_CONFIG_DIR") or user_config_path("docgen", appauthor=False)
    return Path(folder, "config.toml").expanduser()


def _stored(file: Path) -> dict[str, Any]:
    """Read the [server] table. No message shows a value, which might be a key."""
    if not os.path.isfile(file):
        return {}
    if not file.is_absolute():  # it would be whatever the working folder holds
        raise DocgenError(
            f"{file}: DOCGEN_CONFIG_DIR, the folder of your settings, must be an absolute path"
        )
    import tomllib

    try:
        document = tomllib.loads(file.read_text("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise DocgenError(f"{file}: it is not UTF-8; save it as UTF-8") from error
    except (ValueError, RecursionError) as error:
        raise DocgenError(f"{file}: {error}; mend the TOML there") from error
    table = document.pop("server", {})
    if document or not isinstance(table, dict):
        raise DocgenError(
            f"{file}: it can hold only a [server] table; other settings go in the project"
        )
    return dict(_checked(file, *item) for item in table.items())


def _checked(file: Path, written: str, value: object) -> tuple[str, Any]:
    key = written.lower().replace("_", "-")
    if key not in _KEYS:
        near = did_you_mean(key, _KEYS)
        raise DocgenError(f"{file}: unknown key {written!r}.{near} The keys are {', '.join(_KEYS)}")
    try:
        return key, _KEYS[key][0](value)
    except ValueError as error:
        raise DocgenError(f"{file}: {written} must be {error}") from error

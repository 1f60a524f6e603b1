"""A trainer's own options, which `--set KEY=VALUE` gives as text."""

from collections.abc import Mapping
from typing import Any

from docgen.errors import DocgenError, did_you_mean


def read_options(
    options: Mapping[str, str], defaults: Mapping[str, Any], least: Mapping[str, int] = {}
) -> dict[str, Any]:
    """Return the defaults, with those that were given read as the same type.

    A whole number is at least 1, unless `least` says otherwise. Any other number is a share.
    """
    found = dict(defaults)
    for key, text in options.items():
        if key not in defaults:
            near = did_you_mean(key, defaults)
            raise DocgenError(
                f"unknown key {key!r}; the keys are {', '.join(sorted(defaults))}.{near}"
            )
        found[key] = _value(key, text, type(defaults[key]), least.get(key, 1))
    return found


def by_key(fields: Mapping[str, Any]) -> dict[str, Any]:
    """Name a record's fields as keys are named, with hyphens."""
    return {field.replace("_", "-"): value for field, value in fields.items()}


def _value(key: str, text: str, kind: type, least: int) -> Any:
    try:
        value = kind(text)
        if kind is str or (0 <= value < 1 if kind is float else value >= least):
            return value
    except ValueError:
        pass
    wanted = "a number from 0 to below 1" if kind is float else f"a whole number from {least}"
    raise DocgenError(f"{key} must be {wanted}, not {text!r}")

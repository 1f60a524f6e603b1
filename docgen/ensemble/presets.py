"""A preset: the TOML file that names an ensemble's members and how they are fused."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from docgen.ensemble.lm.store import ModelSource
from docgen.errors import DocgenError, did_you_mean
from docgen.resources import shipped

FORMAT = 1

_MOST_SAMPLES = 8
_KEYS = {
    "": {"format", "members", "fusion"},
    "grammar": {"kind"},
    "memory": {"kind"},
    "model": {"kind", "model", "revision", "adapter", "samples"},
    "verifier": {"kind", "weights", "min-confidence"},
}
# Each has a package here, whose `member.load` checks the rest of the member's table.
_TORCH_KINDS = ("hub", "stacked", "lamner")


class TorchMember(NamedTuple):
    """A member that needs the `torch` extra."""

    kind: str
    table: dict[str, Any]
    folder: Path  # of the preset, from which its relative paths start


class Preset(NamedTuple):
    """An ensemble that is not loaded yet."""

    members: tuple[str | ModelSource | TorchMember, ...]  # a string is "grammar" or "memory"
    verifier: Path
    min_confidence: float

    @property
    def language_models(self) -> list[ModelSource]:
        """The members that run on docgen's own engines."""
        return [member for member in self.members if isinstance(member, ModelSource)]

    @property
    def is_light(self) -> bool:
        """Whether it has no weights at all, so that every process can have its own copy."""
        return all(isinstance(member, str) for member in self.members)


def load(name: str, folder: Path) -> Preset:
    """Read a shipped preset by its name, or a user's by its path from `folder`."""
    builtin = {file.stem: file for file in (shipped("models") / "presets").glob("*.toml")}
    file = builtin.get(name.lower(), folder / name)
    if not file.is_file():
        raise DocgenError(
            f"no ensemble {name!r}: name {', '.join(sorted(builtin))}, or a preset's TOML file."
            f"{did_you_mean(name, builtin)}"
        )
    try:
        return _preset(tomllib.loads(file.read_text("utf-8-sig")), file.resolve().parent)
    except KeyError as error:
        raise DocgenError(f"{file}: the key {error} is missing; see docs/models.md") from error
    except (ValueError, TypeError, AttributeError) as error:
        raise DocgenError(f"{file}: {error}. docs/models.md shows a preset") from error


def _preset(document: dict[str, Any], folder: Path) -> Preset:
    _check_keys(document, "")
    if document.get("format", FORMAT) != FORMAT:
        raise ValueError("it is from a newer docgen; upgrade docgen")
    fusion = {"kind": "verifier", **document.get("fusion", {})}
    _check_keys(fusion, _kind(fusion, "verifier"))
    threshold = float(fusion.get("min-confidence", 0.8))
    if not 0 <= threshold <= 1 or not document["members"]:
        raise ValueError("it needs a member, and a min-confidence from 0 to 1")
    members = tuple(_member(member, folder) for member in document["members"])
    return Preset(members, _file(fusion.get("weights", "verifier.json"), folder), threshold)


def _member(table: dict[str, Any], folder: Path) -> str | ModelSource | TorchMember:
    kind = _kind(table, "grammar", "memory", "model", *_TORCH_KINDS)
    if kind in _TORCH_KINDS:
        return TorchMember(kind, {k: v for k, v in table.items() if k != "kind"}, folder)
    _check_keys(table, kind)
    if kind != "model":
        return kind
    local = folder / table["model"]
    adapter = _file(table["adapter"], folder) if "adapter" in table else None
    if (samples := table.get("samples", 0)) not in range(_MOST_SAMPLES + 1):
        raise ValueError(f"samples must be a whole number from 0 to {_MOST_SAMPLES}")
    model = str(local) if local.is_dir() else table["model"]
    return ModelSource(model, table.get("revision", "main"), adapter, int(samples))


def _kind(table: dict[str, Any], *kinds: str) -> str:
    if table["kind"] not in kinds:
        raise ValueError(f"unknown kind {table['kind']!r}; use {', '.join(kinds)}")
    return str(table["kind"])


def _check_keys(table: dict[str, Any], kind: str) -> None:
    for key in table.keys() - _KEYS[kind]:
        raise ValueError(
            f"unknown key {key!r}; the keys there are {', '.join(sorted(_KEYS[kind]))}"
        )


def _file(name: str, folder: Path) -> Path:
    """Find a file beside the preset, or else among the shipped models."""
    for place in (folder, shipped("models")):
        if (place / name).is_file():
            return place / name
    raise ValueError(f"no file {name!r} beside the preset")

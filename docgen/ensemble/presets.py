"""A preset: the TOML file that names an ensemble's members and how they are fused."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple

from docgen.ensemble.lm.store import ModelSource
from docgen.ensemble.member_tables import check_keys
from docgen.errors import DocgenError, did_you_mean
from docgen.resources import shipped

FORMAT = 1

_MOST_SAMPLES = 8
_KEYS: dict[str, dict[str, type]] = {
    "": {"format": int, "members": list, "fusion": dict},
    "grammar": {"kind": str},
    "memory": {"kind": str},
    "model": {"kind": str, "model": str, "revision": str, "adapter": str, "samples": float},
    "verifier": {"kind": str, "weights": str, "min-confidence": float},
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
        cause = f"the key {error} is missing; add it"
    except UnicodeDecodeError:
        cause = "it is not UTF-8; save it as UTF-8"
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        cause = f"{error}; mend its TOML"
    except ValueError as error:
        cause = str(error)
    raise DocgenError(f"{file}: {cause}. docs/models.md shows a preset")


def table_of(member: str | ModelSource | TorchMember) -> dict[str, Any]:
    """Spell a member for a preset in any other folder."""
    if isinstance(member, str):
        return {"kind": member}
    if isinstance(member, TorchMember):
        return {"kind": member.kind, **_anchored(member.table, member.folder)}
    table = {"kind": "model", **member._asdict()}
    if adapter := table.pop("adapter"):
        table["adapter"] = adapter.name if adapter.parent == shipped("models") else str(adapter)
    return table


def _anchored(table: dict[str, Any], folder: Path) -> dict[str, Any]:
    """Make absolute the folders that a torch member's table names."""
    anchored = dict(table)
    for key, value in table.items():
        if key in ("model", "fusion") and isinstance(value, str) and (folder / value).exists():
            anchored[key] = str(folder / value)
        elif isinstance(value, list):
            anchored[key] = [_anchored(v, folder) if isinstance(v, dict) else v for v in value]
    return anchored


def _preset(document: dict[str, Any], folder: Path) -> Preset:
    version = document.get("format", FORMAT)
    if isinstance(version, int) and version > FORMAT:  # first, since it may have other keys
        raise ValueError("it is from a newer docgen; upgrade docgen")
    if version != FORMAT:
        raise ValueError(f"format must be {FORMAT}")
    tables = document["members"]
    if not (tables and isinstance(tables, list) and all(isinstance(t, dict) for t in tables)):
        raise ValueError("it needs a member; give each a table under the heading [[members]]")
    check_keys(document, _KEYS[""])
    fusion = {"kind": "verifier", **document.get("fusion", {})}
    check_keys(fusion, _KEYS[_kind(fusion, "verifier")])
    if not 0 <= (threshold := float(fusion.get("min-confidence", 0.8))) <= 1:
        raise ValueError("min-confidence must be a number from 0 to 1")
    members = tuple(_member(table, folder) for table in tables)
    return Preset(members, _file(fusion.get("weights", "verifier.json"), folder), threshold)


def _member(table: dict[str, Any], folder: Path) -> str | ModelSource | TorchMember:
    kind = _kind(table, "grammar", "memory", "model", *_TORCH_KINDS)
    if kind in _TORCH_KINDS:
        return TorchMember(kind, {k: v for k, v in table.items() if k != "kind"}, folder)
    check_keys(table, _KEYS[kind])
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


def _file(name: str, folder: Path) -> Path:
    """Find a file beside the preset, or else among the shipped models."""
    for place in (folder, shipped("models")):
        if (place / name).is_file():
            return place / name
    raise ValueError(f"no file {name!r} beside the preset; put it there, or correct the name")

"""The preset that a trainer leaves beside its model, ready for `--ensemble`."""

import json
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from docgen.ensemble.presets import FORMAT
from docgen.resources import shipped

Table = Mapping[str, Any]


def write(file: Path, members: Sequence[Table], fusion: Table) -> None:
    """Write a preset."""
    lines = [f"format = {FORMAT}"]
    for heading, table in [*(("[[members]]", member) for member in members), ("[fusion]", fusion)]:
        lines += ["", heading, *_pairs(table)]
    file.write_text("\n".join(lines) + "\n", "utf-8")


def write_like(name: str, file: Path, member: Table) -> None:
    """Write a shipped preset with another member in place of its last, which is the trained one."""
    preset = tomllib.loads((shipped("models") / "presets" / f"{name}.toml").read_text("utf-8"))
    write(file, [*preset["members"][:-1], member], preset["fusion"])


def _pairs(table: Table) -> list[str]:
    return [f"{key} = {_spelled(value)}" for key, value in table.items()]


def _spelled(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_spelled, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(_pairs(value))} }}"
    return json.dumps(value, ensure_ascii=False)  # TOML has no escapes in surrogate pairs

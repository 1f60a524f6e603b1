"""A LoRA adapter's file: safetensors, with its format in the metadata.

Format 1 holds float16 matrices. Format 2 holds int8 ones with a scale for each rank, and was also
trained to follow a neighbour's comment and to judge a sentence.
"""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from docgen.errors import DocgenError

FORMAT = 2

Matrix = NDArray[np.float32]


class Adapter(NamedTuple):
    """For each module, the matrices up [out, rank] and down [rank, in], whose product is added."""

    deltas: Mapping[str, tuple[Matrix, Matrix]]
    judges: bool = True


def format_of(file: Path) -> int:
    """Read no more than an adapter's format."""
    try:
        with safe_open(file, "numpy") as stored:
            found = (stored.metadata() or {}).get("format", "")
    except (OSError, SafetensorError) as error:
        raise DocgenError(
            f"cannot read the adapter {file}: {error}; copy or train it again"
        ) from error
    number = int(found) if found.isdigit() else 1  # peft writes "pt" there
    if number > FORMAT:
        raise DocgenError(f"{file} is from a newer docgen; upgrade docgen")
    return number


def read(file: Path) -> Adapter:
    """Load an adapter of any format."""
    is_scaled = format_of(file) > 1
    with safe_open(file, "numpy") as stored:
        tensors = {name: stored.get_tensor(name).astype(np.float32) for name in stored.keys()}  # noqa: SIM118
    deltas = {}
    for module in (name.removesuffix(".lora_A.weight") for name in tensors if ".lora_A.w" in name):
        up, down = tensors[f"{module}.lora_B.weight"], tensors[f"{module}.lora_A.weight"]
        if is_scaled:
            up *= tensors[f"{module}.lora_B.scale"]
            down *= tensors[f"{module}.lora_A.scale"]
        deltas[module] = up, down
    return Adapter(deltas, judges=is_scaled)


def to_bytes(adapter: Adapter) -> bytes:
    """Encode an adapter. One that cannot judge keeps format 1, which says so."""
    tensors: dict[str, NDArray[np.generic]] = {}
    for module, (up, down) in adapter.deltas.items():
        for name, matrix, axis in (("lora_B", up, 0), ("lora_A", down, 1)):
            if not adapter.judges:
                tensors[f"{module}.{name}.weight"] = matrix.astype(np.float16)
                continue
            scale = np.maximum(np.abs(matrix).max(axis, keepdims=True), 1e-12) / 127
            tensors[f"{module}.{name}.weight"] = np.rint(matrix / scale).astype(np.int8)
            tensors[f"{module}.{name}.scale"] = scale
    return save(tensors, {"format": str(FORMAT if adapter.judges else 1)})

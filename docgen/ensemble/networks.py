"""What the members that run on torch share: devices, and weights on disk."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save_file

from docgen.ensemble.loading import TORCH_ON_CPU
from docgen.errors import DocgenError
from docgen.resources import cache_dir

FORMAT = 1


class Explanation(NamedTuple):
    """Where a member looked while it wrote a summary, and how its inner members voted."""

    code_tokens: Sequence[str]
    summary_tokens: Sequence[str]
    attention: Sequence[Sequence[float]]  # [summary token][code token]
    votes: Mapping[str, Sequence[float]]  # the probability that each gave each summary token


def choose_device(name: str) -> torch.device:
    """Resolve auto (CUDA, then MPS, then the CPU), cpu, cuda, cuda:N or mps."""
    name = "cpu" if name == TORCH_ON_CPU else name
    cards = [f"cuda:{n}" for n in range(torch.cuda.device_count() * torch.cuda.is_available())]
    present = [*["cuda"] * bool(cards), *cards, *["mps"] * torch.backends.mps.is_available(), "cpu"]
    if name != "auto" and name not in present:
        raise DocgenError(f"there is no device {name!r} here: use auto, {', '.join(present)}")
    return torch.device(present[0] if name == "auto" else name)


def has_fast_bf16(device: torch.device) -> bool:
    """Tell whether a device computes in bf16. One that only emulates it is faster in float32."""
    if device.type == "cuda":
        return torch.cuda.get_device_capability(device) >= (8, 0)
    return device.type == "cpu" and bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def is_out_of_memory(error: RuntimeError) -> bool:
    """Tell it from other errors. Only CUDA's allocator has a class for it; the rest use words."""
    signs = "out of memory", "can't allocate memory", "ALLOC_FAILED", "Invalid buffer size"
    return isinstance(error, torch.OutOfMemoryError) or any(sign in str(error) for sign in signs)


def trained(name: str) -> Path:
    """Return where `docgen model train` puts a system by default, and shipped presets look."""
    return cache_dir() / "trained" / name


def weights_file(folder: Path, kind: str) -> Path:
    """Return the file of a network. Networks of different kinds can share a folder."""
    return folder / f"{kind}.safetensors"


def save(folder: Path, kind: str, config: dict[str, Any], module: torch.nn.Module) -> None:
    """Save a network. Its JSON config is in the header of its weights, so they cannot part."""
    write_tensors(weights_file(folder, kind), config, module.state_dict())


def read(folder: Path, kind: str) -> tuple[dict[str, Any], dict[str, torch.Tensor]]:
    """Return the config and the state dict, on the CPU, that `save` left."""
    cure = "train it with `docgen model train`"
    if not weights_file(folder, kind).is_file():
        raise DocgenError(f"{folder} holds no trained {kind}: {cure}")
    return read_tensors(weights_file(folder, kind), cure)


def write_tensors(file: Path, config: dict[str, Any], tensors: Mapping[str, torch.Tensor]) -> None:
    """Replace a safetensors file in one step."""
    # Copied, since safetensors refuses tied weights and the views that cuDNN makes of an RNN's.
    copies = {name: t.detach().to("cpu", copy=True).contiguous() for name, t in tensors.items()}
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".{file.name}.partial")
    try:
        save_file(copies, partial, {"docgen": json.dumps({"format": FORMAT, "config": config})})
        partial.replace(file)
    except SafetensorError as error:
        raise DocgenError(
            f"cannot write {file}: {error}; check the folder and its free space"
        ) from error
    finally:
        partial.unlink(missing_ok=True)


def read_tensors(file: Path, cure: str) -> tuple[dict[str, Any], dict[str, torch.Tensor]]:
    """Return what `write_tensors` wrote. `cure` ends the message about a damaged file."""
    try:
        with safe_open(file, "pt") as stored:
            header = json.loads(stored.metadata()["docgen"])
            if header["format"] > FORMAT:
                raise DocgenError(f"{file} is from a newer docgen; upgrade docgen")
            names = stored.keys()
            return header["config"], {name: stored.get_tensor(name) for name in names}
    except (SafetensorError, KeyError, TypeError, ValueError) as error:
        raise DocgenError(f"{file} is damaged, or not docgen's ({error}): {cure}") from error

"""The one place that decides what runs a language model: ONNX Runtime, torch, or a Ray cluster."""

import os
import platform
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from docgen.ensemble.lm import store
from docgen.ensemble.lm.store import ModelSource
from docgen.ensemble.lm.tasks import Engine, Tokens
from docgen.ensemble.loading import Options, needing

if TYPE_CHECKING:
    import torch

    from docgen.ensemble.lm.cluster import Cluster

# The tasks in a call that keep an engine busy. More would only delay the first finished file.
APPETITES = {"cpu": 96, "mps": 256, "cuda": 4096}

# NVIDIA's driver on Linux, any under WSL, and AMD's, which torch also calls `cuda`.
_DRIVERS = "/dev/nvidiactl", "/dev/dxg", "/dev/kfd"


def engine(source: ModelSource, tokens: Tokens, options: Options) -> Engine:
    """Load a model where the options ask for it."""
    if options.ray:
        return _cluster()(source, tokens, options)
    if device := _torch_device(options.device):
        from docgen.ensemble.lm.gpu.engine import TorchEngine

        checkpoint = store.checkpoint(source, options.progress)
        options.progress(f"Loading the model on {device}", 0, None)
        return TorchEngine(checkpoint, source.adapter, tokens, device)
    from docgen.ensemble.lm.runtime import Runtime

    return Runtime(store.prepared(source, options.progress), tokens)


def prepare(source: ModelSource, options: Options) -> Path:
    """Download a model and build what its engine needs; return the folder of its tokenizer."""
    if options.ray:
        _cluster()  # a missing extra is told before the download
        is_built = False
    elif options.device == "auto":  # a run that the cache serves never imports torch
        is_built = not _likely_accelerator()
    else:
        is_built = _torch_device(options.device) is None
    return (store.prepared if is_built else store.checkpoint)(source, options.progress)


def appetite(options: Options) -> int:
    """Return how many tasks to gather for a call, without loading a model."""
    if options.ray:
        return _cluster().join(options)
    kind = _likely_accelerator() if options.device == "auto" else options.device.partition(":")[0]
    return APPETITES.get(kind, APPETITES["cpu"])


def _cluster() -> "type[Cluster]":
    with needing("ray"):
        from docgen.ensemble.lm.cluster import Cluster
    return Cluster


def _torch_device(name: str) -> "torch.device | None":
    """Return the device for the torch engine, or None for ONNX Runtime."""
    if name == "cpu" or (name == "auto" and not _likely_accelerator()):
        return None
    with needing("torch"):
        from docgen.ensemble.networks import choose_device
    device = choose_device(name)
    return None if name == "auto" and device.type == "cpu" else device


def _likely_accelerator() -> str:
    """Tell from files alone whether torch may find `cuda` or `mps`: importing it takes seconds."""
    spec = find_spec("torch")
    if not (spec and spec.origin):
        return ""
    if sys.platform == "darwin":
        return "mps" if platform.machine() == "arm64" else ""
    libraries = Path(spec.origin).with_name("lib")
    is_cpu_build = any(libraries.glob("*torch_cpu.*")) and not any(
        any(libraries.glob(f"*torch_{kind}.*")) for kind in ("cuda", "hip")
    )
    windows = Path(os.environ.get("SYSTEMROOT", "/"), "System32", "nvcuda.dll")
    has_driver = windows.exists() or any(map(os.path.exists, _DRIVERS))
    is_hidden = os.environ.get("CUDA_VISIBLE_DEVICES") in ("", "-1")
    return "cuda" if has_driver and not (is_cpu_build or is_hidden) else ""

"""All that a training run changes, and how it is put down and taken up again."""

import hashlib
import math
import zlib
from collections.abc import Iterable
from pathlib import Path

import torch

from docgen.ensemble.networks import read_tensors, write_tensors
from docgen.errors import DocgenError

_COUNTERS = ("step", "examples", "seconds", "best_loss")


def fingerprint(files: Iterable[Path]) -> str:
    """Identify a base model by the content of its files, so that it may move."""
    whole = hashlib.sha256()
    for file in files:
        with file.open("rb") as content:
            whole.update(hashlib.file_digest(content, "sha256").digest())
    return whole.hexdigest()


class State:
    """The trainable weights, their optimizer, and how far the run is."""

    def __init__(self, module: torch.nn.Module, file: Path, identity: list[int], base: str) -> None:
        """Take up the run in `file`, if any. `identity` and `base` tell it from other runs."""
        self.step, self.examples, self.seconds, self.best_loss = 0, 0, 0.0, math.inf
        named = {name: p for name, p in module.named_parameters() if p.requires_grad}
        layout = repr([(name, tuple(weight.shape)) for name, weight in named.items()])
        self._identity = [*identity, zlib.crc32(layout.encode())]
        self._file, self._base = file, base
        self._weights = list(named.values())
        self._best: list[torch.Tensor] = []
        self._device = self._weights[0].device
        self._optimizer = torch.optim.AdamW(
            self._weights, betas=(0.9, 0.98), weight_decay=0.01, fused=self._device.type != "mps"
        )
        if file.exists():
            self._resume()

    def learn(self, loss: torch.Tensor, rate: float, examples: int) -> None:
        """Take one step down the clipped gradient."""
        self._optimizer.param_groups[0]["lr"] = rate
        self._optimizer.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(self._weights, 1.0)
        self._optimizer.step()
        self.step += 1
        self.examples += examples

    def has_diverged(self) -> bool:
        """Tell whether the weights have left the range of their type, for good."""
        return not torch.nn.utils.get_total_norm(self._weights).isfinite()

    def keep_if_best(self, loss: float) -> None:
        """Remember the weights if their validation loss is the lowest so far."""
        if loss <= self.best_loss:
            self.best_loss = loss
            self._best = [weight.detach().clone() for weight in self._weights]

    def finish(self) -> None:
        """Go back to the best weights."""
        if self._best:
            self._set(self._best)
        self._optimizer.zero_grad()

    def save(self) -> None:
        """Write the state file, unless that would leave the next run no way on."""
        if self.has_diverged():
            return
        tensors = {"random.cpu": torch.get_rng_state()}
        if self._device.type == "cuda":
            tensors["random.cuda"] = torch.cuda.get_rng_state(self._device)
        tensors |= {f"weight.{n}": weight for n, weight in enumerate(self._weights)}
        tensors |= {f"best.{n}": weight for n, weight in enumerate(self._best)}
        for n, moments in self._optimizer.state_dict()["state"].items():
            tensors |= {f"moment.{n}.{name}": value for name, value in moments.items()}
        counters = {name: getattr(self, name) for name in _COUNTERS}
        write_tensors(
            self._file, {"identity": self._identity, "base": self._base, **counters}, tensors
        )

    def _resume(self) -> None:
        cure = "remove it to start again"
        config, tensors = read_tensors(self._file, cure)
        if config.get("identity") != self._identity:
            raise DocgenError(
                f"{self._file} is a stopped run with other data, seed, batch or sizes: "
                f"give the same as then, or {cure}"
            )
        if config.get("base", self._base) != self._base:  # the first states did not record it
            raise DocgenError(
                f"{self._file} is a stopped run that started from another model: "
                f"give the same as then, or {cure}"
            )
        for name in _COUNTERS:
            setattr(self, name, config[name])
        numbers = range(len(self._weights))
        self._set([tensors[f"weight.{n}"] for n in numbers])
        self._best = [tensors[f"best.{n}"].clone() for n in numbers if f"best.{n}" in tensors]
        moments: dict[int, dict[str, torch.Tensor]] = {}
        for key, value in tensors.items():
            if key.startswith("moment."):
                _, n, name = key.split(".")
                moments.setdefault(int(n), {})[name] = value.clone()
        self._optimizer.load_state_dict({**self._optimizer.state_dict(), "state": moments})
        torch.set_rng_state(tensors["random.cpu"])
        if self._device.type == "cuda" and "random.cuda" in tensors:
            torch.cuda.set_rng_state(tensors["random.cuda"], self._device)

    def _set(self, values: list[torch.Tensor]) -> None:
        for weight, value in zip(self._weights, values, strict=True):
            weight.data.copy_(value)

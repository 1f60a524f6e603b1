"""The engine on torch: tasks of like length run together, as many as the memory holds."""

import math
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.attention import SDPBackend, sdpa_kernel

from docgen.ensemble.lm.gpu import layout
from docgen.ensemble.lm.gpu.batch import Batch, Steering
from docgen.ensemble.lm.gpu.layout import Extent
from docgen.ensemble.lm.gpu.network import Network
from docgen.ensemble.lm.tasks import LONGEST_SENTENCE, Continuation, Task, Tokens, noise
from docgen.ensemble.networks import is_out_of_memory
from docgen.errors import DocgenError

# cuDNN's attention is left out: it builds a plan for every new length.
ATTENTION = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]

_MOST_SLOTS = 1 << 19
_SHARED_MEMORY = 2 << 30  # bytes of cache on a device whose memory is also the system's


class TorchEngine:
    """Runs a Llama checkpoint on CUDA, MPS or the CPU."""

    def __init__(
        self, checkpoint: Path, adapter: Path | None, tokens: Tokens, device: torch.device
    ) -> None:
        """Load a checkpoint's folder and an adapter onto a device."""
        try:
            self.network = network = Network(checkpoint, adapter, device)
        except RuntimeError as error:
            if not is_out_of_memory(error):
                raise
            raise _too_small(device) from error
        self._ends = torch.zeros(len(network.output), dtype=torch.bool)
        self._ends[list(tokens.ends)] = True
        self._ends = self._ends.to(device)
        self._marks = network.output[torch.tensor(tokens.marks).long().to(device)].float()
        self._store = network.output.new_empty(0)
        self._noise = {0: self._marks.new_zeros(LONGEST_SENTENCE, len(network.output))}
        cuda = device.type == "cuda"
        memory = torch.cuda.mem_get_info(self._ends.device)[0] * 0.6 if cuda else _SHARED_MEMORY
        slot = len(network.layers) * math.prod(network.slot_shape) * network.dtype.itemsize
        self.slots = min(int(memory // slot), _MOST_SLOTS)  # tokens in a batch's cache
        self.tokens_a_pass = 16384 if cuda else 2048
        self.steps = LONGEST_SENTENCE

    def run(self, tasks: Sequence[Task]) -> list[list[Continuation]]:
        """Return the continuation of every fork of every task, in order."""
        extents = [layout.extent(task) for task in tasks]
        order = [n for n, task in enumerate(tasks) if task.forks]
        order.sort(key=extents.__getitem__, reverse=True)
        results: list[list[Continuation]] = [[] for _ in tasks]
        done = 0
        while done < len(order):
            ahead = order[done : done + 8192]
            batch = ahead[: layout.fitting([extents[n] for n in ahead], self.steps, self.slots)]
            sizes = [extents[n] for n in batch]
            if (found := self._attempt([tasks[n] for n in batch], sizes)) is None:
                self._halve(sizes)
                continue
            for n, forks in zip(batch, found, strict=True):
                results[n] = forks
            done += len(batch)
        return results

    def _attempt(self, tasks: list[Task], sizes: list[Extent]) -> list[list[Continuation]] | None:
        """Run a batch, or return None if the memory ran out."""
        device, most = self.network.device, layout.widest(sizes)
        current = torch.cuda.device(device) if device.type == "cuda" else nullcontext()
        try:
            with torch.inference_mode(), sdpa_kernel(ATTENTION), current:
                cache = self._cache(len(tasks), most.room(self.steps))
                batch = Batch(self.network, self._steering(tasks), cache, most)
                return batch.run(tasks, sizes, self.tokens_a_pass)
        except RuntimeError as error:
            if not is_out_of_memory(error):
                raise
            return None

    def _halve(self, failed: list[Extent]) -> None:
        """Make this batch and all later ones half the size of one that did not fit."""
        if len(failed) == 1:
            raise _too_small(self.network.device)
        self.slots = len(failed) * layout.widest(failed).room(self.steps) // 2
        self.tokens_a_pass = min(self.tokens_a_pass, len(failed) * failed[0].read // 2)
        self.release()

    def _cache(self, rows: int, room: int) -> Tensor:
        """Return zeros in memory that is kept: blocks of ever new sizes would fragment it."""
        shape = len(self.network.layers), rows, room, *self.network.slot_shape
        if (size := math.prod(shape)) > len(self._store):
            self.release()
            slots = max(rows * room, min(2 * rows * room, self.slots))
            self._store = self._store.new_empty(size // (rows * room) * slots)
        return self._store[:size].view(shape).zero_()

    def release(self) -> None:
        """Give the cache's memory back to the device, until the next batch."""
        self._store = self._store.new_empty(0)
        if self._store.is_cuda:
            torch.cuda.empty_cache()
        elif self._store.is_mps:
            torch.mps.empty_cache()

    def _steering(self, tasks: list[Task]) -> Steering:
        seeds = sorted({0, *(f.seed for task in tasks for f in task.forks if not f.given)})
        device = self.network.device
        for seed in seeds:
            if seed not in self._noise:
                self._noise[seed] = torch.tensor(noise(seed, len(self._ends)), device=device)
        table = torch.stack([self._noise[seed] for seed in seeds], dim=1)
        return Steering(self._ends, self._marks, torch.tensor(seeds).to(device), table, self.steps)


def _too_small(device: torch.device) -> DocgenError:
    return DocgenError(
        f"{device} has too little free memory for this model. Free some, or use `--device cpu`"
    )

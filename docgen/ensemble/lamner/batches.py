"""Sequences of unlike length as tensors. Lengths stay on the CPU, so the host never waits."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from docgen.ensemble.hub import writer
from docgen.ensemble.hub.writer import on_device

Numbers = Sequence[int] | NDArray[np.integer[Any]]


def padded(rows: Sequence[Numbers], device: torch.device) -> Tensor:
    """Return [row, longest], filled up with zeros."""
    lines: list[Any] = [np.frombuffer(r, np.uint8) if isinstance(r, bytes) else r for r in rows]
    return on_device(writer.padded(lines, 0), device)


def present(lengths: Sequence[int], device: torch.device) -> Tensor:
    """Return [row, longest], true where there is no padding."""
    return on_device(np.arange(max(lengths)) < np.array(lengths)[:, None], device)


def device_of(module: nn.Module) -> torch.device:
    """Return where a network's weights are."""
    return next(module.parameters()).device


def full_precision(device: torch.device) -> torch.autocast:
    """Switch autocast off. It would run cuDNN's recurrent layers in fp16, whatever it was told."""
    return torch.autocast(device.type, enabled=False)


def both_ways(layer: nn.RNNBase, inputs: Tensor, lengths: Sequence[int]) -> Tensor:
    """Run a bidirectional layer over [row, step, width] so that padding reaches no state."""
    if inputs.device.type == "cpu":
        return _each_way(layer, inputs, lengths)
    ordered, order = torch.tensor(lengths).sort(descending=True, stable=True)
    there, back = on_device(torch.stack([order, order.argsort()]).numpy(), inputs.device)
    with full_precision(inputs.device):
        packed = pack_padded_sequence(inputs.float().index_select(0, there), ordered, True)
        return pad_packed_sequence(layer(packed)[0], batch_first=True)[0].index_select(0, back)


def _each_way(layer: nn.RNNBase, inputs: Tensor, lengths: Sequence[int]) -> Tensor:
    """Run the directions apart. On the CPU, a packed sequence's gradient takes quadratic time."""
    steps, ends = torch.arange(inputs.size(1)), torch.tensor(lengths)[:, None]
    mirrored = torch.arange(len(lengths))[:, None], (ends - 1 - steps) % inputs.size(1)
    kind = nn.LSTM if isinstance(layer, nn.LSTM) else nn.GRU
    one_way = kind(layer.input_size, layer.hidden_size, batch_first=True, device="meta")

    def run(suffix: str, rows: Tensor) -> Tensor:
        weights = {name: getattr(layer, name + suffix) for name in one_way.state_dict()}
        states: Tensor = torch.func.functional_call(one_way, weights, rows)[0]
        return states

    states = torch.cat([run("", inputs), run("_reverse", inputs[mirrored])[mirrored]], -1)
    return states * (steps < ends)[..., None]

"""Train a LoRA adapter. Needs the `torch` extra."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, get_peft_model
from peft.helpers import disable_input_dtype_casting
from peft.tuners.lora import LoraLayer
from torch.utils.checkpoint import checkpoint
from transformers import AutoModelForCausalLM

from docgen.ensemble.hub.files import weight_files
from docgen.ensemble.lm import adapters
from docgen.ensemble.lm.member import tokens_of
from docgen.ensemble.lm.vocabulary import Vocabulary
from docgen.ensemble.loading import Progress
from docgen.training.adapter_loss import loss_of
from docgen.training.lessons import Packed
from docgen.training.loop import Fitted, Schedule, fit
from docgen.training.loop_state import fingerprint

_PROJECTIONS = [
    *(f"self_attn.{p}_proj" for p in "qkvo"),
    "mlp.gate_proj",
    "mlp.up_proj",
    "mlp.down_proj",
]
_RANK = 8
_TOKENS_KEPT = 10_000  # 3 MB each for the 1.7B model; a larger batch is computed twice instead


def train(
    base: Path,
    lessons: Sequence[Packed],
    output: Path,
    schedule: Schedule,
    progress: Progress,
    start: Path | None = None,
    then: Callable[[], None] = lambda: None,
) -> Fitted:
    """Tune the model in `base`, from the adapter `start` if there is one, and save to `output`.

    A run that was stopped goes on from the state that it left beside `output`. That state
    stays until `then`, too, has written what belongs with the adapter.
    """
    torch.manual_seed(schedule.seed)
    earlier = adapters.read(start) if start else None
    model = _with_lora(base, earlier)
    loss = partial(_loss, model, tokens_of(Vocabulary(base), judges=True).marks)
    state = output.with_suffix(".state")
    origin = fingerprint([*weight_files(base), *([start] if start else [])])

    def save(_: Fitted) -> None:
        _write(model, output, judges=not earlier or earlier.judges)
        then()

    with disable_input_dtype_casting(model):  # autocast sees to it, with one copy less
        return fit(model, lessons, loss, schedule, state, progress, _size, base=origin, save=save)


def _write(model: Any, output: Path, *, judges: bool) -> None:
    """Replace `output` in one step, since it may be the adapter that the run started from."""
    deltas = {
        name: (_array(layer.lora_B), _array(layer.lora_A)) for name, layer in _layers(model).items()
    }
    unfinished = output.with_name(f".{output.name}.partial")
    unfinished.write_bytes(adapters.to_bytes(adapters.Adapter(deltas, judges)))
    unfinished.replace(output)


def _loss(model: Any, marks: Sequence[int], batch: list[Packed]) -> torch.Tensor:
    is_large = len(batch) * max(map(_size, batch)) > _TOKENS_KEPT
    for layer in model.get_decoder().layers:
        plain = partial(type(layer).forward, layer)
        layer.forward = partial(checkpoint, plain, use_reentrant=False) if is_large else plain
    with torch.autocast(model.device.type, torch.bfloat16):
        return loss_of(model, marks, batch)


def _size(packed: Packed) -> int:
    return packed.size


def _with_lora(base: Path, start: adapters.Adapter | None) -> Any:
    model: Any = AutoModelForCausalLM.from_pretrained(
        base, dtype=torch.bfloat16, use_kernels=False, use_safetensors=True
    )
    rank = len(next(iter(start.deltas.values()))[1]) if start else _RANK
    depth = model.config.num_hidden_layers
    # With the upper half alone, the lower half needs no backward pass.
    upper = [f"layers.{n}.{name}" for n in range(depth // 2, depth) for name in _PROJECTIONS]
    targets = list(start.deltas) if start else upper
    model = get_peft_model(model, LoraConfig(r=rank, lora_alpha=rank, target_modules=targets))
    layers = _layers(model)
    for name, delta in start.deltas.items() if start else ():
        for part, values in zip((layers[name].lora_B, layers[name].lora_A), delta, strict=True):
            part["default"].weight.data.copy_(torch.from_numpy(values))
    return model


def _layers(model: Any) -> dict[str, Any]:
    named = model.get_base_model().named_modules()
    return {name: module for name, module in named if isinstance(module, LoraLayer)}


def _array(part: Any) -> adapters.Matrix:
    array: adapters.Matrix = part["default"].weight.detach().float().cpu().numpy()
    return array

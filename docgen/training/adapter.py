"""Train the LoRA adapter. Needs the `torch` extra."""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict
from safetensors.torch import save_file
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModelForCausalLM

from docgen.ensemble.lm.prompt import CUES, END, prompt_ids
from docgen.ensemble.lm.vocabulary import Vocabulary
from docgen.training.adapter_data import Lesson

_PROJECTIONS = ["q_proj", "k_proj", "v_proj", "o_proj", "gate_proj", "up_proj", "down_proj"]
_IGNORED = -100


class Recipe(NamedTuple):
    """The settings of a training run."""

    epochs: float = 1.15
    rank: int = 16
    learning_rate: float = 7e-4
    batch: int = 8
    seed: int = 0


class Packed(NamedTuple):
    """A prompt and all its continuations as one sequence, so that the prompt is computed once."""

    ids: list[int]
    positions: list[int]
    branches: list[int]  # 0 for the prompt; a continuation sees only the prompt and itself
    targets: list[int]


def pack(lesson: Lesson, vocabulary: Vocabulary) -> Packed:
    """Lay out a lesson for training."""
    prompt = prompt_ids(lesson.subject, vocabulary)
    size = len(prompt)
    packed = Packed(prompt, list(range(size)), [0] * size, [_IGNORED] * size)
    for branch, (variant, sentence) in enumerate(lesson.sentences.items(), 1):
        cue, answer = map(vocabulary.encode, (CUES[variant], f" {sentence}{END}"))
        ids = cue + answer[:-1]
        packed.ids.extend(ids)
        packed.positions.extend(range(size, size + len(ids)))
        packed.branches.extend([branch] * len(ids))
        packed.targets.extend([_IGNORED] * (len(cue) - 1) + answer)
    return packed


def train(
    base: Path,
    lessons: Sequence[Lesson],
    output: Path,
    recipe: Recipe,
    report: Callable[[int, int, float], None],
) -> None:
    """Tune the upper half of the model in `base`, and save the adapter to `output` as it goes.

    A run that was stopped goes on from the optimizer state that it left beside `output`.
    `report` gets the step, the number of steps and the loss per token.
    """
    torch.manual_seed(recipe.seed)
    vocabulary = Vocabulary(base)
    model = _with_lora(base, recipe.rank)
    weights = [weight for weight in model.parameters() if weight.requires_grad]
    optimizer = torch.optim.AdamW(weights, betas=(0.9, 0.98), weight_decay=0.01)
    batches = _batches([pack(lesson, vocabulary) for lesson in lessons], recipe)
    state = output.with_suffix(".state")
    for step in range(_resume(state, weights, optimizer), len(batches)):
        share = min((step + 1) / 20, 1 - step / len(batches))  # warm up, then fall to zero
        optimizer.param_groups[0]["lr"] = recipe.learning_rate * share
        with torch.autocast(model.device.type, torch.bfloat16):
            loss = mean_loss(model, batches[step])
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(weights, 1.0)
        optimizer.step()
        optimizer.zero_grad()
        report(step + 1, len(batches), loss.item())
        if (step + 1) % 25 == 0 or step + 1 == len(batches):
            _save_adapter(model, output)
            torch.save((step + 1, weights, optimizer.state_dict()), state)
    state.unlink(missing_ok=True)


def mean_loss(model: Any, batch: Sequence[Packed]) -> torch.Tensor:
    """Return the negative log-likelihood per token of the lessons' sentences."""
    ids, positions, branches, targets = (  # each [batch, length]
        pad_sequence([torch.tensor(row) for row in rows], True, filler).to(model.device)
        for rows, filler in zip(zip(*batch, strict=True), (0, 0, 0, _IGNORED), strict=True)
    )
    keys, queries = branches[:, None, None, :], branches[:, None, :, None]
    visible = ((keys == 0) | (keys == queries)).tril()  # [batch, 1, length, length]
    hidden = model.get_decoder()(
        input_ids=ids, position_ids=positions, attention_mask=visible, use_cache=False
    ).last_hidden_state
    scored = targets != _IGNORED
    logits = model.get_output_embeddings()(hidden[scored])  # [scored tokens, vocabulary]
    return torch.nn.functional.cross_entropy(logits.float(), targets[scored])


def _with_lora(base: Path, rank: int) -> Any:
    model: Any = AutoModelForCausalLM.from_pretrained(base, dtype=torch.bfloat16)
    depth = model.config.num_hidden_layers
    upper = list(range(depth // 2, depth))  # the lower half then needs no backward pass
    config = LoraConfig(
        r=rank, lora_alpha=rank, target_modules=_PROJECTIONS, layers_to_transform=upper
    )
    return get_peft_model(model, config).to("cuda" if torch.cuda.is_available() else "cpu")


def _batches(examples: list[Packed], recipe: Recipe) -> list[list[Packed]]:
    """Group examples of like length, so that little is spent on padding."""
    chance, size = random.Random(recipe.seed), recipe.batch
    wanted = round(len(examples) * recipe.epochs / size)
    batches: list[list[Packed]] = []
    while len(batches) < wanted:
        order = sorted(examples, key=lambda packed: len(packed.ids) + 6 * chance.random())
        epoch = [order[start : start + size] for start in range(0, len(order), size)]
        batches += chance.sample(epoch, len(epoch))
    return batches[:wanted]


def _resume(state: Path, weights: list[torch.Tensor], optimizer: torch.optim.Optimizer) -> int:
    if not state.exists():
        return 0
    step, saved, moments = torch.load(state, weights_only=True)
    for weight, value in zip(weights, saved, strict=True):
        weight.data.copy_(value)
    optimizer.load_state_dict(moments)
    return int(step)


def _save_adapter(model: Any, output: Path) -> None:
    tensors = {
        name.removeprefix("base_model.model."): value.detach().half().cpu().contiguous()
        for name, value in get_peft_model_state_dict(model).items()
    }
    save_file(tensors, output, metadata={"format": "1"})

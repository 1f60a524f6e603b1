"""The one training loop. Needs the `torch` extra."""

import math
import random
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import torch

from docgen.ensemble.loading import Progress
from docgen.ensemble.networks import choose_device, has_fast_bf16, is_out_of_memory
from docgen.errors import DocgenError
from docgen.training.loop_state import State

_T = TypeVar("_T")

_WARM_UP = 0.05  # of the run
_POOL = 50  # batches whose examples are sorted by length together
_SAVE_EVERY = 600  # seconds
_CHECK_EVERY = 200  # steps between looks at the weights, for which the host waits on the device


class Schedule(NamedTuple):
    """How to train. None leaves a choice to the trainer."""

    seed: int = 0
    device: str = "auto"
    epochs: float | None = None
    minutes: float | None = None  # with `epochs` too, whichever runs out first ends the run
    batch: int | None = None
    learning_rate: float | None = None

    def with_defaults(self, *, epochs: float, batch: int, learning_rate: float) -> "Schedule":
        """Fill in what the user left open. A run by the clock gets no limit on epochs."""
        return self._replace(
            epochs=self.epochs or (None if self.minutes else epochs),
            batch=self.batch or batch,
            learning_rate=self.learning_rate or learning_rate,
        )


class Fitted(NamedTuple):
    """What a run got through, counting its earlier sittings."""

    examples: int
    seconds: float


def fit(
    module: torch.nn.Module,
    examples: Sequence[_T],
    loss_of_batch: Callable[[list[_T]], torch.Tensor],
    schedule: Schedule,
    state_file: Path,
    progress: Progress,
    size_of: Callable[[Any], int] = len,
    validate: Callable[[], float] | None = None,
    *,
    label: str = "Training",
    base: str = "",
    save: Callable[[Fitted], None] = lambda _: None,
) -> Fitted:
    """Train the parameters that require a gradient, and leave `module` in evaluation mode.

    The module moves to the schedule's device, where `loss_of_batch` must put its tensors. Seed
    torch before building it. `validate` returns a loss, after each epoch and at the end; the best
    weights stay. A run that was stopped goes on from `state_file` if it has the same `base`, the
    `fingerprint` of what it started from. That file is removed once `save` has stored the result.
    """
    if not examples:
        raise DocgenError("there are no examples to train on; build a larger data set")
    schedule = schedule.with_defaults(epochs=1, batch=32, learning_rate=1e-3)
    device = choose_device(schedule.device)
    torch.manual_seed(schedule.seed)
    plan = _Plan(schedule, [size_of(example) for example in examples])
    state = State(module.to(device).train(), state_file, plan.identity, base)
    mixed = partial(torch.autocast, device.type, torch.bfloat16, enabled=has_fast_bf16(device))

    def review(with_validation: bool) -> None:
        if state.has_diverged():
            raise DocgenError("training diverged: run again with a lower --learning-rate")
        if validate and with_validation:
            with mixed():
                state.keep_if_best(_validated(module, validate))

    with _breaking_off(state, device):
        for batch in _steps(plan, state, review, partial(progress, label)):
            with mixed():
                loss = loss_of_batch([examples[index] for index in batch])
            state.learn(loss, plan.rate(state.step, state.seconds), len(batch))
    state.finish()
    module.eval()
    save(fitted := Fitted(state.examples, state.seconds))
    state_file.unlink(missing_ok=True)
    return fitted


def _steps(
    plan: "_Plan",
    state: State,
    review: Callable[[bool], None],
    progress: Callable[[int, int], None],
) -> Iterator[list[int]]:
    """Yield the batches that are left. Between them keep the time, review, save and report."""
    batches = islice(plan.batches(), state.step, None)
    started, saved = time.monotonic() - state.seconds, state.seconds
    share = plan.share(state.step, state.seconds)
    while share < 1:
        yield next(batches)
        state.seconds = time.monotonic() - started
        if (share := plan.share(state.step, state.seconds)) >= 1:
            break
        if (ends_epoch := state.step % plan.steps_per_epoch == 0) or state.step % _CHECK_EVERY == 0:
            review(ends_epoch)
        if state.seconds - saved > _SAVE_EVERY:
            saved = state.seconds
            state.save()
        progress(int(1000 * share), 1000)
    review(True)
    state.seconds = time.monotonic() - started
    with suppress(DocgenError):  # a disk that is too full for this may still take the result
        state.save()


@contextmanager
def _breaking_off(state: State, device: torch.device) -> Iterator[None]:
    """Keep a run that is interrupted, and name the cure for one that does not fit."""
    try:
        yield
    except KeyboardInterrupt:
        state.save()
        raise
    except RuntimeError as error:
        if not is_out_of_memory(error):
            raise
        raise DocgenError(f"{device} ran out of memory: run again with a lower --batch") from error


class _Plan:
    """The order of the batches and the learning rate, which follow from the schedule alone."""

    def __init__(self, schedule: Schedule, sizes: list[int]) -> None:
        assert schedule.batch and schedule.learning_rate
        self._sizes, self._seed = sizes, schedule.seed
        self._batch, self._peak = schedule.batch, schedule.learning_rate
        self.steps_per_epoch = math.ceil(len(sizes) / self._batch)
        epochs, minutes = schedule.epochs, schedule.minutes
        self._steps = math.ceil(epochs * self.steps_per_epoch) if epochs else math.inf
        self._seconds = 60 * minutes if minutes else math.inf
        self.identity = [self._seed, self._batch, len(sizes), sum(sizes)]

    def batches(self) -> Iterator[list[int]]:
        """Yield batches of like length without end, each example once in an epoch."""
        size, indices = self._batch, range(len(self._sizes))
        for epoch in count():
            chance = random.Random(f"{self._seed} {epoch}")
            order = chance.sample(indices, len(indices))
            for start in indices[:: size * _POOL]:
                pool = slice(start, start + size * _POOL)
                order[pool] = sorted(order[pool], key=self._sizes.__getitem__)
            batches = [order[start : start + size] for start in indices[::size]]
            yield from chance.sample(batches, len(batches))

    def share(self, step: float, seconds: float) -> float:
        """Return how much of the run is over."""
        return max(step / self._steps, seconds / self._seconds)

    def rate(self, step: int, seconds: float) -> float:
        """Rise, then fall in a line to nothing."""
        share = max(self.share(step + 0.5, seconds), 1e-4)
        return self._peak * max(0, min(share / _WARM_UP, (1 - share) / (1 - _WARM_UP)))


def _validated(module: torch.nn.Module, validate: Callable[[], float]) -> float:
    module.eval()
    with torch.no_grad():
        loss = float(validate())
    module.train()
    return loss

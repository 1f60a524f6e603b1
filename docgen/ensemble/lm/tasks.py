"""What a language model is asked, and what it answers, whichever engine runs it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

LONGEST_SENTENCE = 32  # tokens, with the one that ends it
_TEMPERATURE = 0.7


class Fork(NamedTuple):
    """One way to go on from a prompt. It sees the prompt and itself, and no other fork."""

    cue: tuple[int, ...]  # read but not scored; never empty
    given: tuple[int, ...] = ()  # a sentence to read and score; without one, the model writes
    seed: int = 0  # 0 writes the likeliest token; any other the largest of logits + `noise`


class Task(NamedTuple):
    """A prompt, which is computed once, and its forks."""

    prompt: tuple[int, ...]
    forks: tuple[Fork, ...]


class Continuation(NamedTuple):
    """The sentence of a fork. A written one stops at an ending token or at `LONGEST_SENTENCE`."""

    ids: list[int]
    log_probabilities: list[float]  # of each id, without noise
    marks: list[float]  # the log-softmax over `Tokens.marks` alone, once the last id was read


class Tokens(NamedTuple):
    """The ids that steer decoding."""

    ends: frozenset[int]  # each closes a written sentence
    marks: tuple[int, ...]  # with which the model judges a sentence; none if it cannot


class Engine(Protocol):
    """Runs a model. A task's result must not depend on the tasks beside it, rounding apart."""

    def run(self, tasks: Sequence[Task]) -> list[list[Continuation]]:
        """Return the continuation of every fork of every task, in order."""


@cache
def noise(seed: int, vocabulary_size: int) -> NDArray[np.float32]:
    """Return Gumbel noise [step, token], so that every engine draws the same sample."""
    shape = LONGEST_SENTENCE, vocabulary_size
    return np.random.RandomState(seed).gumbel(0, _TEMPERATURE, shape).astype(np.float32)

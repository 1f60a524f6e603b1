"""An engine that looks each fork up before it asks the model."""

import struct
from collections.abc import Callable, Sequence
from itertools import chain

from docgen.ensemble import cache
from docgen.ensemble.lm.tasks import LONGEST_SENTENCE, Continuation, Engine, Fork, Task


class CachedEngine:
    """Keeps each fork's result, so that a new candidate to judge costs only its own fork."""

    def __init__(self, model: str, load: Callable[[], Engine]) -> None:
        """Wrap the engine of a model, which is loaded only once something is missing."""
        self._model, self._load = model, load

    def run(self, tasks: Sequence[Task]) -> list[list[Continuation]]:
        """Return the continuation of every fork of every task, in order."""
        keyed = list(map(self._keyed, tasks))
        known = {k: _unpacked(v) for k, v in cache.recall([k for r in keyed for k, _ in r]).items()}
        asked: list[Task] = []
        keys: list[bytes] = []
        for task, row in zip(tasks, keyed, strict=True):
            if missing := {key: fork for key, fork in row if key not in known}:
                asked.append(task._replace(forks=tuple(missing.values())))
                keys += missing
        if asked:
            fresh = dict(zip(keys, chain(*self._load().run(asked)), strict=True))
            cache.keep({key: _packed(result) for key, result in fresh.items()})
            known |= fresh
        return [[known[key] for key, _ in row] for row in keyed]

    def _keyed(self, task: Task) -> list[tuple[bytes, Fork]]:
        """The keys of one prompt start alike, which keeps them on one page of the index."""
        prompt = cache.key_of(self._model, LONGEST_SENTENCE, task.prompt)
        return [(prompt + cache.key_of(*fork)[:8], fork) for fork in task.forks]


def _layout(tokens: int, marks: int) -> str:
    return f"<2B{tokens}I{tokens + marks}d"


def _packed(result: Continuation) -> bytes:
    sizes = len(result.ids), len(result.marks)
    return struct.pack(_layout(*sizes), *sizes, *chain(*result))


def _unpacked(value: bytes) -> Continuation:
    tokens, _, *numbers = struct.unpack(_layout(*value[:2]), value)
    return Continuation(numbers[:tokens], numbers[tokens : 2 * tokens], numbers[2 * tokens :])

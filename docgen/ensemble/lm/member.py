"""The language model member: a cautious and a detailed sentence from one reading of the code."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

from docgen.ensemble.lm import store
from docgen.ensemble.lm.cache import Continuation, GenerationCache, Prompt
from docgen.ensemble.lm.prompt import CUES, END, prompt_ids
from docgen.ensemble.lm.vocabulary import Vocabulary
from docgen.ensemble.loading import Progress
from docgen.ensemble.records import Candidate, Subject

if TYPE_CHECKING:
    from docgen.ensemble.lm.runtime import Runtime

LONGEST_SENTENCE = 28  # tokens

_CACHE_POSITIONS = 5000  # a batch's rows times their length; 80 KB each for the 360M model
_SENTENCE = re.compile(r"[A-Z][a-z-]+(?:,? [\w'/.+-]+)+\.", re.ASCII)


class LanguageModel:
    """Decodes prompts of like length together."""

    def __init__(self, source: store.ModelSource, progress: Progress, *, reuse: bool) -> None:
        """Download and prepare the model if need be. With `reuse`, earlier output is looked up."""
        self._folder = store.prepared(source, progress)
        self._vocabulary = Vocabulary(self._folder)
        self._cache = GenerationCache(self._folder) if reuse else None
        self._cues = [self._vocabulary.encode(cue) for cue in CUES.values()]
        self._piece = cache(lambda token: self._vocabulary.decode([token]))

    @cached_property
    def _runtime(self) -> "Runtime":
        from docgen.ensemble.lm.runtime import Runtime

        return Runtime(self._folder)

    def propose(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Return the well-formed sentences, and each without its last clause."""
        prompts = [
            () if s.is_container else tuple(prompt_ids(s, self._vocabulary)) for s in subjects
        ]
        wanted = [prompt for prompt in dict.fromkeys(prompts) if prompt]
        written = self._cache.get(wanted) if self._cache else {}
        for batch in _batches([prompt for prompt in wanted if prompt not in written]):
            fresh = self._runtime.generate(batch, self._cues, self._ends, LONGEST_SENTENCE)
            written |= (new := dict(zip(batch, fresh, strict=True)))
            if self._cache:
                self._cache.put(new)
        return [
            [
                c
                for fork in zip(CUES, written.get(prompt, ()), strict=False)
                for c in self._candidates(*fork)
            ]
            for prompt in prompts
        ]

    def _ends(self, token: int) -> bool:
        return END in self._piece(token) or not self._piece(token)

    def _candidates(self, variant: str, written: Continuation) -> Iterator[Candidate]:
        ids, scores = written.ids, written.log_probabilities
        versions = [(variant, self._vocabulary.decode(ids), scores)] if self._ends(ids[-1]) else []
        commas = [n for n, token in enumerate(ids) if n > 2 and self._piece(token) == ","]
        if commas and re.match(
            r", (or|[a-z]+ing|if|unless|with|then) ", self._vocabulary.decode(ids[commas[0] :])
        ):
            versions.append(
                ("clipped", self._vocabulary.decode(ids[: commas[0]]) + ".", scores[: commas[0]])
            )
        for name, text, kept in versions:
            if _SENTENCE.fullmatch(text.strip()):
                yield Candidate(text.strip(), "model", name, _signals(kept))


def _signals(scores: list[float]) -> dict[str, float]:
    return {
        "mean log-probability": sum(scores) / len(scores),
        "summed log-probability": sum(scores) / 10,
        "lowest log-probability": min(scores),
        "first log-probability": scores[0],
        "unsure tokens": sum(score < -1.2 for score in scores) / 3,
    }


def _batches(prompts: list[Prompt]) -> Iterator[list[Prompt]]:
    """Group prompts, shortest first, so that each batch's keys and values fit the budget."""
    batch: list[Prompt] = []
    for prompt in sorted(prompts, key=len):
        if (
            batch
            and (len(batch) + 1) * len(CUES) * (len(prompt) + LONGEST_SENTENCE) > _CACHE_POSITIONS
        ):
            yield batch
            batch = []
        batch.append(prompt)
    if batch:
        yield batch

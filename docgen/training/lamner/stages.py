"""The three networks' training, each a stage that a later run takes up or skips."""

import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from docgen.ensemble import networks
from docgen.ensemble.hub.writer import by_length
from docgen.ensemble.lamner.characters import CharacterModels
from docgen.ensemble.lamner.summariser import KIND, LIBRARY, Summariser
from docgen.ensemble.lamner.tagger import Tagger
from docgen.ensemble.lamner.tokens import Code, entities
from docgen.ensemble.lamner.translator import Shape, Translator
from docgen.ensemble.loading import Progress
from docgen.errors import DocgenError
from docgen.training.lamner.examples import Corpus, Example
from docgen.training.lamner.recipe import Recipe
from docgen.training.lamner.tables import SPREAD
from docgen.training.loop import Fitted, Schedule, fit

_WINDOW = 128  # characters that a language model reads at a time while it learns
_BATCH = 128  # methods that are read at a time where nothing is learnt


class Run(NamedTuple):
    """What every stage of one training run needs."""

    corpus: Corpus
    recipe: Recipe
    output: Path
    progress: Progress


def train_characters(run: Run, schedule: Schedule) -> tuple[CharacterModels, Fitted]:
    """Train both language models on windows of a sample's text."""
    text = b"".join(example.code.text[1:] for example in run.corpus.train[: run.recipe.sample])
    windows = [text[start : start + _WINDOW] for start in range(0, len(text) - 1, _WINDOW)]
    torch.manual_seed(schedule.seed)
    models = CharacterModels(run.recipe.width)
    schedule = _pretraining(run, schedule, len(windows), largest_batch=256)
    learn = partial(fit, models, windows, models.loss, label="Training the character models")
    return models, _stage(run, "characters", models, schedule, learn)


def train_tagger(run: Run, models: CharacterModels, schedule: Schedule) -> tuple[Tagger, Fitted]:
    """Train the tagger on a sample's labels."""
    codes = [example.code for example in run.corpus.train[: run.recipe.sample]]
    torch.manual_seed(schedule.seed)
    tagger = Tagger(models, run.recipe.width)
    schedule = _pretraining(run, schedule, len(codes), largest_batch=64)
    learn = partial(fit, tagger, codes, tagger.loss, size_of=_size, label="Training the tagger")
    return tagger, _stage(run, "tagger", tagger, schedule, learn)


def train_translator(run: Run, table: Tensor, schedule: Schedule) -> tuple[Summariser, Fitted]:
    """Train the encoder-decoder, starting from a table of embeddings for code."""
    corpus, recipe = run.corpus, run.recipe
    schedule = schedule.with_defaults(epochs=10, batch=64, learning_rate=1e-3)
    torch.manual_seed(schedule.seed)
    sizes = len(corpus.code_words), len(corpus.summary_words), table.shape[1], recipe.hidden
    translator = Translator(Shape(*sizes, recipe.dropout))
    nn.init.normal_(translator.summary_embedding.weight, std=SPREAD)
    translator.code_embedding.weight.data.copy_(table)
    translator.code_embedding.requires_grad_(recipe.variant != "static")
    summariser = Summariser(translator, corpus.code_words, corpus.summary_words, recipe.variant)

    def learn(
        schedule: Schedule, state: Path, progress: Progress, save: Callable[[Fitted], None]
    ) -> Fitted:
        # It holds the vectors of the encoder that is about to be replaced.
        networks.weights_file(run.output, LIBRARY).unlink(missing_ok=True)
        return fit(
            translator,
            corpus.train,
            lambda batch: _loss(translator, batch),
            schedule,
            state,
            progress,
            _both_sizes,
            (lambda: mean_loss(translator, corpus.valid)) if corpus.valid else None,
            label="Training the encoder-decoder",
            save=save,
        )

    return summariser, _stage(run, KIND, translator, schedule, learn, summariser.config)


@torch.no_grad()
def mean_loss(translator: Translator, examples: Sequence[Example]) -> float:
    """Return the cross-entropy of the examples' summaries, in nats for a word."""
    batches = [
        [examples[n] for n in numbers]
        for numbers in by_length([len(example.source) for example in examples], _BATCH)
    ]
    words = [sum(len(example.target) - 1 for example in batch) for batch in batches]
    total = sum(n * _loss(translator, batch) for n, batch in zip(words, batches, strict=True))
    return float(total) / sum(words)


def tagger_scores(tagger: Tagger, codes: Sequence[Code]) -> dict[str, Any]:
    """Return F1 in percent over whole tokens: of them all, the mean of the labels', and each's."""
    right: Counter[str] = Counter()
    either: Counter[str] = Counter()
    for numbers in by_length(list(map(_size, codes)), _BATCH):
        batch = [codes[n] for n in numbers]
        for code, tags in zip(batch, tagger.tag(batch), strict=True):
            wanted, found = entities(code.tags), entities(tags)
            right.update(label for *_, label in wanted & found)
            either.update(label for *_, label in (*wanted, *found))
    by_label = {label: 200 * right[label] / count for label, count in sorted(either.items())}
    return {
        "micro": 200 * right.total() / either.total(),
        "macro": sum(by_label.values()) / len(by_label),
        "labels": by_label,
    }


def _stage(
    run: Run,
    kind: str,
    module: nn.Module,
    schedule: Schedule,
    learn: Callable[..., Fitted],  # `fit`, given all that comes before its schedule
    config: dict[str, Any] | None = None,
) -> Fitted:
    """Train and save a network, unless a run with the same data and choices has done so."""
    recipe = run.recipe
    subject = [run.corpus.digest, *(recipe if kind == KIND else (recipe.width, recipe.sample))]
    origin = [*subject, *schedule._replace(device="")]
    with suppress(DocgenError):  # a file that is missing or damaged is made anew
        stored, weights = networks.read(run.output, kind)
        if stored.get("origin") == origin:
            module.load_state_dict(weights)
            module.to(networks.choose_device(schedule.device)).eval()
            return Fitted(*stored["fitted"])

    def save(fitted: Fitted) -> None:
        header = {**(config or {}), "origin": origin, "fitted": fitted}
        networks.save(run.output, kind, header, module)

    # Variants can have the same sizes, so the loop alone could not tell their states apart.
    state = run.output / f"{kind}-{zlib.crc32(repr(subject).encode()):08x}.state"
    return learn(schedule, state, run.progress, save=save)


def _pretraining(run: Run, schedule: Schedule, examples: int, largest_batch: int) -> Schedule:
    """Keep the seed, device and minutes. Little data gets small batches, to have enough steps."""
    return Schedule(schedule.seed, schedule.device, minutes=schedule.minutes).with_defaults(
        epochs=run.recipe.pretraining_epochs,
        batch=min(max(4, examples // 200), largest_batch),
        learning_rate=1e-2,
    )


def _loss(translator: Translator, batch: Sequence[Example]) -> Tensor:
    return translator.loss([e.source for e in batch], [e.target for e in batch])


def _size(code: Code) -> int:
    return len(code.text)


def _both_sizes(example: Example) -> int:
    """Order by a rough length of the summary first, since a decoder step costs the most."""
    return min(len(example.target) // 6, 3) * 1000 + len(example.source)

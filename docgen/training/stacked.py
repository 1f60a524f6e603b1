"""The trainers of the stacked ensemble: a hub model, the graph model, and their fusion."""

import time
import zlib
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import torch

from docgen.ensemble import networks
from docgen.ensemble.hub import checkpoint
from docgen.ensemble.hub.files import locate, weight_files
from docgen.ensemble.hub.models import CODE_TOKENS, HubWriter
from docgen.ensemble.hub.vocabulary import Vocabulary
from docgen.ensemble.hub.writer import IGNORED, Writer
from docgen.ensemble.loading import Progress
from docgen.ensemble.stacked.graph import GraphWriter, Sizes
from docgen.ensemble.stacked.member import load_stack, trained_model
from docgen.ensemble.stacked.plans import LEARNED, MOST_BEAMS, Plan
from docgen.ensemble.stacked.search import Search
from docgen.ensemble.stacked.stack import pooled, weighed
from docgen.errors import DocgenError
from docgen.training import preset_files
from docgen.training import stacked_fusion as fusion
from docgen.training.loop import Fitted, Schedule, fit
from docgen.training.loop_state import fingerprint
from docgen.training.options import by_key, read_options
from docgen.training.rows import Row, read_split, split_file
from docgen.training.stacked_start import warm_start
from docgen.workspace.parallel import map_files

_Example = tuple[Any, list[int]]  # a source, and the tokens of its summary

_VALID_ROWS = 2000
_STATE = "training-state.safetensors"


def train_hub(
    data: Path, output: Path, schedule: Schedule, options: Mapping[str, str], progress: Progress
) -> Fitted:
    """Fine-tune an encoder-decoder or a causal model, and save it as transformers does."""
    chosen = read_options(options, {"base": "uclanlp/plbart-base", "code-tokens": CODE_TOKENS})
    base = locate(chosen["base"], progress=progress)
    writer = HubWriter(base, chosen["code-tokens"])
    rate = 5e-4 if "t5" in writer.model.config.model_type else 5e-5  # T5's weights are far larger
    schedule = schedule.with_defaults(epochs=3, batch=32, learning_rate=rate)
    examples, origin = _examples(writer, data, progress), fingerprint(weight_files(base))
    save = partial(_save, writer, "hub", output, {"kind": "hub", "model": "."})
    return _fit(writer, examples, output, schedule, progress, origin, save)


def train_graph(
    data: Path, output: Path, schedule: Schedule, options: Mapping[str, str], progress: Progress
) -> Fitted:
    """Give a RoBERTa encoder a decoder with the partner's vocabulary, and train both."""
    sizes = by_key(Sizes()._asdict())
    defaults = {"base": "microsoft/graphcodebert-base", "partner": "", "frozen": 0, **sizes}
    chosen = read_options(options, defaults, least={"nodes": 0, "frozen": 0})
    partner = locate(chosen["partner"] or trained_model("hub"), progress=progress)
    config = checkpoint.read_config(partner)
    generation = checkpoint.read_generation_config(partner, config)
    vocabulary = Vocabulary.of(checkpoint.read_tokenizer(partner), config, generation)
    torch.manual_seed(schedule.seed)
    base = locate(chosen["base"], progress=progress)
    writer = GraphWriter.on(base, vocabulary, Sizes(*(chosen[name] for name in sizes)))
    examples = _examples(writer, data, progress)
    warm_start(writer, (target for _, target in examples[0]))
    if chosen["frozen"]:
        writer.freeze(chosen["frozen"])
    schedule = schedule.with_defaults(epochs=3, batch=32, learning_rate=7e-5)
    words = repr(sorted(vocabulary.tokenizer.get_vocab().items()))  # all it takes of the partner
    origin = f"{fingerprint(weight_files(base))} {zlib.crc32(words.encode())}"
    save = partial(_save, writer, "graph", output, {"kind": "stacked", "models": [{"model": "."}]})
    return _fit(writer, examples, output, schedule, progress, origin, save)


def train_fusion(
    data: Path, output: Path, schedule: Schedule, options: Mapping[str, str], progress: Progress
) -> Fitted:
    """Learn each rule's weights on the valid split, and keep the plan with the best BLEU there."""
    chosen = read_options(options, {"models": "", "beams": Plan().search.beams, "rows": 500})
    if chosen["beams"] > MOST_BEAMS:
        raise DocgenError(f"beams must be from 1 to {MOST_BEAMS}")
    names = [name.strip() for name in chosen["models"].split(",") if name.strip()]
    names = names or [trained_model("hub"), trained_model("graph")]
    rows = read_split(data, "valid")[: chosen["rows"]]
    if not rows:
        raise DocgenError(
            f"{split_file(data, 'valid')} has no rows to learn a fusion from; "
            "give `docgen model dataset` some with --valid"
        )
    stack = load_stack([(name, "main") for name in names], schedule.device, progress)
    started = time.monotonic()
    methods = [stack.read(row.language, row.code) for row in rows]
    summaries, search = [row.summary for row in rows], Search(chosen["beams"])
    steps = 1 + len(fusion.LEARNABLE) * stack.shares_vocabulary
    progress("Trying fusions", 0, steps)
    pools = pooled([stack.alone(member, methods, search) for member in range(len(names))])
    votes = stack.votes(methods, pools)
    rule = fusion.tune_rescoring(pools, votes, summaries)
    trials = [fusion.tune_choice(Plan(rule, search), weighed(pools, votes, rule), summaries)]
    if stack.shares_vocabulary:
        tokens = fusion.token_votes(stack, methods, summaries)
        for name in fusion.LEARNABLE:
            progress("Trying fusions", len(trials), steps)
            rule = fusion.learn_rule(name, tokens)
            drafts = stack.drafts(methods, rule, search)
            trials.append(fusion.tune_choice(Plan(rule, search), drafts, summaries))
    best = max(reversed(trials), key=lambda trial: trial.bleu)  # rescoring is the slowest
    best.plan.save(output)
    places = (str(Path(name).resolve()) if Path(name).is_dir() else name for name in names)
    models = [{"model": place} for place in places]
    _write_preset("fusion", output, kind="stacked", models=models, rule=LEARNED, fusion=".")
    return Fitted(len(rows), time.monotonic() - started)


def _examples(writer: Writer, data: Path, progress: Progress) -> list[list[_Example]]:
    """Return the examples to train on, and those to validate on."""
    progress("Reading the methods", 0, None)
    valid = read_split(data, "valid")[:_VALID_ROWS] if split_file(data, "valid").is_file() else []
    example = partial(_example, writer.read, writer.vocabulary)
    return [
        [pair for pair in map_files(example, rows) if writer.vocabulary.unknown not in pair[1]]
        for rows in (read_split(data, "train"), valid)
    ]


def _example(read: Any, vocabulary: Vocabulary, row: Row) -> _Example:
    # A summary that is cut short loses its end token, and so teaches no stop in mid-sentence.
    target = vocabulary.sentence(row.summary.replace("`", ""))[: Search().longest]
    return read(row.language, row.code), target


def _fit(
    writer: Writer,
    examples: Sequence[list[_Example]],
    output: Path,
    schedule: Schedule,
    progress: Progress,
    base: str,
    save: Callable[[Fitted], None],
) -> Fitted:
    train, valid = examples[0], sorted(examples[1], key=_size)
    validate = partial(_error_rate, writer, valid, schedule.batch or 1) if valid else None
    state, loss = output / _STATE, writer.loss
    return fit(
        writer, train, loss, schedule, state, progress, _size, validate, base=base, save=save
    )


def _save(
    writer: HubWriter | GraphWriter, system: str, output: Path, member: dict[str, Any], _: Fitted
) -> None:
    writer.save(output)
    _write_preset(system, output, **member)


def _size(example: _Example) -> int:
    return len(example[0])


def _error_rate(writer: Writer, examples: Sequence[_Example], batch: int) -> float:
    """Return the share of wrong next tokens. The loss turns up while the sentences still gain."""
    wrong = torch.zeros((), device=writer.device)
    for start in range(0, len(examples), batch):
        sources, targets = zip(*examples[start : start + batch], strict=True)
        logits, labels = writer.forced(sources, targets)
        wrong += ((logits.argmax(-1) != labels) & (labels != IGNORED)).sum()
    return float(wrong) / sum(len(target) for _, target in examples)


def _write_preset(system: str, output: Path, **member: Any) -> None:
    """Leave a preset beside a model that is not where the shipped preset looks."""
    if output != networks.trained(system):
        preset_files.write_like("stacked", output / "preset.toml", member)

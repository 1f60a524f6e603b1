"""Tune a preset's adapter on a team's own comments. Needs the `torch` extra."""

import random
import shutil
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from docgen.annotate.subjects import subjects_of
from docgen.ensemble import presets
from docgen.ensemble.lm import adapters, engines, store
from docgen.ensemble.lm.member import tokens_of
from docgen.ensemble.lm.prompt import MARKS, cue_ids, prompt_ids, sentence_ids
from docgen.ensemble.lm.tasks import LONGEST_SENTENCE, Fork, Task
from docgen.ensemble.lm.vocabulary import Vocabulary
from docgen.ensemble.loading import Options, Progress
from docgen.ensemble.memory import Memory
from docgen.ensemble.records import Candidate, Subject
from docgen.ensemble.verifier import Verifier
from docgen.errors import DocgenError
from docgen.training import adapter, preset_files
from docgen.training.corruptions import corrupted
from docgen.training.lessons import Lesson, Sentence, pack
from docgen.training.loop import Fitted, Schedule
from docgen.training.options import read_options
from docgen.training.rows import read_split
from docgen.training.snippets import parse_snippet

_ADAPTER, _VERIFIER = "adapter.safetensors", "verifier.json"
_LONGEST = 20  # words

Pair = tuple[Subject, str]  # a method and its summary


def tune(
    data: Path, output: Path, schedule: Schedule, options: Mapping[str, str], progress: Progress
) -> Fitted:
    """Write a tuned adapter and a preset for it into `output`.

    Only comments that are likely to be true are imitated, since the others would teach it to
    invent. An adapter that can judge decides that itself, and goes on predicting its own marks, so
    that the verifier still fits it. For any other, the verifier decides.
    """
    preset = presets.load(read_options(options, {"ensemble": "standard"})["ensemble"], Path())
    source = next((model for model in preset.language_models if model.adapter), None)
    if not (source and source.adapter):
        raise DocgenError("name an ensemble that has an adapter, such as standard")
    base = store.checkpoint(source, progress)
    vocabulary, pairs = Vocabulary(base), list(_pairs(data))
    if adapters.format_of(source.adapter) > 1:
        marks = _marks(pairs, source, vocabulary, Options(progress, device=schedule.device))
        taught = _lessons(pairs, marks, schedule.seed)
    else:
        taught = _verified_lessons(pairs, Verifier.load(preset.verifier))
    lessons = [pack(lesson, vocabulary) for lesson in taught]
    if not lessons:
        raise DocgenError(
            f"no summary in {data} is short and borne out by its code; add more sources"
        )
    schedule = schedule.with_defaults(epochs=1, batch=8, learning_rate=2e-4)
    then = partial(_write_preset, output, preset, source)
    return adapter.train(base, lessons, output / _ADAPTER, schedule, progress, source.adapter, then)


def _pairs(data: Path) -> Iterator[Pair]:
    for row in read_split(data, "train"):
        if snippet := parse_snippet(row.language, row.name, row.code):
            yield next(subjects_of(snippet.source, [snippet.method], Memory(()))), row.summary


def _marks(
    pairs: Sequence[Pair], source: store.ModelSource, vocabulary: Vocabulary, options: Options
) -> list[str]:
    """Return the adapter's likeliest mark for each summary; one that is too long is false."""
    engine = engines.engine(source, tokens_of(vocabulary, judges=True), options)
    size, marks = engines.appetite(options), list[str]()
    for start in range(0, len(pairs), size):
        options.progress("Judging the comments", start, len(pairs))
        tasks = [_task(*pair, vocabulary) for pair in pairs[start : start + size]]
        for (read,) in engine.run(tasks):
            is_short = len(read.ids) <= LONGEST_SENTENCE
            marks.append(MARKS[read.marks.index(max(read.marks))] if is_short else "F")
    return marks


def _task(subject: Subject, summary: str, vocabulary: Vocabulary) -> Task:
    given = sentence_ids(summary, subject.language, vocabulary)[: LONGEST_SENTENCE + 1]
    fork = Fork(cue_ids("detailed", subject, vocabulary), given)
    return Task(tuple(prompt_ids(subject, vocabulary)), (fork,))


def _lessons(pairs: Sequence[Pair], marks: Sequence[str], seed: int) -> Iterator[Lesson]:
    chance = random.Random(seed)
    for (subject, summary), mark in zip(pairs, marks, strict=True):
        if mark != "F":
            variant = "detailed" if mark == "I" else "brief"
            false = corrupted(summary, subject, chance.choice(pairs)[1], chance)
            rejected = [Sentence(false, variant, "F")] if false else []
            yield Lesson(subject, [Sentence(summary, variant, mark, imitate=True), *rejected])


def _verified_lessons(pairs: Sequence[Pair], verifier: Verifier) -> Iterator[Lesson]:
    for subject, summary in pairs:
        (verdict,) = verifier.judge(subject, [Candidate(summary, "team", "own", {})])
        if verdict.confidence > 0.5 and len(summary.split()) <= _LONGEST:
            variant = "detailed" if verdict.informative > 0.5 else "brief"
            yield Lesson(subject, [Sentence(summary, variant, "", imitate=True)])


def _write_preset(output: Path, preset: presets.Preset, tuned: store.ModelSource) -> None:
    """Write the starting preset with all its members, and the new adapter for one of them."""
    if preset.verifier.resolve() != (output / _VERIFIER).resolve():
        shutil.copyfile(preset.verifier, output / _VERIFIER)
    members = [presets.table_of(member) for member in preset.members]
    members[preset.members.index(tuned)]["adapter"] = _ADAPTER
    fusion = {"weights": _VERIFIER, "min-confidence": preset.min_confidence}
    preset_files.write(output / "tuned.toml", members, fusion)

"""The measurements of `speed.py`. Each function yields the rows for one input."""

import json
import random
from argparse import Namespace
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from speed_harm import harmed
from speed_inputs import Input, editable, with_method_renamed, with_parameter_renamed
from timing import Failed, race, timed

from docgen.comments.read import read
from docgen.source.languages import code_of

_EDITED_FILES = 5
_INSPECTED_FILES = 100
_EDITS = {"a parameter renamed": with_parameter_renamed, "a method renamed": with_method_renamed}
_CHECKS = """<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "configuration_1_3.dtd">
<module name="Checker"><module name="TreeWalker">
  <module name="MissingJavadocMethod"><property name="scope" value="package"/></module>
</module></module>
"""


class Row(NamedTuple):
    """What a job took on an input. The note of one without a time says why."""

    job: str
    input: str
    times: dict[str, float]  # docgen's, and perhaps the floor's and a peer's
    note: str = ""
    language: str = ""
    amount: int = 0  # of its input, if its time is to be held against that


def _raced(
    options: Namespace, folder: Path, ours: list[str], others: dict[str, list[str]], share: float
) -> dict[str, float]:
    """Time docgen beside those of the others that are installed."""
    commands = {"docgen": [options.docgen, *ours]} | {n: c for n, c in others.items() if c[0]}
    try:
        runs = race(commands, folder, options.seconds * share)
    except Failed as failure:
        if not others:
            raise
        print(f"\n`{' '.join(ours)}` in {folder.name} is timed alone, since {failure}")
        return _raced(options, folder, ours, {}, share)
    return {name: run.seconds for name, run in runs.items()}


def _parsing(docgen: str, language: str, path: str) -> list[str]:
    python = Path(docgen).resolve().with_name("python")  # of the same environment
    return [str(python), str(Path(__file__).with_name("speed_floor.py")), language, path]


@cache
def _floor(docgen: str, language: str, root: Path) -> dict[str, float]:
    return {"floor": race({"floor": _parsing(docgen, language, "src")}, root, 1)["floor"].seconds}


def _whole(
    options: Namespace, job: str, given: Input, times: dict[str, float], note: str = ""
) -> Row:
    """Make the row of a job that reads every file."""
    floor = _floor(options.docgen, given.language, given.root)
    return Row(job, str(given), times | floor, note, given.language, given.size)


def _pydoclint(options: Namespace, given: Input, path: str) -> dict[str, list[str]]:
    return {"pydoclint": [options.pydoclint, path]} if given.language == "python" else {}


def helping(options: Namespace, given: Input) -> Iterator[Row]:
    """Time `--help`, on which no input has a bearing."""
    if given is options.inputs[0]:
        peer = {"pydoclint": [options.pydoclint, "--help"]}
        for words in ("--help", "check --help", "annotate --help"):
            yield Row(f"`{words}`", "", _raced(options, given.root, words.split(), peer, 0.1))


def staged(options: Namespace, given: Input) -> Iterator[Row]:
    """Time `check` on one staged file. The peer and the floor are given just that file."""
    chosen = list(islice(filter(editable, given.sources()), _EDITED_FILES))
    for title, edit in _EDITS.items() if chosen else ():
        found = []
        for source in chosen:
            path = source.outline.path
            floor = {"floor": _parsing(options.docgen, given.language, path)}
            others = _pydoclint(options, given, path) | floor
            try:
                (given.root / path).write_bytes(edit(source, editable(source)))
                given.git("add", path)
                found.append(_raced(options, given.root, ["check"], others, 0.3 / len(chosen)))
            finally:
                given.git("checkout", "HEAD", "--", path)
        times = {name: mean(each[name] for each in found) for name in found[0]}
        size = mean(len(source.text.raw) for source in chosen) / 1e3
        note = f"the mean of {len(chosen)} files of {size:.0f} kB" if len(chosen) > 1 else ""
        yield Row(f"`check`, {title}", str(given), times, note, given.language, given.size)


def everything(options: Namespace, given: Input) -> Iterator[Row]:
    """Time `check --all`."""
    peer = _pydoclint(options, given, "src")
    times = _raced(options, given.root, ["check", "--all"], peer, _share(given) / 2)
    yield _whole(options, "`check --all`", given, times)


def coverage(options: Namespace, given: Input) -> Iterator[Row]:
    """Time `coverage` beside interrogate, or Checkstyle's MissingJavadocMethod."""
    peer = {"interrogate": [options.interrogate, "src"]}
    if given.language == "java":
        (checks := given.root.with_name("checks.xml")).write_text(_CHECKS)
        peer = {"Checkstyle": [options.checkstyle, "-c", str(checks), "src"]}
    times = _raced(options, given.root, ["coverage", "src"], peer, _share(given))
    yield _whole(options, "`coverage`", given, times)


def _share(given: Input) -> float:
    return 1 if len(given.files) > 1 else 0.2


def _annotating(options: Namespace, preset: str, *more: str) -> list[str]:
    fixed = "--no-cache", "--quiet", "--format=json", "--device=cpu"
    return [options.docgen, "annotate", f"--ensemble={preset}", *fixed, *more]


def lite(options: Namespace, given: Input) -> Iterator[Row]:
    """Time `annotate` as it saves a comment for every target, and look for harm."""
    try:
        run = timed(_annotating(options, "lite", "--min-confidence=0"), given.root)
        written = json.loads(run.output)["written"]
        changed = sorted({row["path"] for row in written})
        drawn = random.Random(0).sample(changed, min(len(changed), _INSPECTED_FILES))
        harm = sum(harmed(given.files[path], given.root / path) for path in drawn)
    finally:
        given.git("checkout", "--", ".")
    note = (
        f"comments: {len(written):,}, {len(written) / run.seconds:,.0f} a second; "
        f"{run.megabytes} MB; code changed in {harm} of {len(drawn)} files inspected"
    )
    yield _whole(options, "`annotate`, lite", given, {"docgen": run.seconds}, note)


def with_model(preset: str, most_files: int, options: Namespace, given: Input) -> Iterator[Row]:
    """Time `annotate` with a language model, on the targets of one file or a sample of many's."""
    job = f"`annotate`, {preset}"
    if len(given.files) > most_files:
        yield Row(job, str(given), {}, "skipped: only the reading grows, which `lite` shows")
        return
    if cause := unprepared(options.docgen, preset):
        yield Row(job, str(given), {}, f"skipped: {cause}")
        return
    files = json.loads(timed([options.docgen, "coverage", "--format=json"], given.root).output)
    gaps = [f"{file['path']}:{gap['line']}" for file in files["files"] for gap in file["missing"]]
    drawn = random.Random(0).sample(gaps, min(len(gaps), options.targets))
    run = timed(_annotating(options, preset, "--diff", *drawn), given.root)
    count = f"{len(drawn)} random of {len(gaps):,}" if len(drawn) < len(gaps) else len(gaps)
    note = f"targets: {count}, {len(drawn) / run.seconds:.2f} a second; {run.megabytes:,} MB"
    yield Row(job, str(given), {"docgen": run.seconds}, note)


@cache
def unprepared(docgen: str, preset: str) -> str:
    """Prepare a preset from the weights that are here, or return why it cannot run."""
    offline = "env", "HF_HUB_OFFLINE=1", docgen
    try:
        timed([*offline, "model", "download", f"--ensemble={preset}"], Path())
    except Failed:
        return f"run `docgen model download --ensemble {preset}` first"
    return ""


def evaluation(options: Namespace, given: Input) -> Iterator[Row]:
    """Time `model evaluate` on as many rows as the input has files, made of its own comments."""
    rows = list(islice(_commented(given), len(given.files)))
    data = given.root.with_suffix(".jsonl")
    data.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    title = f"{len(rows):,} {given.language.title()} row{'s' * (len(rows) > 1)}"
    for system in ("--stored name", "--ensemble lite --no-cache"):
        times = _raced(
            options, given.root, ["model", "evaluate", str(data), *system.split()], {}, 0
        )
        yield Row(f"`model evaluate {system}`", title, times, "", given.language, len(rows))


def _commented(given: Input) -> Iterator[dict[str, object]]:
    for source in given.sources():
        for method in source.outline.methods:
            if method.doc and (summary := read(method.doc.raw).summary):
                yield {
                    "language": given.language,
                    "project": source.outline.path.split("/")[1],
                    "name": method.name,
                    "code": code_of(source, method),
                    "summary": summary,
                    "predictions": {"name": method.simple_name},
                }

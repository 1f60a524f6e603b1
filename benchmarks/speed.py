"""Time docgen's commands as whole processes, beside their peers and the cost of parsing alone.

    python benchmarks/speed.py TREE... [--parts staged,coverage] [--files 1,900]

The inputs are git repositories of files drawn at random from the TREEs, without tests, for each
language that has enough. The TREEs are not changed. A peer that is not installed is left out.
"""

import argparse
import compileall
import math
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import speed_jobs as jobs
from speed_inputs import inputs
from speed_jobs import Row
from timing import DOCGEN, Failed, machine, timed

import docgen

PARTS = {
    "help": jobs.helping,
    "staged": jobs.staged,
    "all": jobs.everything,
    "coverage": jobs.coverage,
    "lite": jobs.lite,
    "standard": partial(jobs.with_model, "standard", 1000),
    "large": partial(jobs.with_model, "large", 1),
    "evaluate": jobs.evaluation,
}
BESIDE_TRANSFORMERS = "transformers"
_HEADINGS = "Job", "Input", "docgen", "Peer", "Times as fast", "Floor", "Of the floor", "Notes"
_GROWTH = "Job", "From", "To", "Times the input", "Times the time", "For ten times the input"


def main() -> int:
    """Print a table for each part as it ends, and then the growth. Exit with 1 if a job failed."""
    options, start = _options(), time.perf_counter()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    compileall.compile_dir(Path(docgen.__file__).parent, quiet=1)  # as pip does when it installs
    print(f"{machine()}. Seconds, each the median of runs that took turns with the peer's.")
    print("The floor is a process that only parses the files, on one core.")
    rows: list[Row] = []
    with tempfile.TemporaryDirectory() as scratch:
        options.inputs = list(inputs(options.trees, sorted(options.files), Path(scratch)))
        if not options.inputs:
            sys.exit("The TREEs hold too few Python or Java files; see --files")
        for part in (part for part in PARTS if part in options.parts):
            found = sorted(_measured(part, options), key=lambda row: row.job)
            _print_table(_HEADINGS, map(_cells, found))
            rows += found
        _print_table(_GROWTH, _growth(rows))
        if BESIDE_TRANSFORMERS in options.parts:
            print(f"\n{_beside_transformers(options)}")
    print(f"\nAll of it took {time.perf_counter() - start:.0f} s.")
    return any(row.note.startswith("failed") for row in rows)


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add, parts = parser.add_argument, [*PARTS, BESIDE_TRANSFORMERS]
    add("trees", nargs="+", metavar="TREE")
    add("--parts", type=lambda text: text.split(","), default=parts, help=",".join(parts))
    add("--files", type=_numbers, default="1,900,10000", help="in each input (%(default)s)")
    add("--seconds", type=float, default=10, help="for which a job is repeated (%(default)s)")
    add("--targets", type=int, default=24, help="the most for a language model (%(default)s)")
    for name in ("docgen", "pydoclint", "interrogate", "checkstyle"):
        default = DOCGEN if name == "docgen" else shutil.which(name)
        add(f"--{name}", type=_program, default=default, metavar="PROGRAM")
    options = parser.parse_args()
    if unknown := set(options.parts).difference(parts):
        parser.error(f"there is no part {min(unknown)}; the parts are {','.join(parts)}")
    return options


def _numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]


def _program(name: str) -> str:
    if not (found := shutil.which(name)):
        raise argparse.ArgumentTypeError(f"there is no program {name}")
    return os.path.abspath(found)


def _measured(part: str, options: argparse.Namespace) -> Iterator[Row]:
    for given in options.inputs:
        try:
            yield from PARTS[part](options, given)
        except Failed as failure:
            yield Row(part, str(given), {}, f"failed: {failure}")


def _cells(row: Row) -> list[str]:
    times = dict(row.times)
    ours, floor = times.pop("docgen", 0), times.pop("floor", 0)
    peer = [cell for name, t in times.items() for cell in (f"{name}, {t:.3f}", f"{t / ours:.2f}")]
    beneath = [f"{floor:.3f}", f"{ours / floor:.1f}"] if floor else ["", ""]
    return [
        row.job,
        row.input,
        f"{ours:.3f}" if ours else "",
        *(peer or ["", ""]),
        *beneath,
        row.note,
    ]


def _growth(rows: list[Row]) -> Iterator[list[str]]:
    """Compare each job's two largest inputs of one language, if neither is a single file."""
    series: dict[tuple[str, str], list[Row]] = {}
    for row in rows:
        if row.amount and not row.input.startswith("1 "):
            series.setdefault((row.job, row.language), []).append(row)
    for small, large in (found[-2:] for found in series.values() if len(found) > 1):
        more, longer = large.amount / small.amount, large.times["docgen"] / small.times["docgen"]
        if more > 1:
            figures = more, longer, longer ** (1 / math.log10(more))
            yield [small.job, small.input, large.input, *(f"{n:.1f}" for n in figures)]


def _beside_transformers(options: argparse.Namespace) -> str:
    """Run `annotate_standard.py` on the smallest input of several files."""
    given = next((found for found in options.inputs if len(found.files) > 1), options.inputs[0])
    title = f"`standard` beside transformers, on {options.targets} random targets of {given}"
    cause = jobs.unprepared(DOCGEN, "standard") if find_spec("torch") else "it needs torch"
    if cause:
        return f"{title}: skipped; {cause}."
    script = str(Path(__file__).with_name("annotate_standard.py"))
    try:
        run = timed([sys.executable, script, ".", str(options.targets), "standard"], given.root)
    except Failed as failure:
        return f"{title}: failed; {failure}"
    lines = (line for line in run.output.decode().splitlines() if line != machine())
    return f"{title}:\n\n" + "\n".join(f"- {line}" for line in lines)


def _print_table(headings: Iterable[str], rows: Iterable[list[str]]) -> None:
    """Print Markdown, without the columns that are empty."""
    columns = [column for column in zip(headings, *rows, strict=False) if any(column[1:])]
    if lines := list(zip(*columns, strict=True)):
        lines.insert(1, ["---"] * len(columns))
        print("", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)


if __name__ == "__main__":
    sys.exit(main())

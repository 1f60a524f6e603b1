"""`docgen model dataset`."""

import argparse
from pathlib import Path

from docgen.cli.model_options import positive
from docgen.cli.output import counted, printable
from docgen.cli.parser import examples
from docgen.cli.progress import progress
from docgen.training.dataset import build
from docgen.training.dataset_sources import Source, check_output
from docgen.training.rows import SPLITS, split_file, write_split


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    add = parser.add_argument
    parser.epilog = examples("docgen model dataset ~/src/* --output data")
    add("sources", nargs="*", type=Path, metavar="SOURCE",
        help="repositories (default: .), or CodeSearchNet or TL-CodeSum files")  # fmt: skip
    add("--output", type=Path, required=True, metavar="DIR", help="gets a file for each split")
    for split in SPLITS:
        add(f"--{split}", nargs="+", action="extend", default=[], type=Path, metavar="SOURCE",
            help=f"sources that all go to the {split} split")  # fmt: skip
    add("--max-train", type=positive(int), metavar="N", help="rows, drawn evenly from the projects")
    add("--max-held-out", type=positive(int), metavar="N", help="the same for valid and for test")
    add("--seed", type=int, default=0, metavar="N", help="of the shuffle")


def run(arguments: argparse.Namespace) -> None:
    """Build and save the data set, and say what is in it."""
    sources = [Source(path, split) for split in SPLITS for path in getattr(arguments, split)]
    sources += map(Source, arguments.sources or ([] if sources else [Path()]))
    check_output(sources, arguments.output)
    caps = dict.fromkeys(SPLITS, arguments.max_held_out) | {"train": arguments.max_train}
    with progress() as show:
        data = build(sources, caps, arguments.seed, show)
    for split, rows in data.splits.items():
        write_split(arguments.output, split, rows)
        projects = len({row.project for row in rows} - {""})
        origin = f" from {counted(projects, 'project')}" * bool(projects)
        print(
            printable(f"{split_file(arguments.output, split)}: {counted(len(rows), 'row')}{origin}")
        )
    if data.unit not in ("", "project"):
        print(
            f"Split by {data.unit}, for want of projects: scores will not hold for other projects."
        )
    if data.dropped:
        print(f"Left out: {', '.join(f'{why} ({n:,})' for why, n in data.dropped.most_common())}.")

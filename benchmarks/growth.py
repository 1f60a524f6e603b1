"""How much more CPU time ten times the input takes, for each command and each way to grow.

    python benchmarks/growth.py [--size 100] [--command NAME] [WORD]...

Start-up is left out, which only raises the ratios. Exits with 1 if one is above twelve.
"""

import argparse
import contextlib
import gc
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from growth_shapes import EDIT, JAVA, PYTHON, USERS, rows

from docgen.cli.main import main as docgen

COMMANDS = {
    "annotate": "annotate --ensemble lite --min-confidence 0 --diff --no-cache",
    "check": "check",
    "check --all": "check --all",
    "coverage": "coverage --completeness --format html",
}
MOST = 12
NOISE = 0.05  # seconds, below which a ratio says nothing

Project = Callable[[int], dict[str, str]]


def projects() -> Iterator[tuple[str, Project]]:
    """Yield each shape's name, and what builds its files for a size."""
    for suffix, shapes in (("py", PYTHON), ("java", JAVA)):
        first = next(iter(shapes.values()))
        yield (
            f"{suffix} files",
            lambda n, s=suffix, f=first: {f"p{i % 7}/A{i}.{s}": f(5) for i in range(n // 5)},
        )
        yield (
            f"{suffix} files with constants",
            lambda n, s=suffix: {f"A{i}.{s}": rows(1, USERS[s], start=i) for i in range(n // 5)},
        )
        for name, shape in shapes.items():
            yield f"{suffix} {name}", lambda n, s=suffix, f=shape: {f"A.{s}": f(n)}


@contextlib.contextmanager
def staged(files: dict[str, str]) -> Iterator[None]:
    """Work in a repository in which an edit of each file is staged."""
    git = "git", "-c", "user.name=Growth", "-c", "user.email=growth@example.com"
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        subprocess.run([*git, "init", "-q"], check=True)
        for side in (0, 1):
            subprocess.run([*git, "commit", "-q", "--allow-empty", "-m", "Before"], check=True)
            for name, text in files.items():
                Path(name).parent.mkdir(exist_ok=True)
                for mark, versions in EDIT.items():
                    text = text.replace(mark, versions[side])
                Path(name).write_text(text, "utf-8")
            subprocess.run([*git, "add", "."], check=True)
        yield


def cpu_seconds(command: str) -> float:
    """Run a command in this process, and add up its time and its children's."""
    import resource

    def used() -> float:
        whose = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
        return sum(sum(resource.getrusage(who)[:2]) for who in whose)

    gc.collect()
    start = used()
    with (
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        contextlib.redirect_stdout(nowhere),
        contextlib.redirect_stderr(nowhere),
    ):
        status = docgen(command.split())
    if status > 1:
        print(f"`{command}` could not do its work", file=sys.stderr)
    return used() - start


def main() -> int:
    """Print a row for each shape: the larger run's seconds and the ratio, for each command."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the shapes with one of these in their name")
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--command", choices=COMMANDS, action="append")
    options = parser.parse_args()
    commands = {name: COMMANDS[name] for name in options.command or COMMANDS}
    print(f"{'':24}" + "".join(f"{name:>16}" for name in commands))
    worst = 0.0
    for name, project in projects():
        if options.words and not any(word in name for word in options.words):
            continue
        with staged(project(options.size)):  # the first run loads what the others need
            small = [[cpu_seconds(c) for _ in range(2)][-1] for c in commands.values()]
        with staged(project(options.size * 10)):
            large = [cpu_seconds(command) for command in commands.values()]
        pairs = list(zip(small, large, strict=True))
        worst = max(worst, *(b / a if b > NOISE else 0 for a, b in pairs))
        print(f"{name:24}" + "".join(f"{b:8.2f} s {b / a:5.1f}" for a, b in pairs), flush=True)
    print(f"The worst ratio is {worst:.1f}.")
    return worst > MOST


if __name__ == "__main__":
    sys.exit(main())

"""Time `check` against pydoclint, as whole processes and in one run.

    python benchmarks/check_speed.py TREE FILE --pydoclint PATH

TREE is a folder of Python files, and FILE is one of them, relative to it. The staged edit renames
the first parameter of a documented function in FILE. TREE is copied, and not changed.
"""

import argparse
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from timing import DOCGEN, machine, median_seconds

from docgen.source.languages import parse

CROWD = 10_000  # more files, to show what the size of the repository costs


def main() -> None:
    """Print the medians and their ratios."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("file")
    parser.add_argument("--pydoclint", default="pydoclint", help="its executable")
    parser.add_argument("--rounds", type=int, default=3, help="for the tree; 7 times as many else")
    arguments = parser.parse_args()
    print(machine())
    with tempfile.TemporaryDirectory() as scratch:
        # Both tools run from bytecode, as installed ones do.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(scratch, "bytecode"))
        root, rounds = Path(scratch, "project"), arguments.rounds
        shutil.copytree(arguments.tree, root / "src", ignore=shutil.ignore_patterns("*.pyc"))
        _git(root, "init")
        _commit(root)
        count = sum(1 for _ in root.rglob("*.py"))
        _race(f"{count} files", ["--all"], [arguments.pydoclint, "src"], root, rounds)
        file = root / "src" / arguments.file
        original, peer = file.read_bytes(), [arguments.pydoclint, str(file)]
        for crowd in (0, CROWD):
            file.write_bytes(original)
            (root / "crowd").mkdir(exist_ok=True)
            for number in range(crowd):
                (root / "crowd" / f"m{number}.py").write_text(f"VALUE = {number}\n")
            _commit(root)
            file.write_bytes(_edited(original))
            _git(root, "add", str(file))
            _race(f"one staged file of {count + crowd}", [], peer, root, rounds * 7)


def _git(root: Path, *arguments: str) -> None:
    options = (
        "-c",
        "user.name=Benchmark",
        "-c",
        "user.email=benchmark@example.com",
        "-c",
        "gc.auto=0",
    )
    subprocess.run(["git", *options, *arguments], cwd=root, check=True, capture_output=True)


def _commit(root: Path) -> None:
    _git(root, "add", "-A")
    _git(root, "commit", "--allow-empty", "--no-verify", "-m", "Before")


def _edited(raw: bytes) -> bytes:
    source = parse("file.py", raw)
    for method in source.outline.methods:
        if method.doc and (parameters := source.facts(method).parameters):
            name, data = parameters[0].name.encode(), source.text.data
            spans = (method.start, method.doc.start), (method.doc.end, method.end)
            head, body = (re.sub(rb"\b%b\b" % name, name + b"_2", data[a:b]) for a, b in spans)
            return data[: method.start] + head + method.doc.raw.encode() + body + data[method.end :]
    raise SystemExit("FILE has no documented function with a parameter")


def _race(title: str, options: list[str], peer: list[str], root: Path, rounds: int) -> None:
    commands = {"docgen": [DOCGEN, "check", *options], "pydoclint": peer}
    trial = subprocess.run(commands["docgen"], cwd=root, capture_output=True, text=True)
    if trial.returncode > 1 or "Traceback" in trial.stderr:
        raise SystemExit(trial.stderr)
    ours, theirs = median_seconds(commands, root, rounds).values()
    print(f"{title}: docgen {ours:.3f} s, pydoclint {theirs:.3f} s, {theirs / ours:.2f} times")


if __name__ == "__main__":
    main()

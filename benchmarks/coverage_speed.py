"""Time `docgen coverage` against interrogate, or Checkstyle's MissingJavadocMethod, in one run.

usage: coverage_speed.py TREE (--interrogate PROGRAM | --checkstyle PROGRAM) [--rounds N]

Both tools get a copy of the very same files: those that docgen's walk selects, without tests.
"""

import argparse
import compileall
import shutil
import subprocess
import tempfile
from pathlib import Path

from timing import DOCGEN, machine, median_seconds

import docgen
from docgen.workspace.kinds import is_test
from docgen.workspace.walk import Workspace

CHECKS = """<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "configuration_1_3.dtd">
<module name="Checker"><module name="TreeWalker">
  <module name="MissingJavadocMethod"><property name="scope" value="package"/></module>
</module></module>
"""


def copy_sources(tree: str, suffix: str, target: Path) -> int:
    """Copy a tree's sources of one language, and return how many they are."""
    workspace = Workspace([tree])
    paths = [path for path in workspace.selected if path.endswith(suffix) and not is_test(path)]
    for path in paths:
        (target / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(workspace.root / path, target / path)
    return len(paths)


def main() -> None:
    """Print each tool's last line and median time, and the ratio."""
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("tree")
    peers = parser.add_mutually_exclusive_group(required=True)
    peers.add_argument("--interrogate")
    peers.add_argument("--checkstyle")
    parser.add_argument("--rounds", type=int, default=7)
    arguments = parser.parse_args()
    compileall.compile_dir(Path(docgen.__file__).parent, quiet=1)  # as pip does when it installs
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        count = copy_sources(
            arguments.tree, ".py" if arguments.interrogate else ".java", folder / "src"
        )
        (folder / "checks.xml").write_text(CHECKS)
        commands = {"docgen": [DOCGEN, "coverage", "src"]}
        if arguments.interrogate:
            commands["interrogate"] = [arguments.interrogate, "src"]
        else:
            commands["checkstyle"] = [arguments.checkstyle, "-c", "checks.xml", "src"]
        print(f"{count} files; {machine()}")
        for tool, command in commands.items():  # a tool that gives up early would look quick
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
            print(f"{tool}: {(done.stdout + done.stderr).splitlines()[-1]}")
        seconds = median_seconds(commands, folder, arguments.rounds)
    ours, theirs = seconds.values()
    print(*(f"{tool} {taken:.3f} s" for tool, taken in seconds.items()), sep=", ")
    print(f"docgen is {theirs / ours:.1f} times as fast")


if __name__ == "__main__":
    main()

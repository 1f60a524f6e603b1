"""`annotate --ensemble lite --min-confidence 0` on copies of projects: speed, memory and harm.

    python benchmarks/annotate_lite.py PROJECT...

The check for harm shares no code with docgen's own proof: `ast.dump` shows each Python file
without its docstrings, and Pygments splits each Java file into tokens.
"""

import ast
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from pathlib import Path

from pygments.lexers.jvm import JavaLexer
from pygments.token import Comment
from timing import DOCGEN, machine


def essence(file: Path) -> object:
    """Return what must be the same before and after."""
    if file.suffix == ".java":
        tokens = JavaLexer().get_tokens(file.read_text("latin-1"))
        return "".join("".join(text.split()) for kind, text in tokens if kind not in Comment)
    tree = ast.parse(file.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and ast.get_docstring(node):
            del node.body[0]
    return ast.dump(tree)


def measure(project: Path) -> str:
    """Annotate a copy of a project, and describe the run."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(project, Path(scratch, "copy"), symlinks=True)
        command = [DOCGEN, "annotate", "--ensemble=lite", "--min-confidence=0", "--format=json"]
        start = time.perf_counter()
        with subprocess.Popen(command, cwd=copy, stdout=subprocess.PIPE) as process:
            output = process.stdout.read()
            usage = os.wait4(process.pid, 0)[2]
        seconds, report = time.perf_counter() - start, json.loads(output)
        changed = {row["path"] for row in report["written"]}
        harmed = sum(essence(project / path) != essence(copy / path) for path in changed)
    written = len(report["written"])
    return (
        f"{project.name}: {written} comments in {len(changed)} files, {seconds:.1f} s, "
        f"{written / seconds:.0f} a second, {usage.ru_maxrss >> 10} MB in the largest process, "
        f"{len(report['problems'])} files refused, {harmed} with changed code"
    )


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print(machine())
    for name in sys.argv[1:]:
        print(measure(Path(name)))

"""`annotate --ensemble lite --min-confidence 0` on ever more copies of some projects (Linux).

    python benchmarks/annotate_scale.py --copies 1 10 -- PROJECT...

Memory is the peak, over samples, of the proportional set sizes of all of the command's processes,
so a page that they share counts once. `--processes` shows what a machine with more cores would use.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from timing import machine

COMMAND = "annotate", "--ensemble=lite", "--min-confidence=0", "--format=json", "--quiet"
START = """
import os, sys
if cores := int(sys.argv[1]):
    os.sched_getaffinity = lambda _: range(cores)
from docgen.cli.main import main
sys.exit(main(sys.argv[2:]))
"""


def kilobytes(process: int) -> int:
    """Return the memory of a process and its descendants."""
    with suppress(OSError, IndexError):
        own = Path(f"/proc/{process}/smaps_rollup").read_text().split("Pss:")[1].split()[0]
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
        return int(own) + sum(kilobytes(int(child)) for child in children)
    return 0


def build(root: Path, projects: list[Path], copies: int) -> int:
    """Make one repository of the projects' sources, and return the number of files."""
    sources = [(p, f) for p in projects for f in p.rglob("*") if f.suffix in (".py", ".java")]
    for copy in range(copies):
        for project, file in sources:
            target = root / f"copy{copy}" / project.name / file.relative_to(project)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)
    subprocess.run(["git", "init", "-q"], cwd=root, check=True)
    return copies * len(sources)


def measure(projects: list[Path], copies: int, processes: int) -> str:
    """Annotate a fresh repository, and describe the run."""
    with tempfile.TemporaryDirectory() as root, tempfile.TemporaryFile() as output:
        files, peak, start = build(Path(root), projects, copies), 0, time.perf_counter()
        command = [sys.executable, "-P", "-c", START, str(processes), *COMMAND]
        with subprocess.Popen(command, cwd=root, stdout=output, stderr=subprocess.DEVNULL) as run:
            while not (ended := os.wait4(run.pid, os.WNOHANG))[0]:
                peak = max(peak, kilobytes(run.pid))
                time.sleep(0.2)
        seconds, busy = time.perf_counter() - start, ended[2].ru_utime + ended[2].ru_stime
        output.seek(0)
        written = len(json.load(output)["written"])
    return (
        f"{files:,} files, {written:,} comments: {seconds:.0f} s, {busy:.0f} s of CPU "
        f"({1000 * busy / written:.2f} ms a comment), {peak >> 10} MB"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("projects", nargs="+", type=Path)
    parser.add_argument("--copies", nargs="+", type=int, default=[1, 10])
    parser.add_argument("--processes", type=int, default=0)
    arguments = parser.parse_args()
    print(machine())
    for count in arguments.copies:
        print(measure(arguments.projects, count, arguments.processes), flush=True)

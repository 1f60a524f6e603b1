"""Measure the memory of `docgen coverage` on many files, and how soon its page opens. Linux only.

usage: coverage_scale.py TREE... [--files N]
"""

import argparse
import os
import shutil
import subprocess
import tempfile
import time
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import sync_playwright
from timing import DOCGEN, machine

from docgen.workspace.kinds import is_test
from docgen.workspace.walk import Workspace

QUIET = "--disable-gpu --disable-background-networking --disable-component-update --disable-sync"


def fill(folder: Path, trees: list[str], count: int) -> None:
    """Copy the trees' sources, without tests, as often as it takes to reach `count` files."""
    workspaces = [Workspace([tree]) for tree in trees]
    sources = [(w, path) for w in workspaces for path in w.selected if not is_test(path)]
    for number, (workspace, path) in enumerate(islice(cycle(sources), count)):
        target = folder / f"{workspace.name}{number // len(sources) or ''}" / path
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(workspace.root / path, target)


def resident_megabytes(process: int) -> float:
    """Add up the resident memory of a process and its workers; shared pages count in each."""
    with suppress(OSError):
        pages = int(Path(f"/proc/{process}/statm").read_text().split()[1])
        children = Path(f"/proc/{process}/task/{process}/children").read_text().split()
        own = pages * os.sysconf("SC_PAGE_SIZE") / 1e6
        return own + sum(resident_megabytes(int(child)) for child in children)
    return 0


def run(folder: Path, *options: str) -> None:
    """Print the time and the peak memory of one run."""
    start, peak = time.perf_counter(), 0.0
    with subprocess.Popen([DOCGEN, "coverage", *options], cwd=folder) as process:
        while process.poll() is None:
            peak = max(peak, resident_megabytes(process.pid))
            time.sleep(0.01)
    print(f"{' '.join(options)}: {time.perf_counter() - start:.1f} s, {peak:.0f} MB")


def open_page(file: Path) -> None:
    """Print how long Chromium takes to show the table, to filter it, and to show some source."""
    with sync_playwright() as playwright:
        program = shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=program, args=QUIET.split()).new_page()
        steps = {
            "opens": lambda: (page.goto(file.as_uri()), page.wait_for_selector(".row")),
            "filters": lambda: page.fill("#filter", "get"),
            "shows source": lambda: (page.click(".row"), page.wait_for_selector(".gap pre")),
        }
        print(f"the page has {file.stat().st_size / 1e6:.1f} MB")
        for what, step in steps.items():
            start = time.perf_counter()
            step()
            print(f"it {what} in {time.perf_counter() - start:.2f} s")


def main() -> None:
    """Run every measurement."""
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("trees", nargs="+")
    parser.add_argument("--files", type=int, default=10_000)
    arguments = parser.parse_args()
    print(f"{arguments.files} files; {machine()}")
    with tempfile.TemporaryDirectory() as name:
        fill(Path(name), arguments.trees, arguments.files)
        for report in ("report.json", "report.xml", "report.html"):
            run(Path(name), "--output", report)
        open_page(Path(name, "report.html"))


if __name__ == "__main__":
    main()

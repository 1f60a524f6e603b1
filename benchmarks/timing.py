"""Whole-process timing, shared by the benchmarks."""

import os
import platform
import statistics
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

DOCGEN = str(Path(sys.executable).with_name("docgen"))


def median_seconds(
    commands: Mapping[str, Sequence[str]], folder: Path, rounds: int
) -> dict[str, float]:
    """Run the commands in turn, after one round that warms the caches, and time each."""
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(rounds + 1):
        for name, command in commands.items():
            start = time.perf_counter()
            subprocess.run(command, cwd=folder, capture_output=True, check=False)
            times[name].append(time.perf_counter() - start)
    return {name: statistics.median(taken[1:]) for name, taken in times.items()}


def machine() -> str:
    """Describe the hardware in one line."""
    return f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"

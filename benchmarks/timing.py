"""Whole-process timing, shared by the benchmarks."""

import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

DOCGEN = str(Path(sys.executable).with_name("docgen"))

_MOST_ROUNDS = 15
_CRASHES = b"Traceback (most recent call last)", b"CheckstyleException"


class Failed(Exception):
    """A program gave up, and would have looked quick."""


class Run(NamedTuple):
    """One process, from its start to its end."""

    seconds: float
    megabytes: int  # of its largest process, and never less than the caller's own
    output: bytes


def timed(command: Sequence[str], folder: Path) -> Run:
    """Run a command. It may report findings, but not crash or be misused."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        with subprocess.Popen(command, cwd=folder, stdout=output, stderr=errors) as process:
            _, status, usage = os.wait4(process.pid, 0)
        seconds, name = time.perf_counter() - start, Path(command[0]).name
        output.seek(0)
        errors.seek(0)
        complaint, code = errors.read(), os.waitstatus_to_exitcode(status)
        refused = code not in (0, 1) and name != "checkstyle"  # whose status is its count
        if refused or any(sign in complaint for sign in _CRASHES):
            last = complaint.decode(errors="replace").strip().rpartition("\n")[2]
            raise Failed(f"{name} ended with {code}: {last}")
        return Run(seconds, usage.ru_maxrss >> 10, output.read())


def race(commands: Mapping[str, Sequence[str]], folder: Path, seconds: float) -> dict[str, Run]:
    """Run the commands in turn until the time is up, and return each one's median run."""
    rounds: list[list[Run]] = []
    end = time.perf_counter() + seconds
    while not rounds or (len(rounds) < _MOST_ROUNDS and time.perf_counter() < end):
        rounds.append([timed(command, folder) for command in commands.values()])
    middle = (len(rounds) - 1) // 2
    runs = zip(commands, zip(*rounds, strict=True), strict=True)
    return {name: sorted(own)[middle] for name, own in runs}


def machine() -> str:
    """Describe the hardware in one line."""
    return f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"

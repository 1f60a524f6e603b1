"""A progress bar on stderr, with the time left."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from docgen.cli.output import tell
from docgen.ensemble.loading import Progress

_LOG_EVERY = 30  # seconds


@contextmanager
def progress(*, quiet: bool = False) -> Iterator[Progress]:
    """Show a bar on a terminal. In a log, a long step gets a line every half minute."""
    if quiet:
        yield lambda *_: None
    elif sys.stderr.isatty():
        yield from _bar()
    else:
        yield _logger()


def _bar() -> Iterator[Progress]:
    from rich import progress as rich
    from rich.console import Console

    columns = (
        rich.TextColumn("{task.description}", markup=False),
        rich.BarColumn(),
        rich.TextColumn("{task.fields[count]}"),
        rich.TimeRemainingColumn(),
    )
    # No refresh thread: worker processes are forked while the bar is up.
    bar = rich.Progress(
        *columns,
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        speed_estimate_period=300,
    )
    drawn = 0.0

    def report(label: str, done: int, total: int | None) -> None:
        nonlocal drawn
        if [task.description for task in bar.tasks] != [label]:
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(label, total=total, count=_count(done, total))
        bar.update(bar.task_ids[0], completed=done, count=_count(done, total))
        if time.monotonic() - drawn > 0.1:
            drawn = time.monotonic()
            bar.refresh()

    with bar:
        yield report


def _logger() -> Progress:
    logged, announced = time.monotonic(), ""

    def report(label: str, done: int, total: int | None) -> None:
        nonlocal logged, announced
        is_news = label.startswith(("Downloading", "Preparing")) and label != announced
        if is_news or time.monotonic() - logged > _LOG_EVERY:
            logged, announced = time.monotonic(), label
            tell(f"{label} {_count(done, total)}".strip())

    return report


def _count(done: int, total: int | None) -> str:
    if total is None:
        return ""
    return f"{done >> 20}/{total >> 20} MB" if total > 10**7 else f"{done:,}/{total:,}"

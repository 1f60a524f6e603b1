"""The entry point, and the one place where errors become messages."""

import argparse
import atexit
import gc
import io
import os
import sys
from collections.abc import Container, Sequence
from contextlib import suppress
from importlib import import_module

from docgen import __version__
from docgen.cli.output import FAILED, INTERRUPTED, tell
from docgen.cli.parser import Parser, examples, subcommands
from docgen.errors import DocgenError, explained

# Each has a module here with `configure(parser)` and `run(arguments)`. Only the one in use is
# imported, since a commit hook has no time to spare.
COMMANDS = {
    "annotate": "write missing docstrings and Javadoc",
    "cache": "show or clear what annotate keeps between runs",
    "check": "report comments that an edit made untrue",
    "completion": "print the script that completes docgen's commands in a shell",
    "coverage": "report how much is documented",
    "hook": "install or remove the git hook that runs check",
    "model": "download, train, evaluate or explain the models",
}


def script() -> int:
    """Run as the program. `check` and `coverage` end without taking the interpreter apart."""
    statuses: list[int] = []

    def leave() -> None:
        if statuses:
            with suppress(OSError):
                sys.stdout.flush()
            os._exit(statuses[0])

    if sys.argv[1:2] in (["check"], ["coverage"]):  # where that would be a twentieth of a run
        atexit.register(leave)  # first, so that it runs after every other exit handler
    statuses.append(main())
    return statuses[0]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and return its exit status."""
    argv = sys.argv[1:] if argv is None else argv
    gc.set_threshold(100_000)  # a run makes millions of small records and hardly any cycles
    for name in ("stdout", "stderr"):
        if (stream := getattr(sys, name)) is None:  # closed by the caller
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        parser = build_parser([word for word in argv if not word.startswith("-")][:1])
        arguments = parser.parse_args(argv)
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except (DocgenError, OSError) as error:
        tell(f"docgen: {_message(error)}")
        return FAILED
    except MemoryError:
        tell("docgen: out of memory. Free some, name fewer files, or use a smaller --ensemble")
        return FAILED
    except KeyboardInterrupt:
        tell("docgen: interrupted")
        return INTERRUPTED
    except Exception:  # Python's own status would be 1, which means findings
        import traceback

        tell(f"{traceback.format_exc()}docgen: this is a fault in docgen; please report it")
        return FAILED
    return status


def _message(error: DocgenError | OSError) -> str:
    try:
        os.getcwd()
    except FileNotFoundError:  # whatever failed, this is why
        return "the working folder no longer exists; `cd` to one that does, and run again"
    if isinstance(error, DocgenError):
        return str(error)
    return f"{error.filename}: {explained(error)}" if error.filename else explained(error)


def build_parser(configured: Container[str] = COMMANDS) -> argparse.ArgumentParser:
    """Build the command line. Only the `configured` commands are imported, and get options."""
    parser = Parser(prog="docgen", description="Write, check and count docstrings and Javadoc.")
    parser.epilog = examples(
        "docgen annotate --diff src/",
        "docgen check --since main",
        "docgen coverage --fail-under 80",
        note="Each command has its own --help.",
    )
    parser.add_argument("-V", "--version", action="version", version=f"docgen {__version__}")
    add = subcommands(parser)
    for name, purpose in COMMANDS.items():
        command = add(name, purpose)
        if name in configured:
            module = import_module(f"docgen.cli.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser

"""The entry point, and the one place where errors become messages."""

import argparse
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from docgen import __version__
from docgen.cli.output import FAILED, INTERRUPTED, tell
from docgen.errors import DocgenError

# Each has a module here with `configure(parser)` and `run(arguments)`. Only the one in use is
# imported, since a commit hook has no time to spare.
COMMANDS = {
    "annotate": "write missing docstrings and Javadoc",
    "cache": "show or clear what annotate keeps between runs",
    "check": "report comments that an edit made untrue",
    "coverage": "report how much is documented",
    "hook": "install or remove the git hook that runs check",
    "model": "download, train, evaluate or explain the models",
}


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
        arguments = _parser(argv[0] if argv else "").parse_args(argv)
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return FAILED
    except (DocgenError, OSError) as error:
        tell(f"docgen: {error}")
        return FAILED
    except KeyboardInterrupt:
        tell("docgen: interrupted")
        return INTERRUPTED
    except Exception:  # Python's own status would be 1, which means findings
        import traceback

        tell(f"{traceback.format_exc()}docgen: this is a fault in docgen; please report it")
        return FAILED
    return status


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="docgen",
        description="Write, check and count docstrings and Javadoc.",
        epilog="example: docgen annotate --diff src/",
    )
    parser.add_argument("--version", action="version", version=f"docgen {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, purpose in COMMANDS.items():
        command = commands.add_parser(
            name, help=purpose, description=f"{purpose[0].upper()}{purpose[1:]}."
        )
        if name == chosen:
            module = import_module(f"docgen.cli.{name}")
            module.configure(command)
            command.set_defaults(run=module.run)
    return parser

"""The real parsers, and the command lines that a text shows."""

import argparse
import re
import shlex
from functools import cache

from docgen.cli.main import build_parser


@cache
def parsers():
    """Map each command, such as "docgen model train", to its parser."""
    found, pending = {}, [build_parser()]
    while pending:
        parser = pending.pop()
        found[parser.prog] = parser
        for action in parser._actions:
            if action.nargs == argparse.PARSER:
                pending += action.choices.values()
    return dict(sorted(found.items()))


def commands_in(line):
    """Return the arguments of each run of docgen in a line of shell."""
    runs = re.findall(r"(?:^|[$&]\s+|\$\(|\.venv/bin/|=\S+ )docgen ([^|>)&#]*)", line.strip())
    return [shlex.split(run) for run in runs]


def parse(arguments):
    """Parse a command line, and fail with argparse's message on stderr if it is refused."""
    try:
        return parsers()["docgen"].parse_args(arguments)
    except SystemExit as stop:
        assert not stop.code, f"docgen {shlex.join(arguments)} is refused"

"""`docgen hook`: install or remove the git hook that runs `docgen check`."""

import argparse
import os
from pathlib import Path

from docgen.cli.output import OK, printable
from docgen.cli.parser import examples, subcommands
from docgen.stale import hook

_ACTIONS = {
    "install": "check each commit, after any hook that is there already",
    "uninstall": "remove the hook, and put back the one before it",
}


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the subcommands."""
    parser.epilog = examples("docgen hook install")
    add = subcommands(parser)
    for name, purpose in _ACTIONS.items():
        action = add(name, purpose)
        action.epilog = examples(f"docgen hook {name}")
        action.set_defaults(action=name)


def run(arguments: argparse.Namespace) -> int:
    """Install or remove the hook of the repository around the working folder."""
    place = hook.location(Path.cwd())
    shown = os.path.relpath(place) if place.is_relative_to(Path.cwd()) else str(place)
    if arguments.action == "uninstall":
        done = hook.uninstall(place)
        print(printable(f"Removed docgen from {shown}." if done else f"docgen is not in {shown}."))
        return OK
    kept = hook.install(place)
    earlier = f" The hook that was there is now {kept.name}, and runs first." if kept else ""
    print(printable(f"Installed {shown}.{earlier}"))
    return OK

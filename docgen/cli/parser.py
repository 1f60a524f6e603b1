"""argparse, with examples in its help and errors that say what to type instead."""

import argparse
from collections.abc import Callable
from functools import partial
from typing import Any, NoReturn

from docgen.cli.output import FAILED, tell
from docgen.errors import did_you_mean


class Parser(argparse.ArgumentParser):
    """The parser of docgen, and of each of its commands."""

    def __init__(self, **options: Any) -> None:
        """Keep the lines of the examples as they are written."""
        # argparse formats each option as it is added, and imports much to learn the width.
        unsized = partial(argparse.RawDescriptionHelpFormatter, width=80)
        options.setdefault("formatter_class", unsized)
        super().__init__(**options)

    def format_help(self) -> str:
        """Fit the help to the terminal."""
        self.formatter_class = argparse.RawDescriptionHelpFormatter
        return super().format_help()

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        """Refuse what is left over here, where this command's options are known."""
        arguments, rest = super().parse_known_args(args, namespace)
        end = rest.index("--") if "--" in rest else len(rest)
        for name in (word.partition("=")[0] for word in rest[:end] if word.startswith("-")):
            near = did_you_mean(name, (o for o in self._option_string_actions if len(o) > 2))
            self.error(f"there is no option {name}.{near}")
        if getattr(arguments, self.prog, "") is None:  # no subcommand was chosen
            self.exit(FAILED, self.format_help())
        for word in rest[:end] + rest[end + 1 :]:
            self._add_path(arguments, word)
        return arguments, []

    def _add_path(self, arguments: argparse.Namespace, word: str) -> None:
        """Take a path that an option parts from the others, as in `a.py --diff b.py`."""
        paths = next((a for a in self._get_positional_actions() if a.nargs == "*"), None)
        if not paths:
            self.error(f"{word!r} is one argument too many")
        getattr(arguments, paths.dest).append(self._get_value(paths, word))

    def error(self, message: str) -> NoReturn:
        """Say what is wrong in a line, where argparse would bury it under the whole usage."""
        message = message.removeprefix("argument ").replace(
            "the following arguments are required:", "it needs"
        )
        tell(f"{self.prog}: {message}\nSee `{self.prog} --help`.")
        self.exit(FAILED)

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            near, known = did_you_mean(value, action.choices), ", ".join(action.choices)
            option = action if action.option_strings else None
            raise argparse.ArgumentError(option, f"{value!r} is not one of {known}.{near}")


def subcommands(parser: argparse.ArgumentParser) -> Callable[[str, str], argparse.ArgumentParser]:
    """Return a function that adds a subcommand by its name and purpose. One must be chosen."""
    group = parser.add_subparsers(
        title="commands", metavar="COMMAND", dest=parser.prog, prog=parser.prog
    )

    def add(name: str, purpose: str) -> argparse.ArgumentParser:
        sentence = f"{purpose[0].upper()}{purpose[1:]}."
        return group.add_parser(name, help=purpose, description=sentence)

    return add


def examples(*lines: str, note: str = "") -> str:
    """Return the end of a help: command lines, and perhaps a remark on them."""
    listed = "".join(f"\n  {line}" for line in lines)
    return f"example{'s' * (len(lines) > 1)}:{listed}\n\n{note}".rstrip()

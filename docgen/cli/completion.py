"""`docgen completion`: a shell's completion script, made by shtab from the real parsers."""

import argparse
from collections.abc import Iterable
from typing import Any

from docgen.cli.output import OK
from docgen.cli.parser import examples

_PATHS = ("PATH", "FILE", "SOURCE", "DATA")  # what the placeholder of a file or folder starts with
# Bash expands the words that it is offered, and a fetched branch may have any name.
_REFS = (
    "git rev-parse --symbolic --branches --tags --remotes 2>/dev/null | grep -x '[A-Za-z0-9._/-]*'"
)


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    parser.epilog = examples(
        'eval "$(docgen completion bash)"  # in ~/.bashrc',
        'eval "$(docgen completion zsh)"   # in ~/.zshrc, after compinit',
        "docgen completion fish | source   # in ~/.config/fish/completions/docgen.fish",
    )
    parser.add_argument(
        "shell", choices=("bash", "zsh", "fish"), help="the shell that will read it"
    )


def run(arguments: argparse.Namespace) -> int:
    """Print the script."""
    import shtab

    from docgen.cli.main import build_parser

    parser = build_parser()
    _add_values(parser)
    script = shtab.complete(parser, arguments.shell)
    print(script.replace('"(*)::', '"*:'))  # or zsh would complete only the first of the paths
    return OK


def _add_values(parser: argparse.ArgumentParser) -> None:
    """Tell shtab what to offer for the arguments whose values argparse does not list."""
    import shtab

    from docgen.cli.choices import DEVICES
    from docgen.resources import shipped
    from docgen.source.records import VISIBILITIES
    from docgen.stale.findings import RULES

    words = {"RULE": RULES, "LEVEL": VISIBILITIES}
    for action in parser._actions:
        placeholder = str(action.metavar)
        if isinstance(action.choices, dict) and action.nargs == argparse.PARSER:
            for command in action.choices.values():
                _add_values(command)
        elif placeholder in words or action.dest == "device":
            action.choices = list(words.get(placeholder, DEVICES))
        elif action.dest == "ensemble":
            presets = (shipped("models") / "presets").glob("*.toml")
            vars(action)["complete"] = _words_or_files(file.stem for file in presets)
        elif placeholder == "REF":  # zsh would run shtab's own form once, and not at each Tab
            vars(action)["complete"] = shtab.cmd(_REFS) | {"zsh": rf"{{compadd -- \$({_REFS})}}"}
        elif placeholder == "DIR" or placeholder.startswith(_PATHS):
            vars(action)["complete"] = shtab.DIRECTORY if placeholder == "DIR" else shtab.FILE


def _words_or_files(words: Iterable[str]) -> dict[str, Any]:
    listed = " ".join(sorted(words))
    return {
        "bash": "_docgen_files",
        "zsh": f"{{compadd {listed}; _files}}",
        "fish": f"{listed} (__fish_complete_path (commandline -ct))",
        "preamble": {"bash": f'_docgen_files() {{ compgen -W "{listed}" -f -- "$1"; }}'},
    }

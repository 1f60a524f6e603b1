"""`docgen cache`."""

import argparse
import json
import shutil
from pathlib import Path

from docgen.cli.output import OK, counted, printable
from docgen.cli.parser import examples, subcommands
from docgen.ensemble import cache
from docgen.resources import cache_dir

_PREPARED = "models/*-" + "[0-9a-f]" * 16, "models/.building-*"
_KEPT = {"trained": "Trained by you", "corpus": "Sources for training"}


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the subcommands."""
    parser.epilog = examples("docgen cache show", note="DOCGEN_CACHE_DIR moves the cache.")
    add = subcommands(parser)
    show = add("show", "tell where the cache is, and what it holds")
    show.epilog = examples("docgen cache show --format json")
    show.add_argument("--format", choices=("text", "json"), default="text", help="of the report")
    show.set_defaults(action=_show)
    clear = add("clear", "remove generated comments; never what you trained")
    clear.epilog = examples("docgen cache clear --models")
    clear.add_argument("--models", action="store_true", help="remove prepared models too")
    clear.set_defaults(action=_clear)


def run(arguments: argparse.Namespace) -> int:
    """Run the chosen subcommand."""
    arguments.action(arguments)
    return OK


def _show(arguments: argparse.Namespace) -> None:
    root, entries = cache_dir(), cache.count()
    sizes = {"generated": _size(cache.file()), "models": sum(map(_size, _prepared()))}
    sizes |= {name: _size(root / name) for name in _KEPT}
    if arguments.format == "json":
        print(json.dumps({"folder": str(root), "entries": entries, "bytes": sizes}, indent=2))
        return
    print(printable(f"Folder: {root}"))
    print(f"Generated comments: {counted(entries, 'result')}, {_shown(sizes['generated'])}")
    print(f"Prepared models: {_shown(sizes['models'])}")
    for name, label in _KEPT.items():
        if sizes[name]:
            print(f"{label}: {_shown(sizes[name])}, which `docgen cache clear` leaves alone")


def _clear(arguments: argparse.Namespace) -> None:
    freed = _size(cache.file())
    cache.clear()
    print(f"Removed the generated comments ({_shown(freed)}).")
    if arguments.models:
        freed = sum(map(_size, folders := _prepared()))
        for folder in folders:
            shutil.rmtree(folder)
        print(f"Removed the prepared models ({_shown(freed)}).")


def _prepared() -> list[Path]:
    """List docgen's own folders only: DOCGEN_CACHE_DIR may hold a `models` of the user's."""
    found = [path for pattern in _PREPARED for path in cache_dir().glob(pattern)]
    return [path for path in found if path.is_dir() and not path.is_symlink()]


def _size(path: Path) -> int:
    return sum(file.stat().st_size for file in (path, *path.glob("**/*")) if file.is_file())


def _shown(size: int) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{size / 1e6:.1f} MB"

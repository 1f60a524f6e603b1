"""The pinned projects of `models/corpus.toml`, and how to fetch their sources."""

import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from docgen.errors import DocgenError
from docgen.resources import shipped


class Project(NamedTuple):
    """A PyPI package (Python) or a Debian source package (Java)."""

    name: str
    language: str
    version: str
    licence: str
    role: str  # adapter, verifier or test; no project has two


def projects(*roles: str) -> Iterator[Project]:
    """Yield the corpus projects that have one of the roles."""
    listed = tomllib.loads((shipped("models") / "corpus.toml").read_text("utf-8"))
    for role in roles:
        for language, entries in listed[role].items():
            for name, entry in entries.items():
                yield Project(name, language, entry["version"], entry["licence"], role)


def fetch(project: Project, corpus: Path) -> Path:
    """Return the folder of a project's sources under `corpus`, downloading them if need be."""
    folder = corpus / project.name
    if not folder.is_dir():
        corpus.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=corpus) as scratch:
            download = _from_pypi if project.language == "python" else _from_debian
            download(project, Path(scratch)).rename(folder)
    return folder


def _from_pypi(project: Project, scratch: Path) -> Path:
    pip = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    _run([*pip, f"{project.name}=={project.version}"], scratch)
    shutil.unpack_archive(next(scratch.glob("*.whl")), scratch / "source", "zip")
    return scratch / "source"


def _from_debian(project: Project, scratch: Path) -> Path:
    _run(["apt-get", "source", "--only-source", f"{project.name}={project.version}"], scratch)
    return next(path for path in scratch.iterdir() if path.is_dir())


def _run(command: list[str], folder: Path) -> None:
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if result.returncode:
        raise DocgenError(
            f"`{' '.join(command)}` failed:\n{result.stderr.strip()}\nMend that and run again"
        )

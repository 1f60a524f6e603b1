import json
import os
import signal
import subprocess
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from docgen.cli.main import main

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
# A suite that runs in the background inherits an ignored Ctrl-C, and would pass that on.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Result(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


class Folder:
    """The working folder of a test."""

    def __init__(self, path):
        self.path = path

    def write(self, name, content):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(
            content if isinstance(content, bytes) else textwrap.dedent(content).encode()
        )
        return file

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def git(self, *arguments, stdin=None):
        command = ["git", *arguments]
        done = subprocess.run(command, cwd=self.path, input=stdin, capture_output=True, check=True)
        return done.stdout.decode()

    def commit(self):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "A step")


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path_factory):
    for name in [name for name in os.environ if name.startswith(("GIT_", "PRE_COMMIT"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")
    monkeypatch.setenv("DOCGEN_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
    monkeypatch.setenv("DOCGEN_CONFIG_DIR", os.devnull)  # or a developer's server would be asked


@pytest.fixture
def folder(tmp_path, monkeypatch):
    path = Path(tmp_path, "project").resolve()
    path.mkdir()
    monkeypatch.chdir(path)
    return Folder(path)


@pytest.fixture
def repo(folder):
    folder.git("init", "-q", "-b", "main")
    return folder


@pytest.fixture
def docgen(capfd):
    """Run the command line in this process."""

    def run(*arguments):
        capfd.readouterr()
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return Result(status, *capfd.readouterr())

    return run

"""Completion, with Tab pressed in real shells."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

pty = pytest.importorskip("pty")

# What is typed before Tab, and the last argument that the program then gets.
CASES = {
    "ann": "annotate",
    "model eval": "evaluate",
    "hook un": "uninstall",
    "model train lam": "lamner",
    "check --writ": "--write-baseline",
    "check --format sa": "sarif",
    "check --ignore step": "step-lost",
    "check --since rele": "release/1.0",
    "check --fix my": "my cart.py",
    "annotate a.py my": "my cart.py",
    "annotate a.py --dif": "--diff",
    "annotate --visibility prot": "protected",
    "annotate --device tor": "torch-cpu",
    "annotate --ensemble stan": "standard",
    "annotate --ensemble tun": "tuned.toml",
    "model evaluate data --save tun": "tuned.toml",
}
SHOW = """docgen() { for last; do :; done; echo "<""<$last>>"; }"""
SHELLS = {
    "bash": (["--norc", "-i"], 'eval "$(docgen completion bash)"'),
    "zsh": (["-f", "-i"], 'autoload compinit; compinit -uD; eval "$(docgen completion zsh)"'),
}


@pytest.fixture
def project(repo, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for name, value in {"HOME": str(tmp_path), "TERM": "dumb", "INPUTRC": os.devnull}.items():
        monkeypatch.setenv(name, value)
    for name in ("my cart.py", "tuned.toml"):
        repo.write(name, "")
    repo.commit()
    repo.git("branch", "x$(touch${IFS}expanded)")
    return repo


def typed_into(command, lines):
    ours, theirs = pty.openpty()
    ends = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(command, start_new_session=True, **ends), open(ours, "r+b", 0) as screen:
        os.close(theirs)
        screen.write("".join(f"{line}\n" for line in [*lines, "exit"]).encode())
        shown = b""
        with suppress(OSError):  # Linux's way to say that the shell has gone
            while more := screen.read(4096):
                shown += more
    return shown.decode()


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes(project, shell):
    if not shutil.which(shell):
        pytest.skip(f"needs {shell}")
    options, load = SHELLS[shell]
    later = "git branch release/1.0"  # branches are looked up at the Tab, and not before
    lines = [load, SHOW, later, *(f"docgen {typed}\t" for typed in CASES)]
    assert re.findall(r"<<(.*?)>>", typed_into([shell, *options], lines)) == [*CASES.values()]
    assert not Path("expanded").exists()


@pytest.mark.skipif(not shutil.which("fish"), reason="needs fish")
def test_fish_completes(project):
    project.git("branch", "release/1.0")
    asked = "".join(f"; complete -C 'docgen {typed}' | head -1" for typed in CASES)
    command = ["fish", "--no-config", "-c", f"docgen completion fish | source{asked}"]
    offered = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert [line.partition("\t")[0] for line in offered.splitlines()] == [*CASES.values()]
    assert not Path("expanded").exists()

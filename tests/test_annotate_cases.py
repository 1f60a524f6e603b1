"""The hard inputs in cases/annotate, whose expected results are model-labelled."""

import ast
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import EVERYTHING

from docgen.source.languages import parse

CASES = Path(__file__).parent / "cases" / "annotate"
EXPECTED = json.loads((CASES / "expected.json").read_text("utf-8"))


def lay_out(folder, name):
    file = folder.write(name, (CASES / name).read_bytes())
    file.chmod(int(EXPECTED[name].get("mode_octal", "644"), 8))
    return file


def without_docstrings(source):
    tree = ast.parse(source, type_comments=True)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and ast.get_docstring(node):
            del node.body[0]
    return ast.dump(tree)


@pytest.mark.parametrize("name", EXPECTED)
def test_exactly_the_undocumented_get_a_comment(folder, docgen, name):
    definitions = EXPECTED[name]["definitions"]
    file = lay_out(folder, name)
    result = docgen(*EVERYTHING, "--format", "json")
    assert result.status == 0
    wanted = [(d["name"], d["line"]) for d in definitions if d["status"] == "undocumented"]
    assert [(row["name"], row["line"]) for row in result.json["written"]] == wanted
    after = parse(name, file.read_bytes()).outline.methods
    assert [(m.name, bool(m.doc)) for m in after] == [
        (d["name"], d["status"] != "leave_alone") for d in definitions
    ]


@pytest.mark.parametrize("name", EXPECTED)
def test_every_other_byte_stays(folder, docgen, name):
    file = lay_out(folder, name)
    before, mode = file.read_bytes(), file.stat().st_mode
    docgen(*EVERYTHING)
    after = file.read_bytes()
    remaining = iter(after)
    assert all(byte in remaining for byte in before)
    assert file.stat().st_mode == mode
    assert after.count(b"\xef\xbb\xbf") == before.count(b"\xef\xbb\xbf")
    assert after.count(b"\r\n") == (
        after.count(b"\n") if EXPECTED[name]["newline"] == "crlf" else 0
    )
    if name.endswith(".java"):
        assert sum(byte > 127 for byte in after) == sum(byte > 127 for byte in before)
    elif sys.version_info >= tuple(map(int, EXPECTED[name].get("python", "3.11").split("."))):
        assert without_docstrings(after) == without_docstrings(before)


@pytest.mark.parametrize("style", ["google", "numpy", "sphinx"])
def test_the_patch_is_the_edit_and_a_second_run_changes_nothing(repo, docgen, style):
    files = [lay_out(repo, name) for name in EXPECTED]
    repo.commit()
    command = [sys.executable, "-m", "docgen", *EVERYTHING, "--style", style, "--diff"]
    patch = subprocess.run(command, capture_output=True, check=True).stdout
    assert repo.git("status", "--porcelain") == ""
    repo.git("apply", stdin=patch)
    patched = [file.read_bytes() for file in files]
    repo.git("checkout", "--", ".")
    for _ in range(2):
        assert docgen(*EVERYTHING, "--style", style).status == 0
        assert [file.read_bytes() for file in files] == patched
    assert docgen("check", "--all", "--format", "json").json["findings"] == []


@pytest.mark.skipif(not shutil.which("javac"), reason="needs a JDK")
@pytest.mark.parametrize("encoding", ["UTF-8", "US-ASCII", "windows-1252"])
def test_javadoc_passes_doclint(folder, docgen, encoding):
    names = [name for name, case in EXPECTED.items() if case.get("javac_encoding") == encoding]
    for name in names:
        lay_out(folder, name)

    def complaints():
        command = ["javac", "-Xdoclint:all,-missing", "-encoding", encoding, "-d", "out", *names]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        lines = done.stderr.splitlines()
        return done.returncode, [line.split(": ", 1)[1] for line in lines if ".java:" in line]

    before = complaints()
    assert docgen(*EVERYTHING).status == 0
    assert complaints() == before
    assert before[0] == 0

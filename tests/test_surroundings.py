"""Odd names, links, repositories, consoles and ways to save a file change no command's result."""

import json
import os
import subprocess
import sys

import pytest
from helpers import EVERYTHING

PYTHON = '''def post(weight):
    """Send the café's parcel.

    Args:
        weight: How heavy it is.
    """
    return send(weight)

def get_size(box):
    return box.size
'''
JAVA = """class A {
  /**
   * Sends the café's parcel.
   * @param weight how heavy it is
   */
  int post(int weight) { return send(weight); }
  int getSize() { return size; }
}
"""
ODD_NAMES = ["my dir/a b.py", "größe/日本 語.py", "-dash/-rf.py", "-x.py", "[a]*/$(b) 'c'.PY"]
DOCGEN = [sys.executable, "-c", "import sys; from docgen.cli.main import main; sys.exit(main())"]
posix = pytest.mark.skipif(os.name != "posix", reason="it needs links, pipes or a terminal")


def edited(code):
    return code.replace(b"weight)", b"grams)")


def stage_edit(repo, names, content=None):
    content = content or PYTHON.encode()
    for name in names:
        repo.write(name, content)
    repo.commit()
    for name in names:
        repo.write(name, edited(content))
    repo.git("add", "-A")


def places(docgen, *paths):
    """Return the files and lines of which each command speaks."""
    options = "--format", "json", "--", *paths
    files = docgen("coverage", *options).json["files"]
    reports = [
        docgen("check", *options).json["findings"],
        docgen("check", "--all", *options).json["findings"],
        [{"path": file["path"], **gap} for file in files for gap in file["missing"]],
        docgen(*EVERYTHING, *options).json["written"],
    ]
    return [sorted((row["path"], row["line"]) for row in rows) for rows in reports]


def expected(names, lines=(5, 5, 9, 9)):
    return [[(name, line) for name in sorted(names)] for line in lines]


@posix
@pytest.mark.parametrize("named", [False, True])
def test_odd_names(repo, docgen, named):
    stage_edit(repo, ODD_NAMES)
    assert places(docgen, *ODD_NAMES * named) == expected(ODD_NAMES)
    docgen("check", "--fix")
    assert all("grams: How heavy" in repo.read(name) for name in ODD_NAMES)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a name must be text")
def test_a_name_that_is_no_text(repo, docgen):
    name = os.fsdecode(b"caf\xe9.py")
    stage_edit(repo, [name])
    for form in ("text", "sarif", "github"):
        assert docgen("check", "--format", form).status == 1
    for form in ("text", "markdown", "html", "cobertura"):
        assert docgen("coverage", "--format", form).status == 0
    assert places(docgen) == expected([name])


@posix
@pytest.mark.parametrize("tracked", [False, True])
def test_links_that_loop_or_leave(repo, docgen, tracked):
    outside = repo.write("../outside/b.py", edited(PYTHON.encode()))
    stage_edit(repo, ["src/a.py"])
    links = {"me.py": "me.py", "src/up": "..", "out": outside.parent, "b.py": outside, "c.py": "no"}
    for name, target in links.items():
        (repo.path / name).symlink_to(target)
    if tracked:
        repo.git("add", "-A")
    assert docgen("check", "--since", "HEAD").out.count("\n") == 1
    assert places(docgen) == expected(["src/a.py"])
    assert outside.read_bytes() == edited(PYTHON.encode())
    result = docgen("coverage", "me.py")
    assert result.status == 2 and "me.py: it is a link that leads to no file" in result.err


def test_a_submodule_is_a_project_of_its_own(repo, docgen, monkeypatch):
    inner = type(repo)(repo.write("lib/README", "").parent)
    inner.git("init", "-q")
    stage_edit(inner, ["b.py"])
    repo.git("submodule", "add", "./lib", "lib")
    repo.git("submodule", "absorbgitdirs")
    stage_edit(repo, ["a.py"])
    assert places(docgen) == expected(["a.py"])
    assert places(docgen, "lib") == expected(["lib/b.py"])


def test_a_linked_worktree(repo, docgen, monkeypatch):
    repo.commit()
    repo.git("worktree", "add", "-q", "trees/other")
    stage_edit(type(repo)(repo.path / "trees/other"), ["src/a.py"])
    assert docgen("check", "--all").status == 0
    monkeypatch.chdir("trees/other/src")
    assert places(docgen) == expected(["a.py"])


SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "BOM and CRLF": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blanks": lambda text: text.replace("\n", " \t\n").encode(),
    "tabs": lambda text: text.replace("    ", "\t").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_sources_as_people_save_them(repo, docgen, save):
    stage_edit(repo, ["a.py"], save(PYTHON))
    assert places(docgen) == expected(["a.py"])
    stage_edit(repo, ["A.java"], save(JAVA))
    assert places(docgen, "A.java") == expected(["A.java"], (4, 4, 7, 7))


def test_a_coding_line_counts_only_at_the_top(repo, docgen):
    repo.write("a.py", f"# Parcels.\n{PYTHON}send(encoding=chosen)\n".replace("\n", "\r").encode())
    assert docgen("coverage").status == 0


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_an_encoding_that_python_refuses_is_named(repo, docgen, encoding):
    repo.write("a.py", PYTHON.encode(encoding))
    repo.git("add", "-A")
    for command in (EVERYTHING, ["check"], ["check", "--all"], ["coverage"]):
        result = docgen(*command)
        assert result.status == 2
        assert "a.py: " in result.err and "save it as UTF-8" in result.err


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_baseline_as_windows_saves_it(repo, docgen, encoding):
    repo.write("src/a.py", edited(PYTHON.encode()))
    docgen("check", "--write-baseline")
    saved = repo.read("docgen-baseline.json").replace("\n", "\r\n\r\n").replace("/", "\\\\")
    repo.write("docgen-baseline.json", saved.encode(encoding))
    assert docgen("check", "--all").status == 0


@pytest.mark.parametrize(
    "content", ["", "[]", "[" * 50_000, '{"version": 1}', "<<<<<<< HEAD"], ids=len
)
def test_a_damaged_baseline_is_named(repo, docgen, content):
    repo.write("docgen-baseline.json", content)
    result = docgen("check", "--all")
    assert result.status == 2
    assert "docgen-baseline.json: not a baseline" in result.err


COMMANDS = {"annotate": [*EVERYTHING, "--diff"], "check": ["check"], "coverage": ["coverage"]}
each_command = pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)


@posix
@each_command
def test_a_closed_pipe(repo, command):
    stage_edit(repo, ["a.py"])
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*DOCGEN, *command], stdout=writer, stderr=subprocess.PIPE)
    both = subprocess.run([*DOCGEN, *command], stdout=writer, stderr=writer)
    os.close(writer)
    assert (done.returncode, both.returncode) == (2, 2)
    assert b"Error" not in done.stderr


@each_command
def test_a_console_that_lacks_a_letter(repo, command):
    stage_edit(repo, ["日本.py"], PYTHON.replace("heavy", "重い").encode())
    environment = os.environ | {"PYTHONIOENCODING": "cp437"}
    text, report = (
        subprocess.run([*DOCGEN, *command, *more], capture_output=True, env=environment)
        for more in ([], ["--format", "json"])
    )
    assert text.returncode == report.returncode == (command == ["check"])
    assert ("日本.py".encode() if "--diff" in command else rb"\u65e5\u672c.py") in text.stdout
    assert "日本.py" in str(json.loads(report.stdout))


def on_a_terminal(command, **environment):
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | environment
    subprocess.run([*DOCGEN, *command], stdout=theirs, stderr=theirs, env=environment)
    shown = os.read(ours, 1 << 16)
    os.close(ours)
    os.close(theirs)
    return shown


@posix
@each_command
def test_no_color(repo, command):
    stage_edit(repo, ["a.py"])
    shown = on_a_terminal(command, NO_COLOR="1")
    assert b"a.py" in shown and b"\x1b[3" not in shown
    assert command != ["coverage"] or b"\x1b[3" in on_a_terminal(command)


@pytest.mark.parametrize("name", ["Docgen.toml", "pyproject.TOML"])
def test_settings_under_another_letter_case_are_not_lost(repo, docgen, name):
    repo.write("a.py", PYTHON)
    repo.write(name, "[tool.docgen]\nfail-under = 90\n")
    result = docgen("coverage")
    if (repo.path / name.lower()).exists():  # the file system ignores case
        assert result.status == 1
    else:
        assert result.status == 2 and f"rename it to {name.lower()}" in result.err


def test_a_baseline_in_a_new_folder_or_under_a_file(repo, docgen):
    repo.write("a.py", PYTHON)
    assert docgen("check", "--write-baseline", "--baseline", "ci/known.json").status == 0
    assert json.loads(repo.read("ci/known.json"))["findings"] == []
    assert "cannot write a.py" in docgen("check", "--write-baseline", "--baseline", "a.py/b").err

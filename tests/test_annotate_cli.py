"""`docgen annotate` as a user meets it: selection, reports, bad input and interruptions."""

import json
import os
import subprocess
import sys

import pytest
from helpers import EVERYTHING, docstrings

from docgen.annotate import drafts
from docgen.workspace import files

ONE = "def load_config(path):\n    return open(path).read()\n"


def names(result, key="written"):
    return [row["name"] for row in result.json[key]]


def test_the_json_report(folder, docgen):
    folder.write("src/a.py", ONE + "\n\ndef _hidden():\n    pass\n")
    report = docgen(*EVERYTHING, "--format", "json", "src").json
    (written,) = report["written"]
    assert 0 < written.pop("confidence") < 1
    assert written == {
        "path": "src/a.py",
        "line": 1,
        "name": "load_config",
        "summary": "Load the configuration.",
        "member": "grammar",
    }
    assert report["left_alone"] == [
        {"path": "src/a.py", "line": 5, "name": "_hidden", "reason": "private"}
    ]
    assert report["skipped"] == report["problems"] == []


def test_below_the_threshold_nothing_is_written_and_the_report_says_so(folder, docgen):
    folder.write("a.py", ONE)
    result = docgen("annotate", "--ensemble", "lite", "--min-confidence", "1")
    assert (result.status, folder.read("a.py")) == (0, ONE)
    assert "Declined 1" in result.out
    report = docgen("annotate", "--ensemble", "lite", "--min-confidence", "1", "--format", "json")
    assert "is below 1" in report.json["skipped"][0]["reason"]


def test_by_default_a_plain_getter_is_written_and_a_riddle_is_not(folder, docgen):
    folder.write(
        "A.java",
        "class A {\n  int getSize() { return size; }\n  int zq4(int w) { f(w); return g(); }\n}\n",
    )
    result = docgen("annotate", "--ensemble", "lite", "--format", "json")
    assert (names(result), names(result, "skipped")) == (["A.getSize"], ["A.zq4"])


def test_a_line_names_one_method_even_a_private_one(folder, docgen):
    folder.write("a.py", ONE + "\n\ndef _read_all(stream):\n    return stream.read()\n")
    assert names(docgen(*EVERYTHING, "--format", "json", "a.py:6")) == ["_read_all"]
    again = docgen(*EVERYTHING, "--format", "json", "a.py:5")
    assert again.json["skipped"][0]["reason"] == "already documented"
    assert docstrings(folder.read("a.py"))["load_config"] is None
    nowhere = docgen(*EVERYTHING, "a.py:3")
    assert nowhere.status == 2 and "no method at line 3" in nowhere.err


def test_a_line_adds_to_a_folder(folder, docgen):
    folder.write("a.py", ONE + "\n\ndef _read_all(stream):\n    return stream.read()\n")
    assert names(docgen(*EVERYTHING, "--format", "json", ".", "a.py:5")) == [
        "load_config",
        "_read_all",
    ]


def test_not_even_a_line_doubles_a_misplaced_javadoc(folder, docgen):
    source = "class A {\n  @Deprecated\n  /** Opens. */\n  void open() { }\n}\n"
    folder.write("A.java", source)
    assert "misplaced Javadoc" in docgen(*EVERYTHING, "A.java:4").out
    assert folder.read("A.java") == source


def test_since_takes_new_and_changed_methods_only(repo, docgen):
    repo.write(
        "old.py", "def keep(a,b):\n    return a\n\n\ndef edit():\n    return 1\n" + "# pad\n" * 30
    )
    repo.commit()
    repo.git("mv", "old.py", "moved.py")
    repo.write(
        "moved.py",
        "def keep(a, b):\n    return a\n\n\ndef edit():\n    return 2\n" + "# pad\n" * 30,
    )
    repo.write("new.py", ONE)
    assert names(docgen(*EVERYTHING, "--since", "HEAD", "--format", "json")) == [
        "edit",
        "load_config",
    ]
    assert "--since is empty" in docgen(*EVERYTHING, "--since", "").err
    assert "nowhere" in docgen(*EVERYTHING, "--since", "nowhere").err


def test_the_memory_comes_from_the_whole_root(repo, docgen):
    body = "    return self.box.{0} * self.scale\n"
    repo.write(
        "lib/a.py",
        'def scaled_width(self):\n    """Return the width in device pixels."""\n'
        + body.format("width"),
    )
    repo.write("app/b.py", "def scaled_width(self):\n" + body.format("width"))
    repo.write("memory.toml", '[[members]]\nkind = "memory"\n')
    docgen("annotate", "--ensemble", "memory.toml", "--min-confidence", "0", "app")
    assert docstrings(repo.read("app/b.py")) == {
        "scaled_width": "Return the width in device pixels."
    }


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("bad.py", b"\x7fELF\x00\x01", "binary"),
        ("bad.py", b"def f(:\n    pass\n", "cannot parse line 1"),
        ("bad.py", b"def f(x):\n    print x\n", "cannot parse line 2"),
        ("bad.py", b"def f(x):\n    a = 1\n      return a\n", "cannot parse line 3"),
        ("bad.py", b"def f():\n    pass\n\nx = '\xe9'\n", "cannot decode line 4"),
        ("bad.py", ONE.encode("utf-16"), "UTF-16"),
        ("bad.py", b"x = " + b"(" * 50_000 + b")" * 50_000, "nested too deeply"),
        ("bad.py", ONE.encode() + b"#" * files.SIZE_LIMIT, "size limit"),
        ("Bad.java", b"class Bad {\n  void f( { }\n}\n", "cannot parse line 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_the_others_proceed(folder, docgen, name, content, cause):
    bad = folder.write(name, content)
    folder.write("good.py", ONE)
    result = docgen(*EVERYTHING)
    assert result.status == 2
    assert f"{name}: " in result.err and cause in result.err
    assert bad.read_bytes() == content
    assert docstrings(folder.read("good.py"))["load_config"]


def test_a_read_only_file_is_left_alone_even_by_root(folder, docgen):
    folder.write("a.py", ONE).chmod(0o444)
    result = docgen(*EVERYTHING)
    assert (result.status, folder.read("a.py")) == (2, ONE)
    assert "a.py: read-only" in result.err


def test_a_bad_file_that_was_not_asked_for_is_no_problem(repo, docgen):
    repo.write("other/bad.py", b"\x00")
    repo.write("src/a.py", ONE)
    assert docgen(*EVERYTHING, "src").status == 0


def test_a_link_stays_a_link(folder, docgen):
    real = folder.write("lib/real.py", ONE)
    (folder.path / "link.py").symlink_to(real)
    assert names(docgen(*EVERYTHING, "--format", "json", "link.py", "lib")) == ["load_config"]
    assert (folder.path / "link.py").is_symlink() and '"""' in real.read_text()


def test_a_file_that_is_edited_during_the_run_keeps_the_edit(folder, docgen, monkeypatch):
    folder.write("a.py", ONE)
    compose = drafts.compose

    def edit_meanwhile(*arguments):
        folder.write("a.py", ONE + "x = 1\n")
        return compose(*arguments)

    monkeypatch.setattr(drafts, "compose", edit_meanwhile)
    result = docgen(*EVERYTHING)
    assert (result.status, folder.read("a.py")) == (2, ONE + "x = 1\n")
    assert "changed on disk" in result.err
    assert os.listdir() == ["a.py"]


def test_an_interruption_keeps_the_finished_files(folder, docgen, monkeypatch):
    folder.write("a.py", ONE)
    folder.write("b.py", ONE)
    fsync = os.fsync
    calls = []

    def interrupt_the_second_save(descriptor):
        calls.append(fsync(descriptor))
        if len(calls) == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(os, "fsync", interrupt_the_second_save)
    result = docgen(*EVERYTHING, "--format", "json")
    assert result.status == 130
    assert [row["path"] for row in result.json["written"]] == ["a.py"]
    assert '"""' in folder.read("a.py") and folder.read("b.py") == ONE
    assert sorted(os.listdir()) == ["a.py", "b.py"]


@pytest.mark.parametrize("name", ["a b.py", "é.py", 'q"uote.py', "-dash.py", "t\tab.py"])
def test_git_applies_the_patch_of_any_file_name_from_a_subfolder(repo, docgen, monkeypatch, name):
    file = repo.write(f"src/{name}", "def first(): return 1\ndef second(): return 2")
    monkeypatch.chdir("src")
    subprocess.run(["git", "apply"], input=docgen(*EVERYTHING, "--diff").out.encode(), check=True)
    assert all(docstrings(file.read_text()).values())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing"], "missing: no such file"),
        (["--ensemble", "huge"], "no ensemble 'huge': name "),
        (["--min-confidence", "80"], "a number from 0 to 1"),
        (["--since", "HEAD"], "needs a git repository"),
        (["notes.txt:3"], "not a Python or Java file"),
    ],
)
def test_a_wrong_argument_gets_a_message(folder, docgen, arguments, message):
    folder.write("notes.txt", "")
    result = docgen(*EVERYTHING, *arguments)
    assert result.status == 2 and message in result.err


def test_classes_and_modules_by_setting(folder, docgen):
    folder.write("docgen.toml", 'count = ["methods", "classes", "modules"]')
    folder.write("shop.py", "#!/usr/bin/env python3\n# the till\nclass CashTill: pass\n")
    folder.write("Till.java", "@Deprecated\nclass TillException {\n}\n")
    assert docgen(*EVERYTHING).status == 0
    assert folder.read("shop.py") == (
        '#!/usr/bin/env python3\n"""Definitions of `CashTill`."""\n\n'
        '# the till\nclass CashTill:\n    """A cash till."""\n\n    pass\n'
    )
    assert folder.read("Till.java").startswith(
        "/** An exception that signals a till error. */\n@Dep"
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_bar_with_the_time_left(folder):
    folder.write("a.py", ONE)
    reader, terminal = os.openpty()
    command = [sys.executable, "-m", "docgen", *EVERYTHING]
    done = subprocess.run(
        command,
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm"},
        check=True,
    )
    shown = os.read(reader, 1 << 16).decode()
    assert "Writing comments" in shown and "1/1" in shown and ":00:00" in shown
    assert done.stdout == b"Wrote 1 comment in 1 file.\n"


def test_what_one_run_wrote_does_not_lift_a_declined_method_in_the_next(folder, docgen):
    """With a verifier that trusts every borrowed summary, and no guess from a noun."""
    weights = {"bias": 3, "grammar: noun": -9}
    folder.write(
        "trusting.json", json.dumps({"format": 1, "true": weights, "informative": {"bias": 0}})
    )
    members = '[[members]]\nkind = "grammar"\n[[members]]\nkind = "memory"\n'
    folder.write("mine.toml", members + '[fusion]\nweights = "trusting.json"')
    folder.write("A.java", "class A {\n  int depth() { return depth; }\n}\n")
    folder.write("B.java", "class B {\n  int depth() { return depth + 1; }\n}\n")
    command = "annotate", "--ensemble", "mine.toml", "--format", "json"
    assert [names(docgen(*command)) for _ in range(2)] == [["A.depth"], []]


@pytest.mark.parametrize(
    "preamble",
    ["", "# A note\n# coding: latin-1\n", "\n# coding: latin-1\n", "# Licence\n# text\n\n"],
)
def test_what_stays_above_a_module_docstring(folder, docgen, preamble):
    folder.write("docgen.toml", 'count = ["modules"]')
    folder.write("shop.py", f"{preamble}# the rate\nRATE = 2\n".encode())
    assert docgen(*EVERYTHING).status == 0
    assert folder.read("shop.py") == f'{preamble}"""The shop module."""\n\n# the rate\nRATE = 2\n'


def test_an_overload_of_equals_inherits_nothing(folder, docgen):
    methods = (
        "  boolean equals(A a) { return true; }\n  boolean equals(Object o) { return true; }\n"
    )
    folder.write("A.java", f"class A {{\n{methods}}}\n")
    assert [row["line"] for row in docgen(*EVERYTHING, "--format", "json").json["written"]] == [2]


def test_a_test_file_is_not_even_read_unless_a_line_names_it(folder, docgen):
    folder.write("tests/broken.py", "def f(:\n")
    folder.write("tests/support.py", ONE)
    result = docgen(*EVERYTHING, "--format", "json")
    assert (result.status, names(result), len(result.json["left_alone"])) == (0, [], 2)
    assert names(docgen(*EVERYTHING, "--format", "json", "tests/support.py:1")) == ["load_config"]


def test_many_files_give_what_each_gives_alone(folder, docgen):
    for number in range(300):
        folder.write(f"m{number}.py", ONE)
    folder.write("m7.py", ONE).chmod(0o444)
    result = docgen(*EVERYTHING, "--format", "json")
    assert (len(names(result)), [p["path"] for p in result.json["problems"]]) == (299, ["m7.py"])
    expected = ONE.replace(":\n", ':\n    """Load the configuration."""\n')
    assert {folder.read(f"m{n}.py") for n in range(300) if n != 7} == {expected}

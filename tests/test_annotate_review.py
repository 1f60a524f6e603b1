"""`docgen annotate --review` in a real pseudo-terminal, and `informative-only`."""

import json
import os
import re
import select
import signal
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest
from helpers import EVERYTHING, docstrings

from docgen.annotate import rewording
from docgen.cli import annotate_review
from docgen.cli.keyboard import Line

termios = pytest.importorskip("termios")

ONE = "def load_config(path):\n    return open(path).read()\n"
THREE = "".join(ONE.replace("config", name) for name in ("rows", "users", "orders"))
RIDDLE = "def zq4(w):\n    f(w)\n    return g()\n"


class Terminal:
    def __init__(self, *arguments):
        self.ours, self.theirs = os.openpty()
        termios.tcsetwinsize(self.theirs, (24, 120))
        self.modes, self.unread = termios.tcgetattr(self.theirs), b""
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "docgen", *arguments, "--format=json"],
            stdin=self.theirs,
            stdout=subprocess.PIPE,
            stderr=self.theirs,
            env=inherited | {"TERM": "xterm", "PYTHONUTF8": "1"},
        )

    def see(self, text):
        """Wait for a whole screen that shows a text, and return it without its colours."""
        while True:
            for number, frame in enumerate(frames := self.unread.split(b"\x1b[H")):
                shown = re.sub(r"\x1b\[[\d;]*m", "", frame.decode(errors="replace"))
                if text in shown and re.search("q quit|drops a tag", shown):
                    self.unread = b"\x1b[H".join(frames[number + 1 :])
                    return shown
            assert select.select([self.ours], [], [], 60)[0], self.unread
            self.unread += os.read(self.ours, 1 << 16)

    def press(self, keys):
        os.write(self.ours, keys.encode())

    def finish(self, keys=""):
        self.press(keys)
        while self.ours in (
            ready := select.select([self.ours, self.process.stdout], [], [], 60)[0]
        ):
            self.unread += os.read(self.ours, 1 << 16)
        assert ready
        report = json.loads(self.process.communicate()[0])
        assert termios.tcgetattr(self.theirs) == self.modes
        return report


@pytest.fixture
def review():
    opened = []

    def start(*arguments):
        opened.append(Terminal(*(arguments or (*EVERYTHING, "--review"))))
        return opened[-1]

    yield start
    for terminal in opened:
        with terminal.process as process:
            process.kill()
        os.close(terminal.ours)
        os.close(terminal.theirs)


def test_accept_skip_and_quit(folder, review):
    folder.write("a.py", THREE + ONE)
    terminal = review()
    assert re.search(r'def load_rows\(path\):.*"""Load the rows."""', terminal.see("[1/4]"))
    terminal.press("a")
    terminal.see("[2/4] load_users  a.py:3")
    assert docstrings(folder.read("a.py"))["load_rows"] == "Load the rows."  # saved at once
    report = terminal.finish("saq")
    assert [row["name"] for row in report["written"]] == ["load_rows", "load_orders"]
    assert [(r["name"], r["reason"]) for r in report["skipped"]] == [
        ("load_users", "skipped in the review")
    ]
    assert [bool(text) for text in docstrings(folder.read("a.py")).values()] == [1, 0, 1, 0]
    assert terminal.process.returncode == 0


def test_another_candidate(folder, review):
    folder.write("a.py", ONE)
    folder.write("b.py", ONE.replace(":\n", ':\n    """Read the whole settings file."""\n'))
    terminal = review()
    second = re.search(r"  2 +\d+% \w+ +(.*\.)", terminal.see("> 1"))[1]
    terminal.press("c")
    terminal.see("> 2")
    terminal.finish("\x1b[D2a")
    assert docstrings(folder.read("a.py")) == {"load_config": second}


def test_edited_text_stays_text(folder, review):
    folder.write("a.py", ONE)
    folder.write("B.java", "class B {\n  void add(int row, int at) { rows.add(at, row); }\n}\n")
    terminal = review()
    terminal.see("B.add")
    terminal.press("e\x15Adds */ é [/red] \\u002a.\t\x15the new `row`.\t\x15\ra")
    terminal.see("load_config")
    pasted = '\x1b[200~ """;\raq\x1b[201~'
    report = terminal.finish(f"\x1b[200~aaa\x1b[201~e\x1b[D{pasted}\ra")
    assert docstrings(folder.read("a.py")) == {"load_config": 'Load the configuration `"""`; aq.'}
    assert folder.read("B.java").splitlines()[1:6] == [
        "  /**",
        "   * Adds &#42;&#47; &#233; [/red] &#92;u002a.",
        "   *",
        "   * @param row the new {@code row}",
        "   */",
    ]
    assert {row["member"] for row in report["written"]} == {"review"}


def test_an_edit_can_be_cancelled_and_cannot_be_empty(folder, review):
    folder.write("a.py", ONE)
    terminal = review()
    terminal.see("[1/1]")
    terminal.press("e\x15\r!")
    terminal.see("summary: !")
    terminal.press("\x1b")
    terminal.see("q quit")
    assert terminal.finish("a")["written"][0]["summary"] == "Load the configuration."


def test_declined_methods_are_offered_on_request(folder, review):
    folder.write("a.py", RIDDLE)
    lite = "annotate", "--ensemble=lite"
    assert review(*lite, "--review").finish()["skipped"][0]["reason"].startswith("not sure")
    terminal = review(*lite, "--review-all", "--diff")
    terminal.see("Declined, not sure enough")
    assert '+    """Log it, and go on."""' in terminal.finish("e\x15Log it, and go on.\ra")["diff"]
    assert folder.read("a.py") == RIDDLE


def test_an_interruption_and_an_edit_meanwhile(folder, review):
    folder.write("a.py", THREE)
    folder.write("b.py", THREE.replace("read()", "read()  # \x1b]0;title\x07"))
    terminal = review()
    terminal.see("[1/6]")
    folder.write("a.py", THREE + "x = 1\n")
    terminal.press("a")
    assert "\\x1b]0;title" in terminal.see("[4/6]")
    terminal.press("a")
    terminal.see("[5/6]")
    terminal.process.send_signal(signal.SIGINT)
    report = terminal.finish()
    assert terminal.process.returncode == 130 and folder.read("a.py") == THREE + "x = 1\n"
    assert [len(report[key]) for key in ("written", "skipped", "problems")] == [1, 3, 1]


def test_without_a_terminal(folder, docgen):
    folder.write("a.py", ONE)
    result = docgen("annotate", "--review")
    assert (result.status, folder.read("a.py")) == (2, ONE) and "needs a terminal" in result.err


@pytest.mark.parametrize("style", ["google", "numpy", "sphinx"])
def test_accepting_everything_gives_a_plain_run_and_rewording_loses_nothing(
    folder, docgen, monkeypatch, style
):
    for case in (Path(__file__).parent / "cases" / "annotate").glob("*.[pj][ya]*"):
        folder.write(case.name, case.read_bytes())

    def accept(self, offer):
        first = offer.proposals[0]
        again = rewording.reworded(offer.slot, first.comment)
        assert again.lines == first.lines
        return first

    monkeypatch.setattr(annotate_review, "require_terminal", lambda: None)
    monkeypatch.setattr(annotate_review.keyboard, "keys", nullcontext)
    monkeypatch.setattr(annotate_review.Reviewer, "choose", accept)
    command = *EVERYTHING, "--diff", "--format=json", "--style", style
    plain, reviewed = docgen(*command), docgen(*command, "--review")
    assert reviewed.json == plain.json and len(plain.json["written"]) > 50


def test_the_summary_can_be_emptied_in_a_project_without_tags(folder, docgen, monkeypatch):
    prose = 'def read{}(path):\n    """Read a file.\n\n    It is kept."""\n    return f(path)\n'
    folder.write("b.py", "".join(map(prose.format, range(40))))
    folder.write(
        "a.py", ONE.replace(":\n", ":\n    if not path:\n        raise ValueError(path)\n")
    )
    keys = iter(["e", "ctrl-u", *"Read it.", "enter", "a"])
    monkeypatch.setattr(annotate_review, "require_terminal", lambda: None)
    monkeypatch.setattr(annotate_review.keyboard, "keys", lambda: nullcontext(keys.__next__))
    docgen(*EVERYTHING, "--review", "a.py")
    assert docstrings(folder.read("a.py"))["load_config"].startswith("Read it.\n\nRaise")


def test_line_editing():
    line = Line("one two three")
    for key in ("ctrl-w", "left", "backspace", "X", "home", "delete", "right", "up", "", "ctrl-k"):
        line = line.after(key)
    assert line == Line("n") and Line("a", "b").after("end") == Line("ab")


def test_informative_only(folder, docgen):
    weights = {"format": 1, "true": {"bias": 5}, "informative": {"bias": -3, "java": 6}}
    folder.write("weights.json", json.dumps(weights))
    folder.write("mine.toml", '[[members]]\nkind = "grammar"\n[fusion]\nweights = "weights.json"')
    folder.write("a.py", ONE)
    folder.write("A.java", "class A {\n  int getSize() { return size; }\n}\n")
    command = "annotate", "--ensemble=mine.toml", "--diff"
    assert "Declined 1 for informative-only" in docgen(*command, "--informative-only").err
    folder.write("docgen.toml", "informative-only = true")
    report = docgen(*command, "--format=json").json
    assert [row["name"] for row in report["written"]] == ["A.getSize"]
    assert report["skipped"][0]["reason"].startswith("informative-only: ")
    assert len(docgen(*command, "--format=json", "--no-informative-only").json["written"]) == 2
    for place, is_written in (("a.py:1", False), ("A.java:2", True)):
        explained = docgen("model", "explain", place, "--ensemble=mine.toml", "--format=json").json
        assert any(candidate["chosen"] for candidate in explained["candidates"]) == is_written

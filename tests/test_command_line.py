"""Help, and what a user is told after a slip."""

import errno
import os
import subprocess
import sys

import pytest
from command_lines import commands_in, parse, parsers
from helpers import EVERYTHING

from docgen import __version__
from docgen.errors import did_you_mean, explained

each_parser = pytest.mark.parametrize("command", parsers())


@pytest.mark.parametrize("option", ["--version", "-V"])
def test_the_version(docgen, option):
    assert docgen(option) == (0, f"docgen {__version__}\n", "")


@each_parser
def test_each_help_has_examples_of_its_command_that_parse(docgen, command):
    status, out, _ = docgen(*command.split()[1:], "--help")
    shown = [
        run for line in out.rpartition("\nexample")[2].split("\n") for run in commands_in(line)
    ]
    assert status == 0 and shown
    for arguments in shown:
        assert " ".join(["docgen", *arguments]).startswith(command)
        assert parse(arguments).run


@each_parser
def test_each_help_describes_everything_and_fits_a_terminal(command):
    parser = parsers()[command]
    assert parser.description.endswith(".")
    assert [a.dest for a in parser._actions if not a.help and a.metavar != "COMMAND"] == []
    assert max(map(len, f"{parser.description}\n{parser.epilog}".split("\n"))) <= 80


@pytest.mark.parametrize("command", ["", "cache", "hook", "model"])
def test_a_missing_command_gets_the_list_of_commands(docgen, command):
    status, out, err = docgen(*command.split())
    assert (status, out) == (2, "")
    assert err == docgen(*command.split(), "--help").out


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("anotate", "annotate"),
        ("Check", "check"),
        ("--verison", "--version"),
        ("hook instal", "install"),
        ("model evalute data", "evaluate"),
        ("model train adaptor data", "adapter"),
        ("model evaluate data --limt 3", "--limit"),
        ("check --fx", "--fix"),
        ("check -all", "--all"),
        ("check --fromat=json", "--format"),
        ("check --format jsno", "json"),
        ("coverage --fail_under 80", "--fail-under"),
        ("annotate --ensemble lit", "lite"),
        ("check --all --ignore param-mising", "param-missing"),
    ],
)
def test_a_slip_gets_the_word_that_was_meant(folder, docgen, typed, meant):
    status, out, err = docgen(*typed.split())
    assert (status, out) == (2, "")
    assert f"Did you mean {meant}?" in err
    assert len(err.splitlines()) <= 2


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("check --quux", "docgen check: there is no option --quux."),
        ("cache show all", "docgen cache show: 'all' is one argument too many"),
        ("model train", "docgen model train: it needs SYSTEM, DATA"),
        ("model evaluate d --limit x", "docgen model evaluate: --limit: must be a whole number"),
        ("model explain a.py:1 --device gpu", "docgen model explain: --device: must be auto, cpu"),
    ],
)
def test_another_slip_points_to_the_help_of_its_own_command(docgen, typed, message):
    status, _, err = docgen(*typed.split())
    assert status == 2 and err.startswith(message) and "Did you mean" not in err
    assert err.endswith(f"\nSee `{message.partition(':')[0]} --help`.\n")


def test_a_mistyped_path_or_key_gets_the_near_one(folder, docgen, monkeypatch):
    folder.write("src/cart.py", "")
    assert docgen("coverage", "src/crat.py").err.endswith("Did you mean cart.py?\n")
    assert docgen("coverage", "lib/cart.py").err.endswith("Check the path\n")
    monkeypatch.setenv("DOCGEN_CONFIG_DIR", str(folder.path))
    folder.write("config.toml", "[server]\ntimout = 3")
    assert "Did you mean timeout?" in docgen("annotate").err
    folder.write("docgen.toml", "exlude = []")
    assert "Did you mean exclude?" in docgen("coverage").err
    folder.write("docgen.toml", "[docgen]\nexclude = []")
    assert "in no table of their own" in docgen("coverage").err


def test_paths_may_stand_on_both_sides_of_an_option(folder, docgen):
    for name in ("a.py", "b.py", "-c.py", "d.py"):
        folder.write(name, "def read_lines(path): ...\n")
    report = docgen(*EVERYTHING, "a.py", "--format", "json", "b.py", "--diff", "--", "-c.py").json
    assert [row["path"] for row in report["written"]] == ["-c.py", "a.py", "b.py"]


@pytest.mark.skipif(os.name == "nt", reason="a working folder cannot be deleted there")
@pytest.mark.parametrize("command", ["annotate", "check", "coverage", "hook install"])
def test_a_deleted_working_folder_is_named(folder, docgen, command):
    folder.path.rmdir()
    status, _, err = docgen(*command.split())
    assert status == 2 and "the working folder no longer exists; `cd`" in err


def test_an_error_of_the_system_has_its_path_and_a_cure(repo, docgen):
    repo.write("in-the-way", "")
    repo.git("config", "core.hooksPath", "in-the-way/hooks")
    status, _, err = docgen("hook", "install")
    assert status == 2 and "in-the-way" in err and "Errno" not in err
    assert err.endswith("so use another path\n")


def test_advice():
    assert explained(OSError(errno.ENOSPC, "No space")) == "No space; free some space and run again"
    assert explained(OSError("odd")) == "odd; run again when that is mended"
    assert did_you_mean("--all", ["--fix", "--help"]) == ""


def test_check_loads_nothing_that_only_help_and_slips_need(repo):
    script = "import sys; from docgen.cli.main import main; main(['check']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout
    assert "docgen.cli.check" in loaded.split()
    assert not {"shtab", "difflib", "docgen.cli.completion"} & set(loaded.split())


STALE = '''
def scale(value):
    """Scale.

    :param value: What to scale.
    """
    return value
'''


@pytest.fixture
def edited(repo):
    repo.write("a.py", STALE)
    repo.commit()
    repo.write("a.py", STALE.replace("(value)", "(size)").replace("return value", "return size"))
    return repo


def test_check_tells_a_person_what_it_looked_at_but_not_a_hook(edited, docgen, monkeypatch):
    assert docgen("check") == (0, "", "")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert docgen("check").err.startswith("Nothing to report in the staged edits. --since HEAD")
    assert docgen("check", "--since", "HEAD").status == 1
    assert docgen("check", "--all", "--ignore", "param-unknown").err.endswith(" in 1 file.\n")
    monkeypatch.setenv("GIT_INDEX_FILE", str(edited.path / ".git/index"))
    assert docgen("check") == (0, "", "")


def test_check_leads_from_a_finding_to_a_commit(edited, docgen):
    edited.git("add", "a.py")
    assert "1 finding. `docgen check --fix` can mend 1." in docgen("check").err
    assert docgen("check", "--fix").err.endswith("Review them, then stage them.\n")
    assert "1 finding left. If you have mended one, stage it." in docgen("check", "--fix").err
    edited.git("add", "a.py")
    assert docgen("check") == (0, "", "")


def test_annotate_says_why_it_wrote_nothing(edited, docgen):
    assert docgen(*EVERYTHING).out == "Wrote nothing. No comment is missing.\n"
    edited.write("b.py", "def old(): ...\n")
    edited.commit()
    assert docgen(*EVERYTHING, "--since", "HEAD").out.endswith("has changed since HEAD.\n")


@pytest.mark.parametrize("command", [EVERYTHING, ["check", "--all"], ["coverage"]], ids=min)
def test_files_that_do_not_parse_get_one_cure(folder, docgen, command):
    folder.write("A.java", "class A { void f( }")
    folder.write("B.java", "class B { void f( }")
    status, _, err = docgen(*command)
    assert status == 2 and err.count("with the setting `exclude`") == 1


@pytest.mark.parametrize("command", ["check", "hook install", "coverage --since main"])
def test_a_repository_that_git_cannot_read_is_not_called_absent(repo, docgen, monkeypatch, command):
    repo.write("a.py", "")
    repo.write(".git/config", "[core\n")
    assert "bad config line 1" in docgen(*command.split()).err
    monkeypatch.setenv("PATH", str(repo.path))
    assert "git is not installed" in docgen(*command.split()).err

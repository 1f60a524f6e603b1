"""`docgen coverage`: what it counts, and its gates."""

import json
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.coverage.records import Tally
from docgen.workspace import parallel

CASES = Path(__file__).parent / "cases/annotate"
EXPECTED = json.loads((CASES / "expected.json").read_text())
HALF = 'def told():\n    """Say so."""\n\n\ndef untold(size):\n    return size\n'
JAVA = "package a.b;\n/** A box. */\npublic class Box {\n  public void open() {}\n}\n"


def gaps(result):
    return [(f["path"], m["name"]) for f in result.json["files"] for m in f["missing"]]


def counts(result):
    return result.json["documented"], result.json["total"]


@pytest.fixture
def coverage(docgen):
    return lambda *arguments: docgen("coverage", "--format", "json", *arguments)


@pytest.mark.parametrize("name", EXPECTED)
def test_counts_agree_with_the_labelled_cases(folder, coverage, name):
    shutil.copy(CASES / name, folder.path)
    definitions = EXPECTED[name]["definitions"]
    statuses = Counter(definition["status"] for definition in definitions)
    result = coverage(name)
    assert result.status == 0
    assert counts(result) == (statuses["documented"], len(definitions) - statuses["leave_alone"])
    assert [(gap["name"], gap["line"]) for gap in result.json["files"][0]["missing"]] == [
        (d["name"], d["line"]) for d in definitions if d["status"] == "undocumented"
    ]


@pytest.mark.parametrize("kinds", ["methods", "methods, classes, modules"])
def test_annotate_brings_it_to_100_percent(repo, docgen, coverage, kinds):
    shutil.copytree(CASES, repo.path / "src")
    repo.write("setup.cfg", f"[docgen]\ncount = {kinds}\n")
    before = coverage()
    assert before.json["percent"] < 50
    assert docgen("annotate", "--ensemble", "lite", "--min-confidence", "0").status == 0
    after = coverage("--fail-under", "100")
    assert (after.status, gaps(after)) == (0, [])
    assert after.json["total"] == before.json["total"]


def test_totals_by_file_package_and_language(repo, coverage):
    repo.write("shop/a.py", HALF)
    repo.write("shop/b.py", HALF)
    repo.write("java/Box.java", JAVA)
    report = coverage().json
    assert (report["documented"], report["total"], report["percent"]) == (2, 5, 40)
    assert [(g["name"], g["total"]) for g in report["packages"]] == [("a.b", 1), ("shop", 4)]
    assert [(g["name"], g["percent"]) for g in report["languages"]] == [("java", 0), ("python", 50)]
    assert report["files"][1]["missing"] == [{"name": "untold", "line": 5, "kind": "method"}]


def test_comments_that_no_reader_looks_for_do_not_raise_the_figure(repo, coverage):
    repo.write(
        "a.py",
        '''
        def _private():
            """Hidden."""
        def outer():
            def inner():
                """Hidden."""
        def skipped():  # docgen: skip
            """Hidden."""
        def blank():
            """ """
        class Bag:
            def __len__(self):
                """Seen."""
        ''',
    )
    result = coverage("--left-alone")
    assert counts(result) == (1, 2)
    assert [(d["name"], d["reason"]) for d in result.json["files"][0]["left_alone"]] == [
        ("_private", "private"),
        ("outer.inner", "nested"),
        ("skipped", "marked with docgen: skip"),
        ("blank", "empty docstring"),
    ]


def test_classes_and_modules_count_on_request(repo, coverage):
    repo.write("a.py", "class Plain:\n    def go(self): pass\n")
    repo.write("__init__.py", "")
    repo.write("Box.java", JAVA)
    assert gaps(coverage("--count", "classes,modules")) == [("a.py", "<module>"), ("a.py", "Plain")]
    repo.write("docgen.toml", 'count = ["methods", "classes"]')
    assert counts(coverage()) == (1, 4)


def test_a_named_path_inherits_from_the_rest_of_the_project(repo, coverage, monkeypatch):
    repo.write("core/base.py", 'class Base:\n    def run(self):\n        """Run."""\n')
    repo.write(
        "app/job.py", "from core.base import Base\nclass Job(Base):\n def run(s): 1\n" + HALF
    )
    repo.write("core/broken.py", "def (:\n")
    monkeypatch.chdir(repo.path / "app")
    result = coverage()
    assert (result.status, gaps(result)) == (0, [("job.py", "untold")])


@pytest.mark.parametrize(("threshold", "status"), [("50", 0), ("50.01", 1), ("0", 0), ("101", 2)])
def test_fail_under(repo, docgen, threshold, status):
    repo.write("a.py", HALF)
    assert docgen("coverage", "--fail-under", threshold).status == status


def test_the_option_beats_the_setting(repo, docgen):
    repo.write("a.py", HALF)
    repo.write("pyproject.toml", "[tool.docgen]\nfail-under = 80\n")
    assert "50.0% is below the required 80%" in docgen("coverage").err
    assert docgen("coverage", "--fail-under", "0").status == 0


def test_a_rounded_figure_does_not_pass_the_gate(repo, docgen):
    repo.write("a.py", HALF + 'def more():\n    """More."""\n')
    result = docgen("coverage", "--fail-under", "66.7")
    assert result.status == 1
    assert "66.67% is below the required 66.7%" in result.err


@given(st.integers(0, 10**6), st.integers(1, 9))
def test_only_a_complete_project_shows_100(documented, missing):
    tally = Tally(documented, documented + missing)
    assert tally.label() != "100.0%"
    assert not tally.reaches(100)
    assert tally.percent() == pytest.approx(100 * documented / tally.total, abs=0.01)


@pytest.mark.parametrize("paths", [["docs"], ["docs/a.txt"], ["src", "docs"], ["absent"]])
def test_a_path_without_sources_is_an_error(repo, docgen, paths):
    repo.write("src/a.py", HALF)
    repo.write("docs/a.txt", "")
    result = docgen("coverage", *paths)
    assert (result.status, result.out) == (2, "")
    assert paths[-1] in result.err


def test_other_files_in_a_list_of_files_are_passed_over(repo, coverage):
    repo.write("a.py", HALF)
    repo.write("a.txt", "")
    assert counts(coverage("a.py", "a.txt", "./a.py")) == (1, 2)


def test_tests_alone_leave_nothing_to_count_and_it_says_so(repo, docgen):
    repo.write("tests/test_a.py", "def broken(:\n")
    result = docgen("coverage")
    assert (result.status, result.out) == (0, "Left alone: test files 1\nNo methods to count.\n")


def test_a_file_that_cannot_be_read_is_named_and_the_rest_is_counted(repo, coverage):
    repo.write("a.py", HALF)
    repo.write("b.py", "x = 1\ndef broken(:\n")
    result = coverage()
    assert (result.status, counts(result), result.json["passed"]) == (2, (1, 2), False)
    assert "b.py: cannot parse line 2" in result.err
    assert coverage("b.py").json["percent"] is None


def test_many_files_give_the_same_on_one_core_as_on_several(repo, coverage, monkeypatch):
    for number in range(130):
        repo.write(f"p/m{number}.py", HALF if number != 77 else "def (:\n")
    monkeypatch.setattr(parallel, "cores", lambda: 1)
    alone = coverage("--completeness")
    monkeypatch.setattr(parallel, "cores", lambda: 3)
    assert coverage("--completeness") == alone
    assert counts(alone) == (129, 258)


def test_a_broken_body_is_reported_in_a_project_of_any_size(repo, coverage):
    repo.write("broken.py", "def f():\n    x = = 1\n")
    repo.write("m0.py", HALF)
    small = coverage()
    for number in range(600):
        repo.write(f"p/m{number}.py", "")
    large = coverage()
    assert (large.status, large.err, counts(large)) == (2, small.err, (1, 2))
    assert "broken.py: cannot parse line 2" in large.err


@pytest.mark.parametrize(("doc", "expected"), [('r""" """', (0, 0)), ('"""Ur"""', (1, 1))])
def test_only_a_blank_docstring_is_empty(repo, coverage, doc, expected):
    repo.write("a.py", f"def f():\n    {doc}\n")
    assert counts(coverage()) == expected


def test_a_small_run_loads_no_model_and_no_machinery(repo):
    repo.write("a.py", HALF)
    code = "import sys; from docgen.cli.main import main; main(['coverage']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    heavy = {"multiprocessing", "pickle", "numpy", "libcst", "docgen.ensemble", "docgen.stale"}
    assert "docgen.coverage" in done.stdout.split()
    assert not heavy & set(done.stdout.split())


class TestSince:
    @pytest.fixture(autouse=True)
    def branch(self, repo):
        repo.write("a.py", HALF + "class Old:\n    def kept(self, a): return (a, 'x')\n")
        repo.commit()
        repo.git("switch", "-q", "-c", "work")

    def edit(self, repo, old, new):
        assert old in repo.read("a.py")
        repo.write("a.py", repo.read("a.py").replace(old, new))

    def test_nothing_changed_passes(self, coverage):
        result = coverage("--since", "main", "--fail-under", "100")
        assert (result.status, counts(result)) == (0, (0, 0))

    def test_new_changed_and_untracked_methods_count(self, repo, coverage):
        self.edit(repo, "return size", "return size + 1")
        repo.commit()
        repo.write("b.py", HALF)
        result = coverage("--since", "main", "--fail-under", "100")
        assert (result.status, counts(result)) == (1, (1, 3))
        assert gaps(result) == [("a.py", "untold"), ("b.py", "untold")]

    def test_a_deleted_comment_is_a_change(self, repo, coverage):
        repo.write("c.py", 'def f():\n    """Doc."""\n    return 1\n')
        repo.commit()
        repo.write("c.py", "def f():\n    return 1\n")
        assert gaps(coverage("--since", "HEAD")) == [("c.py", "f")]

    def test_layout_and_renames_are_no_change(self, repo, coverage):
        self.edit(repo, "(a, 'x')", '( a, "x", )')
        self.edit(repo, "class Old", "class New")
        repo.commit()
        repo.git("mv", "a.py", "moved.py")
        assert counts(coverage("--since", "main")) == (0, 0)

    def test_line_ends_are_no_change(self, repo, coverage):
        self.edit(repo, "\n", "\r\n")
        assert counts(coverage("--since", "main")) == (0, 0)

    def test_a_copy_is_new(self, repo, coverage):
        self.edit(
            repo, "class Old", "class Twin:\n    def kept(self, a): return (a, 'x')\nclass Old"
        )
        result = coverage("--since", "main", "--count", "methods,classes,modules")
        assert gaps(result) == [("a.py", "Twin"), ("a.py", "Twin.kept")]

    def test_later_work_on_the_base_is_not_ours(self, repo, coverage):
        repo.git("switch", "-q", "main")
        self.edit(repo, "return size", "return 0")
        repo.commit()
        repo.git("switch", "-q", "work")
        assert counts(coverage("--since", "main")) == (0, 0)

    def test_a_shallow_clone_is_told_the_cure(self, repo, docgen, tmp_path):
        repo.commit()
        repo.git("clone", "-q", "--depth", "1", repo.path.as_uri(), str(tmp_path / "shallow"))
        result = docgen("coverage", "--since", "origin/main", tmp_path / "shallow")
        assert result.status == 2
        assert "git fetch --unshallow" in result.err

    @pytest.mark.parametrize("ref", ["", "nowhere"])
    def test_a_bad_reference_is_an_error(self, docgen, ref):
        result = docgen("coverage", "--since", ref)
        assert (result.status, result.out) == (2, "")


def test_completeness(repo, coverage):
    repo.write(
        "a.py",
        '''
        def split(text, mark, limit, **options):
            """Cut `text` in two.

            Args:
                mark: Where to cut.
            """
            if not mark:
                raise ValueError(mark)
            return text.split(mark, limit)
        ''',
    )
    repo.write(
        "Box.java",
        """
        class Box implements Comparable<Box> {
          /**
           * Opens it.
           * @param force
           * @return whether it opened
           * @throws IOException if it is stuck
           */
          boolean open(int force) throws java.io.IOException { return true; }
          /** {@inheritDoc} */
          public int compareTo(Box other) { return 0; }
        }
        """,
    )
    report = coverage("--completeness").json
    assert {k: (v["described"], v["total"]) for k, v in report["completeness"].items()} == {
        "parameters": (2, 4),
        "returns": (1, 2),
        "exceptions": (1, 2),
    }
    assert [r["message"] for file in report["files"] for r in file["incomplete"]] == [
        "does not describe parameter force",
        "does not describe parameter limit; the result; ValueError",
    ]


def test_wrong_comments_are_those_that_check_finds(repo, docgen, coverage):
    stale = (
        '    """Do.\n\n    Args:\n        gone: Old.\n        lost: Old.\n    """\n    print(a)\n'
    )
    repo.write("a.py", f"def f(a):\n{stale}def _g(a):\n{stale}{HALF}")
    findings = docgen("check", "--all", "--format", "json").json["findings"]
    result = coverage("--wrong")
    assert [r["name"] for r in result.json["files"][0]["wrong"]] == ["f", "_g"]
    assert result.json["wrong"] == len({finding["name"] for finding in findings}) == 2
    repo.write("docgen.toml", 'ignore-rules = ["param-unknown"]')
    assert coverage("--wrong").json["wrong"] == 0

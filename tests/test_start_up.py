"""The shortcuts that keep a commit's check quick change no answer."""

import re
import subprocess
import sys
import tracemalloc

import pytest

from docgen.errors import FileProblem
from docgen.patterns import late
from docgen.source import grammars
from docgen.source.languages import parse
from docgen.workspace import files, git

DOCUMENTED = 'def cost({}):\n    """Work out the cost.\n\n    :param weight: Of it.\n    """\n'
SCRIPT = """
import atexit, sys
from docgen.cli import main
atexit.register(print, "registered before")
run = main.main
main.main = lambda: [atexit.register(lambda: print(*sys.modules)), run()][1]
sys.exit(main.script())
"""


def test_a_check_loads_only_what_it_needs_and_ends_with_all_of_its_output(repo):
    repo.write("post.py", DOCUMENTED.format("weight"))
    repo.commit()
    repo.write("post.py", DOCUMENTED.format("mass"))
    repo.git("add", ".")
    done = subprocess.run([sys.executable, "-c", SCRIPT, "check"], capture_output=True, text=True)
    finding, loaded = done.stdout.splitlines()
    assert (done.returncode, finding.split()[0]) == (1, "post.py:4:")
    assert "docgen.stale.compare" in loaded.split()
    assert {"shutil", "tree_sitter_python", "docgen.source.python.runtime_docs"}.isdisjoint(
        loaded.split()
    )


def test_a_late_pattern_is_compiled_at_its_first_use():
    broken = late("(")
    with pytest.raises(re.error):
        broken.search("")
    assert late(rb"a+", re.IGNORECASE).findall(b"aA b a") == [b"aA", b"a"]


@pytest.mark.parametrize("language", ["python", "java"])
def test_a_grammar_with_another_layout_is_loaded_through_its_package(language, monkeypatch):
    usual = grammars.parser_for(language)
    monkeypatch.setattr(grammars, "find_spec", lambda name: None)
    trees = [parser.parse(b"a = 1;") for parser in (usual, grammars.parser_for(language))]
    assert str(trees[0].root_node) == str(trees[1].root_node)
    assert not trees[0].root_node.has_error


@pytest.mark.parametrize("code", ["nonlocal a", "def f(a, a): pass", "def f():\n from a import *"])
def test_a_wrong_scope_is_no_wrong_syntax(code):
    assert parse("a.py", code.encode()).validate() is None


def test_what_only_tree_sitter_accepts_is_refused():
    with pytest.raises(FileProblem, match="cannot parse line 2: Missing parentheses"):
        parse("a.py", b"a = 1\nprint 'two'\n").validate()


def test_an_object_over_the_limit_is_not_read_and_those_around_it_are(repo):
    repo.write("first.py", b"a = 1\n\n")
    repo.write("large.py", b"#" * (files.SIZE_LIMIT + 1))
    repo.write("empty.py", b"")
    repo.git("add", ".")
    tracemalloc.start()
    names = "first.py", "large.py", "large.py", "absent 12", "empty.py"
    first, large, again, absent, empty = git.blobs(repo.path, [f":0:{name}" for name in names])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (first, empty) == (b"a = 1\n\n", b"")
    assert str(large) == str(again) == "over the size limit of 4 MB; exclude or split it"
    assert str(absent) == "git does not have its content"
    assert peak < files.SIZE_LIMIT / 10


def test_a_git_that_dies_over_an_object_is_quoted(folder):
    folder.write(".git", "gitdir: nowhere")
    with pytest.raises(git.GitError, match=r"git cat-file failed: .*nowhere"):
        git.blobs(folder.path, ["HEAD:a.py"])


@pytest.mark.parametrize("most_named", [0, 100])
def test_a_search_of_the_index_finds_what_is_staged_whatever_is_on_disk(
    repo, monkeypatch, most_named
):
    monkeypatch.setattr(git, "_MOST_NAMED", most_named)
    repo.git("config", "filter.shout.clean", "tr A-Z a-z")
    repo.write(".gitattributes", "wide.py working-tree-encoding=UTF-16\nloud.py filter=shout\n")
    holding = [
        "a b/Upper.JAVA",
        "deleted.py",
        "edited[1].py",
        "plain.py",
        "sparse.py",
        "trusted.py",
    ]
    for name in (*holding, "notes.txt"):
        repo.write(name, "flush = 1\n")
    repo.write("wide.py", "flush = 1\n".encode("utf-16"))
    repo.write("loud.py", "FLUSH = 1\n")
    repo.write("gained.py", "flushed = 1\n")
    repo.commit()
    repo.git("update-index", "--skip-worktree", "sparse.py")
    repo.git("update-index", "--assume-unchanged", "trusted.py")
    for name in ("deleted.py", "sparse.py"):
        (repo.path / name).unlink()
    for name in ("edited[1].py", "trusted.py"):
        repo.write(name, "other = 1\n")
    for name in ("gained.py", "untracked.py", "announced.py"):
        repo.write(name, "flush = 2\n")
    repo.git("add", "--intent-to-add", "announced.py")
    monkeypatch.setenv("GIT_LITERAL_PATHSPECS", "1")  # as a hook may inherit it
    expected = sorted([*holding, "loud.py", "wide.py"])
    assert git.holding(repo.path, ["flush"], "--cached") == expected
    assert git.holding(repo.path, ["flush"], "HEAD") == expected


def test_the_help_of_annotate_loads_none_of_its_work():
    script = (
        "import sys; from docgen.cli.main import build_parser\n"
        "build_parser(['annotate']); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = "docgen.annotate", "docgen.source", "docgen.ensemble.lm", "tree_sitter"
    assert not [name for name in loaded if name.startswith(heavy)]

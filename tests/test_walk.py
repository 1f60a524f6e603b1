"""Which files a command works on, and how the work is spread."""

import os

import pytest

from docgen.workspace import parallel
from docgen.workspace.walk import Workspace

OWN = [
    "a.py",
    "build/tool.py",
    "build/library/x.py",
    "src/main/java/org/jpa/vendor/A.java",
    "with space/é.py",
]
FOREIGN = [
    ".tox/a.py",
    "pkg/_vendor/six.py",
    "third_party/org/B.java",
    "node_modules/x/a.py",
    "build/lib/a.py",
    "target/generated-sources/A.java",
    "api_pb2.py",
    "env/pyvenv.cfg",
    "env/bin/activate_this.py",
    "notes.txt",
    "folder.py/readme",
]


def selected(*paths):
    workspace = Workspace(paths)
    return [workspace.shown(path) for path in workspace.selected]


def write(folder, *names):
    for name in names:
        folder.write(name, "")


@pytest.fixture(params=["repo", "folder"])
def anywhere(request):
    return request.getfixturevalue(request.param)


def test_hidden_vendored_and_built_places_are_passed_over(anywhere):
    write(anywhere, "pom.xml", *OWN, *FOREIGN)
    assert selected() == sorted(OWN)
    assert selected("src/main/java/org/jpa") == [OWN[3]]


def test_naming_such_a_place_takes_it_in(anywhere):
    write(anywhere, *FOREIGN)
    assert selected("pkg/_vendor", "api_pb2.py") == ["api_pb2.py", "pkg/_vendor/six.py"]


def test_exclude_holds_for_named_files_too(anywhere):
    write(anywhere, "a.py", "old/b.py", "c_gen.py")
    anywhere.write("docgen.toml", 'exclude = ["old/", "*_gen.py"]')
    assert selected() == selected("a.py", "old/b.py") == Workspace([]).everything == ["a.py"]


def test_git_decides_what_is_ignored_or_generated(repo):
    write(repo, "kept.py", "gone.py", "out/a.py", "made.py")
    repo.write(".gitignore", "out/\n")
    repo.write(".gitattributes", "made.py linguist-generated\n")
    repo.commit()
    write(repo, "untracked.py")
    os.remove("gone.py")
    assert selected() == ["kept.py", "untracked.py"]
    assert selected("out") == ["out/a.py"]


def test_a_link_counts_once_and_never_leads_outside(anywhere, tmp_path):
    write(anywhere, "pkg/a.py")
    (tmp_path / "outside.py").write_text("")
    os.symlink("pkg/a.py", "twin.py")
    os.symlink("../outside.py", "escape.py")
    os.symlink("nowhere.py", "dangling.py")
    os.symlink("self.py", "self.py")
    os.symlink("..", "pkg/up")
    os.mkfifo("pipe.py")
    assert selected() == ["pkg/a.py"]


def test_a_tracked_folder_that_became_a_link_does_not_lead_outside(repo, tmp_path):
    write(repo, "a.py", "lib/b.py")
    repo.commit()
    os.rename("lib", tmp_path / "elsewhere")
    os.symlink(tmp_path / "elsewhere", "lib")
    assert selected() == ["a.py"]


def test_repositories_within_a_folder_keep_their_ignore_rules(folder):
    write(folder, "one/a.py", "one/out/b.py")
    folder.write("one/.gitignore", "out/\n")
    folder.git("init", "-q", "one")
    assert selected() == ["one/a.py"]


def test_a_repository_within_a_repository_is_another_project(repo):
    write(repo, "a.py", "inner/b.py")
    repo.git("init", "-q", "inner")
    assert selected() == ["a.py"]
    assert selected("inner") == ["inner/b.py"]


def test_paths_are_shown_from_the_working_folder(repo, monkeypatch):
    write(repo, "a/x.py", "b/y.py")
    monkeypatch.chdir("a")
    assert selected() == ["x.py"]
    assert selected("..") == ["x.py", "../b/y.py"]
    assert Workspace([]).everything == ["a/x.py", "b/y.py"]


def test_outside_git_the_project_is_the_outermost_package(folder):
    write(folder, "pkg/__init__.py", "pkg/sub/__init__.py", "pkg/test/a.py", "stranger/b.py")
    workspace = Workspace(["pkg/sub"])
    assert workspace.name == "pkg"
    assert workspace.everything == ["pkg/__init__.py", "pkg/sub/__init__.py", "pkg/test/a.py"]


def test_a_loose_file_looks_no_further_than_its_neighbours(folder):
    write(folder, "a.py", "b.py", "deep/c.py")
    assert Workspace(["a.py"]).everything == ["a.py", "b.py"]


@pytest.fixture
def three_cores(monkeypatch):
    monkeypatch.setattr(parallel, "cores", lambda: 3)


def test_results_keep_their_order(three_cores):
    assert list(parallel.map_files(str, range(9000))) == list(map(str, range(9000)))
    assert list(parallel._spawned(str, range(50), 2)) == list(map(str, range(50)))


def test_a_workers_exception_reaches_the_caller(three_cores):
    with pytest.raises(ZeroDivisionError):
        list(parallel.map_files(lambda n: 1 / (n - 700), range(1000)))


def test_the_work_of_a_worker_that_dies_is_done_again(three_cores):
    parent = os.getpid()

    def fragile(number):
        return sum(range(20_000)) and number if os.getpid() == parent else os._exit(1)

    assert list(parallel.map_files(fragile, range(200))) == list(range(200))

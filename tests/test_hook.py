import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from test_check_git import GOOD, MENDED, STALE, stage

ROOT = Path(__file__).parents[1]


def commit(folder, *options):
    command = ["git", "commit", "-q", "-m", "A step", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.fixture
def hooked(repo, docgen):
    repo.write("src/post.py", GOOD)
    repo.commit()
    assert docgen("hook", "install").status == 0
    return repo


def earlier_hook(repo, script, name=".git/hooks/pre-commit"):
    file = repo.write(name, script)
    file.chmod(0o755)
    return file


def test_a_stale_comment_stops_the_commit_until_it_is_mended(hooked):
    stage(hooked, "src/post.py", STALE)
    refused = commit(hooked.path)
    assert refused.returncode == 1
    assert "src/post.py:6" in refused.stderr
    stage(hooked, "src/post.py", MENDED)
    assert commit(hooked.path).returncode == 0


@pytest.mark.parametrize("options", [["-a"], ["post.py"]], ids=["all", "partial"])
def test_a_commit_with_an_index_of_its_own(hooked, options):
    hooked.write("src/post.py", STALE)
    assert "param-unknown" in commit(hooked.path / "src", *options).stderr


def test_a_partial_commit_does_not_answer_for_the_rest_of_the_index(hooked):
    stage(hooked, "src/post.py", STALE)
    stage(hooked, "other.py", "x = 1\n")
    assert commit(hooked.path, "other.py").returncode == 0


def test_a_linked_worktree_shares_the_hook(hooked, tmp_path):
    hooked.git("worktree", "add", "-q", str(tmp_path / "linked"))
    (tmp_path / "linked/src/post.py").write_text(STALE)
    assert "src/post.py:6" in commit(tmp_path / "linked", "-a").stderr


def test_a_path_named_by_a_hook_in_a_linked_worktree(repo, tmp_path):
    repo.write("src/post.py", GOOD)
    repo.commit()
    earlier_hook(repo, f"#!/bin/sh\n'{sys.executable}' -m docgen check src/post.py\n")
    repo.git("worktree", "add", "-q", str(tmp_path / "linked"))
    (tmp_path / "linked/src/post.py").write_text(STALE)
    assert "src/post.py:6" in commit(tmp_path / "linked", "-a").stderr


def test_a_file_that_does_not_parse_is_named_and_committed(hooked):
    stage(hooked, "template.py", "def {{ name }}():\n")
    done = commit(hooked.path)
    assert done.returncode == 0
    assert "template.py: cannot parse" in done.stderr


def test_the_repository_cannot_stand_in_for_docgen(hooked):
    hooked.write("docgen/__init__.py", "raise SystemExit('hijacked')")
    stage(hooked, "src/post.py", STALE)
    assert "param-unknown" in commit(hooked.path).stderr


@pytest.mark.parametrize(
    "script",
    [
        '#!/bin/sh\nbasename "$0" > ran\ntest ! -e refuse\n',
        '#!/usr/bin/env bash\nbasename "$0" > ran\n[[ ! -e refuse ]] || exit 3\nexit 0\n',
        "echo pre-commit > ran\ntest ! -e refuse\n",
        f"#!{sys.executable}\nimport os\nprint('pre-commit', file=open('ran', 'w'))\n"
        "exit(os.path.exists('refuse'))\n",
    ],
    ids=["sh", "bash", "no shebang", "python"],
)
def test_an_earlier_hook_keeps_working_and_comes_back(repo, docgen, script):
    repo.write("post.py", GOOD)
    repo.commit()
    hook = earlier_hook(repo, script)
    assert [docgen("hook", "install").status for _ in range(2)] == [0, 0]
    stage(repo, "post.py", STALE)
    assert "param-unknown" in commit(repo.path).stderr
    assert repo.read("ran") == "pre-commit\n"
    stage(repo, "post.py", MENDED)
    repo.write("refuse", "")
    assert commit(repo.path).returncode == 1
    docgen("hook", "uninstall")
    assert hook.read_text() == script
    assert os.access(hook, os.X_OK)
    assert not list(hook.parent.glob("*docgen*"))


def test_a_linked_hook_is_not_written_through(repo, docgen):
    script = earlier_hook(repo, "#!/bin/sh\necho refused >&2\nexit 1\n", "tools/check.sh")
    hook = repo.path / ".git/hooks/pre-commit"
    hook.symlink_to("../../tools/check.sh")
    docgen("hook", "install")
    assert "docgen" not in script.read_text()
    assert "refused" in commit(repo.path, "--allow-empty").stderr
    docgen("hook", "uninstall")
    assert hook.readlink() == Path("../../tools/check.sh")


def test_core_hooks_path_from_a_subfolder(repo, docgen, monkeypatch):
    repo.write("src/post.py", GOOD)
    repo.commit()
    repo.git("config", "core.hooksPath", "my hooks")
    monkeypatch.chdir("src")
    docgen("hook", "install")
    assert not (repo.path / ".git/hooks/pre-commit").exists()
    stage(repo, "src/post.py", STALE)
    assert commit(repo.path).returncode == 1
    docgen("hook", "uninstall")
    assert not (repo.path / "my hooks/pre-commit").exists()


def test_uninstall_leaves_another_hook_alone(repo, docgen):
    hook = earlier_hook(repo, "#!/bin/sh\n")
    assert docgen("hook", "uninstall").status == 0
    assert hook.read_text() == "#!/bin/sh\n"


def test_no_hook_is_ever_overwritten(repo, docgen):
    earlier_hook(repo, "first")
    docgen("hook", "install")
    earlier_hook(repo, "second")
    assert docgen("hook", "install").status == 2
    assert repo.read(".git/hooks/pre-commit") == "second"
    assert repo.read(".git/hooks/pre-commit.before-docgen") == "first"


def test_outside_git(folder, docgen):
    result = docgen("hook", "install")
    assert result.status == 2
    assert "not in a git" in result.err


def test_a_vanished_docgen_does_not_stop_commits(hooked, monkeypatch):
    hook = hooked.path / ".git/hooks/pre-commit"
    hook.write_text(hook.read_text().replace(sys.executable, "/nowhere/python"))
    monkeypatch.setenv("PATH", os.defpath)
    done = commit(hooked.path, "--allow-empty")
    assert done.returncode == 0
    assert "no longer installed" in done.stderr


def pre_commit(*arguments):
    command = [sys.executable, "-m", "pre_commit", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def hook_repository(tmp_path, language):
    """Copy what pre-commit needs into a repository, since it reads only what is committed."""
    copy = tmp_path / "hook"
    for name in ("docgen", "hooks", "models"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    manifest = (ROOT / ".pre-commit-hooks.yaml").read_text()
    (copy / ".pre-commit-hooks.yaml").write_text(manifest.replace(": python", f": {language}"))
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "A copy"]):
        subprocess.run(["git", *arguments], cwd=copy, check=True)
    return str(copy)


def test_under_pre_commit(repo, tmp_path, monkeypatch):
    """With DOCGEN_TEST_INSTALL=1 pre-commit installs docgen for each run, which needs an index."""
    language = "python" if os.environ.get("DOCGEN_TEST_INSTALL") else "system"
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "home"))
    command = "try-repo", hook_repository(tmp_path, language)
    repo.write("post.py", GOOD)
    repo.write("old.py", STALE)
    repo.write("valve.py", "def shut_off():\n    pass\n")
    repo.write("pump.py", '"""Runs until `shut_off`."""\n')
    repo.commit()

    everything = pre_commit(*command, "--all-files")
    assert everything.returncode == 1
    assert "old.py:6" in everything.stdout

    stage(repo, "post.py", STALE)
    stage(repo, "old.py", STALE + "LIMIT = 1\n")
    repo.git("rm", "-q", "valve.py")
    staged = pre_commit(*command)
    repo.commit()
    pushed = pre_commit(*command, "--from-ref", "HEAD~", "--to-ref", "HEAD")
    for result in (staged, pushed):
        assert result.returncode == 1
        assert "post.py:6" in result.stdout
        assert "pump.py:1" in result.stdout
        assert "old.py" not in result.stdout

    stage(repo, "post.py", MENDED)
    assert pre_commit(*command).returncode == 0


def test_beside_the_hook_that_pre_commit_installs(repo, docgen, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "home"))
    repo.write(".pre-commit-config.yaml", "repos: []\n")
    repo.write("post.py", GOOD)
    repo.commit()
    stage(repo, "post.py", STALE)
    pre_commit("install")
    docgen("hook", "install")
    assert commit(repo.path).stderr.count("param-unknown") == 1
    pre_commit("install")  # it moves docgen's hook aside, and runs it from there
    assert commit(repo.path).stderr.count("param-unknown") == 1
    stage(repo, "post.py", MENDED + "X = 1\n")
    assert commit(repo.path).returncode == 0
    docgen("hook", "uninstall")
    stage(repo, "post.py", MENDED.replace("(grams)", "(kilos)"))
    assert commit(repo.path).returncode == 0

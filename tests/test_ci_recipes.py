"""The GitHub Action and the GitLab job, run by a shell in a real repository."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parent.parent
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
JOB = yaml.safe_load((ROOT / "hooks/gitlab-ci.yml").read_text())["docgen"]
SCALE = '''
def scale(value, factor):
    """Scale a value.

    Args:
        value: What to scale.
        factor: By how much.
    """
    return value * factor
def old(): pass
'''


@pytest.fixture
def base(repo):
    repo.write("my lib/maths.py", SCALE)
    repo.commit()
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    return repo.git("rev-parse", "HEAD").strip()


def shell(script, **variables):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    command = ["bash", "-e", "-o", "pipefail", "-c", script]
    env = {**os.environ, "PATH": path, **variables}
    return subprocess.run(command, env=env, capture_output=True, text=True, check=False)


def run_action(temporary, **given):
    step = ACTION["runs"]["steps"][-1]
    variables = dict.fromkeys(step["env"], "") | {
        "DEFAULT_BRANCH": "main",
        "GITHUB_BASE_REF": "",
        "GITHUB_ACTION_PATH": str(ROOT),
        "GITHUB_OUTPUT": str(temporary / "output"),
        "GITHUB_STEP_SUMMARY": str(temporary / "summary"),
        "RUNNER_TEMP": str(temporary),
    }
    done = shell(step["run"], **variables | given)
    outputs = dict(line.split("=", 1) for line in (temporary / "output").read_text().splitlines())
    return done, outputs, (temporary / "summary").read_text()


def test_the_action_fails_a_pull_request_and_still_reports(repo, base, tmp_path):
    repo.write("my lib/maths.py", SCALE.replace("e, factor", "e, by").replace("* factor", "* by"))
    repo.write("my lib/new.py", "def fresh(): pass\n")
    repo.commit()
    done, outputs, summary = run_action(
        tmp_path, GITHUB_BASE_REF="main", FAIL_UNDER_CHANGED="100", PATHS="my lib\n"
    )
    assert done.returncode == 1
    assert re.search(r"^::\w+ file=my lib/maths.py", done.stdout, re.MULTILINE)
    assert "1 of 2 new or changed methods" in summary
    assert "1 of 3 methods" in summary
    assert outputs["percent"] == "33.33"
    assert len(os.listdir(outputs["reports"])) == 4


def test_the_action_passes_the_first_push_of_a_branch(repo, base, tmp_path):
    repo.write("new.py", 'def fresh():\n    """Do it."""\n')
    repo.commit()
    done, _, summary = run_action(
        tmp_path, BEFORE="0" * 40, FAIL_UNDER="60", FAIL_UNDER_CHANGED="100"
    )
    assert done.returncode == 0, done.stderr
    assert "1 of 1 new or changed methods" in summary


def test_the_actions_inputs_reach_the_shell_only_as_variables():
    for step in ACTION["runs"]["steps"]:
        assert "${{" not in step.get("run", "")


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not installed")
def test_actionlint_accepts_the_workflow_and_the_action(repo):
    workflow = (ROOT / "hooks/github-workflow.yml").read_text()
    repo.write(".github/workflows/docs.yml", workflow.replace("uses: OWNER/docgen@REF", "uses: ./"))
    shutil.copy(ROOT / "action.yml", repo.path)
    done = shell("actionlint")
    assert (done.returncode, done.stdout) == (0, "")


@pytest.mark.parametrize(("is_merge_request", "status"), [(True, 1), (False, 0)])
def test_the_gitlab_job(repo, base, is_merge_request, status):
    repo.write("new.py", "def fresh(): pass\n")
    repo.commit()
    done = shell(
        JOB["script"][0],
        **JOB["variables"],
        CI_MERGE_REQUEST_DIFF_BASE_SHA=base if is_merge_request else "",
        CI_COMMIT_BEFORE_SHA="0" * 40,
    )
    assert done.returncode == status, done.stderr
    assert re.findall(JOB["coverage"].strip("/"), done.stdout, re.M)[-1] == "33.3% documented"
    assert (repo.path / JOB["artifacts"]["reports"]["coverage_report"]["path"]).is_file()

import json
import os
from pathlib import Path

import jsonschema
import pytest
from test_check_git import MENDED, STALE, found

ODD = "a b,c%.py"


@pytest.fixture
def wrong(repo):
    repo.write(f"src/{ODD}", STALE.replace("How heavy", "100% [x](y) \x1b[31m"))
    repo.write("src/broken.py", "def f(:")
    return repo


def test_json(wrong, docgen):
    report = docgen("check", "--all", "--format", "json").json
    [finding] = report["findings"]
    assert list(finding) == ["path", "line", "name", "rule", "message"]
    assert (finding["path"], finding["line"], finding["name"]) == (f"src/{ODD}", 6, "postage")
    assert [problem["path"] for problem in report["problems"]] == ["src/broken.py"]


def test_text_cannot_steer_the_terminal(wrong, docgen):
    assert "\\x1b[31m" in docgen("check", "--all").out


def test_github_annotations_are_escaped_and_start_at_the_root(wrong, docgen, monkeypatch):
    monkeypatch.chdir("src")
    error, warning = docgen("check", "--all", "--format", "github").out.splitlines()
    assert error.startswith("::error file=src/a b%2Cc%25.py,line=6,title=docgen param-unknown::")
    assert "100%25" in error
    assert warning.startswith("::warning file=src/broken.py,")


def test_sarif(wrong, docgen):
    report = docgen("check", "--all", "--format", "sarif").json
    [run] = report["runs"]
    [result] = run["results"]
    place = result["locations"][0]["physicalLocation"]
    assert report["version"] == "2.1.0"
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
    assert place["artifactLocation"]["uri"] == "src/a%20b%2Cc%25.py"
    assert place["region"] == {"startLine": 6}
    assert "\\[x\\](y)" in result["message"]["text"]
    assert not run["invocations"][0]["executionSuccessful"]


@pytest.mark.skipif(
    "SARIF_SCHEMA" not in os.environ, reason="set SARIF_SCHEMA to the schema's file"
)
@pytest.mark.parametrize("mode", [["--all"], []], ids=["findings", "none"])
def test_sarif_against_its_schema(wrong, docgen, mode):
    schema = json.loads(Path(os.environ["SARIF_SCHEMA"]).read_bytes())
    report = docgen("check", *mode, "--format", "sarif").json
    jsonschema.validate(report, schema, format_checker=jsonschema.FormatChecker())


def test_rules_can_be_ignored(folder, docgen):
    folder.write("post.py", STALE)
    assert docgen("check", "--all", "--ignore", "param-unknown").status == 0
    folder.write("docgen.toml", 'ignore-rules = ["param-unknown"]')
    assert docgen("check", "--all").status == 0
    result = docgen("check", "--all", "--ignore", "parm")
    assert result.status == 2
    assert "param-unknown" in result.err


def test_a_baseline_excuses_old_findings_wherever_they_move(repo, docgen):
    repo.write("post.py", STALE)
    assert docgen("check", "--write-baseline").status == 0
    repo.write("post.py", "import os\n" + STALE)
    assert docgen("check", "--all") == (0, "", "")
    assert found(docgen, "--all", "--no-baseline") == [("post.py", "param-unknown")]
    repo.write("post.py", STALE + STALE)
    assert found(docgen, "--all") == [("post.py", "param-unknown")]


def test_writing_a_baseline_for_some_files_keeps_the_others(repo, docgen):
    repo.write("a.py", STALE)
    repo.write("b.py", STALE)
    docgen("check", "--write-baseline")
    repo.write("a.py", MENDED)
    docgen("check", "--write-baseline", "a.py")
    assert [e["path"] for e in json.loads(repo.read("docgen-baseline.json"))["findings"]] == [
        "b.py"
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_baseline_of_version_1_opens(repo, docgen, encoding):
    entry = '{"path": "post.py", "name": "postage", "rule": "param-unknown", "subject": "weight"}'
    repo.write("known.json", f'{{"version": 1,\r\n"findings": [{entry}]}}'.encode(encoding))
    repo.write("post.py", STALE)
    assert docgen("check", "--all", "--baseline", "known.json").status == 0


@pytest.mark.parametrize(
    ("content", "cause"),
    [('{"version": 2}', "Upgrade"), ("<<<<<<<", "not a baseline"), ('{"version": 1}', "findings")],
)
def test_a_bad_baseline_is_named(repo, docgen, content, cause):
    repo.write("docgen-baseline.json", content)
    result = docgen("check", "--all")
    assert result.status == 2
    assert cause in result.err

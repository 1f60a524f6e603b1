import re
from pathlib import Path

import pytest

from docgen.stale.findings import RULES

EDITS = Path(__file__).parent / "cases" / "edits"
EDIT = re.compile(r"«(.*?)→(.*?)»", re.DOTALL)


def cases():
    for language in ("python", "java"):
        text = (EDITS / f"{language}.txt").read_text("utf-8")
        for case in re.split(r"(?m)^=== ", text)[1:]:
            title, _, body = case.partition("\n")
            single, *rest = re.split(r"(?m)^--- (\S+)\n", body)
            files = dict(zip(rest[::2], rest[1::2], strict=True))
            if not files:
                wrapped = f"class Sample {{\n{single}}}\n"
                files = {"sample.py": single} if language == "python" else {"Sample.java": wrapped}
            rules = set(title.partition(":")[0].split()) - {"none"}
            yield pytest.param(files, rules, id=f"{language} {title}")


@pytest.mark.parametrize(("files", "rules"), list(cases()))
def test_an_edit_fires_exactly_its_rules(files, rules, repo, docgen):
    for path, text in files.items():
        repo.write(path, EDIT.sub(r"\1", text).encode())
    repo.commit()
    for path, text in files.items():
        file = repo.write(path, EDIT.sub(r"\2", text).encode())
        if not file.read_bytes().strip():
            file.unlink()
    repo.git("add", "-A")
    report = docgen("check", "--format", "json").json
    assert report["problems"] == []
    assert {finding["rule"] for finding in report["findings"]} == rules


def test_every_rule_has_a_case_and_an_entry_in_the_manual():
    assert {rule for case in cases() for rule in case.values[1]} == set(RULES)
    manual = (Path(__file__).parents[1] / "docs" / "rules.md").read_text("utf-8")
    assert re.findall(r"(?m)^## (\S+)$", manual) == list(RULES)

import json
from pathlib import Path

import pytest

CASES = sorted((Path(__file__).parent / "cases" / "check").iterdir())


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_pair_is_judged_as_expected(case, repo, docgen):
    expected = json.loads((case / "expected.json").read_text())
    [before], [after] = case.glob("before.*"), case.glob("after.*")
    old = repo.write(expected.get("before_path", f"code{before.suffix}"), before.read_bytes())
    repo.commit()
    wrong_already = [
        f["name"] for f in docgen("check", "--all", "--format", "json").json["findings"]
    ]
    assert wrong_already == expected.get("already_stale", [])

    old.unlink()
    repo.write(expected.get("after_path", f"code{after.suffix}"), after.read_bytes())
    repo.git("add", "-A")
    result = docgen("check", "--format", "json")
    assert sorted({finding["name"] for finding in result.json["findings"]}) == expected["stale"]
    assert result.status == bool(expected["stale"])

    wrong_now = {f["name"] for f in docgen("check", "--all", "--format", "json").json["findings"]}
    assert wrong_now <= {*expected["stale"], *wrong_already}

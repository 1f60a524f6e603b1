"""Hold the rows of `replay.py` against labels, or list the sample that is to be labelled.

    python benchmarks/replay_score.py ROWS... [--unlabelled]

`replay_labels.tsv` has a row's key and its label: whether a finding is true, or whether an old
comment that was put back is stale. The labels are model-labelled.
"""

import argparse
import hashlib
import json
from pathlib import Path
from typing import Any

LABELS = Path(__file__).with_name("replay_labels.tsv")
PER_REPOSITORY = 30  # reverted comments


def key(row: dict[str, Any]) -> str:
    """Name a row. The rule is part of a finding's name, but not of a reverted comment's."""
    rule = row["rules"][0] if row["kind"] == "finding" else "reverted"
    return f"{row['commit']} {row['path'].rpartition('/')[2]} {row['name']} {rule}"


def sample(file: Path) -> list[dict[str, Any]]:
    """Draw one finding of each rule from a commit, and one reverted comment, so none dominates."""
    rows = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
    rows.sort(key=lambda row: hashlib.sha256(key(row).encode()).digest())
    drawn = {(row["commit"], key(row).split()[-1]): row for row in rows}
    found = [row for row in drawn.values() if row["kind"] == "finding"]
    reverted = [row for row in drawn.values() if row["kind"] == "reverted"]
    reverted.sort(key=lambda row: row["commit"])
    return found + reverted[:PER_REPOSITORY]


def main() -> None:
    """Print precision and recall."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="+", type=Path, help="a file for each repository")
    parser.add_argument("--unlabelled", action="store_true", help="list those rows instead")
    arguments = parser.parse_args()
    labels = dict(line.split("\t") for line in LABELS.read_text("utf-8").splitlines())
    rows = [row for file in arguments.rows for row in sample(file)]
    unlabelled = [row for row in rows if key(row) not in labels]
    for row in unlabelled if arguments.unlabelled else ():  # without check's verdict
        print(key(row), row.get("message") or f"\n{row['code']}\n\n{row['comment']}\n")
    findings = [labels.get(key(row)) for row in rows if row["kind"] == "finding"]
    print(f"findings: {findings.count('true')} true, {findings.count('false')} false")
    for label in ("stale", "sound"):
        group = [row for row in rows if labels.get(key(row)) == label]
        print(
            f"{label} comments: {sum(bool(row['rules']) for row in group)} of {len(group)} flagged"
        )
    print(f"unlabelled: {len(unlabelled)}")


if __name__ == "__main__":
    main()

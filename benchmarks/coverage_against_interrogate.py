"""Account for every difference between interrogate's count of a Python tree and docgen's.

usage: coverage_against_interrogate.py TREE

Run it with a Python that has interrogate, and with docgen on the PATH. It fails if a definition
is unknown to either tool, or if they disagree on whether one has a docstring.
"""

import json
import os
import subprocess
import sys
from collections import Counter

from interrogate.coverage import InterrogateCoverage


def by_docgen(tree: str) -> dict:
    """Run docgen on all kinds of definition, with the list of what it leaves alone."""
    options = "--count", "methods,classes,modules", "--left-alone", "--format", "json"
    return json.loads(subprocess.check_output(["docgen", "coverage", *options, tree]))


def main() -> int:
    """Print the table that leads from one count to the other."""
    report, theirs = by_docgen(sys.argv[1]), InterrogateCoverage([sys.argv[1]]).get_coverage()
    files = {file["path"]: file for file in report["files"]}
    skipped = {file["path"]: file["reason"] for file in report["files_left_alone"]}
    rows: Counter[tuple[str, bool]] = Counter()
    unexplained = []
    for result in theirs.file_results:
        path = os.path.relpath(result.filename)
        if path not in files:
            rows.update(
                (skipped.get(path, "passed over by the walk"), n.covered) for n in result.nodes
            )
            continue
        file = files.pop(path)
        reasons = {(d["name"], d["line"]): d["reason"] for d in file["left_alone"]}
        counted = []
        for node in result.nodes:
            name = node.path.partition(":")[2] or "<module>"
            place = name, node.lineno or 1
            if place in reasons:
                rows[reasons.pop(place), node.covered] += 1
            else:
                counted.append((place, node.covered))
        gaps = sorted(place for place, covered in counted if not covered)
        ours = sorted((gap["name"], gap["line"]) for gap in file["missing"])
        if reasons or gaps != ours or len(counted) != file["total"]:
            unexplained.append(path)
    print(
        f"{'':48}{'with':>8}{'without':>8}\n{'interrogate':48}{theirs.covered:8}{theirs.missing:8}"
    )
    for reason in sorted({reason for reason, _ in rows}, key=lambda reason: -rows[reason, False]):
        print(f"{reason:48}{-rows[reason, True]:8}{-rows[reason, False]:8}")
    print(f"{'docgen':48}{report['documented']:8}{report['total'] - report['documented']:8}")
    print("unexplained:", *[*unexplained, *files] or ["none"])
    return bool(unexplained or files)


if __name__ == "__main__":
    sys.exit(main())

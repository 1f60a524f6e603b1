"""What `check --all` finds in the CASCADE data set (Kiecker et al., FSE 2026).

    python benchmarks/cascade.py cascade.jsonl.gz

Each row has a method's `code`, its `comment`, and whether that is `stale`.
"""

import gzip
import json
import sys
from collections import Counter

from docgen.errors import FileProblem
from docgen.source.languages import parse
from docgen.stale.audit import wrong_today


def main() -> None:
    """Print each finding, and the counts."""
    counts: Counter[str] = Counter()
    with gzip.open(sys.argv[1], "rt", encoding="utf-8") as rows:
        for row in map(json.loads, rows):
            # The rest of the class is not in the row, so a base class stands for it.
            text = f"class Row extends Rest {{\n{row['comment']}\n{row['code']}\n}}"
            label = "stale" if row["stale"] else "sound"
            try:
                source = parse("Row.java", text.encode())
            except FileProblem:
                counts["not parsed"] += 1
                continue
            found = wrong_today(source)
            counts[label] += 1
            counts["with its comment read"] += any(m.doc for m in source.outline.methods)
            counts[f"{label} and flagged"] += bool(found)
            for finding in found:
                print(f"{label}: {finding.name} {finding.message}")
    print(dict(counts))


if __name__ == "__main__":
    main()

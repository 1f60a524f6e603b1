"""Hold tree-sitter's tokens and labels against javalang's, on a data set's Java methods.

python benchmarks/lamner_labels.py DATA
"""

import sys
from collections import Counter
from pathlib import Path

from docgen.ensemble.lamner.lexers import from_javalang, from_tree
from docgen.ensemble.lamner.tokens import labelled
from docgen.training.rows import SPLITS, read_split


def main(data):
    """Print each method on which they differ, and the counts."""
    counts = Counter()
    for row in (r for split in SPLITS for r in read_split(data, split) if r.language == "java"):
        wanted = from_javalang(row.code, sys.maxsize)
        if wanted is None:
            counts["refused by javalang"] += 1
            continue
        found = from_tree("java", row.code, sys.maxsize)
        agree = labelled("java", found) == labelled("java", wanted)
        counts["methods that agree" if agree else "methods that differ"] += 1
        counts["tokens"] += len(wanted)
        if not agree:
            print(row.project, row.name, set(found) ^ set(wanted))
    print(dict(counts))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

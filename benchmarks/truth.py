"""The truth figures: let the shipped verifier choose among judged candidates.

    python benchmarks/truth.py CORPUS LABELS.jsonl.gz [ROLE]

`truth_sheets.py` makes the labels. ROLE is that of the corpus projects, by default `test`.
"""

import math
import sys
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

from docgen.ensemble import presets
from docgen.ensemble.verifier import Verifier, writable
from docgen.ensemble.vetoes import stands
from docgen.training import labels

THRESHOLDS = (0, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95)
BANDS = (0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 1.01)
GROUPS = {
    "Python": lambda row, subject: subject.language == "python",
    "Java": lambda row, subject: subject.language == "java",
    "cold": lambda row, subject: not row["warm"],
    "warm": lambda row, subject: row["warm"],
    "has no comment": lambda row, subject: "own" not in row,
    "has one": lambda row, subject: "own" in row,
}


def main(corpus: str, file: str, role: str = "test") -> None:
    """Print the shares written, false and informative, with 95% Wilson intervals."""
    by_ensemble, own = defaultdict(list), {}
    for row, subject, _ in labels.with_subjects(labels.read_rows(Path(file)), Path(corpus), role):
        by_ensemble[row["ensemble"]].append((row, subject))
        if "own" in row:
            own[row["project"], row["path"], row["line"]] = row["own"]
    print(f"own comments ({len(own)}): {shares(list(own.values()), len(own))}")
    for name, labelled in by_ensemble.items():
        print(f"\n{name}, {len(labelled)} methods")
        report(presets.load(name, Path()), labelled)


def report(preset: presets.Preset, labelled) -> None:
    """Print an ensemble's curve, its default by group, its calibration, and each way alone."""
    verifier, default = Verifier.load(preset.verifier), preset.min_confidence
    judged = [rated(verifier, *pair) for pair in labelled]
    for threshold in sorted({*THRESHOLDS, default}):
        print(f"  at {threshold}{' (default)' * (threshold == default)}: {line(judged, threshold)}")
    print(f"  informative only: {line(judged, default, informative_only=True)}")
    for group, belongs in GROUPS.items():
        some = [found for found, pair in zip(judged, labelled, strict=True) if belongs(*pair)]
        print(f"  {group} ({len(some)}): {line(some, default)}")
    every = [(v, marks[v.candidate.text]) for verdicts, marks in judged for v in verdicts]
    for low, high in pairwise(BANDS):
        if band := [(v.confidence, mark) for v, mark in every if low <= v.confidence < high]:
            said = sum(confidence for confidence, _ in band) / len(band)
            true = interval(sum(mark != labels.FALSE for _, mark in band), len(band))
            print(f"  confidence {said:.2f} ({len(band)} candidates): true {true}")
    ways = defaultdict(list)
    for (candidate, *_), mark in every:
        ways[candidate.variant if candidate.member == "model" else candidate.member].append(mark)
    for way, marks in ways.items():
        print(f"  all of {way} ({len(marks)}): {shares(marks, len(marks))}")


def rated(verifier: Verifier, row: labels.Row, subject):
    """Return a method's verdicts, and the label of each text."""
    candidates = [c for c in map(labels.candidate_of, row["candidates"]) if stands(c, subject)]
    return verifier.judge(subject, candidates), {c["text"]: c["label"] for c in row["candidates"]}


def line(judged, threshold: float, **options) -> str:
    """Describe what is written at a threshold."""
    chosen = ((writable(verdicts, threshold, **options), marks) for verdicts, marks in judged)
    return shares([marks[sure[0].candidate.text] for sure, marks in chosen if sure], len(judged))


def shares(written: list[str], targets: int) -> str:
    """Describe the labels of what was written."""
    count, size = Counter(written), len(written)
    kinds = ((name, count[name], size) for name in (labels.FALSE, labels.INFORMATIVE))
    parts = [("written", size, targets), *kinds]
    return ", ".join(f"{name} {interval(part, whole)}" for name, part, whole in parts)


def interval(part: int, whole: int, z: float = 1.96) -> str:
    """Return a percentage with its Wilson interval."""
    centre = (part + z * z / 2) / (whole + z * z)
    half = z * math.sqrt(part * (whole - part) / (whole or 1) + z * z / 4) / (whole + z * z)
    return f"{part / (whole or 1):.1%} ({centre - half:.1%}-{centre + half:.1%})"


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Blind judging of summaries, for the verifier's labels and for the truth figures.

    python benchmarks/truth.py sheets ROLE CORPUS FOLDER METHODS_PER_PROJECT SEED
    python benchmarks/truth.py collect FOLDER LABELS.jsonl.gz
    python benchmarks/truth.py score CORPUS LABELS.jsonl.gz

`sheets` draws methods from the corpus projects of a role (verifier or test), and writes sheets
that show each method with its candidates and its own comment, shuffled and unnamed. A judge
follows `judging.md` and answers `sheet-N.txt` in `answers-N.txt`. `collect` adds the answers to a
file of labels. `score` lets the shipped verifier choose among the test projects' candidates.
"""

import json
import math
import random
import string
import sys
from collections import Counter
from pathlib import Path

from docgen.ensemble import presets
from docgen.ensemble.english.wording import in_mood
from docgen.ensemble.ensemble import Ensemble, stands
from docgen.ensemble.loading import Options
from docgen.ensemble.verifier import Verifier
from docgen.training import labels
from docgen.training.corpus import projects
from docgen.training.projects import ParsedProject

PER_SHEET = 60
CODES = {"F": labels.FALSE, "N": labels.ONLY_THE_NAME, "I": labels.INFORMATIVE}


def shown(text: str) -> str:
    """Hide who wrote a sentence: mood and markup differ between writers."""
    return in_mood(text.replace("`", "").rstrip(".") + ".", "imperative")


def sheets(role: str, corpus: str, folder: str, size: str, seed: str) -> None:
    """Write `rows.json` and the sheets."""
    ensemble = Ensemble(presets.load("standard", Path()), Options())
    chance, entries = random.Random(seed), []
    for project in projects(role):
        parsed = ParsedProject(project, Path(corpus))
        rows = labels.sample(parsed, int(size), int(seed))
        rows += labels.sample_containers(parsed, int(size) // 15, int(seed)) * (role != "test")
        subjects = [parsed.subject(row["path"], row["line"], warm=row["warm"]) for row in rows]
        if role == "test":  # exactly as `annotate` would
            subjects = list(map(ensemble.screened, subjects))
        own = {(example.path, example.line): example.summary for example in parsed.examples}
        for row in labels.with_candidates(rows, subjects, ensemble):
            texts = {shown(candidate["text"]) for candidate in row["candidates"]}
            if comment := own.get((row["path"], row["line"])):
                texts.add(shown(comment))
                row["own"] = shown(comment)
            row["order"] = chance.sample(sorted(texts), len(texts))
            entries.append((row, parsed.subject(row["path"], row["line"], warm=True)))
    chance.shuffle(entries)
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, "rows.json").write_text(json.dumps([row for row, _ in entries]))
    pages = [page(number, *entry) for number, entry in enumerate(entries)]
    for first in range(0, len(pages), PER_SHEET):
        Path(folder, f"sheet-{first // PER_SHEET}.txt").write_text(
            "\n".join(pages[first : first + PER_SHEET])
        )


def page(number: int, row: labels.Row, subject) -> str:
    """Show one method to a judge."""
    code = (
        subject.code
        if len(subject.code) < 3000
        else f"{subject.code[:2000]}\n...\n{subject.code[-1000:]}"
    )
    lines = [f"#### {number} {subject.kind} {subject.name} in {Path(subject.path).name}"]
    lines += [f"Its class: {subject.owner_summary}"] * bool(subject.owner_summary)
    lines.append(f"It defines: {code}" if subject.is_container else code)
    lines += [
        f"  ({letter}) {text}"
        for letter, text in zip(string.ascii_lowercase, row["order"], strict=False)
    ]
    return "\n".join(lines) + "\n"


def collect(folder: str, file: str) -> None:
    """Store the labels. Of a project's own comment only the label is kept, not the text."""
    rows = json.loads(Path(folder, "rows.json").read_text())
    stored = labels.read_rows(Path(file)) if Path(file).exists() else []
    answers = [
        line.split()
        for f in sorted(Path(folder).glob("answers-*"))
        for line in f.read_text().splitlines()
    ]
    for number, *marks in filter(None, answers):
        row = rows[int(number)]
        judged = dict(zip(row.pop("order"), (CODES[mark[-1]] for mark in marks), strict=True))
        for candidate in row["candidates"]:
            candidate["label"] = judged[shown(candidate["text"])]
        stored.append(row | ({"own": judged[row["own"]]} if "own" in row else {}))
    labels.write_rows(Path(file), stored)


def score(corpus: str, file: str) -> None:
    """Print the shares written, false and informative, with 95% Wilson intervals."""
    labelled = list(labels.with_subjects(labels.read_rows(Path(file)), Path(corpus), "test"))
    own = [row["own"] for row, _ in labelled if "own" in row]
    print(f"{len(labelled)} methods\nown comments: {shares(own, len(own))}")
    screen = Ensemble(presets.load("lite", Path()), Options()).screened
    for name in ("standard", "lite"):
        preset = presets.load(name, Path())
        verifier, judged = Verifier.load(preset.verifier), []
        for row, subject in labelled:
            stored = [c for c in row["candidates"] if name == "standard" or c["member"] != "model"]
            stored = [c for c in stored if stands(labels.candidate_of(c), subject)]
            label = {c["text"]: c["label"] for c in stored}
            verdicts = verifier.judge(screen(subject), [labels.candidate_of(c) for c in stored])
            judged.append([(v, label[v.candidate.text]) for v in verdicts])
        for threshold in sorted({0, 0.7, 0.8, 0.9, preset.min_confidence}):
            sure = [[label for v, label in row if v.reaches(threshold)] for row in judged]
            print(f"{name} at {threshold}: {shares([row[0] for row in sure if row], len(sure))}")


def shares(written: list[str], targets: int) -> str:
    """Describe the labels of what was written."""
    count, size = Counter(written), len(written)
    parts = [("written", size, targets), *((name, count[name], size) for name in CODES.values())]
    return ", ".join(f"{name} {interval(part, whole)}" for name, part, whole in parts)


def interval(part: int, whole: int, z: float = 1.96) -> str:
    """Return a percentage with its Wilson interval."""
    centre = (part + z * z / 2) / (whole + z * z)
    half = z * math.sqrt(part * (whole - part) / (whole or 1) + z * z / 4) / (whole + z * z)
    return f"{part / (whole or 1):.0%} ({centre - half:.0%}-{centre + half:.0%})"


if __name__ == "__main__":
    {"sheets": sheets, "collect": collect, "score": score}[sys.argv[1]](*sys.argv[2:])

"""Blind judging of summaries: for the adapter, the verifier, and the figures.

    python benchmarks/truth_sheets.py draw ROLE CORPUS FOLDER METHODS_PER_PROJECT SEED ENSEMBLE...
    python benchmarks/truth_sheets.py collect FOLDER LABELS.jsonl.gz

`draw` takes methods from the corpus projects of a role (adapter, verifier or test), and writes
sheets that show each method with all the ensembles' candidates and its own comment, shuffled and
unnamed. A judge follows `judging.md` and answers `sheet-N.txt` in `answers-N.txt`. `collect` adds
the answers to a file of labels, as a row for each method and ensemble.
"""

import json
import random
import re
import string
import sys
from pathlib import Path

from docgen.ensemble import presets
from docgen.ensemble.english.wording import in_mood
from docgen.ensemble.ensemble import Ensemble
from docgen.ensemble.loading import Options
from docgen.training import labels
from docgen.training.corpus import projects
from docgen.training.projects import ParsedProject

PER_SHEET = 60
CODES = {"F": labels.FALSE, "N": labels.ONLY_THE_NAME, "I": labels.INFORMATIVE}


def shown(text: str) -> str:
    """Hide who wrote a sentence: mood and markup differ between writers."""
    return in_mood(text.replace("`", "").rstrip(".") + ".", "imperative")


def draw(role: str, corpus: str, folder: str, size: str, seed: str, *ensembles: str) -> None:
    """Sample the methods, and run each ensemble on them."""
    rows = []
    for project in projects(role):
        parsed = ParsedProject(project, Path(corpus))
        rows += labels.sample(parsed, int(size), int(seed))
        if role == "verifier":
            rows += labels.sample_containers(parsed, int(size) // 15, int(seed))
    warm = list(labels.with_subjects([row | {"warm": True} for row in rows], Path(corpus), role))
    rows, subjects, _ = zip(*labels.with_subjects(rows, Path(corpus), role), strict=True)
    proposed = {
        name: Ensemble(presets.load(name, Path()), Options()).candidates(subjects)
        for name in ensembles
    }
    entries = [
        (row, subject, own, {name: lists[number] for name, lists in proposed.items()})
        for number, (row, (_, subject, own)) in enumerate(zip(rows, warm, strict=True))
    ]
    write_sheets(Path(folder), random.Random(seed).sample(entries, len(entries)))


def write_sheets(folder: Path, entries) -> None:
    """Take for each method its row, subject, own comment, and candidates by ensemble."""
    chance, rows, pages = random.Random(0), [], []
    for number, (row, subject, own, proposed) in enumerate(entries):
        texts = {shown(c.text) for candidates in proposed.values() for c in candidates}
        texts |= {shown(own)} if own else set()
        order = chance.sample(sorted(texts), len(texts))
        stored = {name: list(map(labels.stored, found)) for name, found in proposed.items()}
        rows.append({"row": row, "own": own, "order": order, "proposed": stored})
        pages.append(page(number, order, subject))
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "rows.json").write_text(json.dumps(rows))
    for first in range(0, len(pages), PER_SHEET):
        text = "\n".join(pages[first : first + PER_SHEET])
        (folder / f"sheet-{first // PER_SHEET}.txt").write_text(text, "utf-8")


def page(number: int, order: list[str], subject) -> str:
    """Show one method to a judge."""
    code = re.sub(r"(?m)^ +", lambda indent: " " * -(-len(indent[0]) // 2), subject.code)
    if len(code) > 3000:
        code = f"{code[:2000]}\n...\n{code[-1000:]}"
    lines = [f"#### {number} {subject.kind} {subject.name} in {Path(subject.path).name}"]
    lines += [f"Its class: {subject.owner_summary}"] * bool(subject.owner_summary)
    lines += subject.notes
    lines.append(f"It defines: {code}" if subject.is_container else code)
    lines += [f"  ({a}) {text}" for a, text in zip(string.ascii_lowercase, order, strict=False)]
    return "\n".join(lines) + "\n"


def collect(folder: str, file: str) -> None:
    """Store the labels. Of a project's own comment only the label is kept, not the text."""
    entries = json.loads(Path(folder, "rows.json").read_text())
    rows = labels.read_rows(Path(file)) if Path(file).exists() else []
    lines = (x for f in sorted(Path(folder).glob("answers-*")) for x in f.read_text().splitlines())
    answers = {int(number): marks for number, *marks in filter(None, map(str.split, lines))}
    for number, marks in sorted(answers.items()):
        entry = entries[number]
        if len(marks) != len(entry["order"]):
            print(f"method {number} is left out: {len(marks)} marks for {len(entry['order'])}")
            continue
        judged = dict(zip(entry["order"], (CODES[mark[-1]] for mark in marks), strict=True))
        own = {"own": judged[shown(entry["own"])]} if entry["own"] else {}
        for name, found in entry["proposed"].items():
            candidates = [c | {"label": judged[shown(c["text"])]} for c in found]
            rows.append(entry["row"] | own | {"ensemble": name, "candidates": candidates})
    labels.write_rows(Path(file), rows)


if __name__ == "__main__":
    {"draw": draw, "collect": collect}[sys.argv[1]](*sys.argv[2:])

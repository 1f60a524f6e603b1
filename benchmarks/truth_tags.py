"""Blind judging of the descriptions of parameters, results and exceptions.

    python benchmarks/truth_tags.py draw ROLE CORPUS FOLDER METHODS_PER_PROJECT SEED ENSEMBLE
    python benchmarks/truth_tags.py collect FOLDER LABELS.jsonl.gz
    python benchmarks/truth_tags.py score LABELS.jsonl.gz

`draw` takes methods for which the ensemble writes a comment with tags, and writes sheets that show
those tags and the project's own, shuffled and unnamed. The drawn methods' own comments are kept out
of the memory. A judge follows `judging_tags.md` and answers `sheet-N.txt` in `answers-N.txt`.
`collect` stores the labels with each method's place, and neither code nor the project's own text.
"""

import json
import random
import string
import sys
from collections import Counter, defaultdict
from pathlib import Path

from truth import interval
from truth_sheets import CODES, PER_SHEET, page

from docgen.annotate.compose import compose
from docgen.annotate.habits import Manner
from docgen.comments.markup import neutral
from docgen.comments.read import read
from docgen.comments.render import Layout
from docgen.ensemble import presets
from docgen.ensemble.ensemble import Ensemble
from docgen.ensemble.loading import Options
from docgen.ensemble.memory import Memory
from docgen.ensemble.verifier import writable
from docgen.training import labels
from docgen.training.corpus import projects
from docgen.training.projects import ParsedProject

KINDS = {
    "param": "parameter",
    "type_param": "parameter",
    "return": "result",
    "yield": "result",
    "raise": "exception",
}
STYLES = {"python": "google", "java": "javadoc"}
SPARE = 4  # methods drawn for each one wanted, since many comments have no tags
LONGEST = 300  # characters; a longer description of the project's own is left out


def draw(role: str, corpus: str, folder: str, size: str, seed: str, name: str) -> None:
    """Write `rows.json` and the sheets."""
    preset = presets.load(name, Path())
    ensemble, chance, entries = Ensemble(preset, Options()), random.Random(seed), []
    for project in projects(role):
        parsed = ParsedProject(project, Path(corpus))
        rows = labels.sample(parsed, int(size) * SPARE, int(seed))
        chance.shuffle(rows)
        found = commented(parsed, rows, ensemble, preset.min_confidence, int(size))
        entries += [(row | {"ensemble": name}, subject, tags) for row, subject, tags in found]
    chance.shuffle(entries)
    rows, pages = [], []
    for number, (row, subject, tags) in enumerate(entries):
        order = chance.sample(sorted({t["shown"] for t in tags}), len({t["shown"] for t in tags}))
        rows.append({"row": row, "tags": tags, "order": order[: len(string.ascii_lowercase)]})
        pages.append(page(number, order, subject))
    Path(folder).mkdir(parents=True, exist_ok=True)
    Path(folder, "rows.json").write_text(json.dumps(rows))
    for first in range(0, len(pages), PER_SHEET):
        text = "\n".join(pages[first : first + PER_SHEET])
        Path(folder, f"sheet-{first // PER_SHEET}.txt").write_text(text, "utf-8")
    print(f"{len(rows)} methods, {sum(len(row['order']) for row in rows)} descriptions")


def commented(parsed: ParsedProject, rows, ensemble: Ensemble, threshold: float, size: int):
    """Return the first rows that get tags, each with its subject, those tags and its own."""
    language, drawn = parsed.project.language, {(row["path"], row["line"]) for row in rows}
    memory = Memory(e for e in parsed.examples if (e.path, e.line) not in drawn)
    manner, found = Manner(Layout(STYLES[language]), "imperative", False), []
    for first in range(0, len(rows), size):
        batch = rows[first : first + size]
        subjects = [parsed.subject(row["path"], row["line"], warm=row["warm"]) for row in batch]
        for row, subject, verdicts in zip(
            batch, subjects, ensemble.verdicts(subjects), strict=True
        ):
            for verdict in writable(verdicts, threshold)[:1]:
                known = memory if row["warm"] else Memory(())
                _, lines = compose(subject, verdict.candidate.text, manner, known) or (None, ())
                doc = parsed.methods[row["path"], row["line"]].doc
                ours = described("\n".join(lines), language, "docgen")
                own = described(doc.raw, language, "project") if doc else []
                found += [(row, subject, ours + own)] if ours else []
        if len(found) >= size:
            break
    return found[:size]


def described(comment: str, language: str, writer: str) -> list[labels.Row]:
    """Return a comment's descriptions, without the markup that would show who wrote it."""
    found = []
    for tag in read(comment).tagged(*KINDS):
        text = neutral(tag.text, language).replace("`", "").rstrip(".")
        if 0 < len(text) <= LONGEST:
            about = f"{KINDS[tag.kind]} {tag.name}".strip()
            shown = f"{about}: {text[0].upper()}{text[1:]}"
            found.append(
                {"writer": writer, "kind": KINDS[tag.kind], "name": tag.name, "shown": shown}
            )
    return found


def collect(folder: str, file: str) -> None:
    """Write the labels of a folder's answers."""
    entries, rows = json.loads(Path(folder, "rows.json").read_text()), []
    lines = (x for f in sorted(Path(folder).glob("answers-*")) for x in f.read_text().splitlines())
    answers = {int(number): marks for number, *marks in filter(None, map(str.split, lines))}
    for number, entry in enumerate(entries):
        marks = answers.get(number, [])
        if len(marks) != len(entry["order"]):
            print(f"method {number} is left out: {len(marks)} marks for {len(entry['order'])}")
            continue
        judged = dict(zip(entry["order"], (CODES[mark[-1]] for mark in marks), strict=True))
        tags = [
            {key: tag[key] for key in ("writer", "kind", "name")}
            | {"label": judged[tag["shown"]]}
            | ({"text": tag["shown"].partition(": ")[2]} if tag["writer"] == "docgen" else {})
            for tag in entry["tags"]
            if tag["shown"] in judged
        ]
        rows.append(entry["row"] | {"tags": tags})
    labels.write_rows(Path(file), rows)


def score(file: str) -> None:
    """Print the shares false and informative by writer and kind, with 95% Wilson intervals."""
    rows, counts = labels.read_rows(Path(file)), defaultdict(Counter)
    for tag in (tag for row in rows for tag in row["tags"]):
        for kind in (tag["kind"], "all"):
            counts[tag["writer"], kind][tag["label"]] += 1
    print(f"{len(rows)} methods from {len({row['project'] for row in rows})} projects")
    for (writer, kind), count in sorted(counts.items()):
        shares = (f"{name} {interval(count[name], count.total())}" for name in CODES.values())
        print(f"{writer}, {kind} ({count.total()}): {', '.join(shares)}")


if __name__ == "__main__":
    {"draw": draw, "collect": collect, "score": score}[sys.argv[1]](*sys.argv[2:])

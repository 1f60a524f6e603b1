"""Replay real commits through `check`, and list what to label.

    python benchmarks/replay.py REPOSITORY... [--commits N] [--skip N] > rows.jsonl

A row of kind `finding` is what `check` said of a commit as it was made. A row of kind `reverted` is
a method whose code and comment changed in one commit, with the old comment put back; `rules` is
what `check` then said. `replay_score.py` holds the rows against labels.
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator
from difflib import unified_diff
from pathlib import Path

from docgen.errors import FileProblem
from docgen.source.languages import parse
from docgen.source.records import Edit, Method
from docgen.stale.compare import compare
from docgen.stale.pairing import Pair, pairs, placed
from docgen.stale.revisions import FileEdit, Revision
from docgen.stale.subjects import Subjects
from docgen.workspace import git
from docgen.workspace.kinds import is_foreign

MOST_FILES = 30  # a larger commit is nearly always a reformatting or an import of code


def main() -> None:
    """Print the rows of each repository, and a count to stderr."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+", type=Path)
    parser.add_argument("--commits", type=int, default=400, help="that edit source files, each")
    parser.add_argument("--skip", type=int, default=0, help="of the newest commits")
    arguments = parser.parse_args()
    for root in arguments.repositories:
        options = "--no-merges", "--min-parents=1", f"--skip={arguments.skip}", "--format=%H"
        history = git.run(root, "log", *options)
        done = 0
        for commit in history.decode().split():
            revision = Revision(root, commit)
            edits = [e for e in revision.edits_since(f"{commit}^") if not is_foreign(e.path)]
            if not 0 < len(edits) <= MOST_FILES:
                continue
            for row in (*_findings(edits, revision), *_reverted(edits, revision)):
                print(json.dumps({"commit": commit[:10], **row}))
            if (done := done + 1) == arguments.commits:
                break
        print(f"{root}: {done} commits, from {history[:10].decode()}", file=sys.stderr)


def _findings(edits: list[FileEdit], revision: Revision) -> Iterator[dict[str, object]]:
    for found in compare(edits, revision).findings:
        where = {"kind": "finding", "path": found.path, "name": found.name, "line": found.line}
        yield where | {"rules": [found.rule], "message": found.message}


def _reverted(edits: list[FileEdit], revision: Revision) -> Iterator[dict[str, object]]:
    for index, edit in enumerate(edits):
        if not (edit.old_path and edit.path and isinstance(edit.raw, bytes)):
            continue
        try:
            old, new = Subjects(parse(edit.old_path, edit.old_raw)), Subjects(parse(*edit[2:]))
        except FileProblem:
            continue
        both = [pair for pair in pairs(placed(old, ""), placed(new, "")) if _changed_both(pair)]
        if not both:
            continue
        docs = [(pair.old.definition.doc, pair.new.definition.doc) for pair in both]
        raw = new.source.text.edited(Edit(now.start, now.end, was.raw) for was, now in docs)
        again = [*edits[:index], edit._replace(raw=raw), *edits[index + 1 :]]
        found = [f for f in compare(again, revision).findings if f.path == edit.path]
        for pair, (was, now) in zip(both, docs, strict=True):
            name, line = pair.new.definition.name, pair.new.definition.line
            yield {
                "kind": "reverted",
                "path": edit.path,
                "name": name,
                "line": line,
                "rules": sorted({f.rule for f in found if (f.name, f.doc.raw) == (name, was.raw)}),
                "code": _difference(pair.old.code, pair.new.code),
                "comment": _difference(was.raw, now.raw),
            }


def _changed_both(pair: Pair) -> bool:
    was, now = pair.old.definition.doc, pair.new.definition.doc
    if not isinstance(pair.new.definition, Method) or not was or not now:
        return False
    reworded = re.findall(r"\w+", was.raw) != re.findall(r"\w+", now.raw)
    return reworded and "".join(pair.old.code.split()) != "".join(pair.new.code.split())


def _difference(old: str, new: str) -> str:
    sides = ([line.strip() for line in text.splitlines()] for text in (old, new))
    return "\n".join(list(unified_diff(*sides, lineterm="", n=1))[2:])


if __name__ == "__main__":
    main()

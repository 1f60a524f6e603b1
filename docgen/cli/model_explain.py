"""`docgen model explain`."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docgen.annotate.drafts import Bar
from docgen.cli.choices import PATH_AND_LINE, add_device, chosen_preset
from docgen.cli.output import printable, tell
from docgen.cli.parser import examples
from docgen.cli.progress import progress
from docgen.ensemble.ensemble import Ensemble
from docgen.ensemble.loading import Options, needing
from docgen.ensemble.records import Subject
from docgen.errors import DocgenError
from docgen.training.explain import Account, account, subject_at
from docgen.workspace.kinds import language_of
from docgen.workspace.walk import Workspace

_MARKERS = ("<s>", "</s>")  # no part of the code, though a Transformer rests its attention there


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    add = parser.add_argument
    parser.epilog = examples("docgen model explain src/basket.py:12")
    add("place", metavar="PATH:LINE", help="any line of a method, with or without a comment")
    add("--ensemble", metavar="NAME", help="a preset or a TOML file (default: the project's)")
    add("--picture", type=Path, metavar="FILE", help="draw the attention map, as PNG, SVG or PDF")
    add_device(parser)
    add("--format", choices=("text", "json"), default="text", help="of the report")


def run(arguments: argparse.Namespace) -> None:
    """Print the candidates and the votes, and draw the picture."""
    place = PATH_AND_LINE.fullmatch(arguments.place)
    if not (place and language_of(place[1])):
        raise DocgenError(f"{arguments.place}: name a line of a Python or Java file, as in a.py:12")
    if arguments.picture:
        with needing("torch"):
            from docgen.training import explain_picture
        explain_picture.check_format(arguments.picture)
    workspace = Workspace([place[1]])
    preset = chosen_preset(arguments.ensemble, workspace)
    with progress() as show:
        subject, line = subject_at(workspace, int(place[2]), show)
        found = account(Ensemble(preset, Options(show, device=arguments.device)), subject)
    document = {"path": workspace.shown(subject.path), "line": line, "name": subject.name}
    bar = Bar(preset.min_confidence, workspace.settings.informative_only)
    document |= _as_json(subject, found, bar)
    as_json = arguments.format == "json"
    print(json.dumps(document, indent=2) if as_json else printable("\n".join(_report(document))))
    if arguments.picture:
        explain_picture.draw(found.explanations, subject.name, arguments.picture)
        tell(f"Drew {arguments.picture}")


def _as_json(subject: Subject, found: Account, bar: Bar) -> dict[str, Any]:
    chosen = next(iter(bar.cleared_by(found.verdicts)), None)
    votes: dict[str, str] = {}
    for verdict in found.verdicts:
        votes.setdefault(verdict.candidate.member, verdict.candidate.text)
    return {
        "threshold": bar.threshold,
        "candidates": [
            {
                "summary": verdict.candidate.text,
                "member": verdict.candidate.member,
                "variant": verdict.candidate.variant,
                "confidence": round(verdict.confidence, 3),
                "informative": round(verdict.informative, 3),
                "chosen": verdict is chosen,
                "signals": {name: round(x, 3) for name, x in verdict.candidate.signals.items()},
            }
            for verdict in found.verdicts
        ],
        "votes": votes,
        "neighbours": [
            {"name": n.example.name, "summary": n.example.summary} for n in subject.neighbours
        ],
        "explanations": {name: e._asdict() for name, e in found.explanations.items()},
    }


def _report(document: dict[str, Any]) -> Iterator[str]:
    yield "{path}:{line}: {name}\n".format_map(document)
    candidates = document["candidates"]
    sources = [f"{c['member']} ({c['variant']})" for c in candidates]
    width = max(map(len, ["Member", *sources]))
    yield f"  True  Says more  {'Member':{width}}  Candidate"
    voted = set()
    for c, source in zip(candidates, sources, strict=True):
        mark = ">" if c["chosen"] else " " if c["member"] in voted else "*"
        voted.add(c["member"])
        chances = f"{c['confidence']:4.2f}  {c['informative']:9.2f}"
        yield f"{mark} {chances}  {source:{width}}  {c['summary']}"
    is_chosen = any(c["chosen"] for c in candidates)
    outcome = "> is chosen" if is_chosen else "None is chosen"
    yield f"\n{outcome} at a threshold of {document['threshold']:g}. * is a member's own choice."
    if document["neighbours"]:
        yield "\nThe nearest comments in the project:"
        yield from ("  {name}: {summary}".format_map(n) for n in document["neighbours"])
    for name, explanation in document["explanations"].items():
        if not explanation["summary_tokens"]:
            yield f"\n{name} wrote nothing."
            continue
        yield f"\nThe probability of each token that {name} wrote:"
        yield from _token_votes(explanation)


def _token_votes(explanation: dict[str, Any]) -> Iterator[str]:
    votes, code = explanation["votes"], explanation["code_tokens"]
    tokens = [token.strip() for token in explanation["summary_tokens"]]
    width = max(map(len, ["Token", *tokens]))
    yield "  ".join(["", "Token".ljust(width), *(f"{name:>4}" for name in votes), "Looked most at"])
    for at, token in enumerate(tokens):
        chances = (f"{given[at]:{max(len(name), 4)}.2f}" for name, given in votes.items())
        weights = explanation["attention"][at] if explanation["attention"] else ()
        read = (pair for pair in zip(weights, code, strict=False) if pair[1] not in _MARKERS)
        seen = max(read, default=(0, ""))[1]
        yield "  ".join(["", token.ljust(width), *chances, seen.strip()]).rstrip()

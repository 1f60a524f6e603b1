"""Findings as text, JSON, SARIF or GitHub annotations."""

from collections.abc import Callable, Sequence
from typing import Any

from docgen import __version__
from docgen.source.survey import Problem
from docgen.stale.findings import RULES, Finding

Shown = Callable[[str], str]  # from a path in the project to one from the working folder


def as_text(found: Sequence[Finding], problems: Sequence[Problem], shown: Shown) -> str:
    """Give each finding a line that editors can jump to."""
    lines = (f"{shown(f.path)}:{f.line}: {f.name} {f.message} [{f.rule}]" for f in found)
    return "\n".join(line.replace("\n", "\\n") for line in lines)


def as_json(found: Sequence[Finding], problems: Sequence[Problem], shown: Shown) -> str:
    """List the findings, and the files that could not be checked."""
    keys = "path", "line", "name", "rule", "message"
    rows = [dict(zip(keys, (shown(f.path), *f[1:5]), strict=True)) for f in found]
    unread = [{"path": shown(problem.path), "cause": problem.cause} for problem in problems]
    return _dumped({"findings": rows, "problems": unread})


def as_sarif(found: Sequence[Finding], problems: Sequence[Problem], shown: Shown) -> str:
    """Write SARIF 2.1.0. Paths start at the project's root, as code scanning services expect."""
    rules = [{"id": rule, "shortDescription": {"text": text}} for rule, text in RULES.items()]
    results = [
        {
            "ruleId": finding.rule,
            "ruleIndex": list(RULES).index(finding.rule),
            "level": "error",
            "message": _sarif_message(f"{finding.name} {finding.message}"),
            "locations": [
                _location(finding.path, region={"startLine": finding.line})
                | {"logicalLocations": [{"fullyQualifiedName": finding.name}]}
            ],
        }
        for finding in found
    ]
    notes = [
        {"level": "error", "message": _sarif_message(p.cause), "locations": [_location(p.path)]}
        for p in problems
    ]
    run = {
        "tool": {"driver": {"name": "docgen", "version": __version__, "rules": rules}},
        "invocations": [{"executionSuccessful": not problems, "toolExecutionNotifications": notes}],
        "results": results,
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return _dumped({"$schema": schema, "version": "2.1.0", "runs": [run]})


def as_github(found: Sequence[Finding], problems: Sequence[Problem], shown: Shown) -> str:
    """Write workflow commands, which GitHub shows on the lines. Paths start at the root."""
    lines = [
        f"::error file={_property(f.path)},line={f.line},title=docgen {f.rule}"
        f"::{_data(f'{f.name} {f.message}')}"
        for f in found
    ]
    lines += [
        f"::warning file={_property(p.path)},title=docgen::{_data(p.cause)}" for p in problems
    ]
    return "\n".join(lines)


FORMATS = {"text": as_text, "json": as_json, "sarif": as_sarif, "github": as_github}


def _dumped(document: dict[str, Any]) -> str:
    import json

    return json.dumps(document, indent=2)


def _location(path: str, **more: object) -> dict[str, Any]:
    from urllib.parse import quote

    artifact = {"uri": quote(path, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}
    return {"physicalLocation": {"artifactLocation": artifact, **more}}


def _sarif_message(text: str) -> dict[str, str]:
    """Keep text as text: in a SARIF message `[a](b)` is a link."""
    return {"text": text.replace("[", "\\[").replace("]", "\\]") if "](" in text else text}


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")

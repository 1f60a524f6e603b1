"""The report for programs. Later releases add keys, and raise `version` if one changes."""

import json
from typing import Any

from docgen.coverage.records import Completeness, Definition, FileCoverage, Report, Tally, kind_of
from docgen.coverage.reports.common import GROUPINGS, View


def render(report: Report, view: View) -> str:
    """Write a line for each key and each file, which reads well and is quick to make."""
    request, tally = report.request, report.tally
    document: dict[str, Any] = {
        "version": 1,
        **_counts(tally),
        "count": request.kinds,
        "since": request.since,
        "fail_under": request.fail_under,
        "passed": report.passed and not report.problems,
        "languages": _groups(report, "language"),
        "packages": _groups(report, "package"),
        "left_alone": report.left_alone,
        "problems": [problem._asdict() for problem in report.problems],
    }
    if report.problems and not tally.total:
        document["percent"] = None
    if request.completeness:
        document["completeness"] = _completeness(report.completeness)
    if request.wrong:
        document["wrong"] = report.wrong
    if view.left_alone:
        document["files_left_alone"] = [
            {"path": path, "reason": reason} for path, reason in report.files_left_alone.items()
        ]
    head = "".join(f'  "{key}": {json.dumps(value)},\n' for key, value in document.items())
    files = ",".join(f"\n    {json.dumps(_file(report, file, view))}" for file in report.files)
    return f'{{\n{head}  "files": [{files}\n  ]\n}}\n'


def _counts(tally: Tally) -> dict[str, float]:
    return {"documented": tally.documented, "total": tally.total, "percent": tally.percent()}


def _groups(report: Report, by: str) -> list[dict[str, Any]]:
    return [{"name": name, **_counts(t)} for name, t in report.grouped(GROUPINGS[by]).items()]


def _completeness(completeness: Completeness) -> dict[str, Any]:
    return {
        what: {"described": tally.documented, "total": tally.total, "percent": tally.percent()}
        for what, tally in completeness._asdict().items()
    }


def _definition(definition: Definition) -> dict[str, Any]:
    return {"name": definition.name, "line": definition.line, "kind": kind_of(definition)}


def _file(report: Report, file: FileCoverage, view: View) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "path": file.path,
        "language": file.language,
        "package": file.package,
        **_counts(file.tally),
        "missing": [_definition(gap) for gap in file.missing],
    }
    if report.request.completeness:
        entry["completeness"] = _completeness(file.completeness)
        entry["incomplete"] = [remark._asdict() for remark in file.incomplete]
    if report.request.wrong:
        entry["wrong"] = [remark._asdict() for remark in file.wrong]
    if view.left_alone:
        entry["left_alone"] = [{**_definition(d), "reason": why} for d, why in file.left_alone]
    return entry

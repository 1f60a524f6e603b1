"""The report for tools that read test coverage: a definition is a line, hit if it is documented."""

import time
from collections import defaultdict
from pathlib import Path, PurePosixPath
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from docgen import __version__
from docgen.coverage.records import FileCoverage, Report, Tally, summed
from docgen.coverage.reports.common import View, visible


def render(report: Report, view: View) -> str:
    """Follow Cobertura's coverage-04.dtd."""
    packages = defaultdict(list)
    for file in report.files:
        if file.tally.total:
            packages[file.package].append(file)
    tally = report.tally
    totals = {
        "lines-covered": str(tally.documented),
        "lines-valid": str(tally.total),
        "branches-covered": "0",
        "branches-valid": "0",
        "version": f"docgen {__version__}",
        "timestamp": str(int(time.time() * 1000)),
    }
    root = Element("coverage", _rates(tally) | totals)
    SubElement(SubElement(root, "sources"), "source").text = visible(str(Path.cwd()))
    listing = SubElement(root, "packages")
    for name, files in sorted(packages.items()):
        rates = _rates(summed(file.tally for file in files))
        package = SubElement(listing, "package", rates, name=visible(name))
        SubElement(package, "classes").extend(map(_class, files))
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def _rates(tally: Tally) -> dict[str, str]:
    return {"line-rate": f"{tally.percent() / 100:.4g}", "branch-rate": "0", "complexity": "0"}


def _class(file: FileCoverage) -> Element:
    path = visible(file.path)
    element = Element("class", _rates(file.tally), name=PurePosixPath(path).name, filename=path)
    SubElement(element, "methods")
    lines = SubElement(element, "lines")
    # Where two definitions share a line, a gap is what there is to show.
    hits = {d.line: "1" for d in file.documented} | {d.line: "0" for d in file.missing}
    for line in sorted(hits):
        SubElement(lines, "line", number=str(line), hits=hits[line], branch="false")
    return element

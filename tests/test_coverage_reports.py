"""The formats of `docgen coverage`, but for the page."""

import html
import os
import re
from xml.etree import ElementTree

import pytest
from pycobertura import Cobertura
from pycobertura.filesystem import DirectoryFileSystem

HALF = 'def told():\n    """Say so."""\ndef untold(size):\n    return size\n'
ODD_NAMES = [
    "<img src=x onerror=alert(1)>.py",
    "a|b `c` *d* [e](f) @g &amp;.py",
    "line\nbreak \x1b[31m\x01.py",
    os.fsdecode(b"caf\xe9.py"),
    "größe \u202e.py",
]


@pytest.fixture
def project(repo):
    repo.write("shop/cart.py", HALF)
    repo.write("Box.java", "package a;\nclass Box {\n  /** Opens. */ void a() {}\n}\n")
    return repo


def test_text(project, docgen):
    assert docgen("coverage").out == (
        "shop/cart.py:3: untold has no docstring\n\n"
        "Coverage  Documented  Missing  File\n"
        "  100.0%           1        0  Box.java\n"
        "   50.0%           1        1  shop/cart.py\n\n"
        "Coverage  Documented  Missing  Package\n"
        "  100.0%           1        0  a\n"
        "   50.0%           1        1  shop\n\n"
        "Coverage  Documented  Missing  Language\n"
        "  100.0%           1        0  java\n"
        "   50.0%           1        1  python\n\n"
        "66.7% documented: 2 of 3 methods.\n"
    )
    assert "cart.py" not in docgen("coverage", "--by", "package").out


def test_markdown(project, docgen):
    out = docgen("coverage", "--format", "markdown", "--fail-under", "70").out
    assert "**66.7% documented: 2 of 3 methods**" in out
    assert "66.7% is below the required 70%" in out
    assert "| `shop/cart.py` | 50.0% | █████░░░░░ | 1 | 1 |" in out
    assert "- `shop/cart.py:3` `untold`" in out


def test_markdown_fits_into_a_comment_on_github(repo, docgen):
    for number in range(30):
        repo.write(f"{'deep/' * 9}{number}.py", "".join(f"def f{n}(): 1\n" for n in range(99)))
    out = docgen("coverage", "--format", "markdown").out
    assert len(out) < 65_536
    assert "| and 10 more | | | 0 | 990 |" in out
    listed = len(re.findall(r"^- `", out, re.MULTILINE))
    assert f"- and {2970 - listed:,} more" in out


def test_pycobertura_reads_the_xml(project, docgen):
    docgen("coverage", "--output", "out/coverage.xml")
    report = Cobertura("out/coverage.xml", DirectoryFileSystem("."))
    assert report.line_rate() == pytest.approx(2 / 3, abs=1e-4)
    assert (report.total_statements(), report.total_misses()) == (3, 1)
    assert sorted(report.files()) == ["Box.java", "shop/cart.py"]
    lines = report.file_source("shop/cart.py")
    assert [line.source for line in lines if line.status == "miss"] == ["def untold(size):\n"]


def test_the_badge(project, docgen):
    def texts(*arguments):
        svg = ElementTree.fromstring(docgen("coverage", "--format", "badge", *arguments).out)
        return [text.text for text in svg.iterfind(".//{*}text")]

    assert texts() == ["docs", "66.7%"]
    assert texts("Box.java") == ["docs", "100%"]
    assert texts("Box.java", "--count", "modules") == ["docs", "n/a"]


@pytest.mark.parametrize(
    ("name", "start"),
    [("r.json", "{"), ("r.md", "##"), ("r.HTML", "<!doc"), ("r.svg", "<svg"), ("r", "shop/")],
)
def test_the_suffix_chooses_the_format_and_a_failed_gate_still_writes(project, docgen, name, start):
    result = docgen("coverage", "--output", name, "--fail-under", "100")
    assert (result.status, result.out) == (1, "")
    assert project.read(name).startswith(start)


def test_a_report_never_overwrites_source(project, docgen):
    result = docgen("coverage", "--output", "shop/cart.py", "Box.java")
    assert (result.status, project.read("shop/cart.py")) == (2, HALF)


def test_an_output_that_cannot_be_written_is_named(project, docgen):
    result = docgen("coverage", "--output", "shop")
    assert result.status == 2
    assert "cannot write shop" in result.err


@pytest.mark.parametrize("name", ODD_NAMES, ids=ascii)
def test_a_files_name_stays_text(repo, docgen, name):
    repo.write(name, HALF)

    def report(form):
        return docgen("coverage", "--format", form)

    assert report("json").json["files"][0]["path"] == name
    text = report("text").out
    shown = text.partition(":3: untold")[0]
    assert text.replace("\n", "").isprintable()
    assert (shown == name) == name.isprintable()
    assert ElementTree.fromstring(report("cobertura").out).find(".//class").get("filename") == shown
    cell = re.search(r"^\| <code>(.*)</code> \| 50", report("markdown").out, re.MULTILINE)[1]
    assert not set(cell) & set("<>|`*[]@\\")
    assert html.unescape(cell).replace("\u200b", "") == shown

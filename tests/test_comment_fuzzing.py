"""The readers take any comment, and read back what the renderer wrote."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docgen.comments.claims import broken_claims
from docgen.comments.claims.broken import sentences
from docgen.comments.claims.mentions import mentions
from docgen.comments.claims.quantities import quantities
from docgen.comments.markup import neutral
from docgen.comments.model import Comment, Tag
from docgen.comments.read import as_property, content_lines, read
from docgen.comments.render import Layout, render
from docgen.errors import FileProblem
from docgen.source.languages import parse
from docgen.stale.audit import wrong_today
from docgen.stale.compare import compare
from docgen.stale.fixes import mended
from docgen.stale.revisions import FileEdit

COMMON = [
    *("\n", "\n", "\n\n", "\n    ", "\n        ", "\r", "\t", "\f", "\x85", " ", " ", ". ", ", "),
    *":()[]{}<>`*_-#|'",
    *("size", "gone", "int", "None", "null", "ValueError", "IOException", "f", " or ", "é", "²"),
    *("30", "1e999", "0x", "٣", " seconds", "%", "Defaults to ", "default: ", "if ", "never "),
    "Returns ",
]
PYTHON = [
    *("\nArgs:\n    ", "\nReturns:\n    ", "\nRaises:\n    ", "\nYields: ", "\nParameters\n---\n"),
    *("\nReturns\n---\n", "\nRaises\n---\n", "size: ", "size (int): ", "size : ", "gone: "),
    *("\n:param size: ", "\n:param ", "\n:type size: ", "\n:rtype: ", "\n:raises ", "\n:return: "),
    *(":meth:`", "A.", "::\n\n", "\n>>> f(size=1)", "Optional[", "L{", ".. note::", "\\\n"),
]
JAVA = [
    *(
        "\n * @param size ",
        "\n@param ",
        "\n@param <",
        "\n@return ",
        "\n@throws ",
        "\n@see ",
        "\n * ",
    ),
    *("{@code ", "{@link ", "{@link #f(", "{@return ", "<pre>", "<code>", "&lt;", "&#", "\\u0041"),
    *("int", "...", "\\ud800"),
]
FILES = {
    "a.py": (
        'class A:\n  def f(self, size: int = 30):\n    """@@ """\n'
        "    if size < 0: raise ValueError\n    return size or None\n",
        'class A:\n  def f(self, count: str = "45"):\n    """@@ """\n    if count > 0: go(1)\n',
    ),
    "A.java": (
        "class A { /** @@ */ Long f(int size) throws IOException { return size<30 ? null : 1; } }",
        "class A { /** @@ */ void f(long count) { if (count > 45) throw new E(); } }",
    ),
}


def soup(pieces):
    return st.lists(st.sampled_from(COMMON) | st.sampled_from(pieces), max_size=25).map("".join)


def read_fully(raw, language):
    comment = as_property(read(raw))
    for sentence in sentences(comment, language):
        quantities(sentence.text)
    mentions(comment, language)
    return comment


def exercise(path, text):
    """Read a comment, judge it on both sides of an edit, and mend it."""
    old, new = (code.replace("@@", text).encode() for code in FILES[path])
    try:
        source = parse(path, new)
        source.validate()
    except FileProblem:
        return
    for method in filter(lambda method: method.doc, source.outline.methods):
        comment = read_fully(method.doc.raw, source.outline.language)
        lines = range(len(content_lines(method.doc.raw)))
        assert all(tag.lines and set(tag.lines) <= set(lines) for tag in comment.tags)
        broken_claims(comment, source.facts(method), source.outline.language)
    found, problems = compare([FileEdit(path, old, path, new)])
    assert not problems
    assert not compare([FileEdit(path, new, path, new + b"\n")]).findings
    for finding in found + wrong_today(source):
        assert 0 <= finding.line - finding.doc.line < len(content_lines(finding.doc.raw))
        finding.message.encode()
    fixed, _ = mended(source, found)
    assert parse(path, fixed).outline.methods[0].name == "A.f"


@settings(max_examples=300)
@given(soup(PYTHON))
def test_any_docstring_can_be_read_judged_and_mended(text):
    exercise("a.py", text)


@settings(max_examples=300)
@given(soup(JAVA))
def test_any_javadoc_can_be_read_judged_and_mended(text):
    exercise("A.java", text)


LONG = [
    ('"""S.\n\nArgs:\n  a ', " "),
    ('"""S.\n\nArgs:\n  a ', "Args:\n"),
    ("/** {@code ", " "),
    ("/** {@code ", "a"),
    ("/** {@link a", " "),
    ("/** {@link a", "a."),
    ("/** {@return ", " "),
]


def test_no_reader_takes_time_by_the_square_of_a_comment():
    pytest.importorskip("resource")
    code = """if True:
        import resource
        from test_comment_fuzzing import LONG, read_fully
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
        for start, piece in LONG:
            read_fully(start + piece * (200_000 // len(piece)) + " !", "java")
    """
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parent).returncode == 0


words = st.from_regex(
    r"[a-zé€]{1,9}|`[a-z_]{1,5}(\(\))?`|[0-9]+|\([a-z]+\)|[a-z]+,", fullmatch=True
)
phrases = st.lists(words, max_size=25).map(lambda found: " ".join(["Say", *found, "so"]))


@given(phrases, st.sampled_from(["google", "numpy", "sphinx", "javadoc"]), st.booleans())
def test_a_comment_reads_back_word_for_word(text, style, opens_alone):
    language = "java" if style == "javadoc" else "python"
    tags = (Tag("param", "size", text), Tag("return", "", text), Tag("raise", "Error", text))
    layout = Layout(style, 50, "latin-1", opens_alone=opens_alone)
    raw = "\n".join(render(Comment(f"{text}.", tags), layout))
    comment = read(raw if language == "java" else f'"""{ast.literal_eval(raw)}"""')
    assert neutral(comment.summary, language) == f"{text}."
    assert [(tag.kind, tag.name) for tag in comment.tags] == [tag[:2] for tag in tags]
    assert {re.sub(r"\.$", "", neutral(tag.text, language)) for tag in comment.tags} == {text}


def test_a_name_of_two_escapes_reads_back():
    name = "\N{CJK UNIFIED IDEOGRAPH-20BB7}1"
    lines = render(Comment("Go.", (Tag("param", name, "it"),)), Layout("javadoc", 50, "latin-1"))
    assert read("\n".join(lines)).tags[0].name == name
    assert read("/** @param \\ud842 half */").tags[0].name == "\N{REPLACEMENT CHARACTER}"

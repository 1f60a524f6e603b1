"""Whatever text goes into a comment, the code stays as it was."""

import ast
import doctest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.comments.markup import neutral
from docgen.comments.model import Comment, Tag
from docgen.comments.read import read
from docgen.comments.render import Layout, render
from docgen.errors import FileProblem
from docgen.source.languages import parse
from docgen.source.records import Edit

HAZARDS = [
    '"""',
    "'''",
    '"',
    "'",
    "\\",
    "\\u",
    "\\u002a/",
    ">>>",
    "*/",
    "/*",
    "*",
    "@",
    "{@code",
    "}",
    "<",
    "&",
    "€",
    "😀",
    "\n",
    "\0",
    " ",
    "word",
    ":param x:",
    "Args:",
    "---",
]
texts = st.lists(st.sampled_from(HAZARDS) | st.text(max_size=4), max_size=30).map(
    lambda parts: "Say " + "".join(parts)
)


def with_comment(path, raw, lines):
    source = parse(path, raw)
    return source.rewritten([source.insertion(source.outline.methods[0], lines)])


@given(
    texts,
    st.sampled_from(["google", "numpy", "sphinx"]),
    st.sampled_from(['"""', "'''"]),
    st.sampled_from(["utf-8", "latin-1"]),
)
def test_any_text_stays_a_docstring(text, style, quotes, encoding):
    comment = Comment(text, (Tag("param", "x", text),))
    for shown in (comment, Comment(text)):
        lines = render(shown, Layout(style, 40, encoding, quotes))
        raw = with_comment(
            "a.py", f"# coding: {encoding}\ndef f(x):\n    return x\n".encode(), lines
        )
        (function,) = ast.parse(raw).body
        docstring = ast.get_docstring(function)
        assert ast.unparse(function.body[1:]) == "return x"
        assert letters(text) in letters(docstring)
        assert not doctest.DocTestParser().get_examples(docstring)
        assert [tag.name for tag in read("\n".join(lines)).tags] == [tag.name for tag in shown.tags]


def letters(text):
    return "".join(c for c in text if c.isprintable() and c not in " `'")


@given(texts, st.sampled_from(["utf-8", "ascii"]))
def test_any_text_reads_back_from_javadoc(text, encoding):
    lines = render(
        Comment(text, (Tag("param", "x", text),)), Layout("javadoc", 40, encoding, sentences=False)
    )
    raw = with_comment("A.java", b"class A {\n  void f(int x) { }\n}\n", lines)
    raw.decode(encoding)
    comment = read(parse("A.java", raw).outline.methods[0].doc.raw)
    assert [tag.name for tag in comment.tags] == ["x"]
    assert letters(neutral(comment.prose, "java")) == letters(text)
    assert b"\\" not in raw


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "def f(): return 1  # noqa: E704\n",
            'def f():  # noqa: E704\n    """Doc."""\n    return 1  # noqa: E704\n',
        ),
        ('def f(): return "# noqa"\n', 'def f():\n    """Doc."""\n    return "# noqa"\n'),
        ("def f(): \\\n  return 1\n", 'def f():\n    """Doc."""\n    return 1\n'),
        ("class A:\n\tdef f(s): pass\n", 'class A:\n\tdef f(s):\n\t\t"""Doc."""\n\t\tpass\n'),
        ("def f():\n  def g(): 0\n", 'def f():\n  """Doc."""\n\n  def g(): 0\n'),
        ("def f():\r  pass\r", 'def f():\r  """Doc."""\r  pass\r'),
        ("x = 1\ndef f():\r\n  pass\r\n", 'x = 1\ndef f():\r\n  """Doc."""\r\n  pass\r\n'),
        (
            "def f(x):\n  # type: (int) -> int\n  # why\n  return x\n",
            'def f(x):\n  # type: (int) -> int\n  """Doc."""\n  # why\n  return x\n',
        ),
    ],
)
def test_where_a_docstring_goes(before, after):
    assert with_comment("a.py", before.encode(), ['"""Doc."""']).decode() == after


def test_a_java_method_that_shares_its_line():
    assert (
        with_comment("A.java", b"class A { void f() { } }", ["/** Doc. */"])
        == b"class A { /** Doc. */ void f() { } }"
    )


@pytest.mark.parametrize(
    ("path", "raw", "lines"),
    [
        ("a.py", b"def f():\n    return 1\n", ['"""Doc."""; x = 1']),
        ("a.py", b"def f():\n    return 1\n", ['"""Doc.']),
        ("a.py", b"def f():\n    return 1\n", ['f"""Doc."""']),
        ("a.py", b"def f[T = int]():\n    return t'1'\n", ['"""Doc."""', "return"]),
        ("A.java", b"class A {\n  void f() { }\n}", ["/** Doc. */ int x; /** More. */"]),
        ("A.java", b"class A {\n  void f() { }\n}", ["/** Doc."]),
        ("A.java", b"class A {\n  void f() { }\n}", ["/** \\u002a/ int x; /* */"]),
        ("A.java", b"class A {\n  void f() { }\n}", ["/** C:\\users */"]),
    ],
)
def test_the_proof_refuses_an_edit_that_changes_code(path, raw, lines):
    with pytest.raises(FileProblem, match="changed its code"):
        with_comment(path, raw, lines)


def test_an_encoding_that_does_not_round_trip_is_refused():
    source = parse("a.py", b"# coding: cp932\nx = '\x87\x90'\n")  # one of two spellings of a sign
    with pytest.raises(FileProblem, match="bytes would change"):
        source.rewritten([Edit(0, 0, "")])

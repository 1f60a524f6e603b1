"""Tags that are cut short or left out, because they would guess or only repeat."""

import pytest
from helpers import subject, subject_and_memory

from docgen.annotate.compose import compose
from docgen.annotate.habits import Manner
from docgen.comments.render import Layout
from docgen.ensemble.english.tags.named_results import is_sure_clause, sure_thing
from docgen.ensemble.english.tags.parameters import parameter_tags
from docgen.ensemble.english.tags.raises import raise_tags
from docgen.ensemble.english.tags.returns import result_tags

STEPS = "\n a()\n b()\n return c().d()"


@pytest.mark.parametrize(
    ("header", "phrase", "sure"),
    [
        ("f(row)", "the price for the given row", "the price"),
        ("f(key)", "the value for the given key", "the value for the given key"),
        ("f(name)", "the child by name", "the child by name"),
        ("f()", "the price as a string", "the price as a string"),
        ("f()", "the cursor down the position", ""),
        ("f()", "the table as a map get test suite", ""),
        ("f()", "the closest", ""),
        ("f() -> Zorb", "the zorb", "the zorb"),
        ("f() -> tuple[str, int]", "the name", ""),
        ("f() -> tuple[str, ...]", "the names", "the names"),
        ("price_converter(row)", "the price converter", ""),
        ("get_price_converter(row)", "the price converter", "the price converter"),
    ],
)
def test_a_name_vouches_only_for_a_plain_phrase(header, phrase, sure):
    assert sure_thing(subject(f"def {header}:{STEPS}"), phrase) == sure


@pytest.mark.parametrize(
    ("clause", "is_sure"),
    [
        ("this basket is empty", True),
        ("the given order is a paid order", True),
        ("the given order has a discount", True),
        ("to retry the request", True),
        ("to use", False),
        ("`left` equals", False),
        ("the given context is a fatal error", False),
        ("the given name has a header", False),
        ("the given from ID is a dependency", False),
    ],
)
def test_a_name_vouches_only_for_a_plain_question(clause, is_sure):
    assert is_sure_clause(clause) == is_sure


@pytest.mark.parametrize(
    ("code", "summary", "text"),
    [
        ("int f() { a(); return b().c(); }", "Acts.", None),
        ("int f() { a(); return b().c(); }", "Reads the int.", "the value that was read"),
        ("Row f() { a(); return b().c(); }", "Reads the row.", "the row that was read"),
        ("char[] f() { a(); return b().c(); }", "Reads the file.", "the resulting character array"),
        ("int countRows() { int rows = a(); b(); return rows; }", "Acts.", "the number of rows"),
        ("int load() { int rows = a(); b(); return rows; }", "Acts.", None),
        ("int f(int n) { a(); return f(n, 1); }", "Acts.", None),
        (f"def f() -> list[int]:{STEPS}", "Act.", None),
        (f"def f() -> tuple[str, int]:{STEPS}", "Load the plugin.", None),
        (f"class Table:\n def f(self) -> Self:{STEPS.replace(' ', '  ')}", "Sort the index.", None),
        ("def f():\n step = a()\n b()\n return step()", "Act.", None),
        ("def f():\n text = a()\n b()\n return text", "Act.", None),
        ("def swap(x):\n row = a()\n b(x)\n return row", "Act.", None),
        ("def f():\n a()\n return b()", "Act and return the result.", None),
        ("Row f() { throw new UnsupportedOperationException(); }", "Acts.", None),
        (
            "Row f(Row a) { if (a == null) return null; for (;;) { if (b()) return null;"
            " if (c()) return d(); } }",
            "Returns the row, or `null` if `a` is `null`.",
            "the row, or `null`",
        ),
    ],
)
def test_a_doubtful_result_is_left_out(code, summary, text):
    assert [tag.text for tag in result_tags(subject(code), summary)] == ([text] if text else [])


@pytest.mark.parametrize(
    ("style", "sentence", "kinds"),
    [
        ("google", "Return the price of the row.", ["param"]),
        ("sphinx", "Return the price of the row.", ["param"]),
        ("numpy", "Return the price of the row.", ["param", "return"]),
        ("google", "Compute the price of the row.", ["param", "return"]),
    ],
)
def test_a_docstring_does_not_name_its_result_twice(style, sentence, kinds):
    method, memory = subject_and_memory(f"def f(row):{STEPS}")
    comment, _ = compose(method, sentence, Manner(Layout(style), "imperative", True), memory)
    assert [tag.kind for tag in comment.tags] == kinds


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("def f():\n if yaml is None:\n  raise ImportError(a)", "if `yaml` is not available"),
        ("def f(yaml):\n if yaml is None:\n  raise ImportError(a)", "if `yaml` is None"),
        (
            "void f() { try { a(); b(); } catch (InterruptedException e) { throw new E(e); } }",
            "if the thread is interrupted",
        ),
        ("def f(s):\n try:\n  Day.parse(s)\n except E:\n  raise E()", "if `Day.parse` fails"),
        ("abstract void f() throws MissingRowException;", "if the row is missing"),
        ("def f(self):\n if not hasattr(self, '_rows'):\n  raise E()", None),
    ],
)
def test_a_cause_is_told_in_a_callers_words(code, text):
    assert [tag.text for tag in raise_tags(subject(code))] == ([text] if text else [])


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("def f(http2: bool): ...", "the `http2` flag"),
        ("def f(size_in_bytes): ...", "the size, in bytes"),
        ("def f(number_rows): ...", "the number of rows"),
        ("def f(required=None): ...", "the `required` value, if any"),
        ("abstract void f(RowStream<Row> in);", "the row stream"),
        ("def f(rev: str | None): ...", "the `rev` value"),
        ("def f(style):\n a(style() if callable(style) else style)", "the style"),
    ],
)
def test_a_parameters_name_is_not_misread(code, text):
    assert [tag.text for tag in parameter_tags(*subject_and_memory(code))] == [text]


@pytest.mark.parametrize(
    ("kind", "text"), [("Rule", "the rule"), ("String", "a cron style string")]
)
def test_words_for_a_text_are_not_borrowed_for_an_object(kind, text):
    code = "/** Acts.\n * @param rule a cron style string */ void f(String rule, int n) { }\n"
    tags = parameter_tags(*subject_and_memory(f"{code}abstract void f({kind} rule);"))
    assert [tag.text for tag in tags] == [text]

from textwrap import indent

import pytest

from docgen.source.languages import parse
from docgen.stale.compare import compare
from docgen.stale.revisions import FileEdit

TRY = "try:\n    a = g()\nexcept KeyError:\n    {}\nelse:\n    {}"
SEARCH = "for x in a:\n    if x:\n        {}\nelse:\n    raise KeyError"


def function(body, doc="Do it.", parameters="a"):
    return f"def f({parameters}):\n" + indent(f'"""{doc}"""\n{body}\n', "    ")


def falls_through(path, code):
    source = parse(path, code.encode())
    return source.facts(source.outline.methods[0]).falls_through


def rules(old, new):
    verdict = compare(
        [FileEdit(path="a.py", raw=new.encode(), old_path="a.py", old_raw=old.encode())]
    )
    return [finding.rule for finding in verdict.findings]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (TRY.format("return 0", "return a"), False),
        (TRY.format("pass", "return a"), True),
        (TRY.format("return 0", "g()"), True),
        (SEARCH.format("return x"), False),
        (SEARCH.format("break"), True),
        ("while True:\n    for x in a:\n        break\n    if g():\n        return 1", False),
        ("while True:\n    for x in a:\n        g()\n    else:\n        break", True),
    ],
)
def test_whether_the_end_can_be_reached(body, expected):
    assert falls_through("a.py", function(body)) == expected


@pytest.mark.parametrize("label", ["", "all"])
def test_only_a_labelled_break_leaves_an_outer_loop(label):
    code = f"class A {{ void f() {{ all: while (true) for (;;) break {label}; }} }}"
    assert falls_through("A.java", code) == bool(label)


def test_check_sees_a_statement_that_moves_into_a_branch():
    doc = "Return the count, never None."
    old, new = (function(f"if a:\n    g()\n{margin}return 1", doc) for margin in ("", "    "))
    assert rules(old, new) == ["null-gained"]


def test_a_result_that_moves_into_an_else_is_still_given():
    doc = "Return the count, never None."
    assert not rules(
        function("return len(a)", doc), function(TRY.format("return 0", "return 1"), doc)
    )


def test_a_new_parameter_is_explained_though_the_old_text_held_its_letters():
    old, new = (f"Test if it is valid{more}.\n\nArgs:\n    a: It.\n" for more in ("", " under id"))
    assert not rules(function("g(a)", old), function("g(a, id)", new, "a, id"))


def test_a_default_is_not_taken_from_a_test_of_a_longer_name():
    doc = "Do it.\n\nArgs:\n    n: The count. Defaults to None.\n"
    body = "if n_jobs:\n    pool = None\ng(n)"
    assert rules(function(body, doc, "n=None"), function(body, doc, "n=ALL")) == ["default-value"]

"""Summaries that the facts contradict, and some that they only seem to."""

import pytest
from helpers import subject

from docgen.ensemble import vetoes
from docgen.ensemble.vetoes import objections

PROPERTY = "class Job:\n @property\n def {}(self):\n  {}"
NULLABLE = "Returns the row, or null if there is none."


@pytest.mark.parametrize(
    ("code", "summary", "rule"),
    [
        (PROPERTY.format("second", "return self.seconds"), "Return the second.", "fluent"),
        (PROPERTY.format("monday", "self.day = 1\n  return self.weeks"), "Get the day.", "fluent"),
        (PROPERTY.format("text", "self.lazy = False\n  return self.raw"), "Return the text.", ""),
        ("void f() { g(); }", "Closes the stream and returns it.", "no result"),
        ("def f():\n g()", "Return the rows.", "no result"),
        ("def f():\n g()", "Close the link and return it to the pool.", ""),
        ("void f() { g(); }", "Returns the connection to the pool.", ""),
        ("def f():\n g()", "Save it and return a 204 status.", ""),
        ("def f():\n raise NotImplementedError", "Return the rows.", ""),
        ("def f():\n return None", "Return the rows.", ""),
        ("int f() { return g(); }", NULLABLE, "never null"),
        ("Row f() { Row row = new Row(); g(row); return row; }", NULLABLE, "never null"),
        ("def f() -> str:\n return g()", NULLABLE, "never null"),
        ("def f() -> str:\n return g.get(1)", NULLABLE, ""),
        ("Row f() { return row; }", NULLABLE, ""),
        ("def f(x):\n if x:\n  return []", NULLABLE, ""),
        ("boolean f() { return a == null; }", "Returns whether it is empty or null.", ""),
        ("boolean f() { return false; }", "Returns true.", "wrong truth"),
        ("String f() { return g(); }", "Returns whether it is set.", "wrong truth"),
        ("def f():\n raise KeyError", "Raise a ValueError.", "foreign exception"),
        ("def f():\n raise KeyError", "Raise a `KeyError`.", ""),
        ("int f() { return a ? b : 0; }", "Returns it, or -1 if unset.", "foreign number"),
        ("long f() { return a ? b : -1L; }", "Returns it, or -1 if unset.", ""),
        ("int f() { return a ? NONE : 0; }", "Returns it, or -1 if unset.", ""),
    ],
)
def test_a_summary_against_the_facts(code, summary, rule):
    assert objections(summary, subject(code)) == ([rule] if rule else [])


@pytest.mark.parametrize(("last", "rules"), [("[]", ["never null"]), ("g()", [])])
def test_each_value_of_a_reassigned_local_is_looked_at_once(monkeypatch, last, rules):
    looks = []
    look = vetoes._is_something
    monkeypatch.setattr(vetoes, "_is_something", lambda *given: looks.append(1) or look(*given))
    steps = ["a = []"] * 30 + [f"a = {last}"] + ["b = a"] * 30 + ["c = b"] * 30
    code = "\n ".join(["def f():", *steps, "return c"])
    assert objections(NULLABLE, subject(code)) == rules
    assert len(looks) == 31

"""The text of the parameter, return and exception tags."""

import pytest
from helpers import subject, subject_and_memory

from docgen.ensemble.english.parameters import parameter_tags
from docgen.ensemble.english.raises import raise_tags
from docgen.ensemble.english.returns import result_tags


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("if n < 0 or n > 9: raise E", "if `n` is negative or greater than 9"),
        ("if 0 >= n: raise E", "if `n` is not positive"),
        ("if not 0 <= n < 9: raise E", "if `n` is negative or at least 9"),
        ("if n is not None and n < 0: raise E", "if `n` is negative"),
        ("if not isinstance(n, (int, float)): raise E", "if `n` is not an `int` or `float`"),
        ("if len(n) == 0: raise E", "if `n` is empty"),
        ("if not n.startswith('/'): raise E", "if `n` does not start with `'/'`"),
        ("if n == 1: return 1\n raise E", "if `n` is not 1"),
        ("if n == 1: f()\n else: raise E", "if `n` is not 1"),
        ("if n == 1: raise E\n if n == 2: raise E", "if `n` is 1, or if `n` is 2"),
        ("n = f(n)\n if n < 0: raise E('no such row')", 'with the message "no such row"'),
        (
            "if n is None: return 0\n if not isinstance(n, int): raise E",
            "if `n` is neither None nor an `int`",
        ),
        ("if n == 1: raise E\n if g(): raise E", "if `n` is 1, among other cases"),
        ("for i in n:\n  if i: return i\n raise E", "if there is no match"),
        ("self.k -= n\n if self.k < 0: raise E", None),
        ("self.k.pop()\n if not self.k: raise E", None),
        ("if self.k < 0: raise E\n self.k -= n", "if `k` is negative"),
        ("if self.k == 1: return 0\n if n is None: raise E", "if `k` is not 1 and `n` is None"),
        ("if len(self._rows) > 9: raise E", "if the length of the rows is greater than 9"),
        ("class E(Exception): pass\n if n == 1: raise E", None),
        ("if n:\n  if g(): return 1\n raise E", None),
        ("if n == 1 and (g() or n < 0): raise E", None),
        ("try:\n  if n < 0: raise E\n except Base: pass", None),
        ("def inner():\n  raise E\n return inner", None),
    ],
)
def test_when_an_exception_is_raised(body, text):
    assert [tag.text for tag in raise_tags(subject(f"def f(n):\n {body}"))] == (
        [text] if text else []
    )


@pytest.mark.parametrize(
    ("code", "summary", "text"),
    [
        ("Basket add(int n) { f(n); return this; }", "Adds.", "this basket, for chaining"),
        (
            "boolean ok(int n) { if (n > 0) return true; return false; }",
            "Checks.",
            "`true` if `n` is positive",
        ),
        (
            "Item f(String k) { if (k == null) return null; return new Item(k); }",
            "Acts.",
            "a new `Item`, or `null` if `k` is `null`",
        ),
        (
            "Doc f(File x) { return g(x); }",
            "Parses the manifest from a file.",
            "the parsed manifest",
        ),
        ("int f(File x) { return g(x); }", "Creates a row.", "the resulting `int`"),
        ("Row f() { return g(); }", "Removes the row and returns the next one.", "the next one"),
        ("def f():\n g()\n return total, rest", "Act.", "a tuple of the total and the rest"),
        ("def f():\n for row in g():\n  yield row", "Act.", "the row"),
        ("def f():\n g()\n return", "Return the row.", None),
        ("def f():\n if g():\n  return row", "Act.", "the row, or None"),
        ("void f() { g(); }", "Returns the row.", None),
    ],
)
def test_what_is_returned(code, summary, text):
    assert [tag.text for tag in result_tags(subject(code), summary)] == ([text] if text else [])


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        (
            "void addItem(Item item, boolean ignoreCase) { }",
            ["the item to add", "whether to ignore case"],
        ),
        (
            "Basket(String name, long delay, TimeUnit u) { this.name = name; }",
            ["the name of this basket", "the delay", "the unit of `delay`"],
        ),
        (
            "def f(if_exists: bool | None, ignore, blamed: Node): pass",
            ["the `if_exists` flag", "the `ignore` value", "the blamed node"],
        ),
        ("int f(String s1, String s2) { return 0; }", ["the first string", "the second string"]),
        (
            "def f(callback, *args, **kw):\n callback()\n send_all(**kw)",
            [
                "the callback to call",
                "further positional arguments",
                "keyword arguments passed on to `send_all`",
            ],
        ),
        (
            "def f(limit=None):\n if limit is None:\n  limit = MOST\n g(limit)",
            ["the limit. If None, `MOST` is used"],
        ),
        ("def f(sep='\\\\', mark='-'):\n pass", ["the separator", "the mark. Defaults to `'-'`"]),
        (
            "/** A.\n * @param zone the time zone of the shop, never null */"
            "void open(Z zone, int n) { }\nvoid open(Z zone) { }",
            ["the time zone of the shop"],
        ),
        (
            "/** A.\n * @param zone the zone to delete */ void drop(Z zone) { }\n"
            "void open(Z zone) { }",
            ["the zone"],
        ),
    ],
)
def test_parameters(code, texts):
    assert [tag.text for tag in parameter_tags(*subject_and_memory(code))] == texts


def test_one_tag_for_an_exception_however_it_is_spelled():
    code = "void f(int n) throws java.io.IOException { if (n < 0) throw new IOException(); }"
    assert [tag[1:3] for tag in raise_tags(subject(code))] == [
        ("java.io.IOException", "if `n` is negative")
    ]

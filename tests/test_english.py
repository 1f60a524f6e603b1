"""The grammar member, the memory member, and the text of the tags."""

import re
from keyword import iskeyword

import pytest
from helpers import subject, subject_and_memory
from hypothesis import given, settings
from hypothesis import strategies as st

from docgen.ensemble.english.parameters import parameter_tags
from docgen.ensemble.english.raises import raise_tags
from docgen.ensemble.english.returns import result_tags
from docgen.ensemble.english.wording import in_mood
from docgen.ensemble.ensemble import stands
from docgen.ensemble.grammar import Grammar
from docgen.ensemble.recall import Recall
from docgen.ensemble.records import Candidate


def sentences(member, code):
    return [candidate.text for candidate in member.propose([subject(code)])[0]]


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        ("int length() { return items.size(); }", "Return the length."),
        ("def length(items):\n return len(items)", "Return the length for the given items."),
        ("int count() { return items.size(); }", "Return the count."),
        ("def count_words(text):\n return len(text.split())", "Count the words."),
        ("int retryCount() { return a + b; }", "Return the retry count."),
        ("void order() { sort(); }", "Perform the order operation."),
        ("class A:\n @property\n def build(self):\n  return f()", "Return the build."),
        ("void setMaxSize(int n) { this.maxSize = n; }", "Set the maximum size."),
        ("void bump(int step) { size += step; }", "Perform the bump operation."),
        ("boolean isEmpty() { return f(); }", "Return whether this basket is empty."),
        ("boolean hasChildren() { return f(); }", "Return whether this basket has children."),
        ("boolean isCacheEnabled() { return f(); }", "Return whether the cache is enabled."),
        ("boolean fits(int n) { return n <= 3; }", "Return whether `n` is at most 3."),
        ("String toJson() { return f(); }", "Convert this basket to JSON."),
        ("void addItem(Item i) { f(i); }", "Add an item."),
        ("void shutdown() { f(); }", "Shut down this basket."),
        ("void onClick() { }", "Do nothing."),
        ("Basket(HttpClient hc) { f(hc); }", "Create a new basket with the given HTTP client."),
        (
            "def num_rows(t):\n if t is None:\n  return None\n return t.n",
            "Return the number of rows, or None if `t` is None.",
        ),
    ],
)
def test_the_grammar(code, sentence):
    assert sentence in sentences(Grammar(), code)


@pytest.mark.parametrize(
    ("imperative", "third"),
    [
        ("Copy the file.", "Copies the file."),
        ("Remove and return the head.", "Removes and returns the head."),
        ("Flush the buffer and close it.", "Flushes the buffer and closes it."),
        ("Return the keys and counts.", "Returns the keys and counts."),
        ("Do nothing.", "Does nothing."),
        (
            "Start a task that reads and sends the data.",
            "Starts a task that reads and sends the data.",
        ),
        ("Length of the list.", "Length of the list."),
    ],
)
def test_mood(imperative, third):
    assert (in_mood(imperative, "third"), in_mood(third, "imperative")) == (third, imperative)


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
            "if `n` is not None and `n` is not an `int`",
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


def test_the_memory_swaps_the_words_that_differ():
    code = """
        /** Returns the width of the frame in pixels. */
        int getWidth() { return frame.scale * frame.width; }
        int getHeight() { return frame.scale * frame.height; }
    """
    assert sentences(Recall(), code) == ["Returns the height of the frame in pixels."]
    assert sentences(Recall(), code.replace("the width of", "how wide is")) == []
    assert sentences(Recall(), code.replace("getHeight", "resetWidth")) == []


def test_one_tag_for_an_exception_however_it_is_spelled():
    code = "void f(int n) throws java.io.IOException { if (n < 0) throw new IOException(); }"
    assert [tag[1:3] for tag in raise_tags(subject(code))] == [
        ("java.io.IOException", "if `n` is negative")
    ]


words = st.sampled_from("_ a x1 get set is not to on do if of and or all I m num é up true".split())
identifiers = (
    st.lists(words, min_size=1, max_size=3).map("_".join).filter(lambda n: not iskeyword(n))
)


@settings(max_examples=400)
@given(
    identifiers,
    identifiers,
    identifiers,
    st.sampled_from(["", ": bool", ": T", ": _"]),
    st.sampled_from(
        ["pass", "return {}", "return not {}", "self.{0} = {0}", "if self.{0}: raise E"]
    ),
)
def test_any_names_give_whole_sentences_and_no_empty_tag(owner, name, parameter, hint, body):
    code = f"class {owner}:\n def {name}(self, {parameter}{hint}):\n  {body.format(parameter)}"
    method, memory = subject_and_memory(code)
    for sentence in sentences(Grammar(), code):
        assert re.fullmatch(r"[A-Z]\S*( \S+)*(?<! )\.", sentence)
        tags = [
            *parameter_tags(method, memory),
            *result_tags(method, sentence),
            *raise_tags(method),
        ]
        assert all(tag.text.strip() for tag in tags)


def test_a_fluent_setter_is_not_said_to_return_its_name():
    code = "class Job:\n @property\n def minutes(self):\n  self.unit = 60\n  return self"
    assert sentences(Grammar(), code) == ["Perform the minutes operation."]
    said = ["Returns the minutes.", "Return this job, set to minutes.", "Set the unit."]
    assert [stands(Candidate(s, "model", "brief", {}), subject(code)) for s in said] == [
        False,
        True,
        True,
    ]


def test_a_formatted_string_is_not_quoted_as_a_constant():
    assert "Return `'th'`." in sentences(Grammar(), "def suffix(n):\n return 'th'")
    assert len(sentences(Grammar(), "def suffix(n):\n return f'{n}th'")) == 1

"""The grammar member and the memory member."""

import re
from keyword import iskeyword

import pytest
from helpers import subject, subject_and_memory
from hypothesis import given, settings
from hypothesis import strategies as st

from docgen.ensemble.english.tags.parameters import parameter_tags
from docgen.ensemble.english.tags.raises import raise_tags
from docgen.ensemble.english.tags.returns import result_tags
from docgen.ensemble.english.wording import in_mood
from docgen.ensemble.grammar import Grammar
from docgen.ensemble.recall import Recall
from docgen.ensemble.records import LAST_RESORT, Candidate
from docgen.ensemble.vetoes import stands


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
        ("void onClick() { }", "Handle the click event; this implementation does nothing."),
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
        ("Set the mode to 1 and return this job.", "Sets the mode to 1 and returns this job."),
        ("Ask it to open and read the file.", "Asks it to open and read the file."),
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


def test_the_memory_swaps_the_words_that_differ():
    code = """
        /** Returns the width of the frame in pixels. */
        int getWidth() { return frame.scale * frame.width; }
        int getHeight() { return frame.scale * frame.height; }
    """
    assert sentences(Recall(), code) == ["Returns the height of the frame in pixels."]
    assert sentences(Recall(), code.replace("the width of", "how wide is")) == []
    assert sentences(Recall(), code.replace("getHeight", "resetWidth")) == []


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
    assert sentences(Grammar(), code) == [
        "Perform the minutes operation.",
        "Set the unit to 60 and return this job.",
    ]
    said = ["Returns the minutes.", "Return this job, set to minutes.", "Set the unit."]
    assert [stands(Candidate(s, "model", "brief", {}), subject(code)) for s in said] == [
        False,
        True,
        True,
    ]


def test_a_formatted_string_is_not_quoted_as_a_constant():
    assert "Return `'th'`." in sentences(Grammar(), "def suffix(n):\n return 'th'")
    formatted = sentences(Grammar(), "def suffix(n):\n return f'{n}th'")
    assert formatted[1:] == ["Return a string of the form `{n}th`."]


def said(code):
    return {c.variant: c.text for c in Grammar().propose([subject(code)])[0]}


def method(body, head="def f(self)"):
    return f"class Basket:\n {head}:\n  {body}"


@pytest.mark.parametrize(
    ("code", "variant", "sentence"),
    [
        (
            method(
                "page = self._pages.get(url)\n  if page.expired:\n   return None\n  return page",
                "def get_cached_page(self, url)",
            ),
            "special case",
            "Return the cached page for the given URL, or None if it has expired.",
        ),
        (
            "Item findItem(int n) { for (Item i : items) if (i.is(n)) return i; return null; }",
            "not found",
            "Find the item, returning `null` if no item matches.",
        ),
        (
            "Item getItem(String key) { return store.getItem(key); }",
            "followed",
            "Return the item for the given key from the store.",
        ),
        (
            "void seek() { throw new UnsupportedOperationException(); }",
            "unsupported",
            "Throw `UnsupportedOperationException`, as this operation is not supported.",
        ),
        (
            method("raise NotImplementedError('Cannot in a batch')", "def drop_table(self)"),
            "unsupported",
            "Raise `NotImplementedError`, as dropping the table is not supported.",
        ),
        (
            method("raise NotImplementedError", "def drop_table(self)"),
            "stand-in",
            "Drop the table; subclasses must implement this.",
        ),
        (
            method("self.owner = owner\n  self.items = []", "def __init__(self, owner)"),
            "defaults",
            "Initialize the basket with the given owner, starting with no items.",
        ),
        (
            "Cart getCart() { if (cart == null) cart = new Cart(); return cart; }",
            "cached",
            "Return the cart, creating it on first use.",
        ),
        (
            "void need(int day) { if (day < 1) throw new E(); }",
            "check",
            "Throw `E` if `day` is less than 1.",
        ),
        (
            method("self.day = 1\n  return self.weeks", "@property\n def monday(self)"),
            "relay",
            "Set the day to 1 and return the value of `weeks`.",
        ),
        (
            "Item getItem() { if (g(h())) return null; return f(); }",
            "missing",
            "Return the item, or `null` if there is none.",
        ),
        (
            "List all() { return new ArrayList<>(items); }",
            "followed alone",
            "Return a copy of the items.",
        ),
        ("int n() { return items.size(); }", "followed alone", "Return the number of items."),
        (
            "URL where() { return request.getUrl(); }",
            "followed alone",
            "Return the URL of the request.",
        ),
        (
            "int area() { return width * height; }",
            "defined",
            "Return the area, which is the width times the height.",
        ),
        ("List none() { return Collections.emptyList(); }", "constant", "Return an empty list."),
        (
            method("return self._settings.get('host', '')"),
            "followed alone",
            "Return the `'host'` entry of the settings, or an empty string if there is none.",
        ),
        (
            "Item[] all() { return items != null ? items : NO_ITEMS; }",
            "either",
            "Return the items, or `NO_ITEMS` if there are none.",
        ),
        (
            "Basket setOwner(String owner) { this.owner = owner; return this; }",
            "fluent",
            "Set the owner and return this basket.",
        ),
        (
            method("return json.dumps(self.rows, indent=pretty)", "def to_json(self, pretty)"),
            "conversion with arguments",
            "Convert this basket to JSON.",
        ),
    ],
)
def test_what_the_body_proves(code, variant, sentence):
    assert said(code)[variant] == sentence


@pytest.mark.parametrize(
    ("code", "variant"),
    [
        (method("self.items = []\n  self.fill()", "def __init__(self)"), "defaults"),
        (method("self.items = []\n  super().__init__()", "def __init__(self)"), "defaults"),
        ("void saveAll() { if (dirty) write(); done(); }", "conditional"),
        ("List some(int n) { return new ArrayList<>(n); }", "followed alone"),
        ("void seek(int n) { if (n > 0) return; throw new E(); }", "always raises"),
        (method("return self.root / self.name", "def path(self)"), "defined"),
    ],
)
def test_what_the_body_does_not_prove(code, variant):
    assert variant not in said(code)


@pytest.mark.parametrize(
    "code",
    [
        "def getcwd():\n return g()",
        "def dpgettext(domain, message):\n return g()",
        "class Job:\n @property\n def second(self):\n  g()\n  return self.seconds",
        "def return_buffer_contents(frame):\n g()",
        "def post_fork(worker):\n g()",
        "def open_many(files):\n g()",
        "boolean implies(Permission p) { return g(p); }",
        "boolean checkExists(Key k) { return g(k); }",
        "static boolean isUriStyle() { return g(); }",
        "static void copy(File source, File target, int size) { g(); }",
        "Method[] getAfterClassMethods() { return g(); }",
    ],
)
def test_a_name_that_would_be_garbled_is_not_read(code):
    assert next(iter(said(code))) == LAST_RESORT

"""Readings of a method's name."""

import pytest
from helpers import subject

from docgen.ensemble.english.names.sentences import from_name
from docgen.ensemble.english.wording import spelled_out
from docgen.ensemble.grammar import Grammar
from docgen.ensemble.records import LAST_RESORT


def read(head, body="return g()"):
    """Read a Python method of `Basket`, a Python function, or a Java method."""
    if "def " not in head:
        return from_name(subject(f"{head} {{ {body}; }}"))
    method = f"{head}:\n {body}".replace("\n", "\n ")
    is_method = "(self" in head or "(cls" in head
    return from_name(subject(f"class Basket:\n {method}" if is_method else f"{head}:\n {body}"))


@pytest.mark.parametrize(
    ("head", "body", "sentence"),
    [
        ("void closeQuietly(Socket socket)", "g()", "close the given socket quietly"),
        ("def flush_cache_if_needed(self)", "g()", "flush the cache if needed"),
        ("def maybe_wrap_array(x)", "return g()", "wrap the array if necessary"),
        ("def try_acquire_lock(self)", "g()", "try to acquire the lock"),
        ("async def aclose(self)", "await g()", "close this basket"),
        ("def iter_rows(self)", "yield g()", "iterate over the rows"),
        ("def applymarker(self, m)", "g()", "apply the marker"),
        ("def scroll_left(self)", "g()", "scroll left"),
        ("def pause_reading(self)", "g()", "pause reading"),
        ("def add_whitespace(self)", "g()", "add whitespace"),
        ("def load_rows_from_str(self, s)", "g()", "load the rows from a string"),
        ("def scroll_to_node(self, node)", "g()", "scroll to the given node"),
        ("def load(self, path)", "g()", "load from the given path"),
        ("def assert_rows_equal(a, b)", "g()", "assert that `a` and `b` are equal"),
        ("def visit_If(self, node)", "g()", "visit an `If` node"),
        ("def depart_image(self, node)", "g()", "finish visiting an image node"),
        ("def on_shutdown(self)", "g()", "handle the shutdown event"),
        ("def connection_lost(self, why)", "g()", "handle the connection lost event"),
        ("def message_prefix(self)", "x = g()\n return x + 1", "return the message prefix"),
        ("def source_exists(p) -> bool", "return g()", "return whether the source exists"),
        ("boolean headerIsValid()", "return g()", "return whether the header is valid"),
        ("def get(self, key, default)", "return g()", "return the value for the given key"),
        (
            "def is_same_type(a, b) -> bool",
            "return g()",
            "return whether `a` and `b` are the same type",
        ),
        ("def tell(self)", "return self._pos", "return the position"),
        ("Set emptySet(Order order)", "return g()", "return the empty set for the given order"),
        ("Row getRow(int index)", "return g()", "return the row at the given index"),
        ("def get_rows(self, limit=3)", "return g()", "return the rows"),
        ("def query_to_str(query)", "return g()", "convert a query to a string"),
        (
            "@classmethod\ndef of(cls, text)",
            "return cls(g())",
            "create a basket from the given text",
        ),
        ("@property\ndef use_cache(self)", "return False", "return whether to use the cache"),
        (
            "@contextmanager\ndef hide_cursor(self)",
            "yield",
            "return a context manager that hides the cursor",
        ),
    ],
)
def test_a_name_is_read(head, body, sentence):
    assert read(head, body)[1] == sentence


@pytest.mark.parametrize(
    ("head", "body"),
    [
        ("def get_rows(self)", "g()"),
        ("def end_of_file(event)", "g()"),
        ("def split(self, offset)", "return g()"),
        ("def end_a(self)", "g()"),
        ("def scroll_end(self)", "g()"),
        ("def watch_show_header(self, show)", "g()"),
        ("def encode(self, encoding)", "return g()"),
        ("def ensure_list(x)", "return g()"),
        ("def assert_type_error(x)", "g()"),
        ("def cache_result(f)", "def inner(): pass\n return inner"),
        ("def pass_context(f)", "f.x = 1\n return f"),
        ("def isdigit(self) -> Array", "return g()"),
        ("def frobnicate_rows(rows)", "return rows"),
        ("def ftp_LIST(self, path)", "return g()"),
        ("def on_close(self, callback)", "g()"),
        ("boolean isAncestor(Node node)", "return g()"),
    ],
)
def test_a_name_that_would_mislead_is_not_read(head, body):
    assert read(head, body)[0] == LAST_RESORT


@pytest.mark.parametrize(
    ("head", "variant"),
    [
        ("def parse_header(self)", "verb"),
        ("def parse_qux(self)", "verb and odd word"),
        ("def filter_rows(self, rows)", "verb or noun"),
        ("def get_qux(self)", "odd noun"),
        ("def save(self)", "verb and guessed owner"),
        ("def is_valid(self, row)", "question of two"),
    ],
)
def test_a_doubtful_reading_has_its_own_variant(head, variant):
    assert read(head)[0] == variant


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("sheetname", "sheet name"),
        ("numblocks", "number of blocks"),
        ("setup_db", "set up database"),
        ("db_setup", "database setup"),
        ("getNumRows", "get number of rows"),
        *((word, word) for word in "address assignments delimiter hostname issue".split()),
        *((word, word) for word in "reader setting token tokenizer topic".split()),
    ],
)
def test_words_that_are_run_together(name, words):
    assert " ".join(spelled_out(name)) == words


def test_a_bare_construction_does_not_displace_a_readable_name():
    def said(name):
        return [
            c.text for c in Grammar().propose([subject(f"def {name}(a):\n return Row(g(a))")])[0]
        ]

    assert "Create a new `Row`." not in said("parse_header")


@pytest.mark.parametrize(
    ("head", "body", "sentence"),
    [
        ("void setSkipBlankLines(boolean b)", "g(b)", "set whether to skip blank lines"),
        ("void setFailOnError(boolean b)", "g(b)", "set whether to fail on error"),
        ("void setSslEnabled(boolean b)", "g(b)", "set whether SSL is enabled"),
        ("void setVerbose(boolean b)", "g(b)", "set the verbose flag"),
        ("long getTimeoutMillis()", "return g()", "return the timeout in milliseconds"),
        ("Row getNext()", "return g()", "return the next value"),
        ("float readFloat()", "return g()", "read a float"),
        ("void markRowDirty(int i)", "g()", "mark the row as dirty"),
        ("@property\ndef init_mode(self)", "return g()", "return the initialization mode"),
        (
            "def getint(self, key, default)",
            "return g()",
            "return the requested value as an integer",
        ),
        ("def action_scroll_down(self)", "g()", "scroll down"),
        ("def on_get(self, req, resp)", "g()", "handle a GET request"),
        ("def on_delete(self, event)", "g()", "handle the delete event"),
        ("def is_mapping(obj)", "return g()", "return whether the given object is a mapping"),
        ("def is_sorted(rows)", "return g()", "return whether the given rows are sorted"),
        (
            "def can_read(self, path)",
            "return g()",
            "return whether this basket can read the given path",
        ),
    ],
)
def test_a_name_reads_as_a_developer_would_say_it(head, body, sentence):
    assert read(head, body)[1] == sentence


@pytest.mark.parametrize(
    "name",
    "call_soon log_likelihood copy_large read_write_lock test_add_all_at_index".split(),
)
def test_a_verb_takes_no_object_that_is_not_one(name):
    assert read(f"def {name}(self, a, b)")[0] == LAST_RESORT


@pytest.mark.parametrize("head", ["def start_a(self, x)", "def end_a(self)", "void extendA(int x)"])
def test_a_last_word_of_one_letter_is_no_article(head):
    assert read(head, "g()")[0] == LAST_RESORT

"""The text of the parameter, return and exception tags."""

import re

import pytest
from helpers import subject, subject_and_memory

from docgen.ensemble.english.tags.parameters import parameter_tags
from docgen.ensemble.english.tags.raises import raise_tags
from docgen.ensemble.english.tags.returns import result_tags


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
        ("try:\n  return loads(n)\n except Bad:\n  raise E", "if `loads` fails with a `Bad`"),
        ("try:\n  return g(n)[0]\n except KeyError:\n  raise E", "if a `KeyError` occurs"),
        ("try:\n  g()\n  h()\n except Exception:\n  k()\n  raise", None),
        ("if self.n is not None: raise E", "if `self.n` is not None"),
        ("if not self.tasks: raise E", "if there are no tasks"),
        ("if g(): return 1\n if h(): return 2\n if n == 1: raise E", None),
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
        ("int f(File x) { return g(x); }", "Creates a row.", "the result of `g`"),
        ("Row f() { return g(); }", "Removes a row and returns the next row.", "the next row"),
        ("Row f() { return g(); }", "Removes a row and returns the next one.", "the resulting row"),
        ("def f(s):\n return g(s)", "Wrap the socket with SSL.", "the wrapped socket"),
        ("T f() { return g(); }", "Finds the item using patterns.", "the item"),
        ("int f() { return g(); }", "Finds the item.", "the result of `g`"),
        ("Row f() { return g(); }", "Returns the row by calling `g`.", "the row"),
        ("boolean f(int n) { return rows.add(n); }", "Adds a row.", "the result of `add`"),
        ("def f(s):\n return g(s)", "Copy an existing file.", "the result of `g`"),
        ("def f(s):\n return g(s)", "Create the table.", "the result of `g`"),
        ("Future<Row> f() { return g(); }", "Computes the row.", "the resulting future"),
        ("def f():\n def wrapper(): pass\n return wrapper", "Parse the input.", "the wrapper"),
        ("boolean f() { return g(); }", "Checks if it is full.", "`true` if it is full"),
        (
            "boolean f() { return g(); }",
            "Returns whether it exists, or throws an exception if unsure.",
            "`true` if it exists",
        ),
        (
            "def f() -> bool:\n return g()",
            "Return whether ports have changed, or False if not.",
            "True if ports have changed",
        ),
        (
            "boolean f() { return true; }",
            "Returns whether it is local.",
            "always `true` in this implementation",
        ),
        (
            "boolean f(int n) { return n > 0; }",
            "Returns whether it is valid.",
            "`true` if `n` is positive",
        ),
        (
            "Matcher f(Item item) { return new And(item); }",
            "Returns a matcher for both.",
            "a matcher for both",
        ),
        ("def f():\n g()\n return total, rows", "Act.", "a tuple of the total and the rows"),
        ("def f():\n row = g()\n h(row)\n yield row", "Act.", "the row"),
        (
            "def f() -> bool:\n return g()",
            "Return whether it is a list and not a tuple.",
            "True if it is a list and not a tuple",
        ),
        ("Row f() { return g(); }", "Returns the row and clears the cache.", "the row"),
        ("def f(ctx):\n g(ctx)\n return ctx", "Act.", "the given context"),
        ("def f(ctx):\n ctx = g(ctx)\n return ctx", "Act.", "the context"),
        ("Row f() { throw new E(); }", "Returns the row.", "nothing, since it always throws"),
        ("B f(int n) { g(n); return self(); }", "Acts.", "this basket, for chaining"),
        ("def f():\n return g().h().sync()", "Act.", None),
        ("def f():\n return x", "Pack it, returning an empty list if there is no row.", None),
        (
            "def f():\n return g()",
            "Parse the header, returning an empty list if there is none.",
            "the parsed header, or an empty list if there is none",
        ),
        (
            "/** A.\n * @return the oldest open order */ Row head(int n) { return g(n); }\n"
            "Row f() { return head(1); }",
            "Acts.",
            "the oldest open order",
        ),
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
            "Basket(String name, long delay, TimeUnit u) { this.name = name; g(delay, u); }",
            ["the name of this basket", "the delay", "the unit of `delay`"],
        ),
        (
            "def f(if_exists: bool | None, ignore, blamed: Node): pass",
            ["the `if_exists` flag", "the `ignore` value", "the blamed node"],
        ),
        (
            "int f(String s1, String s2) { return g(s1) + g(s2); }",
            ["the first string", "the second string"],
        ),
        (
            "def f(callback, *args, **kw):\n callback()\n send_all(**kw)\n return args",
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
        (
            "def f(from_path, maybe_callback, delay_ms): pass",
            ["the source path", "the callback", "the delay, in milliseconds"],
        ),
        (
            "void f(int row, int page, int size) { g(row, page, size); }",
            ["the row", "the page", "the size"],
        ),
        ("void f(Number first, boolean isBefore);", ["the first number", "the `isBefore` flag"]),
        (
            "int f(byte[] data, int off, int len);",
            ["the data", "the start offset in `data`", "the number of bytes"],
        ),
        (
            "void f(String k, Row row, Writer w) { rows.put(k, row); w.write(1); }",
            [
                "the string under which `row` is stored in the rows",
                "the row",
                "the writer to write to",
            ],
        ),
        ("def f(p):\n g(re.compile(p))", ["a regular expression"]),
        ("def f(tp, n: Node):\n pass", ["the `tp` value", "the node"]),
        ("void addRows(List<Row> rows) { rows.add(g()); }", ["the rows; modified in place"]),
        (
            "int getInt(String name, InputStream in, boolean isCacheEnabled);",
            ["the name", "the input stream", "whether cache is enabled"],
        ),
        ("void f(A a) { }", ["the `a` value"]),
        ("void f(int n) { this.maxSize = n; }", ["the maximum size"]),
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


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("void f(int n) { if (n < 0) throw new E(); g(n); }", "must not be negative"),
        ("void f(Item n) { this.x = requireNonNull(n); }", "must not be `null`"),
        (
            "void f(String n) { if (n == null || n.isEmpty()) throw new E(); }",
            "must not be `null` or empty",
        ),
        ("def f(n):\n if not isinstance(n, int): raise E", "must be an `int`"),
        ("void f(Error n) { if (n instanceof E) throw n; throw new E(); }", ""),
        ("void f(int n) { if (done) return; if (n < 0) throw new E(); }", ""),
        ("void f(int n) { if (strict && n < 0) throw new E(); }", ""),
        ("void f(Item n) { g(); if (n != null) n.run(); }", "may be `null`"),
        ("void f(Item n) { if (n != null) n.run(); }", "If `null`, nothing is done"),
        ("int f(Item n) { if (n == null) return 0; return n.run(); }", "If `null`, 0 is returned"),
        ("void f(Item n) { n.open(); if (n != null) n.close(); }", ""),
        ("void f(Item n) { if (n == null) log(); n.run(); }", ""),
        ("void f(Item n) { g(n); n.close(); }", "closed afterwards"),
        ("void f(int n) { if (n <= 1) throw new E(); g(n); }", "must be greater than 1"),
        ("void f(int n) { checkArgument(n >= 0); g(n); }", "must not be negative"),
        ("def f(n):\n assert n is not None\n g(n)", "must not be None"),
        ("def f(n):\n n = g()\n assert n is not None", ""),
        ("def f(n):\n g(n.size, n.kind)", "only its `size` and `kind` attributes are used"),
        ("def f(n):\n g(n.size)\n h(n)", ""),
        ("def f(n):\n def inner(): return n\n g(n.size, inner)", ""),
        ("void f(Item n) { g(n.getName()); }", "only its name is used"),
        ("def f(n):\n g(n['a'], n.get('b'))", "only its `'a'` and `'b'` entries are used"),
        ("def f(n):\n g(n['a'], n[k])", ""),
        ("def f(n):\n n.size = 1", "modified in place"),
        ("def f(n):\n if g(): raise E(f'bad {n}')", "used only in the error message"),
        ("def f(n):\n if g(): raise E(n)", ""),
        ("def f(n):\n x = g()\n h(x, int(n))", "converted to an `int`"),
        ("def f(n: bool):\n g()\n if n: flush()", "if True, `flush` is called"),
        ("def f(n: bool):\n g()\n if not n: flush()", "if False, `flush` is called"),
        ("def f(n: bool):\n if g(): return\n if n: flush()", ""),
        ("def f(n: bool):\n if g():\n  if n: flush()", ""),
        ("def f(n):\n for x in n: x.stop()", "`stop` is called on each"),
        ("def f(n):\n return g(h(n))", ""),
        ("void f(Item n) { if (n != null) g(); for (Item i : n) h(); }", ""),
        ("void f(Item n) { x = n == null ? NONE : n; }", "If `null`, `NONE` is used"),
        ("def f(n=None):\n self.x = n or Pool()", "If None, `Pool()` is used"),
        ("def f(n=None):\n self.x = n or 1\n g(n)", ""),
        ("void f(List<Item> n) { n.add(x); }", "modified in place"),
        ("void f(BigInteger n) { x = n.add(y); }", ""),
        ("Basket(List<Item> n) { x = new ArrayList<>(n); }", "a copy is kept"),
        ("int f(int n) { return x; }", "not used by this implementation"),
        ("int f(int...n) { return n[0]; }", ""),
        ("def f(n):\n return g(**locals())", ""),
        ("def f(n):\n x()\n g(width=n)", "passed to `g` as `width`"),
    ],
)
def test_what_the_body_does_with_a_parameter(code, text):
    said = parameter_tags(*subject_and_memory(code))[0].text
    assert "".join(re.split(r"[;.] ", said, maxsplit=1)[1:]) == text


def documented(name, text, signature):
    return f"/** A.\n * @param {name} {text} */ void {signature} {{ }}\n"


@pytest.mark.parametrize(
    ("code", "text"),
    [
        (
            documented("file", "the file to erase", "erase(File file, int n)")
            + "void wipe(File file) { erase(file, 1); }",
            "the file to erase",
        ),
        (
            documented("path", "the path to dissect", "dissect(String path)")
            + "void tidy(String path) { dissect(path); g(path); }",
            "the path",
        ),
        (
            documented("conn", "the DB connection", "save(Connection conn)")
            + "void load(Connection conn) { }",
            "the DB connection",
        ),
        (
            documented("file", "the name of the input", "read(String file)")
            + "void read(File2 file) { }",
            "the file",
        ),
        (
            documented("start", "the first (zero-based) index, or null", "cut(Index start, int n)")
            + "void cut(Index start) { }",
            "the first (zero-based) index",
        ),
        (
            "/** A.\n * @param from a place before limit\n * @param limit z */"
            "void cut(int from, int limit) { }\nvoid cut(int from) { }",
            "the `from` value",
        ),
    ],
)
def test_borrowed_wording(code, text):
    assert parameter_tags(*subject_and_memory(code))[0].text == text


@pytest.mark.parametrize(
    ("code", "texts"),
    [
        ("void f() throws IOException { }", ["never, in this implementation"]),
        ("void f() throws IOException;", ["if an I/O error occurs"]),
        ("void f() throws NotFoundException { throw new E(); }", ["always"]),
        ("void f() throws NoPluginForPrefixException { g(); }", ["if the operation fails"]),
    ],
)
def test_declared_exceptions(code, texts):
    assert [tag.text for tag in raise_tags(subject(code))] == texts


def test_one_tag_for_an_exception_however_it_is_spelled():
    code = "void f(int n) throws java.io.IOException { if (n < 0) throw new IOException(); }"
    assert [tag[1:3] for tag in raise_tags(subject(code))] == [
        ("java.io.IOException", "if `n` is negative")
    ]


@pytest.mark.parametrize(
    ("caught", "clause", "named"),
    [
        ("Throwable", "", []),
        ("Exception", "throws IOException", ["IOException"]),
        ("IOException", "throws IOException", ["IOException"]),
        ("RuntimeException", "", ["RuntimeException"]),
    ],
)
def test_a_rethrow_names_no_checked_exception_that_is_not_declared(caught, clause, named):
    code = f"void f() {clause} {{ try {{ go(); }} catch ({caught} e) {{ undo(); throw e; }} }}"
    assert [tag.name for tag in raise_tags(subject(code))] == named

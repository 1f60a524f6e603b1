"""What a file defines, however it is written or saved."""

import ast
import codecs
import sysconfig
import textwrap
from pathlib import Path

import pytest

from docgen.errors import FileProblem
from docgen.source.languages import parse

PYTHON = '''\
"""Top."""
import os  # ends in def
@cache
def größe(a):
    """Size."""
class Box:  # a class
    def open(self): return """
def not_one(): pass
"""
'''
JAVA = """\
package a;
class Box {
  /** Size. */
  @Deprecated
  int größe(int a) { return a; }
  void open() {}
}
"""


def methods(path, code):
    raw = code if isinstance(code, bytes) else textwrap.dedent(code).encode()
    return [(m.name, m.line, bool(m.doc)) for m in parse(path, raw).outline.methods]


def by_the_interpreter(node, prefix=""):
    for child in ast.iter_child_nodes(node):
        inner = prefix
        if isinstance(child, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            inner = f"{prefix}{child.name}."
            first = min(n.lineno for n in [child, *child.decorator_list])
            yield prefix + child.name, child.lineno, first, ast.get_docstring(child) is not None
        yield from by_the_interpreter(child, inner)


@pytest.mark.parametrize("module", ["typing", "argparse", "asyncio/base_events", "unittest/mock"])
def test_the_interpreter_agrees(module):
    raw = Path(sysconfig.get_path("stdlib"), f"{module}.py").read_bytes()
    source = parse("a.py", raw)
    found = {
        (d.name, d.line, source.text.line_of(d.start), bool(d.doc))
        for d in (*source.outline.methods, *source.outline.classes)
    }
    assert found == set(by_the_interpreter(ast.parse(raw)))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", [b"", codecs.BOM_UTF8])
def test_line_ends_and_byte_order_marks(newline, mark):
    python, java = (mark + code.replace("\n", newline).encode() for code in (PYTHON, JAVA))
    assert methods("a.py", python) == [("größe", 4, True), ("Box.open", 7, False)]
    assert methods("A.java", java) == [("Box.größe", 5, True), ("Box.open", 6, False)]


def test_windows_code_pages():
    python = ("# coding: cp1252\n" + PYTHON).encode("cp1252")
    assert methods("a.py", python)[0] == ("größe", 5, True)
    assert methods("A.java", JAVA.encode("cp1252") + b"\x1a")[0] == ("Box.größe", 5, True)


@pytest.mark.parametrize(
    ("path", "raw", "cause"),
    [
        ("a.py", PYTHON.encode("utf-16"), "UTF-16"),
        ("a.py", PYTHON.encode("cp1252"), "cannot decode line 4"),
        ("a.py", b"# coding: nonsense\n", "cannot decode"),
        ("a.py", b"def f():\n    x = = 1\n", "line 2"),
        ("a.py", b"x = 1\n<<<<<<< HEAD\n", "line 2"),
        ("A.java", b"class A {\n void f( {}\n}", "line 2"),
    ],
    ids=ascii,
)
def test_a_file_that_cannot_be_read_says_why(path, raw, cause):
    with pytest.raises(FileProblem, match=cause):
        parse(path, raw)


@pytest.mark.parametrize(
    "code",
    [
        "def f[T: (int, str) = int, *Ts = *tuple[int], **P = [int]](x: T = {1: 2}): pass",
        "type A[T = int] = list[T]\ndef f(): pass",
        "def f():\n    return f'{a['b']!r:>{w}} {'#'}'",
        "def f():\n    return t'{a}', rt'\\d'",
        "def f():\n    try: pass\n    except A, B: pass\n    try: pass\n    except* C: pass",
        "def f():\n    match x:\n        case {'a': [1, *_], **r} | P(x=0) if r: pass",
        "def f():\n    with (a as b, c as d,): return *a, b[*c]",
        "def f():\n    x = *(a or b), *'c'\n    return *[None] * 3, *x, y[*[1]]",
        "def f(*a: *Ts):\n    return (a.\n  b +\nc)",
        "def f():\n    print(match, type, case, exec, print)",
        "@(lambda g: g)\n@a[0].b\nasync\tdef\tf(): pass",
        "def \\\n  f(): pass",
        "\fdef f(): pass\\\n\n",
        "if a:\n  pass\nelse:\n  for b in c:\n    def f(): pass",
    ],
)
def test_python_up_to_3_14(code):
    assert [name for name, _, _ in methods("a.py", f"{code}\ndef last(): pass\n")] == ["f", "last"]


@pytest.mark.parametrize(
    "member",
    [
        "int f(Object o) { return switch (o) { case Point(int x, var y) when x > y -> 1; "
        "case null, default -> { yield 0; } }; }",
        "boolean f(Object o) { return o instanceof a.Shape.Pair<A, B>(Shape.Dot(int x), var y); }",
        "void f(Object o) { switch (o) { case Shape.Dot(int x): break; default: } }",
        "void f(Object o) { switch (o) { case final String s -> {} default -> {} } }",
        "void f(Object o) { if (o instanceof final String s && o instanceof P(int _, _)) {} }",
        "void f(Object o) { switch (o) { case A _, B _ -> {} case E.ONE -> {} } }",
        "void f(Object o) { switch (o) { case A(int _, B _), C(), d.E<F, G> _ when x: g(1, 2); } }",
        "void f(Object o) { switch (o) { case @A P(final int a, @B var b) -> {} } }",
        "void f(String @A ... rest) { try {} catch (A | @B C e) {} }",
        "java.util.@A List<int @B []> f(@A Box this) { return null; }",
        'String f() { return """\n  /** no */ void g() {} \\"""\n  """; }',
        "sealed interface S permits T {} non-sealed class T implements S {} void f() {}",
        "void f() { var record = 1; int sealed = record, when = 2, yield_ = 3, permits; }",
        "void f() { Runnable r = (Runnable & Serializable) () -> {}; Box.<T>g(int[]::new); }",
        "<T> int f()[] { return new @A int @B [1]; };;",
        "char f() { return '\\u0041' + '\\s' + 0x1.8p1 + 1__0L; }",
        "void f() { outer.super.g(); Box.this.new Inner<>(); }",
    ],
)
def test_java_up_to_21(member):
    found = methods("Box.java", f"class Box {{\n{member}\nvoid last() {{}} }}")
    assert [name for name, _, _ in found] == ["Box.f", "Box.last"]


def test_mending_java_leaves_the_rest_as_it_is():
    code = b"""import module java.base;
    class Box {
      Box(long a) { a += 1__0; super(a); }
      // In this case, A _, B _ are meant
      @Override public void put(int a, int b) {}
      void caf\\u00e9() {}
    }"""
    _, put, last = parse("Box.java", code).outline.methods
    assert (put.decorators, put.overload) == (("Override",), ("int", "int"))
    assert last.name == "Box.caf\\u00e9"


def test_java_files_without_a_class():
    assert methods("Main.java", "void main() {}") == [("main", 1, False)]
    assert methods("module-info.java", "open module a.b { requires transitive c; }") == []
    assert methods("package-info.java", "/** A. */ @A package a;") == []
    assert methods("Empty.java", "") == methods("empty.py", "") == []


def test_what_is_nested_in_java():
    code = b"""enum E {
      A { void constant() {} };
      E() {}
      Runnable r = new Runnable() { public void run() {} };
      void outer() { record Local() { void local() {} } }
      interface I { void member(); }
    }"""
    assert [(m.name, m.visibility, m.exempt) for m in parse("E.java", code).outline.methods] == [
        ("E.constant", "package", "nested"),
        ("E.E", "private", ""),
        ("E.run", "package", "nested"),
        ("E.outer", "package", ""),
        ("E.outer.Local.local", "package", "nested"),
        ("E.I.member", "package", ""),
    ]


def test_imports_are_spelled_out():
    code = b"""
import a.b, c as d
from . import (e,  # f, import g
    h as i)
from ..importer import *
from.j import\\
  k
def later():
    import important; x = "import m"
"""
    assert dict(parse("p/q/r.py", code).outline.imports) == {
        "a.b": "a.b",
        "d": "c",
        "e": "p.q.e",
        "i": "p.q.h",
        "p.importer.*": "p.importer.*",
        "k": "p.q.j.k",
        "important": "important",
    }


def test_deep_nesting_needs_no_recursion():
    java = "class A { int f() { return " + "1 + " * 5000 + "new B() { int g() {} }.g(); } }"
    assert len(methods("A.java", java)) == 2
    assert len(methods("a.py", "def f(): return " + "g.__doc__ + " * 1500 + "1")) == 1

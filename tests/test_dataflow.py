import textwrap
from collections import Counter, defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.source.dataflow import data_flow, tokens_of


def origins(language, code):
    """Map each node to those that it comes from; `x2` is the second token `x`."""
    flow, seen, names = data_flow(language, textwrap.dedent(code)), Counter(), []
    for token in flow.tokens:
        seen[token] += 1
        names.append(f"{token}{seen[token]}" if token.isidentifier() else token)
    found = defaultdict(list)
    for token, origin in flow.edges:
        found[names[token]].append(names[origin])
    return {name: " ".join(sources) for name, sources in found.items()}


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "def max(a, b):\n x = 0\n if b > a:\n  x = b\n else:\n  x = a\n return x"),
        ("java", "int max(int a, int b) { int x = 0; if (b > a) x = b; else x = a; return x; }"),
    ],
)
def test_the_example_of_the_graphcodebert_paper(language, code):
    assert origins(language, code) == {
        "x1": "0", "b2": "b1", "a2": "a1", "x2": "b3", "b3": "b1", "x3": "a3", "a3": "a1",
        "x4": "x2 x3",
    }  # fmt: skip


PYTHON = [
    ("x = 1\nif a:\n x = 2\nf(x)", "x3", "x1 x2"),
    ("if a:\n x = 1\nelif b:\n x = 2\nelse:\n x = 3\nf(x)", "x4", "x1 x2 x3"),
    ("x = 1\nif a:\n x = 2\n return\nf(x)", "x3", "x1"),
    ("x = 1\nwhile a:\n f(x)\n x = 2", "x2", "x1 x3"),
    ("x = 1\nfor i in a:\n x = 2\nf(x)", "x3", "x1 x2"),
    ("for i in a:\n pass", "i1", "a1"),
    ("x = 1\nfor i in a:\n f(x)\n if b:\n  x = 2\n  break", "x2", "x1"),
    ("x = 1\nfor i in a:\n f(x)\n if b:\n  x = 2\n  continue\n x = 3", "x2", "x1 x3 x4"),
    ("for i in a:\n x = 1\n break\nelse:\n x = 2\nf(x)", "x3", "x1 x2"),
    ("x = 1\nfor i in a:\n for j in b:\n  f(x)\n x = 2", "x2", "x1 x3"),
    ("x = 1\nx += a", "x2", "x1 a1"),
    ("x, y = a, b", "y1", "b1"),
    ("x, y = a", "y1", "a1"),
    ("x = y = a", "x1", "y1"),
    ("self.x = a\nf(other.x, self.x)", "x3", "x1"),
    ("x = {}\nx[k] = a\nf(x)", "x3", "x1 x2"),
    ("x = 1\nf(x=x)", "x3", "x1"),
    ("with a as x:\n f(x)", "x1", "a1"),
    ("x = 1\ntry:\n x = 2\nexcept E:\n f(x)", "x3", "x1 x2"),
    ("x = 1\ntry:\n x = 2\nexcept E:\n x = 3\nf(x)", "x4", "x2 x3"),
    ("x = 1\ntry:\n return a\nfinally:\n f(x)", "x2", "x1"),
    ("x = 1\n[x for x in a]\nf(x)", "x2", "x3"),
    ("x = 1\n[x for x in a]\nf(x)", "x4", "x1"),
    ("x = 1\ng(lambda x: x)\nf(x)", "x4", "x1"),
    ("def f(x: int = 1, *y: str):\n return y", "y2", "y1"),
    ("if (x := a):\n f(x)", "x1", "a1"),
    ("x = 1\nmatch a:\n case 1:\n  x = 2\n case _:\n  x = 3\nf(x)", "x4", "x2 x3"),
]
JAVA = [
    ("for (int i = 0; i < n; i++) g(i);", "i2", "i1 i3"),
    ("for (String s : all) g(s);", "s1", "all1"),
    ("int x = 1; do { x = 2; } while (a); g(x);", "x3", "x2"),
    ("int x = 1; x += a;", "x2", "x1 a1"),
    ("int x = 1; x = a;", "x2", "a1"),
    ("int size = 1; g(list.size(), size);", "size2", None),
    ("this.x = x; g(this.x);", "x3", "x1"),
    ("int x = 1; switch (a) { case 1: x = 2; case 2: g(x); }", "x3", "x1 x2"),
    ("int x = 1; switch (a) { case 1: x = 2; break; default: x = 3; } g(x);", "x4", "x2 x3"),
    ("int x = 1; switch (a) { case 1 -> x = 2; case 2 -> g(x); }", "x3", "x1"),
    ("try (var in = a) { g(in); } catch (E e) { g(e); }", "in1", "a1"),
    ("try { g(); } catch (E e) { g(e); } catch (F e) { g(e); }", "e4", "e3"),
    ("if (a instanceof String s) g(s);", "s1", "a1"),
    ("int x = 1; if (a) { x = 2; throw e; } else if (b) x = 3; g(x);", "x4", "x1 x3"),
]


@pytest.mark.parametrize(("code", "node", "expected"), PYTHON)
def test_python(code, node, expected):
    assert origins("python", code).get(node) == expected


@pytest.mark.parametrize(("code", "node", "expected"), JAVA)
def test_java(code, node, expected):
    assert origins("java", f"void f() {{ {code} }}").get(node) == expected


def test_a_constructor_with_variable_arguments():
    assert origins("java", "Box(int... all) { super(all); }") == {"all2": "all1"}


def test_tokens_leave_out_comments_and_keep_strings_whole():
    assert tokens_of("python", 'x = "é b"  # why', 9) == ["x", "=", '"é b"']
    assert tokens_of("java", "/** Doc. */ int f(); // why", 9) == ["int", "f", "(", ")", ";"]


def test_deep_nests_and_long_chains_finish():
    loops = "void f() { int x = 0; " + "while (x) " * 60 + "x = y; }"
    assert origins("java", loops)["x61"] == "x1 x62"
    assert len(data_flow("python", "x = " + "a + " * 5000 + "a").tokens) == 512
    assert data_flow("python", "a = " * 3000 + "1", 9000).tokens[-1] == "1"


_PIECES = "def class for in if else try : ; , . = += ++ -> ( ) [ ] { } a b 1 ' \n as lambda".split(
    " "
)


@given(st.sampled_from(["python", "java"]), st.lists(st.sampled_from(_PIECES)), st.integers(1, 30))
def test_broken_code_gives_edges_between_its_tokens(language, pieces, limit):
    flow = data_flow(language, " ".join(pieces), limit)
    assert len(flow.tokens) <= limit
    assert all(a != b and max(a, b) < len(flow.tokens) for a, b in flow.edges)

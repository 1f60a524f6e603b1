from textwrap import indent

import pytest

from docgen.source.changes import changes
from docgen.source.languages import parse


def python(body, margin="    "):
    return "a.py", f"class A:\n{margin}def f(self, a):\n{indent(body, 2 * margin)}\n".encode()


def java(body):
    return "A.java", f"class A {{ void f(int a) {{ {body} }} }}".encode()


def is_changed(old, new):
    return bool(changes(parse(*new), old[1]).methods)


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        (python, "if a:\n    g()\nh()", "if a:\n    g()\n    h()"),
        (python, "for x in a:\n    if x:\n        break\n    else:\n        g()",
         "for x in a:\n    if x:\n        break\nelse:\n    g()"),
        (python, "g()  # now", "g()  # later"),
        (python, "return 'a b'", "return 'ab'"),
        (python, "return (a,)", "return (a)"),
        (python, "return (a + 1) * 2", "return a + 1 * 2"),
        (python, "return not a", "return nota"),
        (python, "return\na", "return a"),
        (python, "return '{a}'", "return f'{a}'"),
        (python, "return f'{a:>3}'", "return f'{a:>4}'"),
        (java, 'g("a b");', 'g("ab");'),
        (java, "g('a');", 'g("a");'),
        (java, "g(a++ + b);", "g(a + ++b);"),
        (java, "for (g();;) {}", "for (;; g()) {}"),
    ],
)  # fmt: skip
def test_what_changes_the_meaning_is_a_change(file, old, new):
    assert is_changed(file(old), file(new))


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        (python, "if a: g(); h() #both", "if a:\n    g()\n\n    h()  # both"),
        (python, "return a and \\\n  b", "return (\n    a\n    and b\n)"),
        (python, "(x, y) = g(a,0XFF)", "x, y = g(\n    a,\n    0xFF,\n)"),
        (python, "return u'it\\'s ' 'so'", 'return "it\'s so"'),
        (python, "return f'{a+1}'", 'return f"{a + 1}"'),
        (python, "x: list[int] = []", "x: (\n    list[int]\n) = []"),
        (python, "'''Old.'''\ng( )", "'''New.'''\ng()"),
        (java, "if(a>0){g(new int[]{1,});/*so*/}", "if (a > 0) {\n  g(new int[] {1}); // so\n}"),
        (java, 'g("""\n  a\n  """);', 'g("""\r\n      a\r\n      """);'),
    ],
)
def test_formatting_is_no_change(file, old, new):
    assert not is_changed(file(old), file(new))


def test_a_method_may_be_indented_anew():
    body = 'if a:\n    g("""\n    text\n    """)\nh()'
    assert not is_changed(python(body), python(body, "\t"))

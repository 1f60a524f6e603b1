import pytest

from docgen.source.languages import parse
from docgen.stale.audit import wrong_today

JAVA = (
    "class A {{\n/**\n * Does.\n * {}\n */\n{}\nvoid add(int a, java.util.List<String> b) {{ }}\n}}"
)
PYTHON = 'class A:\n  {}\n    """Do.\n\n    {}\n    """\n    {}\n'


def rules(path, text):
    return [finding.rule for finding in wrong_today(parse(path, text.encode()))]


@pytest.mark.parametrize(
    ("claim", "code", "rule"),
    [
        ("@param b it", "void f(int a) { }", "param-unknown"),
        ("@param <T> it", "void f() { }", "param-unknown"),
        ("@param T it", "<T> void f() { }", None),
        ("@param a it", "void f(int a, int b) { }", None),
        ("@return it", "void f() { }", "return-lost"),
        ("@return nothing", "void f() { }", None),
        ("@return it, never null", "String f() { return x ? null : y; }", "null-gained"),
        ("@return it, never null if x", "String f() { return x ? y : null; }", None),
        ("@throws IOException if", "void f() { go(); }", "raise-lost"),
        ("@throws EOFException if", "void f() throws IOException { }", None),
        ("@throws IllegalStateException if", "void f() { }", None),
        ("@see #gone()", "void f() { }", "reference"),
        ("{@link #add(int)}", "void f() { }", "reference"),
        ("@see #add(int, List)", "void f() { }", None),
        ("{@link #add(int a, List<String> b) add}, {@link #toString()}", "void f() { }", None),
        ("{@link other.A#gone()}", "void f() { }", None),
    ],
)
def test_java(claim, code, rule):
    assert rules("A.java", JAVA.format(claim, code)) == ([rule] if rule else [])


@pytest.mark.parametrize(
    ("header", "claim", "body", "rule"),
    [
        ("def f(self, a):", ":param b: it", "go(a)", "param-unknown"),
        ("def f(self, **more):", ":param b: it", "go(more)", None),
        ("@inject\n  def f(self):", ":param b: it", "go()", None),
        ("def f(self, a: list[int]):", ":param str a: it", "go(a)", "param-type"),
        ("def f(self, a: float):", ":param int a: it", "go(a)", None),
        ("def f(self, a=2):", ":param a: defaults to 3", "go(a)", "default-value"),
        ("def f(self, a=None):", ":param a: defaults to 3", "go(a)", None),
        ("def f(self, a=300):", ":param a: defaults to 5 minutes", "go(a)", None),
        ("def f(self, a=''):", ":param a: defaults to 'x'", "a = a or 'x'", None),
        ("def f(self):", ":returns: it", "go()", "return-lost"),
        ("def f(self):", ":returns: it", "raise NotImplementedError", None),
        ("def f(self):", ":returns: it", "return None", None),
        ("def f(self):", ":rtype: str", "return [1]", "return-type"),
        ("def f(self, a):", ":rtype: tuple", "return a.split(',')", "return-type"),
        ("def f(self, a):", ":rtype: tuple", "return os.path.split(a)", None),
        ("def f(self, a):", ":rtype: tuple", "return a.split(2)", None),
        ("def f(self):", ":rtype: tuple", "return self.split()", None),
        ("def f(self, a):", ":rtype: str", "r = 0; go(r); return r", "return-type"),
        ("def f(self, a):", ":rtype: str", "r = 0; go(r := a); return r", None),
        ("def f(self, a):", ":rtype: str", "r = 0; b, (c, r) = a; return r", None),
        ("def f(self, a):", ":rtype: str", "r = 0\n    for r in a: go()\n    return r", None),
        ("def f(self, a):", ":rtype: str", "r = 0\n    with a as r: return r", None),
        ("def f(self, a='r'):", ":param a: in place of the server's default of 'w'", "go(a)", None),
        ("def f(self, a, b):", ":raises ValueError: if", "return a @ b", None),
        ("def f(self, a):", ":raises ValueError: if", "return a / 2", "raise-lost"),
        ("def f(self, a):", ":raises ValueError: if", "return go(a)", None),
        ("def f(self):", "See :meth:`A.gone`.", "go()", "reference"),
        ("def f(self):", "See :meth:`other.A.gone`.", "go()", None),
    ],
)
def test_python(header, claim, body, rule):
    assert rules("a.py", PYTHON.format(header, claim, body)) == ([rule] if rule else [])


@pytest.mark.parametrize(
    ("value", "kind"),
    [("1_000", "int"), ("0xFF", "int"), ("1e3", "float"), ("b''.join(a)", "bytes"), ("'b'", "str")],
)
def test_a_finding_names_the_type_that_is_returned(value, kind):
    text = PYTHON.format("def f(self, a):", ":rtype: dict", f"return {value}")
    (finding,) = wrong_today(parse("a.py", text.encode()))
    assert finding.message.endswith(f"it returns `{kind}`")


def test_a_link_is_looked_up_in_its_own_class_and_not_in_a_namesake(folder, docgen):
    builder = "class Builder { /** See {@link #%s}. */ void go() {} void %s() {} }"
    classes = ("Box", "seal", "seal"), ("Bag", "seal", "tie")
    members = "".join(f"class {name} {{ {builder % tuple(rest)} }}\n" for name, *rest in classes)
    folder.write("A.java", f"class A {{\n{members}}}")
    found = docgen("check", "--all", "--format", "json").json["findings"]
    assert [row["name"] for row in found] == ["A.Bag.Builder.go"]

"""Source files that grow in one direction each. The edit changes what `EDIT` marks."""

from collections.abc import Callable

EDIT = {
    "@@": ("30", "45"),
    "<?": ("<", ">="),
    "?sorted": ("sorted", "list"),
    "?raise": ("raise ValueError", "return 0"),
    "?None": ("None", "0"),
    "?scale": ("1", "1000"),
}
PYTHON_DOC = '''    """Return the total of `a`, at most 30 seconds, or None if it is empty.

    Args:
        a (int): The amount. Defaults to 30.

    Returns:
        int: The total.

    Raises:
        ValueError: If `a` is negative.
    """
'''
JAVA_DOC = """/** Returns the total, at most 30 seconds, or null if it is empty. See {@link #m0}.
 * @param a the amount, may be null
 * @return the total
 * @throws IllegalStateException if a is negative */
"""


def rows(count: int, row: str, between: str = "", start: int = 0) -> str:
    """Repeat a piece, with its number for `%` and the next number for `^`."""
    numbers = range(start, start + count)
    return between.join(row.replace("%", str(n)).replace("^", str(n + 1)) for n in numbers)


def function(body: str, parameters: str = "a=30") -> str:
    """Return a documented function and a bare one with the same body."""
    return (
        f"def total({parameters}):\n{PYTHON_DOC}{body}    return a + @@\n\n"
        f"def get_total({parameters}):\n{body}    return a\n"
    )


def method(body: str, parameters: str = "int a") -> str:
    """Return a class with a documented method and a bare one with the same body."""
    return (
        f"public class A {{\nvoid m0() {{}}\n{JAVA_DOC}public int total({parameters}) {{\n{body}"
        f"return a + @@;\n}}\npublic int getTotal({parameters}) {{\n{body}return a;\n}}\n}}\n"
    )


def java(members: str) -> str:
    """Return a class."""
    return f"public class A {{\n{members}}}\n"


_PAIR = f"def m%(a=30):\n{PYTHON_DOC}    return a + @@\n\ndef get_item_%(a):\n    return a.x%\n\n"
_JAVA_PAIR = f"{JAVA_DOC}int m%(int a) {{ return a + @@; }}\nint getItem%() {{ return x%; }}\n"

USERS = {  # each file has a constant, and uses the next file's
    "py": f"import A^\nMOST% = @@\ndef total(a=30):\n{PYTHON_DOC}    return A^.MOST^\n",
    "java": f"class A% {{ static int MOST% = @@;\n{JAVA_DOC}int f(int a) {{ return A^.MOST^; }} }}",
}
PYTHON: dict[str, Callable[[int], str]] = {
    "functions": lambda n: rows(n // 5, _PAIR),
    "classes": lambda n: rows(
        n // 4,
        'class C%:\n    """Holds 30 items."""\n    SIZE = @@\n'
        "    def __init__(self, a):\n        self.a = a\n    def size(s):\n        return SIZE\n",
    ),
    "subclasses": lambda n: rows(
        n // 2, "class C^(C0):\n    def run_^(self):\n        return @@\n"
    ),
    "constants": lambda n: rows(n // 4, f"K% = @@\ndef m%(a=30):\n{PYTHON_DOC}    return K%\n"),
    "renames": lambda n: rows(n // 2, 'def get_%_@@(a):\n    """Call `get_^_30` on it."""\n'),
    "namesakes": lambda n: rows(n // 5, _PAIR.replace("%", "")),
    "doc readers": lambda n: (
        "class A:\n" + rows(n // 2, "    def m%(self, f):\n        return f.__doc__, @@\n")
    ),
    "steps": lambda n: rows(
        n // 2, 'def m%(a):\n    """Return the sorted items."""\n    return ?sorted(a.items)\n'
    ),
    "units": lambda n: (
        "class A:\n"
        + rows(n // 2, ' def m%(s):\n  """Return the age in seconds."""\n  return s.age * ?scale\n')
    ),
    "comment lines": lambda n: rows(n * 10, "# remark %\n") + function(""),
    "statements": lambda n: function(rows(n, "    v% = step(a, @@)\n")),
    "reassignments": lambda n: function(rows(n, "    a = a + @@\n")),
    "fields": lambda n: function(rows(n, "    a.v% = @@\n")),
    "returns": lambda n: function(rows(n // 2, "    v% = a.f(%)\n    if v% > @@: return v%\n")),
    "raises": lambda n: function(rows(n // 2, "    if a < @@ + %: raise Error%_@@('no')\n")),
    "inversions": lambda n: function(
        rows(n // 4, "    if a <? %: a.v% = f(%)\n    if a <? -%: return 1\n")
    ),
    "lost raises": lambda n: function(rows(n // 2, "    if a == %: ?raise\n")),
    "lost nulls": lambda n: function(rows(n // 2, "    if a == %: return ?None\n")),
    "checks": lambda n: (
        "class A:\n  def check(self, a):\n"
        + rows(n // 3, "    if self.v% > @@: raise Error%(a)\n    self.w% = a.f()\n")
    ),
    "answers": lambda n: (
        "def is_ready(a):\n"
        + rows(n // 2, "    if a.v% > @@: return True\n    if a.w%: raise KeyError(a)\n")
    ),
    "extremes": lambda n: function(rows(n // 2, "    if a.v% <? best: best = a.v%\n")),
    "null tests": lambda n: function(rows(n // 2, "    if a.v%_@@ is None: return None\n")),
    "elif": lambda n: function("    if a: pass\n" + rows(n // 2, "    elif a > @@%: return %\n")),
    "handlers": lambda n: function(rows(n // 2, "    try: f(@@)\n    except E%: raise\n")),
    "items": lambda n: function("    a = [" + rows(n * 4, "@@%", ", ") + "]\n"),
    "additions": lambda n: function("    a = " + rows(n, "@@", " + ") + "\n"),
    "parameters": lambda n: (
        f'def f({rows(n, "p%_@@=1", ", ")}):\n    """Do it.\n\n    Args:\n'
        + rows(n, "        p%_30 (int): The size. Defaults to 1.\n")
        + '    """\n    return 1\n'
    ),
    "stored parameters": lambda n: function(
        rows(n, "    if p% is None: p% = @@\n    a.v% = p%\n"), "a, " + rows(n, "p%=None", ", ")
    ),
    "arguments": lambda n: function(
        f"    a.send({rows(n, 'size%', ', ')})\n", "a, " + rows(n, "size%", ", ")
    ),
    "exits and raises": lambda n: function(
        rows(n // 2, "    if a == %: return @@\n    if a.size == %: raise Error%\n")
    ),
    "doubling locals": lambda n: function(rows(n // 2, "    v^ = v% + v%\n") + "    a = v1\n"),
    "prose": lambda n: (
        'def f(a):\n    """Do it.\n\n'
        + rows(n * 2, "    It waits 30 seconds for `item_%` if it is None.\n")
        + '    """\n    return wait(@@)\n'
    ),
}
JAVA: dict[str, Callable[[int], str]] = {
    "methods": lambda n: java(rows(n // 5, _JAVA_PAIR)),
    "one line": lambda n: java(rows(n, "int getItem%() { return x% + @@; } ")),
    "overloads": lambda n: java(rows(n // 4, f"{JAVA_DOC}int m0(T%_@@ a) {{ return m0(a); }}\n")),
    "classes": lambda n: java(
        rows(
            n // 4,
            "/** Holds 30 items. */ class C% { static final int SIZE = @@;\n"
            "int size() { return SIZE; } }\n",
        )
    ),
    "records": lambda n: java(rows(n // 2, "record R%(int a) { R% { check(a, @@); } }\n")),
    "statements": lambda n: method(rows(n, "int v% = step(a, @@);\n")),
    "returns": lambda n: method(rows(n // 2, "if (a > @@%) return null;\n")),
    "throws": lambda n: method(rows(n // 2, 'if (a < @@%) throw new E%_@@("no");\n')),
    "else if": lambda n: method(rows(n // 2, "if (a > @@%) return %;\n", "else ")),
    "cases": lambda n: method("switch (a) {\n" + rows(n, "case %: return @@;\n") + "}\n"),
    "anonymous classes": lambda n: method(rows(n // 2, "f(new R() { void run() { g(@@); } });\n")),
    "parameters": lambda n: java(
        "/** Does it.\n"
        + rows(n, " * @param p%_30 the size\n")
        + f" */\nvoid f({rows(n, 'int p%_@@', ', ')}) {{ }}\n"
    ),
    "checked parameters": lambda n: method(
        rows(n // 2, "this.v% = requireNonNull(v%);\n"), "int a, " + rows(n // 2, "T v%", ", ")
    ),
    "type parameters": lambda n: java(
        f"<{rows(n, 'T%', ', ')}> void f({rows(n, 'List<T%> p%', ', ')}) {{ g(@@); }}\n"
    ),
    "streams": lambda n: method("return b" + rows(n // 10, ".stream().map(x -> x + x)") + ";\n"),
    "calls": lambda n: method("b" + rows(n, ".add(@@)") + ";\n"),
}

"""Files past a limit get a quick, clear refusal from every command; those within it are served."""

import subprocess
import sys

import pytest

from docgen.errors import FileProblem
from docgen.source.languages import parse
from docgen.source.limits import DEEPEST_JAVA, DEEPEST_PYTHON
from docgen.source.python import parsing

resource = pytest.importorskip("resource")

MANY = 50_000
GOOD = 'def f(a):\n    """Do it."""\n\ndef get_size(a):\n    return a.size\n'
COMMANDS = (
    "annotate --ensemble lite --min-confidence 0 --diff",
    "check",
    "check --all",
    "coverage --since HEAD",
)
# The caps are on CPU time, so a busy machine does not matter.
CAPPED = f"""
import resource
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
resource.setrlimit(resource.RLIMIT_DATA, (600 << 20, 600 << 20))
from docgen.cli.main import main
print("\\nstatuses", *[main(command.split()) for command in {COMMANDS}])
"""


def python(expression, above=""):
    return f"{above}def total(a):\n    return {expression}\n"


def java(expression):
    return f"class A {{\n  int total(int a) {{ return {expression}; }}\n}}\n"


def additions(count):
    return "+".join("a" * count)


def brackets(count):
    return f"{'(' * count}a{')' * count}"


REFUSED = {
    "large.py": (lambda: f"# {'x' * 97}\n" * 600_000, "over the size limit of 4 MB"),
    "brackets.py": (lambda: python(brackets(MANY)), "cannot parse line 2: nested"),
    "additions.py": (lambda: python(additions(MANY)), "cannot parse line 2: nested"),
    "newer.py": (lambda: python(additions(MANY), "type A = int\n"), "cannot parse line 3: nested"),
    "unclosed.py": (lambda: python("(" * MANY), "cannot parse line 2"),
    "quotes.py": (lambda: "x = (\n" + "\\'''a\n" * MANY, "cannot parse line"),
    "Brackets.java": (lambda: java(brackets(MANY)), "cannot parse line 2: nested"),
    "Additions.java": (lambda: java(additions(MANY)), "cannot parse line 2: nested"),
    "Unclosed.java": (lambda: "class A { " + "/* " * 8 * MANY, "cannot parse line 1"),
}


def capped():
    done = subprocess.run([sys.executable, "-c", CAPPED], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr[-2000:]
    return done, done.stdout.splitlines()[-1].split()[1:]


def test_each_command_refuses_each_file_and_serves_the_rest(repo):
    repo.commit()
    repo.write("good.py", GOOD)
    for name, (content, _) in REFUSED.items():
        repo.write(name, content().encode())
    repo.git("add", ".")
    done, statuses = capped()
    assert statuses == ["2"] * len(COMMANDS)
    for name, (_, cause) in REFUSED.items():
        assert done.stderr.count(f"{name}: {cause}") == len(COMMANDS)
    assert "+++ b/good.py" in done.stdout
    assert "1 of 2 new or changed methods" in done.stdout


def test_odd_files_within_the_limits_are_served(repo):
    repo.write("shrunk.py", python(additions(MANY)))
    repo.commit()
    repo.write("shrunk.py", GOOD)
    repo.write("chain.py", python(additions(DEEPEST_PYTHON - 10)))
    repo.write("newer.py", python(additions(DEEPEST_PYTHON - 10), "type A[T = int] = T\n"))
    repo.write("remarks.py", (GOOD + "# a remark\n\n" * 2 * MANY + python("a")).encode())
    repo.write("Chain.java", java(additions(DEEPEST_JAVA - 10)))
    repo.git("add", ".")
    done, statuses = capped()
    assert statuses == ["0"] * len(COMMANDS), done.stderr
    assert done.stdout.count("+++ b/") == 5


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_long_run_of_comments_changes_no_definition(newline):
    run = "# a remark\n" * 300
    code = (
        f'def f():\n    """Text.\n{run}# the end"""\n{run}    return 1\n'
        f"{run}# docgen: skip\ndef g(): pass\n{run}def h(): pass\n"
    )
    f, g, h = parse("a.py", code.replace("\n", newline).encode()).outline.methods
    assert f.doc.raw == f'"""Text.\n{run}# the end"""'.replace("\n", newline)
    assert (f.last_line, g.line, h.line) == (604, 906, 1207)
    assert [bool(method.exempt) for method in (f, g, h)] == [False, True, False]


def test_the_opening_of_a_comment_within_a_java_string_is_none():
    source = parse("A.java", b'/** A. */ class A { String f() { return "src/*"; } // /*\n}')
    assert source.facts(source.outline.methods[0]).returns[0].expr.value == "src/*"


def test_a_syntax_error_is_named_and_not_the_newer_syntax_above_it():
    with pytest.raises(FileProblem, match="cannot parse line 4"):
        parse("a.py", b"def f[T](a: T): pass\n\n\nx = = 1\n")


def test_a_large_file_is_not_given_to_libcst(monkeypatch):
    monkeypatch.setattr(parsing, "_LARGEST_DOUBTED", 10)
    with pytest.raises(FileProblem, match=r"line 1: .*use a newer Python"):
        parse("a.py", b"print 'two thousand'\n").validate()


def test_a_method_over_the_limit_stops_no_check_of_another_file(repo, docgen):
    body = "{" * 300 + "return Limits.MOST;" + "}" * 300
    repo.write("Deep.java", f"class Deep {{ /** Gives 30. */ int f() {{ {body} }} }}")
    repo.write("User.java", "class User { /** Gives 30. */ int f() { return Limits.MOST; } }")
    repo.write("Limits.java", "class Limits { static final int MOST = 30; }")
    repo.commit()
    repo.write("Limits.java", "class Limits { static final int MOST = 45; }")
    result = docgen("check", "--since", "HEAD", "--format", "json")
    assert (result.status, [row["path"] for row in result.json["findings"]]) == (1, ["User.java"])

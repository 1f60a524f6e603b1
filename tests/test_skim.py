"""An outline made without the function bodies must be that of a full parse."""

import sys
import sysconfig
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docgen.source.languages import parse
from docgen.source.python.skim import skim

pytestmark = pytest.mark.skipif(sys.version_info < (3, 11, 5), reason="it always parses in full")

STATEMENTS = [
    "return 1",
    '"""Text."""',
    "r'Text.' ' More.'",
    '("Text.")',
    '"Text."; x = 1',
    'x = """\ndef fake():\n    return 1\n"""',
    "x = '''\n    def fake(a):\n        y = 1\n'''",
    "x = [\n1, # )\n(2, {3: ((((4,),),),)})]",
    "x = 1 + \\\n2",
    'x = "abcdef\\n" + "é"  # it\'s é',
    "# a comment\n    pass\n# at the margin",
    "if a:\n        b()\n\n    else:\n        c()",
    "def inner():\n        return 2",
    "class Inner:\n        x = 1",
    "import click",
    "app.add_api_route('/', f0)",
    "app.command()(f0)",
    "Agent(tools=[f0])",
    "print(f0.__doc__)",
    "import typer; typer.run(f0)",
]
HEADERS = [
    "def f{}():",
    "@cache\nasync def f{}(a=':', b=(1, 2)) -> list[int]:  # why",
    "def f{}(\n):",
]


def comparable(outline):
    """A trailing comment may or may not count as part of a definition, and no count uses that."""
    return outline._replace(
        methods=[method._replace(end=0, last_line=0) for method in outline.methods],
        classes=[definition._replace(end=0) for definition in outline.classes],
    )


@given(
    st.lists(
        st.tuples(
            st.sampled_from(HEADERS), st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=3)
        )
    ),
    st.sampled_from(["\n", "\r\n"]),
)
def test_made_up_files(functions, newline):
    code = "".join(
        header.format(number) + "".join(f"\n    {statement}" for statement in body) + "\n"
        for number, (header, body) in enumerate(functions)
    )
    raw = code.replace("\n", newline).encode()
    if skimmed := skim("a.py", raw):
        assert comparable(skimmed) == comparable(parse("a.py", raw).outline)


@pytest.mark.parametrize(
    "module", ["json/decoder", "logging/handlers", "asyncio/streams", "smtplib"]
)
def test_real_files(module):
    raw = Path(sysconfig.get_path("stdlib"), f"{module}.py").read_bytes()
    assert comparable(skim("a.py", raw)) == comparable(parse("a.py", raw).outline)


@pytest.mark.parametrize(
    "line", ["    x = (1", "    x = 1)", "    x = 'a", "<<<<<<< HEAD", "y = = 1"]
)
def test_a_broken_file_is_left_to_the_full_parse(line):
    assert skim("a.py", f"def f():\n    a = 1\n{line}\n    return a\n".encode()) is None


def test_a_body_is_not_parsed():
    assert skim("a.py", b"def f():\n    x = = 1\n").methods[0].name == "f"

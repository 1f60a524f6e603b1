"""Docstrings that programs read. In each sample, just what is named `read…` must be left alone."""

import textwrap

import pytest

from docgen.settings import Settings
from docgen.source.languages import parse
from docgen.source.policy import Policy
from docgen.source.records import READ_AT_RUN_TIME

METHODS = {
    "click": "import click as c\n@c.command()\n@c.pass_context\ndef read(): 1",
    "click, on an imported group": "from .cli import main\n@main.command('x')\ndef read(): 1",
    "typer by hand": "import typer\ndef read(): 1\ndef read2(): 1\n"
    "typer.run(read)\napp.command()(read2)",
    "fire": "import fire\nclass Tool:\n def read(s): 1\nif X:\n fire.Fire(Tool())",
    "fastapi": "from .app import router\n@router.get('/')\nasync def read(): 1",
    "fastapi by hand": "def read(): 1\napp.add_api_route('/', endpoint=read)",
    "fastapi on a method": "class A:\n def read(s): 1\n"
    " def plain2(self): self.r.add_api_route('/', self.read)",
    "flask": "import flask\n@app.get('/')\ndef plain2(): 1\n@app.route('/')\ndef plain3(): 1",
    "flask with a schema": "import flask, flasgger\n@app.route('/')\ndef read(): 1",
    "mock": "from unittest import mock\n@mock.patch('x')\ndef plain2(): 1",
    "django admin": "from django.contrib import admin\n@admin.action()\ndef plain2(): 1",
    "django rest": "from rest_framework.decorators import action\n@action()\ndef read(): 1",
    "celery": "from celery import task\n@task\ndef plain2(): 1",
    "invoke": "from invoke import task\n@task\ndef read(): 1",
    "tools": "def read(): 1\n@mcp.tool()\ndef read2(): 1\nAgent(tools=[read])",
    "pydantic": "class M(BaseModel):\n @computed_field\n def read(s): 1\n def plain2(s): 1",
    "cmd": "import cmd\nclass A(cmd.Cmd): pass\nclass B(A):\n def do_read(s): 1\n def plain2(s): 1",
    "no cmd": "class B:\n def do_plain(s): 1",
    "unittest": "from unittest import TestCase\nclass A(TestCase):\n def test_read(s): 1",
    "ply": "import ply.lex as lex\ndef t_read(t): 1\nclass P:\n def p_read(s, p): 1",
    "ply rules in a file of their own": "tokens = ['A']\ndef t_read(t): 1\ndef t_error(t):\n 'x'",
    "no ply": "def p_plain(): 1\ndef t_plain(): 1",
    "by name": "def read(): 1\ndef read2(): 1\nprint(read.__doc__, inspect.getdoc(read2))",
    "by getattr": "def read(): 1\nprint(getattr(read, '__doc__', ''))",
    "of a method": "class A:\n def read(s): 1\nclass B:\n def plain2(s): 1\nprint(A.read.__doc__)",
    "assigned": "class A:\n def read(s): 1\n read.__doc__ = other.__doc__",
    "argparse in a loop": """
        def read(): 1
        def read2(): 1
        TABLE = {"a": read}
        TABLE["b"] = read2
        threading.Thread(target=plain)
        for name, command in TABLE.items():
            commands.add_parser(name, help=command.__doc__)
        """,
    "a decorator that reads": """
        def option(f):
            '''Register.'''
            HELP.append(f.__doc__)
            return f
        @option
        def read(): 1
        """,
    "a decorator that formats": """
        def fill(f):
            '''Fill.'''
            f.__doc__ = f.__doc__ and f.__doc__ % VALUES
        @fill
        def read(): 1
        """,
    "a decorator that only copies": """
        def timed(f):
            '''Time.'''
            def wrapper(): return f()
            wrapper.__doc__ = f.__doc__
            return wrapper
        @timed
        def plain2(): 1
        later(plain)
        """,
    "a descriptor that only copies": """
        class cached:
            def __init__(self, f):
                '''Wrap.'''
                self.__doc__ = getattr(f, "__doc__")
        class A:
            @cached
            def plain2(s): 1
        """,
    "a prefix, in a subclass": """
        class Shell:
            def help(self, name):
                '''Help.'''
                print(getattr(self, "cmd_" + name).__doc__)
        class Mine(Shell):
            def cmd_read(s): 1
            def plain2(s): 1
        """,
    "any member": """
        class Shell:
            def help(self):
                '''Help.'''
                return [m.__doc__ for _, m in inspect.getmembers(self)]
            def read(s): 1
        """,
    "a prefix among globals": "def cmd_read(): 1\nprint(globals()['cmd_' + name].__doc__)",
    "words in a string": "x = 'plain.__doc__'  # plain.__doc__",
}
CLASSES = {
    "pydantic": """
        from pydantic import BaseModel
        import enum, dataclasses
        class ReadBase(BaseModel): pass
        class Read(ReadBase): pass
        class ReadColour(str, enum.Enum): pass
        @dataclasses.dataclass
        class ReadPoint: pass
        """,
    "no schema": "import enum\nclass Colour(enum.Enum): pass",
    "by name": "class Read: pass\nprint(Read.__doc__)",
    "through self": """
        class Read(Exception):
            def __str__(self): return self.__doc__
        class ReadToo(Read): pass
        """,
    "django rest": "from rest_framework import views\nclass Read(views.APIView): pass",
}


def read_at_run_time(files):
    """Map each undocumented definition, and each file, to whether its docstring is read."""
    outlines = [parse(path, code.encode()).outline for path, code in files.items()]
    policy = Policy(outlines, Settings())
    reasons = {o.path: policy.module_exemption(o) for o in outlines}
    for o in outlines:
        reasons |= {m.name: policy.exemption(o, m) for m in o.methods if not m.doc}
        reasons |= {c.name: policy.class_exemption(o, c) for c in o.classes if not c.doc}
    return {name: reason.startswith(READ_AT_RUN_TIME) for name, reason in reasons.items()}


@pytest.mark.parametrize("sample", METHODS)
def test_methods(sample):
    found = read_at_run_time({"a.py": "def plain(): 1\n" + textwrap.dedent(METHODS[sample])})
    methods = {n: read for n, read in found.items() if n != "a.py" and n.split(".")[-1].islower()}
    assert methods == {name: "read" in name for name in methods}


@pytest.mark.parametrize("sample", CLASSES)
def test_classes(sample):
    found = read_at_run_time({"a.py": "class Plain: pass\n" + textwrap.dedent(CLASSES[sample])})
    assert found == {name: name.startswith("Read") and "." not in name for name in found}


@pytest.mark.parametrize(
    ("code", "is_read"),
    [
        ("argparse.ArgumentParser(description=__doc__)", True),
        ("def main():\n docopt(__doc__)", True),
        ("print(f'{__doc__}')", True),
        ("print(sys.modules[__name__].__doc__)", True),
        ("import fire\nfire.Fire()", True),
        ("print(other.__doc__, '__doc__')", False),
        ("type('A', (), dict(__doc__='x'))", False),
    ],
)
def test_modules(code, is_read):
    assert read_at_run_time({"a.py": code})["a.py"] == is_read


def test_reads_from_other_files():
    found = read_at_run_time(
        {
            "src/app/__init__.py": "from .jobs import read",
            "src/app/jobs.py": "from .tools import register\ndef read(): 1\ndef read_listed(): 1\n"
            "def plain(): 1\n@register\ndef read_decorated(): 1",
            "src/app/read.py": "X = 1",
            "src/app/more.py": "from app import tools\nfrom app.shared import menu\n"
            "def read_given(): 1\ntools.register(read_given)\n@menu.entry\ndef read_entry(): 1",
            "src/app/shared.py": "class Menu:\n def entry(s, f):\n  'Add.'\n  print(f.__doc__)\n"
            "menu = Menu()",
            "src/app/tools.py": "def register(f):\n 'Add.'\n HELP[f.__name__] = f.__doc__",
            "src/app/kinds.py": "from enum import Enum\nclass Read(Enum): 1\nclass Plain(Enum): 1",
            "src/app/base.py": "from pydantic import BaseModel\nclass ReadBase(BaseModel): 1",
            "src/app/models.py": "from .base import ReadBase\nfrom .kinds import Read\n"
            "class ReadUser(ReadBase):\n kind: Read",
            "src/app/runner.py": "class Runner:\n def read(self): 1",
            "fired.py": "import fire\nfrom app.runner import Runner\nfire.Fire(Runner)",
            "main.py": "import app.read as m\nfrom app import jobs\n"
            "print(jobs.read.__doc__, m.__doc__)\n"
            "for job in [jobs.read_listed]: print(job.__doc__)",
            "tests/test_jobs.py": "from app.jobs import plain\nassert plain.__doc__",
        }
    )
    assert found == {name: "read" in name.lower() or name == "Runner" for name in found}

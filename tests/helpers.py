"""Shortcuts that the tests of annotate share."""

import ast
import textwrap

from docgen.annotate.subjects import documented, example_of, subjects_of
from docgen.ensemble.memory import Memory
from docgen.source.languages import parse

EVERYTHING = ("annotate", "--ensemble", "lite", "--min-confidence", "0")


def subject_and_memory(code):
    """Return the last method of a snippet. One that ends in a brace is the body of a Java class."""
    code = textwrap.dedent(code).strip() + "\n"
    if code.endswith(("}\n", ";\n")) and "def " not in code:
        source = parse("Basket.java", f"class Basket {{\n{code}}}".encode())
    else:
        source = parse("shop.py", code.encode())
    memory = Memory(example_of(source, *pair) for pair in documented(source))
    outer = [method for method in source.outline.methods if method.exempt != "nested"]
    return next(subjects_of(source, outer[-1:], memory)), memory


def subject(code):
    return subject_and_memory(code)[0]


def docstrings(source):
    """Map each function and class to its docstring, as the interpreter reads it."""
    kinds = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
    return {
        n.name: ast.get_docstring(n) for n in ast.walk(ast.parse(source)) if isinstance(n, kinds)
    }

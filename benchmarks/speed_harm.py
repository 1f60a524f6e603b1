"""A check for changed code that shares nothing with docgen's own proof.

`ast.dump` shows a Python file without its docstrings, and Pygments splits a Java file into tokens.
"""

import ast
import warnings
from pathlib import Path

from pygments.lexers.jvm import JavaLexer
from pygments.token import Comment


def harmed(before: Path, after: Path) -> bool:
    """Tell whether two versions of a file differ in more than their comments."""
    with warnings.catch_warnings(action="ignore"):
        return _essence(before) != _essence(after)


def _essence(file: Path) -> str:
    if file.suffix == ".java":
        tokens = JavaLexer().get_tokens(file.read_text("latin-1"))
        return "".join("".join(text.split()) for kind, text in tokens if kind not in Comment)
    tree = ast.parse(file.read_bytes())
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and ast.get_docstring(node):
            del node.body[0]
    return ast.dump(tree)

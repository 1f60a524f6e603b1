"""The facts of a Python function."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from docgen.patterns import late
from docgen.source.facts import Expr, Facts, Parameter
from docgen.source.flow import facts_of
from docgen.source.python.lowering import Python, annotation
from docgen.source.records import Method
from docgen.source.text import Text
from docgen.source.trees import field, text_of
from docgen.source.variables import Variables

_SAME_SCOPE = re.compile(r"block|(if|try|with)_statement|\w+_clause|decorated_definition")
_RECORD = late(r"@(\w+\.)?(dataclass|define|frozen)\b(?!.*init=False)|\bNamedTuple\)")


def facts(method: Method, node: Node, text: Text) -> Facts:
    """Work out the facts of a `function_definition` node."""
    lowering = Python(text)
    parameters = list(lowering.parameters(field(node, "parameters")))
    bound = method.kind != "function" and "staticmethod" not in method.decorators
    if bound and parameters and parameters[0].kind == "plain":
        lowering.receiver = parameters.pop(0).name
    signature = Facts(
        parameters=tuple(parameters),
        return_type=annotation(node.child_by_field_name("return_type"), text),
        placeholder=any("abstract" in name.rpartition(".")[2] for name in method.decorators),
    )
    return facts_of(signature, lowering.block(field(node, "body")))


def variables(root: Node, text: Text) -> Variables:
    """Find what a module and its classes assign."""
    declared: list[tuple[str, Node | None]] = []
    pending = [(root, "")]
    while pending:
        node, scope = pending.pop()
        declared += [
            (scope + name, item.child_by_field_name("right"))
            for name, item in _assignments(node, text)
        ]
        for child in node.named_children:
            if child.type == "class_definition":
                inner = f"{scope}{text_of(field(child, 'name'), text)}."
                pending.append((field(child, "body"), inner))
            elif _SAME_SCOPE.fullmatch(child.type):
                pending.append((child, scope))
    return Variables(declared, Python(text).expr)


def value_of(node: Node, text: Text) -> Expr:
    """Lower an expression by itself, such as a field's first value."""
    return Python(text).expr(node)


def class_facts(node: Node, start: int, text: Text) -> Facts | None:
    """Return the signature that a data class or a named tuple gets from its fields."""
    body, lowering = field(node, "body"), Python(text)
    header = text.slice(start, body.start_byte)
    if not _RECORD.search(header):
        return None
    parameters = []
    for name, item in _assignments(body, text):
        hint = annotation(item.child_by_field_name("type"), text)
        value = item.child_by_field_name("right")
        if (
            hint
            and not re.search(r"ClassVar|KW_ONLY", hint)
            and "init=" not in text_of(value, text)
        ):
            parameters.append(Parameter(name, hint, lowering.expr(value) if value else None))
    if node.child_by_field_name("superclasses") and "NamedTuple" not in header:
        parameters.append(Parameter("_inherited", kind="keywords"))
    return Facts(tuple(parameters), placeholder=True)


def _assignments(block: Node, text: Text) -> Iterator[tuple[str, Node]]:
    for statement in block.named_children:
        item = statement.child(0) if statement.type == "expression_statement" else None
        if item and item.type.endswith("assignment") and field(item, "left").type == "identifier":
            yield text_of(field(item, "left"), text), item

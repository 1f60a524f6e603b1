"""The parameters of a Java method or constructor."""

import re

from tree_sitter import Node

from docgen.source.facts import Parameter
from docgen.source.text import Text
from docgen.source.trees import field, operands, text_of

_ANNOTATION = re.compile(r"@[\w.]+(\([^()]*\))?\s*")
_TYPE_ARGUMENTS = re.compile(r"<.*>", re.DOTALL)


def type_text(node: Node | None, text: Text) -> str:
    """Return a type on one line, without annotations."""
    return " ".join(_ANNOTATION.sub("", text_of(node, text)).split())


def raw_type(written: str) -> str:
    """Drop the type arguments: `java.util.List<String>` gives `java.util.List`."""
    return _TYPE_ARGUMENTS.sub("", written) if "<" in written else written


def erased(written: str) -> str:
    """Reduce a type to what tells overloads apart: `java.util.List<T>...` gives `List[]`."""
    return raw_type(written).replace("...", "[]").rpartition(".")[2].replace(" ", "")


def type_parameters(declaration: Node, text: Text) -> tuple[str, ...]:
    """Return the names of the type variables that a class or method declares."""
    return tuple(
        text_of(part, text)
        for variable in operands(declaration.child_by_field_name("type_parameters"))
        for part in variable.named_children
        if part.type == "type_identifier"
    )


def parameters(declaration: Node, text: Text) -> tuple[Parameter, ...]:
    """Return the parameters; a compact constructor has its record's components."""
    if declaration.type == "compact_constructor_declaration" and declaration.parent:
        declaration = declaration.parent.parent or declaration
    found = []
    for node in operands(declaration.child_by_field_name("parameters")):
        if node.type == "formal_parameter":
            brackets = type_text(node.child_by_field_name("dimensions"), text)
            written = type_text(field(node, "type"), text) + brackets
            found.append(Parameter(text_of(field(node, "name"), text), written))
        elif node.type == "spread_parameter":
            parts = [part for part in operands(node) if part.type != "modifiers"]
            name = text_of(field(parts[-1], "name"), text)
            found.append(Parameter(name, type_text(parts[0], text) + "...", kind="variadic"))
    return tuple(parameter for parameter in found if parameter.name != "this")

"""Docstrings that a program reads as it runs, where a new one would change its behaviour."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from docgen.source.python.imports import Imports
from docgen.source.records import READ_AT_RUN_TIME, Class, Method, Outline
from docgen.source.text import Text
from docgen.source.trees import containment, descend, text_of

_USES = {
    "command help": "command group callback session task magic line_magic cell_magic "
    "line_cell_magic register_line_magic register_cell_magic slash_command hybrid_command",
    "API description": "api_route api_view websocket action",
    "tool description": "tool tool_plain function_tool resource prompt kernel_function",
    "schema description": "computed_field",
    "test fixture help": "fixture",
}
_USE_OF = {name: use for use, names in _USES.items() for name in names.split()}
_COMMAND_PACKAGES = ("click.", "typer.", "asyncclick.", "rich_click.", "cloup.", "argh.", "plac.")
_HTTP_VERBS = ("get", "post", "put", "patch", "delete", "head", "options", "trace")
_REGISTRARS = (
    "add_api_route", "add_api_websocket_route", "APIRoute", "add_tool", "from_function",
    "FunctionTool", "bind_tools", "Fire", "dispatch_command", "dispatch_commands", "add_commands",
    "getdoc",
)  # fmt: skip
_REGISTRARS_IN_FULL = ("typer.run", "defopt.run", "plac.call", "clize.run", "tyro.cli")
_CALLEES = "|".join([*_REGISTRARS, *(name.split(".")[1] for name in _REGISTRARS_IN_FULL)])
_HINT = re.compile(rb"__doc__|\)\(|tools ?=|(?:%b)\(" % _CALLEES.encode())
_COPY = re.compile(r"\s*(wrap|inner|new|_|self|decor)[\w.]*\.__doc__ = \w+\.__doc__\s*")
_VALUE_PLACES = ("argument_list", "list", "tuple", "set", "expression_list")
_PREFIX = re.compile(r"""(?:getattr\([\w.]+,\s*f?|startswith\()["'](\w+_)["'{%]""")
_OWN = re.compile(r"self|cls|self\.__class__|type\(self\)")
_DOTTED = re.compile(r"[\w.]+")


def mark(outline: Outline, text: Text, root: Node, imports: Imports) -> Outline:
    """Exempt the methods whose docstring this file reads, and list what it reads in others."""
    reads = list(_reads(text, root, imports))
    names = {name for name, _ in reads}
    definitions: list[Method | Class] = [*outline.methods, *outline.classes]
    defined = {definition.name.rpartition(".")[2] for definition in definitions}
    indirect = [node for name, node in reads if name.rpartition(".")[2] not in defined]
    indirect = [node for node in indirect if _is_dynamic_read(node, text, imports)]
    prefixes: tuple[str, ...] = ()
    if indirect:  # any function that the file passes around may be the one whose doc is read
        names.update(_values(root, text))
        prefixes = tuple(_PREFIX.findall(text.data.decode()))
    local = {name.rpartition(".")[2] for name in names if imports.resolve(name) == name}
    exposed = _exposed_by_fire(reads, text)

    def marked(method: Method) -> Method:
        simple = method.simple_name
        read = simple in local or simple.startswith(prefixes) or {"", method.owner} & exposed
        use = (
            ""
            if method.exempt
            else _framework_use(method, imports) or (READ_AT_RUN_TIME if read else "")
        )
        return method._replace(exempt=use) if use else method

    own = [n.start_byte for name, n in reads if _OWN.fullmatch(name)]

    def marked_class(c: Class) -> Class:
        read = c.name.rpartition(".")[2] in local or c.name in exposed
        return c._replace(
            exempt=c.exempt or (READ_AT_RUN_TIME if read else ""),
            reads_own_doc=any(c.start <= at < c.end for at in own),
        )

    module_read = re.search(rb"(?<![\w.\"'])__doc__(?! =)|__name__\]\.__doc__", text.data)
    return outline._replace(
        exempt=outline.exempt or (READ_AT_RUN_TIME if module_read else ""),
        classes=tuple(map(marked_class, outline.classes)),
        methods=tuple(map(marked, outline.methods)),
        docs_read=frozenset(imports.resolve(n) for n in names if imports.resolve(n) != n),
        doc_readers=frozenset(
            definition.name
            for node in indirect
            for definition in definitions
            if definition.start <= node.start_byte < definition.end
        ),
    )


def _framework_use(method: Method, imports: Imports) -> str:
    for decorator in method.decorators:
        if use := _decorator_use(decorator, imports):
            return f"{READ_AT_RUN_TIME}: {use}"
    if method.simple_name.startswith(("t_", "p_")) and imports.mention("ply", "lex", "yacc"):
        return f"{READ_AT_RUN_TIME}: PLY rule"
    return ""


def _decorator_use(decorator: str, imports: Imports) -> str:
    receiver, _, last = decorator.rpartition(".")
    if decorator.startswith(_COMMAND_PACKAGES):
        return "command help"
    if last in _HTTP_VERBS and receiver and not imports.mention("flask", "bottle", "aiohttp"):
        return "API description"
    if last == "task" and not imports.mention("invoke", "fabric"):
        return ""
    return _USE_OF.get(last, "")


def _reads(text: Text, root: Node, imports: Imports) -> Iterator[tuple[str, Node]]:
    """Yield each expression whose docstring is read, with the node that reads it."""
    for node in descend(root, containment(_HINT, text.data)):
        kind, child = node.type, node.child_by_field_name
        if kind == "attribute" and text_of(child("attribute"), text) == "__doc__":
            if not _COPY.fullmatch(text_of(node.parent, text)):
                yield text_of(child("object"), text), node
        elif kind == "keyword_argument" and text_of(child("name"), text) == "tools":
            yield from ((name, node) for name in _values(node, text))
        elif kind == "call" and _registers(node, text, imports):
            names = list(_values(child("arguments") or node, text)) or [""]
            yield from ((name, node) for name in names)


def _registers(call: Node, text: Text, imports: Imports) -> bool:
    function = call.child_by_field_name("function")
    if function and function.type == "call":  # a decorator applied by hand: app.command()(main)
        inner = text_of(function.child_by_field_name("function"), text)
        return bool(_decorator_use(imports.resolve(inner), imports))
    callee = imports.resolve(text_of(function, text))
    if callee == "getattr":
        return "__doc__" in text_of(call, text)
    return callee in _REGISTRARS_IN_FULL or callee.rpartition(".")[2] in _REGISTRARS


def _is_dynamic_read(node: Node, text: Text, imports: Imports) -> bool:
    """Tell whether a node takes the docstring of a variable, which could hold any function."""
    written = text_of(node, text)
    if node.type == "attribute":
        known = written.partition(".")[0] in imports.names
        return not known and not written.startswith(("self.__doc__", "cls.__doc__"))
    return node.type == "call" and ("getdoc(" in written or "__doc__" in written)


def _exposed_by_fire(reads: list[tuple[str, Node]], text: Text) -> set[str]:
    """Return the classes that Fire turns into commands; "" stands for the whole file."""
    calls = {text_of(node, text) for _, node in reads if node.type == "call"}
    return {name for call in calls for name in re.findall(r"\bFire\(\s*(\w*)", call)}


def _values(root: Node, text: Text) -> Iterator[str]:
    """Yield the dotted names that are passed or stored, as opposed to called."""
    for node in descend(root):
        if node.type in _VALUE_PLACES:
            items = node.named_children
        elif node.type in ("keyword_argument", "pair"):
            items = node.children_by_field_name("value")
        else:
            continue
        names = (text_of(n, text) for n in items if n.type in ("identifier", "attribute"))
        yield from filter(_DOTTED.fullmatch, names)

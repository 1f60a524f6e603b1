"""What the names in a Python file stand for."""

import re

from tree_sitter import Node

from docgen.source.text import Text
from docgen.source.trees import containment, descend, field, text_of

_KEYWORD = re.compile(rb"import[\s(]")
_STATEMENTS = ("import_statement", "import_from_statement")


def module_name(path: str) -> str:
    """Return the dotted name of a file, counted from the project's root."""
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


class Imports:
    """The names that a file imports, at any depth."""

    def __init__(self, path: str, text: Text, root: Node) -> None:
        """Read the import statements of the file at `path`."""
        self.names: dict[str, str] = {}
        self._text = text
        self._folders = path.split("/")[:-1]
        holds_import = containment(_KEYWORD, text.data)
        for node in descend(root, lambda n: n.type not in _STATEMENTS and holds_import(n)):
            if node.type in _STATEMENTS:
                self._read(node)

    def resolve(self, dotted: str) -> str:
        """Spell out a dotted name whose first part was imported; leave any other as it is."""
        first, dot, rest = dotted.partition(".")
        return self.names.get(first, first) + dot + rest

    def mention(self, *packages: str) -> bool:
        """Tell whether anything was imported from one of these packages, vendored or not."""
        return any(part in packages for name in self.names.values() for part in name.split("."))

    def _read(self, statement: Node) -> None:
        origin = text_of(statement.child_by_field_name("module_name"), self._text)
        if dots := len(origin) - len(origin.lstrip(".")):
            package = self._folders[: max(len(self._folders) - dots + 1, 0)]
            origin = ".".join(filter(None, [*package, origin[dots:]]))
        prefix = f"{origin}." if origin else ""
        for item in statement.children_by_field_name("name"):
            if item.type == "aliased_import":
                alias = text_of(field(item, "alias"), self._text)
                self.names[alias] = prefix + text_of(field(item, "name"), self._text)
            else:
                name = text_of(item, self._text)
                self.names[name] = prefix + name

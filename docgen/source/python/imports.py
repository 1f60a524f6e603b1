"""What the names in a Python file stand for."""

import re
from functools import cached_property

from tree_sitter import Node

from docgen.source.text import Text

_KEYWORD = re.compile(rb"import[\s(*\\]")
_STATEMENTS = ("import_statement", "import_from_statement")
_LAYOUT = re.compile(r"#[^\r\n]*|[()\\]")
_FROM = re.compile(r"from\s*([\w.\s]*?)\s*(?<!\w)import\b")


def module_name(path: str) -> str:
    """Return the dotted name of a file, counted from the project's root."""
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


class Imports:
    """The names that a file imports, at any depth. `from a import *` binds the name `a.*`."""

    def __init__(self, path: str, text: Text, root: Node) -> None:
        """Read the import statements of the file at `path`."""
        self.names: dict[str, str] = {}
        self._folders = path.split("/")[:-1]
        data, node_at = text.data, root.named_descendant_for_byte_range
        for keyword in _KEYWORD.finditer(data):
            start = keyword.start()
            if (node := node_at(start, start + 6)) and node.type in _STATEMENTS:
                self._read(data[node.start_byte : node.end_byte].decode())

    def resolve(self, dotted: str) -> str:
        """Spell out a dotted name whose first part was imported; leave any other as it is."""
        first, dot, rest = dotted.partition(".")
        return self.names.get(first, first) + dot + rest

    def mention(self, *packages: str) -> bool:
        """Tell whether anything was imported from one of these packages, vendored or not."""
        return not self._parts.isdisjoint(packages)

    @cached_property
    def _parts(self) -> set[str]:
        return set(".".join(self.names.values()).split("."))

    def _read(self, statement: str) -> None:
        """Bind a statement's names. Its text is several times quicker to read than its nodes."""
        if "(" in statement or "\\" in statement:
            statement = _LAYOUT.sub(" ", statement)
        origin = _FROM.match(statement)
        prefix = self._prefix("".join(origin[1].split())) if origin else ""
        for item in statement[origin.end() if origin else 6 :].split(","):
            words = item.split()
            if len(words) > 2 and words[-2] == "as":
                self.names[words[-1]] = prefix + "".join(words[:-2])
            elif name := "".join(words):
                self.names[prefix + name if name == "*" else name] = prefix + name

    def _prefix(self, origin: str) -> str:
        if dots := len(origin) - len(origin.lstrip(".")):
            package = self._folders[: max(len(self._folders) - dots + 1, 0)]
            origin = ".".join(filter(None, [*package, origin[dots:]]))
        return f"{origin}." if origin else ""

"""A method that was cut out of its file, parsed as if it stood in one."""

import re
import textwrap
from typing import NamedTuple

from docgen.errors import FileProblem
from docgen.source.languages import SourceFile, parse
from docgen.source.records import Method
from docgen.workspace.kinds import LANGUAGES

SUFFIXES = {language: suffix for suffix, language in LANGUAGES.items()}

_CUT_SHIFT = re.compile(r"(?<=>) (?=>)")  # TL-CodeSum's tokens spell `>>` as `> >`
_NO_OWNER = "Unnamed"  # Java's grammar wants a class around a constructor


class Snippet(NamedTuple):
    """The method, and the file that was made up around it."""

    source: SourceFile
    method: Method


def parse_snippet(language: str, name: str, code: str, folder: str = "") -> Snippet | None:
    """Parse a method in the class that its dotted `name` gives, or return None if that fails."""
    owner = name.rpartition(".")[0].rpartition(".")[2]
    owner = owner if owner.isidentifier() else ""
    path = f"{folder}/{owner or 'module'}{SUFFIXES[language]}".lstrip("/")
    code = re.sub(r"\r\n?", "\n", code).strip("\n")
    if language == "java":
        text = f"class {owner or _NO_OWNER} {{\n{_at_margin(code)}\n}}\n"
        found = _first_method(path, text) or _first_method(path, _CUT_SHIFT.sub("", text))
        if found and not owner:
            return found._replace(method=found.method._replace(name=found.method.simple_name))
        return found
    found = _first_method(path, f"{textwrap.dedent(code)}\n")
    if not found:
        return None
    code = _without_excess_indent(found)
    wrapped = f"class {owner}:\n{textwrap.indent(code, '    ')}" if owner else code
    return _first_method(path, wrapped) or found


def _first_method(path: str, text: str) -> Snippet | None:
    try:
        source = parse(path, text.encode(errors="replace"))
    except FileProblem:
        return None
    methods = source.outline.methods
    return Snippet(source, min(methods, key=lambda method: method.start)) if methods else None


def _at_margin(code: str) -> str:
    """CodeSearchNet cuts at the first token, so the other lines keep the indent of their class."""
    first, newline, rest = code.strip().partition("\n")
    return first + newline + textwrap.dedent(rest) if rest.endswith("}") else code


def _without_excess_indent(snippet: Snippet) -> str:
    """Do the same for Python, where only the depth of the body shows what the indent was."""
    text = snippet.source.text.data.decode()
    try:
        body = snippet.source.comment_indent(snippet.method)
    except FileProblem:
        return text
    excess = body[1:] if "\t" in body else body[4:]
    return "\n".join(line.removeprefix(excess) for line in text.split("\n"))

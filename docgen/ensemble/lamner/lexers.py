"""A method's tokens with their lexical kinds, from javalang or, in the same terms, tree-sitter."""

import keyword
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice

from javalang import tokenizer as java
from tree_sitter import Node

from docgen.source.grammars import parser_for
from docgen.source.trees import COMMENTS, descend

Lexeme = tuple[str, str]  # the text and the kind

NUMBER: Lexeme = ("NUM", "number")
STRING: Lexeme = ("STR", "string")
# Python's layout, spelled out as Java's is.
BODY_END: Lexeme = ("END", "body end")
LINE_END: Lexeme = ("EOL", "end of line")

_JAVA_LAYOUT = {"{": "body start", "}": "body end", ";": "end of line"}
_JAVALANG_KINDS = {
    java.Annotation: "annotation",
    java.BasicType: "basic type",
    java.Boolean: "boolean",
    java.Identifier: "identifier",
    java.Keyword: "keyword",
    java.Modifier: "modifier",
    java.Null: "null",
    java.Operator: "operator",
    java.Separator: "separator",
}
_KINDS = {
    "java": {
        **dict.fromkeys(java.Keyword.VALUES, "keyword"),
        **dict.fromkeys(java.Modifier.VALUES, "modifier"),
        **dict.fromkeys(java.BasicType.VALUES, "basic type"),
        **dict.fromkeys(java.Boolean.VALUES, "boolean"),
        **dict.fromkeys(java.Separator.VALUES, "separator"),
        "null": "null",
        "@": "annotation",
        **_JAVA_LAYOUT,
    },
    "python": {
        **dict.fromkeys(keyword.kwlist, "keyword"),
        **dict.fromkeys(java.Separator.VALUES, "separator"),
        "True": "boolean",
        "False": "boolean",
        "None": "null",
        "async": "modifier",
    },
}
_STRINGS = frozenset({"string", "string_literal", "character_literal"})
_NUMBERS = re.compile(r"integer|float|\w+_(?:integer|point)_literal")
# What javalang takes for several tokens: a shift might close two lists of type arguments.
_JAVA_SPLITS = {
    ">>": (">", ">"),
    ">>>": (">", ">", ">"),
    "@interface": ("@", "interface"),
    "non-sealed": ("non", "-", "sealed"),
}
_NAME = re.compile(r"[\w$]")
_parser = cache(parser_for)


def lexemes(language: str, code: str, limit: int) -> list[Lexeme]:
    """Return a method's first tokens, without its comments and with literals as NUM and STR."""
    by_javalang = from_javalang(code, limit) if language == "java" else None
    return by_javalang or from_tree(language, code, limit)


def from_javalang(code: str, limit: int) -> list[Lexeme] | None:
    """Read Java with javalang, or return None for what is beyond it."""
    if '"""' in code:  # it would take a text block for three strings
        return None
    try:
        return [_javalang_lexeme(token) for token in islice(java.tokenize(code), limit)]
    except (java.LexerError, IndexError, TypeError):  # the last two where the text ends early
        return None


def from_tree(language: str, code: str, limit: int) -> list[Lexeme]:
    """Read either language with tree-sitter, which finds the tokens of broken code too."""
    return list(islice(_java(code) if language == "java" else _python(code), limit))


def _javalang_lexeme(token: java.JavaToken) -> Lexeme:
    kind = _JAVALANG_KINDS.get(type(token))
    if kind is None:
        return STRING if isinstance(token, java.String) else NUMBER
    return token.value, _JAVA_LAYOUT.get(token.value, kind)


def _java(code: str) -> Iterator[Lexeme]:
    # A constructor parses only in a class, and an element's default only in an annotation type.
    # What parses in neither is best recovered in a class.
    for before in ("class C{", "@interface C{", "class C{"):
        data = f"{before}{code}\n}}".encode(errors="replace")
        root = _parser("java").parse(data).root_node
        if not root.has_error:
            break
    for node in descend(root, lambda parent: not _is_token(parent)):
        if _is_token(node) and len(before) <= node.start_byte < len(data) - 1:
            yield from _lexemes("java", node.type, data[node.start_byte : node.end_byte])


def _python(code: str) -> Iterator[Lexeme]:
    data = code.encode(errors="replace")
    pending: list[Node | Lexeme] = [_parser("python").parse(data).root_node]
    while pending:
        node = pending.pop()
        if isinstance(node, tuple):
            yield node
        elif _is_token(node):
            yield from _lexemes("python", node.type, data[node.start_byte : node.end_byte])
        else:
            pending += reversed(_with_layout(node))


def _with_layout(node: Node) -> list[Node | Lexeme]:
    """Return a Python node's children, with the marks that Java would have among them."""
    laid_out: list[Node | Lexeme] = []
    kind, children = node.type, node.children
    has_body = children[-1].type == "block" or kind.endswith(("_statement", "_definition"))
    for child in children:
        if child.type == ":" and has_body:
            laid_out.append((":", "body start"))
        elif child.type == "block":
            laid_out += [child, BODY_END]
        elif child.type == "@" and kind == "decorator":
            laid_out.append(("@", "annotation"))
        elif kind == "block" and _is_simple_statement(child):
            laid_out += [child, LINE_END]
        elif child.type != ";":
            laid_out.append(child)
    return laid_out


def _is_simple_statement(node: Node) -> bool:
    return node.type.endswith("_statement") and all(child.type != ":" for child in node.children)


def _is_token(node: Node) -> bool:
    return not node.child_count or node.type in _STRINGS


@lru_cache(maxsize=1 << 15)
def _lexemes(language: str, node_type: str, raw: bytes) -> tuple[Lexeme, ...]:
    text = raw.decode(errors="replace").strip()
    if node_type in COMMENTS or not text:
        return ()
    if node_type in _STRINGS:
        return (STRING,)
    if _NUMBERS.fullmatch(node_type) and not text.isalpha():  # Java's type is called float too
        return (NUMBER,)
    parts = _JAVA_SPLITS.get(text, (text,)) if language == "java" else (text,)
    return tuple(
        (part, _KINDS[language].get(part, "identifier" if _NAME.match(part) else "operator"))
        for part in parts
    )

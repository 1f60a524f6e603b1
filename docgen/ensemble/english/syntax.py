"""Small questions about expressions and statements, which every part of the grammar asks."""

import re
from collections.abc import Iterator, Sequence

from docgen.source.facts import ABSENT, Expr, Statement, negated

LITERALS = ("number", "string", "bool", "null")
BINDS = ("assignment_expression", "named_expression", "update_expression")
ANY_EXCEPTION = frozenset({"Exception", "BaseException", "Throwable"})
REJECTS_NULL = ("requireNonNull", "checkNotNull", "notNull")  # and gives its argument back
CLASS_NAME = re.compile(r"[A-Z]+[a-z]\w*")
CONSTANT_NAME = re.compile(r"[A-Z][A-Z\d_]+")
NULLABLE_TYPE = re.compile("None|Optional")
CONTAINER = re.compile(r"(?:\w*(?:Array|Linked|Hash|Tree))?(List|Set|Map)|(list|set|dict|tuple)")

_NO_ITEMS = re.compile(r"(?:Collections\.)?(?:empty|EMPTY_)(list|set|map)(?:\(\))?", re.IGNORECASE)
_HOLDER = re.compile(
    r"deque|OrderedDict|defaultdict|Counter|bytearray|Vector|Stack|Hashtable|StringBu(?:ilder|ffer)"
    r"|\w*(?:Queue|Deque)|(?:Weak|Concurrent|CopyOnWrite|Identity|Enum)\w*(?:Map|Set|List|Dictionary)"
)


def arguments_of(call: Expr) -> tuple[Expr, ...]:
    """Return the arguments of a call or a `new`."""
    return call.parts[call.kind == "call" :]


def unkeyed(argument: Expr) -> Expr:
    """Return the value of an argument, whether or not it has a keyword."""
    return argument.parts[0] if argument.kind == "keyword" else argument


def uncast(expr: Expr) -> Expr:
    """Look through `typing.cast`."""
    is_cast = expr.kind == "call" and expr.value == "cast" and len(expr.parts) == 3
    return expr.parts[2] if is_cast and expr.parts[0].text in ("", "t", "typing") else expr


def is_construction(expr: Expr) -> bool:
    """Tell `new Item(...)`, or a call of what is named like a Python class."""
    if expr.kind == "call":
        return bool(re.match(r"[A-Z]+[a-z]", expr.value)) and expr.parts[0].value != "self"
    return expr.kind == "new"


def is_copy(expr: Expr, name: str) -> bool:
    """Tell whether an expression makes a new collection from a variable."""
    if expr.kind not in ("call", "new") or [p.text for p in expr.parts if p.text] != [name]:
        return False
    return expr.value in ("copy", "clone") or bool(CONTAINER.fullmatch(expr.value))


def empty_kind(expr: Expr) -> str:
    """Return "list", "set" and so on if the expression makes an empty one, else ""."""
    kind = ""
    if expr.kind == "collection" and not expr.parts and re.fullmatch(r"[\s()[\]{}]+", expr.text):
        kind = expr.value
    elif found := _NO_ITEMS.fullmatch(expr.text):
        kind = found[1]
    elif expr.text.endswith("()") and (expr.kind == "new" or expr.parts == (ABSENT,)):
        found = CONTAINER.fullmatch(expr.value)
        kind = (found[1] if expr.kind == "new" else found[2]) or "" if found else ""
    return kind.lower().replace("dict", "dictionary")


def is_empty(value: Expr) -> bool:
    """Tell an empty collection, also one that `empty_kind` has no word for, such as a queue."""
    if empty_kind(value) or value.text in ("b''", 'b""'):
        return True
    if value.kind not in ("call", "new") or not _HOLDER.fullmatch(value.value):
        return False
    return len(arguments_of(value)) <= (value.value == "defaultdict") and value.text.endswith(")")


def statements_in(body: Sequence[Statement]) -> Iterator[Statement]:
    """Yield statements and all that they hold, in order."""
    pending = list(reversed(body))
    while pending:
        statement = pending.pop()
        yield statement
        pending += reversed(statement.body)


def lookup(expr: Expr) -> tuple[Expr, ...]:
    """Return the holder, the key and any fallback of `a[b]` or `a.get(b, c)`; else nothing."""
    is_get = expr.kind == "call" and expr.value in ("get", "getOrDefault")
    is_lookup = (expr.kind == "index" or is_get) and 1 < len(expr.parts) <= 2 + is_get
    return expr.parts if is_lookup else ()


def unnegated(test: Expr) -> tuple[Expr, bool]:
    """Return a test without its `not`, and whether that must hold."""
    return (test.parts[0], False) if test.kind == "not" else (test, True)


def is_free_or_own(call: Expr) -> bool:
    """Tell a call that has no receiver but the instance."""
    return call.parts[0] is ABSENT or call.parts[0].value == "self"


def is_own(receiver: Expr, *, python: bool) -> bool:
    """Tell the receiver of a call to the method's own instance or class."""
    if receiver is ABSENT:
        return not python
    return receiver.kind == "name" and receiver.value == "self"


def alternatives(test: Expr) -> list[Expr]:
    """Split a condition into several, of which each is enough; none if it is only one."""
    if test.kind == "not" and test.parts[0].kind == "and":
        return [negated(part) for part in test.parts[0].parts]
    return list(test.parts) if test.kind == "or" else []


def each_alternative(test: Expr) -> list[Expr]:
    """Return the alternatives of a condition, or else the condition itself."""
    return alternatives(test) or [test]


def presence(test: Expr) -> tuple[Expr | None, bool]:
    """Return the value that a condition only tests for being there, and whether it wants it."""
    if test.kind == "not":
        tested, present = presence(test.parts[0])
        return tested, not present
    if test.kind == "compare" and test.value in ("==", "!="):
        others = [side for side in test.parts if side.kind != "null"]
        return (others[0] if len(others) == 1 else None), test.value == "!="
    return (test if test.kind in ("name", "attribute") else None), True

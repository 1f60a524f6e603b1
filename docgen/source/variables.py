"""The constants and fields of a file, and the values that they give to expressions."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from tree_sitter import Node

from docgen.source.facts import ABSENT, Expr
from docgen.source.lowering import number

_WORD = re.compile(r"\w+")
_LONGEST_CHAIN = 8  # of constants that are defined by one another
_MOST_NAMESAKES = 50
_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "**": operator.pow,
    "<<": lambda left, right: left * 2**right,
}


class Variables:
    """What a file declares outside its methods. Values are lowered only when asked for."""

    def __init__(
        self, declared: Iterable[tuple[str, Node | None]], lower: Callable[[Node | None], Expr]
    ) -> None:
        """Index dotted names and their first values. One that is set twice has no known value."""
        self._lower = lower
        self._nodes: dict[str, Node | None] = {}
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._by_owner: dict[tuple[str, str], list[str]] = defaultdict(list)
        for dotted, node in declared:
            if dotted in self._nodes:
                self._nodes[dotted] = None
            else:
                self._nodes[dotted] = node
                scope, _, name = dotted.rpartition(".")
                self._by_name[name].append(dotted)
                self._by_owner[scope.rpartition(".")[2], name].append(dotted)

    @property
    def names(self) -> list[str]:
        """The dotted names, such as `Basket.LIMIT`."""
        return list(self._nodes)

    def declares(self, name: str) -> bool:
        """Tell whether the file or one of its classes has a variable of a simple name."""
        return name in self._by_name

    def written(self, dotted: str) -> bytes:
        """Return the source of a name's value, which is quicker to compare than the value."""
        node = self._nodes.get(dotted)
        return (node.text or b"") if node else b""

    def value(self, dotted: str) -> Expr:
        """Return the value that a name is declared with, or `ABSENT`."""
        return self._lower(self._nodes.get(dotted))

    def used_by(self, code: str, user: str) -> tuple[tuple[str, Expr], ...]:
        """Return the values that the definition named `user` mentions, directly or not."""
        found: dict[str, Expr] = {}
        seen: set[str] = set()
        mentioned = set(_WORD.findall(code)) if self._nodes else set()
        pending = {word for word in mentioned if word in self._by_name}
        for _ in range(_LONGEST_CHAIN):
            seen |= pending
            words: list[str] = []
            for name in sorted(pending):
                for dotted in sorted(self._rivals(name, user, mentioned), key=len):
                    scope = dotted.removesuffix(name)
                    if user.startswith(scope) or scope[:-1].rpartition(".")[2] in code:
                        key = name if user.startswith(scope) else ".".join(dotted.split(".")[-2:])
                        found[key] = self.value(dotted)
                        words += _WORD.findall(found[key].text)
            pending = (self._by_name.keys() & words) - seen
        return tuple((name, value) for name, value in found.items() if value is not ABSENT)

    def _rivals(self, name: str, user: str, mentioned: set[str]) -> list[str]:
        """Return what a name may stand for; of very many, those of the classes that are named."""
        if len(self._by_name[name]) <= _MOST_NAMESAKES:
            return self._by_name[name]
        owners = sorted({"", *user.split("."), *mentioned})
        return [dotted for owner in owners for dotted in self._by_owner.get((owner, name), ())]


def amount(expr: Expr) -> float | None:
    """Return the value of a numeric literal, or None for anything else."""
    try:
        return float(expr.value) if expr.kind == "number" else None
    except ValueError:
        return None


def folded(expr: Expr, constants: Mapping[str, Expr], depth: int = 0) -> Expr:
    """Put values in place of constants, and work out arithmetic on literals. The text stays."""
    value = _constant(expr, constants) if depth < _LONGEST_CHAIN else None
    if value and value.kind not in ("collection", "call", "new", "other"):
        inner = folded(value, constants, depth + 1)
        if inner.kind in ("number", "string", "bool", "null"):
            return inner._replace(text=expr.text)
    if not expr.parts:
        return expr
    parts = tuple(folded(part, constants, depth) for part in expr.parts)
    if expr.kind in ("binary", "unary") and (result := _worked_out(expr.value, parts)):
        return Expr("number", expr.text, result)
    return expr._replace(parts=parts)


def _constant(expr: Expr, constants: Mapping[str, Expr]) -> Expr | None:
    if expr.kind not in ("name", "attribute") or not expr.value.isupper():
        return None
    if expr.kind == "name":
        return constants.get(expr.value)
    holder = expr.parts[0].value
    own = holder in ("self", "cls") or holder[:1].isupper()
    return constants.get(f"{holder}.{expr.value}") or (constants.get(expr.value) if own else None)


def _worked_out(sign: str, parts: tuple[Expr, ...]) -> str:
    left, right = (0.0, *map(amount, parts))[-2:]
    if left is None or right is None or sign not in _ARITHMETIC:
        return ""
    try:
        return number(repr(_ARITHMETIC[sign](left, right)))
    except ArithmeticError:
        return ""

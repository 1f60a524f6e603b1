"""What turning a syntax tree into neutral expressions and statements takes in any language."""

from collections.abc import Callable, Iterable

from tree_sitter import Node

from docgen.errors import FileProblem
from docgen.source.facts import ABSENT, Expr, Statement
from docgen.source.text import Text
from docgen.source.trees import operands

MOST_BLOCKS = 100  # nested in one method; Python's own limit

_DEEPEST_EXPRESSION = 40
_LONGEST_TEXT = 240

Shape = tuple[str, str, tuple[Expr, ...]]  # an Expr's kind, value and parts


class Lowering:
    """Dispatches on a node's type: to `_NAME` for an expression, `_NAME_` for a statement."""

    def __init__(self, text: Text) -> None:
        """Work on nodes of a tree parsed from `text`."""
        self.text = text
        self._expression_depth = 0
        self._block_depth = 0

    def source(self, node: Node) -> str:
        """Return a node's source on one line, cut short if it is very long."""
        start, end = node.start_byte, node.end_byte
        written = self.text.data[start : min(end, start + _LONGEST_TEXT)].decode(errors="ignore")
        if "\n" in written or "\r" in written:
            written = " ".join(written.split())
        return written + "…" if end - start > _LONGEST_TEXT else written

    def expr(self, node: Node | None) -> Expr:
        """Lower an expression. Below a fixed depth only the text is kept."""
        if node is None:
            return ABSENT
        if self._expression_depth > _DEEPEST_EXPRESSION:
            return Expr("other", self.source(node), node.type)
        rule: Callable[[Node], Shape | Expr] | None = getattr(self, f"_{node.type}", None)
        self._expression_depth += 1
        shape = rule(node) if rule else ("other", node.type, self.exprs(operands(node)))
        self._expression_depth -= 1
        return shape if isinstance(shape, Expr) else Expr(shape[0], self.source(node), *shape[1:])

    def exprs(self, nodes: Iterable[Node | None]) -> tuple[Expr, ...]:
        """Lower several expressions."""
        return tuple(map(self.expr, nodes))

    def fields(self, node: Node, *names: str) -> tuple[Expr, ...]:
        """Lower the children that have the given field names."""
        return self.exprs(map(node.child_by_field_name, names))

    def block(self, *nodes: Node | None) -> tuple[Statement, ...]:
        """Lower statements, with the contents of plain blocks in place of the blocks."""
        if self._block_depth > MOST_BLOCKS * 2:  # a statement and its block each count
            raise FileProblem(f"a method nests more than {MOST_BLOCKS} blocks; exclude or split it")
        self._block_depth += 1
        found: list[Statement] = []
        for node in filter(None, nodes):
            rule: Callable[[Node], Iterable[Statement]] | None = getattr(
                self, f"_{node.type}_", None
            )
            found += rule(node) if rule else ()
        self._block_depth -= 1
        return tuple(found)

    def _block_(self, node: Node) -> Iterable[Statement]:
        return self.block(*operands(node))

    def _break_statement_(self, node: Node) -> Iterable[Statement]:
        yield Statement("break", operator="label" if operands(node) else "")

    def _continue_statement_(self, node: Node) -> Iterable[Statement]:
        yield Statement("continue")

    def _return_statement_(self, node: Node) -> Iterable[Statement]:
        yield Statement("return", self.expr(next(iter(operands(node)), None)))

    def _assert_statement_(self, node: Node) -> Iterable[Statement]:
        yield Statement("assert", self.expr(operands(node)[0]))

    def _parenthesized_expression(self, node: Node) -> Expr:
        return self.expr(operands(node)[0])

    def _true(self, node: Node) -> Shape:
        return "bool", node.type, ()

    _false = _true


def number(written: str) -> str:
    """Spell a numeric literal one way: `1_000`, `1e3` and `0x3E8` all give "1000"."""
    digits = written.replace("_", "").lower().removesuffix("l")
    try:
        if digits.startswith(("0x", "0b", "0o")):
            return str(int(digits, 0))
        value = float(digits.rstrip("fd"))
    except ValueError:  # imaginary, a hexadecimal float, or thousands of digits
        return digits
    return digits if digits.isdigit() else repr(value).removesuffix(".0")


def unary(operator: str, operand: Expr) -> Shape:
    """Apply an operator; a negative number stays a literal."""
    if operator == "-" and operand.kind == "number":
        return "number", f"-{operand.value}", ()
    return ("not", "", (operand,)) if operator == "!" else ("unary", operator, (operand,))


def junction(kind: str, sides: Iterable[Expr]) -> Shape:
    """Join conditions with `and` or `or`, flattening a chain."""
    return (
        kind,
        "",
        tuple(p for side in sides for p in (side.parts if side.kind == kind else [side])),
    )

"""How deeply a file may nest. Every command refuses the same files, before any other work."""

from tree_sitter import Node

from docgen.errors import FileProblem
from docgen.source.text import Text

# Levels of the syntax tree. A bracket, an operator in a chain and an `else if` each add one.
DEEPEST_PYTHON = 2500  # the interpreter gives up near 3,000, and libcst would overflow its stack
DEEPEST_JAVA = 10_000  # generated tables are long chains of strings


def check_depth(root: Node, text: Text, limit: int) -> None:
    """Raise FileProblem for a tree that is too deep. Only its few large nodes are visited."""
    pending = [(root, 0)] if root.descendant_count > limit else []
    while pending:
        node, depth = pending.pop()
        if depth == limit:
            raise FileProblem(
                f"cannot parse line {text.line_of(node.start_byte)}: nested too deeply, over the "
                f"limit of {limit:,} brackets, blocks or chained operators; exclude or split it"
            )
        room = limit - depth
        pending += [(c, depth + 1) for c in node.named_children if c.descendant_count >= room]

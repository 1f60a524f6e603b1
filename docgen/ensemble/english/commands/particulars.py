"""What a caller must know of a body whose steps cannot be told: its defaults and its result."""

from docgen.comments.words import stems
from docgen.ensemble.english.commands.nouns import Nouns
from docgen.ensemble.english.commands.outline import Outline
from docgen.ensemble.english.syntax import empty_kind, presence
from docgen.source.facts import Expr, Statement

_PRODUCES = (
    "build calculate collect compile compute decode fetch find generate load parse read".split()
)


def default(nouns: Nouns, _: Outline, head: str) -> str:
    """Name what takes the place of an argument that is left out."""
    facts = nouns.subject.facts
    for name, value in filter(None, map(_replacement, facts.body)):
        once = sum(event.target.text == name for event in facts.assignments) == 1
        said = nouns.value(value) if once and name in nouns.parameters else ""
        if said and not said.startswith("an empty") and " in place" not in head:
            is_own = nouns.python and value.field == name
            return f", defaulting `{name}` to {f'`self.{name}`' if is_own else said}"
    return ""


def _replacement(statement: Statement) -> tuple[str, Expr] | None:
    """Read `x = x or y`, and `if x is None: x = y`."""
    value, target = statement.expr, statement.target
    if statement.operator == "=" and value.kind == "or" and value.parts[:-1] == (target,):
        return target.text, value.parts[1]
    if statement.kind != "branches" or [len(arm.body) for arm in statement.body] != [1]:
        return None
    (tested, present), inner = presence(statement.body[0].expr), statement.body[0].body[0]
    is_replaced = inner.operator == "=" and inner.target == tested and not present
    return (inner.target.text, inner.expr) if is_replaced else None


def stored(nouns: Nouns, body: Outline, head: str) -> str:
    """Say where a method that works something out, and returns nothing, leaves it."""
    stores = [event for event in nouns.subject.facts.assignments if event.target.field]
    if head.split()[0] not in _PRODUCES or len(stores) != 1 or not body.core:
        return ""
    last, value = body.core[-1], nouns.resolved(stores[0].expr)
    is_result = value.kind in ("call", "new", "name", "comprehension") or empty_kind(value)
    if last.target != stores[0].target or last.operator != "=" or not is_result:
        return ""
    if value.text in nouns.parameters or empty_kind(last.expr) or nouns.phrases.constant(last.expr):
        return ""
    field, name = last.target.field, nouns.thing(last.target)
    if nouns.python and field[0] != "_":
        return f" and store the result in `{field}`"
    return f" and store the result as {name}" if name and not stems(name) <= stems(head) else ""

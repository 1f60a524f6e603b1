"""What the facts show of a method's result."""

import re

from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Expr

_VOID = ("void", "None", "NoReturn", "Never")
_PREDICATE = re.compile(
    r"(is|has|can|should)([A-Z_]|digit|alpha|alnum|space|subclass)|(hasattr|any|all|bool|callable|startswith|endswith|exists)$"
)
_TRUTH_TYPE = re.compile(r"bool|[bB]oolean|(\w+\.)?Type(Guard|Is)\[.*")


def gives_result(subject: Subject) -> bool:
    """Tell whether a caller gets a value, by the declared type or else by the body."""
    facts = subject.facts
    if subject.kind == "constructor":
        return False
    if facts.return_type:
        return facts.return_type.rpartition(".")[2] not in _VOID
    return facts.returns_value or bool(facts.yields) or subject.kind == "property"


def gives_truth(subject: Subject) -> bool:
    """Tell whether the result is surely a boolean."""
    facts = subject.facts
    if facts.return_type:
        return bool(_TRUTH_TYPE.fullmatch(facts.return_type))
    return bool(facts.returns) and all(_is_truth(event.expr) for event in facts.returns)


def gives_itself(subject: Subject) -> bool:
    """Tell whether every way out returns `self` or `this`."""
    returns = subject.facts.returns
    return (
        bool(returns)
        and not subject.facts.falls_through
        and all(e.expr.value == "self" and e.expr.kind == "name" for e in returns)
    )


def may_give_null(subject: Subject) -> bool:
    """Tell whether the code or the declared type shows a way to None or null."""
    facts = subject.facts
    if "None" in facts.return_type or "Optional[" in facts.return_type:
        return True
    values = [part for event in facts.returns for part in outcomes(event.expr)]
    returned = {value.text for value in values}
    values += [event.expr for event in facts.assignments if event.target.text in returned]
    ends_bare = subject.language == "python" and facts.falls_through and not facts.placeholder
    return ends_bare or any(
        value is ABSENT or value.kind == "null" or (value.value == "get" and len(value.parts) == 2)
        for value in values
    )


def outcomes(expr: Expr) -> list[Expr]:
    """Return the values that an expression may have, looking into conditional ones."""
    return (
        [o for part in expr.parts[1:] for o in outcomes(part)] if expr.kind == "choice" else [expr]
    )


def _is_truth(expr: Expr) -> bool:
    if expr.kind in ("and", "or"):
        return all(map(_is_truth, expr.parts))
    return expr.kind in ("bool", "compare", "not") or (
        expr.kind == "call" and bool(_PREDICATE.match(expr.value))
    )

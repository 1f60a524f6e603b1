"""What the facts show of a method's result."""

import re
from itertools import islice

from docgen.comments.claims.results import is_null, outcomes
from docgen.ensemble.records import Subject
from docgen.source.facts import Event, Expr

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


def relayed(subject: Subject) -> str:
    """Return the property that a fluent one hands on to: `monday` sets a day and gives `weeks`."""
    facts, values = subject.facts, returned(subject)
    other = values[0].field if subject.kind == "property" and len(values) == 1 else ""
    if not other or other.startswith("_"):
        return ""
    chosen = [
        e for e in facts.assignments if e.expr.kind in ("string", "number") and not e.conditions
    ]
    changed = {event.target.field for event in chosen} - {""}
    is_singular = other == f"{subject.simple_name}s"
    return other if is_singular or (changed and other not in changed) else ""


def may_give_null(subject: Subject) -> bool:
    """Tell whether the code or the declared type shows a way to None or null."""
    facts = subject.facts
    if "None" in facts.return_type or "Optional[" in facts.return_type:
        return True
    values = [event.expr for event in outcomes(facts)]
    names = {value.text for value in values}
    values += [event.expr for event in facts.assignments if event.target.text in names]
    ends_bare = subject.language == "python" and facts.falls_through and not facts.placeholder
    return ends_bare or any(
        is_null(value) or (value.value == "get" and len(value.parts) == 2) for value in values
    )


def returned(subject: Subject) -> list[Expr]:
    """Return the values that the method gives, leaving out None and null."""
    return [event.expr for event in outcomes(subject.facts) if not is_null(event.expr)]


def ends_a_search(subject: Subject, event: Event) -> bool:
    """Tell a return or a raise after a loop that returns its first match."""
    others = (other for other in subject.facts.returns if other != event)
    exits = [[guard.kind for guard in other.conditions] for other in islice(others, 2)]
    return not event.conditions and exits == [["loop", "if"]]


def _is_truth(expr: Expr) -> bool:
    if expr.kind in ("and", "or"):
        return all(map(_is_truth, expr.parts))
    return expr.kind in ("bool", "compare", "not") or (
        expr.kind == "call" and bool(_PREDICATE.match(expr.value))
    )

"""How a method treats its arguments."""

import re

from docgen.ensemble.english.syntax import empty_kind
from docgen.ensemble.english.values.following import origin, same
from docgen.ensemble.english.values.method import Method, Readings
from docgen.ensemble.english.values.outcomes import absent
from docgen.ensemble.english.values.state import Effect
from docgen.ensemble.english.values.tracing import Exit
from docgen.ensemble.english.wording import is_plural
from docgen.source.facts import ABSENT, Expr, negated

_FEW_PARAMETERS = 5  # of more, no one is worth the summary
_MOST_CHOICES = 20
_CHANGES = re.compile(r"set[A-Z_]|(add|append|extend|update|put|insert|remove|sort|reverse)(All)?$")
_FEW_STATEMENTS = 12


def defaulted(method: Method) -> Readings:
    """Say what takes the place of an argument that is None or null."""
    nouns = method.nouns
    for given, default in filter(None, (_default(part, method) for part in _choices(method))):
        said = nouns.unlabelled(default)
        if (
            not said
            or empty_kind(default)
            or re.search(",| built from|empty|^the given|^`[a-z]", said)
        ):
            continue
        if default.field and nouns.held(given).removeprefix("the given ") == said[4:]:
            said = f"its own {said[4:]}"
        yield "defaulted", f"{method.head}, using {said} if `{given.text}` is {nouns.tests.null}"


def in_place(method: Method) -> Readings:
    """Read a method that changes an argument and returns it."""
    value, head = method.main, method.head
    if value.kind != "touched" or not method.nouns.is_argument(origin(value)) or method.results[1:]:
        return
    changes, said = method.trace.changes.get(value.text, []), method.nouns.held(origin(value))
    if not any(change.operator or _CHANGES.match(change.value.value) for change in changes):
        return
    if said and head.endswith(f" {said}") and not head.startswith("return"):
        yield "in place", f"{head} in place and return {'them' if is_plural(said) else 'it'}"


def wrapper(method: Method) -> Readings:
    """Read a decorator that returns a function which stands in for its argument."""
    value, head = method.main, method.head
    if value.kind != "lambda" or value.value != "function_definition" or method.results[1:]:
        return
    defined = rf"@(?:\w+\.)?wraps\((\w+)\)\s*(?:async )?def {re.escape(value.text)}\("
    wraps = re.search(defined, method.subject.code)
    if wraps and method.nouns.is_argument(Expr("name", wraps[1], wraps[1])):
        start = "return" if not head or method.noun else f"{head}, returning"
        kind = "method" if "meth" in wraps[1] else "function"
        yield "closure", f"{start} a wrapper around the given {kind}"


def _choices(method: Method) -> list[Expr]:
    """Return the choices between values that every call makes, if the name can be read."""
    trace = method.trace
    if not method.head or len(method.subject.facts.parameters) > _FEW_PARAMETERS:
        return []
    if method.subject.facts.statements > _FEW_STATEMENTS:
        return []
    events: list[Exit | Effect] = [*trace.exits, *trace.effects, *trace.yields]
    pending = [event.value for event in events if not event.place.tests and not event.place.loops]
    pending = [*trace.settled, *pending][::-1]
    found: list[Expr] = []
    while pending and len(found) < _MOST_CHOICES:
        value = pending.pop()
        if value.kind in ("or", "choice"):
            found.append(value)
        else:
            pending += reversed(value.parts)
    return found


def _default(choice: Expr, method: Method) -> tuple[Expr, Expr] | None:
    """Return an argument, and the value that is used if it is None or null."""
    if choice.kind == "or":
        given, default, *others = choice.parts
        defaults = {p.name: p.default or ABSENT for p in method.subject.facts.parameters}
        is_tested = (
            defaults.get(given.text, ABSENT).kind == "null" and not others and not method.truth
        )
    else:
        test, first, second = choice.parts
        given, default = (second, first) if absent(test) else (first, second)
        is_tested = same(absent(test) or absent(negated(test)) or ABSENT, given)
    is_other = default.kind != "null" and method.nouns.is_argument(given)
    return (given, default) if is_tested and is_other else None

"""The units in which code takes a parameter and gives a result."""

from collections.abc import Hashable, Iterator
from typing import NamedTuple

from docgen.comments.claims.quantities import UNITS, Unit, unit_of_name
from docgen.source.facts import ABSENT, Expr
from docgen.source.variables import amount
from docgen.stale.body import Body, shape

_MOST_ARGUMENTS = 16  # among which a unit is looked for
_ROUNDING = ("int", "float", "round", "floor", "ceil", "abs", "Decimal")
_WAITS = ("sleep", "wait", "join", "settimeout", "setSoTimeout", "call_later", "Timer", "timeout")
_TAKES = {
    **dict.fromkeys(("sin", "cos", "tan", "degrees", "toDegrees"), UNITS["radians"]),
    **dict.fromkeys(("radians", "toRadians"), UNITS["degrees"]),
}
_GIVES = {
    **dict.fromkeys(("time", "monotonic", "perf_counter", "timestamp"), UNITS["seconds"]),
    **dict.fromkeys(("asin", "acos", "atan", "atan2"), UNITS["radians"]),
    **dict.fromkeys(("getsize", "st_size"), UNITS["bytes"]),
    "getTime": UNITS["milliseconds"],
}


class Use(NamedTuple):
    """A sign of a value's unit: it is `factor` times the unit of `place`, where that is known."""

    place: Hashable
    unit: Unit | None
    factor: float
    field: str = ""  # the field that the value comes from or goes to


def _unscaled(expr: Expr) -> tuple[Expr, float]:
    """Split an expression into its core and the constant that this is multiplied by."""
    if expr.kind == "call" and expr.value in _ROUNDING and len(expr.parts) > 1:
        return _unscaled(expr.parts[1])
    if expr.kind != "binary" or expr.value not in ("*", "/", "//"):
        return expr, 1
    (left, by_left), (right, by_right) = map(_unscaled, expr.parts)
    first, second = amount(left), amount(right)
    by_left, by_right = by_left * (first or 1), by_right * (second or 1)
    factor = by_left * by_right if expr.value == "*" else by_left / by_right
    if not 1e-30 < abs(factor) < 1e30:
        return expr, 1
    if second or (first and expr.value == "*"):
        return left if second else right, factor
    return expr._replace(value=expr.value[0], parts=(left, right)), factor


def _unit(expr: Expr) -> Unit | None:
    """Return the unit of a value, as far as the names in it tell."""
    core, factor = _unscaled(expr)
    found = None
    if core.kind == "binary" and core.value in ("+", "-"):
        found = _unit(core.parts[0]) or _unit(core.parts[1])
    elif core.kind in ("name", "attribute", "call"):
        given = _GIVES.get(core.value) if core.kind == "call" or "_" in core.value else None
        counted_in = core.value in ("between", "until", "convert")  # ChronoUnit.DAYS.between(...)
        named = [part.value for part in core.parts if counted_in and part.value.isupper()]
        found = given or unit_of_name(named[0] if named else core.value)
    return found.scaled(1 / factor) if found else None


def of_result(body: Body) -> list[Use]:
    """Return the signs of the unit of what a method returns."""
    uses = []
    for event in body.results:
        core, factor = _unscaled(event.expr)
        field = next((part.field for part in core.walk() if part.field), "")
        if core.kind not in ("number", "null") and core is not ABSENT:
            uses.append(Use(shape(core), _unit(core), 1 / factor, field))
    return uses


def of_parameter(body: Body, name: str) -> list[Use]:
    """Return the signs of the unit in which a method takes a parameter."""
    uses, rescaled = [], 1.0
    for event in body.facts.assignments:
        if event.target.text == name and event.target.kind == "name":
            value = body.resolved(event.expr)
            if event.operator != "=":
                value = Expr("binary", "", event.operator[:-1], (event.target, value))
            core, factor = _unscaled(value)
            rescaled *= factor if core.text == name else 1
    fields = {event.target.field for event in body.facts.assignments}
    for root in body.roots:
        local = root.role == "assign" and root.target not in fields
        if not local or root.target != name:
            field = root.target * (root.role == "assign" and not local)
            start = Use((root.role, root.target), unit_of_name(root.target), rescaled, field)
            found = _flows(body.resolved(root.expr), name, start, body.language)
            uses += [use for use in found if use.unit or not local or use.place != start.place]
    named = [Use("name", unit, 1) for unit in [unit_of_name(name)] if unit]
    return [use for use in uses if use.unit or use.place != ("return", "")] + named


def _flows(expr: Expr, name: str, into: Use, language: str) -> Iterator[Use]:
    """Follow an expression down to the parameter, noting what takes each part."""
    core, factor = _unscaled(expr)
    if core.kind == "name" and core.text == name:
        yield into._replace(factor=into.factor * factor)
        return
    for position, part in enumerate(core.parts):
        if core.kind == "keyword" and not unit_of_name(core.value) and into.unit:
            yield from _flows(part, name, into, language)
            continue
        place = core.kind, core.value, position
        taker = Use(place, _taken_in(core, part, language), into.factor)
        yield from _flows(part, name, taker, language)


def _taken_in(holder: Expr, part: Expr, language: str) -> Unit | None:
    """Return the unit in which an expression takes one of its parts."""
    others = [other for other in holder.parts[:_MOST_ARGUMENTS] if other is not part]
    if holder.kind == "compare" or (holder.kind == "binary" and holder.value in ("+", "-")):
        return _unit(others[0]) if others else None
    if holder.kind not in ("call", "new", "keyword"):
        return None
    for other in others:
        if other.value.isupper() and other.value.lower() in UNITS:  # TimeUnit.SECONDS
            return UNITS[other.value.lower()]
    if holder.value in _WAITS:
        return UNITS["seconds" if language == "python" else "milliseconds"]
    converts = holder.value.startswith("to")  # toMillis names what it gives
    return _TAKES.get(holder.value) or (None if converts else unit_of_name(holder.value))

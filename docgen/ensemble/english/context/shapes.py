"""Bodies that only read a field, store a parameter, or hand their work on."""

from docgen.source.facts import ABSENT, Expr, Facts

_THREADS = {"to_thread": 1, "run_in_executor": 2, "run_sync": 1}  # where the function stands
_BRIDGES = ("sync_to_async", "async_to_sync")


def field_read(facts: Facts) -> str:
    """Return the field that is all that a getter gives, or ""."""
    is_plain = facts.statements == len(facts.returns) == 1 and not facts.parameters
    return facts.returns[0].expr.field if is_plain else ""


def field_stored(facts: Facts) -> str:
    """Return the field in which a setter, which may return itself, stores its parameter, or ""."""
    chains = [event.expr.value for event in facts.returns] == ["self"]
    if not len(facts.assignments) == len(facts.parameters) == facts.statements - chains == 1:
        return ""
    event = facts.assignments[0]
    is_plain = event.operator == "=" and event.expr.text == facts.parameters[0].name
    return event.target.field if is_plain else ""


def whole_call(facts: Facts) -> Expr | None:
    """Return the call that is the whole body; one made on another thread counts as direct."""
    if len(facts.body) != 1 or facts.body[0].kind not in ("return", "evaluate"):
        return None
    call = facts.body[0].expr
    if call.kind != "call":
        return None
    bridge = call.parts[0]
    if not call.value and bridge.value in _BRIDGES and len(bridge.parts) > 1:
        return _direct(bridge.parts[1], call.parts[1:], call.text)
    if (place := _THREADS.get(call.value)) and call.parts[place:]:
        return _direct(call.parts[place], call.parts[place + 1 :], call.text)
    return call


def _direct(function: Expr, arguments: tuple[Expr, ...], text: str) -> Expr | None:
    if function.kind not in ("name", "attribute"):
        return None
    return Expr("call", text, function.value, (*(function.parts or (ABSENT,)), *arguments))


def is_chaining(call: Expr) -> bool:
    """Tell a constructor's call of another: `this(...)`, `super(...)` or `Base.__init__(...)`."""
    if call.kind != "call":
        return False
    return call.value == "__init__" or (call.value in ("this", "super") and call.text[-1] == ";")


def chained_call(facts: Facts) -> Expr | None:
    """Return the one call of another constructor that a constructor always makes."""
    calls = [s.expr for s in facts.body if s.kind == "evaluate" and is_chaining(s.expr)]
    return calls[0] if len(calls) == 1 else None

"""From statements in a language-neutral form to the facts of a body."""

from collections.abc import Iterator, Sequence

from docgen.source.exceptions import simple, standard_lineage
from docgen.source.facts import ABSENT, Event, Expr, Facts, Guard, Raise, Statement, negated

_MOST_GUARDS = 24
_MANY = Guard("if", Expr("other", "…", "many conditions"))
# The conditions that stand for the `else` of Python's loops, and of its `try`.
LOOP_ENDED = Expr("other", "", "the loop ran to its end")
NOTHING_RAISED = Expr("other", "", "nothing was raised")
_CATCH_ALL = {"BaseException", "Exception", "Throwable", "RuntimeException"}
_STAND_INS = ("NotImplementedError", "NotImplemented", "UnsupportedOperationException")


def facts_of(signature: Facts, body: Sequence[Statement]) -> Facts:
    """Complete the facts of a signature with those of its body."""
    flow = _Flow()
    falls_through = flow.run(body, ())
    stands_in = flow.count == len(flow.raises) == 1 and flow.raises[0].type in _STAND_INS
    return signature._replace(
        returns=tuple(flow.returns),
        yields=tuple(flow.yields),
        raises=tuple(flow.raises),
        assignments=tuple(flow.assignments),
        calls=tuple(flow.calls),
        tests=tuple(flow.tests),
        loops=tuple(flow.loops),
        statements=flow.count,
        falls_through=falls_through,
        placeholder=signature.placeholder or stands_in or not flow.count,
        body=tuple(body),
    )


def _under(guards: tuple[Guard, ...], kind: str, expr: Expr) -> tuple[Guard, ...]:
    """Add a guard. A bound on their number keeps the cost of a long method linear."""
    if len(guards) < _MOST_GUARDS or kind in ("try", "catch"):
        return (*guards, Guard(kind, expr))
    return guards if kind == "passed" or _MANY in guards else (*guards, _MANY)


class _Flow:
    def __init__(self) -> None:
        self.returns: list[Event] = []
        self.yields: list[Event] = []
        self.raises: list[Raise] = []
        self.assignments: list[Event] = []
        self.calls: list[Event] = []
        self.tests: list[Expr] = []
        self.loops: list[Expr] = []
        self.count = 0
        self._breaks = 0  # those that no loop has taken yet
        self._labelled = 0
        self._caught: dict[str, Expr] = {}  # a handler's variable, and "" for the innermost

    def run(self, body: Sequence[Statement], guards: tuple[Guard, ...]) -> bool:
        """Record what the statements do, and tell whether control can pass their end."""
        goes_on, has_one_exit = True, False  # the latter: no break or handler gets past the last
        for statement in body:
            self.count += 1
            self._evaluate(statement.expr, guards)
            if statement.kind == "branches":
                passes, exits = self._branches(statement.body, guards)
                passes &= not (has_one_exit and exits in ([LOOP_ENDED], [NOTHING_RAISED]))
                for condition in exits:
                    guards = _under(guards, "passed", negated(condition))
            elif statement.kind in ("for", "while"):
                passes, has_one_exit = self._loop(statement, guards)
            elif statement.kind == "try":
                passes, has_one_exit = self._try(statement.body, guards)
            elif statement.kind == "block":
                passes = self.run(statement.body, guards)
            else:
                passes = self._simple(statement, guards)
            goes_on &= passes
        return goes_on

    def _simple(self, statement: Statement, guards: tuple[Guard, ...]) -> bool:
        event = Event(statement.expr, guards, statement.target, statement.operator)
        if statement.kind == "return":
            self.returns.append(event)
        elif statement.kind == "raise":
            types = self._raised_types(statement.expr)
            self.raises += [Raise(name, event) for name in types if not _is_caught(name, guards)]
        elif statement.kind == "assign":
            self._evaluate(statement.target, guards)
            self.assignments.append(event)
        elif statement.kind == "assert":
            self.tests.append(statement.expr)
        self._breaks += statement.kind == "break"
        self._labelled += statement.operator == "label"
        return statement.kind not in ("return", "raise", "break", "continue")

    def _branches(
        self, arms: Sequence[Statement], guards: tuple[Guard, ...]
    ) -> tuple[bool, list[Expr]]:
        """Return whether control can pass, and the conditions under which it surely does not."""
        exits: list[Expr] = []
        passes, breaks = False, self._breaks
        for arm in arms:
            self._evaluate(arm.expr, guards)
            if arm.kind == "case":
                passes |= self.run(arm.body, _under(guards, "case", arm.expr))
            elif arm.expr is ABSENT:
                passes |= self.run(arm.body, guards)
            else:
                self.tests.append(arm.expr)
                passes |= self.run(arm.body, _under(guards, "if", arm.expr))
                exits += [] if passes else [arm.expr]
                guards = _under(guards, "if", negated(arm.expr))
        complete = any(arm.expr is ABSENT for arm in arms)
        left_by_break = bool(arms) and arms[0].kind == "case" and self._breaks > breaks
        return passes or left_by_break or not complete, exits

    def _loop(self, loop: Statement, guards: tuple[Guard, ...]) -> tuple[bool, bool]:
        """Return whether control can pass, and whether only by the loop's running to its end."""
        (self.loops if loop.kind == "for" else self.tests).append(loop.expr)
        breaks, labelled = self._breaks, self._labelled
        self.run(loop.body, _under(guards, "loop", loop.expr))
        endless = loop.kind == "while" and loop.expr.value in ("true", "1")
        is_broken = self._breaks > breaks
        self._breaks = breaks + self._labelled - labelled  # only those can leave an outer loop
        return is_broken or not endless, not is_broken

    def _try(self, parts: Sequence[Statement], guards: tuple[Guard, ...]) -> tuple[bool, bool]:
        """Return whether control can pass, and whether only if nothing was raised."""
        body, *handlers = parts
        handled = tuple(name for handler in handlers for name in handler.expr.parts)
        passes = self.run(body.body, _under(guards, "try", Expr("collection", "", "", handled)))
        outer, recovers = self._caught, False
        for handler in handlers:
            self._caught = outer | {"": handler.expr, handler.target.text: handler.expr}
            recovers |= self.run(handler.body, _under(guards, "catch", handler.expr))
        self._caught = outer
        return passes or recovers, not recovers

    def _raised_types(self, raised: Expr) -> list[str]:
        if raised.text in self._caught:
            return [name.text for name in self._caught[raised.text].parts]
        if raised.kind == "new":
            return [raised.value]
        named = (
            raised.kind in ("call", "name", "attribute") and raised.value.lstrip("_")[:1].isupper()
        )
        return [raised.text.partition("(")[0].strip() if named and not raised.field else ""]

    def _evaluate(self, expr: Expr, guards: tuple[Guard, ...]) -> None:
        for part in _evaluated(expr):
            if part.kind in ("call", "new"):
                self.calls.append(Event(part, guards))
            elif part.kind == "other" and part.value in ("yield", "yield from"):
                value = part.parts[0] if part.parts else ABSENT
                self.yields.append(Event(value, guards, operator=part.value))


def _evaluated(expr: Expr) -> Iterator[Expr]:
    """Walk an expression, leaving out the bodies of lambdas."""
    pending = [expr]
    while pending:
        expr = pending.pop()
        if expr.parts and expr.kind != "lambda":
            pending += reversed(expr.parts)
        yield expr


def _is_caught(name: str, guards: tuple[Guard, ...]) -> bool:
    handled = {part.value for guard in guards if guard.kind == "try" for part in guard.expr.parts}
    name = simple(name)
    line = standard_lineage(name, "python") or standard_lineage(name, "java")
    return not handled.isdisjoint([*line, "Throwable"] if line else [name, *_CATCH_ALL])

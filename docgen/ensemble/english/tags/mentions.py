"""Each place where a body names one of its parameters."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Expr, Facts, Statement

_NAME = re.compile(r"(?<![\w$])(?<![^.]\.)[\w$]+")


class Mention(NamedTuple):
    """A parameter's name in a body, with what is around it."""

    holders: tuple[Expr, ...]  # the expressions that hold it, from the inside out
    place: int  # among the parts of the innermost
    statement: Statement
    outer: tuple[Statement, ...]  # the statements that hold that one, from the outside in
    is_target: bool  # it is on the left of an assignment

    @property
    def holder(self) -> Expr:
        """The expression that it is a part of, or `ABSENT` if it stands alone."""
        return self.holders[0] if self.holders else ABSENT

    @property
    def method(self) -> str:
        """The name of the method that is called on it, or ""."""
        return self.holder.value if self.holder.kind == "call" and not self.place else ""

    @property
    def call(self) -> Expr:
        """The call or the `new` that it is an argument of, or `ABSENT`."""
        holder = self.holders[1] if self.holder.kind == "keyword" else self.holder
        return holder if holder.kind in ("call", "new") and not self.method else ABSENT

    @property
    def is_certain(self) -> bool:
        """Whether no branch, loop or handler holds it."""
        plain = all(statement.kind in ("block", "try") for statement in self.outer)
        return plain and not any(h.kind in ("choice", "and", "or", "lambda") for h in self.holders)


def mentions_of(facts: Facts) -> dict[str, list[Mention]]:
    """Return the mentions of each parameter, but for those in nested definitions."""
    found: dict[str, list[Mention]] = defaultdict(list)
    names = {parameter.name for parameter in facts.parameters}

    def visit(body: Sequence[Statement], outer: tuple[Statement, ...]) -> None:
        for statement in body:
            for root in (statement.expr, statement.target):
                pending: list[tuple[Expr, tuple[Expr, ...], int]] = [(root, (), 0)]
                while pending:
                    expr, holders, place = pending.pop()
                    if expr.kind == "name" and expr.text in names:
                        is_target = root is statement.target
                        found[expr.text].append(
                            Mention(holders, place, statement, outer, is_target)
                        )
                    around = (expr, *holders) if expr.parts else ()
                    pending += [(part, around, i) for i, part in enumerate(expr.parts)][::-1]
            if statement.body:
                visit(statement.body, (*outer, statement))

    if names:
        visit(facts.body, ())
    return found


def counts_in(subject: Subject) -> Counter[str]:
    """Count how often the code names each parameter after declaring it, nested code included."""
    counts = Counter(_NAME.findall(subject.code))
    counts.subtract(parameter.name for parameter in subject.facts.parameters)
    for call in subject.facts.calls:  # `f(size=size)` names it once
        counts.subtract(p.value for p in call.expr.parts if p.kind == "keyword")
    return counts

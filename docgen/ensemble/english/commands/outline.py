"""A body as a row of steps, with the guards before them and the handlers around them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from docgen.ensemble.english.commands.calls import call_step
from docgen.ensemble.english.commands.effects import Effects, acts, holds
from docgen.ensemble.english.commands.loops import as_loop, loop_steps
from docgen.ensemble.english.commands.nouns import Nouns
from docgen.ensemble.english.commands.settings import assignment_step
from docgen.ensemble.english.commands.steps import MINOR, NOTABLE, SOMETIMES, Step, merged
from docgen.ensemble.english.syntax import presence, statements_in
from docgen.ensemble.english.wording import is_flag
from docgen.source.facts import ABSENT, Expr, Statement, negated


class Outline(NamedTuple):
    """What a body does."""

    steps: list[Step]  # in order; each is taken on every normal path, unless it has a condition
    exits: list[Expr]  # if one of these holds, the method does nothing
    handlers: tuple[Statement, ...]  # the `catch` arms around all the steps
    cleanup: list[Step]  # what a `finally` around them does
    core: list[Statement]  # where the steps come from


def outline(nouns: Nouns) -> Outline:
    """Take the guards and handlers off a method's body, and read the rest."""
    effects = Effects(nouns)
    reader = _Reader(nouns, effects)
    found = Outline([], [], (), [], [])
    body = nouns.subject.facts.body
    while rest := effects.significant(body):
        first, arms = rest[0], effects.arms(rest[0])
        test = arms[0].expr if len(arms) == 1 and not acts(arms[0].expr) else None
        if test and rest[1:] and effects.only_leaves(arms[0].body, "return"):
            found.exits.append(test)
            body = tuple(rest[1:])
        elif test and not rest[1:] and not effects.idles(arms[0].body):
            found.exits.append(negated(test))
            body = arms[0].body
        elif first.kind == "block" and not rest[1:]:
            body = first.body
        elif first.kind == "try" and not (
            rest[1 + first.cleanup :] or found.handlers or found.cleanup
        ):
            after = [statement for statement in rest[1:] if not _is_else(statement)]
            if len(after) < len(rest) - 1:
                break
            found = found._replace(handlers=_handlers(first), cleanup=reader.steps(after))
            body = first.body[0].body
        else:
            break
    # The guard tells of the flag that keeps the method from acting twice.
    rest = [s for s in rest if not (s.target in found.exits and s.expr.value == "true")] or rest
    handlers = found.handlers or _main_handlers(rest)
    steps = reader.steps(rest)
    cleanup = list(_without_dropped(steps + found.cleanup))[len(steps) :]
    return Outline(steps, found.exits, handlers, cleanup, rest)


def _main_handlers(core: list[Statement]) -> tuple[Statement, ...]:
    """Return the `catch` arms of a `try` beside which there are only plain assignments."""
    tries = [statement for statement in core if statement.kind == "try"]
    others = [statement for statement in core if statement.kind != "try"]
    plain = all(s.kind == "assign" and all(p.kind != "call" for p in s.expr.walk()) for s in others)
    return _handlers(tries[0]) if len(tries) == 1 and plain else ()


def _handlers(tried: Statement) -> tuple[Statement, ...]:
    """Return the `catch` arms, with the exceptions that a `with suppress(...)` names."""
    for part in tried.expr.walk():
        if (part.kind, part.value) == ("call", "suppress"):
            return (Statement("catch", Expr("collection", "", "tuple", part.parts[1:])),)
    return tried.body[1:]


def _is_else(statement: Statement) -> bool:
    return any(arm.expr.value == "nothing was raised" for arm in statement.body[:1])


class _Reader:
    def __init__(self, nouns: Nouns, effects: Effects) -> None:
        self._nouns, self._effects = nouns, effects
        self._changed: set[str] = set()  # the fields that the steps so far may have changed

    def steps(self, body: Sequence[Statement]) -> list[Step]:
        """Read statements. Nothing is said of those after one that may leave early."""
        found: list[Step] = []
        kept = [_as_choice(statement) for statement in self._effects.significant(body)]
        writes = Counter(s.target.text for s in statements_in(kept) if s.kind == "assign")
        for number, statement in enumerate(kept):
            if statement.operator in ("=", "+=", "-=") and writes[statement.target.text] > 1:
                found.append(Step(source=_names([statement])))  # its value does not last
            else:
                found += self._steps_of(statement) or [
                    Step(source=_names([statement]), kind="block")
                ]
            for inner in statements_in([statement]):
                changed = inner.expr.parts[:1] if inner.kind == "evaluate" else (inner.target,)
                self._changed.update(p.field for part in changed for p in part.walk() if p.field)
            if number + 1 < len(kept) and holds([statement], "return", "continue", "break"):
                found.append(Step(source=_names(kept[number + 1 :]), kind="block"))
                break
        return merged(list(_without_dropped(found)))

    def _steps_of(self, statement: Statement) -> list[Step]:
        statement = as_loop(statement)
        expr, nouns = statement.expr, self._nouns
        if statement.kind in ("evaluate", "return") and expr.kind == "call":
            return [call_step(expr, nouns)]
        if statement.kind == "assign" and statement.target.kind != "collection":
            step = assignment_step(statement, nouns)
            return [] if acts(expr) and step.weight == MINOR else [step]
        if statement.kind == "block":
            return [] if acts(expr) else self.steps(statement.body)
        if statement.kind == "branches":
            return self._conditional(statement)
        if statement.kind in ("for", "while"):
            return loop_steps(statement, nouns, self._effects, self.steps)
        if statement.kind == "try":
            handles = any(self._effects.significant(arm.body) for arm in statement.body[1:])
            return [] if handles else self.steps(statement.body[0].body)
        return []

    def _conditional(self, statement: Statement) -> list[Step]:
        arms = self._effects.arms(statement)
        two_ways = len(arms) == 2 and arms[1].expr is ABSENT
        if not (len(arms) == 1 or two_ways) or holds(arms, "raise") or acts(test := arms[0].expr):
            return []
        if holds(arms, "return", "continue", "break") or not test.text:  # the `else` of a loop
            return []
        stale = any(part.field in self._changed for part in test.walk())
        when = "" if stale else self._nouns.when(test)
        steps, *others = (self.steps(arm.body) for arm in arms)
        plain = [s for s in steps if s.verb and not s.when and "," not in s.rest]
        tested, present = presence(test)
        name = self._nouns.thing(tested) if tested and present and not two_ways else ""
        walks = [(s.kind, s.expr) for s in arms[0].body] == [("for", tested)]
        if name and (walks or (plain == steps and all(name in (s.place, s.thing) for s in steps))):
            return steps  # that there must be one goes without saying
        rest = Step(source=_names([statement]), kind="block")
        if not when:
            notable = [
                s
                for s in plain
                if s.weight == NOTABLE and s.verb not in ("mark", "exit") and not two_ways
            ]
            return [step._replace(when=SOMETIMES) for step in notable[:1]] + [rest]
        if not plain:
            return []
        told = max(plain, key=lambda step: step.weight)._replace(when=f"if {when}")
        option = self._nouns.parameters.get(tested.text) if tested else None
        if option and is_flag(option) and told.weight > MINOR:  # the caller chooses this step
            told = told._replace(weight=NOTABLE)
        whole = len(steps) == 1 and not two_ways
        if two_ways and len(steps) == len(others[0]) == 1:
            other = others[0][0]
            if other.verb and not other.when and other.said() != steps[0].said():
                return [told._replace(otherwise=other, source=f"{told.source} {other.source}")]
        return [told] if whole else [told, rest]


def _as_choice(statement: Statement) -> Statement:
    """Rewrite an `if` whose two arms each assign to the same place as one assignment."""
    arms = statement.body if statement.kind == "branches" else ()
    if (
        [len(arm.body) for arm in arms] != [1, 1]
        or arms[0].kind != "if"
        or arms[1].expr is not ABSENT
    ):
        return statement
    first, second = (arm.body[0] for arm in arms)
    if not first.operator == second.operator == "=" or first.target != second.target:
        return statement
    return first._replace(expr=Expr("choice", "", "", (arms[0].expr, first.expr, second.expr)))


def _without_dropped(steps: list[Step]) -> Iterator[Step]:
    """Leave out the `x = null` that follows `x.close()`."""
    used: set[str] = set()
    for step in steps:
        if not (step.verb == "clear" and step.thing in used):
            yield step
        if step.verb not in ("", "set", "copy"):
            used.add(step.thing)


def _names(body: Sequence[Statement]) -> str:
    return " ".join(
        part.value[:40]
        for s in statements_in(body)
        for part in (s.expr, *s.expr.parts[:1], s.target)
        if part.value != "self"
    )

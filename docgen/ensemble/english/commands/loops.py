"""A loop over a collection, as a step that is taken for each item."""

import re
from collections.abc import Callable, Sequence

from docgen.ensemble.english.commands.effects import Effects, holds
from docgen.ensemble.english.commands.nouns import Nouns
from docgen.ensemble.english.commands.steps import NOTABLE, Step
from docgen.ensemble.english.syntax import presence
from docgen.source.facts import ABSENT, Expr, Statement

_Reader = Callable[[Sequence[Statement]], list[Step]]


def loop_steps(loop: Statement, nouns: Nouns, effects: Effects, read: _Reader) -> list[Step]:
    """Put a loop into words; `read` gives the steps of its body."""
    source, names, body = _iteration(loop, nouns)
    if source is ABSENT or nouns.items or holds(loop.body, "return", "break"):
        return []
    body = effects.significant(body)
    each = nouns.each(source, loop.target)
    arms = effects.arms(body[0]) if body else []
    if each and len(arms) == 1:
        skips = effects.only_leaves(arms[0].body, "continue")
        if skips or not body[1:]:
            each = _filtered(each, arms[0].expr, not skips, names[0], nouns)
            body = body[1:] if skips else list(arms[0].body)
    if not each:
        return []
    nouns.items = dict.fromkeys(names, each)
    steps = _for_each(read(body), each)
    nouns.items = {}
    return [step._replace(source=f"{step.source} {source.value}") for step in steps]


def as_loop(statement: Statement) -> Statement:
    """Rewrite `items.forEach(...)`, with a method reference or a plain lambda, as a loop."""
    call = statement.expr
    if (statement.kind, call.value, len(call.parts)) != ("evaluate", "forEach", 2):
        return statement
    source, action = call.parts
    if named := re.fullmatch(r"[A-Z]\w+::(\w+)", action.text):
        # It could be static, but hardly with a name such as "close".
        item = Expr("name", "item", "item")
        done = Expr("call", f"item.{named[1]}()", named[1], (item,)) if named[1].islower() else None
    else:
        named = re.match(r"\(?(\w+)\)? ?->", action.text)
        item = Expr("name", named[1], named[1]) if named else ABSENT
        done = action.parts[0] if named and action.parts else None
    return Statement("for", source, (Statement("evaluate", done),), item) if done else statement


def _filtered(each: str, test: Expr, wanted: bool, item: str, nouns: Nouns) -> str:
    """Narrow "each stream" to "each stream that is open"."""
    if each.startswith("each of") or " in " in each:
        return ""
    tested, present = presence(test)
    if tested and tested.text == item and test.kind == "compare" and present == wanted:
        return f"{each} that is not {nouns.phrases.conditions.null}"
    which = nouns.when(test, holds=wanted, it=item)
    if re.search(r".\bit(?:s|\b)", which):
        return ""
    if which.startswith("its "):
        return f"{each} whose {which[4:]}"
    return f"{each} that {which[3:]}" if which.startswith("it ") else ""


def _for_each(steps: list[Step], each: str) -> list[Step]:
    if [step.kind for step in steps] == ["namesake"] and steps[0].place == each:
        return [
            steps[0]._replace(
                verb="do", thing="the same", rest=f"for {each}", weight=NOTABLE, kind="likewise"
            )
        ]
    if not 0 < len(steps) <= 2 or not all(step.verb and not step.when for step in steps):
        return []
    mentions = steps[0].said().count(each)
    if len(steps) == 2:
        if mentions != 1 or not steps[0].thing == steps[1].thing == each:
            return []
        steps = [steps[0], steps[1]._replace(thing="it")]
    elif mentions > 1:
        return []
    elif not mentions:
        steps = [steps[0]._replace(rest=f"{steps[0].rest} for {each}".strip())]
    return [step._replace(kind="call" if step.kind == "call" else "each") for step in steps]


def _iteration(loop: Statement, nouns: Nouns) -> tuple[Expr, list[str], Sequence[Statement]]:
    """Return what a loop goes through, the ways in which it names the item, and its real body."""
    source, target, body = loop.expr, loop.target, loop.body
    if loop.kind == "for":
        pairs = source.kind == "call" and len(target.parts) == 2 and len(source.parts) < 3
        if pairs and source.value in ("items", "enumerate"):
            return source.parts[-1], [target.parts[1].text], body
        return source if target.kind == "name" else ABSENT, [target.text], body
    if source.value == "hasNext" and source.parts and body:
        made, taken = nouns.resolved(source.parts[0]), f"{source.parts[0].text}.next()"
        once = nouns.subject.code.count(taken) == 1 and body[0].expr.text == taken
        return (
            made.parts[0] if made.value == "iterator" and made.parts and once else ABSENT,
            [taken],
            body,
        )
    if source.kind != "compare" or source.value != "<" or not body:
        return ABSENT, [], body
    index, size = source.parts[0], nouns.resolved(source.parts[1])
    changes = {
        (e.operator, e.expr.text) for e in nouns.subject.facts.assignments if e.target == index
    }
    counts = body[-1].target == index and changes == {("=", "0"), ("+=", "1")}
    if not counts or size.value not in ("length", "size") or len(size.parts) != 1 or size.field:
        return ABSENT, [], body
    whole = size.parts[0]
    return whole, [f"{whole.text}[{index.text}]", f"{whole.text}.get({index.text})"], body[:-1]

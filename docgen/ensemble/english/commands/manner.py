"""What runs through a whole body: recursion, where it writes, which argument it changes."""

import re
from collections.abc import Callable, Iterator

from docgen.comments.words import stems
from docgen.ensemble.english.bodies import Reading
from docgen.ensemble.english.commands.effects import acts, holds, made_on_demand
from docgen.ensemble.english.commands.guards import with_it
from docgen.ensemble.english.commands.nouns import Nouns, statements_in
from docgen.ensemble.english.commands.outline import Outline
from docgen.ensemble.english.commands.output import is_logging, output_step
from docgen.ensemble.english.phrases import arguments_of
from docgen.ensemble.english.wording import is_plural, listed
from docgen.source.facts import ABSENT, Statement

_SHOWS = ("print", "dump", "show", "display", "list", "write", "report", "output", "emit", "save")
_CHANGES = ("set", "add", "append", "write", "put", "copy", "update", "register", "remove")
_RESHAPES = """
    clean convert expand filter fix merge normalize reverse rewrite shuffle sort strip
    transform trim
""".split()
_REPORTS = re.compile(
    r"_?(?:error|(?:add|report|emit)\w*[eE]rror|[a-z]+(?<!is)(?<!get)(?<!has)Error)"
)
_WAITS = ("wait", "await", "awaitUninterruptibly", "sleep")
_TOOLS = ("builder", "writer", "context")  # to change one of these is only to use it
_MUTATES = re.compile(r"(?:set[A-Z_].*|add|addAll|append|extend|update|put|putAll|remove|insert)$")


def manner(nouns: Nouns, body: Outline, head: str) -> Iterator[Reading]:
    """Yield the reading of the name with something that runs through the whole body."""
    for variant, ending in _ENDINGS:
        if said := ending(nouns, body, head):
            yield variant, head + said


def _parts(_: Nouns, body: Outline, head: str) -> str:
    """Name the first things of a row of calls that have the method's own verb."""
    verb, whole = head.split()[0], head.partition(" ")[2]
    same = [s for s in body.steps if (s.verb, s.kind, s.rest, s.when) == (verb, "named", "", "")]
    things = [re.sub(rf"^{re.escape(whole)} |^(?:the|an?) ", "", step.thing) for step in same]
    things = [thing for thing in dict.fromkeys(things) if not stems(thing) <= stems(head)]
    plain = not any(" and " in thing or "`" in thing for thing in things)
    most = things[1:] and len(same) * 2 >= len(body.steps)
    return f", including the {listed(things[:3])}" if plain and most else ""


def _loop(nouns: Nouns, body: Outline, head: str) -> str:
    """Say what a loop that is the whole body goes through, or what ends it."""
    kinds = [statement.kind for statement in body.core]
    if kinds not in (["for"], ["while"]) or holds(body.core, "return", "break"):
        return ""
    source = body.core[0].expr
    if kinds == ["while"]:
        end = _end_of(body.core[0], nouns)
        return end and f", continuing until {with_it(end, head)}"
    whole = nouns.collection(source)
    own = is_plural(whole) and re.fullmatch(r"the (?!given)[\w ]+", whole)
    is_news = own and stems(whole.split()[-1]).isdisjoint(stems(head))
    return f", going through {whole}" if is_news else ""


def _waiting(nouns: Nouns, body: Outline, head: str) -> str:
    """Say what a loop around a `wait` or a `sleep` waits for."""
    inner = [s for outer in body.core for s in (outer.body if outer.kind == "block" else [outer])]
    if holds(inner, "return", "break"):
        return ""
    for loop in (statement for statement in inner if statement.kind == "while"):
        waits = [s.expr.value in _WAITS for s in statements_in(loop.body) if s.kind == "evaluate"]
        if waits and all(waits) and (end := _end_of(loop, nouns)):
            verb = "blocking" if head.startswith(("wait", "await")) else "waiting"
            return f", {verb} until {with_it(end, head)}"
    return ""


def _end_of(loop: Statement, nouns: Nouns) -> str:
    local = any(part.kind == "name" and nouns.is_local(part.text) for part in loop.expr.walk())
    return "" if local or acts(loop.expr) else nouns.when(loop.expr, holds=False)


def _reporting(nouns: Nouns, _: Outline, head: str) -> str:
    """Say that a check reports what it finds, and does not raise it."""
    facts = nouns.subject.facts
    calls = [e for e in facts.calls if e.expr.kind == "call" and not is_logging(e.expr)]
    reports = [e for e in calls if _REPORTS.fullmatch(e.expr.value)]
    if not head.startswith(("check", "validate", "verify")) or facts.raises or not reports:
        return ""
    if not all(any(guard.kind != "try" for guard in event.guards) for event in reports):
        return ""
    places = {
        "" if nouns.is_own(e.expr.parts[0]) else nouns.thing(e.expr.parts[0]) for e in reports
    }
    place = places.pop() if len(places) == 1 else ""
    return (
        f", reporting errors to {place}" if place.startswith("the ") else ", reporting any errors"
    )


def _on_demand(nouns: Nouns, body: Outline, _: str) -> str:
    made = next(filter(None, map(made_on_demand, nouns.subject.facts.body)), None)
    name = nouns.thing(made) if made and len(body.steps) == 1 else ""
    name = re.sub(r"^the (.+[^s]s)$", r"the collection of \1", name)
    return f", creating {name} on first use" if name.startswith("the ") else ""


def _dispatch(nouns: Nouns, body: Outline, head: str) -> str:
    """Name what picks one of several branches that are the whole body."""
    arms = body.core[0].body if [s.kind for s in body.core] == ["branches"] else ()
    tests = [arm.expr for arm in arms if arm.expr is not ABSENT]
    if len(tests) < 2 or head.startswith(("assert", "check")):
        return ""
    if arms[0].kind == "case":
        name = nouns.thing(body.core[0].expr)
        return name and f", depending on {name}"
    tested = {test.parts[0] if test.value == "instanceof" else ABSENT for test in tests}
    name = nouns.thing(tested.pop()) if len(tested) == 1 else ""
    its = name and name.split()[-1] == head.split()[-1]
    return ", depending on its type" if its else name and f", depending on the type of {name}"


def _recursion(nouns: Nouns, _body: Outline, _: str) -> str:
    subject = nouns.subject
    for loop in statements_in(subject.facts.body):
        if loop.kind != "for" or loop.target.kind != "name":
            continue
        for call in (s.expr for s in loop.body if s.expr.value == subject.simple_name):
            if call.kind != "call" or len(call.parts) - 1 != len(nouns.parameters):
                continue
            receiver = call.parts[0]
            own = nouns.is_own(receiver) or (receiver is ABSENT and subject.kind == "function")
            part = nouns.resolved(loop.expr).kind != "name"  # else it may be an overload
            if own and loop.target in call.parts[1:] and (part or nouns.python):
                each = nouns.each(loop.expr)
                return f", recursing into {each}" if each else ", working recursively"
    return ""


def _destination(nouns: Nouns, _: Outline, head: str) -> str:
    """Name the one place to which the method writes, if it does so on every path."""
    calls = [e for e in nouns.subject.facts.calls if e.expr.kind == "call"]
    writes = [(e, step) for e in calls if (step := output_step(e.expr, nouns)) and step.place]
    places = {step.place for _, step in writes}
    sure = any(all(guard.kind == "loop" for guard in e.conditions) for e, _ in writes)
    if len(places) != 1 or not sure or (place := places.pop()).split()[-1] == head.split()[-1]:
        return ""
    if head.split()[0] in _SHOWS and not re.search(r" (?:to|in|into|on) ", head):
        return f" {'on' if head.startswith(('show', 'display', 'list')) else 'to'} {place}"
    return f", writing to {place}" if re.search(r"^the .*\bfile\b", place) else ""


def _further_arguments(nouns: Nouns, body: Outline, _: str) -> str:
    """Name the fields and new objects that an overload adds to its own arguments."""
    if [step.kind for step in body.steps] != ["namesake"] or nouns.python:
        return ""
    name = nouns.subject.simple_name
    calls = [e.expr for e in nouns.subject.facts.calls if e.expr.value == name]
    added = [part for part in arguments_of(calls[0]) if part.text not in nouns.parameters]
    if len(calls[0].parts) - 1 - len(added) != len(nouns.parameters) or not 0 < len(added) < 3:
        return ""
    said = [nouns.value(part) for part in added]
    telling = all(text.startswith(("the ", "a new")) or text[1:3].isupper() for text in said)
    return (
        f", using {listed(said)}" if telling and all(part.kind != "call" for part in added) else ""
    )


def _changed_argument(nouns: Nouns, _: Outline, head: str) -> str:
    """Name the one argument that the method changes, if it changes nothing of its own."""
    facts = nouns.subject.facts
    changed = [
        e.target.parts[0] for e in facts.assignments if e.target.kind in ("attribute", "index")
    ]
    changed += [
        e.expr.parts[0]
        for e in facts.calls
        if e.expr.kind == "call" and _MUTATES.match(e.expr.value)
    ]
    roots = {nouns.root(expr) for expr in changed}
    given = [name for name, parameter in nouns.parameters.items() if parameter.kind != "keywords"]
    arguments = [root for root in roots if root.kind == "name" and root.text in given]
    if (
        len(arguments) != 1
        or arguments[0] not in changed
        or any(root.field or root.value == "self" for root in roots)
    ):
        return ""
    name = nouns.thing(arguments[0])
    if not name.startswith("the") or name.endswith(_TOOLS) or head.startswith(_CHANGES):
        return ""
    if name.split()[-1] != head.split()[-1]:
        return f", modifying {name}"
    return " in place" * (head.split()[0] in _RESHAPES)


_ENDINGS: tuple[tuple[str, Callable[[Nouns, Outline, str], str]], ...] = (
    ("throughout", _waiting),
    ("throughout", _recursion),
    ("throughout", _destination),
    ("overload", _further_arguments),
    ("throughout", _reporting),
    ("throughout", _dispatch),
    ("in place", _changed_argument),
    ("throughout", _parts),
    ("throughout", _loop),
    ("throughout", _on_demand),
)

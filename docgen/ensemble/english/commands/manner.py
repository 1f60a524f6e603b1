"""What runs through a whole body: recursion, where it writes, which argument it changes."""

import re
from collections.abc import Callable, Iterator

from docgen.ensemble.english.commands.nouns import Nouns
from docgen.ensemble.english.commands.outline import Outline
from docgen.ensemble.english.commands.output import is_logging, output_step
from docgen.ensemble.english.commands.particulars import default, stored
from docgen.ensemble.english.readings import Reading
from docgen.ensemble.english.syntax import statements_in
from docgen.source.facts import ABSENT

_SHOWS = ("print", "dump", "show", "display", "list", "write", "report", "output", "emit", "save")
_CHANGES = ("set", "add", "append", "write", "put", "copy", "update", "register", "remove")
_FILLS = ("collect", "decode", "gather", "load", "merge", "parse", "read")
_RESHAPES = """
    clean convert expand filter fix merge normalize reverse rewrite shuffle sort strip
    transform trim
""".split()
_REPORTS = re.compile(
    r"_?(?:error|fail|(?:add|report|emit)\w*[eE]rror|[a-z]+(?<!is)(?<!get)(?<!has)Error)"
)
_TOOLS = ("builder", "writer", "context")  # to change one of these is only to use it
_MUTATES = re.compile(r"(?:set[A-Z_].*|add|addAll|append|extend|update|put|putAll|remove|insert)$")


def manner(nouns: Nouns, body: Outline, head: str) -> Iterator[Reading]:
    """Yield the reading of the name with something that runs through the whole body."""
    for variant, ending in _ENDINGS:
        if said := ending(nouns, body, head):
            yield variant, head + said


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
    is_named = place.startswith("the ") and not place.endswith("errors")
    return f", reporting errors to {place}" if is_named else ", reporting any errors"


def _dispatch(nouns: Nouns, body: Outline, head: str) -> str:
    """Name what picks one of several branches that are the whole body."""
    arms = body.core[0].body if [s.kind for s in body.core] == ["branches"] else ()
    tests = [arm.expr for arm in arms if arm.expr is not ABSENT]
    if len(tests) < 2 or head.startswith(("assert", "check")):
        return ""
    if arms[0].kind == "case":
        name = nouns.thing(body.core[0].expr)
        return f", depending on {name}" if name and name.split()[-1] not in head.split() else ""
    tested = {test.parts[0] if test.value == "instanceof" else ABSENT for test in tests}
    name = nouns.thing(tested.pop()) if len(tested) == 1 else ""
    its = name and name.split()[-1] == head.split()[-1]
    return ", depending on its type" if its else name and f", depending on the type of {name}"


def _recursion(nouns: Nouns, _body: Outline, _: str) -> str:
    subject = nouns.subject
    for loop in statements_in(subject.facts.body):
        if loop.kind != "for" or loop.target.kind != "name":
            continue
        for call in (
            s.expr for s in statements_in(loop.body) if s.expr.value == subject.simple_name
        ):
            is_itself = nouns.python or len(call.parts) - 1 == len(nouns.parameters)
            if call.kind != "call" or not is_itself:
                continue
            receiver = call.parts[0]
            own = nouns.is_own(receiver) or (receiver is ABSENT and subject.kind == "function")
            part = nouns.resolved(loop.expr).kind != "name"  # else it may be an overload
            if own and loop.target in call.parts[1:] and (part or nouns.python):
                each = nouns.each(loop.expr) * any(s.expr is call for s in loop.body)
                return (
                    f", recursing into {each}"
                    if each and " in " not in each
                    else ", working recursively"
                )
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
        fills = head.startswith(_FILLS) and not re.search(r" (?:to|in|into|with) ", head)
        return f" into {name}" if fills else f", updating {name}"
    return " in place" * (head.split()[0] in _RESHAPES)


_ENDINGS: tuple[tuple[str, Callable[[Nouns, Outline, str], str]], ...] = (
    ("throughout", _recursion),
    ("throughout", _destination),
    ("throughout", _reporting),
    ("throughout", _dispatch),
    ("default argument", default),
    ("stored", stored),
    ("in place", _changed_argument),
)

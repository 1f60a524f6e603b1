"""What a method can raise, itself or through what it calls."""

import re
from typing import NamedTuple

from docgen.patterns import late
from docgen.source.exceptions import simple, standard_lineage
from docgen.source.facts import ABSENT, Event, Expr, Facts
from docgen.source.records import Method
from docgen.stale.body import Body
from docgen.stale.pairing import Placed
from docgen.stale.project import Project

_MOST_CALLEES = 40
_MOST_NAMESAKES = 200  # in one file; among more, a call is taken to stay in its class
_HARMLESS = late(
    r"""len|str|repr|bool|abs|round|list|dict|set|tuple|sorted|min|max|sum|any|all|range|zip
    |enumerate|type|hasattr|callable|append|extend|add|put|get|getOrDefault|setdefault|items|keys
    |values|join|format|[lr]?strip|trim|lower|upper|to(?:Lower|Upper)Case|split|starts[wW]ith
    |ends[wW]ith|size|length|isEmpty|isBlank|equals|contains(?:Key)?|toString|copy|clear|discard
    |empty\w*|of(?:Nullable)?|orElse|(?:Array|Linked)List|Hash(?:Map|Set)|StringBuilder""",
    re.VERBOSE,
)
_CHECKS = {  # each raises this and nothing else
    "requireNonNull": "NullPointerException",
    "checkNotNull": "NullPointerException",
    "checkArgument": "IllegalArgumentException",
    "checkState": "IllegalStateException",
}
# The calls that are known to raise an exception, and the operations that do.
_SOURCES = {
    "ValueError": "int|float|index|remove|sqrt|log|strptime|fromisoformat|loads?|min|max|decode",
    "KeyError": r"\[\]|pop|popitem|remove",
    "IndexError": r"\[\]|pop|popleft|choice",
    "LookupError": r"\[\]|pop",
    "ZeroDivisionError": "/|//|%|divmod",
    "AttributeError": "getattr",
    "StopIteration": "next",
    "OSError": r"open|read\w*|write\w*|stat|remove|unlink|listdir|mkdir|makedirs|connect",
    "NullPointerException": r"\w*N(?:on|ot)Null|\.",
    "IllegalArgumentException": r"isTrue|valueOf|parse\w+|not(?:Empty|Blank)",
    "NumberFormatException": r"valueOf|parse\w+|Big(?:Decimal|Integer)",
    "IllegalStateException": "validState",
    "IndexOutOfBoundsException": r"\[\]|get|set|remove|charAt|substring|subList|check\w*Index\w*",
    "ArithmeticException": r"/|%|divide|\w+Exact",
    "NoSuchElementException": r"next|orElseThrow|element|pop|(?:get|remove)(?:First|Last)?",
}


class Reach(NamedTuple):
    """The exceptions that show in a method, and in the methods of its file that it calls."""

    own: frozenset[str]  # raised or declared by the method itself
    types: frozenset[str]  # those, and its callees'
    calls: tuple[Expr, ...]  # whose code is not in the file
    unknown: bool  # something is raised whose type does not show


def reach(item: Placed, body: Body) -> Reach:
    """Follow a method's calls within its file."""
    own = _named(body.facts)
    types, calls, seen = set(own), [], {item.definition.start}
    unknown = False
    pending: list[tuple[Body, frozenset[str]]] = [(body, frozenset())]
    for current, handled in pending:
        unknown |= any(not raised.type for raised in current.facts.raises)
        for event in current.calls:
            callees = _callees(item, event.expr)
            if not callees and event.expr.value in _CHECKS:
                types.add(_CHECKS[event.expr.value])
                continue
            if not callees or max(len(seen), len(callees)) > _MOST_CALLEES:
                calls.append(event.expr)
                continue
            caught = handled | _handled(event)
            for callee in callees:
                if callee.start not in seen and (facts := item.file.facts(callee)):
                    seen.add(callee.start)
                    calls += [event.expr] * _may_be_another(item, callee, facts)
                    types |= {name for name in _named(facts) if not _catches(caught, name, body)}
                    pending.append((Body(facts, body.language), caught))
    return Reach(own, frozenset(types), tuple(calls), unknown)


def _may_be_another(caller: Placed, callee: Method, facts: Facts) -> bool:
    """Tell whether a call may reach a subclass's method, or an inherited one of the same name."""
    foreign = callee.owner != caller.definition.name.rpartition(".")[0]
    return callee.kind == "method" and (facts.placeholder or foreign)


def _named(facts: Facts) -> frozenset[str]:
    raised = () if facts.placeholder else (found.type for found in facts.raises)
    return frozenset(simple(name) for name in (*raised, *facts.declared_throws) if name)


def _handled(event: Event) -> frozenset[str]:
    return frozenset(p.value for g in event.guards if g.kind == "try" for p in g.expr.parts)


def _catches(handled: frozenset[str], name: str, body: Body) -> bool:
    return not handled.isdisjoint(standard_lineage(name, body.language) or [name, "Exception"])


def _callees(item: Placed, call: Expr) -> list[Method]:
    file, name = item.file, simple(call.value)
    owner = item.definition.name.rpartition(".")[0]
    if name == "this":
        name = simple(owner)
    elif call.kind == "call" and call.parts[0] is not ABSENT:
        receiver = call.parts[0].value
        if receiver not in ("self", "cls") and receiver not in file.classes:
            module = file.language == "python" and receiver in file.imported
            return file.member("", name) if module else []
    if file.language == "python":
        return file.member(name, "__init__") or file.methods.get(name, [])
    if len(found := file.methods.get(name, [])) > _MOST_NAMESAKES:
        return file.member(owner, name)[: _MOST_CALLEES + 1]
    found = [method for method in found if method != item.definition]
    count = len(call.parts) - (call.kind == "call")
    return [method for method in found if len(method.overload) == count] or found


def raised_elsewhere(name: str, calls: tuple[Expr, ...], project: Project, language: str) -> bool:
    """Tell whether the project has a method of a called name that raises or lists an exception."""
    called = {simple(call.value) for call in calls if not _HARMLESS.fullmatch(call.value)} - {""}
    if not called:
        return False
    opening = r"def " if language == "python" else r"(?:public|protected|static) [^=;(\n]*\b"
    defines = re.compile(rf"{opening}(?:{'|'.join(map(re.escape, called))})\(".encode())
    for file in project.search([name], language, defines.search):
        for method in (found for callee in called for found in file.methods.get(callee, ())):
            start = min(method.start, method.doc.start if method.doc else method.start)
            if name in file.source.text.slice(start, method.end):
                return True
    return False


def may_raise(name: str, body: Body, calls: tuple[Expr, ...], called_before: set[str]) -> bool:
    """Tell whether code may raise an exception that it does not name.

    A call that is new could raise anything, since a check may have moved into it. One that was
    there before counts only if it is known for this exception, or takes the place of the method.
    """
    if any(c.value not in called_before and not _HARMLESS.fullmatch(c.value) for c in calls):
        return True
    if any(call.value == "super" or call.text.startswith("super") for call in calls):
        return True
    operations = {call.value for call in calls}
    for site in body.sites:
        kind, parts = site.expr.kind, site.expr.parts
        if kind in ("index", "binary"):
            operations.add("[]" if kind == "index" else site.expr.value)
        elif kind in ("call", "new", "attribute") and any(p.text in body.parameters for p in parts):
            operations.add(".")
    operations.update("[]" for event in body.facts.assignments if event.operator == "del")
    line = [n for n in standard_lineage(name, body.language) if n in _SOURCES]
    return bool(line) and any(re.fullmatch(_SOURCES[line[0]], done) for done in operations)


def can_come_unnamed(name: str, body: Body) -> tuple[bool, bool]:
    """Tell whether an exception can come from an operation known for it, and from any at all."""
    facts, known, unknown = body.facts, False, False
    line = [n for n in standard_lineage(name, body.language) if n in _SOURCES]
    tests = (Event(test, ()) for test in (*facts.tests, *facts.loops))
    for event in (*facts.returns, *facts.yields, *facts.assignments, *body.calls, *tests):
        if _catches(_handled(event), name, body):
            continue
        for part in event.expr.walk():
            done = {"index": "[]", "binary": part.value, "call": part.value}.get(part.kind, "")
            known |= bool(line and done and re.fullmatch(_SOURCES[line[0]], done))
            unknown |= part.kind in ("call", "new") and not _HARMLESS.fullmatch(part.value)
    return known, known or unknown

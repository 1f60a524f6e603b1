"""Expressions with their locals replaced by what those hold.

The result may have these kinds, beside those of the facts:

| kind | value | parts |
| --- | --- | --- |
| item | "", or `key`, `value`, `index`, `part` or `iterator` | what is looped over |
| touched | | what a local held before it was changed in place |
| previous | | a field, as it was before the method set it |
| caught | | the exceptions, as a condition: that one of them was raised |
| case | | what a switch is about, as a condition: that some label matched |

A value that came from a local has that local's name as its text, and one that holds such a value
has "…", so that neither is ever quoted as if it were source.
"""

import re
from collections.abc import Mapping
from itertools import islice

from docgen.ensemble.english.syntax import empty_kind, uncast
from docgen.source.facts import ABSENT, Expr

Locals = Mapping[str, Expr]

UNKNOWN = Expr("other", "…", "unknown")
OWNER = "the class"  # the key among the locals of the class that `cls(...)` makes
MANY = "yield from"  # the name of the call that stands for all the items of its argument
NULL = Expr("null", "None")

_LARGEST = 60  # nodes in what a local holds, or `a = a + a` would double at every line
_LEAVES = ("name", "number", "string", "bool", "null", "item", "lambda")
_LAMBDA = re.compile(r"\(?(?:\w+ )?(\w+)\)? ?->|lambda (\w+):")
_COLLECTED = re.compile(r"to(?:Unmodifiable)?(List|Set|Array)\(")
_LOOKUPS = ("get", "charAt", "elementAt")
_QUANTIFIERS = {"anyMatch": "any", "allMatch": "all"}


def unknown(name: str) -> Expr:
    """Return the value of a local of which only the name is known."""
    return UNKNOWN._replace(text=name)


def call(name: str, *arguments: Expr) -> Expr:
    """Make a call of one of Python's built-in functions, which also stand in for Java's forms."""
    return Expr("call", "…", name, (ABSENT, *arguments))


def labelled(name: str, value: Expr) -> Expr:
    """Return a value as a local holds it."""
    if not _is_small(value):
        return unknown(name)
    is_path = value.kind == "attribute" and (value.field or value.text[:1].isupper())
    keeps = value.kind in _LEAVES or is_path or empty_kind(value) or value.value == "class_literal"
    return value if keeps else value._replace(text=name)


def _is_small(value: Expr) -> bool:
    return not next(islice(value.walk(), _LARGEST, None), None)


def _bounded(value: Expr) -> Expr:
    return value if _is_small(value) else UNKNOWN


def label(value: Expr) -> str:
    """Return the name of the local that held a value, or ""."""
    plain = value.kind in _LEAVES or value.field
    return value.text if value.text.isidentifier() and not plain else ""


def origin(value: Expr) -> Expr:
    """Return what a value was before it was changed in place."""
    return value.parts[0] if value.kind == "touched" else value


def same(first: Expr, second: Expr) -> bool:
    """Tell whether two expressions are alike, through whatever locals they came."""
    if (first.kind, first.value, len(first.parts)) != (
        second.kind,
        second.value,
        len(second.parts),
    ):
        return False
    if first.kind == "other" and not first.parts:
        return first.text == second.text
    return all(map(same, first.parts, second.parts))


def mentions(whole: Expr, part: Expr) -> bool:
    """Tell whether one expression occurs in another."""
    return any(same(one, part) for one in whole.walk())


def outdated(value: Expr, field: Expr) -> Expr:
    """Mark each use of a field in a value that was worked out before the field was set."""
    if same(value, field):
        return Expr("previous", "…", parts=(value,))
    if value.kind in ("previous", "item") or not value.parts:
        return value
    return value._replace(parts=tuple(outdated(part, field) for part in value.parts))


def items(variable: str, source: Expr) -> dict[str, Expr]:
    """Bind the variables of a loop, written as in `key, value`."""
    names = re.findall(r"\w+", variable)
    source = _bounded(source)
    called = source.value if source.kind == "call" else ""
    if len(names) == 1:
        return {names[0]: Expr("item", names[0], "", (source,))}
    if len(names) == 2 and called == "enumerate" and len(source.parts) == 2:
        return {names[0]: Expr("item", names[0], "index", (source,))} | {
            names[1]: Expr("item", names[1], "", (source,))
        }
    if len(names) == 2 and called == "items":
        roles = zip(names, ("key", "value"), strict=True)
        return {name: Expr("item", name, role, (source,)) for name, role in roles}
    return {name: Expr("item", name, "part", (source,)) for name in names}


def followed(expr: Expr, held: Locals) -> Expr:
    """Put what the locals hold in their place."""
    expr = uncast(expr)
    if expr.kind == "name":
        return held.get(expr.value, expr)
    if not expr.parts or expr.kind == "lambda" or expr.value == "class_literal":
        return expr
    if expr.kind == "comprehension":
        return _comprehension(expr, held)
    if expr.kind == "other" and expr.value.endswith(("_comprehension", "generator_expression")):
        return UNKNOWN
    if expr.kind == "other" and expr.value in ("named_expression", "assignment_expression"):
        return followed(expr.parts[-1], held)
    if expr.kind == "call" and (stream := _stream(expr, held)):
        return stream
    parts = tuple(followed(part, held) for part in expr.parts)
    if expr.kind == "call" and parts[0] is ABSENT and expr.value in held and expr.value != "self":
        return Expr("call", "…", "", (held[expr.value], *parts[1:]))
    if _makes_its_own(expr) and held[OWNER].text[:1].isupper():
        return Expr("call", "…", held[OWNER].text, (ABSENT, *parts[1:]))
    if expr.kind == "call" and expr.value == "dict" and _makes_pairs(parts[-1]) and not parts[2:]:
        pair, *rest = parts[1].parts
        return Expr("comprehension", "…", "dict", (Expr("other", "…", "pair", pair.parts), *rest))
    if item := _current(expr, parts):
        return item
    if all(new is old for new, old in zip(parts, expr.parts, strict=True)):
        return expr
    return expr._replace(text="…", parts=parts)


def _makes_its_own(expr: Expr) -> bool:
    """Tell `cls(...)`, `self.__class__(...)` and `type(self)(...)`."""
    callee = f"{expr.parts[0].text}.{expr.value}" if expr.kind == "call" else ""
    is_class = callee == ".self" and expr.text.startswith("cls(")
    return is_class or callee in ("self.__class__", "type(self).")


def _makes_pairs(values: Expr) -> bool:
    element = values.parts[0] if values.kind == "comprehension" else ABSENT
    return element.kind == "collection" and len(element.parts) == 2


def _current(expr: Expr, parts: tuple[Expr, ...]) -> Expr | None:
    """Read `items[i]`, `items.get(i)` and `iterator.next()` in a loop over the items."""
    cursor = parts[-1]
    if cursor.kind != "item":
        return None
    looks_up = len(parts) == 2 and (expr.kind == "index" or expr.value in _LOOKUPS)
    by_index = cursor.value == "index" and looks_up and same(parts[0], cursor.parts[0])
    is_next = cursor.value == "iterator" and expr.value == "next"
    return Expr("item", "", "", cursor.parts) if by_index or is_next else None


def _comprehension(expr: Expr, held: Locals) -> Expr:
    element, source, *filters = expr.parts
    found = re.search(rf"\bfor ([\w\s,()]{{1,60}}?) in \(?{re.escape(source.text[:12])}", expr.text)
    source = followed(source, held)
    if not found:
        return Expr("comprehension", "…", expr.value, (UNKNOWN, source, *[UNKNOWN] * len(filters)))
    inner = {**held, **items(found[1], source)}
    parts = followed(element, inner), source, *(followed(test, inner) for test in filters)
    return Expr("comprehension", "…", expr.value, parts)


def _stream(last: Expr, held: Locals) -> Expr | None:
    """Read a Java stream as the comprehension that it amounts to."""
    steps = [last]
    while steps[-1].kind == "call" and steps[-1].value != "stream":
        steps.append(steps[-1].parts[0])
    start = steps.pop()
    if start.kind != "call" or not steps or start.parts[0] is ABSENT:
        return None
    source = _bounded(followed(start.parts[-1], held))
    element, filters, ordered = Expr("item", "", "", (source,)), [], False
    while steps and steps[-1].value in ("filter", "map", "mapToInt", "mapToLong", "sorted"):
        step = steps.pop()
        if step.value == "sorted":
            ordered = True
        elif step.value == "filter":
            filters.append(_applied(step.parts[-1], element, held))
        else:
            element = _applied(step.parts[-1], element, held)
    ending = [step.value for step in reversed(steps)]
    if ending[:1] and ending[0] in _QUANTIFIERS and not ending[1:]:
        element = _applied(last.parts[-1], element, held)
    values = Expr("comprehension", "…", "generator", (element, source, *filters))
    return _ended(values, ending, followed((ABSENT, *last.parts[1:])[-1], held), ordered)


def _ended(values: Expr, ending: list[str], argument: Expr, ordered: bool) -> Expr:
    kind = _COLLECTED.search(f"{ending[0]}({argument.text}") if len(ending) == 1 else None
    if kind or not ending:
        whole = values._replace(value=kind[1].lower() if kind else "stream")
        return call("sorted", whole) if ordered and whole.value != "set" else whole
    if ending == ["collect"] and argument.value == "joining" and len(argument.parts) == 2:
        return Expr("call", "…", "join", (argument.parts[1], values))
    if ending == ["findFirst", "orElse"] and not ordered:
        return call("next", values, argument)
    name = {"count": "len", "sum": "sum", **_QUANTIFIERS}.get(" ".join(ending))
    return call(name, values) if name else UNKNOWN


def _applied(function: Expr, argument: Expr, held: Locals) -> Expr:
    """Return what a lambda or a reference to a getter gives for an argument."""
    if function.kind == "lambda" and function.parts and (found := _LAMBDA.match(function.text)):
        return followed(function.parts[0], {**held, found[1] or found[2]: _bounded(argument)})
    if found := re.fullmatch(r"[A-Z]\w*::((?:get|is|has)[A-Z]\w*)", function.text):
        return Expr("call", "…", found[1], (argument,))
    return UNKNOWN

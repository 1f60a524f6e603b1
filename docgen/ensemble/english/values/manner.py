"""How a method treats its arguments, and results that are functions or context managers."""

import re

from docgen.ensemble.english.phrases import empty_kind
from docgen.ensemble.english.values.following import mentions, origin, same
from docgen.ensemble.english.values.method import QUERIES, Method, Readings
from docgen.ensemble.english.values.outcomes import absent
from docgen.ensemble.english.values.state import Effect
from docgen.ensemble.english.values.tracing import Exit
from docgen.ensemble.english.wording import in_mood, is_flag, is_plural, listed
from docgen.source.facts import ABSENT, Expr, negated

_FEW_PARAMETERS = 5  # of more, no one is worth the summary
_MOST_CHOICES = 20
_CHANGES = re.compile(r"set[A-Z_]|(add|append|extend|update|put|insert|remove|sort|reverse)(All)?$")
_DECORATOR = re.compile(r"_*(deco(rat(e|or))?|\w+_decorator)_*")


def defaulted(method: Method) -> Readings:
    """Say what takes the place of an argument that is None or null."""
    nouns = method.nouns
    for given, default in filter(None, (_default(part, method) for part in _choices(method))):
        said = nouns.unlabelled(default)
        if not said or empty_kind(default) or re.search(",| built from|empty", said):
            continue
        if default.field and nouns.held(given).removeprefix("the given ") == said[4:]:
            said = f"its own {said[4:]}"
        yield "defaulted", f"{method.head}, using {said} if `{given.text}` is {nouns.tests.null}"


def converted(method: Method) -> Readings:
    """Say that an argument of some type is first turned into another value."""
    for choice in () if method.head.startswith("convert") else _choices(method):
        test, changed, given = choice.parts if choice.kind == "choice" else (ABSENT,) * 3
        is_typed = "instanceof" in (test.value, negated(test).value)
        if not is_typed or not method.nouns.is_argument(given) or not mentions(changed, given):
            continue
        name, _, state = method.nouns.tests.clause(test).partition(" ")
        if name != f"`{given.text}`" or any(same(r.value, changed) for r in method.results):
            continue
        if changed.kind == "collection":
            step = f"wrapping {name} in a {changed.value}"
            yield "converted", f"{method.head}, first {step} if it {state}"
        elif changed.kind in ("call", "new"):
            yield "converted", f"{method.head}, first converting {name} if it {state}"


def optional_parts(method: Method) -> Readings:
    """Name the arguments that go into the result only if they are given."""
    value, names = method.main, []
    if value.kind != "touched" or origin(value).kind == "name" or not method.head:
        return
    optional = {p.name for p in method.subject.facts.parameters if not is_flag(p)}
    for change in method.trace.changes.get(value.text, []):
        given = absent(negated(change.place.tests[0])) if len(change.place.tests) == 1 else None
        if (
            given
            and given.kind == "name"
            and given.text in optional
            and mentions(change.value, given)
        ):
            names.append(f"`{given.text}`")
    if 0 < len(set(names)) <= 3:
        yield "optional", f"{method.head}, including {listed(list(dict.fromkeys(names)))} if given"


def in_place(method: Method) -> Readings:
    """Read a method that changes an argument and returns it."""
    value, head = method.main, method.head
    if value.kind != "touched" or not method.nouns.is_argument(origin(value)) or method.results[1:]:
        return
    changes, said = method.trace.changes.get(value.text, []), method.nouns.held(origin(value))
    if not any(change.operator or _CHANGES.match(change.value.value) for change in changes):
        return
    if said and head.endswith(f" {said}") and not head.startswith("return"):
        yield "in place", f"{head} in place and return {'them' if is_plural(said) else 'it'}"
    elif said and head and not head.startswith("return") and "in place" not in head:
        yield "in place", f"{head}, changing and returning {said}"


def recursive(method: Method) -> Readings:
    """Say that a Python function calls itself on the parts of its argument."""
    subject = method.subject
    if not method.head or not method.nouns.python or "recursive" in method.head or method.truth:
        return
    values = (*(e.value for e in (*method.trace.exits, *method.trace.yields)), *method.trace.values)
    for call in (part for value in values for part in value.walk()):
        if call.kind != "call" or call.value != subject.simple_name:
            continue
        own = (
            call.parts[0] is ABSENT if subject.kind == "function" else call.parts[0].value == "self"
        )
        on_item = any(part.kind == "item" for given in call.parts[1:] for part in given.walk())
        if own and on_item and " import " not in subject.code:
            joint = ", working" * method.head.startswith(("return", "yield"))
            yield "recursive", f"{method.head}{joint} recursively"


def closure(method: Method) -> Readings:
    """Read a function that returns one which it defines."""
    value, head, code = method.main, method.head, method.subject.code
    if value.kind != "lambda" or value.value != "function_definition" or method.results[1:]:
        return
    verb, name = head.partition(" ")[0], re.escape(value.text)
    wraps = re.search(rf"@(?:\w+\.)?wraps\((\w+)\)\s*(?:async )?def {name}\(", code)
    if wraps and method.nouns.is_argument(given := Expr("name", wraps[1], wraps[1])):
        start = "return" if verb in ("", "return") else f"{head}, returning"
        yield "closure", f"{start} a wrapper around {method.nouns.held(given)}"
    elif _DECORATOR.fullmatch(value.text) and verb and verb not in QUERIES:
        does = in_mood(head, "third")
        yield "closure", f"return a decorator that {does[0].lower()}{does[1:]}"


def managed(method: Method) -> Readings:
    """Read a context manager that sets a field and puts the old value back."""
    trace, nouns = method.trace, method.nouns
    if len(trace.yields) != 1 or "contextmanager" not in method.subject.code.partition("def ")[0]:
        return
    count = trace.yields[0].effects
    before, after = trace.effects[:count], trace.effects[count:]
    restored = [
        e.target for e in after if e.value.kind == "previous" and same(e.value.parts[0], e.target)
    ]
    names = [nouns.held(target) for target in restored]
    if not 0 < len(names) <= 2 or not all(names):
        return
    is_sole = len(before) == len(after) == 1 and before[0].operator == "="
    if is_sole and not before[0].place.tests and (value := nouns.brief(before[0].value)):
        value = "the given one" if value == names[0].replace("the ", "the given ", 1) else value
        yield "managed", f"set {names[0]} to {value} for the duration of a `with` block"
    if method.head:
        yield "managed", f"{method.head}, restoring {listed(names)} afterwards"


def _choices(method: Method) -> list[Expr]:
    """Return the choices between values that every call makes, if the name can be read."""
    trace = method.trace
    if not method.head or len(method.subject.facts.parameters) > _FEW_PARAMETERS:
        return []
    events: list[Exit | Effect] = [*trace.exits, *trace.effects, *trace.yields]
    pending = [event.value for event in events if not event.place.tests and not event.place.loops]
    pending = [*trace.settled, *pending][::-1]
    found: list[Expr] = []
    while pending and len(found) < _MOST_CHOICES:
        value = pending.pop()
        if value.kind in ("or", "choice"):
            found.append(value)
        else:
            pending += reversed(value.parts)
    return found


def _default(choice: Expr, method: Method) -> tuple[Expr, Expr] | None:
    """Return an argument, and the value that is used if it is None or null."""
    if choice.kind == "or":
        given, default, *others = choice.parts
        defaults = {p.name: p.default or ABSENT for p in method.subject.facts.parameters}
        is_tested = (
            defaults.get(given.text, ABSENT).kind == "null" and not others and not method.truth
        )
    else:
        test, first, second = choice.parts
        given, default = (second, first) if absent(test) else (first, second)
        is_tested = same(absent(test) or absent(negated(test)) or ABSENT, given)
    is_other = default.kind != "null" and method.nouns.is_argument(given)
    return (given, default) if is_tested and is_other else None

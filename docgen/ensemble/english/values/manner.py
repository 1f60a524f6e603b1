"""How a method treats its arguments, and results that are functions or context managers."""

import re

from docgen.ensemble.english.phrases import empty_kind
from docgen.ensemble.english.values.following import mentions, origin, same
from docgen.ensemble.english.values.method import QUERIES, Method, Readings
from docgen.ensemble.english.values.outcomes import absent
from docgen.ensemble.english.wording import in_mood, is_flag, is_plural, listed
from docgen.source.facts import ABSENT, Expr, negated

_FEW_PARAMETERS = 5  # of more, no one is worth the summary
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
    for choice in _choices(method):
        test, changed, given = choice.parts if choice.kind == "choice" else (ABSENT,) * 3
        if method.head.startswith("convert"):
            return
        is_typed = test.value == "instanceof" or (
            test.parts[:1] and test.kind == "not" and test.parts[0].value == "instanceof"
        )
        if not is_typed or not method.nouns.is_argument(given) or not mentions(changed, given):
            continue
        when = method.nouns.tests.clause(test)
        if changed.kind in ("call", "new", "collection") and when.startswith(f"`{given.text}` is "):
            if not any(same(result.value, changed) for result in method.results):
                verb = "wrapping" if changed.kind == "collection" else "converting"
                into = f" in a {changed.value}" * (changed.kind == "collection")
                state = when.partition(" ")[2]
                yield "converted", f"{method.head}, first {verb} `{given.text}`{into} if it {state}"


def optional_parts(method: Method) -> Readings:
    """Name the arguments that go into the result only if they are given."""
    value = method.main
    changes = method.trace.changes.get(value.text, []) if value.kind == "touched" else []
    names = []
    for change in changes:
        given = absent(negated(change.place.tests[0])) if len(change.place.tests) == 1 else None
        if given and method.nouns.is_argument(given) and mentions(change.value, given):
            if not any(
                p.name == given.text and is_flag(p) for p in method.subject.facts.parameters
            ):
                names.append(f"`{given.text}`")
    names = list(dict.fromkeys(names))
    if method.head and 0 < len(names) <= 3 and origin(value).kind != "name":
        yield "optional", f"{method.head}, including {listed(names)} if given"


def in_place(method: Method) -> Readings:
    """Read a method that changes an argument and returns it."""
    value = method.main
    given = origin(value)
    if value.kind != "touched" or not method.nouns.is_argument(given) or len(method.results) != 1:
        return
    changes = method.trace.changes.get(value.text, [])
    if any(change.operator or _CHANGES.match(change.value.value) for change in changes):
        if method.head[:6] not in ("", "return") and (said := method.nouns.held(given)):
            if method.head.endswith(f" {said}"):
                yield (
                    "in place",
                    f"{method.head} in place and return {'them' if is_plural(said) else 'it'}",
                )
            else:
                yield "in place", f"{method.head}, changing and returning {said}"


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
        on_item = any(part.kind == "item" for part in call.parts[1:])
        if own and on_item and " import " not in subject.code:
            yield "recursive", f"{method.head} recursively"


def closure(method: Method) -> Readings:
    """Read a function that returns one which it defines."""
    value, head, code = method.main, method.head, method.subject.code
    if value.kind != "lambda" or value.value != "function_definition" or len(method.results) != 1:
        return
    name = re.escape(value.text)
    wraps = re.search(rf"(?m)^\s*@(?:\w+\.)?wraps\((\w+)\)\s*(?:async )?def {name}\(", code)
    takes = re.search(rf"def {name}\(\s*(\w+)[^,()]*(?:\[.*\])?\)", code)
    gives = takes and re.search(rf"wraps\({takes[1]}\)|\breturn {takes[1]}$", code, re.MULTILINE)
    verb = head.partition(" ")[0]
    given = Expr("name", wraps[1], wraps[1]) if wraps else ABSENT
    if method.nouns.is_argument(given):
        around = f"a wrapper around {method.nouns.held(given)}"
        yield (
            "closure",
            f"{head}, returning {around}" if verb not in ("", "return") else f"return {around}",
        )
    elif takes and (
        _DECORATOR.fullmatch(value.text)
        or (gives and takes[1] in ("f", "fn", "func", "fun", "cls"))
    ):
        if verb and verb not in QUERIES:
            does = in_mood(head, "third")
            yield "closure", f"return a decorator that {does[0].lower()}{does[1:]}"


def managed(method: Method) -> Readings:
    """Read a context manager that sets a field and puts the old value back."""
    trace, nouns = method.trace, method.nouns
    if len(trace.yields) != 1 or "contextmanager" not in method.subject.code.partition("def ")[0]:
        return
    before, after = (
        trace.effects[: trace.yields[0].effects],
        trace.effects[trace.yields[0].effects :],
    )
    restored = [
        e.target for e in after if e.value.kind == "previous" and same(e.value.parts[0], e.target)
    ]
    names = [nouns.held(target) for target in restored]
    if not 0 < len(names) <= 2 or not all(names):
        return
    if (
        len(before) == len(after) == 1
        and (value := nouns.brief(before[0].value))
        and not before[0].place.tests
    ):
        if before[0].operator == "=" and same(before[0].target, restored[0]):
            value = "the given one" if value == names[0].replace("the ", "the given ", 1) else value
            yield "managed", f"set {names[0]} to {value} for the duration of a `with` block"
    if method.head:
        yield "managed", f"{method.head}, restoring {listed(names)} afterwards"


def _choices(method: Method) -> list[Expr]:
    """Return the choices between values that are made on every call."""
    trace = method.trace
    if not method.head or len(method.subject.facts.parameters) > _FEW_PARAMETERS:
        return []
    used = [*(e.value for e in (*trace.exits, *trace.effects, *trace.yields)), *trace.values]
    return [part for whole in used for part in whole.walk() if part.kind in ("or", "choice")]


def _default(choice: Expr, method: Method) -> tuple[Expr, Expr] | None:
    """Return an argument, and the value that is used if it is None or null."""
    if choice.kind == "or":
        given, default = choice.parts[:2]
        optional = (
            p for p in method.subject.facts.parameters if p.default and p.default.kind == "null"
        )
        is_optional = given.kind == "name" and any(p.name == given.text for p in optional)
        return (
            (given, default) if is_optional and not choice.parts[2:] and not method.truth else None
        )
    test, first, second = choice.parts
    given, default = (second, first) if absent(test) else (first, second)
    missing = absent(test) or absent(negated(test))
    return (
        (given, default)
        if missing and same(missing, given) and method.nouns.is_argument(given)
        else None
    )

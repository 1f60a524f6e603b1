"""Equality, hashes, order and display, by the fields that they use."""

from docgen.ensemble.english.values.following import same
from docgen.ensemble.english.values.method import Method, Readings
from docgen.ensemble.english.values.truths import formula
from docgen.ensemble.english.wording import listed
from docgen.source.facts import Expr

# The sentence for each, around the fields.
PROTOCOLS = {
    **dict.fromkeys(("equals", "__eq__"), "return whether the other object has the same {}"),
    **dict.fromkeys(("hashCode", "__hash__"), "return a hash of the {}"),
    **dict.fromkeys(("compareTo", "__lt__", "__le__", "__gt__", "__ge__"), "compare by {}"),
    **dict.fromkeys(("toString", "__repr__", "__str__"), "return a string that shows the {}"),
}
_MOST_FIELDS = 4


def by_fields(method: Method) -> Readings:
    """Name the fields, in the order of their use, if the method rests on nothing else."""
    form, facts = PROTOCOLS.get(method.subject.simple_name, ""), method.subject.facts
    takes_one = form.startswith(("compare", "return whether"))
    if not form or len(facts.parameters) != takes_one or method.trace.effects or facts.loops:
        return
    parts = [part for result in method.results for part in _inputs(result.value, result.tests)]
    calls = [event.expr for event in facts.calls if event.expr.kind == "call"]
    if any(call.parts[0].text.startswith("super") or _is_helper(call, method) for call in calls):
        return
    fields = [part for part in parts if part.field and not part.field.startswith("__")]
    written = {part.field for event in facts.calls for part in event.expr.walk() if part.field}
    if not {name for name in written if name[:2] != "__"} <= {part.field for part in fields}:
        return
    if "whether" in form and not _compares_all(fields, method):
        return
    names = list(dict.fromkeys(method.nouns.held(field) for field in fields))
    if 0 < len(names) <= _MOST_FIELDS and all(name.startswith("the ") for name in names):
        yield "by fields", form.format(listed([name.removeprefix("the ") for name in names]))


def _inputs(value: Expr, tests: tuple[Expr, ...]) -> list[Expr]:
    return [part for whole in (*tests, value) for part in whole.walk()]


def _is_helper(call: Expr, method: Method) -> bool:
    """Tell a call to a method of its own, which may use any field."""
    return method.nouns.is_own(call.parts[0]) and call.value != "getClass"


def _compares_all(fields: list[Expr], method: Method) -> bool:
    """Tell whether the result needs each field to equal its namesake in the other object."""
    whole: Expr | None = formula(method.results) if method.results else None
    while whole and whole.kind == "or" and not any(p.field for p in whole.parts[0].walk()):
        whole = whole.parts[1] if len(whole.parts) == 2 else None  # `this == other || ...`
    equal: list[Expr] = []
    for test in (whole.parts if whole.kind == "and" else (whole,)) if whole else ():
        is_negated = test.kind == "not" and test.parts[0].value == "!="
        sides = (test.parts[0] if is_negated else test).parts[-2:]
        if (is_negated or test.value in ("==", "equals")) and len({s.value for s in sides}) == 1:
            equal += sides
    return all(any(same(field, side) for side in equal) for field in fields)

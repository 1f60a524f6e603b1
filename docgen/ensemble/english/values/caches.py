"""Results that are made once and then kept."""

import re

from docgen.ensemble.english.syntax import empty_kind, is_construction, unnegated
from docgen.ensemble.english.values.following import mentions, origin, same
from docgen.ensemble.english.values.method import Method, Readings
from docgen.ensemble.english.values.outcomes import absent
from docgen.ensemble.english.values.state import Effect
from docgen.ensemble.english.wording import a, is_plural
from docgen.source.facts import ABSENT, Expr, negated

_UNSET = re.compile(r"(?i)unset|missing|sentinel|not_?set|undefined|uninitiali")


def cached(method: Method) -> Readings:
    """Read a field, or an entry of one, that is filled if it is missing and then returned."""
    for effect in method.trace.effects:
        holder, key, value = _stored(effect)
        if holder is ABSENT or effect.place.loops or value.kind in ("null", "bool", "number"):
            continue
        earlier = [negated(r.tests[-1]) for r in method.results if r.tests and not r.effects]
        tests = [part for test in (*effect.place.tests, *earlier) for part in _reasons(test)]
        reads = any(_reads(result.value, holder, key) for result in method.results)
        if not reads or not any(_misses(test, holder, key) for test in tests):
            continue
        others = [r.value for r in method.distinct if not _reads(r.value, holder, key)]
        if any(_is_unrelated(other, method, holder) for other in others):
            return  # only some results are kept
        if any(_drops(other, holder) for other in method.trace.effects):
            return
        yield from _sentences(method, holder, key, value)
        return
    yield from _filled_elsewhere(method)
    yield from _global(method)


def _global(method: Method) -> Readings:
    """Read `global x`, `if x is None: x = ...` and `return x`."""
    results = method.results
    if len(results) == 2 and len(results[0].tests) == 1 and results[1].value.kind == "name":
        name, missing = results[1].value, absent(results[0].tests[0])
        if missing and same(missing, name) and f"global {name.text}\n" in method.subject.code:
            yield from _sentences(method, name, ABSENT, results[0].value)


def _sentences(method: Method, holder: Expr, key: Expr, value: Expr) -> Readings:
    nouns, head = method.nouns, method.head
    made = value.parts[0] if value.kind == "touched" else value
    if (
        key is ABSENT
        and not head.startswith("return ")
        and not method.truth
        and (field := nouns.held(holder))
    ):
        head = f"return {field}" if len(method.trace.effects) == 1 else head
    if (
        key is not ABSENT
        and not head
        and (place := nouns.held(holder))
        and (said := nouns.brief(key))
    ):
        head = f"return the entry for {said} in {place}"
    if not head:
        return
    if not head.startswith("return ") or method.truth:
        yield "cached", f"{head}, caching the result"
        return
    it = "them" if is_plural(re.split(" (?:for|of) ", head)[0]) else "it"
    if key is ABSENT:
        kind = f"`{made.value}`" if is_construction(made) and not empty_kind(made) else ""
        if kind and method.is_news(kind):
            yield "cached", f"{head}, creating {a(kind)} on first use"
        yield "cached", f"{head}, {_making(made)} {it} on first use"
    elif _creates(made):
        yield (
            "cached",
            f"{head}, creating and storing {it} if there {'is' if it == 'it' else 'are'} none",
        )
    else:
        yield "cached", f"{head}, caching {it} for later calls"


def _creates(made: Expr) -> bool:
    is_named_so = re.match("_*(create|new|make|build)", made.value)
    return bool(is_construction(made) or empty_kind(made) or is_named_so)


def _making(made: Expr) -> str:
    """Return the verb for how a kept value comes about."""
    if _creates(made):
        return "creating"
    if re.match("_*(load|read|fetch)", made.value):
        return "loading"
    is_computed = made.kind != "call" or re.match("_*(comp|calc)", made.value)
    return "computing" if is_computed else "initializing"


def _filled_elsewhere(method: Method) -> Readings:
    """Read `if field is None: self.load()` before `return field`."""
    effects, results = method.trace.effects, method.results
    if len(results) != 1 or len(effects) != 1 or not results[0].value.field:
        return
    effect, field = effects[0], results[0].value
    missing = len(effect.place.tests) == 1 and _misses(effect.place.tests[0], field, ABSENT)
    fills = effect.value.kind == "call" and re.match(
        r"_*(init|load|build|rebuild|create|compute|setup|set_?[uU]p|populate|parse|read)",
        effect.value.value,
    )
    if missing and fills and method.head.startswith("return the"):
        it = "them" if is_plural(method.head) else "it"
        yield "cached", f"{method.head}, initializing {it} on first use"


def _stored(effect: Effect) -> tuple[Expr, Expr, Expr]:
    """Return the holder, the key (`ABSENT` for a plain field) and the value of a store."""
    target, value = effect.target, effect.value
    if effect.operator == "=" and target.field:
        return target, ABSENT, value
    if effect.operator == "=" and target.kind == "index" and _outlives(target.parts[0]):
        return target.parts[0], target.parts[1], value
    is_put = (
        value.kind == "call" and value.value in ("put", "putIfAbsent") and len(value.parts) == 3
    )
    if is_put and not effect.operator and _outlives(value.parts[0]):
        return value.parts[0], value.parts[1], value.parts[2]
    return ABSENT, ABSENT, ABSENT


def _outlives(holder: Expr) -> bool:
    is_global = holder.kind == "name" and (holder.text.isupper() or holder.text[0] == "_")
    return bool(holder.field) or is_global


def _reasons(test: Expr) -> tuple[Expr, ...]:
    return test.parts if test.kind == "and" else (test,)


def _reads(value: Expr, holder: Expr, key: Expr) -> bool:
    if key is ABSENT:
        return same(value.parts[0] if value.kind == "previous" else value, holder)
    looks_up = value.kind == "index" or (value.kind == "call" and value.value == "get")
    return looks_up and len(value.parts) > 1 and all(map(same, value.parts, (holder, key)))


def _misses(test: Expr, holder: Expr, key: Expr) -> bool:
    """Tell a test that finds nothing stored."""
    if test.kind == "caught":
        wanted = "AttributeError" if key is ABSENT else "KeyError"
        return any(name.value == wanted for name in test.parts)
    inner, holds = unnegated(test)
    if inner.kind == "compare" and "in" in inner.value.split():
        return (
            (inner.value == "in") != holds
            and same(inner.parts[0], key)
            and same(inner.parts[1], holder)
        )
    if inner.kind == "call" and inner.value == "containsKey":
        return not holds and mentions(inner, holder) and mentions(inner, key)
    if inner.kind == "call" and inner.value == "hasattr":
        return not holds and key is ABSENT and inner.parts[-1].value == holder.field
    missing = absent(test)
    if (
        inner.kind == "compare"
        and inner.value in ("==", "!=")
        and _UNSET.search(inner.parts[1].text)
    ):
        missing = inner.parts[0] if (inner.value == "==") == holds else None
    return bool(missing and _reads(missing, holder, key))


def _is_unrelated(value: Expr, method: Method, holder: Expr) -> bool:
    """Tell a result that is neither a constant nor what the method stores."""
    stored = (_stored(effect) for effect in method.trace.effects)
    kept = [origin(one) for place, _, one in stored if same(place, holder)]
    return not method.nouns.constant(value) and not any(
        mentions(one, origin(value)) for one in kept
    )


def _drops(effect: Effect, holder: Expr) -> bool:
    return same(effect.target, holder) and effect.value.kind == "null"

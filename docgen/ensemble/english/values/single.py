"""Sentences for what a method gives on its main path."""

import re

from docgen.ensemble.english.phrases import empty_kind, is_construction
from docgen.ensemble.english.values.following import UNKNOWN, same
from docgen.ensemble.english.values.method import Method, Readings
from docgen.ensemble.english.wording import a, is_plural
from docgen.source.facts import Expr

_KEEPS_ITEMS = ("list", "tuple", "sorted", "toArray", "join", "toString", "unmodifiableList")
_LONGEST_PHRASE = 12  # words
_VARIANTS = {"comprehension": "gathered", "collection": "parts"}


def value(method: Method) -> Readings:
    """Name the only result."""
    results, nouns = method.results, method.nouns
    if not results or any(r.loops or not same(r.value, results[0].value) for r in results):
        return
    result = results[0].value
    if method.truth or result.kind == "name" or nouns.constant(result):
        return
    if not (said := nouns.unlabelled(result)) or is_construction(result) or "new `" in said[:8]:
        return
    gathers = any(part.kind == "comprehension" for part in (result, *result.parts))
    variant = "gathered" if gathers else _VARIANTS.get(result.kind, "followed")
    verb = method.head.partition(" ")[0]
    if variant == "followed" and len(said.split()) > _LONGEST_PHRASE + 4 * (", or " in said):
        return
    if method.only_computes and (variant != "parts" or verb in ("", "return", "convert", "create")):
        if "of the form" in said and method.head.startswith("return the"):
            yield variant, f"{method.head}, in {said.partition(' of ')[2]}"
        yield variant, f"return {said}"
    elif verb == "return" and variant != "followed":
        yield variant, f"return {said}"
    elif verb and verb != "return" and variant != "followed":
        yield variant, f"{method.head}, returning {said}"


def per_item(method: Method) -> Readings:
    """Say which collection a result has its parts from, where the parts cannot be named."""
    values, head, yields = method.main, method.head, method.trace.yields
    if yields and all(y.place.loops[:1] == yields[0].place.loops[:1] != () for y in yields):
        place = yields[0].place
        is_plain = len(yields) == len(place.loops) == 1 and not place.tests and not place.tried
        filters = () if is_plain and not method.trace.leaves_early else (UNKNOWN,)
        values = Expr("comprehension", "", "generator", (yields[0].value, place.loops[0], *filters))
    while values.kind == "call" and values.value in _KEEPS_ITEMS and len(values.parts) <= 2:
        values = values.parts[0 if values.value in ("toArray", "toString") else -1]
    if values.kind != "comprehension":
        return
    element, source, *filters = values.parts
    one, worded = method.nouns.gathered.chosen(values, many=False)
    is_each = (
        worded and element.value != "yield from" and values.value not in ("set", "text", "string")
    )
    if one and is_each and not head and method.only_computes and not yields:
        kind = {"dict": "dictionary"}.get(values.value, values.value)
        if values is method.main:
            yield "per item", f"return {a(kind)} with an entry for each {one}"
    elif one and is_each and head and method.is_news(one):
        is_many = is_plural(head) and not re.search(" (of|for|from|to|given) ", head)
        if (is_many or head.startswith("return the")) and one not in head:
            yield "per item", f"{head}, {'one' if is_many else 'with an entry'} for each {one}"
    elif head.startswith(("return the", "yield the")) and is_plural(head) and " of " not in head:
        many = method.nouns.gathered.one(source, values, many=True)
        if many and " in " not in many and method.is_news(many) and many not in head:
            yield "gathered from", f"{head}, gathered from the {many}"


def generator(method: Method) -> Readings:
    """Name what a generator yields in its one loop."""
    yields, gathered = method.trace.yields, method.nouns.gathered
    if len(yields) != 1 or not method.only_computes or len(method.results) > 1:
        return
    given, place = yields[0].value, yields[0].place
    if given.kind == "call" and given.value == "yield from":
        inner = given.parts[1]
        values = inner if inner.kind == "comprehension" else None
        if not place.loops and not place.tests:
            said = gathered.each(values) if values else gathered.one(inner)
            if said:
                yield "yielded", f"yield {said if values else f'each {said}'}"
    elif (
        len(place.loops) == 1
        and not place.outer
        and not place.tried
        and not method.trace.leaves_early
    ):
        values = Expr("comprehension", "…", "generator", (given, place.loops[0], *place.tests))
        if said := gathered.each(values):
            yield "yielded", f"yield {said}"


def constructed(method: Method) -> Readings:
    """Say which class the result is an instance of."""
    made = [r.value.parts[0] if r.value.kind == "touched" else r.value for r in method.results]
    if not made or not all(is_construction(m) and m.value == made[0].value for m in made):
        return
    name = made[0].value
    if name[0] == "_" or empty_kind(made[0]) or re.search(r"List|Map|Set|String(Bu\w+)?$", name):
        return
    if len(made) == 1 and method.only_computes and method.results[0].value.kind != "touched":
        said = method.nouns.unlabelled(made[0])
        if " built from " in said and not method.head:
            yield "constructed", f"create {said.replace(' built from ', ' from ', 1)}"
    if method.is_news(name) and method.head:
        joint = (
            "as" if method.head.startswith(("return", "create", "build", "make")) else "and return"
        )
        yield "constructed", f"{method.head} {joint} {a(f'new `{name}`')}"
    elif not method.head and method.only_computes:
        yield "constructed", f"create {a(f'new `{name}`')}"

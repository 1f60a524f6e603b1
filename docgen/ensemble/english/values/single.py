"""Sentences for what a method gives on its main path."""

import re

from docgen.ensemble.english.phrases import is_construction
from docgen.ensemble.english.values.following import MANY, UNKNOWN, origin
from docgen.ensemble.english.values.growth import Place
from docgen.ensemble.english.values.method import Method, Readings
from docgen.ensemble.english.wording import a, is_plural
from docgen.source.facts import Expr

_KEEPS_ITEMS = ("list", "tuple", "sorted", "toArray", "unmodifiableList")
_GATHERS = ("build", "collect", "create", "extract", "generate", "list", "load", "make")
_LONGEST_PHRASE = 12  # words
_ONLY_GIVES = ("", "convert", "create", "make", "build")


def value(method: Method) -> Readings:
    """Name the only result."""
    if len(method.distinct) != 1 or method.truth or any(r.loops for r in method.results):
        return
    result, head = method.main, method.head
    said = method.nouns.unlabelled(result)
    if not said or result.kind == "name" or is_construction(result) or "new `" in said[:8]:
        return
    gathers = any(part.kind == "comprehension" for part in (result, *result.parts))
    variant = "parts" if result.kind == "collection" else "gathered" if gathers else "followed"
    verb = head.partition(" ")[0]
    if variant == "followed":
        is_short = len(said.split()) <= _LONGEST_PHRASE + 4 * (", or " in said)
        if is_short and method.only_computes:
            if "of the form" in said and head.startswith("return the"):
                yield variant, f"{head}, in {said.partition(' of ')[2]}"
            yield variant, f"return {said}"
    elif verb == "return" or (method.only_computes and (gathers or verb in _ONLY_GIVES)):
        yield variant, f"return {said}"
    elif verb:
        yield variant, f"{head}, returning {said}"


def generator(method: Method) -> Readings:
    """Name what a generator yields in its one loop."""
    values, gathered = _yielded(method), method.nouns.gathered
    if values.kind == "comprehension" and method.only_computes and (said := gathered.each(values)):
        yield "yielded", f"yield {said}"


def _yielded(method: Method) -> Expr:
    """Return the comprehension that a generator amounts to."""
    yields = method.trace.yields
    if not yields or len(method.results) > 1:
        return UNKNOWN
    given, place, _ = yields[0]
    if len(yields) == 1 and given.value == MANY and place == Place():
        inner = given.parts[1]
        whole = Expr("comprehension", "…", "generator", (Expr("item", "", "", (inner,)), inner))
        return inner if inner.kind == "comprehension" else whole
    if not place.loops or place.outer or any(y.place.loops[:1] != place.loops[:1] for y in yields):
        return UNKNOWN
    is_plain = len(yields) == len(place.loops) == 1 and not place.tried
    parts = (given, place.loops[0], *place.tests)
    if not is_plain or method.trace.leaves_early:
        parts = (UNKNOWN, place.loops[0], UNKNOWN)
    return Expr("comprehension", "…", "generator", parts)


def per_item(method: Method) -> Readings:
    """Say which collection a result has its parts from, where the parts cannot be named."""
    values, head = _yielded(method) if method.trace.yields else method.main, method.head
    while values.kind == "call" and values.value in _KEEPS_ITEMS and len(values.parts) <= 2:
        values = values.parts[0 if values.value == "toArray" else -1]
    if values.kind != "comprehension" or values.value in ("text", "string"):
        return
    one, worded = method.nouns.gathered.chosen(values, many=False)
    is_each = one and worded and values.parts[0].value != MANY and values.value != "set"
    gives = head.startswith(("return the", "yield the"))
    is_many = (
        (gives or head.startswith(_GATHERS))
        and is_plural(head)
        and not re.search(" (of|for|from|to|given) ", head)
    )
    if is_each and (is_many or gives) and method.is_news(one) and one.split()[-1] not in head:
        yield "per item", f"{head}, {'one' if is_many else 'with a value'} for each {one}"
    elif gives and is_many:
        many = method.nouns.gathered.one(values.parts[1], many=True)
        if many and " in " not in many and method.is_news(many) and many not in head:
            yield "per item", f"{head}, gathered from the {many}"


def constructed(method: Method) -> Readings:
    """Say which class the result is an instance of."""
    made, head = [origin(result.value) for result in method.distinct], method.head
    if not made or not all(is_construction(one) and one.value == made[0].value for one in made):
        return
    name = made[0].value
    if name[0] == "_" or re.search(r"List|Map|Set|String(Bu\w+)?$", name):
        return
    instance = a(f"new `{name}`")
    if head and method.is_news(name):
        makes = head.startswith(("return", "create", "build", "make"))
        yield "constructed", f"{head} {'as' if makes else 'and return'} {instance}"
    elif not head and method.only_computes and method.subject.facts.statements > 1:
        said = method.nouns.unlabelled(method.main).replace(" built from ", " from ", 1)
        yield "constructed", f"create {said or instance}"

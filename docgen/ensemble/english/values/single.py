"""Sentences for what a method gives on its main path."""

import re

from docgen.comments.words import split, stems
from docgen.ensemble.english.conditions.terms import measured
from docgen.ensemble.english.syntax import LITERALS, arguments_of, is_construction, unkeyed
from docgen.ensemble.english.values.following import MANY, UNKNOWN, origin, same
from docgen.ensemble.english.values.growth import Place
from docgen.ensemble.english.values.method import QUERIES, Method, Readings
from docgen.ensemble.english.wording import a, is_plural, singular, spelled_out
from docgen.source.facts import Expr

_KEEPS_ITEMS = ("list", "tuple", "sorted", "toArray", "unmodifiableList")
_GATHERS = ("build", "collect", "create", "extract", "generate", "list", "load", "make")
_LONGEST_PHRASE = 12  # words
_LONGEST_LITERAL = 32  # characters
_IDLE_PARTS = re.compile(r"holds only|with the key `|^a \w+ of .*(`|an empty|None|information)")
_OTHER_NAME = re.compile(
    r"`\w+`|the (?!first|last|only|current|.* (?:of|in|as|with\w*|from|by|plus|minus|times) )[\w ]+"
)
_DEFINES = re.compile(r"^the (first|last|larger|smaller|part) | (plus|minus|times|divided|of) ")
_NO_DEFINITION = re.compile(" for |length of the")
_BLAND_CLASS = stems("default simple basic base impl adapter wrapper standard generic")
_MAPS = re.compile(r"(?i)(?:map|cache|dict|registry|table)$")
_ONE_ITEM = re.compile(r"(?:\)|length) (?:==|!=|>) 1\b")
_ONLY_GIVES = ("", "convert", "create", "make", "build")


def fixed(method: Method) -> Readings:
    """Say what a question or a property is always answered with."""
    facts = method.subject.facts
    if len(method.results) != 1 or facts.statements != 1 or not facts.returns:
        return
    result, head = method.results[0].value, method.head
    said = method.nouns.constant(result) or _literals(result)
    if not said or not (result.kind in LITERALS or said.startswith(("an empty", "`[", "`("))):
        return
    if head.startswith("return whether") and result.kind == "bool":
        yield "always", f"{head}; always {said}"
    elif method.noun and result.kind == "null":
        yield "always", f"return {said}, as there {method.are} no {method.noun}"
    elif method.noun and head == f"return the {method.noun}":
        said = "empty" if said.startswith("an empty") and method.are == "are" else said
        yield "always", f"{head}, which {method.are} always {said}"


def _literals(value: Expr) -> str:
    """Quote a short list or tuple of strings and numbers."""
    is_plain = all(part.kind in LITERALS and not part.parts for part in value.parts)
    fits = len(value.text) <= _LONGEST_LITERAL and not re.search(r"[`\\…]|\"{3}|'{3}", value.text)
    return f"`{value.text}`" if value.kind == "collection" and is_plain and fits else ""


def value(method: Method) -> Readings:
    """Name the only result."""
    if len(method.distinct) != 1 or method.truth or any(r.loops for r in method.results):
        return
    result, head = method.main, method.head
    said = method.nouns.unlabelled(result)
    if not said or result.kind == "name" or (result.field and head) or "new `" in said[:8]:
        return
    listing = re.fullmatch(r"(the [\w ]+s) as a (list|set)", said)
    if listing and result.value == listing[2] and result.parts[-1].field and method.names_it(said):
        said = f"a new {listing[2]} of {listing[1]}"
    gathers = any(part.kind == "comprehension" for part in (result, *result.parts))
    variant = "parts" if result.kind == "collection" else "gathered" if gathers else "followed"
    verb = head.partition(" ")[0]
    if variant == "followed":
        yield from _looked_up(method, result)
        yield from _followed(method, _sole(method, said))
    elif _IDLE_PARTS.search(said) if variant == "parts" else head and "the result of" in said:
        return
    elif variant == "parts" and head.endswith(said.partition(" of ")[2] or said):
        yield variant, f"{head} as {said.partition(' of ')[0]}"
    elif method.noun and said.startswith(("a ", "an ")) and not method.names_it(said):
        yield variant, f"return the {method.noun} as {said}"
    elif verb == "return" or (method.only_computes and verb in _ONLY_GIVES):
        yield variant, f"return {said}"
    elif verb:
        yield variant, f"{head}, returning {said}"


def _looked_up(method: Method, result: Expr) -> Readings:
    """Say that a getter which asks a map for its argument may find nothing."""
    if result.kind != "call" or result.value != "get" or len(result.parts) != 2:
        return
    (holder, key), parameters = result.parts, method.subject.facts.parameters
    if not method.noun or not holder.field or not method.nouns.is_argument(key):
        return
    words = spelled_out(holder.field)
    is_map = "by" in words or is_plural(" ".join(words)) or _MAPS.search(holder.field)
    is_position = any(p.type in ("int", "long", "short", "byte", "Integer") for p in parameters)
    if is_map and not is_position and not method.subject.facts.raises:
        yield "entry", f"{method.head}, or {method.nouns.tests.null} if there {method.are} none"


def _sole(method: Method, said: str) -> str:
    """Do not call an item the first, if it is given only when there is no other."""
    if not said.startswith(("the first ", "the last ")) or not _ONE_ITEM.search(
        method.subject.code
    ):
        return said
    result = method.results[0]
    holder = result.value.parts[0] if result.value.parts else UNKNOWN
    counted = [
        measured(test.parts[0])
        for test in result.tests
        if (test.kind, test.value) == ("compare", "==") and test.parts[1].text == "1"
    ]
    is_sole = not method.results[1:] and any(whole and same(whole, holder) for whole in counted)
    one = re.fullmatch(r"the (?:first|last) of the ([\w ]+)", said)
    return f"the only {singular(one[1])}" if is_sole and one and singular(one[1]) else ""


def _followed(method: Method, said: str) -> Readings:
    """Join the phrase for a value to the name's reading, where it adds to that."""
    head, verb = method.head, method.head.partition(" ")[0]
    is_short = 0 < len(said.split()) <= _LONGEST_PHRASE + 4 * (", or " in said)
    if not is_short or not method.only_computes:
        return
    entry = re.fullmatch(r"the (?:(`.*`) entry of|entry for .* in) ([^,]*)(, or .*)?", said)
    if entry and method.noun:
        key, place, fallback = entry.groups("")
        if key and not stems(key) <= stems(method.subject.simple_name):
            yield "entry", f"return {said}"
        elif key or fallback:
            yield "entry", f"{head}{f' from {place}' * bool(key)}{fallback}"
    elif "of the form" in said and method.noun:
        yield "followed", f"{head}, in {said.partition(' of ')[2]}"
    elif head and (_OTHER_NAME.fullmatch(said) or (entry and not entry[3])):
        return  # a field, or another getter, is only another name for the same thing
    elif not head or (verb in QUERIES and method.names_it(said)):
        yield "followed" if head else "followed alone", f"return {said}"
    elif method.noun and said.startswith(("an ", "a ", "the number of")):
        yield "followed", f"return {said}"
    elif (
        head == f"return the {method.noun}"
        and _DEFINES.search(said)
        and not _NO_DEFINITION.search(said)
    ):
        yield "defined", f"{head}, which {method.are} {said.removesuffix(' as a list')}"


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
    if is_each and is_many and method.is_news(one) and one.split()[-1] not in head:
        yield "per item", f"{head}, one for each {one}"


def constructed(method: Method) -> Readings:
    """Say which class the result is an instance of, where the signature leaves that open."""
    made, head = [origin(result.value) for result in method.distinct], method.head
    if not made or not all(is_construction(one) and one.value == made[0].value for one in made):
        return
    name, subject = made[0].value, method.subject
    if name[0] == "_" or re.search(r"List|Map|Set|Dict|String(Bu\w+)?$", name):
        return
    instance = a(f"new `{name}`")
    known = stems(f"{subject.name} {subject.facts.return_type}") | _BLAND_CLASS
    said, is_named = method.nouns.unlabelled(method.main), _is_named_for(name, method)
    is_fixed = any(method.nouns.constant(unkeyed(part)) for part in arguments_of(made[0]))
    if subject.facts.statements == 1 and " built from " in said and is_named and not is_fixed:
        yield "built", f"return {said}"
    if stems(name) <= known or not method.only_computes:
        return
    makes = re.fullmatch(r"(?:create|build|make) an? (?:new )?(.+)", head)
    if not head and is_named:
        yield "built", f"return {instance}"
    elif method.noun and head == f"return the {method.noun}" and method.names_it(name):
        yield "constructed", f"{head}, {instance}"
    elif makes and stems(makes[1]) <= stems(name):
        yield "constructed", f"create {instance}"


def _is_named_for(made: str, method: Method) -> bool:
    """Tell a class whose name has all that the method's name says."""
    words = set(split(method.subject.simple_name)) - {"get", "new", "create", "make"}
    return all(word.lower() in made.lower() for word in words)

"""Results that are changed before they are returned, and what else a method changes."""

import re

from docgen.ensemble.english.commands.sentences import command_readings
from docgen.ensemble.english.phrases import is_telling
from docgen.ensemble.english.syntax import empty_kind, is_construction
from docgen.ensemble.english.values.following import origin, same
from docgen.ensemble.english.values.method import Method, Readings, acts
from docgen.ensemble.english.values.parts import key_of
from docgen.ensemble.english.values.state import Effect
from docgen.ensemble.english.wording import a, is_plural, listed, spelled_out, this
from docgen.ensemble.records import LAST_RESORT
from docgen.source.facts import Expr

_COPIES = re.compile(r"_?(copy|clone|deepcopy)")
_CLUMSY = re.compile(r",| if |call `|warning| keyword|(the \w+)\b.*\1\b")
_ADDS = ("put", "putAll", "update", "setdefault", "append")
_MOST_KEYS = 4


def amended(method: Method) -> Readings:
    """Read a copy, or an inherited result, that gets a few changes."""
    value = method.main
    if value.kind != "touched" or len(method.results) != 1:
        return
    start, changes = value.parts[0], method.trace.changes.get(value.text, [])
    is_inherited = start.kind == "call" and start.parts[0].text.startswith("super")
    keys = [key for change in changes for key in _keys(change)]
    if is_inherited and start.value == method.subject.simple_name and keys and all(keys):
        names = [f"`{key}`" for key in dict.fromkeys(keys)]
        added = (
            listed(names) if len(names) <= _MOST_KEYS else f"entries such as {listed(names[:2])}"
        )
        if method.head.startswith("return the ") and not any(c.place.tests for c in changes[:2]):
            yield "amended", f"return the inherited {method.head[11:]}, adding {added}"
    copied = _copied(start, method)
    settings = [_setting(change, method) for change in changes]
    if not 0 < len(settings) <= 2 or not all(settings) or not method.only_computes:
        return
    settings.sort(key=lambda said: said.startswith("its "))
    if copied:
        yield "amended", f"return a copy of {copied} with {listed(settings)}"
    elif is_construction(start) and start.value[0] != "_":
        yield "amended", f"create {a(f'new `{start.value}`')} with {listed(settings)}"


def filled(method: Method) -> Readings:
    """Name the keys of a dictionary that is filled step by step."""
    value = method.main
    start, changes = origin(value), method.trace.changes.get(value.text, [])
    is_mapping = start.value == "dict" or empty_kind(start) in ("dictionary", "map")
    if value.kind != "touched" or not is_mapping or method.results[1:]:
        return
    keys = [key_of(pair.parts[0]) for pair in start.parts if pair.value == "pair"]
    keys += [key for change in changes if not change.place.loops for key in _keys(change)]
    is_kept = all(change.operator == "=" or change.value.value in _ADDS for change in changes)
    names = [f"`{key}`" for key in dict.fromkeys(keys) if key][:3]
    if names[1:] and is_kept and (method.head or method.only_computes):
        said = f"a {empty_kind(start) or 'dictionary'} with keys such as {listed(names)}"
        is_all = not method.head or method.head.startswith(("return", "convert"))
        said = f"the {method.noun} as {said}" if method.noun else said
        yield "parts", f"return {said}" if is_all else f"{method.head}, returning {said}"


def removed(method: Method) -> Readings:
    """Read a result that is taken out of a mapping."""
    value, nouns = method.main, method.nouns
    takes = value.kind == "call" and value.value == ("pop" if nouns.python else "remove")
    if (
        not takes
        or method.results[1:]
        or method.trace.effects
        or method.truth
        or not value.parts[1:]
    ):
        return
    entry = nouns.unlabelled(value._replace(value="get"))
    if entry.startswith("the entry for") and not re.search("index|position|the dictionary", entry):
        yield "beside", f"remove and return {entry}"


def _keys(change: Effect) -> list[str]:
    """Return the keys that a change adds to a dictionary, with "" for what is no such."""
    target, value = change.target, change.value
    keys: tuple[Expr, ...] = (value,)
    if change.operator == "=" and target.kind == "index":
        keys = target.parts[1:]
    elif not change.operator and value.value == "put":
        keys = value.parts[1:2]
    elif not change.operator and value.value == "update" and value.parts[1:]:
        entries = value.parts[1].parts if value.parts[1].value == "dict" else value.parts[1:]
        return [
            e.value if e.kind == "keyword" else key_of(e.parts[0]) if e.value == "pair" else ""
            for e in entries
        ]
    return [key_of(key) for key in keys]


def _copied(start: Expr, method: Method) -> str:
    if start.kind != "call" or not _COPIES.fullmatch(start.value) or start.parts[2:]:
        return ""
    if start.parts[1:] and start.parts[0].text not in ("", "copy"):
        return ""
    source = start.parts[-1]
    return this(method.subject) if method.nouns.is_own(source) else method.nouns.held(source)


def _setting(change: Effect, method: Method) -> str:
    """Say "its name set to the given name" for a store or a setter on the result itself."""
    target, value = change.target, change.value
    if change.operator == "=" and target.kind == "attribute":
        words, holder = spelled_out(target.value), target.parts[0]
    elif not change.operator and re.match("set_?[A-Za-z]", value.value) and len(value.parts) == 2:
        words, holder, value = spelled_out(value.value)[1:], value.parts[0], value.parts[1]
    else:
        return ""
    said = method.nouns.unlabelled(value)
    if change.place.tests or change.place.loops or not same(origin(holder), origin(method.main)):
        return ""
    name = " ".join(words)
    if value.kind == "bool" and words:
        return (
            f"its {name.removeprefix('is ')} flag {'set' if value.value == 'true' else 'cleared'}"
        )
    if not is_telling(words) or not said or len(said.split()) > 4:
        return ""
    return said if said == f"the given {name}" else f"its {name} set to {said}"


def swapped(method: Method) -> Readings:
    """Read a method that sets a field and returns what it held."""
    value, effects = method.main, method.trace.effects
    if value.kind != "previous" or len(method.results) != 1:
        return
    stores = [effect for effect in effects if same(effect.target, value.parts[0])]
    field, old = method.nouns.held(value.parts[0]), method.nouns.held(value)
    if len(stores) != 1 or stores[0].place.tests or not old:
        return
    if method.head and not method.head.startswith("return"):
        old = "the previous one" if method.head.endswith(field[3:]) else old
        yield "swapped", f"{method.head} and return {old}"
    elif stores[0].operator == "=" and method.nouns.constant(stores[0].value):
        yield "swapped", f"return {field}, then reset {'them' if is_plural(field) else 'it'}"
    elif stores[0].operator == "+=" and stores[0].value.value == "1":
        yield "swapped", f"return {field}, then increment it"


def beside(method: Method) -> Readings:
    """Say what a short method does before its only return, as if it returned nothing."""
    subject, verb = method.subject, method.head.partition(" ")[0]
    facts = subject.facts
    if len(facts.returns) != 1 or facts.body[-1].kind != "return" or len(method.results) != 1:
        return
    result = method.results[0].value
    if not 0 < len(method.trace.effects) == len(facts.body) - 1 or acts(result):
        return
    void = facts._replace(return_type="None", returns=(), falls_through=True, body=facts.body[:-1])
    command = subject._replace(
        kind="method" if subject.kind == "property" else subject.kind, facts=void
    )
    said = _result(result, method)
    for _, steps in command_readings(command, (LAST_RESORT, "")) if said else ():
        if _CLUMSY.search(steps) or not steps.startswith(verb):
            continue
        if " and " in steps:
            yield "beside", f"{steps}, then return {said}"
        else:
            is_object = steps.partition(" ")[2].startswith(said)
            yield "beside", f"{steps} and return {'it' if is_object else said}"


def _result(value: Expr, method: Method) -> str:
    nouns = method.nouns
    if is_construction(origin(value)) or nouns.constant(value):
        return ""
    said = nouns.unlabelled(value) or nouns.by_label(value)
    return said if len(said.split()) <= 6 else ""

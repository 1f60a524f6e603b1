"""An assignment, or a call to a setter, as a step."""

import re
from collections.abc import Sequence

from docgen.comments.words import stems
from docgen.ensemble.english.commands.nouns import Nouns, noun, owned
from docgen.ensemble.english.commands.steps import MINOR, NOTABLE, PLAIN, Step
from docgen.ensemble.english.lexicon import AUXILIARIES
from docgen.ensemble.english.syntax import arguments_of, empty_kind, presence
from docgen.ensemble.english.wording import (
    is_flag,
    is_plural,
    is_quality,
    singular,
    spelled_out,
    this,
)
from docgen.source.facts import Expr, Statement

_COUNTS = re.compile(r"count|number|total|size|depth|level|index|position|offset|length|indent")
_BOXED = re.compile(r"a new `(?:Date|String|Integer|Long|Object|\w*(?:List|Map|Set|Dict))`")
_BITS = {("|=", True): "set", ("&=", False): "clear"}  # by whether the mask is as written
_BOUNDS = {"min": "capping it at", "max": "keeping it from falling below"}
_OPPOSITES = {"enabled": "disabled", "open": "closed", "active": "inactive", "valid": "invalid"}


def assignment_step(statement: Statement, nouns: Nouns) -> Step:
    """Put a change to a field, an entry or an argument into words."""
    target = statement.target
    source = target.parts[0].value if target.kind == "index" else target.value
    step, value = None, statement.expr
    if value.kind == "binary" and value.parts[0] == target and statement.operator == "=":
        statement = statement._replace(expr=value.parts[1], operator=f"{value.value}=")
    if target.kind == "index":
        step = _entry(statement, nouns)
    elif target.kind == "attribute" or target.text in nouns.globals:
        own = target.kind == "name" or bool(target.field)
        owner = "" if own else nouns.thing(target.parts[0])
        if statement.operator != "=":
            step = _adjustment(statement, nouns)
        elif own or owner:
            step = setting(
                spelled_out(target.value.lower() if target.value.isupper() else target.value),
                owner,
                statement.expr,
                nouns,
            )
    minor = target.kind == "attribute" and statement.operator == "="
    return (step or Step(weight=MINOR if minor else PLAIN))._replace(source=source)


def setting(words: Sequence[str], owner: str, written: Expr, nouns: Nouns) -> Step | None:
    """Say that a property gets a value. An empty `owner` is the instance."""
    value = nouns.resolved(written)
    if value.kind == "bool" or value.text in ("Boolean.TRUE", "Boolean.FALSE"):
        return _flag(words, owner, value.value.lower() == "true", nouns)
    name = noun(words)
    parameter = nouns.parameters.get(value.text)
    if parameter and is_flag(parameter) and 0 < len(words) < 5:
        name = " ".join(word for word in words if word not in ("is", "flag")) + " flag"
    if not name or not (
        thing := owned(owner.replace("the given ", "the "), name) if owner else f"the {name}"
    ):
        return None
    is_blank = value.kind == "string" and not value.value and not value.parts
    if (
        value.kind == "null"
        or is_blank
        or (empty_kind(value) and _stays_empty(written, words, nouns))
    ):
        return Step("clear", thing, "", PLAIN, place=thing)
    if empty_kind(value):
        return Step("set", thing, "", MINOR, place=thing)
    if (
        _same_property(words, value)
        and (origin := nouns.thing(value.parts[0]))
        and not owner
        and not nouns.is_own(value.parts[0])
    ):
        return Step("copy", thing, f"from {origin}", place=thing)
    return _set_to(thing, name, owner, written, nouns)


def _set_to(thing: str, name: str, owner: str, written: Expr, nouns: Nouns) -> Step:
    """Say what a property is set to, unless that goes without saying."""
    value = nouns.resolved(written)
    said = _adjusted(value, nouns) or nouns.value(written)
    same = not said or not owner or not stems(said).isdisjoint(stems(name))
    if value.text in nouns.parameters and same and not said.startswith(","):
        passed_on = owner and "given" not in owner
        return Step("set", thing, "", PLAIN if passed_on else MINOR, place=thing)
    if said == f"a copy of the given {name}" and not owner:
        return Step("store", said, "", PLAIN, place=thing)
    if said.startswith(f"{thing}'s") and nouns.root(value).text in nouns.parameters:
        said = said.replace("the ", "the given ", 1)
    if not said or said == thing or (owner and said.startswith("a new")) or _BOXED.fullmatch(said):
        return Step("set" if value.kind != "binary" else "update", thing, "", MINOR, place=thing)
    return Step("set", thing, said if said[0] == "," else f"to {said}", PLAIN, place=thing)


def _stays_empty(written: Expr, words: Sequence[str], nouns: Nouns) -> bool:
    """Tell a new collection that the method does not go on to fill."""
    facts = nouns.subject.facts
    aliased = any(e.expr == written and e.target.kind == "name" for e in facts.assignments)
    used = (part for e in facts.calls for part in e.expr.parts)
    indexed = (e.target.parts[0] for e in facts.assignments if e.target.kind == "index")
    filled = any(spelled_out(part.value) == tuple(words) for part in (*used, *indexed))
    return written.kind != "name" and not filled and not (aliased and not nouns.globals)


def _same_property(words: Sequence[str], value: Expr) -> bool:
    """Tell `other.size` or `other.getSize()`, where the size is being set."""
    theirs = spelled_out(value.value)
    if value.kind == "call" and len(value.parts) == 1:
        return theirs[:1] in (("get",), ("is",)) and theirs[1:] == tuple(words)
    return value.kind == "attribute" and not value.field and theirs == tuple(words)


def _flag(words: Sequence[str], owner: str, on: bool, nouns: Nouns) -> Step | None:
    words = [word for word in words if word not in ("is", "flag")]
    if not 0 < len(words) < 5 or not all(word.isalpha() and word[1:] for word in words):
        return None
    if len(words) == 1 and (is_quality(words[0]) or words[0] in ("running", "daemon")):
        state = "a daemon" if words[0] == "daemon" else words[0]
        state = state if on else _OPPOSITES.get(state, f"not {state}")
        whole = owner or (this(nouns.subject) if nouns.subject.kind != "function" else "")
        return Step("mark", whole, f"as {state}", NOTABLE if on else PLAIN) if whole else None
    name = " ".join(words) if AUXILIARIES.isdisjoint(words) else "-".join(words)
    flag = (
        owned(owner.replace("the given ", "the "), f"{name} flag") if owner else f"the {name} flag"
    )
    return Step("set" if on else "clear", flag, "", PLAIN, place=flag) if flag else None


def _adjusted(value: Expr, nouns: Nouns) -> str:
    """Name a value that is an argument copied, bounded, or replaced by a default."""
    value = _with_default(value, nouns)
    given = [part for part in value.parts if part.text in nouns.parameters]
    if value.kind == "call" and value.value in _BOUNDS and len(value.parts) == 3 and given:
        bounds = [nouns.value(part) for part in arguments_of(value) if part != given[0]]
        itself = any(e.target in value.parts for e in nouns.subject.facts.assignments)
        if len(given) == len(bounds) == 1 and bounds[0] and not itself:
            return f", {_BOUNDS[value.value]} {bounds[0]}"
    if value.kind == "or" and len(value.parts) == 2 and value.parts[0] in given:
        default = nouns.value(value.parts[1])
        return default and f", falling back on {default}"
    if value.kind != "choice":
        return ""
    test, first, second = value.parts
    tested, present = presence(test)
    if not present:
        first, second = second, first
    default = nouns.value(second)
    if tested and tested.text in nouns.parameters and test.kind == "compare" and tested == first:
        return default and f", using {default} in place of {nouns.phrases.conditions.null}"
    chosen, when = nouns.value(first), nouns.when(test, holds=present)
    if tested and test.kind == "compare" and chosen.startswith("a copy") and second.kind == "null":
        return chosen
    if {first.value.lower(), second.value.lower()} == {"true", "false"}:
        return ""
    return f"{chosen} if {when}, or else to {default}" if chosen and default and when else ""


def _with_default(value: Expr, nouns: Nouns) -> Expr:
    """Turn a parameter that one `if` replaces into a choice between the two values."""
    changes = [event for event in nouns.subject.facts.assignments if event.target == value]
    if value.text not in nouns.parameters or len(changes) != 1 or changes[0].operator != "=":
        return value
    guards = changes[0].conditions
    if (
        len(guards) != 1
        or guards[0].expr.kind != "compare"
        or presence(guards[0].expr) != (value, False)
    ):
        return value
    return Expr("choice", "", "", (guards[0].expr, changes[0].expr, value))


def _adjustment(statement: Statement, nouns: Nouns) -> Step | None:
    thing, amount = nouns.thing(statement.target), nouns.value(statement.expr)
    mask = statement.expr.parts[0] if statement.expr.value == "~" else statement.expr
    if thing and mask.value.isupper() and (statement.operator, mask is statement.expr) in _BITS:
        return Step(
            _BITS[statement.operator, mask is statement.expr],
            f"`{mask.text}`",
            f"in {thing}",
            place=thing,
        )
    if not thing or statement.operator not in ("+=", "-="):
        return None
    up = statement.operator == "+="
    if statement.expr.text == "1":
        counter = f"the count of {thing[4:]}" if is_plural(thing) and " of " not in thing else thing
        return Step("increment" if up else "decrement", counter, place=thing)
    if not amount:
        return None
    if statement.expr.kind == "number" or _COUNTS.search(thing):
        return Step("increase" if up else "decrease", thing, f"by {amount}", place=thing)
    return Step("add" if up else "subtract", amount, f"{'to' if up else 'from'} {thing}")


def _entry(statement: Statement, nouns: Nouns) -> Step | None:
    holder, *keys = statement.target.parts
    place = nouns.holder(holder)
    if not place or len(keys) != 1 or keys[0].value in ("slice", "update_expression"):
        return None
    key = "" if keys[0].kind == "number" else nouns.value(keys[0])
    if place.startswith("this ") or (
        nouns.items
        and holder.text
        in (loop.parts[-1].text if loop.parts else loop.text for loop in nouns.subject.facts.loops)
    ):
        return None
    if statement.operator == "del":
        return Step("remove", key or "an entry", f"from {place}", NOTABLE, place=place)
    if statement.operator != "=" or keys[0].kind == "number":
        return None
    value = nouns.value(statement.expr)
    if not nouns.python:  # an array
        return Step("store", value, f"in {place}", place=place) if value else None
    if not value and not key:
        return Step("store", "an entry", f"in {place}", place=place)
    if not value:
        if keys[0].kind == "string" and re.fullmatch(r"the \w+", place) and singular(place):
            return Step("set", f"the {key} {singular(place)[4:]}", place=place)
        if " of " in place:
            return None
        thing = f"the {key} entry" if keys[0].kind == "string" else f"the entry for {key}"
        return Step("set", thing, f"in {place}", place=place)
    return Step("store", value, f"in {place}" + f" under {key}" * bool(key), place=place)

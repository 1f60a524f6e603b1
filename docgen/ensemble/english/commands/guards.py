"""When a method does nothing, and what becomes of the exceptions that it catches."""

import re

from docgen.comments.words import stems
from docgen.ensemble.english.commands.nouns import Nouns
from docgen.ensemble.english.commands.outline import Outline
from docgen.ensemble.english.commands.output import is_logging
from docgen.ensemble.english.syntax import ANY_EXCEPTION, each_alternative, presence, statements_in
from docgen.ensemble.english.wording import is_plural, listed, spelled_out
from docgen.source.facts import ABSENT, Expr, Statement

_BEGINS = stems("start open connect load create initialize build")
_IO = {"IOException", "IOError"}


def is_told(body: Outline, nouns: Nouns) -> bool:
    """Tell whether each guard can be put into words, or only asks if there is something to do."""
    reasons = [part for test in body.exits for part in each_alternative(test)]
    unsaid = [t for t in reasons if not nouns.when(t) and not _is_unchanged(t, nouns)]
    lacks = all(
        tested and not present and not nouns.resolved(tested).parts[1:]
        for tested, present in map(presence, unsaid)
    )
    return lacks and len(reasons) <= 2


def goes_without_saying(body: Outline, nouns: Nouns, sentence: str) -> bool:
    """Tell guards that only ask whether there is the place where something is put."""
    tests = [presence(test) for test in body.exits]
    places = [nouns.thing(tested) if tested and not present else "" for tested, present in tests]
    named = all(
        p and "given" not in p and re.search(f" (?:to|from|in) {re.escape(p)}", sentence)
        for p in places
    )
    return bool(places) and named and not body.handlers


def guard(body: Outline, nouns: Nouns, sentence: str, *, simple: bool) -> str:
    """End a sentence with when the method does nothing; a `simple` one may end in "if ..."."""
    reasons = [part for test in body.exits for part in each_alternative(test)]
    if len(reasons) == 1 and _is_unchanged(reasons[0], nouns):
        return ", doing nothing if the value is unchanged"
    if len(reasons) == 1 and (done := _done(reasons[0], nouns)):
        return done
    said = [(test, clause) for test in reasons if (clause := nouns.when(test))][:2]
    if len(said) == 2 and (" and " in said[0][1] + said[1][1] or len(said[0][1] + said[1][1]) > 50):
        del said[1]
    if not said or " if " in sentence:
        return ""
    tests = tuple(test for test, _ in said)
    test = (
        tests[0] if len(tests) == 1 else Expr("or", " or ".join(t.text for t in tests), "", tests)
    )
    clause = nouns.when(test) or " or ".join(clause for _, clause in said)
    clause = with_it(clause, sentence)
    if len(said) < len(reasons):
        return f", doing nothing if {clause}"
    if (
        special := _any(clause, sentence)
        or _unset(test, sentence, nouns)
        or _membership(test, sentence, nouns)
    ):
        return special
    if not re.search(r"\b(?:not?|false|neither)\b", clause):
        return f", unless {_once(clause, test, nouns)}"
    positive = with_it(nouns.when(test, holds=False), sentence)
    if simple and positive and not re.search(r"\b(?:not?|neither)\b", positive):
        return " if " + re.sub(r"^(there are [\w ]+ (?:and|or) )there are ", r"\1", positive)
    return f", doing nothing if {_once(clause, test, nouns)}"


def _is_unchanged(test: Expr, nouns: Nouns) -> bool:
    """Tell a test that a field already holds the argument that it is about to get."""
    inner = test.parts[0] if test.kind == "not" else test
    if inner.value not in (("==", "equals") if inner is test else ("!=",)):
        return False
    stores = (e for e in nouns.subject.facts.assignments if e.expr.text in nouns.parameters)
    return any(e.target.field and {e.target, e.expr} == set(inner.parts[-2:]) for e in stores)


def with_it(clause: str, sentence: str) -> str:
    """Say "it" for the object of the sentence."""
    thing = sentence.partition(" ")[2]
    thing = re.sub(r"^that (this \w+) .*", r"\1", thing)
    rest = clause.removeprefix(f"{thing} ")
    quoted = re.match(r"`(\w+)` ", clause)
    if quoted and " ".join(spelled_out(quoted[1])) == re.sub(
        r"^the (?:given )?| (?:to|from) the .*", "", thing
    ):
        rest = clause if is_plural(quoted[1]) else clause[quoted.end() :]
    return f"it {rest}" if rest != clause and rest.startswith(("is ", "has ", "exists")) else clause


def _any(clause: str, sentence: str) -> str:
    """Say "if there are any" where the sentence has just named them."""
    found = re.fullmatch(r"there (is|are) no (?:\w+ )*(\w+)", clause)
    if not found or not re.fullmatch(rf"\w+ the (?:(?!the )\w+ )*{found[2]}", sentence):
        return ""
    return ", if there are any" if found[1] == "are" else ", if there is one"


def _unset(test: Expr, sentence: str, nouns: Nouns) -> str:
    """Read a comparison of a field with None or null."""
    tested, present = presence(test)
    compares = any(part.kind == "null" for part in test.walk())
    name = nouns.thing(tested) if tested and compares else ""
    if not re.fullmatch(r"the (?!given)[\w ]+", name):
        return ""
    be, one = ("are", "any") if is_plural(name) else ("is", "one")
    if present:
        return f", unless {with_it(f'{name} {be} already set', sentence)}"
    if sentence.partition(" ")[2] == name:
        return f", if there {be} {one}"
    return f", doing nothing if there {be} no {name[4:]}"


def _done(test: Expr, nouns: Nouns) -> str:
    """Read a flag that the method sets, and that is named for it: `loaded` in `load`."""
    stores = nouns.subject.facts.assignments
    values = [e.expr.value for e in stores if e.target == test]
    verb = stems("".join(spelled_out(nouns.subject.simple_name)[:1]))
    words = spelled_out(test.field or test.text * (test.text in nouns.globals))
    finished = any(word.endswith("ed") and not verb.isdisjoint(stems(word)) for word in words)
    once = values == ["true"] and finished and words[1:]
    tested, present = presence(test)
    makes = any(e.target == tested and e.expr.kind in ("call", "new") for e in stores)
    begins = present and makes and tested and tested.field and not verb.isdisjoint(_BEGINS)
    return ", unless that has already been done" if once or begins else ""


def _membership(test: Expr, sentence: str, nouns: Nouns) -> str:
    """Read a test of whether the very thing that is added or removed is in the collection."""
    inner = test.parts[0] if test.kind == "not" else test
    if inner.value in ("in", "not in"):
        item, holder = inner.parts
    elif inner.value in ("contains", "containsKey") and len(inner.parts) == 2:
        holder, item = inner.parts
    else:
        return ""
    there = (inner is test) != (inner.value == "not in")
    named = f" {nouns.value(item)} {'to' if there else 'from'} {nouns.thing(holder)}"
    if sentence.partition(" ")[2] not in (named[1:], nouns.value(item)):
        return ""
    return ", unless it is already there" if there else ", if it is there"


def _once(clause: str, test: Expr, nouns: Nouns) -> str:
    """Add "already" where the method itself brings about what it tests."""
    facts = nouns.subject.facts
    sets = any(e.target == test and e.expr.value == "true" for e in facts.assignments)
    holder = test.parts[-1] if test.kind in ("compare", "not") and " in " in clause else ABSENT
    holder = holder.parts[-1] if holder.kind == "compare" else holder
    adds = holder is not ABSENT and (
        any(e.target.parts[:1] == (holder,) and e.operator == "=" for e in facts.assignments)
        or any(
            e.expr.parts[:1] == (holder,) and e.expr.value in ("add", "append") for e in facts.calls
        )
    )
    plain = (sets or adds) and not re.search(r" (?:not|true|already)\b", clause)
    return clause.replace(" is ", " is already ", 1) if plain else clause


def failures(body: Outline, nouns: Nouns) -> str:
    """Say what becomes of the exceptions that the method catches."""
    fates = {_fate(handler) for handler in body.handlers}
    names = [name.value for handler in body.handlers for name in handler.expr.parts]
    if (
        not names
        or len(fates) != 1
        or not (fate := fates.pop())
        or not all(n[:1].isupper() for n in names)
    ):
        return ""
    tries = sum(
        s.kind == "try" and bool(s.body[1:]) for s in statements_in(nouns.subject.facts.body)
    )
    if tries > 1 or any(f"`{name}`" in fate for name in names):
        return ""
    if not ANY_EXCEPTION.isdisjoint(names):
        caught = "any error"
    elif _IO.issuperset(names):
        caught = "I/O errors"
    else:
        caught = "" if names[2:] else listed([f"`{name}`" for name in names])
    return caught and ", " + fate.format(caught)


def _fate(handler: Statement) -> str:
    body = [s for s in handler.body if s.kind != "return" or s.expr.kind not in ("other", "null")]
    acts = [s for s in body if not (s.kind == "evaluate" and is_logging(s.expr))]
    if not acts:
        prints = any(s.expr.value in ("printStackTrace", "print_exc") for s in body)
        return "ignoring {}" if not body else "printing {}" if prints else "logging {}"
    raised = acts[0].expr
    if len(acts) == 1 and acts[0].kind == "raise" and re.fullmatch(r"[A-Z]\w+", raised.value):
        return f"turning {{}} into `{raised.value}`" if raised.kind in ("new", "call") else ""
    return ""

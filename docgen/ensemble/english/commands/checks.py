"""Sentences for a method whose work is to raise an exception when something is wrong."""

from docgen.ensemble.english.bodies import raising
from docgen.ensemble.english.commands.nouns import Nouns
from docgen.ensemble.english.mood import gerund
from docgen.ensemble.english.readings import Reading
from docgen.ensemble.english.syntax import statements_in
from docgen.source.exceptions import simple
from docgen.source.facts import Event

TESTS = ("check", "validate", "verify", "ensure", "assert", "require")
_LONGEST = 80


def checking(nouns: Nouns, head: str) -> Reading | None:
    """Read a body that has no effect but to raise."""
    facts, verb = nouns.subject.facts, raising(nouns.subject)
    names = {simple(raised.type) for raised in facts.raises}
    if len(names) != 1 or not (name := names.pop()):
        return None
    reasons = [_reason(raised.event, nouns) for raised in facts.raises[:3]]
    plain = len(reasons) == 1 or not any(" and " in reason for reason in reasons)
    if len(reasons) < 3 and all(reasons) and plain and len("".join(reasons)) < _LONGEST:
        return "check", f"{verb} `{name}` if {' or '.join(dict.fromkeys(reasons))}"
    if head.startswith(TESTS):
        return "failed check", f"{head}, {gerund(verb)} `{name}` on failure"
    return None


def asserting(nouns: Nouns) -> Reading | None:
    """Read a Python body of one or two `assert` statements."""
    body = nouns.subject.facts.body
    said = [nouns.when(s.expr) if s.kind == "assert" else "" for s in body[:3]]
    plain = all(said) and len(said) < 3 and not (said[1:] and " or " in "".join(said))
    return (
        ("check", f"assert that {' and '.join(said)}")
        if plain and len("".join(said)) < _LONGEST
        else None
    )


def _reason(event: Event, nouns: Nouns) -> str:
    kinds = [guard.kind for guard in event.conditions]
    if kinds == ["loop", "if"] and not nouns.subject.facts.returns:
        source, test = (guard.expr for guard in event.conditions)
        loops = [s for s in statements_in(nouns.subject.facts.body) if s.expr == source]
        each = nouns.each(source) if loops[0].target.kind == "name" else ""
        which = each and nouns.when(test, it=loops[0].target.text)
        if which == "there is none":
            which = f"it is {nouns.phrases.conditions.null}"
        skips = any(s.kind in ("continue", "break") for s in statements_in(loops))
        if which.startswith("it ") and " it " not in which and not skips:
            return f"any{each.removeprefix('each')}{which[2:]}"
        return ""
    said = nouns.in_words(nouns.phrases.conditions.leading_to(event))
    if kinds == ["if"] and not nouns.subject.facts.returns:
        return nouns.when(event.conditions[0].expr) or said
    return said

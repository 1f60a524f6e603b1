"""What a field or an argument is set to, as a phrase that can follow "with"."""

import re

from docgen.comments.words import stems
from docgen.ensemble.english.lexicon import VAGUE, VERBS
from docgen.ensemble.english.nouns import is_noun
from docgen.ensemble.english.phrases import Phrases
from docgen.ensemble.english.syntax import arguments_of, is_construction, is_empty
from docgen.ensemble.english.wording import (
    a,
    is_english,
    is_plural,
    is_whole_noun,
    noun_words,
    spelled_out,
)
from docgen.ensemble.records import Subject
from docgen.source.facts import Expr, Facts

_MOST_ARGUMENTS = 30
_CLOCK = re.compile(
    r"(?:System\.(?:currentTimeMillis|nanoTime)|(?:time\.)?(?:time|monotonic)|[\w.]+\.(?:utc)?now|"
    r"new Date)\(\)"
)
_UNCOUNTED = ("data", "information", "text", "content", "code", "state")
_QUANTITIES = tuple(
    "capacity count delay depth height interval length limit priority size timeout width".split()
)
_PLUMBING = re.compile(r"Object|\w*(?:Lock|Logger|Condition|Semaphore)|Event|Atomic\w+")


def noun_of(name: str) -> str:
    """Return the words of a name if they can follow "the" and tell a reader something, else ""."""
    words = noun_words(name)
    if not is_whole_noun(words):
        return ""
    is_odd = any(w.islower() and not re.fullmatch(r"(?=.*[aeiouy])[a-z]{3,}|of", w) for w in words)
    is_command = words[0] in VERBS or words == ("debug",)
    is_gerund = words[-1].endswith("ing") and words[-1] not in ("mapping", "string", "encoding")
    is_vague = " ".join(words) in VAGUE - {"value", "data", "result", "results"}
    is_vague |= words[0] in ("internal", "inner", "my") or words == ("storage",)
    return "" if is_odd or is_command or is_gerund or is_vague else " ".join(words)


def is_plumbing(value: Expr) -> bool:
    """Tell a new lock, logger or the like, which no caller cares about."""
    return is_construction(value) and bool(_PLUMBING.fullmatch(value.value))


def fresh(value: Expr, phrases: Phrases) -> str:
    """Name a value that owes nothing to the caller: a constant, the time, a new object."""
    if _CLOCK.fullmatch(value.text):
        return "the current time"
    if said := phrases.constant(value):
        return said
    is_plain = is_construction(value) and value.text.endswith("()") and not arguments_of(value)
    return a(f"new `{value.value}`") if is_plain and not is_plumbing(value) else ""


def plain_noun(name: str) -> str:
    """Return the words of a name if they are all known and end in a noun, else ""."""
    words = noun_of(name).split()
    return " ".join(words) if words and is_noun(words[-1]) and is_english(words) else ""


def the_default(noun: str) -> str:
    """Say "the default port", of a noun that may have "default" in it already."""
    return f"the default {noun.removeprefix('default ')}"


def is_stock_default(name: str, value: Expr) -> bool:
    """Tell a constant that only calls itself the default of a name: `DEFAULT_PORT`."""
    own, named = stems(value.value), stems(" ".join(("default", name, *spelled_out(name))))
    return value.kind in ("name", "attribute") and "DEFAULT" in value.value and own <= named


def setting(name: str, value: Expr, phrases: Phrases, *, quotable: bool) -> str:
    """Say that a name has a fresh value. One that is no noun is quoted, if a reader can see it."""
    noun, said = plain_noun(name), fresh(value, phrases)
    if is_empty(value) or value.kind == "null" or value.value.startswith(("EMPTY", "NO_")):
        is_one = not is_plural(noun) and is_empty(value) and not noun.endswith(_UNCOUNTED)
        if noun or value.kind != "null":
            return noun and (f"an empty {noun}" if is_one else f"no {noun}")
    if is_construction(value):
        return said  # its class tells more than the name does
    if noun and is_stock_default(name, value):
        return the_default(noun)
    if not noun and value.value.startswith("DEFAULT_") and (own := plain_noun(value.value.lower())):
        return f"the {own}"
    if not said:
        return ""
    if noun.endswith(_QUANTITIES) and value.kind == "number" and value.value != "-1":
        return f"{a(noun)} of {said}"
    if noun and value.kind != "bool":
        return f"the {noun} set to {said}"
    return f"`{name}` set to {said}" if quotable and len(name) > 2 else ""


def fixed_arguments(subject: Subject) -> list[str]:
    """Name the fresh values that the callee is passed, by the names of its parameters."""
    if not (callee := subject.callee):
        return []
    phrases, found = Phrases(subject), []
    for name, value in callee.arguments[:_MOST_ARGUMENTS]:
        if (
            value.kind == "null"
            and (noun := plain_noun(name))
            and _replaces_null(callee.facts, name)
        ):
            found.append(the_default(noun))
        elif name and (said := setting(name, value, phrases, quotable=True)):
            found.append(said)
    return found


def _replaces_null(facts: Facts, name: str) -> bool:
    """Tell whether a method puts another value in place of a parameter that is null."""
    tests = (f"{name} == null", f"{name} != null")
    for event in facts.assignments[:_MOST_ARGUMENTS]:
        if event.expr.kind == "choice" and event.expr.parts[0].text in tests:
            return all(side.kind != "null" for side in event.expr.parts[1:])
        if event.target.value == name and [g.expr.text for g in event.conditions] == [tests[0]]:
            return event.expr.kind != "null"
    return False

"""Subjects and their predicates: agreement, negation, and the names that ask a question."""

import re
from collections.abc import Sequence

from docgen.ensemble.english.lexicon import PREPOSITIONS, VERBS, VERBS_OR_NOUNS
from docgen.ensemble.english.mood import third_person
from docgen.ensemble.english.wording import (
    a,
    indefinite,
    is_plural,
    is_quality,
    listed,
    names_a_thing,
    names_many,
    spelled_out,
    the,
)

_HAPPENED = ("expired", "failed", "changed", "finished", "ended", "succeeded", "passed", "exited")
_ONGOING = ("running", "pending", "missing", "closing", "waiting", "blocking", "streaming")
_SWITCHED = ("enabled", "disabled", "allowed", "supported", "installed", "available", "required")
_STATES_OF_TWO_WORDS = ("read only", "in use", "in progress", "up to date", "shut down")
_SIMPLE = re.compile(r"(.+?) (is|are|equals?|contains?|(?:starts?|ends?) with) (.+)")
_LONGEST_CLAUSE = 90


def says(about: str, verb: str, rest: str = "", *, holds: bool = True) -> str:
    """Make a clause from a verb's base form; "" if it has no subject."""
    plural = names_many(about)
    if verb == "be":
        said = ("are" if plural else "is") + " not" * (not holds)
    elif not holds:
        said = f"{'do' if plural else 'does'} not {verb}"
    else:
        said = verb if plural else "has" if verb == "have" else third_person(verb)
    return about and f"{about} {said} {rest}".rstrip()


def has(about: str, words: Sequence[str], *, holds: bool) -> str:
    """Say "it has a parent", or "it has no parent"."""
    return says(about, "have", indefinite(words) if holds else f"no {' '.join(words)}")


def asked(name: str, about: str, *, holds: bool) -> str:
    """Say "the pool is closed" for `closed`, `_is_closed` or `isClosed`, and the like."""
    words = spelled_out(name)
    first, rest = (
        (words[0], words[1:]) if words[:1] in (("is",), ("has",), ("can",)) else ("", words)
    )
    if rest[:1] in (("not",), ("non",)):
        rest, holds = rest[1:], not holds
    if not rest or not about:
        return ""
    state = " ".join(rest)
    if state in _HAPPENED and (first != "is" or state == "expired"):
        return says(about, "have", f"{'not ' * (not holds)}{state}")
    if first == "can":
        able = not rest[1:] and state in VERBS | VERBS_OR_NOUNS
        return f"{about} can{'not' * (not holds)} {state}" if able and about[:4] == "this" else ""
    is_state = not rest[1:] and (state in _ONGOING or is_quality(state))
    if first != "has" and (is_state or state in _STATES_OF_TWO_WORDS):
        return says(about, "be", state.replace("read ", "read-"), holds=holds)
    if not first or not PREPOSITIONS.isdisjoint(rest) or not {"and", "or"}.isdisjoint(rest):
        return ""
    if first == "is" and rest[-1] in _SWITCHED and about[:4] == "this":
        return says(the(rest[:-1]), "be", rest[-1], holds=holds) if _is_thing(rest[:-1]) else ""
    if first == "has" and rest[0] == "more" and is_plural(rest[-1]):
        return says(about, "have", f"{'no ' * (not holds)}{state}")
    if not _is_thing(rest):
        return ""
    if first == "has":
        return has(about, rest, holds=holds)
    return "" if is_plural(rest[-1]) else says(about, "be", indefinite(rest), holds=holds)


def _is_thing(words: Sequence[str]) -> bool:
    plain = (
        names_a_thing(words) and len(words) <= 3 and words[-1] not in ("set", "default", "bound")
    )
    return plain and words[0] not in VERBS and not words[0].endswith("ing")


def joined(clauses: list[str], conjunction: str, null: str) -> str:
    """Join clauses with "and" or "or", naming a subject that they share only once."""
    other = " or " if conjunction == "and" else " and "
    if not clauses or not all(clauses):
        return ""
    name = re.split(" (?:is|are) ", clauses[0])[0]
    if (
        conjunction == "and"
        and clauses[0] == says(name, "be", null, holds=False)
        and any(name in c and not _could_hold_of_null(c, null) for c in clauses[1:2])
    ):
        clauses = clauses[1:]  # that there is a value goes without saying
    if not clauses[1:]:
        return clauses[0] if len(clauses[0]) <= _LONGEST_CLAUSE else ""
    text = _shared(clauses, conjunction)
    if not text and not any(other in clause for clause in clauses):  # English has no brackets
        text = listed(clauses, conjunction)
    return text if len(text) <= _LONGEST_CLAUSE else ""


def _could_hold_of_null(clause: str, null: str) -> bool:
    denies = re.search(r" (not|no|neither|or) |(false|falsy)$", clause.removesuffix(" not empty"))
    return bool(denies) or clause.endswith(null)


def _shared(clauses: list[str], conjunction: str) -> str:
    found = [match for match in map(_SIMPLE.fullmatch, clauses) if match]
    if len(found) < len(clauses) or len({match.group(1, 2) for match in found}) != 1:
        return ""
    start, rests = " ".join(found[0].group(1, 2)), [match[3] for match in found]
    if start.startswith("there "):
        return ""
    if " not " in start or any(" and " in rest or "neither" in rest for rest in rests):
        return ""
    if rests[2:] and len({rest.removeprefix("not ").startswith("in ") for rest in rests}) > 1:
        return ""  # "is not 1, in `odd` or 2"
    if conjunction == "and" and all(rest.startswith("not ") for rest in rests):
        denied = [rest.removeprefix("not ") for rest in rests]
        if len(denied) == 2:
            return f"{start} neither {denied[0]} nor {denied[1]}"
        return f"{start} not {listed(denied, 'or')}"
    mixed = conjunction == "and" and any(" or " in rest for rest in rests)
    # "is not empty or None" would deny both.
    if mixed or any(rest.startswith("not ") for rest in rests[:-1]):
        return ""
    return f"{start} {listed(list(dict.fromkeys(rests)), conjunction)}"


def there_is(name: str, present: bool) -> str:
    """Say that there is a thing, or that there is none."""
    if is_plural(name):
        return f"there are {'no ' * (not present)}{name}"
    return f"there is {a(name) if present else 'no ' + name}"

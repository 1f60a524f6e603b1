"""What a method that returns a boolean asks, read from its name."""

from docgen.ensemble.english.lexicon import (
    AUXILIARIES,
    NO_NOUNS,
    NOUNS_TOO,
    PARTICLES,
    PREPOSITIONS,
    TRANSITIVE,
    VERBS,
    VERBS_OR_NOUNS,
)
from docgen.ensemble.english.nouns import MASS_NOUNS, is_jargon, is_noun
from docgen.ensemble.english.predicates import asked, says
from docgen.ensemble.english.wording import (
    given,
    indefinite,
    is_adjective,
    is_noun_phrase,
    is_plural,
    mood_of,
    names_a_thing,
    the,
    this,
)
from docgen.ensemble.records import Subject

_STATES = ("ed", "ble", "valid", "empty", "active", "alive")
_SWITCHES = ("enabled", "disabled", "supported", "allowed", "available")
_TAKES_AN_OBJECT = TRANSITIVE | {
    "accept",
    "access",
    "cache",
    "follow",
    "load",
    "open",
    "read",
    "use",
}
_DECISIONS = VERBS - NOUNS_TOO | {"add", "follow", "include", "exclude", "skip", "strip", "use"}
_NOUNS_IN_ING = ("binding", "heading", "mapping", "setting", "string", "warning")
_RELATIONS = "contains supports accepts matches equals needs requires uses allows exists".split()
# What these say of one thing, they say in relation to another.
_RELATIVE = frozenset(
    """ancestor assignable child compatible descendant different equal equivalent instance parent
    same similar subclass subset subtype superset supertype""".split()
)


def question(subject: Subject, words: tuple[str, ...]) -> str:
    """Turn `is_empty`, `has_children` or `contains` into what follows "whether", or ""."""
    return _statement(words) or _about_its_subject(subject, words)


def _about_its_subject(subject: Subject, words: tuple[str, ...]) -> str:
    first, rest = words[0], words[1:]
    argument = given(subject)
    on_instance = subject.owner and (subject.kind != "function" or not argument)
    about = this(subject) if on_instance else argument or "it"
    if subject.kind == "function" and not argument:
        about = ""  # there is no instance to ask about
    if not about and not (first == "is" and rest[1:] and rest[-1].endswith(_STATES)):
        return ""
    if rest and rest[-1] in PREPOSITIONS:
        complete = on_instance and argument and (first in AUXILIARIES or mood_of(first) == "third")
        is_role = first == "is" and names_a_thing(rest[:-1]) and not is_adjective(rest[-2])
        said = f"is {indefinite(rest[:-1])} {rest[-1]}" if is_role else " ".join(words)
        return f"{about} {said} {argument}" if complete else ""
    if not rest:
        return _one_word(first, about, argument if on_instance else "")
    if first in ("is", "are", "was"):
        return _being(subject, argument or about, rest)
    if first in ("has", "have"):
        had = _possession(rest, bool(argument and on_instance))
        return had and f"{about} has {had}"
    is_sole = on_instance and len(subject.facts.parameters) == 1
    on_what = f" {argument}" if is_sole and not rest[1:] and rest[0] in _TAKES_AN_OBJECT else ""
    if first == "should":
        return task(rest) + on_what if on_what or rest not in (("use",), ("be",)) else ""
    if first in _RELATIONS[:3] and is_noun_phrase(rest) and not is_plural(rest[-1]):
        return f"{about} {first} {the(('given', *rest)) if argument else indefinite(rest)}"
    if first in ("can", "must", "may", "will") and rest[0] != "be":
        done = task(rest).removeprefix("to ")
        return done and f"{about} {first} {done}{on_what}"
    if (
        first in ("needs", "requires", "uses")
        and names_a_thing(rest)
        and rest[-1].endswith(("or", "er"))
    ):
        return f"{about} {first} {indefinite(rest)}"
    if first in AUXILIARIES or first in _RELATIONS:
        return f"{about} {' '.join(words)}"
    return _quality(about, words) if words[-1].endswith(_STATES) and first not in VERBS else ""


def _one_word(word: str, about: str, other: str) -> str:
    if word in _RELATIONS:
        return f"{about} {word} {other * (word != 'exists')}".strip()
    is_state = is_adjective(word) and word not in VERBS_OR_NOUNS
    return f"{about} is {word}" if is_state and not other else ""


def _being(subject: Subject, about: str, rest: tuple[str, ...]) -> str:
    names = [f"`{parameter.name}`" for parameter in subject.facts.parameters]
    if rest[0] == "same" and len(names) == 2 and names_a_thing(rest[1:]):
        return f"{names[0]} and {names[1]} are the {' '.join(rest)}"
    if (names and not _RELATIVE.isdisjoint(rest)) or NO_NOUNS & (set(rest) - {"not", "only"}):
        return ""
    return _quality(about, rest)


def _statement(words: tuple[str, ...]) -> str:
    """Read a name that has a subject of its own: `source_exists`, `header_is_valid`."""
    at = next((i for i, word in enumerate(words) if word in ("is", "has", "exists")), 0)
    if not names_a_thing(words[:at]) or mood_of(words[0]) == "imperative":
        return ""
    if words[at:] == ("exists",):
        return says(the(words[:at]), "exist")
    return asked("_".join(words[at:]), the(words[:at]), holds=True)


def _possession(words: tuple[str, ...], is_given: bool) -> str:
    if is_adjective(words[-1]) or words[0] in ("more", "no", "any"):
        return " ".join(words)
    if words[-1] in ("next", "previous") and not words[1:]:
        return f"a {words[-1]} item"
    if not names_a_thing(words):
        return ""
    one = is_given and not is_plural(words[-1])
    return f"the given {' '.join(words)}" if one else indefinite(words)


def task(words: tuple[str, ...]) -> str:
    """Turn the words of `use_cache` into "to use the cache", or ""."""
    verb, rest = words[0], words[1:]
    if verb == "be":
        return f"to {' '.join(words)}"
    if verb not in VERBS | VERBS_OR_NOUNS or (rest and rest[-1] in PREPOSITIONS):
        return ""
    if rest and not is_noun(rest[-1]) and not is_plural(rest[-1]) and rest[0] not in PARTICLES:
        return ""
    plural = bool(rest) and (is_plural(rest[-1]) or rest[-1] in ("case", *MASS_NOUNS))
    return (
        f"to {verb} {the(rest) if is_noun_phrase(rest) and not plural else ' '.join(rest)}".strip()
    )


def flag_phrase(words: tuple[str, ...]) -> str:
    """Say what a flag holds: "whether to skip blank lines", or else "the verbose flag"."""
    first, rest = words[0], words[1:]
    if rest and first in _DECISIONS and names_a_thing(rest) and (done := task(words)):
        return f"whether {done}"
    if "on" in rest[:-1] and mood_of(first) == "imperative" and is_noun(rest[-1]):
        return f"whether to {' '.join(words)}"
    at = next((i for i, word in enumerate(words[:-1]) if word in _RELATIONS), 0)
    if names_a_thing(words[:at]) and not mood_of(first) and not is_plural(words[at - 1]):
        return f"whether {the(words[:at])} {' '.join(words[at:])}"
    is_state = rest and rest[-1] in (*_SWITCHES, "required") and not mood_of(first)
    if is_state and names_a_thing(words[:-1]) and (state := _quality("", words)):
        return f"whether {state}"
    return f"the {' '.join(words)}{' flag' * (words[-1] != 'flag')}"


def _quality(about: str, words: tuple[str, ...]) -> str:
    last = words[-1]
    if last in _NOUNS_IN_ING:
        return f"{about} is {indefinite(words)}" if names_a_thing(words) and about else ""
    if words == ("information",):  # `isInfo` asks for a level
        return ""
    has_state = words[1:] and is_adjective(last) and last.endswith(_STATES)
    read = _state if has_state and not words[0].endswith("ly") else _kind
    said, opening = read(about, words), f"{about} is "
    is_one = said.startswith((f"{opening}a ", f"{opening}an "))
    is_many = about.startswith("the ") and is_plural(about) and not is_one
    return said.replace(opening, f"{about} are ", 1) if is_many else said


def _state(about: str, words: tuple[str, ...]) -> str:
    """Read words that end in a state, which may be of a thing that they name."""
    last = words[-1]
    thing, state = (words[:-2], f"not {last}") if words[-2] == "not" else (words[:-1], last)
    if not thing:
        return f"{about} is {state}" if about else ""
    if not names_a_thing(thing):
        is_switch = last in ("enabled", "available", "installed") and len(thing) == 1
        return f"{thing[0]} is {state}" if is_switch else ""
    is_general = thing[-1] in MASS_NOUNS or thing[-1].isupper() or is_plural(thing[-1])
    about = " ".join(thing) if is_general and last in _SWITCHES else the(thing)
    return f"{about} {'are' if is_plural(thing[-1]) else 'is'} {state}"


def _kind(about: str, words: tuple[str, ...]) -> str:
    last = words[-1]
    if words[1:] and last in ("set", "present"):
        return f"{the(words[:-1])} is {last}"
    if len(words) > 3 or (words[1:] and not VERBS.isdisjoint(words[:-1]) and is_plural(last)):
        return ""
    if last.endswith("ing") and words[1:] and words[0] != "not":  # isStrictParsing
        return ""
    if (
        is_adjective(last)
        or words[0] in ("in", "on", "at", "inside", "within")
        or last in ("only", "set")
    ):
        return f"{about} is {' '.join(words)}"
    if last.endswith(("ish", "ive", "ic", "ful")) and not is_noun(last) and not is_jargon(last):
        return f"{about} is {' '.join(words)}"
    if about == f"the given {' '.join(words)}":
        about = "the given value"
    if words == ("top", "level"):
        return f"{about} is at the top level"
    if last == "bound":
        return f"{about} is bound" if not words[1:] else ""
    plain = names_a_thing(words) and not is_plural(last) and words[0] not in VERBS
    return f"{about} is {indefinite(words)}" if plain and (words[1:] or last.islower()) else ""

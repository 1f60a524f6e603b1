"""The result of a method, as a sentence about the method names it."""

import re

from docgen.comments.words import stems
from docgen.ensemble.english.lexicon import PARTICIPLES, PARTICLES, PREPOSITIONS, VERBS
from docgen.ensemble.english.names.things import gives_a_function
from docgen.ensemble.english.nouns import is_noun
from docgen.ensemble.english.results import (
    gives_truth,
    returned,
)
from docgen.ensemble.english.wording import (
    in_mood,
    is_adjective,
    is_noun_phrase,
    is_plural,
    mood_of,
)
from docgen.ensemble.records import Subject

_STATED = re.compile(
    r"(Return|Get|Yield|Compute|Calculate|Create|Build|Make|Find|Locate|Look up|List|Open) "
    r"((?:whether|an?|the|all|this|each|every) .*)\."
)
_FINDS = ("Find", "Locate", "Look up")
_GIVES_ITS_OBJECT = ("Get", "Compute", "Calculate")
_ASKED = re.compile(
    r"(?:(?:Check|Determine|Test|Tell|Indicate|Decide) (?:whether|if)|Return `?[Tt]rue`? if) (.*)\."
)
_REFERS_BACK = re.compile(r"\b(?:ones?|it|its|them|their)\b|^the result$")
_LATER = re.compile(r"Future|Deferred|Awaitable|Coroutine|Promise|Callable|Builder|ContextManager")
_REST = r"(?: (?:from|in|with|by|of|for|and|using) .*|,.*)?\."
_WORKED_ON = re.compile(r"(\w+) (?:an?|the) (?:given )?([\w-]+(?: [\w-]+)??)" + _REST)
_CONVERTED = re.compile(
    r"(?:(?:Convert|Parse|Turn|Join|Split) .*? (?:in)?to|(?:Format|Render) .*? as) (an? [\w -]+?)"
    + _REST
)
_COUNTS_OR_CODES = ("int", "long", "short")
_ALSO_RETURNED = re.compile(r".*(?:and return|, returning) ((?:whether|an?|the) .*)\.")
_SPECIAL_CASE = re.compile(
    r"(.*?),? (?:returning|or return) ([^,;]* (?:if|when|unless|on) [^;]*)\."
)
_NEXT_ACTION = re.compile(
    r", (?:based on|gathered from|then|first|possibly|with no) |"
    r", (?=[a-z]+ing )|,? by (?:calling|delegating|executing) |"
    r"; |,? (?:or|and) (?=throws? |raises? )"
)
_JOINED = re.compile(r",? (?:and|then) (\w+) (?:it|them|the|an?|its)\b")


def stated_result(subject: Subject, summary: str) -> str:
    """Take the result from a summary that names it."""
    summary = in_mood(summary, "imperative")
    if asked := _ASKED.fullmatch(summary):
        return f"whether {_NEXT_ACTION.split(asked[1])[0]}" if gives_truth(subject) else ""
    if special := _SPECIAL_CASE.fullmatch(summary):
        main = stated_result(subject, f"{special[1]}.") or processed(subject, f"{special[1]}.")
        return main and f"{main}, or {special[2]}"
    if named := _ALSO_RETURNED.fullmatch(summary):
        return "" if _REFERS_BACK.search(named[1]) else _first_part(named[1])
    if (items := summary.removeprefix("Iterate over ")) != summary and subject.facts.yields:
        return _first_part(items.removesuffix("."))
    found = _STATED.fullmatch(summary)
    if found and found[1] in ("Return", "Yield"):
        text = _first_part(found[2])
        main, _, other = text.partition(", or ")
        return main if other.partition(" ")[0] in VERBS else text
    if found and not found[2].startswith("the given"):
        text = _first_part(found[2]).partition(" using ")[0]
        finds = found[1] in _FINDS and subject.facts.return_type not in _COUNTS_OR_CODES
        trusted = finds or found[1] in _GIVES_ITS_OBJECT
        return text if _is_the_result(subject, text, trusted=trusted) else ""
    converted = _CONVERTED.fullmatch(summary)
    return converted[1] if converted and _is_the_result(subject, converted[1], trusted=True) else ""


def gives_a_tuple(subject: Subject) -> bool:
    """Tell a result of several values, by the declared type or by a return statement."""
    declared = subject.facts.return_type.removeprefix("Optional[")
    return bool(re.match(r"(\w+\.)?[tT]uple\[(?!.*\.\.\.\])", declared)) or any(
        value.kind == "collection" and value.value == "tuple" for value in returned(subject)
    )


def _first_part(text: str) -> str:
    """Cut off what else the method does. After "whether", an "and" belongs to the question."""
    text = _NEXT_ACTION.split(text)[0]
    verbs = (found.start() for found in _JOINED.finditer(text) if mood_of(found[1]))
    return text if text.startswith("whether ") else text[: next(verbs, None)]


def _is_the_result(subject: Subject, phrase: str, *, trusted: bool) -> bool:
    """Tell whether what a summary says is made or found is also what the caller gets."""
    declared = subject.facts.return_type.replace("Self", subject.owner)
    if gives_a_function(subject) or _LATER.search(declared):
        return False
    names = " ".join(value.value for value in returned(subject) if value.kind != "string")
    head = re.split(rf" (?:{'|'.join(PREPOSITIONS)}|that|and)\b|,", phrase)[0]
    return trusted or not stems(head).isdisjoint(stems(f"{declared} {names}"))


def processed(subject: Subject, summary: str) -> str:
    """Turn "Parse the manifest" into "the parsed manifest"."""
    found, declared = (
        _WORKED_ON.fullmatch(in_mood(summary, "imperative")),
        subject.facts.return_type,
    )
    if not found or gives_a_tuple(subject):
        return ""
    is_own_kind = {"Self", subject.owner} & set(re.findall(r"\w+", declared))
    if is_own_kind and stems(found[2]).isdisjoint(stems(subject.owner)):
        return ""  # a table's `sort_index` gives a table
    if found[1] == "Read" and stems(found[2].split()[-1]) & stems(declared):
        is_number = declared.islower() and declared.isalpha() and found[2].endswith(declared)
        thing = "value" if is_number else found[2]
        is_plain = is_noun_phrase(thing.split()) and PARTICLES.isdisjoint(thing.split())
        return f"the {thing} that {'were' if is_plural(thing) else 'was'} read" * is_plain
    if found[1].lower() not in PARTICIPLES or declared in _COUNTS_OR_CODES:
        return ""
    text = f"the {PARTICIPLES[found[1].lower()]} {found[2]}"
    transforms = found[1] not in (
        "Load",
        "Fetch",
        "Generate",
        "Extract",
        "Compile",
        "Resolve",
        "Copy",
    )
    plain = is_noun_phrase(found[2].split()) and PREPOSITIONS.isdisjoint(found[2].split())
    plain = plain and not is_adjective(found[2].split()[0]) and is_noun(found[2].split()[-1])
    return text if plain and _is_the_result(subject, found[2], trusted=transforms) else ""

"""Summaries that the facts contradict outright, which no confidence can save."""

import re
from collections.abc import Callable

from docgen.comments.claims.quantities import quantities
from docgen.comments.claims.results import gives_nothing, is_null, outcomes
from docgen.comments.claims.types import CONCRETE, heads, type_of
from docgen.ensemble.english.results import gives_itself, gives_truth, may_give_null, relayed
from docgen.ensemble.english.syntax import is_construction
from docgen.ensemble.english.wording import in_mood
from docgen.ensemble.records import Candidate, Subject
from docgen.source.facts import Expr, Facts
from docgen.source.records import JAVA_PRIMITIVES

_RETURNS_ANOTHER = re.compile(r"(?:Return|Get) (?!.*\b(?:this|self|itself|builder)\b)")
_RETURNS = re.compile(
    r"^Return (?:the|an?|whether|`?[Tt]rue)\b(?!.* to (?:the|its) )|(?:,| and) return(?:s|ing)? "
    r"(?:(?:it|them)\b(?! to )|whether|`?[Tt]rue|this"
    r"|the (?!.* to )|an? (?!\d|.*\b(?:status|response|error)))"
)
_GIVES_NULL = re.compile(
    r"(?:^(?:Return|Get) .*(?:,| or)|\b[Rr]eturn(?:s|ing)?(?: [\w ]+ or)?) "
    r"`?(?:None|null)`?(?: (?:if|when|for|on|otherwise)\b|\.)"
)
_GIVES_TRUTH = re.compile(r"(?:^(?:Always )?[Rr]eturn|\balways) `?([Tt]rue|[Ff]alse)`?\.")
_ASKS = re.compile(r"Return (?:whether|`?[Tt]rue`? if)\b")
_FALLBACK = re.compile(r"(?:, or|\b[Rr]eturn(?:s|ing)?) (`?-?[\d.]+`?)(?: (?:if|when)\b|\.$)")
_EXCEPTION = re.compile(r"\b(?:[Rr]ais|[Tt]hrow)\w* (?:an? |the )?`?(\w+(?:Error|Exception))")
_MOST_LOCALS = 3  # through which a result is followed
_VALUES = ("string", "number", "bool", "binary", "compare", "not", "lambda", "collection")


def stands(candidate: Candidate, subject: Subject) -> bool:
    """Tell whether the facts leave a candidate standing."""
    return not objections(candidate.text, subject)


def objections(summary: str, subject: Subject) -> list[str]:
    """Return the names of the rules that a summary breaks."""
    text = in_mood(summary, "imperative")
    rules = {} if subject.is_container else _RULES
    return [name for name, is_broken in rules.items() if is_broken(text, subject)]


def _fluent(text: str, subject: Subject) -> bool:
    if not _RETURNS_ANOTHER.match(text):
        return False
    if other := relayed(subject):
        return f"`{other}`" not in text
    return gives_itself(subject) and bool(subject.facts.assignments)


def _no_result(text: str, subject: Subject) -> bool:
    facts = subject.facts
    # What a Python method returns in a subclass is not shown by the `return None` of its base.
    for_subclasses = subject.language == "python" and facts.statements == len(facts.returns) == 1
    if subject.kind == "constructor" or for_subclasses:
        return False
    return bool(_RETURNS.search(text)) and gives_nothing(facts, subject.language)


def _never_null(text: str, subject: Subject) -> bool:
    facts = subject.facts
    asks = _ASKS.match(text) and ", or " not in text  # "whether it is empty or null"
    if asks or not _GIVES_NULL.search(text) or may_give_null(subject):
        return False
    if subject.language == "java" and facts.return_type in JAVA_PRIMITIVES:
        return True
    if subject.language == "python" and (gives_truth(subject) or _is_concrete(facts)):
        return True
    if facts.placeholder or facts.falls_through or not facts.returns:
        return False
    return _are_something([event.expr for event in outcomes(facts)], subject)


def _is_concrete(facts: Facts) -> bool:
    return bool(facts.return_type) and heads(facts.return_type) <= CONCRETE


def _are_something(values: list[Expr], subject: Subject) -> bool:
    """Tell values of which none can be None or null, following each local once in a round."""
    facts = subject.facts
    given = {parameter.name for parameter in facts.parameters}
    unpacked = {part for event in facts.assignments for part in event.target.parts}
    assigned = {event.target for event in facts.assignments} - unpacked
    for _ in range(_MOST_LOCALS + 1):
        names = {value for value in values if value.kind == "name" and value.value != "self"}
        if not all(value in names or _is_something(value, subject) for value in values):
            return False
        if not names:
            return True
        if facts.loops or not names <= assigned or any(name.text in given for name in names):
            return False
        values = [event.expr for event in facts.assignments if event.target in names]
    return False


def _is_something(value: Expr, subject: Subject) -> bool:
    typed = subject.language == "python" and not is_null(value) and type_of(value) != "?"
    return typed or is_construction(value) or value.value == "self" or value.kind in _VALUES


def _wrong_truth(text: str, subject: Subject) -> bool:
    facts = subject.facts
    if promised := _GIVES_TRUTH.search(text):
        values = {event.expr.value for event in outcomes(facts) if event.expr.kind == "bool"}
        return bool(values - {promised[1].lower()}) and " if " not in text
    is_other = (
        subject.language == "python" and _is_concrete(facts) and "bool" not in facts.return_type
    )
    is_text = facts.return_type in ("String", "str")
    return bool(_ASKS.match(text)) and (is_other or is_text) and facts.return_type != "int"


def _foreign_exception(text: str, subject: Subject) -> bool:
    named = _EXCEPTION.findall(text)
    return not subject.facts.placeholder and any(name not in subject.code for name in named)


def _foreign_number(text: str, subject: Subject) -> bool:
    """Find a number that is said to be returned, where each result is some other literal."""
    said = [q.value for written in _FALLBACK.findall(text) for q in quantities(written)]
    values = [event.expr for event in outcomes(subject.facts)]
    if not said or not any(value.kind == "number" for value in values):
        return False
    written = {abs(q.value) for q in quantities(re.sub(r"(?<=\d)[LlFfDd]\b", "", subject.code))}
    named = any(re.fullmatch(r"[A-Z][A-Z_\d]+", value.value) for value in values)
    return not named and any(abs(number) not in written for number in said)


_RULES: dict[str, Callable[[str, Subject], bool]] = {
    "fluent": _fluent,
    "no result": _no_result,
    "never null": _never_null,
    "wrong truth": _wrong_truth,
    "foreign exception": _foreign_exception,
    "foreign number": _foreign_number,
}

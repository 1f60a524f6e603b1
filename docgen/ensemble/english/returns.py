"""The description of what a method returns or yields."""

import re

from docgen.comments.claims.results import is_null, outcomes
from docgen.comments.model import Tag
from docgen.comments.words import stems
from docgen.ensemble.english.arguments import PLUMBING
from docgen.ensemble.english.bodies import from_body, raising, sole_call
from docgen.ensemble.english.conditions import Conditions
from docgen.ensemble.english.context.descriptions import description
from docgen.ensemble.english.lexicon import PREPOSITIONS, VAGUE
from docgen.ensemble.english.names import from_name
from docgen.ensemble.english.phrases import Phrases, is_construction
from docgen.ensemble.english.results import (
    ends_a_search,
    gives_itself,
    gives_result,
    gives_truth,
    relayed,
    returned,
)
from docgen.ensemble.english.stated import processed, stated_result
from docgen.ensemble.english.things import reads_a_field
from docgen.ensemble.english.values.sentences import value_readings
from docgen.ensemble.english.wording import (
    is_quality,
    listed,
    names_a_thing,
    spelled_out,
    the,
    this,
    type_words,
)
from docgen.ensemble.records import Subject
from docgen.source.facts import Expr

_OTHERWISE = re.compile(
    r",? (?:or|and|else|otherwise) `?(?:False|false)\b.*|[,;] `?(?:False|false)\b.*"
)
_MAY_BE_NONE = re.compile(r"^$|None|Optional")
_NULL = re.compile(r"\b(None|null)\b")
_UNTOLD = PLUMBING - {"add"} | {"all", "any", "next"}
_FIXED_PARTS = re.compile(r"^(a new `[\w.]+`) from .*(?:\b(?:[Tt]rue|[Ff]alse|None|null)\b| \d).*")
_MOST_STATEMENTS = 10  # a longer body costs time, and seldom proves its result
_ITSELF = ("self()", "asBuilder()", "getThis()", "asThis()")
# Names for a result that tell a reader nothing.
_BLAND = VAGUE | {"instance", "object", "item", "return", "write", "read", "get", *PREPOSITIONS}


def result_tags(subject: Subject, summary: str) -> list[Tag]:
    """Describe the result, or return no tag where nothing true and useful can be said."""
    facts = subject.facts
    if facts.yields:
        yielded = [event.expr for event in facts.yields if event.operator == "yield"]
        text = _proved(subject)
        text = text or (
            stated_result(subject, summary) if summary.startswith(("Yield", "Iterate")) else ""
        )
        text = "" if text.startswith("a context manager") else text
        text = text or (_held(yielded) if len(yielded) == len(facts.yields) else "")
        text = text or _by_callee(yielded if len(yielded) == len(facts.yields) else [])
        item = re.fullmatch(r"[\w.]*(?:Iterator|Iterable)\[(.*)\]", facts.return_type)
        return [Tag("yield", "", text, item[1] if item else "")] if text else []
    if not gives_result(subject):
        return []
    text = _result(subject, summary)
    return [Tag("return", "", text, facts.return_type or _evident_type(subject))] if text else []


def null_case(subject: Subject) -> str:
    """Return ", or None if ..." where the code returns None or null under a plain condition."""
    facts, names = subject.facts, {value.text for value in returned(subject)}
    assigned = [event.target.text for event in facts.assignments if event.target.kind == "name"]
    once = len(names) == 1 and assigned.count(min(names)) == 1
    local = once and min(names) not in (parameter.name for parameter in facts.parameters)
    conditions = Conditions(subject, min(names) if local else "")
    nulls = [event for event in outcomes(facts) if is_null(event.expr)]
    clauses = [conditions.leading_to(event) for event in nulls[:3]]  # of more, none is told
    if len(nulls) == 1 and ends_a_search(subject, nulls[0]):
        clauses = ["there is no match"]
    may_end = subject.language == "python" and _MAY_BE_NONE.search(facts.return_type)
    if facts.falls_through and may_end:
        clauses.append("")
    if not clauses or not names:
        return ""
    known = len(clauses) <= 2 and all(clauses) and not (clauses[1:] and " and " in "".join(clauses))
    return f", or {conditions.null}" + (f" if {' or '.join(clauses)}" if known else "")


def _result(subject: Subject, summary: str) -> str:
    facts, values = subject.facts, returned(subject)
    if facts.returns and not values:
        return _always(subject, Conditions(subject).null)
    if facts.raises and not (facts.returns or facts.falls_through or facts.placeholder):
        return f"nothing, since it always {raising(subject)}s"
    if gives_itself(subject) or (values and all(value.text in _ITSELF for value in values)):
        return f"{this(subject)}, for chaining"
    if other := relayed(subject):
        return f"the value of `{other}`"
    stated = _proved(subject) or stated_result(subject, summary)
    if gives_truth(subject):
        return _truth(subject, stated)
    if constant := _constant(subject):
        return _always(subject, constant)
    text = _argument(subject) or stated or _inner(subject) or _from_callee(subject)
    text = (
        text
        or processed(subject, summary)
        or _held(values)
        or _by_type(facts.return_type)
        or _by_callee(values)
    )
    return text and text + ("" if _NULL.search(text) else null_case(subject))


def _proved(subject: Subject) -> str:
    """Take the result from the grammar's account of the body, where that adds to the name."""
    if subject.facts.statements > _MOST_STATEMENTS or reads_a_field(subject):
        return ""
    name = from_name(subject)
    plain = stated_result(subject, f"{name[1].capitalize()}.")
    short = from_body(subject)
    for _, sentence in [short] if short and short[0] != "built" else value_readings(subject, name):
        text = stated_result(subject, f"{sentence[0].upper()}{sentence[1:]}.")
        if text.lower() != plain.lower():
            return _FIXED_PARTS.sub(r"\1", text)
    return ""


def _from_callee(subject: Subject) -> str:
    """Take the words of the method whose result is handed on, if they name no other argument."""
    callee = subject.callee
    if not callee or not callee.comment or not sole_call(subject):
        return ""
    own = {parameter.name for parameter in subject.facts.parameters}
    passed = {name for name, value in callee.arguments if value.text == name and name in own}
    others = " ".join(p.name for p in callee.facts.parameters if p.name not in passed)
    for tag in (tag for tag in callee.comment.tags if tag.kind == "return"):
        text = description(tag.text, with_absence=True)
        if text.startswith("whether") == gives_truth(subject) and not stems(text) & stems(others):
            return text
    return ""


def _constant(subject: Subject) -> str:
    facts = subject.facts
    values = {event.expr for event in facts.returns}
    if len(values) != 1 or facts.falls_through or facts.placeholder:
        return ""
    return Phrases(subject).constant(values.pop())


def _argument(subject: Subject) -> str:
    """Name the parameter that is returned on every path."""
    facts = subject.facts
    values = {event.expr for event in facts.returns}
    if len(values) != 1 or facts.falls_through or (value := values.pop()).kind != "name":
        return ""
    is_given = any(parameter.name == value.text for parameter in facts.parameters)
    said = Phrases(subject).held(value) if is_given else ""
    return f"{said} itself" if said.startswith("`") else said


def _always(subject: Subject, value: str) -> str:
    return f"always {value}" + " in this implementation" * (subject.kind != "function")


def _truth(subject: Subject, stated: str) -> str:
    conditions, returns = Conditions(subject), subject.facts.returns
    if len(returns) == 1 and returns[0].expr.kind == "bool" and not subject.facts.falls_through:
        return _always(subject, Phrases(subject).constant(returns[0].expr))
    if stated.startswith(("whether to ", "the opposite of ")):
        return stated
    clause = stated.removeprefix("whether ") if stated.startswith("whether ") else ""
    clause = _OTHERWISE.sub("", clause)
    if not clause and len(returns) == 1 and not returns[0].guards:
        clause = conditions.clause(returns[0].expr)
        clause = "" if clause.endswith(("` is true", "truthy")) else clause
    if not clause and all(event.expr.kind == "bool" for event in returns):
        affirming = [event for event in returns if event.expr.value == "true"]
        clause = conditions.leading_to(affirming[0]) if len(affirming) == 1 else ""
    if clause:
        return f"{conditions.true} if {clause}"
    is_flag = stated.startswith("the ") and stated.endswith(" flag")
    return stated if is_flag else _from_callee(subject) or _by_callee([e.expr for e in returns])


def _inner(subject: Subject) -> str:
    """Describe a function that the body defines and returns."""
    defined = {e.target.text for e in subject.facts.assignments if e.expr.kind == "lambda"}
    values = returned(subject)
    if not values or not all(value.text in defined or value.kind == "lambda" for value in values):
        return ""
    if subject.language == "java":
        return _by_type(subject.facts.return_type)
    kinds = [word for word in ("decorator", "wrapper") if word in values[0].text]
    return f"the {kinds[0]}" if kinds else "a function"


def _held(values: list[Expr]) -> str:
    """Name the result by the variable that holds it, or by the class that is built."""
    if len({(value.kind, value.value) for value in values}) != 1:
        return ""
    value = values[0]
    if is_construction(value):
        return f"a new `{value.value}`"
    if value.kind == "collection" and value.value == "tuple" and not values[1:]:
        items = [_held([item]) for item in value.parts]
        return f"a tuple of {listed(items)}" if 1 < len(items) < 4 and all(items) else ""
    words = spelled_out(value.value) if value.kind in ("name", "attribute") else ()
    if not words or value.value in VAGUE or words[0] in _BLAND:
        return ""
    words = (*words, "value") if is_quality(words[-1]) else words
    return the(words) if names_a_thing(words) else ""


def _by_type(declared: str) -> str:
    kind = type_words(declared)
    if "|" in re.sub(r"\[.*\]| \| None", "", declared):
        return ""
    if not kind or kind[0].lower() in ("any", "object", "union", "self"):
        return ""
    if (declared.islower() and declared.isalpha() and declared != "str") or len(kind[0]) == 1:
        return f"the resulting `{declared}`"
    if not names_a_thing(kind):
        name = re.split(r"[<\[\] ]", declared.removeprefix("Optional["))[0]
        return f"the resulting `{name}`{' array' * declared.endswith('[]')}"
    return f"the resulting {' '.join(kind)}{' array' * declared.endswith('[]')}"


def _by_callee(values: list[Expr]) -> str:
    callees = list(dict.fromkeys(value.value if value.kind == "call" else "" for value in values))
    if not 0 < len(callees) < 3 or not all(c[:1].isalpha() and c not in _UNTOLD for c in callees):
        return ""
    if any(v.parts[0].kind == "call" and not v.text.startswith("super") for v in values):
        return ""  # the end of a chain says little by itself
    inherited = "the inherited " * all(value.parts[0].text.startswith("super") for value in values)
    return f"the result of {inherited}{listed([f'`{name}`' for name in callees], 'or')}"


def _evident_type(subject: Subject) -> str:
    """Return the Python type that every return statement plainly has, or ""."""
    if gives_truth(subject) and not subject.facts.falls_through:
        return "bool"
    values = [event.expr for event in subject.facts.returns]
    kinds = {v.value if v.kind in ("collection", "comprehension") else "" for v in values}
    plain = len(kinds) == 1 and not subject.facts.falls_through and "generator" not in kinds
    return kinds.pop() if plain else ""

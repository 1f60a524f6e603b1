"""The description of what a method returns or yields."""

import re

from docgen.comments.claims.results import is_null, outcomes
from docgen.comments.model import Tag
from docgen.comments.words import stems
from docgen.ensemble.english.bodies import from_body, sole_call
from docgen.ensemble.english.conditions.events import Conditions
from docgen.ensemble.english.context.descriptions import description
from docgen.ensemble.english.names.sentences import from_name
from docgen.ensemble.english.names.things import reads_a_field
from docgen.ensemble.english.nouns import MASS_NOUNS
from docgen.ensemble.english.phrases import Phrases
from docgen.ensemble.english.results import (
    ends_a_search,
    gives_itself,
    gives_result,
    gives_truth,
    relayed,
    returned,
)
from docgen.ensemble.english.tags.named_results import is_sure_clause, sure_thing
from docgen.ensemble.english.tags.stated import processed, stated_result
from docgen.ensemble.english.tags.unnamed_results import by_callee, by_type, by_variable, held
from docgen.ensemble.english.values.sentences import value_readings
from docgen.ensemble.english.wording import (
    in_mood,
    this,
)
from docgen.ensemble.records import Subject

_OTHERWISE = re.compile(
    r",? (?:or|and|else|otherwise) `?(?:False|false)\b.*|[,;] `?(?:False|false)\b.*"
)
_MAY_BE_NONE = re.compile(r"^$|None|Optional")
_NULL = re.compile(r"\b(None|null)\b")
_FIXED_PARTS = re.compile(r"^(a new `[\w.]+`) from .*(?:\b(?:[Tt]rue|[Ff]alse|None|null)\b| \d).*")
_MOST_STATEMENTS = 10  # a longer body costs time, and seldom proves its result
_ITSELF = ("self()", "asBuilder()", "getThis()", "asThis()")
_NULL_CASE = re.compile(r", or (?:None|`null`) if (.*)")


def result_tags(subject: Subject, summary: str) -> list[Tag]:
    """Describe the result, or return no tag where nothing true and useful can be said."""
    facts = subject.facts
    if facts.yields:
        text = _yielded(subject, summary)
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


def _yielded(subject: Subject, summary: str) -> str:
    text = _stated(subject, summary if summary.startswith(("Yield", "Iterate")) else "")
    if text and not text.startswith("a context manager"):
        return text
    if any(event.operator != "yield" for event in subject.facts.yields):
        return ""
    values = [event.expr for event in subject.facts.yields]
    return held(values) or by_callee(subject, values, summary)


def _result(subject: Subject, summary: str) -> str:
    facts, values = subject.facts, returned(subject)
    if facts.returns and not values:
        return _always(subject, Conditions(subject).null)
    if facts.raises and not (facts.returns or facts.falls_through):
        is_final = not facts.placeholder and subject.language == "java"
        return "nothing, since it always throws" * is_final
    if gives_itself(subject) or (values and all(value.text in _ITSELF for value in values)):
        itself = this(subject)
        return f"{'this instance' if itself.split()[-1] in MASS_NOUNS else itself}, for chaining"
    if other := relayed(subject):
        return f"the value of `{other}`"
    stated = _stated(subject, summary)
    if gives_truth(subject):
        return _truth(subject, stated) or by_callee(
            subject, [e.expr for e in facts.returns], summary
        )
    if constant := _constant(subject):
        return _always(subject, constant)
    text = _argument(subject) or stated or _inner(subject) or _from_callee(subject)
    text = text or processed(subject, summary) or by_variable(subject, values)
    case = null_case(subject)
    # Javadoc expects the tag; in Python, the annotation has said as much.
    if not text and (subject.language == "java" or case):
        text = by_type(facts.return_type)
    text = text or by_callee(subject, values, summary)
    told = _NULL_CASE.search(text)
    if told and case and told[1].count(" or ") + 1 < sum(is_null(e.expr) for e in outcomes(facts)):
        return text[: told.start()] + case  # one case of several would pass for the only one
    return text and text + ("" if _NULL.search(text) else case)


def _stated(subject: Subject, summary: str) -> str:
    """Take the result from the body, or from the summary where that is more than a guess."""
    name = from_name(subject)
    by_name = f"{name[1][0].upper()}{name[1][1:]}."
    plain = stated_result(subject, by_name)
    # Where the name's reading won, the body's account was absent or less likely to be true.
    is_by_name = in_mood(summary, "imperative") == by_name
    text = ("" if is_by_name else _proved(subject, name, plain)) or stated_result(subject, summary)
    main, joint, other = text.partition(", or ")
    if not main or main != plain:
        return text
    if main.startswith("whether "):
        return text * is_sure_clause(main.removeprefix("whether "))
    thing = sure_thing(subject, main)
    return thing and thing + joint + other


def _proved(subject: Subject, name: tuple[str, str], plain: str) -> str:
    """Take the result from the grammar's account of the body, where that adds to the name."""
    if subject.facts.statements > _MOST_STATEMENTS or reads_a_field(subject):
        return ""
    short = from_body(subject)
    is_whole = short and short[0] not in ("built", "condition")
    for _, sentence in [short] if short and is_whole else value_readings(subject, name):
        text = stated_result(subject, f"{sentence[0].upper()}{sentence[1:]}.")
        if text.lower() != plain.lower() and not text.startswith("the same as "):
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
    return stated if is_flag else _from_callee(subject)


def _inner(subject: Subject) -> str:
    """Describe a function that the body defines and returns."""
    defined = {e.target.text for e in subject.facts.assignments if e.expr.kind == "lambda"}
    values = returned(subject)
    if not values or not all(value.text in defined or value.kind == "lambda" for value in values):
        return ""
    if subject.language == "java":
        return by_type(subject.facts.return_type)
    kinds = [word for word in ("decorator", "wrapper") if word in values[0].text]
    return f"the {kinds[0]}" if kinds else "a function"


def _evident_type(subject: Subject) -> str:
    """Return the Python type that every return statement plainly has, or ""."""
    if gives_truth(subject) and not subject.facts.falls_through:
        return "bool"
    values = [event.expr for event in subject.facts.returns]
    kinds = {v.value if v.kind in ("collection", "comprehension") else "" for v in values}
    plain = len(kinds) == 1 and not subject.facts.falls_through and "generator" not in kinds
    return kinds.pop() if plain else ""

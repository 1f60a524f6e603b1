"""The description of what a method returns or yields."""

import re

from docgen.comments.claims.results import is_null, outcomes
from docgen.comments.model import Tag
from docgen.ensemble.english.conditions import Conditions
from docgen.ensemble.english.lexicon import PARTICIPLES, PREPOSITIONS, VAGUE
from docgen.ensemble.english.results import (
    ends_a_search,
    gives_itself,
    gives_result,
    gives_truth,
    returned,
)
from docgen.ensemble.english.wording import (
    in_mood,
    is_quality,
    listed,
    spelled_out,
    the,
    this,
    type_words,
)
from docgen.ensemble.records import Subject
from docgen.source.facts import Expr

_STATED = re.compile(
    r"(Return|Get|Yield|Compute|Calculate|Create|Build|Find) ((?:whether|an?|the|all|this) .*)\."
)
_REST = r"(?: (?:from|in|with|by|of|for|and|using) .*|,.*)?\."
_WORKED_ON = re.compile(r"(\w+) (?:an?|the) (?:given )?([\w-]+(?: [\w-]+)??)" + _REST)
_CONVERTED = re.compile(r"(?:Convert|Parse|Turn) .*? (?:in)?to (an? [\w -]+?)" + _REST)
_MAY_BE_NONE = re.compile(r"^$|None|Optional")
_COUNTS_OR_CODES = ("int", "long", "short")
_ALSO_RETURNED = re.compile(r".*(?:and return|, returning) ((?:whether|an?|the) .*)\.")
_NEXT_ACTION = re.compile(r", (?=[a-z]+ing )|,? (?:and|then) (?=\w+ (?:it|them|the|an?|its)\b)")


def result_tags(subject: Subject, summary: str) -> list[Tag]:
    """Describe the result, or return no tag where nothing true and useful can be said."""
    facts = subject.facts
    if facts.yields:
        yielded = [event.expr for event in facts.yields if event.operator == "yield"]
        text = _stated(summary, "") if summary.startswith("Yield") else ""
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
    clauses = [conditions.leading_to(event) for event in nulls]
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
    facts = subject.facts
    if facts.returns and not facts.returns_value and subject.language == "java":
        return "`null`"
    if gives_itself(subject):
        return f"{this(subject)}, for chaining"
    stated = _stated(summary, facts.return_type)
    if gives_truth(subject):
        return _truth(subject, stated)
    values = returned(subject)
    text = stated or _held(values) or _processed(summary, facts.return_type)
    text = text or _by_type(facts.return_type) or _by_callee(values)
    return text and text + ("" if re.search(r"\b(None|null)\b", text) else null_case(subject))


def _truth(subject: Subject, stated: str) -> str:
    conditions, returns = Conditions(subject), subject.facts.returns
    if stated.startswith("whether to "):
        return stated
    clause = stated.removeprefix("whether ") if stated.startswith("whether ") else ""
    if not clause and len(returns) == 1 and not returns[0].conditions:
        clause = conditions.clause(returns[0].expr)
    if not clause and all(event.expr.kind == "bool" for event in returns):
        affirming = [event for event in returns if event.expr.value == "true"]
        clause = conditions.leading_to(affirming[0]) if len(affirming) == 1 else ""
    return f"{conditions.true} if {clause}" if clause else _by_callee([e.expr for e in returns])


def _stated(summary: str, declared: str) -> str:
    """Take the result from a summary that names it."""
    summary = in_mood(summary, "imperative")
    if named := _ALSO_RETURNED.fullmatch(summary) or _CONVERTED.fullmatch(summary):
        return named[1]
    found = _STATED.fullmatch(summary)
    if not found or (found[1] in ("Create", "Build", "Find") and declared in _COUNTS_OR_CODES):
        return ""
    is_the_input = found[2].startswith("the given") and found[1] != "Return"
    return "" if is_the_input else _NEXT_ACTION.split(found[2])[0]


def _processed(summary: str, declared: str) -> str:
    """Turn "Parse the manifest" into "the parsed manifest"."""
    found = _WORKED_ON.fullmatch(in_mood(summary, "imperative"))
    if not found or found[1].lower() not in PARTICIPLES or declared in _COUNTS_OR_CODES:
        return ""
    return f"the {PARTICIPLES[found[1].lower()]} {found[2]}"


def _held(values: list[Expr]) -> str:
    """Name the result by the variable that holds it, or by the class that is built."""
    if len({(value.kind, value.value) for value in values}) != 1:
        return ""
    value = values[0]
    if value.kind == "new" or (value.kind == "call" and re.match(r"[A-Z][a-z]", value.value)):
        return f"a new `{value.value}`"
    if value.kind == "collection" and value.value == "tuple" and not values[1:]:
        items = [_held([item]) for item in value.parts]
        return f"a tuple of {listed(items)}" if 1 < len(items) < 4 and all(items) else ""
    words = spelled_out(value.value) if value.kind in ("name", "attribute") else ()
    if not words or len(value.value) < 3 or value.value in VAGUE:
        return ""
    if words[0] in (*PREPOSITIONS, "return", "result", "write", "read", "get"):
        return ""
    return the((*words, "value") if is_quality(words[-1]) else words)


def _by_type(declared: str) -> str:
    kind = type_words(declared)
    if "|" in re.sub(r"\[.*\]| \| None", "", declared):
        return ""
    if not kind or kind[0].lower() in ("any", "object", "union", "self"):
        return ""
    if (declared.islower() and declared.isalpha() and declared != "str") or len(kind[0]) == 1:
        return f"the resulting `{declared}`"
    return f"the resulting {' '.join(kind)}{' array' * declared.endswith('[]')}"


def _by_callee(values: list[Expr]) -> str:
    callees = list(dict.fromkeys(value.value if value.kind == "call" else "" for value in values))
    if 0 < len(callees) < 3 and all(name[:1].isalpha() for name in callees):
        return f"the result of {listed([f'`{name}`' for name in callees], 'or')}"
    return ""


def _evident_type(subject: Subject) -> str:
    """Return the Python type that every return statement plainly has, or ""."""
    if gives_truth(subject) and not subject.facts.falls_through:
        return "bool"
    values = [event.expr for event in subject.facts.returns]
    kinds = {v.value if v.kind in ("collection", "comprehension") else "" for v in values}
    plain = len(kinds) == 1 and not subject.facts.falls_through and "generator" not in kinds
    return kinds.pop() if plain else ""

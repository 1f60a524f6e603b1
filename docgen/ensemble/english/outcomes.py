"""The descriptions of what a method returns, yields and raises."""

import re

from docgen.comments.model import Tag
from docgen.ensemble.english.conditions import Conditions
from docgen.ensemble.english.lexicon import PREPOSITIONS, VAGUE
from docgen.ensemble.english.results import gives_itself, gives_result, gives_truth, outcomes
from docgen.ensemble.english.wording import (
    a,
    in_mood,
    is_adjective,
    listed,
    spelled_out,
    the,
    type_words,
)
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Event, Expr

_STATED_RESULT = re.compile(
    r"(?:Return|Get|Yield|Compute|Calculate|Create|Build|Find) (whether|an?|the|all|this) (.*)\."
)
_ALSO_RETURNED = re.compile(r".*(?:and return|, returning) ((?:whether|an?|the) .*)\.")
_NEXT_ACTION = re.compile(r", (?=[a-z]+ing )|,? (?:and|then) (?=\w+ (?:it|them|the|an?|its)\b)")
_MESSAGE = re.compile(r"[A-Za-z][\w'-]*(?: [\w',-]+){1,13}[.!]?")
_LITERAL_TYPES = {"string": "str", "compare": "bool", "not": "bool", "bool": "bool"}
_CAUSES = {
    "Exception": "an error occurs",
    "Throwable": "an error occurs",
    "InterruptedException": "the thread is interrupted",
    "SQLException": "a database error occurs",
    "ParseException": "parsing fails",
    "TimeoutException": "the operation times out",
}
_NAMED_CAUSES = (
    (re.compile(r"(.+) not found"), "the {} is not found"),
    (re.compile(r"no such (.+)"), "there is no such {}"),
    (re.compile(r"(?:invalid|illegal|bad|malformed) (.+)"), "the {} is invalid"),
    (re.compile(r"unsupported (.+)"), "the {} is not supported"),
    (re.compile(r"unknown (.+)"), "the {} is unknown"),
    (re.compile(r"(.+) failed"), "the {} fails"),
)


def result_tags(subject: Subject, summary: str) -> list[Tag]:
    """Describe the result, or return no tag where nothing true and useful can be said."""
    facts = subject.facts
    if facts.yields:
        yielded = [event.expr for event in facts.yields if event.operator == "yield"]
        text = _stated(summary) if summary.startswith("Yield") else ""
        text = text or (_value(yielded, "") if len(yielded) == len(facts.yields) else "")
        item = re.fullmatch(r"[\w.]*(?:Iterator|Iterable)\[(.*)\]", facts.return_type)
        return [Tag("yield", "", text, item[1] if item else "")] if text else []
    if not gives_result(subject):
        return []
    text = _result(subject, summary)
    return [Tag("return", "", text, facts.return_type or _evident_type(subject))] if text else []


def raise_tags(subject: Subject) -> list[Tag]:
    """Describe each exception by its conditions, its message or, if only declared, its name."""
    if subject.facts.placeholder and subject.language == "python":
        return []
    conditions = Conditions(subject)
    events: dict[str, list[Event]] = {name: [] for name in subject.facts.declared_throws}
    for raised in subject.facts.raises:
        if raised.type:
            events.setdefault(raised.type, []).append(raised.event)
    tags = []
    for name, causes in events.items():
        clauses = list(dict.fromkeys(filter(None, map(conditions.leading_to, causes))))[:3]
        if clauses:
            text = "if " + ", or if ".join(clauses)
        elif causes and _always(subject, causes[0]):
            text = "always"
        elif name in subject.facts.declared_throws:
            text = "" if name in subject.facts.type_parameters else f"if {_cause_by_name(name)}"
        else:
            text = _message(causes[0].expr) if len(causes) == 1 else ""
        tags += [Tag("raise", name, text)] if text else []
    return tags


def null_case(subject: Subject) -> str:
    """Return ", or None if ..." where the code returns None or null under a plain condition."""
    conditions, facts = Conditions(subject), subject.facts
    clauses = []
    for event in facts.returns:
        if event.expr.kind == "null" or event.expr is ABSENT:
            clauses.append(conditions.leading_to(event))
        elif event.expr.kind == "choice":
            test, *values = event.expr.parts
            alone = len(facts.returns) == 1
            nulls = [
                holds for holds, v in zip((True, False), values, strict=True) if v.kind == "null"
            ]
            clauses += [conditions.clause(test, holds=holds) if alone else "" for holds in nulls]
    if not clauses or not facts.returns_value:
        return ""
    known = len(clauses) == 1 and clauses[0]
    return f", or {conditions.null}" + (f" if {clauses[0]}" if known else "")


def _result(subject: Subject, summary: str) -> str:
    facts, conditions = subject.facts, Conditions(subject)
    if gives_itself(subject):
        return f"this {(spelled_out(subject.owner) or ('object',))[-1]}, for chaining"
    stated = _stated(summary)
    if gives_truth(subject):
        alone = len(facts.returns) == 1 and not facts.returns[0].conditions
        clause = conditions.clause(facts.returns[0].expr) if alone else ""
        clause = stated.removeprefix("whether ") if stated.startswith("whether ") else clause
        return f"{conditions.true} if {clause}" if clause else ""
    values = [value for event in facts.returns for value in outcomes(event.expr)]
    text = stated or _value(
        [v for v in values if v.kind != "null" and v is not ABSENT], facts.return_type
    )
    return text and text + ("" if re.search(r"\b(None|null)\b", text) else null_case(subject))


def _stated(summary: str) -> str:
    """Take the result from a summary that names it."""
    summary = in_mood(summary, "imperative")
    if also := _ALSO_RETURNED.fullmatch(summary):
        return also[1]
    if not (found := _STATED_RESULT.fullmatch(summary)):
        return ""
    return f"{found[1]} {_NEXT_ACTION.split(found[2])[0]}"


def _value(values: list[Expr], declared: str) -> str:
    """Name what is returned by the variable that holds it, by what builds it, or by its type."""
    if len({(value.kind, value.value) for value in values}) == 1:
        value = values[0]
        words = spelled_out(value.value)
        built = value.kind == "new" or (
            value.kind == "call" and re.match(r"[A-Z][a-z]", value.value)
        )
        if built:
            return f"a new `{value.value}`"
        named = value.kind in ("name", "attribute") and len(value.value) > 2 and words
        if (
            named
            and value.value not in VAGUE
            and words[0] not in (*PREPOSITIONS, "return", "result")
        ):
            return the(
                (*words, "value") if is_adjective(words[-1]) and words[-1][-3:] != "ing" else words
            )
    kind = type_words(declared)
    if kind and len(kind[0]) > 1 and kind[0].lower() not in ("any", "object", "union", "self"):
        return f"the resulting {' '.join(kind)}{' array' * declared.endswith('[]')}"
    callees = list(dict.fromkeys(value.value if value.kind == "call" else "" for value in values))
    if 0 < len(callees) < 3 and all(name[:1].isalpha() for name in callees):
        return f"the result of {listed([f'`{name}`' for name in callees], 'or')}"
    return ""


def _evident_type(subject: Subject) -> str:
    """Return the Python type that every return statement plainly has, or ""."""
    kinds = {
        e.expr.value
        if e.expr.kind in ("collection", "comprehension")
        else _LITERAL_TYPES.get(e.expr.kind, "")
        for e in subject.facts.returns
    }
    plain = len(kinds) == 1 and not subject.facts.falls_through and not kinds & {"generator", "str"}
    return kinds.pop() if plain else ""


def _always(subject: Subject, event: Event) -> bool:
    return not event.guards and not subject.facts.returns and len(subject.facts.raises) == 1


def _message(raised: Expr) -> str:
    """Return an exception's message if it is a plain phrase with nothing filled in."""
    arguments = raised.parts[raised.kind == "call" :]
    if not arguments or arguments[0].kind != "string" or arguments[0].parts:
        return ""
    message = arguments[0].value
    return f'with the message "{message.rstrip(".")}"' if _MESSAGE.fullmatch(message) else ""


def _cause_by_name(name: str) -> str:
    simple = name.rpartition(".")[2]
    if simple in _CAUSES:
        return _CAUSES[simple]
    about = " ".join(spelled_out(re.sub("(Exception|Error)$", "", simple))).replace("IO", "I/O")
    for pattern, cause in _NAMED_CAUSES:
        if found := pattern.fullmatch(about):
            return cause.format(found[1])
    return f"{a(about)} error occurs" if about else "an error occurs"

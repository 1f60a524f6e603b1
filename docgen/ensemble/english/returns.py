"""The description of what a method returns or yields."""

import re

from docgen.comments.claims.results import is_null, outcomes
from docgen.comments.model import Tag
from docgen.comments.words import stems
from docgen.ensemble.english.bodies import Reading, from_body
from docgen.ensemble.english.conditions import Conditions
from docgen.ensemble.english.lexicon import PARTICIPLES, PREPOSITIONS, VAGUE
from docgen.ensemble.english.phrases import Phrases, is_construction
from docgen.ensemble.english.results import (
    ends_a_search,
    gives_itself,
    gives_result,
    gives_truth,
    relayed,
    returned,
)
from docgen.ensemble.english.wording import (
    in_mood,
    is_adjective,
    is_noun_phrase,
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
    r"(Return|Get|Yield|Compute|Calculate|Create|Build|Make|Find|Locate|Look up|List|Open) "
    r"((?:whether|an?|the|all|this|each|every) .*)\."
)
_FINDS = ("Find", "Locate", "Look up")
_GIVES_ITS_OBJECT = ("Get", "Compute", "Calculate")
_ASKED = re.compile(
    r"(?:(?:Check|Determine|Test|Tell|Indicate|Decide) (?:whether|if)|Return `?[Tt]rue`? if) (.*)\."
)
_OTHERWISE = re.compile(
    r",? (?:or|and|else|otherwise) `?(?:False|false)\b.*|[,;] `?(?:False|false)\b.*"
)
_REFERS_BACK = re.compile(r"\b(?:ones?|it|its|them|their)\b|^the result$")
_LATER = re.compile(r"Future|Deferred|Awaitable|Coroutine|Promise|Callable|Builder|ContextManager")
# The grammar's variants that name the result, and nothing else.
_SAYS_MORE = ("constant", "unchanged", "derived", "formula")
_ACCOUNTS = (*_SAYS_MORE, "entry", "part", "built", "choice")
_REST = r"(?: (?:from|in|with|by|of|for|and|using) .*|,.*)?\."
_WORKED_ON = re.compile(r"(\w+) (?:an?|the) (?:given )?([\w-]+(?: [\w-]+)??)" + _REST)
_CONVERTED = re.compile(
    r"(?:(?:Convert|Parse|Turn|Join|Split) .*? (?:in)?to|(?:Format|Render) .*? as) (an? [\w -]+?)"
    + _REST
)
_MAY_BE_NONE = re.compile(r"^$|None|Optional")
_COUNTS_OR_CODES = ("int", "long", "short")
_ALSO_RETURNED = re.compile(r".*(?:and return|, returning) ((?:whether|an?|the) .*)\.")
_NEXT_ACTION = re.compile(
    r", (?=[a-z]+ing )|,? by (?:calling|delegating) |; |,? (?:or|and) (?=throws? |raises? )"
    r"|,? (?:and|then) (?=\w+ (?:it|them|the|an?|its)\b)"
)


def result_tags(subject: Subject, summary: str) -> list[Tag]:
    """Describe the result, or return no tag where nothing true and useful can be said."""
    facts = subject.facts
    if facts.yields:
        yielded = [event.expr for event in facts.yields if event.operator == "yield"]
        text = _stated(subject, summary) if summary.startswith("Yield") else ""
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
    if gives_itself(subject):
        return f"{this(subject)}, for chaining"
    if other := relayed(subject):
        return f"the value of `{other}`"
    stated = _stated(subject, summary)
    if gives_truth(subject):
        return _truth(subject, stated)
    variant, proved = _proved(subject, summary)
    if proved and (not stated or variant in _SAYS_MORE or ", or " in proved):
        return proved
    text = stated or _inner(subject) or _processed(subject, summary) or _held(values)
    text = text or _by_type(facts.return_type) or _by_callee(values)
    return text and text + ("" if re.search(r"\b(None|null)\b", text) else null_case(subject))


def _proved(subject: Subject, summary: str) -> Reading:
    """Take the grammar's own account of a short body, where that adds to the summary."""
    variant, sentence = from_body(subject) or ("", "")
    text = sentence.partition(" ")[2]
    if variant == "constant":
        return variant, _always(subject, text)
    adds = variant in _ACCOUNTS and not stems(text) <= stems(summary)
    return variant, text if adds else ""


def _always(subject: Subject, value: str) -> str:
    return f"always {value}" + " in this implementation" * (subject.kind != "function")


def _truth(subject: Subject, stated: str) -> str:
    conditions, returns = Conditions(subject), subject.facts.returns
    if len(returns) == 1 and returns[0].expr.kind == "bool" and not subject.facts.falls_through:
        return _always(subject, Phrases(subject).constant(returns[0].expr))
    if stated.startswith("whether to "):
        return stated
    clause = stated.removeprefix("whether ") if stated.startswith("whether ") else ""
    clause = _OTHERWISE.sub("", clause)
    if not clause and len(returns) == 1 and not returns[0].guards:
        clause = conditions.clause(returns[0].expr)
        clause = "" if clause.endswith((")` is true", "truthy")) else clause
    if not clause and all(event.expr.kind == "bool" for event in returns):
        affirming = [event for event in returns if event.expr.value == "true"]
        clause = conditions.leading_to(affirming[0]) if len(affirming) == 1 else ""
    return f"{conditions.true} if {clause}" if clause else _by_callee([e.expr for e in returns])


def _stated(subject: Subject, summary: str) -> str:
    """Take the result from a summary that names it."""
    summary = in_mood(summary, "imperative")
    if asked := _ASKED.fullmatch(summary):
        return f"whether {_NEXT_ACTION.split(asked[1])[0]}" if gives_truth(subject) else ""
    if named := _ALSO_RETURNED.fullmatch(summary):
        return "" if _REFERS_BACK.search(named[1]) else _NEXT_ACTION.split(named[1])[0]
    found = _STATED.fullmatch(summary)
    if found and found[1] in ("Return", "Yield"):
        return _NEXT_ACTION.split(found[2])[0]
    if found and not found[2].startswith("the given"):
        text = _NEXT_ACTION.split(found[2])[0].partition(" using ")[0]
        finds = found[1] in _FINDS and subject.facts.return_type not in _COUNTS_OR_CODES
        trusted = finds or found[1] in _GIVES_ITS_OBJECT
        return text if _is_the_result(subject, text, trusted=trusted) else ""
    converted = _CONVERTED.fullmatch(summary)
    return converted[1] if converted and _is_the_result(subject, converted[1], trusted=True) else ""


def _is_the_result(subject: Subject, phrase: str, *, trusted: bool) -> bool:
    """Tell whether what a summary says is made or found is also what the caller gets."""
    declared = subject.facts.return_type
    if _inner(subject) or _LATER.search(declared):
        return False
    names = " ".join(value.value for value in returned(subject) if value.kind != "string")
    head = re.split(rf" (?:{'|'.join(PREPOSITIONS)}|that|and)\b|,", phrase)[0]
    return trusted or not stems(head).isdisjoint(stems(f"{declared} {names}"))


def _processed(subject: Subject, summary: str) -> str:
    """Turn "Parse the manifest" into "the parsed manifest"."""
    found, declared = (
        _WORKED_ON.fullmatch(in_mood(summary, "imperative")),
        subject.facts.return_type,
    )
    if not found or found[1].lower() not in PARTICIPLES or declared in _COUNTS_OR_CODES:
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
    plain = plain and not is_adjective(found[2].split()[0])
    return text if plain and _is_the_result(subject, found[2], trusted=transforms) else ""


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
    if not words or len(value.value) < 3 or value.value in VAGUE:
        return ""
    if words[0] in (*PREPOSITIONS, "return", "result", "write", "read", "get"):
        return ""
    words = (*words, "value") if is_quality(words[-1]) else words
    return the(words) if is_noun_phrase(words) else ""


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

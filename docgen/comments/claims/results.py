"""The claims that there is a result, and that it is never null."""

import re
from collections.abc import Iterator

from docgen.comments.claims.broken import Broken, quoted
from docgen.comments.markup import neutral
from docgen.comments.model import Comment, Tag
from docgen.patterns import late
from docgen.source.facts import ABSENT, Event, Expr, Facts, Guard, negated

NULL = {"python": "None", "java": "null"}

_NEVER_NULL = late(
    r"(?:\b(?:never|cannot|won't|will not)|[,;(] ?not)(?: be| returns?)? `?(?:null|None)\b"
    r"|^(?:an? |the )?non-?`?null`? \w+\W*$",
    re.IGNORECASE,
)
_NOTHING = late(
    r"\W*(?:$|(?:always |returns? )?`?(?:none(?:type)?|nothing|void|no(?:return)?|n/a|never|null)\b"
    r"|(?:this \w+ )?does(?: not|n't) return)",
    re.IGNORECASE,
)
_HEDGED = late(r"\b(?:if|unless|when|whether|except|otherwise|or|but|true|first)\b", re.I)


def promises_value(tag: Tag, language: str) -> bool:
    """Tell whether a return tag speaks of a value, as opposed to saying that there is none."""
    if tag.type and re.search(r"\bor\b|\|", tag.type):
        return True
    return not _NOTHING.match(neutral(tag.type or tag.text, language))


def gives_nothing(facts: Facts, language: str) -> bool:
    """Tell whether a call surely ends without a result."""
    if language == "java":
        return facts.return_type == "void"
    if facts.returns_value or facts.yields or facts.return_type not in ("", "None"):
        return False
    ends = facts.falls_through or bool(facts.returns)
    return ends and (facts.return_type == "None" or not facts.placeholder)


def outcomes(facts: Facts) -> Iterator[Event]:
    """Yield each value that is returned; a conditional expression gives both of its own."""
    pending = list(reversed(facts.returns))
    while pending:
        event = pending.pop()
        if event.expr.kind != "choice":
            yield event
            continue
        test, chosen, otherwise = event.expr.parts
        pending.append(Event(otherwise, (*event.guards, Guard("if", negated(test)))))
        pending.append(Event(chosen, (*event.guards, Guard("if", test))))


def is_null(value: Expr) -> bool:
    """Tell whether a returned expression is None or null, written or implied."""
    return value is ABSENT or value.kind == "null"


def returns_null(facts: Facts) -> bool:
    """Tell whether some return statement gives None or null in so many words."""
    return any(is_null(event.expr) for event in outcomes(facts))


def names_fallback(text: str, value: Expr) -> bool:
    """Tell whether a sentence names a value such as "an empty list" or "-1"."""
    if value.kind == "number":
        return value.value in re.findall(r"-?\d+", text)
    empty = re.search(r"""\[\]|\{\}|""|''|(?i:empty)|\.of\(\)|<>\(\)|\[0\]""", value.text)
    return bool(empty and re.search(r"\b(?:an|or|returns) empty\b", text, re.IGNORECASE))


def denies_null(text: str) -> bool:
    """Tell whether a description of a result rules out null, under no condition."""
    found = _NEVER_NULL.search(text)
    if not found or len(re.findall(r"\b(?:null|None)\b", text)) > 1:
        return False
    clause = re.split(r"[,;(]", text[: found.end()])[-1] + text[found.end() :]
    return not _HEDGED.search(clause) and not re.search(r"(?i)\b(?:true|whether)\b|^if\b", text)


def broken(comment: Comment, facts: Facts, language: str) -> Iterator[Broken]:
    """Yield the return tags of a method without a result, or one that returns a denied null."""
    default_for_subclasses = language == "python" and facts.statements == len(facts.returns) == 1
    for tag in comment.tagged("return")[:1]:
        text = neutral(tag.text, language)
        if gives_nothing(facts, language):
            if promises_value(tag, language) and not default_for_subclasses:
                reason = "it returns nothing"
                yield Broken("return-lost", "", quoted(tag, language), reason, tag, dead=True)
        elif denies_null(text) and facts.returns_value and returns_null(facts):
            yield Broken("null-gained", "", text, f"it can return {NULL[language]}", tag)

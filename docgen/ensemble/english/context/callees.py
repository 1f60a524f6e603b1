"""Sentences for a method that hands its whole job to another of the same file."""

import re

from docgen.comments.words import stems
from docgen.ensemble.english.context.descriptions import opening_of, says_more
from docgen.ensemble.english.context.settings import fixed_arguments
from docgen.ensemble.english.readings import Reading
from docgen.ensemble.english.results import gives_result
from docgen.ensemble.english.wording import in_mood, listed, mood_of
from docgen.ensemble.records import LAST_RESORT, Relative, Subject
from docgen.source.facts import Expr, Facts, Statement
from docgen.source.flow import facts_of

_MOST_FIXED = 3
# Such a comment sets the callee apart from its callers.
_ABOUT_THE_CALLEE = re.compile(
    r"(?i)\b(?:helper|internal\w*|actual\w*|real\w*|implement\w*|a?synchronous\w*|blocking|"
    r"recursi\w+|overrid\w+|subclass\w*|same|like|version|variant|not|all|specified|supplied)\b"
)


def from_overload(subject: Subject, reading: Reading) -> Reading | None:
    """Add to a name's reading what a method fixes of its namesake's parameters."""
    callee = subject.callee
    if not callee or callee.name != subject.name or reading[0] == LAST_RESORT:
        return None
    fixed = fixed_arguments(subject)
    if not 0 < len(fixed) <= _MOST_FIXED:
        return None
    recurs = any(call.expr.value == subject.simple_name for call in callee.facts.calls)
    if recurs and all(said.startswith("no ") for said in fixed):
        return None  # it may only start the recursion
    return "named overload", f"{reading[1]}, with {listed(fixed)}"


def from_callee(subject: Subject) -> Reading | None:
    """Take the summary of the method that does the whole job, if none of it is untrue here."""
    callee = subject.callee
    if not callee or not callee.comment or not _hands_over(subject, callee):
        return None
    own = {p.name for p in subject.facts.parameters}
    passed = {name for name, value in callee.arguments if value.text in own}
    others = {p.name for p in callee.facts.parameters} - passed
    fixed = fixed_arguments(subject)
    is_alias = len(passed) == len(callee.arguments)
    if not is_alias and (callee.name != subject.name or len(fixed) != len(others)):
        return None
    if not own <= {value.text for _, value in callee.arguments}:
        return None
    text = in_mood(callee.comment.summary, "imperative").removesuffix(".")
    renamed = {name for name, value in callee.arguments if value.text != name}
    if (
        not mood_of(text)
        or opening_of(text) != text
        or " (" in text
        or _ABOUT_THE_CALLEE.search(text)
    ):
        return None
    is_told = any(root in text.lower() for root in stems(" ".join(others)) if len(root) > 2)
    if is_told or renamed & set(re.findall(r"`(\w+)`", text)):
        return None
    if others and re.search(r"\b(?:given|provided|with|using|from.* and|if|optional\w*)\b", text):
        return None
    if not says_more(text.partition(" ")[2], subject.name) or len(fixed) > _MOST_FIXED:
        return None
    text = text[0].lower() + text[1:]
    return ("callee and arguments", f"{text}, with {listed(fixed)}") if fixed else ("callee", text)


def inlined(subject: Subject) -> Subject | None:
    """Return the subject with the body of the private helper that does its whole job."""
    callee = subject.callee
    if not callee or not callee.code or callee.facts.placeholder:
        return None
    own = {p.name for p in subject.facts.parameters}
    values = {n: value for n, value in callee.arguments if value.text in own}
    kept = set(re.findall(r"(?<![.\w])\w+", callee.code)) - values.keys()
    if own & kept or not _hands_over(subject, callee) or "" in values:
        return None
    if not _is_all_there_is(callee, values):
        return None
    renaming = _Renaming(values)
    signature = Facts(*subject.facts[:4], constants=callee.facts.constants)
    facts = facts_of(signature, tuple(map(renaming.statement, callee.facts.body)))
    return subject._replace(facts=facts, code=renaming.text(callee.code), callee=None)


def _is_all_there_is(callee: Relative, values: dict[str, Expr]) -> bool:
    """Tell that the arguments add nothing of their own, and that no default picks a branch."""
    rest = [value for name, value in callee.arguments if name not in values]
    if any(value.kind != "null" and value.value != "self" for value in rest):
        return False
    facts = callee.facts
    parts = [
        part for e in (*facts.returns, *facts.assignments, *facts.calls) for part in e.expr.walk()
    ]
    tests = [*facts.tests, *(p.parts[0] for p in parts if p.kind in ("choice", "or", "and"))]
    fixed = {parameter.name for parameter in facts.parameters} - values.keys()
    return not any(part.text in fixed for test in tests for part in test.walk())


def _hands_over(subject: Subject, callee: Relative) -> bool:
    """Tell whether the caller gets just what the callee gives."""
    gives = gives_result(subject._replace(facts=callee.facts, kind=callee.kind))
    return subject.kind != "constructor" and (bool(subject.facts.returns) or not gives)


class _Renaming:
    """Puts arguments in place of a callee's parameters."""

    def __init__(self, values: dict[str, Expr]) -> None:
        self._values = {name: value for name, value in values.items() if value.text != name}

    def text(self, code: str) -> str:
        if not self._values:
            return code
        values = self._values
        return re.sub(
            r"(?<![.\w])\w+", lambda m: values[m[0]].text if m[0] in values else m[0], code
        )

    def expr(self, expr: Expr) -> Expr:
        if expr.kind == "name":
            return self._values.get(expr.text, expr)
        if not expr.parts or not self._values:
            return expr
        text = expr.text if expr.field else self.text(expr.text)
        return expr._replace(text=text, parts=tuple(map(self.expr, expr.parts)))

    def statement(self, statement: Statement) -> Statement:
        return statement._replace(
            expr=self.expr(statement.expr),
            target=self.expr(statement.target),
            body=tuple(map(self.statement, statement.body)),
        )

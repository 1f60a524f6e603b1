"""What a new instance's fields hold, where that owes nothing to the caller."""

import re
from collections.abc import Iterator

from docgen.ensemble.english.context.settings import is_plumbing, plain_noun, setting
from docgen.ensemble.english.phrases import Phrases
from docgen.ensemble.english.readings import Reading
from docgen.ensemble.english.syntax import is_construction, is_empty, unkeyed
from docgen.ensemble.english.wording import is_plural, listed, owner_words
from docgen.ensemble.records import Subject
from docgen.source.facts import Expr, Statement

_MOST_SETTINGS = 3
_MOST_FIELDS = 60
_ROOM = 50  # characters
_HOLDERS = ("buffer", "cache", "graph", "history", "queue", "registry", "stack")
_COLLECTIONS = (*_HOLDERS, *"collection dictionary list map set store table tree".split())
_BOOKKEEPING = ("locks", "caches", "maps", "lists", "sets", "comments", "references")


def starts(subject: Subject, phrases: Phrases) -> Iterator[Reading]:
    """Say what the fields hold when a constructor ends, if that is a good part of its work."""
    names = {parameter.name for parameter in subject.facts.parameters}
    settled = [s for s in _settled(subject)[:_MOST_FIELDS] if s.expr.text not in names]
    chosen = list(dict.fromkeys(filter(None, (_start(subject, s, phrases) for s in settled))))
    while len(chosen) > _MOST_SETTINGS or (chosen[1:] and len(listed(chosen)) > _ROOM):
        chosen.pop()
    fields = {event.target.field for event in subject.facts.assignments} - {""}
    steps = sum(not statement.target.field for statement in subject.facts.body)
    if steps > _MOST_SETTINGS:
        return
    if not chosen or len(names) > _MOST_SETTINGS or len(fields) > 3 * len(chosen) + len(names):
        return
    if all(said.startswith("no ") for said in chosen):
        yield "defaults", f" with no {listed([said[3:] for said in chosen], 'or')}"
    else:
        yield "defaults", f" with {listed(chosen)}"


def starts_empty(subject: Subject) -> bool:
    """Tell a collection's constructor that takes nothing, and only makes empty holders."""
    facts, settled = subject.facts, _settled(subject)
    if facts.parameters or owner_words(subject)[-1] not in _COLLECTIONS:
        return False
    is_all = all(s.operator == "=" and s in settled for s in facts.body)
    others = [s.expr for s in settled if not is_empty(s.expr)]
    is_idle = all(v.kind in ("null", "number", "bool") or is_plumbing(v) for v in others)
    return is_all and is_idle and any(is_empty(s.expr) for s in settled)


def _start(subject: Subject, statement: Statement, phrases: Phrases) -> str:
    """Name a field's first value, unless it is idle or of interest to the class alone."""
    name, value = statement.target.field, statement.expr
    words = plain_noun(name).split()
    if is_empty(value):
        is_content = words and (is_plural(words[-1]) or words[-1] in _HOLDERS)
        is_inner = words and (words[2:] or words[-1] in _BOOKKEEPING or words[0] == "empty")
        is_inner = is_inner or (words[-1:] == ["cache"] and bool(subject.facts.parameters))
        return setting(name, value, phrases, quotable=False) if is_content and not is_inner else ""
    if value.kind == "null" or value.value in ("0", "0.0", "-1", "false", ""):
        return ""
    if is_construction(value) or value.value.startswith(("EMPTY", "NO_")):
        return ""
    is_public = subject.language == "python" and not name.startswith("_")
    return setting(name, value, phrases, quotable=is_public)


def _settled(subject: Subject) -> list[Statement]:
    """Return the assignments to fields that nothing later can have changed."""
    found, touched = [], set[str]()
    aliased = {id(s.expr) for s in subject.facts.body if s.target.kind == "name"}  # a.x = x = []
    body = list(map(_as_assignment, subject.facts.body))
    # Java runs the fields' initializers after the superclass's constructor.
    after = int(bool(body) and body[0].expr.value == "super" and body[0].kind == "evaluate")
    body[after:after] = [_assignment(f.name, f.default) for f in subject.fields if f.default]
    for statement in reversed(body):
        name = statement.target.field
        if statement.kind == "assign" and statement.operator == "=" and name not in touched:
            found += [statement] * bool(name and id(statement.expr) not in aliased)
        parts = list(_expressions(statement))
        touched |= {part.field for part in parts}
        if any(_may_change_any(part, subject) for part in parts):
            break
    return found[::-1]


def _as_assignment(statement: Statement) -> Statement:
    """Take a call of the instance's own setter for an assignment."""
    call = statement.expr
    is_call = statement.kind == "evaluate" and call.kind == "call" and len(call.parts) == 2
    if (
        not is_call
        or call.parts[0].text not in ("", "this")
        or not re.match("set[A-Z]", call.value)
    ):
        return statement
    name = call.value[3].lower() + call.value[4:] if call.value[4:5].islower() else call.value[3:]
    return _assignment(name, call.parts[1])


def _assignment(name: str, value: Expr) -> Statement:
    field = Expr("attribute", name, name, (Expr("name", "this", "self"),))
    return Statement("assign", value, (), field, "=")


def _expressions(statement: Statement) -> Iterator[Expr]:
    pending = [statement]
    while pending:
        statement = pending.pop()
        yield from (*statement.expr.walk(), *statement.target.walk())
        if statement.target.kind == "name":  # as in `self |= items`
            yield Expr("call", "", "update", (statement.target,))
        pending += statement.body


def _may_change_any(expr: Expr, subject: Subject) -> bool:
    """Tell a call that can reach every field of the instance."""
    if expr.kind not in ("call", "new"):
        return expr.value == "__dict__"
    is_own = (
        subject.language == "java" and expr.kind == "call" and expr.parts[0].text in ("", "super")
    )
    is_own &= not expr.value.startswith(("check", "require"))
    passes_itself = any(
        unkeyed(p).kind == "name" and unkeyed(p).value == "self" for p in expr.parts
    )
    return is_own or passes_itself or expr.value in ("super", "__init__")

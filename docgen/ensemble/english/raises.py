"""The description of each exception that a method raises or declares."""

import re

from docgen.comments.model import Tag
from docgen.ensemble.english.conditions import Conditions
from docgen.ensemble.english.results import ends_a_search
from docgen.ensemble.english.wording import a, spelled_out
from docgen.ensemble.records import Subject
from docgen.source.facts import Event, Expr, Raise

_MESSAGE = re.compile(r"[A-Za-z][\w'-]*(?: [\w',-]+){1,13}[.!]?")
_CAUSES = {
    "Exception": "an error occurs",
    "Throwable": "an error occurs",
    "InterruptedException": "the thread is interrupted",
    "SQLException": "a database error occurs",
    "ParseException": "parsing fails",
    "NumberFormatException": "a number is malformed",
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


def raise_tags(subject: Subject) -> list[Tag]:
    """Describe each exception by its conditions, its message or, if only declared, its name."""
    if subject.facts.placeholder and subject.language == "python":
        return []
    conditions = Conditions(subject)
    events: dict[str, list[Event]] = {name: [] for name in subject.facts.declared_throws}
    spelling = {name.rpartition(".")[2]: name for name in events}
    for raised in filter(lambda raised: _reaches_the_caller(subject, raised), subject.facts.raises):
        events.setdefault(spelling.get(raised.type.rpartition(".")[2], raised.type), []).append(
            raised.event
        )
    tags = []
    for name, causes in events.items():
        said = list(dict.fromkeys(map(conditions.leading_to, causes)))
        if clauses := list(filter(None, said))[:3]:
            text = "if " + ", or if ".join(clauses) + ", among other cases" * (clauses != said)
        elif causes and _always(subject, causes[0]):
            text = "always"
        elif len(causes) == 1 and ends_a_search(subject, causes[0]):
            text = "if there is no match"
        elif name in subject.facts.declared_throws:
            text = "" if name in subject.facts.type_parameters else f"if {_cause_by_name(name)}"
        else:
            text = _message(causes[0].expr) if len(causes) == 1 else ""
        tags += [Tag("raise", name, text)] if text else []
    return tags


def _reaches_the_caller(subject: Subject, raised: Raise) -> bool:
    """Leave out what a handler might catch by a base class, and a class that no caller can name."""
    handled = any(guard.kind == "try" and guard.expr.parts for guard in raised.event.guards)
    local = any(f"{word} {raised.type}" in subject.code for word in ("class", ".new"))
    return bool(raised.type) and not handled and not local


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

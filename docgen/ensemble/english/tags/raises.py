"""The description of each exception that a method raises or declares."""

import re
from itertools import islice

from docgen.comments.model import Tag
from docgen.ensemble.english.conditions.events import Conditions
from docgen.ensemble.english.conditions.terms import callee
from docgen.ensemble.english.lexicon import PREPOSITIONS
from docgen.ensemble.english.results import ends_a_search
from docgen.ensemble.english.wording import a, is_noun_phrase, spelled_out
from docgen.ensemble.records import Subject
from docgen.source.exceptions import simple, standard_lineage
from docgen.source.facts import Event, Expr, Raise

_MESSAGE = re.compile(r"[A-Za-z][\w'-]*(?: [\w',-]+){1,13}[.!]?")
_CAUSES = {
    "Exception": "an error occurs",
    "Throwable": "an error occurs",
    "IOException": "an I/O error occurs",
    "GeneralSecurityException": "a security error occurs",
    "IllegalAccessException": "access is denied",
    "InvocationTargetException": "the invoked code throws an exception",
    "InstantiationException": "the class cannot be instantiated",
    "InterruptedException": "the thread is interrupted",
    "SQLException": "a database error occurs",
    "IllegalArgumentException": "an argument is invalid",
    "IllegalStateException": "it is called in the wrong state",
    "UnsupportedOperationException": "the operation is not supported",
    "SecurityException": "access is denied",
    "RemoteException": "the remote call fails",
    "ParseException": "parsing fails",
    "NumberFormatException": "a number is malformed",
    "TimeoutException": "the operation times out",
}
# An index or an attribute in the block may be what raises these.
_NEED_NO_CALL = ("KeyError", "IndexError", "LookupError", "AttributeError", "ImportError")
_NAMED_CAUSES = (
    (re.compile(r"(.+) not found"), "the {} is not found"),
    (re.compile(r"no such (.+)"), "there is no such {}"),
    (re.compile(r"(?:invalid|illegal|bad|malformed) (.+)"), "the {} is invalid"),
    (re.compile(r"unsupported (.+)"), "the {} is not supported"),
    (re.compile(r"unknown (.+)"), "the {} is unknown"),
    (re.compile(r"missing (.+)"), "the {} is missing"),
    (re.compile(r"corrupt(?:ed)? (.+)"), "the {} is corrupt"),
    (re.compile(r"misconfigured (.+)"), "the {} is misconfigured"),
    (re.compile(r"(.+?)(?: already)? exists"), "the {} already exists"),
    (re.compile(r"(.+) not supported"), "{} is not supported"),
    (re.compile(r"(.+) failed"), "the {} fails"),
)


def raise_tags(subject: Subject) -> list[Tag]:
    """Describe each exception by its conditions, its message or, if only declared, its name."""
    if subject.facts.placeholder and subject.language == "python":
        return []
    events: dict[str, list[Event]] = {name: [] for name in subject.facts.declared_throws}
    spelling = {simple(name): name for name in events}
    for raised in filter(lambda raised: _reaches_the_caller(subject, raised), subject.facts.raises):
        events.setdefault(spelling.get(simple(raised.type), raised.type), []).append(raised.event)
    conditions = Conditions(subject)
    texts = {name: _text(subject, conditions, name, causes) for name, causes in events.items()}
    return [Tag("raise", name, text) for name, text in texts.items() if text]


def _text(subject: Subject, conditions: Conditions, name: str, causes: list[Event]) -> str:
    facts, declared = subject.facts, name in subject.facts.declared_throws
    said = list(
        dict.fromkeys(_failing(conditions, name, e) or conditions.leading_to(e) for e in causes)
    )
    said = [
        "" if clause.endswith((f"`{simple(name)}` occurs", "error occurs")) else clause
        for clause in said
    ]
    said = [_in_plain_words(subject, name, clause) for clause in said]
    if clauses := list(filter(None, said))[:3]:
        return "if " + ", or if ".join(clauses) + ", among other cases" * (clauses != said)
    if causes and _always(subject, causes[0]):
        return "always"
    if len(causes) == 1 and ends_a_search(subject, causes[0]):
        return "if there is no match"
    if not declared:
        return _message(causes[0].expr) if len(causes) == 1 else ""
    if facts.raises and _always(subject, facts.raises[0].event):
        is_base = simple(name) in ("Exception", *standard_lineage(facts.raises[0].type, "java"))
        return "always" if is_base else ""
    has_body = subject.code.endswith("}") and subject.kind != "constructor"
    if (
        has_body
        and not facts.calls
        and not facts.raises
        and not facts.loops
        and "->" not in subject.code
    ):
        return (
            ""
            if "RuntimeException" in standard_lineage(name, "java")
            else "never, in this implementation"
        )
    return "" if name in facts.type_parameters else f"if {_cause_by_name(name)}"


def _in_plain_words(subject: Subject, name: str, clause: str) -> str:
    """Say what a caught exception means, and what a module that is None means."""
    if caught := re.fullmatch(r"an? `(IOException|InterruptedException)` occurs", clause):
        return _CAUSES[caught[1]]
    module = re.fullmatch(r"`(\w+)` is (?:None|falsy)", clause)
    if not module or simple(name) not in ("ImportError", "ModuleNotFoundError"):
        return clause
    is_own = re.search(rf"\.{module[1]}\b", subject.code) or any(
        parameter.name == module[1] for parameter in subject.facts.parameters
    )
    return clause if is_own else f"`{module[1]}` is not available"


def _failing(conditions: Conditions, name: str, event: Event) -> str:
    """Name the one call whose failure a handler turns into this exception."""
    if [guard.kind for guard in event.conditions] != ["catch"]:
        return ""
    caught = event.conditions[0].expr.parts
    tried = list(islice(conditions.calls_that_may_raise(caught), 2))
    kinds = {part.value for part in caught}
    if len(tried) != 1 or not tried[0].value[:1].isalpha() or not kinds.isdisjoint(_NEED_NO_CALL):
        return ""
    return f"{callee(tried[0])} fails" + f" with {a(f'`{caught[0].value}`')}" * (
        len(kinds) == 1
        and kinds.isdisjoint((simple(name), "Exception", "BaseException", "Throwable"))
    )


def _reaches_the_caller(subject: Subject, raised: Raise) -> bool:
    """Leave out what a handler might catch by a base class, and a class that no caller can name."""
    handled = any(guard.kind == "try" and guard.expr.parts for guard in raised.event.guards)
    local = any(f"{word} {raised.type}" in subject.code for word in ("class", ".new"))
    return bool(raised.type) and not handled and not local and not _is_undeclared(subject, raised)


def _is_undeclared(subject: Subject, raised: Raise) -> bool:
    """Tell whether Java rethrows only a narrower part of what it caught, which javadoc checks."""
    line = standard_lineage(simple(raised.type), "java") if subject.language == "java" else []
    is_checked = bool(line) and "RuntimeException" not in line and "Error" not in line
    return is_checked and set(line).isdisjoint(map(simple, subject.facts.declared_throws))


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
    if simple(name) in _CAUSES:
        return _CAUSES[simple(name)]
    words = spelled_out(re.sub("(Exception|Error)$", "", simple(name)))
    about = " ".join(words).replace("IO", "I/O")
    for pattern, cause in _NAMED_CAUSES:
        if found := pattern.fullmatch(about):
            return cause.format(found[1])
    plain = is_noun_phrase(words) and PREPOSITIONS.isdisjoint(words)
    return f"{a(about)} error occurs" if plain else "the operation fails"

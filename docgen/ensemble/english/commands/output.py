"""Calls that print, write or log, and where their text goes."""

import re

from docgen.ensemble.english.commands.nouns import Nouns, noun
from docgen.ensemble.english.commands.steps import NOTABLE, PLAIN, Step
from docgen.ensemble.english.wording import a, spelled_out
from docgen.source.facts import ABSENT, Expr

_STANDARD = {
    "System.out": "standard output", "sys.stdout": "standard output",
    "System.err": "standard error", "sys.stderr": "standard error",
}  # fmt: skip
_WRITES = re.compile(
    r"write(?:lines?|ln|Bytes?|Int|Long|Short|UTF|Object|Boolean|String|Sequence|_text|_bytes)?"
)
_SINK = re.compile(r"standard|file|(?:stream|writer|output|buffer|socket|channel|console)$")
_FORMATS = {"json": "JSON", "yaml": "YAML", "pickle": "a pickle"}
_PRINTS = ("print", "println", "printf")
_LEVELS = {
    "trace": "trace", "debug": "debug", "info": "info", "warn": "warning", "warning": "warning",
    "error": "error", "exception": "error", "critical": "critical", "fatal": "fatal",
}  # fmt: skip
_LOGGER = re.compile(r"(?i)(?<![a-z])_?log(?:ger|ging)?\b|logger|tracer\b|getLog\b")
_LOGS = ("log", "debug", "trace", "printStackTrace", "print_exc", "_log", "_debug")


def is_logging(call: Expr) -> bool:
    """Tell a call that only reports what is going on."""
    if call.kind != "call":
        return False
    is_level = call.value in _LEVELS or call.value in ("msg", "err", "fine", "finest", "severe")
    return call.value in _LOGS or (is_level and bool(_LOGGER.search(call.parts[0].text)))


def logging_step(call: Expr, nouns: Nouns) -> Step:
    """Say what a call to a logger logs, for a method that does nothing else."""
    level = _LEVELS.get(call.value) if _LOGGER.search(call.parts[0].text) else None
    if not level:
        return Step(source="log")
    logged = nouns.thing(call.parts[1]) if len(call.parts) == 2 else ""
    if logged.startswith("the "):
        return Step("log", logged, f"at {level} level", source="log")
    what = level if level in ("error", "warning") else f"{level} message"
    return Step("log", a(what), source="log")


def output_step(call: Expr, nouns: Nouns) -> Step | None:
    """Say where a call prints or writes to."""
    receiver, *arguments = call.parts
    if call.value == "warn" and receiver.text == "warnings":
        deprecates = any("deprecat" in argument.text.lower() for argument in arguments)
        return Step("emit", f"a {'deprecation ' * deprecates}warning", "", NOTABLE)
    if text := _fixed_text(call, nouns):
        return Step("write", text)
    if call.value == "dump" and receiver.text in _FORMATS and arguments[1:]:
        thing, place = nouns.value(arguments[0]), _destination(arguments[1], nouns)
        return (
            Step("write", thing, f"to {place} as {_FORMATS[receiver.text]}", place=place)
            if place
            else None
        )
    if call.value == "print" and receiver is ABSENT and nouns.python:
        files = [
            part.parts[0] for part in arguments if (part.kind, part.value) == ("keyword", "file")
        ]
        if any(part.text.startswith("**") for part in arguments):
            return None
        place = _destination(files[0], nouns) if files else _STANDARD["sys.stdout"]
    elif (call.value in _PRINTS or _WRITES.fullmatch(call.value)) and not nouns.is_own(receiver):
        place = _destination(receiver, nouns)
    else:
        return None
    if not place or (call.value in ("write", "print") and not arguments and receiver is not ABSENT):
        return None
    written = [part for part in arguments if part.kind != "keyword"]
    if (written[1:] or place.endswith(("er", "or"))) and not _SINK.search(place):
        return None  # it may do the writing, to somewhere else
    thing = nouns.value(written[0]) if len(written) == 1 else ""
    if "path" in thing or "file" in thing.split() or re.search("stream|writer|output", thing):
        return None  # `document.write(path)` writes the other way round
    verb = "print" if call.value in _PRINTS or place in _STANDARD.values() else "write"
    if thing.startswith(("a new", "an empty")) or thing == place:
        thing = ""
    if not thing and place in _STANDARD.values():
        thing = "a message" if written else "a blank line"
    return Step(verb, thing, f"to {place}", PLAIN, place=place)


def _fixed_text(call: Expr, nouns: Nouns) -> str:
    """Quote the literal that a call hands to the instance's own `write`."""
    writes = re.fullmatch(r"_?write(?:_?line|ln)?", call.value) and nouns.is_own(call.parts[0])
    literal = len(call.parts) == 2 and call.parts[1].kind == "string"
    return nouns.phrases.constant(call.parts[1]) if writes and literal else ""


def _destination(written: Expr, nouns: Nouns) -> str:
    expr = nouns.resolved(written)
    if expr.text in _STANDARD:
        return _STANDARD[expr.text]
    opens = expr.value in ("open", "FileOutputStream", "FileWriter")
    if opens and (expr.kind == "new" or expr.parts[:1] == (ABSENT,)) and expr.parts[-1] != ABSENT:
        path = nouns.thing(expr.parts[expr.kind == "call"])
        return path if path.endswith(" file") else f"the file at {path}" if path else "a file"
    place = nouns.thing(expr)
    if expr.kind in ("name", "attribute") and not noun(spelled_out(expr.value)):
        place = place if place.startswith("the given") else ""
    if expr.value.strip("_") in ("out", "output", "outfile", "os") and not place.endswith("stream"):
        return f"the {'given ' * (expr.text in nouns.parameters)}output"
    return place

"""What `check` reports, and the markers that silence it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from docgen.comments.claims import Broken
from docgen.patterns import late
from docgen.source.languages import SourceFile
from docgen.source.markers import SKIPPED
from docgen.source.records import Class, Doc, Method
from docgen.source.survey import Problem

RULES = {
    "param-unknown": "The comment describes a parameter that the signature lacks.",
    "param-missing": "The comment listed every parameter, and lacks a new one.",
    "param-type": "The stated type of a parameter is not its declared type.",
    "default-value": "The stated default of a parameter is not its default.",
    "return-lost": "The comment describes a result, and there is none.",
    "return-gained": "The method has gained a result that its comment denies or omits.",
    "return-type": "The result is of another type than the comment states.",
    "null-lost": "The comment promises null or None, which is no longer returned.",
    "null-gained": "The comment rules out null or None, which can be returned.",
    "null-refused": "The comment allows a null or None argument, for which the code now raises.",
    "raise-lost": "The comment names an exception that is no longer raised.",
    "raise-gained": "The comment lists the exceptions, and lacks a new one.",
    "reference": "The comment refers to something that was renamed or removed.",
    "literal": "The comment states a number or a string that the code has replaced.",
    "unit": "The comment states a unit that the code no longer uses.",
    "condition": "The comment states a condition that the code has inverted or shifted.",
    "opposite": "The code now does the opposite, such as max for min.",
    "step-lost": "The comment promises a step, such as sorting, that the code has dropped.",
    "deprecation": "The comment calls a method deprecated, and it is no longer marked so.",
}

_MARKER = late(r"docgen:[ \t]*ignore(?![\w-])(?:\[([^\]\n]*)\])?")
_COMMENT_LINE = (b"#", b"//", b"<!--")


class Finding(NamedTuple):
    """A broken claim, and where it stands."""

    path: str  # relative to the project's root
    line: int
    name: str  # of the method or class that the comment belongs to
    rule: str
    message: str
    claim: Broken
    doc: Doc
    cause: str = ""  # the file whose edit broke it, if that may be another


class Verdict(NamedTuple):
    """What a check found, and the files that it could not read."""

    findings: list[Finding]
    problems: list[Problem]


def findings(
    source: SourceFile, definition: Method | Class | None, claims: Iterable[Broken]
) -> Iterator[Finding]:
    """Place the broken claims of a definition's comment; None stands for the module."""
    from docgen.comments.read import content_lines

    doc = definition.doc if definition else source.bare_outline.doc
    name = definition.name if definition else "<module>"
    path = source.bare_outline.path
    seen: set[tuple[str, str]] = set()
    lines: list[str] = []
    for claim in claims:
        if not doc or (claim.rule, claim.subject) in seen:
            continue
        lines = lines or content_lines(doc.raw)
        seen.add((claim.rule, claim.subject))
        if not _is_silenced(source, definition, doc, claim):
            line = doc.line + _line_within(lines, claim)
            yield Finding(path, line, name, claim.rule, claim.message, claim, doc)


def word_pattern(word: str) -> re.Pattern[str]:
    """Match a name or a value where it stands by itself."""
    inside_a_number = r"(?<!\d[.,])" if word[:1].isdigit() else ""
    return re.compile(rf"(?<![\w$]){inside_a_number}{re.escape(word)}(?![\w$]|(?<=\d)[.,]\d)")


def _line_within(lines: list[str], claim: Broken) -> int:
    """Return the line that holds the wrong word, and shares the most with the quote."""
    numbers = claim.tag.lines if claim.tag and claim.tag.lines else range(len(lines))
    if len(numbers) == 1:
        return numbers[0]
    holding = [n for n in numbers if claim.old and word_pattern(claim.old).search(lines[n])]
    if claim.tag and len(holding) < 2:
        return (holding or numbers)[0]
    words = set(re.findall(r"\w+", claim.quote))
    return max(holding or numbers, key=lambda n: len(words & set(re.findall(r"\w+", lines[n]))))


def _is_silenced(
    source: SourceFile, definition: Method | Class | None, doc: Doc, claim: Broken
) -> bool:
    """Look for a marker in the comment, the header, or the line comments just above."""
    text = source.text
    if not text.may_hold_markers:
        return False
    if definition and definition.exempt == SKIPPED:
        return True
    first = text.line_of(min(doc.start, definition.start if definition else doc.start))
    while first > 1 and (
        text.data[slice(*text.line_span(first - 1))].lstrip().startswith(_COMMENT_LINE)
    ):
        first -= 1
    last = max(text.line_of(doc.end - 1), definition.line if definition else 0)
    for marker in _MARKER.finditer(text.slice(text.line_span(first)[0], text.line_span(last)[1])):
        named = {item.replace(" ", "") for item in (marker[1] or claim.rule).split(",")}
        if named & {claim.rule, f"{claim.rule}:{claim.subject}"}:
            return True
    return False

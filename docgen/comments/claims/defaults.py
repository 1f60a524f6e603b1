"""The claim that a parameter has a certain default."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from docgen.comments.claims.broken import Broken
from docgen.comments.claims.parameters import described
from docgen.comments.markup import neutral
from docgen.comments.model import Comment
from docgen.patterns import late
from docgen.source.facts import Expr, Facts, Parameter
from docgen.source.lowering import number
from docgen.source.variables import amount, folded

LITERALS = ("number", "string", "bool", "null")

_VALUE = r"""(?P<value>`[^`]+`|"[^"]*"|'[^']*'|[-+]?\.?\d(?:[\w.]|,\d{3}|(?<=e)-)*(?<!\.)
    |\w+(?:\.\w+)*(?:\(\))?|\[\]|\{\}|\(\))"""
_STATEMENTS = (  # "the server's default" is not the parameter's
    rf"""(?<!\w's\ )\bdefault(?:s|ing|ed)?(?:\ value)?
        (?:\ (?:to|is|of)\b:?\ ?|\ ?[:=]\ ?)(?:an?\ )?{_VALUE}""",
    rf"""(?:^|[(\[,;.]\ ?)(?:by\ )?default,?\ {_VALUE}(?=\ ?(?:[).,;\]]|$))""",
    rf"""(?<![\w.]){_VALUE},?\ (?:\((?:the\ )?default\)|by\ default(?=[.,;)]|$))""",
)
_NUMBER = late(r"[-+]?(?:0x[\da-f_]+|(?:\d[\d_,]*\.?\d*|\.\d+)(?:e[-+]?\d+)?)", re.IGNORECASE)
_WORDS = {"true": ("bool", "true"), "false": ("bool", "false"), "none": ("null", "")}
_CHARACTERS = {"comma": ",", "space": " ", "tab": "\\t", "newline": "\\n", "semicolon": ";"}
_SWITCHED = {"enabled": "true", "on": "true", "disabled": "false", "off": "false"}
_ENDS_THERE = late(r"\s*(?:$|[.,;)\]](?!\d))")
_CONDITIONAL = late(r"\b(?:if|when|unless|for|on|otherwise|else|or|except)\b")


class Stated(NamedTuple):
    """A default as a comment gives it."""

    value: Expr  # a literal, or else a name
    quote: str
    rest: str  # of its sentence

    @property
    def is_plain(self) -> bool:
        """Whether no unit, arithmetic or condition follows the value."""
        return bool(_ENDS_THERE.match(self.rest)) and not _CONDITIONAL.search(self.rest)


def stated_default(*texts: str) -> Stated | None:
    """Find the default that a parameter's type or description states, if it is only one."""
    for text in (neutral(text, "python") for text in texts if "efault" in text):
        found = [match for pattern in _STATEMENTS for match in re.finditer(f"(?ix){pattern}", text)]
        stated = [
            Stated(_literal(m["value"]), m[0].lstrip("([,;. "), text[m.end() :].split(". ")[0])
            for m in found
        ]
        if stated:
            values = {one.value.value for one in stated if one.value.kind != "name"}
            return min(stated, key=lambda s: s.value.kind == "name") if len(values) < 2 else None
    return None


def _literal(written: str) -> Expr:
    bare = written.strip("`")
    if len(bare) > 1 and bare[0] == bare[-1] and bare[0] in "'\"":
        return Expr("string", bare, bare[1:-1].strip("`"))
    if _NUMBER.fullmatch(bare):
        return Expr("number", bare, number(bare.replace(",", "").lstrip("+")))
    kind, value = _WORDS.get(bare.lower(), ("name", bare))
    return Expr(kind, bare, value)


def actual_default(parameter: Parameter, facts: Facts) -> Expr | None:
    """Return a parameter's default, followed through the file's constants."""
    constants, default = dict(facts.constants), parameter.default
    if default and default.kind == "name" and default.value in constants:
        value = folded(constants[default.value], constants)
        return value._replace(text=default.text) if value.kind in LITERALS else default
    return folded(default, constants) if default else None


def agrees(stated: Expr, actual: Expr) -> bool:
    """Tell whether a stated value is the actual one, however either is spelled."""
    said, real = (re.sub(r"""[\s"']""", "", expr.text) for expr in (stated, actual))
    if said == real or (said and f".{real}".endswith(f".{said}")) or said.endswith(f".{real}"):
        return True
    if stated.kind == actual.kind == "number":
        return amount(stated) == amount(actual)
    if (stated.kind, actual.kind) == ("name", "bool"):
        return _SWITCHED.get(stated.value.lower()) == actual.value
    if actual.kind == "string":
        named = stated.kind == "name" and _CHARACTERS.get(stated.value.lower()) == actual.value
        return named or _letters(stated.value or stated.text) == _letters(actual.value)
    return stated.kind == actual.kind and stated.kind in LITERALS and stated.value == actual.value


def _letters(text: str) -> str:
    return re.sub(r"\\|(?<=\w)[_-](?=\w)", "", text).lower()


def spelled(value: Expr) -> str:
    """Write a value as Python would, even if the code reaches it through a constant."""
    if value.kind == "string" and value.text[:1] not in "'\"":
        return f'"{value.value}"'
    if value.kind == "number" and not _NUMBER.fullmatch(value.text):
        return value.value
    return {"bool": value.value.title(), "null": "None"}.get(value.kind, value.text)


def replacement(stated: Stated, actual: Expr) -> str:
    """Return what to write for a stated default, or "" if the sentence needs more than that."""
    leads = "efault" in stated.quote.partition(stated.value.text)[0]  # not "If True (default), ..."
    if not leads or not stated.is_plain or stated.rest.strip(" .)]") not in ("", ", optional"):
        return ""
    if stated.value.kind == actual.kind == "string" and not actual.parts:
        return stated.value.text[0] + actual.value + stated.value.text[0]
    return spelled(actual) if actual.kind in LITERALS and not actual.parts else ""


def broken(comment: Comment, facts: Facts, language: str) -> Iterator[Broken]:
    """Yield the stated defaults that are literals, and differ from a literal of the same kind."""
    for tag, parameter in described(comment, facts) if language == "python" else ():
        stated = stated_default(tag.type, tag.text)
        actual = actual_default(parameter, facts) if stated else None
        if not stated or not actual or not stated.is_plain or agrees(stated.value, actual):
            continue
        comparable = stated.value.kind == actual.kind and actual.kind in LITERALS
        stands_in = actual.value in ("", "0", "-1") and any(
            event.target.text == parameter.name for event in facts.assignments
        )
        if comparable and not stands_in and "\\" not in actual.value + stated.value.value:
            reason = f"`{tag.name}` defaults to {spelled(actual)}"
            mend = stated.value.text, replacement(stated, actual)
            yield Broken("default-value", tag.name, stated.quote, reason, tag, *mend)

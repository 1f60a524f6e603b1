"""The value of an expression, as a noun phrase."""

import re
from collections import Counter
from functools import cached_property

from docgen.ensemble.english.conditions.events import Conditions
from docgen.ensemble.english.conditions.terms import measured
from docgen.ensemble.english.lexicon import VAGUE
from docgen.ensemble.english.syntax import (
    CONSTANT_NAME,
    CONTAINER,
    empty_kind,
    lookup,
    uncast,
)
from docgen.ensemble.english.wording import (
    is_flag,
    is_plural,
    is_whole_noun,
    listed,
    parameter_words,
    spelled_out,
    this,
)
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Expr

_CONVERSIONS = {
    "str": "a string", "toString": "a string", "int": "an integer", "parseInt": "an integer",
    "float": "a float", "toArray": "an array", "list": "a list", "tuple": "a tuple", "set": "a set",
}  # fmt: skip
_FORMS = {
    "lower": "{} in lower case", "toLowerCase": "{} in lower case", "upper": "{} in upper case",
    "toUpperCase": "{} in upper case", "strip": "{} without surrounding whitespace",
    "trim": "{} without surrounding whitespace", "copy": "a copy of {}", "clone": "a copy of {}",
    "deepcopy": "a deep copy of {}", "sorted": "{} in sorted order", "keys": "the keys of {}",
    "keySet": "the keys of {}", "values": "the values of {}", "iter": "an iterator over {}",
    "iterator": "an iterator over {}", "sum": "the sum of {}", "abs": "the absolute value of {}",
}  # fmt: skip
_OPERATORS = {"*": "times", "/": "divided by", "-": "minus"}
_LIBRARIES = ("", "copy", "Math", "Integer", "Collections")


class Phrases:
    """Names values in one method. Each method returns "" where it cannot."""

    def __init__(self, subject: Subject) -> None:
        """Note the parameters."""
        self.conditions = Conditions(subject)
        self._subject = subject
        self._parameters = {p.name: p for p in subject.facts.parameters}

    def of(self, expr: Expr) -> str:
        """Name any value that is made of parameters, fields and constants."""
        expr = uncast(expr)
        return (
            self.constant(expr)
            or self.held(expr)
            or self.entry(expr)
            or self.derived(expr)
            or self.part(expr)
            or self.formula(expr)
        )

    def constant(self, expr: Expr) -> str:
        """Name a literal, a named constant or an empty collection."""
        if kind := empty_kind(expr):
            return f"an empty {kind}"
        if expr.kind == "string" and expr.text in ("''", '""'):
            return "an empty string"
        if expr.kind == "bool":
            return expr.text if self._subject.language == "python" else f"`{expr.text}`"
        literal = expr.kind in ("null", "number", "string") and not expr.parts
        named = expr.kind in ("name", "attribute") and CONSTANT_NAME.fullmatch(expr.value)
        if named and expr.field:
            return f"`{expr.field}`"
        return self.conditions.term(expr) if literal or named else ""

    def held(self, expr: Expr) -> str:
        """Name the instance, a field, or a parameter that still has the caller's value."""
        if expr.kind == "name" and expr.value == "self":
            return "this class" if expr.text == "cls" else this(self._subject)
        if expr.field:
            words = spelled_out(expr.field)
            return f"the {' '.join(words)}" if is_telling(words) else self._public(expr.field)
        if expr.kind != "name" or expr.text not in self._parameters:
            return ""
        words = parameter_words(self._parameters[expr.text])
        unique = self._namesakes[words] == 1
        term = self.conditions.term(expr)
        if is_flag(self._parameters[expr.text]):
            return term
        return f"the given {' '.join(words)}" if term and unique and is_telling(words) else term

    @cached_property
    def _namesakes(self) -> Counter[tuple[str, ...]]:
        return Counter(map(parameter_words, self._parameters.values()))

    def entry(self, expr: Expr) -> str:
        """Name what a field holds under a key."""
        if not (parts := lookup(expr)):
            return ""
        holder, key, *fallback = parts
        if not holder.field or not (place := self.held(holder)):
            return ""
        if key.kind == "number":
            which = {"0": "first", "-1": "last"}.get(key.value)
            ordered = which and is_plural(place) and not fallback
            return f"the {which} of {place}" if ordered else ""
        named, otherwise = self.constant(key) or self.held(key), [self.of(x) for x in fallback]
        if not named or not all(otherwise):
            return ""
        return entry_of(place, named, otherwise, is_text=key.kind == "string")

    def derived(self, expr: Expr) -> str:
        """Name a count, a copy or another form of a value."""
        if (sized := measured(expr)) and (whole := self.held(sized)):
            if is_plural(whole):
                return f"the number of {whole.removeprefix('the ')}"
            return f"the {'size' if expr.value == 'size' else 'length'} of {whole}"
        if expr.kind == "new" and CONTAINER.fullmatch(expr.value) and len(expr.parts) == 1:
            source = self.held(expr.parts[0]) if expr.parts[0].field else ""
            return f"a copy of {source}" if is_plural(source) else ""
        if expr.kind != "call":
            return ""
        parts = expr.parts[expr.parts[0].text in _LIBRARIES :]
        if self._subject.language == "java" and expr.parts[0] is ABSENT:
            return ""  # a method of its own class, whatever its name
        if expr.value == "join" and parts[1:] and parts[0].kind == "string":
            joined, by = self.held(parts[1]), self.conditions.term(parts[0])
            return f"{joined} joined by {by}" if joined and by and parts[0].value else ""
        inner = self.of(parts[0]) if len(parts) == 1 or (expr.value == "toArray" and parts) else ""
        if not inner or "," in inner or " as " in inner:
            return ""
        if expr.value.startswith("unmodifiable"):
            return f"an unmodifiable view of {inner}"
        if expr.value in _CONVERSIONS:
            return f"{inner} as {_CONVERSIONS[expr.value]}"
        return _FORMS.get(expr.value, "").format(inner)

    def part(self, expr: Expr) -> str:
        """Name an attribute of a field or a parameter: "the status of the request"."""
        is_getter = expr.kind == "call" and len(expr.parts) == 1
        if expr.field or not (is_getter or expr.kind == "attribute"):
            return ""
        words = spelled_out(expr.value)
        if is_getter:
            words = words[1:] if words[:1] == ("get",) else ()
        whole = self.held(expr.parts[0])
        plain = (
            is_telling(words)
            and "".join(words).isalpha()
            and " of " not in whole
            and not whole.startswith("this")
        )
        return f"the {' '.join(words)} of {whole}" if whole and plain else ""

    def formula(self, expr: Expr) -> str:
        """Name one step of arithmetic."""
        if expr.kind != "binary" or expr.value not in _OPERATORS:
            return ""
        sides = [self.held(p) or (p.kind != "string" and self.constant(p)) for p in expr.parts]
        paths = expr.value == "/" and re.search(r"(?i)path|dir|root|folder", self._subject.code)
        return f"{sides[0]} {_OPERATORS[expr.value]} {sides[1]}" if all(sides) and not paths else ""

    def _public(self, name: str) -> str:
        hidden = name.startswith("_") or self._subject.language != "python"
        return "" if hidden else f"`{name}`"


def entry_of(place: str, key: str, otherwise: list[str], *, is_text: bool) -> str:
    """Say what a place holds under a key, and what is given if it holds nothing."""
    found = f"the {key} entry of {place}" if is_text else f"the entry for {key} in {place}"
    return f"{found}, or {otherwise[0]} if there is none" if otherwise else found


def together(phrases: list[str]) -> str:
    """List phrases, with one "the given" for several in a row."""
    given = [phrase.startswith("the given ") and " of " not in phrase for phrase in phrases]
    if all(given):
        phrases = phrases[:1] + [phrase.removeprefix("the given ") for phrase in phrases[1:]]
    return listed(phrases)


def is_telling(words: tuple[str, ...]) -> bool:
    """Tell whether the words of a name make a noun that means something to a reader."""
    if not is_whole_noun(words):
        return False
    if len(words) == 1 and len(words[0]) < 3 and words[0].islower():
        return False
    return words != ("other",) and (len(words) > 1 or words[0] not in VAGUE - {"value", "data"})

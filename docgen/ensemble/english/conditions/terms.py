"""The values that a condition speaks of, named as a caller knows them."""

import re
from functools import cached_property

from docgen.ensemble.english.conditions.origins import KNOWN
from docgen.ensemble.english.lexicon import PARTICLES, PREPOSITIONS
from docgen.ensemble.english.syntax import CLASS_NAME, LITERALS, is_own
from docgen.ensemble.english.wording import is_noun_phrase, spelled_out, this
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Expr

_NEEDS_ESCAPES = re.compile(r"[`\\\x00-\x08\n-\x1f\x85\u2028\u2029]|\"{3}|'{3}")
_WALRUS = re.compile(r"\b(\w+) ?:=")
_LONGEST_QUOTE = 40


class Terms:
    """Names values in one method. Each method returns "" where it cannot."""

    def __init__(self, subject: Subject, it: str = "") -> None:
        """Work on one method. A variable may be given to call "it"."""
        self._subject, self._facts, self._it = subject, subject.facts, it
        self._parameters = {p.name: p for p in subject.facts.parameters}
        self._python = subject.language == "python"
        self.null = "None" if self._python else "`null`"
        self.true = "True" if self._python else "`true`"

    @cached_property
    def _kept(self) -> set[str]:
        """The parameters that keep the caller's value."""
        targets, code = [event.target for event in self._facts.assignments], self._subject.code
        changed = {t.text for t in targets} | {
            p.text for t in targets if t.kind == "collection" for p in t.parts
        }
        changed.update(_WALRUS.findall(code) if ":=" in code else ())
        return self._parameters.keys() - changed

    def term(self, expr: Expr) -> str:
        """Name a value, if it is made only of parameters, fields and constants."""
        if expr.kind == "null":
            return self.null
        if expr.kind == "name" and expr.text == self._it:
            return "it"
        if expr.kind == "number":
            return expr.text if expr.text.lstrip("-").isdigit() else f"`{expr.text}`"
        if expr.field:
            return self._field(expr.field)
        if (sized := measured(expr)) and (name := self._operand(sized)):
            return f"the {'size' if expr.value == 'size' else 'length'} of {name}"
        # A literal that would need escapes is true in the file or on the page, but not in both.
        quotable = 0 < len(expr.text) <= _LONGEST_QUOTE and not _NEEDS_ESCAPES.search(expr.text)
        return f"`{expr.text}`" if quotable and all(map(self._is_known, expr.walk())) else ""

    def _operand(self, expr: Expr) -> str:
        """Name a value in a clause, where words read better than code or code cannot be quoted."""
        if expr.kind == "name" and expr.value == "self":
            return "this class" if expr.text == "cls" else this(self._subject)
        words = _attribute_words(expr)
        if words and not expr.field and self._is_own(expr.parts[0]):
            return self._field("_" + "_".join(words))
        if (said := self.term(expr)) or not words:
            return said
        whole = self._operand(expr.parts[0])
        return f"the {' '.join(words)} of {whole}" if whole and " of " not in whole else ""

    def _is_own(self, receiver: Expr) -> bool:
        return is_own(receiver, python=self._python)

    def _field(self, name: str) -> str:
        """Name a field, so that it cannot be taken for a parameter of the same name."""
        words = spelled_out(name)
        shared = words in self._parameter_words
        if (name.startswith("_") or not self._python) and _is_wordable(words):
            return f"the {'current ' * (shared and words[0] != 'current')}{' '.join(words)}"
        return f"`{('self.' if self._python else 'this.') * shared}{name}`"

    @cached_property
    def _parameter_words(self) -> set[tuple[str, ...]]:
        return set(map(spelled_out, self._parameters))

    def _is_known(self, part: Expr) -> bool:
        if part.kind == "name":
            return part.text in self._kept or part.value == "self" or part.text[0].isupper()
        if part.kind in ("attribute", "call"):
            return not part.value.startswith("_")
        return (
            part is ABSENT
            or part.kind in (*LITERALS, KNOWN, "binary", "index", "collection")
            or part.value == "class_literal"
        )


def _is_wordable(words: tuple[str, ...]) -> bool:
    return is_noun_phrase(words) and {*words} & (PREPOSITIONS | PARTICLES) <= {"of"} - {words[-1]}


def _attribute_words(expr: Expr) -> tuple[str, ...]:
    """Return the noun that `x.state` or `x.getState()` reads."""
    words = spelled_out(expr.value) if len(expr.parts) == 1 else ()
    if expr.kind != "attribute":
        words = words[1:] if expr.kind == "call" and words[:1] == ("get",) else ()
    return words if is_noun_phrase(words) and PREPOSITIONS.isdisjoint(words) else ()


def callee(call: Expr) -> str:
    """Quote what a call calls, with its class if it is that class's own: `Locale.parse`."""
    owner = call.parts[0].text if call.kind == "call" else ""
    return f"`{owner}.{call.value}`" if CLASS_NAME.fullmatch(owner) else f"`{call.value}`"


def measured(expr: Expr) -> Expr | None:
    """Return what `len(x)`, `x.length`, `x.length()` or `x.size()` measures."""
    if expr.kind == "call" and expr.value == "len" and len(expr.parts) == 2:
        return expr.parts[1]
    sized = expr.kind in ("call", "attribute") and expr.value in ("length", "size")
    return (
        expr.parts[0]
        if sized and len(expr.parts) == 1 and expr.parts[0] is not ABSENT and not expr.field
        else None
    )

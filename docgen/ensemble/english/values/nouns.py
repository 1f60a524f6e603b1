"""Any followed value as a noun phrase."""

import re
from functools import cached_property

from docgen.comments.words import split, stems
from docgen.ensemble.english.lexicon import PREPOSITIONS, VERBS, VERBS_OR_NOUNS
from docgen.ensemble.english.phrases import Phrases, entry_of, is_telling, together
from docgen.ensemble.english.syntax import (
    CLASS_NAME,
    CONSTANT_NAME,
    arguments_of,
    is_construction,
    lookup,
    unkeyed,
)
from docgen.ensemble.english.values.conditions import ITEM, Tests
from docgen.ensemble.english.values.following import label
from docgen.ensemble.english.values.gathered import Gathered
from docgen.ensemble.english.values.library import by_library
from docgen.ensemble.english.values.parts import by_parts
from docgen.ensemble.english.values.templates import is_text, pattern, pieces
from docgen.ensemble.english.wording import a, is_plural, spelled_out
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Expr

_BLAND = """accum array buffer builder first instance item items iter last list map object second
    set string values""".split()
_OWN = ("touched", "comprehension")  # what a method makes for itself means nothing to a caller
_OPERATORS = {"+": " plus ", "%": " modulo "}
_MOST_WORDS = 16
_DEEPEST = 5


class Nouns(Phrases):
    """Names values whose locals have been followed. Each method returns "" where it cannot."""

    def __init__(self, subject: Subject, *, terse: bool = False) -> None:
        """Take a parameter's name for the caller's value; if `terse`, quote it as it is."""
        self._terse = terse
        super().__init__(subject._replace(facts=subject.facts._replace(assignments=(), body=())))
        self.python = subject.language == "python"
        self.gathered = Gathered(self)
        self._said: dict[int, tuple[Expr, str]] = {}
        self._depth = 0

    @cached_property
    def tests(self) -> Tests:
        """Puts conditions into words."""
        return Tests(self._subject, Nouns(self._subject, terse=True).of, self.gathered.one)

    def of(self, expr: Expr) -> str:
        """Name a value by how it is made; if terse, also by the local that held it."""
        return self.unlabelled(expr) or (self.by_label(expr) if self._terse else "")

    def brief(self, expr: Expr) -> str:
        """Name a value in few words, as a part of a longer phrase."""
        said = self.unlabelled(expr)
        is_long = "," in said or len(said.split()) > 6 or " and " in said
        return self.by_label(expr) if is_long or not said else said

    def operand(self, expr: Expr) -> str:
        """Name in few words the value that a phrase is about."""
        said = self.of(expr)
        return said if said == self.brief(expr) else ""

    def by_label(self, expr: Expr, *, as_holder: bool = False) -> str:
        """Name a value by the local that held it, unless that would be taken for a parameter."""
        words = spelled_out(name := label(expr))
        if (
            name in self._parameters
            or (len(words) == 1 and words[0] in _BLAND)
            or not is_telling(words)
            or words[-1] in ("value", "data")
        ):
            return ""
        if (as_holder or self._terse) and (expr.kind in _OWN or not self._is_grounded(name)):
            return ""
        is_word = all(word.isalpha() for word in words) and len(words[-1]) > 3
        return f"the {' '.join(words)}" if is_word else ""

    def _is_grounded(self, name: str) -> bool:
        """Tell a local whose last word the code also has in another name, as in a type's."""
        others = re.sub(rf"\b{name}\b", "", self._subject.code)
        return stems("".join(split(name)[-1:])) <= stems(others)

    def unlabelled(self, expr: Expr) -> str:
        """Name a value by how it is made."""
        if id(expr) not in self._said and self._depth < _DEEPEST:
            self._depth += 1
            said = self._structure(expr)
            self._depth -= 1
            if self._terse:  # a verb that follows would seem to belong to the holder
                said = re.sub(
                    r"^the ([\w ]+ for \S+) (?:in|from) the ([\w ]+)$", r"the \2 \1", said
                )
            fits = len(said.split()) <= _MOST_WORDS and said.count(" of ") <= 2
            self._said[id(expr)] = expr, said if fits else ""  # keeping `expr` keeps its id
        return self._said.get(id(expr), (expr, ""))[1]

    def _structure(self, expr: Expr) -> str:
        if expr.kind == "comprehension":
            return self.gathered.collection(expr)
        if expr.kind == "collection" and expr.parts:
            return by_parts(expr, self)
        if parts := pieces(expr):
            return (quoted := pattern(parts)) and f"a string of the form {quoted}"
        if expr.value in ("toString", "getvalue", "toByteArray") and not self.held(
            expr.parts[0] if expr.parts else expr
        ):
            return ""  # of a builder, which its name says nothing about
        return (
            self.constant(expr)
            or self.held(expr)
            or by_library(expr, self)
            or self.entry(expr)
            or self.derived(expr)
            or self.part(expr)
            or self._asked_for(expr)
            or self.formula(expr)
            or self._new(expr)
        )

    def constant(self, expr: Expr) -> str:
        """Name a literal, a named constant, a member of an enum or an empty collection."""
        is_member = expr.kind == "attribute" and re.fullmatch(r"[A-Z]\w+\.[A-Z]\w+", expr.text)
        return f"`{expr.text}`" if is_member else super().constant(expr)

    def held(self, expr: Expr) -> str:
        """Name the instance, a field, a parameter, an item, or a part of one of them."""
        if expr.kind == "item":
            role = expr.value if expr.value in ("key", "value", "index") else ""
            return f"the {role} of {ITEM}" if role else "" if expr.value else ITEM
        if self._terse and expr.kind == "name" and expr.text in self._parameters:
            return f"`{expr.text}`"
        if expr.kind == "previous":
            said = super().held(expr.parts[0])
            return f"the previous {said[4:]}" if said.startswith("the ") else ""
        if expr.kind == "call" and not expr.parts[1:] and self.is_own(expr.parts[0]):
            words = self._got(expr)
            return f"the {' '.join(words)}" if words else ""
        return super().held(expr) or self._far_part(expr)

    def entry(self, expr: Expr) -> str:
        """Name what a field, an argument or a constant table holds under a key."""
        if said := super().entry(expr):
            return said
        if not (parts := lookup(expr)):
            return ""
        holder, key, *fallback = parts
        is_table = holder.kind == "name" and CONSTANT_NAME.fullmatch(holder.text)
        place = f"`{holder.text}`" if is_table else self.held(holder)
        named = self.constant(key) if is_text(key) else self.held(key)
        otherwise = [self.unlabelled(unkeyed(value)) for value in fallback]
        if (
            not place
            or not named
            or not all(otherwise)
            or holder.value == "self"
            or " of " in place
        ):
            return ""
        return entry_of(place, named, otherwise, is_text=is_text(key))

    def formula(self, expr: Expr) -> str:
        """Name one step of arithmetic, or a sum of three."""
        if expr.kind != "binary" or expr.value not in _OPERATORS:
            return super().formula(expr)
        sides, first = list(expr.parts), expr.parts[0]
        if expr.value == first.value == "+" and first.kind == "binary":
            sides = [*first.parts, sides[1]]
        said = [self.operand(side) for side in sides]
        if not all(said) or any(side.kind in ("binary", "string", "collection") for side in sides):
            return ""
        if expr.value == "%" and self.python and sides[1].kind != "number":
            return ""  # it may format a string
        return _OPERATORS[expr.value].join(said)

    def is_string(self, expr: Expr) -> bool:
        """Tell a parameter that is declared as text."""
        is_given = self.is_argument(expr)
        return is_given and self._parameters[expr.text].type in ("str", "String", "CharSequence")

    def is_argument(self, expr: Expr) -> bool:
        """Tell a parameter, with the value that the caller gave it."""
        return expr.kind == "name" and expr.text in self._parameters

    def is_own(self, receiver: Expr) -> bool:
        """Tell the receiver of a call to the method's own instance or class."""
        return receiver.value == "self" or (receiver is ABSENT and not self.python)

    def _got(self, expr: Expr) -> tuple[str, ...]:
        """Return the noun that `x.state` or `x.getState(...)` reads."""
        words = spelled_out(expr.value)
        if expr.kind == "call" and words[:1] == ("get",):
            words = words[1:]
        elif expr.kind != "attribute" and not (expr.kind == "call" and _is_noun_call(expr, words)):
            return ()
        plain = "".join(words).isalpha() and PREPOSITIONS.isdisjoint(words)
        return words if plain and is_telling(words) and not {"or", "and"} & {*words} else ()

    def _far_part(self, expr: Expr) -> str:
        """Name the end of a chain of attributes by its last two links, or by its ends."""
        if len(expr.parts) != 1 or expr.field or not (words := self._got(expr)):
            return ""
        holder = expr.parts[0]
        whole = self.held(holder) or self.by_label(holder, as_holder=True)
        if whole.count(" of ") > 1 or whole.startswith("this") or not whole:
            return ""
        if whole.endswith(f"of {ITEM}"):
            return ""
        start, _, root = whole.partition(" of ")
        if root.startswith("the ") and not is_plural(root) and not is_plural(start):
            whole = f"{root}'s {start[4:]}" if start.startswith("the ") else ""
        elif root:
            return ""
        return f"the {' '.join(words)} of {whole}" if whole else ""

    def _asked_for(self, expr: Expr) -> str:
        """Name what a getter with an argument gives: "the `'Range'` header"."""
        if expr.kind != "call" or len(expr.parts) != 2 or not (words := self._got(expr)):
            return ""
        receiver, argument = expr.parts[0], unkeyed(expr.parts[1])
        is_free = self.is_own(receiver) or receiver is ABSENT
        source = "" if is_free else self.held(receiver) or self._class(receiver)
        if (
            (not is_free and not source)
            or " of " in source
            or argument.kind in ("bool", "null", "number")
        ):
            return ""
        rest = f" from {source}" if source else ""
        if key := self.constant(argument):
            is_key = key[0] == "`" and not is_plural(words[-1])
            return f"the {key} {' '.join(words)}{rest}" if is_key else ""
        key = self.brief(argument)
        return (
            f"the {' '.join(words)} for {key}{rest}"
            if key and (self._terse or key[0] != "`")
            else ""
        )

    def _class(self, expr: Expr) -> str:
        is_class = expr.kind == "name" and CLASS_NAME.fullmatch(expr.text)
        return f"`{expr.text}`" if is_class else ""

    def _new(self, expr: Expr) -> str:
        if not is_construction(expr) or expr.value[0] == "_":
            return ""
        made = a(f"new `{expr.value}`")
        given = [self.brief(unkeyed(part)) for part in arguments_of(expr)]
        plain = 0 < len(given) <= 2 and all(text and "new `" not in text for text in given)
        return f"{made} built from {together(given)}" if plain else made


def _is_noun_call(call: Expr, words: tuple[str, ...]) -> bool:
    """Tell a getter without "get", by a name of which no word can be a verb: `row_names()`."""
    is_verbless = VERBS.isdisjoint(words) and VERBS_OR_NOUNS.isdisjoint(words[:1])
    is_method = len(call.parts) == 1 and call.parts[0].kind != "other" and call.value[:1].islower()
    return (
        is_method
        and is_verbless
        and len(words) > 1
        and words[0] not in ("new", "next", "iter")
        and words[-1] != "value"
    )

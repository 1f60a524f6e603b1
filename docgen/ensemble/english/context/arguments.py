"""What a constructor does with its arguments: fall back, copy, convert, check."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property

from docgen.comments.words import stems
from docgen.ensemble.english.context.settings import (
    fresh,
    is_stock_default,
    plain_noun,
    the_default,
)
from docgen.ensemble.english.context.shapes import is_chaining
from docgen.ensemble.english.phrases import Phrases, together
from docgen.ensemble.english.readings import Reading
from docgen.ensemble.english.syntax import LITERALS, is_construction, is_copy, is_empty, unkeyed
from docgen.ensemble.english.wording import a, is_flag, is_plural, listed, parameter_words
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Expr, Statement

_MOST_LISTED = 3
_MOST_PARAMETERS = 8  # among more, one fallback is not what a summary is for
_MOST_STATEMENTS = 100
_PEER = "the given one"  # another instance of the same class
_BARE_CLASS = re.compile(r"[A-Z][^\Wa-z]*[a-z]\w*\(\)")
_LOOKUPS = ("get", "getattr", "getenv", "pop")  # these may give nothing either
_ELSE = ("requireNonNullElse", "firstNonNull", "defaultIfNull")
_COPIES = ("copyOf", "deepcopy", "newArrayList", "newHashSet", "newHashMap", "frozenset")
_DEMANDS = {
    r"(?:check|require|assert)?(?:Not|Non|not)Null": "not be `null`",
    r"(?:check)?(?:[Pp]ositiveOrZero|[Nn]o[nt][Nn]egative)": "not be negative",
    r"(?:check)?[Pp]ositive": "be positive",
    r"(?:check)?(?:Not|Non|not)Empty": "not be empty",
    r"notBlank": "not be blank",
}


class Arguments:
    """Reads the statements of one constructor that run on every path."""

    def __init__(self, subject: Subject, phrases: Phrases) -> None:
        """Note the parameters, and how often each variable is assigned."""
        self._subject, self._phrases = subject, phrases
        self._body = subject.facts.body[:_MOST_STATEMENTS]
        self._parameters = {p.name: p for p in subject.facts.parameters}
        targets = (event.target for event in subject.facts.assignments)
        self._stores = Counter(f"self.{t.field}" if t.field else t.text for t in targets)

    def given(self, expr: Expr) -> str:
        """Name a parameter that still has the caller's value."""
        if expr.kind != "name" or expr.text not in self._parameters or self._stores[expr.text]:
            return ""
        noun = self._noun(expr.text)
        return f"the given {noun}" if noun else f"`{expr.text}`"

    def named(self, parts: Iterable[Expr]) -> str:
        """List the parameters among some expressions, if there are few."""
        found = list(dict.fromkeys(filter(None, map(self.given, parts))))
        return together(found) if 0 < len(found) <= _MOST_LISTED else ""

    def fallbacks(self) -> Iterator[Reading]:
        """Say what stands in for an argument that is left out."""
        found: dict[str, str] = {}
        for statement in self._body:
            for name, value in self._stand_ins(statement):
                # Whoever passes no items expects none.
                is_nothing = value.kind == "null" or is_empty(value) or "EMPTY" in value.value
                is_nothing |= value.text == name
                if not is_nothing and (said := self._fallback(name, value)):
                    found.setdefault(name, said)
        if found and len(self._parameters) <= _MOST_PARAMETERS:
            yield "fallback", next(iter(found.values()))

    def _fallback(self, name: str, value: Expr) -> str:
        noun, null, said = self._noun(name), self._phrases.conditions.null, self._value(value)
        if name not in self._parameters:  # one of the keyword arguments
            return said and f", with `{name}` defaulting to {said}"
        is_optional, be = self._parameters[name].default, "are" if is_plural(noun) else "is"
        is_stock = is_stock_default(name, value) or said.startswith("a new `Default")
        if noun and is_stock:
            absent = f"none {be} given" if is_optional else f"`{name}` is {null}"
            return f", using {the_default(noun)} if {absent}"
        is_made = not said and value.kind in ("call", "new") and value.value not in _LOOKUPS
        if noun and is_optional and is_made and not is_plural(noun) and "default" not in noun:
            return f", using a default {noun} if none is given"
        if not said or said == "an empty string":
            return ""
        if is_optional and not noun:
            return f"; `{name}` defaults to {said}"
        if is_optional and value.kind in ("number", "string"):
            return f"; the {noun} default{'s' * (be == 'is')} to {said}"
        if is_optional:
            return f", using {said} if no {noun} {be} given"
        return f", using {said} if `{name}` is {null}"

    def kept(self) -> Iterator[Reading]:
        """Say how an argument is copied or converted before it is stored."""
        copies: dict[str, list[str]] = {}
        for _, value in self._stored:
            kind, source = self._copied(value)
            if source and source not in copies.get(kind, ()):
                copies.setdefault(kind, []).append(source)
        for kind, sources in copies.items():
            many = f"{kind[:-1]}ies" if sources[1:] else a(kind)
            yield "copies", f", keeping {many} of {together(sources[:_MOST_LISTED])}"
        for _, value in self._stored:
            said = self._phrases.derived(value)
            if said.startswith("the given") and "," not in said and self.named(value.parts):
                yield "converts", f", storing {said}"

    def sources(self) -> Iterator[Reading]:
        """Say which fields are read from an argument."""
        taken: dict[str, list[str]] = {}
        for field, value in self._stored:
            if whole := self._whole_of(value):
                taken.setdefault(whole, []).append("" if "__" in field else plain_noun(field))
        kept = {self.given(value) for _, value in self._stored}
        for whole, found in taken.items():
            nouns = [noun for noun in dict.fromkeys(found) if noun not in whole]
            is_options = whole.endswith(("arguments", "settings", "configuration", "options"))
            if whole == _PEER and len(found) == len(self._stored):
                yield "takes", f", copying state from {whole}"
            elif whole[0] == "`" or len(found) * 2 < len(self._stored) - 1:
                continue
            elif len(found) > _MOST_LISTED and whole.endswith("arguments"):
                yield "takes", f", reading its options from {whole}"
            elif whole in kept or not (is_options or nouns[1:]):
                continue  # a shortcut to a part is the class's own business
            elif nouns and len(nouns) == len(found) <= _MOST_LISTED:
                yield "takes", f", taking the {listed(nouns)} from {whole}"

    @cached_property
    def _stored(self) -> list[tuple[str, Expr]]:
        """Return the fields that are assigned just once, with their values."""
        return [
            (s.target.field, s.expr)
            for s in self._body
            if s.operator == "=" and s.target.field and self._stores[f"self.{s.target.field}"] == 1
        ]

    def checked(self) -> Iterator[Reading]:
        """Say what the checking functions of common libraries demand of the arguments."""
        demands: dict[str, list[str]] = {}
        for event in self._subject.facts.calls:
            call = event.expr
            if event.conditions or call.kind != "call" or not call.parts[1:]:
                continue
            demand = next((v for k, v in _DEMANDS.items() if re.fullmatch(k, call.value)), "")
            if demand and self.given(call.parts[1]):
                demands.setdefault(demand, []).append(call.parts[1].text)
        for demand, names in demands.items():
            nouns = [f"the {n}" if (n := self._noun(x)) else f"`{x}`" for x in dict.fromkeys(names)]
            if any(noun[0] == "`" for noun in nouns):
                nouns = [f"`{name}`" for name in dict.fromkeys(names)]
            if len(nouns) <= _MOST_LISTED:
                yield "demands", f"; {listed(nouns)} must {demand}"

    def _noun(self, name: str) -> str:
        parameter = self._parameters.get(name)
        if not parameter or is_flag(parameter) or parameter.kind == "keywords":
            return ""
        words = parameter_words(parameter)
        is_unique = [parameter_words(p) for p in self._subject.facts.parameters[:20]].count(
            words
        ) < 2
        said = " ".join(words)
        return said if is_unique and plain_noun("_".join(words)) and said != "other" else ""

    def _value(self, value: Expr) -> str:
        said = fresh(value, self._phrases) or self.given(value)
        if not said and (is_construction(value) or _BARE_CLASS.fullmatch(value.text)):
            said = a(f"new `{value.value}`")
        is_quotable = value.kind in ("call", "attribute", "name") and len(value.text) < 35
        names = [p for p in value.walk() if p.kind == "name"]
        is_outside = not any(p.value == "self" or self._stores[p.text] for p in names)
        if (
            not said
            and is_quotable
            and is_outside
            and re.fullmatch(r"[^\W_]\w*(\.[^\W_]\w*)*(\(\))?", value.text)
        ):
            said = f"`{value.text}`"
        return said

    def _stand_ins(self, statement: Statement) -> Iterator[tuple[str, Expr]]:
        """Yield each parameter that a statement replaces when it is null, with the replacement."""
        value = statement.expr
        if statement.kind == "branches":
            yield from self._replaced_in(statement.body)
        elif statement.kind == "assign" and statement.operator == "=":
            target = statement.target.field or statement.target.text
            yield from (
                (name, other)
                for name, other in self._either(value)
                if stems(name) & stems(target) or name in (part.text for part in value.parts[-2:])
            )
        elif is_chaining(value):
            for part in map(unkeyed, value.parts[1:]):
                sides = [side.text for side in part.parts[-2:]]
                yield from (pair for pair in self._either(part) if pair[0] in sides)
        elif value.value == "setdefault" and len(value.parts) == 3:
            holder, key, default = value.parts
            options = self._parameters.get(holder.text)
            if options and options.kind == "keywords" and key.kind == "string":
                yield from [(key.value, default)] * key.value.isidentifier()

    def _either(self, value: Expr) -> Iterator[tuple[str, Expr]]:
        sides = value.parts[value.kind == "call" :]
        if (value.kind == "or" or value.value in _ELSE) and len(sides) == 2:
            if self._absence(sides[0]) == (sides[0].text, False):
                yield sides[0].text, sides[1]
        elif value.kind == "choice":
            name, is_null = self._absence(sides[0])
            if name and any(part.text == name for part in sides[1 + is_null].walk()):
                yield name, sides[2 - is_null]

    def _replaced_in(self, arms: tuple[Statement, ...]) -> Iterator[tuple[str, Expr]]:
        name, is_null = self._absence(arms[0].expr) if arms else ("", False)
        if not name or len(arms) > 2 or (arms[1:] and arms[1].expr is not ABSENT):
            return
        bodies = [arm.body for arm in arms] + [()]
        absent, present = bodies[not is_null], bodies[is_null]
        if len(absent) != 1 or absent[0].operator != "=":
            return
        target = absent[0].target
        uses = [
            s for s in present if s.target == target and name in (p.text for p in s.expr.walk())
        ]
        is_its = uses and (uses[0].expr.text == name or stems(name) & stems(target.value))
        if is_its or (target.kind == "name" and target.text == name):
            yield name, absent[0].expr

    def _absence(self, test: Expr) -> tuple[str, bool]:
        """Return the parameter that a test is about, and whether it holds when that is null."""
        if test.kind == "not":
            name, is_null = self._absence(test.parts[0])
            return name, not is_null
        if test.kind == "compare" and test.value in ("==", "!="):
            names = [p.text for p in test.parts if p.kind == "name" and p.text in self._parameters]
            is_about_null = names and any(part.kind == "null" for part in test.parts)
            default = self._parameters[names[0]].default if names else None
            if is_about_null and (not default or default.kind == "null"):
                return names[0], test.value == "=="
        parameter = self._parameters.get(test.text) if test.kind == "name" else None
        is_optional = parameter and parameter.default and parameter.default.kind == "null"
        return test.text if is_optional else "", False

    def _copied(self, value: Expr) -> tuple[str, str]:
        """Return the kind of copy that an expression makes, and of which parameter."""
        if value.kind not in ("call", "new"):
            return "", ""
        inner = [part for part in value.parts if part.text[:1].islower() or part.kind == "new"]
        if value.value.startswith("unmodifiable") and inner:
            return "unmodifiable copy", self._copied(inner[0])[1]
        for part in value.parts:
            given = self.given(part)
            is_size = given and self._parameters[part.text].type in ("int", "long", "Integer")
            is_whole = value.value in _COPIES and value.parts[1:2] == (part,)
            is_whole &= all(p.text == f"{part.text}.length" for p in value.parts[2:])
            is_order = given and "Comparator" in self._parameters[part.text].type
            if given and not is_size and not is_order and (is_copy(value, part.text) or is_whole):
                return "deep copy" if value.value == "deepcopy" else "copy", given
        return "", ""

    def _whole_of(self, value: Expr) -> str:
        """Name the parameter from which a value is read, by attributes, keys and getters."""
        whole = value
        while whole.kind in ("attribute", "index") or (
            whole.kind == "call" and whole.value.startswith(("get", "pop"))
        ):
            if any(part.kind not in LITERALS for part in whole.parts[1:]):
                return ""
            whole = whole.parts[0]
        if whole is value or not (said := self.given(whole)):
            return ""
        parameter = self._parameters[whole.text]
        if parameter.kind == "keywords":
            return "the keyword arguments"
        is_peer = parameter.type.partition("<")[0] == self._subject.owner
        return _PEER if is_peer and len(self._parameters) == 1 else said

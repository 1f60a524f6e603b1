"""Noun phrases for what is gathered from, or found among, the items of a collection."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from docgen.ensemble.english.phrases import is_construction, is_telling
from docgen.ensemble.english.values.following import UNKNOWN, origin, same
from docgen.ensemble.english.values.tests import ITEM, relative
from docgen.ensemble.english.wording import a, is_plural, spelled_out
from docgen.source.facts import ABSENT, Expr

if TYPE_CHECKING:
    from docgen.ensemble.english.values.nouns import Nouns

_VIEWS = ("items", "values", "entrySet", "iterator", "enumerate", "list", "tuple", "iter", "asList")
_KINDS = {"dict": "dictionary", "generator": "generator", "array": "array"}
_IRREGULAR = {"children": "child", "indices": "index", "criteria": "criterion", "people": "person"}
_NO_SINGULAR = ("series", "species", "axes", "bases", "settings", "contents", "news", "stats")


def singular(noun: str) -> str:
    """Return the singular of a phrase that ends in a plural, or ""."""
    *start, last = noun.split(" ")
    if not is_plural(last) or last in _NO_SINGULAR:
        return ""
    regular = re.sub(r"(?<=ss|sh|us)es$|(?<=[^a]ch)es$|(?<=x)es$|(?<=alias)es$|s$", "", last)
    if last.endswith("ies") and last != "cookies":
        regular = last[:-3] + "y"
    return " ".join([*start, _IRREGULAR.get(last, regular)])


def plural(noun: str) -> str:
    """Return the plural of a phrase that ends in a noun."""
    irregular = {one: many for many, one in _IRREGULAR.items()}
    *start, last = noun.split(" ")
    regular = re.sub(r"(?<=[^aeiou])y$", "ie", last) + "e" * bool(re.search("(s|x|ch|sh)$", last))
    return " ".join([*start, irregular.get(last, regular + "s")])


class Gathered:
    """Names loops in one method. Each method returns "" where it cannot."""

    def __init__(self, nouns: "Nouns") -> None:
        """Take what names the other values."""
        self._nouns = nouns

    def one(self, source: Expr, user: Expr = UNKNOWN, *, many: bool = False) -> str:
        """Name an item without its article: "handler", "given name", "row of the table"."""
        whole = source
        while source.kind == "call" and source.value in _VIEWS and len(source.parts) <= 2:
            if not source.parts[-1].text:
                return ""
            source = source.parts[-1]
        is_pairs = any(part.value in ("items", "entrySet") for part in (whole, *whole.parts[1:]))
        said = self._nouns.unlabelled(source)
        head, joint, rest = said.partition(" of " if " of " in said else " for ")
        if not said or re.search(r",| that | whose | as | in sorted", said) or ITEM in said:
            return ""
        if head.startswith("the ") and (noun := singular(head[4:])) and not is_pairs:
            return f"{head[4:] if many else noun}{joint}{rest}"
        variables = [p.text for p in user.walk() if p.kind == "item" and not p.value]
        words = spelled_out(variables[0]) if variables else ()
        noun = " ".join(words) if is_telling(words) and len("".join(words)) > 3 else "item"
        noun = "entry" if is_pairs else "item" if is_plural(noun) else noun
        noun = "value" if whole.value == "values" and noun == "item" else noun
        if (
            joint
            or said in ("the list", "the set", "the map", "the data")
            or not said.startswith(("the ", "this ", "`"))
        ):
            return ""
        return f"{plural(noun) if many else noun} {'of' if said[:4] == 'this' else 'in'} {said}"

    def chosen(self, values: Expr, *, many: bool) -> tuple[str, bool]:
        """Name the items that pass the filters, and tell whether those could be worded."""
        _, source, *filters = values.parts
        one = self.one(source, values, many=many)
        which = relative(self._nouns.tests.all(filters), plural=many) if filters else ""
        if not one or not filters or which:
            return f"{one} {which}".strip() if one else "", True
        return re.sub(r"^(given )?", "matching ", one) if self._is_asked_for(filters) else "", False

    def _is_asked_for(self, filters: list[Expr]) -> bool:
        """Tell filters that depend on an argument, which an item can be said to match."""
        parts = (part for test in filters for part in _outside_items(test))
        return any(part.kind == "name" and self._nouns.is_argument(part) for part in parts)

    def each(self, values: Expr) -> str:
        """Name the elements of a comprehension: "the open files", "the name of each file"."""
        element = values.parts[0]
        if _is_the_item(element, values):
            said, _ = self.chosen(values, many=True)
            return said and f"the {said}"
        one, _ = self.chosen(values, many=False)
        if not one:
            return ""
        if element.kind == "other" and element.value == "pair":
            return ""
        said = self._nouns.unlabelled(element)
        if said.count(ITEM) == 1 and said.endswith(ITEM) and "," not in said:
            if not is_construction(element):
                return said.replace(ITEM, f"each {one}")
        if is_construction(made := origin(element)) and made.value[0].isupper():
            return f"{a(f'`{made.value}`')} for each {one}"
        if (
            element.kind == "call"
            and element.parts[1:]
            and element.value[:1].isalpha()
            and not said
        ):
            is_free = element.parts[0] is ABSENT or element.parts[0].value == "self"
            if is_free and _is_the_item(element.parts[1], values) and element.value != "yield from":
                return f"the result of `{element.value}` for each {one}"
        if said.startswith("a string of the form"):
            return f"{said.removeprefix('a string of the form ')} for each {one}"
        if said.count(ITEM) == 1 and said.startswith(f"{ITEM} ") and " that " not in one:
            return said.replace(ITEM, f"each {one}")
        return ""

    def collection(self, values: Expr) -> str:
        """Name a comprehension: "a list of the open files"."""
        element, kind = values.parts[0], _KINDS.get(values.value, values.value)
        if kind in ("text", "string"):
            return ""
        if element.kind == "other" and element.value == "pair":
            return self._mapping(values, kind)
        said = self.each(values)
        if not said:
            return ""
        return f"{a(kind)} {'with' if ' each ' in said else 'of'} {said}"

    def _mapping(self, values: Expr, kind: str) -> str:
        key, value = values.parts[0].parts
        if (key.value, value.value) == ("key", "value") and key.kind == value.kind == "item":
            said, _ = self.chosen(values, many=True)
            return said and f"{a(kind)} of the {said}"
        one, _ = self.chosen(values, many=False)
        names = [self._nouns.unlabelled(side) for side in (key, value)]
        own = [re.fullmatch(rf"the ([\w ]+) of {ITEM}", name) for name in names]
        if not one:
            return ""
        if names[0] == ITEM and own[1]:
            return f"{a(kind)} from each {one} to its {own[1][1]}"
        if own[0] and own[1]:
            return f"{a(kind)} from the {own[0][1]} of each {one} to its {own[1][1]}"
        many, _ = self.chosen(values, many=True)
        if own[0] and names[1] == ITEM:
            return f"{a(kind)} of the {many}, keyed by {own[0][1]}"
        return f"{a(kind)} keyed by the {many}" if names[0] == ITEM else ""

    def first(self, values: Expr) -> str:
        """Name what a search finds: "the first handler that is idle"."""
        element = values.parts[0]
        one, _ = self.chosen(values, many=False)
        if not one or not values.parts[2:]:
            return ""
        if one.startswith("given "):
            many, _ = self.chosen(values, many=True)
            name, _, which = one.removeprefix("given ").partition(" that ")
            one = f"of the given {plural(name)} that {which}" if which else one
        if _is_the_item(element, values):
            return f"the first {one}"
        if element.kind == "item" and element.value in ("index", "key", "value"):
            return f"the {element.value} of the first {one}"
        own = re.fullmatch(rf"(the [\w ]+ of) {ITEM}", self._nouns.unlabelled(element))
        return f"{own[1]} the first {one}" if own else ""


def _outside_items(expr: Expr) -> Iterator[Expr]:
    yield expr
    for part in expr.parts if expr.kind != "item" else ():
        yield from _outside_items(part)


def _is_the_item(element: Expr, values: Expr) -> bool:
    return element.kind == "item" and not element.value and same(element.parts[0], values.parts[1])

"""Noun phrases for what is gathered from, or found among, the items of a collection."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from docgen.ensemble.english.phrases import is_telling
from docgen.ensemble.english.syntax import CLASS_NAME, empty_kind, is_construction, is_free_or_own
from docgen.ensemble.english.values.conditions import ITEM, relative
from docgen.ensemble.english.values.following import MANY, UNKNOWN, origin, same
from docgen.ensemble.english.wording import a, is_plural, singular, spelled_out
from docgen.source.facts import Expr

if TYPE_CHECKING:
    from docgen.ensemble.english.values.nouns import Nouns

_PAIRS = ("items", "entrySet")
_VIEWS = (*_PAIRS, "values", "enumerate", "list", "tuple", "iter", "asList", "toCharArray")
_PARTIAL = ("slice", "islice", "filter", "reversed", "subList", "descendingIterator", "-")
_NO_NAMES = re.compile(r"item|element|each|next|current|instance|object|value|other|elt|.*\d")
_MASSES = re.compile(r"(settings|contents|axes|bases|keyword arguments)$")


def plural(noun: str) -> str:
    """Return the plural of a phrase that ends in a noun."""
    if noun.endswith("child"):
        return f"{noun}ren"
    return (
        re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "e" * bool(re.search("(s|x|ch|sh)$", noun)) + "s"
    )


def kind_of(values: Expr) -> str:
    """Return the word for what a comprehension makes."""
    return "dictionary" if values.value == "dict" else values.value


class Gathered:
    """Names loops in one method. Each method returns "" where it cannot."""

    def __init__(self, nouns: "Nouns") -> None:
        """Take what names the other values."""
        self._nouns = nouns

    def one(self, source: Expr, user: Expr = UNKNOWN, *, many: bool = False) -> str:
        """Name an item without its article: "handler", "given name", "row of the table"."""
        whole, views = _unwrapped(source)
        said = self._nouns.unlabelled(whole)
        head, joint, rest = said.partition(" of " if " of " in said else " for ")
        if re.search(rf",| that | whose | as | in |^an? |{ITEM}", said):
            said = head = ""
        is_pairs = not views.isdisjoint(_PAIRS)
        noun = singular(head[4:]) if head.startswith("the ") and not _MASSES.search(head) else ""
        if noun and not is_pairs:
            return f"{head[4:] if many else noun}{joint}{rest}"
        if views == {"values"} and CLASS_NAME.fullmatch(whole.text):
            return f"`{whole.text}` constant" + "s" * many
        noun = "" if is_pairs else _variable(user, source)
        if joint or not said or re.fullmatch("the (list|set|map|data)", said):
            return (plural(noun) if many else noun) if noun and _is_whole(whole) else ""
        noun = "entry" if is_pairs else noun
        is_text = "toCharArray" in views or self._nouns.is_string(whole)
        noun = noun or ("character" if is_text else "value" if "values" in views else "item")
        return f"{plural(noun) if many else noun} {'of' if said[:4] == 'this' else 'in'} {said}"

    def chosen(self, values: Expr, *, many: bool) -> tuple[str, bool]:
        """Name the items that pass the filters, and tell whether those could be worded."""
        _, source, *filters = values.parts
        one = self.one(source, values, many=many)
        which = relative(self._nouns.tests.all(filters), plural=many) if filters else ""
        if not one or not filters or which:
            return f"{one} {which}".strip() if one else "", True
        # Items can be said to match only what the caller asks for.
        is_asked = any(self._nouns.is_argument(p) for test in filters for p in _outside_items(test))
        return re.sub(r"^(given )?", "matching ", one) if is_asked else "", False

    def each(self, values: Expr) -> str:
        """Name the elements of a comprehension: "the open files", "the name of each file"."""
        element = origin(values.parts[0])
        if _is_the_item(element, values):
            said, _ = self.chosen(values, many=True)
            is_known = values.parts[2:] or self.one(values.parts[1])
            return f"the {said}" if said and is_known else ""
        one, _ = self.chosen(values, many=False)
        if not one or element.kind != "call":
            return one and self._of_each(element, one)
        if element.value == MANY:
            said = self._nouns.unlabelled(element.parts[1])
            said = "the items of " + ITEM if said == ITEM else said
            return said.replace(ITEM, f"every {one}") if said.endswith(f"of {ITEM}") else ""
        is_free = is_free_or_own(element)
        is_applied = is_free and element.parts[1:] and _is_the_item(element.parts[1], values)
        if (said := self._of_each(element, one)) or not is_applied:
            return said
        return f"the result of `{element.value}` for each {one}" * element.value[:1].isalpha()

    def _of_each(self, element: Expr, one: str) -> str:
        if is_construction(element):
            return f"{a(f'`{element.value}`')} for each {one}"
        said = self._nouns.unlabelled(element)
        if said.startswith("a string of the form"):
            return f"{said.removeprefix('a string of the form ')} for each {one}"
        if said.count(ITEM) != 1 or "," in said or said.startswith("a tuple"):
            return ""
        if said.startswith(f"{ITEM} "):
            return said.replace(ITEM, f"each {one}" + "," * bool(re.search(" (that|whose) ", one)))
        return said.replace(ITEM, f"each {one}") if said.endswith(ITEM) else ""

    def collection(self, values: Expr) -> str:
        """Name a comprehension: "a list of the open files"."""
        element, kind = values.parts[0], kind_of(values)
        if kind in ("text", "string"):
            return ""
        if element.kind == "other" and element.value == "pair":
            return self._mapping(values, kind)
        said = self.each(values)
        return said and f"{a(kind)} {'with' if 'each' in said.split() else 'of'} {said}"

    def _mapping(self, values: Expr, kind: str) -> str:
        key, value = values.parts[0].parts
        one, many = (self.chosen(values, many=many)[0] for many in (False, True))
        if not one or not many:
            return ""
        if (key.value, value.value) == ("key", "value") and key.kind == value.kind == "item":
            return f"{a(kind)} of the {many}"
        names = [self._nouns.unlabelled(side) for side in (key, value)]
        own = [re.fullmatch(rf"the ([\w ]+) of {ITEM}", name) for name in names]
        if names[0] == ITEM and own[1]:
            return f"{a(kind)} from each {one} to its {own[1][1]}"
        if own[0] and own[1]:
            return f"{a(kind)} from the {own[0][1]} of each {one} to its {own[1][1]}"
        if own[0] and names[1] == ITEM:
            return f"{a(kind)} of the {many}, keyed by {own[0][1]}"
        if own[0] and key.kind != "item":
            return f"{a(kind)} keyed by the {own[0][1]} of each {one}"
        return f"{a(kind)} keyed by the {many}" if names[0] == ITEM else ""

    def first(self, values: Expr) -> str:
        """Name what a search finds: "the first handler that is idle"."""
        element = values.parts[0]
        one, _ = self.chosen(values, many=False)
        if not one or not values.parts[2:]:
            return ""
        if found := re.fullmatch(r"given ([\w ]+?)( (?:that|whose) .*)", one):
            one = f"of the given {plural(found[1])}{found[2]}"
        if _is_the_item(element, values):
            return f"the first {one}"
        own = re.fullmatch(rf"(the [\w ]+ of) {ITEM}", self._nouns.unlabelled(element))
        return f"{own[1]} the first {one}" if own else ""


def _unwrapped(source: Expr) -> tuple[Expr, set[str]]:
    """Look through `.values()`, `list(...)` and `or []`, and return the names of such calls."""
    views = set()
    while True:
        if source.kind == "or" and len(source.parts) == 2 and empty_kind(source.parts[1]):
            source = source.parts[0]
        elif source.kind == "call" and source.value in _VIEWS and len(source.parts) <= 2:
            views.add(source.value)
            source = source.parts[-1]
        else:
            return source, views


def _is_whole(source: Expr) -> bool:
    """Tell a source that is not evidently a part of something, or in another order."""
    parts = [
        part for part in source.walk() if part.kind == "comprehension" or part.value in _PARTIAL
    ]
    return not parts


def _variable(user: Expr, source: Expr) -> str:
    """Return the words of a loop's variable, if they say what an item is."""
    names = [
        p.text for p in user.walk() if p.kind == "item" and not p.value and same(p.parts[0], source)
    ]
    words = spelled_out(names[0]) if names else ()
    noun = " ".join(words)
    is_word = is_telling(words) and (len(names[0]) > 3 or names[0] in ("row", "col", "key", "tag"))
    return noun if is_word and not is_plural(noun) and not _NO_NAMES.fullmatch(noun) else ""


def _outside_items(expr: Expr) -> Iterator[Expr]:
    yield expr
    for part in expr.parts if expr.kind != "item" else ():
        yield from _outside_items(part)


def _is_the_item(element: Expr, values: Expr) -> bool:
    return element.kind == "item" and not element.value and same(element.parts[0], values.parts[1])

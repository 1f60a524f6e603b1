"""Names for what a method acts on and with, and for the conditions under which it acts."""

import re
import sys
from collections import Counter
from collections.abc import Iterator, Sequence

from docgen.ensemble.english.commands.spoken import spoken
from docgen.ensemble.english.conditions.events import Conditions
from docgen.ensemble.english.lexicon import ADJECTIVES, PREPOSITIONS, VAGUE
from docgen.ensemble.english.nouns import is_noun
from docgen.ensemble.english.phrases import Phrases
from docgen.ensemble.english.predicates import there_is
from docgen.ensemble.english.syntax import (
    REJECTS_NULL,
    empty_kind,
    is_construction,
    is_copy,
    is_own,
    presence,
    statements_in,
    uncast,
    unkeyed,
)
from docgen.ensemble.english.wording import (
    a,
    is_noun_phrase,
    is_plural,
    is_quality,
    mood_of,
    singular,
    spelled_out,
)
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Expr, Parameter, Statement

_GLOBALS = re.compile(r"^\s*global (.+)", re.MULTILINE)
_SAME_ITEMS = ("list", "tuple", "set", "sorted", "iter", "copy", "values", "toArray")
_NO_NAME = VAGUE - {"data", "results", "result", "value", "output"} | {
    "other",
    "next",
    "first",
    "last",
}
_NO_PARTS = (*_SAME_ITEMS, "toString", "iterator", "keySet", "entrySet", "getClass", "stream")
_CLIPPED = re.compile(r"[a-z]{1,3}|[b-df-hj-np-tv-xz]+")  # what is left of a word: "raf", "cnxn"
_NOW = re.compile(
    r"System.(?:currentTimeMillis|nanoTime)\(\)"
    r"|(?:\w+\.)*(?:time\.time|monotonic|perf_counter|now|utcnow)\(\)|new Date\(\)"
)
_COPIES = ("copy", "clone", "copyOf", "deepcopy")
_DEEPEST = 4


def noun(words: Sequence[str]) -> str:
    """Join the words of a name if they make a short noun that tells a reader something."""
    plain = 0 < len(words) <= 4 and all(word.isalpha() for word in words)
    if not plain or PREPOSITIONS & set(words) - {"of"} or not is_noun_phrase(words):
        return ""
    vague = len(words) == 1 and (words[0] in _NO_NAME or not is_noun(words[0]))
    clipped = any(_CLIPPED.fullmatch(word) and not _is_word(word) for word in words)
    return "" if vague or clipped else " ".join(words)


def _is_word(word: str) -> bool:
    return is_noun(word) or word in ADJECTIVES or word in ("of", "old", "raw", "top", "low", "all")


def owned(owner: str, what: str) -> str:
    """Say "the parent's name"; "" where the owner has too long a name."""
    if not what or not re.fullmatch(r"(?:the|each)(?: [\w/]+){1,4}", owner):
        return ""
    if not PREPOSITIONS.isdisjoint(owner.split()):
        return ""
    return f"the {what} of {owner}" if owner.endswith("s") else f"{owner}'s {what}"


class Nouns:
    """Names the values in one method's steps. Each method returns "" where it cannot."""

    def __init__(self, subject: Subject) -> None:
        """Note what each local variable holds."""
        self.subject = subject
        self.phrases = Phrases(subject)
        self.python = subject.language == "python"
        self.parameters = {p.name: p for p in subject.facts.parameters}
        self.items: dict[str, str] = {}  # within a loop: how the code and a reader name its item
        lines = _GLOBALS.findall(subject.code) if "global " in subject.code else []
        self.globals = {name.strip() for line in lines for name in line.split(",")}
        self._bound: Counter[str] = Counter()
        values: dict[str, Expr] = {}
        for statement in statements_in(subject.facts.body):
            for target, value in _bindings(statement):
                self._bound[target] += 1
                values[target] = value
        # A variable that was read from a field keeps the old value when the field gets a new one.
        replaced = {event.target for event in subject.facts.assignments if event.target.field}
        self._values = {
            name: value
            for name, value in values.items()
            if self._bound[name] == 1 and self.is_local(name)
            if value is not ABSENT and value not in replaced
        }

    def is_local(self, name: str) -> bool:
        """Tell a variable of the method's own, other than a parameter."""
        return name in self._bound and name not in self.parameters and name not in self.globals

    def resolved(self, expr: Expr) -> Expr:
        """Follow a local variable that is assigned once to its value."""
        expr = uncast(unkeyed(expr))
        if expr.kind == "call" and expr.value in REJECTS_NULL and expr.parts[1:]:
            expr = expr.parts[1]
        for _ in range(_DEEPEST):
            if expr.kind != "name" or expr.text not in self._values or expr.text in self.items:
                break
            expr = uncast(self._values[expr.text])
        return expr

    def root(self, expr: Expr) -> Expr:
        """Return the variable, field or new object at the start of a chain such as `a.b[c].d()`."""
        for _ in range(_DEEPEST * 3):
            expr = self.resolved(expr)
            chained = expr.kind in ("attribute", "index", "call") and expr.parts[0] is not ABSENT
            if not chained or expr.field or is_construction(expr) or expr.text in self.items:
                break
            expr = expr.parts[0]
        return expr

    def is_own(self, receiver: Expr) -> bool:
        """Tell the receiver of a call to the method's own instance or class."""
        return is_own(receiver, python=self.python)

    def thing(self, written: Expr, depth: int = 0) -> str:
        """Name what outlives the call: a field, an argument, a loop's item, or a part of one."""
        expr = self.resolved(written)
        if expr.text in self.items or depth > 2:
            return self.items.get(expr.text, "")
        if expr.field:
            return self._field(expr.field)
        if expr.kind == "name":
            return self._variable(expr)
        words = spelled_out(expr.value) if expr.kind in ("call", "attribute") else ()
        if expr.kind == "call":  # a getter, with or without "get"
            reads = words[:1] == ("get",) or not (self.python or mood_of("".join(words[:1])))
            words = words[words[:1] == ("get",) :] if reads and len(expr.parts) == 1 else ()
        what = "" if expr.value in _NO_PARTS else noun(words)
        if not what or self.is_own(expr.parts[0]):
            return what and f"the {what}"
        owner = self.thing(expr.parts[0], depth + 1).replace("the given ", "the ")
        if not owner.startswith(("the ", "each ")) and expr.parts[0].field and " " in what:
            return f"the {what}"  # of a helper with no name to speak of
        return owned(owner, what)

    def holder(self, expr: Expr) -> str:
        """Name a collection, also one that is named for what its items are: `_pending`."""
        words = spelled_out(self.resolved(expr).field)
        quality = len(words) == 1 and (is_quality(words[0]) or words[0] in ("pending", "seen"))
        return f"the {words[0]} items" if quality else self.thing(expr)

    def _field(self, name: str) -> str:
        words = ("attributes",) if name == "__dict__" else spelled_out(name)
        if said := noun(words):
            return f"the {said}"
        if len(words) == 3 and words[1] == "to" and noun(words[:1]) and noun(words[2:]):
            return f"the {'-'.join(words)} map"
        return f"`{name}`" if self.python and not name.startswith("_") else ""

    def _variable(self, expr: Expr) -> str:
        name = expr.text
        if name in self.parameters or expr.value == "self":
            held = self.phrases.held(expr)
            plain = not held.startswith("the given ") or noun(held.split()[2:][-1:])
            return held if plain or held[-1].isupper() else f"`{name}`"
        words = noun(spelled_out(name.lower() if name.isupper() else name))
        is_data = name[0] == "_" or name.isupper() or name in self.globals
        is_data |= name.islower() and (is_plural(name) or name.endswith(("registry", "cache")))
        known = words and not self.is_local(name) and name not in sys.stdlib_module_names
        return f"the {words}" if known and is_data else ""

    def value(self, written: Expr) -> str:
        """Name an argument, or what is assigned."""
        expr = self.resolved(written)
        is_empty = empty_kind(expr) or (expr.kind in ("collection", "new") and not expr.parts)
        if written.kind == "name" and is_empty:
            return ""  # it is filled after it is made
        said = self.phrases.constant(expr) or self.thing(expr) or self._made(expr)
        if not said and not any(part.text in self.items for part in expr.walk()):
            said = "" if is_construction(expr) else self.phrases.of(expr)
        if not said and is_construction(expr) and expr.value[0].isupper() and expr.value.isalnum():
            said = a(f"new `{expr.value}`")
        return "" if "," in said or " if " in said or len(said.split()) > 7 else said

    def _made(self, expr: Expr) -> str:
        """Name the time, or a copy."""
        if _NOW.fullmatch(expr.text):
            return "the current time"
        if expr.kind not in ("call", "new"):
            return ""
        sources = [p for p in expr.parts if p is not ABSENT and not p.text[:1].isupper()]
        sources = sources[1:] if sources[1:] and sources[0].text == "copy" else sources
        if len(sources) != 1 or not (name := self.thing(sources[0])):
            return ""
        sized = self.parameters.get(sources[0].text, Parameter("")).type == "int"
        copies = expr.value in _COPIES or (is_copy(expr, sources[0].text) and not sized)
        return f"a copy of {name}" if copies and (is_plural(name) or "given" in name) else ""

    def collection(self, source: Expr) -> str:
        """Name what a loop goes through, be it by way of a copy or a view."""
        expr = self.resolved(source)
        for _ in range(2):
            inner = [part for part in expr.parts if part is not ABSENT]
            same = expr.kind == "new" or (expr.kind == "call" and expr.value in _SAME_ITEMS)
            expr = self.resolved(inner[0]) if same and len(inner) == 1 else expr
        return self.thing(expr)

    def each(self, source: Expr, variable: Expr = ABSENT) -> str:
        """Name the item of a loop over a collection: "each listener"."""
        expr, whole = self.resolved(source), self.collection(source)
        if self.root(source).text not in self.parameters:
            whole = re.sub(r"^the .*'s ", "the ", whole)
        if found := re.fullmatch(r"the (?:given )?([\w ]+)", whole):
            one = singular(found[1]) or "".join(re.findall(r"(.+) (?:list|set|array)$", found[1]))
            if one and " of " not in one:
                return f"each {'given ' * whole.startswith('the given')}{one}"
        if is_plural(whole) and whole.startswith("the ") and " of " not in whole:
            return f"each of {whole}"
        one = noun(spelled_out(variable.value)) if variable.kind == "name" else ""
        if whole.startswith(("the ", "this ")):
            return f"each {one or 'item'} in {whole}"
        # The variable names the item, if the collection's name bears that out.
        is_its = one and singular(noun(spelled_out(expr.value)[-1:])) == one.split()[-1]
        return f"each {one}" if is_its and len(expr.parts) == 1 else ""

    def when(self, test: Expr, *, holds: bool = True, it: str = "") -> str:
        """Say that a condition holds, or that it does not."""
        if test.kind == "not":
            return self.when(test.parts[0], holds=not holds, it=it)
        conditions = Conditions(self.subject, it) if it else self.phrases.conditions
        if test.kind == "name" and test.text != it:
            test = self.resolved(test)
        said = conditions.clause(test, holds=holds)
        tested, present = presence(test)
        quoted = not said or re.search(r"`[^`]*[.(]|truthy|falsy", said)
        if quoted and tested and (name := self.thing(tested)).startswith("the "):
            if test.kind == "compare" and "'" in name:
                return f"{name} is {'not ' * (present == holds)}{conditions.null}"
            if "'" not in name and " of " not in name and "given" not in name:
                return there_is(name.removeprefix("the "), present == holds)
        return self.in_words(said)

    def in_words(self, clause: str) -> str:
        """Put the fields that a clause quotes into words; "" if it still reads like code."""
        return spoken(clause, self.subject, lambda name: noun(spelled_out(name)))


def _bindings(statement: Statement) -> Iterator[tuple[str, Expr]]:
    """Yield the variables that a statement binds, with their values where it shows them."""
    target = statement.target
    if target.kind == "name":
        plain = statement.kind == "assign" and statement.operator == "="
        yield target.text, statement.expr if plain else ABSENT
    elif target.kind == "collection":
        yield from ((part.text, ABSENT) for part in target.walk() if part.kind == "name")
    if statement.kind == "block":
        for part in statement.expr.walk():
            if part.value == "as_pattern" and len(part.parts) == 2:
                yield part.parts[1].text, part.parts[0]

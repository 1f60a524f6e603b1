"""What a file says about the fields that a method returns or stores its parameters in."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from docgen.comments.markup import first_sentence, neutral
from docgen.comments.read import read
from docgen.comments.words import stems
from docgen.ensemble.english.context.shapes import field_read, field_stored
from docgen.ensemble.english.syntax import is_empty
from docgen.ensemble.records import Field
from docgen.source.facts import Declared, Expr, Facts
from docgen.source.languages import SourceFile
from docgen.source.records import Class, Method

_MOST_FIELDS = 24
_MOST_PRESETS = 4
_LONGEST_SENTENCE = 240
_LINE_MARK = re.compile(r"(?m)^(?:#+:?|/{2,})[ \t]?")
# These err towards too many writes, which only costs a sentence.
_WRITES = {
    "java": re.compile(
        rb"\b(\w++)\s*+(?:[-+*/|&^%<>]{0,3}=(?!=)|\+\+|--)|(?:\+\+|--)(?:\w+\.)?(\w+)|\b(set\w++)\s*\("
    ),
    "python": re.compile(
        rb"\.(\w++) *+(?:[-+*/|&^%<>]{0,2}=(?!=)|[:,][^\n(=]{0,99}=)|\b(set\w++)\("
    ),
}
_SETTER = re.compile(r"(?:set|with)(?=[A-Z_])")
_COPIED = re.compile(r"\b(?:this|self)\.(\w++)\s*=\s*(\w++)\s*?[;\r\n]")


class Fields:
    """Reads the fields of a file's classes, each class at most once and only when it is needed."""

    def __init__(self, source: SourceFile) -> None:
        """Work on a parsed file."""
        self._source = source
        self._language = source.outline.language
        self._described: dict[str, dict[str, Field]] = {}
        self._declared: dict[str, dict[str, Declared]] = {}
        self._preset: dict[str, list[Field]] = {}
        self._defaults: dict[tuple[str, str], Expr | None] = {}

    def used_by(self, method: Method, facts: Facts) -> tuple[Field, ...]:
        """Return those of a method's fields about which anything is known."""
        parameters = {parameter.name for parameter in facts.parameters}
        names = [event.expr.field for event in facts.returns]
        names += [e.target.field for e in facts.assignments if e.expr.text in parameters]
        starts = method.kind == "constructor" and self._language == "java"
        if not (any(names) or starts) or not (owner := self._classes.get(method.owner)):
            return ()
        accessed = "" if method.kind == "constructor" else field_read(facts) or field_stored(facts)
        described, found = self._descriptions(owner), []
        for name in list(dict.fromkeys(filter(None, names)))[:_MOST_FIELDS]:
            field = described.get(name, Field(name))
            if method.kind == "constructor":
                field = field._replace(borrowed="")  # it may be this very method's
            if name == accessed:
                field = field._replace(default=self._default(owner, name))
            found += [field] * any(field[1:])
        others = (
            [field for field in self._presets(owner) if field.name not in names] if starts else []
        )
        return (*found, *others)

    def _presets(self, owner: Class) -> list[Field]:
        """Return some fields that start empty, or with a value that a caller can replace."""
        if owner.name not in self._preset:
            own = [f for f in self._declared[owner.name].values() if f.value and not f.is_shared]
            self._preset[owner.name] = [
                Field(field.name, default=field.value)
                for field in own[:_MOST_FIELDS]
                if field.value
                and field.value.value not in ("", "0", "false")
                and (is_empty(field.value) or self._default(owner, field.name))
            ][:_MOST_PRESETS]
        return self._preset[owner.name]

    @cached_property
    def _classes(self) -> dict[str, Class | None]:
        found: dict[str, Class | None] = {}
        for definition in self._source.outline.classes:
            found[definition.name] = None if definition.name in found else definition
        return found

    @cached_property
    def _constructors(self) -> dict[str, list[Method]]:
        found = defaultdict(list)
        for method in self._source.outline.methods:
            if method.kind == "constructor":
                found[method.owner].append(method)
        return found

    def _descriptions(self, owner: Class) -> dict[str, Field]:
        if owner.name not in self._described:
            declared = self._source.fields(owner)
            self._declared[owner.name] = {
                field.name: field for field in sorted(declared, key=lambda f: bool(f.value))
            }
            found: dict[str, Field] = {}
            for name, text, is_borrowed in self._texts(owner, declared):
                field, sentence = found.get(name, Field(name)), first_sentence(text)
                sentence = neutral(sentence, self._language) * (len(sentence) <= _LONGEST_SENTENCE)
                if is_borrowed:
                    found[name] = field._replace(borrowed=field.borrowed or sentence)
                else:
                    found[name] = field._replace(comment=field.comment or sentence)
            self._described[owner.name] = found
        return self._described[owner.name]

    def _texts(self, owner: Class, declared: list[Declared]) -> Iterator[tuple[str, str, bool]]:
        """Yield field names with their texts, the best first, and whether a method has the text."""
        tags = read(owner.doc.raw).tags if owner.doc else ()
        entries = {tag.name: tag.text for tag in tags if tag.kind in ("attribute", "param")}
        yield from ((f.name, _prose(f.comment), False) for f in declared if f.is_formal)
        yield from ((tag.name, tag.text, False) for tag in tags if tag.kind == "attribute")
        for constructor in self._constructors.get(owner.name, ()):
            own = read(constructor.doc.raw).tagged("param") if constructor.doc else []
            texts = {tag.name: tag.text for tag in own}
            start = max(constructor.start, constructor.doc.end if constructor.doc else 0)
            code = self._source.text.slice(start, constructor.end) + "\n"
            for name, parameter in _COPIED.findall(code) if entries or texts else ():
                yield name, entries.get(parameter, ""), False
                yield name, texts.get(parameter, ""), True
        for field in declared:  # such a comment may be about a whole group of fields
            text = _prose(field.comment)
            if text and stems(field.name) & stems(first_sentence(text)):
                yield field.name, text, False

    def _default(self, owner: Class, name: str) -> Expr | None:
        """Return a field's first value, if only a caller of its setter can change that."""
        if (owner.name, name) not in self._defaults:
            field = self._declared[owner.name].get(name)
            value = field.value if field and self._awaits_a_caller(owner, field) else None
            self._defaults[owner.name, name] = value if value and _is_fixed(value) else None
        return self._defaults[owner.name, name]

    def _awaits_a_caller(self, owner: Class, field: Declared) -> bool:
        outermost = self._classes.get(owner.name.partition(".")[0]) or owner
        setters = 0
        for name in dict.fromkeys((field.name, field.name.lstrip("_"))):  # a property's too
            for place in self._written(name, outermost):
                if place == field.start:
                    continue
                method = self._method_at(place)
                if not method or method.owner != owner.name or not _sets(method, field.name):
                    return False
                if len(self._written(method.simple_name, outermost)) > 1:  # it is called, too
                    return False
                setters += 1
        return bool(setters)

    def _written(self, name: str, within: Class) -> list[int]:
        places = self._writes.get(name, [])
        first = bisect_left(places, within.start)
        return places[first : min(bisect_left(places, within.end), first + _MOST_FIELDS)]

    @cached_property
    def _writes(self) -> dict[str, list[int]]:
        """Where each name may be assigned, and where each setter is defined or called."""
        docs = [method.doc for method in self._source.outline.methods if method.doc]
        edges = sorted(edge for doc in docs for edge in (doc.start, doc.end))
        found = defaultdict(list)
        for match in _WRITES[self._language].finditer(self._source.text.data):
            group = match.lastindex or 0
            if bisect_right(edges, match.start()) % 2 == 0:
                found[match[group].decode()].append(match.start(group))
        return found

    def _method_at(self, place: int) -> Method | None:
        methods = self._source.outline.methods
        number = bisect_right(methods, place, key=lambda method: method.start)
        return methods[number - 1] if number and place < methods[number - 1].end else None


def _sets(method: Method, field: str) -> bool:
    is_named = _SETTER.match(method.simple_name) or method.simple_name == field.lstrip("_")
    return bool(is_named) and method.kind != "constructor"


def _is_fixed(value: Expr) -> bool:
    """Tell a literal or a named constant."""
    if value.kind in ("name", "attribute"):
        return value.value.isupper()
    return value.kind in ("number", "string", "bool", "null") and not value.parts


def _prose(comment: str) -> str:
    if comment.startswith(("#", "//")):
        return _LINE_MARK.sub("", comment)
    return read(comment).prose if comment else ""

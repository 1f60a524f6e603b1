"""The other methods of a file that tell what a method does: its callee, its matching accessor."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from docgen.comments.markup import first_sentence, neutral
from docgen.comments.model import Comment, Tag
from docgen.comments.read import read
from docgen.ensemble.english.context.shapes import (
    chained_call,
    field_read,
    field_stored,
    whole_call,
)
from docgen.ensemble.records import Relative
from docgen.source.facts import ABSENT, Expr, Facts, Parameter
from docgen.source.java.signature import erased
from docgen.source.languages import SourceFile, code_of
from docgen.source.records import Class, Method

_MOST_OVERLOADS = 40
_LONGEST_HELPER = 1200  # characters of code
_ACCESSOR = re.compile(r"(?:get|is|set)(?=[A-Z_])")
_STRING = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
_TRANSPARENT = ("staticmethod", "classmethod")
_NUMBERS = ("int", "long", "short", "byte", "float", "double")
_LITERAL_TYPES = {
    "bool": ("boolean", "Boolean"),
    "number": (*_NUMBERS, "Integer", "Long", "Float", "Double"),
    "string": ("String", "CharSequence", "char"),
}


class Relatives:
    """Looks methods up in one file. Each is read at most once, and only when it is needed."""

    def __init__(self, source: SourceFile) -> None:
        """Work on a parsed file."""
        self._source = source
        self._is_java = source.outline.language == "java"
        self._read: dict[int, Relative] = {}

    def callee(self, method: Method, facts: Facts) -> Relative | None:
        """Return the method that is surely called for the whole job, with what it is passed."""
        call = chained_call(facts) if method.kind == "constructor" else whole_call(facts)
        if call is None or not (name := self._named_by(call, method, facts)):
            return None
        passed = call.parts[1 + (call.value == "__init__" and call.parts[0].value != "super") :]
        namesakes = self._methods.get(name, [])
        others = [m for m in namesakes[:_MOST_OVERLOADS] if m != method]
        if self._is_java:
            others = self._applicable(others, passed, facts)
        if len(others) != 1 or len(namesakes) > _MOST_OVERLOADS or others[0].kind == "property":
            return None
        found = self._relative(others[0])
        arguments = _bound(found.facts.parameters, passed)
        return None if arguments is None else found._replace(arguments=arguments)

    def partner(self, method: Method, facts: Facts) -> Relative | None:
        """Return the documented setter of a plain getter's field, or the getter of a setter's."""
        got, stored = field_read(facts), field_stored(facts)
        if not (got or stored) or method.kind != "method":
            return None
        rest = method.simple_name
        prefixes: Sequence[str] = [""]  # as in a builder, where both are named for the field
        if prefix := _ACCESSOR.match(rest):
            rest, prefixes = rest[prefix.end() :], ["set"] if got else ["get", "is"]
        for start in prefixes:
            for other in self._methods.get(f"{method.owner}.{start}{rest}", [])[:_MOST_OVERLOADS]:
                if other.doc and other != method:
                    found = self._relative(other)
                    if (field_stored if got else field_read)(found.facts) == (got or stored):
                        return found._replace(code="")
        return None

    @cached_property
    def _methods(self) -> dict[str, list[Method]]:
        found = defaultdict(list)
        for method in self._source.outline.methods:
            if method.exempt != "overload stub":
                found[method.name].append(method)
        return found

    @cached_property
    def _classes(self) -> dict[str, Class | None]:
        """The classes by their simple names; None for a name that several have."""
        found: dict[str, Class | None] = {}
        for definition in self._source.outline.classes:
            name = definition.name.rpartition(".")[2]
            found[name] = None if name in found else definition
        return found

    def _named_by(self, call: Expr, method: Method, facts: Facts) -> str:
        """Return the dotted name of what a call reaches, if that is in this file."""
        receiver = call.parts[0]
        if method.kind == "constructor":
            return method.name if call.value == "this" else self._inherited(call, method)
        if receiver.kind == "name" and receiver.value == "self":
            return f"{method.owner}.{call.value}"
        if receiver is not ABSENT or any(p.name == call.value for p in facts.parameters):
            return ""
        return f"{method.owner}.{call.value}" if self._is_java else call.value

    def _inherited(self, call: Expr, method: Method) -> str:
        owner = self._classes.get(method.owner.rpartition(".")[2])
        if not owner or not owner.bases:
            return ""
        package, _, base = owner.bases[0].rpartition(".")
        imported = package and package != self._source.outline.module
        parent = self._classes.get(base)
        if not parent or parent == owner or imported:
            return ""
        if self._is_java:
            return f"{parent.name}.{base}"
        return f"{parent.name}.__init__" if call.parts[0].value in ("super", base) else ""

    def _applicable(
        self, overloads: list[Method], passed: Sequence[Expr], facts: Facts
    ) -> list[Method]:
        """Keep the Java overloads that the arguments may select."""
        fitting = [m for m in overloads if len(m.overload) == len(passed)]
        has_varargs = any(m.overload[-1:] and m.overload[-1].endswith("[]") for m in overloads)
        if len(fitting) == 1 and fitting[0].kind == "constructor" and not has_varargs:
            return fitting  # no other can be inherited
        types = {p.name: erased(p.type) for p in facts.parameters}
        return [
            m
            for m in fitting
            if all(_may_take(*pair, types) for pair in zip(m.overload, passed, strict=True))
        ]

    def _relative(self, method: Method) -> Relative:
        if method.start not in self._read:
            source = self._source
            is_private = method.visibility == "private" and method.kind != "constructor"
            is_plain = self._is_java or all(name in _TRANSPARENT for name in method.decorators)
            code = _bare(code_of(source, method), self._is_java) if is_private and is_plain else ""
            comment = _neutral(read(method.doc.raw), source) if method.doc else None
            self._read[method.start] = Relative(
                method.name, method.kind, source.facts(method), comment, code=code
            )
        return self._read[method.start]


def _may_take(wanted: str, argument: Expr, types: dict[str, str]) -> bool:
    if argument.kind == "name" and argument.text in types:
        return wanted in (types[argument.text], "?")
    if argument.kind == "null":
        return wanted not in (*_NUMBERS, "boolean", "char")
    return wanted in _LITERAL_TYPES.get(argument.kind, (wanted,))


def _bound(
    parameters: Sequence[Parameter], passed: Sequence[Expr]
) -> tuple[tuple[str, Expr], ...] | None:
    """Pair arguments with the parameters that get them; None where that cannot be told."""
    found, is_placed = [], True
    for place, argument in enumerate(passed):
        kind = {"list_splat": "variadic", "dictionary_splat": "keywords"}.get(argument.value)
        if argument.kind == "keyword":
            found.append((argument.value, argument.parts[0]))
        elif argument.kind == "other" and kind:
            names = [p.name for p in parameters if p.kind == kind]
            found.append((names[0] if names else "", argument.parts[0]))
            is_placed = is_placed and bool(names)
        elif place < len(parameters) and is_placed:
            is_one = parameters[place].kind == "plain" or place == len(passed) - 1
            if not is_one:
                return None
            found.append((parameters[place].name, argument))
        else:
            return None
    return tuple(found)


def _bare(code: str, is_java: bool) -> str:
    """Take the comments out of a short piece of code; "" for a long one."""
    if len("".join(code.split())) > _LONGEST_HELPER:
        return ""
    comment = r"//[^\n]*|/\*.*?\*/" if is_java else r"#[^\n]*"
    code = re.sub(rf"(?s)({_STRING})|{comment}", lambda found: found[1] or "", code)
    return "\n".join(line.rstrip() for line in code.splitlines() if line.strip())


def _neutral(comment: Comment, source: SourceFile) -> Comment:
    """Keep the summary, and the first sentences about the parameters and the result."""
    language = source.outline.language
    tags = tuple(
        Tag(tag.kind, tag.name, neutral(first_sentence(tag.text), language))
        for tag in comment.tagged("param", "return", "yield")
        if tag.text
    )
    return Comment(neutral(comment.summary, language), tags)

"""Docstrings that a program reads as it runs, where a new one would change its behaviour.

This is what one file shows. `readers.py` follows what reaches into other files.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate

from tree_sitter import Node

from docgen.patterns import late
from docgen.source.python import doc_uses, frameworks
from docgen.source.python.doc_uses import Use
from docgen.source.python.imports import Imports
from docgen.source.records import READ_AT_RUN_TIME, Class, Method, Outline
from docgen.source.text import Text

_OWN_CLASS = late(r"self|cls|self\.__class__|type\(self\)")
_OWN_MODULE = late(r"(sys\.)?modules\[__name__\]")
_PREFIX = late(
    r"""(?:(?:getattr\([\w.]+,|globals\(\)(?:\[|\.get\())\s*f?|startswith\()["'](_?[a-zA-Z]\w*_)["'{%]"""
)
_ALL_MEMBERS = late(
    r"\b(?:getattr\((?:self|cls), \w+[,)]|(?:dir|vars|getmembers)\((?:self|cls|type\(self))"
)
_ALL_GLOBALS = late(r"\bglobals\(\)|\b(?:getmembers|vars|dir)\((?:sys\.)?modules\[__name__")
_DOTTED = late(r"[\w.]+")


def mark(outline: Outline, text: Text, root: Node, imports: Imports) -> Outline:
    """Exempt the definitions whose docstring this file reads, and list what it reads in others."""
    if calls := [*doc_uses.top_level_calls(text, root)]:
        handed = tuple((imports.resolve(callee), imports.resolve(name)) for callee, name in calls)
        outline = outline._replace(handed_over=handed)
    marks = _Marks(outline, text, imports)
    marks.from_frameworks()
    if uses := list(doc_uses.uses(text, root, imports)):
        marks.from_uses(uses, root)
    return marks.applied()


def _placed(
    uses: list[Use], definitions: list[Method | Class]
) -> Iterator[tuple[Use, list[Method | Class]]]:
    """Yield each use with the definitions that hold it, the innermost first."""
    waiting = sorted(definitions, key=lambda definition: -definition.start)
    entered: list[Method | Class] = []
    for use in sorted(uses, key=lambda use: use.offset):
        while waiting and waiting[-1].start <= use.offset:
            entered.append(waiting.pop())
        entered = [definition for definition in entered if definition.end > use.offset]
        yield use, entered[::-1]


class _Marks:
    def __init__(self, outline: Outline, text: Text, imports: Imports) -> None:
        self.outline, self.text, self.imports = outline, text, imports
        self.reasons: dict[str, str] = {}  # by dotted name; "" is the module
        self.reads_own: set[str] = set()
        self.prefixes: dict[str, set[str]] = defaultdict(set)  # by class; "" is the module
        self.foreign: set[str] = set()
        self.readers: set[str] = set()
        self._by_name: dict[str, Method | Class] = {}
        self._in_class: dict[str, set[str]] = {}  # the prefixes that stand anywhere in a class

    def from_frameworks(self) -> None:
        """Mark what a known decorator reads, and PLY's rules."""
        outline, imports = self.outline, self.imports
        for definitions in (outline.methods, outline.classes):
            for definition in definitions:
                for decorator in definition.decorators:
                    if use := frameworks.decorator_use(decorator, imports):
                        self.reasons[definition.name] = f"{READ_AT_RUN_TIME}: {use}"
        named = [m.name for m in outline.methods if "t_" in m.name or "p_" in m.name]
        rules = [name for name in named if name.rpartition(".")[2].startswith(("t_", "p_"))]
        if rules and (
            imports.mention("ply", "lex", "yacc")
            or any(name.endswith(("t_error", "p_error")) for name in rules)
        ):
            self.reasons.update(dict.fromkeys(rules, f"{READ_AT_RUN_TIME}: PLY rule"))

    def from_uses(self, uses: list[Use], root: Node) -> None:
        """Mark the subjects of the uses, and the functions that a variable among them may hold."""
        definitions: list[Method | Class] = [*self.outline.methods, *self.outline.classes]
        self._by_name = {definition.name: definition for definition in definitions}
        placed = list(_placed(uses, definitions))
        # Code that writes docstrings reads others only to pass them on, as a wrapper does.
        copiers = {around[0].name for use, around in placed if use.kind == "write" and around}
        unknown = []
        for use, around in placed:
            copies = use.kind == "read" and bool(around) and around[0].name in copiers
            if self._mark_subject(use, around, copies) or copies:
                continue
            if use.kind != "write":
                unknown.append(around)
            elif around and self._is_parameter(use.subject, around[0]):  # a decorator supplies it
                self._mark_readers(around)
        if unknown:
            self._mark_candidates(unknown, root)

    def applied(self) -> Outline:
        """Return the outline with the marks."""
        outline, reasons, prefixes = self.outline, self.reasons, self.prefixes
        if not (reasons or self.reads_own or prefixes or self.foreign or self.readers):
            return outline

        def method(m: Method) -> Method:
            matches = not m.owner and m.name.startswith(tuple(prefixes.get("", ())))
            reason = m.exempt or reasons.get(m.name, READ_AT_RUN_TIME * matches)
            return m if reason == m.exempt else m._replace(exempt=reason)

        def class_(c: Class) -> Class:
            return c._replace(
                exempt=c.exempt or reasons.get(c.name, ""),
                reads_own_doc=c.name in self.reads_own,
                reads_docs_of=tuple(sorted(prefixes.get(c.name, ()))),
            )

        return outline._replace(
            methods=tuple(map(method, outline.methods)),
            classes=tuple(map(class_, outline.classes)),
            exempt=outline.exempt or reasons.get("", ""),
            docs_read=frozenset(self.foreign),
            doc_readers=frozenset(self.readers),
        )

    def _mark_subject(self, use: Use, around: list[Method | Class], copies: bool) -> bool:
        """Mark the definition that a use names; False if it names a variable instead."""
        owner = next((d.name for d in around if isinstance(d, Class)), "")
        if use.kind == "launch":
            return self._launch(use.subject, owner)
        if not use.subject or _OWN_MODULE.fullmatch(use.subject):
            in_class_body = not use.subject and around and isinstance(around[0], Class)
            self.reasons.setdefault(owner if in_class_body else "", READ_AT_RUN_TIME)
            if use.kind != "write" and not (in_class_body and around[0].doc):
                self.reasons.setdefault("", READ_AT_RUN_TIME)
            return True
        if owner and _OWN_CLASS.fullmatch(use.subject):
            if use.kind != "write" and not copies:
                self.reads_own.add(owner)
            return True
        in_class_body = bool(around) and isinstance(around[0], Class)
        sibling = in_class_body and self._mark(f"{owner}.{use.subject}", owner)
        return sibling or self._mark(use.subject, owner) or use.kind == "register"

    def _mark(self, written: str, owner: str) -> bool:
        first, dot, rest = written.partition(".")
        name = owner + dot + rest if owner and first in ("self", "cls") else written
        if name in self._by_name:
            self.reasons.setdefault(name, READ_AT_RUN_TIME)
        elif _DOTTED.fullmatch(name) and self._is_imported(name):
            self.foreign.add(self.imports.resolve(name))
        else:
            return False
        return True

    def _is_imported(self, name: str) -> bool:
        return any(
            part in self.imports.names for part in accumulate(name.split("."), "{}.{}".format)
        )

    def _launch(self, subject: str, owner: str) -> bool:
        """Mark a function, or a class or module with all that it holds."""
        definition = self._by_name.get(subject)
        if not subject or isinstance(definition, Class):
            self.prefixes[subject].add("")
            self.reasons.setdefault(subject, READ_AT_RUN_TIME)
        if not subject:
            for definition in self.outline.classes:
                self._launch(definition.name, owner)
        elif self._mark(subject, owner) and not definition:
            self.foreign.add(f"{self.imports.resolve(subject)}.*")
        return True

    def _mark_candidates(self, places: list[list[Method | Class]], root: Node) -> None:
        """Mark what a variable may hold: a function that is passed around, or looked up by name."""
        for holder in {around[0] if around else None for around in places}:
            self._mark_looked_up(holder)
        for around in places:
            self._mark_readers(around)
        members = defaultdict(list)
        for method in self.outline.methods:
            if method.owner and method.kind != "property":
                members[f"self.{method.simple_name}"].append(method.name)
        keepers = {name.rpartition(".")[2] for name in self._by_name}
        for written in set(doc_uses.values(root, self.text, keepers)):
            for name in members.get(written, [written]):
                self._mark(name, "")

    def _mark_readers(self, around: list[Method | Class]) -> None:
        self.readers.update(d.name for d in around if isinstance(d, Method))
        if len(around) > 1 and around[-2].name.endswith((".__init__", ".__call__")):
            self.readers.add(around[-1].name)

    def _is_parameter(self, name: str, definition: Method | Class) -> bool:
        code = self.text.slice(definition.start, definition.end)
        first = re.search(r"\bdef \w+\(\s*(?:(?:self|cls),\s*)?(\w+)", code)
        return bool(first and first[1] == name)

    def _mark_looked_up(self, holder: Method | Class | None) -> None:
        owner = self._by_name.get(holder.name.rpartition(".")[0]) if holder else None
        text = self.text
        code = text.slice(holder.start, holder.end) if holder else text.data.decode()
        if isinstance(owner, Class):
            if owner.name not in self._in_class:
                self._in_class[owner.name] = {*_PREFIX.findall(text.slice(owner.start, owner.end))}
            prefixes: Iterable[str] = _PREFIX.findall(code) or self._in_class[owner.name]
            if "(self" in code or "(cls" in code:
                self.prefixes[owner.name].update(prefixes or [""] * bool(_ALL_MEMBERS.search(code)))
        if _ALL_GLOBALS.search(code):
            self.prefixes[""].update(_PREFIX.findall(code) or [""])
        elif not isinstance(owner, Class) and (prefixes := _PREFIX.findall(code)):
            for scope in ("", *(definition.name for definition in self.outline.classes)):
                self.prefixes[scope].update(prefixes)

"""What a parameter is for, as far as all its mentions in the body prove."""

import re
from collections.abc import Sequence

from docgen.comments.words import stems
from docgen.ensemble.english.phrases import Phrases
from docgen.ensemble.english.syntax import arguments_of, is_construction, unkeyed
from docgen.ensemble.english.tags.arguments import CONVERSIONS, FORMS, MEANINGS, PLUMBING
from docgen.ensemble.english.tags.mentions import Mention
from docgen.ensemble.english.wording import (
    a,
    is_flag,
    is_plural,
    listed,
    names_a_thing,
    spelled_out,
)
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Expr, Guard, Parameter, Statement, negated

_WRITES = re.compile(r"write(lines|line|[A-Z_]\w*)?|print(ln|f)?")
_READS = re.compile(r"read(lines|line|into|[A-Z_]\w*)?")
_TEXT_BUFFERS = ("StringBuilder", "StringBuffer", "Appendable")
_LOOKUPS = ("get", "getOrDefault", "containsKey", "contains")
_LOGS = re.compile(r"(?i)(self\.|this\.)?_?log(ger|ging)?\.(trace|debug|info|warn\w*|error)\(")
_MOST_LISTED = 3


class Roles:
    """Reads one parameter's mentions. Each method returns "" where they prove nothing."""

    def __init__(
        self, subject: Subject, parameter: Parameter, mentions: Sequence[Mention], phrases: Phrases
    ) -> None:
        """Take all the mentions of a parameter that keeps the caller's value."""
        self._subject, self._parameter, self._phrases = subject, parameter, phrases
        self._mentions = mentions
        self._uses = [m for m in mentions if not _is_null_test(m) and not _is_null_check(m)]
        self._null = phrases.conditions.null

    def meaning(self) -> str:
        """Describe it wholly, by what a library function takes it for."""
        found = {MEANINGS.get((_callee(m.holder), m.place), "") for m in self._uses}
        own = self._subject.language == "java" and any(
            m.holder.parts[:1] == (ABSENT,) for m in self._uses
        )
        return found.pop() if len(found) == 1 and not own else ""

    def purpose(self) -> str:
        """Return words to follow its name: "to write to", "to look up in the index"."""
        methods = [mention.method for mention in self._uses if mention.method]
        writes, reads = (any(map(kind.fullmatch, methods)) for kind in (_WRITES, _READS))
        if writes != reads and _is_a_channel(self._parameter):
            return "to write to" if writes else "to read from"
        if "append" in methods and self._parameter.type in _TEXT_BUFFERS:
            return "to append to"
        places = {self._as_a_key(mention) for mention in self._uses}
        return places.pop() if len(places) == 1 else ""

    def _as_a_key(self, mention: Mention) -> str:
        holder, held = mention.holder, self._phrases.held
        if holder.kind == "compare" and "in" in holder.value.split() and not mention.place:
            where = holder.parts[1].field and held(holder.parts[1])
            return where and f"to look up in {where}"
        if mention.place != 1 or not holder.parts[0].field or not (where := held(holder.parts[0])):
            return ""
        if holder.kind == "index" and mention.is_target and len(mention.holders) == 1:
            stored = mention.statement.expr if mention.statement.operator == "=" else ABSENT
        elif holder.value == "put" and len(holder.parts) == 3:
            stored = holder.parts[2]
        else:
            finds = holder.kind == "index" or (holder.kind == "call" and holder.value in _LOOKUPS)
            is_position = self._parameter.type == "int" or self._parameter.name in ("i", "index")
            if not finds or mention.is_target:
                return ""
            return (
                f"in {where}" if is_position and where != "the index" else f"to look up in {where}"
            )
        named = stored.kind == "name" and self._phrases.conditions.term(stored)
        return f"under which {named} is stored in {where}" if named else ""

    def remark(self) -> str:
        """Say the one thing that all its uses come to."""
        if not self._uses:
            return ""
        return (
            self._switch()
            or self._incidental()
            or self._parts_read()
            or self._entries_read()
            or self._converted()
            or self._kept_in()
            or self._each()
            or self._special_values()
        )

    def _switch(self) -> str:
        """Read a flag that decides one call, or one exception."""
        mention, *others = self._uses
        arm, outer = mention.statement, mention.outer
        if others or not is_flag(self._parameter) or arm.kind != "if" or len(arm.body) != 1:
            return ""
        holds = arm.expr.kind == "name"
        is_bare = holds or (arm.expr.kind == "not" and len(mention.holders) == 1)
        may_be_passed = any(
            e.conditions[:1] not in ((), (Guard("if", arm.expr),))
            for e in self._subject.facts.returns
        )
        if len(outer) != 1 or len(outer[0].body) != 1 or not is_bare or may_be_passed:
            return ""
        done = self._step(arm.body[0])
        value = str(holds) if self._subject.language == "python" else f"`{holds}`".lower()
        return (
            f"if {value}, {done}" if done and not stems(done) >= stems(self._parameter.name) else ""
        )

    def _step(self, statement: Statement) -> str:
        value = statement.expr
        if statement.kind == "evaluate" and _is_public(value) and not _LOGS.match(value.text):
            return f"`{value.value}` is called"
        said = self._phrases.constant(value) if statement.kind == "return" else ""
        return said and f"{said} is returned"

    def _incidental(self) -> str:
        if all(m.statement.kind == "raise" and _is_in_a_message(m) for m in self._uses):
            return "used only in the error message"
        logged = all(
            m.statement.kind == "evaluate" and _LOGS.match(m.statement.expr.text)
            for m in self._uses
        )
        return "used only for logging" if logged and self._subject.facts.statements > 2 else ""

    def _parts_read(self) -> str:
        names = list(dict.fromkeys(map(self._part, self._uses)))
        if not all(names) or len(names) > _MOST_LISTED:
            return ""
        if names[0][0] == "`":
            return (
                f"only its {listed(names)} {'attributes are' if names[1:] else 'attribute is'} used"
            )
        return (
            f"only its {listed(names)} {'are' if names[1:] or is_plural(names[0]) else 'is'} used"
        )

    def _entries_read(self) -> str:
        keys = []
        for mention in self._uses:
            holder = mention.holder
            reads = (holder.kind == "index" or mention.method == "get") and not mention.place
            key = (
                holder.parts[1] if reads and holder.parts[1:] and not mention.is_target else ABSENT
            )
            keys.append(self._phrases.constant(key) if key.kind == "string" else "")
        keys = list(dict.fromkeys(keys))
        if not all(keys) or len(keys) > _MOST_LISTED:
            return ""
        return f"only its {listed(keys)} {'entries are' if keys[1:] else 'entry is'} used"

    def _part(self, mention: Mention) -> str:
        holder = mention.holder
        if mention.is_target or mention.place:
            return ""
        if holder.kind == "attribute":
            return f"`{holder.value}`" if holder.value[0] != "_" else ""
        words = spelled_out(mention.method)
        is_getter = words[:1] == ("get",) and len(holder.parts) == 1 and names_a_thing(words[1:])
        return " ".join(words[1:]) if is_getter and self._subject.language == "java" else ""

    def _converted(self) -> str:
        found = {
            FORMS.get(m.method, "")
            if m.method
            else CONVERSIONS.get(_callee(m.call), "") * (len(m.call.parts) == 2)
            for m in self._uses
        }
        has_arguments = any(m.method == "strip" and m.holder.parts[1:] for m in self._uses)
        return found.pop() if len(found) == 1 and not has_arguments else ""

    def _kept_in(self) -> str:
        """Say which collection it goes into."""
        mention, *others = self._uses
        call = mention.call
        if others or call.kind != "call" or not mention.is_certain or not call.parts[0].field:
            return ""
        where, adds = self._phrases.held(call.parts[0]), len(call.parts) == 2
        done = {"add": "added", "append": "appended", "addAll": "all added"}.get(call.value)
        return f"{done} to {where}" if where and adds and done else ""

    def _each(self) -> str:
        mention, *others = self._uses
        loop = mention.statement
        if others or loop.kind != "for" or mention.holders or len(loop.body) != 1:
            return ""
        call = loop.body[0].expr
        if loop.body[0].kind != "evaluate" or not _is_public(call) or loop.target.kind != "name":
            return ""
        if call.parts[0].text == loop.target.text:
            return f"`{call.value}` is called on each"
        passed = any(unkeyed(part).text == loop.target.text for part in arguments_of(call))
        return f"each is passed to `{call.value}`" if passed else ""

    def _special_values(self) -> str:
        values: list[str] = []
        for mention in self._uses:
            test = mention.holder
            if test.value in ("==", "!=", "equals") and len(test.parts) == 2:
                other = test.parts[1 - mention.place]
                values += [self._phrases.constant(other)] * (other.kind == "string")
        values = list(dict.fromkeys(values))
        if not 1 < len(values) <= _MOST_LISTED + 1 or not all(v[:1] == "`" for v in values):
            return ""
        return f"such as {listed(values, 'or')}"

    def if_null(self) -> str:
        """Say what comes of None or null, where the first statement deals with it."""
        body = self._subject.facts.body
        arms = body[0].body if body and body[0].kind == "branches" else ()
        if not arms or arms[0].kind != "if" or not self._mentions:
            return ""
        test, steps = arms[0].expr, arms[0].body
        cases = test.parts if test.kind == "or" else (test,)
        if any(self._is_null(case) for case in cases) and [s.kind for s in steps] == ["return"]:
            if steps[0].expr is ABSENT:
                return "nothing is done"
            return self._step(steps[0])
        is_all = len(body) == len(arms) == 1 and not self._subject.facts.returns
        return "nothing is done" if is_all and self._is_null(negated(test)) else ""

    def _is_null(self, test: Expr) -> bool:
        operator = "!=" if test.kind == "not" else "=="
        test = test.parts[0] if test.kind == "not" else test
        sides = {part.text if part.kind == "name" else part.kind for part in test.parts}
        return test.value == operator and sides == {self._parameter.name, "null"}

    def destination(self) -> str:
        """Name the one call that gets it, as it is."""
        if len(self._uses) != 1 or (call := self._uses[0].call) is ABSENT:
            return ""
        mention, subject = self._uses[0], self._subject
        if call.text.startswith("super"):
            is_namesake = call.value in (subject.simple_name, "super")
            return "passed on to the base class" * is_namesake
        is_whole = call is mention.statement.expr and mention.statement.kind != "raise"
        if not is_whole or not _is_public(call) or call.value == subject.simple_name:
            return ""
        keyword = mention.holder.value if mention.holder.kind == "keyword" else ""
        renamed = f" as `{keyword}`" * (keyword not in ("", self._parameter.name))
        if is_construction(call):
            return renamed and f"passed to {a(f'new `{call.value}`')}{renamed}"
        is_main = renamed or subject.facts.statements == 1
        return f"passed to `{call.value}`{renamed}" if is_main else ""


def _callee(call: Expr) -> str:
    receiver = call.parts[0].text if call.kind == "call" else "?"
    return f"{receiver}.{call.value}".removeprefix(".")


def _is_public(call: Expr) -> bool:
    return call.kind in ("call", "new") and call.value[:1].isalpha() and call.value not in PLUMBING


def _is_null_test(mention: Mention) -> bool:
    return mention.holder.kind == "compare" and any(p.kind == "null" for p in mention.holder.parts)


def _is_null_check(mention: Mention) -> bool:
    is_whole = mention.statement.kind == "evaluate" and mention.call is mention.statement.expr
    return is_whole and mention.call.value.lower().endswith(("notnull", "nonnull"))


def _is_in_a_message(mention: Mention) -> bool:
    """Tell a value that is put into a string, and not handed to the exception."""
    return any(
        holder.kind == "string" or (holder.kind == "binary" and holder.parts[0].kind == "string")
        for holder in mention.holders
    )


def _is_a_channel(parameter: Parameter) -> bool:
    words = spelled_out(f"{parameter.name} {parameter.type}")
    kinds = ("stream", "writer", "reader", "file", "output", "input", "buffer", "out", "channel")
    return not set(kinds).isdisjoint(words)

"""Which statements a caller could notice, as opposed to logging, checks and local work."""

import re
from collections.abc import Iterator, Sequence

from docgen.ensemble.english.commands.nouns import Nouns
from docgen.ensemble.english.commands.output import is_logging
from docgen.ensemble.english.lexicon import VERBS, VERBS_OR_NOUNS
from docgen.ensemble.english.syntax import is_construction, presence, statements_in
from docgen.ensemble.english.wording import spelled_out
from docgen.source.facts import ABSENT, Expr, Statement

_CHECKS = re.compile(
    r"_*(?:check|assert|require|validate|verify|raise_if|throwIf)|notNull$|notEmpty$|isTrue$"
    r"|_*ensure_?(?:[Oo]pen|[Nn]ot|[Vv]alid)"
)
_TESTING = re.compile(r"_*(?:test|check|assert|require|validate|verify|ensure|expect)")
_DEBUGS = re.compile(r"(?i)debug|trac(?:e|ing)\b")
_LOGGING = re.compile(r"_*(?:log|debug|trace|info|warn(?:ing)?|error|dump)(?![a-z])")
_LOCKS = ("lock", "unlock", "acquire", "release")
_FILLS = re.compile(r"set|add|append|put|extend|update|insert|push|sort|reverse|with|remove|pop")
# A call whose name starts with one of these verbs is made for its result.
_READS = """
    build calculate cast clone compile compute convert copy count create decode encode escape
    extract filter find format generate get group hash index join list look make map match
    normalize open parse peek quote replace resolve round search set slice sort split strip sum
    trim zip
""".split()


def holds(body: Sequence[Statement], *kinds: str) -> bool:
    """Tell whether there is a statement of one of some kinds, at any depth."""
    return any(statement.kind in kinds for statement in statements_in(body))


def acts(expr: Expr) -> bool:
    """Tell an expression that may do more than work out a value."""
    for part in expr.walk():
        verb = "".join(spelled_out(part.value)[:1]) if part.kind == "call" else ""
        if (verb in VERBS or verb in VERBS_OR_NOUNS) and verb not in _READS:
            return not _CHECKS.match(part.value) or acts(part._replace(kind="other"))
        if part.kind == "other" and part.value in ("assignment_expression", "update_expression"):
            return True
    return False


def made_on_demand(statement: Statement) -> Expr | None:
    """Return the `x` of `if x is None: x = []`."""
    if statement.kind != "branches" or len(statement.body) != 1:
        return None
    arm = statement.body[0]
    tested, present = presence(arm.expr)
    if present or not tested or [inner.target for inner in arm.body[:1]] != [tested]:
        return None
    made = arm.body[0].expr
    is_new = made.value.startswith("create") or any(
        part.kind == "collection" or is_construction(part) for part in made.walk()
    )
    return tested if is_new and tested.field else None


class Effects:
    """Sorts the statements of one method."""

    def __init__(self, nouns: Nouns) -> None:
        """Note whether checking or logging is the method's own work."""
        self._nouns = nouns
        self._tests = bool(_TESTING.match(nouns.subject.simple_name))
        self._logs = bool(_LOGGING.match(nouns.subject.simple_name))
        self._quiet: dict[int, bool] = {}

    def significant(self, body: Sequence[Statement]) -> list[Statement]:
        """Leave out what is incidental, and a last bare return."""
        kept = [s for s in _without_failures(body) if not self._is_quiet(s)]
        kept = kept[:-1] if kept and _is_plain_return(kept[-1]) else kept
        return [s for s in kept if s is kept[-1] or not made_on_demand(s)]

    def arms(self, statement: Statement) -> list[Statement]:
        """Return the arms of an `if`, but for an `else` that does nothing."""
        if statement.kind != "branches" or any(arm.kind != "if" for arm in statement.body):
            return []
        *others, last = statement.body or (statement,)
        idle = last.expr is ABSENT and self.idles(last.body) and not holds([last], "return")
        return others if idle else list(statement.body)

    def idles(self, body: Sequence[Statement]) -> bool:
        """Tell statements that neither act nor raise."""
        return not self.significant(body) and not holds(body, "raise")

    def only_leaves(self, body: Sequence[Statement], kind: str) -> bool:
        """Tell statements that do nothing but return, or continue."""
        kept = [statement for statement in body if not self._is_quiet(statement)]
        leaves = len(kept) == 1 and kept[0].kind == kind and not holds(body, "raise")
        return leaves and (kind != "return" or _is_plain_return(kept[0]))

    def _is_quiet(self, statement: Statement) -> bool:
        if id(statement) not in self._quiet:
            self._quiet[id(statement)] = self._has_no_effect(statement)
        return self._quiet[id(statement)]

    def _has_no_effect(self, statement: Statement) -> bool:
        expr, target = statement.expr, statement.target
        if statement.kind == "assign":
            names = target.parts if target.kind == "collection" else (target,)
            local = all(n.kind == "name" and n.text not in self._nouns.globals for n in names)
            return (local or self._is_fresh(target)) and not acts(expr)
        if statement.kind == "evaluate":
            return expr.kind == "call" and self._is_incidental(expr)
        if statement.kind in ("return", "break", "continue", "raise", "assert"):
            return statement.kind == "assert" and not self._tests
        inner = statement.body
        if statement.kind in ("if", "case", "catch") and inner and inner[-1].kind == "raise":
            return not holds(inner, "return")  # a failure is not what the method is for
        if (
            statement.kind == "if"
            and _DEBUGS.search(expr.text)
            and not self._logs
            and expr.kind != "not"
        ):
            return all(s.expr.value.startswith("print") or self._is_quiet(s) for s in inner)
        if statement.kind in ("for", "while") and any(
            is_logging(s.expr) for s in statements_in(inner)
        ):
            return False  # a report, and not a remark
        return not acts(expr) and all(map(self._is_quiet, inner))

    def _is_incidental(self, call: Expr) -> bool:
        if call.value in _LOCKS and re.search("(?i)lock|mutex", call.parts[0].text):
            return len(self._nouns.subject.facts.body) > 1
        fills = _FILLS.match(call.value) and self._is_fresh(call)
        checks = _CHECKS.match(call.value) and not self._tests
        return bool((is_logging(call) and not self._logs) or fills or checks)

    def _is_fresh(self, expr: Expr) -> bool:
        """Tell a part of a local collection or object that the method made itself."""
        holder = expr.parts[0] if expr.kind in ("call", "attribute", "index") else ABSENT
        while holder.kind == "call" and holder.value == "append":
            holder = holder.parts[0]
        if holder.kind != "name" or not self._nouns.is_local(holder.text):
            return False
        made = self._nouns.resolved(holder)
        return made.kind in ("collection", "comprehension") or is_construction(made)


def _without_failures(body: Sequence[Statement]) -> Iterator[Statement]:
    """Put the first arm in the place of an `if` whose `else` only raises."""
    for statement in body:
        arms = statement.body if statement.kind == "branches" else ()
        fails = (
            len(arms) == 2
            and arms[1].expr is ABSENT
            and [s.kind for s in arms[1].body] == ["raise"]
        )
        yield from (
            arms[0].body
            if fails and arms[0].kind == "if" and not acts(arms[0].expr)
            else (statement,)
        )


def _is_plain_return(statement: Statement) -> bool:
    expr = statement.expr
    return statement.kind == "return" and (
        expr is ABSENT or expr.kind == "null" or (expr.kind, expr.value) == ("name", "self")
    )

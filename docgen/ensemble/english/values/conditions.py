"""Conditions on followed values, and on the items of a loop."""

import re
from collections.abc import Callable, Sequence

from docgen.ensemble.english.conditions.clauses import Clauses
from docgen.ensemble.english.mood import base_form
from docgen.ensemble.english.phrases import is_telling
from docgen.ensemble.english.predicates import asked, says
from docgen.ensemble.english.syntax import ANY_EXCEPTION
from docgen.ensemble.english.values.following import label
from docgen.ensemble.english.wording import a, is_plural, listed, spelled_out
from docgen.ensemble.records import Subject
from docgen.source.facts import ABSENT, Expr

# Stands for a loop's item in a phrase, until the phrase is put in its place.
ITEM = "\N{REPLACEMENT CHARACTER}"

# What reads as code: a call or a path that is said to be true, a call's arguments, a private name.
_CODE = re.compile(
    r"…|(?<!` is )(truthy|falsy)|\.\w+` is (truthy|falsy)|[)\]]` is (true|false)"
    r"|`[^`]*\w\([^)][^`]*`|`_\w*[a-z]|\bthe [a-z]{1,2}\b"
)
_LONGEST_QUOTE = 24
_FLAG = re.compile(
    r"(?:\b|_)(?:is|has|can|should|use|needs?|success|ok|found|valid|bool|any|all)(?![a-z])|ed\b"
    r"|\bshow"
)
_FAILURES = {
    "ImportError": "an import fails",
    "ModuleNotFoundError": "an import fails",
    "IOException": "an I/O error occurs",
    "InterruptedException": "the thread is interrupted",
    "FileNotFoundError": "the file does not exist",
    **dict.fromkeys(sorted(ANY_EXCEPTION), "an error occurs"),
}
_PLURAL_VERBS = {"is": "are", "has": "have", "does": "do", "can": "can", "cannot": "cannot"}


class Tests(Clauses):
    """Puts followed conditions into words. Each method returns "" where it cannot."""

    def __init__(
        self, subject: Subject, noun: Callable[[Expr], str], item: Callable[[Expr, Expr], str]
    ) -> None:
        """Take the functions that name a value, and an item of a collection."""
        super().__init__(subject)
        self._noun, self._item = noun, item

    def term(self, expr: Expr) -> str:
        """Name a value in words, and quote only a name or a literal."""
        is_path = expr.kind == "attribute" and expr.text[:1].isupper()
        if expr.kind == "name" and expr.value != "self" and expr.text not in self._parameters:
            return f"`{expr.text}`" if expr.text[0].isalpha() else ""
        if expr.kind == "other" and expr.value != "class_literal" and not expr.parts:
            return self._noun(expr)
        if expr.field or is_path or not expr.parts or expr.value == "class_literal":
            return super().term(expr)
        said = self._noun(expr)
        if (
            not said
            and not label(expr)
            and len(expr.text) <= _LONGEST_QUOTE
            and "…" not in expr.text
        ):
            return super().term(expr)
        return "" if re.search(",| that |a new ", said) else said

    def clause(self, expr: Expr, *, holds: bool = True) -> str:
        """Say that a condition holds, or that it does not."""
        if expr.kind == "caught":
            return _failure(expr) if holds else ""
        if expr.kind == "call" and expr.value == "bool" and len(expr.parts) == 2:
            return self.clause(expr.parts[1], holds=holds)
        if expr.kind == "call" and expr.value in ("any", "all") and len(expr.parts) == 2:
            return self._quantified(expr.value, expr.parts[1], holds)
        matcher = expr.parts[0] if expr.value in ("matches", "find") and expr.parts else ABSENT
        if matcher.value == "matcher" and len(matcher.parts) == 2:
            pattern, text = map(self.term, matcher.parts)
            verb, rest = ("match", "") if expr.value == "matches" else ("contain", "a match of ")
            return pattern and says(text, verb, rest + pattern, holds=holds)
        if expr.kind == "compare" and (said := self._library_test(expr, holds)):
            return said
        said = self._presence(expr, holds) or super().clause(expr, holds=holds)
        said = said or self._asks_of_argument(expr, holds)
        if expr.kind != "attribute" and re.search(r"^the [\w ]+ is (true|false)$", said):
            return ""  # of a local, whose name is no noun
        return "" if _CODE.search(said) else said

    def _library_test(self, expr: Expr, holds: bool) -> str:
        """Read `a.compareTo(b) < 0`, and `find_spec("x") is not None`."""
        left, right = expr.parts[0], expr.parts[-1]
        if left.kind != "call" or len(left.parts) != 2:
            return ""
        if left.value == "compareTo" and right.text == "0" and left.parts[0] is not ABSENT:
            is_order = expr.value in ("<", "<=", ">", ">=")
            order = Expr("compare", "…", expr.value, left.parts)
            return self.clause(order, holds=holds) if is_order else ""
        module = left.parts[1]
        if left.value == "find_spec" and right.kind == "null" and module.kind == "string":
            verb = "is" if holds == (expr.value == "!=") else "is not"
            is_plain = re.fullmatch(r"[\w.]+", module.value) and not module.parts
            return f"the `{module.value}` module {verb} installed" if is_plain else ""
        return ""

    def _asks_of_argument(self, expr: Expr, holds: bool) -> str:
        """Read `isValid(name)`, called on the instance, as being about the name."""
        asks = expr.kind == "call" and len(expr.parts) == 2 and re.match("_?is[A-Z_]", expr.value)
        if (
            not asks
            or not self._is_own(expr.parts[0])
            or expr.parts[1].kind not in ("name", "item")
        ):
            return ""
        return asked(expr.value, self.term(expr.parts[1]), holds=holds)

    def all(self, tests: Sequence[Expr], kind: str = "and") -> str:
        """Say that all of some conditions hold, or with "or" that one does."""
        parts = tuple(p for test in tests for p in (test.parts if test.kind == kind else [test]))
        whole = Expr(kind, "…", "", parts) if parts[1:] else parts[0] if parts else None
        return self.clause(whole) if whole else ""

    def _presence(self, expr: Expr, holds: bool) -> str:
        """Say "there is no parent" of a value that is not the caller's own."""
        if expr.kind == "compare" and expr.value in ("==", "!=") and expr.parts[1].kind == "null":
            expr, holds = expr.parts[0], holds == (expr.value == "!=")
        elif not self._python or not label(expr) or _FLAG.search(f"{expr.text} {expr.value}"):
            return ""
        is_entry = expr.kind == "call" and expr.value == "get"
        named = expr.field or (label(expr) if self._noun(expr) else "")
        words = spelled_out(named)
        shared = any(spelled_out(p.name) == words for p in self._facts.parameters)
        if (
            shared
            or not is_telling(words)
            or words[-1] in ("value", "data")
            or not "".join(words).isalpha()
        ):
            return ""
        if (is_entry and self.term(expr)) or any(p.kind == "item" for p in expr.walk()):
            return ""
        noun = " ".join(words)
        if is_plural(noun):
            return f"there are {'no ' * (not holds)}{noun}"
        return f"there is {a(noun) if holds else f'no {noun}'}"

    def _quantified(self, quantifier: str, values: Expr, holds: bool) -> str:
        if values.kind != "comprehension":
            return ""
        test, source, *filters = values.parts
        one = self._item(source, test)
        if quantifier == "any":
            said, subject = self.all([*filters, test]), f"{'any' if holds else 'no'} {one}"
            if not holds and re.search(r" (not|no) ", said):  # say it without two negations
                said, subject = "" if filters else self.clause(test, holds=False), f"every {one}"
        else:
            said = "" if filters else self.clause(test, holds=holds)
            subject = f"{'every' if holds else 'some'} {one}"
        if not one or ITEM not in said or re.search(rf"(?:and|or|,) (?!{ITEM})\S+.* is ", said):
            return ""
        said = re.sub(rf" (and|or) {ITEM} ", r" \1 ", said)
        return said.replace(ITEM, subject) if said.count(ITEM) == 1 else ""


def relative(clause: str, *, plural: bool = False) -> str:
    """Turn a clause about `ITEM` into one that follows a noun: "that is open", "whose key is 0"."""
    if owned := re.fullmatch(rf"the ([\w ]+) of {ITEM} (.*)", clause):
        return "" if ITEM in owned[2] or " is " in owned[2] else f"whose {owned[1]} {owned[2]}"
    parts = re.split(rf"(?:^|(, | and | or )){ITEM} ", clause)[2:]
    if not clause.startswith(ITEM) or ITEM in "".join(parts):
        return ""
    for index, part in list(enumerate(parts))[::2]:
        verb, _, rest = part.partition(" ")
        if re.search(r" (is|are|has) ", rest):  # it goes on about something else
            return ""
        if plural:
            parts[index] = (
                f"{_PLURAL_VERBS.get(verb) or base_form(verb) or verb[:-1]} {rest}".strip()
            )
            if re.match(r"(not )?an? ", rest) and verb == "is":
                parts[index] = re.sub(r"\ban? (`.*`)$", r"instances of \1", parts[index])
                if "instances" not in parts[index]:
                    return ""
    return "that " + "".join(parts)


def _failure(caught: Expr) -> str:
    names = [name.text if name.value == "Error" else name.value for name in caught.parts]
    if not names or names[2:] or not all(re.search(r"[A-Z][a-z]", name) for name in names):
        return ""
    worded = {_FAILURES.get(name, "") for name in names}
    if "an error occurs" in worded:
        return "an error occurs"
    if len(worded) == 1 and "" not in worded:
        return worded.pop()
    return f"{a(listed([f'`{name}`' for name in names], 'or'))} occurs"

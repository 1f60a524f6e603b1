"""A test in the code, as a clause that a caller can understand."""

import re
from collections.abc import Sequence
from functools import cached_property

from docgen.ensemble.english.conditions.origins import KNOWN, Origins
from docgen.ensemble.english.conditions.terms import Terms, measured
from docgen.ensemble.english.lexicon import AUXILIARIES
from docgen.ensemble.english.predicates import asked, joined, says
from docgen.ensemble.english.syntax import CLASS_NAME, LITERALS, NULLABLE_TYPE
from docgen.ensemble.english.wording import (
    a,
    is_flag,
    is_noun_phrase,
    is_plural,
    is_quality,
    listed,
    spelled_out,
    this,
)
from docgen.source.facts import ABSENT, Expr, Parameter

_OPPOSITE = {"==": "!=", "<": ">=", ">": "<=", "in": "not in"}
_OPPOSITE |= {second: first for first, second in _OPPOSITE.items()}
_MIRROR = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}
_RELATION = {
    "==": "", "!=": "not ", "<": "less than ", ">": "greater than ",
    "<=": "at most ", ">=": "at least ", "in": "in ", "not in": "not in ",
}  # fmt: skip
_SIGN = {
    "< 0": "negative", "> 0": "positive", "<= 0": "not positive", ">= 0": "not negative",
    "<= -1": "negative", "> -1": "not negative",
}  # fmt: skip
# Whether a size that compares so is that of something empty.
_EMPTY = {"== 0": True, "<= 0": True, "< 1": True, "!= 0": False, "> 0": False, ">= 1": False}
# Whether a position that compares so is that of something found.
_FOUND = {"!= -1": True, "> -1": True, ">= 0": True, "== -1": False, "<= -1": False, "< 0": False}
_ACTIONS = {
    "startswith": "start with {}", "endswith": "end with {}", "contains": "contain {}",
    "containskey": "contain {}", "equals": "equal {}", "matches": "match {}", "exists": "exist",
    "equalsignorecase": "equal {} in any case", "containsall": "contain all of {}",
    "issubclass": "be a subclass of {}", "callable": "be callable", "isdir": "be a directory",
    "isfile": "be a file", "isabs": "be absolute", "isinstance": "be an instance of {}",
    "isclass": "be a class", "isfunction": "be a function", "iscoroutine": "be a coroutine",
    "isnan": "be NaN", "isbefore": "be before {}", "isafter": "be after {}",
    "isnull": "be {null}", "isnullorempty": "be {null} or empty",
}  # fmt: skip
_SIZED = re.compile(
    r"(?i)(optional\[)?(\w+\.)*(str|bytes|list|dict|(frozen)?set|tuple|(mutable)?(sequence|mapping)"
    r"|collection)(\[[^|]*\])?\]?( \| None)?"
)
_HOLDERS = ("queue", "buffer", "stack", "heap", "list", "dictionary", "map", "set")
_JUDGES_ITS_ARGUMENT = re.compile(r"(?i)_?is_?(not_?)?(empty|blank|valid|supported|nullOrEmpty)")
_MOST_CHOICES = 4


class Clauses(Terms):
    """Puts one method's tests into words. Each method returns "" where it cannot."""

    def clause(self, expr: Expr, *, holds: bool = True) -> str:
        """Say that a condition holds, or that it does not."""
        if expr.kind == "not":
            return self.clause(expr.parts[0], holds=not holds)
        if expr.kind in ("and", "or"):
            conjunction = "and" if (expr.kind == "and") == holds else "or"
            return self._range(expr, holds) or self._all(expr.parts, conjunction, holds)
        if said := self._simple(expr, holds):
            return said
        resolved = self._origins.resolved(expr)
        return self._simple(resolved, holds) if resolved != expr else ""

    @cached_property
    def _origins(self) -> Origins:
        return Origins(self._subject)

    def _all(self, parts: Sequence[Expr], conjunction: str, holds: bool) -> str:
        return joined([self.clause(part, holds=holds) for part in parts], conjunction, self.null)

    def _range(self, expr: Expr, holds: bool) -> str:
        """Read `0 <= x and x <= 9`."""
        if expr.kind != "and" or len(expr.parts) != 2:
            return ""
        first, second = (
            {"<=": part.parts, ">=": part.parts[::-1]}.get(part.value, ()) for part in expr.parts
        )
        if not first or not second or first[1] != second[0]:
            return ""
        low, value, high = map(self._operand, (*first, second[1]))
        return low and high and says(value, "be", f"between {low} and {high}", holds=holds)

    def _simple(self, expr: Expr, holds: bool) -> str:
        if expr.kind == "compare":
            return self._comparison(expr, holds)
        if expr.kind == "call":
            return self._call(expr, holds)
        if expr.kind == "attribute":
            holder = self._operand(expr.parts[0])
            if state := asked(expr.value, holder, holds=holds):
                return state
        if expr.kind not in ("name", "attribute", KNOWN) or expr.value == "self":
            return ""
        name = self._operand(expr)
        return self._truth_of(expr, name, holds) if name not in ("", "it") else ""

    def _truth_of(self, expr: Expr, name: str, holds: bool) -> str:
        """Say that a bare value is true, in the words that fit its kind."""
        words = spelled_out(expr.value)
        parameter = None if expr.kind == "attribute" else self._parameters.get(expr.text)
        if parameter and self._python and (said := self._filled(parameter, name, holds)):
            return said
        asks = words and (words[0] in AUXILIARIES or is_quality(words[-1]) or words == ("ok",))
        if not self._python or asks or (parameter and is_flag(parameter)):
            if name.startswith("the ") and expr.field:
                return says(name + " flag" * (words[-1] != "flag"), "be", "set", holds=holds)
            return f"{name} is {'true' if holds else 'false'}"
        if expr.field and words and words[-1] in _HOLDERS and words[0] not in ("in", "use"):
            return says(name, "be", "empty", holds=not holds)
        if expr.field and words and is_plural(words[-1]) and is_noun_phrase(words):
            return f"there are {'no ' * (not holds)}{' '.join(words)}"
        if expr.field:
            return says(name, "be", "set", holds=holds)
        return says(name, "be", "truthy" if holds else "falsy")

    def _filled(self, parameter: Parameter, name: str, holds: bool) -> str:
        """Say that a Python parameter is true, where its type shows what that means."""
        default = parameter.default or ABSENT
        nullable = default.kind == "null" or NULLABLE_TYPE.search(parameter.type)
        sized = not parameter.type and default.kind in ("string", "collection")
        if sized or parameter.kind in ("variadic", "keywords") or _SIZED.fullmatch(parameter.type):
            return f"{name} is {'not ' if holds else 'None or ' * bool(nullable)}empty"
        if parameter.type in ("int", "float") and not nullable:
            return says(name, "be", "0", holds=not holds)
        return says(name, "be", "given", holds=holds) if default.kind == "null" else ""

    def _comparison(self, expr: Expr, holds: bool) -> str:
        left, right = expr.parts
        if expr.value == "instanceof":
            return self._instance(left, right, holds)
        operator = expr.value if holds else _OPPOSITE[expr.value]
        if operator in _MIRROR and _is_fixed(left) and right.kind not in LITERALS:
            left, right, operator = right, left, _MIRROR[operator]
        if right.kind in ("null", "number") and (said := self._idiom(left, operator, right)):
            return said
        choices = [self.term(item) for item in right.parts if right.kind == "collection"]
        if "in" in operator and right.value != "dict" and 0 < len(choices) <= _MOST_CHOICES:
            one_of = all(choices) and listed(choices, "or")
            return says(self._operand(left), "be", one_of, holds=operator == "in") if one_of else ""
        if not (other := self._operand(right)):
            return ""
        if "in" in operator and left.kind in LITERALS:
            item = self.term(left)
            return item and says(other, "contain", item, holds=operator == "in")
        return says(self._operand(left), "be", _RELATION[operator] + other)

    def _instance(self, value: Expr, kind: Expr, holds: bool) -> str:
        kinds = kind.parts if kind.kind == "collection" else (kind,)
        if any(k.kind == "call" or k.field or k.text in self._parameters for k in kinds):
            other = self._operand(kind)
            return other and says(
                self._operand(value), "be", f"an instance of {other}", holds=holds
            )
        names = [f"`{k.text}`" for k in kinds if k.text]
        if not names or len(names) < len(kinds):
            return ""
        return says(self._operand(value), "be", a(listed(names, "or")), holds=holds)

    def _idiom(self, left: Expr, operator: str, right: Expr) -> str:
        """Read a comparison with null or a number that stands for something else."""
        against, name = f"{operator} {right.value}", self._operand(left)
        both = [self._operand(part) for part in left.parts]
        is_pair = len(both) == 2 and all(both)
        if right.kind == "null":
            if name == "it":
                return "there is none" if operator == "==" else "there is one"
            if (
                is_pair
                and left.kind == "call"
                and left.value == "get"
                and not _is_fixed(left.parts[0])
            ):
                amount = "no" if operator == "==" else "an"
                return says(both[0], "have", f"{amount} entry for {both[1]}")
            return self._matches(left, operator == "!=")
        if against in _EMPTY and (sized := measured(left)):
            return says(self._operand(sized), "be", "empty", holds=_EMPTY[against])
        if against in _FOUND and is_pair and left.value in ("indexOf", "lastIndexOf"):
            return says(both[0], "contain", both[1], holds=_FOUND[against])
        if against in ("== 0", "!= 0") and is_pair and left.kind == "binary":
            if left.value == "&" and _is_fixed(left.parts[1]):
                return says(both[0], "have", f"{both[1]} set", holds=operator == "!=")
            if left.value == "%":
                what = "even" if both[1] == "2" else f"a multiple of {both[1]}"
                return says(both[0], "be", what, holds=operator == "==")
        return says(name, "be", _SIGN[against]) if against in _SIGN else ""

    def _matches(self, call: Expr, holds: bool) -> str:
        """Read `re.match(pattern, text)` or `pattern.match(text)`."""
        if not self._python or call.kind != "call" or call.value not in ("match", "fullmatch"):
            return ""
        parts = call.parts[call.parts[0].text == "re" :]
        if len(parts) != 2 or not (pattern := self._operand(parts[0])):
            return ""
        return says(self._operand(parts[1]), "match", pattern, holds=holds)

    def _call(self, expr: Expr, holds: bool) -> str:
        if said := self._matches(expr, holds):
            return said
        receiver, *arguments = expr.parts
        if self._is_own(receiver):
            about = [this(self._subject), *map(self._operand, arguments)]
            if len(about) == 2 and _JUDGES_ITS_ARGUMENT.fullmatch(expr.value):
                del about[0]
        else:
            is_library = receiver.text in ("os.path", "inspect") or CLASS_NAME.fullmatch(
                receiver.text
            )
            parts = arguments if receiver is ABSENT or is_library else [receiver, *arguments]
            if expr.value.startswith("equals") and len(parts) == 2 and _is_fixed(parts[0]):
                parts = parts[::-1]
            about = [self._operand(part) for part in parts]
        if about and all(about) and (said := self._named_test(expr, about, holds)):
            return said
        if expr.value == "hasattr" and expr.parts[-1].value.startswith("_"):
            return ""  # a private attribute means nothing to a caller
        words, quoted = spelled_out(expr.value), self.term(expr)
        if not words or not about or not quoted or self._is_own(receiver):
            return ""
        loose = self._python and words[0] not in AUXILIARIES
        return f"{quoted} is {(('falsy', 'truthy') if loose else ('false', 'true'))[holds]}"

    def _named_test(self, call: Expr, about: list[str], holds: bool) -> str:
        if call.value == "hasattr" and len(about) == 2 and call.parts[-1].kind == "string":
            name = call.parts[-1].value
            if not re.fullmatch(r"[A-Za-z]\w*|__\w+__", name):
                return ""
            attribute = f"`{name}` attribute"
            return says(about[0], "have", a(attribute) if holds else f"no {attribute}")
        form = _ACTIONS.get(call.value.replace("_", "").lower(), "")
        if form and len(about) == 1 + form.count("{}") and call.parts[0].text != "Pattern":
            verb, _, rest = form.partition(" ")
            if call.value == "isInstance":
                about = about[::-1]
            return says(about[0], verb, rest.format(*about[1:], null=self.null), holds=holds)
        if len(about) == 1 and spelled_out(call.value)[:1] in (("is",), ("has",), ("can",)):
            return asked(call.value, about[0], holds=holds)
        is_its_own = len(call.parts) == 1 and len(spelled_out(call.value)) == 1
        return asked(call.value, about[0], holds=holds) if is_its_own else ""


def _is_fixed(expr: Expr) -> bool:
    """Tell a literal or a named constant."""
    return expr.kind in LITERALS or (expr.kind in ("name", "attribute") and expr.value.isupper())

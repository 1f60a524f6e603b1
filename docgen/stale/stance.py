"""Which states of a test a clause speaks of: "is not done" takes the "no" side of `task.done`."""

import re

from docgen.comments.claims.quantities import quantities
from docgen.comments.words import stem, stems
from docgen.patterns import late
from docgen.source.facts import Expr
from docgen.source.variables import amount
from docgen.stale.logic import EQUAL, GREATER, LESS, NO, ORDERS, TRUTHS, YES, Test, mirrored

_NEGATION = late(
    r"\b(?:not|no|never|non|none of|neither|without|unless|except|cannot|lacks?)\b|n't\b"
)
_MORE = "more|greater|larger|longer|bigger|higher|later|newer|older|heavier"
_LESS = "less|fewer|smaller|shorter|lower|earlier|younger|lighter|cheaper"
_ORDER_PHRASES = {
    "=>": rf"""\b(?:at\ least | or\ (?:{_MORE}|above|over|after)\b(?!\ than) | reach(?:es|ed)?\b
        | (?:{_MORE})(?:\ than)?\ or\ equal | (?:at|on|equal\ to)\ or\ (?:above|after|greater)
        | enough\b | zero\ or\ positive | positive\ or\ zero) | >=""",
    "<=": rf"""\b(?:at\ most | or\ (?:{_LESS}|below|under|before)\b(?!\ than) | up\ to | fits?\b
        | (?:{_LESS})(?:\ than)?\ or\ equal | (?:at|on|equal\ to)\ or\ (?:below|before|less)
        | zero\ or\ negative | negative\ or\ zero) | <=""",
    ">": rf"""\b(?:(?:{_MORE})\ (?:\w+\ )?than | above | over | exceed\w* | beyond | after | past
        | passed | expired | overdue
        | positive | too\ (?:long|large|many|big|high))\b | \ >\ """,
    "<": rf"""\b(?:(?:{_LESS})\ (?:\w+\ )?than | below | under | before | negative
        | too\ (?:short|small|few|low))\b | \ <\ """,
    "<>": r"\b(?:differ\w*|other\ than|mismatch\w*)\b | !=",
    "=": r"\b(?:equals?|same|match\w*|exactly|identical)\b | ==",
}
_HAS_NOTHING = r"\b(?:has|have|contains?|holds?|there (?:is|are)) (?:no \w+|nothing|none)\b"
_CAPACITY = r"(?i)capacity|limit|max"
_ABSENT = "missing absent unknown"
# For each kind of test: the words for its "yes", and the words for its "no".
_WORDS = {
    "null": (f"null none unset omitted {_ABSENT}", "present given set found exists provided"),
    "filled": ("any", "empty blank"),
    "flag": ("", "empty blank"),
    "member": ("contains present known exists found already member has in", _ABSENT),
    "even": ("even", "odd"),
}
# Words of one meaning, and their opposites.
_SENSES = [
    tuple({stem(word) for word in side.split()} for side in sense.split("/"))
    for sense in (
        "done finished completed complete / pending outstanding",
        "enabled active / disabled",
        "open / closed",
        "visible shown / hidden",
        "exists present / missing absent",
        "empty blank / filled",
        "success succeeded passed / failed failure",
        "available free / busy taken",
        "required / optional",
        "expired / fresh",
        "online / offline",
        "public / private",
        "allowed permitted / forbidden denied",
    )
]


def stance(clause: str, test: Test) -> list[frozenset[str]]:
    """Return the sets of states that a clause can be read to name: one, unless it is ambiguous."""
    clause = clause.replace("`", "")
    if test.kind == "order":
        return _on_order(clause, *test.sides)
    lowered = clause.lower()
    if test.kind == "filled":
        lowered = re.sub(_HAS_NOTHING, "is empty", lowered)
    tokens = list(re.finditer(r"\w+", lowered))
    yes, no = ({stem(word) for word in words.split()} for words in _WORDS[test.kind])
    named = stems(_head(test.sides[0]))
    senses = [(yes - named, no - named), _widened(named) if test.kind != "even" else (set(), set())]
    if test.kind == "null":
        senses[1] = senses[1][::-1]  # "without a key" is the case in which `key` is null
    for agreeing, opposed in senses[: 1 if test.kind == "member" else 2]:
        for token in tokens:
            if (side := _side(token[0], agreeing, opposed)) is not None:
                denied = re.match(
                    r" (?:is |are )?(?:set to )?(?:false|not (?:set|given))", lowered[token.end() :]
                )
                side ^= bool(denied) ^ _is_negated(lowered[: token.start()])
                return [frozenset(YES if side else NO)]
    return []


def _head(expr: Expr) -> str:
    """Return the name that says most about a value: `done` in `task.done` or `task["done"]`."""
    if expr.kind == "index" or (expr.kind == "call" and expr.value == "get" and expr.parts[1:]):
        return expr.parts[1].value
    if expr.kind == "compare":
        return expr.parts[1].text
    return re.sub(r"^(?:get|can|should)(?![a-z])", "", expr.value)


def _widened(named: set[str]) -> tuple[set[str], set[str]]:
    agreeing, opposed = set(named), set()
    for first, second in _SENSES:
        for same, other in ((first, second), (second, first)):
            if named & same:
                agreeing |= same
                opposed |= other
    return agreeing, opposed


def _side(word: str, agreeing: set[str], opposed: set[str]) -> bool | None:
    bare = stem(re.sub(r"^(?:un|non|in|dis|im)(?=\w{3})", "", word))
    for form, same in ((stem(word), True), (bare, False)):
        if form in agreeing or form in opposed:
            return (form in agreeing) == same
    return True if "_" in word and stems(word) and stems(word) <= agreeing else None


def _is_negated(before: str) -> bool:
    """Tell whether the words before a phrase deny it. A denial ends at "and" or a comma."""
    nearest = re.split(r"\band\b|\bbut\b|[,;]", before)[-1]
    return len(_NEGATION.findall(nearest)) % 2 == 1


def _on_order(clause: str, left: Expr, right: Expr) -> list[frozenset[str]]:
    lowered, bound = clause.lower(), amount(right)
    numbers = quantities(clause)
    if bound and numbers and not any(number.equals(bound) for number in numbers):
        return []
    limits = [bool(re.search(_CAPACITY, side.text)) for side in (left, right)]
    if limits[0] != limits[1] and (full := re.search(r"\bis (?:not )?(?=full\b)", lowered)):
        reached = frozenset((EQUAL, GREATER if limits[1] else LESS))
        return [ORDERS - reached if _is_negated(lowered[: full.end()]) else reached]
    for signs, pattern in _ORDER_PHRASES.items():
        if found := re.search(pattern, lowered, re.VERBOSE):
            if found[0] in ("positive", "negative") and bound != 0:
                return []
            before, after = lowered[: found.start()], lowered[found.end() :]
            states = ORDERS.difference(signs) if _is_negated(before) else frozenset(signs)
            return _oriented(states, before, after, left, right, found[0])
    if bound is not None and (
        end := re.search(rf"\b{re.escape(right.value)}\W+(in|ex)clusive", lowered)
    ):
        shared = frozenset(EQUAL * (end[1] == "in"))
        return [shared | {LESS}, shared | {GREATER}]
    value = re.escape(right.value.lower()) + "|zero" * (bound == 0)
    is_literal = right.kind in ("number", "string") or right.value.isupper()
    if is_literal and right.value and (found := re.search(rf"(?<!\w)(?:{value})(?!\w)", lowered)):
        return [frozenset((LESS, GREATER) if _is_negated(lowered[: found.start()]) else EQUAL)]
    return []


def _oriented(
    states: frozenset[str], before: str, after: str, left: Expr, right: Expr, phrase: str
) -> list[frozenset[str]]:
    """Decide which side of the comparison the clause has for its subject."""
    first, second = stems(left.text) - stems(right.text), stems(right.text) - stems(left.text)
    straight = len(first & stems(before)) + len(second & stems(after))
    crossed = len(second & stems(before)) + len(first & stems(after))
    if right.kind == "number":
        return [states]
    if straight == crossed or re.search(
        "older|younger|enough|passed|expired|overdue", phrase
    ):  # by age, or by date
        return [states, mirrored(states)]
    return [states if straight > crossed else mirrored(states)]


def includes_bound(text: str, test: Test) -> bool | None:
    """Tell whether a sentence calls one side of a comparison inclusive; None if it does not say."""
    text = text.replace("`", "")
    for side in test.sides:
        name = re.escape(side.value if side.kind != "call" else side.text)
        end = rf"(?<![\w.]){name}\W+(in|ex)clusive"
        start = rf"\bbetween {name} and \S+ \(?(?:both )?(in|ex)clusive"
        if name and (found := re.search(end, text) or re.search(start, text)):
            return found[1] == "in"
    return None


def inverse(states: frozenset[str]) -> frozenset[str]:
    """Return the other states of the same test."""
    return (TRUTHS if states <= TRUTHS else ORDERS) - states

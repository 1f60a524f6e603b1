"""Code that now does the opposite of what the comment says: max for min, last for first."""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from docgen.comments.claims import Broken
from docgen.source.facts import Expr
from docgen.stale.body import Body, shape
from docgen.stale.change import Change
from docgen.stale.logic import GREATER, LESS, asked, leaves, mirrored


class _Side(NamedTuple):
    meaning: str
    calls: str  # the names that do it
    words: str  # the words that say it


_LOW = "smallest|lowest|earliest|shortest|cheapest|fewest|lightest|youngest|closest|nearest"
_HIGH = "largest|biggest|greatest|highest|latest|longest|heaviest|newest|farthest|furthest"
_SIDES = (  # each is followed by its opposite
    _Side(
        "takes the minimum",
        "min minBy minimum argmin idxmin nsmallest",
        rf"{_LOW}|min|minim(?:um|al)|(?<!at )least|smaller|lesser|lower of|earlier|shorter|oldest"
        "|at most|capp?(?:ed|s)?|no more than",
    ),
    _Side(
        "takes the maximum",
        "max maxBy maximum argmax idxmax nlargest",
        rf"{_HIGH}|max|maxim(?:um|al)|(?<!at )most|larger|greater|higher of|later|longer|oldest"
        "|peak|at least|no less than",
    ),
    _Side(
        "sorts in ascending order",
        "",
        rf"ascending|increasing|alphabetical\w*|(?:{_LOW}|oldest|low)(?: \w+)? (?:first|to)",
    ),
    _Side(
        "sorts in descending order",
        "",
        rf"descending|decreasing|reversed?|(?:{_HIGH}|most \w+|best|high)(?: \w+)? (?:first|to)",
    ),
    _Side(
        "takes the first",
        "find index indexOf partition popleft first firstKey getFirst peekFirst pollFirst"
        " removeFirst",
        "first|leftmost|front|head|oldest",
    ),
    _Side(
        "takes the last",
        "rfind rindex lastIndexOf rpartition last lastKey getLast peekLast pollLast removeLast",
        r"last|rightmost|final|tail|newest|latest|most recent\w*",
    ),
    _Side("needs only one", "any anyMatch", "any|at least one|some"),
    _Side("needs all", "all allMatch", "all|every|each"),
    _Side("gives upper case", "upper toUpperCase", "upper[- ]?cased?|capitals"),
    _Side("gives lower case", "lower toLowerCase casefold", "lower[- ]?cased?"),
    _Side("rounds down", "floor floorDiv FLOOR ROUND_DOWN", r"round\w* (?:\w+ ){0,2}down|floor"),
    _Side("rounds up", "ceil ceilDiv CEILING ROUND_UP", r"round\w* (?:\w+ ){0,2}up|ceiling"),
    _Side(
        "looks at the start",
        "startswith startsWith lstrip stripLeading removeprefix",
        "(?:start|begin)s? with|prefix|leading",
    ),
    _Side(
        "looks at the end",
        "endswith endsWith rstrip stripTrailing removesuffix",
        "ends? with|suffix|trailing",
    ),
    _Side("takes the mean", "mean fmean nanmean average", "mean|average"),
    _Side("takes the median", "median nanmedian", "median"),
)
_OPPOSITES = list(zip(_SIDES[::2], _SIDES[1::2], strict=True))
_CALLED = {name: side for side in _SIDES for name in side.calls.split()}
(_MIN, _MAX), (_ASCENDING, _DESCENDING), (_FIRST, _LAST), (_ANY, _ALL) = _OPPOSITES[:4]
_BY_AGE = r"(?i)oldest|youngest|newest|latest|earliest|most"
_REVERSALS = ("reversed", "reverse", "reverseOrder")


def check(change: Change) -> Iterator[Broken]:
    """Yield the sentences that name one of two opposites, where the code went over to the other."""
    sentences = [s for s in change.kept if s.kind in ("prose", "return", "yield")]
    if not sentences or not change.has_bodies:
        return
    old, new = _doings(change.old), _doings(change.new)
    for pair in _OPPOSITES:
        for this, that in (pair, pair[::-1]):
            if not (old[this] and not new[this] and new[that] and not old[that]):
                continue
            same_measure = _measures(change.old) == _measures(change.new)
            for sentence in sentences if same_measure or this not in (_ANY, _ALL) else ():
                word = _says(sentence.text, this)
                if not same_measure and re.search(_BY_AGE, word):
                    continue  # the greatest age is the earliest date
                if word and _says(sentence.text, that) in ("", word):  # "oldest" is either
                    reason = f"it now {that.meaning}"
                    yield Broken(
                        "opposite", this.meaning, sentence.text, reason, sentence.tag, word
                    )


def _says(text: str, side: _Side) -> str:
    found = re.search(rf"\b(?:{side.words})\b", text, re.IGNORECASE)
    return found[0] if found else ""


def _measures(body: Body) -> set[Hashable]:
    """Return what a body's keys and predicates compute, whatever they call their variables."""

    def anonymous(expr: Expr) -> Hashable:
        if expr.kind == "other" and "::" in expr.text:
            return expr.text
        return expr.kind, "" if expr.kind == "name" else expr.value, *map(anonymous, expr.parts)

    found = [site.expr for site in body.sites]
    bodies = [e.parts[0] for e in found if e.kind in ("lambda", "comprehension") and e.parts]
    return {
        anonymous(e) for e in (*bodies, *(e for e in found if e.kind == "other" and "::" in e.text))
    }


def _doings(body: Body) -> Counter[_Side]:
    """Count the signs of each side in a body."""
    found: Counter[_Side] = Counter()
    called = [site.expr for site in body.sites if site.expr.kind in ("call", "attribute", "name")]
    names = {expr.value for expr in called if expr.kind == "call" or expr.value.isupper()}
    found.update(_CALLED[name] for name in names if name in _CALLED)
    order = _order(body, called)
    ends = Counter(filter(None, (_end(site.expr) for site in body.sites)))
    if order and len(ends) == 1:  # one end of what was sorted
        found[_MIN if (order == _ASCENDING) == (_FIRST in ends) else _MAX] += 1
    else:
        found += ends + Counter([order] if order else [])
    negates = any((site.expr.kind, site.expr.value) == ("unary", "-") for site in body.sites)
    if negates or not names.isdisjoint(_REVERSALS):
        for side in (*(_FIRST, _LAST) * (not order), *(_MIN, _MAX) * (not order)):
            found.pop(side, None)  # a reversed search or comparator means the opposite
    return found + Counter(_running_extremes(body))


def _order(body: Body, called: list[Expr]) -> _Side | None:
    """Return the order that a body's one sort leaves."""
    sorts = [expr for expr in called if expr.kind == "call" and expr.value in ("sort", "sorted")]
    if len(sorts) != 1:
        return None
    turns = sum(expr.kind == "call" and expr.value in _REVERSALS for expr in called)
    turns += sum(
        site.expr.text.endswith("[::-1]") and site.expr.kind == "index" for site in body.sites
    )
    for argument in sorts[0].parts[1:]:
        if argument.kind == "keyword" and argument.value == "reverse":
            if argument.parts[0].kind != "bool":
                return None
            turns += argument.parts[0].value == "true"
        elif any(part.kind == "unary" and part.value == "-" for part in argument.walk()):
            turns += 1
        elif argument.kind == "lambda" and body.language == "java":
            swapped = _compares_backwards(argument)
            if swapped is None:
                return None
            turns += swapped
    return _DESCENDING if turns % 2 else _ASCENDING


def _compares_backwards(comparator: Expr) -> bool | None:
    """Tell `(a, b) -> compare(b, a)` from `(a, b) -> compare(a, b)`; None for any other lambda."""
    names = re.match(r"\((\w+), ?(\w+)\)", comparator.text)
    if not names or not comparator.parts:
        return None
    body = comparator.parts[0]
    if body.value not in ("compare", "compareTo", "compareToIgnoreCase", "-"):
        return None
    used = [p.text for p in body.walk() if p.kind == "name" and p.text in names.groups()]
    return used[0] == names[2] if len(used) == len(set(used)) == 2 else None


def _end(expr: Expr) -> _Side | None:
    """Tell whether an expression takes the first or the last item of a sequence."""
    if expr.kind == "call" and expr.value == "pop" and len(expr.parts) == 1:
        return _LAST
    takes = expr.kind == "index" or (
        expr.kind == "call" and expr.value in ("get", "pop", "remove", "charAt")
    )
    if not takes or len(expr.parts) != 2:
        return None
    key = expr.parts[1]
    if (
        key.value == "-1"
        or re.search(r"(?:size\(\)|length(?:\(\))?|len\(.*\)) ?- ?1$", key.text)
        or re.fullmatch(r"-\w+:", key.text)
    ):
        return _LAST
    return (
        _FIRST
        if (key.kind, key.value) == ("number", "0") or re.fullmatch(r"0?:\w+", key.text)
        else None
    )


def _running_extremes(body: Body) -> Iterator[_Side]:
    """Find `if x < best: best = x`, and `a if a < b else b`, which take a minimum by hand."""
    events = [e for e in body.facts.assignments if e.operator == "=" and e.conditions]
    returned = {shape(event.expr) for event in body.results}
    for event in (*events, *body.results):
        guard = next((g.expr for g in reversed(event.guards) if g.kind == "if"), None)
        for leaf in leaves(guard) if guard and guard.kind != "not" else ():
            test, states = asked(leaf)
            holds = [shape(event.expr) in map(shape, side.walk()) for side in test.sides]
            if test.kind != "order" or holds.count(True) != 1 or len(states & {LESS, GREATER}) != 1:
                continue
            other = test.sides[holds.index(False)]
            rivals = {shape(event.target)} if event.operator else returned
            if not rivals.isdisjoint(map(shape, other.walk())):
                yield _MIN if LESS in (states if holds[0] else mirrored(states)) else _MAX

"""Numbers, strings and named values that the comment states and the code has replaced."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator

from docgen.comments.claims import Broken
from docgen.comments.claims.broken import Sentence
from docgen.comments.claims.defaults import stated_default
from docgen.comments.claims.quantities import quantities
from docgen.comments.words import stems
from docgen.patterns import late
from docgen.source.facts import ABSENT, Expr
from docgen.source.variables import amount
from docgen.stale.body import Site, is_value, shape
from docgen.stale.change import Change

_EVERYWHERE = ("0", "1", "-1", "2")  # in code and in prose, so a match proves little
_MOST_OTHERS = 50  # places that still have a value, among which no sentence singles one out
_IF_OMITTED = late(r"(?i)default|unless|omitted|not (?:given|set|specified|provided)")
_EXAMPLE = late(r"(?i)\be\.g\.|\bfor (?:example|instance)\b|\b(?:such as|typically|etc)\b")


def check(change: Change) -> Iterator[Broken]:
    """Yield the sentences that state a value for which the code now has another."""
    if not change.kept:
        return
    remaining: dict[str, list[Site]] = defaultdict(list)
    for site in change.new.values:
        remaining[site.expr.value].append(site)
    is_sole = len(change.old.values) == 1
    for old, new in _replaced(change):
        if len(remaining[old.expr.value]) > _MOST_OTHERS:
            continue
        for sentence in change.kept:
            written = _stated(sentence.text, old.expr)
            if not written or _stated(sentence.text, new.expr) or _EXAMPLE.search(sentence.text):
                continue
            if _is_about(change, sentence, old, remaining[old.expr.value], is_sole):
                reason = f"{_shown(old.expr)} became {_shown(new.expr)}"
                mend = _mend(sentence, written, old, new)
                yield Broken(
                    "literal", old.expr.value, sentence.text, reason, sentence.tag, written, mend
                )


def _setting(site: Site) -> Hashable:
    """Return a site's context, and what stands beside it."""
    return site.context, tuple(shape(p) for p in site.parent.parts[:8] if not is_value(p))


def _replaced(change: Change) -> Iterator[tuple[Site, Site]]:
    """Pair each value that went with the one that came in its place."""
    olds, news = change.old.values, change.new.values
    keys: tuple[Callable[[Site], Hashable], ...] = (
        lambda site: (_setting(site), site.expr.value),
        lambda site: (site.context, site.expr.value),
        lambda site: (_setting(site), site.expr.kind),
        lambda site: (site.context, site.expr.kind),
    )
    for key in keys:
        waiting: dict[Hashable, list[Site]] = defaultdict(list)
        for site in reversed(news):
            waiting[key(site)].append(site)
        unmatched = []
        for old in olds:
            if not (rivals := waiting[key(old)]):
                unmatched.append(old)
            elif (new := rivals.pop()).expr.value != old.expr.value and not _is_same_bound(
                old, new
            ):
                yield old, new
        olds, news = unmatched, [site for rivals in waiting.values() for site in reversed(rivals)]


def _is_same_bound(old: Site, new: Site) -> bool:
    """Tell `n < 10` and `n <= 9`, or `range(5)` and `range(1, 6)`, from a changed limit."""
    first, second = amount(old.expr), amount(new.expr)
    reshaped = old.parent.value != new.parent.value or len(old.parent.parts) != len(
        new.parent.parts
    )
    if first is None or second is None or not reshaped:
        return False
    return abs(first - second) == 1 or old.parent.value == "range"


def _stated(text: str, value: Expr) -> str:
    """Return the words in which a sentence gives a value, or ""."""
    if value.kind == "number":
        size = amount(value)
        return next(
            (q.written for q in quantities(text) if size is not None and q.equals(size)), ""
        )
    content = re.escape(value.value)
    if value.kind != "string":
        found = re.search(rf"(?<!\w)({content.replace('_', '[_-]')})(?!\w)", text)
    elif not value.value.strip():
        return ""
    elif len(value.value) > 2 and re.search(r"[\d./_:%-]|^[A-Z]+$", value.value):
        found = re.search(rf"(?<![\w-])({content})(?![\w-])", text, re.IGNORECASE)
    else:
        found = re.search(rf"""["'`]({content})["'`]""", text)
    return found[1] if found else ""


def _is_for_another_rule(change: Change, sentence: Sentence, site: Site) -> bool:
    """Tell whether a sentence is left to the rule for defaults, or is not about this default."""
    root, tag = site.root, sentence.tag
    stated = stated_default(sentence.text) if change.language == "python" else None
    if root.role == "default":
        about = not tag or (tag.name == root.target and _IF_OMITTED.search(sentence.text))
        return not about or bool(stated and _stated(stated.quote + stated.rest, site.expr))
    own = change.old.parameters.get(tag.name) if tag else None
    return bool(stated and own and own.default and _stated(stated.quote + stated.rest, site.expr))


def _is_about(
    change: Change, sentence: Sentence, site: Site, others: list[Site], is_sole: bool
) -> bool:
    """Tell whether a sentence's value is the one at this site, and no other."""
    root = site.root
    if _is_for_another_rule(change, sentence, site):
        return False
    if site.expr.kind == "string" and site.expr.value in change.old.parameters:
        return False
    if not others and site.expr.value not in _EVERYWHERE:
        return site.expr.kind == "number" or site.expr.value not in change.new.names
    if not others and is_sole:  # the method's only value
        return site.parent.kind != "index"
    returned = root.role == "return" and site.parent is ABSENT
    if returned and (sentence.kind == "return" or re.search(r"(?i)\breturn|, or ", sentence.text)):
        return not any(other.root.role == "return" for other in others)
    words = stems(sentence.text)
    fit = len(words & _topic(site))
    decisive = (
        site.parent is ABSENT or site.parent.kind == "compare" or site.parent.value == "round"
    )
    if site.expr.value in _EVERYWHERE and not decisive:
        return False
    return fit > max((len(words & _topic(other)) for other in others), default=0)


def _topic(site: Site) -> set[str]:
    """Return the stems of the names around a value."""
    around = site.parent if site.parent is not ABSENT else site.expr
    decimals = "decimal places digits" if site.parent.value == "round" else ""
    return stems(f"{around.text} {site.root.target} {decimals}")


def _shown(value: Expr) -> str:
    if value.kind == "string":
        return f'"{value.value}"'
    return value.value if value.kind == "number" else f"`{value.value}`"


def _mend(sentence: Sentence, written: str, old: Site, new: Site) -> str:
    """Return the new number where the sentence gives a default, in the code's own terms."""
    exact = written == old.expr.value and old.expr.kind == "number"
    named = old.expr.text != old.expr.value or old.root.role in ("default", "field")
    return new.expr.value if exact and named and "efault" in sentence.text else ""

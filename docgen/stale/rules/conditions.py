"""A condition that the comment states, and that the code has inverted or shifted."""

import re
from collections.abc import Hashable, Iterator

from docgen.comments.claims import Broken
from docgen.comments.claims.broken import Sentence
from docgen.comments.claims.quantities import quantities
from docgen.comments.words import stems
from docgen.patterns import late
from docgen.source.exceptions import simple
from docgen.source.facts import Expr
from docgen.source.variables import amount
from docgen.stale.body import shape
from docgen.stale.change import Change
from docgen.stale.logic import (
    EQUAL,
    NO,
    YES,
    Outcome,
    Path,
    Test,
    asked,
    favoured,
    junctions,
    leaves,
    paths_to,
)

_LARGEST = 300  # conditions on the ways to one outcome; a sentence does not describe more
_LONGEST = 160  # characters; in a longer sentence, words meet by chance
_ANSWER = late(r"(?i)(?<!is )\b(true|false)\b(?! or false)|\bwhether(?: or not)?\b|^\w+ if\b")
_ONLY_IF = late(r"(?i)\b(?:if|when|unless|for|whenever)\b")
_REQUIRES = late(r"(?i)\b(?:must|should|has to|have to|needs? to|requires?|ensures?|that)\b")
_DISCARDS = late(
    r"(?i)\b(?:skip|ignor|exclud|remov|drop|discard|omit|delet|purg|prun|strip)\w*"
    r"|\b(?:filter|leav)\w* out\b|\bleft out\b"
)
_IDLE = late(r"(?i)\b(?:does nothing|do nothing|no-op|no effect|nothing happens)\b")
_SELECTS = r"(?i) (?:\w{2,}[^\Ws]s|all|each|every|any|only|children|people)\b"  # some among many
_SWITCH = late(r"(?i)^(?:(?:if|when) (?:set to )?`?(true|false)|whether\b|`?(true|false)`? to\b)")


def check(change: Change) -> Iterator[Broken]:
    """Yield the sentences that took the old code's side of a test on which the code has turned."""
    if not change.kept or not change.has_bodies:
        return
    old, new = paths_to(change.old), paths_to(change.new)
    for outcome in old:
        if outcome not in new or outcome.kind == "false" or old[outcome] == new[outcome]:
            continue
        if sum(len(path) + 1 for side in (old, new) for path in side[outcome]) > _LARGEST:
            continue
        if outcome.kind != "true" and _shapes(new[outcome]) <= _shapes(old[outcome]):
            continue  # some ways to it went, perhaps into a helper, and none has turned
        if outcome.kind in ("call", "assign") and not _is_spoken_of(change, outcome):
            continue
        rival = Outcome("false" if outcome.kind == "true" else "")
        olds, news = _tests(old[outcome]), _tests(new[outcome])
        for key, (test, _) in olds.items():
            if key not in news:
                continue
            was, now = (favoured(side[outcome], side.get(rival, []), test) for side in (old, new))
            if was and now and was != now:
                yield from _turned(change, outcome, test, was, now, len(olds) == 1, news[key][1])
        yield from _rejoined(change, outcome, old[outcome], new[outcome])


def _is_spoken_of(change: Change, outcome: Outcome) -> bool:
    return any(_SWITCH.match(s.text) or any(_clauses(s, outcome)) for s in change.kept)


def _shapes(paths: list[Path]) -> set[Hashable]:
    return {tuple(map(shape, path)) for path in paths}


def _tests(paths: list[Path]) -> dict[Hashable, tuple[Test, Expr]]:
    found = (leaf for path in paths for condition in path for leaf in leaves(condition))
    return {test.key: (test, leaf) for leaf in found for test in [asked(leaf)[0]]}


def _turned(
    change: Change,
    outcome: Outcome,
    test: Test,
    was: frozenset[str],
    now: frozenset[str],
    alone: bool,
    written: Expr,
) -> Iterator[Broken]:
    from docgen.stale.stance import inverse, stance  # few edits come this far

    topic = {s for side in test.sides for s in stems(f"{side.text} {side.value}")}
    for sentence in change.kept:
        own_tag = bool(sentence.tag and sentence.tag.name in re.findall(r"\w+", written.text))
        readings = _as_switch(sentence, outcome, test) if own_tag else []
        for clause, reversed_ in _clauses(sentence, outcome):
            related = (
                own_tag
                or topic & stems(clause)
                or (alone and outcome.kind != "call")
                or re.search(r"\d", clause)
            )
            if related and not readings and (own_tag or sentence.kind not in ("param", "keyword")):
                readings = [inverse(s) if reversed_ else s for s in stance(clause, test)]
        if len(was ^ now) == 1 and re.search(r"\bfull\b", sentence.text):
            continue  # at the limit or past it: both are full
        shifted = was ^ now == {EQUAL} and _states_bound(sentence, outcome, test, was)
        if shifted or any(_held(said, was, now) for said in readings):
            how = "inverted" if len(was ^ now) > 1 else "shifted to the other side of its bound"
            reason = f"the condition is now {how}, at `{written.text}`"
            if outcome.kind == "raise" and len(was ^ now) > 1:
                reason = f"it no longer raises in that case, at `{written.text}`"
            yield Broken("condition", _subject(sentence), sentence.text, reason, sentence.tag)


def _states_bound(sentence: Sentence, outcome: Outcome, test: Test, was: frozenset[str]) -> bool:
    """Tell whether a sentence puts a bound on the side where it was, whatever follows from that."""
    from docgen.stale.stance import includes_bound, inverse, stance

    if len(sentence.text) > _LONGEST:
        return False
    included = includes_bound(sentence.text, test)
    if included is not None and outcome.kind in ("true", "keep", "raise"):
        in_range = (EQUAL in was) != (outcome.kind == "raise")
        return included == in_range and not re.search(
            r"(?i)\b(?:outside|not|out of)\b", sentence.text
        )
    bound = amount(test.sides[1])
    if not bound or abs(bound) < 2 or outcome.kind not in ("true", "return"):
        return False
    named = any(quantity.equals(bound) for quantity in quantities(sentence.text))
    return named and any(was in (said, inverse(said)) for said in stance(sentence.text, test))


def _subject(sentence: Sentence) -> str:
    return sentence.tag.name if sentence.tag else ""


def _held(said: frozenset[str], was: frozenset[str], now: frozenset[str]) -> bool:
    """Tell whether a reading fit the old code and not the new. Prose is loose about bounds."""
    return said == was or (len(said ^ was) == 1 and len(said ^ now) > 1 and len(was ^ now) > 1)


def _as_switch(sentence: Sentence, outcome: Outcome, test: Test) -> list[frozenset[str]]:
    """Read a flag's own description, such as "If True, strip the blanks"."""
    found = _SWITCH.match(sentence.text)
    if not found or test.kind != "flag":
        return []
    effect = re.split(r"(?i)otherwise|;|\bif `?(?:true|false)", sentence.text[found.end() :])[0]
    raises = outcome.kind == "raise" and re.search(r"(?i)rais|throw|fail", effect)
    named = outcome.kind in ("call", "return") and stems(outcome.name) & stems(effect)
    if (
        not raises
        and not named
        and not (outcome.kind == "keep" and re.search(r"(?i)includ|keep", effect))
    ):
        return []
    off = (found[1] or found[2] or "").lower() == "false"
    return [frozenset(NO if off ^ bool(re.search(r"\bnot\b|n't", effect)) else YES)]


def _clauses(sentence: Sentence, outcome: Outcome) -> Iterator[tuple[str, bool]]:
    """Yield the clauses that say when an outcome happens, or (with True) when it does not."""
    text, kind = sentence.text, sentence.kind
    if len(text) > _LONGEST:
        return
    if outcome.kind == "true" and kind in ("prose", "return"):
        answers = list(_ANSWER.finditer(text))
        for answer, end in zip(answers, [*(a.start() for a in answers[1:]), None], strict=False):
            yield text[answer.end() : end], (answer[1] or "").lower() == "false"
    elif outcome.kind == "raise":
        if sentence.tag and kind == "raise":
            yield from [(text, False)] if simple(sentence.tag.name) == outcome.name else []
        elif outcome.name not in (re.findall(r"\b\w+(?:Error|Exception)\b", text) or [""]):
            return
        elif found := re.search(r"(?i)\b(?:rais|throw|reject|refus|fail)\w*", text):
            yield text[found.end() :] if _ONLY_IF.search(text, found.end()) else text, False
        elif (found := _REQUIRES.search(text)) and (
            kind in ("param", "keyword") or found[0] != "that" or "heck" in text
        ):
            yield text, True
    elif outcome.kind == "keep" and kind in ("prose", "return", "yield"):
        yield text, bool(_DISCARDS.search(text))
    elif outcome.kind in ("return", "call", "assign") and kind in ("prose", "return"):
        yield from _conditional(text, outcome)


def _conditional(text: str, outcome: Outcome) -> Iterator[tuple[str, bool]]:
    """Yield the conditions of the clauses that name a returned value or an action."""
    words = stems(outcome.name + " none" * (outcome.name == "null"))
    for clause in re.split(r"(?i);|,? \bor (?=\S+ (?:if|when))|\botherwise\b|\belse\b", text):
        found = _ONLY_IF.search(clause)
        if outcome.kind == "call" and words & stems(clause.partition(" ")[0]) and not found:
            if re.search(_SELECTS, clause):
                yield clause, False  # "Removes the expired entries"
        elif found:
            head, condition = clause[: found.start()], clause[found.start() :]
            if not head.strip():
                condition, _, head = condition.partition(",")
            if outcome.kind != "return" and _IDLE.search(head):
                yield condition, True
            elif words & stems(head) or (
                outcome.name and outcome.name.strip("'\"") in head.replace("`", "").split()
            ):
                yield condition, bool(re.search(r"\bnot\b|n't|\bnever\b", head))
        if found is None and outcome.kind == "return" and re.search(r"(?i)\bfirst\b", clause):
            yield clause, False  # "Finds the first task that is done"


def _rejoined(
    change: Change, outcome: Outcome, old: list[Path], new: list[Path]
) -> Iterator[Broken]:
    """Yield the sentences that say "and" where the code now has "or", and the reverse."""
    now = junctions(new)
    for members, (word, expr) in junctions(old).items():
        other, written = now.get(members, (word, expr))
        for sentence in change.kept if other != word else ():
            for clause, reversed_ in _clauses(sentence, outcome):
                said = set(re.findall(r"\b(?:and|or)\b", clause))
                about = all(stems(part.text) & stems(clause) for part in expr.parts)
                if about and said == {other if reversed_ else word}:
                    reason = f"the condition is now `{written.text}`"
                    yield Broken(
                        "condition", _subject(sentence), sentence.text, reason, sentence.tag
                    )

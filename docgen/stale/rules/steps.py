"""A step that the comment promises, such as sorting or copying, and that the code has dropped."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from docgen.comments.claims import Broken
from docgen.stale.body import Body
from docgen.stale.change import Change
from docgen.stale.subjects import Subjects


class _Step(NamedTuple):
    meaning: str
    words: str  # that promise it
    calls: str  # that take it
    signs: str  # in code that may have the same effect


_STEPS = (
    _Step(
        "sorts",
        r"sorted|sorts?|alphabetical\w*|(?:ascending|descending) order|ordered by",
        "sort|sorted",
        r"sort|order|Tree|heap|Priority|bisect|unique",
    ),
    _Step(
        "removes duplicates",
        r"distinct|unique|(?:without|no|remov\w+|drop\w*) duplicates|de-?duplicat\w+",
        "set|distinct|unique|fromkeys|toSet",
        r"\bset\b|(?-i:Set\b)|distinct|uniq|keys|seen|contains|not in",
    ),
    _Step(
        "ignores case",
        r"ignor\w+ (?:the )?case|case[- ]insensitive\w*|regardless of case|case is ignored",
        r"lower|upper|casefold|to(?:Lower|Upper)Case|\w+IgnoreCase",
        r"lower|upper|fold|ignore_?case|insensitive|\bre\.I\b|\(\?i",
    ),
    _Step(
        "changes the case",
        r"(?:in|to|as) (?:lower|upper)[- ]?case|(?:lower|upper)-?cased",
        "lower|upper|casefold|to(?:Lower|Upper)Case",
        "lower|upper|fold",
    ),
    _Step(
        "strips",
        r"trim(?:s|med)?|strip(?:s|ped)?|without (?:leading|trailing|surrounding)",
        "[lr]?strip|trim",
        r"strip|trim|split\(\)",
    ),
    _Step("rounds", "rounded|rounds", "round|rint", r"round|rint\b|quantize|setScale|\.\df"),
    _Step(
        "copies",
        r"(?:returns?|gets?|^) ?an? (?:\w+ )?(?:copy|snapshot) of",
        r"copy|deepcopy|clone|copyOf|list|dict|set|ArrayList|Hash(?:Map|Set)",
        r"copy|clone|\[:\]|\[\*|\{\*\*|\bfor\b",
    ),
    _Step(
        "protects the result from changes",
        "unmodifiable|immutable|read-only",
        r"unmodifiable\w+|copyOf|MappingProxyType",
        r"unmodifiable|immutable|copyOf|\.of\(|\.toList\(|empty|proxy|frozen|tuple",
    ),
)
_PLAIN_CALLS = {"list", "set", "equals", "compareTo", "len", "size"}  # they take no step unasked
_HEDGED = r"(?i)\b(?:not|never|must|should|already|assum\w+|expect\w*|may|given|from)\b|n't"


def check(change: Change) -> Iterator[Broken]:
    """Yield the sentences that promise a step which went, with nothing in its place."""
    sentences = [s for s in change.kept if s.kind in ("prose", "return", "yield")]
    old, new = _called(change.old), _called(change.new)
    if not sentences or not change.has_bodies or not old - new:
        return
    if _inputs(change.new) - _inputs(change.old) or new - old - _PLAIN_CALLS:
        return  # the step may have moved into what is new
    if change.old.declared_types != change.new.declared_types:
        return
    for step in _STEPS:
        taken, still = (any(re.fullmatch(step.calls, n) for n in side) for side in (old, new))
        for sentence in sentences if taken and not still else ():
            said = re.search(rf"(?i)\b(?:{step.words})\b", sentence.text)
            if said and not re.search(_HEDGED, sentence.text[: said.start()]):
                if not _is_taken_elsewhere(change, step):
                    reason = f"it no longer {step.meaning}"
                    yield Broken("step-lost", step.meaning, sentence.text, reason, sentence.tag)
                break


def _called(body: Body) -> set[str]:
    return {site.expr.value for site in body.sites if site.expr.kind in ("call", "new")}


def _inputs(body: Body) -> set[str]:
    """Return the names of the fields and globals that a body reads."""
    own = {part.value for event in body.facts.assignments for part in event.target.walk()}
    read = {site.expr.value for site in body.sites if site.expr.kind in ("name", "attribute")}
    return read - own - body.parameters.keys() - {"self"}


def _is_taken_elsewhere(change: Change, step: _Step) -> bool:
    """Tell whether the method, one that it calls, or a line on one of its fields has a sign."""
    file, inputs = change.pair.new.file, _inputs(change.new)
    texts = [root.expr.text for root in change.new.roots]
    texts += [loop.text + " for" for loop in change.after.loops]
    for name in _called(change.new) | inputs:
        texts += [file.source.text.slice(m.start, m.end) for m in file.methods.get(name, ())]
    return any(re.search(step.signs, text, re.IGNORECASE) for text in texts) or any(
        _has_sign(file, name, step) for name in (inputs if step.meaning != "copies" else ())
    )


@lru_cache(maxsize=256)
def _has_sign(file: Subjects, name: str, step: _Step) -> bool:
    return any(re.search(step.signs, line, re.IGNORECASE) for line in file.lines_with.get(name, ()))

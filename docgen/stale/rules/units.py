"""A parameter or a result that is now in another unit."""

import re
from collections.abc import Iterator
from functools import lru_cache

from docgen.comments.claims import Broken
from docgen.comments.claims.broken import Sentence
from docgen.comments.claims.quantities import Unit, quantities, unit_of_name, units_in
from docgen.source.variables import amount
from docgen.stale.body import Body
from docgen.stale.change import Change
from docgen.stale.measures import Use, of_parameter, of_result
from docgen.stale.subjects import Subjects


def check(change: Change) -> Iterator[Broken]:
    """Yield the sentences that name the unit which the old code used."""
    for sentence in change.kept:
        units = units_in(sentence.text)
        if len(units) != 1:
            continue
        [unit] = units
        readings = [
            (
                f"`{name}`",
                of_parameter(change.old, change.earlier.get(name, name)),
                of_parameter(change.new, name),
            )
            for name in _parameters_of(change, sentence)
        ]
        if change.has_result and sentence.kind in ("return", "prose"):
            readings.append(("the result", of_result(change.old), of_result(change.new)))
        for subject, old, new in readings:
            if other := _new_unit(change, unit, old, new):
                reason = f"{subject} is now in {other.name}"
                yield Broken("unit", unit.name, sentence.text, reason, sentence.tag)
        if other := _swapped(change, sentence, unit):
            reason = f"the code now counts in {other.name}"
            yield Broken("unit", unit.name, sentence.text, reason, sentence.tag)


def _parameters_of(change: Change, sentence: Sentence) -> list[str]:
    """Return the parameters whose unit a sentence may give."""
    names = list(change.new.parameters)
    if sentence.tag:
        name = change.renamed.get(sentence.tag.name, sentence.tag.name)
        return [name] if name in names else []
    if any(quantity.unit for quantity in quantities(sentence.text)):
        return []
    words = re.findall(r"\w+", sentence.text)
    return names if len(names) == 1 else [name for name in names if name in words]


def _new_unit(change: Change, stated: Unit, old: list[Use], new: list[Use]) -> Unit | None:
    def implied(uses: list[Use]) -> list[Unit]:
        known = (use.unit.scaled(use.factor) for use in uses if use.unit)
        return [unit for unit in known if unit.measures == stated.measures]

    was, now = implied(old), implied(new)
    if was and now:
        fresh = [unit for unit in dict.fromkeys(now) if unit not in was]
        lost = stated in was and now.count(stated) < was.count(stated)
        return (
            fresh[0] if lost and fresh and stated.has_sibling(fresh[0].size / stated.size) else None
        )
    before = {use.place: use.factor for use in old}
    still = {use.place for use in new if use.factor == before.get(use.place)}
    for use in new:
        ratio = use.factor / before.get(use.place, use.factor)
        rescaled = use.place not in still and stated.has_sibling(ratio)
        if rescaled and not _is_stored_otherwise(change, use.field):
            return stated.scaled(ratio)
    return None


def _is_stored_otherwise(change: Change, field: str) -> bool:
    """Tell whether the rest of the file changed its use of a field, as when its unit changes."""
    if not field:
        return False
    old, new = change.pair
    codes = [(side.file.source.text, side.file.code_behind(side.definition)) for side in (old, new)]
    own = "".join("".join(text.slice(code.start, code.end) for text, code in codes).split())
    return any(line not in own for line in _edited_uses(old.file, new.file, field))


@lru_cache(maxsize=256)
def _edited_uses(old: Subjects, new: Subjects, field: str) -> set[str]:
    """Return the lines with a field's name that only one side of an edit has, without blanks."""
    was, now = ({"".join(n.split()) for n in f.lines_with.get(field, ())} for f in (old, new))
    return was ^ now


def _swapped(change: Change, sentence: Sentence, stated: Unit) -> Unit | None:
    """Find that "30 seconds" is still 30 in the code, beside the name of another unit."""
    counts = {q.value for q in quantities(sentence.text) if q.unit}

    def beside(body: Body) -> list[Unit]:
        holders = [site.parent for site in body.sites if amount(site.expr) in counts]
        names = [part.value for holder in holders for part in (holder, *holder.parts)]
        return [unit for name in names if (unit := unit_of_name(name))]

    now = [unit for unit in beside(change.new) if unit.measures == stated.measures]
    return now[0] if now and stated not in now and stated in beside(change.old) else None

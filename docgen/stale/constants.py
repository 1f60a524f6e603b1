"""The comments that a changed constant reaches: its class's, and its users' in other files."""

import re
from collections.abc import Iterator

from docgen.comments.claims import Broken
from docgen.comments.words import stems
from docgen.source.facts import Event, Expr, Facts
from docgen.source.variables import amount, folded
from docgen.stale.change import Change
from docgen.stale.pairing import Pair, Placed
from docgen.stale.project import Project
from docgen.stale.rules import literals
from docgen.stale.subjects import Subjects


def users(
    changed: list[str], old: Subjects, new: Subjects, project: Project
) -> Iterator[tuple[Pair, Facts, Facts]]:
    """Yield each documented user, with its facts under the old values and under the new."""
    module = new.outline.module.rpartition(".")[2]
    names = {dotted.rpartition(".")[2]: dotted for dotted in changed}
    for file in project.search(names, new.language, bool):
        if file is new or file.outline.generated:
            continue
        reached = {
            name: names[name]
            for name in names.keys() & file.words
            if not file.source.variables.declares(name)
            and (names[name].split(".")[-2:-1] or [module])[0] in file.words
        }
        for definition in file.documented if reached else ():
            code = file.code_behind(definition)
            used = reached.keys() & re.findall(r"\w+", file.source.text.slice(code.start, code.end))
            if used and (facts := file.facts_if_any(definition)):
                here = Placed(file, definition, "")
                before, after = (
                    _with(facts, side, [reached[n] for n in sorted(used)], module)
                    for side in (old, new)
                )
                yield Pair(here, here), before, after


def outdated_numbers(pair: Pair, project: Project) -> Iterator[Broken]:
    """Yield the numbers in a class's prose that one of its constants had, and has no more."""
    change = Change(pair, _declared(pair.old), _declared(pair.new), project)
    judged = set()
    for claim in literals.check(change):
        if (claim.subject, claim.quote) in judged:
            continue
        judged.add((claim.subject, claim.quote))
        names = (e.target.text for e in change.before.assignments if e.expr.value == claim.subject)
        opens = claim.quote == change.kept[0].text
        # A long comment has single digits for many reasons.
        about = len(claim.subject) > 1 or opens or stems(" ".join(names)) & stems(claim.quote)
        if about and not claim.tag:
            yield claim


def _declared(item: Placed) -> Facts:
    """Return a class's own constants and fields, as if they were the body of a method."""
    variables, owner = item.file.source.variables, item.definition.name
    values = {
        name: variables.value(dotted)
        for dotted in item.file.variables_of.get(owner, ())
        if (name := dotted.rpartition(".")[2]) != "serialVersionUID"
    }
    events = (Event(v, (), Expr("name", name, name), "=") for name, v in values.items())
    numbers = (e._replace(expr=folded(e.expr, values)) for e in events)
    return Facts(assignments=tuple(e for e in numbers if abs(amount(e.expr) or 0) not in (0, 1, 2)))


def _with(facts: Facts, origin: Subjects, names: list[str], module: str) -> Facts:
    """Add constants of another file to a method's facts."""
    variables, added = origin.source.variables, []
    for dotted in names:
        value = variables.value(dotted)
        value = folded(value, dict(variables.used_by(value.text, dotted)))
        name = dotted.rpartition(".")[2]
        added += [(name, value), (f"{module}.{name}", value)]
    return facts._replace(constants=(*facts.constants, *added))

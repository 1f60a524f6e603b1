"""The methods of other files that use a constant whose value an edit changed."""

import re
from collections.abc import Iterator

from docgen.source.facts import Facts
from docgen.source.variables import folded
from docgen.stale.pairing import Pair, Placed
from docgen.stale.project import Project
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
        own = {name.rpartition(".")[2] for name in file.source.variables.names}
        reached = {
            name: dotted
            for name, dotted in names.items()
            if name not in own and (dotted.split(".")[-2:-1] or [module])[0] in file.words
        }
        for definition in file.documented if reached else ():
            code = file.code_behind(definition)
            used = reached.keys() & re.findall(r"\w+", file.source.text.slice(code.start, code.end))
            if used and (facts := file.facts(definition)):
                here = Placed(file, definition, "")
                before, after = (
                    _with(facts, side, [reached[n] for n in used], module) for side in (old, new)
                )
                yield Pair(here, here), before, after


def _with(facts: Facts, origin: Subjects, names: list[str], module: str) -> Facts:
    """Add constants of another file to a method's facts."""
    variables, added = origin.source.variables, []
    for dotted in names:
        value = variables.value(dotted)
        value = folded(value, dict(variables.used_by(value.text, dotted)))
        name = dotted.rpartition(".")[2]
        added += [(name, value), (f"{module}.{name}", value)]
    return facts._replace(constants=(*facts.constants, *added))

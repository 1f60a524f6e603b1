"""One thing that a method does, in words, and how several are put together."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from docgen.ensemble.english.mood import gerund
from docgen.ensemble.english.phrases import together
from docgen.ensemble.english.wording import listed

# How much a caller cares about a step.
MINOR, PLAIN, NOTABLE = 1, 2, 3

SOMETIMES = "if necessary"  # a condition that cannot be put into words
VAGUE_THINGS = ("", "an entry", "entries", "an item", "a child", "a message", "several lines")

_MOST_THINGS = 4
# What may stand for the objects of several steps, when they are too many to list.
_SEVERAL = {"write": "", "print": "several lines", "append": "", "copy": "several fields"}


class Step(NamedTuple):
    """A verb, its object and the rest: "add", "the item", "to the queue"."""

    verb: str = ""  # "" for a step that cannot be put into words
    thing: str = ""
    rest: str = ""
    weight: int = PLAIN
    source: str = (
        ""  # the names in the code, by which it may be the step that the method is named for
    )
    # known; named, after its callee; call, which only quotes that; each, of a loop; inherited or
    # namesake, a call to the method's own name; likewise, that in a loop; block, of statements
    kind: str = "known"
    when: str = ""  # the condition that it depends on
    place: str = ""  # what it changes
    otherwise: "Step | None" = None  # what is done if the condition fails

    def said(self, *, ongoing: bool = False) -> str:
        """Return the step as a clause; `ongoing` gives "adding the item"."""
        verb, _, particle = self.verb.partition(" ")
        parts = (gerund(verb) if ongoing else verb, particle, self.thing, self.rest, self.when)
        said = " ".join(filter(None, parts))
        if not (other := self.otherwise):
            return said
        same = other[:2] == self[:2] and other.rest and self.rest
        return f"{said}, or else {other.rest if same else other.said(ongoing=ongoing)}"


def merged(steps: Sequence[Step]) -> list[Step]:
    """Join neighbours that differ only in their object: "clear the cache and the queue"."""
    found: list[Step] = []
    for (verb, _, _), alike in groupby(steps, lambda step: (step.verb, step.rest, step.when)):
        group = list(alike)
        things = list(dict.fromkeys(step.thing for step in group))
        source = " ".join(step.source for step in group)
        first = group[0]._replace(source=source, weight=max(step.weight for step in group))
        simple = all(thing and not re.search(" and |. `", thing) for thing in things)
        repeats = len(things) < len(group) and verb not in _SEVERAL and things[0].startswith("a")
        if not verb or not group[1:] or first.when or first.kind == "call" or repeats:
            found += group
        elif simple and len(things) <= _MOST_THINGS and not (verb in _SEVERAL and things[2:]):
            once = len(things) == len(group) or verb not in _SEVERAL
            found.append(first._replace(thing=_all_of(things) if once else _SEVERAL[verb]))
        elif verb in _SEVERAL and first.rest:
            found.append(first._replace(thing=_SEVERAL[verb]))
        elif simple and all(step.place == step.thing for step in group):
            found.append(
                first._replace(
                    thing=f"{_all_of(things[:2]).replace(' and ', ', ')} and other fields"
                )
            )
        else:
            found += group
    return _by_place(found)


def _by_place(steps: list[Step]) -> list[Step]:
    """Join two steps that differ only in their place: "add it to the queue and the index"."""
    if len(steps) != 2 or steps[0][:2] != steps[1][:2] or any(step.when for step in steps):
        return steps
    (link, _, first), (other, _, second) = (step.rest.partition(" ") for step in steps)
    if (
        link != other
        or link not in ("to", "from")
        or (first, second) != (steps[0].place, steps[1].place)
    ):
        return steps
    source = f"{steps[0].source} {steps[1].source}"
    return [steps[0]._replace(rest=f"{link} {first} and {second}", source=source, place="")]


def _all_of(things: list[str]) -> str:
    """List things, and say once what they all start with."""
    shared = re.match(r"the (?!given)(?:[\w ]+'s? )?", things[0])
    plain = not any(" of " in thing for thing in things)
    plain &= not any(one != two and two.endswith(one[3:]) for one in things for two in things)
    if shared and plain and all(thing.startswith(shared[0]) for thing in things):
        rests = [thing.removeprefix(shared[0]) for thing in things]
        if not any("'" in rest or rest.startswith("given") for rest in rests):
            return shared[0] + listed(rests)
    return together(things)

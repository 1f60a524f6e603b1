"""Sentences that tell every step that matters, and need no help from the name."""

import re
from collections.abc import Iterator

from docgen.comments.words import stems
from docgen.ensemble.english.commands.guards import goes_without_saying
from docgen.ensemble.english.commands.joining import in_turn
from docgen.ensemble.english.commands.steps import MINOR, SOMETIMES, VAGUE_THINGS, Step
from docgen.ensemble.english.commands.work import Work
from docgen.ensemble.english.readings import Reading

_VARIANTS = {"call": "for each", "each": "for each", "named": "named steps"}


def all_steps(work: Work) -> Iterator[Reading]:
    """Yield such sentences, the fullest first."""
    everything = work.steps + work.body.cleanup
    main = work.steps[work.main] if work.main is not None else None
    steps = [step for step in everything if step.weight > MINOR or step is main]
    if _only_stores(work):
        steps = everything
    elif not _are_worth_telling(steps, work):
        return
    kinds = [step.kind for step in steps]
    variant = next((_VARIANTS[kind] for kind in _VARIANTS if kind in kinds), "steps")
    if all(step.verb for step in everything):
        yield from _ended(variant, everything, work)
    if 0 < len(everything) - len(steps) <= len(steps) and (main or not work.head):
        yield from _ended("most steps", steps, work)


def _only_stores(work: Work) -> bool:
    """Tell a setter of one or more fields whose name cannot be read."""
    given = work.nouns.parameters
    plain = all(
        s.target.field and s.operator == "=" and s.expr.text in given for s in work.body.core
    )
    return plain and len(work.steps) == 1 and work.told and not work.head


def _are_worth_telling(steps: list[Step], work: Work) -> bool:
    if not all(s.verb and s.kind != "likewise" and s.when != SOMETIMES for s in steps):
        return False
    if not any(step.weight > MINOR for step in steps) or not work.is_in_the_steps:
        return False
    if any(step.kind == "call" for step in steps) and (steps[1:] or work.head):
        return False
    if steps[2:] and any(step.kind == "named" for step in steps):
        return False  # it would only read the code aloud
    if not steps[1:] and not work.stands_alone(steps[0]):
        return False
    if not work.head:
        return all(step.thing == "a message" or step.thing not in VAGUE_THINGS for step in steps)
    if any(step.thing in VAGUE_THINGS or step.thing.startswith("the entry ") for step in steps):
        return False
    if steps[0].verb == "store" and steps[0].thing.startswith("a new"):
        return False  # only a wrapper for what the name speaks of
    named = re.sub(r"this \w+|given", "", work.head.partition(" ")[2]).lower()
    said = steps[0].said().lower()
    if steps[1:] or not steps[0].rest:
        return bool(steps[1:]) or stems(named) <= stems(said)
    # One step must be about what the name is about, or it says less.
    about = said if steps[0].verb in ("set", "notify", "store", "copy") else steps[0].thing.lower()
    return stems("".join(named.split()[-1:])) <= stems(about) | stems("state value flag event")


def _ended(variant: str, steps: list[Step], work: Work) -> Iterator[Reading]:
    if not (said := in_turn(steps)):
        return
    if goes_without_saying(work.body, work.nouns, said):
        yield variant, said
    if not re.search(r", (?!then)| if ", said):
        for ending, whole in work.endings(said, simple=not steps[1:]):
            if ending == "guarded" or not work.body.exits:
                yield variant, whole
    if not work.body.exits:
        yield variant, said

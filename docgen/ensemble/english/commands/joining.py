"""Several steps as one clause."""

import re
from collections.abc import Sequence
from itertools import pairwise

from docgen.ensemble.english.commands.steps import Step
from docgen.ensemble.english.mood import in_mood, third_person
from docgen.ensemble.english.wording import listed

_MOST_STEPS = 3
_IT_AGAIN = re.compile(
    r"^(\w+ (?:the|this|an?) (?:given )?(\w+(?: \w+){0,2}?)(?: as [\w ]+?)?"
    r"(?: and| by|, then|,) \w+) (?:the given|this|the) \2(?=$|,| (?:as|to|and|from|in|if) )"
)
# "Store the given handler in the handlers under the given name".
_ITS_OWN_KIND = re.compile(
    r"(the given (?:\w+ )*?(\w+?)(?:y|ies|s)?) in (?:the (?:\w+ )?|`\w*)(?i:\2)(?:e?s|ies| map)`?"
    r"(?= under )"
)


def meanwhile(steps: Sequence[Step], start: str) -> str:
    """Add steps as participles; "" if a condition would seem to cover too many."""
    if any(step.when or "," in step.rest for step in steps[:-1]) or (steps[1:] and steps[-1].when):
        return ""
    said = " and ".join(step.said(ongoing=True) for step in steps)
    sets = all(step.verb == "set" and " and " not in step.said() for step in steps)
    return _tidy(start + (said.replace(" and setting ", " and ") if sets else said))


def in_turn(steps: Sequence[Step], *, then: bool = False) -> str:
    """Join a few steps, if the result reads right in the third person too."""
    clauses = [step.said() for step in steps]
    if steps[1:] and all(step.verb == "set" for step in steps) and not any(s.when for s in steps):
        plain = all(
            s.rest.startswith("to ") and " if " not in s.rest and " and " not in s.thing
            for s in steps
        )
        return f"set {listed([clause[4:] for clause in clauses])}" if plain else ""
    if (
        any(first.verb == second.verb and not second.when for first, second in pairwise(steps))
        and steps[2:]
    ):
        return ""
    if len(steps) > _MOST_STEPS or any(re.search(r" ,| if ", clause) for clause in clauses[:-1]):
        return ""
    if len({step[:2] for step in steps}) < len(steps):
        return ""
    conditional = " if " in clauses[-1]
    if len(steps) == _MOST_STEPS:
        last = conditional or not (then or " and " in clauses[0])
        joints = [" and ", ", then "] if last else [", then ", " and "]
    else:
        apart = then or conditional or any(" and " in clause for clause in clauses)
        joints = [", then " if apart else " and "][: len(steps) - 1]
    sentence, starts = clauses[0], [0]
    for joint, clause in zip(joints, clauses[1:], strict=True):
        sentence += joint
        starts.append(sentence.count(" "))
        sentence += clause
    if (other := steps[-1].otherwise) and sentence.endswith(other.said()):
        starts.append(sentence.count(" ") - other.said().count(" "))
    words, third = sentence.split(" "), in_mood(sentence, "third").lower().split(" ")
    return _tidy(sentence) if all(third[n] == third_person(words[n]) for n in starts) else ""


def _tidy(sentence: str) -> str:
    """Close up a comma, and name nothing twice."""
    sentence = _ITS_OWN_KIND.sub(r"\1", sentence.replace(" ,", ","))
    return _IT_AGAIN.sub(
        lambda m: f"{m[1]} {'them' if m[2].endswith('s') and not m[2].endswith('ss') else 'it'}",
        sentence,
    )

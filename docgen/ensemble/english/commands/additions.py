"""The reading of a name, with the one or two things that a caller most needs to know."""

import re
from collections.abc import Iterator

from docgen.comments.words import stems
from docgen.ensemble.english.commands.joining import in_turn, meanwhile
from docgen.ensemble.english.commands.manner import manner
from docgen.ensemble.english.commands.steps import MINOR, NOTABLE, SOMETIMES, VAGUE_THINGS, Step
from docgen.ensemble.english.commands.work import ALIKE, NO_NEWS, Work
from docgen.ensemble.english.lexicon import PREPOSITIONS
from docgen.ensemble.english.readings import Reading

_FEW_STEPS = 4  # among more, only a notable step deserves a mention
_FEW_STATEMENTS = 12
_LONGEST_WITH_TWO = 80
# These verbs say what is achieved, and leave open how.
_ENDS_NOT_MEANS = tuple(
    """
    abort activate cancel clean clear close deactivate destroy disable disconnect dispose enable
    end enter erase exit finish flush handle initialize invalidate leave mark pause prepare record
    release report reset resume set shut skip start stop tear visit
    """.split()
)
_SETS_A_CONSTANT = re.compile(r"|to (?:`[^`]+`|-?\d+|an empty \w+|the current time|a copy of .*)")


def name_and_more(work: Work) -> Iterator[Reading]:
    """Yield such sentences, the most telling first."""
    head = _sharpened(work) if work.head else _stand_in(work)
    if not head or not work.steps:
        return
    endings = list(work.endings(head, simple=" if " not in head))
    extras = list(_extras(work, head)) if work.told else []
    yield from (reading for weight, reading in extras if weight == NOTABLE and not endings)
    yield from endings
    yield from (reading for _, reading in extras)
    if head != work.head and not work.body.exits:
        yield "main step", head
    if work.head and " if " not in work.head:
        yield from manner(work.nouns, work.body, work.head)


def _stand_in(work: Work) -> str:
    """Let the step that the method is named for stand for a name that cannot be read."""
    if work.main is None or not work.main_does_it_all or not work.is_in_the_steps:
        return ""
    if work.steps[_FEW_STEPS:] or any(step.kind == "block" for step in work.steps):
        return ""
    step = work.steps[work.main]
    if work.steps[1:] and (step.thing.endswith(" flag") or step.verb == "mark"):
        return ""  # it only records what the others do
    return step.said() if _is_plain(step) and work.stands_alone(step) else ""


def _is_plain(step: Step) -> bool:
    telling = step.verb and step.weight > MINOR and step.kind != "call"
    return bool(telling) and not re.search(",| if ", step.said())


def _sharpened(work: Work) -> str:
    """Prefer the step that the method is named for to the name, if it says all of that."""
    head, (verb, _, thing) = work.head, work.head.partition(" ")
    if work.main is None or not work.has_one_main or not work.told:
        return head
    main = work.steps[work.main]
    if not _is_plain(main) or not (main.verb == verb or any({verb, main.verb} <= a for a in ALIKE)):
        return head
    vague = main.thing in VAGUE_THINGS and main.verb != "pop"
    if stems(thing) - stems("this given") <= stems(main.thing) and not vague:
        is_field = re.fullmatch(r"the (?!given)[\w ]+", main.thing)
        return head if is_field and work.nouns.parameters else main.said()  # not the argument
    links = PREPOSITIONS.isdisjoint(thing.split()) and re.match("(?:to|from|onto|at) ", main.rest)
    vague |= main.thing.startswith("a new")
    return f"{head} {main.rest}" if links and vague and " for each" not in main.rest else head


def _extras(work: Work, head: str) -> Iterator[tuple[int, Reading]]:
    """Yield the head with other steps, and how much those matter."""
    steps = work.steps
    means = all(s.verb and not s.when and s.kind not in ("call", "likewise") for s in steps)
    if work.main is None and means and len(steps) <= 2:
        vague = any(step.thing in VAGUE_THINGS for step in steps)
        other_verbs = all(step.verb not in (head.split()[0], "emit") for step in steps)
        if (
            other_verbs
            and head.startswith(_ENDS_NOT_MEANS)
            and any(s.weight > MINOR for s in steps)
            and not vague
        ):
            yield NOTABLE, ("by steps", meanwhile(steps, f"{head} by "))
        return
    ranked = [n for n in range(len(steps)) if _is_news(work, n, head)]
    ranked.sort(
        key=lambda n: (
            steps[n].when == SOMETIMES,
            -steps[n].weight,
            bool(steps[n].when),
            steps[n].verb == "set",
            -n,
        )
    )
    for chosen in (sorted(ranked[:2]), ranked[:1]) if ranked else ():
        extras = [steps[number] for number in chosen]
        if work.main is not None and work.main_does_it_all and chosen[0] > work.main:
            sentence = in_turn([Step(head), *extras], then=True)
        else:
            sentence = meanwhile(extras, f"{head}, ")
        named = any(step.kind == "named" for step in extras)
        variant = "name and named step" if named else "name and step"
        if len(chosen) == 1 or len(sentence) < _LONGEST_WITH_TWO:
            weight = max(step.weight for step in extras)
            yield weight, (SOMETIMES if extras[-1].when == SOMETIMES else variant, sentence)
    for step in work.body.cleanup[:1]:
        if _is_plain(step) and step.thing:
            yield NOTABLE, ("handled", f"{head}, {step.said(ongoing=True)} even on failure")


def _is_news(work: Work, number: int, head: str) -> bool:
    """Tell a step that is worth adding to the name."""
    step, steps = work.steps[number], work.steps
    if not step.verb or step.thing in VAGUE_THINGS or step.weight == MINOR or step.kind == "call":
        return False
    if step.weight < NOTABLE:
        stray = (step.when or step.verb in ("add", "increase")) and not work.main_does_it_all
        is_long = work.nouns.subject.facts.statements > _FEW_STATEMENTS
        if stray or is_long or len(steps) > _FEW_STEPS - (step.kind == "named"):
            return False
    if _is_bookkeeping(step, work):
        return False
    if step.verb in ("set", "copy") and not _SETS_A_CONSTANT.fullmatch(step.rest):
        return False
    # One of a row of like steps would pass for the only one.
    alike = sum((other.verb, other.place) == (step.verb, step.place) for other in steps)
    if alike > 1 or (step.when and sum(bool(other.when) for other in steps) > 2):
        return False
    same = (
        step.verb == head.split()[0]
        or number == work.main
        or stems(step.thing) <= stems(head) | stems("count")
    )
    repeats = work.scores[number] and same
    return not repeats and not stems(step.said()) <= stems(f"{head} {SOMETIMES}") | NO_NEWS


def _is_bookkeeping(step: Step, work: Work) -> bool:
    """Tell a step that only keeps the object's own records, which no caller sees."""
    if step.when:
        return False
    if step.place == "the attributes" or (step.kind == "named" and step.weight < NOTABLE):
        return True
    if step.rest.startswith("as not ") or step.thing.endswith(" flag") or step.verb == "store":
        return True
    if sum(event.expr.value == step.verb for event in work.nouns.subject.facts.calls) > 2:
        return True  # one of many
    is_small = step.verb in ("set", "increment", "decrement", "write", "append", "create")
    is_dropped = step.verb == "clear" and step.weight < NOTABLE and "cache" not in step.thing
    return (is_small or is_dropped) and work.main is None

"""Sentences from the steps of a body: all of them, or those that the name leaves unsaid."""

import re
from collections.abc import Iterator

from docgen.comments.words import stems
from docgen.ensemble.english.bodies import Reading
from docgen.ensemble.english.commands.checks import checking
from docgen.ensemble.english.commands.guards import failures, goes_without_saying, guard, is_told
from docgen.ensemble.english.commands.joining import in_turn, meanwhile
from docgen.ensemble.english.commands.manner import manner
from docgen.ensemble.english.commands.nouns import Nouns, statements_in
from docgen.ensemble.english.commands.outline import Outline, outline
from docgen.ensemble.english.commands.output import is_logging, logging_step
from docgen.ensemble.english.commands.steps import MINOR, NOTABLE, VAGUE_THINGS, Step, merged
from docgen.ensemble.english.lexicon import PREPOSITIONS
from docgen.ensemble.english.results import gives_itself, gives_result
from docgen.ensemble.english.wording import spelled_out, this
from docgen.ensemble.records import LAST_RESORT, Subject

_MOST_WORDS = 18
_MOST_STATEMENTS = 60  # a longer method is not summed up by a step or two
_MOST_HIDDEN = 8  # statements of local work, checks and guards
_FEW_STEPS = 4  # among more, only a notable step deserves a mention
_NO_NEWS = stems("given set store add append call new flag entry object value item update mark")
_ALWAYS_NEWS = re.compile(r"\d|unless|nothing|None|null|each| if ")
_ALIKE = ({"add", "append"}, {"remove", "delete", "discard"}, {"print", "write", "dump", "save"})
_SETS_A_CONSTANT = re.compile(r"|to (?:`[^`]+`|-?\d+|an empty \w+|the current time|a copy of .*)")
_VARIANTS = {"call": "called steps", "each": "for each", "named": "named steps"}


def is_command(subject: Subject) -> bool:
    """Tell a method that returns nothing, or itself."""
    acts = not gives_result(subject) or gives_itself(subject)
    return acts and subject.kind != "constructor" and not subject.facts.yields


def command_readings(subject: Subject, name: Reading) -> list[Reading]:
    """Return up to two sentences that say more than the reading of the name."""
    facts = subject.facts
    if not is_command(subject) or not facts.body or facts.statements > _MOST_STATEMENTS:
        return []
    if subject.simple_name.startswith("test") and not facts.parameters:
        return []  # a test's steps are only its means
    if facts.placeholder or not (facts.falls_through or facts.returns):
        return []
    nouns, head = Nouns(subject), "" if name[0] == LAST_RESORT else name[1]
    body = outline(nouns)
    if all(statement.kind == "raise" for statement in body.core) and not body.cleanup:
        if checked := checking(nouns, head):
            return [checked]
        calls = [s.expr for s in facts.body if s.kind == "evaluate" and is_logging(s.expr)]
        whole = len(calls) == len(facts.body)
        body = body._replace(steps=merged([logging_step(call, nouns) for call in calls if whole]))
    writer = _Writer(nouns, body, head)
    alone = next(filter(writer.fits, writer.alone()), None)
    if subject.kind == "property":  # that it acts at all is a surprise, and so is its result
        return (
            [(alone[0], f"{alone[1]} and return {this(subject)}")]
            if alone and not body.exits
            else []
        )
    named = next(filter(writer.fits, writer.after_name(told=bool(alone))), None)
    if named and not head:
        named = "main step", named[1]
    return list({reading[1]: reading for reading in (alone, named) if reading}.values())


class _Writer:
    def __init__(self, nouns: Nouns, body: Outline, head: str) -> None:
        subject = nouns.subject
        self._nouns, self._body, self._head, self._steps = nouns, body, head, body.steps
        words = spelled_out(subject.simple_name)
        self._name = stems(" ".join(words)) - stems("set get do on") or stems(" ".join(words))
        typed = " ".join(f"{p.name} {p.type}" for p in subject.facts.parameters)
        signature = f"{subject.name} {typed}"
        self._known = _stems(signature) | stems(f"{signature} {head}") | _NO_NEWS
        self._scores = [self._overlap(step) for step in body.steps]
        best = max(self._scores, default=0)
        self._main = self._scores.index(best) if best else None  # the step that it is named for
        self._told = is_told(body, nouns)
        if self._main is not None and head:  # another verb for the same thing is no news
            self._known |= stems(body.steps[self._main].verb)

    def fits(self, reading: Reading) -> bool:
        """Tell a sentence that is short, and says something that the signature does not."""
        sentence = reading[1]
        if not sentence or len(sentence.split()) > _MOST_WORDS:
            return False
        return bool(stems(sentence) - self._known or _ALWAYS_NEWS.search(sentence))

    def _overlap(self, step: Step) -> int:
        if step.kind in ("inherited", "namesake"):
            return len(self._name) + 1
        if step.kind == "likewise":
            return 0
        verbs = " ".join(" ".join(alike) for alike in _ALIKE if step.verb in alike)
        return len(self._name & _stems(f"{step.source[:600]} {step.verb} {verbs}"))

    def _ended(self, sentence: str, *, simple: bool) -> Iterator[Reading]:
        """Yield a sentence with what the method catches, and with when it does nothing."""
        if said := failures(self._body, self._nouns):
            yield "handled", sentence + said
        if said := guard(self._body, self._nouns, sentence, simple=simple):
            yield "guarded", sentence + said

    def alone(self) -> Iterator[Reading]:
        """Yield sentences that tell every step that matters, and need no help from the name."""
        everything = self._steps + self._body.cleanup
        main = self._steps[self._main] if self._main is not None else None
        steps = [s for s in everything if s.weight > MINOR or s.kind == "call" or s is main]
        if not steps or not all(step.verb for step in steps) or not self._tells_enough():
            return
        kinds = [step.kind for step in steps]
        if not any(
            step.weight > MINOR and (step.kind != "call" or not steps[1:]) for step in steps
        ):
            return
        if "likewise" in kinds or kinds.count("call") > (not self._head):
            return
        if (self._head and not self._can_replace_name(steps)) or (
            kinds == ["call"] and not self._is_more(steps[0])
        ):
            return
        if len(steps) == 1 and not steps[0].when and not self._stands_alone(steps[0]):
            return
        variant = next((_VARIANTS[kind] for kind in _VARIANTS if kind in kinds), "steps")
        minor = len(everything) - len(steps)
        whole = in_turn(everything) if all(step.verb for step in everything) else ""
        most = in_turn(steps) if 0 < minor <= len(steps) and (main or not self._head) else ""
        for name, said in ((variant, whole), ("most steps", most)):
            if said and goes_without_saying(self._body, self._nouns, said):
                yield name, said
            if said and not re.search(r", (?!then)| if ", said):
                yield from ((name, whole) for _, whole in self._ended(said, simple=not steps[1:]))
            if said and not self._body.exits:
                yield name, said

    def _tells_enough(self) -> bool:
        """Tell whether the steps are the method's work, and not what follows its real work."""
        facts = self._nouns.subject.facts
        hidden = facts.statements - sum(1 for _ in statements_in(self._body.core))
        checks = facts.raises and self._main is None and not self._head
        return self._told and not checks and hidden <= _MOST_HIDDEN

    def _stands_alone(self, step: Step) -> bool:
        """Tell a step that makes a sentence worth reading."""
        if step.kind == "named" and not step.rest and "`" not in step.thing:
            named_for = max(self._scores, default=0) * 2 >= len(self._name)
            return step.weight == NOTABLE or (named_for and step.weight > MINOR)
        return bool(step.thing or "each" in step.rest)

    def _is_more(self, call: Step) -> bool:
        """Tell whether there is more to say of a call than that it is made."""
        return bool(call.rest and (call.when or "each" in call.rest or self._body.handlers))

    def _can_replace_name(self, steps: list[Step]) -> bool:
        if any(step.thing in VAGUE_THINGS for step in steps):
            return False
        named = stems(re.sub(r"this \w+|given", "", self._head.partition(" ")[2]))
        return bool(steps[1:] or steps[0].rest) or named <= stems(steps[0].said())

    def after_name(self, *, told: bool) -> Iterator[Reading]:
        """Yield the reading of the name, with the one or two things that matter most."""
        head, steps = self._head or self._stand_in(), self._steps
        if not head or not steps or (told and self._main is not None):
            return
        if self._main is not None and self._told and self._scores.count(max(self._scores)) == 1:
            head = _sharpened(head, steps[self._main], bool(self._nouns.parameters))
        endings = list(self._ended(head, simple=True))
        extras = list(self._extras(head)) if self._told else []
        yield from (reading for weight, reading in extras if weight >= NOTABLE and not endings)
        yield from endings
        yield from (reading for _, reading in extras)
        if head != self._head and not self._body.exits:
            yield "main step", head
        if self._head:
            yield from manner(self._nouns, self._body, self._head)

    def _stand_in(self) -> str:
        """Let the step that the method is named for stand for a name that cannot be read."""
        if self._main is None or not self._tells_enough() or not self._is_the_job(self._main):
            return ""
        if self._steps[_FEW_STEPS:] or any(step.kind == "block" for step in self._steps):
            return ""
        step = self._steps[self._main]
        plain = step.verb and step.weight > MINOR and not step.when and step.kind != "call"
        return step.said() if plain and self._stands_alone(step) and "," not in step.rest else ""

    def _extras(self, head: str) -> Iterator[tuple[int, Reading]]:
        steps, main = self._steps, self._main
        simple = all(step.verb and not step.when and step.kind != "call" for step in steps)
        if main is None and simple and len(steps) <= 2 and steps[-1].kind != "likewise":
            if all(s.verb != head.split()[0] for s in steps) and any(
                s.weight > MINOR and s.thing for s in steps
            ):
                yield NOTABLE, ("by steps", f"{head} by {meanwhile(steps)}")
            return
        ranked = [n for n in range(len(steps)) if self._is_news(n, head)]
        ranked.sort(
            key=lambda n: (-steps[n].weight, bool(steps[n].when), steps[n].verb == "set", -n)
        )
        for chosen in (sorted(ranked[:2]), ranked[:1]) if ranked else ():
            extras = [steps[number] for number in chosen]
            if main is not None and self._is_the_job(main) and chosen[0] > main:
                sentence = in_turn([Step(head), *extras], then=True)
            else:
                sentence = meanwhile(extras)
                sentence = sentence and f"{head}, {sentence}"
            if len(chosen) == 1 or len(sentence) < 80:
                named = any(step.kind == "named" for step in extras)
                variant = "name and named step" if named else "name and step"
                yield max(step.weight for step in extras), (variant, sentence)
        for step in self._body.cleanup[:1]:
            if step.verb and step.thing and not step.when and step.kind != "call":
                yield NOTABLE, ("cleanup", f"{head}, {step.said(ongoing=True)} even on failure")

    def _is_the_job(self, number: int) -> bool:
        """Tell a step that does all that the name says, so that the others come after it."""
        alone = self._scores.count(self._scores[number]) == 1
        return (
            alone
            and self._scores[number] >= len(self._name)
            and self._steps[number].kind != "block"
        )

    def _is_news(self, number: int, head: str) -> bool:
        """Tell a step that is worth adding to the name."""
        step, steps = self._steps[number], self._steps
        if (
            not step.verb
            or step.thing in VAGUE_THINGS
            or step.weight == MINOR
            or step.kind == "call"
        ):
            return False
        beside_the_job = self._main is not None and self._is_the_job(self._main)
        if (
            step.weight < NOTABLE
            and (step.when or step.verb in ("add", "increase"))
            and not beside_the_job
        ):
            return False
        if step.weight < NOTABLE and len(steps) > _FEW_STEPS - (step.kind == "named"):
            return False
        if step.verb in ("set", "copy") and not _SETS_A_CONSTANT.fullmatch(step.rest):
            return False
        # One of a row of like steps would pass for the only one.
        alike = sum((other.verb, other.place) == (step.verb, step.place) for other in steps)
        if alike > 1 or (step.when and sum(bool(other.when) for other in steps) > 2):
            return False
        repeats = self._scores[number] and (step.verb == head.split()[0] or number == self._main)
        return not repeats and not stems(step.said()) <= stems(head) | _NO_NEWS


def _sharpened(head: str, main: Step, takes: bool) -> str:
    """Prefer the step that the method is named for to the name, if it says all of that."""
    said = main.said()
    if not main.verb or main.weight == MINOR or "," in said or " if " in said:
        return head
    verb, _, thing = head.partition(" ")
    if main.verb != verb and not any({verb, main.verb} <= alike for alike in _ALIKE):
        return head
    if stems(thing) - stems("this given") <= stems(main.thing) and main.thing not in VAGUE_THINGS:
        # A field would be taken for the argument.
        return head if takes and re.fullmatch(r"the (?!given)[\w ]+", main.thing) else said
    links = PREPOSITIONS.isdisjoint(thing.split()) and main.rest.startswith(
        ("to ", "from ", "onto ", "at ")
    )
    vague = main.thing in VAGUE_THINGS or main.thing.startswith("a new")
    return f"{head} {main.rest}" if links and vague and " for each" not in main.rest else head


def _stems(code: str) -> set[str]:
    return stems(" ".join(" ".join(spelled_out(name)) for name in re.findall(r"\w+", code)))

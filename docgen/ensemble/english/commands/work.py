"""The steps of a body, held against the method's name."""

import re
from collections.abc import Iterator

from docgen.comments.words import stems
from docgen.ensemble.english.commands.checks import TESTS
from docgen.ensemble.english.commands.effects import holds
from docgen.ensemble.english.commands.guards import failures, guard, is_told
from docgen.ensemble.english.commands.nouns import Nouns
from docgen.ensemble.english.commands.outline import Outline
from docgen.ensemble.english.commands.steps import MINOR, NOTABLE, Step
from docgen.ensemble.english.readings import Reading
from docgen.ensemble.english.syntax import statements_in
from docgen.ensemble.english.wording import spelled_names

ALIKE = ({"add", "append"}, {"remove", "delete", "discard"}, {"print", "write", "dump", "save"})
NO_NEWS = stems(
    "given set store add append call new flag entry object value item update mark static"
)

_ALWAYS_NEWS = re.compile(
    r"\d|unless|nothing|None|null|each| if | under |(?:into|updating) the given"
)
_MOST_WORDS = 18
_MOST_HIDDEN = 8  # statements of local work, checks and guards


class Work:
    """Knows which step a method is named for, and what its signature already says."""

    def __init__(self, nouns: Nouns, body: Outline, head: str) -> None:
        """Take the reading of the name as `head`; "" if it cannot be read."""
        subject = nouns.subject
        self.nouns, self.body, self.head, self.steps = nouns, body, head, body.steps
        name = _stems(subject.simple_name)
        self._name = name - stems("set get do on") or name
        self.scores = [self._overlap(step) for step in body.steps]
        best = max(self.scores, default=0)
        self.main = self.scores.index(best) if best else None
        # The one condition in a check is what it looks for, and no reason to skip it.
        self._is_a_test = head.startswith(TESTS) and not holds(
            body.core, "branches", "for", "while"
        )
        self.told = is_told(body, nouns) and not (self._is_a_test and body.exits)
        signature = " ".join(
            [subject.name, *(f"{p.name} {p.type}" for p in nouns.parameters.values())]
        )
        self._known = _stems(signature) | stems(f"{signature} {head}") | NO_NEWS
        if self.main is not None:  # another verb for the same thing is no news
            self._known |= stems(body.steps[self.main].verb)

    def _overlap(self, step: Step) -> int:
        if step.kind in ("inherited", "namesake"):
            return len(self._name) + 1
        if step.kind == "likewise":
            return 0
        verbs = " ".join(" ".join(alike) for alike in ALIKE if step.verb in alike)
        return len(self._name & _stems(f"{step.source[:600]} {step.verb} {verbs}"))

    def fits(self, reading: Reading) -> bool:
        """Tell a sentence that is short, and says something that the name's reading does not."""
        sentence = reading[1]
        if not sentence or len(sentence.split()) > _MOST_WORDS:
            return False
        return not self.head or bool(stems(sentence) - self._known or _ALWAYS_NEWS.search(sentence))

    @property
    def has_one_main(self) -> bool:
        """Whether one step is nearer to the name than all others."""
        return self.main is not None and self.scores.count(max(self.scores)) == 1

    @property
    def main_does_it_all(self) -> bool:
        """Whether one step does all that the name says, so that the others are beside it."""
        if self.main is None or not self.has_one_main:
            return False
        step = self.steps[self.main]
        beside = step.weight == MINOR and step.verb == "set" and not self.head.startswith("set")
        return self.scores[self.main] >= len(self._name) and step.kind != "block" and not beside

    @property
    def is_in_the_steps(self) -> bool:
        """Whether the steps are the method's work, and not just what follows its real work."""
        facts = self.nouns.subject.facts
        hidden = facts.statements - sum(1 for _ in statements_in(self.body.core))
        tests = [guard.expr for raised in facts.raises for guard in raised.event.conditions]
        checks = any(part.kind == "call" for test in tests for part in test.walk())
        unexplained = checks and self.main is None and not self.head
        return self.told and not unexplained and hidden <= _MOST_HIDDEN

    def stands_alone(self, step: Step) -> bool:
        """Tell a step that makes a sentence worth reading."""
        if step.kind == "call":
            return " each " in step.rest
        if step.kind == "named" and not (step.rest or step.when or "`" in step.thing):
            named_for = max(self.scores, default=0) * 2 >= len(self._name)
            return step.weight == NOTABLE or (named_for and step.weight > MINOR)
        return bool(step.thing or step.when or " each " in step.rest)

    def endings(self, sentence: str, *, simple: bool) -> Iterator[Reading]:
        """Yield a sentence with what the method catches, and with when it does nothing."""
        if said := failures(self.body, self.nouns):
            yield "handled", sentence + said
        if not self._is_a_test and (said := guard(self.body, self.nouns, sentence, simple=simple)):
            yield "guarded", sentence + said


def _stems(code: str) -> set[str]:
    return stems(spelled_names(code))

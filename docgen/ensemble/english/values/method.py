"""What the readers of a method's result share."""

import re
from collections.abc import Iterator
from functools import cached_property

from docgen.comments.words import stems
from docgen.ensemble.english.lexicon import VERBS
from docgen.ensemble.english.readings import Reading
from docgen.ensemble.english.results import gives_truth
from docgen.ensemble.english.syntax import is_construction
from docgen.ensemble.english.values.following import UNKNOWN, same
from docgen.ensemble.english.values.nouns import Nouns
from docgen.ensemble.english.values.outcomes import Outcome, outcomes
from docgen.ensemble.english.values.tracing import Trace
from docgen.ensemble.english.wording import is_plural, spelled_names, spelled_out
from docgen.ensemble.records import Subject
from docgen.source.facts import Expr

Readings = Iterator[Reading]

# A name that starts with one of these is that of a method which is called for its result.
QUERIES = frozenset(
    """adjust build calculate choose clone collect compare compute construct convert copy create
    decode describe determine encode escape evaluate expand extract find flatten gather generate get
    guess infer interpolate join list look make normalize parse peek pick produce replace resolve
    retrieve return select transform translate trim unescape unquote wrap yield""".split()
)
# Of the words that may also be nouns, these name a call that changes something.
_ACTIONS = frozenset(
    """call close commit fire force import lock poll post process query record release report
    request run schedule start stop store sync trigger""".split()
)
_NO_NEWS = stems("return given new value object list result built create instance there none null")
# What tells something even in the signature's own words: a number, a case, a copy, a symbol.
_NEWS = re.compile(r" -?\d|, or | if |; |a copy of|a new \w+ of| `[^\w`]+`|`__")


class Method:
    """A traced method, with the reading of its name."""

    def __init__(self, subject: Subject, head: str) -> None:
        """Trace the body. The `head` is "" for a name that cannot be read."""
        self.subject, self.head = subject, head
        self.nouns = Nouns(subject)
        self.trace = Trace(subject)
        self.truth = gives_truth(subject) or head.startswith("return whether")
        self.results = outcomes(
            self.trace.exits, truth=self.truth, raises=bool(subject.facts.raises)
        )

    @cached_property
    def only_computes(self) -> bool:
        """Whether the result is all that the method is for, as far as its code shows."""
        used = [exit.value for exit in (*self.trace.exits, *self.trace.yields)]
        used += [*self.trace.values, *(test for result in self.results for test in result.tests)]
        return not self.trace.effects and not any(acts(p) for value in used for p in value.walk())

    @cached_property
    def main(self) -> Expr:
        """The one result that is more than a constant, or `UNKNOWN`."""
        values = [r.value for r in self.results if not self.nouns.constant(r.value)]
        return values[0] if values and all(same(v, values[0]) for v in values) else UNKNOWN

    @cached_property
    def distinct(self) -> list[Outcome]:
        """The first result of each value."""
        kept: list[Outcome] = []
        for result in self.results:
            if not any(same(result.value, other.value) for other in kept):
                kept.append(result)
        return kept

    @cached_property
    def noun(self) -> str:
        """What the name says is returned, without what that is for: "cached page", or ""."""
        found = re.match(r"(?:return|yield) the (.*?)(?: (?:for|by|from|in|with|to) |$)", self.head)
        return found[1] if found else ""

    @property
    def are(self) -> str:
        """The form of "to be" that goes with the name's noun."""
        return "are" if is_plural(self.noun.partition(" of ")[0]) else "is"

    def names_it(self, phrase: str) -> bool:
        """Tell a phrase that can take the place of the name's noun, since it has its last word."""
        return stems("".join(self.noun.split()[-1:])) <= stems(phrase)

    def is_news(self, sentence: str) -> bool:
        """Tell a sentence that says something which the signature does not."""
        name = self.subject.simple_name.lower().replace("_", "")
        said = {stem for stem in stems(sentence) - self._known if stem not in name}
        return bool(said or _NEWS.search(sentence))

    @cached_property
    def _known(self) -> set[str]:
        facts = self.subject.facts
        typed = " ".join(f"{p.name} {p.type}" for p in facts.parameters)
        owner = "".join(spelled_out(self.subject.name.rpartition(".")[0])[-1:])
        signature = f"{owner} {self.subject.simple_name} {typed} {facts.return_type}"
        return stems(f"{signature} {spelled_names(signature)} {self.head}") | _NO_NEWS


def acts(call: Expr) -> bool:
    """Tell a call that is named for something that it does."""
    verb = "".join(spelled_out(call.value)[:1])
    return (
        call.kind == "call"
        and not is_construction(call)
        and verb not in QUERIES
        and (verb in VERBS or verb in _ACTIONS)
    )

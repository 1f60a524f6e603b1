"""A run in which a person decides on each comment. Each one is saved as soon as it is accepted."""

from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from typing import NamedTuple, Protocol

from docgen.annotate.drafts import Proposal, Slot, batches
from docgen.annotate.outcomes import Drafter, Outcome
from docgen.annotate.report import PASSED_OVER
from docgen.ensemble.verifier import Verdict

_BATCH = 4  # methods, so that the first is soon on the screen
_AHEAD = 12  # batches that are generated while the person reads


class Offer(NamedTuple):
    """A target, with the comments to choose from."""

    slot: Slot
    proposals: list[Proposal]  # first the one that a run without review would write
    refusal: str  # why such a run would write none, or ""
    number: int
    total: int


class Person(Protocol):
    """Whoever reviews."""

    def choose(self, offer: Offer) -> Proposal | None:
        """Return the comment to write, or None to skip. Raise `Quit` to end the review."""

    def wait(self) -> None:
        """Hear that the next offer is not ready yet."""


class Quit(Exception):
    """The person has had enough."""


class Review(NamedTuple):
    """The parties to a review."""

    drafter: Drafter
    person: Person
    deliver: Callable[[Outcome], Outcome]  # saves and reports, and returns what became of it
    offers_declined: bool

    def run(self) -> None:
        """Offer the targets in order, until they are done or the person quits."""
        total, on_disk, problem = self.drafter.plan.size, b"", ""
        with closing(self._judged()) as judged:
            for number, (slot, verdicts) in enumerate(judged, 1):
                if not slot.number:
                    on_disk, problem = slot.draft.source.text.raw, ""
                slot.draft.written, slot.draft.skipped = [], []  # earlier ones are reported
                try:
                    if problem:
                        slot.decline(problem)
                    else:
                        self._settle(self._offer(slot, verdicts, number, total))
                except Quit:
                    return
                outcome = Outcome(slot.subject.path, [], slot.draft.skipped)
                if slot.draft.written:
                    outcome = self.drafter.proved(slot.draft)._replace(before=on_disk)
                outcome = self.deliver(outcome)
                on_disk, problem = outcome.after or on_disk, outcome.problem or problem

    def _offer(self, slot: Slot, verdicts: list[Verdict], number: int, total: int) -> Offer:
        cleared = list(slot.proposals(self.drafter.bar.cleared_by(verdicts)))
        distinct: dict[str, Proposal] = {}
        for proposal in (*cleared, *slot.proposals(verdicts)):
            distinct.setdefault("\n".join(proposal.lines), proposal)
        refusal = "" if cleared else self.drafter.bar.refusal(verdicts)
        return Offer(slot, list(distinct.values()), refusal, number, total)

    def _settle(self, offer: Offer) -> None:
        if offer.refusal and not self.offers_declined:
            offer.slot.decline(offer.refusal)
        elif chosen := self.person.choose(offer):
            offer.slot.accept(chosen)
        else:
            offer.slot.decline(PASSED_OVER)

    def _judged(self) -> Generator[tuple[Slot, list[Verdict]], None, None]:
        drafter, thinker = self.drafter, ThreadPoolExecutor(1)
        due = batches(drafter.drafts(drafter.plan.jobs, self.deliver), _BATCH)
        ahead: deque[tuple[list[Slot], Future[list[list[Verdict]]]]] = deque()
        try:
            while True:
                for slots in islice(due, _AHEAD - len(ahead)):
                    subjects = [slot.subject for slot in slots]
                    ahead.append((slots, thinker.submit(drafter.ensemble.verdicts, subjects)))
                if not ahead:
                    return
                slots, verdicts = ahead.popleft()
                if not verdicts.done():
                    self.person.wait()
                yield from zip(slots, verdicts.result(), strict=True)
        finally:
            thinker.shutdown(wait=False, cancel_futures=True)

"""Members propose, the facts veto, and the verifier ranks."""

from collections.abc import Sequence
from importlib import import_module

from docgen.ensemble.grammar import Grammar
from docgen.ensemble.lm import store
from docgen.ensemble.loading import Options, needing
from docgen.ensemble.presets import Preset, TorchMember
from docgen.ensemble.recall import Recall
from docgen.ensemble.records import Candidate, Member, Reviewer, Subject
from docgen.ensemble.verifier import Verdict, Verifier
from docgen.ensemble.vetoes import stands


class Ensemble:
    """A preset's members, loaded."""

    def __init__(self, preset: Preset, options: Options, more: Sequence[Member] = ()) -> None:
        """Load the members, downloading a model if need be. `more` join the preset's."""
        self._verifier = Verifier.load(preset.verifier)
        self.members = (*(load_member(entry, options) for entry in preset.members), *more)

    def candidates(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Gather every member's proposals for each subject, but those that the facts contradict."""
        gathered: list[list[Candidate]] = [[] for _ in subjects]
        for member in sorted(self.members, key=lambda member: isinstance(member, Reviewer)):
            if isinstance(member, Reviewer):
                gathered = member.review(subjects, gathered)
            else:
                gathered = [a + b for a, b in zip(gathered, member.propose(subjects), strict=True)]
        return [
            [candidate for candidate in candidates if stands(candidate, subject)]
            for subject, candidates in zip(subjects, gathered, strict=True)
        ]

    def verdicts(self, subjects: Sequence[Subject]) -> list[list[Verdict]]:
        """Return each subject's candidates, the one most worth writing first."""
        return list(map(self._verifier.judge, subjects, self.candidates(subjects)))


def load_member(entry: str | store.ModelSource | TorchMember, options: Options) -> Member:
    """Load one entry of a preset."""
    if isinstance(entry, str):
        return Grammar() if entry == "grammar" else Recall()
    if isinstance(entry, TorchMember):
        with needing("torch"):
            module = import_module(f"docgen.ensemble.{entry.kind}.member")
            member: Member = module.load(entry.table, entry.folder, options)
        return member
    from docgen.ensemble.lm.member import LanguageModel

    return LanguageModel(entry, options)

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

_SURE = 0.95
_SAYS_MORE = 0.9
_ACCESSORS = ("getter", "setter")  # variants whose body only reads or stores a field


class Ensemble:
    """A preset's members, loaded."""

    def __init__(self, preset: Preset, options: Options, more: Sequence[Member] = ()) -> None:
        """Load the members, downloading a model if need be. `more` join the preset's."""
        self._verifier = Verifier.load(preset.verifier)
        self.members = (*(load_member(entry, options) for entry in preset.members), *more)
        self._has_outsiders = bool(more) or any(isinstance(e, TorchMember) for e in preset.members)

    def candidates(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Gather every member's proposals for each subject, but those that the facts contradict."""
        cheap = [member for member in self.members if isinstance(member, Grammar | Recall)]
        costly = [member for member in self.members if member not in cheap]
        gathered = _extended(cheap, subjects, [[] for _ in subjects])
        if costly:
            unsure = [n for n, s in enumerate(subjects) if not self._is_settled(s, gathered[n])]
            more = _extended(costly, [subjects[n] for n in unsure], [gathered[n] for n in unsure])
            for number, candidates in zip(unsure, more, strict=True):
                gathered[number] = candidates
        return gathered

    def _is_settled(self, subject: Subject, cheap: list[Candidate]) -> bool:
        """Tell whether a model is unlikely to better the grammar, so that none need run.

        That was measured for docgen's own models. Any other may know more, so it is spared only
        where one statement leaves nothing more to say.
        """
        is_short = subject.facts.statements <= 1
        if self._has_outsiders and not is_short:
            return False
        verdicts = self._verifier.judge(subject, [c for c in cheap if not c.is_borrowed])
        return any(
            verdict.informative >= _SAYS_MORE
            or (is_short and (verdict.candidate.variant in _ACCESSORS or not self._has_outsiders))
            for verdict in verdicts
            if verdict.confidence >= _SURE
        )

    def verdicts(self, subjects: Sequence[Subject]) -> list[list[Verdict]]:
        """Return each subject's candidates, the one most worth writing first."""
        return list(map(self._verifier.judge, subjects, self.candidates(subjects)))


def _extended(
    members: Sequence[Member], subjects: Sequence[Subject], gathered: list[list[Candidate]]
) -> list[list[Candidate]]:
    """Add the members' candidates. Those that judge come last, so as to see all the others'."""
    for member in sorted(members, key=lambda member: isinstance(member, Reviewer)):
        if isinstance(member, Reviewer):
            gathered = member.review(subjects, gathered)
        else:
            gathered = [a + b for a, b in zip(gathered, member.propose(subjects), strict=True)]
    return [
        [candidate for candidate in candidates if stands(candidate, subject)]
        for subject, candidates in zip(subjects, gathered, strict=True)
    ]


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

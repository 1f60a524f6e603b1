"""Members propose, the facts veto, and the verifier ranks."""

import re
from collections.abc import Sequence
from importlib import import_module

from docgen.comments.claims import broken_claims
from docgen.comments.model import Comment
from docgen.ensemble.english.results import gives_itself
from docgen.ensemble.grammar import Grammar
from docgen.ensemble.lm import store
from docgen.ensemble.loading import Options, needing
from docgen.ensemble.presets import Preset, TorchMember
from docgen.ensemble.recall import Recall
from docgen.ensemble.records import Candidate, Member, Subject
from docgen.ensemble.verifier import Verdict, Verifier

_RETURNS_ANOTHER = re.compile(r"(?:Return|Get)s? (?!.*\b(?:this|self|itself)\b)")


class Ensemble:
    """A preset's members, loaded."""

    def __init__(self, preset: Preset, options: Options, more: Sequence[Member] = ()) -> None:
        """Load the members, downloading a model if need be. `more` join the preset's."""
        self._verifier = Verifier.load(preset.verifier)
        self._threshold = preset.min_confidence
        self._members = [*(_member(entry, options) for entry in preset.members), *more]

    def candidates(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Gather every member's proposals for each subject, but those that the facts contradict."""
        proposals = zip(*(member.propose(subjects) for member in self._members), strict=True)
        return [
            [c for proposed in by_member for c in proposed if stands(c, subject)]
            for subject, by_member in zip(subjects, proposals, strict=True)
        ]

    def verdicts(self, subjects: Sequence[Subject]) -> list[list[Verdict]]:
        """Return each subject's candidates, the one most worth writing first."""
        subjects = list(map(self.screened, subjects))
        return list(map(self._verifier.judge, subjects, self.candidates(subjects)))

    def screened(self, subject: Subject) -> Subject:
        """Hide a method's neighbours, unless the grammar alone would get it a comment.

        So neighbours improve a comment, but never decide that there is one. Otherwise what one run
        wrote could lift a declined method over the threshold, and a second run would change files.
        """
        grammar = next((member for member in self._members if isinstance(member, Grammar)), None)
        if not (grammar and self._threshold and subject.neighbours):
            return subject
        candidates = [c for c in grammar.propose([subject])[0] if stands(c, subject)]
        verdicts = self._verifier.judge(subject, candidates)
        is_settled = any(verdict.reaches(self._threshold) for verdict in verdicts)
        return subject if is_settled else subject._replace(neighbours=())


def stands(candidate: Candidate, subject: Subject) -> bool:
    """Tell whether the facts leave a candidate standing."""
    if (
        gives_itself(subject)
        and _RETURNS_ANOTHER.match(candidate.text)
        and subject.facts.assignments
    ):
        return False
    comment = Comment(candidate.text, prose=candidate.text)
    return not broken_claims(comment, subject.facts, subject.language)


def _member(entry: str | store.ModelSource | TorchMember, options: Options) -> Member:
    if isinstance(entry, str):
        return Grammar() if entry == "grammar" else Recall()
    if isinstance(entry, TorchMember):
        with needing("torch"):
            module = import_module(f"docgen.ensemble.{entry.kind}.member")
            member: Member = module.load(entry.table, entry.folder, options)
        return member
    from docgen.ensemble.lm.member import LanguageModel

    return LanguageModel(entry, options.progress, reuse=options.reuse)

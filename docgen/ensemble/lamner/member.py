"""A trained LAMNER as a member of the ensemble."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from docgen.ensemble import networks
from docgen.ensemble.lamner.summariser import KIND, Summariser
from docgen.ensemble.lamner.tokens import read_code
from docgen.ensemble.loading import Options
from docgen.ensemble.member_tables import check_keys, checking
from docgen.ensemble.records import Candidate, Subject
from docgen.ensemble.stacked.choice import Choice, Draft, candidates
from docgen.errors import DocgenError

BEAMS = 4

_KEYS = {"model": str, "beams": int}
_MOST_BEAMS = 64


class Lamner:
    """Proposes the best sentence of a search."""

    def __init__(self, summariser: Summariser, beams: int = BEAMS) -> None:
        """With one beam the search is greedy."""
        self._summariser, self._beams = summariser, beams

    def propose(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Return a whole sentence for each method, and nothing for a class or a module."""
        return [candidates(drafts, Choice(), KIND) for drafts in self._drafts(subjects)]

    def parts(self, subjects: Sequence[Subject]) -> dict[str, list[str]]:
        """Return the sentences without the neighbours' say, if they have one."""
        if not self._summariser.strength:
            return {}
        return {"without retrieval": list(map(Choice().best, self._drafts(subjects, strength=0)))}

    def explain(self, subject: Subject) -> networks.Explanation:
        """Show the attention and the votes behind the best sentence."""
        return self._summariser.explain(read_code(subject.language, subject.code), self._beams)

    def _drafts(
        self, subjects: Sequence[Subject], strength: float | None = None
    ) -> list[list[Draft]]:
        codes = [read_code(s.language, s.code) for s in subjects if not s.is_container]
        found = iter(self._summariser.drafts(codes, self._beams, strength))
        return [[] if subject.is_container else next(found) for subject in subjects]


def load(table: Mapping[str, Any], folder: Path, options: Options) -> Lamner:
    """Load a preset's member of the kind "lamner"."""
    with checking(KIND, folder):
        check_keys(table, _KEYS)
        if not 1 <= table.get("beams", BEAMS) <= _MOST_BEAMS:
            raise ValueError(f"beams must be from 1 to {_MOST_BEAMS}")
    model = folder / table["model"] if "model" in table else networks.trained(KIND)
    if not networks.weights_file(model, KIND).is_file():
        raise DocgenError(
            f"there is no trained LAMNER in {model}: make a data set with `docgen model dataset`, "
            "then run `docgen model train lamner DATA`"
        )
    options.progress("Loading LAMNER", 0, None)
    summariser = Summariser.load(model, networks.choose_device(options.device))
    return Lamner(summariser, table.get("beams", BEAMS))

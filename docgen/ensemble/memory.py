"""The repository's own comments, searchable by how alike two methods are."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable

from docgen.comments.words import overlap, stems
from docgen.ensemble.records import Example, Neighbour

# A search looks at a bounded number of examples, so that its cost is the same in any repository.
_PER_KEY = 24
_SHORTLIST = 6


class Memory:
    """An index of examples by the words of their names, in each file and overall."""

    def __init__(self, examples: Iterable[Example]) -> None:
        """Index the examples."""
        self._examples = list(examples)
        self._postings: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._parameters: dict[tuple[str, str], list[tuple[Example, str]]] = defaultdict(list)
        for number, example in enumerate(self._examples):
            for key in _keys(example.language, example.path, example.name):
                self._postings[key].append(number)
            for name, text in example.parameters:
                for scope in (example.path, example.language):
                    self._parameters[scope, name].append((example, text))

    def neighbours(
        self, language: str, path: str, name: str, line: int, code: str
    ) -> tuple[Neighbour, ...]:
        """Return up to three examples that resemble a method, never the method itself."""
        votes: dict[int, float] = defaultdict(float)
        for key in _keys(language, path, name):
            numbers = self._postings.get(key, [])
            for number in numbers[:_PER_KEY]:
                votes[number] += 1 / math.log(len(numbers) + 2)
        owner, _, simple = name.rpartition(".")
        name_stems, code_stems = stems(simple), stems(code)
        found = []
        for number in heapq.nlargest(_SHORTLIST, votes, key=lambda n: (votes[n], -n)):
            example = self._examples[number]
            if (example.path, example.line) != (path, line):
                other_owner, _, other = example.name.rpartition(".")
                names = overlap(name_stems, stems(other))
                codes = overlap(code_stems, set(example.code_stems.split()))
                found.append(
                    Neighbour(example, names, codes, (example.path, other_owner) == (path, owner))
                )
        return tuple(sorted(found, key=closeness, reverse=True)[:3])

    def parameter_texts(self, scope: str, name: str) -> list[tuple[Example, str]]:
        """Return how the comments of a file, or of a language, describe a parameter name."""
        return self._parameters.get((scope, name), [])[:_PER_KEY]


def closeness(neighbour: Neighbour) -> float:
    """Rate a neighbour from 0 to 1."""
    return 0.4 * neighbour.name_overlap + 0.5 * neighbour.code_overlap + 0.1 * neighbour.same_owner


def _keys(language: str, path: str, name: str) -> list[tuple[str, str]]:
    simple = name.rpartition(".")[2]
    terms = [f"={simple}", *sorted(stems(simple))]
    return [(scope, term) for scope in (language, path) for term in terms]

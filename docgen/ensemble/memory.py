"""The repository's own comments, searchable by how alike two methods are."""

import heapq
import math
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product

from docgen.comments.words import overlap, split, stems
from docgen.ensemble.records import Example, Neighbour

# A search looks at a bounded number of examples, so that its cost is the same in any repository.
_PER_KEY = 24
_SHORTLIST = 6
_OPEN_FILES = 64
_MOST_WORDS = 9  # of a name


class _Index:
    """Some examples by the words of their names, and by the names of their parameters."""

    def __init__(self, examples: Sequence[Example], numbers: Iterable[int]) -> None:
        self.postings: dict[str, list[int]] = defaultdict(list)
        self.parameters: dict[str, list[tuple[Example, str]]] = defaultdict(list)
        for number in numbers:
            example = examples[number]
            for term in _terms(example.name):
                self.postings[term].append(number)
            for name, text in example.parameters:
                if len(self.parameters[name]) < _PER_KEY:
                    self.parameters[name].append((example, text))


class Memory:
    """An index of examples for each language, and for each file while it is being asked about."""

    def __init__(self, examples: Iterable[Example]) -> None:
        """Index the examples."""
        self._examples = list(examples)
        self._scopes: dict[str, list[int]] = defaultdict(list)
        for number, example in enumerate(self._examples):
            self._scopes[example.language].append(number)
            self._scopes[example.path].append(number)
        languages = {example.language for example in self._examples}
        self._languages = {name: _Index(self._examples, self._scopes[name]) for name in languages}
        self._files: dict[str, _Index] = {}  # all at once would outweigh the examples

    def neighbours(
        self, language: str, path: str, name: str, line: int, code: str
    ) -> tuple[Neighbour, ...]:
        """Return up to three examples that resemble a method, never the method itself."""
        votes: dict[int, float] = defaultdict(float)
        for index, term in product((self._index(language), self._index(path)), _terms(name)):
            numbers = index.postings.get(term, [])
            for number in numbers[:_PER_KEY]:
                votes[number] += 1 / math.log(len(numbers) + 2)
        owner, _, simple = name.rpartition(".")
        name_stems, code_stems = stems(simple), stems(code)
        shape = shape_of(simple, code)
        found = []
        for number in heapq.nlargest(_SHORTLIST, votes, key=lambda n: (votes[n], -n)):
            example = self._examples[number]
            if (example.path, example.line) != (path, line):
                other_owner, _, other = example.name.rpartition(".")
                names = overlap(name_stems, stems(other))
                codes = overlap(code_stems, set(example.code_stems.split()))
                same_owner = (example.path, other_owner) == (path, owner)
                is_twin = shape == example.shape
                found.append(Neighbour(example, names, codes, same_owner, is_twin))
        return tuple(sorted(found, key=closeness, reverse=True)[:3])

    def parameter_texts(self, scope: str, name: str) -> list[tuple[Example, str]]:
        """Return how the comments of a file, or of a language, describe a parameter name."""
        return list(self._index(scope).parameters.get(name, []))

    def _index(self, scope: str) -> _Index:
        if index := self._languages.get(scope) or self._files.get(scope):
            return index
        if len(self._files) == _OPEN_FILES:
            self._files = {}
        index = self._files[scope] = _Index(self._examples, self._scopes.get(scope, ()))
        return index


def closeness(neighbour: Neighbour) -> float:
    """Rate a neighbour from 0 to 1."""
    return 0.4 * neighbour.name_overlap + 0.5 * neighbour.code_overlap + 0.1 * neighbour.same_owner


def shape_of(name: str, code: str) -> int:
    """Return a number that two methods share if they differ only as their names do."""
    shape = "".join(code.lower().split())
    for place, word in enumerate(split(name)[:_MOST_WORDS]):
        shape = shape.replace(word.lower(), chr(place)) if len(word) > 2 else shape
    return zlib.crc32(shape.encode(errors="replace"))


def _terms(name: str) -> list[str]:
    simple = name.rpartition(".")[2]
    return [f"={simple}", *sorted(stems(simple))]

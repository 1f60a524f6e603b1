"""What an adapter learns from one method, and how that is laid out as one sequence."""

from itertools import permutations
from typing import NamedTuple

from docgen.ensemble.lm.prompt import cue_ids, prompt_ids, sentence_ids
from docgen.ensemble.lm.vocabulary import Vocabulary
from docgen.ensemble.records import Subject

TRUE = "NI"


class Sentence(NamedTuple):
    """A summary, the variant under whose cue it is read, and what is known of it."""

    text: str
    variant: str
    marks: str  # those of `prompt.MARKS` that it may deserve; "" if it was not judged
    imitate: bool = False


class Lesson(NamedTuple):
    """A method, and sentences about it."""

    subject: Subject
    sentences: list[Sentence]


class Branch(NamedTuple):
    """A sentence as tokens."""

    cue: tuple[int, ...]
    ids: tuple[int, ...]
    marks: str
    imitate: bool


class Packed(NamedTuple):
    """A prompt and all its branches, so that the prompt is computed once."""

    prompt: list[int]
    branches: list[Branch]
    preferences: list[tuple[int, int]]  # the numbers of a better and a worse branch

    @property
    def size(self) -> int:
        """The length of the sequence."""
        return len(self.prompt) + sum(len(b.cue) + len(b.ids) for b in self.branches)


def pack(lesson: Lesson, vocabulary: Vocabulary) -> Packed:
    """Encode a lesson."""
    subject, sentences = lesson
    branches = [
        Branch(
            cue_ids(sentence.variant, subject, vocabulary),
            sentence_ids(sentence.text, subject.language, vocabulary),
            sentence.marks,
            sentence.imitate,
        )
        for sentence in sentences
    ]
    preferences = [
        (better, worse)
        for better, worse in permutations(range(len(branches)), 2)
        if branches[better].cue == branches[worse].cue
        and _is_preferred(sentences[better], sentences[worse])
    ]
    return Packed(prompt_ids(subject, vocabulary), branches, preferences)


def _is_preferred(better: Sentence, worse: Sentence) -> bool:
    """Only what is imitated is preferred, so that no other writer's manner is learned."""
    return better.imitate and (worse.marks == "F" or (better.marks, worse.marks) == ("I", "N"))

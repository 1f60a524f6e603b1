"""The language model member: it writes several sentences, and judges them and the others'."""

import re
from collections.abc import Sequence
from math import exp, log1p

from docgen.ensemble.lm import adapters, engines, store
from docgen.ensemble.lm.cache import CachedEngine
from docgen.ensemble.lm.prompt import CODE_TOKENS, MARKS, cue_ids, prompt_ids, sentence_ids
from docgen.ensemble.lm.tasks import Continuation, Engine, Fork, Task, Tokens
from docgen.ensemble.lm.vocabulary import Vocabulary
from docgen.ensemble.loading import Options
from docgen.ensemble.records import JUDGED_INFORMATIVE, JUDGED_TRUE, LAST_RESORT, Candidate, Subject

_SENTENCE = re.compile(r"[A-Z][a-z-]+(?:,? [\w'/.+-]+)+\.", re.ASCII)
_LONGEST_GIVEN = 56  # tokens

Question = tuple[Candidate, Fork]  # a candidate whose text is still empty if it is to be written


class LanguageModel:
    """Reads each method once, for all its sentences."""

    def __init__(self, source: store.ModelSource, options: Options) -> None:
        """Download and prepare the model if need be. It is loaded when the cache first misses."""
        self._source, self._options = source, options
        self._format = adapters.format_of(source.adapter) if source.adapter else 1
        self._vocabulary = Vocabulary(engines.prepare(source, options))
        self._loaded: Engine | None = None
        self._cached = CachedEngine(store.digest(source), self.engine) if options.reuse else None

    def engine(self) -> Engine:
        """Return what runs the model, behind the cache. The first call loads it."""
        if self._loaded is None:
            tokens = tokens_of(self._vocabulary, judges=self._format > 1)
            self._loaded = engines.engine(self._source, tokens, self._options)
        return self._loaded

    def delegate(self, engine: Engine) -> None:
        """Ask this engine from now on, in place of loading one."""
        self._loaded = engine

    def propose(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Return the well-formed sentences for each subject."""
        return self.review(subjects, [[] for _ in subjects])

    def review(
        self, subjects: Sequence[Subject], others: Sequence[Sequence[Candidate]]
    ) -> list[list[Candidate]]:
        """Return the other members' candidates with the model's opinion added, and its own."""
        asked = list(map(self._questions, subjects, others))
        limit = CODE_TOKENS[self._format]
        tasks = [
            Task(tuple(prompt_ids(s, self._vocabulary, limit)), tuple(f for _, f in questions))
            for s, questions in zip(subjects, asked, strict=True)
            if questions
        ]
        answers = iter((self._cached or self.engine()).run(tasks))
        return [
            self._merged(candidates, questions, next(answers) if questions else [])
            for candidates, questions in zip(others, asked, strict=True)
        ]

    def _questions(self, subject: Subject, others: Sequence[Candidate]) -> list[Question]:
        if subject.is_container:
            return []
        wanted = [("brief", 0), ("detailed", 0), *[("likewise", 0)] * (self._format > 1)]
        wanted += [("sampled", seed + 1) for seed in range(self._source.samples)]
        questions = [
            (Candidate("", "model", variant, {}), Fork(cue, seed=seed))
            for variant, seed in wanted
            if (cue := cue_ids(variant, subject, self._vocabulary))
        ]
        for other in others if self._format > 1 else ():
            given = sentence_ids(other.text, subject.language, self._vocabulary)
            is_guess = other.variant != LAST_RESORT and not other.is_proved
            if is_guess and len(given) <= _LONGEST_GIVEN:
                cue = cue_ids("detailed", subject, self._vocabulary)
                questions.append((other, Fork(cue, given)))
        return questions

    def _merged(
        self, others: Sequence[Candidate], questions: list[Question], answers: list[Continuation]
    ) -> list[Candidate]:
        judged: list[Candidate] = []
        own: dict[str, Candidate] = {}
        for (candidate, fork), answer in zip(questions, answers, strict=True):
            signals = {**candidate.signals, **signals_of(answer)}
            if fork.given:
                judged.append(candidate._replace(signals=signals))
            elif text := sentence_of(answer, self._vocabulary):
                own.setdefault(text, candidate._replace(text=text, signals=signals))
        read = [candidate for candidate, fork in questions if fork.given]
        return [*judged, *(other for other in others if other not in read), *own.values()]


def tokens_of(vocabulary: Vocabulary, *, judges: bool) -> Tokens:
    """Find the tokens that end a sentence, and those of the marks."""
    marks = tuple(vocabulary.encode(mark)[0] for mark in MARKS) if judges else ()
    return Tokens(vocabulary.line_ends(), marks)


def sentence_of(written: Continuation, vocabulary: Vocabulary) -> str:
    """Return what the model wrote, or "" if that is not a whole, plain sentence."""
    text = vocabulary.decode(written.ids)
    is_whole = "\n" in text or not vocabulary.decode(written.ids[-1:])
    return text.strip() if is_whole and _SENTENCE.fullmatch(text.strip()) else ""


def signals_of(answer: Continuation) -> dict[str, float]:
    """Name what the model made of a sentence, for the verifier."""
    scores = answer.log_probabilities
    signals = {
        "mean log-probability": sum(scores) / len(scores),
        "summed log-probability": sum(scores) / 10,
        "lowest log-probability": min(scores),
        "first log-probability": scores[0],
        "unsure tokens": sum(score < -1.2 for score in scores) / 3,
    }
    if answer.marks:
        false, name, informative = answer.marks
        true = max(name, informative) + log1p(exp(-abs(name - informative)))
        signals |= {JUDGED_TRUE: true - false, JUDGED_INFORMATIVE: informative - name}
    return signals

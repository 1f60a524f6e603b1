"""Fit the verifier to labelled candidates. Needs scikit-learn, from the `torch` extra."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from docgen.ensemble.records import Subject
from docgen.ensemble.signals import Evidence
from docgen.ensemble.verifier import BIAS, FORMAT, Verifier
from docgen.training.labels import FALSE, INFORMATIVE, Row, candidate_of

_STRENGTH = 0.1  # scikit-learn's C; chosen by cross-validation over projects

Case = tuple[dict[str, float], str]  # a candidate's signals, and its label


def cases(labelled: Iterable[tuple[Row, Subject, str]]) -> Iterator[Case]:
    """Yield each candidate as `standard` sees it and, without the model's, as `lite` does."""
    for row, subject, _ in labelled:
        cheap = [stored for stored in row["candidates"] if stored["member"] != "model"]
        for view in (row["candidates"], cheap)[: 1 + (cheap != row["candidates"])]:
            candidates = [candidate_of(stored) for stored in view]
            evidence = Evidence(subject, candidates)
            for candidate, stored in zip(candidates, view, strict=True):
                yield evidence.signals(candidate), stored["label"]


def fit(examples: Sequence[Case], strength: float = _STRENGTH) -> Verifier:
    """Learn the chance of being true, and of being informative when true."""
    true = [(signals, label != FALSE) for signals, label in examples]
    informative = [(s, label == INFORMATIVE) for s, label in examples if label != FALSE]
    return Verifier(_weights(true, strength), _weights(informative, strength))


def save(verifier: Verifier, file: Path) -> None:
    """Write the JSON that `Verifier.load` reads."""
    file.write_text(json.dumps({"format": FORMAT, **verifier._asdict()}, indent=1) + "\n", "utf-8")


def _weights(
    examples: Sequence[tuple[dict[str, float], bool]], strength: float
) -> dict[str, float]:
    signals, answers = zip(*examples, strict=True)
    columns = DictVectorizer(sparse=False)
    model = LogisticRegression(C=strength, max_iter=2000).fit(
        columns.fit_transform(signals), answers
    )
    named = zip(
        [BIAS, *columns.feature_names_], [model.intercept_[0], *model.coef_[0]], strict=True
    )
    return {name: round(float(weight), 4) for name, weight in named}

"""Fit the verifier to labelled candidates. Needs scikit-learn, from the `torch` extra."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from docgen.ensemble.records import Subject
from docgen.ensemble.signals import Evidence
from docgen.ensemble.verifier import BIAS, FORMAT, Verifier, Weights
from docgen.training.labels import FALSE, INFORMATIVE, Row, candidate_of

# scikit-learn's C, chosen by cross-validation over projects. Little is left to learn from the other
# signals once a model has judged, and the judgement itself is held back least.
_STRENGTHS = {"plain": 0.1, "judged": 0.01}
_FREEDOM_OF_THE_JUDGEMENT = 5
_PRIOR = "judged by the plain weights"
_OF_A_MODEL = re.compile("judged|log-probability|unsure tokens")  # among signals

Case = tuple[dict[str, float], str]  # a candidate's signals, and its label


def cases(labelled: Iterable[tuple[Row, Subject, str]]) -> Iterator[Case]:
    """Yield each candidate as its ensemble saw it and, without a model's, as `lite` does."""
    seen = set()
    for row, subject, _ in labelled:
        views = [row["candidates"]]
        cheap = [_unjudged(c) for c in row["candidates"] if c["member"] in ("grammar", "memory")]
        if cheap != row["candidates"] and (key := (subject.path, subject.name)) not in seen:
            views.append(cheap)
            seen.add(key)
        for view in views:
            candidates = [candidate_of(stored) for stored in view]
            evidence = Evidence(subject, candidates)
            for candidate, stored in zip(candidates, view, strict=True):
                yield evidence.signals(candidate), stored["label"]


def _unjudged(stored: Row) -> Row:
    signals = stored["signals"].items()
    return stored | {"signals": {k: v for k, v in signals if not _OF_A_MODEL.search(k)}}


def fit(examples: Sequence[Case]) -> Verifier:
    """Learn the chance of being true, and of being informative when true."""
    plain = [case for case in examples if "judged chance" not in case[0]]
    judged = [case for case in examples if "judged chance" in case[0]]
    weights = _both(plain, _STRENGTHS["plain"], Weights({}, {}))
    return Verifier(weights, _both(judged, _STRENGTHS["judged"], weights) if judged else weights)


def save(verifier: Verifier, file: Path) -> None:
    """Write the JSON that `Verifier.load` reads."""
    document = {"format": FORMAT, **verifier.plain._asdict(), "judged": verifier.judged._asdict()}
    file.write_text(json.dumps(document, indent=1) + "\n", "utf-8")


def _both(examples: Sequence[Case], strength: float, prior: Weights) -> Weights:
    true = [(signals, label != FALSE) for signals, label in examples]
    informative = [(s, label == INFORMATIVE) for s, label in examples if label != FALSE]
    return Weights(
        _weights(true, strength, prior.true), _weights(informative, strength, prior.informative)
    )


def _weights(
    examples: Sequence[tuple[dict[str, float], bool]], strength: float, prior: Mapping[str, float]
) -> dict[str, float]:
    """Fit one table. The prior's score is one more signal, and is folded in afterwards."""
    signals, answers = zip(*examples, strict=True)
    rows = [
        row | {_PRIOR: sum(prior.get(name, 0.0) * value for name, value in row.items())}
        for row in signals
    ]
    columns = DictVectorizer(sparse=False)
    table, names = columns.fit_transform(rows), columns.feature_names_
    scales = [_FREEDOM_OF_THE_JUDGEMENT if name.startswith("judged") else 1 for name in names]
    model = LogisticRegression(C=strength, max_iter=2000).fit(table * scales, answers)
    own = dict(zip(names, model.coef_[0] * scales, strict=True))
    trust = own.pop(_PRIOR)
    weights = {
        name: own.get(name, 0) + trust * prior.get(name, 0) for name in sorted({*own, *prior})
    }
    return {name: round(float(w), 4) for name, w in (weights | {BIAS: model.intercept_[0]}).items()}

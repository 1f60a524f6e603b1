"""Training the shipped models anew from the corpus. Needs the `torch` extra."""

from pathlib import Path

from docgen.ensemble.lm import store
from docgen.ensemble.lm.vocabulary import Vocabulary
from docgen.ensemble.loading import Progress
from docgen.resources import shipped
from docgen.training import adapter, adapter_data, labels, verifier
from docgen.training.lessons import pack
from docgen.training.loop import Schedule


def rebuild_adapter(
    model: store.ModelSource, corpus: Path, output: Path, schedule: Schedule, progress: Progress
) -> None:
    """Train an adapter on the written and the judged sentences together."""
    base = store.checkpoint(model, progress)
    vocabulary = Vocabulary(base)
    progress("Preparing the corpus", 0, None)
    lessons = adapter_data.written_lessons(corpus, schedule.seed)
    packed = [pack(x, vocabulary) for x in lessons + adapter_data.judged_lessons(corpus)]
    schedule = schedule.with_defaults(epochs=2, batch=4, learning_rate=8e-4)
    adapter.train(base, packed, output, schedule, progress)


def rebuild_verifier(corpus: Path, output: Path, progress: Progress) -> None:
    """Fit the verifier on the shipped labels."""
    progress("Preparing the corpus", 0, None)
    rows = labels.read_rows(shipped("models") / "data" / "labels.jsonl.gz")
    cases = list(verifier.cases(labels.with_subjects(rows, corpus, "verifier")))
    verifier.save(verifier.fit(cases), output)

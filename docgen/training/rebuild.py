"""Training the shipped models anew from the corpus. Needs the `torch` extra."""

from pathlib import Path

from docgen.ensemble.lm import store
from docgen.ensemble.lm.vocabulary import Vocabulary
from docgen.ensemble.loading import Progress
from docgen.resources import shipped
from docgen.training import adapter, adapter_data, labels, verifier
from docgen.training.lessons import pack
from docgen.training.loop import Schedule

_WRITTEN = Schedule(epochs=3, batch=16, learning_rate=7e-4)
_JUDGED = Schedule(epochs=2, batch=16, learning_rate=3e-4)


def rebuild_adapter(
    model: store.ModelSource, corpus: Path, output: Path, device: str, progress: Progress
) -> None:
    """Train both stages. A run that was stopped in the second does not repeat the first."""
    base = store.checkpoint(model, progress)
    vocabulary, first = Vocabulary(base), output.with_name(f"{output.stem}-first.safetensors")
    progress("Preparing the corpus", 0, None)
    judged = [pack(lesson, vocabulary) for lesson in adapter_data.judged_lessons(corpus)]
    if not first.exists():
        lessons = adapter_data.written_lessons(corpus, _WRITTEN.seed)
        written = [pack(lesson, vocabulary) for lesson in lessons]
        adapter.train(base, written, first, _WRITTEN._replace(device=device), progress)
    adapter.train(base, judged, output, _JUDGED._replace(device=device), progress, first)
    first.unlink()


def rebuild_verifier(corpus: Path, output: Path, progress: Progress) -> None:
    """Fit the verifier on the shipped labels."""
    progress("Preparing the corpus", 0, None)
    rows = labels.read_rows(shipped("models") / "data" / "labels.jsonl.gz")
    cases = list(verifier.cases(labels.with_subjects(rows, corpus, "verifier")))
    verifier.save(verifier.fit(cases), output)

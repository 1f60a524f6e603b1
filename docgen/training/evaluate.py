"""Scoring stored summaries, or an ensemble's and its members', on the rows of a data file."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from docgen.ensemble.english.wording import in_mood
from docgen.ensemble.ensemble import Ensemble
from docgen.ensemble.lm.engines import appetite
from docgen.ensemble.loading import Options
from docgen.errors import DocgenError
from docgen.training import metrics
from docgen.training.dataset_files import Entry, entries
from docgen.training.evaluate_subjects import Case, cases
from docgen.training.rows import check_split, write_records

_SAVED = ("language", "project", "name", "code", "summary", "created", "unique")

Said = Mapping[int, str]  # a system's summaries, by the place of their row


class Outputs(NamedTuple):
    """What a system said, and what each of its members would have."""

    whole: Said
    members: Mapping[str, Said] = {}
    unparsed: int = 0  # rows that the members saw without their facts


class Result(NamedTuple):
    """The scores of a system in one language."""

    rows: int
    scores: dict[str, metrics.Estimate]
    lead: metrics.Estimate | None  # of a member's ensemble over it, in smoothed BLEU on these rows


def read(data: Path, split: str) -> list[Entry]:
    """Read a data file, or a split of a data set."""
    file = check_split(data, split) if data.is_dir() else data
    found = list(entries(file))
    if not found:
        raise DocgenError(f"{file} has no rows; name another file or --split")
    for row in found:
        if not row.summary.strip():
            raise DocgenError(f"{row.place}: the summary is empty; fill it in or remove the row")
    return found


def choose(
    rows: Sequence[Entry], *, stored: str | None, unique: bool, limit: int | None
) -> list[int]:
    """Return the places of the rows to score: the first `limit` of each language."""
    if stored is not None and not any(stored in row.predictions for row in rows):
        names = ", ".join(sorted({name for row in rows for name in row.predictions})) or "none"
        raise DocgenError(f"no row has a stored prediction named {stored!r}; there are: {names}")
    chosen, taken = [], Counter[str]()
    for number, row in enumerate(rows):
        if (stored is None or stored in row.predictions) and (row.unique or not unique):
            taken[row.language] += 1
            if limit is None or taken[row.language] <= limit:
                chosen.append(number)
    if not chosen:
        raise DocgenError("no row to score is marked `unique`: leave out --unique")
    return chosen


def stored_outputs(rows: Sequence[Entry], chosen: Sequence[int], name: str) -> Outputs:
    """Look up another system's summaries."""
    return Outputs({number: rows[number].predictions[name] for number in chosen})


def generated_outputs(
    rows: Sequence[Entry], chosen: Sequence[int], ensemble: Ensemble, options: Options
) -> Outputs:
    """Take each row's best candidate, however unsure, and each member's best."""
    whole: dict[int, str] = {}
    members: dict[str, dict[int, str]] = defaultdict(dict)
    pending, unparsed = cases(rows, set(chosen)), 0
    size = appetite(options)
    while batch := list(islice(pending, size)):
        options.progress("Writing summaries", len(whole), len(chosen))
        unparsed += sum(not case.is_parsed for case in batch)
        subjects = [case.subject for case in batch]
        for case, verdicts in zip(batch, ensemble.verdicts(subjects), strict=True):
            whole[case.number] = _written(verdicts[0].candidate.text, case) if verdicts else ""
            for candidate, *_ in verdicts:
                members[candidate.member].setdefault(case.number, _written(candidate.text, case))
        for member in ensemble.members:
            for name, sentences in (
                member.parts(subjects).items() if hasattr(member, "parts") else ()
            ):
                said = zip(batch, sentences, strict=True)
                members[f"part:{name}"] |= {case.number: _written(s, case) for case, s in said}
    return Outputs(whole, dict(sorted(members.items())), unparsed)


def _written(sentence: str, case: Case) -> str:
    return in_mood(sentence.replace("`", ""), case.mood)


def results(rows: Sequence[Entry], said: Said, ensemble: Said | None = None) -> dict[str, Result]:
    """Score by language. A member's `ensemble` is compared with it on the member's rows."""
    by_language = defaultdict(list)
    for number in sorted(said):
        by_language[rows[number].language].append(number)
    found = {}
    for language, numbers in sorted(by_language.items()):
        references, outputs = [rows[n].summary for n in numbers], [said[n] for n in numbers]
        lead = None
        if ensemble:
            lead = metrics.paired_difference(references, [ensemble[n] for n in numbers], outputs)
        found[language] = Result(len(numbers), metrics.score(references, outputs), lead)
    return found


def check_saving(file: Path) -> None:
    """Refuse before a long run, and not after it, a file that `save` should not write."""
    if file.exists() or not file.parent.is_dir():
        raise DocgenError(f"cannot save to {file}: name a new file in a folder that exists")


def save(file: Path, rows: Sequence[Entry], outputs: Outputs, name: str) -> None:
    """Write the scored rows, with what was said for each among their `predictions`."""
    systems = {name: outputs.whole} | {f"{name}/{m}": said for m, said in outputs.members.items()}
    records = []
    for number in sorted(outputs.whole):
        row = rows[number]
        said = {system: texts[number] for system, texts in systems.items() if number in texts}
        kept = {field: getattr(row, field) for field in _SAVED if getattr(row, field) is not None}
        records.append({**kept, "predictions": {**row.predictions, **said}})
    write_records(file, records)

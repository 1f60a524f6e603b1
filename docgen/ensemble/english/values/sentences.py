"""The sentence that says most about a method's result."""

from collections.abc import Callable

from docgen.ensemble.english.readings import Reading, head_of
from docgen.ensemble.english.results import gives_itself, gives_result
from docgen.ensemble.english.values import (
    caches,
    changes,
    choices,
    manner,
    means,
    protocols,
    single,
    truths,
)
from docgen.ensemble.english.values.conditions import ITEM
from docgen.ensemble.english.values.method import Method, Readings
from docgen.ensemble.english.values.polish import polished
from docgen.ensemble.records import Subject

Reader = Callable[[Method], Readings]

_MOST_WORDS = 19
# The first to have a sentence wins: whole accounts, then what matters most to a caller.
_READERS: tuple[Reader, ...] = (
    protocols.by_fields, single.fixed, caches.cached, changes.swapped, truths.predicate,
    choices.search, single.value, choices.either, choices.one_of, changes.amended, changes.filled,
    changes.removed, means.request, changes.beside, means.keyed, means.alias, choices.missing,
    choices.special_case, truths.decided, choices.preferred, single.per_item, manner.wrapper,
    manner.in_place, means.finished, manner.defaulted, single.constructed, means.helper,
)  # fmt: skip
# What is added to one of these readings of a name is as likely to be garbled as they are.
_DOUBTFUL = (
    "implied question", "odd noun", "question of two", "verb and odd word", "verb with a truth",
)  # fmt: skip
_OF_GENERATORS = (single.generator, single.per_item, manner.defaulted)


def value_readings(subject: Subject, name: Reading, short: Reading | None = None) -> list[Reading]:
    """Return a sentence that says more of the result than the name, and than a `short` one."""
    facts, rival = subject.facts, short[0] if short else ""
    if not gives_result(subject) or gives_itself(subject) or facts.placeholder:
        return []
    readers = _OF_GENERATORS if facts.yields else _READERS
    if rival:
        is_sure = name[0] not in _DOUBTFUL or subject.simple_name.endswith("able")
        if rival != "constant" or not is_sure:
            return []
        readers = (single.fixed,)
    method = Method(subject, head_of(name))
    for reader in readers:
        for variant, draft in reader(method):
            sentence = polished(draft)
            fits = 0 < len(sentence.split()) <= _MOST_WORDS and not {ITEM, "…"} & {*sentence}
            if fits and method.is_news(sentence):
                is_doubtful = name[0] in _DOUBTFUL and sentence.startswith(name[1])
                return [("on a doubtful name" if is_doubtful else variant, sentence)]
    return []

"""A sentence for a class or a module, from its name and what it defines."""

from docgen.ensemble.english.lexicon import PREPOSITIONS, VERBS
from docgen.ensemble.english.wording import (
    a,
    indefinite,
    is_adjective,
    is_noun_phrase,
    is_plural,
    listed,
    spelled_out,
)
from docgen.ensemble.records import Subject

_MOST_LISTED = 3


def container_sentence(subject: Subject) -> str:
    """Return the sentence, without a capital or a full stop."""
    words = spelled_out(subject.simple_name) or ("object",)
    names = [f"`{name}`" for name in subject.contents]
    if len(names) > _MOST_LISTED:
        names[_MOST_LISTED - 1 :] = [f"{len(names) - _MOST_LISTED + 1} others"]
    if subject.kind == "module":
        return f"definitions of {listed(names)}" if names else f"the {' '.join(words)} module"
    return _class_sentence(subject.simple_name)


def is_stock(name: str, summary: str) -> bool:
    """Tell whether a class's summary is the one that `container_sentence` gives it."""
    return summary.lower() == f"{_class_sentence(name.rpartition('.')[2])}.".lower()


def _class_sentence(name: str) -> str:
    words = spelled_out(name) or ("object",)
    head, last = " ".join(words[:-1]), words[-1]
    if head and last in ("error", "exception"):
        return f"an exception that signals {a(head)} error"
    if head and last in ("util", "utils", "utilities", "helpers"):
        return f"{head} utilities"
    if head and (words[0] in VERBS or not is_noun_phrase(words) or last in PREPOSITIONS):
        return f"the `{name}` class"
    if head and last in ("implementation", "base", "mixin"):
        return f"{a('base class' if last == 'base' else last)} for {indefinite(words[:-1])}"
    if head and words[0] in ("abstract", "base"):
        return f"a base class for {indefinite(words[1:])}"
    if not head and is_adjective(last) and not last.endswith("ing"):
        return f"something that is {' '.join(words)}"
    return f"the {' '.join(words)}" if is_plural(last) else indefinite(words)

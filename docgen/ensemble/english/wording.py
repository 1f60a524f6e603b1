"""Words into phrases: verbs and their mood, articles, names spelled out."""

import re
from collections.abc import Sequence
from functools import lru_cache

from docgen.comments.words import split
from docgen.ensemble.english.lexicon import (
    ABBREVIATIONS,
    ADJECTIVES,
    DETERMINERS,
    PARTICLES,
    PREPOSITIONS,
    VERBS,
    VERBS_OR_NOUNS,
)

_PARTICIPLE = re.compile(r"[a-z]{2,}[^e]ed|[a-z]{2,}[ai]ble")
_ALSO_VERBS = "accomplish act contain delegate deprecate do indicate look represent support tear"


def third_person(verb: str) -> str:
    """Inflect a verb: "copy" gives "copies"."""
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if re.search("(s|x|z|ch|sh|[dg]o)$", verb) else "s")


_TO_THIRD = {verb: third_person(verb) for verb in (*VERBS, *VERBS_OR_NOUNS, *_ALSO_VERBS.split())}
_TO_IMPERATIVE = {third: verb for verb, third in _TO_THIRD.items()}


def mood_of(sentence: str) -> str:
    """Return "imperative" or "third" by a sentence's first word, or "" if that is no known verb."""
    first = sentence.partition(" ")[0].lower().rstrip(",.")
    return "imperative" if first in _TO_THIRD else "third" if first in _TO_IMPERATIVE else ""


def in_mood(sentence: str, mood: str) -> str:
    """Put the first verb in a mood, and those joined to it: "Removes and returns the head"."""
    forms = _TO_THIRD if mood == "third" else _TO_IMPERATIVE
    words = sentence.removesuffix(".").split(" ")
    if words[0].lower() not in forms:
        return sentence
    words[0] = forms[words[0].lower()].capitalize()
    for index in range(2, len(words)):
        if words[index - 1] in ("if", "when", "that", "which", "whether", "unless", "to"):
            break  # a verb past here may belong to that clause
        joined = words[index - 1] in ("and", "or", "then") and words[index] in forms
        if joined and (index == 2 or DETERMINERS.intersection(words[index + 1 : index + 2])):
            words[index] = forms[words[index]]
    return " ".join(words) + "." * sentence.endswith(".")


@lru_cache(maxsize=1 << 14)
def spelled_out(identifier: str) -> tuple[str, ...]:
    """Return the words of a name with its abbreviations expanded."""
    words = [word for part in split(identifier) for word in ABBREVIATIONS.get(part, part).split()]
    if words[:1] in (["number"], ["n"]) and len(words) > 1 and is_plural(words[-1]):
        words[:1] = ["number"] if words[1] == "of" else ["number", "of"]
    return tuple(words)


def is_plural(word: str) -> bool:
    """Tell a plural noun by its ending."""
    return len(word) > 2 and word.endswith("s") and not word.endswith(("ss", "us", "is", "ias"))


def is_adjective(word: str) -> bool:
    """Tell whether a word can follow "is": "empty", "closed", "readable"."""
    return word in ADJECTIVES or word.endswith("ing") or bool(_PARTICIPLE.fullmatch(word))


def a(phrase: str) -> str:
    """Put "a" or "an" before a phrase, by its sound."""
    word = phrase.lstrip("`")
    spelled = re.match(r"[A-Z](?![a-z])", word)
    vowel = (
        word[0] in "AEFHILMNORSX"
        if spelled
        else re.match(r"(?i)[aeio]|u(?!s[ae]|ni|ti|r[il])", word)
    )
    return f"{'an' if vowel else 'a'} {phrase}"


def the(words: Sequence[str]) -> str:
    """Make a noun phrase, with "the" where English wants it: "the size of the file by name"."""
    phrase: list[str] = []
    for index, word in enumerate(words):
        previous = words[index - 1] if index else ""
        wants = (
            not index
            or previous in PARTICLES
            or previous in ("of", "for", "from", "in", "into", "on", "with")
        )
        if previous == "of" and is_plural(words[-1]):
            wants = False
        bare = word in DETERMINERS or word in PREPOSITIONS or word in PARTICLES or word == "if"
        phrase += ["the", word] if wants and not bare else [word]
    return " ".join(phrase)


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """Join items as "a, b and c"."""
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if items[1:] else items[0]


def type_words(written: str) -> tuple[str, ...]:
    """Return the words of a type's name: `java.util.List<T>` gives ("list",)."""
    name = re.split(r"[<\[|]", written.removeprefix("Optional["), maxsplit=1)[0]
    return spelled_out(name.rstrip(". ").rpartition(".")[2])

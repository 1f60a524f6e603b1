"""Words into phrases: articles, plurals, names spelled out."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, takewhile

from docgen.comments.words import split
from docgen.ensemble.english.lexicon import (
    ABBREVIATIONS,
    ADJECTIVES,
    AS_NOUNS,
    AUXILIARIES,
    DETERMINERS,
    MODIFIERS,
    NO_NOUNS,
    NOUNS_TOO,
    PARTICLES,
    PREPOSITIONS,
    VERBS,
)
from docgen.ensemble.english.mood import base_form
from docgen.ensemble.english.mood import in_mood as in_mood
from docgen.ensemble.english.mood import mood_of as mood_of
from docgen.ensemble.english.nouns import IRREGULAR_PLURALS, MASS_NOUNS, is_noun, unglued
from docgen.ensemble.records import Subject
from docgen.source.facts import Parameter

Words = tuple[str, ...]

_PLAIN_TYPES = "int long short byte float double object any".split()
_HUNGARIAN = re.compile(r"m_[A-Za-z]|[mI][A-Z][a-z]{2}")  # m_size, mSize, IList
_PARTICIPLE = re.compile(r"[a-z]{2,}[^e]ed|[a-z]{2,}[ai]ble|[a-z]{3,}(?:less|ous|dent)")
# Words that a name ran together: getcwd, isdir, url2path.
_GLUED = re.compile(r"(?:get|is(?!su|ol|la)|to(?=[sdlj])|utc)[a-z]{3,}|(?!http|log)[a-z]{3,}2")
_BEFORE_A_VERB = AUXILIARIES | {"do", "async", "try", "maybe", "safe", "and", "or", "to"}
_SINGULAR = ("ss", "us", "is", "ias", "qos", "canvas", "chaos", "news")
_COMPOUNDS = (
    "command line", "file system", "time zone", "data source", "entry point", "end point",
    "class loader", "file set", "data frame", "text area", "time stamp", "key store",
)  # fmt: skip
_MIXED_CASE = re.compile(r"IPv[46]|OAuth|(?<![A-Z])(?:JUnit|XPath|QName)")
_TAKE_NO_THE = ("if", "stdin", "stdout", "stderr")
_UNITS = ("nanoseconds", "microseconds", "milliseconds", "seconds", "minutes", "hours", "days")
_SPANS = ("age", "delay", "duration", "interval", "lifetime", "period", "time", "timeout")
_AFTER_A_BARE_IN = (*_UNITS, "bytes", "bits", "pixels", "progress", "place", "order", "memory")
_BOOLEAN = re.compile(r"[bB]oolean|bool( \| None)?|(\w+\.)?Optional\[bool\]")
_ONLY_VERBS = VERBS - NOUNS_TOO | {"contain", "indicate", "represent", "support"}


@lru_cache(maxsize=1 << 14)
def spelled_out(identifier: str) -> tuple[str, ...]:
    """Return the words of a name with its abbreviations expanded."""
    parts = [
        word for part in split(_MIXED_CASE.sub(_as_a_word, identifier)) for word in unglued(part)
    ]
    words: list[str] = []
    for before, part in zip(["do", *parts], parts, strict=False):
        noun = AS_NOUNS.get(part) if before not in _BEFORE_A_VERB else None
        words += (noun or ABBREVIATIONS.get(part, part)).split()
    if _HUNGARIAN.match(identifier):
        del words[0]
    at = int(parts[:1] in (["get"], ["set"]))
    if parts[at : at + 1] in (["num"], ["n"]) and any(map(is_plural, words[at + 1 :])):
        words[at : at + 1] = ["number"] if words[at + 1] == "of" else ["number", "of"]
    if words[1:] and words[-1] in _UNITS and words[-2] in _SPANS:
        words.insert(-1, "in")
    return tuple(words)


def noun_words(identifier: str) -> tuple[str, ...]:
    """Spell out the name of a thing, where `init_mode` is no "initialize mode"."""
    words, first = spelled_out(identifier), "".join(split(identifier)[:1])
    if first not in AS_NOUNS:
        return words
    return (AS_NOUNS[first], *words[len(spelled_out(first)) :])


def is_english(words: Sequence[str]) -> bool:
    """Tell whether every word is a known one, and none a programmer's own."""
    rest = (word for word in words if word != "of" and word not in MODIFIERS)
    return all(is_noun(word) or is_adjective(word) or mood_of(word) for word in rest)


def _as_a_word(found: re.Match[str]) -> str:
    return found[0].capitalize()


def is_plural(word: str) -> bool:
    """Tell a plural noun, or a phrase that ends in one."""
    word = word.rpartition(" ")[2]
    regular = len(word) > 2 and word.endswith("s") and not word.endswith(_SINGULAR)
    return regular or word in IRREGULAR_PLURALS


def is_adjective(word: str) -> bool:
    """Tell whether a word can follow "is": "empty", "closed", "readable"."""
    return word in ADJECTIVES or word.endswith("ing") or _is_participle(word)


def _is_participle(word: str) -> bool:
    return bool(_PARTICIPLE.fullmatch(word)) and word not in VERBS


def is_quality(word: str) -> bool:
    """Tell an adjective that cannot stand for a noun: "the closed" lacks one, "the mapping" not."""
    noun_too = word.endswith("ing") or (word not in ADJECTIVES and is_noun(word))
    return not noun_too and (is_adjective(word) or word in ("raw", "low", "high", "more"))


def is_noun_phrase(words: Sequence[str]) -> bool:
    """Tell whether a name's words can follow "the" and still be English."""
    return _is_noun_phrase(tuple(words))


@lru_cache(maxsize=1 << 14)
def _is_noun_phrase(words: tuple[str, ...]) -> bool:
    if not words or words[0] in PARTICLES or words[0] in DETERMINERS or is_quality(words[-1]):
        return False
    if words[0] in ("and", "or") or any(
        is_quality(w) and p in PREPOSITIONS for w, p in pairwise(words) if w != "built"
    ):
        return False
    if words[-1] in _ONLY_VERBS or words[-1] in DETERMINERS or words[-1].endswith("ify"):
        return False
    return not any(
        word in AUXILIARIES
        or word in NO_NOUNS
        or len(word) < 2
        or (_GLUED.fullmatch(word) and not is_noun(word))
        or (base_form(word) in _ONLY_VERBS)
        for word in words
    )


def names_a_thing(words: Sequence[str]) -> bool:
    """Tell a noun phrase whose head is known to be a noun, and not merely free of other words."""
    head = next((word for word, after in pairwise((*words, "of")) if after in PREPOSITIONS), "")
    return is_noun(head) and is_noun_phrase(words)


def a(phrase: str) -> str:
    """Put "a" or "an" before a phrase, by its sound."""
    word = phrase.lstrip("`_") or "_"
    spelled = re.match(r"[A-Z](?![a-z])", word)
    vowel = (
        word[0] in "AEFHILMNORSX"
        if spelled
        else re.match(r"(?i)[aeio]|u(?!s[ae]|ni(?!n|m)|nar|ti|r[il])|http|html|x[^aeiouy]", word)
    )
    return f"{'an' if vowel else 'a'} {phrase}"


def the(words: Sequence[str]) -> str:
    """Make a noun phrase, with "the" where English wants it: "the size of the file by name"."""
    phrase: list[str] = []
    for index, word in enumerate(words):
        previous = words[index - 1] if index else ""
        wants = (
            not index
            or (previous in PARTICLES and index == 1)
            or previous in ("of", "for", "from", "in", "into", "with")
        )
        wants &= previous != "of" or not (is_plural(words[-1]) or words[index - 2] == "number")
        if previous == "in" and (word in _AFTER_A_BARE_IN or words[index - 2] == "built"):
            wants = False
        bare = (
            word in DETERMINERS or word in PREPOSITIONS or word in PARTICLES or word in _TAKE_NO_THE
        )
        phrase += ["the", word] if wants and not bare else [word]
    return " ".join(phrase)


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """Join items as "a, b and c"."""
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}" if items[1:] else items[0]


def type_words(written: str) -> tuple[str, ...]:
    """Return the words of a type's name: `java.util.List<T>` gives ("list",)."""
    name = re.split(r"[<\[|]", written.removeprefix("Optional["), maxsplit=1)[0]
    return spelled_out(name.rstrip(". ").rpartition(".")[2])


def parameter_words(parameter: Parameter) -> tuple[str, ...]:
    """Return the words of a parameter's name, or its type's where the name is short for that."""
    words = spelled_out(parameter.name.rstrip("0123456789") or parameter.name)
    if (
        words[1:]
        and (noun := AS_NOUNS.get(parameter.name.partition("_")[0]))
        and not is_flag(parameter)
    ):
        words = (noun, *spelled_out(parameter.name.partition("_")[2]))
    kind = type_words(parameter.type)
    if words[1:] and words[0] in ("a", "an", "the"):
        words = words[1:]
    if len(words) != 1 or not kind or kind[0].lower() in _PLAIN_TYPES or len(kind[0]) == 1:
        return words
    name, initials = words[0], "".join(word[0] for word in kind).lower()
    is_initials = name in initials or name == initials[:-1] + kind[-1].lower()
    is_short = len(name) == 1 or is_initials or (len(name) <= 3 and kind[-1].startswith(name))
    is_short = is_short and kind[-1] not in PREPOSITIONS
    return (*kind, *["array"] * parameter.type.endswith("[]")) if is_short else words


def is_flag(parameter: Parameter) -> bool:
    """Tell a boolean parameter, by its type or else by its default."""
    if parameter.type:
        return bool(_BOOLEAN.fullmatch(parameter.type))
    return bool(parameter.default and parameter.default.kind == "bool")


def indefinite(words: Sequence[str]) -> str:
    """Make a noun phrase, with "a" if it is one of a kind that can be counted."""
    last, phrase = words[-1], " ".join(words)
    if words[0] in ("first", "last", "latest", "best", "current", "next", "only"):
        return f"the {phrase}"
    return phrase if is_plural(last) or last in MASS_NOUNS else a(phrase)


def owner_words(subject: Subject) -> tuple[str, ...]:
    """Return the words of the class's name that say what an instance is."""
    filler = ("implementation", "base", "mixin", "abstract")
    return tuple(word for word in noun_words(subject.owner) if word not in filler) or ("object",)


def this(subject: Subject) -> str:
    """Name the instance: "this parser"."""
    words = tuple(takewhile(lambda word: word not in PREPOSITIONS, owner_words(subject)))
    last = words[-1] if words else ""
    fits = is_noun(last) and last not in VERBS and not is_plural(last) and last not in MASS_NOUNS
    if " ".join(words[-2:]) in _COMPOUNDS:
        last, fits = " ".join(words[-2:]), True
    return (
        f"this {last if fits and last not in ADJECTIVES else 'object'}" if subject.owner else "it"
    )


def given(subject: Subject) -> str:
    """Name the first parameter: "the given path"; "" if there is none."""
    for parameter in subject.facts.parameters[:1]:
        words = parameter_words(parameter)
        is_odd = len("".join(words)) > 1 and words != ("other",) and not names_a_thing(words)
        is_odd = is_odd and not (is_plural(words[-1]) and len(words[-1]) > 6 and not words[1:])
        if (is_odd and (words[1:] or not is_quality(words[-1]))) or not PREPOSITIONS.isdisjoint(
            words[-1:]
        ):
            return f"`{parameter.name}`"
        if parameter.type in ("int", "long") and len(parameter.name) == 1:
            return f"`{parameter.name}`"
        if not words or words == ("other",) or len("".join(words)) < 2:
            words = ("value",)
        return f"the given {' '.join(words)}{' value' * is_quality(words[-1])}"
    return ""


def is_whole_noun(words: Sequence[str]) -> bool:
    """Tell a noun phrase that no preposition leaves hanging at either end."""
    return is_noun_phrase(words) and PREPOSITIONS.isdisjoint((*words[:1], *words[-1:]))


def names_many(phrase: str) -> bool:
    """Tell "the rows of the table" from "the size of the rows"."""
    return phrase.startswith("the ") and is_plural(phrase.partition(" of ")[0])


def spelled_names(code: str) -> str:
    """Return the words of every name in a piece of code."""
    return " ".join(" ".join(spelled_out(name)) for name in re.findall(r"\w+", code))


def singular(plural: str) -> str:
    """Return "entry" for "entries"; "" for what is no regular plural."""
    if plural.endswith("children"):
        return plural.removesuffix("ren")
    if not is_plural(plural) or plural.endswith(("ices", "series", "ies ", "stats", "ics", "ia")):
        return plural[:-1] if plural.endswith(("services", "devices", "choices", "slices")) else ""
    plural = re.sub(r"(?<!cook)ies$", "ys", plural)
    return re.sub(r"(?:(?<=ss)|(?<=x)|(?<=[^a]ch)|(?<=sh)|(?<=lias)|(?<=tus))es$|s$", "", plural)

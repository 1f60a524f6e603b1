"""The English words in identifiers and sentences."""

from functools import lru_cache

from docgen.patterns import late

_IDENTIFIER = late(r"[^\W\d]\w*")
_ASCII_WORD = late(r"[A-Z]{2,}s(?![a-z])|[A-Z]+\d*(?![a-z])|[A-Z]?[a-z]+\d*|\d+")

FUNCTION_WORDS = frozenset(
    """a an the this that these those its it their them they of to in on at by for from with as
    into onto and or is are be been being was were has have had do does given specified provided
    whether if when which whose s""".split()
)


@lru_cache(maxsize=1 << 15)
def split(identifier: str) -> tuple[str, ...]:
    """Split `parseHTTPHeader_v2` into parse, HTTP, header and v2; acronyms keep their case."""
    words = _ASCII_WORD.findall(identifier) if identifier.isascii() else identifier.split("_")
    shouted = identifier.isupper() and "_" in identifier
    return tuple(w if w[:2].isupper() and w[1:] and not shouted else w.lower() for w in words if w)


@lru_cache(maxsize=1 << 15)
def stem(word: str) -> str:
    """Reduce a word so that its forms meet: parses, parsed, parsing and parser give "pars"."""
    word = word.lower()
    for ending in ("ations", "ation", "ings", "ing", "ies", "ied", "ers", "es", "ed", "er", "s"):
        if word.endswith(ending) and len(word) - len(ending) > 2 and not word.endswith("ss"):
            word = word.removesuffix(ending)
            break
    word = word.removesuffix("ate") if len(word) > 6 else word
    word = word.rstrip("ey") if len(word) > 3 else word
    return word[:-1] if len(word) > 3 and word[-1] == word[-2] else word


@lru_cache(maxsize=1 << 15)
def _identifier_stems(identifier: str) -> tuple[str, ...]:
    return tuple(stem(word) for word in split(identifier) if word.lower() not in FUNCTION_WORDS)


def stems(text: str) -> set[str]:
    """Return the stems of the content words in prose or code."""
    return {s for name in set(_IDENTIFIER.findall(text)) for s in _identifier_stems(name)}


def overlap(first: set[str], second: set[str]) -> float:
    """Return the share of all their words that two sets have in common."""
    return len(first & second) / (len(first | second) or 1)

"""False summaries made from true ones by rule, in the ways that a model goes wrong."""

import random
import re
from collections.abc import Iterator

from docgen.comments.words import FUNCTION_WORDS, split, stem, stems
from docgen.ensemble.english.lexicon import VERBS
from docgen.ensemble.records import Subject

_PAIRS = (
    "first last|before after|start end|minimum maximum|smallest largest|upper lower|left right|"
    "true false|True False|with without|ascending descending|input output|source target|"
    "enabled disabled|present absent|empty non-empty|next previous|parent child|keys values|"
    "local remote|including excluding|less greater|leading trailing|oldest newest|"
    "adding removing|Add Remove|Adds Removes|Open Close|Opens Closes|Read Write|Reads Writes|"
    "Encode Decode|Encodes Decodes|Start Stop|Starts Stops|Enable Disable|Enables Disables|"
    "if unless|prefix suffix|absolute relative|seconds milliseconds|request response"
)
_OPPOSITES = {a: b for p in _PAIRS.split("|") for a, b in (p.split(), p.split()[::-1])}
_OTHER_RESULT = re.compile(r"(?<=, or )(?:None|null|-1|0|an empty \w+)(?= (?:if|when) )")
_CLAUSE = re.compile(r",? (?:or (?:None|null) if|and then|, [a-z]+ing) .*|, [a-z]+ing .*")
_NOUN = re.compile(r"\b(?:the|a|its|given|each) ([a-z]{4,})\b")


def corrupted(sentence: str, subject: Subject, other: str, chance: random.Random) -> str:
    """Return a false version of a true sentence, or "". `other` describes another method."""
    likely = list(_inverted(sentence))
    versions = (
        likely if likely and chance.random() < 0.7 else list(_invented(sentence, subject, other))
    )
    return chance.choice(versions) if versions else ""


def _inverted(sentence: str) -> Iterator[str]:
    words = sentence.removesuffix(".").split(" ")
    for place, word in enumerate(words):
        if word in _OPPOSITES and _OPPOSITES[word] not in words:
            yield " ".join([*words[:place], _OPPOSITES[word], *words[place + 1 :]]) + "."
    if " not " in sentence:
        yield sentence.replace(" not ", " ", 1)
    elif re.search(r"\b(?:whether|if|when) .* (?:is|are) ", sentence):
        yield re.sub(r"(.* (?:is|are)) ", r"\1 not ", sentence)
    if (result := _OTHER_RESULT.search(sentence)) and not result[0].startswith("an"):
        yield _OTHER_RESULT.sub("an empty list", sentence)


def _invented(sentence: str, subject: Subject, other: str) -> Iterator[str]:
    grounds = stems(f"{subject.name} {subject.code} {subject.owner_summary}")
    if (clause := _CLAUSE.search(other)) and len(stems(clause[0]) - grounds) > 1:
        yield sentence.partition(",")[0].removesuffix(".") + clause[0]
    strangers = [w for w in _NOUN.findall(other) if stem(w) not in grounds and w not in VERBS]
    for found in _NOUN.finditer(sentence):
        is_plain = found[1] not in FUNCTION_WORDS and found[1] in split(subject.code)
        if strangers and is_plain and found[1] != "given":
            yield sentence[: found.start(1)] + strangers[0] + sentence[found.end(1) :]

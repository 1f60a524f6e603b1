"""A sentence that is too long for its line, as a shorter one and a remark that follows it."""

import re
from collections.abc import Iterator

from docgen.ensemble.english.lexicon import VERBS, VERBS_OR_NOUNS

_JOINT = re.compile(r"`[^`]*`|(; |, | by (?=\w+ing\b))")
_ALTERNATIVE = re.compile(r"or ([^,]+ (?:if|when|for|on) .+)")
_JOINED_GERUND = re.compile(r"\b(and|or|then) (\w+ing)\b(?= (?:the|an?|its?|them|each|all|`))")
_SUBORDINATE = re.compile(r" (?:if|when|unless|whether|that|which|while) ")
# Their subject is not the method: "the size, depending on the mode".
_DANGLING = ("according", "beginning", "depending", "ending", "following", "matching", "regarding")
_PARTICIPLES = ("ed", "en", "found", "built", "made", " read", " got", " sent", "drawn")
_KNOWN = VERBS | VERBS_OR_NOUNS | {"do", "fall", "leave", "pass", "use"}


def divided(sentence: str, room: int) -> tuple[str, str]:
    """Split an imperative sentence so that the first part fits; the second is "" if none does."""
    if len(sentence) > room:
        for head, joint, tail in reversed(list(_joints(sentence.removesuffix(".")))):
            if len(head) < room and " " in head and (remark := _remark(head, joint, tail)):
                return f"{head}.", f"{remark[0].upper()}{remark[1:]}."
    return sentence, ""


def _joints(sentence: str) -> Iterator[tuple[str, str, str]]:
    for found in _JOINT.finditer(sentence):
        if found[1] and sentence[found.end() :]:
            yield sentence[: found.start()], found[1], sentence[found.end() :]


def _remark(head: str, joint: str, tail: str) -> str:
    first, _, rest = tail.partition(" ")
    if joint == "; ":
        return tail
    gives = head.startswith(("Return ", "Get ")) and not head.startswith("Return whether")
    if gives and (alternative := _ALTERNATIVE.fullmatch(tail)):
        return f"return {alternative[1]}"
    if joint == ", " and first == "unless" and not head.startswith(("Return", "Get", "Raise")):
        return f"this is skipped if {rest}"
    if joint == ", " and first == "then" and rest.partition(" ")[0] in _KNOWN:
        return f"{rest} afterwards" if len(rest.split()) <= 5 else ""
    if first == "by":
        first, _, rest = rest.partition(" ")
    # In "the items found by walking the tree", the head does not stand without the rest.
    if _SUBORDINATE.search(head) or (joint == " by " and head.endswith(_PARTICIPLES)):
        return ""
    return f"{verb} {_plain_verbs(rest)}" if rest and (verb := _verb_of(first)) else ""


def _plain_verbs(words: str) -> str:
    return _JOINED_GERUND.sub(lambda m: f"{m[1]} {_verb_of(m[2]) or m[2]}", words)


def _verb_of(gerund: str) -> str:
    stem = gerund.removesuffix("ing")
    if stem == gerund or gerund in _DANGLING:
        return ""
    undoubled = stem[:-1] if stem[-2:-1] == stem[-1:] else stem
    return next((verb for verb in (f"{stem}e", stem, undoubled) if verb in _KNOWN), "")

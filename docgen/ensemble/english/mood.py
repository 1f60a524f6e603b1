"""Verbs inflected, and a whole sentence put in the imperative or in the third person."""

import re
from functools import lru_cache

from docgen.ensemble.english.lexicon import (
    AUXILIARIES,
    DETERMINERS,
    NOUNS_TOO,
    PARTICLES,
    PREPOSITIONS,
    VERBS,
    VERBS_OR_NOUNS,
)

_ALSO_VERBS = "accomplish act contain delegate deprecate do fall go hand indicate represent support"
_WORD = re.compile(r"(?:`[^`]*`|\"[^\"]*\"|[^ ])+")
_CONDITIONS = ("if", "when", "unless", "until", "while", "once", "where")
_RELATIVES = ("that", "which", "whether", "who", "whose")
_TAKES_THAT = ("assert", "check", "ensure", "verify", "record", "report")
_TAKES_TO = ("set", "reset", "change", "switch", "add", "append", "convert", "move", "write")
_OBJECTS = DETERMINERS - {"that"} | {"nothing", "None", "True", "False", "both", "itself"}
_SURE = VERBS - NOUNS_TOO | {"return", "yield"}
_DOUBLES = re.compile(
    r"[^aeiou]*[aeiou][bdgmnpt]|begin|debug|defer|format|output|quit|transfer"
    r"|(?:re|un|for)(?:set|get|wrap|zip|map|pin|run)|(?:com|sub|e|o|trans|per)mit"
)
_NEEDS_NO_ENDING = ("can", "cannot", "must", "should", "may", "will", "does", "do", "are", "have")


def third_person(verb: str) -> str:
    """Inflect a verb: "copy" gives "copies"."""
    if re.search("[^aeiou]y$", verb):
        return verb[:-1] + "ies"
    return verb + ("es" if re.search("(s|x|z|ch|sh|[dg]o)$", verb) else "s")


_TO_THIRD = {verb: third_person(verb) for verb in (*VERBS, *VERBS_OR_NOUNS, *_ALSO_VERBS.split())}
_TO_IMPERATIVE = {third: verb for verb, third in _TO_THIRD.items()}


def base_form(word: str) -> str:
    """Return the verb that a word is the third person of, or ""."""
    return _TO_IMPERATIVE.get(word, "")


def mood_of(sentence: str) -> str:
    """Return "imperative" or "third" by a sentence's first word, or "" if that is no known verb."""
    first = sentence.partition(" ")[0].lower().rstrip(",.")
    return "imperative" if first in _TO_THIRD else "third" if first in _TO_IMPERATIVE else ""


@lru_cache(maxsize=1 << 12)
def in_mood(sentence: str, mood: str) -> str:
    """Put the first verb in a mood, and those joined to it: "Removes and returns the head"."""
    forms = _TO_THIRD if mood == "third" else _TO_IMPERATIVE
    spans = list(_WORD.finditer(sentence))
    words = [span[0] for span in spans]
    start = int(len(words) > 1 and words[0] in ("Always", "Recursively", "Lazily", "Atomically"))
    if not words or words[start].lower().rstrip(",.") not in forms:
        return sentence
    for index in reversed([i + start for i in _main_verbs(words[start:], forms)]):
        verb = words[index].rstrip(",.;")
        new = forms[verb.lower()] if index else forms[verb.lower()].capitalize()
        at = spans[index].start()
        sentence = sentence[:at] + new + sentence[at + len(verb) :]
    return sentence


def _main_verbs(words: list[str], forms: dict[str, str]) -> list[int]:
    """Return the positions of the verbs whose subject is the method."""
    found, clause = [0], 0  # where the subordinate clause that is being read began
    for index in range(1, len(words)):
        word, before = words[index].rstrip(",.;"), words[index - 1]
        if before.endswith(";") or (clause and _ends_clause(words, clause, index, forms)):
            clause = 0
        if word in forms and not clause and _is_joined_verb(words, index, found[-1]):
            found.append(index)
        elif word in _CONDITIONS or word in _RELATIVES:
            clause = index
        elif before == "to" and word in _TO_THIRD:
            last = words[found[-1]].lower()
            clause = clause if _TO_IMPERATIVE.get(last, last) in _TAKES_TO else index
    return found


def _ends_clause(words: list[str], start: int, index: int, forms: dict[str, str]) -> bool:
    """Tell whether a verb here could no longer belong to a subordinate clause."""
    before, pause = words[index - 1], words[index - 2].endswith(",")
    if before in ("then", "otherwise"):
        return pause or words[index - 2] in ("and", "or")
    if before not in ("and", "or") and not before.endswith(","):
        return False
    inside = words[start : index - 1][:12]
    if words[start] not in _CONDITIONS:
        return pause and words[start] in _RELATIVES and words[start - 1][-1] != ","
    # After "if it is open", a verb of that clause would end in -s.
    singular = forms is _TO_THIRD and not {"is", "has"}.isdisjoint(inside)
    return (pause and before in ("and", "or")) or (
        singular and set(inside).isdisjoint(_NEEDS_NO_ENDING)
    )


def _is_joined_verb(words: list[str], index: int, last: int) -> bool:
    """Tell "and clear the buffer" from "the keys and counts", given the last verb's position."""
    word, before = words[index].rstrip(",.;"), words[index - 1]
    verb, after = (
        _TO_IMPERATIVE.get(word, word),
        "".join(words[index + 1 : index + 2]).rstrip(",.;"),
    )
    if before in ("then", "otherwise", "also"):
        return True
    if (before not in ("and", "or") and before[-1] not in ",;") or after in (*AUXILIARIES, "of"):
        return False
    between = words[last + 1 : index - (before in ("and", "or"))]
    if all(word in PARTICLES for word in between):  # "look up and return"
        return True
    if after in _OBJECTS or after in PARTICLES or (after == "that" and verb in _TAKES_THAT):
        return True
    if between[-1].rstrip(",") in _TO_THIRD and "".join(between[-2:-1]) in DETERMINERS:
        # "The encode and decode functions"; "the start and end `index`".
        is_listed = words[last - 1].endswith(",") and last > 0
        return (is_listed or verb in _SURE or verb == "set") and (not after or after[0] == "`")
    is_value = after[:1] == "`" or after.lstrip("-").isdigit()
    is_sure = verb in _SURE
    if before[-1] == ";" or words[index - 2][-1] == ",":
        is_sure |= bool(after) and (after in PREPOSITIONS or after in _CONDITIONS) and word == verb
    return is_value or (is_sure and after not in ("value", "type", "code", "values", "types"))


def gerund(verb: str) -> str:
    """Inflect a verb: "stop" gives "stopping"."""
    if _DOUBLES.fullmatch(verb):
        return f"{verb}{verb[-1]}ing"
    return re.sub("(?<!e)e$", "", verb) + "ing"

"""A comment's description of a thing, as a phrase that can follow a verb."""

import re

from docgen.comments.words import stems
from docgen.ensemble.english.lexicon import (
    ADJECTIVES,
    AUXILIARIES,
    DETERMINERS,
    NOUNS_TOO,
    PREPOSITIONS,
    VERBS,
    VERBS_OR_NOUNS,
)
from docgen.ensemble.english.mood import third_person
from docgen.ensemble.english.wording import mood_of, spelled_out

_CODE = re.compile(r"`[^`]+`")
_ASIDE = re.compile(r" ?\((?!in )[^()]+\)(?=$|,)|(?:;| -+| —|:) .*|,? (?:e\.g|i\.e)\b.*")
_REMARK = re.compile(
    r"(?i),? (?:or|and) `?(?:null|none|false)\b.*|, (?!in [\w ]+$).*"
    r"| (?:may|can|must|cannot|will) (?:not |never )?be `?(?:null|none)\b.*"
)
_ABSENCE = re.compile(r",? (or `?(?:null|None)`? (?:if|when|for) [^,()]+)$")
_UNFIT = re.compile(
    r"(?i)[^\w\s,'\"()/.+#%`-]|--|\.\.|codecode|\bhttps?\b/(?!\d)|\b(?:todo|fixme|xxx|hack|deprecated|unused|see|"
    r"above|below|following|here|we|our|us|i|me|my|you|your|note|please|"
    r"this (?:method|field|variable))\b"
)
_ENDS_EARLY = re.compile(r"(?i)\b(?:the|an?|of|or|and|is|are|be|as|that|which|if|either|etc)$")
_THIS_FIELD = re.compile(r"^This (?:field|variable|attribute|flag|property) (?=\w+s )")
_HOLDS = re.compile(
    r"(?i)(?:this )?(?:holds?|stores?|contains|keeps(?: track of)?|tracks|specifies|"
    r"defines|represents|is) (?=(?:the|an?|whether) )"
)
_ASKS = re.compile(
    r"(?i)(?:(?:(?:an?|the|this) )?(?:boolean )?(?:flag|boolean|switch|indicator|indication)"
    r"(?: to| that| which| of| for)? )?(?:(?:indicat|determin|tell|control|specif|signal|denot|say|"
    r"defin|show|record|track)\w* (?:whether|if)|whether)(?: or not)? "
    r"|(?:set to )?`?true`? (?:if|iff|when) (?!and )"
)
_SUBORDINATES = frozenset(
    "that which who whose whom when where while if whether unless until because how what".split()
)
_FINITE = AUXILIARIES | {
    "were",
    "does",
    "do",
    "did",
    "had",
    "could",
    "would",
    "might",
    "shall",
    "cannot",
}
_NO_OPENING = _SUBORDINATES | _FINITE | frozenset(
    """also always and but both currently either just like must needed never no not now only or
    same set so sometimes these they this those true false null none used useful there it its one
    some any each every simply optionally internal private public static protected""".split()
)  # fmt: skip
_ONLY_VERBS = {third_person(verb) for verb in (*VERBS - NOUNS_TOO, "contain", "represent")}
_PLAIN = ADJECTIVES | {"basic", "custom", "generic", "standard", "maximum", "minimum"}
_NAMES = frozenset("java python unix windows linux unicode english".split())
_FILLER = stems(
    "value object instance field attribute property variable current use class member new type "
    "actual implementation itself themselves"
)


def opening_of(sentence: str) -> str:
    """Drop a sentence's asides and remarks; "" if what is left is not plain prose."""
    text = _REMARK.sub("", _ASIDE.sub("", sentence.strip(" -").removesuffix("."))).strip()
    prose = _CODE.sub("code", text)
    is_paired = prose.count("(") == prose.count(")") and not prose.count('"') % 2
    is_cut_list = re.match(r", [^,]{1,25}(?:,| and | or )", sentence.partition(text or ".")[2])
    is_whole = is_paired and "`" not in prose and not is_cut_list and not _ENDS_EARLY.search(text)
    return text if is_whole and not _UNFIT.search(prose) else ""


def description(sentence: str, *, with_absence: bool = False) -> str:
    """Return "the ..." or "whether ..." from a comment on a value, or "".

    `with_absence` keeps a final "or null if ...", which suits a result but not an argument.
    """
    text = opening_of(_THIS_FIELD.sub("", sentence))
    if holds := _HOLDS.match(text):
        text = text[holds.end() :]
    if asks := _ASKS.match(text):
        clause = text[asks.end() :].removesuffix(" or not")
        is_cut = re.search(r", (?!`?[Ff]alse|otherwise|else|defaults?)", sentence)
        return f"whether {clause}" if _is_clause(clause) and not is_cut else ""
    phrase = re.sub(r"^an? ", "the ", noun_phrase(text, "the"))
    absence = _ABSENCE.search(sentence.removesuffix(".")) if with_absence else None
    return (
        f"{phrase}, {absence[1]}" if phrase and absence and opening_of(absence[1][8:]) else phrase
    )


def noun_phrase(text: str, article: str = "") -> str:
    """Return the text in lower case if it is one noun phrase, with `article` if it has none."""
    words = text.split()
    if len(words) < 2 or _is_title(words):
        return ""
    first = words[0].lower()
    has_article = first in ("the", "a", "an")
    if not has_article and not _opens_a_phrase(first, words[1].lower()):
        return ""
    if _has_a_main_verb([word.strip(",") for word in words[1:]], has_article):
        return ""
    is_name = first in _NAMES or (words[1].istitle() and words[1].isalpha() and first not in _PLAIN)
    if (words[0][1:].islower() and not is_name) or has_article:
        words[0] = first
    return " ".join(words if has_article or not article else [article, *words])


def says_more(phrase: str, *known: str) -> bool:
    """Tell whether a phrase has a word that some names, spelled out, do not."""
    names = re.findall(r"\w+", " ".join(known))
    spelled = " ".join(word for name in names for word in (name, *spelled_out(name)))
    return not stems(phrase) <= stems(spelled) | _FILLER


def _is_title(words: list[str]) -> bool:
    """Tell Title Case, in which names and plain words look alike."""
    return all(word[0].isupper() for word in words) and words[0].lower() not in ("the", "a", "an")


def _opens_a_phrase(first: str, second: str) -> bool:
    if first in _NO_OPENING or first in PREPOSITIONS or first.endswith("ly"):
        return False
    if not first[0].isalpha() and not first.startswith("`"):
        return False
    if second in DETERMINERS - {"that"} or second in ("whether", "if", "how", "what"):
        return False  # so the first word is a verb
    if first.endswith(("ed", "ing")) and first not in ("string", "mapping", "encoding"):
        return second not in PREPOSITIONS | _SUBORDINATES and not first.endswith("ing")
    if mood_of(first):
        may_be_noun = first in VERBS_OR_NOUNS | NOUNS_TOO or first[:-1] in VERBS_OR_NOUNS
        return may_be_noun and second in ("of", "used", "that", "which", "containing")
    return (
        not first.endswith("s")
        or second in PREPOSITIONS | {"that", "which"}
        or second.endswith("ed")
    )


def _has_a_main_verb(words: list[str], after_article: bool) -> bool:
    """Tell a whole sentence from a phrase, by a verb that no "that" or "when" accounts for."""
    clauses = 0
    for place, word in enumerate(words):
        following = words[place + 1].lower() if words[place + 1 :] else ""
        previous = words[place - 1] if place else "the" * after_article
        clauses += word in _SUBORDINATES
        only_a_verb = word in _ONLY_VERBS
        governs = (
            word.endswith(("s", "ed")) and word.islower() and following in ("the", "a", "an", "all")
        )
        only_a_verb |= previous in ("just", "simply", "always", "also") and word.endswith("s")
        is_third = (only_a_verb or governs) and word not in PREPOSITIONS and previous != "the"
        if (word in _FINITE or is_third) and previous not in ("and", "or", "to", *_FINITE):
            if not clauses:
                return True
            clauses -= 1
    return False


def _is_clause(text: str) -> bool:
    words = text.split()
    if words[:1] == ["to"]:
        return len(words) > 1
    return any(word in _FINITE or mood_of(word) == "third" for word in words[1:])

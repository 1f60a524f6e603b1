"""A constructor's sentence from the summary of its class."""

import re

from docgen.comments.words import stems
from docgen.ensemble.english.context.descriptions import noun_phrase, opening_of, says_more
from docgen.ensemble.english.lexicon import (
    ADJECTIVES,
    AUXILIARIES,
    DETERMINERS,
    MODIFIERS,
    NOUNS_TOO,
    PREPOSITIONS,
    VERBS,
)
from docgen.ensemble.english.nouns import is_noun
from docgen.ensemble.english.readings import Reading
from docgen.ensemble.english.wording import (
    a,
    in_mood,
    indefinite,
    is_quality,
    mood_of,
    owner_words,
    spelled_out,
    this,
)
from docgen.ensemble.records import Subject

_SIGNALS = re.compile(
    r"(?i)(?:(?:an? |the |this )?(?:exception|error|event|message)"
    r"(?: that is| which is| is)? |is )?(raised?|thrown|posted|sent|fired|emitted) "
    r"(?=when|if|by|on|for|to|after|before)"
)
_INDICATES = re.compile(
    r"(?i)(?:(?:an? |the |this )?(?:exception|error) )?(?:is )?"
    r"(?:(?:used )?to (?:indicate|signal)|indicates|signals) (?=that |an? )"
)
# Before a noun phrase, these words tell how the class is built, or only that it is described.
_STANDS_FOR = re.compile(
    r"(?i)^(?:(?:an? )?(?:subclass|extension) of (?=an? \w+ (?:that|which) )|"
    r"(?:this class )?(?:describes?|defines|implements|models|provides|represents?|"
    r"(?:an? )?class (?:representing|that represents)) "
    r"(?=an? (?!(?:way|means|number|mechanism|method|\w+ (?:way|interface))\b)))"
)
_NOTHING_DONE = re.compile(
    r"(?i)(?:implements|extends|provides (?:\w+ )?(?:utilit|support|method|function))|.* some\b"
)
_ASIDE = re.compile(r" \((?:an? |the |which |e\.g|i\.e|see )[^()]*\)")
# A long summary stays true without its purpose or its means.
_REASON = re.compile(r" (?:so that|in order to|because|such as|by \w+ing|and (?:is|can|also)) ")
_MOST_WORDS = 14
_ROOM = 90  # characters
_A_CLASS = re.compile(
    r"(?i)(?:an? |the )?(?:(?:simple|helper|utility|internal|inner|convenience) )*class "
    r"(?=that |which |to |used |for \w+ing |\w+ing )"
)
_BASE = re.compile(r"(?i)(?:an? |the )?(?:abstract )?base class (?:for|of) (?=an? )")
# What these words describe is the class, and not one of its instances.
_OF_THE_CLASS = re.compile(
    r"(?i)\b(?:(?:sub|super|base)?class(?:es)?|abstract|base|mix-?in|interface|enum\w*|static|"
    r"tests?|utilit\w+|methods|functions|constants|support|logic|functionality|code|common)\b"
)
_HEAD = re.compile(
    r".*?(?= (?:as|by|at|of|for|that|which|whose|to|with|from|in|on|over|around|"
    r"used|thrown|raised|based|backed|\w+ing(?= ))\b|$)"
)
_IS = re.compile(
    r"(?i)^(?:(?:this )?is (?:just )?|represents |(?:provides|defines) (?=.{0,20}implementation))"
    r"(?=an? |the )"
)
_COUNTABLE = re.compile(
    r"\w{3,}(?:er|or)|action|backend|cache|client|command|connection|context|element|event|"
    r"exception|factory|file|implementation|job|list|map|message|middleware|model|node|object|"
    r"plugin|policy|pool|proxy|queue|registry|request|response|rule|service|session|store|"
    r"strategy|stream|table|target|task|thread|token|transport|tree|view|widget"
)
_THINGS = """array collection dict dictionary entry filter graph hook index key lock mapping panel
    queue record reference sequence set stack template tool tuple wrapper zone""".split()
_OF_THE_CALL = "build construct create define get initialize instantiate make return set".split()


def from_class(subject: Subject) -> Reading | None:
    """Say what a constructor creates, if the class's summary tells what an instance is or does."""
    whole, name = _ASIDE.sub("", subject.owner_summary), re.escape(subject.owner)
    own = "|".join(("class", "object", *map(re.escape, owner_words(subject)[-1:])))
    itself = rf"(?:This (?:{own})|(?:An? |The )?`?{name}`?(?: class| object)?) (?=[a-z]+s |can )"
    summary, had_subject = re.subn(f"^{itself}(?!objects|instances)", "", whole)
    phrase = _STANDS_FOR.sub("", _IS.sub("", summary))
    text = opening_of(phrase)
    if len(text.split()) > _MOST_WORDS and (reason := _REASON.search(text)):
        text = opening_of(text[: reason.start()])
    # What follows "but" or "of the form" completes the words before it.
    is_cut = re.match(r",? but ", phrase[len(text) :]) or text.endswith((" form", " follows"))
    if not text or is_cut or "this class" in text or not subject.facts.falls_through:
        return None
    if not says_more(text, subject.name, "default simple basic"):
        return None
    return _of_an_event(subject, text) or _of_a_thing(
        subject, text, bool(had_subject) and phrase == summary
    )


def _of_an_event(subject: Subject, text: str) -> Reading | None:
    """Read the summary of an exception or a message, which tells when there is one."""
    if signals := _SIGNALS.match(text):
        how, when = re.sub("raise$", "raised", signals[1].lower()), text[signals.end() :]
        if how in ("raised", "thrown"):
            return "class noun", f"create the exception {how} {when}"
        return "class noun", f"create {a(f'`{subject.owner}`')}, which is {how} {when}"
    if subject.owner.endswith(("Error", "Exception")) and (indicates := _INDICATES.match(text)):
        return "class noun", f"create an exception indicating {text[indicates.end() :]}"
    return None


def _of_a_thing(subject: Subject, text: str, had_subject: bool) -> Reading | None:
    if base := _BASE.match(text):
        phrase = noun_phrase(text[base.end() :])
        return ("class noun", f"initialize {phrase}") if phrase else None
    rest = ""
    if generic := _A_CLASS.match(text):
        rest = text[generic.end() :]
    elif duty := re.match(r"(?i)(?:is )?(?:responsible for|used (?:to|for)) (?=\w+ )", text):
        rest = re.sub("^is ", "", duty[0].lower()) + text[duty.end() :]
    elif action := _action(text, subject, had_subject):
        rest = f"that {action}"
    if rest:
        is_idle = _NOTHING_DONE.match(re.sub("^(?:that|which) ", "", rest))
        return None if is_idle else ("class role", f"create {_instance(subject, rest)} {rest}")
    phrase = _one_instance(text, subject)
    return ("class noun", f"create {phrase}") if phrase else None


def _instance(subject: Subject, rest: str) -> str:
    """Name an instance by its kind, or else by its class if there is room."""
    noun = this(subject).removeprefix("this ")
    if _COUNTABLE.fullmatch(noun) and noun != "object" and noun[:5] not in rest.lower():
        return a(noun)
    is_new = subject.owner not in rest and len(subject.owner + rest) < _ROOM
    return a(f"`{subject.owner}`" if is_new else "object")


def _action(text: str, subject: Subject, had_subject: bool) -> str:
    """Return a summary that starts with a verb, in the third person; else ""."""
    first, second = [*text.lower().split(), ""][:2]
    plain = in_mood(first, "imperative").lower()
    if first in PREPOSITIONS | {"is", "this", "was", "always"} or not second:
        return ""
    is_third = first.endswith("s") and not first.endswith("ss")
    made = stems(" ".join(text.split()[1:5]))
    if plain in _OF_THE_CALL and (not is_third or made & stems(f"new instance {this(subject)}")):
        return ""
    if not is_third and first != "can" and re.search(r" (?:and|or|then) ", text):
        return ""  # a later verb might stay imperative
    governs = (second in DETERMINERS and second != "that") or second.startswith("`")
    is_verb = plain in VERBS - NOUNS_TOO and (second not in PREPOSITIONS or is_third)
    is_verb |= governs and (is_third or bool(mood_of(first)))
    is_verb |= is_third and bool(mood_of(first)) and _has_an_object(first, second, subject)
    had_subject &= bool(mood_of(first)) or second not in PREPOSITIONS  # "Font options for cells"
    third = in_mood(text, "third")
    return third[0].lower() + third[1:] if is_verb or had_subject or first == "can" else ""


def _has_an_object(first: str, second: str, subject: Subject) -> bool:
    """Tell "Stores prices" from "Records kept on disk", and from what the class is named for."""
    is_joint = second in PREPOSITIONS | AUXILIARIES | {"that", "which", "and", "or", "whose"}
    is_named = stems(first) & stems(subject.owner) and not subject.owner.endswith(("er", "or"))
    is_object = is_noun(second) or second in ADJECTIVES | MODIFIERS or second[0] in "`'\""
    return is_object and not is_joint and not is_named and not second.endswith("ing")


def _one_instance(text: str, subject: Subject) -> str:
    phrase = noun_phrase(text)
    head = found[0] if (found := _HEAD.match(phrase)) else ""
    if not head or _OF_THE_CLASS.search(head) or (phrase == head and is_quality(head.split()[-1])):
        return ""
    is_failure = subject.owner.endswith(("Error", "Exception"))
    is_doing = re.match(r"(?i)(?:an? )?error \w+ing ", phrase) and "indicating" not in phrase
    if is_failure and (is_doing or not re.search("(?i)error|exception", head)):
        return ""  # "a check failed" tells when it is raised
    if phrase.startswith(("a ", "an ")):
        return phrase
    # Without an article, "string formatting" is a topic, and "please see" no phrase at all.
    last = head.split()[-1].lower()
    is_one = bool(_COUNTABLE.fullmatch(last)) or f"this {last}" == this(subject).lower()
    is_type = re.fullmatch(r"`?(?:\w+\.)*(?:[A-Z][a-z]+){2,}`?", head) and phrase != head
    is_one = is_one or (bool(is_type) and stems(spelled_out(head)[-1]) <= stems(subject.owner))
    is_one = is_one or (last in _THINGS and phrase != head)
    if not is_one or " and " in head:
        return ""
    return phrase if phrase.startswith("the ") else indefinite(head.split()) + phrase[len(head) :]

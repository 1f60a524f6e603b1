"""A constructor's sentence from the summary of its class."""

import re

from docgen.comments.words import stems
from docgen.ensemble.english.bodies import Reading
from docgen.ensemble.english.context.descriptions import noun_phrase, opening_of, says_more
from docgen.ensemble.english.lexicon import DETERMINERS, NOUNS_TOO, PREPOSITIONS, VERBS
from docgen.ensemble.english.wording import a, in_mood, indefinite, mood_of, this
from docgen.ensemble.records import Subject

_SIGNALS = re.compile(
    r"(?i)(?:(?:an? |the |this )?(?:exception|error)(?: that is| which is| is)? |is )?"
    r"(raised|thrown) (?=when|if|by|on|for|to)"
)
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
_OF_THE_CALL = "build construct create define get initialize instantiate make return set".split()


def from_class(subject: Subject) -> Reading | None:
    """Say what a constructor creates, if the class's summary tells what an instance is or does."""
    name = re.escape(subject.owner)
    itself = (
        rf"(?:This (?:class|object)|(?:An? |The )?`?{name}`?(?: class| object)?) (?=[a-z]+s |can )"
    )
    summary, had_subject = re.subn(f"^{itself}", "", subject.owner_summary)
    text = opening_of(_IS.sub("", summary))
    if (
        not text
        or "this class" in text
        or not subject.facts.falls_through
        or not says_more(text, subject.name)
    ):
        return None
    if signals := _SIGNALS.match(text):
        said = f"the exception that is {signals[1].lower()} {text[signals.end() :]}"
        return "class noun", f"create {said}"
    if base := _BASE.match(text):
        phrase = noun_phrase(text[base.end() :])
        return ("class noun", f"initialize {phrase}") if phrase else None
    if generic := _A_CLASS.match(text):
        rest = text[generic.end() :]
        return "class role", f"create {_instance(subject, rest)} {rest}"
    if action := _action(text, subject, bool(had_subject) and not _IS.match(summary)):
        return "class role", f"create {_instance(subject, action)} that {action}"
    phrase = _one_instance(text, subject)
    return ("class noun", f"create {phrase}") if phrase else None


def _instance(subject: Subject, rest: str) -> str:
    noun = this(subject).removeprefix("this ")
    return a(noun if _COUNTABLE.fullmatch(noun) and noun[:5] not in rest else "object")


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
    third = in_mood(text, "third")
    return third[0].lower() + third[1:] if is_verb or had_subject or first == "can" else ""


def _one_instance(text: str, subject: Subject) -> str:
    phrase = noun_phrase(text)
    head = found[0] if (found := _HEAD.match(phrase)) else ""
    if not head or _OF_THE_CLASS.search(head):
        return ""
    if subject.owner.endswith(("Error", "Exception")) and not re.search(
        "(?i)error|exception", head
    ):
        return ""  # "a check failed" tells when it is raised
    if phrase.startswith(("a ", "an ")):
        return phrase
    # Without an article, "string formatting" is a topic, and "please see" no phrase at all.
    last = head.split()[-1].lower()
    is_one = _COUNTABLE.fullmatch(last) or f"this {last}" == this(subject).lower()
    if not is_one or " and " in head:
        return ""
    return phrase if phrase.startswith("the ") else indefinite(head.split()) + phrase[len(head) :]

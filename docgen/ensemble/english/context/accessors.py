"""Getters and setters, in the words of their field's comment, and with its first value."""

import re
from collections.abc import Iterator

from docgen.ensemble.english.context.descriptions import description, says_more
from docgen.ensemble.english.context.settings import is_stock_default
from docgen.ensemble.english.context.shapes import field_read, field_stored
from docgen.ensemble.english.phrases import Phrases
from docgen.ensemble.english.readings import Reading
from docgen.ensemble.english.results import gives_truth
from docgen.ensemble.english.wording import in_mood, is_flag, is_plural
from docgen.ensemble.records import LAST_RESORT, Field, Subject

_ACCESSOR_VERB = re.compile(
    r"(?:Set|Get|Return|Retrieve|Specify|Define|Obtain|Fetch) (?=the |an? |`?[Tt]rue)"
    r"|(?:Set|Get|Return|Specify|Tell|Check|Test|Determine|Indicate|Control) (?=whether )"
)
# Such words are about one call, or about more than the value.
_OF_THE_CALL = re.compile(
    r"(?i)\b(?:initial|new|given|specified|optional|default|starting|and|to (?:be )?set)\b"
)


def from_field(subject: Subject, reading: Reading) -> Reading | None:
    """Describe a plain accessor by its field's comment, its first value, or both."""
    if not (field := _accessed(subject)):
        return None
    default = _default(subject, field)
    if phrase := _phrase(subject, field.comment):
        return "field comment", _sentence(subject, phrase) + default
    variant, head = reading
    if variant == LAST_RESORT or not field.default:
        return None
    if field.default.kind == "null" and head.startswith("return the"):
        null, has = Phrases(subject).conditions.null, "have" if is_plural(head) else "has"
        return "unset field", f"{head}, or {null} if none {has} been set"
    return ("field default", head + default) if default else None


def from_other_accessors(subject: Subject) -> Iterator[Reading]:
    """Yield a plain accessor's sentence from its partner's comment, or from a constructor's."""
    field = _accessed(subject)
    for variant, phrase in _borrowed_phrases(subject):
        yield variant, _sentence(subject, phrase) + (_default(subject, field) if field else "")


def _borrowed_phrases(subject: Subject) -> Iterator[tuple[str, str]]:
    """Yield what other methods' comments call a plain accessor's value, each with its variant."""
    texts = []
    if subject.partner and (comment := subject.partner.comment):
        summary = in_mood(comment.summary, "imperative")
        summary = re.sub(r"^(Set|Return|Check|Tell|Test) if ", r"\1 whether ", summary)
        if verb := _ACCESSOR_VERB.match(summary):
            texts.append(("partner", summary[verb.end() :]))
        texts += [("partner's tag", tag.text) for tag in comment.tags]
    if field := _accessed(subject):
        texts.append(("constructor's tag", field.borrowed))
    for variant, text in texts:
        if (phrase := _phrase(subject, text)) and not _OF_THE_CALL.search(phrase):
            yield variant, phrase


def _accessed(subject: Subject) -> Field | None:
    name = field_read(subject.facts) or field_stored(subject.facts)
    fields = () if subject.kind == "constructor" else subject.fields
    return next((field for field in fields if field.name == name), None)


def _phrase(subject: Subject, text: str) -> str:
    facts = subject.facts
    gets = not facts.parameters
    phrase = description(text, with_absence=gets)
    written = facts.return_type if gets else facts.parameters[0].type
    is_truth = gives_truth(subject) if gets else is_flag(facts.parameters[0])
    if written and phrase.startswith("whether") != is_truth:
        return ""
    if not says_more(phrase, subject.name, written):
        return ""
    return (
        phrase if gets else re.sub(r"(?<=^the )current | if (?:any|available|known)$", "", phrase)
    )


def _sentence(subject: Subject, phrase: str) -> str:
    return f"{'set' if subject.facts.parameters else 'return'} {phrase}"


def _default(subject: Subject, field: Field) -> str:
    value = field.default
    # Zero is no news, and a parameter's own default would be taken for the one that is meant.
    if not value or value.kind == "null" or (value.kind, value.value) == ("number", "0"):
        return ""
    said = "" if is_stock_default(field.name, value) else Phrases(subject).constant(value)
    is_clear = said and not any(parameter.default for parameter in subject.facts.parameters)
    return f"; the default is {said}" if is_clear else ""

"""Descriptions for tags, from the comments on fields, on the callee and on the other accessor.

A tag never decides whether a comment is written, so it may rest on another method's comment.
"""

import re

from docgen.comments.words import stems
from docgen.ensemble.english.context.accessors import value_phrases
from docgen.ensemble.english.context.descriptions import description, says_more
from docgen.ensemble.english.wording import is_flag
from docgen.ensemble.records import Relative, Subject
from docgen.source.facts import Parameter


def parameter_text(subject: Subject, parameter: Parameter) -> str:
    """Return "the ..." or "whether ..." for a parameter that is stored or passed on, or ""."""
    facts, callee = subject.facts, subject.callee
    if any(
        event.target.text == parameter.name and not event.target.field
        for event in facts.assignments
    ):
        return ""
    stored = {
        event.target.field
        for event in facts.assignments
        if event.expr.text == parameter.name and event.operator == "=" and not event.conditions
    }
    phrases = [description(field.comment) for field in subject.fields if field.name in stored]
    phrases += [phrase for _, phrase in value_phrases(subject)]
    if callee and callee.comment:
        theirs = [name for name, value in callee.arguments if value.text == parameter.name]
        texts = [tag.text for tag in callee.comment.tagged("param") if [tag.name] == theirs]
        phrases += [_fitting(description(text), subject, callee) for text in texts]
    for phrase in phrases:
        agrees = not parameter.type or phrase.startswith("whether") == is_flag(parameter)
        if agrees and says_more(phrase, parameter.name, parameter.type):
            return phrase
    return ""


def result_text(subject: Subject) -> str:
    """Return "the ..." or "whether ..." for a result that is a field's or the callee's; or ""."""
    facts, callee = subject.facts, subject.callee
    given = {event.expr.field for event in facts.returns}
    is_one = len(given) == 1 and not facts.falls_through
    texts = [field.comment for field in subject.fields if is_one and field.name in given]
    phrases = [description(text, with_absence=True) for text in texts]
    phrases += [phrase for _, phrase in value_phrases(subject) if not facts.parameters]
    if callee and callee.comment and facts.returns:
        tags = callee.comment.tagged("return")
        phrases += [_fitting(description(t.text, with_absence=True), subject, callee) for t in tags]
    return next((p for p in phrases if says_more(p, subject.simple_name, facts.return_type)), "")


def _fitting(phrase: str, subject: Subject, callee: Relative) -> str:
    """Drop a phrase that speaks of a parameter which only the callee has."""
    ours = {parameter.name for parameter in subject.facts.parameters}
    theirs = {parameter.name for parameter in callee.facts.parameters} - ours
    passed = {name for name, value in callee.arguments if value.text in ours}
    quoted = set(re.findall(r"`(\w+)`", phrase))
    return "" if quoted & theirs or stems(phrase) & stems(" ".join(theirs - passed)) else phrase

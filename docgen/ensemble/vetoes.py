"""Summaries that the facts contradict outright, which no confidence can save."""

import re

from docgen.ensemble.english.results import gives_itself
from docgen.ensemble.records import Candidate, Subject

_RETURNS_ANOTHER = re.compile(r"(?:Return|Get)s? (?!.*\b(?:this|self|itself)\b)")


def stands(candidate: Candidate, subject: Subject) -> bool:
    """Tell whether the facts leave a candidate standing."""
    is_fluent_setter = gives_itself(subject) and subject.facts.assignments
    return not (is_fluent_setter and _RETURNS_ANOTHER.match(candidate.text))

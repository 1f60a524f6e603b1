"""The description of a Java method's type parameters."""

import re

from docgen.ensemble.records import Subject

_VARIABLES = {"K": "keys", "V": "values", "E": "elements"}


def type_parameter_text(subject: Subject, name: str) -> str:
    """Say what a type variable stands for, by the first place where the signature uses it."""
    facts = subject.facts
    if name in facts.declared_throws:
        return "the type of the exception"
    places = [
        ("the result", facts.return_type),
        *((f"`{p.name}`", p.type) for p in facts.parameters),
    ]
    for place, written in places:
        if written.removesuffix("...") == name:
            return f"the type of {place}"
    for place, written in places:
        if re.search(rf"\b{re.escape(name)}\b", written):
            keyed = name in _VARIABLES and (name == "E" or "Map" in written)
            return (
                f"the type of the {_VARIABLES[name]}" if keyed else f"the type argument of {place}"
            )
    return "the type that the caller chooses"

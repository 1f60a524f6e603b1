"""The description of a Java method's type parameters."""

import re
from collections.abc import Iterator

from docgen.ensemble.records import Subject

_VARIABLES = {"K": "keys", "V": "values", "E": "elements"}


def type_parameter_texts(subject: Subject) -> Iterator[tuple[str, str]]:
    """Say what each type variable stands for, by the first place where the signature uses it."""
    facts = subject.facts
    if not facts.type_parameters:
        return
    places = [
        ("the result", facts.return_type),
        *((f"`{p.name}`", p.type) for p in facts.parameters),
    ]
    texts = dict.fromkeys(facts.declared_throws, "the type of the exception")
    for place, written in places:
        texts.setdefault(written.removesuffix("..."), f"the type of {place}")
    for place, written in places:
        for name in re.findall(r"[\w$]+", written):
            keyed = name in _VARIABLES and (name == "E" or "Map" in written)
            said = (
                f"the type of the {_VARIABLES[name]}" if keyed else f"the type argument of {place}"
            )
            texts.setdefault(name, said)
    for name in facts.type_parameters:
        yield name, texts.get(name, "the type that the caller chooses")

"""The description of each parameter: what it is, and what the body does with it."""

from collections import Counter

from docgen.comments.claims.quantities import units_in
from docgen.comments.model import Tag
from docgen.comments.words import stems
from docgen.ensemble.english.phrases import Phrases
from docgen.ensemble.english.syntax import NULLABLE_TYPE
from docgen.ensemble.english.tags.borrowed import borrowed_text, nearby_text
from docgen.ensemble.english.tags.evidence import Evidence
from docgen.ensemble.english.tags.mentions import counts_in, mentions_of
from docgen.ensemble.english.tags.parameter_names import ORDINALS, STARS, by_name
from docgen.ensemble.english.tags.roles import Roles
from docgen.ensemble.english.tags.type_parameters import type_parameter_texts
from docgen.ensemble.english.tags.uses import Uses
from docgen.ensemble.english.wording import is_flag, is_plural, parameter_words
from docgen.ensemble.memory import Memory
from docgen.ensemble.records import Subject
from docgen.source.facts import Parameter

_TOO_MANY_ALIKE = 3
_FILLER = ("value", "flag", *ORDINALS)


def parameter_tags(subject: Subject, memory: Memory) -> list[Tag]:
    """Describe the type parameters and the parameters, in order."""
    facts, python = subject.facts, subject.language == "python"
    tags = [Tag("type_param", name, text) for name, text in type_parameter_texts(subject)]
    phrases, mentions, counts = Phrases(subject), mentions_of(facts), counts_in(subject)
    evidence, readings = Evidence(subject, phrases.conditions), []
    for parameter in facts.parameters:
        uses, own = (
            Uses(subject, parameter, phrases, evidence, counts[parameter.name]),
            mentions[parameter.name],
        )
        roles = Roles(subject, parameter, own if uses.are_all(own) else (), phrases)
        text = (
            borrowed_text(subject, parameter, memory)
            or nearby_text(subject, parameter, uses.field())
            or _derived(subject, parameter, uses, roles)
        )
        readings.append((parameter, uses, roles, text, roles.destination()))
    texts, places = ([reading[i] for reading in readings] for i in (3, 4))
    alike, seen = Counter(map(str, texts + places)), Counter[str]()
    for parameter, uses, roles, text, place in readings:
        seen[text] += 1
        if 1 < alike[text] <= len(ORDINALS) and text.startswith("the "):
            text = f"the {ORDINALS[seen[text] - 1]} {text[4:]}"
        # Where nearly all go to one call, saying so for each is noise.
        use = roles.remark() or _kept_as(subject, parameter, uses)
        use = use or place * (alike[place] < _TOO_MANY_ALIKE)
        text = _with_remarks(subject, parameter, uses, text, (use, roles.if_null()))
        name = STARS.get(parameter.kind, "") * python + parameter.name
        tags.append(Tag("param", name, text + _default(parameter, phrases), parameter.type))
    return tags


def _derived(subject: Subject, parameter: Parameter, uses: Uses, roles: Roles) -> str:
    text = by_name(subject, parameter, uses)
    if meaning := roles.meaning():
        return meaning
    plain = text.startswith("the ") and " to " not in text and " new " not in text
    purpose = roles.purpose() if plain and not is_flag(parameter) else ""
    if "`" in text and purpose.startswith(("in ", "under ", "to look")):
        text = "the position" if purpose.startswith("in ") else "the key"
    return f"{text} {purpose}".rstrip()


def _with_remarks(
    subject: Subject, parameter: Parameter, uses: Uses, text: str, role: tuple[str, str]
) -> str:
    """Add to a description what the body proves. The role is its use, and what null brings."""
    null = "None" if subject.language == "python" else "`null`"
    if uses.is_unused():
        return f"{text}; not used by this implementation"
    if (unit := uses.unit()) and not units_in(text):
        text += f", in {unit}"
    (use, if_null), default = role, parameter.default
    optional = bool(default and default.kind == "null")
    nullable = optional or subject.language == "java" or NULLABLE_TYPE.search(parameter.type)
    if nullable and (fallback := uses.fallback()):
        if_null = f"{fallback} {'are' if is_plural(fallback) else 'is'} used"
    requirement = uses.requirement()
    remarks = list(filter(None, [requirement, "" if text.endswith(" to") else uses.effect()]))
    is_news = subject.language == "java" or not nullable
    if is_news and null not in requirement and not if_null and uses.may_be_null():
        remarks.insert(0, f"may be {null}")
    names = " ".join((parameter.name, parameter.type, *parameter_words(parameter), *_FILLER))
    is_bare = stems(text) <= stems(f"{names} {subject.simple_name} whether new")
    if use.startswith("such as") and is_bare:
        text, use = f"{text}, {use}", ""
    elif optional and is_bare and not if_null and not requirement and not is_flag(parameter):
        text += ", if any" * (" to " not in text)
    is_repeated = " to " in text and use.startswith(("added", "appended", "all added", "passed"))
    if use and is_bare and not remarks and not if_null and not is_repeated:
        remarks.append(use)
    text = "; ".join([text, *remarks])
    return f"{text}. If {null}, {if_null}" if if_null else text


def _kept_as(subject: Subject, parameter: Parameter, uses: Uses) -> str:
    """Name the public attribute that holds it under another name."""
    field = uses.field()
    public = subject.language == "python" and field[:1].isalpha()
    return (
        f"stored as `{field}`" if public and field.strip("_") != parameter.name.strip("_") else ""
    )


def _default(parameter: Parameter, phrases: Phrases) -> str:
    """Return what follows a description, if there is a default worth stating."""
    default = parameter.default
    if not default or default.kind == "null":
        return ""
    if default.kind in ("number", "bool"):
        return f". Defaults to {default.text}"
    literal = phrases.conditions.term(default) if default.kind == "string" else ""
    return f". Defaults to {literal}" if literal else ""

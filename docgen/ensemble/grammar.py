"""The grammar member: a sentence from the method's name and what its body proves."""

from collections.abc import Iterator, Sequence

from docgen.ensemble.english.conditions import Conditions
from docgen.ensemble.english.containers import container_sentence
from docgen.ensemble.english.lexicon import (
    PARTICLES,
    PREPOSITIONS,
    TRANSITIVE,
    VAGUE,
    VERBS,
    VERBS_OR_NOUNS,
)
from docgen.ensemble.english.outcomes import null_case
from docgen.ensemble.english.results import gives_itself, gives_result, gives_truth
from docgen.ensemble.english.wording import (
    a,
    is_adjective,
    is_plural,
    listed,
    mood_of,
    spelled_out,
    the,
    type_words,
)
from docgen.ensemble.records import Candidate, Subject

Words = tuple[str, ...]
Reading = tuple[str, str]  # the variant, and the sentence without its full stop

_AUXILIARIES = ("is", "are", "was", "has", "have", "can", "should", "must", "may", "will")
_ONE_AT_A_TIME = ("add", "append", "create", "insert", "make", "build", "register", "visit", "emit")
_ON_ITSELF = "clear close reset start stop open flush refresh initialize destroy copy clone cancel pause resume shut run enable disable lock unlock".split()
_OBJECT_WORDS = ("impl", "implementation", "base", "mixin", "abstract")


class Grammar:
    """Always has a sentence, so that `--min-confidence 0` reaches every target."""

    def propose(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Return the reading of each name, and a sentence from the body where it proves one."""
        return [
            [
                Candidate(f"{text[0].upper()}{text[1:]}.", "grammar", variant, {})
                for variant, text in _readings(s)
            ]
            for s in subjects
        ]


def _readings(subject: Subject) -> Iterator[Reading]:
    if subject.is_container:
        yield subject.kind, container_sentence(subject)
        return
    variant, sentence = _from_name(subject, spelled_out(subject.simple_name) or ("value",))
    yield variant, sentence
    if proved := _from_body(subject):
        yield "proved", proved
    elif sentence.startswith("return the") and " if " in (case := null_case(subject)):
        yield "nullable", sentence + case
    elif variant == "setter" and gives_itself(subject):
        yield "proved", f"{sentence} and return this {_owner(subject)[-1]}"


def _from_body(subject: Subject) -> str:
    facts = subject.facts
    if facts.statements != 1 or facts.placeholder or not facts.returns:
        return ""
    value, conditions = facts.returns[0].expr, Conditions(subject)
    if gives_truth(subject) and value.kind in ("compare", "not", "and", "or"):
        return (clause := conditions.clause(value)) and f"return whether {clause}"
    constant = value.kind in ("bool", "null", "number") or (
        value.kind == "string" and not value.parts
    )
    return (term := conditions.term(value)) and f"return {term}" if constant else ""


def _from_name(subject: Subject, words: Words) -> Reading:
    first, rest = words[0], words[1:]
    if subject.kind == "constructor":
        return "constructor", _constructor(subject)
    if gives_truth(subject) or (first in _AUXILIARIES and rest and gives_result(subject)):
        if asked := _question(subject, words):
            return "predicate", f"return whether {asked}"
    if special := _by_convention(subject, first, rest):
        return special
    if _is_verb(subject, words):
        return "verb" if rest else "bare verb", _action(subject, first, rest)
    if gives_result(subject):
        return _noun(subject, words)
    return "unknown", f"handle {the(words)}"


def _is_verb(subject: Subject, words: Words) -> bool:
    """Decide by the facts where a word could be either: `order()` gives one, `order(x)` acts."""
    facts = subject.facts
    if (
        subject.kind == "property"
        or (words[-1] in ("count", "size")
        and gives_result(subject)
        and words[1:])
    ):
        return False
    reads_a_field = (
        facts.statements == 1 and bool(facts.returns) and bool(facts.returns[0].expr.field)
    )
    if words[0] in VERBS or words[0] in ("look", "tear"):
        return not reads_a_field
    acts = (
        not gives_result(subject)
        or gives_itself(subject)
        or (bool(facts.parameters) and words[1:2] != ("of",))
    )
    return (
        words[0] in VERBS_OR_NOUNS
        and not reads_a_field
        and (acts or words[0] in ("build", "check", "run"))
    )


def _by_convention(subject: Subject, first: str, rest: Words) -> Reading | None:
    facts = subject.facts
    stores = [e for e in facts.assignments if e.target.field and e.expr.kind == "name"]
    if first == "get" and gives_result(subject):
        return _noun(
            subject, rest if rest[:1] and rest[0] not in PREPOSITIONS else ("value", *rest)
        )
    if len(stores) == len(facts.parameters) == 1 and facts.statements == 1 + gives_itself(subject):
        named = rest if first in ("set", "with") and rest else spelled_out(stores[0].target.field)
        flag = facts.parameters[0].type in ("bool", "boolean")
        return "setter", f"set {the((*named, *['flag'] * flag))}"
    if first in ("to", "as") and rest and gives_result(subject):
        source = _first_parameter(subject) or _this(subject)
        return "conversion", f"convert {source} to {_indefinite(rest)}"
    if first == "from" and rest and subject.owner and gives_result(subject):
        return "conversion", f"create {_indefinite(_owner(subject))} from {_indefinite(rest)}"
    if first == "new" and rest and gives_result(subject):
        return "conversion", f"create {a('new ' + ' '.join(rest))}"
    if first == "on" and rest:
        return "event", f"handle the {' '.join(rest)}{' event' * (rest[-1] != 'event')}"
    if (first, rest) == ("main", ()):
        return "event", "run the program"
    if first == "do" and rest:
        return "unknown", _action(subject, rest[0], rest[1:]) if mood_of(
            rest[0]
        ) == "imperative" else f"perform {the(rest)}"
    return None


def _action(subject: Subject, verb: str, rest: Words) -> str:
    if rest[:1] and rest[0] in PARTICLES:
        verb, rest = f"{verb} {rest[0]}", rest[1:]
    if rest[:1] in (("or",), ("and",)) and rest[1:]:
        verb, rest = f"{verb} {rest[0]} {rest[1]}", rest[2:]
    given = _first_parameter(subject)
    if not rest:
        on_itself = subject.owner and (
            verb.split()[0] in _ON_ITSELF or not subject.facts.parameters
        )
        target = given if given and verb in TRANSITIVE else _this(subject) if on_itself else given
        return f"{verb} {target}".strip()
    if rest[-1] in PREPOSITIONS:
        return " ".join([verb, the(rest), given or "a value"])
    one = verb in _ONE_AT_A_TIME and PREPOSITIONS.isdisjoint(rest) and rest[0] != "all"
    return f"{verb} {_indefinite(rest) if one else the(rest)}"


def _noun(subject: Subject, words: Words) -> Reading:
    facts = subject.facts
    verb = "yield" if facts.yields else "return"
    if words[-1] in PREPOSITIONS:
        return (
            "noun",
            f"{verb} {the(words if words[1:] else ('value', *words))} {_first_parameter(subject) or 'a value'}",
        )
    if gives_truth(subject):
        return "getter", f"return the {' '.join(words)} flag"
    if is_adjective(words[-1]) and not words[-1].endswith("ing") and not words[1:]:
        words = (*words, "value")
    sentence = f"{verb} {the(words)}"
    if facts.statements == 1 and facts.returns and facts.returns[0].expr.field:
        return "getter", sentence
    if (
        len(facts.parameters) == 1
        and PREPOSITIONS.isdisjoint(words)
        and (given := _first_parameter(subject))
    ):
        sentence += "" if set(given.split()) & set(words) else f" for {given}"
    return "getter by name" if subject.simple_name.startswith(
        "get"
    ) or subject.kind == "property" else "noun", sentence


def _question(subject: Subject, words: Words) -> str:
    """Turn `is_empty`, `has_children` or `contains` into a statement about its subject."""
    first, rest = words[0], words[1:]
    given = _first_parameter(subject)
    about = (
        _this(subject)
        if subject.owner and (subject.kind != "function" or not given)
        else given or "it"
    )
    if rest and rest[-1] in PREPOSITIONS and given and about != given:
        return (
            f"{about} {' '.join(words)} {given}"
            if first in _AUXILIARIES or mood_of(first) == "third"
            else ""
        )
    if first in ("is", "are", "was") and rest:
        if (
            rest[1:]
            and is_adjective(rest[-1])
            and rest[-1].endswith(("ed", "ble", "valid", "empty", "active"))
        ):
            return f"{the(rest[:-1])} {'are' if is_plural(rest[-2]) else 'is'} {rest[-1]}"
        quality = is_adjective(rest[-1]) or rest[0] in PREPOSITIONS or rest[-1] == "only"
        if mood_of(rest[0]) == "imperative" and rest[0] in VERBS:
            return f"to {' '.join(rest)}"
        return f"{given or about} is {' '.join(rest) if quality else _indefinite(rest)}"
    if first in ("has", "have") and rest:
        return f"{about} has {' '.join(rest) if is_adjective(rest[-1]) or rest[0] in ('more', 'no') else _indefinite(rest)}"
    if first in _AUXILIARIES and rest:
        return f"to {' '.join(rest)}" if first == "should" else f"{about} {' '.join(words)}"
    if first in (
        "contains",
        "supports",
        "accepts",
        "matches",
        "equals",
        "needs",
        "requires",
        "uses",
        "allows",
    ):
        return f"{about} {first} {' '.join(rest) or given}".strip()
    return (
        f"{about} is {first}"
        if not rest and is_adjective(first) and first not in VERBS_OR_NOUNS
        else ""
    )


def _constructor(subject: Subject) -> str:
    owner = _owner(subject)
    sentence = (
        f"initialize {the(owner)}"
        if subject.language == "python"
        else f"create {a('new ' + ' '.join(owner))}"
    )
    names = [spelled_out(p.name) for p in subject.facts.parameters if p.kind == "plain"]
    if 0 < len(names) <= 3 and all(name and len(name[0]) > 2 for name in names):
        sentence += f" with the given {listed([' '.join(name) for name in names])}"
    return sentence


def _owner(subject: Subject) -> Words:
    words = tuple(word for word in spelled_out(subject.owner) if word not in _OBJECT_WORDS)
    return words or ("object",)


def _this(subject: Subject) -> str:
    return f"this {_owner(subject)[-1]}" if subject.owner else "it"


def _first_parameter(subject: Subject) -> str:
    for parameter in subject.facts.parameters[:1]:
        words = spelled_out(parameter.name)
        if (
            len(parameter.name) < 3
            or parameter.name in VAGUE - {"value", "data"}
            or parameter.name == "other"
        ):
            words = type_words(parameter.type)
        return f"the given {' '.join(words) if words and len(words[0]) > 1 else 'value'}"
    return ""


def _indefinite(words: Words) -> str:
    phrase = " ".join(words)
    return (
        phrase
        if is_plural(words[-1]) or words[-1].isupper() or words[-1] in ("data", "text")
        else a(phrase)
    )

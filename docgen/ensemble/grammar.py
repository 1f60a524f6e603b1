"""The grammar member: a sentence from the method's name, and one from what its body proves."""

from collections.abc import Iterator, Sequence

from docgen.ensemble.english import lexicon
from docgen.ensemble.english.conditions import Conditions
from docgen.ensemble.english.containers import container_sentence
from docgen.ensemble.english.lexicon import PREPOSITIONS
from docgen.ensemble.english.questions import question
from docgen.ensemble.english.results import gives_itself, gives_result, gives_truth
from docgen.ensemble.english.returns import null_case
from docgen.ensemble.english.wording import (
    a,
    given,
    indefinite,
    is_adjective,
    is_plural,
    is_quality,
    listed,
    mood_of,
    owner_words,
    parameter_words,
    spelled_out,
    the,
    this,
)
from docgen.ensemble.records import LAST_RESORT, Candidate, Subject

Words = tuple[str, ...]
Reading = tuple[str, str]  # the variant, and the sentence without its capital and full stop

_ONE_AT_A_TIME = ("add", "append", "create", "insert", "make", "build", "register", "visit", "emit")
_ESTABLISHES = ("ensure", "assert", "check", "verify")
_ALWAYS_ACTS = ("build", "check", "run", "clean", "close", "open", "start", "copy")


class Grammar:
    """Always has a sentence, so that `--min-confidence 0` reaches every target."""

    def propose(self, subjects: Sequence[Subject]) -> list[list[Candidate]]:
        """Return the reading of each name, and a sentence from the body where it proves one."""
        return [
            [
                Candidate(f"{s[0].upper()}{s[1:]}.", "grammar", variant, {})
                for variant, s in readings
            ]
            for readings in map(_readings, subjects)
        ]


def _readings(subject: Subject) -> Iterator[Reading]:
    if subject.is_container:
        yield subject.kind, container_sentence(subject)
        return
    variant, sentence = _from_name(subject, spelled_out(subject.simple_name) or ("value",))
    yield variant, sentence
    if proved := _from_body(subject):
        yield proved
    elif sentence.startswith("return the") and " if " in (case := null_case(subject)):
        yield "nullable", sentence + case


def _from_body(subject: Subject) -> Reading | None:
    facts, conditions = subject.facts, Conditions(subject)
    if not facts.statements and subject.kind != "constructor" and "abstract" not in subject.code:
        is_empty = "".join(subject.code.split()).endswith(("{}", ":pass"))
        return ("empty", "do nothing") if is_empty and not gives_result(subject) else None
    if facts.statements != 1 or facts.placeholder or not facts.returns:
        return None
    value = facts.returns[0].expr
    if gives_truth(subject) and (value.kind in ("compare", "not", "and", "or")):
        clause = conditions.clause(value)
        return ("condition", f"return whether {clause}") if clause else None
    is_constant = value.kind in ("bool", "null", "number", "string") and not value.parts
    if is_constant and (term := conditions.term(value)):
        return "constant", f"return {term}"
    return None


def _from_name(subject: Subject, words: Words) -> Reading:
    first, rest = words[0], words[1:]
    if subject.kind == "constructor":
        return "constructor", _constructor(subject)
    asks = gives_truth(subject) or (first in lexicon.AUXILIARIES and gives_result(subject))
    if asks and first == "is" and _reads_a_field(subject) and rest and not is_adjective(rest[-1]):
        return "flag", f"return the {' '.join(rest)} flag"
    if asks and (asked := question(subject, words)):
        return "predicate", f"return whether {asked}"
    if special := _accessor(subject, first, rest) or _by_convention(subject, first, rest):
        return special
    if _is_verb(subject, words):
        return _action(subject, first, rest)
    return _noun(subject, words) if gives_result(subject) else _unknown(words)


def _is_verb(subject: Subject, words: Words) -> bool:
    """Decide by the facts where a word could be either: `order()` gives one, `order(x)` acts."""
    gives = gives_result(subject) and not gives_itself(subject)
    is_measure = gives and len(words) > 1 and words[-1] in ("count", "size", "length")
    if subject.kind == "property" or _reads_a_field(subject) or is_measure:
        return False
    if words[0] in lexicon.VERBS:
        return True
    takes = bool(subject.facts.parameters) and words[1:2] != ("of",)
    return words[0] in lexicon.VERBS_OR_NOUNS and (not gives or takes or words[0] in _ALWAYS_ACTS)


def _reads_a_field(subject: Subject) -> bool:
    facts = subject.facts
    return facts.statements == 1 and any(event.expr.field for event in facts.returns)


def _accessor(subject: Subject, first: str, rest: Words) -> Reading | None:
    facts, chains = subject.facts, gives_itself(subject)
    if first == "get" and gives_result(subject) and rest[:1] not in (("or",), ("and",)):
        return _noun(subject, rest if rest and rest[0] not in PREPOSITIONS else ("value", *rest))
    if not len(facts.assignments) == len(facts.parameters) == facts.statements - chains == 1:
        return None
    stored, parameter = facts.assignments[0], facts.parameters[0]
    if stored.operator != "=" or not stored.target.field or stored.expr.text != parameter.name:
        return None
    named = spelled_out(stored.target.field) or ("value",)
    if first in ("set", "with") and rest and "".join(rest).lower() != "".join(named).lower():
        named = rest
    flag = parameter.type in ("bool", "boolean") and named[-1:] != ("flag",)
    return "setter", f"set the {' '.join(named)}{' flag' * flag}"


def _by_convention(subject: Subject, first: str, rest: Words) -> Reading | None:
    converts = rest and gives_result(subject) and subject.kind != "property"
    if first in ("to", "as") and converts:
        return "conversion", f"convert {given(subject) or this(subject)} to {indefinite(rest)}"
    if first == "from" and converts and subject.owner and subject.facts.parameters:
        return "conversion", f"create {indefinite(owner_words(subject))} from {indefinite(rest)}"
    if first == "new" and converts:
        return "conversion", f"create {a('new ' + ' '.join(rest))}"
    if first == "on" and rest:
        return "event", f"handle the {' '.join(rest)}{' event' * (rest[-1] != 'event')}"
    if first == "main" and not rest:
        return "event", "run the program"
    if first == "do" and rest:
        return _action(subject, rest[0], rest[1:]) if rest[0] in lexicon.VERBS else _unknown(rest)
    return None


def _action(subject: Subject, verb: str, rest: Words) -> Reading:
    action, argument, parameters = verb, given(subject), subject.facts.parameters
    if rest and rest[0] in lexicon.PARTICLES:
        action, rest = f"{verb} {rest[0]}", rest[1:]
    if rest[1:] and rest[0] in ("or", "and"):
        action, rest = f"{action} {rest[0]} {rest[1]}", rest[2:]
    if not rest:
        worked_on = argument and argument.split()[-1] not in lexicon.CHANNELS
        if worked_on and (verb in lexicon.TRANSITIVE or subject.kind == "function"):
            return "verb and parameter", f"{action} {argument}"
        if subject.owner and verb in lexicon.REFLEXIVE:
            return "verb and owner", f"{action} {this(subject)}"
        return _unknown(tuple(action.split()))
    if rest[-1] in PREPOSITIONS:
        return "verb and preposition", f"{action} {the(rest)} {argument or 'a value'}"
    if is_quality(rest[-1]):
        return _with_quality(subject, verb, rest)
    if rest[0] in lexicon.AUXILIARIES or (mood_of(rest[0]) == "third" and verb in _ESTABLISHES):
        return _unknown((verb, *rest))
    one = verb in _ONE_AT_A_TIME and PREPOSITIONS.isdisjoint(rest) and rest[0] != "all"
    variant = "set" if verb == "set" and len(parameters) == 1 else "verb"
    return variant, f"{action} {indefinite(rest) if one else the(rest)}"


def _with_quality(subject: Subject, verb: str, rest: Words) -> Reading:
    """Read a name that ends in an adjective: `ensure_open`, `setCacheEnabled`."""
    if verb == "set":
        return "verb and state", f"set the {' '.join(rest)} state"
    thing = tuple(word for word in rest[:-1] if word != "is")
    if verb in _ESTABLISHES and len(thing) < 3 and "not" not in thing:
        about = the(thing) if thing else given(subject) or this(subject)
        linking = "are" if is_plural(about.split()[-1]) else "is"
        return "verb and state", f"{verb} that {about} {linking} {rest[-1]}"
    return _unknown((verb, *rest))


def _noun(subject: Subject, words: Words) -> Reading:
    facts, argument = subject.facts, given(subject)
    verb = "yield" if facts.yields else "return"
    if gives_itself(subject) and facts.assignments:  # a fluent setter, whatever its name
        return _unknown(words)
    if words[-1] in PREPOSITIONS:
        named = the(words if words[1:] else ("value", *words))
        return "noun and preposition", f"{verb} {named} {argument or 'a value'}"
    if gives_truth(subject):
        return "flag", f"return the {' '.join(words)} flag"
    if words[0] in PREPOSITIONS or (subject.kind != "property" and words[-1] in ("get", "set")):
        return _unknown(words)
    if is_quality(words[-1]):
        words = (*words, "value")
    sentence = f"{verb} {the(words)}"
    if _reads_a_field(subject):
        return "getter", sentence
    if len(facts.parameters) == 1 and PREPOSITIONS.isdisjoint(words):
        sentence += "" if set(argument.split()) & set(words) else f" for {argument}"
    is_getter = subject.simple_name.startswith("get") or subject.kind == "property"
    return "getter by name" if is_getter else "noun", sentence


def _unknown(words: Words) -> Reading:
    return LAST_RESORT, f"perform the {' '.join(words)} operation"


def _constructor(subject: Subject) -> str:
    owner, parameters = owner_words(subject), subject.facts.parameters
    if " ".join(owner).lower().replace(" ", "") != subject.owner.lower() or len(owner) > 3:
        owner = (f"`{subject.owner}`",)
    python = subject.language == "python"
    sentence = f"initialize {the(owner)}" if python else f"create a new {' '.join(owner)}"
    names = [" ".join(parameter_words(p)) for p in parameters if p.kind == "plain"]
    if 0 < len(names) == len(set(names)) <= 3 and all(len(name) > 1 for name in names):
        sentence += f" with the given {listed(names)}"
    return sentence

"""A sentence from the words of a method's name."""

from docgen.comments.words import stem, stems
from docgen.ensemble.english import lexicon
from docgen.ensemble.english.bodies import Reading
from docgen.ensemble.english.lexicon import PREPOSITIONS
from docgen.ensemble.english.questions import question
from docgen.ensemble.english.results import (
    gives_itself,
    gives_result,
    gives_truth,
    relayed,
    returned,
)
from docgen.ensemble.english.wording import (
    a,
    given,
    indefinite,
    is_adjective,
    is_flag,
    is_noun_phrase,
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
from docgen.ensemble.records import LAST_RESORT, Subject

Words = tuple[str, ...]

_ONE_AT_A_TIME = ("add", "append", "create", "insert", "make", "build", "register", "visit", "emit")
_ESTABLISHES = ("ensure", "assert", "check", "verify")
_ALWAYS_ACTS = ("build", "check", "run", "clean", "close", "open", "start", "copy")
_ACTS_ON_THE_REST = ("list", "format", "parse")
_RETURNS_A_FORM = ("peek", "poll", "compact", "flag")
_HOOKS = ("post", "pre", "force")  # post_fork, force_clear
_WANTS_FOR = ("wait", "listen")
_CALLBACKS = ("handler", "wrapper", "callback", "hook", "op")  # resize_handler is one itself


def from_name(subject: Subject) -> Reading:
    """Read the name; one that would not be English gets the variant `LAST_RESORT`."""
    words = spelled_out(subject.simple_name) or ("value",)
    if words[0] == "async" and words[1:] and mood_of(words[1]):
        words = words[1:]
    first, rest = words[0], words[1:]
    if subject.kind == "constructor":
        return "constructor", _constructor(subject)
    asks = gives_truth(subject) or (first in lexicon.AUXILIARIES and gives_result(subject))
    if asks and first == "is" and _reads_a_field(subject) and rest and not is_adjective(rest[-1]):
        return "flag", f"return the {' '.join(rest)} flag"
    if first == "get" and rest and gives_truth(subject) and _reads_a_field(subject):
        return "flag", f"return the {' '.join(rest)} flag"
    if asks and (asked := question(subject, words)):
        return "predicate", f"return whether {asked}"
    if asks and first in lexicon.AUXILIARIES:
        return unread(words)
    if special := _accessor(subject, first, rest) or _by_convention(subject, first, rest):
        return special
    if _is_verb(subject, words):
        return _action(subject, first, rest)
    return _noun(subject, words) if gives_result(subject) else unread(words)


def _is_verb(subject: Subject, words: Words) -> bool:
    """Decide by the facts where a word could be either: `order()` gives one, `order(x)` acts."""
    gives = gives_result(subject) and not gives_itself(subject)
    is_measure = gives and len(words) > 1 and words[-1] in ("count", "size", "length")
    is_measure &= words[0] not in (*_ACTS_ON_THE_REST, "compute", "calculate", "read")
    if subject.kind == "property" or _reads_a_field(subject) or is_measure:
        return False
    if words[0] in lexicon.VERBS:
        return True
    takes = bool(subject.facts.parameters) and words[1:2] != ("of",)
    takes |= words[0] in _ACTS_ON_THE_REST and bool(words[1:])
    return words[0] in lexicon.VERBS_OR_NOUNS and (not gives or takes or words[0] in _ALWAYS_ACTS)


def _reads_a_field(subject: Subject) -> bool:
    facts = subject.facts
    return facts.statements == 1 and any(event.expr.field for event in facts.returns)


def _accessor(subject: Subject, first: str, rest: Words) -> Reading | None:
    facts, chains = subject.facts, gives_itself(subject)
    if (
        first == "get"
        and (gives_result(subject) or (facts.placeholder and rest and not facts.return_type))
        and rest[:1] not in (("or",), ("and",))
    ):
        if rest[:1] in (("by",), ("for",), ("at",)):
            return _noun(subject, ("value", *rest))
        return _noun(subject, rest) if rest else unread((first,))
    if not len(facts.assignments) == len(facts.parameters) == facts.statements - chains == 1:
        return None
    stored, parameter = facts.assignments[0], facts.parameters[0]
    if stored.operator != "=" or not stored.target.field or stored.expr.text != parameter.name:
        return None
    named = spelled_out(stored.target.field) or ("value",)
    if first in ("set", "with") and rest and "".join(rest).lower() != "".join(named).lower():
        named = rest
    if named[-1] in PREPOSITIONS or (is_quality(named[-1]) and not is_flag(parameter)):
        named = (*named, "value")
    flag = is_flag(parameter) and named[-1:] != ("flag",)
    return "setter", f"set the {' '.join(named)}{' flag' * flag}"


def _by_convention(subject: Subject, first: str, rest: Words) -> Reading | None:
    converts = rest and gives_result(subject) and subject.kind != "property"
    converts = converts and is_noun_phrase(rest) and "or" not in rest
    if first in ("to", "as") and converts:
        source = _converted(subject)
        return ("conversion", f"convert {source} to {indefinite(rest)}") if source else None
    takes_and_gives = subject.facts.parameters and gives_result(subject) and not mood_of(first)
    if takes_and_gives and rest[:1] == ("to",) and is_noun_phrase((first, *rest[1:])) and rest[1:]:
        return "one to another", f"convert {indefinite((first,))} to {indefinite(rest[1:])}"
    makes_its_own = subject.facts.return_type.rpartition(".")[2] in ("", "Self", subject.owner)
    if (
        first == "from"
        and converts
        and subject.owner
        and subject.facts.parameters
        and makes_its_own
    ):
        return "conversion", f"create {indefinite(owner_words(subject))} from {indefinite(rest)}"
    if first == "new" and converts:
        return "conversion", f"create {a('new ' + ' '.join(rest))}"
    if first == "on" and rest:
        return "event", f"handle the {' '.join(rest)}{' event' * (rest[-1] != 'event')}"
    if first == "main" and not rest:
        return "event", "run the program"
    if first == "do" and rest:
        return _action(subject, rest[0], rest[1:]) if rest[0] in lexicon.VERBS else unread(rest)
    return None


def _converted(subject: Subject) -> str:
    """Tell what `to_text` converts: its instance, unless it makes no use of that."""
    facts = subject.facts
    events = (*facts.returns, *facts.assignments, *facts.calls)
    uses_itself = any(part.value == "self" for event in events for part in event.expr.walk())
    if subject.kind == "function" or (facts.parameters and facts.statements and not uses_itself):
        return given(subject)
    return this(subject)


def _action(subject: Subject, verb: str, rest: Words) -> Reading:
    action, argument, parameters = verb, given(subject), subject.facts.parameters
    if rest and rest[0] in lexicon.PARTICLES:
        if rest[1:2] == ("of",):  # out of date
            return unread((verb, *rest))
        action, rest = f"{verb} {rest[0]}", rest[1:]
    if rest[1:] and rest[0] in ("or", "and"):
        action, rest = f"{action} {rest[0]} {rest[1]}", rest[2:]
    if not rest:
        return _verb_alone(subject, verb, action)
    if (
        verb in _HOOKS
        or verb in _RETURNS_A_FORM
        or (rest[-1] in _CALLBACKS and not rest[1:] and subject.kind == "function")
    ):
        return unread((verb, *rest))
    if rest[-1] in PREPOSITIONS:
        if len(parameters) != 1 or (rest[:-1] and not is_noun_phrase(rest[:-1])):
            return unread((verb, *rest))
        return "verb and preposition", f"{action} {the(rest)} {argument}"
    if verb == "set" and len(parameters) == 1 and is_flag(parameters[0]):
        return "set a flag", f"set the {' '.join(rest)}{' flag' * (rest[-1] != 'flag')}"
    if is_quality(rest[-1]):
        return _with_quality(subject, verb, rest)
    return _verb_and_object(subject, verb, action, rest)


def _verb_and_object(subject: Subject, verb: str, action: str, rest: Words) -> Reading:
    parameters = subject.facts.parameters
    if rest[0] in lexicon.AUXILIARIES or (mood_of(rest[0]) == "third" and verb in _ESTABLISHES):
        return unread((verb, *rest))
    if verb in ("start", "stop", "begin", "finish") and rest[0].endswith("ing"):
        return "verb and gerund", f"{action} {' '.join(rest)}"
    things = rest[1:] if rest[0] == ("all" if is_plural(rest[-1]) else "a") else rest
    if not is_noun_phrase(things) or (verb == "notify" and not is_plural(rest[-1])):
        return unread((verb, *rest))
    action += " for" * (verb in _WANTS_FOR and rest[0] not in PREPOSITIONS)
    one = verb in _ONE_AT_A_TIME and PREPOSITIONS.isdisjoint(rest) and things == rest
    variant = "set" if verb == "set" and len(parameters) == 1 else "verb"
    if gives_truth(subject):  # `useTransaction` may ask, and not act
        variant = "verb with a truth"
    return variant, f"{action} {indefinite(rest) if one else the(rest)}"


def _verb_alone(subject: Subject, verb: str, action: str) -> Reading:
    argument, count = given(subject), len(subject.facts.parameters)
    worked_on = argument and argument.split()[-1] not in lexicon.CHANNELS and count <= 2
    worked_on = worked_on and not is_flag(subject.facts.parameters[0])
    if worked_on and (verb in lexicon.TRANSITIVE or (subject.kind == "function" and count == 1)):
        return "verb and parameter", f"{action} {argument}"
    if subject.owner and subject.kind != "function" and verb in lexicon.REFLEXIVE:
        return "verb and owner", f"{action} {this(subject)}"
    return unread(tuple(action.split()))


def _with_quality(subject: Subject, verb: str, rest: Words) -> Reading:
    """Read a name that ends in an adjective: `ensure_open`, `setCacheEnabled`."""
    if verb == "set":
        return "verb and state", f"set the {' '.join(rest)} state"
    thing = tuple(word for word in rest[:-1] if word != "is")
    if verb in _ESTABLISHES and len(thing) < 3 and "not" not in thing:
        about = the(thing) if thing else given(subject) or this(subject)
        linking = "are" if is_plural(about.split()[-1]) else "is"
        return "verb and state", f"{verb} that {about} {linking} {rest[-1]}"
    return unread((verb, *rest))


def _noun(subject: Subject, words: Words) -> Reading:
    facts, argument = subject.facts, given(subject)
    verb = "yield" if facts.yields else "return"
    if relayed(subject) or (gives_itself(subject) and facts.assignments):  # a fluent setter
        return unread(words)
    if words[-1] in PREPOSITIONS:
        relates = words[-2:] in (("starts", "with"), ("ends", "with"))
        if len(facts.parameters) != 1 or not is_noun_phrase(words[:-1]) or relates:
            return unread(words)
        named = the(words)
        return "noun and preposition", f"{verb} {named} {argument}"
    if gives_truth(subject):
        flag = "flag", f"return the {' '.join(words)} flag"
        return unread(words) if facts.parameters or words[0] in lexicon.VERBS else flag
    if _reads_a_field(subject) and not PREPOSITIONS.isdisjoint(set(words) - {"of"}):
        return "getter", f"{verb} the {' '.join(words)}"  # `fromSystem` is one name, not a phrase
    is_adverb = words[-1].endswith(("ally", "ely", "tly"))
    if (
        is_adverb
        or words[0] in PREPOSITIONS
        or (subject.kind != "property" and words[-1] in ("get", "set"))
    ):
        return unread(words)
    if is_quality(words[-1]):
        words = (*words, "value")
    sentence = f"{verb} {the(words)}"
    if _reads_a_field(subject):
        return "getter", sentence
    is_getter = subject.simple_name.startswith("get") or subject.kind == "property"
    if not is_noun_phrase(words[words[0] == "all" :]) or not (
        is_getter or _names_its_result(subject, words)
    ):
        return unread(words)
    if len(facts.parameters) == 1 and PREPOSITIONS.isdisjoint(words):
        sentence += "" if set(argument.split()) & set(words) else f" for {argument}"
    return "getter by name" if is_getter else "noun", sentence


def _names_its_result(subject: Subject, words: Words) -> bool:
    """Tell whether a name without a known verb is a noun, and not a verb that the lists lack."""
    facts = subject.facts
    if words[:2] == ("number", "of"):
        return True
    if not lexicon.VERBS.isdisjoint(words) or not PREPOSITIONS.isdisjoint(words):
        return False
    held = " ".join(value.value for value in returned(subject) if value.kind != "call")
    is_measure = words[-1] in ("count", "size", "length", "name")
    return (
        is_measure
        or stem(words[-1]) in stems(f"{facts.return_type} {held}")
        or (not facts.parameters and not facts.assignments and facts.statements <= 1)
    )


def unread(words: Words) -> Reading:
    """Return the sentence that is true of any method, and says nothing."""
    return LAST_RESORT, f"perform the {' '.join(words)} operation"


def _is_unnamed_error(owner: Words) -> bool:
    """Tell a class such as `InvalidURL`, whose instances are no URLs."""
    return owner[0] in ("invalid", "bad", "unknown") and owner[-1] not in ("error", "exception")


def _constructor(subject: Subject) -> str:
    owner, parameters = owner_words(subject), subject.facts.parameters
    spelled = "".join(owner).lower() == subject.owner.lower() and len(owner) <= 3
    if not spelled or is_plural(owner[-1]) or not is_noun_phrase(owner) or _is_unnamed_error(owner):
        owner = (f"`{subject.owner}`",)
    python = subject.language == "python"
    sentence = f"initialize {the(owner)}" if python else f"create a new {' '.join(owner)}"
    named = [(*parameter_words(p), *["flag"] * is_flag(p)) for p in parameters if p.kind == "plain"]
    plain = all(is_noun_phrase(words) and words[0] not in PREPOSITIONS for words in named)
    if plain and 0 < len(named) == len(set(named)) <= 3:
        names = [" ".join(words).replace("flag flag", "flag") for words in named]
        sentence += f" with the given {listed(names)}"
    return sentence

"""A sentence from the words of a method's name."""

import re

from docgen.ensemble.english import lexicon
from docgen.ensemble.english.lexicon import PREPOSITIONS, VERBS, VERBS_OR_NOUNS
from docgen.ensemble.english.names.actions import action, unread
from docgen.ensemble.english.names.handlers import event, visit
from docgen.ensemble.english.names.questions import flag_phrase, question, task
from docgen.ensemble.english.names.things import SETTINGS, gives_a_function, reads_a_field, thing
from docgen.ensemble.english.readings import Reading
from docgen.ensemble.english.results import gives_itself, gives_result, gives_truth, returned
from docgen.ensemble.english.wording import (
    Words,
    given,
    in_mood,
    indefinite,
    is_adjective,
    is_english,
    is_flag,
    is_plural,
    is_quality,
    listed,
    mood_of,
    names_a_thing,
    noun_words,
    owner_words,
    parameter_words,
    spelled_out,
    this,
)
from docgen.ensemble.records import LAST_RESORT, Subject

_ALWAYS_ACTS = ("build", "check", "run", "clean", "close", "open", "start", "copy", "split")
_ACTS_ON_THE_REST = ("list", "format", "parse")
_SHORT_VERBS = {
    "gen": "generate",
    "iter": "iterate",
    "aiter": "iterate",
    "prep": "prepare",
    "mk": "make",
}
_PREFIXES = {"try": "try to {}", "maybe": "{} if necessary", "safe": "{} safely"}
_MAKES = ("get", "make", "create", "build", "generate", "compile", "return", "wrap", "bind")
_ACTIONS = VERBS | {"focus", "close", "scroll", "switch"}
_KEYS = ([("key",)], [("name",)])
_FACTORIES = ("of", "from", "create", "make", "new", "value of", "new instance", "construct")
_MANAGES_A_CONTEXT = re.compile(r"(?m)^\s*@(?:\w+\.)?(?:async)?contextmanager\b")


def from_name(subject: Subject) -> Reading:
    """Read the name; one that would not be English gets the variant `LAST_RESORT`."""
    if subject.kind == "constructor":
        return "constructor", _constructor(subject)
    words = _words(subject)
    variant, sentence = _reading(subject, words)
    if variant == LAST_RESORT:
        return unread(spelled_out(subject.simple_name) or words)
    if subject.facts.yields and _MANAGES_A_CONTEXT.search(subject.code.partition("def ")[0]):
        done = in_mood(re.sub("^(yield|return) ", "provide ", sentence), "third")
        return "context manager", f"return a context manager that {done[0].lower()}{done[1:]}"
    return variant, sentence


def _words(subject: Subject) -> Words:
    """Spell the name out, without a prefix that says nothing of what the method does."""
    spell = noun_words if subject.kind == "property" else spelled_out
    words = spell(subject.simple_name) or ("value",)
    if words[0] == "action" and not gives_result(subject) and not _ACTIONS.isdisjoint(words[1:2]):
        words = words[1:]
    if words[0] in ("async", "internal", "do") and words[1:] and words[1] in VERBS:
        words = words[1:]
    if re.match("a(?!sync)", words[0]) and not mood_of(words[0]) and "async def" in subject.code:
        words = (words[0][1:], *words[1:]) if mood_of(words[0][1:]) == "imperative" else words
    return (_SHORT_VERBS.get(words[0], words[0]), *words[1:]) if words[1:] else words


def _reading(subject: Subject, words: Words) -> Reading:
    first, rest = words[0], words[1:]
    if asked := _question(subject, words):
        return asked
    if special := visit(subject) or _accessor(subject, words) or _conversion(subject, words):
        return special
    if special := _factory(subject, words) or event(subject, words):
        return special
    if first in _PREFIXES and rest and mood_of(rest[0]) == "imperative" and rest[0] != "get":
        variant, sentence = action(subject, rest)
        return variant, _PREFIXES[first].format(sentence)
    if _is_verb(subject, words):
        if first == "get" or (gives_a_function(subject) and first not in _MAKES):
            return unread(words)  # a decorator does not do what it is named for; its result does
        return action(subject, words)
    is_count = subject.facts.placeholder and words[:2] == ("number", "of")
    if not gives_result(subject) and not (is_count and not subject.facts.return_type):
        return unread(words)
    return thing(subject, words, is_getter=subject.kind == "property")


def _question(subject: Subject, words: Words) -> Reading | None:
    first, rest, facts = words[0], words[1:], subject.facts
    if not gives_truth(subject) and not (first in lexicon.AUXILIARIES and gives_result(subject)):
        return None
    is_other = facts.return_type and not re.search("(?i)bool|TypeGuard|TypeIs", facts.return_type)
    if gives_a_function(subject) or is_other:
        return unread(words)
    is_state = first == "is" and rest and is_adjective(rest[-1]) and question(subject, words)
    if first in ("is", "get") and rest[1:] and rest[0] in ("has", "can"):
        words, first, rest = rest, rest[0], rest[1:]
    if first in ("is", "get") and rest and reads_a_field(subject) and not is_state:
        if rest[0] in SETTINGS and rest[1:] and (asked := task(rest)):
            return "predicate", f"return whether {asked}"
        return "flag", f"return {flag_phrase(rest)}"
    looks = all(call.expr.value in ("isinstance", "len") for call in facts.calls)
    only_tells = facts.statements == 1 and not facts.placeholder
    only_tells |= facts.statements == 1 and not facts.parameters
    if first in SETTINGS and only_tells and (looks or subject.kind == "property"):
        words = ("should", *words)
    if asked := question(subject, words):
        return _kind_of_question(subject, first), f"return whether {asked}"
    return unread(words) if first in lexicon.AUXILIARIES else None


def _kind_of_question(subject: Subject, first: str) -> str:
    """Set apart the questions whose subject is a guess: `is_parent(other)`, `is_same(a, b)`."""
    if first not in lexicon.AUXILIARIES:
        return "implied question"
    count = sum(not p.default for p in subject.facts.parameters) + (subject.kind == "method")
    return "question of two" if first == "is" and count > 1 else "predicate"


def _is_verb(subject: Subject, words: Words) -> bool:
    """Decide by the facts where a word could be either: `order()` gives one, `order(x)` acts."""
    gives = gives_result(subject) and not gives_itself(subject)
    is_measure = gives and len(words) > 1 and words[-1] in ("count", "counts", "size", "length")
    is_measure &= words[0] not in (*_ACTS_ON_THE_REST, "compute", "calculate", "read", "estimate")
    is_measure |= gives and (words[0] == "empty" or words == ("hash", "code"))
    fields = {spelled_out(part.field) for value in returned(subject) for part in value.walk()}
    is_kept = gives and words in fields and not subject.facts.parameters
    if subject.kind == "property" or reads_a_field(subject) or is_measure or is_kept:
        return False
    if words[0] in VERBS:
        return True
    takes = bool(subject.facts.parameters) and words[1:2] not in (("of",), ("for",))
    takes |= words[0] in _ACTS_ON_THE_REST and bool(words[1:])
    return words[0] in VERBS_OR_NOUNS and (not gives or takes or words[0] in _ALWAYS_ACTS)


def _accessor(subject: Subject, words: Words) -> Reading | None:
    first, rest, facts = words[0], words[1:], subject.facts
    gives = gives_result(subject) or (facts.placeholder and rest and not facts.return_type)
    if first == "get" and gives:
        if rest[:1] in (("or",), ("and",)):
            return action(subject, words)
        rest = ("value", *rest) if rest[:1] in (("by",), ("for",), ("at",)) else rest
        is_keyed = [parameter_words(p)[-1:] for p in facts.parameters[:1]] in _KEYS
        if not rest and is_keyed and subject.owner:
            return "keyed", f"return the value for {given(subject)}"
        return thing(subject, rest, is_getter=True) if rest else unread(words)
    keyed = [parameter_words(p)[-1:] for p in facts.parameters]
    if words in (("put",), ("set",)) and keyed[:1] in _KEYS and keyed[1:] == [("value",)]:
        return "keyed", f"set the value for {given(subject)}"
    if len(facts.parameters) != 1 or len(facts.assignments) != 1:
        return None
    stored, parameter = facts.assignments[0], facts.parameters[0]
    if stored.operator != "=" or not stored.target.field or stored.expr.text != parameter.name:
        return None
    named = spelled_out(stored.target.field) or ("value",)
    is_namesake = named in (words, rest if first == "with" else ()) and not stored.conditions
    if facts.statements - gives_itself(subject) != 1 and not is_namesake:
        return None
    if first in ("set", "with") and rest and "".join(rest).lower() != "".join(named).lower():
        named = rest
    if named[-1] in PREPOSITIONS or (is_quality(named[-1]) and not is_flag(parameter)):
        named = (*named, "value")
    said = flag_phrase(named) if is_flag(parameter) else f"the {' '.join(named)}"
    return "setter", f"set {said}"


def _conversion(subject: Subject, words: Words) -> Reading | None:
    """Read `to_json`, or `path_to_url`."""
    at = next((i for i, word in enumerate(words) if word == "to" or (word, i) == ("as", 0)), -1)
    source, target = words[:at], words[at + 1 :]
    if at < 0 or not gives_result(subject) or subject.kind == "property" or gives_truth(subject):
        return None
    if not names_a_thing(target) and target[-1:] not in (("int",), ("long",), ("double",)):
        return None
    if "or" in target or any(map(is_plural, target[-2:-1])) or not PREPOSITIONS.isdisjoint(target):
        return None
    result = indefinite(("integer",) if target == ("int",) else target)
    if not source:
        converted = _converted(subject)
        converted = converted.replace(f"the given {' '.join(target)}", "the given value")
        is_guess = subject.kind == "method" and any(not p.default for p in subject.facts.parameters)
        variant = "conversion with arguments" if is_guess else "conversion"
        return (variant, f"convert {converted} to {result}") if converted else None
    is_form = names_a_thing(source) or source in (("int",), ("long",), ("double",))
    is_given = any(parameter_words(p) == source for p in subject.facts.parameters[:1])
    if subject.facts.parameters and is_form and (is_given or not mood_of(source[0])):
        return "one to another", f"convert {indefinite(source)} to {result}"
    return None


def _converted(subject: Subject) -> str:
    """Tell what `to_text` converts: its instance, unless it makes no use of that."""
    facts = subject.facts
    events = (*facts.returns, *facts.assignments, *facts.calls)
    uses_itself = any(part.value == "self" for event in events for part in event.expr.walk())
    if subject.kind == "function" or (facts.parameters and facts.statements and not uses_itself):
        return given(subject)
    if facts.parameters and parameter_words(facts.parameters[0]) in (("value",), ("object",)):
        return given(subject)
    return this(subject)


def _factory(subject: Subject, words: Words) -> Reading | None:
    """Read `from_text`, `of`, `new_parser` or `with_name`."""
    first, rest, facts = words[0], words[1:], subject.facts
    if not gives_result(subject) or gives_itself(subject) or subject.kind == "property":
        return None
    is_own = _makes_own(subject)
    if first == "new" and names_a_thing(rest) and not (rest == ("instance",) and is_own):
        return "conversion", f"create {indefinite(('new', *rest))}"
    if not subject.owner or not (is_own or (first == "from" and not facts.return_type)):
        return None
    made = indefinite(_class_words(subject))
    if first == "from" and facts.parameters and names_a_thing(rest):
        return "conversion", f"create {made} from {indefinite(rest)}"
    if first == "with" and len(facts.parameters) == 1 and names_a_thing(rest):
        return "factory", f"return {made} with the given {' '.join(rest)}"
    if first == "from" or " ".join(words) in _FACTORIES:
        sole = len(facts.parameters) == 1 and facts.parameters[0].kind == "plain"
        source = f" from {given(subject)}" * (sole and not is_flag(facts.parameters[0]))
        return "factory", f"{'create' if _builds(subject) else 'return'} {made}{source}"
    return None


def _builds(subject: Subject) -> bool:
    return any(v.text.startswith("cls(") or v.value == subject.owner for v in returned(subject))


def _makes_own(subject: Subject) -> bool:
    """Tell whether the result is an instance of the method's own class."""
    declared = re.split(r"[<\[]", subject.facts.return_type)[0].rpartition(".")[2]
    return declared in ("Self", subject.owner) or _builds(subject)


def _class_words(subject: Subject) -> Words:
    """Return the class's name as words, or as code where those would mislead."""
    owner = owner_words(subject)
    spelled = "".join(owner).lower() == subject.owner.lower() and len(owner) <= 3
    # The instances of `InvalidURL` are no URLs.
    is_error = owner[0] in ("invalid", "bad", "unknown") and owner[-1] not in ("error", "exception")
    plain = names_a_thing(owner) and PREPOSITIONS.isdisjoint(owner) and not is_plural(owner[-1])
    plain = plain and is_english(owner) and not subject.owner.isupper()
    return owner if spelled and plain and not is_error else (f"`{subject.owner}`",)


def _constructor(subject: Subject) -> str:
    owner, parameters = " ".join(_class_words(subject)), subject.facts.parameters
    sentence = (
        f"initialize the {owner}" if subject.language == "python" else f"create a new {owner}"
    )
    named = [parameter_words(p) for p in parameters if p.kind == "plain"]
    plain = all(names_a_thing(words) and is_english(words) for words in named)
    plain = plain and not any(is_flag(p) for p in parameters if p.kind == "plain")
    names = [" ".join(words) for words in named]
    is_verb = any(words[1:] and words[0] in VERBS - lexicon.NOUNS_TOO for words in named)
    if plain and not is_verb and 0 < len(names) == len(set(names) - {owner}) <= 3:
        sentence += f" with the given {listed(names)}"
    return sentence

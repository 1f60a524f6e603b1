"""A sentence from a name that starts with a verb."""

import re
from itertools import pairwise

from docgen.comments.words import stem
from docgen.ensemble.english import lexicon
from docgen.ensemble.english.lexicon import PARTICLES, PREPOSITIONS, VERBS, VERBS_OR_NOUNS
from docgen.ensemble.english.names.questions import flag_phrase
from docgen.ensemble.english.nouns import is_jargon, is_noun
from docgen.ensemble.english.readings import Reading
from docgen.ensemble.english.results import gives_result, gives_truth
from docgen.ensemble.english.wording import (
    Words,
    given,
    indefinite,
    is_flag,
    is_noun_phrase,
    is_plural,
    is_quality,
    mood_of,
    names_a_thing,
    parameter_words,
    the,
    this,
)
from docgen.ensemble.records import LAST_RESORT, Subject

_ONE_AT_A_TIME = ("add", "append", "create", "insert", "make", "build", "register", "visit", "emit")
_ESTABLISHES = ("ensure", "assert", "check", "verify")
# After these, a noun is no object: `post_fork`, `peek_token`, `keep_alive`, `transfer_progress`.
_TAKES_NO_OBJECT = (
    "post",
    "pre",
    "force",
    "peek",
    "poll",
    "compact",
    "flag",
    "assert",
    "respond",
    "look",
)
_WANTS = {"wait": "for", "listen": "for", "iterate": "over", "subscribe": "to", "warn": "of"}
_CALLBACKS = ("handler", "wrapper", "callback", "hook", "op")  # resize_handler is one itself
# Endings that say how or when a thing is done.
_MANNERS = {
    "async": " asynchronously", "once": " once", "again": " again", "now": " now",
    "soon": " soon", "twice": " twice",
    "forever": " forever", "later": " later", "recursive": " recursively", "in place": " in place",
    "inplace": " in place", "nowait": " without waiting", "no wait": " without waiting",
    "internal": "", "implementation": "", "if needed": " if needed",
    "if necessary": " if necessary", "if required": " if required", "if possible": " if possible",
    "if absent": " if it is absent", "if missing": " if it is missing",
    "if present": " if it is present", "if exists": " if it exists",
}  # fmt: skip
_ADVERB = re.compile(r"[a-z]{3,}(?:[etdsn]|al|ul|[bz]i)ly|fully")
_DIRECTIONS = ("left", "right", "up", "down", "forward", "backward", "back")
_MOVES = ("move", "scroll", "shift", "rotate", "turn", "step", "go")
_PHASES = ("start", "stop", "begin", "finish", "pause", "resume", "suspend", "keep")
_TAKES_A_FUNCTION = "add decorate execute invoke register remove run schedule submit wrap".split()
_POSITIONS = ("first", "last", "next", "previous")
_PLACES = ("file", "path", "stream", "writer", "reader", "directory", "output", "URL")
_THROUGH = {
    "write": "to",
    "dump": "to",
    "save": "to",
    "print": "to",
    "read": "from",
    "load": "from",
}
_ON_ITSELF = """abort commit connect decrement disconnect execute freeze increment invalidate kill
    reload rewind save""".split()
_OBJECTS_TOO = {"block", "cache", "filter", "group", "index", "list", "map", "query", "request"}
PRIMITIVES = ("boolean", "byte", "character", "float", "int", "integer", "string")
_FORMS = ("string", "dictionary", "list", "array", "tuple", "file", "bytes", "JSON", "XML", "text")


def unread(words: Words) -> Reading:
    """Return the sentence that is true of any method, and says nothing."""
    return LAST_RESORT, f"perform the {' '.join(words)} operation"


def action(subject: Subject, words: Words) -> Reading:
    """Read a verb, its object if the name has one, and how it is done."""
    core, manner = _without_manner(words)
    variant, sentence = _plain_action(subject, core[0], core[1:])
    if variant == LAST_RESORT or (" it " in manner and is_plural(sentence)):
        return unread(words)
    return variant, sentence + manner


def _without_manner(words: Words) -> tuple[Words, str]:
    if words[0] in ("set", "is"):
        return words, ""
    for count in (2, 1):
        if words[count:] and (ending := " ".join(words[-count:])) in _MANNERS:
            return words[:-count], _MANNERS[ending]
    if words[2:] and words[0] in _MOVES and words[-1] in _DIRECTIONS and is_noun(words[-2]):
        return words[:-1], f" {words[-1]}"
    if words[1:] and _ADVERB.fullmatch(words[-1]) and not is_noun(words[-1]):
        return words[:-1], f" {words[-1]}"
    return words, ""


def _plain_action(subject: Subject, verb: str, rest: Words) -> Reading:
    said = verb
    if verb in _MOVES and len(rest) == 1 and rest[0] in _DIRECTIONS:
        return "verb", f"{verb} {rest[0]}"
    if verb in _MOVES and rest[-1:] in (("start",), ("end",)) and "to" not in rest:
        return unread((verb, *rest))
    if rest and rest[0] in PARTICLES:
        if rest[1:2] == ("of",):  # out of date
            return unread((verb, *rest))
        said, rest = f"{verb} {rest[0]}", rest[1:]
    if rest[1:] and rest[0] in ("or", "and"):
        if not mood_of(rest[1]):
            return unread((verb, *rest))
        said, rest = f"{said} {rest[0]} {rest[1]}", rest[2:]
    if not rest:
        return _verb_alone(subject, verb, said)
    if verb in _ESTABLISHES and is_quality(rest[-1]):
        return _established(subject, verb, rest)
    return _with_more(subject, verb, said, rest)


def _with_more(subject: Subject, verb: str, said: str, rest: Words) -> Reading:
    parameters = subject.facts.parameters
    is_callback = rest[-1] in _CALLBACKS and not rest[1:] and subject.kind == "function"
    converts = verb == "ensure" and gives_result(subject) and not rest[1:]  # ensure_list
    if (
        said in _TAKES_NO_OBJECT
        or rest[0] == "of"
        or converts
        or (verb == "log" and gives_result(subject))  # log_likelihood
        or (rest[0] in ("from", "to", "in") and verb in ("set", "add") and not parameters)
        or rest[:2] == ("in", "progress")
        or (is_callback and verb in VERBS_OR_NOUNS)
    ):
        return unread((verb, *rest))
    if rest[-1] in PREPOSITIONS:
        if len(parameters) != 1 or (rest[:-1] and not names_a_thing(rest[:-1])):
            return unread((verb, *rest))
        return "verb and preposition", f"{said} {the(rest)} {given(subject)}"
    if verb == "set" and len(parameters) == 1 and is_flag(parameters[0]):
        return "set a flag", f"set {flag_phrase(rest)}"
    if is_quality(rest[-1]) and not is_noun(rest[-1]):
        if said == "mark" and (marked := _marked(subject, rest[:-1])):
            return "verb and state", f"mark {marked} as {rest[-1]}"
        if said == "set" and len(parameters) == 1:
            return "verb and state", f"set the {' '.join(rest)} state"
        return unread((verb, *rest))
    return _verb_and_object(subject, verb, said, rest)


def _marked(subject: Subject, words: Words) -> str:
    """Name what `mark_row_dirty` or `mark_as_dirty` marks, or return ""."""
    words = words[:-1] if words[-1:] == ("as",) else words
    if words:
        return the(words) if names_a_thing(words) else ""
    return this(subject) if subject.kind == "method" and not subject.facts.parameters else ""


def _verb_and_object(subject: Subject, verb: str, said: str, rest: Words) -> Reading:
    if rest[0] in lexicon.AUXILIARIES or (mood_of(rest[0]) == "third" and verb in _ESTABLISHES):
        return unread((verb, *rest))
    has_another_verb = any(w in VERBS and after == "all" for w, after in pairwise(rest))
    is_a_case = verb == "test" and (mood_of(rest[0]) or rest[4:])  # its words are no phrase
    if has_another_verb or is_a_case or (verb, rest[0]) == ("read", "write"):
        return unread((verb, *rest))
    if verb in _PHASES and rest[0].endswith("ing"):
        return "verb and gerund", f"{said} {' '.join(rest)}"
    if len(rest) == 1 and rest[0] in _POSITIONS and verb in ("remove", "pop", "pick", "find"):
        return "verb", f"{said} the {rest[0]} item"
    things = rest[1:] if rest[0] == ("all" if is_plural(rest[-1]) else "a") else rest
    is_state = things[:1] == ("in",) and bool(things[2:])  # fail_in_flight_requests
    if not is_noun_phrase(things) or is_state or (verb == "notify" and not is_plural(rest[-1])):
        return unread((verb, *rest))
    if re.fullmatch(r"[a-z]+_[A-Z]+", subject.simple_name):  # a command or a key
        return "verb and odd word", f"{said} `{subject.simple_name.partition('_')[2]}`"
    variant = _trust(subject, verb, things)
    if variant == LAST_RESORT:
        return unread((verb, *rest))
    if said in _WANTS and rest[0] not in PREPOSITIONS:
        said += f" {_WANTS[said]}"
    one = verb in _ONE_AT_A_TIME and PREPOSITIONS.isdisjoint(rest) and things == rest
    one |= verb in ("read", "write") and not rest[1:] and rest[0] in PRIMITIVES
    return variant, f"{said} {indefinite(rest) if one else phrase(subject, rest)}"


def _trust(subject: Subject, verb: str, things: Words) -> str:
    """Choose the variant by how sure it is that the words name the verb's object."""
    parameters = subject.facts.parameters
    if verb == "set" and len(parameters) == 1:
        return "set" if is_noun(things[-1]) else "verb and odd word"
    if not is_noun(things[-1]) or not (things[0] in PREPOSITIONS or names_a_thing(things)):
        last = things[-1]
        if not things[1:] and (is_jargon(last) or verb == "make"):  # make_aware
            return LAST_RESORT
        is_held = any(last in parameter_words(p) for p in parameters) or is_plural(last)
        lacks_a_noun = last in lexicon.MODIFIERS - {"long", "short"} and last.islower()
        if lacks_a_noun or last in ("aware", "home") or (last.endswith("ing") and not things[1:]):
            return LAST_RESORT
        if last in (*_DIRECTIONS, *_POSITIONS) or mood_of(last) == "imperative" or len(last) < 3:
            return LAST_RESORT
        return "verb and odd word" if is_held or last.isalpha() else LAST_RESORT
    if things[1:] and things[0] in VERBS - lexicon.NOUNS_TOO | {"add", "get", "set"}:
        return LAST_RESORT  # `watch_show_header` is about something called `show_header`
    if gives_truth(subject) and not things[1:] and things[0] in VERBS_OR_NOUNS - _OBJECTS_TOO:
        return LAST_RESORT  # `allocateRelease` does two things
    if gives_truth(subject):  # `useTransaction` may ask, and not act
        return "verb with a truth"
    return "verb" if verb in VERBS - {"ensure", "keep"} else "verb or noun"


def phrase(subject: Subject, words: Words) -> str:
    """Make a noun phrase, in which what follows a preposition may be a parameter or a form."""
    at = max((i for i, word in enumerate(words) if word in PREPOSITIONS), default=-1)
    tail = words[at + 1 :]
    if at < 0 or words[at] in ("of", "by", "per") or not tail:
        return the(words)
    is_given = any(parameter_words(p)[-len(tail) :] == tail for p in subject.facts.parameters)
    if is_given and words[at] != "as":
        return f"{the(words[: at + 1])} the given {' '.join(tail)}"
    if words[at] == "as" or (tail[-1] in _FORMS and words[at] in ("from", "to", "into")):
        return f"{the(words[: at + 1])} {indefinite(tail)}"
    if words[at] == "in":
        return the(words)
    return f"{the(words[: at + 1])} {the(tail)}" if is_noun(tail[-1]) else the(words)


def _verb_alone(subject: Subject, verb: str, said: str) -> Reading:
    if subject.facts.parameters and (reading := _on_a_parameter(subject, verb, said)):
        return reading
    if subject.owner and subject.kind != "function":
        if verb in lexicon.REFLEXIVE:  # `resume(partitions)` may act on its argument
            is_guess = any(not p.default and p.kind != "keywords" for p in subject.facts.parameters)
            return f"verb and {'guessed ' * is_guess}owner", f"{said} {this(subject)}"
        is_agent = subject.owner.endswith(("er", "or")) or this(subject) == "this object"
        if verb in _ON_ITSELF and not subject.facts.parameters and not is_agent:
            return "verb and guessed owner", f"{said} {this(subject)}"
    return unread(tuple(said.split()))


def _on_a_parameter(subject: Subject, verb: str, said: str) -> Reading | None:
    """Take the first parameter for the verb's object, unless it says how or where."""
    (first, *others), argument = subject.facts.parameters, given(subject)
    words = parameter_words(first)
    if not words or first.kind == "keywords" or is_flag(first) or first.default:
        return None
    is_place = words[-1] in _PLACES or words[-2:] == ("file", "name")
    if said in _THROUGH and is_place and subject.kind != "function" and len(others) < 2:
        return "verb and place", f"{said} {_THROUGH[said]} {argument}"
    is_manner = words[-1].endswith("ing") and stem(words[-1]) == stem(verb)  # encode(encoding)
    is_manner |= words == (verb,)
    is_manner |= words[-1] in ("function", "callback") and verb not in _TAKES_A_FUNCTION
    if argument.split()[-1] in lexicon.CHANNELS or said in _WANTS or is_manner:
        return None
    is_sole = subject.kind == "function" and not others and verb in VERBS
    if len(others) < 2 and (verb in lexicon.TRANSITIVE or is_sole):
        return f"verb and {'first ' * (argument[0] == '`')}parameter", f"{said} {argument}"
    acts = verb in lexicon.TRANSITIVE and names_a_thing(words)
    return ("verb and first parameter", f"{said} {argument}") if acts else None


def _established(subject: Subject, verb: str, rest: Words) -> Reading:
    """Read a check that ends in an adjective: `ensure_open`, `assert_rows_equal`."""
    thing, parameters = tuple(w for w in rest[:-1] if w != "is"), subject.facts.parameters
    if rest[-1] in ("equal", "same", "identical"):
        if len(parameters) < 2 or "not" in thing:
            return unread((verb, *rest))
        first, second = (f"`{p.name}`" for p in parameters[:2])
        state = "the same" if rest[-1] == "same" else rest[-1]
        return "verb and state", f"{verb} that {first} and {second} are {state}"
    if (
        verb == "check"
        and subject.facts.calls
        and not (subject.facts.raises or subject.facts.returns)
    ):
        return unread((verb, *rest))  # it may look, and insist on nothing
    state = f"not {rest[-1]}" if thing[-1:] == ("not",) else rest[-1]
    thing = thing[: -1 if " " in state else None]
    if thing[2:] or (thing and not names_a_thing(thing)) or (not thing and parameters[1:]):
        return unread((verb, *rest))
    about = the(thing) if thing else given(subject) or this(subject)
    return "verb and state", f"{verb} that {about} {'are' if is_plural(about) else 'is'} {state}"

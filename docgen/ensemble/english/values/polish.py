"""A sentence put together from phrases, as a developer would write it, or not at all."""

import re
from collections.abc import Callable

from docgen.ensemble.english.predicates import there_is
from docgen.ensemble.english.wording import a, is_plural

_NULL = r"(?:None|`null`)"
_WORD = r"(?!(?:of|for|in|is|are|and|or|if|the)\b)\w+"
_NOUN = rf"(?:{_WORD}|{_WORD} {_WORD}|{_WORD} {_WORD} {_WORD})"
_HOLDER = rf"(?:`\w+`|the {_NOUN})"
_START = r"(?:(?<=if )|(?<=whether )|(?<= or )|(?<= and ))"
_END = r"(?=$|,| or | and )"

# What still reads as code that was put into words one token at a time.
_MECHANICAL = re.compile(
    r"\w\(\)|\bof (?:the )?[\w ]+ of (?:the |`)[^,]* (?:is|are) |(?:the|a) [\w ]+ (?:is|are) falsy"
    r"|\b(?:if|whether|and|or) (?:the )?[\w ]+ of [^,]* (?:is|are) (?:truthy|falsy)"
    r"|(?:if|whether|on) an? new `|a new `String`| as a \w+ plus |holds only a new"
    r"|(?:Key|Index|Attribute|Type)Error` occurs|\bvalue of (?:the |`)[A-Z]"
    r"|each item in the (?:given )?\w+s\b|items of this object|\bof this object\b.*\bof\b"
    r"|number of [\w ]+ of the|\bthe (\w+) of the (?:\w+ |)\1\b"
    r"|\ban? (?P<one>\w+) for each (?P=one)\b|one for each (?:item|entry|key)\b|'s \w+'s |`_[A-Z]"
    r"|\bare (?:not |)(?:positive|negative|less than|greater than|at least|at most)"
    r"|\bif the [^,]* from [^,]* (?:is|are|has) "
    r"|\bhas \d+ set|the (?:type|kind|state|status|mode) is (?:not |)\d|an? \w+ this "
    r"|the (?:next|previous|left|right) (?:is|plus) |as an integer is|neither .* or .* nor "
    r"|over the entry |keys of the [\w ]+ to |\ba generator (?:with|of) [^,]* (?:is|are) "
)


def _has(found: re.Match[str]) -> str:
    noun, holder, is_there = found["noun"], found["holder"], bool(found["not"])
    amount = f"no {noun}" if not is_there else noun if is_plural(noun) else a(noun)
    return f"{holder} {'have' if holder[0] != '`' and is_plural(holder) else 'has'} {amount}"


def _there_is(found: re.Match[str]) -> str:
    noun = found["noun"]
    if noun.split()[-1] in ("value", "data") or noun.startswith(("given ", "current ")):
        return found[0]
    return there_is(noun, bool(found["not"]))


def _one(found: re.Match[str]) -> str:
    is_regular = re.search(r"(?<![isuxh])e?s$", found[2]) and not re.search("[isxh]es$", found[2])
    return f"the {found[1]} {found[2][:-1]}" if is_regular else found[0]


_REWRITES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (rf"(?<=environment variable is )not {_NULL}|(?<=system property is )not {_NULL}", "set"),
    (rf"(environment variable|system property|header) is {_NULL}", r"\1 is not set"),
    (
        rf"{_START}the (?P<noun>{_NOUN}) of (?P<holder>{_HOLDER}) (?:is|are) "
        rf"(?P<not>not )?{_NULL}{_END}",
        _has,
    ),
    (rf"{_START}the (?P<noun>{_NOUN}) (?:is|are) (?P<not>not )?{_NULL}(?=$|,)", _there_is),
    (r"(the sum of|over) a generator (?:with|of) ", r"\1 "),
    (r"^return the total seconds of (`\w+`|the [\w ]+)$", r"return \1 in seconds"),
    (r"the size of the (children|\w+[^su\W]s) of", r"the number of \1 in"),
    (r"(`\w+`) if \1 is ", r"\1 if it is "),
    (r"the environment of `os` has no entry for (`\S+`)", r"\1 is not in the environment"),
    (r"(`\w+`) without surrounding whitespace is (not |)empty", r"\1 is \2blank"),
    (rf"(`\w+`) is ({_NULL}) or \1 is blank", r"\1 is \2 or blank"),
    (r"the given (left|right)\b(?=$| plus | minus | times )", r"the \1 operand"),
    (r"(there are no ([\w ]+)) or the \2 are empty", r"\1"),
    (r"there are ([\w ]+) and (`\w+` is among the \1)$", r"\2"),
    (r"(`kwargs` is) None or empty", r"\1 empty"),
    (rf"((`\w+`) is not {_NULL} and) \2 (?=has |contains |starts |ends )", r"\1 "),
    (r"^(return the ([\w ]+) as [\w ]+, or \S+ if there (?:is|are)) no \2$", r"\1 none"),
    (r"\ban (`HEAD` request)", r"a \1"),
    (r"there is no ([\w ]+) or there is no ", r"there is no \1 or no "),
    (rf"{_START}(the {_NOUN}) contain (`\w+`){_END}", r"\2 is among \1"),
    (rf"{_START}(the {_NOUN}) do not contain (`\w+`){_END}", r"\2 is not among \1"),
    (rf"the ({_NOUN}) of (`\w+`) is the \1 of (`\w+`)", r"\2 and \3 have the same \1"),
    (rf"the ({_NOUN}) of (`\w+`) is not the \1 of (`\w+`)", r"\2 and \3 differ in \1"),
    (r"(`\w+`) is (empty|None|`null`) (and|or) (`\w+`) is \2$", r"\1 \3 \4 is \2"),
    (r"(`\w+` and `\w+`) is (empty|None|`null`)$", r"\1 are \2"),
    (rf"(?<=^return )the values of (the {_NOUN}s) as (a list|a tuple|a set)$", r"\2 of \1"),
    (rf"(?<=^return )(the keys of the {_NOUN}) as (a list|a tuple|a set)$", r"\2 of \1"),
    (r"(of the ([\w ]+), or \S+ if there are) no \2$", r"\1 none"),
    (rf"the (first|last) of the ((?!given){_NOUN}s)(?=$|,)", _one),
)
_COMPILED = [(re.compile(pattern), replacement) for pattern, replacement in _REWRITES]


def polished(sentence: str) -> str:
    """Return the sentence in its most natural form, or "" if it stays mechanical."""
    for pattern, replacement in _COMPILED:
        sentence = pattern.sub(replacement, sentence)
    return "" if _MECHANICAL.search(sentence) else sentence

"""What the standard libraries' functions give, as noun phrases."""

import re
from typing import TYPE_CHECKING

from docgen.ensemble.english.syntax import unkeyed
from docgen.ensemble.english.values.conditions import ITEM
from docgen.ensemble.english.values.following import MANY
from docgen.ensemble.english.values.templates import is_text
from docgen.ensemble.english.wording import a, is_plural, names_many
from docgen.source.facts import ABSENT, Expr

if TYPE_CHECKING:
    from docgen.ensemble.english.values.nouns import Nouns

# By the name as it is called and the number of arguments; {0} is the first of those.
_FUNCTIONS = {
    "max Math.max": "the larger of {0} and {1}",
    "min Math.min": "the smaller of {0} and {1}",
    "max Collections.max": "the largest of {0}",
    "min Collections.min": "the smallest of {0}",
    "reversed": "{0} in reverse order",
    "repr": "the `repr` of {0}",
    "type": "the type of {0}",
    "hash Objects.hash Objects.hashCode": "the hash of {0}",
    "Objects.hash": "a hash of {0} and {1}",
    "frozenset": "{0} as a frozen set",
    "dict": "{0} as a dictionary",
    "Arrays.asList": "{0} as a list",
    "String.valueOf Integer.toString Long.toString": "{0} as a string",
    "Long.parseLong": "{0} parsed as a `long`",
    "Double.parseDouble": "{0} parsed as a `double`",
    "Boolean.parseBoolean": "{0} parsed as a boolean",
    "Integer.toHexString Long.toHexString hex": "{0} in hexadecimal",
    "Collections.singletonList": "a list that holds only {0}",
    "Collections.singleton": "a set that holds only {0}",
    "Optional.ofNullable Optional.of": "{0} as an `Optional`",
    "ImmutableList.copyOf ImmutableSet.copyOf ImmutableMap.copyOf": "an immutable copy of {0}",
    "List.copyOf Set.copyOf Map.copyOf": "an unmodifiable copy of {0}",
    "System.getProperty": "the {0} system property",
    "System.getenv os.getenv os.environ.get": "the {0} environment variable",
    "os.path.basename": "the base name of {0}",
    "os.path.dirname": "the directory of {0}",
    "os.path.abspath": "the absolute form of {0}",
    "os.path.join": "the path of {1} within {0}",
    "re.sub": "{2} with each match of {0} replaced by {1}",
    "re.findall": "the matches of {0} in {1}",
    "re.split": "{1} split at each match of {0}",
    "os.path.getsize": "the size of the file at {0}",
    "os.path.expanduser": "{0} with `~` expanded",
    "Math.round round": "{0} rounded to an integer",
    "Math.ceil math.ceil": "{0} rounded up",
    "Math.floor math.floor": "{0} rounded down",
    "bytes": "{0} as bytes",
    "time.time System.currentTimeMillis datetime.now datetime.datetime.now": "the current time",
    "uuid.uuid4 uuid4 UUID.randomUUID": "a random UUID",
    "json.dumps": "{0} serialized as JSON",
    "json.loads": "{0} parsed as JSON",
    "Math.sqrt math.sqrt": "the square root of {0}",
    "Integer.compare Long.compare Double.compare": "the result of comparing {0} with {1}",
}
# By the method's name; {0} is its receiver.
_METHODS = {
    "replace": "{0} with {1} replaced by {2}",
    "split": "{0} split at {1}",
    "replaceAll": "{0} with each match of {1} replaced by {2}",
    "findall": "the matches of {0} in {1}",
    "substring": "the part of {0} from position {1} on",
    "getSimpleName": "the simple name of {0}",
    "capitalize": "{0} capitalized",
    "items": "the items of {0}",
    "entrySet": "the entries of {0}",
    "union": "the union of {0} and {1}",
    "intersection": "the intersection of {0} and {1}",
    "splitlines": "the lines of {0}",
    "lstrip": "{0} without leading whitespace",
    "rstrip": "{0} without trailing whitespace",
    "removeprefix": "{0} without the prefix {1}",
    "removesuffix": "{0} without the suffix {1}",
    "isoformat": "{0} in ISO 8601 format",
    "total_seconds": "{0} in seconds",
    "hexdigest": "the hexadecimal digest of {0}",
    "indexOf": "the index of {1} in {0}",
    "hashCode": "the hash code of {0}",
    "compareTo": "the result of comparing {0} with {1}",
    "stream": "a stream of {0}",
    "elements": "an enumeration of {0}",
}
_SIDES = {
    **dict.fromkeys(["partition 0", "split 0", "split1 0"], "before the first"),
    **dict.fromkeys(["partition 2", "split1 1"], "after the first"),
    **dict.fromkeys(["rpartition 0", "rsplit1 0"], "before the last"),
    **dict.fromkeys(["rpartition 2", "rpartition -1", "rsplit1 -1", "split -1"], "after the last"),
}
_PORTIONS = {
    "0": "the first of {}", "-1": "the last of {}", "1:": "all but the first of {}",
    ":-1": "all but the last of {}", "::-1": "{} in reverse order", ":": "a copy of {}",
}  # fmt: skip
_CONTAINERS = ("list", "tuple", "set", "frozenset", "dict")


def _by_arity(forms: dict[str, str]) -> dict[tuple[str, int], str]:
    return {
        (name, form.count("{")): form for names, form in forms.items() for name in names.split()
    }


_FUNCTION_FORMS, _METHOD_FORMS = _by_arity(_FUNCTIONS), _by_arity(_METHODS)


def by_library(expr: Expr, nouns: "Nouns") -> str:
    """Name the value of a well-known call."""
    if expr.kind != "call":
        return _piece(expr, nouns) or _portion(expr, nouns)
    receiver, *arguments = expr.parts
    if said := _of_many(expr, nouns):
        return said
    if receiver is ABSENT and not nouns.python:
        return ""  # a method of its own class, whatever its name
    if said := _encoded(expr, nouns) or _fetched(expr, nouns):
        return said
    name = f"{receiver.text}.{expr.value}".lstrip(".")
    if form := _FUNCTION_FORMS.get((name, len(arguments))):
        parts = arguments
    elif receiver is not ABSENT and receiver.value != "self" and not receiver.text[:1].isupper():
        form, parts = _METHOD_FORMS.get((expr.value, len(expr.parts))), list(expr.parts)
    if not form or any(part.kind == "keyword" for part in parts):
        return ""
    names = [nouns.operand(part) for part in parts]
    if not parts:
        return form
    needs_key = re.search(r"the \{0\}", form) and names[0][:1] != "`"
    needs_many = "est of" in form and not is_plural(names[0])
    if (replaced := re.search(r"replaced by \{(\d)\}", form)) and names[
        int(replaced[1])
    ] == "an empty string":
        form = form.replace(replaced[0], "removed")
    chained = form[0] == "{" and re.search(
        r" (with|as|in|at|without|plus|minus|times|by) ", names[int(form[1])]
    )
    return form.format(*names) if all(names) and not (needs_key or needs_many or chained) else ""


def _piece(expr: Expr, nouns: "Nouns") -> str:
    """Name one side of a string that is cut at a separator."""
    if (expr.kind != "index" and expr.value != "unpacked") or len(expr.parts) != 2:
        return ""
    cut, position = expr.parts
    if cut.kind != "call" or not cut.parts[1:] or not is_text(cut.parts[1]):
        return ""
    limit = "".join(unkeyed(part).text for part in cut.parts[2:])
    side = _SIDES.get(f"{cut.value}{limit} {position.text}")
    text, separator = nouns.operand(cut.parts[0]), nouns.constant(cut.parts[1])
    is_pattern = not nouns.python and re.search(r"[^\w,;:=/@ -]", cut.parts[1].value)
    return (
        f"the part of {text} {side} {separator}"
        if side and text and separator and not is_pattern
        else ""
    )


def _portion(expr: Expr, nouns: "Nouns") -> str:
    """Name the first or the last of several values, or all but that one."""
    if expr.kind != "index" or len(expr.parts) != 2:
        return ""
    whole, form = nouns.operand(expr.parts[0]), _PORTIONS.get(expr.parts[1].text.replace(" ", ""))
    if whole == ITEM and form and form.startswith("the "):
        return form.replace(" of", " item of").format(whole)
    is_many = names_many(whole)
    return form.format(whole) if form and is_many and "keyword" not in whole else ""


def _fetched(expr: Expr, nouns: "Nouns") -> str:
    """Name an attribute that may be missing, or what a file holds."""
    receiver, *arguments = expr.parts
    if expr.value == "getattr" and len(arguments) in (2, 3):
        holder, *fallback = (nouns.operand(part) for part in (arguments[0], *arguments[2:]))
        is_global = arguments[0].kind == "name" and arguments[0].text[0].isalpha()
        holder = holder or f"`{arguments[0].text}`" * is_global
        name = arguments[1].value if is_text(arguments[1]) else ""
        by = "" if name else nouns.operand(arguments[1])
        said = (
            f"the `{name}` attribute of {holder}"
            if name[:1].isalpha()
            else by and f"the attribute of {holder} named by {by}"
        )
        ending = f", or {fallback[0]} if there is none" if fallback else ""
        return said + ending if said and holder and all(fallback) else ""
    file = (
        arguments[0] if receiver.text == "json" and expr.value == "load" and arguments else receiver
    )
    is_opened = file.kind == "call" and file.value == "open" and file.parts[0] is ABSENT
    if is_opened and file.parts[1:] and (path := nouns.operand(file.parts[1])):
        if file is not receiver:
            return f"the JSON data in the file at {path}"
        return (
            f"the contents of the file at {path}" if expr.value == "read" and not arguments else ""
        )
    return ""


def _encoded(expr: Expr, nouns: "Nouns") -> str:
    if expr.value not in ("encode", "decode", "getBytes") or len(expr.parts) != 2:
        return ""
    written = expr.parts[1].value.upper().replace("_", "-").replace("UTF8", "UTF-8")
    text = nouns.operand(expr.parts[0])
    if not text or written not in ("UTF-8", "ASCII", "US-ASCII", "ISO-8859-1"):
        return ""
    return f"{text} {'decoded' if expr.value == 'decode' else 'encoded'} as {written}"


def _of_many(expr: Expr, nouns: "Nouns") -> str:
    """Name a sum, a count, a join or another form of a comprehension."""
    receiver, *arguments = expr.parts
    name, gathered = expr.value, nouns.gathered
    values = receiver if name == "toArray" else arguments[0] if arguments else ABSENT
    if name == "sorted" and receiver is ABSENT and values.kind != "comprehension":
        whole = nouns.operand(values)
        return whole and _sorted(whole, arguments[1:])
    if values.kind != "comprehension":
        return ""
    if name == "next":
        return "" if arguments[1:] else gathered.first(values)
    if name == "len" or (name == "sum" and values.parts[0].value == "1"):
        said = values.value in ("list", "generator") and gathered.chosen(values, many=True)[0]
        return f"the number of {said}" if said and values.parts[0].value != MANY else ""
    if name == "sorted":
        whole = gathered.collection(values._replace(value="list"))
        return whole and _sorted(whole, arguments[1:])
    if name in _CONTAINERS[:3] or name == "toArray":
        return gathered.collection(values._replace(value="array" if name == "toArray" else name))
    if name.startswith("unmodifiable"):
        whole = gathered.collection(values)
        return whole and a(f"unmodifiable {whole.partition(' ')[2]}")
    each = gathered.each(values)
    if name == "join" and is_text(receiver) and each:
        by = {"\\n": "newlines", " ": "spaces", ",": "commas", ", ": "commas"}.get(receiver.value)
        by = by or (receiver.value and nouns.constant(receiver))
        return f"{each}, joined by {by}" if by else ""
    own = re.fullmatch(r"the ([\w ]+?) of each (.*)", each)
    amount = {"sum": "total", "max": "largest", "min": "smallest"}.get(name)
    if own and amount and receiver is ABSENT and not arguments[1:]:
        many = gathered.chosen(values, many=True)[0]
        return f"the {amount} {own[1]} {'of' if name == 'sum' else 'among'} the {many}"
    return ""


def _sorted(whole: str, options: list[Expr]) -> str:
    named = {option.value: unkeyed(option) for option in options}
    key = named.get("key", ABSENT)
    by = key.parts[0] if key.kind == "lambda" and key.parts else ABSENT
    if by.kind == "attribute" and by.parts[0].kind == "name" and by.value[0] != "_":
        return f"{whole}, sorted by `{by.value}`"
    if whole.startswith("a list ") and not named:
        return f"a sorted {whole[2:]}"
    return "" if named else f"{whole} in sorted order"

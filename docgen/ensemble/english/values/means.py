"""What a result is worked out with, or from, where the result itself cannot be named."""

import re

from docgen.comments.words import stems
from docgen.ensemble.english.lexicon import PREPOSITIONS
from docgen.ensemble.english.mood import gerund
from docgen.ensemble.english.phrases import is_telling
from docgen.ensemble.english.readings import delegating
from docgen.ensemble.english.syntax import arguments_of, unkeyed
from docgen.ensemble.english.values.following import UNKNOWN, origin
from docgen.ensemble.english.values.method import Method, Readings
from docgen.ensemble.english.values.parts import key_of
from docgen.ensemble.english.wording import a, spelled_out
from docgen.source.facts import ABSENT, Expr

_SAME_VALUE = ("list", "tuple", "bool", "int", "str", "float", "cast", "iter", "set")
_SENDS = (
    "send",
    "execute",
    "run",
    "invoke",
    "issue",
    "post",
    "fire",
    "emit",
    "perform",
    "do",
    "simulate",
)
_READS = re.compile(r"get(?!And)|find|look|read|load|fetch")
_HTTP = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
_INTERNAL = re.compile(r"^(_|do[A-Z_]|self$)|(0|[iI]mpl|[iI]nternal|[hH]elper)$")
# What a value under a key is called, by the last word of its holder or of the getter.
_KEYED = {
    "header": "header", "environ": "environment variable", "getenv": "environment variable",
    "config": "setting", "configuration": "setting", "setting": "setting", "option": "option",
    "property": "property", "properties": "property", "attribute": "attribute",
    "parameter": "parameter", "cookie": "cookie",
}  # fmt: skip
# What the last step in making a value tells of it, whatever came before.
_FINISHES = {
    "sorted": ", in sorted order", "reversed": ", in reverse order", "lower": ", in lower case",
    "toLowerCase": ", in lower case", "upper": ", in upper case", "toUpperCase": ", in upper case",
    "strip": ", without surrounding whitespace", "trim": ", without surrounding whitespace",
    "hexdigest": " as a hexadecimal digest", "isoformat": " in ISO 8601 format",
    "total_seconds": " in seconds", "toMillis": " in milliseconds",
    "json.dumps": " as a JSON string", "os.path.abspath": " as an absolute path",
    "copy.deepcopy": " as a deep copy", "deepcopy": " as a deep copy",
    **{f"Collections.unmodifiable{kind}": f" as an unmodifiable {kind.lower()}"
       for kind in ("List", "Set", "Map", "Collection")},
}  # fmt: skip
_LONGEST_CALL = 45  # characters
_JOINTS = {"\\n": "newlines", " ": "spaces", ",": "commas", ", ": "commas", ".": "dots"}


def request(method: Method) -> Readings:
    """Read a result that comes from sending a fixed command: `run_query("COUNT", key)`."""
    calls = [part for part in _main(method).walk() if part.kind == "call"][:2]
    for call in calls:
        verb, *rest = spelled_out(call.value) or ("",)
        first = call.parts[1] if call.parts[1:] else UNKNOWN
        name = method.nouns.constant(first) if first.kind in ("string", "name", "attribute") else ""
        name = name if name[:1] == "`" else ""
        name = re.sub(r"^`(?:['\"]|[A-Z]\w*[a-z]\w*\.(?=[A-Z]))|['\"](?=`$)", "", name).strip("`")
        if name in _HTTP and verb == "request" and not rest:
            verb, rest = "send", ["request"]
        if verb not in _SENDS or not is_telling(tuple(rest)) or rest[1:] or not name[:1].isupper():
            continue
        thing = f"`{name}` {rest[0]}"
        verb, thing = "run" if verb == "do" else verb, a(thing) if name in _HTTP else f"the {thing}"
        if method.head and not method.head.startswith(verb):
            yield "request", f"{method.head} by {gerund(verb)} {thing}"
        else:
            yield "request", f"{verb} {thing}"


def helper(method: Method) -> Readings:
    """Name the field whose method of the same name works out the result."""
    head, value = method.head, _main(method)
    if value.kind != "call" or value.value != method.subject.simple_name or method.trace.effects:
        return
    field = method.nouns.held(value.parts[0]) if value.parts[0].kind != "name" else ""
    if method.results[1:] or not field.startswith("the ") or not _is_news(field, method):
        return
    if method.noun and _READS.match(value.value) and not re.search(" (from|of|in) ", head):
        yield "helper", f"{head} from {field}"
    elif field in ("the delegate", "the dictionary") or " of " in field:
        return
    elif head:
        yield "helper", delegating(head, field, asks=method.truth)
    elif method.subject.facts.statements == 1 and not _INTERNAL.search(value.value):
        yield "helper", f"delegate to the `{value.value}` method of {field}"


def alias(method: Method) -> Readings:
    """Read a method that hands its arguments, and at most constants, to a public one beside it."""
    subject, value, nouns = method.subject, method.main, method.nouns
    if value.kind != "call" or subject.facts.statements != 1 or method.results[1:]:
        return
    name, receiver = value.value, value.parts[0]
    is_beside = nouns.is_own(receiver) or (receiver is ABSENT and "_" in name)
    if not is_beside or name == subject.simple_name or _INTERNAL.search(name):
        return
    given = [parameter.name for parameter in subject.facts.parameters]
    arguments = [unkeyed(part) for part in arguments_of(value)]
    passed = [part.text.lstrip("*") for part in arguments if not nouns.constant(part)]
    if passed != given or name in given or not name[:1].islower():
        return
    if len(passed) < len(arguments):
        name += f"({', '.join(part.text for part in arguments_of(value))})"
        if method.head and not given and not method.is_news(name.partition("(")[2]):
            return  # a getter that asks for its own name
    if len(name) <= _LONGEST_CALL and not re.search(r"[`\\\n]|\*/|\"{3}|'{3}", name):
        variant, same = "shorthand" if "(" in name else "alias", f"the same as `{name}`"
        yield variant, f"{method.head}; {same}" if method.head else f"return {same}"


def keyed(method: Method) -> Readings:
    """Name the one header, setting or property that every worked-out result rests on."""
    if not method.noun or not method.only_computes or method.truth:
        return
    values = [r.value for r in method.distinct if not method.nouns.constant(r.value)]
    if any(origin(value).kind in ("call", "new") and origin(value).parts[4:] for value in values):
        return  # it is made of much else
    found = [set(filter(None, map(_key, value.walk()))) for value in values]
    if not found or len(found[0]) != 1 or any(keys != found[0] for keys in found):
        return
    said = f"{method.head}, from the {found[0].pop()}"
    if any(result.value.kind == "null" for result in method.results):
        yield "keyed", f"{said}, or {method.nouns.tests.null} if there is none"
    yield "keyed", said


def _key(lookup: Expr) -> str:
    """Say "`Range` header" of `headers["Range"]` or `getHeader("Range")`."""
    if lookup.kind != "index" and not (lookup.kind == "call" and re.match("_?get", lookup.value)):
        return ""
    holder, *keys = lookup.parts
    is_plain = lookup.kind == "index" or lookup.value in ("get", "getlist")
    word = "".join(spelled_out(holder.value if is_plain else lookup.value)[-1:])
    kind = _KEYED.get(word) or _KEYED.get(word.removesuffix("s"))
    names = [key.value if key.value.isupper() else key_of(key) for key in keys]
    is_sure = keys and keys[0].kind in ("string", "name", "attribute") and not any(names[1:])
    if kind == "environment variable" and holder.text not in ("os.environ", "os", "System"):
        return ""
    return f"`{names[0]}` {kind}" if kind and is_sure and names[0][:1].isalpha() else ""


def finished(method: Method) -> Readings:
    """Add to the name's reading the form that the last step gives the result."""
    value, head = _main(method), method.head
    gives = method.noun or head.startswith(("compute", "calculate", "generate", "list", "find"))
    if value.kind != "call" or not gives or method.results[1:] or re.search(" (as|in) ", head):
        return
    receiver, *arguments = value.parts
    ending = _FINISHES.get(f"{receiver.text}.{value.value}", "")
    is_bare = len(arguments) == 1 if receiver is ABSENT and method.nouns.python else not arguments
    if not ending and is_bare and not method.nouns.is_own(receiver):
        ending = _FINISHES.get(value.value, "")
    if value.value == "join" and receiver.kind == "string" and receiver.value in _JOINTS:
        ending = f", joined by {_JOINTS[receiver.value]}" if method.are == "are" else ""
    bounds = [part.text for part in arguments if part.kind == "number"]
    is_limit = receiver.text == ("" if method.nouns.python else "Math") and len(arguments) == 2
    if is_limit and value.value in ("max", "min") and len(bounds) == 1:
        ending = f", but {'at least' if value.value == 'max' else 'at most'} {bounds[0]}"
    if ending and method.is_news(ending):
        yield "finished", head + ending


def _main(method: Method) -> Expr:
    value = origin(method.main)
    while value.kind == "call" and value.value in _SAME_VALUE and value.parts[0] is ABSENT:
        if len(value.parts) != 2:
            break
        value = value.parts[1]
    return value


def _is_news(name: str, method: Method) -> bool:
    return (
        stems(name).isdisjoint(stems(method.head))
        and PREPOSITIONS.isdisjoint(name.split())
        and method.is_news(name)
    )

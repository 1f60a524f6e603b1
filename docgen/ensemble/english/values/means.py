"""What a result is worked out with, or from, where the result itself cannot be named."""

import re

from docgen.comments.words import stems
from docgen.ensemble.english.commands.steps import gerund
from docgen.ensemble.english.lexicon import PREPOSITIONS
from docgen.ensemble.english.phrases import arguments_of, is_construction, is_telling, unkeyed
from docgen.ensemble.english.values.following import UNKNOWN, origin
from docgen.ensemble.english.values.method import Method, Readings
from docgen.ensemble.english.wording import a, is_plural, listed, spelled_out
from docgen.source.exceptions import simple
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
# To say that a method uses one of these tells a reader nothing.
_PLUMBING = re.compile(
    r"add|append|as_?[aA]rray|array|asList|format|get|getattr|join|len|m(ax|in|ap)|valueOf|of|range"
    r"|toString|dict|sum|sorted|next|zip|any|all|type|partial|filter|copy|super|equals|func|f|fn"
)
_AGENT = re.compile(r"\w{3}(er|or|ory)$|(?i:client|engine|service|registry|backend|codec|session)$")
_READS = re.compile(r"get(?!And)|find|look|read|load|fetch")
_FEW_STATEMENTS = 3
_MOST_SOURCES = 3


def request(method: Method) -> Readings:
    """Read a result that comes from sending a fixed command: `run_query("COUNT", key)`."""
    calls = [part for part in _main(method).walk() if part.kind == "call"][:2]
    for call in calls:
        verb, *rest = spelled_out(call.value) or ("",)
        first = call.parts[1] if call.parts[1:] else UNKNOWN
        name = method.nouns.constant(first) if first.kind in ("string", "name", "attribute") else ""
        if verb not in _SENDS or not is_telling(tuple(rest)) or rest[1:] or name[:1] != "`":
            continue
        verb, thing = "run" if verb == "do" else verb, f"the {name} {rest[0]}"
        if method.head and not method.head.startswith(verb):
            yield "request", f"{method.head} by {gerund(verb)} {thing}"
        elif call is calls[0] and call is _main(method):
            yield "request", f"{verb} {thing} and return the result"
        else:
            yield "request", f"{verb} {thing}"


def helper(method: Method) -> Readings:
    """Name the field or the new object that works out the result."""
    head, (*links, root) = method.head, _chain(_main(method))
    calls = [link for link in links if link.kind == "call"]
    if not head or " using " in head or not calls or method.trace.effects:
        return
    if method.results[1:] and not head.startswith("return"):
        return
    field = method.nouns.held(root) if root.kind != "name" else ""
    is_asked_once = len(calls) == 1 and not _PLUMBING.fullmatch(calls[0].value)
    if field.startswith("the ") and _is_news(field, method):
        reads = head.startswith("return the") and not re.search(" (from|of|in) ", head)
        if reads and all(_READS.match(call.value) for call in calls):
            yield "helper", f"{head} from {field}"
        elif calls[0].value == method.subject.simple_name and field != "the delegate":
            yield "helper", f"{head}{',' * method.truth} by delegating to {field}"
        elif is_asked_once and _AGENT.search(field):
            yield "helper", f"{head}, using {field}"
    is_tool = is_construction(root) and _AGENT.search(root.value) and "Builder" not in root.value
    if is_tool and is_asked_once and root.value[0] != "_" and method.is_news(root.value):
        yield "helper", f"{head}, using {a(f'`{simple(root.value)}`')}"


def fixed_call(method: Method) -> Readings:
    """Read a short body that is a special case of another function."""
    value, facts = _main(method), method.subject.facts
    if value.kind != "call" or len(method.results) != 1 or method.trace.effects or not method.head:
        return
    arguments = arguments_of(value)
    fixed = [f"`{p.text}`" for p in arguments if _is_option(p, method)]
    is_plain = all(method.nouns.unlabelled(unkeyed(p)) or "splat" in p.value for p in arguments)
    name = callee(value, method)
    if name and is_plain and 0 < len(fixed) < 3 and facts.statements <= _FEW_STATEMENTS:
        yield "call", f"{method.head} by calling {name} with {listed(fixed)}"


def sources(method: Method) -> Readings:
    """Name the few fields that a result is computed from."""
    if not method.only_computes or not method.head.startswith(
        ("return the", "compute", "calculate")
    ):
        return
    parts = [p for r in method.results for whole in (r.value, *r.tests) for p in whole.walk()]
    if any(p.kind in ("touched", "lambda") or p.value == UNKNOWN.value for p in parts):
        return
    computed = [r.value for r in method.results if not method.nouns.constant(r.value)]
    if not computed or not all(_is_arithmetic(value) for value in computed):
        return
    read = [p for p in parts if p.field and not p.field.isupper()]
    read += [
        p
        for p in parts
        if p.kind == "call" and len(p.parts) == 1 and method.nouns.is_own(p.parts[0])
    ]
    names = list(dict.fromkeys(method.nouns.held(part) for part in read))
    if 0 < len(names) <= _MOST_SOURCES and all(re.fullmatch(r"the \D+", name) for name in names):
        fields = listed([name.removeprefix("the ") for name in names])
        if method.is_news(fields) and f"the {fields}" not in method.head:
            yield "sources", f"{method.head}, based on the {fields}"


def _is_arithmetic(value: Expr) -> bool:
    rounds = value.kind == "call" and value.value in (
        "max",
        "min",
        "int",
        "round",
        "ceil",
        "floor",
        "abs",
    )
    is_text = any(part.kind == "string" for part in value.parts)
    return (value.kind == "binary" and not is_text) or (
        rounds and any(map(_is_arithmetic, value.parts))
    )


def _main(method: Method) -> Expr:
    value = origin(method.main)
    while value.kind == "call" and value.value in _SAME_VALUE and value.parts[0] is ABSENT:
        if len(value.parts) != 2:
            break
        value = value.parts[1]
    return value


def _chain(value: Expr) -> list[Expr]:
    """Return the links of `a.b().c[d]`, from the last to the first."""
    chain = [value]
    while (link := chain[-1]).kind in ("call", "attribute", "index"):
        if link.field or is_construction(link) or link.parts[0] is ABSENT:
            break
        chain.append(origin(link.parts[0]))
    return chain


def _is_news(name: str, method: Method) -> bool:
    return (
        stems(name).isdisjoint(stems(method.head))
        and PREPOSITIONS.isdisjoint(name.split())
        and method.is_news(name)
    )


def _is_option(argument: Expr, method: Method) -> bool:
    value = argument.parts[0] if argument.kind == "keyword" else argument
    telling = argument.kind == "keyword" or value.kind not in ("bool", "null", "number")
    said = method.nouns.constant(value)
    return (
        telling
        and bool(said)
        and said[:3] != "an "
        and "…" not in argument.text
        and len(argument.text) < 30
    )


def callee(call: Expr, method: Method) -> str:
    """Name a function that a reader can look up."""
    receiver, name = call.parts[0], call.value
    if (
        not name[:1].isalpha()
        or _PLUMBING.fullmatch(name)
        or name == "self"
        or is_construction(call)
    ):
        return ""
    if receiver is ABSENT or receiver.value == "self":
        is_given = any(p.name == name for p in method.subject.facts.parameters)
        return "" if name == method.subject.simple_name or is_given else f"`{name}`"
    is_given = any(p.name == _chain(receiver)[-1].text for p in method.subject.facts.parameters)
    is_path = re.fullmatch(r"[A-Za-z][\w.]*", receiver.text) and all(
        p.kind in ("name", "attribute") and p.value != "self" and p.text.endswith(p.value)
        for p in receiver.walk()
    )
    is_plain = is_path and not is_given and not is_plural(receiver.text * receiver.text.isupper())
    return f"`{receiver.text}.{name}`" if is_plain and len(receiver.text + name) < 40 else ""

"""The claim that a parameter or a result has a certain type."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache

from docgen.comments.claims.broken import Broken, quoted
from docgen.comments.claims.parameters import described
from docgen.comments.markup import neutral
from docgen.comments.model import Comment
from docgen.patterns import late
from docgen.source.facts import ABSENT, Expr, Facts

CONCRETE = frozenset("int float bool str bytes list tuple dict set generator".split())

_SYNONYMS = {
    "integer": "int",
    "boolean": "bool",
    "string": "str",
    "dictionary": "dict",
    "nonetype": "none",
    "frozenset": "set",
    "double": "float",
    "unicode": "str",
}
_ALIKE = ({"int", "float"}, {"int", "bool"}, {"str", "bytes"})
_REMARK = late(r"[,(]\s*(?:optional|required|keyword.only|(?:by )?default)\b.*", re.I)
_WRAPPER = late(r"(?:\w+\.)?(Optional|Union)\[(.*)\]")
_HEAD = late(r"(?:an? )?(?:\w+\.)*(\w+)(?:\s*[\[(<].*| of .*)?")
_TOKEN = late(r"[\[({<]|[\])}>]|[|,]| or | of ")
_FUNCTIONS = {
    **{name: name for name in CONCRETE},
    "len": "int",
    "sorted": "list",
    "repr": "str",
    "any": "bool",
    "all": "bool",
}
_METHODS = {"split": "list", "splitlines": "list", "startswith": "bool", "endswith": "bool"}
_BINDERS = ("named_expression", "as_pattern_target")
_KINDS = {"string": "str", "bool": "bool", "null": "none", "not": "bool"}


def alternatives(written: str) -> list[str]:
    """Split `Optional[int]`, `int | None` or `int or None` into its members."""
    written = _REMARK.sub("", re.sub(r"[`'\"~]", "", neutral(written, "python"))).strip()
    members, depth, start = [], 0, 0
    for token in _TOKEN.finditer(written):
        if token[0] == " of " and not depth:
            break
        depth += (token[0] in "[({<") - (token[0] in "])}>")
        if not depth and token[0] in ("|", ",", " or "):
            members.append(written[start : token.start()].strip())
            start = token.end()
    found = []
    for member in filter(None, [*members, written[start:].strip()]):
        if wrapped := _WRAPPER.fullmatch(member):
            found += alternatives(wrapped[2]) + ["None"] * (wrapped[1] == "Optional")
        else:
            found.append(member)
    return found


def heads(written: str) -> frozenset[str]:
    """Reduce a type to the lower-case names of its members; "?" stands for one that is prose."""
    found = (_HEAD.fullmatch(member) for member in alternatives(written[:400]))
    names = (head[1].lower() if head else "?" for head in found)
    return frozenset(_SYNONYMS.get(name, name) for name in names)


def result_heads(facts: Facts) -> frozenset[str]:
    """Return the types that a Python function gives, by its annotation or else by its code."""
    if facts.return_type:
        return heads(facts.return_type)
    if facts.yields:
        return frozenset({"generator"})
    values = [] if facts.placeholder else [event.expr for event in facts.returns]
    return frozenset().union(*map(_typing(facts), values))


def _typing(facts: Facts) -> Callable[[Expr], set[str]]:
    """Build what finds an expression's types, following each local once to what it is set to."""
    unknown = {parameter.name for parameter in facts.parameters} | set(_rebound(facts))
    sources: dict[str, list[Expr]] = defaultdict(list)
    for event in facts.assignments:
        sources[event.target.text] += [event.expr] * (event.operator == "=")

    def of_value(value: Expr, depth: int = 0) -> set[str]:
        if value.kind == "choice":
            return of_value(value.parts[1], depth) | of_value(value.parts[2], depth)
        if value.kind != "name" or depth > 2:
            return {type_of(value)}
        return {"?"} if value.text in unknown else of_local(value.text, depth)

    @cache
    def of_local(name: str, depth: int) -> set[str]:
        types = {found for value in sources[name] for found in of_value(value, depth + 1)}
        return types if types - {"none"} else {"?"}

    return of_value


def _rebound(facts: Facts) -> Iterator[str]:
    """Yield the names that get a value in another way than `name = value`."""
    pending = list(facts.body)
    while pending:
        statement = pending.pop()
        pending += statement.body
        targets = [p.parts[0] for p in statement.expr.walk() if p.value in _BINDERS and p.parts]
        if statement.kind != "assign" or statement.target.parts:
            targets.append(statement.target)
        yield from (part.text for target in targets for part in target.walk())


def type_of(value: Expr) -> str:
    """Return the built-in type of a Python expression, or "?" if it does not show."""
    if value is ABSENT:
        return "none"
    if value.kind == "number":
        is_whole = re.fullmatch(r"(?i)[-+ ]*(?:[\d_]+|0[xob]\w+)", value.text)
        return "int" if is_whole else "complex" if value.text.endswith(("j", "J")) else "float"
    if value.kind == "string" and re.match(r"""(?i)r?br?["']""", value.text):
        return "bytes"
    if value.kind in ("collection", "comprehension"):
        return value.value
    if value.kind == "compare":
        plain = any(side.kind == "null" or side.value == "len" for side in value.parts)  # no array
        return "bool" if plain or value.value in ("in", "not in", "instanceof") else "?"
    return _type_of_call(value) if value.kind == "call" else _KINDS.get(value.kind, "?")


def _type_of_call(call: Expr) -> str:
    receiver, *arguments = call.parts
    if receiver is ABSENT:
        return _FUNCTIONS.get(call.value, "?")
    if receiver.kind == "string":
        return type_of(receiver) if call.value in ("join", "format") else "?"
    if receiver.text in ("np", "numpy"):
        return "ndarray" if call.value in ("array", "asarray", "zeros", "ones") else "?"
    # The `split` of `os.path`, of a tensor or of the method's own class is not str's.
    is_of_text = all(argument.kind == "string" for argument in arguments[:1])
    if receiver.text in ("self", "cls", "super()") or (call.value == "split" and not is_of_text):
        return "?"
    return _METHODS.get(call.value, "?")


def conflict(stated: frozenset[str], actual: frozenset[str]) -> bool:
    """Tell whether two types are built in and have nothing in common, None apart."""
    stated, actual = stated - {"none"}, actual - {"none"}
    if not stated or not actual or not stated | actual <= CONCRETE:
        return False
    return all(a != b and {a, b} not in _ALIKE for a in stated for b in actual)


def broken(comment: Comment, facts: Facts, language: str) -> Iterator[Broken]:
    """Yield the stated types that conflict with an annotation, or with all that is returned."""
    for tag, parameter in described(comment, facts):
        named = tag.type and parameter.type and parameter.kind in ("plain", "keyword")
        if named and conflict(heads(tag.type), heads(parameter.type)):
            reason = f"`{tag.name}` is declared as `{parameter.type}`"
            yield Broken("param-type", tag.name, quoted(tag, language), reason, tag)
    results = comment.tagged("return")
    if len(results) != 1 or not results[0].type or facts.yields:
        return
    stated, actual = heads(results[0].type), result_heads(facts)
    listed_items = "tuple" in actual and len(alternatives(results[0].type)) > 1  # "int, str"
    if conflict(stated, actual) and not listed_items:
        reason = f"it returns `{facts.return_type or ' | '.join(sorted(actual - {'none'}))}`"
        yield Broken("return-type", "", quoted(results[0], language), reason, results[0])

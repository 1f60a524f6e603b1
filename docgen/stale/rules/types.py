"""Parameters and results whose type changed."""

import re
from collections.abc import Hashable, Iterator

from docgen.comments.claims import Broken
from docgen.comments.claims.broken import quoted
from docgen.comments.claims.parameters import described
from docgen.comments.claims.types import (
    CONCRETE,
    alternatives,
    conflict,
    heads,
    result_heads,
    type_of,
)
from docgen.comments.markup import neutral
from docgen.comments.model import Tag
from docgen.patterns import late
from docgen.source.facts import Expr
from docgen.stale.body import Body, shape
from docgen.stale.change import Change

# The words for a kind of value, and the types of that kind.
_KINDS = {
    r"^(?:an? |the )?(?:\w+ ){0,2}list\b": "list arraylist linkedlist",
    r"^(?:an? |the )?(?:\w+ ){0,2}array\b": "array",
    r"^(?:an? |the )?(?:\w+ ){0,2}set of\b": "set hashset treeset sortedset",
    r"^(?:an? |the )?(?:\w+ ){0,2}(?:dict|dictionary|map|mapping)\b": "dict map hashmap treemap",
    r"^(?:an? |the )?(?:\w+ ){0,2}tuple\b": "tuple",
    r"^(?:an? |the )?(?:\w+ )?(?:generator|iterator)\b": "generator iterator",
    r"^(?:an? |the )?string\b|\bas an? string\b": "str",
    r"^(?:an? |the )?integer\b|\bas an integer\b|^(?:the )?number of\b|^how many\b": "int long",
    r"^`?(?:true|false)\b|^whether\b|^(?:a )?boolean\b": "bool",
}
_KNOWN = CONCRETE | {name for names in _KINDS.values() for name in names.split()} | {"optional"}
_ORDERED = {"list", "arraylist", "linkedlist", "array", "tuple"}  # in English, all are lists
_CLASS_NAME = late(r"\b[A-Z]\w*[A-Z]\w*|(?<=`)\w+(?=`)|\b[A-Z]\w+(?=\.[a-z])")
_SENTINEL = late(r"(?i)default|missing|unset|sentinel|not_?(?:given|set)|undefined")
_VAGUE = {"any", "object", "self", "literal", "annotated", "?"}
_INCLUDES = {
    "iterable": {"list", "tuple", "set", "generator", "iterator", "sequence", "collection"},
    "collection": {"list", "tuple", "set", "sequence"},
    "sequence": {"list", "tuple"},
    "iterator": {"generator"},
    "mapping": {"dict"},
    "mutablemapping": {"dict"},
}


def check(change: Change) -> Iterator[Broken]:
    """Yield the tags whose type, or whose words, fit the old type and not the new."""
    for tag, parameter in described(change.comment, change.after):
        old = change.old.parameters.get(tag.name)
        if (
            old
            and old.type
            and parameter.type
            and _is_outdated(change, tag, old.type, parameter.type)
        ):
            reason = f"`{tag.name}` changed from `{old.type}` to `{parameter.type}`"
            yield Broken("param-type", tag.name, quoted(tag, change.language), reason, tag)
    if change.has_result:
        yield from _result(change)


def _result(change: Change) -> Iterator[Broken]:
    was, now = _result_type(change.old), _result_type(change.new)
    tags = change.comment.tagged("return")
    for tag in tags if len(tags) == 1 else ():
        if was and now not in ("", "void", "None") and _is_outdated(change, tag, was, now):
            reason = f"the result changed from `{was}` to `{now}`"
            yield Broken("return-type", "", quoted(tag, change.language), reason, tag)
    for sentence in change.kept[:1]:
        said = re.match(r"(?i)(?:returns?|gets?) (.*)", sentence.text)
        if said and not sentence.tag and was and _describes_old(change, said[1], was, now):
            reason = f"the result changed from `{was}` to `{now}`"
            yield Broken("return-type", "", sentence.text, reason)
    if len(tags) == 1 and not was and (wrapped := _wrapped(change, tags[0])):
        reason = f"it now returns `{wrapped[:60]}`"
        yield Broken("return-type", "", quoted(tags[0], "python"), reason, tags[0])
    old_size, size = _tuple_size(change.old), _tuple_size(change.new)
    if tags and old_size and size and size != old_size == _stated_size(tags):
        reason = f"it now returns {size} values, not {old_size}"
        yield Broken("return-type", "", quoted(tags[0], "python"), reason, tags[0])


def _wrapped(change: Change, tag: Tag) -> str:
    """Return a result that wraps the old one in a type that the tag does not state."""
    stated = _heads(tag.type, "python")
    if len(stated) != 1 or stated & _VAGUE or change.after.return_type:
        return ""
    old = {shape(event.expr) for event in change.old.results if event.expr.kind != "null"}
    new = [event.expr for event in change.new.results if event.expr.kind != "null"]
    if not new or not all(shape(value) not in old and old & _inside(value) for value in new):
        return ""
    several = not stated & {*_ORDERED, *_INCLUDES} and not _stated_size([tag])
    found = frozenset(map(type_of, new))
    grew = found == {"tuple"} and several and all(v.kind == "collection" for v in new)
    return new[0].text if grew or conflict(stated, found) else ""


def _inside(value: Expr) -> set[Hashable]:
    return {shape(inner) for part in value.parts for inner in (part, *part.parts)}


def _result_type(body: Body) -> str:
    if body.facts.return_type or body.language == "java":
        return body.facts.return_type
    found = result_heads(body.facts)
    return "" if "?" in found else " | ".join(sorted(found - {"none"}))


def _heads(written: str, language: str) -> frozenset[str]:
    if language == "java" and written.endswith(("[]", "...")):
        return frozenset({"array"})
    found = heads(re.sub(r"<.*", "", written) if language == "java" else written)
    return found - {"none"}


def _is_outdated(change: Change, tag: Tag, was: str, now: str) -> bool:
    if was == now:
        return False
    if tag.type and _states_old(tag, was, now):
        fresh = set(re.findall(r"\w+", now)) - set(re.findall(r"\w+", was))
        fresh = {name for name in fresh if name.lower() not in _KNOWN | {"union", "none"}}
        if _heads(was, "python") < _heads(now, "python"):
            return not (fresh and all(map(_SENTINEL.search, fresh)))
        return not any(map(change.project.is_alias, fresh))
    text = neutral(tag.text, change.language)
    kept = any(sentence.tag == tag for sentence in change.kept)
    return kept and not tag.type and _describes_old(change, text, was, now)


def _states_old(tag: Tag, was: str, now: str) -> bool:
    """Tell whether a tag's type was the declared one, and is not the new one."""
    stated, old, new = (_heads(text, "python") for text in (tag.type, was, now))
    if conflict(stated, new) and not conflict(stated, old):
        return True
    if not stated & old or new & _VAGUE or not new or any(len(name) < 3 for name in new):
        return False
    if not new <= _KNOWN | old | _INCLUDES.keys() and (len(old) > 1 or "[" in was):
        return len(new) > len(old) and stated == old  # a single new name may be an alias
    widened = tag.kind != "return" and any(stated <= _INCLUDES.get(name, set()) for name in new)
    if widened or was.startswith(f"{now}["):
        return False
    if _spelling(tag.type, tag) == _spelling(was, tag):
        return _spelling(was, tag) != _spelling(now, tag)
    related = any(
        a in _INCLUDES.get(b, ()) or b in _INCLUDES.get(a, ()) for a in stated for b in new
    )
    return not stated & new and not related


def _spelling(written: str, tag: Tag) -> set[str]:
    """Reduce a type to what its spellings share. A parameter's None goes without saying."""
    members = {re.sub(r"\w+\.|\s", "", member).lower() for member in alternatives(written[:400])}
    stated_none = tag.kind == "return" and "None" not in tag.text
    return members if stated_none else members - {"none"}


def _describes_old(change: Change, text: str, was: str, now: str) -> bool:
    """Tell whether a description is of the old type: by its kind, or by a class that it names."""
    old, new = _heads(was, change.language), _heads(now, change.language)
    if not new or new & {"void", "?"}:
        return False
    told = old & new or any(name in text.lower() for name in new if len(name) > 3)
    for words, names in _KINDS.items() if old and not told else ():
        kind = set(names.split())
        if old <= kind and re.search(words, text, re.IGNORECASE):
            kind |= _ORDERED if "list" in kind else set()
            kind |= {"float"} if "int" in kind and "integer" not in text else set()
            return not new & kind and (new <= _KNOWN or names in ("bool", "array"))
    olds, news = (set(re.findall(r"\b[A-Z]\w{2,}", written)) for written in (was, now))
    named = set(_CLASS_NAME.findall(text))
    if was in ("int", "boolean") and re.search(rf"\b{was}\b", text) and not old & new:
        return True
    if any(re.search(rf"\b{name}\b", text) for name in news - olds) or new & _VAGUE:
        return False
    heirs = news - olds or {""}
    return any(
        not any(_extends(change, heir, name) for heir in heirs) for name in (olds - news) & named
    )


def _extends(change: Change, name: str, base: str) -> bool:
    """Tell whether a type is, or may be, a kind of another. "" stands for a type variable."""
    if not name:
        return True
    for file, found in change.project.classes(name, change.pair.new.file):
        line, outside = change.project.ancestry(file, found)
        if base in outside or any(c.name.rpartition(".")[2] == base for _, c in line):
            return True
    return False


def _tuple_size(body: Body) -> int:
    values = [event.expr for event in body.results if event.expr.kind != "null"]
    sizes = {len(v.parts) if (v.kind, v.value) == ("collection", "tuple") else 0 for v in values}
    return sizes.pop() if len(sizes) == 1 else 0


def _stated_size(tags: list[Tag]) -> int:
    if len(tags) > 1:
        return len(tags)
    text = neutral(f"{tags[0].type} {tags[0].text}", "python")
    listed = re.search(r"(?:\(|[Tt]uple\[)((?:[\w` .]+, ?)+[\w` .]+)[)\]]", text)
    counted = re.search(r"\b(\d)-tuple", text)
    if listed or counted:
        return listed[1].count(",") + 1 if listed else int(counted[1] if counted else 0)
    return 2 * bool(re.search(r"\b[Aa] pair\b", text))

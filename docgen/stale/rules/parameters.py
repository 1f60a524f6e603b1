"""Parameters that were renamed, removed or added."""

import re
from collections import defaultdict
from collections.abc import Iterator

from docgen.comments.claims import Broken
from docgen.comments.claims.broken import quoted
from docgen.comments.claims.parameters import is_open
from docgen.source.records import Method
from docgen.stale.change import Change
from docgen.stale.subjects import comment_of

_NEARLY_ALL = 0.75  # a list with this share of the parameters was meant to have them all


def check(change: Change) -> Iterator[Broken]:
    """Yield the tags and references left behind, and the parameters that a full list lacks."""
    gone = [n for n in change.old.parameters if n not in change.new.parameters]
    gone = _no_longer_taken(change, gone) if gone and change.language == "python" else gone
    listed, is_gone = _listed(change), set(gone).__contains__
    all_listed = all(parameter.name in listed for parameter in change.added)
    closed = change.language == "python" and is_open(change.before) and not is_open(change.after)
    for tag in change.comment.tagged("param", "keyword"):
        was_read = closed and tag.name in change.old.names and tag.name not in change.new.names
        if is_gone(tag.name) or was_read:  # the latter from **kwargs
            new = change.renamed.get(tag.name, "")
            reason = _fate(change, tag.name)
            dead = new in listed or (not new and all_listed)
            quote, mend = quoted(tag, change.language), new * (new not in listed)
            yield Broken("param-unknown", tag.name, quote, reason, tag, tag.name, mend, dead)
    yield from _type_parameters(change)
    yield from _references(change, [name for name in gone if name not in change.new.names])
    yield from _examples(change, gone)
    yield from _missing(change)


def _fate(change: Change, name: str) -> str:
    new = change.renamed.get(name)
    return f"the parameter `{name}` was {f'renamed to `{new}`' if new else 'removed'}"


def _listed(change: Change) -> set[str]:
    return {tag.name for tag in change.comment.tagged("param", "keyword")}


def _no_longer_taken(change: Change, names: list[str]) -> list[str]:
    """Leave out the names that a Python caller can still pass, by `**kwargs` or a decorator."""
    code = change.pair.new.file.code_behind(change.pair.new.definition)
    source = change.pair.new.file.source.text
    header = source.slice(code.start, source.line_span(code.line)[1]).rpartition("def ")[0]
    in_decorators = set(re.findall(r"""(?<=["'])\w+(?=["'])""", header))
    alike = {name.strip("_") for name in change.new.parameters}
    rest = {p.name for p in change.after.parameters if p.kind in ("variadic", "keywords")}
    newly_open = is_open(change.after) and not is_open(change.before)
    calls = ({part.text for part in e.expr.walk()} for e in (change.before.calls if rest else ()))
    passed_on = {text for call in calls if rest & call for text in call}

    def is_taken(name: str) -> bool:
        if name.strip("_") in alike or name in in_decorators:
            return True
        if name in change.renamed or change.old.parameters[name].kind in ("variadic", "keywords"):
            return False
        return bool(rest) and (newly_open or name in passed_on or name in change.new.names)

    return [name for name in names if not is_taken(name)]


def _type_parameters(change: Change) -> Iterator[Broken]:
    before, after = change.before.type_parameters, change.after.type_parameters
    tags = {tag.name: tag for tag in change.comment.tagged("type_param")}
    added = [name for name in after if name not in before and name not in tags]
    gone = [name for name in before if name not in after and name in tags]
    for name in gone:
        new = added[0] if len(added) == len(gone) == 1 else ""
        reason = f"the type parameter `{name}` was {f'renamed to `{new}`' if new else 'removed'}"
        quote = quoted(tags[name], "java")
        yield Broken("param-unknown", name, quote, reason, tags[name], name, new, not added)
    if before and tags.keys() >= set(before) and not gone and not change.inherits:
        for name in added:
            reason = f"the type parameter `{name}` is new"
            yield Broken("param-missing", name, ", ".join(tags), reason, tags[before[-1]])


def _references(change: Change, gone: list[str]) -> Iterator[Broken]:
    """Yield the places where the text names a parameter as code."""
    if not change.has_words(*map(str.lower, gone)):
        return
    from docgen.comments.claims.mentions import mentions

    file = change.pair.new.file
    kept = {mention.name for mention in mentions(change.old_comment, change.language)}
    found, listed = defaultdict(list), _listed(change)
    for mention in mentions(change.comment, change.language):
        if mention.name in kept and mention.form != "link" and not mention.qualifier:
            found[mention.name].append(mention)
    for name in gone:
        elsewhere = name in file.methods or file.has_field(change.pair.new.definition, name)
        named = [m for m in found[name] if not (m.tag and m.tag.name == name)]
        if name in change.renamed and name in listed:
            named = found[name]
        elif elsewhere:
            continue
        if named:
            new, spellings = change.renamed.get(name, ""), tuple(m.written for m in named)
            reason = _fate(change, name)
            yield Broken(
                "reference",
                name,
                named[0].sentence,
                reason,
                named[0].tag,
                name,
                new,
                spellings=spellings,
            )


def _examples(change: Change, gone: list[str]) -> Iterator[Broken]:
    """Yield the doctests that call the method with a keyword that it no longer takes."""
    definition = change.pair.new.definition
    called = re.escape(definition.name.rpartition(".")[2])
    for name in gone if change.has_words(">>>") and not is_open(change.after) else ():
        call = rf"\b{called}\((?:[^()\n]|\([^()\n]*\))*?\b{re.escape(name)}=(?!=)"
        for found in re.findall(rf">>> .*?({call})", definition.doc.raw if definition.doc else ""):
            new, spellings = change.renamed.get(name, ""), (found,)
            reason = _fate(change, name)
            yield Broken(
                "reference", name, f"{found}...)", reason, None, name, new, False, spellings
            )


def _missing(change: Change) -> Iterator[Broken]:
    listed = _listed(change)
    ever = listed | {tag.name for tag in change.old_comment.tagged("param", "keyword")}
    expected = {
        p.name
        for p in change.before.parameters
        if p.kind in ("plain", "keyword") and not p.name.startswith("_")
    }
    was_full = len(expected & ever) >= _NEARLY_ALL * len(expected) and not ever.isdisjoint(
        change.old.parameters
    )
    if not listed or not was_full or change.inherits or not change.added:
        return
    covered = {new for old, new in change.renamed.items() if old in listed or old not in ever}
    covered |= listed | _listed_nearby(change)
    tags = change.comment.tagged("param", "keyword")
    quote = ", ".join(dict.fromkeys(tag.name for tag in tags))
    for parameter in change.added:
        name = parameter.name
        if name in covered or name.startswith("_") or _is_explained(change, name):
            continue
        if parameter.kind in ("variadic", "keywords") and listed - change.new.parameters.keys():
            continue  # it takes those that are listed
        reason = f"the new parameter `{name}` is not among them"
        yield Broken("param-missing", name, quote, reason, tags[-1])


def _is_explained(change: Change, name: str) -> bool:
    """Tell whether the edit wrote of a parameter, if not in a tag."""
    old = change.pair.old.definition.doc
    return change.mentions(name) and not (old and name in re.findall(r"\w+", old.raw))


def _listed_nearby(change: Change) -> set[str]:
    """Return what the other of a Python class's comment and its constructor's lists."""
    file, definition = change.pair.new.file, change.pair.new.definition
    other = file.code_behind(definition)
    if isinstance(definition, Method) and definition.simple_name == "__init__":
        other = next(iter(file.enclosing(definition)), definition)
    return {tag.name for tag in comment_of(other).tagged("param", "keyword")}

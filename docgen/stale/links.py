"""Whether a class has the member that a link names."""

import re
from collections.abc import Iterator

from docgen.comments.claims import Broken
from docgen.comments.claims.mentions import Mention, mentions
from docgen.comments.model import Comment
from docgen.source.records import Class
from docgen.stale.subjects import Definition, Subjects

_EVERY_OBJECT = """clone equals finalize getClass hashCode notify notifyAll toString wait
    values valueOf name ordinal compareTo""".split()
_TYPE_ARGUMENTS = re.compile(r"<[^<>]*>|&lt;.*?&gt;")


def fits(arguments: str, overload: tuple[str, ...]) -> bool:
    """Tell whether the types in a Javadoc link are those of an overload."""
    for _ in range(4):
        arguments = _TYPE_ARGUMENTS.sub("", arguments)
    written = [re.sub(r"\s*(?:\.\.\.|\[\s*\])", "[] ", item) for item in arguments.split(",")]
    types = [
        item.split()[0].removesuffix("[]").rpartition(".")[2] + "[]" * item.count("[]")
        for item in written
        if item.strip()
    ]
    return len(types) == len(overload) and all(
        declared in (given, "?") for given, declared in zip(types, overload, strict=True)
    )


def has_member(file: Subjects, owner: Class, mention: Mention) -> bool:
    """Tell whether a class itself defines what a mention names."""
    overloads = file.member(owner.name, mention.name)
    if (
        file.language == "java"
        and overloads
        and mention.form == "link"
        and mention.arguments is not None
    ):
        return any(fits(mention.arguments, method.overload) for method in overloads)
    if file.language == "python" and file.member(owner.name, "__getattr__"):
        return True
    return f"{owner.name}.{mention.name}" in file.defined


def dead_links(file: Subjects, definition: Definition, comment: Comment) -> Iterator[Broken]:
    """Yield the links to a member of the comment's own class, if it has no base and lacks it."""
    around = file.enclosing(definition)
    if not around or any(
        set(owner.bases) - {"object"} or file.is_decorated(owner) for owner in around
    ):
        return
    names = {owner.name.rpartition(".")[2] for owner in around}
    for mention in mentions(comment, file.language):
        nearby = mention.qualifier in names and mention.written.startswith(mention.qualifier)
        own = mention.qualifier == "#" or nearby  # with a package, it may be a namesake
        if mention.form != "link" or not own or mention.name in (*_EVERY_OBJECT, *names):
            continue
        if any(has_member(file, owner, mention) for owner in around):
            continue
        if file.language == "python" and (mention.name in file.words or mention.name[:2] == "__"):
            continue
        signature = f"({mention.arguments})" if mention.arguments is not None else ""
        reason = f"`{around[0].name}` has no `{mention.name}{signature}`"
        yield Broken("reference", mention.name, mention.sentence, reason, mention.tag, mention.name)

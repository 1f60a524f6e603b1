"""The claim that a parameter exists."""

from collections.abc import Iterator

from docgen.comments.claims.broken import Broken, quoted
from docgen.comments.model import Comment, Tag
from docgen.source.facts import Facts, Parameter

# Words that open a line of a parameter section and name no parameter.
_NO_PARAMETER = frozenset(
    """self cls none note notes example examples returns return raises yields default defaults
    todo warning see http https optional required nothing""".split()
)


def described(comment: Comment, facts: Facts) -> Iterator[tuple[Tag, Parameter]]:
    """Pair each tag with the parameter that it describes."""
    by_name = {parameter.name: parameter for parameter in facts.parameters}
    for tag in comment.tagged("param", "keyword"):
        if tag.name in by_name:
            yield tag, by_name[tag.name]


def is_open(facts: Facts) -> bool:
    """Tell whether a Python signature takes arguments that it does not name."""
    return any(parameter.kind in ("variadic", "keywords") for parameter in facts.parameters)


def broken(comment: Comment, facts: Facts, language: str) -> Iterator[Broken]:
    """Yield the tags that name a parameter which the signature lacks."""
    if language == "python" and is_open(facts):
        return
    names = {p.name.strip("_") for p in facts.parameters} | set(facts.type_parameters)
    for tag in comment.tagged("param", "keyword", "type_param"):
        if tag.name.strip("_") in names or not tag.name.isidentifier():
            continue
        if language == "python" and (tag.name.lower() in _NO_PARAMETER or not tag.text + tag.type):
            continue
        what = "type parameter" if tag.kind == "type_param" else "parameter"
        reason = f"there is no {what} `{tag.name}`"
        yield Broken("param-unknown", tag.name, quoted(tag, language), reason, tag, tag.name)

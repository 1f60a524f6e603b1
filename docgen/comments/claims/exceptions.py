"""The claim that a method raises an exception."""

from collections.abc import Iterator

from docgen.comments.claims.broken import Broken, quoted
from docgen.comments.model import Comment
from docgen.source.exceptions import is_checked, simple, standard_lineage
from docgen.source.facts import Expr, Facts

# What operators, indexing and attribute access raise, with no call in sight.
_IMPLICIT = frozenset(
    """Exception BaseException TypeError AttributeError LookupError KeyError IndexError
    ArithmeticError ZeroDivisionError OverflowError AssertionError ImportError
    ModuleNotFoundError NotImplementedError""".split()
)
_FALLIBLE = ("@", "<<", ">>")  # a ValueError for unlike shapes, or a negative count


def _expressions(facts: Facts) -> Iterator[Expr]:
    """Yield the outermost expressions of a body. Calls come again, each by itself."""
    for event in (*facts.returns, *facts.yields, *facts.assignments, *facts.calls):
        yield event.expr
    yield from (event.target for event in facts.assignments)
    yield from facts.tests
    yield from facts.loops


def broken(comment: Comment, facts: Facts, language: str) -> Iterator[Broken]:
    """Yield the listed exceptions that nothing in the method could raise."""
    for tag in comment.tagged("raise"):
        name = simple(tag.name)
        if language == "java":
            declared = [standard_lineage(simple(d), "java") for d in facts.declared_throws]
            related = any(
                not line or name in line or line[0] in standard_lineage(name, "java")
                for line in declared
            )
            impossible = is_checked(name) and not related
            reason = f"it does not declare `{name}`"
        else:
            impossible = bool(standard_lineage(name, language)) and _is_inert(facts, name)
            reason = f"nothing in it can raise `{name}`"
        if impossible:
            yield Broken("raise-lost", name, quoted(tag, language), reason, tag, dead=True)


def _is_inert(facts: Facts, name: str) -> bool:
    """Tell whether a Python body does real work, all of it arithmetic on its own names."""
    if facts.placeholder or facts.calls or facts.raises or facts.loops or name in _IMPLICIT:
        return False
    parts = [part for expr in _expressions(facts) for part in expr.walk()]
    if any(part.kind == "binary" and part.value in _FALLIBLE for part in parts):
        return False
    kinds = {part.kind for part in parts}
    return "binary" in kinds and kinds.isdisjoint({"attribute", "index", "collection", "other"})

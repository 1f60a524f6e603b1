"""The claim that a method raises an exception."""

import builtins
from collections.abc import Iterator

from docgen.comments.claims.broken import Broken, quoted
from docgen.comments.model import Comment
from docgen.source.facts import Expr, Facts

_JAVA_CHILDREN = {
    "Throwable": "Exception Error",
    "Error": "AssertionError OutOfMemoryError LinkageError",
    "Exception": """RuntimeException IOException InterruptedException SQLException
        ReflectiveOperationException CloneNotSupportedException URISyntaxException
        ExecutionException GeneralSecurityException""",
    "RuntimeException": """IllegalArgumentException IllegalStateException NullPointerException
        IndexOutOfBoundsException ArithmeticException ClassCastException NoSuchElementException
        UnsupportedOperationException UncheckedIOException ConcurrentModificationException
        SecurityException DateTimeException ArrayStoreException NegativeArraySizeException""",
    "IllegalArgumentException": """NumberFormatException PatternSyntaxException
        InvalidPathException IllegalCharsetNameException UnsupportedCharsetException""",
    "IndexOutOfBoundsException": "ArrayIndexOutOfBoundsException StringIndexOutOfBoundsException",
    "IOException": """FileNotFoundException EOFException UnsupportedEncodingException
        MalformedURLException SocketException UnknownHostException NoSuchFileException
        InterruptedIOException SocketTimeoutException ClosedChannelException SSLException
        FileAlreadyExistsException CharacterCodingException ZipException""",
    "ReflectiveOperationException": """ClassNotFoundException NoSuchMethodException
        NoSuchFieldException IllegalAccessException InstantiationException
        InvocationTargetException""",
    "GeneralSecurityException": "NoSuchAlgorithmException InvalidKeyException",
}
_JAVA_PARENT = {child: name for name, line in _JAVA_CHILDREN.items() for child in line.split()}
# What operators, indexing and attribute access raise, with no call in sight.
_IMPLICIT = frozenset(
    """Exception BaseException TypeError AttributeError LookupError KeyError IndexError
    ArithmeticError ZeroDivisionError OverflowError AssertionError ImportError
    ModuleNotFoundError NotImplementedError""".split()
)


def simple(name: str) -> str:
    """Return an exception's name without its package."""
    return name.rpartition(".")[2]


def standard_lineage(name: str, language: str) -> list[str]:
    """Return a standard exception and its ancestors; nothing for any other."""
    if language == "python":
        found = getattr(builtins, name, None)
        known = isinstance(found, type) and issubclass(found, BaseException)
        return [name, *(base.__name__ for base in found.__mro__)] if found and known else []
    line = [name]
    while line[-1] in _JAVA_PARENT:
        line.append(_JAVA_PARENT[line[-1]])
    return line if line[-1] == "Throwable" else []


def is_checked(name: str) -> bool:
    """Tell whether Java is known to allow an exception only where it is declared."""
    line = standard_lineage(name, "java")
    return "Exception" in line[1:] and "RuntimeException" not in line


def expressions(facts: Facts) -> Iterator[Expr]:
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
    kinds = {part.kind for expr in expressions(facts) for part in expr.walk()}
    return "binary" in kinds and kinds.isdisjoint({"attribute", "index", "collection", "other"})

"""The outline of a file: small, picklable records that hold no syntax tree.

Offsets count bytes of the file's text as UTF-8 (`Text.data`). Lines start at 1.
"""

from typing import NamedTuple

VISIBILITIES = ("public", "protected", "package", "private")
JAVA_PRIMITIVES = frozenset("boolean byte char double float int long short".split())
READ_AT_RUN_TIME = "doc is read at run time"
NESTED = "nested"
LINE_DOC = "has a /// doc comment"
EMPTY_DOC = "empty Javadoc"
MISPLACED_DOC = "misplaced Javadoc: move it above the annotations and modifiers"


class Doc(NamedTuple):
    """A docstring or Javadoc comment as it is written, delimiters included."""

    raw: str
    start: int
    end: int
    line: int


class Method(NamedTuple):
    """A function, method or constructor."""

    name: str  # dotted within the file: Basket.add
    kind: str  # function (in Java, a static method), method, constructor or property
    visibility: str  # the narrowest of its own and its enclosing classes'
    line: int  # where the name stands
    first_line: int  # the first decorator or annotation, else the signature
    last_line: int
    start: int
    end: int
    doc: Doc | None
    decorators: tuple[str, ...]  # without arguments; in Python, resolved through the imports
    overload: tuple[str, ...]  # Java's erased parameter types, "?" for a type variable
    exempt: str  # why its own file shows that it needs no comment, or ""

    @property
    def simple_name(self) -> str:
        """The name without the enclosing classes."""
        return self.name.rpartition(".")[2]

    @property
    def owner(self) -> str:
        """The dotted name of what encloses the method; empty at the top of a file."""
        return self.name.rpartition(".")[0]


class Class(NamedTuple):
    """A class, interface, enum, record or annotation type."""

    name: str
    visibility: str
    line: int
    start: int
    end: int
    doc: Doc | None
    bases: tuple[str, ...]  # without type arguments, resolved through the imports
    exempt: str
    decorators: tuple[str, ...] = ()  # Python's, resolved through the imports
    reads_own_doc: bool = False  # through `self` or `cls`, so that of its subclasses too
    reads_docs_of: tuple[str, ...] = ()  # how the names start of methods whose docstring it reads


class Outline(NamedTuple):
    """What a file defines, and what it does with the docstrings of other files."""

    path: str  # relative to the project's root, with forward slashes
    language: str
    module: str  # Python's dotted path from the root, or Java's package
    doc: Doc | None
    classes: tuple[Class, ...]
    methods: tuple[Method, ...]
    generated: bool
    docs_read: frozenset[str] = frozenset()  # imported names whose docstring it reads
    doc_readers: frozenset[str] = frozenset()  # its definitions that read a docstring
    imports: tuple[tuple[str, str], ...] = ()  # each name and what it stands for; `a.*` for all
    handed_over: tuple[tuple[str, str], ...] = ()  # callee and argument of its top-level calls
    exempt: str = ""  # why the file itself shows that it needs no module comment, or ""


class Edit(NamedTuple):
    """Text that takes the place of the bytes from `start` to `end`."""

    start: int
    end: int
    text: str


def narrowest(first: str, second: str) -> str:
    """Return the more restricted of two visibilities."""
    return max(first, second, key=VISIBILITIES.index)

"""What a method's code shows, in one form for both languages."""

from collections.abc import Iterator
from typing import NamedTuple


class Expr(NamedTuple):
    """An expression, reduced to the kinds that a comment can speak of.

    | kind | value | parts |
    | --- | --- | --- |
    | name | the name; `self` for `this` and `self` | |
    | attribute | the attribute | the object |
    | call | the called name, without its receiver | the receiver (or `ABSENT`), the arguments |
    | new | the class as written, without type arguments | the arguments |
    | keyword | the keyword of an argument | its value |
    | index | | the collection, the key |
    | compare | `==`, `!=`, `<`, `<=`, `>`, `>=`, `in`, `not in`, `instanceof` | left, right |
    | binary, unary | the operator | the operands |
    | not, and, or | | the operands |
    | choice | | the condition, the value if true, the value if false |
    | number, string, bool, null | the literal, spelled one way; a string's content | |
    | collection | list, tuple, set, dict, or array | the items |
    | comprehension | list, set, dict or generator | the element, the source, the filters |
    | lambda | | its body, if that is an expression |
    | other | the grammar's name for it | the expressions inside |
    """

    kind: str
    text: str  # the source on one line; cut short with "…" when very long
    value: str = ""
    parts: tuple["Expr", ...] = ()

    def walk(self) -> Iterator["Expr"]:
        """Yield this expression and all that it holds."""
        pending = [self]
        while pending:
            expr = pending.pop()
            yield expr
            pending += reversed(expr.parts)

    @property
    def field(self) -> str:
        """The attribute's name if this is `self.name` or `this.name`, else ""."""
        return self.value if self.kind == "attribute" and self.parts[0].value == "self" else ""


ABSENT = Expr("other", "", "absent")


class Parameter(NamedTuple):
    """A parameter other than the receiver."""

    name: str
    type: str = ""
    default: Expr | None = None
    kind: str = "plain"  # plain, keyword (only), variadic (*args, ...) or keywords (**kwargs)


class Guard(NamedTuple):
    """Something that encloses a statement, or that came before it."""

    kind: str  # if, passed (an earlier exit was not taken), loop, try, catch or case
    expr: Expr  # what holds; what is looped over; a collection of the exceptions handled


class Event(NamedTuple):
    """A return, yield, raise, assignment or call, and what leads to it."""

    expr: Expr  # the value, the exception or the call; `ABSENT` for a bare return
    guards: tuple[Guard, ...]
    target: Expr = ABSENT  # what an assignment changes
    operator: str = ""  # "=", "+=" and so on, or "del"

    @property
    def conditions(self) -> tuple[Guard, ...]:
        """The guards that enclose the event and decide whether it happens."""
        return tuple(guard for guard in self.guards if guard.kind not in ("passed", "try"))


class Raise(NamedTuple):
    """An exception that the method raises itself and does not catch."""

    type: str  # as written; "" where the code does not show it
    event: Event


class Statement(NamedTuple):
    """A statement, reduced to what decides the facts.

    | kind | expr | body |
    | --- | --- | --- |
    | branches | | its `if` or `case` arms; the last has an absent expr if it takes all the rest |
    | for, while | what is iterated, with the variable in target; the condition | the loop's body |
    | try | | a `block`, its `catch` arms (the exceptions in expr, the variable in target) |
    | block | what a `with` enters | the statements |
    | return, raise, assign, evaluate, assert | the value | |
    | break, continue | | (a break's operator is `label` if it has one) |
    """

    kind: str
    expr: Expr = ABSENT
    body: tuple["Statement", ...] = ()
    target: Expr = ABSENT
    operator: str = ""
    cleanup: int = 0  # how many of the statements after a `try` are its `else` and `finally`


class Facts(NamedTuple):
    """A method's signature, and what its own body does. Nested definitions are left out."""

    parameters: tuple[Parameter, ...] = ()
    type_parameters: tuple[str, ...] = ()
    return_type: str = ""
    declared_throws: tuple[str, ...] = ()
    returns: tuple[Event, ...] = ()
    yields: tuple[Event, ...] = ()
    raises: tuple[Raise, ...] = ()
    assignments: tuple[Event, ...] = ()
    calls: tuple[Event, ...] = ()
    tests: tuple[Expr, ...] = ()  # the conditions of its ifs, whiles and asserts
    loops: tuple[Expr, ...] = ()  # what it iterates over
    statements: int = 0
    falls_through: bool = True  # the end of the body can be reached
    placeholder: bool = False  # no body, or one that only stands in for a subclass's
    constants: tuple[tuple[str, Expr], ...] = ()  # the file's constants and fields that it names
    body: tuple[Statement, ...] = ()  # in order

    @property
    def returns_value(self) -> bool:
        """Whether some return statement gives more than None or null."""
        return any(e.expr is not ABSENT and e.expr.kind != "null" for e in self.returns)


class Declared(NamedTuple):
    """A field where it is declared, or where a Python constructor first sets it."""

    name: str
    start: int  # the offset of the name
    comment: str  # as written, with its delimiters
    is_formal: bool  # a doc comment or a trailing one, which cannot head a group of fields
    value: Expr | None  # what it holds from there on, if the declaration settles that
    is_shared: bool = False  # it belongs to the class, and not to an instance


def negated(expr: Expr) -> Expr:
    """Return the condition that holds when `expr` does not."""
    if expr.kind == "not":
        return expr.parts[0]
    return Expr("not", f"not ({expr.text})", parts=(expr,))

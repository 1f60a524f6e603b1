"""A method's tokens, and where the value of each variable comes from, as GraphCodeBERT reads them.

A use of a name comes from the assignments that can reach it. An assigned name comes from the
names and literals of its value. A name that the method never assigns comes from its first use.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from tree_sitter import Node

from docgen.source.grammars import parser_for
from docgen.source.trees import COMMENTS, descend, operands

_STRINGS = frozenset({"string", "string_literal", "character_literal"})
_NAMES = frozenset({"identifier", "this"})
_LITERALS = _STRINGS | {"integer", "float", "true", "false", "none"}
_MEMBERS = frozenset({"attribute", "field_access"})
_ELEMENTS = frozenset({"subscript", "array_access"})
_NOT_VALUES = frozenset({"type", "decorator", "modifiers"})
_parser = cache(parser_for)

_Reaching = dict[bytes, frozenset[int]]  # for each variable, the tokens that may have set it


class DataFlow(NamedTuple):
    """The graph of a method. Its nodes are the tokens that an edge touches."""

    tokens: list[str]  # without comments; a string is one token
    edges: list[tuple[int, int]]  # a token, and one that its value comes from


def tokens_of(language: str, code: str, limit: int) -> list[str]:
    """Return the first `limit` tokens of a method."""
    return [_text(leaf).decode() for leaf in _parse(language, code, limit)[1]]


def data_flow(language: str, code: str, limit: int = 512) -> DataFlow:
    """Trace the first `limit` tokens of a method. Broken code gives what can be read of it."""
    root, leaves = _parse(language, code, limit)
    tracer = _Tracer(leaves)
    with suppress(RecursionError):  # the edges up to so deep a nest are still right
        tracer.visit(root)
    return DataFlow([_text(leaf).decode() for leaf in leaves], sorted(tracer.edges))


def _parse(language: str, code: str, limit: int) -> tuple[Node, list[Node]]:
    # Java has no constructor outside a class.
    before, after = (b"class _ {", b"\n}") if language == "java" else (b"", b"")
    data = before + code.encode(errors="replace")
    root = _parser(language).parse(data + after).root_node
    leaves = []
    for node in descend(root, lambda node: node.type not in _STRINGS):
        is_token = node.type in _STRINGS or not (node.child_count or node.type in COMMENTS)
        if is_token and len(before) <= node.start_byte < node.end_byte <= len(data):
            leaves.append(node)
            if len(leaves) == limit:
                break
    return root, leaves


def _text(node: Node) -> bytes:
    return node.text or b""


def _joined(paths: Iterable[_Reaching]) -> _Reaching:
    joined: _Reaching = {}
    for path in paths:
        for name, places in path.items():
            joined[name] = joined[name] | places if name in joined else places
    return joined


class _Tracer:
    """Walks code in the order in which it runs. Each visit returns the tokens of the value."""

    def __init__(self, leaves: Sequence[Node]) -> None:
        self.edges: set[tuple[int, int]] = set()
        self._places = {leaf.start_byte: place for place, leaf in enumerate(leaves)}
        self._last = leaves[-1].start_byte if leaves else -1
        self._reaching: _Reaching = {}
        self._jumps: defaultdict[str, list[_Reaching]] = defaultdict(list)
        self._is_repeat = False

    def visit(self, *nodes: Node | None) -> list[int]:
        """Trace some nodes in turn."""
        values: list[int] = []
        pending = [node for node in reversed(nodes) if node]
        while pending:
            node = pending.pop()
            kind = node.type
            if node.start_byte > self._last or kind in _NOT_VALUES:
                continue
            if kind in _NAMES:
                values += self._use(node, node)
            elif kind in _LITERALS or kind.endswith("_literal"):
                values += self._place(node)
            elif kind in _RULES:
                values += _RULES[kind](self, node) or ()
            else:
                pending += reversed(node.named_children)
        return values

    def _fields(self, node: Node, *names: str) -> list[int]:
        return self.visit(*(child for name in names for child in node.children_by_field_name(name)))

    def _place(self, token: Node | None) -> list[int]:
        place = self._places.get(token.start_byte) if token else None
        return [] if place is None else [place]

    def _use(self, variable: Node, token: Node) -> list[int]:
        for place in (found := self._place(token)):
            origins = self._reaching.setdefault(_text(variable), frozenset(found))
            self.edges.update((place, origin) for origin in origins if origin != place)
        return found

    def _assign(self, target: Node | None, values: Sequence[int]) -> list[int]:
        if target is None or target.type in _NOT_VALUES:
            return []
        parts = operands(target)
        if target.type in _ELEMENTS:  # the container keeps its other elements
            places = self.visit(parts[0])[-1:]
            self.visit(*parts[1:])
            name = _text(parts[0])
            self._reaching[name] = self._reaching.get(name, frozenset()).union(places)
        elif target.type in _MEMBERS or target.type in _NAMES:
            self.visit(*parts[:-1])
            places = self._place(parts[-1] if parts else target)
            self._reaching[_text(target)] = frozenset(places)
        else:
            return [place for part in parts for place in self._assign(part, values)]
        self.edges.update((place, value) for place in places for value in values if value != place)
        return places

    def _member(self, node: Node) -> list[int]:
        *owner, name = operands(node)
        return self.visit(*owner) + self._use(node, name)

    def _call(self, node: Node) -> list[int]:
        name = self._place(node.child_by_field_name("name"))  # Java's methods are no variables
        return self._fields(node, "object") + name + self._fields(node, "arguments")

    def _assignment(self, node: Node) -> list[int]:
        field = node.child_by_field_name
        target, value = field("left") or field("name"), field("right") or field("value")
        if (operator := field("operator")) and operator.type != "=":
            self.visit(target)
        targets, values = operands(target), operands(value)
        is_parallel = bool(value and value.type == "expression_list") and not any(
            "splat" in part.type for part in targets + values
        )
        if is_parallel and target and "pattern" in target.type and len(targets) == len(values):
            pairs = zip(targets, [self.visit(part) for part in values], strict=True)
            return [place for pair in pairs for place in self._assign(*pair)]
        return self._assign(target, self.visit(value))

    def _update(self, node: Node) -> list[int]:
        self.visit(*operands(node))
        return [place for part in operands(node) for place in self._assign(part, ())]

    def _parameters(self, node: Node) -> None:
        for parameter in operands(node):
            if parameter.child_by_field_name("name"):
                self._assignment(parameter)
            else:
                self._assign(parameter, ())

    def _alias(self, node: Node) -> None:
        self._assign(node.child_by_field_name("alias"), self.visit(*operands(node)[:1]))

    def _instance_test(self, node: Node) -> list[int]:
        values = self._fields(node, "left")
        self._assign(node.child_by_field_name("name"), values)
        return values

    def _function(self, node: Node) -> None:
        outside = dict(self._reaching)
        for parameters in node.children_by_field_name("parameters"):
            if parameters.type in _NAMES:
                self._assign(parameters, ())
            else:
                self._parameters(parameters)
        self._fields(node, "body")
        self._reaching = outside

    def _comprehension(self, node: Node) -> list[int]:
        outside = dict(self._reaching)
        element, *clauses = operands(node)
        values = self.visit(*clauses, element)
        self._reaching = outside
        return values

    def _branch(self, start: _Reaching, *nodes: Node | None) -> _Reaching:
        self._reaching = dict(start)
        self.visit(*nodes)
        return self._reaching

    def _if(self, node: Node) -> None:
        ends = []
        for arm in (node, *node.children_by_field_name("alternative")):
            if arm is node or arm.type == "elif_clause":
                self._fields(arm, "condition")
                otherwise = self._reaching
                ends.append(self._branch(otherwise, arm.child_by_field_name("consequence")))
                self._reaching = otherwise
            else:
                self.visit(arm)
        self._reaching = _joined([*ends, self._reaching])

    def _switch(self, node: Node) -> list[int]:
        values = self._fields(node, "condition", "subject")
        start = self._reaching
        ends: list[_Reaching] = []
        falling: _Reaching = {}
        # Python's `break` belongs to the loop around a `match`.
        breaks = self._jumps.pop("break", []) if node.type == "switch_expression" else None
        cases = operands(node.child_by_field_name("body"))
        for case in cases:
            end = self._branch(_joined([start, falling]), case)
            if case.type == "switch_block_statement_group":
                falling = end
            else:
                ends.append(end)
        if not any(_text(case).startswith((b"default", b"case _:")) for case in cases):
            ends.append(start)
        if breaks is not None:
            ends += self._jumps["break"]
            self._jumps["break"] = breaks
        self._reaching = _joined([*ends, falling])
        return values

    def _try(self, node: Node) -> None:
        start = dict(self._reaching)
        self._fields(node, "resources", "body")
        clauses = defaultdict(list)
        for clause in operands(node):
            clauses[clause.type.replace("catch", "except")].append(clause)
        failed = _joined([start, self._reaching])
        ends = [self._branch(self._reaching, *clauses["else_clause"])]
        ends += [self._branch(failed, handler) for handler in clauses["except_clause"]]
        self._branch(_joined([failed, *ends]), *clauses["finally_clause"])
        self._reaching = self._branch(_joined(ends), *clauses["finally_clause"])

    def _loop(self, node: Node) -> None:
        """Go round twice, so that the end of the body reaches its start."""
        self._fields(node, "init")
        items = self._fields(node, "right", "value")
        variable = node.child_by_field_name("left") or node.child_by_field_name("name")
        outer, was_repeat = self._jumps, self._is_repeat
        self._jumps = defaultdict(list)
        ends = []
        # Within an outer loop's second round, one is enough. So a nest takes no exponential time.
        for self._is_repeat in (True,) if was_repeat else (False, True):
            if node.type != "do_statement":
                self._fields(node, "condition")
                ends.append(dict(self._reaching))
            self._assign(variable, items)
            self._fields(node, "body")
            self._reaching = _joined([self._reaching, *self._jumps["continue"]])
            self._fields(node, "update", "condition")
        breaks, self._jumps, self._is_repeat = self._jumps["break"], outer, was_repeat
        self._branch(_joined([*ends, self._reaching]), node.child_by_field_name("alternative"))
        self._reaching = _joined([self._reaching, *breaks])

    def _jump(self, node: Node) -> None:
        self.visit(*operands(node))
        self._jumps[node.type.removesuffix("_statement")].append(self._reaching)
        self._reaching = {}


_RULES: dict[str, Callable[[_Tracer, Node], list[int] | None]] = {
    kind: rule
    for kinds, rule in {
        "attribute field_access": _Tracer._member,
        "method_invocation": _Tracer._call,
        "keyword_argument": lambda tracer, node: tracer._fields(node, "value"),
        "assignment augmented_assignment named_expression for_in_clause": _Tracer._assignment,
        "assignment_expression variable_declarator catch_formal_parameter": _Tracer._assignment,
        "resource": _Tracer._assignment,
        "update_expression": _Tracer._update,
        "as_pattern": _Tracer._alias,
        "instanceof_expression": _Tracer._instance_test,
        "function_definition lambda lambda_expression": _Tracer._function,
        "method_declaration constructor_declaration": _Tracer._function,
        "list_comprehension set_comprehension": _Tracer._comprehension,
        "dictionary_comprehension generator_expression": _Tracer._comprehension,
        "if_statement": _Tracer._if,
        "switch_expression match_statement": _Tracer._switch,
        "try_statement try_with_resources_statement": _Tracer._try,
        "for_statement enhanced_for_statement while_statement do_statement": _Tracer._loop,
        "return_statement raise_statement throw_statement": _Tracer._jump,
        "break_statement continue_statement": _Tracer._jump,
    }.items()
    for kind in kinds.split()
}

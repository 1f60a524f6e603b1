"""Python's syntax tree as neutral expressions and statements."""

from collections.abc import Iterable, Iterator

from tree_sitter import Node

from docgen.source.facts import ABSENT, Expr, Parameter, Statement
from docgen.source.flow import LOOP_ENDED, NOTHING_RAISED
from docgen.source.lowering import Lowering, Shape, junction, number, unary
from docgen.source.text import Text
from docgen.source.trees import field, operands, text_of

_IDENTITY = {"is": "==", "is not": "!=", "<>": "!="}
_SPLATS = {"list_splat_pattern": "variadic", "dictionary_splat_pattern": "keywords"}
_ANY_EXCEPTION = Expr("name", "BaseException", "BaseException")


def annotation(node: Node | None, text: Text) -> str:
    """Return a type hint on one line, without comments or the quotes of a forward reference."""
    lines = text_of(node, text).splitlines()
    hint = " ".join(line.partition("  #")[0].strip() for line in lines)
    hint = hint.replace("[ ", "[").replace(", ]", "]").replace(" ]", "]")
    quoted = hint[:1] in ("'", '"') and hint.count(hint[0]) == 2 and hint[-1] == hint[0]
    return hint[1:-1] if quoted else hint


class Python(Lowering):
    """Has a method for each kind of node that needs more than the default."""

    receiver = "self"

    def parameters(self, node: Node) -> Iterator[Parameter]:
        """Yield a signature's parameters, the receiver included."""
        kind = "plain"
        for item in operands(node):
            if item.type.endswith("_separator"):
                kind = "keyword" if item.type == "keyword_separator" else kind
                continue
            name = operands(item)[0] if item.type.endswith("_parameter") else item
            hint, default = map(item.child_by_field_name, ("type", "value"))
            yield Parameter(
                self.source(name).lstrip("* "),
                annotation(hint, self.text),
                self.expr(default) if default else None,
                _SPLATS.get(name.type, kind),
            )
            kind = "keyword" if name.type in _SPLATS else kind

    def _expression_statement_(self, node: Node) -> Iterable[Statement]:
        for item in operands(node):
            targets, operator = [], "="
            value: Node | None = item
            while value and value.type in ("assignment", "augmented_assignment"):
                targets.append(self.expr(field(value, "left")))
                operator = text_of(value.child_by_field_name("operator"), self.text) or "="
                value = value.child_by_field_name("right")
            if value and targets:
                assigned = self.expr(value)
                yield from (Statement("assign", assigned, (), t, operator) for t in targets)
            elif value and value.type not in ("string", "concatenated_string", "ellipsis"):
                yield Statement("evaluate", self.expr(value))

    def _delete_statement_(self, node: Node) -> Iterable[Statement]:
        yield Statement("assign", ABSENT, (), self.expr(operands(node)[0]), "del")

    def _raise_statement_(self, node: Node) -> Iterable[Statement]:
        yield Statement("raise", self.expr(next(iter(operands(node)), None)))

    def _function_definition_(self, node: Node) -> Iterable[Statement]:
        defined = node.child_by_field_name("definition") or node
        name = self.expr(field(defined, "name"))
        kind = "lambda" if defined.type == "function_definition" else "other"
        yield Statement("assign", Expr(kind, name.text, defined.type), (), name, "=")

    _class_definition_ = _decorated_definition_ = _function_definition_

    def _if_statement_(self, node: Node) -> Iterable[Statement]:
        arms = []
        for arm in (node, *node.children_by_field_name("alternative")):
            body = arm.child_by_field_name("consequence") or field(arm, "body")
            condition = self.expr(arm.child_by_field_name("condition"))
            arms.append(Statement("if", condition, self.block(body)))
        yield Statement("branches", body=tuple(arms))

    def _match_statement_(self, node: Node) -> Iterable[Statement]:
        arms = []
        for case in operands(field(node, "body")):
            pattern = " ".join(self.source(part) for part in operands(case)[:-1])
            label = ABSENT if pattern == "_" else Expr("other", pattern, "pattern")
            arms.append(Statement("case", label, self.block(field(case, "consequence"))))
        yield Statement("branches", self.expr(field(node, "subject")), tuple(arms))

    def _for_statement_(self, node: Node) -> Iterable[Statement]:
        kind, header = ("for", "right") if node.type == "for_statement" else ("while", "condition")
        source, variable = self.fields(node, header, "left")
        yield Statement(kind, source, self.block(field(node, "body")), variable)
        if otherwise := node.child_by_field_name("alternative"):
            arm = Statement("if", LOOP_ENDED, self.block(field(otherwise, "body")))
            yield Statement("branches", body=(arm,))

    _while_statement_ = _for_statement_

    def _with_statement_(self, node: Node) -> Iterable[Statement]:
        entered = self.expr(operands(node)[0])
        body = Statement("block", ABSENT, self.block(field(node, "body")))
        if any(part.kind == "call" and part.value == "suppress" for part in entered.walk()):
            ignored = Statement("catch", Expr("collection", "", "tuple", (_ANY_EXCEPTION,)))
            yield Statement("try", entered, (body, ignored))
        else:
            yield body._replace(expr=entered)

    def _try_statement_(self, node: Node) -> Iterable[Statement]:
        body, *clauses = operands(node)
        handlers = [self._handler(c) for c in clauses if c.type.startswith("except")]
        tried = Statement("block", body=self.block(body))
        after: list[Statement] = []
        for clause in clauses[len(handlers) :]:
            rest = self.block(operands(clause)[-1])
            if clause.type == "else_clause":
                arm = Statement("if", NOTHING_RAISED, rest)
                rest = (Statement("branches", body=(arm,)),)
            after += rest
        cleans = bool(clauses) and clauses[-1].type == "finally_clause"
        yield Statement("try", body=(tried, *handlers), cleanup=len(after) * cleans)
        yield from after

    def _handler(self, clause: Node) -> Statement:
        *header, body = operands(clause)
        variable = ABSENT
        if header and header[0].type == "as_pattern":
            *header, alias = operands(header[0])
            variable = Expr("name", self.source(alias), self.source(alias))
        listed = self.exprs(header) or (_ANY_EXCEPTION,)
        names = listed[0].parts if listed[0].kind == "collection" else listed
        return Statement(
            "catch", Expr("collection", "", "tuple", names), self.block(body), variable
        )

    def _identifier(self, node: Node) -> Expr:
        name = self.source(node)
        return Expr("name", name, "self" if name == self.receiver else name)

    def _attribute(self, node: Node) -> Shape:
        return "attribute", self.source(field(node, "attribute")), self.fields(node, "object")

    def _call(self, node: Node) -> Shape:
        callee, listed = self.expr(field(node, "function")), field(node, "arguments")
        arguments = self.exprs(operands(listed) if listed.type == "argument_list" else [listed])
        if callee.kind == "attribute":
            return "call", callee.value, (*callee.parts, *arguments)
        if callee.value == "isinstance" and len(arguments) == 2:
            return "compare", "instanceof", arguments
        if callee.kind == "name":
            return "call", callee.value, (ABSENT, *arguments)
        return "call", "", (callee, *arguments)

    def _keyword_argument(self, node: Node) -> Shape:
        return "keyword", self.source(field(node, "name")), self.fields(node, "value")

    def _subscript(self, node: Node) -> Shape:
        return "index", "", self.fields(node, "value", "subscript")

    def _comparison_operator(self, node: Node) -> Shape:
        sides = self.exprs(operands(node))
        operators = [
            _IDENTITY.get(n.type, n.type) for n in node.children_by_field_name("operators")
        ]
        if len(operators) == 1:
            return "compare", operators[0], sides
        pairs = zip(sides, operators, sides[1:], strict=False)
        return junction(
            "and", (Expr("compare", f"{a.text} {o} {b.text}", o, (a, b)) for a, o, b in pairs)
        )

    def _boolean_operator(self, node: Node) -> Shape:
        return junction(field(node, "operator").type, self.fields(node, "left", "right"))

    def _binary_operator(self, node: Node) -> Shape:
        return "binary", field(node, "operator").type, self.fields(node, "left", "right")

    def _not_operator(self, node: Node) -> Shape:
        return unary("!", *self.fields(node, "argument"))

    def _unary_operator(self, node: Node) -> Shape:
        return unary(field(node, "operator").type, *self.fields(node, "argument"))

    def _conditional_expression(self, node: Node) -> Shape:
        chosen, condition, otherwise = self.exprs(operands(node))
        return "choice", "", (condition, chosen, otherwise)

    def _await(self, node: Node) -> Expr:
        return self.expr(operands(node)[0])

    def _yield(self, node: Node) -> Shape:
        delegates = any(child.type == "from" for child in node.children)
        return "other", "yield from" if delegates else "yield", self.exprs(operands(node))

    def _lambda(self, node: Node) -> Shape:
        return "lambda", "", self.fields(node, "body")

    def _none(self, node: Node) -> Shape:
        return "null", "", ()

    def _integer(self, node: Node) -> Shape:
        return "number", number(self.source(node)), ()

    _float = _integer

    def _string(self, node: Node) -> Shape:
        """Keep the content as written; the fields of an f-string are its parts."""
        pieces = node.named_children[1:-1]
        fields = [field(piece, "expression") for piece in pieces if piece.type == "interpolation"]
        return "string", "".join(map(self.source, pieces)), self.exprs(fields)

    def _concatenated_string(self, node: Node) -> Shape:
        pieces = self.exprs(operands(node))
        return "string", "".join(p.value for p in pieces), tuple(f for p in pieces for f in p.parts)

    def _list(self, node: Node) -> Shape:
        kind = {"list": "list", "set": "set", "dictionary": "dict"}.get(node.type, "tuple")
        return "collection", kind, self.exprs(operands(node))

    _set = _dictionary = _tuple = _expression_list = _pattern_list = _tuple_pattern = _list

    def _list_comprehension(self, node: Node) -> Shape:
        element, *clauses = operands(node)
        parts = self.exprs([element, *(operands(clause)[-1] for clause in clauses)])
        if sum(clause.type == "for_in_clause" for clause in clauses) > 1:
            return "other", node.type, parts
        return "comprehension", node.type.partition("_")[0].removesuffix("ionary"), parts

    _set_comprehension = _dictionary_comprehension = _generator_expression = _list_comprehension

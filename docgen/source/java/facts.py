"""The facts of a Java method or constructor."""

from collections.abc import Iterable

from tree_sitter import Node

from docgen.source.facts import ABSENT, Expr, Facts, Statement
from docgen.source.flow import facts_of
from docgen.source.java import signature
from docgen.source.java.outline import TYPES
from docgen.source.lowering import Lowering, Shape, junction, number, unary
from docgen.source.text import Text
from docgen.source.trees import descend, field, operands, text_of
from docgen.source.variables import Variables

_THIS = Expr("name", "this", "self")
_FOREVER = Expr("bool", "true", "true")
_JUNCTIONS = {"&&": "and", "||": "or"}
_COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")


def facts(node: Node, text: Text) -> Facts:
    """Work out the facts of a method's or constructor's declaration."""
    parameters = signature.parameters(node, text)
    written = [node.child_by_field_name(name) for name in ("type", "dimensions")]
    clause = next((child for child in node.children if child.type == "throws"), None)
    declared = Facts(
        parameters=parameters,
        type_parameters=signature.type_parameters(node, text),
        return_type="".join(signature.type_text(part, text) for part in written),
        declared_throws=tuple(signature.type_text(name, text) for name in operands(clause)),
    )
    lowering = _Java(text, {parameter.name for parameter in parameters})
    return facts_of(declared, lowering.block(node.child_by_field_name("body")))


def variables(root: Node, text: Text) -> Variables:
    """Find the fields, enum constants and record components of a file's types."""
    declared: list[tuple[str, Node | None]] = []
    pending = [(root, "")]
    while pending:
        node, scope = pending.pop()
        for child in node.named_children:
            if child.type in TYPES:
                inner = f"{scope}{text_of(field(child, 'name'), text)}."
                declared += [(inner + p.name, None) for p in signature.parameters(child, text)]
                pending.append((field(child, "body"), inner))
            elif child.type == "enum_body_declarations":
                pending.append((child, scope))
            elif child.type in ("field_declaration", "constant_declaration", "enum_constant"):
                declared += [
                    (scope + text_of(field(item, "name"), text), item.child_by_field_name("value"))
                    for item in child.children_by_field_name("declarator") or [child]
                ]
    return Variables(declared, _Java(text, set()).expr)


def value_of(node: Node, text: Text) -> Expr:
    """Lower an expression by itself, such as a field's first value."""
    return _Java(text, set()).expr(node)


def class_facts(node: Node, text: Text) -> Facts | None:
    """Return the type parameters of a type, and the components of a record."""
    parameters, generic = signature.parameters(node, text), signature.type_parameters(node, text)
    return Facts(parameters, generic, placeholder=True) if parameters or generic else None


class _Java(Lowering):
    def __init__(self, text: Text, parameters: set[str]) -> None:
        super().__init__(text)
        self.locals = parameters

    def declare(self, node: Node | None) -> Expr:
        """Make the names in a node local, so that they are not taken for fields."""
        names = [self.source(n) for n in descend(node) if n.type == "identifier"] if node else []
        self.locals.update(names)
        return Expr("name", names[0], names[0]) if names else ABSENT

    def effects(self, node: Node) -> Iterable[Statement]:
        """Lower an expression that stands as a statement."""
        if node.type == "assignment_expression":
            target, value = self.fields(node, "left", "right")
            yield from self.exits_in(field(node, "right"))
            yield Statement("assign", value, (), target, field(node, "operator").type)
        elif node.type == "update_expression":
            operator = "+=" if "++" in self.source(node) else "-="
            yield Statement(
                "assign", Expr("number", "1", "1"), (), self.expr(operands(node)[0]), operator
            )
        elif node.type in ("switch_expression", "local_variable_declaration"):
            yield from self.block(node)
        else:
            yield Statement("evaluate", self.expr(node))

    def exits_in(self, value: Node | None) -> Iterable[Statement]:
        """Lower the arms of a switch that is used as a value, since they may throw."""
        return self.block(value) if value and value.type == "switch_expression" else ()

    def _constructor_body_(self, node: Node) -> Iterable[Statement]:
        return self._block_(node)

    _labeled_statement_ = _synchronized_statement_ = _finally_clause_ = _constructor_body_

    def _expression_statement_(self, node: Node) -> Iterable[Statement]:
        return self.effects(operands(node)[0])

    def _explicit_constructor_invocation_(self, node: Node) -> Iterable[Statement]:
        arguments = self.exprs(operands(field(node, "arguments")))
        call = Expr(
            "call", self.source(node), field(node, "constructor").type, (ABSENT, *arguments)
        )
        yield Statement("evaluate", call)

    def _local_variable_declaration_(self, node: Node) -> Iterable[Statement]:
        for declarator in node.children_by_field_name("declarator") or [node]:
            name = self.declare(declarator.child_by_field_name("name"))
            if value := declarator.child_by_field_name("value"):
                yield from self.exits_in(value)
                yield Statement("assign", self.expr(value), (), name, "=")

    _resource_ = _local_variable_declaration_

    def _return_statement_(self, node: Node) -> Iterable[Statement]:
        yield from self.exits_in(next(iter(operands(node)), None))
        yield from super()._return_statement_(node)

    def _throw_statement_(self, node: Node) -> Iterable[Statement]:
        yield Statement("raise", self.expr(operands(node)[0]))

    def _if_statement_(self, node: Node) -> Iterable[Statement]:
        arms = []
        arm: Node | None = node
        while arm and arm.type == "if_statement":
            condition = self.expr(field(arm, "condition"))
            arms.append(Statement("if", condition, self.block(field(arm, "consequence"))))
            arm = arm.child_by_field_name("alternative")
        if arm:
            arms.append(Statement("if", ABSENT, self.block(arm)))
        yield Statement("branches", body=tuple(arms))

    def _switch_expression_(self, node: Node) -> Iterable[Statement]:
        arms = []
        for group in operands(field(node, "body")):
            parts = operands(group)
            labels = " ".join(self.source(part) for part in parts if part.type == "switch_label")
            label = ABSENT if "default" in labels.split() else Expr("other", labels, "pattern")
            arms.append(Statement("case", label, self.block(*parts)))
        yield Statement("branches", self.expr(field(node, "condition")), tuple(arms))

    def _while_statement_(self, node: Node) -> Iterable[Statement]:
        for start in node.children_by_field_name("init"):
            yield from self.effects(start)
        condition = self.expr(node.child_by_field_name("condition"))
        steps = [
            s for update in node.children_by_field_name("update") for s in self.effects(update)
        ]
        body = (*self.block(field(node, "body")), *steps)
        yield Statement("while", _FOREVER if condition is ABSENT else condition, body)

    _do_statement_ = _for_statement_ = _while_statement_

    def _enhanced_for_statement_(self, node: Node) -> Iterable[Statement]:
        variable = self.declare(field(node, "name"))
        source = self.expr(field(node, "value"))
        yield Statement("for", source, self.block(field(node, "body")), variable)

    def _try_statement_(self, node: Node) -> Iterable[Statement]:
        body = self.block(*operands(node.child_by_field_name("resources")), field(node, "body"))
        handlers = [self._handler(c) for c in operands(node) if c.type == "catch_clause"]
        after = self.block(*(c for c in operands(node) if c.type == "finally_clause"))
        yield Statement("try", body=(Statement("block", body=body), *handlers), cleanup=len(after))
        yield from after

    _try_with_resources_statement_ = _try_statement_

    def _handler(self, clause: Node) -> Statement:
        *_, listed, variable = operands(operands(clause)[0])
        types = [signature.type_text(name, self.text) for name in operands(listed)]
        names = tuple(Expr("name", name, name.rpartition(".")[2]) for name in types)
        caught = self.declare(variable)
        return Statement(
            "catch",
            Expr("collection", "", "tuple", names),
            self.block(field(clause, "body")),
            caught,
        )

    def _identifier(self, node: Node) -> Expr:
        name = self.source(node)
        if name in self.locals or name[0].isupper():
            return Expr("name", name, name)
        return Expr("attribute", name, name, (_THIS,))

    def _this(self, node: Node) -> Expr:
        return _THIS

    def _field_access(self, node: Node) -> Shape:
        return "attribute", self.source(field(node, "field")), self.fields(node, "object")

    def _method_invocation(self, node: Node) -> Shape:
        arguments = self.exprs(operands(field(node, "arguments")))
        return "call", self.source(field(node, "name")), (*self.fields(node, "object"), *arguments)

    def _object_creation_expression(self, node: Node) -> Shape:
        created = signature.raw_type(signature.type_text(field(node, "type"), self.text))
        return "new", created, self.exprs(operands(field(node, "arguments")))

    def _array_access(self, node: Node) -> Shape:
        return "index", "", self.fields(node, "array", "index")

    def _binary_expression(self, node: Node) -> Shape:
        operator, sides = field(node, "operator").type, self.fields(node, "left", "right")
        if operator in _JUNCTIONS:
            return junction(_JUNCTIONS[operator], sides)
        return "compare" if operator in _COMPARISONS else "binary", operator, sides

    def _instanceof_expression(self, node: Node) -> Shape:
        self.declare(node.child_by_field_name("name") or node.child_by_field_name("pattern"))
        tested = signature.raw_type(self.source(operands(node)[1])).partition("(")[0]
        return "compare", "instanceof", (*self.fields(node, "left"), Expr("name", tested, tested))

    def _unary_expression(self, node: Node) -> Shape:
        return unary(field(node, "operator").type, *self.fields(node, "operand"))

    def _ternary_expression(self, node: Node) -> Shape:
        return "choice", "", self.fields(node, "condition", "consequence", "alternative")

    def _cast_expression(self, node: Node) -> Expr:
        return self.expr(field(node, "value"))

    def _lambda_expression(self, node: Node) -> Shape:
        self.declare(field(node, "parameters"))
        return (
            "lambda",
            "",
            () if field(node, "body").type == "block" else self.fields(node, "body"),
        )

    def _switch_expression(self, node: Node) -> Shape:
        return "other", node.type, ()

    def _array_initializer(self, node: Node) -> Shape:
        return "collection", "array", self.exprs(operands(node))

    def _null_literal(self, node: Node) -> Shape:
        return "null", "", ()

    def _string_literal(self, node: Node) -> Shape:
        return "string", self.source(node)[1:-1], ()

    _character_literal = _string_literal

    def _decimal_integer_literal(self, node: Node) -> Shape:
        written = self.source(node)
        return "number", number(f"0o{written}" if node.type.startswith("octal") else written), ()

    _hex_integer_literal = _octal_integer_literal = _decimal_integer_literal
    _binary_integer_literal = _decimal_floating_point_literal = _decimal_integer_literal

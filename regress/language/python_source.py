"""Simple Python expressions in R's spelling, for Call lines: ``d["x"]`` is ``d$x``."""

import ast
from typing import TypeGuard

from regress.language.syntax import (
    UNARY_PRECEDENCE,
    Argument,
    Call,
    Constant,
    Member,
    Node,
    Symbol,
    Unary,
    enclose,
    join,
)
from regress.language.tokens import number_constant, string_constant

_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.Pow: "^",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.Gt: ">",
    ast.LtE: "<=",
    ast.GtE: ">=",
}
_PREFIXES: dict[type[ast.AST], str] = {ast.USub: "-", ast.Invert: "!"}


def translate(source: ast.expr) -> Node | None:
    """The R expression that means the same as `source`, if there plainly is one."""
    match source:
        case ast.Name(name):
            return Symbol(name)
        case ast.Constant(bool(value)):
            return Constant(value, str(value).upper())
        case ast.Constant(int(value) | float(value)):
            return number_constant(value)
        case ast.Constant(str(value)):
            return string_constant(value)
        case ast.Subscript(target, ast.Constant(str(name))) if frame := translate(target):
            return Member(frame, name)
        case ast.UnaryOp(op, operand) if type(op) in _PREFIXES and (inner := translate(operand)):
            prefix = _PREFIXES[type(op)]
            return Unary(prefix, enclose(inner, UNARY_PRECEDENCE[prefix], False))
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            operands = [translate(left), translate(right)]
            if type(op) in _OPERATORS and _all_translated(operands):
                return join(operands, _OPERATORS[type(op)])
        case ast.List(items):
            return _call("c", [(None, item) for item in items])
        case ast.Dict(keys, items) if all(isinstance(key, ast.Constant) for key in keys):
            names = [str(key.value) for key in keys if isinstance(key, ast.Constant)]
            return _call("list", list(zip(names, items, strict=True)))
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("np"), name), items, keywords):
            named = [(keyword.arg, keyword.value) for keyword in keywords]
            return _call(name, [*((None, item) for item in items), *named])
    return None


def _all_translated(nodes: list[Node | None]) -> TypeGuard[list[Node]]:
    return None not in nodes


def _call(function: str, arguments: list[tuple[str | None, ast.expr]]) -> Node | None:
    translated = tuple(Argument(translate(value), name) for name, value in arguments)
    return Call(function, translated) if all(each.value for each in translated) else None

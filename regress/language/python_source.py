"""Simple Python expressions in R's spelling, for Call lines: ``d["x"]`` is ``d$x``."""

import ast
import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from types import MappingProxyType

from regress.errors import FormulaError
from regress.language.constructs import Function, Qualified
from regress.language.parser import parse
from regress.language.syntax import (
    UNARY_PRECEDENCE,
    Argument,
    Call,
    Constant,
    Index,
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
    ast.MatMult: "%*%",
    ast.Mod: "%%",
    ast.FloorDiv: "%/%",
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
_TAKE_R_TEXT = ("subset", "transform")
_NUMPY_CONSTANTS = {
    "nan": Constant(math.nan, "NA"),
    "inf": Constant(math.inf, "Inf"),
    "pi": Symbol("pi"),
}


class _NotRError(Exception):
    """The expression has no plain counterpart in R."""


def translate(source: ast.expr, names: Mapping[str, str] = MappingProxyType({})) -> Node | None:
    """The R expression that means the same as `source`, if there plainly is one.

    `names` has R's spelling of the Python names that differ from it.
    """
    try:
        return _Reader(names).expression(source)
    except _NotRError:
        return None


def spelt(name: str) -> Node:
    """R's spelling of a variable, which may be the call or the pipe that it stands for."""
    if "(" in name or "[" in name or "%>%" in name:
        with suppress(FormulaError):
            return parse(name)
    return Symbol(name)


class _Reader:
    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = names

    def expression(self, source: ast.expr) -> Node:
        match source:
            case ast.Name(name):
                return spelt(self.names.get(name, name))
            case ast.Constant(None):
                return Constant(None, "NULL")
            case ast.Constant(bool(value)):
                return Constant(value, str(value).upper())
            case ast.Constant(int(value) | float(value)):
                return number_constant(value)
            case ast.Constant(str(value)) if f'"{value}"' in self.names:
                return spelt(self.names[f'"{value}"'])  # R wrote it bare, as in link = logit.
            case ast.Constant(str(value)):
                return string_constant(value)
            case ast.Attribute(ast.Name("np"), name) if name in _NUMPY_CONSTANTS:
                return _NUMPY_CONSTANTS[name]
            case ast.Subscript(ast.Call(ast.Name("R"), [target], []), index):
                indices = index.elts if isinstance(index, ast.Tuple) else [index]
                return Index(self.expression(target), tuple(map(self.index, indices)), False)
            case ast.Subscript(target, ast.Constant(str(name))):
                return Member(self.expression(target), name)
            case ast.UnaryOp(op, operand) if type(op) in _PREFIXES:
                prefix = _PREFIXES[type(op)]
                inner = self.expression(operand)
                return Unary(prefix, enclose(inner, UNARY_PRECEDENCE[prefix], False))
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
                if type(op) in _OPERATORS:
                    return self.binary(left, _OPERATORS[type(op)], right)
            case ast.List(items):
                return self.call("c", [(None, item) for item in items])
            case ast.Dict(keys, items) if all(isinstance(key, ast.Constant) for key in keys):
                labels = [str(key.value) for key in keys if isinstance(key, ast.Constant)]
                return self.call("list", zip(labels, items, strict=True))
            case ast.Lambda(ast.arguments([], names, None, [], _, None, []), body):
                parameters = (Argument(None, self.names.get(n.arg, n.arg)) for n in names)
                return Function(tuple(parameters), self.expression(body))
            case ast.Call():
                return self.python_call(source)
        raise _NotRError

    def binary(self, left: ast.expr, operator: str, right: ast.expr) -> Node:
        return join([self.expression(left), self.expression(right)], operator)

    def index(self, source: ast.expr) -> Argument:
        match source:
            case ast.Slice(None, None, None):
                return Argument(None)
            case ast.Slice(ast.expr() as first, ast.expr() as last, None):
                return Argument(self.binary(first, ":", last))
        return Argument(self.expression(source))

    def python_call(self, source: ast.Call) -> Node:
        match source.func, source.args, source.keywords:
            case ast.Name("data"), [ast.Constant(str(name))], [
                ast.keyword("package", ast.Constant(str(package)))
            ]:
                return Qualified(package, name)
            case ast.Name("R"), [inner], []:
                return self.expression(inner)
            case ast.Attribute(ast.Call(ast.Name("R"), [target]), method), [other], []:
                if method == "isin":
                    return self.binary(target, "%in%", other)
                if method == "item":
                    return Index(self.expression(target), (self.index(other),), True)
                if method == "part":
                    return self.expression(ast.Subscript(target, other))
            case ast.Attribute(inner, "to_numpy"), [], []:
                return self.expression(inner)
            case ast.Attribute(ast.Name("np"), "arange"), [first, ast.Constant(int(stop))], []:
                return self.binary(first, ":", ast.Constant(stop - 1))
            case ast.Name(name) | ast.Attribute(ast.Name("np"), name), items, keywords:
                if all(each.arg for each in keywords):
                    named = [(self.names.get(str(k.arg), k.arg), k.value) for k in keywords]
                    return self.call(
                        self.names.get(name, name), [*((None, i) for i in items), *named]
                    )
        raise _NotRError

    def call(self, function: str, arguments: Iterable[tuple[str | None, ast.expr]]) -> Node:
        made = []
        for name, value in arguments:
            is_r = function in _TAKE_R_TEXT or name in ("subset", "weights", "offset")
            made.append(Argument(self.argument(value, is_r), name))
        return Call(function, tuple(made))

    def argument(self, source: ast.expr, is_r: bool) -> Node:
        """An argument, where R would write a formula or other R text without its quotes."""
        if (
            isinstance(source, ast.Constant)
            and isinstance(source.value, str)
            and (is_r or "~" in source.value)
        ):
            with suppress(FormulaError):
                return parse(source.value)
        return self.expression(source)

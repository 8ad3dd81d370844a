"""Pieces of Python syntax. Text from the script enters them only as constants and comments.

A name holds a mark until `names` settles it: ``$x`` is the script's variable x, and
``@module:name`` is something that the port imports.
"""

import ast
import keyword
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import regress
from regress.errors import RegressError
from regress.porting.kinds import NULL, UNKNOWN, Kind

TRAILING = "\0"


class UnportableError(RegressError):
    """Why a statement stays as a comment."""


class Mark(str):
    """The mark of a variable, which no text from the script can pass for."""

    __slots__ = ()


@dataclass(frozen=True)
class Code:
    """A Python expression, what it holds, and whether R would print it at top level."""

    tree: ast.expr
    kind: Kind = UNKNOWN
    is_visible: bool = True
    hides_null: bool = False


NOTHING = Code(ast.Constant(None), NULL, is_visible=False)


def variable(name: str) -> ast.Name:
    """The script's variable of this R name."""
    return ast.Name(Mark("$" + name))


def imported(name: str, module: str = "regress") -> ast.Name:
    """A name that the port takes from a module, or from ``builtins``."""
    if module == "regress" and not hasattr(regress, name):
        raise UnportableError(f"regress has no {name}()")
    return ast.Name(f"@{module}:{name}")


def module(path: str, alias: str = "") -> ast.Name:
    """A module that the port imports whole."""
    return ast.Name(f"@:{path} {alias or path}")


def numpy(name: str) -> ast.expr:
    """``np.name``."""
    return ast.Attribute(module("numpy", "np"), name)


def constant(value: Any) -> ast.expr:
    """A literal; a list or dict of them too. An expression stays as it is."""
    if isinstance(value, ast.expr):
        return value
    if isinstance(value, list):
        return ast.List(list(map(constant, value)))
    if isinstance(value, dict):
        return ast.Dict(list(map(constant, value)), list(map(constant, value.values())))
    if isinstance(value, int | float) and value < 0:
        return ast.UnaryOp(ast.USub(), constant(-value))
    if isinstance(value, float) and not math.isfinite(value):
        return numpy("inf" if value > 0 else "nan")
    return ast.Constant(value)


def literal(tree: ast.expr) -> Any:
    """The value of a literal number, string or flag, else None."""
    match tree:
        case ast.Constant(value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value) | float(value))):
            return -value
    return None


def is_keyword(name: str) -> bool:
    """Whether `name` can be written as a keyword argument."""
    return (
        name.isascii() and name.isidentifier() and not keyword.iskeyword(name) and name[:2] != "__"
    )


def named_argument(name: str, value: Any) -> ast.keyword:
    """``name=value``, through ``**`` where the name cannot be written."""
    if is_keyword(name) or isinstance(name, Mark):
        return ast.keyword(name, constant(value))
    return ast.keyword(None, constant({name: value}))


def named_arguments(pairs: Iterable[tuple[str, Any]]) -> list[ast.keyword]:
    """Keyword arguments, with one ``**`` for each run of names that cannot be written."""
    made: list[ast.keyword] = []
    for each in (named_argument(name, value) for name, value in pairs):
        match made[-1:], each:
            case [ast.keyword(None, ast.Dict() as before)], ast.keyword(None, ast.Dict() as own):
                before.keys += own.keys
                before.values += own.values
            case _:
                made.append(each)
    return made


def call(function: ast.expr | str, /, *arguments: Any, **named: Any) -> ast.Call:
    """A call; a string names a function of regress."""
    target = imported(function) if isinstance(function, str) else function
    return ast.Call(target, list(map(constant, arguments)), named_arguments(named.items()))


def builtin(name: str, /, *arguments: Any, **named: Any) -> ast.Call:
    """A call of one of Python's own functions."""
    return call(imported(name, "builtins"), *arguments, **named)


def method(owner: ast.expr, name: str, /, *arguments: Any, **named: Any) -> ast.Call:
    """``owner.name(...)``."""
    return call(ast.Attribute(owner, name), *arguments, **named)


def subscript(owner: ast.expr, *indices: Any) -> ast.Subscript:
    """``owner[i]`` or ``owner[i, j]``."""
    trees = list(map(constant, indices))
    return ast.Subscript(owner, trees[0] if len(trees) == 1 else ast.Tuple(trees))


def iloc(owner: ast.expr, *indices: Any) -> ast.Subscript:
    """``owner.iloc[...]``."""
    return subscript(ast.Attribute(owner, "iloc"), *indices)


def ruled(value: ast.expr, **options: Any) -> ast.Call:
    """``R(value)``."""
    return call(imported("R", "regress.rules"), value, **options)


def shifted(tree: ast.expr, step: int) -> ast.expr:
    """A whole number plus `step`, folded into a literal that it ends with."""
    if type(number := literal(tree)) is int:
        return constant(number + step)
    match tree:
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, ast.Constant(int(last))):
            tree, step = left, step + (last if isinstance(sign, ast.Add) else -last)
    return (
        ast.BinOp(tree, ast.Add() if step > 0 else ast.Sub(), constant(abs(step))) if step else tree
    )


def parameters(names: Iterable[str] = ()) -> ast.arguments:
    """Parameters with no defaults, by their R names."""
    return ast.arguments([], [ast.arg(variable(name).id) for name in names], None, [], [], None, [])


def assign(target: ast.expr, value: ast.expr) -> ast.stmt:
    """``target = value``."""
    return ast.Assign([target], value, lineno=0)


def comment(text: str, is_trailing: bool = False) -> ast.stmt:
    """One line that begins with ``#``, or an empty one. Python's syntax tree has no node for it."""
    line = re.sub(r"[\0-\x08\n-\x1f\x7f\x85\u2028\u2029\ud800-\udfff]", " ", text).rstrip()
    return ast.Expr(ast.Name(TRAILING * is_trailing + (line and "#" + line.removeprefix("#"))))


def is_comment(statement: ast.stmt) -> bool:
    """Whether `comment` made this."""
    match statement:
        case ast.Expr(ast.Name(text)):
            return text[:1] in ("", "#", TRAILING)
    return False


def suite(statements: list[ast.stmt]) -> list[ast.stmt]:
    """The body of a compound statement, which must do something."""
    return [*statements, ast.Pass()] if all(map(is_comment, statements)) else statements

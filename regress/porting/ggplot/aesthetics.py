"""``aes()``: each expression as plotnine's text, or else as a column that is computed first."""

import ast
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from regress.language.syntax import (
    Argument,
    Call,
    Chain,
    Constant,
    Group,
    Index,
    Member,
    Node,
    Symbol,
    Unary,
    walk,
)
from regress.porting import calls, library, python
from regress.porting.evaluation import held
from regress.porting.ggplot.canvas import Canvas, plotnine_call
from regress.porting.ggplot.looks import spelt
from regress.porting.kinds import Element, Kind, Shape
from regress.porting.python import Code, UnportableError
from regress.porting.registry import formals
from regress.porting.tidyverse.masking import column_name, of_rows, runtime

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_OPERATORS = {"+": ast.Add, "-": ast.Sub, "*": ast.Mult, "/": ast.Div}
# plotnine runs a name that is not a column as Python, so only a harmless one goes as it is.
_HARMLESS = re.compile(r"[\w.][\w. ]*")
_OLD_STAT = re.compile(r"\.\.(\w+)\.\.")


def is_aes(node: Node | None) -> bool:
    """Whether this is a call of ``aes``."""
    return isinstance(node, Call) and node.function in ("aes", "aes_string")


def mapping_of(node: Node | None) -> dict[str, Node]:
    """R's expression for each aesthetic, under plotnine's name for it."""
    if node is None:
        return {}
    if not isinstance(node, Call) or not is_aes(node):
        raise UnportableError("a mapping is ported only where aes() is written in place")
    found, dots = formals(node, "x", "y", "...")
    if any(each.name is None and each.value for each in dots):
        raise UnportableError("aes() needs a name for each aesthetic after x and y")
    named = {**found, **{spelt(str(each.name)): each.value for each in dots if each.value}}
    if node.function == "aes_string":
        return {
            name: Index(Symbol(".data"), (Argument(each),), True) for name, each in named.items()
        }
    return named


def translated(
    t: "Translator", mapping: Mapping[str, Node], data: Kind, canvas: Canvas
) -> tuple[ast.expr, dict[str, Node]]:
    """The call of ``aes``, and the columns that it needs to be computed."""
    named, computed = {}, {}
    for name, node in mapping.items():
        tree = _direct(t, node, data)
        if tree is None:
            computed[t.text_of(node)] = node
        named[canvas.named(name)] = tree or python.constant(t.text_of(node))
    return plotnine_call("aes", **named), computed


def _direct(t: "Translator", node: Node, data: Kind) -> ast.expr | None:
    match node:
        case Constant(str(text)):
            return python.constant(repr(text))
        case Constant() | Unary("-", Constant()):
            return t.value(node).tree
        case Index(Symbol(".data"), (Argument(Constant(str(text)), None),), True):
            return python.constant(text) if _HARMLESS.fullmatch(text) else None
        case Index(Symbol(".data"), (Argument(Node() as name, None),), True):
            return t.value(name).tree
        case Member(Symbol(".data"), name) if _HARMLESS.fullmatch(name):
            return python.constant(name)
        case Call("after_stat" | "stat", (Argument(Node() as inner, None),)):
            return _after_stat(t, inner)
    if any(isinstance(each, Symbol) and _OLD_STAT.fullmatch(each.name) for each in walk(node)):
        return _after_stat(t, node)
    plain = plain_text(t, node, data)
    return None if plain is None else python.constant(plain)


def _after_stat(t: "Translator", node: Node) -> ast.expr:
    tree = _simple(t, node, None)
    if tree is None:
        raise UnportableError("only arithmetic is ported inside after_stat()")
    return plotnine_call("after_stat", _text(t, tree))


def plain_text(t: "Translator", node: Node, data: Kind) -> str | None:
    """A column's name, or an expression that plotnine works out as R does."""
    if name := column_name(t, node, data):
        return name if _HARMLESS.fullmatch(name) else None
    tree = _simple(t, node, data)
    return None if tree is None else _text(t, tree)


def _text(t: "Translator", tree: ast.expr) -> str:
    if any(isinstance(each, ast.Attribute) for each in ast.walk(tree)):
        t.imports.add(python.module("numpy", "np").id)
    # With regress's factor() at hand, plotnine labels a level "4" and not "4.0".
    if any(isinstance(each, ast.Name) and each.id == "factor" for each in ast.walk(tree)):
        t.imports.add(python.imported("factor").id)
    return ast.unparse(tree)


def _simple(t: "Translator", node: Node, data: Kind | None) -> ast.expr | None:
    """Arithmetic on columns, or on what a stat has computed if there is no `data`."""
    match node:
        case Group(inner):
            return _simple(t, inner, data)
        case Symbol(name):
            column = _OLD_STAT.sub(r"\1", name) if data is None else column_name(t, node, data)
            is_usable = column and python.is_keyword(column) and column not in ("np", "factor")
            return ast.Name(str(column)) if is_usable else None
        case Constant(int() | float()) if isinstance(tree := t.value(node).tree, ast.Constant):
            return tree
        case Unary("-", inner) if operand := _simple(t, inner, data):
            return ast.UnaryOp(ast.USub(), operand)
        case Chain((base, Constant(int() | float()) as power), ("^",)):
            left, right = _simple(t, base, data), _simple(t, power, data)
            return left and right and ast.BinOp(left, ast.Pow(), right)
        case Chain((first, *others), symbols) if set(symbols) <= set(_OPERATORS):
            total = _simple(t, first, data)
            for symbol, other in zip(symbols, others, strict=True):
                right = _simple(t, other, data)
                total = total and right and ast.BinOp(total, _OPERATORS[symbol](), right)
            return total
        case Call(name, (Argument(Node() as inner, None),)) if not calls.is_own_function(t, name):
            operand = _simple(t, inner, data)
            if operand and name in ("factor", "as.factor"):
                return ast.Call(ast.Name("factor"), [operand], [])
            if operand and (name in library.MATHS or (data is None and name in ("sum", "max"))):
                function = ast.Attribute(ast.Name("np"), library.MATHS.get(name, name))
                return ast.Call(function, [operand], [])
    return None


def with_columns(
    t: "Translator", data: Code | None, computed: Mapping[str, Node], at: Call
) -> Code:
    """The data with the `computed` columns, or those alone. ggplot2 pays no heed to groups."""
    columns = tuple(Argument(node, name) for name, node in computed.items())
    if data is None:
        return t.value(Call("tibble", columns, "tibble", span=at.span))
    if not columns:
        return data
    if data.kind.shape is Shape.FUNCTION:
        raise UnportableError("where data is a function, aes() is ported only with columns")
    if data.kind.groups != () and (data.kind.groups or t.keeps_groups):
        data = Code(python.call(runtime("ungroup"), data.tree), data.kind)
    first = Argument(held(t, Code(data.tree, data.kind.but(groups=())), at))
    return t.value(Call("mutate", (first, *columns), "dplyr", span=at.span))


def is_discrete(t: "Translator", node: Node | None, data: Kind) -> bool | None:
    """Whether an aesthetic is text, logical or a factor; None if that cannot be told."""
    if isinstance(node, Call) and re.fullmatch(r"(as.)?factor|reorder|cut.*|fct_.*", node.function):
        return True
    if node is None or any(
        getattr(e, "function", "") in ("after_stat", "stat") for e in walk(node)
    ):
        return None
    try:
        with t.nested():
            kind = of_rows(t, node, data).kind
    except UnportableError:
        return None
    return (
        None if kind.element is Element.UNKNOWN or kind.shape is Shape.NULL else not kind.is_number
    )

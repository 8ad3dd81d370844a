"""tidyselect's little language, in which names stand for columns."""

import ast
from typing import TYPE_CHECKING

from regress.language.syntax import Call, Chain, Constant, Group, Node, Symbol, Unary
from regress.porting import operators, python
from regress.porting.kinds import Element, Kind, Shape
from regress.porting.python import UnportableError
from regress.porting.registry import formals, required
from regress.porting.tidyverse.masking import (
    column_name,
    function_of_one,
    refuse_injection,
    runtime,
)

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_HELPERS = {
    **dict.fromkeys(("starts_with", "ends_with", "contains", "matches"), ("match", "ignore.case")),
    "everything": (),
    "last_col": ("offset",),
    "any_of": ("x",),
}
_LISTING = ("c", "vars", "one_of", "all_of")


def selection(t: "Translator", node: Node, data: Kind) -> ast.expr:
    """A name, a position, a list of them, or a Selection."""
    refuse_injection(node)
    match node:
        case Group(inner):
            return selection(t, inner, data)
        case Symbol(name):
            return _named(t, node, name, data)
        case Unary("-", Constant(int() | float())):
            return t.value(node).tree
        case Unary("-" | "!" as symbol, inner):
            sign = ast.USub() if symbol == "-" else ast.Invert()
            return ast.UnaryOp(sign, _as_selection(selection(t, inner, data)))
        case Chain((Unary("-", first), Unary("-", last)), (":",)):
            return selection(t, Unary("-", Chain((first, last), (":",))), data)
        case Chain(ends, (":",)):
            return python.call(runtime("column_range"), *(selection(t, e, data) for e in ends))
        case Chain((first, *others), symbols) if set(symbols) <= {"&", "|"}:
            tree = _as_selection(selection(t, first, data))
            for joint, other in zip(symbols, others, strict=True):
                sign_of = ast.BitAnd() if joint == "&" else ast.BitOr()
                tree = ast.BinOp(tree, sign_of, selection(t, other, data))
            return tree
        case Call("all_of" | "one_of", (only,)) if only.value:
            return operators.as_list(t.value(only.value).tree)
        case Call(name, given) if name in _LISTING:
            if any(each.name or each.value is None for each in given):
                raise UnportableError(f"renaming inside {name}() is not ported")
            trees = [selection(t, each.value, data) for each in given if each.value]
            types = {type(python.literal(each)) for each in trees}
            is_plain = types in ({str}, {int})
            return ast.List(trees) if is_plain else python.call(runtime("columns"), *trees)
        case Call("where"):
            test = function_of_one(t, required(node, formals(node, "fn")[0], "fn"))
            return python.call(runtime("where"), test.tree)
        case Call(name) if name in _HELPERS:
            found = formals(node, *_HELPERS[name])[0]
            trees = [
                operators.as_list(t.value(found[n]).tree) for n in _HELPERS[name] if n in found
            ]
            return python.call(runtime(name), *trees)
    return t.value(node).tree


def _named(t: "Translator", node: Node, name: str, data: Kind) -> ast.expr:
    """A column comes before a variable, which can only hold names or positions."""
    kind = t.kind_of(name)
    if column_name(t, node, data):
        return python.constant(name)
    if kind is None or (data.shape is Shape.FRAME and data.parts is not None):
        return t.value(node).tree
    if kind.shape in (Shape.COLUMN, Shape.UNPORTED) or kind.element is Element.FACTOR:
        return python.constant(name)
    return python.call(runtime("column_or"), name, t.value(node).tree)


def _as_selection(tree: ast.expr) -> ast.expr:
    match tree:
        case ast.Call(ast.Name(mark)) if mark.startswith("@regress.tidyverse:"):
            return tree
        case ast.UnaryOp(_, ast.Call()) | ast.BinOp(_, ast.BitAnd() | ast.BitOr()):
            return tree
    return python.call(runtime("columns"), *(tree.elts if isinstance(tree, ast.List) else [tree]))


def plain_names(trees: list[ast.expr]) -> list[str] | None:
    """The names, if nothing else is among the selections."""
    items = [
        item for each in trees for item in (each.elts if isinstance(each, ast.List) else [each])
    ]
    names = list(map(python.literal, items))
    return list(dict.fromkeys(names)) if names and all(isinstance(n, str) for n in names) else None


def removed_names(trees: list[ast.expr]) -> list[str] | None:
    """The names, if the selections do nothing but remove them."""
    inner: list[ast.expr] = []
    for tree in trees:
        match tree:
            case ast.UnaryOp(sign, ast.Call(ast.Name(mark), given)) if (
                mark == runtime("columns").id
            ):
                if isinstance(sign, ast.Invert) and len(trees) > 1:
                    return None
                inner += given
            case _:
                return None
    return plain_names(inner)

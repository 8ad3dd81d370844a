"""R's ``$``, ``[`` and ``[[``: by name or position from 0 where that is certain, else by `R`."""

import ast
from typing import TYPE_CHECKING

import pandas as pd

from regress.language.syntax import (
    Argument,
    Call,
    Constant,
    Index,
    Member,
    Symbol,
    is_syntactic,
)
from regress.porting import library, outcomes, python, subscripts
from regress.porting.kinds import FORMULA, UNKNOWN, Element, Kind, Rows, Shape, scalar
from regress.porting.python import Code, UnportableError
from regress.porting.subscripts import ALL, Subscript, as_number, chosen_columns

if TYPE_CHECKING:
    from regress.porting.translator import Translator


def part(t: "Translator", node: Member | Index) -> Code:
    """Any expression that takes a part."""
    match node:
        case Index(Call("dim", (x,)), (Argument(Constant(1 | 2 as axis), None),)) if (
            not t.is_literal
        ):
            return t.value(Call("nrow" if axis == 1 else "ncol", (x,), "base"))
        case Member(Symbol(".Machine"), "double.eps"):
            limits = python.call(python.numpy("finfo"), python.imported("float", "builtins"))
            return Code(ast.Attribute(limits, "eps"), scalar(Element.DOUBLE, True))
        case Member(Member(_, "call") as call, "formula"):
            text = python.method(python.ruled(t.value(call).tree), "item", 2)
            return Code(python.call("formula", text), FORMULA)
    target = t.value(node.target)
    if isinstance(node, Member):
        return member(t, target, node.name)
    return picked(t, target, *subscripts.of(t, node), node.double)


def member(t: "Translator", target: Code, name: str, may_be_absent: bool = False) -> Code:
    """``target$name``."""
    kind = target.kind
    if kind.shape is Shape.RESULT and kind.cls is None and name in ("emmeans", "contrasts"):
        return Code(python.subscript(target.tree, name), kind)
    if kind.shape is Shape.RESULT and kind.cls:
        known = outcomes.of_model_part(kind, name) or library.kind_of_part(kind.cls, name)
        return Code(python.subscript(target.tree, name), known)
    if issubclass(kind.cls or object, pd.DataFrame):
        is_plain = not is_syntactic(name)  # Such as $F for "F value".
    elif kind.parts is not None:
        starting = [name] if name in kind.parts else [p for p in kind.parts if p.startswith(name)]
        is_plain, name = len(starting) == 1, starting[0] if len(starting) == 1 else name
    else:
        # Brackets fail on the mere start of a column's name, which a longer name gives away.
        is_plain = not may_be_absent and not (kind.shape is Shape.FRAME and name in t.abbreviations)
    if is_plain:
        return Code(python.subscript(target.tree, name), kind.column(name))
    return Code(python.method(python.ruled(target.tree), "part", name))


def picked(
    t: "Translator", target: Code, indices: list[Subscript], drop: Code | None, is_double: bool
) -> Code:
    """``target[...]`` or ``target[[...]]``."""
    kind = target.kind
    if kind.is_tibble and drop is None and len(indices) == 2 and not is_double:
        drop = Code(python.constant(False))
    plain = None
    if is_double and len(indices) == 1:
        plain = _item(target, indices[0])
    elif kind.shape is Shape.FRAME and not is_double:
        plain = _of_frame(target, indices, drop)
    elif kind.shape is Shape.LABELLED and len(indices) == 2 and drop is None:
        plain = _of_matrix(target, *indices)
    elif kind.is_vector and len(indices) == 1 and drop is None:
        plain = _of_vector(target, indices[0])
    if plain and not t.is_literal:
        return plain
    trees = [each.tree for each in indices]
    if is_double:
        if any(isinstance(each, ast.Slice) for each in trees):
            raise UnportableError("[[ is ported with single indices only")
        tree: ast.expr = python.method(python.ruled(target.tree), "item", *trees)
        return Code(tree, plain.kind if plain else UNKNOWN)
    is_tibble_default = kind.is_tibble and t.is_literal and indices[-1].is_all
    options = {} if drop is None or is_tibble_default else {"drop": drop.tree}
    tree = python.subscript(python.ruled(target.tree, **options), *trees)
    return Code(tree, _ruled_kind(kind, indices, drop))


def _item(target: Code, index: Subscript) -> Code | None:
    kind, tree = target.kind, target.tree
    if index.name is not None:
        if kind.shape is Shape.NAMED:
            return Code(python.subscript(tree, index.name), scalar(kind.element, kind.is_complete))
        is_there = index.name in kind.parts if kind.parts is not None else kind.shape is Shape.FRAME
        return (
            Code(python.subscript(tree, index.name), kind.column(index.name)) if is_there else None
        )
    one = _of_vector(target, index) if kind.is_vector and index.kind.is_position else None
    return one and as_number(one)


def _of_vector(target: Code, index: Subscript) -> Code | None:
    kind, tree = target.kind, target.tree
    if kind.shape not in (Shape.ARRAY, Shape.COLUMN, Shape.NAMED):
        return None
    by_position = python.subscript if kind.shape is Shape.ARRAY else python.iloc
    some = kind.but(length=None, has_room=False, rows=kind.rows and Rows(kind.rows.are_numbers))
    if kind.length is not None and (index.kind.least or 0) > kind.length:
        return None
    if kind.shape is Shape.NAMED and index.name is not None:
        return Code(python.subscript(tree, [index.name]), kind.but(length=1))
    if index.kind.is_position and kind.shape is Shape.NAMED:
        return Code(python.iloc(tree, [python.shifted(index.tree, -1)]), kind.but(length=1))
    if index.kind.is_position and (kind.is_number or kind.element is Element.TEXT):
        one = scalar(kind.element, kind.is_complete, kind.least)
        return Code(by_position(tree, python.shifted(index.tree, -1)), one)
    if index.fixed == [-1]:
        return Code(by_position(tree, ast.Slice(python.constant(1))), some)
    if index.is_mask_for(kind):
        return Code(python.subscript(tree, index.tree), some)
    return None


def _of_matrix(target: Code, row: Subscript, column: Subscript) -> Code | None:
    element = target.kind.element
    if row.is_one and column.is_one:
        kind = scalar(element)
    elif row.is_one and column.is_all:
        kind = Kind(Shape.NAMED, element)
    else:
        return None
    if all(each.is_all or each.kind.is_position for each in (row, column)):
        places = [
            each.tree if each.is_all else python.shifted(each.tree, -1) for each in (row, column)
        ]
        return Code(python.iloc(target.tree, *places[: 1 if column.is_all else 2]), kind)
    # Rows may be labelled by numbers, which text does not find.
    if row.name is None or column.kind.is_position:
        return None
    labels = [row.tree] if column.is_all else [row.tree, column.tree]
    return Code(python.subscript(ast.Attribute(target.tree, "loc"), *labels), kind)


def _of_frame(target: Code, indices: list[Subscript], drop: Code | None) -> Code | None:
    kind, tree = target.kind, target.tree
    rows, columns = [Subscript(ALL), *indices][-2:]
    if len(indices) > 2 or (drop and python.literal(drop.tree) is not False):
        return None
    if rows.is_mask_for(kind):
        tree = python.subscript(tree, rows.tree)
        kind = kind.but(length=None, rows=kind.rows and Rows(kind.rows.are_numbers))
    elif not rows.is_all:
        fixed = rows.fixed or [0]
        if not (
            isinstance(rows.tree, ast.Slice) and 0 < fixed[0] <= fixed[-1] <= (kind.length or 0)
        ):
            return None
        tree = python.iloc(tree, _slice(fixed))
        kind = kind.but(length=len(fixed), rows=kind.rows and Rows(kind.rows.are_numbers))
    if columns.is_all:
        return Code(tree, kind)
    names = chosen_columns(kind, columns)
    if names is None or (not rows.is_all and len(names) > 1):
        return None
    if len(names) == 1 and len(indices) == 2 and drop is None:
        return Code(python.subscript(tree, names[0]), kind.column(names[0]))
    fewer = _with_columns(kind, names)
    if kind.parts and columns.fixed and type(columns.fixed[0]) is int and columns.fixed[0] < 0:
        dropped = [name for name in kind.parts if name not in names]
        return Code(
            python.method(tree, "drop", columns=dropped[0] if len(dropped) == 1 else dropped), fewer
        )
    if isinstance(columns.tree, ast.Slice) and columns.fixed:
        return Code(python.iloc(tree, ALL, _slice(columns.fixed)), fewer)
    return Code(python.subscript(tree, names), fewer)


def _slice(positions: list[int]) -> ast.Slice:
    """Python's slice for a run of positions from 1."""
    start = python.constant(positions[0] - 1) if positions[0] > 1 else None
    return ast.Slice(start, python.constant(positions[-1]))


def _with_columns(kind: Kind, names: list[str] | None) -> Kind:
    return kind.but(parts=names and {name: (kind.parts or {}).get(name, UNKNOWN) for name in names})


def _ruled_kind(kind: Kind, indices: list[Subscript], drop: Code | None) -> Kind:
    """The kind that `R`'s brackets give."""
    is_complete = all(each.is_all or each.kind.is_complete for each in indices)
    if kind.shape is Shape.FRAME:
        return _ruled_frame(kind, indices, drop, is_complete)
    # A position beyond the end gives NA.
    is_inside = indices[0].kind.element is Element.LOGICAL or len(indices) > 1
    is_complete = is_complete and kind.is_complete and is_inside
    if kind.shape in (Shape.ARRAY, Shape.COLUMN) and not indices[0].is_all:
        is_one = indices[0].kind.is_position and kind.is_number
        is_many = indices[0].kind.shape not in (Shape.SCALAR, Shape.VECTOR, Shape.UNKNOWN)
        shape = Shape.SCALAR if is_one else Shape.ARRAY if is_many else Shape.VECTOR
        return Kind(shape, _after_na(kind.element), is_complete)
    if kind.shape is Shape.NAMED:
        return Kind(Shape.NAMED, kind.element, is_complete, 1 if indices[0].is_one else None)
    is_vector = kind.is_vector or (
        kind.shape in (Shape.MATRIX, Shape.LABELLED)
        and drop is None
        and any(i.is_one for i in indices)
    )
    return Kind(Shape.VECTOR if is_vector else Shape.UNKNOWN, _after_na(kind.element), is_complete)


def _after_na(element: Element) -> Element:
    return Element.NUMBER if element is Element.INTEGER else element


def _ruled_frame(
    kind: Kind, indices: list[Subscript], drop: Code | None, is_complete: bool
) -> Kind:
    rows, columns = [Subscript(ALL), *indices][-2:]
    names = list(kind.parts or ()) or None if columns.is_all else chosen_columns(kind, columns)
    keeps_frame = drop is not None and python.literal(drop.tree) is False
    if len(indices) == 1:
        keeps_frame = columns.kind.is_vector
    elif drop is None and names is not None and len(names) == 1:
        return (
            _ruled_kind(kind.column(names[0]), [rows], None).but(rows=None)
            if not rows.is_all
            else Kind(Shape.ARRAY)
        )
    # A frame whose columns are unknown has several, but for the rarest of cases.
    is_wide = (
        len(names) > 1
        if names
        else columns.is_all or (len(columns.fixed or ()) > 1 and columns.kind.least is not None)
    )
    if not (keeps_frame or (is_wide and drop is None)):
        return UNKNOWN
    kind = _with_columns(kind, names)
    if kind.parts and not is_complete:
        kind = kind.but(
            parts={name: Kind(element=_after_na(p.element)) for name, p in kind.parts.items()}
        )
    return kind if rows.is_all else kind.but(length=None, rows=Rows())

"""Assignment, also to a part of a value. As in R, changing one variable never changes another."""

import ast
import math
from typing import TYPE_CHECKING

from regress.language.constructs import Assign, Function, Qualified
from regress.language.syntax import Argument, Call, Group, Index, Member, Node, Symbol, symbols
from regress.language.tokens import string_constant
from regress.porting import (
    calls,
    functions,
    library,
    operators,
    python,
    quoting,
    subscripts,
)
from regress.porting.kinds import UNKNOWN, Element, Kind, Shape, frame
from regress.porting.python import Code, UnportableError
from regress.porting.subscripts import Subscript
from regress.porting.variables import Scope, root_of
from regress.results.labelled import NamedMatrix

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_SETTERS = {"row.names": "rownames"}
_MAKERS = frozenset(
    """data data_frame read_csv read_table expand_grid aggregate merge subset transform cbind rbind
    c seq rep numeric matrix rnorm runif""".split()  # noqa: SIM905
)


def assign(t: "Translator", node: Assign) -> Code:
    """Emit the assignment, and give its value."""
    name = root_of(node.target)
    if name is None:
        raise UnportableError("only a variable or a part of one can be assigned to")
    scope = _home(t, name) if node.is_outer else t.scopes[-1]
    if t.masks and t.masks[-1].depth == len(t.scopes) and not node.is_outer:
        raise UnportableError("it assigns inside with()")
    if isinstance(node.target, Symbol):
        if isinstance(node.value, Function) and scope is t.scopes[-1]:
            return functions.define(t, name, node.value)
        if isinstance(node.value, Qualified) and node.value.name == name and calls.is_known(name):
            t.search_path.preferred.update([name] * (node.value.package == "dplyr"))
            return python.NOTHING  # Such as ``select <- dplyr::select``.
        return _bind(t, name, scope, node.value)
    value = t.operand(node.value)
    if t.unused is not node or (calls.may_draw(t, node.target) and calls.may_draw(t, node.value)):
        # R works out the value first.
        value = t.stored(value, "value", node)
    if scope is not t.scopes[-1]:
        t.scopes[-1].declared[name] = ast.Global if scope is t.scopes[0] else ast.Nonlocal
    _replace(t, node.target, value, scope)
    return Code(value.tree if t.unused is not node else python.constant(None), value.kind, False)


def _home(t: "Translator", name: str) -> Scope:
    here = t.scopes[-1]
    if here is not t.scopes[0] and name in here.kinds:
        raise UnportableError(f"{name} is assigned both inside and outside the function")
    return next((each for each in t.scopes[-2:0:-1] if each.has(name)), t.scopes[0])


def _bind(t: "Translator", name: str, scope: Scope, node: Node) -> Code:
    code = t.value(node)
    if quoting.is_formula(node):
        needs = dict.fromkeys(symbols(node), UNKNOWN)
        code = Code(python.call("formula", code.tree), code.kind.but(parts=needs))
    is_fresh = _is_fresh(code.tree)
    if code.kind.shape in (Shape.FRAME, Shape.ARRAY) and not is_fresh:
        source = root_of(node) if isinstance(node, Symbol | Member | Index) else None
        if name in scope.changed or (isinstance(node, Symbol) and source in scope.changed):
            return t.define(name, Code(python.method(code.tree, "copy"), code.kind), scope)
    if not is_fresh and code.kind.shape not in (Shape.SCALAR, Shape.RESULT):
        release(t, node)
    return t.define(name, code, scope, is_fresh)


def _is_fresh(tree: ast.expr) -> bool:
    """Whether the expression makes a new object, as operators and some functions do."""
    match tree:
        case ast.BinOp() | ast.Subscript(ast.Call(ast.Name("@regress.rules:R")), ast.Tuple()):
            return True
        case ast.Call(ast.Name(mark)):
            return mark.removeprefix("@regress:") in _MAKERS
        case ast.Call(ast.Attribute(owner, method)):
            is_numpy = isinstance(owner, ast.Name) and owner.id == python.module("numpy", "np").id
            return is_numpy or method in ("drop", "set", "with_item", "assign")
    return False


def release(t: "Translator", node: Node) -> None:
    """Note that the value of `node` may go on referring to the variables that it is made from."""
    scope = t.scopes[-1]
    match node:
        case Symbol(name):
            scope.owned.discard(name)
        case Index(inner) | Group(inner):
            release(t, inner)
        case Call(name, given):
            # A frame is changed only by whole columns, which the library's results do not see.
            is_kept = name in ("list", "invisible", "identity") or t.kind_of(name) is not None
            for value in (each.value for each in given if each.value):
                kind = scope.kinds.get(root_of(value) or "", UNKNOWN)
                if is_kept or kind.shape is not Shape.FRAME:
                    release(t, value)


def _replace(t: "Translator", target: Node, value: Code, scope: Scope) -> None:
    """Assign to `target`, from the inside outwards, as R does."""
    if isinstance(target, Symbol):
        t.define(target.name, value, scope)
        return
    target = _as_cells(t, target)
    inner = target.target if isinstance(target, Member | Index) else _first_argument(target)
    whole = t.value(inner)
    variable = inner.name if isinstance(inner, Symbol) and scope is t.scopes[-1] else None
    if isinstance(target, Call):
        _replace(t, inner, _with_attribute(t, target, whole, value), scope)
        return
    assert isinstance(target, Member | Index)
    if isinstance(target, Member):
        indices = [Subscript(python.constant(target.name), fixed=[target.name])]
    else:
        indices = subscripts.of(t, target)[0]
    is_item = isinstance(target, Member) or target.double
    column = _column_name(whole.kind, indices, is_item)
    statement = _in_place(whole, column, indices, value)
    kind = _after(whole.kind, column, value.kind, is_item)
    if whole.kind.shape is Shape.FRAME and column is None and len(indices) == 2:
        kind = _after_cells(whole.kind, *indices)
    if statement and variable and variable not in t.volatile:
        if variable not in scope.owned:
            t.define(variable, Code(python.method(whole.tree, "copy"), whole.kind))
        t.emit(statement)
        scope.kinds[variable] = kind.but(length=whole.kind.length)
        scope.owned.add(variable)
        t.versions[variable] += 1
        return
    ruled = python.ruled(whole.tree)
    if is_item and len(indices) == 1 and not isinstance(indices[0].tree, ast.Slice):
        tree = python.method(ruled, "with_item", indices[0].tree, value.tree)
    else:
        place = python.subscript(ast.Attribute(ruled, "at"), *(each.tree for each in indices))
        tree = python.method(place, "set", value.tree)
    _replace(t, inner, Code(tree, kind), scope)


def _as_cells(t: "Translator", target: Node) -> Node:
    """``d$x[i]`` as ``d[i, "x"]``, which takes one step."""
    match target:
        case Index(Member(Symbol(name) as whole, column), (Argument(Node(), None) as rows,), False):
            kind = t.kind_of(name) or UNKNOWN
            is_exact = column in kind.parts if kind.parts else column not in t.abbreviations
            if kind.shape is Shape.FRAME and is_exact:
                return Index(whole, (rows, Argument(string_constant(column))), False)
    return target


def _first_argument(target: Node) -> Node:
    assert isinstance(target, Call)
    assert target.arguments[0].value is not None
    return target.arguments[0].value


def _column_name(kind: Kind, indices: list[Subscript], is_item: bool) -> str | None:
    """The name of the column or part, if the indices stand for just one, whole."""
    is_whole = len(indices) == 1 or (len(indices) == 2 and indices[0].is_all)
    if kind.shape is Shape.FRAME and is_whole:
        names = (
            [indices[-1].name] if indices[-1].name else subscripts.chosen_columns(kind, indices[-1])
        )
        return names[0] if names and len(names) == 1 else None
    return indices[0].name if is_item else None


def _in_place(
    whole: Code, column: str | None, indices: list[Subscript], value: Code
) -> ast.stmt | None:
    """Python's own assignment, if it does what R's does."""
    kind = whole.kind
    if kind.shape is Shape.FRAME and column is not None:
        place = python.subscript(whole.tree, column)
        if value.kind.shape is Shape.NULL:
            return ast.Delete([place]) if column in (kind.parts or ()) else None
        is_lined_up = value.kind.rows is kind.rows is not None and value.kind.is_vector
        tree = value.tree if is_lined_up else _by_position(value, kind.length)
        return python.assign(place, tree) if tree else None
    value = subscripts.as_number(value)
    if kind.element is not Element.DOUBLE or not value.kind.is_number:
        return None
    is_one = value.kind.shape is Shape.SCALAR
    places = [python.shifted(i.tree, -1) if i.kind.is_position else i.tree for i in indices]
    if kind.shape is Shape.ARRAY and len(indices) == 1 and is_one:
        # Python would not lengthen the vector, as R does.
        is_inside = kind.has_room and (indices[0].kind.least or 0) <= (kind.length or math.inf)
        if (indices[0].kind.is_position and is_inside) or indices[0].is_mask_for(kind):
            return python.assign(python.subscript(whole.tree, places[0]), value.tree)
    is_cell = len(indices) == 2 and all(each.kind.is_position for each in indices)
    if kind.cls is NamedMatrix and is_cell and is_one:
        return python.assign(python.iloc(whole.tree, *places), value.tree)
    return None


def _by_position(value: Code, length: int | None) -> ast.expr | None:
    """The value in a form that pandas will not align. Other lengths fail, where R recycles."""
    kind = value.kind
    if kind.shape is not Shape.SCALAR and kind.length not in (None, length):
        return None
    if kind.shape in (Shape.SCALAR, Shape.ARRAY):
        return value.tree
    is_labelled = kind.shape in (Shape.NAMED, Shape.COLUMN, Shape.SERIES)
    is_many = kind.is_number and not kind.is_single
    return python.method(value.tree, "to_numpy") if is_labelled and is_many else None


def _after(whole: Kind, column: str | None, value: Kind, is_item: bool) -> Kind:
    """The kind of the whole once a part is replaced."""
    if whole.shape is Shape.FRAME and column is None:
        return frame(is_tibble=whole.is_tibble)
    if whole.shape is Shape.FRAME and column is not None:
        parts = whole.parts and {
            **whole.parts,
            column: Kind(element=value.element, is_complete=value.is_complete),
        }
        if parts and value.shape is Shape.NULL:
            parts = {name: part for name, part in parts.items() if name != column}
        return whole.but(parts=parts)
    if whole.shape is Shape.LIST or (is_item and whole.shape is Shape.NULL):
        return Kind(Shape.LIST)
    element = Element.UNKNOWN
    if whole.element is Element.FACTOR or (whole.element is value.element is not Element.INTEGER):
        element = whole.element
    elif whole.is_number and value.is_number:
        element = (
            Element.DOUBLE if Element.DOUBLE in (whole.element, value.element) else Element.NUMBER
        )
    if whole.shape in (Shape.ARRAY, Shape.COLUMN) and value.shape is not Shape.LIST:
        return Kind(Shape.ARRAY, element, has_room=whole.has_room)
    if whole.shape in (Shape.MATRIX, Shape.LABELLED):
        is_kept = whole.cls is NamedMatrix and value.is_number
        return Kind(Shape.MATRIX, element, cls=NamedMatrix if is_kept else None)
    return Kind(Shape.VECTOR, element) if whole.is_vector else UNKNOWN


def _after_cells(whole: Kind, rows: Subscript, columns: Subscript) -> Kind:
    """The kind of a frame once some cells are replaced, which may add rows of NA."""
    names = [columns.name] if columns.name else subscripts.chosen_columns(whole, columns)
    if not (names and whole.parts):
        return frame(is_tibble=whole.is_tibble)
    if rows.is_all or rows.kind.element is Element.LOGICAL:
        return whole.but(parts={**whole.parts, **dict.fromkeys(names, UNKNOWN)})
    return frame(dict.fromkeys([*whole.parts, *names], UNKNOWN), is_tibble=whole.is_tibble)


def _with_attribute(t: "Translator", target: Call, whole: Code, value: Code) -> Code:
    """``names(x) <- value`` and its kin, by the function ``set_names`` and its kin."""
    name = _SETTERS.get(target.function, target.function)
    if t.kind_of(name + "<-"):
        raise UnportableError(f"the script's own `{name}<-` is not ported")
    setter = library.find("setNames" if name == "names" else f"set_{name}")
    if setter is None:
        raise UnportableError(f"regress has no counterpart of `{target.function}<-`")
    others: list[Argument] = list(target.arguments[1:])
    if any(each.name is None or each.value is None for each in others):
        raise UnportableError(f"`{name}<-` is ported only with named options")
    options = {str(o.name).replace(".", "_"): t.value(o.value).tree for o in others if o.value}
    given = operators.as_list(value.tree)
    tree = python.call(setter.name, whole.tree, given, **options)
    kind = whole.kind
    if kind.shape is Shape.FRAME and name in ("names", "colnames"):
        labels = list(map(python.literal, given.elts)) if isinstance(given, ast.List) else []
        is_known = labels and (kind.parts is None or len(kind.parts) == len(labels))
        old = kind.parts.values() if kind.parts else [UNKNOWN] * len(labels)
        return Code(tree, kind.but(parts=dict(zip(labels, old, strict=True)) if is_known else None))
    if kind.shape is Shape.FRAME:
        return Code(tree, Kind(Shape.FRAME, parts=kind.parts if name == "rownames" else None))
    if name in ("levels", "contrasts"):
        return Code(tree, kind if kind.shape in (Shape.ARRAY, Shape.COLUMN) else UNKNOWN)
    is_matrix = kind.shape in (Shape.MATRIX, Shape.LABELLED) and name != "dim"
    return Code(tree, Kind(Shape.MATRIX if is_matrix else Shape.UNKNOWN, kind.element))

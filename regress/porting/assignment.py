"""Assignment, also to a part of a value. As in R, changing one variable never changes another."""

import ast
from typing import TYPE_CHECKING

from regress.language.constructs import Assign, Function
from regress.language.syntax import Argument, Call, Index, Member, Node, Symbol
from regress.porting import calls, functions, indexing, library, operators, python, quoting
from regress.porting.indexing import Subscript
from regress.porting.kinds import UNKNOWN, Element, Kind, Shape
from regress.porting.python import Code, UnportableError
from regress.porting.variables import Scope, own_nodes, root_of

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_SETTERS = {"row.names": "rownames"}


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
        return _bind(t, name, scope, node.value)
    value = t.operand(node.value)
    if t.unused is not node or (calls.may_draw(t, node.value) and calls.may_draw(t, node.target)):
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
        code = Code(python.call("formula", code.tree), code.kind)
    is_fresh = _is_fresh(code.tree)
    if code.kind.shape in (Shape.FRAME, Shape.ARRAY) and not is_fresh:
        source = root_of(node) if isinstance(node, Symbol | Member | Index) else None
        is_owned = source in scope.owned
        if name in scope.changed or (isinstance(node, Symbol) and source in scope.changed):
            copied = Code(python.method(code.tree, "copy"), code.kind)
            if is_owned:
                scope.owned.add(str(source))
            return t.define(name, copied, scope)
    release(t, node)
    return t.define(name, code, scope, is_fresh)


def _is_fresh(tree: ast.expr) -> bool:
    """Whether the expression makes a new object, as operators and these functions do."""
    match tree:
        case ast.BinOp() | ast.Subscript(ast.Call(ast.Name("@regress.rules:R")), ast.Tuple()):
            return True
        case ast.Call(ast.Name(mark)):
            return mark.removeprefix("@regress:") in (
                *(
                    "data",
                    "data_frame",
                    "read_csv",
                    "read_table",
                    "expand_grid",
                    "aggregate",
                    "merge",
                ),
                *("c", "seq", "rep", "numeric", "rnorm", "runif"),
            )
        case ast.Call(ast.Attribute(owner, method)):
            return method in ("drop", "set", "with_item", "assign") or ast.dump(owner) == _NUMPY
    return False


_NUMPY = ast.dump(python.module("numpy", "np"))


def release(t: "Translator", node: Node) -> None:
    """Note that the value of `node` may go on referring to the variable that it is taken from."""
    while isinstance(node, Index):
        node = node.target
    if isinstance(node, Symbol):
        t.scopes[-1].owned.discard(node.name)
    elif isinstance(node, Call) and (
        node.function in ("list", "invisible", "return", "as.vector", "as.numeric", "unname")
        or t.kind_of(node.function)
    ):
        t.scopes[-1].owned.difference_update(
            n.name for n in own_nodes(node) if isinstance(n, Symbol)
        )


def _replace(t: "Translator", target: Node, value: Code, scope: Scope) -> None:
    """Assign to `target`, from the inside outwards, as R does."""
    if isinstance(target, Symbol):
        t.define(target.name, value, scope)
        return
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
        indices = indexing.subscripts(t, target)[0]
    is_item = isinstance(target, Member) or target.double
    column = _column_name(whole.kind, indices, is_item)
    kind = _after(whole.kind, column, value.kind, is_item)
    if variable and variable not in t.volatile:
        statement = _in_place(whole, column, indices, value)
        if statement is not None:
            if variable not in scope.owned and variable not in t.search_path.pending:
                t.define(variable, Code(python.method(whole.tree, "copy"), whole.kind))
            t.emit(statement)
            scope.kinds[variable] = kind.but(length=whole.kind.length)
            scope.owned.add(variable)
            return
    release_all = value.kind.shape is not Shape.SCALAR and whole.kind.shape is Shape.LIST
    given = value.tree if release_all else operators.as_list(value.tree)
    ruled = python.ruled(whole.tree)
    if is_item and len(indices) == 1 and not isinstance(indices[0].tree, ast.Slice):
        tree = python.method(ruled, "with_item", indices[0].tree, value.tree)
    else:
        place = python.subscript(ast.Attribute(ruled, "at"), *(each.tree for each in indices))
        tree = python.method(place, "set", given)
    _replace(t, inner, Code(tree, kind), scope)


def _first_argument(target: Node) -> Node:
    assert isinstance(target, Call)
    assert target.arguments[0].value is not None
    return target.arguments[0].value


def _column_name(kind: Kind, indices: list[Subscript], is_item: bool) -> str | None:
    """The name of the column or part, if the indices stand for just one, whole."""
    is_whole = len(indices) == 1 or (len(indices) == 2 and indices[0].is_all)
    if kind.shape is Shape.FRAME and is_whole:
        names = (
            [indices[-1].name] if indices[-1].name else indexing.chosen_columns(kind, indices[-1])
        )
        return names[0] if names and len(names) == 1 else None
    return indices[0].name if is_item else None


def _in_place(
    whole: Code, column: str | None, indices: list[Subscript], value: Code
) -> ast.stmt | None:
    """Python's own assignment, if it does what R's does."""
    kind, given = whole.kind, value.kind
    if kind.shape is Shape.FRAME and column is not None:
        place = python.subscript(whole.tree, column)
        if given.shape is Shape.NULL:
            return ast.Delete([place]) if column in (kind.parts or ()) else None
        is_lined_up = given.rows is not None and given.rows is kind.rows and given.is_vector
        is_recycled = given.length is not None and given.length != kind.length
        if (
            given.shape is Shape.SCALAR
            or is_lined_up
            or (given.shape is Shape.ARRAY and not is_recycled)
        ):
            return python.assign(place, value.tree)
        if (
            given.shape in (Shape.NAMED, Shape.COLUMN, Shape.SERIES)
            and given.is_number
            and not is_recycled
        ):
            return python.assign(place, python.method(value.tree, "to_numpy"))
    if kind.shape is Shape.ARRAY and kind.element is Element.DOUBLE and len(indices) == 1:
        value = indexing.as_number(value)
        is_long = kind.length is None or kind.length > 1
        if value.kind.shape is Shape.SCALAR and value.kind.is_number and is_long:
            if indices[0].kind.is_position and (indices[0].kind.least or 0) <= (kind.length or 1):
                return python.assign(
                    python.subscript(whole.tree, python.shifted(indices[0].tree, -1)), value.tree
                )
            if indices[0].is_mask_for(kind):
                return python.assign(python.subscript(whole.tree, indices[0].tree), value.tree)
    return None


def _after(whole: Kind, column: str | None, value: Kind, is_item: bool) -> Kind:
    """The kind of the whole once a part is replaced."""
    if whole.shape is Shape.FRAME and column is None:
        return Kind(Shape.FRAME, is_tibble=whole.is_tibble)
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
        return Kind(Shape.ARRAY, element)
    if whole.shape in (Shape.MATRIX, Shape.LABELLED):
        return Kind(Shape.MATRIX, element)
    return Kind(Shape.VECTOR, element) if whole.is_vector else UNKNOWN


def _with_attribute(t: "Translator", target: Call, whole: Code, value: Code) -> Code:
    """``names(x) <- value`` and its kin, by the function ``set_names`` and its kin."""
    name = _SETTERS.get(target.function, target.function)
    if t.kind_of(name + "<-"):
        raise UnportableError(f"the script's own `{name}<-` is not ported")
    setter = library.find(f"set_{name}") if name != "seed" else None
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

"""R's operators: Python's own where the operands make them mean the same, and else `R`'s."""

import ast
from dataclasses import replace
from typing import TYPE_CHECKING

from regress.inference.loglik_aic import LogLikelihood
from regress.language.constructs import Assign, Function
from regress.language.syntax import DOT, Argument, Chain, Group, Node, Symbol, Unary
from regress.porting import pipes, python, quoting
from regress.porting.kinds import Element, Kind, Shape, scalar
from regress.porting.python import Code, UnportableError

if TYPE_CHECKING:
    from regress.porting.translator import Translator

_ARITHMETIC = {
    "+": ast.Add,
    "-": ast.Sub,
    "*": ast.Mult,
    "/": ast.Div,
    "^": ast.Pow,
    "%%": ast.Mod,
    "%/%": ast.FloorDiv,
}
_COMPARISONS = {
    "==": ast.Eq,
    "!=": ast.NotEq,
    "<": ast.Lt,
    ">": ast.Gt,
    "<=": ast.LtE,
    ">=": ast.GtE,
}
_LOGIC = {"&": ast.BitAnd, "|": ast.BitOr}
_COLUMNS = (Shape.COLUMN, Shape.SERIES)
_FLAG = scalar(Element.LOGICAL, True)


def operation(t: "Translator", node: Unary | Chain) -> Code:
    """Any expression of operators."""
    if quoting.is_formula(node):
        return quoting.formula(t, node)
    if isinstance(node, Unary):
        return _unary(node.operator, t.operand(node.operand))
    if node.operators[0] in ("&&", "||"):
        return Code(condition(t, node), _FLAG)
    if node.operators[0] == "%>%" and node.operands[0] == DOT:
        # A pipe that starts with the dot is a function.
        name = t.temporary("x", node).id[1:]
        body = replace(node, operands=(Symbol(name), *node.operands[1:]))
        return t.operand(Function((Argument(None, name),), body, span=node.span))
    if node.operators[0] == "%<>%":
        return t.operand(
            Assign(node.operands[0], replace(node, operators=("%>%", *node.operators[1:])))
        )
    special = [i for i, each in enumerate(node.operators) if not pipes.is_known(each)]
    if special and t.is_literal and "%>%" in node.operators:
        with t.setting(is_literal=False):
            return t.under_text(t.value(node), node)
    if special:
        return t.operand(pipes.as_calls(t, node, special[-1]))
    with t.setting(addends=node.operands[1:]):
        code = t.operand(node.operands[0])
    for symbol, operand in zip(node.operators, node.operands[1:], strict=True):
        with t.setting(plot=code.kind, addends=()):
            code = binary(t, symbol, code, t.operand(operand))
    return code


def _unary(symbol: str, operand: Code) -> Code:
    kind, tree = operand.kind, operand.tree
    if symbol == "!":
        is_plain = kind.element is Element.LOGICAL and kind.shape is not Shape.VECTOR
        if kind.shape is Shape.SCALAR and kind.is_complete:
            return Code(ast.UnaryOp(ast.Not(), tree), _FLAG)
        if is_plain and kind.is_vector and kind.shape is not Shape.SCALAR:
            return Code(ast.UnaryOp(ast.Invert(), tree), kind)
        return Code(
            ast.UnaryOp(ast.Invert(), python.ruled(tree)), _ruled(Element.LOGICAL, kind, kind)
        )
    if symbol == "+":
        return operand
    if kind.cls is LogLikelihood:
        return Code(ast.UnaryOp(ast.USub(), python.ruled(tree)), kind)
    if kind.element is Element.LOGICAL or kind.shape is Shape.LIST:
        return Code(ast.UnaryOp(ast.USub(), python.ruled(tree)), _ruled(Element.DOUBLE, kind, kind))
    number = python.literal(tree)
    return Code(ast.UnaryOp(ast.USub(), tree), kind.but(least=None if number is None else -number))


def binary(t: "Translator", symbol: str, left: Code, right: Code) -> Code:
    """One binary operator."""
    a, b = left.kind, right.kind
    if symbol in ("+", "|", "/") and Shape.PLOT in (a.shape, b.shape):
        # patchwork sets two whole plots side by side with +, and plotnine with |.
        is_beside = symbol == "+" and b.shape is Shape.PLOT and b.length
        tree = _tree("|" if is_beside else symbol, left.tree, right.tree)
        return Code(tree, a if a.shape is Shape.PLOT else Kind(Shape.PLOT, length=1))
    if symbol == ":":
        return _colon(t, left, right)
    if symbol == "%in%":
        tree = python.method(python.ruled(left.tree), "isin", as_list(right.tree))
        shape = Shape.SCALAR if a.shape is Shape.SCALAR else Shape.ARRAY
        return Code(tree, Kind(Shape.VECTOR if not a.is_vector else shape, Element.LOGICAL, True))
    if symbol == "%*%":
        is_plain = (
            {a.shape, b.shape} <= {Shape.MATRIX, Shape.LABELLED} and a.is_number and b.is_number
        )
        first = left.tree if is_plain else python.ruled(left.tree)
        return Code(ast.BinOp(first, ast.MatMult(), right.tree), Kind(Shape.MATRIX, Element.DOUBLE))
    if symbol == "^":
        left, right = _in_doubles(left, right)
        a, b = left.kind, right.kind
    is_arithmetic = symbol in _ARITHMETIC
    element = _number_type(symbol, a, b) if is_arithmetic else Element.LOGICAL
    kind = _paired(left, right) if _is_plain(symbol, left, right) else None
    if kind is None:
        kind = _ruled(Element.DOUBLE if is_arithmetic else element, a, b)
        left, right = Code(python.ruled(left.tree)), Code(as_list(right.tree))
    else:
        kind = kind.but(element=element, least=_least(symbol, left, right))
    kind = kind.but(is_complete=a.is_complete and b.is_complete and _gives_numbers(symbol, right))
    if is_arithmetic and LogLikelihood in (a.cls, b.cls):
        kind = kind.but(cls=LogLikelihood)
    zeros = a.may_be_zero, b.may_be_zero
    kind = kind.but(may_be_zero=all(zeros) if symbol == "+" else symbol == "*" and any(zeros))
    return Code(_tree(symbol, left.tree, right.tree), kind)


def _tree(symbol: str, left: ast.expr, right: ast.expr) -> ast.expr:
    if symbol in _COMPARISONS:
        return ast.Compare(left, [_COMPARISONS[symbol]()], [right])
    return ast.BinOp(left, (_ARITHMETIC | _LOGIC)[symbol](), right)


def as_list(tree: ast.expr) -> ast.expr:
    """``c(1, 2)`` as ``[1, 2]``, for a place where a list is read as a vector."""
    match tree:
        case ast.Call(ast.Name("@regress:c"), [_, *_] as items, []):
            types = {type(python.literal(each)) for each in items}
            if types <= {int, float} or types in ({str}, {bool}):
                return ast.List(items)
    return tree


def _in_doubles(base: Code, power: Code) -> tuple[Code, Code]:
    """Whole numbers in numpy overflow in silence, and refuse a negative power."""
    exponent = python.literal(power.tree)
    is_safe = base.kind.shape is Shape.NAMED or (base.kind.is_integer and exponent in (2, 3))
    if Element.DOUBLE in (base.kind.element, power.kind.element) or is_safe:
        return base, power
    double = scalar(Element.DOUBLE, True)
    if exponent is not None:
        return base, Code(python.constant(float(exponent)), double)
    if (number := python.literal(base.tree)) is not None:
        return Code(python.constant(float(number)), double), power
    if power.kind.shape is Shape.SCALAR:
        return base, Code(
            python.builtin("float", power.tree), power.kind.but(element=Element.DOUBLE)
        )
    return Code(base.tree, base.kind.but(shape=Shape.LIST)), power


def _is_plain(symbol: str, left: Code, right: Code) -> bool:
    """Whether Python treats elements of these types, and their missing values, as R does."""
    a, b = left.kind, right.kind
    if symbol in _LOGIC:
        return a.element is b.element is Element.LOGICAL and a.is_complete and b.is_complete
    if symbol in _ARITHMETIC:
        is_by_zero = symbol in ("/", "%%", "%/%") and b.may_be_zero
        keeps_class = LogLikelihood in (a.cls, b.cls)
        return (a.is_number or b.is_number) and not (is_by_zero or keeps_class)
    if a.is_number and b.is_number and Shape.NAMED in (a.shape, b.shape):
        return True
    is_text = a.element in (Element.TEXT, Element.FACTOR) and isinstance(
        python.literal(right.tree), str
    )
    is_comparable = (a.is_number and b.is_number) or (is_text and symbol in ("==", "!="))
    return is_comparable and a.is_complete and b.is_complete


def _paired(left: Code, right: Code) -> Kind | None:
    """The container that Python's operator gives, or None if it would pair otherwise than R."""
    a, b = left.kind, right.kind
    shapes = {a.shape, b.shape}
    if shapes & {Shape.LIST, Shape.NULL}:
        return None
    if a.is_single or b.is_single:
        single, other = (b, a) if b.shape is Shape.SCALAR or not a.is_single else (a, b)
        if single.shape is Shape.NAMED and other.shape in (*_COLUMNS, Shape.FRAME):
            return Kind()
        return Kind(other.shape, length=other.length, rows=other.rows)
    if not (a.is_vector and b.is_vector) or _may_recycle(left, right):
        return None
    length = a.length if a.length == b.length else None
    if Shape.NAMED in shapes:
        return (
            None
            if shapes - {Shape.NAMED, Shape.ARRAY, *_COLUMNS}
            else Kind(Shape.NAMED, length=length)
        )
    if Shape.ARRAY in shapes:
        other = a if b.shape is Shape.ARRAY else b
        return (
            None
            if other.shape is Shape.VECTOR
            else Kind(other.shape, length=length, rows=other.rows)
        )
    if shapes <= set(_COLUMNS) and a.rows is b.rows and a.rows is not None:
        return Kind(
            Shape.COLUMN if a.rows.are_numbers else Shape.SERIES, length=length, rows=a.rows
        )
    return None


def _may_recycle(left: Code, right: Code) -> bool:
    """Lengths that are unknown and differ raise an error, so only likely cases are sought."""
    lengths = left.kind.length, right.kind.length
    is_written = any(isinstance(as_list(each.tree), ast.List) for each in (left, right))
    return lengths[0] != lengths[1] and (is_written or None not in lengths)


def _ruled(element: Element, a: Kind, b: Kind) -> Kind:
    """The kind that `R` gives."""
    shapes = {a.shape, b.shape}
    if shapes == {Shape.SCALAR}:
        return scalar(element)
    if shapes <= {Shape.SCALAR, Shape.ARRAY, Shape.COLUMN}:
        return Kind(Shape.ARRAY, element)
    if shapes & {Shape.MATRIX, Shape.LABELLED} and not shapes & {Shape.UNKNOWN, Shape.FRAME}:
        return Kind(Shape.MATRIX, element)
    return Kind(Shape.VECTOR if a.is_vector and b.is_vector else Shape.UNKNOWN, element)


def _number_type(symbol: str, a: Kind, b: Kind) -> Element:
    if symbol == "/" or Element.DOUBLE in (a.element, b.element):
        return Element.DOUBLE
    return Element.INTEGER if a.element is b.element is Element.INTEGER else Element.NUMBER


def _least(symbol: str, left: Code, right: Code) -> float | None:
    a, b = left.kind.least, right.kind.least
    if a is None or b is None:
        return None
    if symbol == "-":
        return a - b if python.literal(right.tree) is not None else None
    return a + b if symbol == "+" else a * b if symbol == "*" and min(a, b) >= 0 else None


def _gives_numbers(symbol: str, right: Code) -> bool:
    """Whether finite operands cannot give NaN."""
    number = python.literal(right.tree)
    if symbol == "^":
        return number is not None and float(number).is_integer()
    return symbol not in ("/", "%%", "%/%") or bool(number) or (right.kind.least or 0) > 0


def _colon(t: "Translator", left: Code, right: Code) -> Code:
    first, last = python.literal(left.tree), python.literal(right.tree)
    is_fixed = type(first) is int and type(last) is int
    if Element.FACTOR in (left.kind.element, right.kind.element):
        return Code(python.call("interaction", left.tree, right.tree, sep=":", lex_order=True))
    length, least = (abs(last - first) + 1, min(first, last)) if is_fixed else (None, None)
    kind = Kind(Shape.ARRAY, Element.NUMBER, True, length, least)
    if is_fixed and first <= last and t.is_literal:
        return Code(python.call(python.numpy("arange"), first, last + 1), kind)
    return Code(python.call("seq", left.tree, right.tree), kind)


def condition(t: "Translator", node: Node) -> ast.expr:
    """A test of ``if`` or ``while``. R stops at an NA there, so Python's operators will do."""
    match node:
        case Group(inner):
            return condition(t, inner)
        case Unary("!", operand):
            return ast.UnaryOp(ast.Not(), condition(t, operand))
        case Chain((first, *others), (symbol, *_)) if symbol in ("&&", "||", "&", "|"):
            tests = [condition(t, first)]
            with t.nested() as block:
                tests += [condition(t, each) for each in others]
            if block:
                raise UnportableError(f"the right side of {symbol} needs statements of its own")
            return ast.BoolOp(ast.And() if symbol[0] == "&" else ast.Or(), tests)
        case Chain((first, second), (symbol,)) if symbol in _COMPARISONS:
            left, right = t.operand(first), t.operand(second)
            if all(
                each.kind.shape is Shape.SCALAR and each.kind.is_number for each in (left, right)
            ):
                return _tree(symbol, left.tree, right.tree)
            fixed = python.literal(right.tree)
            is_number = type(fixed) in (int, float) and symbol not in ("==", "!=")
            is_word = isinstance(fixed, str | bool) and symbol in ("==", "!=")
            if (is_number or is_word) and left.kind.shape in (Shape.SCALAR, Shape.UNKNOWN):
                return _tree(symbol, left.tree, right.tree)
            return binary(t, symbol, left, right).tree
    code = t.operand(node)
    return code.tree if code.kind.shape not in _COLUMNS else python.method(code.tree, "item")

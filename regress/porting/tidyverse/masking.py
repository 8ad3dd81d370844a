"""Arguments that R works out among a frame's columns, as Python functions of the rows."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from regress.language.constructs import Block, Function
from regress.language.syntax import (
    DOT,
    Argument,
    Call,
    Chain,
    Group,
    Member,
    Node,
    Symbol,
    Unary,
    walk,
)
from regress.porting import calls, lookup, operators, python
from regress.porting.functions import anonymous
from regress.porting.kinds import UNKNOWN, Element, Kind, Rows, Shape
from regress.porting.python import Code, UnportableError
from regress.porting.quoting import is_formula
from regress.porting.variables import own_nodes

if TYPE_CHECKING:
    from regress.porting.translator import Translator

# dplyr's own name for the rows in hand.
ROWS = ".data"
_PLAIN = ("<", ">", "<=", ">=", "==", "%in%")
_OF_WHOLES = frozenset(
    """predict fitted resid residuals rstandard rstudent hatvalues cooks.distance coef nrow
    summary""".split()  # noqa: SIM905
)
_COLUMNS = (Shape.COLUMN, Shape.SERIES)


def runtime(name: str) -> ast.Name:
    """A function of regress.tidyverse."""
    return python.imported(name, "regress.tidyverse")


def rows_in_hand(t: "Translator", function: str) -> Code:
    """The rows that a function such as ``n()`` is about."""
    if ROWS not in t.ready:
        raise UnportableError(f"{function}() stands outside a verb of dplyr")
    return t.ready[ROWS]


@contextmanager
def among_columns(
    t: "Translator", node: Node, data: Kind, made: Mapping[str, Kind]
) -> Iterator[ast.Name]:
    """Translate with the columns of a parameter first, and the summaries `made` before those."""
    # The parameter may hide the script's own d, unless that is needed.
    is_free = not t.masks and Symbol("d") not in walk(node)
    name = python.variable("d" if is_free else f"d\0{len(t.masks)}")
    is_numbered = bool(data.rows and data.rows.are_numbers)
    parts = data.parts if data.shape is Shape.FRAME else None
    rows = Code(name, Kind(Shape.FRAME, rows=Rows(is_numbered), parts=parts, is_tibble=True))
    ready = {key: Code(python.subscript(name, key), kind) for key, kind in made.items()}
    outside = {
        each.name: lookup.look_up(t, each.name, [])
        for each in own_nodes(node)
        if isinstance(each, Member) and each.target == Symbol(".env")
    }
    ready[".env"] = Code(
        python.constant({key: each.tree for key, each in outside.items()}),
        Kind(Shape.LIST, parts={key: each.kind for key, each in outside.items()}),
    )
    for whole in _wholes(node):
        if (t.kind_of(whole) or UNKNOWN).shape in (Shape.FRAME, Shape.RESULT) and parts is None:
            ready[whole] = lookup.look_up(t, whole, [])
    with (
        t.masked(rows),
        t.setting(ready={**t.ready, **ready, ROWS: rows}, is_literal=False, unused=None),
    ):
        yield name


def _wholes(node: Node) -> Iterator[str]:
    """The names that are used as a frame or a model, which no column can be."""
    for each in own_nodes(node):
        match each:
            case Member(Symbol(name)):
                yield name
            case Call(function, given) if function in _OF_WHOLES:
                values = [argument.value for argument in given]
                yield from (value.name for value in values if isinstance(value, Symbol))


def of_rows(
    t: "Translator",
    node: Node,
    data: Kind,
    made: Mapping[str, Kind] | None = None,
    translate: Callable[["Translator", Node], Code] | None = None,
) -> Code:
    """``lambda d: ...`` with the kind of its value, or the value itself if it needs no rows."""
    refuse_injection(node)
    with among_columns(t, node, data, made or {}) as rows, t.nested() as block:
        code = translate(t, node) if translate else t.operand(node)
    parameters = python.parameters([rows.id[1:]])
    if block:
        name, body = t.temporary("compute", node), [*block, ast.Return(code.tree)]
        t.emit(ast.FunctionDef(name.id, parameters, body, [], lineno=0))
        return Code(name, code.kind)
    match code.tree:
        case ast.Call(ast.Name() as function, [only], []) if only is rows:
            return Code(function, code.kind)
    # Each group draws its own random numbers, and in its turn.
    if any(each is rows for each in ast.walk(code.tree)) or calls.may_draw(t, node):
        return Code(ast.Lambda(parameters, code.tree), code.kind)
    return code


def refuse_injection(node: Node) -> None:
    """R would put the caller's expression in place of these, and Python has only its value."""
    for each in walk(node):
        match each:
            case Block((Block((Symbol(),)),)) | Unary("!", Unary("!")):
                raise UnportableError("{{ }} and !! pass on R code; use .data[[name]] instead")


def column_name(t: "Translator", node: Node, data: Kind) -> str | None:
    """The column that a bare name stands for, unless it may be a variable."""
    if not isinstance(node, Symbol) or node.name in t.ready:
        return None
    if data.shape is Shape.FRAME and data.parts is not None:
        return node.name if node.name in data.parts else None
    kind = t.kind_of(node.name)
    is_data = kind is not None and kind.shape not in (Shape.FUNCTION, Shape.FRAME, Shape.RESULT)
    return None if is_data or node.name in ("T", "F") else node.name


def condition(t: "Translator", node: Node) -> Code:
    """A test where NA counts as false, as it does in pandas' own comparisons."""
    match node:
        case Group(inner):
            return condition(t, inner)
        case Chain((first, *others), symbols) if set(symbols) <= {"&", "|"}:
            code = condition(t, first)
            for symbol, other in zip(symbols, others, strict=True):
                code = operators.binary(t, symbol, code, condition(t, other))
            return code
        case Chain((first, second), (symbol,)) if symbol in _PLAIN:
            left, right = t.operand(first), t.operand(second)
            if not _is_plain(symbol, left, right):
                return operators.binary(t, symbol, left, right)
            if symbol == "%in%":
                tree = python.method(left.tree, "isin", operators.as_list(right.tree))
                return Code(tree, left.kind.but(element=Element.LOGICAL, is_complete=True))
            known = {"element": Element.NUMBER, "is_complete": True}
            sides = (replace(each, kind=each.kind.but(**known)) for each in (left, right))
            return operators.binary(t, symbol, *sides)
    return t.operand(node)


def _is_plain(symbol: str, left: Code, right: Code) -> bool:
    a, b = left.kind, right.kind
    listed = operators.as_list(right.tree)
    if a.shape not in _COLUMNS or (symbol == "%in%") != isinstance(listed, ast.List):
        return False
    if symbol not in ("==", "%in%"):
        # Text and factors raise an error beside a number.
        return b.is_number and (a.is_number or a.element is Element.UNKNOWN)
    if a.is_number or a.element is Element.LOGICAL:
        return b.is_number
    # R compares a number with text as text, and pandas finds them unequal.
    words = map(python.literal, listed.elts if isinstance(listed, ast.List) else [listed])
    is_text = a.element in (Element.TEXT, Element.FACTOR)
    return all(
        isinstance(word, str) and (is_text or not re.match(r"[-\d.]|TRUE$|FALSE$|Inf$", word))
        for word in words
    )


def function_of_one(t: "Translator", node: Node, *further: Argument) -> Code:
    """A function of one value: by name, written out, or a formula such as ``~ mean(.x)``."""
    if isinstance(node, Unary) and node.operator == "~":
        inner = list(own_nodes(node.operand))
        # A model prints its data's name, so there the dot keeps its own.
        is_dot = DOT in inner and Symbol(".x") not in inner and any(map(is_formula, inner))
        name = DOT.name if is_dot else ".x"
        ready = {} if is_dot else dict.fromkeys((DOT.name, "..1"), Code(python.variable(name)))
        with t.setting(ready={**t.ready, **ready}):
            return anonymous(t, Function((Argument(None, name),), node.operand, span=node.span))
    if further and isinstance(node, Symbol):
        body = Call(node.name, (Argument(Symbol(".x")), *further), span=node.span)
        return function_of_one(t, Unary("~", body, span=node.span))
    if further:
        raise UnportableError("further arguments are ported only for a function given by name")
    return calls.function_value(t, node)

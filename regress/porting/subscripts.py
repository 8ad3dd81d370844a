"""What stands between R's brackets, and what can be told of it beforehand."""

import ast
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from regress.language.syntax import (
    Chain,
    Group,
    Index,
    Node,
)
from regress.porting import operators, python
from regress.porting.kinds import UNKNOWN, Element, Kind, Shape, scalar
from regress.porting.python import Code, UnportableError

if TYPE_CHECKING:
    from regress.porting.translator import Translator

ALL = ast.Slice()


@dataclass(frozen=True)
class Subscript:
    """One index as `R` takes it. `fixed` has its positions or names if they are literal."""

    tree: ast.expr
    kind: Kind = UNKNOWN
    fixed: list[Any] | None = None

    @property
    def is_all(self) -> bool:
        """Whether it is left empty."""
        return self.tree is ALL

    @property
    def name(self) -> str | None:
        """The one name that it is. Not ``"5"``, since pandas may hold that label as a number."""
        text = python.literal(self.tree)
        return text if isinstance(text, str) and not text.isdigit() else None

    @property
    def is_one(self) -> bool:
        """Whether it picks exactly one element."""
        return self.kind.is_position or (
            self.kind.shape is Shape.SCALAR and self.kind.element is Element.TEXT
        )

    def is_mask_for(self, kind: Kind) -> bool:
        """Whether pandas and numpy take it as R does for a value of this kind."""
        own = self.kind
        is_lined_up = own.shape is Shape.ARRAY or (own.rows is not None and own.rows is kind.rows)
        is_recycled = self.fixed is not None
        return (
            own.element is Element.LOGICAL and own.is_complete and is_lined_up and not is_recycled
        )


def _subscript(t: "Translator", node: Node | None) -> Subscript:
    """Translate one index."""
    while isinstance(node, Group) and not t.is_literal:
        node = node.inner
    if node is None:
        return Subscript(ALL)
    if isinstance(node, Chain) and node.operators == (":",):
        ends = [as_number(t.value(each)) for each in node.operands]
        kind = operators.binary(t, ":", *ends).kind
        return Subscript(
            ast.Slice(ends[0].tree, ends[1].tree), kind, _range(ends[0].tree, ends[1].tree)
        )
    code = t.operand(node)
    tree = operators.as_list(code.tree)
    return Subscript(tree, code.kind, _fixed(tree))


def _range(start: ast.expr, end: ast.expr) -> list[Any] | None:
    first, last = python.literal(start), python.literal(end)
    is_short = type(first) is int and type(last) is int and 0 <= last - first < 10_000
    return list(range(first, last + 1)) if is_short else None


def _fixed(tree: ast.expr) -> list[Any] | None:
    match operators.as_list(tree):
        case ast.List(items):
            return list(map(python.literal, items))
        case ast.Call(ast.Name("@regress:seq"), [first, last], []):
            return _range(first, last)
        case ast.UnaryOp(ast.USub(), inner) if (positions := _fixed(inner)) is not None:
            return [-each for each in positions] if all(type(p) is int for p in positions) else None
    return None if python.literal(tree) is None else [python.literal(tree)]


def of(t: "Translator", node: Index) -> tuple[list[Subscript], Code | None]:
    """The indices between the brackets, and ``drop=`` if it is given."""
    named = {each.name: each.value for each in node.arguments if each.name}
    if set(named) - {"drop"}:
        raise UnportableError("brackets take no named argument here but drop")
    drop = named.get("drop")
    indices = [_subscript(t, each.value) for each in node.arguments if not each.name]
    return indices or [Subscript(ALL)], t.value(drop) if drop else None


def as_number(code: Code) -> Code:
    """One named element without its name, for a place where the name is lost anyway."""
    match code.tree:
        case ast.Subscript(owner, ast.List([only])) if code.kind.shape is Shape.NAMED:
            return Code(
                ast.Subscript(owner, only), scalar(code.kind.element, code.kind.is_complete)
            )
    return code


def chosen_columns(kind: Kind, index: Subscript) -> list[str] | None:
    """The names of the columns that a literal index picks, if they can be told."""
    fixed, names = index.fixed, list(kind.parts or ())
    if not fixed or len(set(fixed)) < len(fixed):
        return None
    if all(type(each) is str for each in fixed):
        return fixed if kind.parts is None or set(fixed) <= set(names) else None
    if any(type(each) is not int or not 0 < abs(each) <= len(names) for each in fixed):
        return None
    if max(fixed) < 0:
        return [name for j, name in enumerate(names, 1) if -j not in fixed]
    return [names[j - 1] for j in fixed] if min(fixed) > 0 else None

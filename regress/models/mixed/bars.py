"""Random-effects terms in a formula: ``(x | g)``, ``(x || g)`` and ``(1 | a/b)``."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from regress.design.formulas import Formula
from regress.design.terms import Terms, terms_of, updated_formula
from regress.language.deparser import deparse
from regress.language.syntax import (
    DOT,
    Call,
    Chain,
    Constant,
    Group,
    Node,
    Symbol,
    Unary,
    children,
    join,
    walk,
    with_children,
)

_ZERO, _ONE = Constant(0.0, "0"), Constant(1.0, "1")
_STRUCTURES = ("us", "diag", "cs", "ar1")


class Bar(NamedTuple):
    """Correlated `effects`, which vary between the combinations of the `groups`."""

    effects: Terms
    groups: tuple[Node, ...]

    @property
    def name(self) -> str:
        """The grouping factor as lme4 writes it."""
        return ":".join(n.name if isinstance(n, Symbol) else deparse(n) for n in self.groups)

    @property
    def key(self) -> tuple[object, ...]:
        """What two spellings of one term share."""
        return self.effects.intercept, self.effects.labels, frozenset(self.groups)


class Parts(NamedTuple):
    """A formula taken apart. `written` has the random terms as they stand in it."""

    fixed: Formula
    written: tuple[Node, ...]
    bars: tuple[Bar, ...]


def _is_bar(node: Node) -> bool:
    return isinstance(node, Chain) and node.operators[0] in ("|", "||")


def _is_sum(node: Node) -> bool:
    return isinstance(node, Chain) and node.operators[0] in "+-"


def _with_bars(node: Node, change: Callable[[Node], Node]) -> Node:
    """`node` with each bar among its summands changed."""
    if _is_bar(node):
        return change(node)
    if isinstance(node, Group) or _is_sum(node):
        return with_children(node, [_with_bars(each, change) for each in children(node)])
    return node


def _split(node: Node) -> Node:
    """``x || g`` as a sum of terms with one bar."""
    assert isinstance(node, Chain)
    if len(node.operands) > 2:
        raise node.error("a random term has one bar; for nested groups write (1 | a/b).")
    if node.operators == ("|",):
        return node
    left, groups = node.operands
    terms = _effects(left)
    sides = [_ONE] * terms.intercept + [join([_ZERO, terms.term_node(t)], "+") for t in terms.terms]
    return join([Group(Chain((side, groups), ("|",))) for side in sides], "+")


def with_single_bars(formula: Formula) -> Formula:
    """The formula as lme4 shows it, with each ``||`` written out."""
    right = _with_bars(formula.right, _split)
    return formula if right == formula.right else Formula(formula.response, right)


def _effects(left: Node) -> Terms:
    if DOT in walk(left):
        raise left.error("'.' cannot stand in a random term; name the variables.")
    terms = terms_of(Formula(None, left))
    if terms.offsets:
        raise left.error("an offset cannot be random; put it among the fixed terms.")
    if not (terms.intercept or terms.terms):
        raise left.error("this random term has no effects; for an intercept write (1 | g).")
    return terms


def _groupings(node: Node) -> list[tuple[Node, ...]]:
    """The grouping factors that the right of a bar stands for."""
    if isinstance(node, Group):
        return _groupings(node.inner)
    terms = None if DOT in walk(node) else terms_of(Formula(None, node))
    if terms is None or not terms.terms or terms.offsets:
        raise node.error("a grouping factor must follow the bar, as in (1 | g).")
    groupings = [tuple(terms.variables[i] for i in term) for term in terms.terms]
    # In a/b, lme4 names the inner factor first, and lists the innermost grouping first.
    is_nested = isinstance(node, Chain) and "/" in node.operators
    return [each[::-1] for each in groupings[::-1]] if is_nested else groupings


def _without_bars(node: Node, found: list[Node]) -> Node | None:
    """What is left of a sum once its bars have moved to `found`."""
    if _is_bar(node):
        found.append(node)
        return None
    if isinstance(node, Group):
        inner = _without_bars(node.inner, found)
        return inner and Group(inner)
    if not (isinstance(node, Chain) and _is_sum(node)):
        _refuse_inner_bars(node)
        return node
    kept: list[tuple[str, Node]] = []
    for sign, operand in zip(("+", *node.operators), node.operands, strict=True):
        if sign == "-":
            _refuse_inner_bars(operand)
        if rest := operand if sign == "-" else _without_bars(operand, found):
            kept.append((sign, rest))
    if kept and kept[0][0] == "-":
        kept.insert(0, ("+", _ONE))
    if len(kept) < 2:
        return kept[0][1] if kept else None
    return Chain(tuple(each for _, each in kept), tuple(sign for sign, _ in kept[1:]))


def _refuse_inner_bars(node: Node) -> None:
    if (
        isinstance(node, Call)
        and node.function in _STRUCTURES
        and any(map(_is_bar, children(node)))
    ):
        raise node.error(
            f"{node.function}() is not supported. Write (x | g) for effects that are correlated, "
            "or (x || g) for independent ones."
        )
    if _is_bar(node):
        raise node.error("a random term can only be added, as in y ~ x + (1 | g).")
    if isinstance(node, Chain | Group | Unary):
        for each in children(node):
            _refuse_inner_bars(each)


@lru_cache(maxsize=64)
def parts_of(formula: Formula) -> Parts:
    """The fixed part of a formula, and its random terms."""
    if _is_bar(formula.right):
        raise formula.right.error("a random term needs parentheses, as in y ~ x + (1 | g).")
    found: list[Node] = []
    fixed = _without_bars(with_single_bars(formula).right, found) or _ONE
    if not found:
        raise formula.right.error(
            "the formula has no random term, such as (1 | g). Without one, use lm()."
        )
    bars = tuple(
        Bar(_effects(left), groups)
        for left, right in map(children, found)
        for groups in _groupings(right)
    )
    return Parts(Formula(formula.response, fixed), tuple(map(Group, found)), bars)


def with_fixed(formula: Formula, fixed: Formula) -> Formula:
    """The random terms of `formula`, after other fixed ones."""
    return Formula(fixed.response, join([fixed.right, *parts_of(formula).written], "+"))


def updated(old: Formula, change: Formula) -> Formula:
    """R's ``update.formula``, to which a random term is one more variable."""
    bars: dict[Node, Node] = {}

    def hidden(bar: Node) -> Node:
        bars[stand_in := Symbol(f"({deparse(bar)})")] = Group(bar)
        return stand_in

    def shown(node: Node) -> Node:
        if _is_sum(node):
            return with_children(node, [shown(each) for each in children(node)])
        return bars.get(node, node) if isinstance(node, Symbol) else node

    def hidden_change(bar: Node) -> Node:
        """A term with ``||`` stays whole, unless it names those that the old formula has."""
        split = _split(bar)
        is_known = set(filter(_is_bar, walk(split))) <= set(walk(old.right))
        return _with_bars(split if is_known else bar, hidden)

    new = updated_formula(
        Formula(old.response, _with_bars(old.right, hidden)),
        Formula(change.response, _with_bars(change.right, hidden_change)),
    )
    return Formula(new.response, shown(new.right))

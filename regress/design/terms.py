"""The algebra of formulas: from ``a * b - 1`` to a list of terms, in R's order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from operator import or_

from regress.design.formulas import Formula
from regress.errors import warn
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
    join,
    replace_dot,
    symbols,
)

MAX_TERMS = 10_000
# Crossing may form many products that turn out to be repeats; this bounds the time it takes.
_MAX_PRODUCTS = 2_000_000
_ONE = Constant(1.0, "1")

Term = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Terms:
    """R's ``terms``. A term lists its variables by their place in `variables`.

    The response, if there is one, is variable 0. `formula` has its ``.`` written out.
    """

    formula: Formula
    variables: tuple[Node, ...]
    terms: tuple[Term, ...]
    offsets: tuple[int, ...]
    intercept: bool
    drops_response: bool = False

    @cached_property
    def variable_labels(self) -> tuple[str, ...]:
        """Each variable as R writes it."""
        return tuple(map(deparse, self.variables))

    @cached_property
    def labels(self) -> tuple[str, ...]:
        """Each term as R writes it."""
        return tuple(":".join(self.variable_labels[i] for i in term) for term in self.terms)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The names of the columns and other values that the variables read."""
        return tuple(dict.fromkeys(name for node in self.variables for name in symbols(node)))

    @cached_property
    def predictors(self) -> tuple[int, ...]:
        """The variables that stand in some term."""
        return tuple(sorted({i for term in self.terms for i in term}))

    def term_node(self, term: Term) -> Node:
        """A term as an expression."""
        variables = [self.variables[i] for i in term]
        return join([Group(v) if isinstance(v, Chain | Unary) else v for v in variables], ":")

    def simplified(self) -> Formula:
        """The formula as a plain sum of its terms, as ``update`` leaves it."""
        parts = [*map(self.term_node, self.terms), *(self.variables[i] for i in self.offsets)]
        operands, operators = parts or [_ONE], ["+"] * max(0, len(parts) - 1)
        if not self.intercept:
            operands, operators = [*operands, _ONE], [*operators, "-"]
        right = Chain(tuple(operands), tuple(operators)) if operators else operands[0]
        return Formula(self.formula.response, right)


def terms_of(formula: Formula, columns: Iterable[str] | None = None) -> Terms:
    """The terms of a formula; ``.`` stands for the `columns` that the response does not use."""
    if formula.has_dot and columns is None:
        raise formula.right.error(
            "'.' stands for the other columns of the data, but no data is given."
        )
    terms = _expand(formula, tuple(columns or ()) if formula.has_dot else ())
    if terms.drops_response:
        warn("the response appeared on the right-hand side and was dropped.")
    return terms


def updated_formula(old: Formula, new: Formula) -> Formula:
    """R's ``update.formula``: ``.`` on each side of `new` stands for that side of `old`."""
    response = old.response
    if new.response is not None:
        response = replace_dot(new.response, response) if response else new.response
    # A power of the dot is sound even where the dot is one term, so `new` is checked alone.
    _expand(Formula(None, new.right), ("..1", "..2"))
    return _expand(Formula(response, replace_dot(new.right, old.right)), (), False).simplified()


@lru_cache(maxsize=256)
def _expand(formula: Formula, columns: tuple[str, ...], checks_powers: bool = True) -> Terms:
    response = formula.response
    taken = set(symbols(response)) if response else set()
    others: list[Node] = [Symbol(name) for name in columns if name not in taken]
    algebra = _Algebra(response, others, checks_powers)
    masks = algebra.expand(formula.right)
    offsets = [i for i, node in enumerate(algebra.variables) if _is_offset(node)]
    unwanted = sum(1 << i for i in offsets)
    drops_response = response is not None and 1 in masks
    masks = [m for m in masks if not m & unwanted and not (drops_response and m == 1)]
    if others:
        formula = Formula(response, replace_dot(formula.right, join(others, "+")))
    terms = tuple(map(_members, sorted(masks, key=int.bit_count)))
    variables = tuple(algebra.variables)
    return Terms(formula, variables, terms, tuple(offsets), algebra.intercept, drops_response)


def _is_offset(node: Node) -> bool:
    return isinstance(node, Call) and node.function == "offset"


def _members(mask: int) -> Term:
    members = []
    while mask:
        members.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return tuple(members)


class _Algebra:
    """Works on lists of terms, each a bit mask of the variables in order of first appearance."""

    def __init__(self, response: Node | None, dot: Sequence[Node], checks_powers: bool) -> None:
        self.variables: list[Node] = []
        self.numbers: dict[str, int] = {}
        self.dot = dot
        self.checks_powers = checks_powers
        self.intercept = True
        self.is_adding = True
        self.products = 0
        if response is not None:
            self.variable(response)

    def variable(self, node: Node) -> int:
        number = self.numbers.setdefault(deparse(node), len(self.variables))
        if number == len(self.variables):
            self.variables.append(node)
        return 1 << number

    def expand(self, node: Node) -> list[int]:
        match node:
            case Group(inner) | Unary("+", inner):
                return self.expand(inner)
            case Unary("-", inner):
                self.subtract(inner)
                return []
            case Constant(None):
                return []
            case Constant(0 | 1 as value):
                self.intercept = bool(value) == self.is_adding
                return []
            case Constant(str(name)):
                raise node.error(f"a term cannot be a string; for a column write `{name}`.")
            case Constant():
                raise node.error(
                    "a number cannot be a term; put arithmetic inside I(), as in I(2 * x)."
                )
            case Chain(_, ("|" | "||", *_)):
                raise node.error(
                    "'|' marks a mixed-model term, which only lmer() fits, as in "
                    'lmer("y ~ x + (1 | g)", data). For a logical "or" write I(a | b).'
                )
            case Chain(_, ("+" | "-", *_)):
                return self.sum(node)
            case Chain(_, ("^",)):
                return self.power(node)
            case Chain(_, operators) if set(operators) <= {"*", "/", ":", "%in%"}:
                return self.product(node)
        if node == DOT:
            return self.distinct(map(self.variable, self.dot), node)
        return [self.variable(node)]

    def subtract(self, node: Node) -> list[int]:
        self.is_adding = not self.is_adding
        terms = self.expand(node)
        self.is_adding = not self.is_adding
        return terms

    def sum(self, node: Chain) -> list[int]:
        terms: dict[int, None] = {}
        for operator, operand in zip(("+", *node.operators), node.operands, strict=True):
            if operator == "+":
                terms.update(dict.fromkeys(self.expand(operand)))
                self.check_count(len(terms), node)
            else:
                for term in self.subtract(operand):
                    terms.pop(term, None)
        return list(terms)

    def product(self, node: Chain) -> list[int]:
        left = self.expand(node.operands[0])
        for operator, operand in zip(node.operators, node.operands[1:], strict=True):
            right = self.expand(operand)
            if not left or (not right and operator == ":"):
                raise node.error(
                    f"{operator!r} joins terms here, and R would silently drop these. "
                    f"For arithmetic write I({deparse(node)})."
                )
            if operator == "*":
                left = self.distinct([*left, *right, *self.crossed(left, right, node)], node)
            elif operator == ":":
                left = self.crossed(left, right, node)
            elif operator == "/":
                left = self.distinct([*left, *self.crossed([reduce(or_, left)], right, node)], node)
            else:
                left = self.crossed(left, [reduce(or_, right, 0)], node)
        return left

    def power(self, node: Chain) -> list[int]:
        base, exponent = node.operands
        degree = exponent.value if isinstance(exponent, Constant) else None
        if not isinstance(degree, int | float) or not 2 <= degree < float("inf"):
            raise node.error(
                "'^' crosses terms up to an order, which is a number of 2 or more. "
                f"For arithmetic write I({deparse(node)})."
            )
        terms = result = self.expand(base)
        is_one_variable = reduce(or_, terms, 0).bit_count() < 2
        if is_one_variable and self.checks_powers and "." not in symbols(base):
            raise node.error(
                "'^' crosses terms here, and with one variable R would silently ignore it. "
                f"For a power write I({deparse(node)})."
            )
        for _ in range(int(degree) - 1):
            previous, result = result, self.crossed(terms, result, node)
            if result == previous:
                break
        return result

    def crossed(self, left: list[int], right: list[int], node: Node) -> list[int]:
        terms: dict[int, None] = {}
        for term in left:
            terms.update(dict.fromkeys([term | other for other in right]))
            self.products += len(right) + 10
            self.check_count(len(terms), node)
        return list(terms)

    def distinct(self, terms: Iterable[int], node: Node) -> list[int]:
        result = list(dict.fromkeys(terms))
        self.check_count(len(result), node)
        return result

    def check_count(self, count: int, node: Node) -> None:
        if count > MAX_TERMS or self.products > _MAX_PRODUCTS:
            raise node.error(f"the formula expands to more than {MAX_TERMS:,} terms.")

"""``poly``, and what it shares with the other bases that learn from data and replay it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from regress.arguments import checked_count, flag
from regress.base.conversion import as_setting
from regress.base.elements import count_of, matrix_shape, numbers_of
from regress.base.labels import names_of, with_dimnames
from regress.base.limits import MAX_COLUMNS, in_formula
from regress.base.registry import FUNCTIONS, Reach, tagged
from regress.base.sharing import for_python, shared
from regress.base.values import (
    Floats,
    Matrix,
    Vector,
)
from regress.errors import ArgumentError, DataError, FormulaError
from regress.numerics.descriptive import accurate_mean
from regress.numerics.triangle import absorb, column_norms, empty_triangle
from regress.results.display import NamedList
from regress.results.labelled import AnnotatedMatrix, NamedMatrix


class Basis(AnnotatedMatrix):
    """The columns of ``poly``, ``bs`` or ``ns``, which `predict` gives at other values."""

    _metadata: ClassVar[list[str]] = [*AnnotatedMatrix._metadata, "recipe"]
    # The function's name, its settings, and what it learned.
    recipe: tuple[str, dict[str, Any], Any]

    def predict(self, newdata: Vector = None, *, newx: Vector = None) -> NamedMatrix:
        """The basis at other values, which R calls `newdata` for ``poly`` and else `newx`."""
        if newdata is None and newx is None:
            return self
        name, settings, state = self.recipe
        function = for_python(FUNCTIONS[name].implementation, Reach.LEARNED)
        return function(newx if newdata is None else newdata, **settings, _state=state)  # type: ignore[no-any-return]


def as_basis(
    columns: Floats,
    x: Any,
    attributes: dict[str, Any],
    recipe: tuple[str, dict[str, Any], Any],
    names: Sequence[str] | None = None,
) -> Any:
    """The value of a basis function. Its columns are named 1, 2 and so on, unless given."""
    names = names or [str(j + 1) for j in range(columns.shape[1])]
    if in_formula():
        return Matrix(columns, tuple(names))
    basis = Basis(with_dimnames(columns, names_of(x), names))
    basis.attributes, basis.recipe = attributes, recipe
    return basis


def check_width(count: float, function: str) -> None:
    """Refuse a basis that is wider than a model may be."""
    if count > MAX_COLUMNS:
        raise FormulaError(f"{function}() would make more than {MAX_COLUMNS:,} columns.")


@dataclass(frozen=True)
class Polynomials:
    """Orthonormal polynomials in ``(x - centre) / spread``, by their three-term recurrence."""

    centre: float
    spread: float
    shifts: Floats
    norms: Floats

    @staticmethod
    def powers_triangle(x: Floats, centre: float, spread: float, degree: int) -> Floats:
        """The triangle of the powers of `x`, which can be merged over sets of rows."""
        powers = np.vander((x - centre) / spread, degree + 1, increasing=True)
        return absorb(empty_triangle(degree + 1), powers)

    @classmethod
    def from_triangle(cls, triangle: Floats, centre: float, spread: float) -> "Polynomials":
        """The recurrence that the triangle of the powers implies."""
        diagonal = triangle.diagonal()
        if not np.all(np.abs(diagonal) > 1e-10 * column_norms(triangle)):
            raise DataError("poly()'s degree must be less than the number of distinct values.")
        shifts = np.diff(triangle.diagonal(1) / diagonal[:-1], prepend=0)
        return cls(centre, spread, shifts, np.abs(diagonal))

    @classmethod
    def learn(cls, x: Floats, degree: int) -> "Polynomials":
        """The polynomials that are orthonormal over `x`."""
        if not np.isfinite(x).all():
            raise DataError(
                "missing or infinite values are not allowed in poly(); drop those rows first, "
                "or pass raw = TRUE."
            )
        if degree >= min(len(x), 100):
            raise DataError("poly()'s degree must be less than the number of distinct values.")
        centre, spread = accurate_mean(x), float(np.ptp(x)) or 1.0
        return cls.from_triangle(cls.powers_triangle(x, centre, spread, degree), centre, spread)

    @classmethod
    def from_coefs(cls, coefs: Any, degree: int) -> "Polynomials":
        """The polynomials that `coefs` describes."""
        if not isinstance(coefs, Mapping) or set(coefs) != {"alpha", "norm2"}:
            raise ArgumentError('coefs must be those of a basis, as in B.attributes["coefs"].')
        shifts, squares = (numbers_of(coefs[name], name) for name in ("alpha", "norm2"))
        if len(shifts) < degree or len(squares) != len(shifts) + 2:
            raise ArgumentError(f"coefs does not describe polynomials of degree {degree}.")
        return cls(0, 1, shifts[:degree], np.sqrt(squares[1 : degree + 2]))

    def coefs(self) -> NamedList:
        """The recurrence in the units of x, as R shows it."""
        norms = self.norms * self.spread ** np.arange(len(self.norms))
        alpha = self.centre + self.spread * self.shifts
        return NamedList({"alpha": alpha, "norm2": np.r_[1, norms**2]})

    def at(self, x: Floats) -> Floats:
        """One column for each degree from 1."""
        z = (x - self.centre) / self.spread
        monic = [np.zeros(len(x)), np.ones(len(x))]
        for k, shift in enumerate(self.shifts):
            ratio = (self.norms[k] / self.norms[k - 1]) ** 2 if k else 0
            monic.append((z - shift) * monic[-1] - ratio * monic[-2])
        return (np.array(monic[2:]) / self.norms[1:, None]).T


def _columns_of(values: Sequence[Any]) -> list[Floats]:
    shaped = (numbers_of(each).reshape(matrix_shape(each) or (-1, 1), order="F") for each in values)
    return [column for each in shaped for column in each.T]


@shared("poly", "polym", reach=Reach.LEARNED)
def poly(
    *parts: Vector,
    degree: int | None = None,
    coefs: Any = None,
    raw: bool = False,
    simple: bool = False,
    _state: list[Polynomials | None] | None = None,
    **named: Vector,
) -> tuple[Basis, list[Polynomials | None]]:
    """Orthonormal polynomials in one or more variables (R's ``poly``).

    Parameters
    ----------
    *parts : array-like or matrix
        The variables. One number after the first is the degree.
    degree : int, default 1
    coefs : dict, optional
        The ``attributes["coefs"]`` of an earlier basis, to use in place of learning them.
    raw : bool
        Whether to give the plain powers.
    simple : bool
        Whether to leave out the attributes.

    Returns
    -------
    Basis
        A matrix; ``predict(basis, newdata)`` gives the same polynomials at other values.

    Examples
    --------
    >>> predict(poly([1, 2, 3, 4], 2), [1.5, 2])
                  1      2
    [1,] -0.4472136 -0.125
    [2,] -0.2236068 -0.500
    """
    pairs = tagged(parts, named)
    values = [each for _, each in pairs]
    columns = _columns_of(values)
    # A single number that stands second is the degree, whatever it is called, as in deg = 2.
    # On one new row it may instead be a second variable, which the fit knows.
    is_variable = _state is not None and len(_state) == len(columns)
    if degree is None and len(values) == 2 and count_of(values[1]) == 1 and not is_variable:
        columns, degree = _columns_of(values[:1]), as_setting(values[1], "degree")
    if len({len(column) for column in columns}) != 1:
        unknown = [name for name, _ in pairs if name not in ("", "x")]
        raise FormulaError(
            f"poly() has no argument {unknown[-1]!r} here."
            if unknown
            else "the variables of poly() differ in length; name the degree: degree = 2."
        )
    highest = 1 if degree is None else checked_count("degree", degree, 1)
    check_width(max(highest, len(columns)), "poly")
    check_width(math.comb(len(columns) + highest, highest) - 1, "poly")
    is_simple = flag("simple", simple) or (_state is not None and len(columns) == 1)
    state = _state or _learned(columns, highest, coefs, flag("raw", raw))
    if len(state) != len(columns):
        raise DataError(f"the basis has {len(state)} variables, but {len(columns)} are given.")
    bases = [
        polynomials.at(x) if polynomials else np.float_power.outer(x, np.arange(1.0, highest + 1))
        for polynomials, x in zip(state, columns, strict=True)
    ]
    degrees = list(_degrees(len(bases), highest))[1:]
    names = [".".join(map(str, each)) for each in degrees]
    if len(bases) > 1:
        factors = ([b[:, k - 1] for b, k in zip(bases, ks, strict=True) if k] for ks in degrees)
        bases = [np.array([*map(math.prod, factors)]).T]
    attributes = {} if is_simple or in_formula() else _attributes(state, degrees)
    return as_basis(
        bases[0], values[0], attributes, ("poly", {"degree": highest}, state), names
    ), state


def _learned(columns: list[Floats], degree: int, coefs: Any, raw: bool) -> list[Polynomials | None]:
    if raw:
        return [None] * len(columns)
    if coefs is None:
        return [Polynomials.learn(x, degree) for x in columns]
    given = coefs if isinstance(coefs, list) else [coefs]
    return [Polynomials.from_coefs(each, degree) for each in given]


def _attributes(state: list[Polynomials | None], degrees: list[tuple[int, ...]]) -> dict[str, Any]:
    coefs, totals = [each.coefs() for each in state if each], np.sum(degrees, axis=1)
    if len(state) == 1:
        found = {"coefs": coefs and coefs[0], "degree": totals}
    else:
        found = {"degree": totals, "coefs": coefs}
    return {**{k: each for k, each in found.items() if len(each)}, "class": ["poly", "matrix"]}


def _degrees(count: int, total: int) -> Iterator[tuple[int, ...]]:
    """Every `count` degrees that sum to `total` or less, the first varying fastest."""
    degrees = [0] * count
    while True:
        yield tuple(degrees)
        place = 0
        while place < count and sum(degrees) == total:
            degrees[place] = 0
            place += 1
        if place == count:
            return
        degrees[place] += 1

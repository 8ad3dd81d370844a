"""Terms that learn from the data and replay it: ``scale``, ``poly``, ``bs`` and ``ns``."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from regress.design.contrasts import MAX_COLUMNS
from regress.errors import DataError, FormulaError, warn
from regress.language.functions.registry import Reach, r_function
from regress.language.values import (
    Floats,
    Logical,
    Matrix,
    Value,
    as_numbers,
    as_vector,
    flag,
    length,
    one_count,
)
from regress.numerics.descriptive import accurate_mean, quantiles
from regress.numerics.triangle import absorb, column_norms, empty_triangle

Standardisation = tuple[Floats, Floats]


def _numbered(columns: Floats) -> Matrix:
    return Matrix(columns, tuple(str(j + 1) for j in range(columns.shape[1])))


def _check_width(count: float, function: str) -> None:
    if count > MAX_COLUMNS:
        raise FormulaError(f"{function}() would make more than {MAX_COLUMNS:,} columns.")


@r_function("scale", reach=Reach.LEARNED)
def _scale(
    x: Value,
    center: Value | None = None,
    scale: Value | None = None,
    *,
    _state: Standardisation | None = None,
) -> tuple[Matrix, Standardisation]:
    matrix = x if isinstance(x, Matrix) else Matrix(as_numbers(x)[:, None])
    if _state is None:
        columns = [column[~np.isnan(column)] for column in matrix.values.T]
        centres = scale_setting(center, "center", np.array([*map(accurate_mean, columns)]), 0)
        squares = [
            np.sum((c - m) ** 2) / max(1, len(c) - 1) for c, m in zip(columns, centres, strict=True)
        ]
        _state = centres, scale_setting(scale, "scale", np.sqrt(squares), 1)
    if np.any(_state[1] == 0):
        raise DataError("scale() cannot divide by a spread of zero: the column is constant.")
    return Matrix((matrix.values - _state[0]) / _state[1], matrix.names), _state


def scale_setting(argument: Value | None, name: str, learned: Floats, neutral: float) -> Floats:
    """``scale``'s `center` or `scale`: what was learned if TRUE, nothing if FALSE, or as given."""
    if argument is None or isinstance(argument, Logical):
        return learned if flag(argument, name, True) else np.full(len(learned), float(neutral))
    if len(given := as_vector(argument)) != len(learned):
        raise FormulaError(f"{name} needs one number for each of the {len(learned)} columns.")
    return given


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

    def at(self, x: Floats) -> Floats:
        """One column for each degree from 1."""
        z = (x - self.centre) / self.spread
        monic = [np.zeros(len(x)), np.ones(len(x))]
        for k, shift in enumerate(self.shifts):
            ratio = (self.norms[k] / self.norms[k - 1]) ** 2 if k else 0
            monic.append((z - shift) * monic[-1] - ratio * monic[-2])
        return (np.array(monic[2:]) / self.norms[1:, None]).T


def poly_arguments(values: tuple[Value, ...], degree: Value | None) -> tuple[list[Floats], int]:
    """The variables of a call of ``poly``, and the degree, which may stand second and unnamed."""
    if degree is None and len(values) == 2 and length(values[-1]) == 1:
        values, degree = values[:1], values[-1]
    columns = [column for each in values for column in np.column_stack([as_numbers(each)]).T]
    if len({len(column) for column in columns}) != 1:
        raise FormulaError("the variables of poly() differ in length; name the degree: degree = 2.")
    return columns, 1 if degree is None else one_count(degree, "degree", 1)


@r_function("poly", "polym", reach=Reach.LEARNED)
def _poly(
    *values: Value,
    degree: Value | None = None,
    raw: Value | None = None,
    _state: list[Polynomials] | None = None,
) -> tuple[Matrix, list[Polynomials]]:
    columns, highest = poly_arguments(values, degree)
    _check_width(max(highest, len(columns)), "poly")
    _check_width(math.comb(len(columns) + highest, highest) - 1, "poly")
    if flag(raw, "raw"):
        _state, bases = [], [np.power.outer(x, np.arange(1.0, highest + 1)) for x in columns]
    else:
        _state = _state or [Polynomials.learn(x, highest) for x in columns]
        bases = [polynomials.at(x) for polynomials, x in zip(_state, columns, strict=True)]
    if len(bases) == 1:
        return _numbered(bases[0]), _state
    degrees = list(_degrees(len(bases), highest))[1:]
    products = [
        math.prod(basis[:, k - 1] for basis, k in zip(bases, each, strict=True) if k)
        for each in degrees
    ]
    return Matrix(np.array(products).T, tuple(".".join(map(str, each)) for each in degrees)), _state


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


def _learn_knots(
    function: str,
    x: Floats,
    inner_count: int | None,
    knots: Value | None,
    boundary: Value | None,
) -> Floats:
    """The lower boundary, the inner knots and the upper boundary."""
    present = x[np.isfinite(x)]
    ends = (
        np.sort(as_vector(boundary))
        if boundary is not None
        else np.sort(present)[[0, -1] if len(present) else []]
    )
    if len(ends) != 2 or not -np.inf < ends[0] < ends[1] < np.inf:
        raise DataError(
            f"{function}() needs two different boundary knots, or a column that varies."
        )
    if knots is not None:
        inner = np.sort(as_vector(knots))
        if not np.all((inner >= ends[0]) & (inner <= ends[1])):
            raise DataError(f"{function}()'s knots must lie between {ends[0]:g} and {ends[1]:g}.")
    else:
        if inner_count is not None and inner_count < 0:
            warn(f"df was too small for {function}(), and the smallest possible was used.")
        _check_width(inner_count or 0, function)
        shares = np.linspace(0, 1, max(inner_count or 0, 0) + 2)[1:-1]
        inner = quantiles(present[(present >= ends[0]) & (present <= ends[1])], shares)
        inner = _off_the_boundary(function, inner, ends)
    return np.concatenate([ends[:1], inner, ends[1:]])


def _off_the_boundary(function: str, inner: Floats, ends: Floats) -> Floats:
    """Tied data can put a quantile on the boundary; R moves it an eighth of the way inward."""
    is_moved = False
    for end in ends:
        on_it = inner == end
        if not on_it.any():
            continue
        if on_it.all():
            raise DataError(
                f"all the knots of {function}() fall on its boundary, {end:g}; give knots =."
            )
        nearest = inner[~on_it][np.argmin(np.abs(inner[~on_it] - end))]
        inner, is_moved = np.where(on_it, end + (nearest - end) / 8, inner), True
    if is_moved:
        warn(f"{function}() moved knots that fell on the boundary to the inside.")
    return inner


def _padded(knots: Floats, degree: int) -> Floats:
    return np.pad(knots, degree, mode="edge")


@r_function("bs", reach=Reach.LEARNED)
def _b_splines(
    x: Value,
    df: Value | None = None,
    knots: Value | None = None,
    degree: Value | None = None,
    intercept: Value | None = None,
    Boundary_knots: Value | None = None,
    *,
    _state: Floats | None = None,
) -> tuple[Matrix, Floats]:
    from scipy.interpolate import BSpline

    numbers, first = as_vector(x), 0 if flag(intercept, "intercept") else 1
    _check_width(order := 3 if degree is None else one_count(degree, "degree", 1), "bs")
    if _state is None:
        inner_count = None if df is None else one_count(df, "df") - order - 1 + first
        _state = _learn_knots("bs", numbers, inner_count, knots, Boundary_knots)
    if np.any((numbers < _state[0]) | (numbers > _state[-1])):
        warn("some values lie beyond the boundary knots of bs(), where the basis is unreliable.")
    picked = np.eye(len(_state) + order - 1)[:, first:]
    return _numbered(BSpline(_padded(_state, order), picked, order)(numbers)), _state


@r_function("ns", reach=Reach.LEARNED)
def _natural_splines(
    x: Value,
    df: Value | None = None,
    knots: Value | None = None,
    intercept: Value | None = None,
    Boundary_knots: Value | None = None,
    *,
    _state: Floats | None = None,
) -> tuple[Matrix, Floats]:
    from scipy.interpolate import BSpline

    numbers, first = as_vector(x), 0 if flag(intercept, "intercept") else 1
    if _state is None:
        inner_count = None if df is None else one_count(df, "df") - 2 + first
        _state = _learn_knots("ns", numbers, inner_count, knots, Boundary_knots)
    # The cubic splines whose second derivative is zero at both ends, straight beyond them.
    picked = np.eye(len(_state) + 2)[:, first:]
    curvature = BSpline(_padded(_state, 3), picked, 3)(_state[[0, -1]], nu=2)
    natural = picked @ np.linalg.qr(curvature.T, "complete")[0][:, 2:]
    spline, inside = BSpline(_padded(_state, 3), natural, 3), numbers.clip(_state[0], _state[-1])
    return _numbered(spline(inside) + (numbers - inside)[:, None] * spline(inside, nu=1)), _state

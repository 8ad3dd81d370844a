"""Terms that learn from the data and replay it: ``scale`` and ``poly``."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from regress.base.limits import MAX_COLUMNS
from regress.base.registry import Reach, r_function, tagged
from regress.base.values import (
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
from regress.errors import DataError, FormulaError
from regress.numerics.descriptive import accurate_mean
from regress.numerics.triangle import absorb, column_norms, empty_triangle

Standardisation = tuple[Floats, Floats]


def numbered(columns: Floats) -> Matrix:
    """A basis whose columns are named 1, 2 and so on."""
    return Matrix(columns, tuple(str(j + 1) for j in range(columns.shape[1])))


def check_width(count: float, function: str) -> None:
    """Refuse a basis that is wider than a model may be."""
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


def _columns_of(values: tuple[Value, ...]) -> list[Floats]:
    return [column for each in values for column in np.column_stack([as_numbers(each)]).T]


@r_function("poly", "polym", reach=Reach.LEARNED)
def _poly(
    *parts: Any,
    degree: Value | None = None,
    raw: Value | None = None,
    _state: list[Polynomials | None] | None = None,
    **named: Any,
) -> tuple[Matrix, list[Polynomials | None]]:
    names, values = zip(*tagged(parts, named), strict=True)
    columns = _columns_of(values)
    # A single number that stands second is the degree, whatever it is called, as in deg = 2.
    # On one new row it may instead be a second variable, which the fit knows.
    is_variable = _state is not None and len(_state) == len(columns)
    if degree is None and len(values) == 2 and length(values[1]) == 1 and not is_variable:
        columns, degree = _columns_of(values[:1]), values[1]
    if len({len(column) for column in columns}) != 1:
        unknown = [name for name in names if name not in ("", "x")]
        raise FormulaError(
            f"poly() has no argument {unknown[-1]!r} here."
            if unknown
            else "the variables of poly() differ in length; name the degree: degree = 2."
        )
    highest = 1 if degree is None else one_count(degree, "degree", 1)
    check_width(max(highest, len(columns)), "poly")
    check_width(math.comb(len(columns) + highest, highest) - 1, "poly")
    _state = _state or [
        None if flag(raw, "raw") else Polynomials.learn(x, highest) for x in columns
    ]
    bases = [
        polynomials.at(x) if polynomials else np.float_power.outer(x, np.arange(1.0, highest + 1))
        for polynomials, x in zip(_state, columns, strict=True)
    ]
    if len(bases) == 1:
        return numbered(bases[0]), _state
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

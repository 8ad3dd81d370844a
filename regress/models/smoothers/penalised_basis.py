"""Cubic B-splines on [0, 1] with a penalty on their curvature, in banded matrices."""

from typing import Any, NamedTuple

import numpy as np
from scipy.interpolate import BSpline
from scipy.linalg import LinAlgError, cho_solve_banded, cholesky_banded
from scipy.sparse import diags

from regress.base.values import Floats
from regress.errors import DataError

# R integrates t**2 over [0, 1] as this, which moves lambda in its fourth digit.
_THIRD = 0.333


def unsolvable(lambda_: float) -> DataError:
    """The error for equations that rounding has made singular."""
    return DataError(
        f"the spline cannot be solved at lambda {lambda_:.3g}: the smoothing is far too light or "
        "too heavy, or some x values nearly coincide."
    )


class Solved(NamedTuple):
    """The fit at one lambda."""

    lambda_: float
    coefficients: Floats
    fitted: Floats
    leverages: Floats


class PenalisedBasis:
    """The normal equations of a smoothing spline through distinct, increasing `x`."""

    def __init__(self, inner: Floats, x: Floats, y: Floats, weights: Floats) -> None:
        self.knots = np.r_[[inner[0]] * 3, inner, [inner[-1]] * 3]
        self.basis, self.weights = BSpline.design_matrix(x, self.knots, 3), weights
        self.gram = self.basis.T @ diags(weights) @ self.basis
        self.products, self.moments = _bands(self.gram), self.basis.T @ (weights * y)
        self.penalty = _bands(self._curvature(inner))
        self.ratio = float(self.products[0, 2:-3].sum() / self.penalty[0, 2:-3].sum())

    def _curvature(self, inner: Floats) -> Any:
        """The integrals of the products of second derivatives, which are straight between knots."""
        knots, size = self.knots, len(self.knots) - 4
        first, second = 3 / (knots[4:-1] - knots[1:-4]), 2 / (knots[4:-2] - knots[2:-4])
        slopes = diags([-first, first], [0, 1], (size - 1, size))
        at_knots = (diags([-second, second], [0, 1], (size - 2, size - 1)) @ slopes).tocsr()
        left, rise, widths = at_knots[:-1], at_knots[1:] - at_knots[:-1], diags(np.diff(inner))
        mixed = left.T @ widths @ rise
        return left.T @ widths @ left + (mixed + mixed.T) / 2 + _THIRD * (rise.T @ widths @ rise)

    def root(self, lambda_: float) -> Floats:
        """The bands of the Cholesky factor of the equations."""
        try:
            return np.asarray(cholesky_banded(self.products + lambda_ * self.penalty, lower=True))
        except (LinAlgError, ValueError):
            raise unsolvable(lambda_) from None

    def solve(self, lambda_: float) -> Solved:
        """The fit at this lambda."""
        root = self.root(lambda_)
        coefficients, inverse = cho_solve_banded((root, True), self.moments), _inverse_bands(root)
        values, first = self.basis.data.reshape(-1, 4), self.basis.indices[::4]
        variances = sum(
            (1 if i == j else 2) * values[:, i] * values[:, j] * inverse[j - i, first + i]
            for i in range(4)
            for j in range(i, 4)
        )
        return Solved(lambda_, coefficients, self.basis @ coefficients, self.weights * variances)


def _bands(matrix: Any) -> Floats:
    return np.array([np.pad(matrix.diagonal(k), (0, k)) for k in range(4)])


def _inverse_bands(root: Floats) -> Floats:
    """The same bands of the inverse, by the recursion of Hutchinson and de Hoog (1985)."""
    rows = []
    # The inverse among the three columns after the present one.
    s11 = s12 = s13 = s22 = s23 = s33 = 0.0
    for pivot, a, b, c in np.vstack([root[0], -root[1:] / root[0]]).T[::-1].tolist():
        s01, s02 = a * s11 + b * s12 + c * s13, a * s12 + b * s22 + c * s23
        s03 = a * s13 + b * s23 + c * s33
        s00 = pivot**-2 + a * s01 + b * s02 + c * s03
        rows.append((s00, s01, s02, s03))
        s11, s12, s13, s22, s23, s33 = s00, s01, s02, s11, s12, s22
    return np.array(rows[::-1]).T

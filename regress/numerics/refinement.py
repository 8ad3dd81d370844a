"""Iterative refinement of a least-squares solution, for the problems that need it.

Each step works out the residuals r and X'Wr in compensated arithmetic, and corrects the
coefficients through the triangle that is already there (the corrected semi-normal equations).
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.linalg import cho_solve

from regress.numerics.compensated import transposed_product, two_product, two_sum
from regress.numerics.triangle import Floats, Solution, column_norms

_EPSILON = float(np.finfo(float).eps)
# Below this magnification of rounding error, a plain solution already has about 13 digits.
_HARMLESS = 300
_WANTED = 1e-13
_MAX_STEPS = 4


@dataclass(frozen=True)
class Misfit:
    """X'Wr as a sum of two parts, and r'Wr, over some of the rows."""

    high: Floats
    low: Floats
    residual_products: Floats

    def __add__(self, other: "Misfit") -> "Misfit":
        high, lost = two_sum(self.high, other.high)
        products = self.residual_products + other.residual_products
        return Misfit(high, self.low + other.low + lost, products)


def exact_residuals(x: Floats, y: Floats, coefficients: Floats) -> tuple[Floats, Floats]:
    """``y - x @ coefficients`` as a sum of two parts."""
    pairs = [transposed_product(x.T, -column) for column in coefficients.T]
    high, lost = two_sum(y, np.column_stack([pair[0] for pair in pairs]))
    return two_sum(high, lost + np.column_stack([pair[1] for pair in pairs]))


def misfit_of(x: Floats, y: Floats, weights: Floats | None, coefficients: Floats) -> Misfit:
    """The misfit of one block of rows."""
    residuals, low = exact_residuals(x, y, coefficients)
    high = residuals
    if weights is not None:
        high, lost = two_product(residuals, weights[:, None])
        low = low * weights[:, None] + lost
    pairs = [transposed_product(x, *parts) for parts in zip(high.T, low.T, strict=True)]
    sums, errors = (np.column_stack(part) for part in zip(*pairs, strict=True))
    return Misfit(sums, errors, residuals.T @ high)


def needs_refinement(solution: Solution) -> bool:
    """Whether near collinearity, or a nearly perfect fit, has cost digits that matter."""
    if not solution.rank:
        return False
    lengths, spreads = column_norms(solution.factor), column_norms(solution.inverse.T)
    unexplained, explained = (
        np.sqrt(solution.residual_products.diagonal()),
        column_norms(solution.effects),
    )
    if (explained > _HARMLESS * unexplained).any():
        return True
    if (lengths * spreads).max() <= _HARMLESS:
        return False
    # The first-order perturbation bound for each coefficient.
    sizes = np.abs(solution.coefficients)
    error = np.outer(spreads, explained + unexplained + lengths @ sizes)
    error += np.outer(np.abs(solution.unscaled_covariance) @ lengths, unexplained)
    return bool((_EPSILON * error > _WANTED * sizes).any())


def refine(solution: Solution, measure: Callable[[Floats], Misfit], is_saturated: bool) -> Solution:
    """The solution corrected until it settles; `measure` makes one pass over the rows."""
    lengths = column_norms(solution.factor)
    shrinkage = _EPSILON * solution.rank * (lengths * column_norms(solution.inverse.T)).max()
    negligible = _EPSILON**1.75 * np.outer(1 / lengths, column_norms(solution.effects))
    coefficients = solution.coefficients
    for _ in range(_MAX_STEPS):
        misfit = measure(coefficients)
        gradient = misfit.high + misfit.low
        if shrinkage > 0.1 or not np.isfinite(gradient).all():
            return solution
        step = cho_solve((solution.factor, False), gradient)
        corrected = np.where(np.abs(coefficients + step) > negligible, coefficients + step, 0.0)
        products = misfit.residual_products
        is_settled = (shrinkage * np.abs(step) <= _EPSILON * np.abs(corrected)).all()
        # In a perfect fit the step accounts for all of r'r, and only another pass tells the rest.
        is_perfect = ((step * gradient).sum(axis=0) > 1e-14 * products.diagonal()).any()
        if np.array_equal(corrected, coefficients) or (is_settled and not is_perfect):
            coefficients = corrected
            break
        coefficients = corrected
    products = solution.residual_products if is_saturated else products
    return replace(solution, coefficients=coefficients, residual_products=products, is_refined=True)

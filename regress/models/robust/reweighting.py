"""M-estimation by iterated reweighted least squares (Venables and Ripley 2002, section 6.5)."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.special import ndtr

from regress.arguments import checked_amount, checked_count, finite_numbers, numbers
from regress.base.values import Floats
from regress.dispatch import refuse_unknown_keywords
from regress.errors import ArgumentError, DataError, choose, warn
from regress.fitting.call import ModelCall
from regress.fitting.least_squares import full_rank_solution
from regress.fitting.model import Model
from regress.fitting.observations import Observations
from regress.models.robust.elemental import Criterion, search
from regress.models.robust.psi import psi_bisquare, psi_hampel, psi_huber
from regress.numerics.triangle import Solution, solve

_PSI = {"psi.huber": psi_huber, "psi.bisquare": psi_bisquare, "psi.hampel": psi_hampel}
_STARTING_SAMPLES = 200


@dataclass(frozen=True, eq=False)
class Reweighted:
    """The last step, its scale and robustness weights, and the change that each step made."""

    triangle: Floats
    solution: Solution
    scale: float
    weights: Floats
    changes: Floats
    converged: bool


def psi_of(call: ModelCall) -> Callable[..., Floats]:
    """The weight function that a call asks for, with its tuning constants."""
    psi = call.arguments.get("psi", psi_huber)
    if not callable(psi):
        name = psi.replace("_", ".") if isinstance(psi, str) else psi
        psi = _PSI[choose("psi", name, list(_PSI))]
    constants = {name: call.arguments[name] for name in "kabc" if name in call.arguments}
    refuse_unknown_keywords(psi, constants, f"{getattr(psi, '__name__', 'psi')}()")
    return partial(psi, **constants)


def reweighted(call: ModelCall, rows: Observations) -> Reweighted:
    """Estimate the scale and refit, until the residuals or coefficients settle."""
    psi, target, everything = psi_of(call), rows.target()[:, 0], slice(None)
    limit = checked_count("maxit", call.argument("maxit"), 1)
    accuracy = checked_amount("acc", call.argument("acc"))
    watches_residuals = choose("test_vec", call.argument("test_vec"), ("resid", "coef")) == "resid"
    prior = np.ones(rows.row_count) if rows.weights is None else rows.weights
    triangle = rows.triangle()
    solution = full_rank_solution(call, rows, triangle)
    coefficients = _start(call, rows, solution)
    residuals = rows.weighted(target - rows.product(coefficients))
    rescale = _scale_estimator(call, rows.count - rows.design.width)
    # Rows of weight zero have residuals of zero, which must not pull the median down.
    scale = 1.4826 * float(np.median(np.abs(residuals[prior > 0])))
    noise = 1e-13 * np.abs(rows.weighted(target)).mean()
    weights, changes = np.ones(rows.row_count), list[float]()
    while len(changes) < limit and not (changes and changes[-1] <= accuracy):
        scale = rescale(residuals[prior > 0], scale)
        if scale <= noise:  # Most of the rows are fitted exactly.
            return Reweighted(
                triangle, _held(solution, coefficients), 0.0, weights, np.array(changes), True
            )
        weights = numbers("psi", psi(residuals / scale))
        if weights.shape != prior.shape or not np.all((weights >= 0) & (weights < np.inf)):
            raise ArgumentError("psi must return a weight, 0 or more, for each residual.")
        roots = np.sqrt(weights * prior)
        triangle = rows.scaled_triangle(roots, roots * target, everything)
        solution = solve(triangle, rows.design.width, int(np.count_nonzero(roots)))
        if solution.rank < rows.design.width:
            raise DataError(
                "psi gave weight zero to so many rows that the rest do not determine the "
                "coefficients. Use psi_huber, or a larger tuning constant."
            )
        before = residuals if watches_residuals else coefficients
        coefficients = solution.coefficients[:, 0]
        residuals = rows.weighted(target - rows.product(coefficients))
        moved = (residuals if watches_residuals else coefficients) - before
        changes.append(math.sqrt(moved @ moved / (before @ before or 1)))
    if changes[-1] > accuracy:
        warn(f"rlm() failed to converge in {limit} steps; raise maxit.")
    return Reweighted(
        triangle, solution, scale, weights, np.array(changes), changes[-1] <= accuracy
    )


def _held(solution: Solution, coefficients: Floats) -> Solution:
    return replace(solution, coefficients=coefficients[:, None])


def _start(call: ModelCall, rows: Observations, least_squares: Solution) -> Floats:
    given, width = call.argument("init"), rows.design.width
    if isinstance(given, str):
        if choose("init", given, ("ls", "lts")) == "ls":
            return least_squares.coefficients[:, 0]
        criterion = Criterion.usual("lts", rows.row_count, width)
        x, y = rows.design_rows.matrix(), rows.target()[:, 0]
        return search(x, y, criterion, width, _STARTING_SAMPLES, adjusts=False).coefficients
    start = finite_numbers("init", given.coef() if isinstance(given, Model) else given)
    if len(start) != width:
        raise ArgumentError(f"init must have {width} coefficients, not {len(start)}.")
    return start


def _scale_estimator(call: ModelCall, df: int) -> Callable[[Floats, float], float]:
    """What gives the next scale, from the residuals and the last scale."""
    if choose("scale_est", call.argument("scale_est"), ("MAD", "Huber", "proposal 2")) == "MAD":
        if "k2" in call.arguments:
            raise ArgumentError('k2 goes with scale_est="Huber"; the constant of psi_huber is k.')
        return lambda residuals, _: float(np.median(np.abs(residuals))) / 0.6745
    k = checked_amount("k2", call.argument("k2"), False)
    # The variance of a normal variable that is clipped at k.
    tails = 2 * ndtr(-k)
    expected = 1 - tails + k**2 * tails - k * math.sqrt(2 / math.pi) * math.exp(-(k**2) / 2)
    return lambda residuals, scale: math.sqrt(
        np.minimum(residuals**2, (k * scale) ** 2).sum() / (df * expected)
    )

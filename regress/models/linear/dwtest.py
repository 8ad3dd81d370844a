"""Durbin and Watson's (1950, 1971) test for errors that follow their neighbours."""

from typing import Any

import numpy as np

from regress.arguments import (
    checked_amount,
    checked_count,
)
from regress.base.values import Floats
from regress.dispatch import verb
from regress.distributions import pnorm
from regress.errors import ArgumentError, DataError, choose, warn
from regress.fitting.side_frames import row_order
from regress.models.linear.tested_models import tested_model
from regress.results.htest import HTest

# The exact p-value needs the eigenvalues of an n x n matrix.
MAX_EXACT_ROWS = 2000
_CLAIMS = {"greater": "greater than 0", "two.sided": "not 0", "less": "less than 0"}


@verb
def dwtest(
    formula: Any,
    order_by: Any = None,
    alternative: str = "greater",
    iterations: int = 15,
    exact: bool | None = None,
    tol: float = 1e-10,
    data: Any = None,
) -> HTest:
    """The Durbin-Watson test for autocorrelated errors (lmtest's ``dwtest``).

    Parameters
    ----------
    formula : model or str
        Without weights.
    order_by : array-like or str, optional
        What puts the rows in order: a value for each row used, or a formula such as ``"~ year"``.
    alternative : {"greater", "two.sided", "less"}
        The sign of the autocorrelation.
    iterations : int
        The number of points in each integral of the exact p-value. More are used if these leave
        an error of 0.005 or more.
    exact : bool, optional
        Whether the p-value is exact, or from a normal approximation. By default it is exact for
        fewer than 100 rows. It cannot be for more than 2000.
    tol : float
        Smaller eigenvalues count as zero.
    data : data frame, optional
        Where the variables of the formulas are. By default the model's data.

    Returns
    -------
    HTest

    Examples
    --------
    >>> show(dwtest(lm("dist ~ speed", data("cars")))["p.value"])
    [1] 0.09521709
    """
    side = choose("alternative", alternative, tuple(_CLAIMS))
    points, tol = checked_count("iterations", iterations, 1, 1000), checked_amount("tol", tol)
    model, name = tested_model(dwtest, formula, order_by, data)
    rows = model.observations("dwtest")
    if rows.weights_vary:
        raise ArgumentError("dwtest() does not take a weighted model; test the unweighted one.")
    if model.residual_df < 2:
        raise DataError("dwtest() needs 2 or more residual degrees of freedom, not 1.")
    if exact and rows.count > MAX_EXACT_ROWS:
        raise ArgumentError(
            f"the exact p-value takes at most {MAX_EXACT_ROWS} rows, not {rows.count}. "
            "Use exact=False: the approximation is close for so many."
        )
    order = slice(None) if order_by is None else row_order(model, order_by, data, "dwtest")
    residuals = model.residual_matrix[order, 0]
    basis = np.concatenate([block for _, block in model.basis_blocks("dwtest")])[order]
    statistic = float(np.sum(np.diff(residuals) ** 2) / np.sum(residuals**2))

    tails = None
    if rows.count < 100 if exact is None else exact:
        roots = _eigenvalues(basis)
        tails = _exact_tails(roots[roots > tol] - statistic, points)
        if tails is None:
            warn("the exact p-value cannot be computed, so the approximate one is given.")
    below, above = tails or _approximate_tails(basis, statistic)
    p_values = {"greater": below, "less": above, "two.sided": min(1, 2 * min(below, above))}
    claim = f"true autocorrelation is {_CLAIMS[side]}"
    return HTest.build(
        "Durbin-Watson test", name, {"DW": statistic}, p_values[side], alternative=claim
    )


def _eigenvalues(basis: Floats) -> Floats:
    """The values between which the statistic lies, one for each residual degree of freedom."""
    residual_space = np.linalg.qr(basis, mode="complete")[0][:, basis.shape[1] :]
    steps = np.diff(residual_space, axis=0)
    return np.linalg.eigvalsh(steps.T @ steps)


def _exact_tails(weights: Floats, points: int) -> tuple[float, float] | None:
    """R's value, unless more points show it to be far out, as it can be near 100 rows."""
    coarse, fine = _pan_tails(weights, points), _pan_tails(weights, points + 100)
    if coarse is None or fine is None:
        return None
    return coarse if abs(coarse[0] - fine[0]) < 0.005 else fine


def _pan_tails(weights: Floats, points: int) -> tuple[float, float] | None:
    """The chances that a weighted sum of chi-squares is below and above zero, if they can be had.

    This is Pan's (1964) method. The tail on the side with fewer weights is an alternating sum of
    integrals between pairs of them, each taken by the Gauss-Chebyshev rule.
    """
    is_lower = bool(np.sum(weights < 0) < np.sum(weights > 0))
    # The integrals reach 1e10 by 100 rows and then cancel, so every spare digit counts.
    roots = np.sort(weights if is_lower else -weights).astype(np.longdouble)
    nodes = np.cos((np.arange(points) + 0.5) * np.arccos(np.longdouble(-1)) / points)
    integrals = []
    with np.errstate(all="ignore"):
        for first in range(0, int(np.sum(roots < 0)), 2):
            # An odd root out pairs with zero.
            pair = roots[first : first + 2]
            pair = pair[pair < 0]
            low, high = np.append(pair, 0.0)[:2]
            y = (low + high) / 2 + (high - low) / 2 * nodes[:, None]
            others = np.delete(roots, first + np.arange(len(pair)))
            integrals.append(np.sqrt(np.abs(y / (y - others))).prod(axis=1).mean())
        tail = float(sum(integrals[::2]) - sum(integrals[1::2]))
    rounding = max(integrals, default=0) * np.finfo(np.longdouble).eps
    if not rounding <= 1e-3 * tail <= 1e-3:
        return None
    return (tail, 1 - tail) if is_lower else (1 - tail, tail)


def _approximate_tails(basis: Floats, statistic: float) -> tuple[float, float]:
    """The tails of the normal distribution that has the statistic's mean and variance."""
    n, k = basis.shape
    if n < 5:
        warn("there are too few rows for an approximate p-value, so it is set to 1.")
        return 1.0, 1.0
    # With D the matrix that takes differences and A = D'D, these give Q'AQ and the size of AQ.
    steps = np.diff(basis, axis=0)
    inner = steps.T @ steps
    bends = np.sum(np.diff(steps, axis=0) ** 2) + np.sum(steps[[0, -1]] ** 2)
    total = 2 * (n - 1) - np.trace(inner)
    squares = 2 * (3 * n - 4) - 2 * bends + np.sum(inner**2)
    mean = total / (n - k)
    z = (statistic - mean) / np.sqrt(2 * (squares - total * mean) / ((n - k) * (n - k + 2)))
    return float(pnorm(z)), float(pnorm(-z))

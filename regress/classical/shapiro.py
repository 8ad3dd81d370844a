"""The Shapiro-Wilk test, with the approximations that Royston (1992, 1995) published.

scipy's p-value is up to 1e-6 from R's, which shows in the seven digits of ``test["p.value"]``.
"""

from typing import Any

import numpy as np
from numpy.polynomial.polynomial import polyval
from scipy.special import ndtr, ndtri

from regress.arguments import (
    numeric_column,
)
from regress.base.values import Floats
from regress.errors import ArgumentError, DataError
from regress.fitting.model import Model
from regress.language.scope import ArgumentText
from regress.results.htest import HTest

# Corrections to the two outermost coefficients, as polynomials in 1 / sqrt(n).
_CORRECTIONS = (
    (0, 0.221157, -0.147981, -2.071190, 4.434685, -2.706056),
    (0, 0.042981, -0.293762, -1.752461, 5.682633, -3.582633),
)


def shapiro_test(x: Any) -> HTest:
    """The Shapiro-Wilk test of normality (R's ``shapiro.test``).

    Parameters
    ----------
    x : array-like
        From 3 to 5000 numbers. Missing ones are left out.

    Returns
    -------
    HTest

    Examples
    --------
    >>> show(shapiro_test(residuals(lm("dist ~ speed", data("cars"))))["p.value"])
    [1] 0.02152458
    """
    if isinstance(x, Model):
        raise ArgumentError("shapiro_test() takes numbers: write shapiro_test(residuals(model)).")
    values = numeric_column("x", x)
    values = np.sort(values[~np.isnan(values)])
    if not 3 <= len(values) <= 5000:
        advice = " For more, look at qqnorm(x)." if len(values) > 3 else ""
        raise DataError(f"shapiro_test() needs from 3 to 5000 values, not {len(values)}.{advice}")
    if not np.isfinite(values).all() or values[0] == values[-1]:
        raise DataError("shapiro_test() needs finite values that are not all the same.")
    values = (values - values.mean()) / np.ptp(values)
    coefficients = _coefficients(len(values))
    # W is a squared correlation. Its distance from 1 is found directly, which keeps its digits.
    unexplained = values - values.mean() - (coefficients @ values) * coefficients
    shortfall = float(np.mean(unexplained**2) / values.var())
    return HTest.build(
        "Shapiro-Wilk normality test",
        ArgumentText(shapiro_test, "x", x),
        {"W": 1 - shortfall},
        _p_value(shortfall, len(values)),
    )


def _coefficients(n: int) -> Floats:
    """The weights of the ordered values: they add up to 0, and their squares to 1."""
    scores: Floats = ndtri((np.arange(1, n + 1) - 0.375) / (n + 0.25))
    scores /= np.linalg.norm(scores)
    if n == 3:
        return scores
    ends = 2 if n > 5 else 1
    outer = scores[:ends] - [polyval(n**-0.5, each) for each in _CORRECTIONS[:ends]]
    inner = scores[ends:-ends]
    inner *= np.sqrt((1 - 2 * outer @ outer) / (inner @ inner))
    return np.concatenate([outer, inner, -outer[::-1]])


def _p_value(shortfall: float, n: int) -> float:
    """The chance that normal data leave W this far below 1."""
    if n == 3 or not shortfall:
        return max(0.0, 1 - 6 / np.pi * float(np.arcsin(np.sqrt(shortfall))))
    if n <= 11:
        y = -np.log(0.459 * n - 2.273 - np.log(shortfall))
        mean = polyval(n, (0.5440, -0.39978, 0.025054, -0.0006714))
        log_sd = polyval(n, (1.3822, -0.77857, 0.062767, -0.0020322))
    else:
        y = np.log(shortfall)
        mean = polyval(np.log(n), (-1.5861, -0.31082, -0.083751, 0.0038915))
        log_sd = polyval(np.log(n), (-0.4803, -0.082676, 0.0030302))
    return float(ndtr((mean - y) / np.exp(log_sd)))

"""Means, variances and quantiles by R's definitions, on arrays with no missing values."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regress.errors import ArgumentError
from regress.numerics.compensated import sum_rows, two_product

Floats = NDArray[np.float64]

# Hyndman and Fan's continuous types put the k-th of n values at (k - a) / (n + 1 - a - b).
_PLOTTING_CONSTANTS = {4: (0, 1), 5: (0.5, 0.5), 6: (0, 0), 8: (1 / 3, 1 / 3), 9: (3 / 8, 3 / 8)}
_FUZZ = 4 * np.finfo(float).eps


def accurate_mean(x: Floats) -> float:
    """The mean, correctly rounded as R's is, so that a tie prints the same way."""
    if not len(x):
        return math.nan
    with np.errstate(all="ignore"):
        total, error = sum_rows(x)
        rough = total / len(x)
        product, lost = two_product(rough, np.array(float(len(x))))
        mean = rough + ((total - product) - lost + error) / len(x)
    return float(mean if np.isfinite(mean) else rough)


def trimmed_mean(x: Floats, share: float) -> float:
    """The mean without this share of the values at each end."""
    if share >= 0.5:
        return float(np.median(x))
    cut = math.floor(len(x) * max(share, 0))
    return accurate_mean(np.sort(x)[cut : len(x) - cut] if cut else x)


def variance(x: Floats) -> float:
    """The variance with divisor n - 1."""
    if len(x) < 2:
        return math.nan
    with np.errstate(invalid="ignore"):
        return float(np.sum((x - accurate_mean(x)) ** 2) / (len(x) - 1))


def quantile_places(count: int, probs: ArrayLike, type: int = 7) -> tuple[NDArray[np.intp], Floats]:
    """The two order statistics (from 0) around each quantile, and the weight of the upper."""
    p = np.atleast_1d(np.asarray(probs, dtype=float))
    if not np.all((p >= -1e-14) & (p <= 1 + 1e-14)):
        raise ArgumentError("probs must lie between 0 and 1; for 95% write 0.95.")
    if type not in range(1, 10):
        raise ArgumentError(f"type must be a whole number from 1 to 9, not {type!r}.")
    if type == 7:
        position = 1 + (count - 1) * p
    elif type in _PLOTTING_CONSTANTS:
        a, b = _PLOTTING_CONSTANTS[type]
        position = a + p * (count + 1 - a - b)
    else:
        position = count * p - 0.5 * (type == 3)
    below = np.floor(position * (1 + _FUZZ * (type != 7)))
    weight = position - below
    if type <= 3:
        on_the_step = {1: 0.0, 2: 0.5, 3: below % 2}[type]
        weight = np.where(weight > 0, 1.0, on_the_step)
    elif type != 7:
        weight[np.abs(weight) < _FUZZ] = 0
    return np.clip([below - 1, below], 0, count - 1).astype(np.intp), weight


def interpolate(lower: Floats, upper: Floats, weight: Floats) -> Floats:
    """Quantiles from the order statistics around them."""
    with np.errstate(invalid="ignore"):
        between = (1 - weight) * lower + weight * upper
    return np.where((weight <= 0) | (lower == upper), lower, np.where(weight == 1, upper, between))


def quantiles(x: Floats, probs: ArrayLike, type: int = 7) -> Floats:
    """R's ``quantile``."""
    places, weight = quantile_places(len(x), probs, type)
    if not len(x):
        return np.full(len(weight), np.nan)
    # numpy's vectorised sort beats partitioning at several places.
    lower, upper = np.sort(x)[places]
    return interpolate(lower, upper, weight)

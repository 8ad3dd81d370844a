"""Draws from the gamma distribution and its relatives, the beta and F."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from regress.distributions.gamma import gamma_scale
from regress.rng.arguments import Floats, length_wanted
from regress.rng.beta import Beta
from regress.rng.continuous import rchisq
from regress.rng.gamma import gamma_sampler
from regress.rng.parameters import draw_where, nan_unless, recycled
from regress.rng.rejection import Reader, draws, one_by_one


def rgamma(
    n: ArrayLike, shape: ArrayLike, rate: ArrayLike | None = None, scale: ArrayLike | None = None
) -> Floats:
    """Draw from the gamma distribution (R's ``rgamma``).

    Parameters
    ----------
    n : int or vector
        How many to draw. A vector stands for its length.
    shape, rate, scale : float or vector
        As in `dgamma`, recycled to length `n`.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> set_seed(1)
    >>> rgamma(3, 2, rate=4).round(4)
    array([0.2077, 0.8927, 0.8658])
    """
    count = length_wanted(n)
    form, size = recycled("shape", shape, count), recycled("scale", gamma_scale(rate, scale), count)
    valid = (form >= 0) & (size >= 0)
    is_zero, is_finite = (form == 0) | (size == 0), np.isfinite(form + size)
    x = draw_where(valid & is_finite & ~is_zero, count, partial(draws, gamma_sampler), form)
    with np.errstate(all="ignore"):
        x = np.where(is_zero, 0, np.where(is_finite, size * x, np.inf))
    return nan_unless(valid, x, "shape and rate or scale must be >= 0")


def rbeta(
    n: ArrayLike, shape1: ArrayLike, shape2: ArrayLike, ncp: ArrayLike | None = None
) -> Floats:
    """Draw from the beta distribution (R's ``rbeta``).

    Parameters
    ----------
    n : int or vector
        How many to draw. A vector stands for its length.
    shape1, shape2, ncp : float or vector
        As in `dbeta`, recycled to length `n`. As in R, an `ncp` of 0 gives other draws than None.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> set_seed(1)
    >>> rbeta(3, 2, 5).round(4)
    array([0.1755, 0.3243, 0.1456])
    """
    count = length_wanted(n)
    a, b = recycled("shape1", shape1, count), recycled("shape2", shape2, count)
    if ncp is not None:
        x = rchisq(count, 2 * a, ncp)
        with np.errstate(all="ignore"):
            return x / (x + rchisq(count, 2 * b))
    valid = (np.minimum(a, b) > 1e-100) & (np.maximum(a, b) < 1e100)
    x = draw_where(valid, count, partial(draws, Beta), a, b)
    return nan_unless(valid, x, "shape1 and shape2 must be finite and above 0")


def rf(n: ArrayLike, df1: ArrayLike, df2: ArrayLike, ncp: ArrayLike | None = None) -> Floats:
    """Draw from the F distribution (R's ``rf``).

    Parameters
    ----------
    n : int or vector
        How many to draw. A vector stands for its length.
    df1, df2, ncp : float or vector
        As in `df`, recycled to length `n`. As in R, an `ncp` of 0 gives other draws than None.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> set_seed(1)
    >>> rf(3, 5, 24).round(4)
    array([0.3537, 1.5584, 1.7955])
    """
    count = length_wanted(n)
    above, below = recycled("df1", df1, count), recycled("df2", df2, count)
    valid = (above > 0) & (below > 0)
    with np.errstate(all="ignore"):
        if ncp is not None:
            return (rchisq(count, above, ncp) / above) / (rchisq(count, below) / below)
        x = draw_where(valid, count, partial(one_by_one, _variance_ratio), above, below)
    return nan_unless(valid, x, "df1 and df2 must be above 0")


def _variance_ratio(reader: Reader, *dfs: float) -> float:
    above, below = (2 * gamma_sampler(df / 2).draw(reader) / df if df < np.inf else 1 for df in dfs)
    return float(np.divide(above, below))

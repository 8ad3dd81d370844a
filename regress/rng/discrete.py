"""Draws from discrete distributions."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regress.errors import ArgumentError
from regress.rng.arguments import Floats, length_wanted
from regress.rng.binomial import binomials
from regress.rng.parameters import draw_where, nan_unless, recycled
from regress.rng.poisson import poissons


def rbinom(n: ArrayLike, size: ArrayLike, prob: ArrayLike) -> NDArray[Any]:
    """Draw from the binomial distribution (R's ``rbinom``).

    Parameters
    ----------
    n : int or vector
        How many to draw. A vector stands for its length.
    size, prob : float or vector
        The number of trials and the probability of success, recycled to length `n`.

    Returns
    -------
    ndarray
        Integers, or floats if an invalid parameter gave NaN.

    Examples
    --------
    >>> set_seed(1)
    >>> rbinom(5, 20, 0.5)
    array([ 9,  9, 10, 13,  8])
    """
    count = length_wanted(n)
    trials, p = recycled("size", size, count), recycled("prob", prob, count)
    valid = np.isfinite(trials) & (trials >= 0) & (trials == np.floor(trials)) & (p >= 0) & (p <= 1)
    if (valid & (trials > 1e15)).any():
        raise ArgumentError("size can be at most 1e15. For more trials, use rnorm or rpois.")
    random = valid & (trials > 0) & (p > 0) & (p < 1)
    drawn = draw_where(random, count, binomials, trials, p)
    rule = "size must be a whole number >= 0 and prob from 0 to 1"
    return _counts(nan_unless(valid, np.where(p == 1, trials, drawn), rule))


def rpois(n: ArrayLike, lambda_: ArrayLike) -> NDArray[Any]:
    """Draw from the Poisson distribution (R's ``rpois``).

    Parameters
    ----------
    n : int or vector
        How many to draw. A vector stands for its length.
    lambda_ : float or vector
        The mean, recycled to length `n`.

    Returns
    -------
    ndarray
        Integers, or floats if an invalid parameter gave NaN.

    Examples
    --------
    >>> set_seed(1)
    >>> rpois(5, 3)
    array([2, 2, 3, 5, 2])
    """
    count = length_wanted(n)
    mean = recycled("lambda_", lambda_, count)
    valid = np.isfinite(mean) & (mean >= 0)
    drawn = draw_where(valid & (mean > 0), count, poissons, mean)
    return _counts(nan_unless(valid, drawn, "lambda_ must be finite and >= 0"))


def _counts(values: Floats) -> NDArray[Any]:
    """Integers, unless there is a NaN or a value too large for one."""
    return values.astype(np.int64) if (values < 2.0**63).all() else values

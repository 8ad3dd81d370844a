"""Draws from discrete distributions."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regress.distributions.nbinom import prob_or_mu
from regress.errors import ArgumentError
from regress.rng.arguments import Floats, length_wanted
from regress.rng.binomial import binomials
from regress.rng.gamma import gamma_sampler
from regress.rng.parameters import draw_where, nan_unless, recycled
from regress.rng.poisson import poisson_sampler, poissons
from regress.rng.rejection import Reader, one_by_one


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


def rnbinom(
    n: ArrayLike, size: ArrayLike, prob: ArrayLike | None = None, mu: ArrayLike | None = None
) -> NDArray[Any]:
    """Draw from the negative binomial distribution (R's ``rnbinom``).

    Parameters
    ----------
    n : int or vector
        How many to draw. A vector stands for its length.
    size, prob, mu : float or vector
        As in `dnbinom`, recycled to length `n`.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> set_seed(1)
    >>> rnbinom(5, 2, mu=4)
    array([3, 2, 2, 2, 2])
    """
    count = length_wanted(n)
    ((name, given),) = prob_or_mu(prob, mu).items()
    shape, second = recycled("size", size, count), recycled(name, given, count)
    with np.errstate(all="ignore"):
        scale = second / shape if name == "mu" else (1 - second) / second
    valid = np.isfinite(shape + scale) & (shape > 0) & (scale >= 0)
    drawn = draw_where(
        valid & (scale > 0), count, partial(one_by_one, _mixed_poisson), shape, scale
    )
    rule = "size must be finite and above 0, prob above 0 and at most 1, and mu finite and >= 0"
    return _counts(nan_unless(valid, drawn, rule))


def _mixed_poisson(reader: Reader, shape: float, scale: float) -> float:
    mean = scale * gamma_sampler(shape).draw(reader)
    return poisson_sampler(mean).draw(reader) if mean else 0


def _counts(values: Floats) -> NDArray[Any]:
    """Integers, unless there is a NaN or a value too large for one."""
    return values.astype(np.int64) if (values < 2.0**63).all() else values

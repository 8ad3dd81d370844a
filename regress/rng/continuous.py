"""Draws from continuous distributions."""

from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from regress.rng.arguments import Floats, length_wanted
from regress.rng.gamma import Exponential, StudentT, gamma_sampler
from regress.rng.parameters import draw_where, nan_unless, recycled
from regress.rng.poisson import poisson_sampler
from regress.rng.rejection import Reader, as_normals, draws, one_by_one
from regress.rng.stream import Stream

_BLOCK = 2**14


def runif(n: ArrayLike, min: ArrayLike = 0, max: ArrayLike = 1) -> Floats:
    """Draw from the uniform distribution (R's ``runif``).

    Parameters
    ----------
    n : int or vector
        How many to draw. A vector stands for its length.
    min, max : float or vector
        The limits, recycled to length `n`.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> set_seed(123)
    >>> runif(3, -1, 1)
    array([-0.42484496,  0.57661027, -0.18204616])
    """
    count = length_wanted(n)
    low, high = recycled("min", min, count), recycled("max", max, count)
    valid = np.isfinite(low) & np.isfinite(high) & (low <= high)
    u = draw_where(valid & (low < high), count, Stream.uniforms)
    with np.errstate(all="ignore"):
        return nan_unless(valid, low + (high - low) * u, "min and max must be finite, min <= max")


def rnorm(n: ArrayLike, mean: ArrayLike = 0, sd: ArrayLike = 1) -> Floats:
    """Draw from the normal distribution (R's ``rnorm``).

    Parameters
    ----------
    n : int or vector
        How many to draw. A vector stands for its length.
    mean, sd : float or vector
        The mean and standard deviation, recycled to length `n`.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> set_seed(1)
    >>> rnorm(3)
    array([-0.62645381,  0.18364332, -0.83562861])
    """
    count = length_wanted(n)
    centre, spread = recycled("mean", mean, count), recycled("sd", sd, count)
    valid = ~np.isnan(centre) & np.isfinite(spread) & (spread >= 0)
    z = draw_where(valid & (spread > 0) & np.isfinite(centre), count, _normals)
    with np.errstate(all="ignore"):
        return nan_unless(valid, centre + spread * z, "mean must be a number, sd finite and >= 0")


def rexp(n: ArrayLike, rate: ArrayLike = 1) -> Floats:
    """Draw from the exponential distribution (R's ``rexp``).

    Parameters
    ----------
    n : int or vector
        How many to draw. A vector stands for its length.
    rate : float or vector
        One over the mean, recycled to length `n`.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> set_seed(1)
    >>> rexp(3)
    array([0.75518183, 1.18164278, 0.14570673])
    """
    count = length_wanted(n)
    with np.errstate(all="ignore"):
        scale = 1 / recycled("rate", rate, count)
        valid = np.isfinite(scale) & (scale >= 0)
        e = draw_where(valid & (scale > 0), count, partial(draws, Exponential))
        return nan_unless(valid, scale * e, "rate must be above 0")


def rcauchy(n: ArrayLike, location: ArrayLike = 0, scale: ArrayLike = 1) -> Floats:
    """Draw from the Cauchy distribution (R's ``rcauchy``).

    Parameters
    ----------
    n : int or vector
        How many to draw. A vector stands for its length.
    location, scale : float or vector
        The median and half the interquartile range, recycled to length `n`.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> set_seed(1)
    >>> rcauchy(3).round(4)
    array([ 1.1025,  2.3538, -4.2926])
    """
    count = length_wanted(n)
    centre, spread = recycled("location", location, count), recycled("scale", scale, count)
    valid = ~np.isnan(centre) & np.isfinite(spread) & (spread >= 0)
    u = draw_where(valid & (spread > 0) & np.isfinite(centre), count, Stream.uniforms)
    rule = "location must be a number, scale finite and >= 0"
    with np.errstate(all="ignore"):
        return nan_unless(valid, centre + spread * np.tan(np.pi * u), rule)


def rlogis(n: ArrayLike, location: ArrayLike = 0, scale: ArrayLike = 1) -> Floats:
    """Draw from the logistic distribution (R's ``rlogis``).

    Parameters
    ----------
    n : int or vector
        How many to draw. A vector stands for its length.
    location, scale : float or vector
        Recycled to length `n`.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> set_seed(1)
    >>> rlogis(3).round(4)
    array([-1.0175, -0.5231,  0.2935])
    """
    count = length_wanted(n)
    centre, spread = recycled("location", location, count), recycled("scale", scale, count)
    valid = ~np.isnan(centre) & np.isfinite(spread)
    u = draw_where(random := valid & (spread != 0) & np.isfinite(centre), count, Stream.uniforms)
    with np.errstate(all="ignore"):
        x = centre + spread * np.where(random, np.log(u / (1 - u)), 0)
    return nan_unless(valid, x, "location must be a number and scale finite")


def rlnorm(n: ArrayLike, meanlog: ArrayLike = 0, sdlog: ArrayLike = 1) -> Floats:
    """Draw from the lognormal distribution (R's ``rlnorm``).

    Parameters
    ----------
    n : int or vector
        How many to draw. A vector stands for its length.
    meanlog, sdlog : float or vector
        The mean and standard deviation of the logarithm, recycled to length `n`.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> set_seed(1)
    >>> rlnorm(3).round(4)
    array([0.5345, 1.2016, 0.4336])
    """
    count = length_wanted(n)
    logs = rnorm(count, recycled("meanlog", meanlog, count), recycled("sdlog", sdlog, count))
    with np.errstate(over="ignore"):
        return np.exp(logs)


def rchisq(n: ArrayLike, df: ArrayLike, ncp: ArrayLike = 0) -> Floats:
    """Draw from the chi-squared distribution (R's ``rchisq``).

    Parameters
    ----------
    n : int or vector
        How many to draw. A vector stands for its length.
    df : float or vector
        The degrees of freedom, which need not be whole, recycled to length `n`.
    ncp : float or vector
        The non-centrality, recycled to length `n`.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> set_seed(1)
    >>> rchisq(3, 4).round(4)
    array([1.6617, 7.1415, 6.9263])
    """
    count = length_wanted(n)
    freedom, shift = recycled("df", df, count), recycled("ncp", ncp, count)
    valid = np.isfinite(freedom) & (freedom >= 0) & np.isfinite(shift) & (shift >= 0)
    if shift.any():
        halves = draw_where(valid, count, partial(one_by_one, _mixture), freedom / 2, shift / 2)
    else:
        halves = draw_where(valid, count, partial(draws, gamma_sampler), freedom / 2)
    return nan_unless(valid, 2 * halves, "df and ncp must be finite and >= 0")


def rt(n: ArrayLike, df: ArrayLike, ncp: ArrayLike | None = None) -> Floats:
    """Draw from Student's t distribution (R's ``rt``).

    Parameters
    ----------
    n : int or vector
        How many to draw. A vector stands for its length.
    df : float or vector
        The degrees of freedom, which need not be whole, recycled to length `n`.
    ncp : float or vector, optional
        The non-centrality, recycled to length `n`. As in R, 0 gives other draws than None.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> set_seed(1)
    >>> rt(3, 5).round(4)
    array([-0.6577, -0.5973,  0.5189])
    """
    count = length_wanted(n)
    freedom = recycled("df", df, count)
    if ncp is not None:
        z = rnorm(count, recycled("ncp", ncp, count))
        with np.errstate(all="ignore"):
            t = z / np.sqrt(rchisq(count, freedom) / freedom)
    else:
        t = draw_where(freedom > 0, count, partial(draws, StudentT), freedom)
    return nan_unless(freedom > 0, t, "df must be above 0")


def _normals(stream: Stream, count: int) -> Floats:
    z = np.empty(count)
    # In blocks, which stay in the processor's cache.
    for start in range(0, count, _BLOCK):
        u = stream.uniforms(2 * min(_BLOCK, count - start))
        z[start : start + _BLOCK] = as_normals(u[::2], u[1::2])
    return z


def _mixture(reader: Reader, shape: float, mean: float) -> float:
    """Half a non-central chi-squared number: a gamma of Poisson shape plus a central one."""
    extra = poisson_sampler(mean).draw(reader) if mean else 0
    return gamma_sampler(extra).draw(reader) + gamma_sampler(shape).draw(reader)

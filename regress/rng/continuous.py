"""Draws from continuous distributions."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import ndtri

from regress.errors import warn
from regress.rng.arguments import Floats, length_wanted, recycled
from regress.rng.stream import live_stream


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
    u = _where(valid & (low < high), count, live_stream().uniforms)
    with np.errstate(all="ignore"):
        return _checked(low + (high - low) * u, valid, "min and max must be finite, min <= max")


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
    z = _where(valid & (spread > 0) & np.isfinite(centre), count, _normals)
    with np.errstate(all="ignore"):
        return _checked(centre + spread * z, valid, "mean must be a number, sd finite and >= 0")


def _normals(count: int) -> Floats:
    u = live_stream().uniforms(2 * count)
    z: Floats = ndtri((np.floor(u[::2] * 2**27) + u[1::2]) / 2**27)
    return z


def _where(random: NDArray[np.bool_], count: int, draw: Callable[[int], Floats]) -> Floats:
    """Draws where `random` holds and 0 elsewhere: a degenerate parameter takes no draw."""
    if random.all():
        return draw(count)
    values = np.zeros(count)
    values[np.broadcast_to(random, count)] = draw(int(random.sum()))
    return values


def _checked(values: Floats, valid: NDArray[np.bool_], rule: str) -> Floats:
    if len(values) == 0 or valid.all():
        return values
    warn(f"NAs produced: {rule}.")
    return np.where(valid, values, np.nan)

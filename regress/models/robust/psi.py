"""The weight functions of M-estimation (Huber 1981; Hampel and others 1986)."""

from typing import Any

import numpy as np

from regress.arguments import checked_amount, checked_count, numbers
from regress.base.values import Floats
from regress.errors import ArgumentError


def psi_huber(u: Any, k: float = 1.345, deriv: int = 0) -> Floats:
    """Huber's weight psi(u) / u, or the slope of psi (MASS's ``psi.huber``).

    Parameters
    ----------
    u : array-like
        Residuals, in units of the scale.
    k : float
        Where the weight starts to fall.
    deriv : {0, 1}
        1 gives the slope.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> show(psi_huber([1, 2.69]))
    [1] 1.0 0.5
    """
    size, k = np.abs(numbers("u", u)), checked_amount("k", k, False)
    return np.heaviside(k - size, 1) if _wants_slope(deriv) else k / np.maximum(size, k)


def psi_bisquare(u: Any, c: float = 4.685, deriv: int = 0) -> Floats:
    """Tukey's weight psi(u) / u, or the slope of psi (MASS's ``psi.bisquare``).

    Parameters
    ----------
    u, deriv
        As in `psi_huber`.
    c : float
        Where the weight reaches zero.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> show(psi_bisquare([0, 2, 5], c=4))
    [1] 1.0000 0.5625 0.0000
    """
    share = np.minimum(np.abs(numbers("u", u)) / checked_amount("c", c, False), 1) ** 2
    return np.asarray((1 - share) * (1 - 5 * share if _wants_slope(deriv) else 1 - share))


def psi_hampel(u: Any, a: float = 2, b: float = 4, c: float = 8, deriv: int = 0) -> Floats:
    """Hampel's weight psi(u) / u, or the slope of psi (MASS's ``psi.hampel``).

    Parameters
    ----------
    u, deriv
        As in `psi_huber`.
    a, b, c : float
        psi rises up to `a`, is level up to `b`, and falls to zero at `c`.

    Returns
    -------
    ndarray

    Examples
    --------
    >>> show(psi_hampel([1, 4, 9]))
    [1] 1.0 0.5 0.0
    """
    size = np.abs(numbers("u", u))
    if not checked_amount("a", a, False) <= checked_amount("b", b) < checked_amount("c", c):
        raise ArgumentError(f"a, b and c must increase, not be {a}, {b} and {c}.")
    if _wants_slope(deriv):
        falling = np.heaviside(c - size, 1) * (size > b)
        return np.asarray(np.heaviside(a - size, 1) - falling * a / (c - b))
    return np.asarray(np.interp(size, [b, c], [a, 0]) / np.maximum(size, a))


def _wants_slope(deriv: object) -> bool:
    return bool(checked_count("deriv", deriv, 0, 1))

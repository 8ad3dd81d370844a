"""Faraway's log-odds and their inverse."""

from typing import Any

import numpy as np
from scipy import special

from regress.arguments import number_array
from regress.errors import warn


def _shaped_like(x: Any, function: Any) -> Any:
    numbers = number_array("x", x)
    if hasattr(x, "iloc"):
        return function(x.astype(float))
    return function(numbers) if numbers.ndim else float(function(numbers))


def logit(x: Any) -> Any:
    """The log-odds of probabilities (faraway's ``logit``).

    Parameters
    ----------
    x : float or array-like

    Returns
    -------
    float or array-like
        With the labels of `x`. NA, with a warning, where `x` is not strictly between 0 and 1.

    Examples
    --------
    >>> show(logit([0.25, 0.5]))
    [1] -1.098612  0.000000
    """
    numbers = number_array("x", x)
    is_outside = (numbers <= 0) | (numbers >= 1)
    if is_outside.any():
        warn("logit() gives NA for values that are not strictly between 0 and 1.")
    return _shaped_like(x, lambda p: special.logit(p * np.where(is_outside, np.nan, 1)))


def ilogit(x: Any) -> Any:
    """The probabilities that have these log-odds (faraway's ``ilogit``).

    Parameters
    ----------
    x : float or array-like

    Returns
    -------
    float or array-like
        With the labels of `x`.

    Examples
    --------
    >>> show(ilogit([0, 1]))
    [1] 0.5000000 0.7310586
    """
    return _shaped_like(x, special.expit)


def inv_logit(x: Any) -> Any:
    """The same as `ilogit` (boot's ``inv.logit``).

    Parameters
    ----------
    x : float or array-like

    Returns
    -------
    float or array-like

    Examples
    --------
    >>> inv_logit(0)
    0.5
    """
    return ilogit(x)

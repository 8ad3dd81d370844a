"""The Cauchy distribution, which is a t with one degree of freedom, moved and stretched."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regress.distributions.elementwise import Values
from regress.distributions.family import Family


class _Cauchy(Family):
    rule = "scale must be positive"

    def valid(self, _location: Values, scale: Values) -> Values:
        return scale > 0

    def log_density(self, x: Values, location: Values, scale: Values) -> Values:
        return -np.log(np.pi * scale) - 2 * np.log(np.hypot(1, (x - location) / scale))

    def tail(self, lower: bool, x: Values, location: Values, scale: Values) -> Values:
        return np.arctan2(scale, location - x if lower else x - location) / np.pi

    def inverse(self, lower: bool, p: Values, location: Values, scale: Values) -> Values:
        size = np.where(p == 0.5, 0, scale / np.tan(np.pi * p))
        return location - size if lower else location + size


_CAUCHY = _Cauchy()


def dcauchy(x: ArrayLike, location: ArrayLike = 0, scale: ArrayLike = 1, log: bool = False) -> Any:
    """The Cauchy density (R's ``dcauchy``).

    Parameters
    ----------
    x : float or array_like
    location, scale : float or array_like
        The median and half the interquartile range.
    log : bool

    Examples
    --------
    >>> round(dcauchy(2), 4)
    0.0637
    """
    return _CAUCHY.d(log, x=x, location=location, scale=scale)


def pcauchy(
    q: ArrayLike,
    location: ArrayLike = 0,
    scale: ArrayLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The Cauchy distribution function (R's ``pcauchy``).

    The parameters are those of `dcauchy`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(pcauchy(2), 4)
    0.8524
    """
    return _CAUCHY.p(lower_tail, log_p, q=q, location=location, scale=scale)


def qcauchy(
    p: ArrayLike,
    location: ArrayLike = 0,
    scale: ArrayLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The Cauchy quantile function (R's ``qcauchy``).

    The parameters are those of `dcauchy`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(qcauchy(0.9), 4)
    3.0777
    """
    return _CAUCHY.q(lower_tail, log_p, p=p, location=location, scale=scale)

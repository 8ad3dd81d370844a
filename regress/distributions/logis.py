"""The logistic distribution."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from regress.distributions.elementwise import Values
from regress.distributions.family import Family


class _Logistic(Family):
    rule = "scale must be positive"

    def valid(self, _location: Values, scale: Values) -> Values:
        return scale > 0

    def log_density(self, x: Values, location: Values, scale: Values) -> Values:
        z = (x - location) / scale
        return special.log_expit(z) + special.log_expit(-z) - np.log(scale)

    def tail(self, lower: bool, x: Values, location: Values, scale: Values) -> Values:
        return special.expit((x - location if lower else location - x) / scale)

    def log_far_tail(self, _lower: bool, x: Values, location: Values, scale: Values) -> Values:
        return -abs(x - location) / scale

    def quantile(
        self, lower: bool, log: bool, p: Values, location: Values, scale: Values
    ) -> Values:
        z = p - np.log(0 - np.expm1(p)) if log else special.logit(p)
        return location + scale * (z if lower else -z)


_LOGISTIC = _Logistic()


def dlogis(x: ArrayLike, location: ArrayLike = 0, scale: ArrayLike = 1, log: bool = False) -> Any:
    """The logistic density (R's ``dlogis``).

    Parameters
    ----------
    x : float or array_like
    location, scale : float or array_like
    log : bool

    Examples
    --------
    >>> round(dlogis(2), 4)
    0.105
    """
    return _LOGISTIC.d(log, x=x, location=location, scale=scale)


def plogis(
    q: ArrayLike,
    location: ArrayLike = 0,
    scale: ArrayLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The logistic distribution function (R's ``plogis``).

    The parameters are those of `dlogis`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(plogis(2), 4)
    0.8808
    """
    return _LOGISTIC.p(lower_tail, log_p, q=q, location=location, scale=scale)


def qlogis(
    p: ArrayLike,
    location: ArrayLike = 0,
    scale: ArrayLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The logistic quantile function (R's ``qlogis``).

    The parameters are those of `dlogis`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(qlogis(0.9), 4)
    2.1972
    """
    return _LOGISTIC.q(lower_tail, log_p, p=p, location=location, scale=scale)

"""The lognormal distribution."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regress.distributions.elementwise import Values
from regress.distributions.family import Family, is_positive
from regress.distributions.norm import NORMAL


class _Lognormal(Family):
    rule = "sdlog must not be negative"
    least = 0.0

    def valid(self, _mean: Values, sd: Values) -> Values:
        return sd >= 0

    def log_density(self, x: Values, mean: Values, sd: Values) -> Values:
        density = NORMAL.log_density(_log(x), mean, sd) - _log(x)
        return np.where(is_positive(x), density, -np.inf)

    def tail(self, lower: bool, x: Values, mean: Values, sd: Values) -> Values:
        return NORMAL.tail(lower, _log(x), mean, sd)

    def log_far_tail(self, lower: bool, x: Values, mean: Values, sd: Values) -> Values:
        return NORMAL.log_far_tail(lower, _log(x), mean, sd)

    def quantile(self, lower: bool, log: bool, p: Values, mean: Values, sd: Values) -> Values:
        return np.exp(NORMAL.quantile(lower, log, p, mean, sd))


def _log(x: Values) -> Values:
    return np.log(np.maximum(x, 0))


_LOGNORMAL = _Lognormal()


def dlnorm(x: ArrayLike, meanlog: ArrayLike = 0, sdlog: ArrayLike = 1, log: bool = False) -> Any:
    """The lognormal density (R's ``dlnorm``).

    Parameters
    ----------
    x : float or array_like
    meanlog, sdlog : float or array_like
        The mean and standard deviation of the logarithm.
    log : bool

    Examples
    --------
    >>> round(dlnorm(2), 4)
    0.1569
    """
    return _LOGNORMAL.d(log, x=x, meanlog=meanlog, sdlog=sdlog)


def plnorm(
    q: ArrayLike,
    meanlog: ArrayLike = 0,
    sdlog: ArrayLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The lognormal distribution function (R's ``plnorm``).

    The parameters are those of `dlnorm`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(plnorm(2), 4)
    0.7559
    """
    return _LOGNORMAL.p(lower_tail, log_p, q=q, meanlog=meanlog, sdlog=sdlog)


def qlnorm(
    p: ArrayLike,
    meanlog: ArrayLike = 0,
    sdlog: ArrayLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The lognormal quantile function (R's ``qlnorm``).

    The parameters are those of `dlnorm`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(qlnorm(0.9), 4)
    3.6022
    """
    return _LOGNORMAL.q(lower_tail, log_p, p=p, meanlog=meanlog, sdlog=sdlog)

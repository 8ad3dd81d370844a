"""The uniform distribution."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regress.distributions.elementwise import Values
from regress.distributions.family import Family


class _Uniform(Family):
    rule = "min must be less than max"

    def valid(self, low: Values, high: Values) -> Values:
        return low <= high

    def density(self, x: Values, low: Values, high: Values) -> Values:
        return ((x >= low) & (x <= high)) / np.where(low < high, high - low, np.nan)

    def log_density(self, *point: Values) -> Values:
        return np.log(self.density(*point))

    def tail(self, lower: bool, x: Values, low: Values, high: Values) -> Values:
        share = np.clip((x - low if lower else high - x) / (high - low), 0, 1)
        return np.where(x >= high, float(lower), share)[()]

    def quantile(self, lower: bool, log: bool, p: Values, low: Values, high: Values) -> Values:
        share, rest = (np.exp(p), -np.expm1(p)) if log else (p, 1 - p)
        return low + (share if lower else rest) * (high - low)


_UNIFORM = _Uniform()


def dunif(x: ArrayLike, min: ArrayLike = 0, max: ArrayLike = 1, log: bool = False) -> Any:
    """The uniform density (R's ``dunif``).

    Parameters
    ----------
    x : float or array_like
    min, max : float or array_like
    log : bool

    Examples
    --------
    >>> round(dunif(2, 1, 5), 4)
    0.25
    """
    return _UNIFORM.d(log, x=x, min=min, max=max)


def punif(
    q: ArrayLike,
    min: ArrayLike = 0,
    max: ArrayLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The uniform distribution function (R's ``punif``).

    The parameters are those of `dunif`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(punif(2, 1, 5), 4)
    0.25
    """
    return _UNIFORM.p(lower_tail, log_p, q=q, min=min, max=max)


def qunif(
    p: ArrayLike,
    min: ArrayLike = 0,
    max: ArrayLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The uniform quantile function (R's ``qunif``).

    The parameters are those of `dunif`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(qunif(0.9, 1, 5), 4)
    4.6
    """
    return _UNIFORM.q(lower_tail, log_p, p=p, min=min, max=max)

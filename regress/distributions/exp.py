"""The exponential distribution, which is a gamma of shape 1."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from regress.distributions.elementwise import Values
from regress.distributions.gamma import Gamma


class _Exponential(Gamma):
    rule = "rate must not be negative"

    def shape_and_scale(self, rate: Values) -> tuple[Values, Values]:
        return np.ones_like(rate)[()], 1 / rate

    def density(self, x: Values, rate: Values) -> Values:
        return np.where(x >= 0, rate * np.exp(-rate * x), 0)


_EXPONENTIAL = _Exponential()


def dexp(x: ArrayLike, rate: ArrayLike = 1, log: bool = False) -> Any:
    """The exponential density (R's ``dexp``).

    Parameters
    ----------
    x : float or array_like
    rate : float or array_like
        One over the mean.
    log : bool

    Examples
    --------
    >>> round(dexp(2, 0.5), 4)
    0.1839
    """
    return _EXPONENTIAL.d(log, x=x, rate=rate)


def pexp(q: ArrayLike, rate: ArrayLike = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The exponential distribution function (R's ``pexp``).

    The parameters are those of `dexp`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(pexp(2, 0.5), 4)
    0.6321
    """
    return _EXPONENTIAL.p(lower_tail, log_p, q=q, rate=rate)


def qexp(p: ArrayLike, rate: ArrayLike = 1, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The exponential quantile function (R's ``qexp``).

    The parameters are those of `dexp`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(qexp(0.9, 0.5), 4)
    4.6052
    """
    return _EXPONENTIAL.q(lower_tail, log_p, p=p, rate=rate)

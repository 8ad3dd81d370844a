"""The Poisson distribution."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from regress.distributions.counting import Counting
from regress.distributions.elementwise import Values
from regress.distributions.tails import (
    log_far_gamma_tail,
    log_poisson,
)


class _Poisson(Counting):
    rule = "lambda_ must be finite and not negative"

    def valid(self, mean: Values) -> Values:
        return (mean >= 0) & (mean < np.inf)

    def largest(self, mean: Values) -> Values:
        return np.where(mean > 0, np.inf, 0)[()]

    def log_mass(self, x: Values, mean: Values) -> Values:
        return log_poisson(x, mean)

    def count_tail(self, lower: bool, far: bool, x: Values, mean: Values) -> Values:
        if far:
            return log_far_gamma_tail(mean, x + 1)
        return (special.pdtr if lower else special.pdtrc)(x, mean)


POISSON = _Poisson()


def dpois(x: ArrayLike, lambda_: ArrayLike, log: bool = False) -> Any:
    """The Poisson probability of each count (R's ``dpois``).

    Parameters
    ----------
    x : float or array_like
    lambda_ : float or array_like
        The mean.
    log : bool

    Examples
    --------
    >>> round(dpois(3, 2.5), 4)
    0.2138
    """
    return POISSON.d(log, x=x, lambda_=lambda_)


def ppois(q: ArrayLike, lambda_: ArrayLike, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The Poisson distribution function (R's ``ppois``).

    The parameters are those of `dpois`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(ppois(3, 2.5), 4)
    0.7576
    """
    return POISSON.p(lower_tail, log_p, q=q, lambda_=lambda_)


def qpois(p: ArrayLike, lambda_: ArrayLike, lower_tail: bool = True, log_p: bool = False) -> Any:
    """The Poisson quantile function (R's ``qpois``).

    The parameters are those of `dpois`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(qpois(0.9, 2.5), 4)
    5.0
    """
    return POISSON.q(lower_tail, log_p, p=p, lambda_=lambda_)

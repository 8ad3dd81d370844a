"""The binomial distribution."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from regress.distributions.counting import Counting, is_whole
from regress.distributions.elementwise import Values, split
from regress.distributions.tails import (
    beta_tail_or_log,
    log_binomial,
)


class _Binomial(Counting):
    rule = "size must be a whole number from 0 up and prob from 0 to 1"

    def valid(self, size: Values, prob: Values) -> Values:
        return (size >= 0) & is_whole(size) & (prob >= 0) & (prob <= 1)

    def largest(self, size: Values, _prob: Values) -> Values:
        return np.rint(size)

    def density(self, x: Values, size: Values, prob: Values) -> Values:
        # The textbook formula is exact for a fair coin, so its ties round as they should.
        def direct(x: Values, size: Values, prob: Values) -> Values:
            return np.rint(special.binom(size, x)) * prob**x * (1 - prob) ** (size - x)

        small = (x >= 0) & (x <= size) & (size <= 40) & (x % 1 == 0) & (size % 1 == 0)
        return split(small, direct, super().density, x, size, prob)

    def log_mass(self, x: Values, size: Values, prob: Values) -> Values:
        failures = np.rint(size) - x
        all_alike = special.xlogy(x, prob) + special.xlog1py(failures, -prob)
        return np.where(x * failures == 0, all_alike, log_binomial(x, failures, prob, 1 - prob))

    def count_tail(self, lower: bool, far: bool, x: Values, size: Values, prob: Values) -> Values:
        a, b = x + 1, np.rint(size) - x
        return beta_tail_or_log(far, *((1 - prob, prob, b, a) if lower else (prob, 1 - prob, a, b)))


_BINOMIAL = _Binomial()


def dbinom(x: ArrayLike, size: ArrayLike, prob: ArrayLike, log: bool = False) -> Any:
    """The binomial probability of each count (R's ``dbinom``).

    Parameters
    ----------
    x : float or array_like
    size, prob : float or array_like
        The number of trials, and the chance of success in each.
    log : bool

    Examples
    --------
    >>> round(dbinom(3, 10, 0.5), 4)
    0.1172
    """
    return _BINOMIAL.d(log, x=x, size=size, prob=prob)


def pbinom(
    q: ArrayLike, size: ArrayLike, prob: ArrayLike, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The binomial distribution function (R's ``pbinom``).

    The parameters are those of `dbinom`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(pbinom(3, 10, 0.5), 4)
    0.1719
    """
    return _BINOMIAL.p(lower_tail, log_p, q=q, size=size, prob=prob)


def qbinom(
    p: ArrayLike, size: ArrayLike, prob: ArrayLike, lower_tail: bool = True, log_p: bool = False
) -> Any:
    """The binomial quantile function (R's ``qbinom``).

    The parameters are those of `dbinom`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(qbinom(0.9, 10, 0.5), 4)
    7.0
    """
    return _BINOMIAL.q(lower_tail, log_p, p=p, size=size, prob=prob)

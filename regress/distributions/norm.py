"""The normal distribution."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from regress.distributions.elementwise import Values, split
from regress.distributions.family import Family
from regress.distributions.tails import LOG_ROOT_2PI


class _Normal(Family):
    rule = "sd must not be negative"

    def valid(self, _mean: Values, sd: Values) -> Values:
        return sd >= 0

    def log_density(self, x: Values, mean: Values, sd: Values) -> Values:
        z = (x - mean) / sd
        return split(
            (sd > 0) & (sd < np.inf),
            lambda z, sd, _: -(LOG_ROOT_2PI + z * z / 2 + np.log(sd)),
            lambda _, sd, centred: np.where(centred & (sd == 0), np.inf, -np.inf),
            z,
            sd,
            x == mean,
        )

    def tail(self, lower: bool, x: Values, mean: Values, sd: Values) -> Values:
        return special.ndtr(self._score(lower, x, mean, sd))

    def quick_tail(self, lower: bool, x: Values, mean: float, sd: float) -> Values:
        return special.ndtr(x if lower else -x) if mean == 0 and sd == 1 else np.nan

    def quick_quantile(self, lower: bool, p: Values, mean: float, sd: float) -> Values:
        return (1 if lower else -1) * special.ndtri(p) + 0 if mean == 0 and sd == 1 else np.nan

    def log_far_tail(self, lower: bool, x: Values, mean: Values, sd: Values) -> Values:
        return special.log_ndtr(self._score(lower, x, mean, sd))

    def quantile(self, lower: bool, log: bool, p: Values, mean: Values, sd: Values) -> Values:
        z = special.ndtri_exp(p) if log else special.ndtri(p)
        z = z if lower else -z
        return split(abs(z) < np.inf, lambda z, m, s: m + s * z, lambda z, *_: z, z, mean, sd)

    @staticmethod
    def _score(lower: bool, x: Values, mean: Values, sd: Values) -> Values:
        def step(gap: Values, _: Values) -> Values:
            return np.copysign(np.inf, gap) + 0 * np.sign(gap)

        gap = x - mean
        z = split((sd > 0) & (abs(gap) < np.inf), lambda gap, sd: gap / sd, step, gap, sd)
        return z if lower else -z


NORMAL = _Normal()


def dnorm(x: ArrayLike, mean: ArrayLike = 0, sd: ArrayLike = 1, log: bool = False) -> Any:
    """The normal density (R's ``dnorm``).

    Parameters
    ----------
    x : float or array_like
    mean, sd : float or array_like
        Recycled as in R. The result has the shape and labels of the longest argument.
    log : bool

    Examples
    --------
    >>> round(dnorm(1.96), 4)
    0.0584
    """
    return NORMAL.d(log, x=x, mean=mean, sd=sd)


def pnorm(
    q: ArrayLike,
    mean: ArrayLike = 0,
    sd: ArrayLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The normal distribution function (R's ``pnorm``).

    Parameters
    ----------
    q, mean, sd : float or array_like
    lower_tail, log_p : bool
        Whether probabilities are P(X <= x) rather than P(X > x), and whether they are logs.

    Examples
    --------
    >>> round(pnorm(1.96), 4)
    0.975
    """
    return NORMAL.p(lower_tail, log_p, q=q, mean=mean, sd=sd)


def qnorm(
    p: ArrayLike,
    mean: ArrayLike = 0,
    sd: ArrayLike = 1,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The normal quantile function (R's ``qnorm``).

    Parameters
    ----------
    p, mean, sd : float or array_like
    lower_tail, log_p : bool
        Whether probabilities are P(X <= x) rather than P(X > x), and whether they are logs.

    Examples
    --------
    >>> round(qnorm(0.975), 4)
    1.96
    """
    return NORMAL.q(lower_tail, log_p, p=p, mean=mean, sd=sd)

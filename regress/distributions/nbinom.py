"""The negative binomial distribution: the failures before a given number of successes."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from regress.distributions.counting import Counting
from regress.distributions.elementwise import Values
from regress.distributions.tails import (
    beta_tail_or_log,
    log_binomial,
    shares,
)
from regress.errors import ArgumentError


class _NegativeBinomial(Counting):
    rule = "size must be finite and not negative, and prob above 0 and at most 1"

    def chances(self, _size: Values, prob: Values) -> tuple[Values, Values]:
        """The chances of a success and of a failure."""
        return prob, 1 - prob

    def valid(self, size: Values, prob: Values) -> Values:
        return (size >= 0) & (size < np.inf) & (prob > 0) & (prob <= 1)

    def largest(self, size: Values, second: Values) -> Values:
        return np.where((size > 0) & (self.chances(size, second)[1] > 0), np.inf, 0)[()]

    def log_mass(self, x: Values, size: Values, second: Values) -> Values:
        p, q = self.chances(size, second)
        none = np.where(p < q, special.xlogy(size, p), special.xlog1py(size, -q))
        return np.where(x == 0, none, log_binomial(size, x, p, q) - np.log1p(x / size))

    def count_tail(self, lower: bool, far: bool, x: Values, size: Values, second: Values) -> Values:
        p, q = self.chances(size, second)
        return beta_tail_or_log(far, *((p, q, size, x + 1) if lower else (q, p, x + 1, size)))


class _ByMean(_NegativeBinomial):
    rule = "size and mu must be finite and not negative"

    def chances(self, size: Values, mu: Values) -> tuple[Values, Values]:
        return shares(size + (mu == 0), mu)

    def valid(self, size: Values, mu: Values) -> Values:
        return (size >= 0) & (mu >= 0) & (size + mu < np.inf)


def prob_or_mu(prob: ArrayLike | None, mu: ArrayLike | None) -> dict[str, Any]:
    """Whichever of the two was given, by name."""
    if (prob is None) == (mu is None):
        raise ArgumentError("give either prob, the chance of a success, or mu, the mean.")
    return {"prob": prob} if mu is None else {"mu": mu}


def _family(mu: ArrayLike | None) -> Counting:
    return _NegativeBinomial() if mu is None else _ByMean()


def dnbinom(
    x: ArrayLike,
    size: ArrayLike,
    prob: ArrayLike | None = None,
    mu: ArrayLike | None = None,
    log: bool = False,
) -> Any:
    """The negative binomial probability of each count (R's ``dnbinom``).

    Parameters
    ----------
    x : float or array_like
    size : float or array_like
        The number of successes, which may be fractional: the theta of `glm_nb`.
    prob, mu : float or array_like
        Either the chance of a success or the mean.
    log : bool

    Examples
    --------
    >>> round(dnbinom(3, 2, mu=4), 4)
    0.1317
    """
    return _family(mu).d(log, x=x, size=size, **prob_or_mu(prob, mu))


def pnbinom(
    q: ArrayLike,
    size: ArrayLike,
    prob: ArrayLike | None = None,
    mu: ArrayLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The negative binomial distribution function (R's ``pnbinom``).

    The parameters are those of `dnbinom`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(pnbinom(3, 2, mu=4), 4)
    0.5391
    """
    return _family(mu).p(lower_tail, log_p, q=q, size=size, **prob_or_mu(prob, mu))


def qnbinom(
    p: ArrayLike,
    size: ArrayLike,
    prob: ArrayLike | None = None,
    mu: ArrayLike | None = None,
    lower_tail: bool = True,
    log_p: bool = False,
) -> Any:
    """The negative binomial quantile function (R's ``qnbinom``).

    The parameters are those of `dnbinom`, and the tails those of `pnorm`.

    Examples
    --------
    >>> round(qnbinom(0.9, 2, mu=4), 4)
    9.0
    """
    return _family(mu).q(lower_tail, log_p, p=p, size=size, **prob_or_mu(prob, mu))
